//! All of testprint's report logic. It has no clock, file, network or thread of its own: hosts pass those in, and so
//! every host writes the same bytes.
//!
//! Its folders are stages, and each uses only those before it:
//!
//! ```text
//! base -> model -> ingest -> analysis -> store -> present -> write -> export
//! ```
//!
//! A host calls [`Shard::read`] for each result file (or `files::Input::read` for folders and archives),
//! [`Report::import`] once, and [`Export::write`] for each output. For a report on many executions, it adds each
//! [`Report`] to a [`release::Release`] or a [`management::Management`].

#![cfg_attr(not(any(feature = "std", test)), no_std)]

extern crate alloc;

pub mod analysis;
mod base;
mod export;
mod ingest;
pub mod model;
mod present;
#[cfg(feature = "archive")]
pub mod store;
#[cfg(test)]
mod testing;
#[cfg(test)]
mod wasm_schema;
mod write;

#[cfg(feature = "std")]
pub use self::ingest::files;
#[cfg(feature = "pdf")]
pub use self::write::pdf::memory_to_decode;
pub use self::{
    analysis::{Conclusions, changes, history, management, overview, release, requirements, timeline},
    base::{
        Assets, Author, AuthorKind, BaseUrl, Code, Error, Evidence, Export, ExportOptions, FontData, Job, NoFiles,
        Result, Serial, Settings, Sink, Tree, UnreferencedFiles, Workers, Zone, content_digest::Integrity, digest,
        settings,
    },
    export::{AnyReport, Format},
    ingest::{AttachmentCheck, ExportCheck, ImportOptions, Log, Report, Shard, is_requirement_list},
    present::{document, view, wording},
    write::page::{HistoryPage, Page, PageFile},
};
