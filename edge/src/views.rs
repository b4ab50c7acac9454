//! An execution for the app and for scripts: its record, its summary, its tests in pages and its suites.

use axum::response::Response;
use serde::Deserialize;
use serde_json::{Value, json};
use testprint_core::{
    Report, Zone,
    model::RunId,
    store::Audience,
    view::{List, Query, Summary},
    wording::Language,
};

use crate::{
    Fault, Outcome,
    call::{Call, json},
    lists,
    memory::Lease,
    publish,
    render::{LoadScope, Source},
};

pub use crate::exports::execution as record;

const DEFAULT_ROWS: usize = 100;
const MAX_ROWS: usize = 500;

/// A cache of the last execution whose tests were listed, because scrolling and searching request it repeatedly.
struct CachedList {
    /// The key of its results blob, and the audience and the language that it was read for.
    key: (String, Audience, String),
    report: Report,
    list: List,
    _lease: Lease,
}

pub async fn summary(call: &Call) -> Outcome<Response> {
    #[derive(Deserialize)]
    struct Params {
        tz: Option<Zone>,
    }
    let (api, Params { tz }) = (&call.api, call.query()?);
    let (row, mut lease) = (publish::find(api, call.param("id"), true).await?, api.server.memory.lease());
    let mut source = Source::of(&row, Some(call.caller()?));
    source.holdings.log = None;
    let report = source.load(api, LoadScope::WithoutRuns, tz.unwrap_or(api.config().zone), &mut lease).await?;
    let language = &call.language()?;
    let mut summary = json!(Summary::of(&report, api.settings(), language));
    summary["card"] = lists::card(call, language, row)?;
    json(summary)
}

pub async fn rows(call: &Call) -> Outcome<Response> {
    #[derive(Default, Deserialize)]
    #[serde(default)]
    struct Params {
        show: Option<String>,
        search: String,
        suite: usize,
        start: usize,
        count: Option<usize>,
    }
    let Params { show, search, suite, start, count } = call.query()?;
    let show = show.map(|show| show.split(',').map(String::from).collect()).or(call.has_blank("show").then(Vec::new));
    let (query, count) = (Query { show, search, suite }, count.unwrap_or(DEFAULT_ROWS).min(MAX_ROWS));
    with_list(call, |report, list, language| {
        let mut found = json!(list.rows(report, language, query, start, count));
        for row in found["rows"].as_array_mut().into_iter().flatten() {
            let run = row["run"].as_str().and_then(RunId::parse).and_then(|id| report.execution().runs.get(id.index));
            row["private"] = run.is_some_and(|run| run.private).into();
        }
        found
    })
    .await
}

pub async fn branches(call: &Call) -> Outcome<Response> {
    #[derive(Deserialize)]
    struct Params {
        toggled: Option<String>,
    }
    let Params { toggled } = call.query()?;
    let toggled = toggled.iter().flat_map(|ids| ids.split(',')).map(str::parse).collect::<Result<Vec<_>, _>>();
    let toggled = toggled.map_err(|_| Fault::invalid("`toggled` is a list of numbers"))?;
    with_list(call, |_, list, _| json!(list.branches(&toggled))).await
}

async fn with_list(call: &Call, answer: impl FnOnce(&Report, &mut List, &Language) -> Value) -> Outcome<Response> {
    let (api, memory) = (&call.api, &call.api.server.memory);
    let mut source = Source::of(&publish::find(api, call.param("id"), true).await?, Some(call.caller()?));
    source.holdings.log = None;
    let language = call.language()?;
    let key = (source.holdings.results.key.clone(), source.audience, language.tag().to_owned());
    let last = memory.swap_cached(None).and_then(|cached| cached.downcast::<CachedList>().ok());
    let mut listed = match last.filter(|last| last.key == key) {
        Some(listed) => listed,
        None => {
            let mut lease = memory.lease();
            // The search index adds about half to the memory needed.
            source.holdings.weight += source.holdings.weight / 2;
            let report = source.load(api, LoadScope::Whole, Zone::default(), &mut lease).await?;
            Box::new(CachedList { key, list: List::new(&report), report, _lease: lease })
        }
    };
    let value = answer(&listed.report, &mut listed.list, &language);
    memory.swap_cached(Some(listed));
    json(value)
}
