//! Merges an execution's shards into its results: when it finishes, at its deadline, and when it is viewed while open.

use std::collections::{BTreeMap, BTreeSet};

use serde::Deserialize;
use testprint_core::{
    Code, Error, ImportOptions, Report,
    model::{Ending, Text, Warning},
    store::{Audience, Contribution, Privacy, Stored},
};

use crate::{
    Api, Fault, Outcome,
    api::sql,
    protocol::{Opening, PART, Span},
    store::{
        Place,
        blobs::{self, Blob},
        executions::{self, Commit, Row, State},
    },
};

/// How often a merge is tried. A try fails if a new shard or another merge has changed the execution meanwhile.
const TRIES: usize = 4;
/// How many database calls it takes to merge an execution and then finish the request.
const QUERIES: u32 = 12;
/// The name and the reason shown for a private job whose results have not arrived.
const PRIVATE_JOB: (&str, &str) = ("[private]", "the job is private, so only its own output says why");

#[derive(Deserialize)]
struct Shard {
    name: Text,
    key: String,
    size: u64,
    room: u64,
    pack: Option<String>,
    refusal: Option<String>,
    private: u8,
}

impl Shard {
    /// The shard's name and refusal as anyone may see them, which hides those of a private job without results.
    fn public_name_and_refusal(&self) -> (Text, Option<&str>) {
        match self.refusal {
            Some(_) if self.private != 0 => (PRIVATE_JOB.0.into(), Some(PRIVATE_JOB.1)),
            _ => (self.name.clone(), self.refusal.as_deref()),
        }
    }
}

/// Finds an execution, and times it out if it is overdue. With `merge_open`, an open one includes the shards received
/// so far.
pub async fn find(api: &Api, id: &str, merge_open: bool) -> Outcome<Row> {
    up_to_date(api, executions::find(api, id).await?, merge_open).await
}

pub async fn up_to_date(api: &Api, row: Row, merge_open: bool) -> Outcome<Row> {
    if row.is_overdue(api.now()) {
        merge_with_retries(api, row, State::Lapsed).await
    } else if merge_open && row.state == State::Open && row.stale != 0 {
        Ok(merge(api, &row, State::Open).await?.unwrap_or(row))
    } else {
        Ok(row)
    }
}

/// Raises the numbers of jobs and tests that an open execution expects. No job can lower them.
pub async fn raise_expectations(api: &Api, row: Row, opening: &Opening) -> Outcome<Row> {
    let known = row.opening.as_ref().map(|known| &known.0);
    if known.is_none_or(|known| known.jobs >= opening.jobs && known.min_tests >= opening.min_tests) {
        return Ok(row);
    }
    let raised = |field, value| {
        format!("'$.{field}', nullif(max(coalesce(opening ->> '{field}', 0), CAST({value} AS INTEGER)), 0)")
    };
    let raise = format!(
        "UPDATE executions SET revision = revision + 1, stale = 1, opening = json_set(opening, {}, {})
         WHERE id = ?1 AND state = 'open' RETURNING *",
        raised("jobs", "?2"),
        raised("minTests", "?3"),
    );
    let (jobs, min_tests) = (opening.jobs.unwrap_or_default(), opening.min_tests.unwrap_or_default());
    Ok(api.row(sql!(raise, row.id, jobs, min_tests)).await?.unwrap_or(row))
}

pub async fn finish(api: &Api, row: Row) -> Outcome<Row> {
    merge_with_retries(api, row, State::Finished).await
}

pub async fn finish_if_complete(api: &Api, row: Row) -> Outcome<Row> {
    let Some(jobs) = row.opening.as_ref().and_then(|opening| opening.0.jobs) else { return Ok(row) };
    let all = sql!(
        "SELECT count(DISTINCT name) AS jobs FROM shards WHERE execution = ?1 AND refusal IS NULL GROUP BY execution HAVING jobs >= ?2",
        row.id,
        jobs
    );
    if api.execute(vec![all]).await? { finish(api, row).await } else { Ok(row) }
}

/// The warning that only `received` jobs have published so far. `None` for an execution with a single job.
pub fn waiting_warning(opening: &Opening, received: u64) -> Option<Warning> {
    opening
        .content
        .is_none()
        .then(|| Warning::WaitingForJobs { found: received, expected: opening.jobs.map(u64::from) })
}

/// The memory needed to merge shards that take `weight` bytes when parsed and `size` bytes when stored.
pub fn memory_needed(weight: u64, size: u64) -> u64 {
    weight.saturating_add(weight / 4).saturating_add(2 * size)
}

/// The error for a request that has used up its storage calls. Finished merges are stored, so a retry makes progress.
pub fn out_of_calls() -> Fault {
    Fault::busy("executions are being brought up to date")
}

/// The parts of each pack, up to the first gap. For a finished execution, only the parts just sent to add files to it.
pub async fn packs(api: &Api, row: &Row) -> Outcome<BTreeMap<String, Vec<Blob>>> {
    #[derive(Deserialize)]
    struct Part {
        pack: String,
        part: usize,
        #[serde(flatten)]
        blob: Blob,
    }
    let parts = api.rows::<Part>(sql!(
        "SELECT pack, part, key, size FROM blobs
         WHERE execution = ?1 AND pack IS NOT NULL AND iif(?2, expires_at IS NULL, expires_at > ?3) ORDER BY pack, part",
        row.id,
        u8::from(row.state == State::Open),
        api.now() + blobs::GRACE,
    ));
    let mut packs = BTreeMap::<_, Vec<Blob>>::new();
    for Part { pack, part, blob } in parts.await? {
        let parts = packs.entry(pack).or_default();
        if part == parts.len() && parts.last().is_none_or(|last| last.size == PART) {
            parts.push(blob);
        }
    }
    Ok(packs)
}

async fn merge_with_retries(api: &Api, mut row: Row, state: State) -> Outcome<Row> {
    for _ in 0..TRIES {
        if row.state != State::Open {
            return Ok(row);
        }
        row = match merge(api, &row, state).await? {
            Some(row) => return Ok(row),
            None => executions::find(api, &row.id).await?,
        };
    }
    Err(Fault::busy("shards keep coming while the execution is being finished"))
}

/// Merges the shards and stores the result with `state`. `None` if the execution has changed in the meantime.
async fn merge(api: &Api, row: &Row, state: State) -> Outcome<Option<Row>> {
    let opening = row.opening.clone().map(|opening| opening.0).unwrap_or_default();
    let afford = |reads| api.can_afford(QUERIES, reads).then_some(()).ok_or_else(out_of_calls);
    afford(0)?;
    let shards: Vec<Shard> =
        api.rows(sql!("SELECT * FROM shards WHERE execution = ?1 ORDER BY arrival, name, content", row.id)).await?;
    afford(shards.iter().filter(|shard| shard.refusal.is_none()).count())?;
    let mut packs = packs(api, row).await?;
    packs.retain(|pack, _| shards.iter().any(|shard| shard.pack.as_ref() == Some(pack)));

    let mut lease = api.server.memory.lease();
    lease.resize(api, shards.iter().map(|shard| shard.room).sum()).await?;
    let (begun, sent): (Vec<_>, Vec<_>) = shards.iter().partition(|shard| shard.refusal.as_deref() == Some(""));
    let (mut jobs, mut privacy) = (Vec::new(), Privacy::all_if(opening.private));
    for shard in &sent {
        let (name, refusal) = shard.public_name_and_refusal();
        if let Some(cause) = refusal {
            jobs.push(Contribution { name, report: Err(Error::new(Code::Malformed, cause)), others: Vec::new() });
            continue;
        }
        let bytes = blobs::read(api, &shard.key, 0..shard.size).await?;
        // A private job may have left a log and no test.
        if Stored::open(&bytes).is_ok_and(|stored| stored.is_private()) {
            privacy = privacy.max(Privacy::Details);
        }
        jobs.push(contribution(api, name, shard.pack.as_deref(), &bytes, &packs));
    }

    let read = sent.iter().filter(|shard| shard.refusal.is_none()).map(|shard| &shard.name);
    let (received, expected) = (read.collect::<BTreeSet<_>>().len() as u64, opening.jobs.map_or(0, u64::from));
    let warnings = if state == State::Open {
        waiting_warning(&opening, received).into_iter().collect()
    } else {
        let missing = (received < expected && opening.content.is_none())
            .then_some(Warning::MissingJobs { found: received, expected });
        missing
            .into_iter()
            .chain(begun.iter().map(|shard| Warning::JobCutOff { job: shard.public_name_and_refusal().0 }))
            .collect()
    };
    let ending = match state {
        State::Open => Ending::Running,
        State::Lapsed => Ending::Timeout,
        State::Finished if received == 0 => Ending::Aborted,
        State::Finished => Ending::Finished,
    };
    // A job that sends all the results has applied the labels itself.
    let (labels, started_at) = match opening.content.is_some() && !shards.is_empty() {
        true => Default::default(),
        false => (opening.labels, opening.started_at),
    };
    let (fallback_labels, min_tests) =
        (opening.fallback_labels, opening.min_tests.filter(|_| state != State::Open).map(u64::from));
    let options =
        ImportOptions { labels, fallback_labels, started_at, ending, min_tests, warnings, ..ImportOptions::default() };
    let (settings, opened) = (api.settings(), testprint_core::model::Timestamp::from_clock(row.started_at));
    let (report, others) = Report::join(jobs, Place::TREE, options, opened, settings, api.host.workers())?;
    let report = report.with_id(row.execution_id()?);
    executions::commit(api, Commit { report, others, packs, privacy, state, base: Some(row), start: None }).await
}

/// Parses a shard for merging. A file location in it is accepted only if it lies within the shard's own pack.
pub fn contribution(
    api: &Api,
    name: Text,
    pack: Option<&str>,
    bytes: &[u8],
    packs: &BTreeMap<String, Vec<Blob>>,
) -> Contribution {
    let pack = pack.unwrap_or_default().to_owned();
    let size: u64 = packs.get(&pack).into_iter().flatten().map(|part| part.size).sum();
    let place = |stated: &str| {
        let span: Span = stated.rsplit('/').next()?.parse().ok()?;
        (span.end() <= size).then(|| Place { pack: pack.clone(), span }.to_string())
    };
    let mut others = Vec::new();
    let report = Stored::open(bytes).and_then(|stored| {
        let range = stored.files_range();
        others =
            stored.files(bytes.get(range.start as usize..range.end as usize).unwrap_or_default(), Audience::Owner)?;
        let mut report = stored.report(bytes, Audience::Owner, api.host.workers())?;
        let named: BTreeSet<_> = report.attachments().iter().filter_map(|attachment| attachment.path.clone()).collect();
        others.retain_mut(|file| {
            file.public = false;
            !named.contains(&file.path) && place(&file.place).map(|place| file.place = place).is_some()
        });
        report.relocate(|attachment| place(attachment.content.file()?));
        Ok(report)
    });
    Contribution { name, report, others }
}
