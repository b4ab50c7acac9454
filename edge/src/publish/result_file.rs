//! Reads a result file in a request's body into a report.

use std::collections::BTreeMap;

use axum::http::header;
use bytes::Bytes;
use futures_util::TryStreamExt;
use serde::Deserialize;
use testprint_core::{
    ImportOptions, NoFiles, Report, Shard, Zone, files,
    model::{Labels, Text, Timestamp},
};

use crate::{
    Api, Fault, Outcome,
    call::{Call, parse_query, wrong_body_length},
    memory::Lease,
    protocol::{PART, PackLayout},
    store::{
        Place,
        blobs::{self, Blob, Kind},
    },
};

/// The estimated memory for each XML element or JSON object, apart from its text.
const NODE_BYTES: u64 = 220;
/// The same for each line of a format such as TAP or CSV, in which one line can be a whole test.
const LINE_BYTES: u64 = 4 * NODE_BYTES;
/// The memory for each byte that is unpacked. Its nodes cannot be counted before there is memory to unpack it.
const UNPACKED_FACTOR: u64 = 4;
const MARGIN: u64 = 2 << 20;

/// The query of a publish request. Unknown parameters are refused, because ignoring a misspelt `exitCode` could hide a
/// failure.
#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct PublishParams {
    #[serde(skip)]
    labels: Labels,
    started_at: Option<Timestamp>,
    exit_code: Option<i32>,
    expect_shards: Option<usize>,
    min_tests: Option<u64>,
    input_tz: Option<Zone>,
    filename: Option<String>,
    #[serde(default)]
    pub private: bool,
    pub pack: Option<String>,
    #[serde(default)]
    pub pack_size: u64,
}

impl PublishParams {
    /// Accepts names in camel case, or with hyphens as on the command line.
    pub fn of(call: &Call) -> Outcome<Self> {
        if call.has_blank("private") {
            return Err(Fault::invalid("`private` has no value").hint("give private=true or private=false"));
        }
        let capital =
            |word: &str| word.chars().take(1).flat_map(char::to_uppercase).chain(word.chars().skip(1)).collect();
        let camel = |name: &str| -> String {
            name.split('-').take(1).map(String::from).chain(name.split('-').skip(1).map(capital)).collect()
        };
        let given = call.query::<Vec<(String, String)>>()?.into_iter();
        let mut given: BTreeMap<_, _> = given.map(|(name, value)| (camel(&name), value)).collect();
        let labels = Labels::from_names(|name| given.remove(name).map(Text::from));
        let rest = serde_urlencoded::to_string(given).map_err(Fault::internal)?;
        Ok(Self { labels, ..parse_query(rest.split('&').collect())? })
    }
}

/// Returns the report with the lease for its memory.
pub async fn read(call: &Call, params: &PublishParams) -> Outcome<(Report, Lease)> {
    let PublishParams { ref labels, started_at, exit_code, expect_shards, min_tests, input_tz, ref filename, .. } =
        *params;
    let api = &call.api;
    let is_form = call.header(header::CONTENT_TYPE).is_some_and(|it| it.starts_with("multipart/"));
    if is_form || call.header(header::CONTENT_ENCODING).is_some_and(|it| it != "identity") {
        return Err(Fault::invalid("the body is a form, or is compressed")
            .hint("send the file as it is: curl --data-binary @FILE"));
    }
    let suggest_cli = |fault: Fault| match fault.is_too_large() {
        true => fault.hint("use `testprint publish`, which reads the results where they are"),
        false => fault,
    };
    let mut lease = api.server.memory.lease();
    let bytes = body(call, &mut lease).await.map_err(suggest_cli)?;
    if files::holds_files(&bytes) {
        return Err(Fault::invalid("the body is an archive").hint("send one result file, or use `testprint publish`"));
    }
    lease.resize(api, estimated_memory(&bytes).saturating_add(bytes.capacity() as u64)).await.map_err(suggest_cli)?;

    let (settings, workers) = (api.settings(), api.host.workers());
    let name = filename.as_deref().map_or("results", testprint_core::model::file_name);
    let shard = Shard::read(name, &bytes, settings, workers);
    drop(bytes);
    let options = ImportOptions {
        labels: labels.clone(),
        started_at,
        exit_code,
        expect_shards,
        min_tests,
        input_tz,
        ..ImportOptions::default()
    };
    Ok((Report::import(vec![shard], &NoFiles, options, api.clock(), settings, workers)?, lease))
}

/// The memory that reading a result file takes, apart from the file itself.
fn estimated_memory(bytes: &[u8]) -> u64 {
    let (size, unpacked) = (bytes.len() as u64, Shard::unpacked_size(bytes));
    let opened = memchr::memchr2_iter(b'<', b'{', bytes).filter(|at| bytes.get(at + 1) != Some(&b'/'));
    // The search passes over a byte order mark, and the zero bytes of UTF-16.
    let has_nodes = matches!(bytes.iter().find(|byte| byte.is_ascii_graphic()), Some(b'<' | b'{' | b'['));
    let lines = || [b'\n', b'\r'].map(|end| memchr::memchr_iter(end, bytes).count() as u64).into_iter().max();
    let model = if unpacked > size {
        unpacked.saturating_mul(UNPACKED_FACTOR)
    } else if has_nodes {
        size / 2 + NODE_BYTES * opened.count() as u64
    } else {
        size + LINE_BYTES * lines().unwrap_or_default()
    };
    model.max(size).saturating_add(MARGIN)
}

/// Reads the body. Fails early if it exceeds the size limit of the format that its first bytes indicate.
async fn body(call: &Call, lease: &mut Lease) -> Outcome<Vec<u8>> {
    let (limits, stated) = (&call.api.settings().limits, call.length());
    let (mut chunks, mut bytes) = (call.chunks(), Vec::new());
    while let Some(chunk) = chunks.try_next().await? {
        let length = (bytes.len() + chunk.len()) as u64;
        let (size, head) = (length.max(stated.unwrap_or_default()), if bytes.is_empty() { &*chunk } else { &bytes });
        if length > bytes.capacity() as u64 {
            let has_head = head.len() >= Shard::HEAD;
            let room = if has_head { size.max(2 * bytes.len() as u64 * u64::from(stated.is_none())) } else { length };
            if has_head {
                Shard::check_size(head, size, limits)?;
            }
            // Lease the report's memory now too, so that two large uploads cannot deadlock waiting for it.
            lease.resize(&call.api, room.saturating_mul(5) / 2).await?;
            bytes.reserve_exact(room as usize - bytes.len());
        }
        bytes.extend_from_slice(&chunk);
    }
    if stated.is_some_and(|stated| stated != bytes.len() as u64) {
        return Err(wrong_body_length());
    }
    Ok(bytes)
}

/// Stores the attachments embedded in the result file as the pack `name`, and records their places in `report`.
pub async fn pack(api: &Api, report: &mut Report, name: &str) -> Outcome<Option<Vec<Blob>>> {
    let (mut bytes, mut places) = (Vec::new(), BTreeMap::new());
    let mut layout = PackLayout::default();
    for attachment in report.attachments() {
        if let Some((content, digest)) = report.masked_bytes_and_digest(attachment, &NoFiles) {
            let (span, is_new) = layout.place(&content);
            if is_new {
                bytes.extend_from_slice(&content);
            }
            places.insert(attachment.path.clone(), (Place { pack: name.into(), span }.to_string(), digest));
        }
    }
    report.record_digests(|attachment| places.get(&attachment.path).map(|(_, digest)| digest.clone()));
    report.relocate(|attachment| places.get(&attachment.path).map(|(place, _)| place.clone()));
    let (bytes, id, mut parts) = (Bytes::from(bytes), report.id().to_string(), Vec::new());
    for part in bytes.chunks(PART as usize) {
        parts.push(blobs::put_bytes(api, &id, Kind::Files, bytes.slice_ref(part)).await?);
    }
    Ok((!places.is_empty()).then_some(parts))
}
