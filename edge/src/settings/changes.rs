//! The routes with which an administrator reads and stores the settings and the logo.

use axum::{http::StatusCode, response::Response};
use serde::{Deserialize, Serialize};
use serde_json::json;
use testprint_core::{Code, Error, Settings};

use super::{Name, logo};
use crate::{
    Fault, Outcome,
    api::sql,
    call::{Call, json, no_content},
    config,
    store::Time,
};

const MAX_TEXT: usize = 512 << 10;
/// The largest logo that still fits in a D1 row as base64.
const MAX_LOGO: usize = 1 << 20;
/// The revision while nothing is stored.
const HOST_REVISION: &str = "host";

#[derive(Serialize, Deserialize)]
#[serde(rename_all(serialize = "camelCase"))]
struct Change {
    #[serde(skip_serializing)]
    name: Name,
    #[serde(skip_serializing)]
    revision: String,
    #[serde(skip_serializing)]
    value: String,
    changed_at: Time,
    changed_by: String,
}

pub async fn show(call: &Call) -> Outcome<Response> {
    let (config, changes) = (call.api.config(), call.api.rows::<Change>(sql!("SELECT * FROM settings")).await?);
    let [text, logo] = [Name::Text, Name::Logo].map(|name| changes.iter().find(|change| change.name == name));
    let applied = call.api.settings().brand.logo.clone().filter(|logo| logo.starts_with("data:"));
    json(json!({
        "text": text.map_or(&config.settings_text, |text| &text.value),
        "revision": text.map_or(HOST_REVISION, |text| &text.revision),
        "stored": text,
        "logo": applied.or_else(|| logo::data_url(config.logo.as_ref()?)),
        "storedLogo": logo,
    }))
}

pub async fn store_text(call: &Call) -> Outcome<Response> {
    #[derive(Deserialize)]
    struct Params {
        revision: Option<String>,
    }
    let Params { revision } = call.query()?;
    let bytes = call.bytes(MAX_TEXT, "store the logo by itself, at /api/settings/logo").await?;
    let text =
        String::from_utf8(bytes).map_err(|_| Fault::invalid("the settings are not UTF-8").hint("save them so"))?;
    check(&text).map_err(|error| {
        let hint = error.hint.as_deref().unwrap_or("correct them, and send them again");
        Fault::new(StatusCode::BAD_REQUEST, "invalid-settings", &error, hint)
    })?;
    store(call, Name::Text, text, revision).await
}

pub async fn store_logo(call: &Call) -> Outcome<Response> {
    let bytes = call.bytes(MAX_LOGO, "make the logo smaller: a report shows it a few centimetres wide").await?;
    store(call, Name::Logo, logo::checked(&call.api, &bytes).await?, None).await
}

pub async fn remove_text(call: &Call) -> Outcome<Response> {
    remove(call, Name::Text).await
}

pub async fn remove_logo(call: &Call) -> Outcome<Response> {
    remove(call, Name::Logo).await
}

fn check(text: &str) -> Result<(), Error> {
    let settings = Settings::parse(text).map_err(|error| error.in_file("testprint.toml"))?;
    testprint_core::wording::Language::check(&settings)?;
    let refused = |key, hint| {
        Err(Error::new(Code::InvalidSettings, format!("`{key}` is a path, and stored settings have no files"))
            .hint(hint))
    };
    if settings.brand.logo.as_ref().is_some_and(|logo| !logo.starts_with("data:")) {
        return refused("brand.logo", "leave that line out, and store the logo by itself");
    } else if settings.chromium.stylesheet.is_some() {
        return refused("chromium.stylesheet", "give its text as `chromium.css`");
    }
    config::check_settings(&settings)
}

/// Stores the value. With a `revision`, fails unless that is still the current one.
async fn store(call: &Call, name: Name, value: String, revision: Option<String>) -> Outcome<Response> {
    let api = &call.api;
    let write = sql!(
        "INSERT OR REPLACE INTO settings (name, revision, changed_at, changed_by, value) SELECT ?1, ?2, ?3, ?4, ?5
         WHERE ?6 IS NULL OR ?6 = coalesce((SELECT revision FROM settings WHERE name = ?1), ?7) RETURNING name",
        name,
        api.random::<10>()?,
        api.now(),
        call.caller()?.name,
        value,
        revision,
        HOST_REVISION,
    );
    if !api.execute(vec![write]).await? {
        let message = "someone has changed the settings since you read them";
        return Err(Fault::conflict("changed", message, "copy your changes, read the settings again, and put them in"));
    }
    Ok(no_content())
}

async fn remove(call: &Call, name: Name) -> Outcome<Response> {
    call.api.execute(vec![sql!("DELETE FROM settings WHERE name = ?1", name)]).await?;
    Ok(no_content())
}
