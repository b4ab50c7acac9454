//! The data that the app shows for a report: its summary, its filtered and paged tests, and its tree of test groups.

mod changes;
pub(crate) mod css;
mod list;
mod requirements;
mod shares;
mod summary;
#[cfg(test)]
mod tests;
mod tree;

use alloc::string::String;

pub use self::{
    changes::{ChangeMark, ChangeSummary},
    list::{List, Query, Row, Rows},
    requirements::{LinkedRequirement, ListSummary, StatusCount, Verification},
    shares::{Share, Tally},
    summary::{Notice, Summary, awaited_jobs},
    tree::Branch,
};
use super::document::Marker;

/// The CSS rules that define the colours of reports.
pub fn palette(settings: &crate::base::Settings) -> String {
    css::colours(settings.brand.accent)
}

/// A status as a word, with the CSS class that gives it its colours.
#[derive(Debug, serde::Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Badge {
    pub class: &'static str,
    pub label: String,
}

impl From<Marker> for Badge {
    fn from(marker: Marker) -> Self {
        Self { class: css::class(marker.tone), label: marker.label.as_str().into() }
    }
}
