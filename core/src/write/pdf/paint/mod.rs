//! Writes laid-out pages as a PDF file. printpdf builds the page objects with their links, a few pages at a time, and
//! at the end the fonts and the document catalog.
//!
//! Content streams and image data bypass printpdf: an operation object for each table cell and a copy of each image
//! would take most of an export's time and memory.

mod archive;
mod assembler;
mod catalog;
mod content;
pub mod embedded;
mod image;
mod marks;
mod outline;
mod page_batch;
mod subset;
mod tree;
mod writer;
mod xref;

use printpdf::{PdfDocument, PdfSaveOptions};

pub use self::{
    assembler::Assembler,
    page_batch::paint,
    subset::{Subsets, Usage},
    writer::PdfWriter,
};
use crate::base::{Code, Error};

fn to_lopdf(document: &PdfDocument) -> lopdf::Document {
    let options = PdfSaveOptions { optimize: false, subset_fonts: false, secure: true, image_optimization: None };
    document.to_lopdf_document(&options, &mut Vec::new())
}

fn assembly_error(error: lopdf::Error) -> Error {
    Error::new(Code::Io, format!("the PDF could not be put together: {error}"))
}
