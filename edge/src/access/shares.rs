//! Links that open one report to anyone who has them.

use axum::response::Response;
use serde::{Deserialize, Serialize};
use serde_json::json;
use testprint_core::{
    AuthorKind, Zone,
    model::{Label, Labels, ReleaseLabel, Text},
};

use super::{Credential, Kind};
use crate::{
    Api, Fault, Outcome, Statement,
    api::sql,
    call::{Call, created, json, no_content_if},
    config::DAY,
    exports,
    store::{Json, Time},
};

const DEFAULT_DAYS: f64 = 7.0;
const MAX_DAYS: f64 = 365.0;

/// What a share link opens. Exactly one of `execution`, `run` and `release` is set.
#[derive(Serialize, Deserialize)]
pub struct Shared {
    pub execution: Option<String>,
    pub run: Option<String>,
    pub release: Option<ReleaseLabel>,
    pub previous: Option<ReleaseLabel>,
    pub environment: Option<Label>,
    /// The release report has its appendix. Only the link's maker chooses this, as it shows every screenshot.
    #[serde(default)]
    pub appendix: bool,
    pub tz: Option<Zone>,
    /// The link's title in lists. The server sets it.
    pub title: Option<Text>,
}

#[derive(Deserialize)]
struct Share {
    id: String,
    name: String,
    created_at: Time,
    expires_at: Time,
    scope: Json<Shared>,
    /// The labels of the shared execution, or of the shared run's execution.
    labels: Option<Json<Labels>>,
    started_at: Option<Time>,
}

impl Share {
    fn describe(self) -> serde_json::Value {
        let Self { id, name, created_at, expires_at, scope, labels, started_at } = self;
        let Shared { execution, run, release, previous, environment, appendix, title, tz: _ } = scope.0;
        json!({
            "id": id,
            "title": title,
            "execution": execution,
            "run": run,
            "release": release,
            "previous": previous,
            "environment": environment,
            "appendix": appendix,
            "labels": labels,
            "startedAt": started_at,
            "createdBy": name,
            "createdAt": created_at,
            "expiresAt": expires_at,
        })
    }
}

pub async fn create(call: &Call) -> Outcome<Response> {
    #[derive(Deserialize)]
    struct Asked {
        #[serde(flatten)]
        shared: Shared,
        days: Option<f64>,
    }
    let (api, caller, Asked { mut shared, days }) = (&call.api, call.caller()?, call.json().await?);
    let days = Some(days.unwrap_or(DEFAULT_DAYS)).filter(|days| *days > 0.0 && *days <= MAX_DAYS);
    let life = (days.ok_or_else(|| Fault::invalid(format!("a link lasts up to {MAX_DAYS} days")))? * DAY as f64) as i64;
    shared.title = Some(exports::shared_title(api, &shared).await?);

    // The link is deleted together with the user or token that made it.
    let parent = (!matches!(caller.kind, AuthorKind::User)).then_some(&*caller.root);
    let (user, name, scope) = (caller.user.as_deref(), Some(&*caller.name), Some(json!(shared).to_string()));
    let link = Credential { kind: Kind::Share, user, parent, name, role: None, scope, life: Some(life) }.issue(api)?;
    api.execute(vec![link.insert]).await?;

    let made = select(api, sql!("links.id = ?1", link.id)).await?.pop();
    let mut share = made.ok_or_else(|| Fault::not_found("share link"))?.describe();
    let url = format!("{}/share/{}", call.base_url()?.as_str(), link.secret);
    (share["pdfUrl"], share["url"]) = (format!("{url}/report.pdf").into(), url.into());
    created(share)
}

pub async fn list(call: &Call) -> Outcome<Response> {
    let caller = call.caller()?;
    let own = "expires_at > ?1 AND (?2 OR coalesce(user, parent) = ?3)";
    let shares = select(&call.api, sql!(own, call.api.now(), u8::from(caller.is_administrator()), caller.owner()));
    json(json!({ "items": shares.await?.into_iter().map(Share::describe).collect::<Vec<_>>() }))
}

pub async fn revoke(call: &Call) -> Outcome<Response> {
    let caller = call.caller()?;
    let revoke = sql!(
        "DELETE FROM credentials WHERE id = ?1 AND kind = 'share' AND (?2 OR coalesce(user, parent) = ?3) RETURNING id",
        call.param("id"),
        u8::from(caller.is_administrator()),
        caller.owner(),
    );
    no_content_if(call.api.execute(vec![revoke]).await?, "share link")
}

/// The links that meet a condition, the latest first.
async fn select(api: &Api, condition: Statement) -> Outcome<Vec<Share>> {
    // `run_HASH_NUMBER` is a run of `exec_HASH`.
    let execution =
        "coalesce(scope ->> 'execution', 'exec_' || rtrim(rtrim(substr(scope ->> 'run', 5), '0123456789'), '_'))";
    let text = format!(
        "SELECT links.id, links.name, created_at, expires_at, scope, card -> '$.labels' AS labels, started_at
         FROM credentials links LEFT JOIN executions ON executions.id = {execution}
         WHERE kind = 'share' AND {} ORDER BY created_at DESC",
        condition.text,
    );
    api.rows(Statement { text, ..condition }).await
}
