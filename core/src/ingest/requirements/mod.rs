//! Reads lists of requirements.
//!
//! ```text
//! sheet, reqif, markdown (entries) -> list (ids and parents) -> mask -> RequirementList
//! ```

mod entry;
mod fields;
mod ids;
mod list;
mod markdown;
mod mask;
mod plain_text;
mod reqif;
mod sheet;
#[cfg(test)]
mod tests;

use self::{entry::Entries, fields::Names};
use super::{mask::Masker, syntax};
use crate::{
    base::{Code, Error, Result, Settings, digest},
    model::{RequirementList, Source, SourceState},
};

#[derive(Clone, Copy, PartialEq, Eq)]
enum ListFormat {
    Csv,
    Xlsx,
    Reqif,
    Reqifz,
    Markdown,
}

impl RequirementList {
    /// Reads one list from the name and the bytes of each of its files. A parent may be in another file.
    pub fn read(files: &[(&str, &[u8])], settings: &Settings) -> Result<Self> {
        let mut masker = Masker::new(&settings.mask)?;
        let masked = |error: Error| Error { cause: masker.mask_text(&error.cause).unwrap_or(error.cause), ..error };
        let mut list = read_unmasked(files, settings).map_err(masked)?;
        mask::mask(&mut list.requirements, &mut masker);
        Ok(list)
    }

    /// The size that a workbook or ReqIFz file states for its content. `None` for a file that is no zip.
    pub fn unpacked_size(bytes: &[u8]) -> Option<u64> {
        bytes.starts_with(b"PK").then(|| syntax::sheet::unpacked_size(bytes))?
    }
}

/// Whether a file that lies among results is a list of requirements. Unlike [`RequirementList::read`], it does not take
/// every table of ids and names for one.
pub fn is_requirement_list(name: &str, bytes: &[u8], settings: &Settings) -> bool {
    let (name, is_readable) = (file_name(name), check_size(bytes, settings).is_ok());
    match ListFormat::of(name, bytes) {
        Some(ListFormat::Reqif | ListFormat::Reqifz) => true,
        // Source code and logs can have a line that reads like a header.
        Some(ListFormat::Csv | ListFormat::Markdown) if !has_extension_of_text_list(name) => false,
        Some(ListFormat::Csv | ListFormat::Xlsx) => is_readable && sheet::is_list(name, bytes, settings),
        Some(ListFormat::Markdown) => is_readable && markdown::is_list(name, bytes, settings),
        None => false,
    }
}

fn read_unmasked(files: &[(&str, &[u8])], settings: &Settings) -> Result<RequirementList> {
    let names = Names::new(&settings.requirements.columns);
    let (mut entries, mut sources) = (Entries::default(), Vec::new());
    for (name, bytes) in files {
        entries.start_file(name);
        let format = read_file(name, bytes, settings, &names, &mut entries)
            .map_err(|error| if error.file.is_some() { error } else { error.in_file(name) })?;
        sources.push(Source {
            path: file_name(name).into(),
            format: Some(format.as_str().into()),
            state: SourceState::Read,
            size: Some(bytes.len() as u64),
            sha256: Some(digest::sha256(bytes)),
        });
    }
    if files.is_empty() {
        return Err(Error::new(Code::InvalidOption, "there is no list of requirements").hint("give at least one file"));
    } else if sources.iter().any(|source| source.format.as_deref() != Some(ListFormat::Markdown.as_str())) {
        names.check_all_were_found()?;
    }
    Ok(RequirementList { requirements: list::build(entries, settings.requirements.prefix.as_deref())?, sources })
}

fn read_file(name: &str, bytes: &[u8], settings: &Settings, names: &Names, out: &mut Entries) -> Result<ListFormat> {
    check_size(bytes, settings)?;
    let format = ListFormat::of(name, bytes).ok_or_else(|| {
        Error::new(Code::UnknownFormat, "the file is no list of requirements")
            .hint("give a CSV, XLSX, ReqIF, ReqIFz or Markdown file")
    })?;
    let before = out.count_requirements();
    match format {
        ListFormat::Csv | ListFormat::Xlsx => sheet::read(bytes, settings, names, out)?,
        ListFormat::Reqif => reqif::read(bytes, names, out)?,
        ListFormat::Reqifz => reqif::read_zip(name, bytes, &settings.limits, names, out)?,
        ListFormat::Markdown => markdown::read(bytes, settings, names, out)?,
    }
    if out.count_requirements() == before {
        return Err(Error::new(Code::Malformed, "the file has no requirement").hint(match format {
            ListFormat::Markdown => "start the heading of each with its id, as in `## SRS-1 Stops on occlusion`",
            ListFormat::Csv | ListFormat::Xlsx => "add a row with an id for each, below the header",
            ListFormat::Reqif | ListFormat::Reqifz => "export the requirements too, and not only their headings",
        }));
    }
    Ok(format)
}

fn check_size(bytes: &[u8], settings: &Settings) -> Result<()> {
    let limit_mib = u64::from(settings.limits.result_file_mib);
    if bytes.len() as u64 > limit_mib << 20 {
        return Err(syntax::too_large(limit_mib).hint(entry::SPLIT_OR_RAISE));
    }
    Ok(())
}

fn has_extension_of_text_list(name: &str) -> bool {
    let extension = name.rsplit_once('.').unwrap_or_default().1;
    ["csv", "tsv", "md", "markdown"].iter().any(|known| known.eq_ignore_ascii_case(extension))
}

fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

impl ListFormat {
    /// By the content where that tells, and else by the name. `None` for XML, JSON and zips of other kinds.
    fn of(name: &str, bytes: &[u8]) -> Option<Self> {
        let extension = name.rsplit_once('.').unwrap_or_default().1.to_ascii_lowercase();
        let is_named_sheet = syntax::sheet::has_extension(name);
        if bytes.starts_with(b"PK\x03\x04") {
            let is_workbook = is_named_sheet || syntax::sheet::is_package(bytes);
            let is_reqifz = || extension == "reqifz" || reqif::is_in_zip(bytes);
            return if is_workbook { Some(Self::Xlsx) } else { is_reqifz().then_some(Self::Reqifz) };
        }
        let head = syntax::decode(&bytes[..bytes.len().min(syntax::HEAD)]).0;
        let is_data = head.trim_start().starts_with(['<', '{', '[']);
        match extension.as_str() {
            _ if is_data && syntax::xml::first_names(&head).is_ok_and(|(root, _)| root == "REQ-IF") => {
                Some(Self::Reqif)
            }
            "reqif" => Some(Self::Reqif),
            "reqifz" => Some(Self::Reqifz),
            "md" | "markdown" => Some(Self::Markdown),
            _ if is_named_sheet => Some(Self::Csv),
            _ if is_data => None,
            _ if head.lines().any(|line| line.starts_with("# ") || line.starts_with("##")) => Some(Self::Markdown),
            _ => Some(Self::Csv),
        }
    }

    fn as_str(self) -> &'static str {
        match self {
            Self::Csv => "csv",
            Self::Xlsx => "xlsx",
            Self::Reqif => "reqif",
            Self::Reqifz => "reqifz",
            Self::Markdown => "markdown",
        }
    }
}
