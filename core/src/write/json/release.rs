//! `testprint.release-report/1`

use alloc::{string::String, vec::Vec};

use serde::Serialize;

use super::{
    Envelope,
    history::SummaryData,
    requirements::{DeviationData, MatrixData},
};
use crate::{
    analysis::{
        history::Repeated,
        release::{
            Change, CountedExecution, FailingTest, Finding, FindingCode, LikelyCause, MissingSuite, Recommendation,
            ReleaseReport, ReleaseTest, SuiteResult, WarnedTest,
        },
    },
    base::{
        Export, Result, Sink,
        settings::{DocumentRecord, KnownIssue},
    },
    model::{Counts, FailureClass, Label, ReleaseLabel, RunId, Source, Status},
    present::wording,
};

/// The executions of one release, compared with the previous release.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "ReleaseReport"))]
#[serde(rename_all = "camelCase")]
pub struct ReleaseData<'a> {
    release: &'a ReleaseLabel,
    /// The release that it was compared with. Null if there was none.
    previous: &'a Option<ReleaseLabel>,
    /// The environment that the report was narrowed to.
    environment: &'a Option<Label>,
    recommendation: Recommendation,
    blockers: Vec<FindingData>,
    risks: Vec<FindingData>,
    /// The results that no later execution replaces. Each test counts once in each suite.
    totals: Counts,
    /// The largest first.
    causes: &'a [LikelyCause],
    suites: &'a [SuiteResult],
    missing_suites: &'a [MissingSuite],
    /// The failing tests. Blockers come first.
    failing: Vec<FailingData<'a>>,
    /// Tests that failed in the previous release and pass now.
    fixed: &'a [ReleaseTest],
    /// Tests that ran in the previous release and are absent from a suite that ran now.
    removed: &'a [ReleaseTest],
    warnings: &'a [WarnedTest],
    skipped: &'a [ReleaseTest],
    /// The finished executions of the release, earliest first.
    executions: Vec<CountedData<'a>>,
    unfinished_executions: Vec<SummaryData<'a>>,
    previous_executions: Vec<CountedData<'a>>,
    /// How many executions were left out because they have no release label, or no environment label although an
    /// environment was requested.
    unlabelled_executions: u64,
    repeated_executions: &'a [Repeated],
    /// What the settings say of the report as a document.
    #[cfg_attr(test, schemars(default))]
    document: Option<&'a DocumentRecord>,
    #[cfg_attr(test, schemars(default))]
    deviations: Vec<DeviationData<'a>>,
    /// The files that the command read for a report with an appendix.
    #[cfg_attr(test, schemars(default))]
    inputs: &'a [Source],
    #[serde(flatten)]
    matrix: Option<MatrixData<'a>>,
}

/// A blocker or a risk.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "Finding"))]
struct FindingData {
    code: FindingCode,
    /// In plain sentences. The wording may change between releases.
    message: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "FailingTest"))]
#[serde(rename_all = "camelCase")]
struct FailingData<'a> {
    #[serde(flatten)]
    test: &'a ReleaseTest,
    status: Status,
    change: Change,
    /// A known issue makes it a risk and not a blocker.
    covered: bool,
    /// The known issue that matches it, which has expired if `covered` is false.
    known_issue: &'a Option<KnownIssue>,
    /// An index into `causes`.
    cause: usize,
    class: FailureClass,
    message: Option<String>,
    /// The latest run that failed in this way.
    run_id: RunId,
    /// That run's page. Null without a base URL.
    url: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "CountedExecution"))]
struct CountedData<'a> {
    #[serde(flatten)]
    summary: SummaryData<'a>,
    /// How many of its results no later execution replaces.
    standing: u64,
    /// It did not end normally or is inconclusive, and no later execution replaces it.
    blocks: bool,
}

pub fn write<'a>(report: &'a ReleaseReport, export: &Export, sink: &mut dyn Sink) -> Result<()> {
    let Export { options, settings, .. } = *export;
    let ReleaseReport {
        release,
        previous,
        environment,
        recommendation,
        blockers,
        risks,
        totals,
        causes,
        suites,
        missing_suites,
        failing,
        fixed,
        removed,
        warnings,
        skipped,
        executions,
        unfinished,
        previous_executions,
        unlabelled,
        // They appear in the blockers and risks.
        edited: _,
        repeated,
        // Private tests appear only in the blockers and risks.
        private: _,
        matrix,
        appendix: _,
        inputs,
    } = report;
    let failing_data =
        |FailingTest { test, status, change, issue, deviation: _, covered, cause, evidence }: &'a FailingTest| {
            let why = evidence.explanation();
            FailingData {
                test,
                status: *status,
                change: *change,
                covered: *covered,
                known_issue: issue,
                cause: *cause,
                class: why.class,
                message: wording::ENGLISH.explanation(&why, why.message),
                run_id: evidence.run,
                url: evidence.run.url(options),
            }
        };
    let counted = |CountedExecution { summary, effective_results, blocks }: &'a CountedExecution| CountedData {
        summary: SummaryData::new(summary, options),
        standing: *effective_results,
        blocks: *blocks,
    };
    let worded = |finding: &Finding| FindingData {
        code: finding.code(),
        message: wording::ENGLISH.finding(finding, report, options.zone),
    };
    let data = ReleaseData {
        release,
        previous,
        environment,
        recommendation: *recommendation,
        blockers: blockers.iter().map(worded).collect(),
        risks: risks.iter().map(worded).collect(),
        totals: *totals,
        causes,
        suites,
        missing_suites,
        failing: failing.iter().map(failing_data).collect(),
        fixed,
        removed,
        warnings,
        skipped,
        executions: executions.iter().map(counted).collect(),
        unfinished_executions: SummaryData::all(unfinished, options),
        previous_executions: previous_executions.iter().map(counted).collect(),
        unlabelled_executions: *unlabelled,
        repeated_executions: repeated,
        document: Some(&settings.document).filter(|record| **record != DocumentRecord::default()),
        deviations: DeviationData::all(matrix, options),
        inputs,
        matrix: MatrixData::new(matrix, options),
    };
    Envelope::new("release-report", export).write(&data, export, sink)
}
