//! The row of an execution.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize, de::IgnoredAny};
use serde_json::{Value, json};
use testprint_core::{
    Report,
    model::{Counts, Duration, ExecutionId, ExecutionStatus, Label, Labels, Text, Timestamp},
    store::{Audience, Privacy, Stored, StoredFile},
    timeline::{CompactExecution, ExecutionFacts},
    view::{Summary, awaited_jobs},
    wording::ENGLISH,
};

use super::{
    Holdings, Json, Time,
    blobs::{self, Blob, GRACE, Kind},
    history,
};
use crate::{Api, Fault, Outcome, access::Caller, api::sql, protocol::Opening};

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum State {
    Open,
    Finished,
    /// It reached its deadline before it was finished.
    Lapsed,
}

#[derive(Clone, Deserialize)]
pub struct Row {
    pub id: String,
    pub state: State,
    /// Increases with each change to the results, so that a commit can detect a concurrent one.
    pub revision: i64,
    /// Non-zero if a shard has arrived since the results were last merged.
    pub stale: u8,
    pub opening: Option<Json<Opening>>,
    pub deadline: Option<i64>,
    pub owner: String,
    pub publisher: String,
    pub name: Text,
    pub status: ExecutionStatus,
    pub started_at: i64,
    pub published_at: Time,
    /// What a list shows of its results.
    pub card: Json<Value>,
    pub holdings: Json<Holdings>,
    pub pinned: u8,
    pub files_expired_at: Option<Time>,
    pub log_expired_at: Option<Time>,
}

/// New results for an execution.
pub struct Commit<'a> {
    pub report: Report,
    pub others: Vec<StoredFile>,
    pub packs: BTreeMap<String, Vec<Blob>>,
    pub privacy: Privacy,
    pub state: State,
    /// The row as it was read, if there was one. Nothing is written if it has changed since.
    pub base: Option<&'a Row>,
    /// Set to create or restart the execution. Without it, the owner and the deadline come from `base`.
    pub start: Option<Start<'a>>,
}

pub struct Start<'a> {
    pub caller: &'a Caller,
    /// The request that opened the execution, and its deadline.
    pub opening: Option<(&'a Opening, i64)>,
}

impl Row {
    /// A `caller` of `None` is the reader of a share link.
    pub fn audience(&self, caller: Option<&Caller>) -> Audience {
        if caller.is_some_and(|caller| caller.owner() == self.owner) { Audience::Owner } else { Audience::Others }
    }

    pub fn hides_private_tests_from(&self, caller: &Caller) -> bool {
        self.holdings.0.private && self.audience(Some(caller)) == Audience::Others
    }

    /// A result file may itself say that its tests are still running.
    pub fn is_finished(&self) -> bool {
        self.status != ExecutionStatus::Running
    }

    pub fn check_finished(&self) -> Outcome<()> {
        let not_finished =
            || Fault::conflict("not-finished", "the execution has not finished", "ask again once it has");
        self.is_finished().then_some(()).ok_or_else(not_finished)
    }

    pub fn is_overdue(&self, now: i64) -> bool {
        self.state == State::Open && self.deadline.is_some_and(|deadline| deadline <= now)
    }

    /// Whether a single job sends all the results, so that the id derives from their content and not from a key.
    pub fn is_by_content(&self) -> bool {
        self.opening.as_ref().is_none_or(|opening| opening.0.content.is_some())
    }

    pub fn may_be_deleted_by(&self, caller: &Caller) -> bool {
        caller.is_administrator() || (caller.role >= crate::access::Role::Publisher && caller.owner() == self.owner)
    }

    pub fn facts(&self) -> Outcome<ExecutionFacts> {
        #[derive(Deserialize)]
        struct Card {
            labels: Labels,
            inconclusive: bool,
            counts: Counts,
            /// A card of the first release lacks it.
            untranslated: Option<(Option<Duration>, IgnoredAny)>,
        }
        let Card { labels, inconclusive, counts, untranslated } =
            Card::deserialize(&self.card.0).map_err(Fault::internal)?;
        let (id, started_at) = (self.execution_id()?, Timestamp::from_clock(self.started_at));
        let duration = untranslated.and_then(|(duration, _)| duration);
        Ok(ExecutionFacts { id, labels, started_at, status: self.status, inconclusive, counts, duration })
    }

    pub fn execution_id(&self) -> Outcome<ExecutionId> {
        ExecutionId::parse(&self.id).ok_or_else(|| Fault::internal("a row's id is not one"))
    }

    pub fn url(&self, base: &testprint_core::BaseUrl) -> String {
        format!("{}/#/suites/{}", base.as_str(), self.id)
    }
}

pub async fn find(api: &Api, id: &str) -> Outcome<Row> {
    let missing = || Fault::not_found("execution");
    get(api, ExecutionId::parse(id).ok_or_else(missing)?).await?.ok_or_else(missing)
}

pub async fn get(api: &Api, id: ExecutionId) -> Outcome<Option<Row>> {
    api.row(sql!("SELECT * FROM executions WHERE id = ?1", id)).await
}

/// The comparison keys of the name, release, environment and device, the text that searches match, and the key of the branch.
pub fn label_keys(labels: &Labels) -> [Option<String>; 6] {
    let name: Label = labels.name().into();
    // A release is found with and without its `v`.
    let release = key(&labels.release).filter(|key| key.starts_with(|c: char| c.is_ascii_digit()));
    let all: Vec<_> = labels.keys().into_iter().chain([release.map(|key| format!("v{key}"))]).flatten().collect();
    let (search, branch) = (Some(all.join("\n")), Some(key(&labels.branch).unwrap_or_default()));
    [key(&Some(name)), key(&labels.release), key(&labels.environment), key(&labels.device), search, branch]
}

pub fn key<const RELEASE: bool>(label: &Option<Label<RELEASE>>) -> Option<String> {
    label.as_ref().map(|label| label.key().into())
}

/// Returns the new row, or `None` if another request came first.
pub async fn commit(api: &Api, commit: Commit<'_>) -> Outcome<Option<Row>> {
    let Commit { mut report, others, packs, privacy, state, base, start } = commit;
    let (id, started_at) = (report.id().to_string(), report.started_at().millis());
    let (labels, status) = (report.execution().labels.clone(), report.verdict().status);
    let Summary { name, badge, inconclusive, counts, started_at: known_start, zone_assumed, duration, jobs, .. } =
        Summary::of(&report, api.settings(), &ENGLISH);
    let card = json!({
        "name": name,
        "labels": labels,
        "status": status,
        "badge": badge,
        "inconclusive": inconclusive,
        "counts": counts,
        "startedAt": known_start,
        "zoneAssumed": zone_assumed,
        "duration": duration,
        "jobs": jobs,
        // What those two are made from, for other languages.
        "untranslated": (report.execution().duration, awaited_jobs(report.verdict())),
    });

    let mut compact = (status != ExecutionStatus::Running).then(|| CompactExecution::of(&report, api.host.workers()));
    compact.iter_mut().filter(|_| privacy == Privacy::All).for_each(CompactExecution::make_private);
    let log = report.replace_log(None);
    let bytes = report.store(others, privacy, api.host.workers());
    let stored = Stored::open(&bytes)?;
    let results = blobs::put_bytes(api, &id, Kind::Results, bytes).await?;
    let log = match log {
        Some(log) => Some(blobs::put_bytes(api, &id, Kind::Log, log.to_string()).await?),
        None => None,
    };
    let (front, weight, private) = (stored.head_size(), stored.estimated_memory(), stored.is_private());
    let history = history::statements(&id, &results, compact.take().as_ref());
    let (tests, failures) = (stored.counts().total, stored.counts().failing());
    let holdings = Holdings { results, front, weight, tests, failures, private, log, packs };
    let keys = json!(holdings.blobs().map(|blob| &blob.key).collect::<Vec<_>>()).to_string();
    let holdings = json!(holdings).to_string();

    let (owner, publisher, opening) = match (&start, base) {
        (Some(Start { caller, opening }), _) => (caller.owner(), &caller.name, *opening),
        (None, Some(base)) => (&*base.owner, &base.publisher, base.opening.as_ref().map(|it| &it.0).zip(base.deadline)),
        (None, None) => return Err(Fault::internal("a commit has neither a start nor a base")),
    };
    let (now, [name_key, release_key, environment_key, device_key, search_keys, branch_key]) =
        (api.now(), label_keys(&labels));
    let write = sql!(
        "INSERT INTO executions (id, state, revision, opening, deadline, owner, publisher, name, release, environment,
                                 device, status, started_at, published_at, card, holdings,
                                 name_key, release_key, environment_key, device_key, search_keys, branch_key,
                                 needs_history)
         SELECT ?1, ?2, coalesce(?3, 0) + 1, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14, ?15, ?16,
                ?17, ?18, ?19, ?20, ?21, ?22, 0
         WHERE ?3 IS NULL OR EXISTS (SELECT 1 FROM executions WHERE id = ?1)
         ON CONFLICT (id) DO UPDATE SET
           (state, revision, opening, deadline, owner, publisher, name, release, environment, device, status,
            started_at, published_at, card, holdings, name_key, release_key, environment_key, device_key,
            search_keys, branch_key, needs_history, stale, files_expired_at, log_expired_at)
           = (?2, ?3 + 1, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14, ?15, ?16, ?17, ?18, ?19, ?20,
              ?21, ?22, 0, 0, NULL, NULL)
         WHERE revision = ?3
         RETURNING *",
        id,
        state,
        base.map(|base| base.revision),
        opening.map(|(opening, _)| json!(opening).to_string()),
        opening.map(|(_, deadline)| deadline),
        owner,
        publisher,
        labels.name(),
        labels.release,
        labels.environment,
        labels.device,
        status,
        started_at,
        now,
        card.to_string(),
        holdings,
        name_key,
        release_key,
        environment_key,
        device_key,
        search_keys,
        branch_key,
    );

    // `holdings` contains a new random blob key, so it matches only if this commit wrote the row.
    let was_written = "EXISTS (SELECT 1 FROM executions WHERE id = ?1 AND holdings = ?2)";
    let keeps_uploads = state == State::Open && start.is_none();
    let release = sql!(
        format!(
            "UPDATE blobs SET expires_at = ?3
             WHERE execution = ?1 AND expires_at IS NULL AND (NOT ?4 OR kind IN ('results', 'log')) AND {was_written}"
        ),
        id,
        holdings,
        now + GRACE,
        u8::from(keeps_uploads),
    );
    let claim =
        format!("UPDATE blobs SET expires_at = NULL WHERE key IN (SELECT value FROM json_each(?3)) AND {was_written}");
    let mut statements = vec![write, release, sql!(claim, id, holdings, keys)];
    statements.extend(history);
    if start.is_some() {
        statements.push(sql!(format!("DELETE FROM shards WHERE execution = ?1 AND {was_written}"), id, holdings));
    }
    Ok(api.batch(statements).await?.pop())
}
