//! Documents as HTML fragments, and the files that they link to.

use alloc::{borrow::Cow, format, string::String, vec::Vec};

use serde::Serialize;

use super::html;
use crate::{
    base::{Assets, Export},
    ingest::Report,
    model::{Attachment, Text},
    present::{document::Document, wording},
};

/// A document as an HTML fragment, for a page that already loads `report.css`.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Page {
    pub title: String,
    /// A link to `#file-3` means the fourth of the report's files.
    pub html: String,
}

/// The history of a test as two HTML fragments, which the app adds to the top and to the end of a run's page.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct HistoryPage {
    pub brief: String,
    pub details: String,
}

/// An attachment whose content is available.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "File"))]
#[serde(rename_all = "camelCase")]
pub struct PageFile<'a> {
    pub name: &'a str,
    pub media_type: Option<&'a Text>,
}

impl Page {
    pub(crate) fn of(document: &Document, export: &Export) -> Self {
        Self { title: wording::excerpt(&document.title, 120).into(), html: html::fragment(document, export) }
    }
}

impl<'a> PageFile<'a> {
    pub fn of(report: &'a Report, number: usize) -> Option<Self> {
        let Attachment { path, media_type, .. } = report.attachments().get(number)?;
        Some(Self { name: crate::model::file_name(path.as_deref()?), media_type: media_type.as_ref() })
    }

    /// The attachment's content, masked as it is in a bundle.
    pub fn bytes(report: &Report, number: usize, assets: &dyn Assets) -> Option<Vec<u8>> {
        report.masked_bytes(report.attachments().get(number)?, assets)
    }
}

/// The host's assets, with a link to each file that was kept.
pub(crate) struct WithFileLinks<'a> {
    pub report: &'a Report,
    pub assets: &'a dyn Assets,
}

impl Assets for WithFileLinks<'_> {
    fn file(&self, path: &str) -> Option<Vec<u8>> {
        self.assets.file(path)
    }

    fn image_address(&self, name: &str, path: &str) -> Option<String> {
        self.assets.image_address(name, path)
    }

    fn catalogue(&self, name: &str) -> Option<Cow<'static, str>> {
        self.assets.catalogue(name)
    }

    fn logo(&self) -> Option<Vec<u8>> {
        self.assets.logo()
    }

    fn link(&self, name: &str, path: Option<&str>) -> Option<String> {
        let is_it = |kept: &Attachment| kept.path.as_deref() == Some(name) && kept.content.file() == path;
        let number = self.report.attachments().iter().position(is_it)?;
        Some(format!("#file-{number}"))
    }
}
