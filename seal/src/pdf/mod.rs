//! Reads the few objects of a PDF that signatures concern, revision by revision, and appends an update.
//!
//! lopdf parses, unpacks and writes each object. Its reader of whole files is not used: that copies every image, merges
//! the revisions and repairs damage, and a check has to see each revision as it was written.

pub mod appearance;
pub mod fields;
mod file;
mod revision;
mod syntax;
pub mod update;
pub mod values;
mod xref;

pub use self::{
    file::File,
    revision::Revision,
    syntax::{Tokens, is_space},
    xref::Entry,
};

pub fn is_pdf(bytes: &[u8]) -> bool {
    bytes.starts_with(b"%PDF-")
}
