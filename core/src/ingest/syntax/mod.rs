//! Parsing of encodings, XML, JSON, lines and sheets. Nothing here is specific to a result format.

mod encoding;
pub mod json;
mod lines;
mod outline;
mod repeats;
#[cfg(feature = "sheets")]
pub mod sheet;
mod size_limit;
#[cfg(feature = "std")]
pub mod unpack;
#[cfg(feature = "std")]
pub mod utf8_reader;
#[cfg(feature = "xml")]
pub mod xml;
#[cfg(feature = "archive")]
pub mod zip;

pub use self::{
    encoding::decode,
    lines::{Lines, TextLines},
    outline::{HEAD, Outline, OutlineOptions},
    repeats::RepeatBudget,
    size_limit::too_large,
};
#[cfg(feature = "std")]
pub use self::{lines::StreamedLines, unpack::UnpackBudget};
