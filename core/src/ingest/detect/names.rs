//! Applies the file name rules of all formats.

#[cfg(feature = "std")]
use crate::ingest::formats::Names;
use crate::ingest::formats::{Attached, FORMATS, FileName};

/// If the name is one that a runner gives to attachments, the kind of name it is.
pub fn attached(name: &FileName) -> Option<Attached> {
    FORMATS.iter().find_map(|format| (format.names.attached)(name))
}

/// Whether the name rule that `chosen` selects is true for any format, supported or not.
#[cfg(feature = "std")]
pub fn any(name: &FileName, chosen: fn(&Names) -> fn(&FileName) -> bool) -> bool {
    all().any(|names| chosen(names)(name))
}

#[cfg(feature = "std")]
pub fn has_result_extension(name: &FileName) -> bool {
    let extension = name.extension();
    all().any(|names| names.extensions.contains(&extension))
}

#[cfg(feature = "std")]
fn all() -> impl Iterator<Item = &'static Names> {
    FORMATS.iter().map(|format| &format.names)
}
