//! The changes against a baseline and the history of tests, as pages for the app and as JSON for scripts.

use serde::Serialize;

use crate::{
    analysis::{
        changes::Changes,
        timeline::{SuiteHistory, TestHistory},
    },
    base::{Code, Error, Export, Result},
    ingest::Report,
    present::document::reports,
    write::{
        json::{
            changes::ChangesData,
            timeline::{SuiteHistoryData, TestHistoryData},
        },
        page::{HistoryPage, Page},
    },
};

impl Export<'_> {
    /// `report` need not hold the runs.
    pub fn changes_page(&self, report: &Report, changes: &Changes) -> Result<Page> {
        let (language, export) = (&self.language()?, &Export { options: &self.options.linking_to_app(), ..*self });
        Ok(Page::of(&reports::execution_changes(language, report, changes, export), export))
    }

    pub fn test_history_page(&self, history: &TestHistory) -> Result<HistoryPage> {
        let (language, export) = (&self.language()?, &Export { options: &self.options.linking_to_app(), ..*self });
        let html = |document| Page::of(&document, export).html;
        Ok(HistoryPage {
            brief: html(reports::test_history_in_brief(language, history, export)),
            details: html(reports::test_history(language, history, export)),
        })
    }

    pub fn suite_history_page(&self, history: &SuiteHistory) -> Result<Page> {
        let (language, export) = (&self.language()?, &Export { options: &self.options.linking_to_app(), ..*self });
        let latest = history.executions.last().ok_or_else(|| Error::new(Code::NoResults, "there is no execution"))?;
        Ok(Page::of(&reports::suite_history(language, latest, history, export), export))
    }

    pub fn changes_data<'c>(&self, report: &Report, changes: &'c Changes) -> impl Serialize + use<'c> {
        ChangesData::new(changes, report.verdict(), self.options)
    }

    pub fn test_history_data(&self, history: &TestHistory) -> impl Serialize + use<> {
        TestHistoryData::new(history)
    }

    pub fn suite_history_data<'h>(&self, history: &'h SuiteHistory) -> impl Serialize + use<'h> {
        SuiteHistoryData::new(history, self.options)
    }
}
