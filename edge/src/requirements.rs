//! The routes that upload, describe and remove a release's list of requirements.

use axum::{http::header, response::Response};
use serde::Deserialize;
use testprint_core::{
    model::{ReleaseLabel, RequirementList, Text},
    wording,
};

use crate::{
    Fault, Outcome,
    call::{Call, json, no_content, wrong_body_length},
    form,
    store::requirement_lists,
};

/// The estimated memory to read a file: for each byte, for each byte that a zip unpacks to, and for each line that can
/// be a whole requirement.
const BYTE_FACTOR: u64 = 5;
const UNPACKED_FACTOR: u64 = 8;
const LINE_BYTES: u64 = 1000;
const MARGIN: u64 = 2 << 20;

pub async fn show(call: &Call) -> Outcome<Response> {
    json(requirement_lists::find(&call.api, &release(call)?).await?.ok_or_else(no_list)?)
}

/// The body is one file, or a form with several. Together they replace the release's list.
pub async fn upload(call: &Call) -> Outcome<Response> {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Params {
        filename: Option<String>,
    }
    let (api, release, Params { filename }) = (&call.api, release(call)?, call.query()?);
    if call.header(header::CONTENT_ENCODING).is_some_and(|it| it != "identity") {
        return Err(Fault::invalid("the body is compressed").hint("send the file as it is: curl --form file=@FILE"));
    }
    let (length, limit) = (call.required_length()?, u64::from(api.settings().limits.result_file_mib) << 20);
    let hint = "leave out the columns that reports do not show, or raise `result-file-mib` under [limits]";
    if length > limit {
        return Err(Fault::too_large(format!("the list is larger than {}", wording::size(limit)), hint));
    }
    let mut lease = api.server.memory.lease();
    lease.resize(api, BYTE_FACTOR * length + MARGIN).await?;
    let body = call.bytes(length as usize, hint).await?;
    if body.len() as u64 != length {
        return Err(wrong_body_length());
    }
    let files = match call.header(header::CONTENT_TYPE).filter(|it| it.to_ascii_lowercase().starts_with("multipart/")) {
        Some(content_type) => form::files(content_type, &body)?,
        None => vec![(filename.unwrap_or_else(|| "requirements".into()), &body[..])],
    };
    let files: Vec<_> = files.iter().map(|(name, bytes)| (name.as_str(), *bytes)).collect();
    let needed = files.iter().map(|(_, bytes)| estimated_memory(bytes)).fold(MARGIN, u64::saturating_add);
    lease.resize(api, needed.saturating_add(body.capacity() as u64)).await?;
    let list = RequirementList::read(&files, api.settings())?;
    json(requirement_lists::replace(api, &release, list, &call.caller()?.name).await?)
}

pub async fn remove(call: &Call) -> Outcome<Response> {
    requirement_lists::remove(&call.api, &release(call)?).await?.then(no_content).ok_or_else(no_list)
}

fn release(call: &Call) -> Outcome<ReleaseLabel> {
    Text::trimmed(call.param("release")).map(Into::into).ok_or_else(|| Fault::invalid("the release has no name"))
}

fn no_list() -> Fault {
    Fault::not_found("list of requirements").hint("check the release, or upload a list for it with PUT")
}

fn estimated_memory(bytes: &[u8]) -> u64 {
    if let Some(unpacked) = RequirementList::unpacked_size(bytes) {
        return unpacked.saturating_mul(UNPACKED_FACTOR);
    }
    let is_xml = bytes.iter().find(|byte| byte.is_ascii_graphic()) == Some(&b'<');
    let lines = [b'\n', b'\r'].map(|end| memchr::memchr_iter(end, bytes).count() as u64).into_iter().max();
    BYTE_FACTOR * bytes.len() as u64 + LINE_BYTES * lines.filter(|_| !is_xml).unwrap_or_default()
}
