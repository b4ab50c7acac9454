//! A compact execution as text for a database. SQL cuts one test's result out of it by position.
//!
//! ```text
//! tests:    ID ID ID …      11 characters and a space each, sorted. Most executions of a suite have the same.
//! results:  RESULT RESULT … 8 characters for each of those: category, flags, run and duration in 48 bits
//! ```
//!
//! Both are base64. A server can always make them again from the stored report.

use std::sync::Arc;

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD as BASE64};

use super::{Audience, read::damaged};
use crate::{
    analysis::{
        Category,
        timeline::{CompactExecution, CompactResult, ExecutionFacts, TestId},
    },
    base::Result,
    model::Duration,
};

/// The stored number of each category is its index here.
const CATEGORIES: [Category; 9] = [
    Category::Passed,
    Category::Flaky,
    Category::ExpectedFailure,
    Category::Warned,
    Category::Failed,
    Category::Broken,
    Category::Skipped,
    Category::Cancelled,
    Category::Running,
];
/// With more failures than this, they are not listed apart.
const MAX_FAILING: usize = 20_000;

pub struct CompactText {
    pub tests: String,
    pub results: String,
    /// The tests that fail and are not private, so that SQL can follow a failure back without reading `results`.
    pub failing: String,
}

impl CompactText {
    pub const ID_LENGTH: usize = 12;
    pub const RESULT_LENGTH: usize = 8;
    /// The most results that it can hold. Its `tests` then fit a row of D1, and a run's index fits 18 bits.
    pub const MAX_RESULTS: usize = 150_000;

    /// `None` if there are too many results.
    pub fn of(execution: &CompactExecution) -> Option<Self> {
        let all = Some(&execution.results).filter(|all| all.len() <= Self::MAX_RESULTS)?;
        let failing: Vec<_> =
            execution.tests().map(|all| &all[0]).filter(|worst| worst.fails() && !worst.private).collect();
        let failing = if failing.len() > MAX_FAILING { Vec::new() } else { failing };
        let bytes: Vec<u8> = all.iter().flat_map(encode).collect();
        Some(Self { tests: ids(all.iter()), results: BASE64.encode(bytes), failing: ids(failing.into_iter()) })
    }

    /// How `test` is written, with its space. It occurs in `tests` only at a multiple of [`Self::ID_LENGTH`].
    pub fn id(test: TestId) -> String {
        BASE64.encode(test.0.to_be_bytes()) + " "
    }

    pub fn parse_ids(text: &str) -> Result<Vec<TestId>> {
        let parse = |id: &[u8]| {
            let mut bytes = [0; 8];
            let length = BASE64.decode_slice(id.trim_ascii_end(), &mut bytes).ok().filter(|length| *length == 8);
            length.map(|_| TestId(u64::from_be_bytes(bytes))).ok_or_else(damaged)
        };
        text.as_bytes().chunks(Self::ID_LENGTH).map(parse).collect()
    }

    /// Reads the results of `tests`, without those that the audience may not see.
    pub fn parse(
        facts: Arc<ExecutionFacts>,
        tests: &[TestId],
        results: &str,
        audience: Audience,
    ) -> Result<CompactExecution> {
        let bytes = BASE64.decode(results).ok().filter(|bytes| bytes.len() == 6 * tests.len()).ok_or_else(damaged)?;
        let mut results = Vec::with_capacity(tests.len());
        for (test, bytes) in tests.iter().zip(bytes.as_chunks().0) {
            results.push(decode(*test, *bytes).ok_or_else(damaged)?);
        }
        Ok(CompactExecution { facts, results }.for_audience(audience))
    }
}

impl CompactExecution {
    pub fn for_audience(mut self, audience: Audience) -> Self {
        if audience == Audience::Others {
            self.results.retain(|result| !result.private);
        }
        self
    }

    pub fn make_private(&mut self) {
        self.results.iter_mut().for_each(|result| result.private = true);
    }
}

fn ids<'a>(results: impl ExactSizeIterator<Item = &'a CompactResult>) -> String {
    let mut text = String::with_capacity(results.len() * CompactText::ID_LENGTH);
    for result in results {
        BASE64.encode_string(result.test.0.to_be_bytes(), &mut text);
        text.push(' ');
    }
    text
}

fn encode(CompactResult { test: _, duration, run, category, private, counted }: &CompactResult) -> [u8; 6] {
    let category = CATEGORIES.iter().position(|known| known == category).expect("every category has a number") as u64;
    let state = category << 2 | u64::from(*private) << 1 | u64::from(*counted);
    let [_, _, bytes @ ..] =
        (state << 42 | u64::from(*run) << 24 | duration.map_or(0, |time| time.millis() + 1)).to_be_bytes();
    bytes
}

fn decode(test: TestId, [a, b, c, d, e, f]: [u8; 6]) -> Option<CompactResult> {
    let bits = u64::from_be_bytes([0, 0, a, b, c, d, e, f]);
    Some(CompactResult {
        test,
        duration: (bits & 0xFF_FFFF).checked_sub(1).map(|millis| Duration::from_micros(millis * 1000)),
        run: (bits >> 24 & 0x3_FFFF) as u32,
        category: *CATEGORIES.get((bits >> 44) as usize)?,
        private: bits >> 43 & 1 == 1,
        counted: bits >> 42 & 1 == 1,
    })
}
