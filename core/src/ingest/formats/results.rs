//! The parsed contents of one result file.

use alloc::vec::Vec;

use super::allure;
use crate::model::{Execution, RunId, Text};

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
    /// Set if the file is part of an Allure folder.
    pub allure_file: Option<allure::AllureFile>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Deserialize)]
pub struct ShardNumber {
    pub total: u64,
    pub current: u64,
}

#[derive(Debug)]
pub struct Job {
    pub name: Text,
    /// How many jobs published before this one.
    pub arrival: usize,
}
