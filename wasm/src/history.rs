//! An execution beside the others of a selection: its changes against them, and its history among them.

use std::sync::Arc;

use testprint_core::{
    Export, Report, Result, Serial,
    changes::{Baselines, Changes},
    timeline::{CompactExecution, Related, SuiteHistory, TestHistory, TestId},
    view::ChangeSummary,
};
use wasm_bindgen::prelude::*;

use crate::{Results, callbacks::Callbacks, convert::to_js, selection::Selection};

#[wasm_bindgen]
impl Results {
    /// Of `others`, the indexes of those that `changes` should be given, and of those that the history should.
    pub fn related(&self, others: &Selection) -> Result<JsValue, JsValue> {
        let Related { baselines, lineage } = Related::to(&self.report, &others.reports, &self.settings.baseline);
        to_js(&serde_json::json!({ "baselines": baselines, "lineage": lineage }))
    }

    pub fn changes(&self, baselines: &Selection, options: &JsValue, callbacks: &Callbacks) -> Result<JsValue, JsValue> {
        to_js(&self.with_export(options, callbacks, |export| {
            let changes = self.compare(baselines, export)?;
            Ok(ChangeSummary::of(&changes, self.report.verdict(), &self.language, export.options.zone))
        })?)
    }

    #[wasm_bindgen(js_name = changesPage)]
    pub fn changes_page(
        &self,
        baselines: &Selection,
        options: &JsValue,
        callbacks: &Callbacks,
    ) -> Result<JsValue, JsValue> {
        to_js(&self.with_export(options, callbacks, |export| {
            export.changes_page(&self.report, &self.compare(baselines, export)?)
        })?)
    }

    /// That of the run which the options name. `earlier` is sorted earliest first.
    #[wasm_bindgen(js_name = testHistory)]
    pub fn test_history(
        &self,
        earlier: &Selection,
        options: &JsValue,
        callbacks: &Callbacks,
    ) -> Result<JsValue, JsValue> {
        to_js(&self.with_export(options, callbacks, |export| {
            let index = self.report.find_run(export.options.test.as_deref().unwrap_or_default())?;
            let test = TestId::of(&self.report.execution().runs[index]);
            let mut history = TestHistory::of(test, &self.timeline(earlier, |whole| whole.only(test)));
            self.read_latest_failure(&mut history, earlier)?;
            export.test_history_page(&history)
        })?)
    }

    #[wasm_bindgen(js_name = suiteHistory)]
    pub fn suite_history(
        &self,
        earlier: &Selection,
        options: &JsValue,
        callbacks: &Callbacks,
    ) -> Result<JsValue, JsValue> {
        to_js(&self.with_export(options, callbacks, |export| {
            let mut history = SuiteHistory::of(&self.timeline(earlier, CompactExecution::clone), &mut &*self.report)?;
            history.example().map_or(Ok(()), |example| self.read_latest_failure(example, earlier))?;
            export.suite_history_page(&history)
        })?)
    }
}

impl Results {
    pub(crate) fn compare(&self, given: &Selection, export: &Export) -> Result<Changes> {
        let mut baselines = Baselines::preferring_main(&export.settings.baseline);
        given.reports.iter().enumerate().for_each(|(origin, report)| baselines.add(report, origin, &Serial));
        baselines.compare(&self.report, export.settings, export.options, &Serial)
    }

    /// What `take` gives of each earlier execution, and then of this one.
    fn timeline(
        &self,
        earlier: &Selection,
        take: impl Fn(&CompactExecution) -> CompactExecution,
    ) -> Vec<CompactExecution> {
        let all = earlier.reports.iter().zip(&earlier.compact).chain([(&self.report, &self.compact)]);
        all.map(|(report, compact)| take(compact.get_or_init(|| CompactExecution::of(report, &Serial)))).collect()
    }

    fn read_latest_failure(&self, history: &mut TestHistory, earlier: &Selection) -> Result<()> {
        let id = history.latest_failed_run().map(|run| run.execution);
        let found: Option<&Arc<Report>> =
            earlier.reports.iter().chain([&self.report]).find(|report| Some(report.id()) == id);
        found.map_or(Ok(()), |report| history.read_latest_failure(&mut &**report))
    }
}
