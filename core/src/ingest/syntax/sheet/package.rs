//! A workbook as a zip: how it is recognised, and what it may unpack to.

use std::io::{self, Cursor, Read};

use zip::ZipArchive;

use crate::{
    base::{Code, Error, Result, settings::Limits},
    ingest::syntax::UnpackBudget,
};

/// A worksheet's XML is about this many times as large as the same cells in CSV.
const MARKUP_FACTOR: u64 = 4;
/// The memory for an element of the styles.
const STYLE_BYTES: u64 = 300;

/// Whether a zip is an office document, and so no archive of files. Programs differ in the part that they write first.
pub fn is_package(head: &[u8]) -> bool {
    let parts = ["[Content_Types].xml", "_rels/.rels", "docProps/", "xl/"];
    parts.iter().any(|part| first_entry(head).starts_with(part.as_bytes())) || is_open_document(head)
}

pub fn is_open_document(head: &[u8]) -> bool {
    first_entry(head).starts_with(b"mimetypeapplication/vnd.oasis.opendocument.spreadsheet")
}

/// The bytes of a zip from the name of its first entry on.
fn first_entry(head: &[u8]) -> &[u8] {
    head.get(30..).filter(|_| head.starts_with(b"PK\x03\x04")).unwrap_or_default()
}

/// The size that a workbook declares for its parts.
pub fn unpacked_size(bytes: &[u8]) -> Option<u64> {
    let zip = ZipArchive::new(Cursor::new(bytes)).ok()?;
    (0..zip.len()).try_fold(0u64, |sum, index| Some(sum.saturating_add(zip.by_index_data(index).ok()?.size())))
}

/// Charges `budget` for every part, and checks that none is larger than it declares. calamine has no limits of its own.
pub fn check_sizes(bytes: &[u8], limits: &Limits, budget: &mut UnpackBudget) -> Result<()> {
    let mut zip = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    let limit_mib = MARKUP_FACTOR * u64::from(limits.result_file_mib);
    let too_large = || {
        Error::new(Code::TooLarge, format!("the workbook unpacks to more than {limit_mib} MiB"))
            .hint("split it, or raise `result-file-mib` under [limits] in testprint.toml")
    };
    if budget.charge(unpacked_size(bytes).unwrap_or(u64::MAX))? > limit_mib << 20 {
        return Err(too_large());
    }
    for index in 0..zip.len() {
        let part = zip.by_index(index).map_err(damaged)?;
        let (size, is_styles) = (part.size(), part.name_raw().to_ascii_lowercase().ends_with(b"styles.xml"));
        let (mut part, mut styles) = (part.take(size + 1), Vec::new());
        let length = if is_styles { io::copy(&mut part, &mut styles) } else { io::copy(&mut part, &mut io::sink()) };
        if length.map_err(damaged)? != size {
            return Err(damaged("a part does not have the size it states"));
        } else if size_of_styles(&styles) > limit_mib << 20 {
            return Err(too_large());
        }
    }
    Ok(())
}

/// The most memory that calamine takes for these styles. It gives each cell format, `<xf>`, its own copy of a font's
/// name and of a number format.
fn size_of_styles(xml: &[u8]) -> u64 {
    let count = |text: &str| memchr::memmem::find_iter(xml, text).count() as u64;
    let longest_between = |mark: u8| xml.split(|byte| *byte == mark).map(<[u8]>::len).max().unwrap_or_default() as u64;
    let longest_value = longest_between(b'<').max(longest_between(b'"'));
    (count("<xf") + count(":xf")).saturating_mul(2 * longest_value).saturating_add(count("<") * STYLE_BYTES)
}

pub fn damaged(cause: impl std::fmt::Display) -> Error {
    Error::new(Code::Malformed, format!("the file is no XLSX workbook, or is cut off or damaged ({cause})"))
        .hint("save it again as XLSX or CSV")
}
