//! Loads the executions whose results a release report's appendix shows.

use alloc::{vec, vec::Vec};

use super::ReleaseReport;
use crate::{
    analysis::history::{Reload, origin},
    base::Result,
    ingest::Report,
};

/// An execution of the release. The paths of its attachments start with its origin.
pub struct Appended {
    /// An index into the matrix's executions.
    pub execution: u32,
    pub report: Report,
    /// For each run, whether it has a result that no later execution replaces.
    pub stands: Vec<bool>,
}

impl ReleaseReport {
    /// The executions that have results which stand, earliest first. There are none unless the report has an appendix.
    pub fn appended(&self, reload: Reload) -> Result<Vec<Appended>> {
        let by_execution = self.matrix.results.chunk_by(|a, b| a.execution == b.execution).filter(|_| self.appendix);
        let load = by_execution.map(|results| {
            let summary = self.matrix.execution(&results[0]);
            let report = reload(summary)?.with_paths(|path| origin::join(summary.origin, path));
            let mut stands = vec![false; report.execution().runs.len()];
            results.iter().for_each(|result| stands[result.run as usize] = true);
            Ok(Appended { execution: results[0].execution, report, stands })
        });
        load.collect()
    }
}
