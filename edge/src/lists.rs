//! Executions and releases, newest first and in pages.

use axum::response::Response;
use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use testprint_core::{
    Zone,
    document::Marker,
    model::{Day, Duration, Ending, Execution, ExecutionStatus, Label, ReleaseLabel, Verdict},
    view::{Badge, Tally},
    wording::Language,
};

use crate::{
    Fault, Outcome,
    api::sql,
    call::{Call, json},
    config::{DAY, MINUTE},
    publish, render,
    store::{
        Json, Time,
        executions::{Row, key},
    },
};

const DEFAULT_LIMIT: usize = 50;
const MAX_LIMIT: usize = 200;
/// How many open executions one list request brings up to date. The others wait for the next request or the clean-up.
const MAX_MERGED: usize = 2;

#[derive(Deserialize)]
struct Paging {
    limit: Option<usize>,
    cursor: Option<String>,
}

impl Paging {
    fn limit(&self) -> usize {
        self.limit.unwrap_or(DEFAULT_LIMIT).clamp(1, MAX_LIMIT)
    }

    /// Decodes the cursor: the start time and the key of the previous page's last item.
    fn after(&self) -> Outcome<(i64, String)> {
        let decode = |cursor| serde_json::from_slice(&BASE64_URL_SAFE_NO_PAD.decode(cursor).ok()?).ok();
        let Some(cursor) = &self.cursor else { return Ok((1 << 52, String::new())) };
        decode(cursor).ok_or_else(|| Fault::invalid("`cursor` is not the `next` of a page"))
    }

    /// The cursor of the next page. The query fetches one extra item to show whether there is one, which is removed
    /// here.
    fn next<T>(&self, items: &mut Vec<T>, key: impl Fn(&T) -> (i64, &str)) -> Option<String> {
        let more = items.len() > self.limit();
        items.truncate(self.limit());
        items.last().filter(|_| more).map(|last| BASE64_URL_SAFE_NO_PAD.encode(json!(key(last)).to_string()))
    }
}

pub async fn executions(call: &Call) -> Outcome<Response> {
    #[derive(Deserialize)]
    struct Params {
        release: Option<ReleaseLabel>,
        environment: Option<Label>,
        status: Option<ExecutionStatus>,
        name: Option<Label>,
        search: Option<Label>,
        from: Option<Day>,
        to: Option<Day>,
        tz: Option<Zone>,
        pinned: Option<bool>,
    }
    let (api, paging, Params { release, environment, status, name, search, from, to, tz, pinned }) =
        (&call.api, call.query::<Paging>()?, call.query()?);
    let (start, id) = paging.after()?;
    let (zone, search) = (tz.unwrap_or(api.config().zone), key(&search).unwrap_or_default());
    let rows = api.rows::<Row>(sql!(
        "SELECT * FROM executions
         WHERE (started_at, id) < (?1, ?2) AND (?3 IS NULL OR release_key = ?3)
           AND (?4 IS NULL OR environment_key = ?4)
           AND (?5 IS NULL OR iif(state = 'open' AND deadline <= ?8, 'timeout', status) = ?5)
           AND (?6 IS NULL OR instr(name_key, ?6))
           AND NOT EXISTS (SELECT 1 FROM json_each(?9) WHERE NOT instr(search_keys, value))
           AND started_at >= coalesce(?10, -9e15) AND started_at < coalesce(?11, 9e15) AND (?12 IS NULL OR pinned = ?12)
         ORDER BY started_at DESC, id DESC LIMIT ?7",
        start,
        id,
        key(&release),
        key(&environment),
        status,
        key(&name),
        paging.limit() + 1,
        api.now(),
        json!(search.split_whitespace().collect::<Vec<_>>()).to_string(),
        from.and_then(|from| start_of_day(from, zone, |day| day >= from)),
        to.and_then(|to| start_of_day(to, zone, |day| day > to)),
        pinned.map(u8::from),
    ));
    let mut rows = rows.await?;
    let next = paging.next(&mut rows, |row| (row.started_at, &row.id));
    for row in rows.iter_mut().filter(|row| row.is_overdue(api.now()) || row.stale != 0).take(MAX_MERGED) {
        // One unreadable execution must not fail the whole list.
        if let Ok(current) = publish::up_to_date(api, row.clone(), true).await {
            *row = current;
        }
    }
    let language = call.language()?;
    let items = rows.into_iter().map(|row| card(call, &language, row)).collect::<Outcome<Vec<_>>>()?;
    json(json!({ "items": items, "next": next }))
}

/// The start of the first day in `zone` for which `is_reached` holds. That day is `near` or the day after.
fn start_of_day(near: Day, zone: Zone, is_reached: impl Fn(Day) -> bool) -> Option<i64> {
    let midnight = render::utc_midnight(near)?;
    // Every zone is a whole number of quarter hours from UTC.
    (midnight - DAY..midnight + 2 * DAY).step_by(15 * MINUTE as usize).find(|time| is_reached(render::day(*time, zone)))
}

pub async fn releases(call: &Call) -> Outcome<Response> {
    #[derive(Serialize, Deserialize)]
    #[serde(rename_all(serialize = "camelCase"))]
    struct Release {
        /// The release as its latest execution spells it.
        release: String,
        #[serde(skip_serializing)]
        release_key: String,
        executions: u64,
        environments: Json<Vec<Label>>,
        /// The start of its latest execution.
        started_at: Time,
    }
    let paging: Paging = call.query()?;
    let (start, name) = paging.after()?;
    let releases = call.api.rows::<Release>(sql!(
        "SELECT release, release_key, count(*) AS executions, max(started_at) AS started_at,
                json_group_array(DISTINCT environment) FILTER (WHERE environment IS NOT NULL) AS environments
         FROM executions WHERE release_key IS NOT NULL
         GROUP BY release_key HAVING (max(started_at), release_key) < (?1, ?2)
         ORDER BY max(started_at) DESC, release_key DESC LIMIT ?3",
        start,
        name,
        paging.limit() + 1,
    ));
    let mut items = releases.await?;
    let next = paging.next(&mut items, |release| (release.started_at.0, &release.release_key));
    for Json(environments) in items.iter_mut().map(|release| &mut release.environments) {
        environments.sort();
        environments.dedup();
    }
    json(json!({ "items": items, "next": next }))
}

/// An execution's entry in a list: the summary of its results, and server data such as who published it.
pub fn card(call: &Call, language: &Language, row: Row) -> Outcome<Value> {
    let (caller, is_overdue) = (call.caller()?, row.is_overdue(call.api.now()));
    let mut card = json!({
        "id": row.id,
        "url": row.url(&call.base_url()?),
        "finished": row.is_finished() || is_overdue,
        "pinned": row.pinned != 0,
        "publishedAt": row.published_at,
        "publishedBy": row.publisher,
        "hasOwnPrivateTests": row.holdings.0.private && !row.hides_private_tests_from(caller),
        "mayDelete": row.may_be_deleted_by(caller),
        "attachmentsExpiredAt": row.files_expired_at,
        "logExpiredAt": row.log_expired_at,
        "hasLog": row.holdings.0.log.is_some() && !row.hides_private_tests_from(caller),
    });
    if let (Some(card), Value::Object(results)) = (card.as_object_mut(), row.card.0) {
        card.extend(results);
    }
    // It is past its deadline, so show it as timed out even if its shards have not been merged yet.
    if is_overdue {
        let verdict = Verdict::of(&Execution { ending: Ending::Timeout, ..Execution::default() });
        let badge = Badge::from(Marker::from(&verdict));
        (card["status"], card["badge"], card["jobs"]) = (json!(verdict.status), json!(badge), Value::Null);
    }
    let (status, inconclusive) = (serde_json::from_value(card["status"].clone()), card["inconclusive"] == true);
    let counts = serde_json::from_value(card["counts"].clone()).map_err(Fault::internal)?;
    card["tally"] = json!(Tally::of(
        language,
        &counts,
        Verdict::is_conclusive_with(status.map_err(Fault::internal)?, inconclusive)
    ));
    translate(&mut card, language);
    Ok(card)
}

/// A card is stored in English. One of the first release lacks the numbers of its duration and its jobs.
fn translate(card: &mut Value, language: &Language) {
    type Numbers = (Option<Duration>, Option<(u64, Option<u64>)>);
    let numbers = card.as_object_mut().and_then(|card| card.remove("untranslated"));
    if !language.is_translated() {
        return;
    }
    card["badge"]["label"] = json!(card["badge"]["label"].as_str().map(|label| language.get(label)));
    card["name"] = json!(card["name"].as_str().map(|name| language.supplied(name)));
    if let Some((duration, jobs)) = numbers.and_then(|numbers| serde_json::from_value::<Numbers>(numbers).ok()) {
        card["duration"] = json!(duration.map(|duration| language.duration(duration)));
        card["jobs"] =
            json!(jobs.filter(|_| !card["jobs"].is_null()).map(|(found, expected)| language.jobs(found, expected)));
    }
}
