//! The parsed contents of one result file.

use alloc::vec::Vec;

use xxhash_rust::xxh3::xxh3_64;

use super::allure;
use crate::{
    base::content_digest::Integrity,
    model::{Execution, RunId, Text},
};

/// Who wrote a file. One execution may leave several files in the same format, and only those with the same author are
/// added together.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Author {
    #[default]
    Runner,
    /// An additional reporter for the same execution, identified by name.
    #[cfg_attr(not(feature = "xml"), expect(dead_code))]
    Reporter(&'static str),
    /// testprint, in a format that holds less than the files it was made from.
    Testprint,
}

/// The contents of one result file. The text is not yet masked, so only [`Report::import`](crate::Report::import) may
/// consume it.
#[derive(Debug, Default)]
pub struct Results {
    pub execution: Execution,
    /// Values that the file itself marks as secret.
    pub secrets: Vec<crate::ingest::mask::Secret>,
    /// The id that a single run had in the execution it was exported from.
    pub origin: Option<RunId>,
    /// Set for a file in testprint's own JSON.
    pub integrity: Option<Integrity>,
    pub author: Author,
    /// For JUnit or CTRF that testprint wrote: the ids of the executions, or of the single run, that it was written
    /// from.
    pub written_from: Vec<Text>,
    /// The file was found in a folder or archive that a test runner wrote results into.
    pub beside_originals: bool,
    /// Set when a server joins the results that several jobs have published.
    pub job: Option<Job>,
    /// Set if the file says which shard it is.
    pub shard: Option<ShardNumber>,
    /// Set for a format in which a tool merges files, and may leave those beside its own.
    pub test_ids: TestIds,
    /// Set if the file is part of an Allure folder.
    pub allure_file: Option<allure::AllureFile>,
}

impl Results {
    /// An edited export has lost its sources, and is an export all the same.
    pub fn is_edited(&self) -> bool {
        self.integrity == Some(Integrity::Changed)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Deserialize)]
pub struct ShardNumber {
    pub total: u64,
    pub current: u64,
}

/// Hashes that identify each execution of a test, in whichever file it is.
#[derive(Debug, Default)]
pub struct TestIds {
    /// For each test: its id, and the id that it has in a file that lists it as an earlier attempt.
    pub tests: Vec<[Option<u64>; 2]>,
    /// The earlier attempts that this file lists.
    pub attempts: Vec<u64>,
}

impl TestIds {
    pub fn add(&mut self, id: Option<&str>) {
        self.tests.push([id.map(|id| xxh3_64(id.as_bytes())), None]);
    }

    /// For the test that was added last.
    #[cfg(feature = "xml")]
    pub fn set_attempt_id(&mut self, id: &str) {
        self.tests.last_mut().into_iter().for_each(|[_, own]| *own = Some(xxh3_64(id.as_bytes())));
    }

    #[cfg(feature = "xml")]
    pub fn add_attempt(&mut self, id: &str) {
        self.attempts.push(xxh3_64(id.as_bytes()));
    }
}

#[derive(Debug)]
pub struct Job {
    pub name: Text,
    /// How many jobs published before this one.
    pub arrival: usize,
}
