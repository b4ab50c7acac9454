//! An execution's changes against the main branch: for the app, for scripts, and for the gate of `publish`.

use axum::{
    http::header,
    response::{IntoResponse, Response},
};
use serde::Deserialize;
use testprint_core::{
    AnyReport, Conclusions, Export, Format, Report, Settings,
    changes::{Baseline, Changes, NoBaseline, RECENT},
    model::Labels,
    settings::BaselineRules,
    store::{Audience, Stored, StoredRuns},
    view::ChangeSummary,
    wording::Comparison,
};

use crate::{
    Fault, Outcome,
    call::{Call, json},
    history::{self, Viewing},
    memory::Lease,
    protocol::{GateAnswer, GateRules},
    store::{
        self, Holdings,
        executions::{self, Row},
        lineage::Lineage,
    },
};

/// The memory that a changed test takes, and a failure on top of that, in bytes. Every test may have changed.
const BYTES_PER_CHANGE: u64 = 150;
const BYTES_PER_FAILURE: u64 = 600;
/// The same for a changed test's JSON, which is built whole.
const BYTES_OF_JSON: u64 = 1200;

struct Compared {
    /// Without its runs, and as anyone may see it, because a comment is made from it.
    report: Report,
    changes: Changes,
    lease: Lease,
}

/// `GET /api/executions/{id}/changes`, and the routes below it.
pub async fn show(call: &Call) -> Outcome<Response> {
    let (viewing, settings) = (Viewing::of(call, call.param("id")).await?, call.api.settings());
    let earlier = baselines(call, &viewing.row, &settings.baseline, viewing.row.published_at.0).await?;
    let mut compared = compare(call, &viewing, earlier, settings).await?;
    if call.head.uri.path().ends_with("/changes") {
        let bytes = compared.lease.bytes() + compared.changes.tests.len() as u64 * BYTES_OF_JSON;
        compared.lease.resize(&call.api, bytes).await?;
    }
    let (Compared { report, changes, .. }, export) = (&compared, viewing.export(call, settings));
    match call.head.uri.path().rsplit('/').next() {
        Some("page") => json(export.changes_page(report, changes)?),
        Some("summary") => json(ChangeSummary::of(changes, report.verdict(), &export.language()?, export.options.zone)),
        Some("comment.md") => {
            Ok(([(header::CONTENT_TYPE, "text/markdown; charset=utf-8")], comment(&compared, &export)?).into_response())
        }
        _ => json(export.changes_data(report, changes)),
    }
}

/// Compares with the main branch's latest execution, and with the publisher's settings beside the server's.
pub async fn gate(call: &Call) -> Outcome<Response> {
    let (viewing, mut settings) = (Viewing::of(call, call.param("id")).await?, call.api.settings().clone());
    call.json::<GateRules>().await?.add_to(&mut settings);
    let earlier = of_main_branch(call, &viewing.row, &settings.baseline, call.api.now()).await?;
    let compared = compare(call, &viewing, earlier, &settings).await?;
    let comparison = Comparison::of(&compared.changes, compared.report.verdict(), viewing.options.zone, false);
    json(GateAnswer { comparison, comment: comment(&compared, &viewing.export(call, &settings))? })
}

/// The baseline that the query's `baseline` names, or else the main branch's, and the executions before it. Latest first.
pub async fn baselines(call: &Call, row: &Row, rules: &BaselineRules, published_by: i64) -> Outcome<Vec<Row>> {
    #[derive(Deserialize)]
    struct Params {
        baseline: Option<String>,
    }
    let Some(id) = call.query::<Params>()?.baseline.filter(|id| id != "main") else {
        return of_main_branch(call, row, rules, published_by).await;
    };
    let named = executions::find(&call.api, &id)
        .await
        .map_err(|fault| fault.hint("`baseline` is `main` or an execution's id"))?;
    named.check_finished()?;
    Lineage::up_to(&named, &named.facts()?.labels, rules).rows(&call.api, RECENT - 1).await
}

/// A branch's own executions are never its baseline, or a second try would excuse the first. So on the main branch itself, it is
/// the latest of another commit. One that executed nothing has nothing to compare, and the rerun of an old commit would
/// excuse failures that have been fixed since.
async fn of_main_branch(call: &Call, row: &Row, rules: &BaselineRules, published_by: i64) -> Outcome<Vec<Row>> {
    let labels = row.facts()?.labels;
    let is_main = rules.is_main(labels.branch.as_ref());
    let lineage =
        if is_main { Lineage::up_to(row, &labels, rules) } else { Lineage::of_main(&labels, rules, published_by) };
    let mut rows = lineage.rows(&call.api, RECENT - 1 + usize::from(is_main)).await?;
    let facts = rows.iter().map(Row::facts).collect::<Outcome<Vec<_>>>()?;
    let is_baseline = |at: &usize| {
        let has_its_commit = |other: &Labels| facts[*at].labels.has_commit_of(other) == Some(true);
        let is_own = is_main && (rows[*at].id == row.id || has_its_commit(&labels));
        let before = facts[*at..].iter().map(|earlier| has_its_commit(&earlier.labels));
        let is_rerun_of_old = before.skip_while(|is_same| *is_same).any(|is_same| is_same);
        !is_own && !is_rerun_of_old && facts[*at].counts.executed > 0
    };
    let first = (0..rows.len()).find(is_baseline).unwrap_or(rows.len());
    Ok(rows.split_off(first))
}

/// What an execution can add to the memory of the changes.
pub fn memory_needed(holdings: &Holdings) -> u64 {
    holdings.tests * BYTES_PER_CHANGE + holdings.failures * BYTES_PER_FAILURE
}

/// `earlier` is latest first.
async fn compare(call: &Call, viewing: &Viewing, mut earlier: Vec<Row>, settings: &Settings) -> Outcome<Compared> {
    let (api, caller, own) = (&call.api, call.caller()?, &viewing.row);
    earlier.insert(0, own.clone());
    let rows = history::within_limits(earlier, 2);
    let compared = rows.iter().rev().take(2).map(|row| &row.holdings.0);
    let listed = compared.map(|it| it.results.size + memory_needed(it));
    let (bytes, mut lease) = (history::memory_needed(&rows) + listed.sum::<u64>(), api.server.memory.lease());
    lease.resize(api, bytes).await?;

    let mut executions = store::history::read(api, &rows, caller).await?;
    let own_results = executions.pop().ok_or_else(|| Fault::internal("the execution has no results"))?;
    let own_bytes = own.holdings.0.read_results(api).await?;
    let baseline = match rows.iter().rev().nth(1) {
        Some(row) => Some((row.holdings.0.read_results(api).await?, row.audience(Some(caller)))),
        None => None,
    };
    let work = || -> testprint_core::Result<_> {
        let mut earlier_runs;
        let baseline = match &baseline {
            None => Err(NoBaseline::NoneOnMainBranch),
            Some((bytes, _))
                if Stored::open(bytes)?.report_without_runs(bytes, Audience::Owner)?.verdict().is_edited() =>
            {
                Err(NoBaseline::Edited)
            }
            Some((bytes, audience)) => {
                earlier_runs = StoredRuns::open(bytes, *audience)?;
                Ok(Baseline { executions, runs: &mut earlier_runs })
            }
        };
        let report = Stored::open(&own_bytes)?.report_without_runs(&own_bytes, Audience::Others)?;
        let runs = &mut StoredRuns::open(&own_bytes, own.audience(Some(caller)))?;
        let changes = Changes::compare(&report, own_results, runs, baseline, settings, &viewing.options)?;
        Ok(Compared { report, changes, lease })
    };
    work().map_err(Fault::internal)
}

fn comment(Compared { report, changes, .. }: &Compared, export: &Export) -> Outcome<String> {
    let (whole, mut bytes) =
        (AnyReport::Execution(report, Conclusions { matrix: None, changes: Some(changes) }), Vec::new());
    export.write(whole, Format::Comment, &mut bytes)?;
    String::from_utf8(bytes).map_err(Fault::internal)
}
