//! An execution's id: a hash of its masked content, so that importing it again gives the same one.

use alloc::vec::Vec;
use core::mem::take;

use xxhash_rust::xxh3::{Xxh3Default, xxh3_128};

use crate::model::{
    Execution, ExecutionId, Run, Text, Timestamp, Warning,
    walk::{Visitor, Walk},
};

/// Runs are hashed in groups of this size, and those hashes are hashed again. Changing it would change every id.
pub const RUNS_PER_HASH: usize = 512;

pub fn hash_runs(runs: &mut [Run]) -> u128 {
    let (mut content, mut hash) = (HashInput(Vec::new()), Xxh3Default::new());
    for runs in runs.chunks_mut(32) {
        runs.walk(&mut content);
        hash.update(&content.0);
        content.0.clear();
    }
    hash.digest128()
}

/// Hashes the execution's content. Source file names, execution-level attachments, the tester, the runners and
/// warnings are excluded. Only whether a warning makes the execution inconclusive is included.
pub fn derive(execution: &mut Execution, run_hashes: &[u128]) -> ExecutionId {
    let (sources, warnings) = (take(&mut execution.sources), take(&mut execution.warnings));
    let attachments = take(&mut execution.attachments);
    let (tester, runners) = (execution.labels.tester.take(), take(&mut execution.runners));
    let mut content = HashInput(run_hashes.iter().flat_map(|hash| hash.to_le_bytes()).collect());
    content.number(warnings.iter().any(Warning::is_inconclusive).into());
    execution.walk(&mut content);
    (execution.sources, execution.warnings, execution.attachments) = (sources, warnings, attachments);
    (execution.labels.tester, execution.runners) = (tester, runners);
    ExecutionId::from_hash(xxh3_128(&content.0))
}

/// The bytes to hash: field names and values in sequence. `Text` has no control characters, so those serve as
/// separators.
struct HashInput(Vec<u8>);

impl Visitor for HashInput {
    #[inline]
    fn field(&mut self, name: &'static str) {
        self.0.extend_from_slice(name.as_bytes());
        self.0.push(1);
    }

    #[inline]
    fn text(&mut self, text: &Text) -> Option<Text> {
        self.0.extend_from_slice(text.as_bytes());
        self.0.push(0);
        None
    }

    #[inline]
    fn number(&mut self, number: u64) {
        self.0.extend_from_slice(&number.to_le_bytes());
    }

    fn time(&mut self, time: &mut Option<Timestamp>) {
        self.number(time.map_or(0, |time| time.millis().cast_unsigned()));
    }
}
