//! Supplies the core with the fonts in this binary, the logo and the attachments.

use std::{env, fs, sync::Arc};

use testprint_core::{Assets, FontData, Tree, model::Text};

use crate::{args::PathStyle, input::Input, stored_exports::StoredExports};

pub struct LocalAssets<'a> {
    pub files: AttachmentSource<'a>,
    pub logo: Option<&'a [u8]>,
}

pub enum AttachmentSource<'a> {
    Input(&'a Input, PathStyle),
    StoredExports(&'a StoredExports<'a>),
}

/// For a page that shows only text.
pub struct FontAssets;

impl Assets for FontAssets {
    fn font(&self, name: &str) -> Option<FontData> {
        font(name).map(|bytes| Arc::new(bytes) as FontData)
    }
}

pub fn font(name: &str) -> Option<&'static [u8]> {
    let fonts = [testprint_fonts_text::FILES, testprint_fonts_cjk::FILES, testprint_fonts_han::FILES];
    fonts.into_iter().flatten().find(|(file, _)| *file == name).map(|(_, bytes)| *bytes)
}

impl Assets for LocalAssets<'_> {
    fn file(&self, path: &str) -> Option<Vec<u8>> {
        match self.files {
            AttachmentSource::Input(input, _) => input.bytes(path),
            AttachmentSource::StoredExports(exports) => exports.attachment(path),
        }
    }

    fn sha256(&self, path: &str) -> Option<Text> {
        let AttachmentSource::Input(input, _) = self.files else { return None };
        input.sha256(path)
    }

    fn font(&self, name: &str) -> Option<FontData> {
        FontAssets.font(name)
    }

    fn logo(&self) -> Option<Vec<u8>> {
        self.logo.map(<[u8]>::to_vec)
    }

    fn disk_path(&self, path: &str) -> Option<String> {
        let AttachmentSource::Input(input, style) = self.files else { return None };
        let absolute = input.locate(path)?;
        match style {
            PathStyle::None => None,
            PathStyle::Absolute => Some(absolute.to_str()?.into()),
            PathStyle::Relative => {
                let relative = pathdiff::diff_paths(&absolute, fs::canonicalize(env::current_dir().ok()?).ok()?)?;
                Some(relative.to_str()?.replace(std::path::MAIN_SEPARATOR, "/"))
            }
        }
    }
}
