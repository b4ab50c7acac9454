//! Finds the JSON export that `--embed` attached to a PDF.
//!
//! An attached file is a stream, and a stream always stands in the file itself, never in a compressed group of objects. So
//! a search finds it without a PDF parser, also after another program has saved the PDF again.

use std::io::{self, Read};

use flate2::bufread::ZlibDecoder;
use memchr::memmem;

use super::{FORMAT, OUTLINE_OPTIONS};
use crate::{
    base::{Code, Error, Result, settings::Limits},
    ingest::syntax::{HEAD, Outline, UnpackBudget},
};

/// The type of an attached file's stream. testprint writes it as the PDF's first object.
const MARK: &[u8] = b"/EmbeddedFile";
/// The media type of an attached JSON file, as programs spell it. Like every name, it is readable in an encrypted PDF.
const JSON_MARKS: [&[u8]; 2] = [b"/application#2Fjson", b"/application#2fjson"];
/// How far a stream's data may be from its type.
const MAX_DICTIONARY: usize = 2048;
/// How many attached files are looked at.
const MAX_FILES: usize = 1000;

pub fn is_pdf(head: &[u8]) -> bool {
    head.starts_with(b"%PDF-")
}

/// The first bytes of the export, if `head` starts a PDF as testprint writes it with `--embed`.
pub fn export_head(head: &[u8]) -> Option<Vec<u8>> {
    exports(is_pdf(head).then_some(head)?).next().map(head_of)
}

/// Whether a PDF has a JSON file attached. It is read a piece at a time, because most PDFs have none, and may be large.
pub fn attaches_json(pdf: &mut dyn Read) -> io::Result<bool> {
    let mut piece = Vec::new();
    while pdf.take(64 << 10).read_to_end(&mut piece)? > 0 {
        if has_json_mark(&piece) {
            return Ok(true);
        }
        piece.drain(..piece.len().saturating_sub(JSON_MARKS[0].len()));
    }
    Ok(false)
}

fn has_json_mark(bytes: &[u8]) -> bool {
    JSON_MARKS.iter().any(|mark| memmem::find(bytes, mark).is_some())
}

pub fn export_in(pdf: &[u8], limits: &Limits) -> Result<Vec<u8>> {
    let mut budget = UnpackBudget::new(pdf.len() as u64, limits);
    let mut found = None;
    for export in exports(pdf) {
        let (mut json, limit) = (Vec::new(), (FORMAT.limit)(limits) << 20);
        export.take(limit.min(budget.left()) + 1).read_to_end(&mut json).map_err(|error| {
            Error::new(Code::Malformed, format!("the results in the PDF are cut off or damaged ({error})"))
                .hint("download it again")
        })?;
        if budget.charge(json.len() as u64)? > limit {
            return Err(crate::ingest::syntax::too_large(limit >> 20));
        }
        if found.as_ref().is_some_and(|first| *first != json) {
            return Err(Error::new(Code::Malformed, "the PDF holds several exports")
                .hint("save its attached files with a PDF reader, and give those"));
        }
        found = Some(json);
    }
    found.ok_or_else(|| {
        if has_json_mark(pdf) && memmem::find(pdf, b"/Encrypt").is_some() {
            return Error::new(
                Code::Malformed,
                "the PDF is encrypted, so the JSON that is attached to it cannot be read",
            )
            .hint("give the PDF as testprint wrote it, or save its attached file with a PDF reader and give that");
        }
        Error::new(Code::UnknownFormat, "the PDF holds no results")
            .hint("only a PDF that was made with --embed can be read")
    })
}

/// The size of the export in a PDF. It is counted, because what the PDF states may be wrong.
pub fn unpacked_size(pdf: &[u8]) -> Option<u64> {
    let mut left = u64::from(Limits::default().unpacked_mib) << 20;
    let sizes = exports(is_pdf(pdf).then_some(pdf)?).map(|export| {
        let mut export = export.take(left);
        // After an error, what was unpacked before it still counts.
        _ = io::copy(&mut export, &mut io::sink());
        core::mem::replace(&mut left, export.limit()) - export.limit()
    });
    Some(sizes.sum())
}

/// The attached files that start as an export does.
fn exports(pdf: &[u8]) -> impl Iterator<Item = Box<dyn Read + '_>> {
    let marks = memmem::find_iter(pdf, MARK).filter(|at| !pdf[at + MARK.len()..].starts_with(b"s"));
    let streams = marks.take(MAX_FILES).filter_map(|at| {
        let dictionary = &pdf[at..pdf.len().min(at + MAX_DICTIONARY)];
        let data = &pdf[at + memmem::find(dictionary, b"stream")? + "stream".len()..];
        data.strip_prefix(b"\r\n").or(data.strip_prefix(b"\n"))
    });
    streams.filter(|data| is_export(open(data))).map(open)
}

/// `data` runs to the end of the PDF.
fn open(data: &[u8]) -> Box<dyn Read + '_> {
    if !data.starts_with(b"{") {
        return Box::new(ZlibDecoder::new(data));
    }
    // A program has stored it without compression. It ends with the only brace that is followed by a line break.
    Box::new(&data[..memmem::find(data, b"}\n").map_or(data.len(), |at| at + 2)])
}

fn head_of(file: impl Read) -> Vec<u8> {
    let mut head = Vec::new();
    _ = file.take(HEAD as u64).read_to_end(&mut head);
    head
}

fn is_export(file: impl Read) -> bool {
    let head = head_of(file);
    (FORMAT.detect)(&Outline::of("", &String::from_utf8_lossy(&head), OUTLINE_OPTIONS))
}
