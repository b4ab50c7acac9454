//! Serves the files of the built web app, from a folder or from this binary.

use std::{
    fs::File,
    io::Read,
    path::{Path, PathBuf},
    sync::LazyLock,
};

use axum::body::Body;
use base64::{Engine, prelude::BASE64_STANDARD};
use brotli_decompressor::Decompressor;
use flate2::{Compression, bufread::GzEncoder};
use testprint_core::{Code, Error, Result};
use testprint_edge::Outcome;

use super::folder::{chunks, unless_missing};
use crate::assets;

/// Each file's path and bytes. It is empty unless the app was built before this binary.
static EMBEDDED: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/site.rs"));

/// The WebAssembly modules, unpacked when a client first asks for one without Brotli.
static MODULES: LazyLock<Vec<(&str, Vec<u8>)>> = LazyLock::new(|| {
    let unpack = |(path, packed): &(&'static str, &[u8])| {
        let (path, mut bytes) = (path.strip_suffix(".br").filter(|path| path.ends_with(".wasm"))?, Vec::new());
        Decompressor::new(*packed, 1 << 16).read_to_end(&mut bytes).ok()?;
        Some((path, bytes))
    };
    EMBEDDED.iter().filter_map(unpack).collect()
});

/// `testprint.html`, made at the first request. Anyone may ask for it, so it is kept.
static ONE_FILE: LazyLock<Option<String>> =
    LazyLock::new(|| fill_template(str::from_utf8(embedded("../one-file.template")?).ok()?, embedded));

pub enum Site {
    Folder(PathBuf),
    Embedded,
}

impl Site {
    pub fn new(folder: Option<PathBuf>) -> Result<Self> {
        match folder {
            Some(folder) if !folder.join("index.html").exists() => {
                Err(Error::new(Code::InvalidOption, "this is not the app")
                    .in_file(folder.display())
                    .hint("run `./task web` in a checkout, and give its web/dist/site"))
            }
            Some(folder) => Ok(Self::Folder(folder)),
            // A debug build reads the app from the checkout, so that changing the app needs no new binary.
            None if cfg!(debug_assertions) => {
                Ok(Self::Folder(Path::new(env!("CARGO_MANIFEST_DIR")).join("../web/dist/site")))
            }
            None => Ok(Self::Embedded),
        }
    }

    pub fn file(&self, path: &str) -> Outcome<Option<Body>> {
        let Self::Folder(folder) = self else {
            let bytes = if path == "testprint.html" { ONE_FILE.as_deref().map(str::as_bytes) } else { embedded(path) };
            return Ok(bytes.map(Body::from));
        };
        let Some(file) = unless_missing(File::open(folder.join(path)))? else { return Ok(None) };
        let found = file.metadata()?;
        Ok(found.is_file().then(|| Body::from_stream(chunks(file, found.len()))))
    }
}

fn embedded(path: &str) -> Option<&'static [u8]> {
    if path.ends_with(".wasm") {
        return MODULES.iter().find(|(own, _)| *own == path).map(|(_, bytes)| bytes.as_slice());
    }
    EMBEDDED.iter().find(|(own, _)| *own == path).map(|(_, bytes)| *bytes).or_else(|| font(path))
}

/// Replaces each address between two NULs with that asset, gzipped, in Base64.
fn fill_template(template: &str, asset: impl Fn(&str) -> Option<&'static [u8]>) -> Option<String> {
    let (mut page, mut parts) = (String::new(), template.split('\0'));
    while let Some(text) = parts.next() {
        page.push_str(text);
        if let Some(address) = parts.next() {
            let mut gzipped = Vec::new();
            GzEncoder::new(asset(address)?, Compression::default()).read_to_end(&mut gzipped).ok()?;
            BASE64_STANDARD.encode_string(gzipped, &mut page);
        }
    }
    Some(page)
}

/// The bundled font for a path of the form `assets/NAME.DIGEST.ttf`.
fn font(path: &str) -> Option<&'static [u8]> {
    let [name, _, extension] = path.strip_prefix("assets/")?.split('.').collect::<Vec<_>>()[..] else { return None };
    assets::font(&format!("{name}.{extension}"))
}
