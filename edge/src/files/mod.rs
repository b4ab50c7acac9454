//! Serves attachments and the log. No file may run script in the app's origin, so HTML is sandboxed, and whatever is
//! not a known image or video type is downloaded.

mod sandbox;
mod traces;

use axum::{
    body::Body,
    http::{HeaderValue, StatusCode, header},
    response::{IntoResponse, Response},
};
use serde::Serialize;
use serde_json::json;
use testprint_core::{
    Report,
    model::{Attachment, Text},
    store::{Audience, StoredFile},
};

pub use self::sandbox::view;
use crate::{
    Api, Fault, Outcome,
    call::{Call, disposition, json},
    protocol::{Span, escaped},
    publish, render,
    store::{Holdings, Place, Time, blobs, executions::Row},
};

/// An attachment as the API describes it.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct FileInfo {
    path: Text,
    name: String,
    media_type: Option<Text>,
    size: Option<u64>,
    url: String,
    opens: OpensAs,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
enum OpensAs {
    Image,
    Video,
    Page,
    Download,
}

impl FileInfo {
    fn new(execution: &str, path: Text, media_type: Option<Text>, place: &str) -> Self {
        let url = address(execution, &path);
        let (name, opens) = (name_of(&path).into(), OpensAs::of(media_type.as_ref()));
        Self { size: place.parse::<Place>().ok().map(|place| place.span.length), url, name, opens, path, media_type }
    }
}

impl OpensAs {
    fn of(media_type: Option<&Text>) -> Self {
        match media_type.map_or("", |media_type| media_type.split(';').next().unwrap_or_default().trim()) {
            "video/webm" | "video/mp4" => Self::Video,
            "text/html" => Self::Page,
            other if Attachment { media_type: Some(other.into()), ..Attachment::default() }.is_image() => Self::Image,
            _ => Self::Download,
        }
    }
}

pub fn address(execution: &str, path: &str) -> String {
    format!("/api/executions/{execution}/files/{}", escaped_path(path))
}

pub fn is_image(file: &StoredFile) -> bool {
    OpensAs::of(file.media_type.as_ref()) == OpensAs::Image
}

/// The files that the `#file-N` links in a report's page refer to, in order of `N`.
pub fn linked(report: &Report) -> Vec<FileInfo> {
    let id = report.id().to_string();
    let file = |Attachment { path, media_type, content, .. }: &Attachment| {
        FileInfo::new(&id, path.clone().unwrap_or_default(), media_type.clone(), content.file().unwrap_or_default())
    };
    report.attachments().iter().map(file).collect()
}

pub async fn stored(api: &Api, holdings: &Holdings, audience: Audience) -> Outcome<Vec<StoredFile>> {
    let stored = holdings.open(api).await?;
    stored.files(&holdings.read(api, stored.files_range()).await?, audience).map_err(Fault::internal)
}

pub async fn log(call: &Call) -> Outcome<Response> {
    let (row, caller) = (publish::find(&call.api, call.param("id"), true).await?, call.caller()?);
    let log = row
        .holdings
        .0
        .log
        .as_ref()
        .filter(|_| !row.hides_private_tests_from(caller))
        .ok_or_else(|| Fault::not_found("log"))?;
    check_expiry(&call.api, "the log", row.log_expired_at)?;
    let headers =
        [(header::CONTENT_TYPE, "text/plain; charset=utf-8".into()), (header::CONTENT_LENGTH, log.size.to_string())];
    Ok((headers, Body::from_stream(blobs::stream(&call.api, &log.key, 0..log.size).await?)).into_response())
}

pub async fn list(call: &Call) -> Outcome<Response> {
    let row = publish::find(&call.api, call.param("id"), true).await?;
    check_expiry(&call.api, "the attachments", row.files_expired_at)?;
    let files = stored(&call.api, &row.holdings.0, row.audience(Some(call.caller()?))).await?;
    let items: Vec<_> =
        files.into_iter().map(|file| FileInfo::new(&row.id, file.path, file.media_type, &file.place)).collect();
    // An `index.html` below another one is a page of that report, not a report of its own.
    let mut indexes: Vec<_> = items.iter().filter(|file| file.name == "index.html").collect();
    indexes.sort_by_key(|index| folder_of(&index.path));
    indexes.dedup_by(|inner, outer| outer.path.contains('/') && inner.path.starts_with(folder_of(&outer.path)));
    let report =
        |index: &&FileInfo| json!({ "folder": folder_of(&index.path).trim_end_matches('/'), "url": index.url });
    json(json!({ "reports": indexes.iter().map(report).collect::<Vec<_>>(), "items": items }))
}

pub async fn open(call: &Call) -> Outcome<Response> {
    let (api, caller) = (&call.api, call.caller()?);
    let row = publish::find(api, call.param("id"), true).await?;
    let file = find(api, &row, row.audience(Some(caller)), call.param("path")).await?;
    let opens = OpensAs::of(file.media_type.as_ref());
    if opens == OpensAs::Page {
        return sandbox::enter(call, &row, &file.path).await;
    }
    let media_type = file.media_type.as_deref().and_then(|it| it.parse().ok());
    let media_type = media_type.unwrap_or(HeaderValue::from_static("application/octet-stream"));
    let (name, kind) = (name_of(&file.path), if opens == OpensAs::Download { "attachment" } else { "inline" });
    let mut response = ([disposition(kind, name)], send(call, &row, &file, media_type)?).into_response();
    if opens != OpensAs::Download {
        // A browser wraps an image or video in a page that it generates, which the default sandbox policy would break.
        let policy =
            HeaderValue::from_static("default-src 'none'; img-src 'self'; media-src 'self'; style-src 'unsafe-inline'");
        response.headers_mut().insert(header::CONTENT_SECURITY_POLICY, policy);
    }
    Ok(response)
}

async fn find(api: &Api, row: &Row, audience: Audience, path: &str) -> Outcome<StoredFile> {
    let files = stored(api, &row.holdings.0, audience).await?;
    let file = files.into_iter().find(|file| *file.path == *path).ok_or_else(|| Fault::not_found("file"))?;
    check_expiry(api, "the attachments", row.files_expired_at)?;
    Ok(file)
}

/// The whole file, or the one range that is asked for.
fn send(call: &Call, row: &Row, file: &StoredFile, media_type: HeaderValue) -> Outcome<Response> {
    let Place { pack, span: whole } = place_of(file)?;
    let ranges = call.header(header::RANGE).and_then(|range| http_range_header::parse_range_header(range).ok());
    let (status, span, range) = match ranges.map(|ranges| ranges.validate(whole.length)).as_ref().map(Result::as_deref)
    {
        Some(Ok([range])) => {
            let span = Span { offset: whole.offset + range.start(), length: range.end() - range.start() + 1 };
            (
                StatusCode::PARTIAL_CONTENT,
                span,
                Some(format!("bytes {}-{}/{}", range.start(), range.end(), whole.length)),
            )
        }
        Some(Err(_)) => {
            let (status, hint) = (StatusCode::RANGE_NOT_SATISFIABLE, "ask for a range within it");
            let fault = Fault::new(status, "invalid-range", format!("the file has {} bytes", whole.length), hint);
            return Ok(([(header::CONTENT_RANGE, format!("bytes */{}", whole.length))], fault).into_response());
        }
        _ => (StatusCode::OK, whole, None),
    };
    let headers = [
        (header::CONTENT_TYPE, media_type),
        (header::CONTENT_LENGTH, span.length.into()),
        (header::ACCEPT_RANGES, HeaderValue::from_static("bytes")),
    ];
    let body = Body::from_stream(row.holdings.0.file(&call.api, &Place { pack, span })?);
    Ok((status, headers, range.map(|range| [(header::CONTENT_RANGE, range)]), body).into_response())
}

fn place_of(file: &StoredFile) -> Outcome<Place> {
    file.place.parse().map_err(|()| Fault::internal("a file has no place"))
}

fn check_expiry(api: &Api, what: &str, time: Option<Time>) -> Outcome<()> {
    time.map_or(Ok(()), |Time(time)| {
        let message = format!(
            "{what} expired on {}",
            testprint_core::wording::ENGLISH.date(&render::day(time, api.config().zone).0)
        );
        Err(Fault::new(StatusCode::GONE, "expired", message, "pin an execution to keep its attachments and its log"))
    })
}

pub fn name_of(path: &str) -> &str {
    &path[folder_of(path).len()..]
}

fn folder_of(path: &str) -> &str {
    &path[..path.rfind('/').map_or(0, |slash| slash + 1)]
}

fn escaped_path(path: &str) -> String {
    path.split('/').map(escaped).collect::<Vec<_>>().join("/")
}
