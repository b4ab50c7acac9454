//! Writes, reads and garbage-collects blobs. Each blob has a row in the `blobs` table.

use std::ops::Range;

use bytes::Bytes;
use futures_util::{StreamExt, TryStreamExt, stream};
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::{
    Api, Chunks, Fault, Outcome,
    api::sql,
    call::wrong_body_length,
    config::{DAY, MINUTE},
};

/// How long a new blob may stay unclaimed before it is deleted. No request takes this long.
const UNCLAIMED: i64 = DAY;
/// How long a replaced blob is kept, for the requests that are still reading it.
pub const GRACE: i64 = 10 * MINUTE;
/// The most keys that R2 deletes in one call.
const BATCH: usize = 1000;

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Results,
    Log,
    Shard,
    /// A part of a pack.
    Files,
    /// What another server sent to be printed.
    Print,
    /// A release's list, which belongs to no execution.
    Requirements,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Blob {
    pub key: String,
    pub size: u64,
}

/// Stores a blob. The clean-up deletes it unless a transaction claims it by clearing its `expires_at`.
pub async fn put(api: &Api, execution: &str, kind: Kind, size: u64, chunks: Chunks) -> Outcome<Blob> {
    let key = api.random::<16>()?;
    let list = "INSERT INTO blobs (key, execution, kind, size, expires_at) VALUES (?1, ?2, ?3, ?4, ?5)";
    api.execute(vec![sql!(list, key, execution, kind, size, api.now() + UNCLAIMED)]).await?;
    if let Err(fault) = api.blobs().put(&key, size, exactly(chunks, size, wrong_body_length)).await {
        // Expire the row now, or on a full disk a row would pile up for each failed try.
        _ = api.execute(vec![sql!("UPDATE blobs SET expires_at = 0 WHERE key = ?1", key)]).await;
        return Err(fault);
    }
    Ok(Blob { key, size })
}

pub async fn put_bytes(api: &Api, execution: &str, kind: Kind, bytes: impl Into<Bytes>) -> Outcome<Blob> {
    let bytes = bytes.into();
    put(api, execution, kind, bytes.len() as u64, stream::iter([Ok(bytes)]).boxed()).await
}

pub async fn stream(api: &Api, key: &str, range: Range<u64>) -> Outcome<Chunks> {
    if range.is_empty() {
        return Ok(stream::empty().boxed());
    }
    let length = range.end - range.start;
    let lost = || Fault::internal("a blob is missing or cut off: it was just deleted, or the store is damaged");
    Ok(exactly(api.blobs().get(key, range).await?.ok_or_else(lost)?, length, lost))
}

pub async fn read(api: &Api, key: &str, range: Range<u64>) -> Outcome<Vec<u8>> {
    let length = range.end.saturating_sub(range.start);
    gather(stream(api, key, range).await?, length).await
}

pub async fn gather(mut chunks: Chunks, length: u64) -> Outcome<Vec<u8>> {
    let mut bytes = Vec::with_capacity(length as usize);
    while let Some(chunk) = chunks.try_next().await? {
        bytes.extend_from_slice(&chunk);
    }
    Ok(bytes)
}

/// Fails as soon as there are more bytes than `size`, or at their end if there were fewer.
pub fn exactly(chunks: Chunks, size: u64, fault: fn() -> Fault) -> Chunks {
    let next = move |(mut chunks, left): (Chunks, u64)| async move {
        match chunks.try_next().await? {
            Some(chunk) => Ok(Some((left.checked_sub(chunk.len() as u64).ok_or_else(fault)?, chunk))),
            None if left == 0 => Ok(None),
            None => Err(fault()),
        }
        .map(|next| next.map(|(left, chunk)| (chunk, (chunks, left))))
    };
    stream::try_unfold((chunks, size), next).boxed()
}

/// Deletes the unused blobs that expire by `time`, in at most `rounds` of three calls. Returns how many.
pub async fn collect(api: &Api, time: i64, rounds: usize) -> Outcome<usize> {
    let mut count = 0;
    for _ in 0..rounds {
        let due = sql!("SELECT key, size FROM blobs WHERE expires_at <= ?1 LIMIT ?2", time, BATCH);
        let keys: Vec<_> = api.rows::<Blob>(due).await?.into_iter().map(|blob| blob.key).collect();
        delete(api, &keys).await?;
        count += keys.len();
        if keys.len() < BATCH {
            break;
        }
    }
    Ok(count)
}

/// Deletes the blobs before their rows, so that a crash in between leaves no blob without a row.
pub async fn delete(api: &Api, keys: &[String]) -> Outcome<()> {
    if !keys.is_empty() {
        api.blobs().delete(keys).await?;
        let unlist = "DELETE FROM blobs WHERE key IN (SELECT value FROM json_each(?1))";
        api.execute(vec![sql!(unlist, json!(keys).to_string())]).await?;
    }
    Ok(())
}
