//! `testprint.management-report/1`

use alloc::vec::Vec;

use serde::Serialize;

use super::{Envelope, history::SummaryData, write_with_list};
use crate::{
    analysis::{
        history::{Dollars, Repeated},
        management::{DaySums, EnvironmentSums, ManagementReport, SuiteSums, Sums, TestFigures},
    },
    base::{Export, Result, Sink, json::encode},
    model::{Counts, Day, Duration},
};

/// The executions of one period.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "ManagementReport"))]
#[serde(rename_all = "camelCase")]
pub struct ManagementData<'a> {
    /// The requested first day, or else the first day that has an execution.
    from: Option<Day>,
    /// The requested last day, or else the last day that has an execution.
    to: Option<Day>,
    /// The time zone of the days.
    tz: &'a str,
    /// Every result of every execution.
    totals: Counts,
    duration_ms: Option<Duration>,
    /// The sum in US dollars over the runs that state a cost.
    cost: Option<Dollars>,
    /// The days that have an execution.
    days: &'a [DaySums],
    suites: &'a [SuiteSums],
    environments: &'a [EnvironmentSums],
    /// Up to ten tests, by failed and broken results.
    most_failing: Vec<&'a TestFigures>,
    /// Up to ten tests, by passes on a retry or a re-run.
    flakiest: Vec<&'a TestFigures>,
    /// Up to ten tests, by mean duration.
    slowest: Vec<&'a TestFigures>,
    /// Earliest first.
    executions: Vec<SummaryData<'a>>,
    repeated_executions: &'a [Repeated],
    /// How many tests are counted in the totals but not listed, because they are another user's private tests.
    private_tests: u64,
    /// In the order of their suites and names.
    tests: &'a [TestFigures],
}

pub fn write(report: &ManagementReport, export: &Export, sink: &mut dyn Sink) -> Result<()> {
    let Export { options, workers, .. } = *export;
    let ManagementReport {
        from,
        to,
        zone,
        totals: Sums { counts, duration, cost, executions: _, incomplete: _ },
        days,
        suites,
        environments,
        most_failing,
        flakiest,
        slowest,
        tests,
        private_tests,
        executions,
        repeated,
        appendix: _,
    } = report;
    let ranked = |indexes: &[usize]| indexes.iter().map(|index| &tests[*index]).collect();
    let data = ManagementData {
        from: *from,
        to: *to,
        tz: zone.0.name(),
        totals: *counts,
        duration_ms: *duration,
        cost: *cost,
        days,
        suites,
        environments,
        most_failing: ranked(most_failing),
        flakiest: ranked(flakiest),
        slowest: ranked(slowest),
        executions: SummaryData::all(executions, options),
        repeated_executions: repeated,
        private_tests: *private_tests,
        tests: &[],
    };
    // Leave out the time and the author, so that the same executions and options always give the same bytes.
    let mut envelope = Envelope::new("management-report", export);
    (envelope.generated_at, envelope.generated_by) = (None, None);
    envelope
        .write_with(export, sink, |sink| write_with_list(&encode(&data), tests, |_| 1, |_, test| test, workers, sink))
}
