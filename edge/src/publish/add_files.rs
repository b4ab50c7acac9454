//! Adds files to a finished execution when the same results are published again: for example `junit.xml` alone at
//! first, and then its folder with the screenshots.
//!
//! The execution stays finished meanwhile. The new pack parts are claimed only together with the results that refer to
//! them.

use std::collections::BTreeSet;

use testprint_core::{
    ImportOptions, Report,
    model::Timestamp,
    store::{Audience, Privacy, Stored, StoredFile},
};

use super::{id_for_owner, merge};
use crate::{
    Api, Outcome,
    api::sql,
    call::Call,
    files::{self, name_of},
    memory::Lease,
    store::{
        Place,
        blobs::Blob,
        executions::{self, Commit, Row, State},
    },
};

/// Only an execution's publisher may add files. They could change it anyway, by deleting it and publishing again.
pub fn is_allowed(call: &Call, row: &Row) -> Outcome<bool> {
    Ok(row.state == State::Finished && row.is_by_content() && row.owner == call.caller()?.owner())
}

/// How many files the execution has, if the caller may add more.
pub async fn count_files(call: &Call, row: &Row) -> Outcome<Option<usize>> {
    Ok(if is_allowed(call, row)? { Some(existing_files(&call.api, row).await?.len()) } else { None })
}

/// Records the blob as a part of a pack, replacing an earlier upload of that part. The blob stays unclaimed.
pub async fn keep_part(api: &Api, row: &Row, pack: &str, part: u32, blob: &Blob) -> Outcome<()> {
    let earlier =
        "UPDATE blobs SET pack = NULL WHERE execution = ?1 AND pack = ?2 AND part = ?3 AND expires_at IS NOT NULL";
    let place = "UPDATE blobs SET pack = ?2, part = ?3 WHERE key = ?1";
    api.execute(vec![sql!(earlier, row.id, pack, part), sql!(place, blob.key, pack, part)]).await.map(drop)
}

/// Replaces the stored results with the shard, if it has the same results, all the stored files and at least one more.
pub async fn replace_if_more_files(
    call: &Call,
    row: &Row,
    bytes: &[u8],
    pack: Option<String>,
    pack_size: u64,
    lease: &mut Lease,
) -> Outcome<()> {
    let (api, stored, id) = (&call.api, Stored::open(bytes)?, row.execution_id()?);
    let mut packs = merge::packs(api, row).await?;
    packs.retain(|name, _| Some(name) == pack.as_ref());
    // The id shows whether any tests are private but not which, so compare their number too.
    let is_same = id_for_owner(stored.id(), call.caller()?, stored.is_private()) == id
        && row.holdings.0.open(api).await?.private_counts().total == stored.private_counts().total;
    if !is_same || packs.values().flatten().map(|part| part.size).sum::<u64>() != pack_size {
        return Ok(());
    }
    lease.resize(api, merge::memory_needed(stored.estimated_memory(), stored.size())).await?;
    let range = stored.files_range();
    let offered =
        stored.files(bytes.get(range.start as usize..range.end as usize).unwrap_or_default(), Audience::Owner)?;
    if !has_more_files(&offered, &existing_files(api, row).await?) {
        return Ok(());
    }
    let (job, start) = (
        merge::contribution(api, "results".into(), pack.as_deref(), bytes, &packs),
        Timestamp::from_clock(row.started_at),
    );
    let (mut report, others) =
        Report::join(vec![job], Place::TREE, ImportOptions::default(), start, api.settings(), api.host.workers())?;
    report.assume_start(start);
    if report.verdict().status == row.status {
        let privacy = if stored.is_private() { Privacy::Details } else { Privacy::AsStated };
        let (report, state) = (report.with_id(id), State::Finished);
        executions::commit(api, Commit { report, others, packs, privacy, state, base: Some(row), start: None }).await?;
    }
    Ok(())
}

async fn existing_files(api: &Api, row: &Row) -> Outcome<Vec<StoredFile>> {
    files::stored(api, &row.holdings.0, Audience::Owner).await
}

/// Whether `offered` has every existing file and more. Compares names, because paths depend on which folder was
/// published.
fn has_more_files(offered: &[StoredFile], existing_files: &[StoredFile]) -> bool {
    let names: BTreeSet<_> = offered.iter().map(|file| name_of(&file.path)).collect();
    offered.len() > existing_files.len() && existing_files.iter().all(|file| names.contains(name_of(&file.path)))
}
