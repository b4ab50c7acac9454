//! The public routes: the app's files, the OpenAPI document and the health check.

use std::collections::BTreeMap;

use axum::{
    body::Body,
    http::header,
    response::{IntoResponse, Response},
};
use futures_util::{StreamExt, TryStreamExt, stream};
use serde::Deserialize;
use serde_json::json;

use crate::{
    Api, Fault, Outcome,
    call::{Call, disposition, json},
    store::blobs,
};

pub const OPENAPI: &str = include_str!("../openapi.json");
/// For a server that was built without the app.
const PLAIN_PAGE: &str = include_str!("plain.html");

/// The rest of a page's Content Security Policy is in its own `<meta>` element.
const PAGE_POLICY: (header::HeaderName, &str) = (header::CONTENT_SECURITY_POLICY, "frame-ancestors 'none'");

/// The site's `parts.json`.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Parts {
    /// The address and the size of each font.
    fonts: BTreeMap<String, (String, u64)>,
    /// `testprint.html` in pieces, as it is larger than Cloudflare lets an asset be.
    one_file: Vec<String>,
}

/// The database needs no check here, because the request has already read the settings from it.
pub async fn health(call: &Call) -> Outcome<Response> {
    call.api.blobs().check_room()?;
    json(json!({ "status": "ok", "version": env!("CARGO_PKG_VERSION") }))
}

pub async fn openapi(_: &Call) -> Outcome<Response> {
    Ok(([(header::CONTENT_TYPE, "application/json")], OPENAPI).into_response())
}

pub async fn one_file(call: &Call) -> Outcome<Response> {
    let body = match call.api.host.site("testprint.html").await? {
        Some(whole) => whole,
        None => one_file_from_pieces(call.api.clone()).await?,
    };
    let headers = [(header::CONTENT_TYPE, "text/html; charset=utf-8"), PAGE_POLICY];
    Ok((headers, [disposition("inline", "testprint.html")], body).into_response())
}

async fn one_file_from_pieces(api: Api) -> Outcome<Body> {
    let pieces = stream::iter(parts(&api).await?.one_file).then(move |address| {
        let api = api.clone();
        async move { Ok::<_, Fault>(required(&api, &address).await?.into_data_stream().map_err(Fault::internal)) }
    });
    Ok(Body::from_stream(pieces.try_flatten()))
}

/// Serves the app's files, for any path that matches no route.
pub async fn file(call: &Call) -> Outcome<Response> {
    let (host, path) = (&call.api.host, call.head.uri.path().trim_start_matches('/'));
    if matches!(path, "" | "index.html") {
        let page = match host.site("index.html").await? {
            Some(body) => String::from_utf8_lossy(&gather(body, 0).await?).into_owned(),
            None => PLAIN_PAGE.into(),
        };
        let page = page.replace("<!-- server -->", r#"<meta name="testprint-server" content="1">"#);
        return Ok(([(header::CONTENT_TYPE, "text/html; charset=utf-8"), PAGE_POLICY], page).into_response());
    }
    let is_plain =
        |name: &str| !name.starts_with('.') && name.bytes().all(|b| b.is_ascii_alphanumeric() || b"._-".contains(&b));
    let missing = || Fault::not_found("route").hint("/api/openapi.json lists the routes");
    path.strip_prefix("assets/").filter(|name| is_plain(name)).ok_or_else(missing)?;
    let compressed = if accepts_brotli(call) { host.site(&format!("{path}.br")).await? } else { None };
    let encoding = compressed.is_some().then_some([(header::CONTENT_ENCODING, "br")]);
    let body = match compressed {
        Some(body) => body,
        None => host.site(path).await?.ok_or_else(missing)?,
    };
    let media_type = mime_guess::from_path(path).first_or_octet_stream();
    // An asset's name contains its digest, so it can be cached for ever.
    let cache = (header::CACHE_CONTROL, "public, max-age=31536000, immutable");
    let headers = [(header::CONTENT_TYPE, media_type.as_ref()), (header::VARY, "accept-encoding"), cache, PAGE_POLICY];
    Ok((headers, encoding, body).into_response())
}

/// Browsers list `br` with no weight. A client that gives one may mean “never”, and gets the plain file.
fn accepts_brotli(call: &Call) -> bool {
    call.header(header::ACCEPT_ENCODING).is_some_and(|codings| codings.split(',').any(|coding| coding.trim() == "br"))
}

pub async fn font(api: &Api, name: &str) -> Outcome<Vec<u8>> {
    let found = parts(api).await?.fonts.remove(name);
    let (address, size) = found.ok_or_else(|| Fault::internal(format!("the site has no {name}")))?;
    gather(required(api, &address).await?, size).await
}

async fn parts(api: &Api) -> Outcome<Parts> {
    let body = api.host.site("parts.json").await?.ok_or_else(|| {
        Fault::not_found("file").hint("this server has no app: build it with `./task web`, and give it with --app")
    })?;
    serde_json::from_slice(&gather(body, 0).await?).map_err(Fault::internal)
}

async fn required(api: &Api, address: &str) -> Outcome<Body> {
    api.host.site(address).await?.ok_or_else(|| Fault::internal(format!("the site has no {address}")))
}

async fn gather(body: Body, size: u64) -> Outcome<Vec<u8>> {
    blobs::gather(body.into_data_stream().map_err(Fault::internal).boxed(), size).await
}
