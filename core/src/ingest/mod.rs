//! Bytes to a [`Report`].
//!
//! ```text
//! files -> detect -> formats (a Shard each) -> import: attachments, digests, merge, traces, mask, infer, id -> Report
//! ```

pub(crate) mod attachments;
mod cypress;
mod detect;
mod digests;
pub(crate) mod file_digests;
#[cfg(feature = "std")]
pub mod files;
pub(crate) mod formats;
mod id;
mod import;
mod infer;
mod log;
pub(crate) mod mask;
mod merge;
mod options;
mod other_files;
mod read;
mod report;
#[cfg_attr(
    not(all(feature = "all-formats", feature = "sheets", feature = "xml", feature = "narrative")),
    path = "requirements/absent.rs"
)]
mod requirements;
pub(crate) mod syntax;
mod tester;
pub(crate) mod times;
#[cfg(feature = "archive")]
mod traces;

pub use self::{
    digests::{AttachmentCheck, ExportCheck},
    formats::Shard,
    log::Log,
    options::ImportOptions,
    report::Report,
    requirements::is_requirement_list,
};
