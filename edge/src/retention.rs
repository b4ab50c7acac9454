//! Expiry, pinning and deletion. Attachments and logs expire, but results stay until their execution is deleted.

use axum::{
    http::{Method, StatusCode},
    response::Response,
};
use serde::Serialize;
use serde_json::{Value, json};

use crate::{
    Api, Fault, Outcome,
    api::sql,
    call::{Call, json, no_content, no_content_if},
    publish,
    store::{
        blobs,
        executions::{self, Row},
        history,
    },
};

/// Limits on one clean-up, because a Worker's calls are limited. The next hour's clean-up continues the work.
const MAX_OVERDUE: usize = 20;
const ROUNDS: usize = 5;

/// Matches a suite's latest execution that failed, timed out or ended in an error. Its files do not expire.
const LATEST_PROBLEM: &str = "status IN ('failed', 'timeout', 'error') AND NOT EXISTS (
    SELECT 1 FROM executions later
    WHERE later.status IN ('failed', 'timeout', 'error') AND later.name_key = executions.name_key
      AND later.environment_key IS executions.environment_key AND later.device_key IS executions.device_key
      AND (later.started_at, later.published_at) > (executions.started_at, executions.published_at))";

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Cleaned {
    attachments_expired: usize,
    logs_expired: usize,
    blobs_deleted: usize,
    timed_out: usize,
    histories_added: usize,
}

impl Api {
    /// The clean-up that a host runs every hour. Its outcome is logged.
    pub async fn clean_up(&self) {
        let mut api = self.clone();
        let outcome = async {
            api.prepare().await?;
            api.refresh_settings().await?;
            sweep(&api).await
        };
        let outcome = outcome.await.map_err(|fault| fault.to_string());
        let (cleaned, error) = (outcome.as_ref().ok(), outcome.as_ref().err());
        self.host.log(json!({ "time": self.clock(), "cleanup": cleaned, "calls": self.calls(), "queries": self.queries(), "error": error }));
    }

    /// Deletes all unused blobs at once. Safe only in the store's sole process, before it takes requests, when no blob
    /// is being read or written.
    pub async fn collect_all(&self) -> Outcome<()> {
        blobs::collect(self, 1 << 52, usize::MAX).await.map(drop)
    }
}

pub async fn clean_up(call: &Call) -> Outcome<Response> {
    json(sweep(&call.api).await?)
}

pub async fn pin(call: &Call) -> Outcome<Response> {
    let pinned = u8::from(call.head.method == Method::PUT);
    let pin = sql!("UPDATE executions SET pinned = ?2 WHERE id = ?1 RETURNING id", call.param("id"), pinned);
    no_content_if(call.api.execute(vec![pin]).await?, "execution")
}

pub async fn delete(call: &Call) -> Outcome<Response> {
    let api = &call.api;
    let row = executions::find(api, call.param("id")).await?;
    if !row.may_be_deleted_by(call.caller()?) {
        return Err(Fault::forbidden("another user published this execution", "ask them, or an administrator"));
    }
    // Delete its links too, or they would work again if the same results were published again.
    let links = "DELETE FROM credentials
                 WHERE kind IN ('share', 'view') AND instr(coalesce(scope ->> 'execution', scope ->> 'run'), substr(?1, 6))";
    // Skip blobs that expire after the grace period: they may still be uploading.
    let release = "UPDATE blobs SET expires_at = 0 WHERE execution = ?1 AND coalesce(expires_at, 0) <= ?2";
    api.execute(vec![
        sql!("DELETE FROM executions WHERE id = ?1", row.id),
        sql!(release, row.id, api.now() + blobs::GRACE),
        sql!(links, row.id),
    ])
    .await?;
    blobs::collect(api, 0, 1).await?;
    Ok(no_content())
}

async fn sweep(api: &Api) -> Outcome<Cleaned> {
    let (now, config) = (api.now(), api.config());
    let attachments_expired = expire(api, "files", now - config.attachment_life).await?;
    let logs_expired = expire(api, "log", now - config.log_life).await?;
    let expired = sql!("DELETE FROM credentials WHERE expires_at <= ?1", now);
    api.execute([expired].into_iter().chain(history::prune(api)).collect()).await?;
    let blobs_deleted = blobs::collect(api, now, ROUNDS).await?;

    let overdue = "SELECT * FROM executions WHERE state = 'open' AND deadline <= ?1 ORDER BY random() LIMIT ?2";
    let overdue: Vec<Row> = api.rows(sql!(overdue, now, MAX_OVERDUE)).await?;
    let mut timed_out = 0;
    for row in overdue {
        let id = row.id.clone();
        match publish::up_to_date(api, row, false).await {
            Ok(_) => timed_out += 1,
            Err(fault) if fault.status == StatusCode::SERVICE_UNAVAILABLE => break,
            Err(fault) => api.host.log(json!({ "time": api.clock(), "id": id, "error": fault.to_string() })),
        }
    }
    let histories_added = history::add_missing(api).await?;
    Ok(Cleaned { attachments_expired, logs_expired, blobs_deleted, timed_out, histories_added })
}

/// Marks the executions as expired and releases their blobs in one transaction. Returns how many executions.
async fn expire(api: &Api, kind: &'static str, published_before: i64) -> Outcome<usize> {
    let holders = "SELECT execution FROM blobs WHERE expires_at IS NULL AND kind = ?1";
    let mark = format!(
        "UPDATE executions SET {kind}_expired_at = ?3
         WHERE id IN ({holders}) AND state != 'open' AND published_at <= ?2 AND NOT pinned AND NOT ({LATEST_PROBLEM})
         RETURNING id"
    );
    let release = format!(
        "UPDATE blobs SET expires_at = 0 WHERE expires_at IS NULL AND kind = ?1
           AND (SELECT {kind}_expired_at FROM executions WHERE id = execution) IS NOT NULL"
    );
    Ok(api.batch::<Value>(vec![sql!(mark, kind, published_before, api.now()), sql!(release, kind)]).await?.len())
}
