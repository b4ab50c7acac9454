//! The supported formats. To add one, write a module that defines a [`Format`], and list it in [`FORMATS`].

pub mod allure;
pub mod bundle;
mod ctrf;
mod cucumber;
pub mod export;
mod format;
mod go;
mod jest;
#[cfg(feature = "xml")]
mod junit;
#[cfg(feature = "sheets")]
pub mod manual;
mod mocha;
mod names;
mod newman;
#[cfg(feature = "xml")]
mod nunit;
#[cfg(feature = "xml")]
mod nunit2;
pub mod own_ctrf;
pub mod own_junit;
pub mod playwright;
mod results;
#[cfg(feature = "xml")]
mod robot;
mod rspec;
#[cfg(test)]
mod samples;
mod shard;
pub mod shared;
mod tap;
#[cfg(feature = "xml")]
mod testng;
#[cfg(feature = "xml")]
mod trx;
pub mod unread;
#[cfg(feature = "xml")]
mod xunit;

use alloc::vec::Vec;

#[cfg(feature = "xml")]
pub(crate) use self::format::Folder;
#[cfg(feature = "archive")]
pub(crate) use self::results::Job;
pub use self::shard::Shard;
pub(crate) use self::{
    format::{Format, Parser, inline_attachments_limit, result_file_limit},
    names::{Attached, FileName, Names},
    results::{Author, Results, ShardNumber, TestIds},
    unread::UnreadFile,
};

/// The header of a column in every table of results that testprint writes. It outlasts saving the file again.
#[cfg(feature = "std")]
pub(crate) const OWN_SHEET_MARK: &str = "testprint id";

/// The most detailed format comes first: if two formats describe the same test, the earlier one takes precedence.
pub(crate) const FORMATS: &[Format] = &[
    export::FORMAT,
    playwright::json::FORMAT,
    playwright::blob::FORMAT,
    #[cfg(feature = "archive")]
    playwright::html::FORMAT,
    #[cfg(feature = "archive")]
    playwright::trace::FORMAT,
    #[cfg(feature = "xml")]
    robot::FORMAT,
    cucumber::messages::FORMAT,
    newman::FORMAT,
    allure::FORMAT,
    allure::ENVIRONMENT,
    cucumber::json::FORMAT,
    mocha::mochawesome::FORMAT,
    jest::FORMAT,
    mocha::json::FORMAT,
    rspec::FORMAT,
    go::FORMAT,
    #[cfg(feature = "xml")]
    nunit::FORMAT,
    #[cfg(feature = "xml")]
    nunit2::FORMAT,
    #[cfg(feature = "xml")]
    xunit::FORMAT,
    #[cfg(feature = "xml")]
    trx::FORMAT,
    #[cfg(feature = "xml")]
    testng::FORMAT,
    ctrf::FORMAT,
    #[cfg(feature = "xml")]
    junit::FORMAT,
    tap::FORMAT,
    #[cfg(feature = "sheets")]
    manual::FORMAT,
    #[cfg(test)]
    samples::LINES,
    #[cfg(test)]
    samples::FOLDER,
];

/// Makes one shard of each folder whose format spreads its results over many files.
pub(crate) fn join_folders(shards: Vec<Shard>) -> Vec<Shard> {
    FORMATS.iter().filter_map(|format| format.join).fold(shards, |shards, join| join(shards))
}
