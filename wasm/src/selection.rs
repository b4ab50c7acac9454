//! The executions that a release report or a management report is made of, or that another is compared with.

use std::{cell::OnceCell, rc::Rc, sync::Arc};

use js_sys::Array;
use testprint_core::{
    Code, Error, Export, Report, Settings, Tree, files::Files, history::origin, model::RequirementList,
    overview::Subject, timeline::CompactExecution,
};
use wasm_bindgen::prelude::*;

use crate::{
    Results,
    callbacks::Callbacks,
    convert::{from_js, js_error, to_js},
    export::JsAssets,
    requirements,
};

/// Made when a history first needs it.
pub type LazyCompact = Rc<OnceCell<CompactExecution>>;

/// It takes the settings and the list of requirements of its first execution.
#[wasm_bindgen]
#[derive(Default)]
pub struct Selection {
    pub(crate) reports: Vec<Arc<Report>>,
    pub(crate) compact: Vec<LazyCompact>,
    files: Vec<Arc<Files>>,
    settings: Settings,
    list: Option<Rc<RequirementList>>,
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
            self.list = results.traced.borrow().as_ref().map(|traced| traced.list.clone());
        }
        self.reports.push(results.report.clone());
        self.compact.push(results.compact.clone());
        self.files.push(results.files.clone());
    }

    /// For a release, once its executions are added. `files` replace the list, and an empty array leaves none.
    pub fn trace(&mut self, files: Option<Array>) -> Result<(), JsValue> {
        if let Some(files) = files {
            self.list = requirements::read(&files, &self.settings)?.map(Rc::new);
        } else if self.list.is_none() && !self.settings.requirements.files.is_empty() {
            // Without the list that gates it, the release could pass.
            let error =
                Error::new(Code::InvalidOption, "the settings name a list of requirements, which was not given");
            return Err(js_error(error.hint("give its files as `requirements`, or `[]` for a report without it")));
        }
        Ok(())
    }

    pub fn write(
        &self,
        subject: &JsValue,
        format: &JsValue,
        options: &JsValue,
        callbacks: &Callbacks,
    ) -> Result<JsValue, JsValue> {
        let (subject, format, mut sink): (Subject, _, _) = (from_js(subject)?, from_js(format)?, callbacks);
        to_js(&self.with_export(options, callbacks, |export| {
            subject.write(&self.reports, self.list.as_deref(), format, export, &mut sink)
        })?)
    }

    pub fn page(&self, subject: &JsValue, options: &JsValue, callbacks: &Callbacks) -> Result<JsValue, JsValue> {
        let subject: Subject = from_js(subject)?;
        to_js(
            &self
                .with_export(options, callbacks, |export| subject.page(&self.reports, self.list.as_deref(), export))?,
        )
    }
}

impl Selection {
    fn with_export<T>(
        &self,
        options: &JsValue,
        callbacks: &Callbacks,
        work: impl FnOnce(&Export) -> testprint_core::Result<T>,
    ) -> Result<T, JsValue> {
        let files = &self.files;
        let file = |path: &str| {
            let (origin, path) = origin::split(path)?;
            files.get(origin)?.bytes(path)
        };
        JsAssets { file: &file, callbacks }.with_export(options, &self.settings, work)
    }
}
