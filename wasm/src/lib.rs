//! The WebAssembly binding. Each function converts its arguments, calls the core and converts the result.
//!
//! It is built twice. Without the feature `full` it only reads and lists results, and so the linker leaves all the
//! core's writers out. That is the small `reader.wasm`, which a browser loads first.

mod callbacks;
mod convert;
#[cfg(feature = "full")]
mod export;
#[cfg(feature = "full")]
mod history;
#[cfg(feature = "full")]
mod requirements;
#[cfg(feature = "full")]
mod selection;
mod source;

use std::{
    cell::{RefCell, RefMut},
    sync::Arc,
};

use js_sys::Array;
use testprint_core::{
    ExportCheck, ImportOptions, Report, Serial, Settings,
    files::{self, Files, Input},
    model::Timestamp,
    view::{List, Summary},
    wording::Language,
};
use wasm_bindgen::prelude::*;

use self::{
    callbacks::Callbacks,
    convert::{from_js, js_error, to_js},
};

/// One execution, ready to be shown and exported.
#[wasm_bindgen]
pub struct Results {
    report: Arc<Report>,
    #[cfg_attr(not(feature = "full"), expect(dead_code))]
    files: Arc<Files>,
    settings: Settings,
    /// That of the summary and the rows.
    language: Language,
    /// Made when it is first needed. No method takes `&mut self`, as an export's callback may ask for rows.
    list: RefCell<Option<List>>,
    #[cfg(feature = "full")]
    traced: RefCell<Option<requirements::Traced>>,
    #[cfg(feature = "full")]
    compact: selection::LazyCompact,
}

#[wasm_bindgen]
impl Results {
    /// `settings` is a `testprint.toml`, whose language `language` replaces. `now` is in milliseconds.
    #[wasm_bindgen(constructor)]
    pub fn new(
        sources: Array,
        options: &JsValue,
        settings: &str,
        language: Option<String>,
        now: f64,
        callbacks: &Callbacks,
    ) -> Result<Self, JsValue> {
        let mut settings = parse_settings(settings, "testprint.toml")?;
        let language = load_language(language, &mut settings, callbacks)?;
        let mut options: ImportOptions = from_js(options)?;
        let parts = files::parts(sources.iter().map(source::picked).collect());
        let Input { shards, files, warnings, .. } =
            Input::read(parts, &options, &settings, &Serial, &|| callbacks.progress());
        options.warnings.extend(warnings);
        let report = Report::import(shards, &files, options, Timestamp::from_clock(now as i64), &settings, &Serial);
        Ok(Self {
            report: Arc::new(report.map_err(js_error)?),
            files: Arc::new(files),
            settings,
            language,
            list: RefCell::default(),
            #[cfg(feature = "full")]
            traced: RefCell::default(),
            #[cfg(feature = "full")]
            compact: Default::default(),
        })
    }

    pub fn summary(&self) -> Result<JsValue, JsValue> {
        to_js(&Summary::of(&self.report, &self.settings, &self.language))
    }

    /// How many attachments were found among the input files. The id is the same with and without them.
    #[wasm_bindgen(js_name = attachmentCount)]
    pub fn attachment_count(&self) -> usize {
        self.report.attachments().len()
    }

    pub fn rows(&self, query: &JsValue, start: usize, count: usize) -> Result<JsValue, JsValue> {
        to_js(&self.list().rows(&self.report, &self.language, from_js(query)?, start, count))
    }

    pub fn branches(&self, toggled: &[usize]) -> Result<JsValue, JsValue> {
        to_js(&self.list().branches(toggled))
    }

    #[wasm_bindgen(js_name = prepareSearch)]
    pub fn prepare_search(&self) {
        self.list().prepare_search(&self.report, &self.language);
    }
}

impl Results {
    fn list(&self) -> RefMut<'_, List> {
        RefMut::map(self.list.borrow_mut(), |list| list.get_or_insert_with(|| List::new(&self.report)))
    }
}

/// Whether the export that a PDF carries fits its digest. `null` if it carries none.
#[wasm_bindgen(js_name = embeddedExport)]
pub fn embedded_export(pdf: &[u8]) -> Result<JsValue, JsValue> {
    to_js(&ExportCheck::of_embedded(pdf, &Settings::default().limits))
}

/// Throws if a `testprint.toml` has an error. Returns the paths that it names: of its logo, and of its list.
#[cfg(feature = "full")]
#[wasm_bindgen(js_name = checkSettings)]
pub fn check_settings(text: &str, path: &str) -> Result<JsValue, JsValue> {
    let settings = parse_settings(text, path)?;
    settings.check().and_then(|()| Language::check(&settings)).map_err(js_error)?;
    let logo = settings.brand.logo.filter(|logo| !logo.starts_with("data:"));
    to_js(&serde_json::json!({ "logo": logo, "requirements": settings.requirements.files }))
}

#[cfg(feature = "full")]
fn load_language(tag: Option<String>, settings: &mut Settings, callbacks: &Callbacks) -> Result<Language, JsValue> {
    if let Some(tag) = tag {
        settings.report.language = from_js(&tag.into())?;
    }
    Language::load(None, settings, &export::JsAssets { file: &|_| None, callbacks }).map_err(js_error)
}

#[cfg(not(feature = "full"))]
fn load_language(tag: Option<String>, _: &mut Settings, _: &Callbacks) -> Result<Language, JsValue> {
    tag.map_or(Ok(Language::english()), |_| Err(JsError::new("only the full module translates").into()))
}

fn parse_settings(text: &str, path: &str) -> Result<Settings, JsValue> {
    match text {
        "" => Ok(Settings::default()),
        // This leaves the TOML parser out of the reader module.
        _ if !cfg!(feature = "full") => Err(JsError::new("only the full module takes settings").into()),
        _ => Settings::parse(text).map_err(|error| js_error(error.in_file(path))),
    }
}
