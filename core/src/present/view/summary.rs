//! The summary above the list of tests.

use alloc::{
    string::{String, ToString},
    vec::Vec,
};

use serde::Serialize;

use super::{Badge, css};
use crate::{
    base::Settings,
    ingest::Report,
    model::{Counts, ExecutionStatus, Labels, Timestamp, Verdict, Warning, WarningRecord},
    present::{document::notices, language::Language, wording},
};

/// An execution without its tests.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct Summary<'a> {
    pub id: String,
    pub name: &'a str,
    pub labels: &'a Labels,
    pub status: ExecutionStatus,
    pub badge: Badge,
    pub inconclusive: bool,
    pub counts: Counts,
    /// Null if no file states it.
    pub started_at: Option<Timestamp>,
    /// The start was given without a time zone, and is taken to be in UTC.
    pub zone_assumed: bool,
    /// The duration, formatted as in reports.
    pub duration: Option<String>,
    /// Such as `2 of 3 jobs`, while a server waits for the others.
    pub jobs: Option<String>,
    /// What went wrong outside the tests, in sentences.
    pub reasons: Vec<String>,
    /// The other warnings about the input.
    pub warnings: Vec<WarningRecord>,
    /// The reasons and warnings, grouped and titled as in reports.
    pub notices: Vec<Notice>,
    /// The CSS rules that define the colours of reports.
    pub palette: String,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Notice {
    pub class: &'static str,
    pub title: String,
    pub lines: Vec<String>,
}

impl<'a> Summary<'a> {
    pub fn of(report: &'a Report, settings: &Settings, language: &'a Language) -> Self {
        let (execution, verdict) = (report.execution(), report.verdict());
        Self {
            id: report.id().to_string(),
            name: language.supplied(execution.labels.name()),
            labels: &execution.labels,
            status: verdict.status,
            badge: language.marker(verdict).into(),
            inconclusive: verdict.inconclusive,
            counts: verdict.counts,
            started_at: execution.started_at.filter(|_| !execution.started_at_assumed),
            zone_assumed: execution.zone_assumed,
            duration: execution.duration.map(|duration| language.duration(duration)),
            jobs: awaited_jobs(verdict).map(|(found, expected)| language.jobs(found, expected)),
            reasons: language.reasons(verdict).collect(),
            warnings: wording::records(execution.warnings.iter().filter(|warning| !warning.is_inconclusive())),
            notices: (notices::Notice::of_verdict(language, verdict).into_iter())
                .chain(notices::Notice::of_withheld(language, execution))
                .chain(notices::Notice::of_input(language, execution))
                .map(|notice| Notice { class: css::class(notice.tone), title: notice.title, lines: notice.lines })
                .collect(),
            palette: super::palette(settings),
        }
    }
}

/// How many jobs have published and how many are expected, while a server waits for the others.
pub fn awaited_jobs(verdict: &Verdict) -> Option<(u64, Option<u64>)> {
    verdict.gaps.iter().find_map(|gap| match *gap {
        Warning::WaitingForJobs { found, expected } => Some((found, expected)),
        _ => None,
    })
}
