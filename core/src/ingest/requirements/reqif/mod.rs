//! A list in ReqIF, the exchange format of DOORS, Polarion and other tools, or in a zip of such files.

mod document;
mod objects;

use std::io::{Cursor, Read};

use zip::ZipArchive;

use self::document::Document;
use super::{
    entry::{Entries, SPLIT_OR_RAISE},
    fields::Names,
};
use crate::{
    base::{Code, Error, Result, settings::Limits},
    ingest::syntax::{self, UnpackBudget},
};

/// ReqIF is verbose, so a file in a zip may be this many times as large as a result file.
const UNPACKED_FACTOR: u64 = 4;

pub fn read(bytes: &[u8], names: &Names, out: &mut Entries) -> Result<()> {
    objects::add(&Document::read(&syntax::decode(bytes).0)?, names, out)
}

pub fn is_in_zip(bytes: &[u8]) -> bool {
    ZipArchive::new(Cursor::new(bytes)).is_ok_and(|zip| !documents(&zip).is_empty())
}

pub fn read_zip(name: &str, bytes: &[u8], limits: &Limits, names: &Names, out: &mut Entries) -> Result<()> {
    let mut zip = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    if zip.metadata().has_duplicate_names() {
        return Err(damaged("several entries have one name"));
    }
    let mut budget = UnpackBudget::new(bytes.len() as u64, limits);
    let limit_mib = UNPACKED_FACTOR * u64::from(limits.result_file_mib);
    for (index, path) in documents(&zip) {
        let (path, entry) = (format!("{name}/{path}"), zip.by_index(index).map_err(damaged)?);
        let size = budget.charge(entry.size())?;
        if size > limit_mib << 20 {
            return Err(syntax::too_large(limit_mib).hint(SPLIT_OR_RAISE).in_file(path));
        }
        let mut xml = Vec::new();
        if entry.take(size + 1).read_to_end(&mut xml).map_err(damaged)? as u64 != size {
            return Err(damaged("an entry does not have the size it states"));
        }
        out.start_file(&path);
        read(&xml, names, out).map_err(|error| error.in_file(&path))?;
    }
    Ok(())
}

/// The index and path of each ReqIF file. The others are pictures and attachments.
fn documents(zip: &ZipArchive<Cursor<&[u8]>>) -> Vec<(usize, String)> {
    let path = |index| Some((index, String::from_utf8_lossy(zip.by_index_data(index).ok()?.name_raw()).into_owned()));
    let is_document = |path: &str| path.to_ascii_lowercase().ends_with(".reqif") && !path.starts_with("__MACOSX/");
    (0..zip.len()).filter_map(path).filter(|(_, path)| is_document(path)).collect()
}

fn damaged(cause: impl std::fmt::Display) -> Error {
    Error::new(Code::Malformed, format!("the file is no ReqIFz archive, or is cut off or damaged ({cause})"))
        .hint("export it again")
}
