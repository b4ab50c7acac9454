//! One execution as a file to save or as a document for the screen, and its attachments.

use std::{borrow::Cow, sync::Arc};

use js_sys::Uint8Array;
use serde::Deserialize;
use testprint_core::{
    AnyReport, Assets, Code, Conclusions, Error, Export, ExportOptions, FontData, PageFile, Result, Serial, Settings,
    Sink, Tree,
};
use wasm_bindgen::prelude::*;

use crate::{
    Results,
    callbacks::Callbacks,
    convert::{from_js, js_error, message_of, to_js},
    parse_settings,
    selection::Selection,
};

#[wasm_bindgen]
impl Results {
    /// Gives each chunk of the output to `callbacks`, and returns the warnings about what could not be shown.
    ///
    /// If a font is not loaded, the error's code is `missing-font`: drop the output, load the fonts that were asked
    /// for, and call this again.
    pub fn write(
        &self,
        format: &JsValue,
        baselines: &Selection,
        options: &JsValue,
        callbacks: &Callbacks,
    ) -> Result<JsValue, JsValue> {
        let (format, mut sink) = (from_js(format)?, callbacks);
        to_js(&self.with_export(options, callbacks, |export| {
            let matrix = export.options.test.is_none().then(|| self.matrix(export.options)).flatten();
            let changes = (!baselines.reports.is_empty()).then(|| self.compare(baselines, export)).transpose()?;
            let conclusions = Conclusions { matrix: matrix.as_deref(), changes: changes.as_ref() };
            export.write(AnyReport::Execution(&self.report, conclusions), format, &mut sink)
        })?)
    }

    pub fn page(&self, options: &JsValue, callbacks: &Callbacks) -> Result<JsValue, JsValue> {
        to_js(&self.with_export(options, callbacks, |export| export.page(&*self.report))?)
    }

    /// `null` if the execution has no list.
    #[wasm_bindgen(js_name = requirementsPage)]
    pub fn requirements_page(&self, options: &JsValue, callbacks: &Callbacks) -> Result<JsValue, JsValue> {
        to_js(&self.with_export(options, callbacks, |export| {
            self.matrix(export.options).map(|matrix| export.requirements_page(&self.report, &matrix)).transpose()
        })?)
    }

    pub fn file(&self, number: usize) -> Result<JsValue, JsValue> {
        to_js(&PageFile::of(&self.report, number))
    }

    #[wasm_bindgen(js_name = fileBytes)]
    pub fn file_bytes(&self, number: usize, callbacks: &Callbacks) -> Option<Vec<u8>> {
        let files = &self.files;
        PageFile::bytes(&self.report, number, &JsAssets { file: &|path| files.bytes(path), callbacks })
    }
}

/// What a signature shows on its line, as a PDF of one page. It fails like [`Results::write`] if a font is not loaded.
#[wasm_bindgen(js_name = signatureAppearance)]
pub fn signature_appearance(
    line: &JsValue,
    options: &JsValue,
    settings: &str,
    callbacks: &Callbacks,
) -> Result<Vec<u8>, JsValue> {
    #[derive(Deserialize)]
    struct Line {
        width: f32,
        height: f32,
        /// That of the PDF, which need not be a valid tag.
        language: Option<String>,
        name: String,
        meaning: String,
    }
    let Line { width, height, language, name, meaning } = from_js(line)?;
    let settings = parse_settings(settings, "testprint.toml")?;
    JsAssets { file: &|_| None, callbacks }.with_export(options, &settings, |export| {
        let options =
            &ExportOptions { language: language.and_then(|tag| tag.try_into().ok()), ..export.options.clone() };
        Export { options, ..*export }.signature_appearance(width, height, &name, options.now, &meaning)
    })
}

impl Results {
    pub(crate) fn with_export<T>(
        &self,
        options: &JsValue,
        callbacks: &Callbacks,
        work: impl FnOnce(&Export) -> Result<T>,
    ) -> Result<T, JsValue> {
        let files = &self.files;
        JsAssets { file: &|path| files.bytes(path), callbacks }.with_export(options, &self.settings, work)
    }
}

/// Attachments from the input files, and fonts and the logo from JavaScript.
pub struct JsAssets<'a> {
    pub file: &'a (dyn Fn(&str) -> Option<Vec<u8>> + Sync),
    pub callbacks: &'a Callbacks,
}

impl JsAssets<'_> {
    pub fn with_export<T>(
        &self,
        options: &JsValue,
        settings: &Settings,
        work: impl FnOnce(&Export) -> Result<T>,
    ) -> Result<T, JsValue> {
        work(&Export { options: &from_js(options)?, settings, assets: self, workers: &Serial }).map_err(js_error)
    }
}

impl Assets for JsAssets<'_> {
    fn file(&self, path: &str) -> Option<Vec<u8>> {
        (self.file)(path)
    }

    fn font(&self, name: &str) -> Option<FontData> {
        self.callbacks.font(name).map(|bytes| Arc::new(bytes) as FontData)
    }

    /// Loaded like a font, so that the module holds no catalogue.
    fn catalogue(&self, name: &str) -> Option<Cow<'static, str>> {
        String::from_utf8(self.callbacks.font(name)?).ok().map(Cow::Owned)
    }

    fn logo(&self) -> Option<Vec<u8>> {
        self.callbacks.logo()
    }
}

impl Sink for &Callbacks {
    fn write(&mut self, bytes: &[u8]) -> Result<()> {
        Callbacks::write(self, Uint8Array::from(bytes))
            .map_err(|error| Error::new(Code::Io, format!("the output could not be written: {}", message_of(&error))))
    }
}
