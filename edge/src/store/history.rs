//! The compact results of each finished execution: one row, whatever the number of tests.
//!
//! The row is written in the transaction of the execution's own, and is deleted with it. Nothing is summed up in advance, so
//! publishers do not compete. A missing row is made from the stored report when it is needed.

use std::{collections::BTreeMap, sync::Arc};

use axum::http::StatusCode;
use serde::Deserialize;
use serde_json::json;
use testprint_core::{
    Zone,
    store::{Audience, CompactText},
    timeline::{CompactExecution, TestId},
};

use super::{blobs::Blob, executions::Row, lineage::Lineage};
use crate::{
    Api, Fault, Outcome, Statement,
    access::Caller,
    api::sql,
    publish,
    render::{LoadScope, Source},
};

/// How many results the database keeps of a suite's main branch, and again of its other branches: 40 MB each.
const KEPT_RESULTS: usize = 5_000_000;
/// How many executions are searched for the start of a failure, and how many changes of its result.
const LOOK_BACK: usize = 1000;
const MAX_TURNS: usize = 20;
/// How many executions one clean-up adds, and how many calls a request keeps for its other work.
const MAX_ADDED: usize = 500;
const SPARE_CALLS: u32 = 4;

/// Writes the execution's row, if the execution has these `results` by then. Without `compact`, it has no row.
pub fn statements(id: &str, results: &Blob, compact: Option<&CompactExecution>) -> Vec<Statement> {
    let is_current = "EXISTS (SELECT 1 FROM executions WHERE id = ?1 AND holdings ->> '$.results.key' = ?2)";
    let Some(CompactText { tests, results: text, failing }) = compact.and_then(CompactText::of) else {
        return vec![sql!(format!("DELETE FROM history WHERE execution = ?1 AND {is_current}"), id, results.key)];
    };
    let hash = format!("{:032x}", xxhash_rust::xxh3::xxh3_128(tests.as_bytes()));
    let list = format!("INSERT OR IGNORE INTO test_lists SELECT ?3, CAST(?4 AS BLOB) WHERE {is_current}");
    let row = format!("INSERT OR REPLACE INTO history SELECT ?1, ?3, ?4, CAST(?5 AS BLOB) WHERE {is_current}");
    vec![sql!(list, id, results.key, hash, tests), sql!(row, id, results.key, hash, failing, text)]
}

/// The results of `rows`, as `caller` may see them and in that order.
pub async fn read(api: &Api, rows: &[Row], caller: &Caller) -> Outcome<Vec<CompactExecution>> {
    #[derive(Deserialize)]
    struct Part {
        key: String,
        test_list: Option<String>,
        text: String,
    }
    let select = "WITH wanted AS (SELECT value AS execution FROM json_each(?1))
        SELECT execution AS key, test_list, CAST(results AS TEXT) AS text FROM history WHERE execution IN wanted
        UNION ALL SELECT hash, NULL, CAST(tests AS TEXT) FROM test_lists
          WHERE hash IN (SELECT test_list FROM history WHERE execution IN wanted)";
    let (mut lists, mut results) = (BTreeMap::new(), BTreeMap::new());
    for Part { key, test_list, text } in api.rows(sql!(select, ids(rows))).await? {
        match test_list {
            Some(hash) => _ = results.insert(key, (hash, text)),
            None => _ = lists.insert(key, CompactText::parse_ids(&text).map_err(Fault::internal)?),
        }
    }
    let mut all = Vec::new();
    for row in rows {
        let audience = row.audience(Some(caller));
        all.push(match results.remove(&row.id).and_then(|(hash, text)| Some((lists.get(&hash)?, text))) {
            Some((tests, text)) => parse(row, tests, &text, audience)?,
            None => add(api, row).await?.for_audience(audience),
        });
    }
    Ok(all)
}

/// Like [`read`], with the result of only one test.
pub async fn read_test(api: &Api, rows: &[Row], test: TestId, caller: &Caller) -> Outcome<Vec<CompactExecution>> {
    #[derive(Deserialize)]
    struct Found {
        execution: String,
        result: String,
    }
    let select = format!(
        "WITH wanted AS (SELECT value AS execution FROM json_each(?1)), {}
         SELECT execution, {RESULT} AS result FROM wanted JOIN history USING (execution) JOIN places USING (test_list)",
        places("?2"),
    );
    let found: Vec<Found> = api.rows(sql!(select, ids(rows), CompactText::id(test))).await?;
    let mut all = Vec::new();
    for row in rows {
        let audience = row.audience(Some(caller));
        all.push(match found.iter().find(|found| found.execution == row.id) {
            Some(found) => parse_one(row, test, &found.result, audience)?,
            None => add(api, row).await?.only(test).for_audience(audience),
        });
    }
    Ok(all)
}

/// The executions of the lineage, after its first `skipped`, in which the test does not fail or begins to. They are latest
/// first, and end before one that has no row.
pub async fn read_turns(
    api: &Api,
    lineage: &Lineage,
    skipped: usize,
    test: TestId,
    caller: &Caller,
) -> Outcome<Vec<CompactExecution>> {
    #[derive(Deserialize)]
    struct Turn {
        #[serde(flatten)]
        row: Row,
        result: Option<String>,
    }
    let select = format!(
        ", searched AS MATERIALIZED (
           SELECT lineage.*, coalesce(instr(failing, ?13), 0) AS fails FROM lineage LEFT JOIN history ON execution = id
         ), marked AS (
           SELECT id, row_number() OVER latest AS number, fails, lead(fails) OVER latest AS failed_before FROM searched
           WINDOW latest AS (ORDER BY started_at DESC, published_at DESC, id DESC)
         ), wanted AS MATERIALIZED (
           SELECT id AS execution, number FROM marked
           WHERE number > ?14 AND NOT (fails AND coalesce(failed_before, 0)) ORDER BY number LIMIT {MAX_TURNS}
         ), {}
         SELECT executions.*, iif(place IS NULL, NULL, {RESULT}) AS result
         FROM wanted JOIN executions ON id = execution LEFT JOIN history USING (execution) LEFT JOIN places USING (test_list)
         ORDER BY number",
        places("?13"),
    );
    let turns: Vec<Turn> =
        api.rows(lineage.statement(LOOK_BACK, &select, [json!(CompactText::id(test)), json!(skipped)])).await?;
    let known = turns.into_iter().map_while(|Turn { row, result }| Some((row, result?)));
    known.map(|(row, result)| parse_one(&row, test, &result, row.audience(Some(caller)))).collect()
}

/// The table `places`: where the test is in each list of tests of the table `wanted`, or 0. Each list is searched once.
fn places(test: &str) -> String {
    format!(
        "places AS MATERIALIZED (
           SELECT hash AS test_list, instr(tests, CAST({test} AS BLOB)) AS place FROM test_lists
           WHERE hash IN (SELECT test_list FROM history WHERE execution IN (SELECT execution FROM wanted)))"
    )
}

/// The result at `place`, which is empty if there is none.
const RESULT: &str = "iif(place, CAST(substr(results, place / 12 * 8 + 1, 8) AS TEXT), '')";
const _: () = assert!(CompactText::ID_LENGTH == 12 && CompactText::RESULT_LENGTH == 8);

fn ids(rows: &[Row]) -> String {
    json!(rows.iter().map(|row| &row.id).collect::<Vec<_>>()).to_string()
}

fn parse(row: &Row, tests: &[TestId], text: &str, audience: Audience) -> Outcome<CompactExecution> {
    CompactText::parse(Arc::new(row.facts()?), tests, text, audience).map_err(Fault::internal)
}

fn parse_one(row: &Row, test: TestId, text: &str, audience: Audience) -> Outcome<CompactExecution> {
    parse(row, (!text.is_empty()).then_some(test).as_slice(), text, audience)
}

/// Whether the execution is small enough to have a row.
pub fn can_hold(row: &Row) -> bool {
    row.holdings.0.tests <= CompactText::MAX_RESULTS as u64
}

/// Makes the execution's row from its stored report. Each is committed, so a request that runs out of calls has made progress.
async fn add(api: &Api, row: &Row) -> Outcome<CompactExecution> {
    api.can_afford(SPARE_CALLS + 1, 1 + SPARE_CALLS as usize).then_some(()).ok_or_else(publish::out_of_calls)?;
    let (mut source, mut lease) = (Source::of(row, None), api.server.memory.lease());
    source.audience = Audience::Owner;
    let report = source.load(api, LoadScope::Whole, Zone::default(), &mut lease).await?;
    let compact = CompactExecution::of(&report, api.host.workers());
    drop(report);
    let mut all = statements(&row.id, &row.holdings.0.results, Some(&compact));
    all.push(mark_done(row));
    api.execute(all).await?;
    Ok(compact)
}

fn mark_done(row: &Row) -> Statement {
    sql!("UPDATE executions SET needs_history = 0 WHERE id = ?1 AND needs_history", row.id)
}

/// Adds the rows of executions from before there was a history, the latest first. Returns how many.
pub async fn add_missing(api: &Api) -> Outcome<usize> {
    if !api.can_afford(2 * SPARE_CALLS, 0) {
        return Ok(0);
    }
    let select =
        "SELECT * FROM executions WHERE needs_history AND status != 'running' ORDER BY started_at DESC LIMIT ?1";
    let mut added = 0;
    for row in api.rows::<Row>(sql!(select, MAX_ADDED)).await? {
        match add(api, &row).await {
            Ok(_) => added += 1,
            Err(fault) if fault.status == StatusCode::SERVICE_UNAVAILABLE => break,
            // One that cannot be read must not hold up the others for ever. It is tried again when someone asks for it.
            Err(fault) => {
                api.host.log(json!({ "time": api.clock(), "id": row.id, "error": fault.to_string() }));
                api.execute(vec![mark_done(&row)]).await?;
            }
        }
    }
    Ok(added)
}

/// Deletes the rows of a suite's earliest executions, which bounds the database's size, and the lists that no row uses.
pub fn prune(api: &Api) -> [Statement; 2] {
    let [main, other_name] = api.settings().baseline.main_branches().map(|name| name.key().into_owned());
    let earliest = "DELETE FROM history WHERE execution IN (
        SELECT execution FROM (
          SELECT execution, sum(length(results)) OVER (
            PARTITION BY name_key, environment_key, device_key, branch_key IN (?1, ?2) ORDER BY started_at DESC, id DESC
          ) AS size
          FROM history JOIN executions ON id = execution
        ) WHERE size > ?3)";
    let unused = "DELETE FROM test_lists WHERE NOT EXISTS (SELECT 1 FROM history WHERE test_list = hash)";
    [sql!(earliest, main, other_name, KEPT_RESULTS * CompactText::RESULT_LENGTH), sql!(unused)]
}
