//! The format in which a server stores a report. One run can be read without decoding the whole report.
//!
//! ```text
//! MAGIC | section count | end offset of each section | head | details | files | runs 1-64 | runs 65-128 | …
//! ```
//!
//! Numbers are 32 bits, little-endian. Each section is deflated JSON, and a section of runs has one line for each run.
//! The bytes of attachments are stored separately. A *place* is the string by which the host finds them.

mod compact;
mod join;
mod private;
mod read;
#[cfg(test)]
#[cfg(feature = "xml")]
mod tests;
mod write;

use serde::{Deserialize, Serialize};

pub use self::{
    compact::CompactText,
    join::Contribution,
    read::{Audience, Stored, StoredRuns},
};
use crate::model::{Attachment, Counts, Execution, List, Suite, Text};

const MAGIC: &[u8] = b"testprint stored 1\n";
const RUNS_PER_SECTION: usize = 64;
const DETAILS_SECTION: usize = 1;
const FILES_SECTION: usize = 2;
const FIRST_RUNS_SECTION: usize = 3;

/// The first section, which every output needs.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Head {
    id: String,
    /// The execution without its runs and its [`ExecutionDetails`].
    execution: Execution,
    counts: Counts,
    /// Whether any run is private, or the execution is. An execution without runs can be private too.
    private: bool,
    private_counts: Counts,
    runs: usize,
    /// The total size of the other sections once they are inflated.
    inflated: u64,
}

/// The execution's details: the data that belongs to no single run.
#[derive(Serialize, Deserialize)]
struct ExecutionDetails {
    suites: Vec<Suite>,
    attachments: List<Attachment>,
    log: Option<Text>,
}

/// A value, and the place of each attachment in it.
#[derive(Serialize, Deserialize)]
struct WithPlaces<T>(T, Vec<Option<String>>);

/// How much of a report only its owner may see.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Privacy {
    /// The runs that are marked private. If there are any, also the data that belongs to no single run.
    AsStated,
    /// The data that belongs to no single run, even if no run is private.
    Details,
    All,
}

impl Privacy {
    pub fn all_if(private: bool) -> Self {
        if private { Self::All } else { Self::AsStated }
    }
}

/// A file of a stored execution, which a reader requests by its path.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct StoredFile {
    pub path: Text,
    pub media_type: Option<Text>,
    pub place: String,
    /// A test that is not private refers to it.
    pub public: bool,
}
