//! The history of a test and of a suite, up to one execution.

use axum::response::Response;
use serde::Deserialize;
use testprint_core::{
    Assets, Export, ExportOptions, Settings, Zone,
    model::RunId,
    settings::Namespace,
    store::StoredRuns,
    timeline::{SuiteHistory, TestHistory, TestId, WINDOW},
};

use crate::{
    Fault, Outcome,
    call::{Call, json},
    publish,
    render::{LoadScope, Source},
    store::{executions::Row, history, lineage::Lineage},
};

/// How many results a request reads at most, and the memory that each takes as text and parsed, in bytes.
const MAX_RESULTS: u64 = 500_000;
const BYTES_PER_RESULT: u64 = 70;

/// A finished execution, and how the caller wants to see it.
pub struct Viewing {
    pub row: Row,
    pub options: ExportOptions,
}

/// These pages have no images, and the catalogues are compiled in.
struct NoAssets;

impl Assets for NoAssets {}

impl Viewing {
    pub async fn of(call: &Call, execution: &str) -> Outcome<Self> {
        #[derive(Deserialize)]
        struct Params {
            language: Option<Namespace>,
            tz: Option<Zone>,
        }
        let (api, Params { language, tz }) = (&call.api, call.query()?);
        let row = publish::find(api, execution, false).await?;
        row.check_finished()?;
        let options = ExportOptions {
            zone: tz.unwrap_or(api.config().zone),
            base_url: Some(call.base_url()?),
            language,
            ..ExportOptions::at(api.config().export_time.unwrap_or_else(|| api.clock()))
        };
        Ok(Self { row, options })
    }

    pub fn export<'a>(&'a self, call: &'a Call, settings: &'a Settings) -> Export<'a> {
        Export { options: &self.options, settings, assets: &NoAssets, workers: call.api.host.workers() }
    }

    fn lineage(&self, call: &Call) -> Outcome<Lineage> {
        Ok(Lineage::up_to(&self.row, &self.row.facts()?.labels, &call.api.settings().baseline))
    }
}

/// `GET /api/executions/{id}/history`, and its page.
pub async fn of_suite(call: &Call) -> Outcome<Response> {
    let (api, caller, viewing) = (&call.api, call.caller()?, Viewing::of(call, call.param("id")).await?);
    let rows = within_limits(viewing.lineage(call)?.rows(api, WINDOW).await?, 1);
    let (own, mut lease) = (&viewing.row, api.server.memory.lease());
    // It was deleted or changed meanwhile.
    rows.last()
        .filter(|last| last.id == own.id && last.revision == own.revision)
        .ok_or_else(|| Fault::not_found("execution"))?;
    lease.resize(api, memory_needed(&rows) + 2 * own.holdings.0.results.size).await?;
    let executions = history::read(api, &rows, caller).await?;
    let bytes = own.holdings.0.read_results(api).await?;
    let runs = StoredRuns::open(&bytes, own.audience(Some(caller)));
    let mut suite = runs.and_then(|mut runs| SuiteHistory::of(&executions, &mut runs)).map_err(Fault::internal)?;
    if let Some(example) = suite.example() {
        read_latest_failure(call, example, &rows).await?;
    }
    let export = viewing.export(call, api.settings());
    if is_page(call) { json(export.suite_history_page(&suite)?) } else { json(export.suite_history_data(&suite)) }
}

/// `GET /api/runs/{id}/history`, and its page.
pub async fn of_test(call: &Call) -> Outcome<Response> {
    let (api, caller) = (&call.api, call.caller()?);
    let id = RunId::parse(call.param("id")).ok_or_else(|| Fault::not_found("run"))?;
    let viewing = Viewing::of(call, &id.execution.to_string()).await?;
    // A private run is not found here, so nobody learns its id.
    let (source, mut lease) = (Source::of(&viewing.row, Some(caller)), api.server.memory.lease());
    let report = source.load(api, LoadScope::Run(id.index), viewing.options.zone, &mut lease).await?;
    let test = report.execution().runs.first().map(TestId::of).ok_or_else(|| Fault::not_found("run"))?;

    let lineage = viewing.lineage(call)?;
    let mut rows = lineage.rows(api, WINDOW).await?;
    let has_more = rows.len() == WINDOW;
    rows.retain(|row| row.id == viewing.row.id || history::can_hold(row));
    rows.reverse();
    let mut found = TestHistory::of(test, &history::read_test(api, &rows, test, caller).await?);
    if has_more && found.may_have_failed_earlier() {
        let mut earlier = history::read_turns(api, &lineage, WINDOW, test, caller).await?;
        earlier.reverse();
        found.look_back(&earlier);
    }
    read_latest_failure(call, &mut found, &rows).await?;
    let export = viewing.export(call, api.settings());
    match is_page(call) {
        true => json((rows.len() > 1).then(|| export.test_history_page(&found)).transpose()?),
        false => json(export.test_history_data(&found)),
    }
}

/// Takes the executions of `rows` that one request can read, and always the first `needed`. Returns them in reverse order.
pub fn within_limits(rows: Vec<Row>, needed: usize) -> Vec<Row> {
    let (mut kept, mut results) = (Vec::new(), 0);
    for row in rows {
        results += row.holdings.0.tests;
        if kept.len() >= needed && (results > MAX_RESULTS || !history::can_hold(&row)) {
            break;
        }
        kept.push(row);
    }
    kept.reverse();
    kept
}

pub fn memory_needed(rows: &[Row]) -> u64 {
    rows.iter().map(|row| row.holdings.0.tests * BYTES_PER_RESULT).sum()
}

async fn read_latest_failure(call: &Call, history: &mut TestHistory, rows: &[Row]) -> Outcome<()> {
    let id = history.latest_failed_run().map(|run| run.execution.to_string());
    let Some(row) = rows.iter().find(|row| Some(&row.id) == id.as_ref()) else { return Ok(()) };
    let (audience, mut lease) = (row.audience(Some(call.caller()?)), call.api.server.memory.lease());
    lease.resize(&call.api, row.holdings.0.results.size).await?;
    let bytes = row.holdings.0.read_results(&call.api).await?;
    StoredRuns::open(&bytes, audience)
        .and_then(|mut runs| history.read_latest_failure(&mut runs))
        .map_err(Fault::internal)
}

fn is_page(call: &Call) -> bool {
    call.head.uri.path().ends_with("/page")
}
