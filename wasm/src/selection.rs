//! The executions that a release report or a management report is made of.

use std::sync::Arc;

use testprint_core::{Export, Report, Settings, Tree, files::Files, history::origin, overview::Subject};
use wasm_bindgen::prelude::*;

use crate::{
    Results,
    callbacks::Callbacks,
    convert::{from_js, to_js},
    export::JsAssets,
};

/// It takes the settings of its first execution.
#[wasm_bindgen]
#[derive(Default)]
pub struct Selection {
    reports: Vec<Arc<Report>>,
    files: Vec<Arc<Files>>,
    settings: Settings,
}

#[wasm_bindgen]
impl Selection {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn add(&mut self, results: &Results) {
        if self.reports.is_empty() {
            self.settings = results.settings.clone();
        }
        self.reports.push(results.report.clone());
        self.files.push(results.files.clone());
    }

    pub fn write(
        &self,
        subject: &JsValue,
        format: &JsValue,
        options: &JsValue,
        callbacks: &Callbacks,
    ) -> Result<JsValue, JsValue> {
        let (subject, format, mut sink): (Subject, _, _) = (from_js(subject)?, from_js(format)?, callbacks);
        to_js(
            &self.with_export(options, callbacks, |export| {
                subject.write(&self.reports, None, format, export, &mut sink)
            })?,
        )
    }

    pub fn page(&self, subject: &JsValue, options: &JsValue, callbacks: &Callbacks) -> Result<JsValue, JsValue> {
        let subject: Subject = from_js(subject)?;
        to_js(&self.with_export(options, callbacks, |export| subject.page(&self.reports, None, export))?)
    }
}

impl Selection {
    fn with_export<T>(
        &self,
        options: &JsValue,
        callbacks: &Callbacks,
        work: impl FnOnce(&Export) -> testprint_core::Result<T>,
    ) -> Result<T, JsValue> {
        let file = |path: &str| {
            let (origin, path) = origin::split(path)?;
            self.files.get(origin)?.bytes(path)
        };
        JsAssets { file: &file, callbacks }.with_export(options, &self.settings, work)
    }
}
