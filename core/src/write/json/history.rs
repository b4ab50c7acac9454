//! The JSON form of an execution in the release and management reports.

use alloc::{string::String, vec::Vec};

use serde::Serialize;

use crate::{
    analysis::history::{Dollars, ExecutionSummary},
    base::ExportOptions,
    model::{Counts, Duration, ExecutionId, ExecutionStatus, Labels, Runner, Timestamp},
    present::wording,
};

/// An execution without its runs.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "ExecutionSummary"))]
#[serde(rename_all = "camelCase")]
pub struct SummaryData<'a> {
    id: ExecutionId,
    /// The execution's page. Null without a base URL.
    url: Option<String>,
    #[serde(flatten)]
    labels: &'a Labels,
    #[cfg_attr(test, schemars(default))]
    runners: &'a [Runner],
    status: ExecutionStatus,
    inconclusive: bool,
    /// What went wrong outside the tests, in sentences.
    reasons: Vec<String>,
    counts: Counts,
    started_at: Timestamp,
    /// No input gave a start, so `startedAt` is the time of import.
    started_at_assumed: bool,
    /// The start was given without a time zone, and is taken to be in UTC.
    zone_assumed: bool,
    ended_at: Option<Timestamp>,
    duration_ms: Option<Duration>,
    /// The sum in US dollars over the runs that state a cost.
    cost: Option<Dollars>,
}

impl<'a> SummaryData<'a> {
    pub fn new(summary: &'a ExecutionSummary, options: &ExportOptions) -> Self {
        let ExecutionSummary {
            actual_size: _,
            expected_size: _,
            fingerprint: _,
            id,
            ref labels,
            ref runners,
            started_at,
            started_at_assumed,
            zone_assumed,
            ended_at,
            duration,
            cost,
            ref verdict,
            origin: _,
            test_time: _,
        } = *summary;
        Self {
            id,
            url: id.url(options),
            labels,
            runners,
            status: verdict.status,
            inconclusive: verdict.inconclusive,
            reasons: wording::reasons(verdict).collect(),
            counts: verdict.counts,
            started_at,
            started_at_assumed,
            zone_assumed,
            ended_at,
            duration_ms: duration,
            cost,
        }
    }

    pub fn all(summaries: &'a [ExecutionSummary], options: &ExportOptions) -> Vec<Self> {
        summaries.iter().map(|summary| Self::new(summary, options)).collect()
    }
}
