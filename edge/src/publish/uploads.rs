//! What a job adds to an open execution: the parts of its pack, and then its shard.

use axum::{http::header, response::Response};
use serde::Deserialize;
use testprint_core::{
    store::{Privacy, Stored},
    wording,
};

use super::{
    add_files, answer,
    jobs::{self, IS_OPEN, Job, MAX_SHARDS, TOUCH},
    joinable, merge, result_file,
};
use crate::{
    Api, Fault, Outcome,
    access::digest,
    api::sql,
    call::{Call, no_content, wrong_body_length},
    protocol::{PART, STORED},
    store::{
        blobs::{self, Blob, GRACE, Kind},
        executions::{self, Row, State},
    },
};

#[derive(Deserialize)]
struct Sum {
    sum: u64,
}

pub async fn part(call: &Call) -> Outcome<Response> {
    let (api, row, size) = (&call.api, joinable(call).await?, call.required_length()?);
    let (pack, limits) = (own_pack(call, call.param("pack"))?, &api.settings().limits);
    let part: u32 = call.param("part").parse().map_err(|_| Fault::invalid("parts are numbered from 0"))?;
    let adds_files = add_files::is_allowed(call, &row)?;
    if row.state != State::Open && !adds_files {
        return Err(closed(&row));
    } else if size > PART {
        return Err(Fault::too_large(format!("a part has up to {PART} bytes"), "send more parts"));
    }
    // The JUnit files are kept whatever the attachments come to.
    let limit = (u64::from(limits.attachments_mib) + u64::from(limits.result_file_mib)) << 20;
    let others = api.row::<Sum>(sql!(
        "SELECT coalesce(sum(size), 0) AS sum FROM blobs
         WHERE execution = ?1 AND kind = 'files' AND iif(?4, pack = ?2, expires_at IS NULL) AND NOT (pack = ?2 AND part = ?3)",
        row.id,
        pack,
        part,
        u8::from(adds_files),
    ));
    if others.await?.map_or(0, |others| others.sum) + size > limit {
        let message = format!("the attachments are larger than the limit of {} MiB", limits.attachments_mib);
        return Err(Fault::too_large(message, "send the shard without its pack"));
    }
    let blob = blobs::put(api, &row.id, Kind::Files, size, call.chunks()).await?;
    if adds_files {
        add_files::keep_part(api, &row, &pack, part, &blob).await?;
    } else if !claim_part(api, &row, &pack, part, &blob).await? {
        // It has ended during the upload.
        return Err(closed(&merge::find(api, &row.id, false).await?));
    }
    Ok(no_content())
}

/// Adds a shard. It never replaces an earlier one, or jobs with the same name could overwrite each other's failures.
pub async fn shard(call: &Call) -> Outcome<Response> {
    let (api, row, params) = (&call.api, joinable(call).await?, result_file::PublishParams::of(call)?);
    let mut job = Job::find(api, &row, jobs::name(call.param("name"))?, params.private).await?;
    match add(call, &row, &mut job, params).await {
        Ok(()) => {
            let row = merge::finish_if_complete(api, merge::find(api, &row.id, false).await?).await?;
            answer(call, &row, false).await
        }
        Err(fault) => {
            // Record the job as missing whatever the error, because the lost results could hold a failure.
            job.note_missing(api, &row, &fault.message).await?;
            Err(fault)
        }
    }
}

/// Marks `job` as private if its shard has private tests, so that the caller knows that even after an error.
async fn add(call: &Call, row: &Row, job: &mut Job, params: result_file::PublishParams) -> Outcome<()> {
    let (api, mut lease) = (&call.api, call.api.server.memory.lease());
    let (bytes, pack) = if call.header(header::CONTENT_TYPE) == Some(STORED) {
        let size = call.required_length()?;
        lease.resize(api, size).await?;
        let bytes = blobs::gather(blobs::exactly(call.chunks(), size, wrong_body_length), size).await?;
        (bytes, params.pack.map(|pack| own_pack(call, &pack)).transpose()?)
    } else {
        stored_file(call, row, &params, job.private).await?
    };
    let stored = Stored::open(&bytes)?;
    let is_all_private = job.private;
    job.private |= stored.is_private();
    job.check_owner(call, row)?;
    if stored.size() != bytes.len() as u64 {
        return Err(wrong_body_length());
    } else if is_all_private && !stored.is_private() {
        return Err(Fault::invalid("the job was private before, and now is not").hint("give --private again"));
    } else if add_files::is_allowed(call, row)? {
        return add_files::replace_if_more_files(call, row, &bytes, pack, params.pack_size, &mut lease).await;
    }
    let name = &job.name;
    let (content, room) = (stored.id(), merge::memory_needed(stored.estimated_memory(), stored.size()));
    let is_stored = || {
        let text = "SELECT name FROM shards WHERE execution = ?1 AND content = ?3 AND (name = ?2 OR ?4)";
        api.execute(vec![sql!(text, row.id, name, content, u8::from(row.is_by_content()))])
    };
    let cleared = sql!(
        format!("DELETE FROM shards WHERE execution = ?1 AND name = ?2 AND content = '' AND {IS_OPEN}"),
        row.id,
        name
    );
    if (row.state == State::Finished && row.is_by_content()) || is_stored().await? {
        return api.execute(vec![cleared, sql!(format!("{TOUCH} AND {IS_OPEN}"), row.id)]).await.map(drop);
    } else if row.state != State::Open {
        return Err(closed(row));
    } else if params.pack_size > 0 {
        check_pack(api, row, pack.as_deref(), params.pack_size).await?;
    }

    let blob = blobs::put_bytes(api, &row.id, Kind::Shard, bytes).await?;
    // Refuse a shard that would make the execution too large to merge now, while its job can still be told.
    let insert = format!(
        "INSERT OR IGNORE INTO shards (execution, name, content, key, size, room, pack, private, arrival)
         SELECT ?1, ?2, ?3, ?4, ?5, ?6, ?7, ?9, (SELECT coalesce(max(arrival), 0) + 1 FROM shards WHERE execution = ?1)
         WHERE {IS_OPEN} AND (SELECT count(*) FROM shards WHERE execution = ?1 AND content != '') < {MAX_SHARDS}
           AND (SELECT total(room) FROM shards WHERE execution = ?1) + ?6 <= ?8 RETURNING name"
    );
    let (won, budget) = ("EXISTS (SELECT 1 FROM shards WHERE execution = ?1 AND key = ?2)", api.config().memory);
    let added = api.execute(vec![
        sql!(insert, row.id, name, content, blob.key, blob.size, room, pack, budget, u8::from(is_all_private)),
        sql!(format!("UPDATE blobs SET expires_at = NULL WHERE key = ?2 AND {won}"), row.id, blob.key),
        sql!(format!("{TOUCH} AND {won}"), row.id, blob.key),
        cleared,
    ]);
    if added.await? || is_stored().await? {
        return Ok(());
    }
    Err(match executions::find(api, &row.id).await? {
        row if row.state != State::Open => closed(&row),
        _ => Fault::too_large(
            format!(
                "the execution would have more than {MAX_SHARDS} shards, or need more than {} of memory",
                wording::size(budget)
            ),
            "split it in two, or use `testprint serve` with a higher TESTPRINT_MEMORY_MIB",
        ),
    })
}

/// Converts the result file in the body to the stored form. Also returns the pack of its embedded attachments, if any.
async fn stored_file(
    call: &Call,
    row: &Row,
    params: &result_file::PublishParams,
    private: bool,
) -> Outcome<(Vec<u8>, Option<String>)> {
    let (api, (report, _lease)) = (&call.api, result_file::read(call, params).await?);
    let (content, pack) = (report.id(), own_pack(call, &report.id().to_string())?);
    let mut report = report.with_id(row.execution_id()?);
    let parts = if row.state == State::Open { result_file::pack(api, &mut report, &pack).await? } else { None };
    for (number, blob) in (0..).zip(parts.iter().flatten()) {
        claim_part(api, row, &pack, number, blob).await?;
    }
    Ok((report.with_id(content).store(Vec::new(), Privacy::all_if(private), api.host.workers()), parts.map(|_| pack)))
}

/// Claims the blob as a part of a pack, replacing an earlier upload of that part. Returns whether the execution was
/// still open.
async fn claim_part(api: &Api, row: &Row, pack: &str, part: u32, blob: &Blob) -> Outcome<bool> {
    let claim =
        format!("UPDATE blobs SET pack = ?2, part = ?3, expires_at = NULL WHERE key = ?4 AND {IS_OPEN} RETURNING key");
    let replace = format!(
        "UPDATE blobs SET expires_at = ?5
         WHERE execution = ?1 AND pack = ?2 AND part = ?3 AND key != ?4 AND expires_at IS NULL AND {IS_OPEN}"
    );
    let replace = sql!(replace, row.id, pack, part, blob.key, api.now() + GRACE);
    api.execute(vec![sql!(claim, row.id, pack, part, blob.key), replace]).await
}

async fn check_pack(api: &Api, row: &Row, pack: Option<&str>, size: u64) -> Outcome<()> {
    let packs = merge::packs(api, row).await?;
    let held = pack.and_then(|pack| packs.get(pack)).map_or(0, |parts| parts.iter().map(|part| part.size).sum());
    let message = format!("the server has {} of the pack's {}", wording::size(held), wording::size(size));
    (held == size).then_some(()).ok_or_else(|| Fault::conflict("incomplete-pack", message, "send its parts first"))
}

/// The stored name of a pack. It depends on the sender, so that no shard can refer to another publisher's files.
fn own_pack(call: &Call, name: &str) -> Outcome<String> {
    Ok(digest(&format!("{}/{name}", call.caller()?.owner()))[..16].into())
}

fn closed(row: &Row) -> Fault {
    let message = if row.state == State::Lapsed { "ran past its deadline" } else { "has finished" };
    let hint = "give a key that is new for each attempt of the pipeline, and a timeout that all jobs can meet";
    Fault::conflict("finished", format!("the execution {message}, and takes no more results"), hint)
}
