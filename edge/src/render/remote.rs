//! Both ends of the print server protocol. A Worker sends a job with the blobs that it needs, and forwards the PDF.
//!
//! The body is one line of JSON followed by the blobs that it lists. The print server never calls back to the Worker,
//! and stores nothing permanently.

use std::{collections::BTreeSet, ops::Range, sync::Arc};

use axum::{
    http::{StatusCode, header},
    response::{IntoResponse, Response},
};
use bytes::Bytes;
use futures_util::{StreamExt, TryStreamExt, stream};
use serde::{Deserialize, Serialize};
use testprint_core::{Evidence, Format, Settings, overview};

use super::{Output, RenderJob, Source, Subject, produce};
use crate::{
    Api, Blobs, Chunks, Fault, Outcome, Task, access,
    call::{Call, wrong_body_length},
    files,
    store::{
        Place,
        blobs::{self, Blob, Kind},
    },
};

const MAX_JSON_LINE: usize = 32 << 20;

#[derive(Serialize, Deserialize)]
struct PrintRequest<J> {
    version: String,
    job: J,
    /// `testprint.toml`
    settings: String,
    /// A `data:` URL.
    logo: Option<String>,
    /// With the text of their files, which the print server cannot read.
    #[serde(default)]
    translations: Vec<testprint_core::settings::Translation>,
    blobs: Vec<Blob>,
}

pub async fn hand_over(api: &Api, job: &RenderJob) -> Outcome<Response> {
    let config = api.config();
    let (url, secret) = config.print_url.as_ref().zip(config.print_secret.as_ref()).ok_or_else(super::no_browser)?;
    let mut blobs = Vec::from_iter(job.requirements.iter().map(|list| list.blob.clone()));
    blobs.extend(job.baseline.iter().flatten().map(|source| source.holdings.results.clone()));
    for source in &job.sources {
        blobs.push(source.holdings.results.clone());
        if matches!(job.subject, Subject::Execution) && source.log_expired_at.is_none() {
            blobs.extend(source.holdings.log.clone());
        }
        let draws = matches!(job.subject, Subject::Run(_)) || job.options.evidence != Evidence::None;
        if draws && !matches!(job.subject, Subject::Overview(overview::Subject::Management(_))) {
            blobs.append(&mut parts_with_images(api, source).await?);
        }
    }
    let (settings, logo) = (api.applied.text.clone(), api.settings().brand.logo.clone());
    let translations = api.settings().translations.clone();
    let request = PrintRequest { version: env!("CARGO_PKG_VERSION").into(), job, settings, logo, translations, blobs };
    let line = [serde_json::to_vec(&request).map_err(Fault::internal)?, vec![b'\n']].concat();
    let size = line.len() as u64 + request.blobs.iter().map(|blob| blob.size).sum::<u64>();
    let reader = api.clone();
    let read = move |blob: Blob| {
        let api = reader.clone();
        async move { blobs::stream(&api, &blob.key, 0..blob.size).await }
    };
    let body = stream::iter([Ok(Bytes::from(line))]).chain(stream::iter(request.blobs).then(read).try_flatten());

    let url = format!("{}/api/print", url.as_str());
    let (head, body) = api.host.hand_over(&url, secret, size, body.boxed()).await.map_err(failed)?.into_parts();
    if head.status == StatusCode::OK && head.headers.get(header::CONTENT_TYPE).is_some_and(|it| it == "application/pdf")
    {
        let mut response = ([(header::CONTENT_TYPE, "application/pdf")], body).into_response();
        response
            .headers_mut()
            .extend(head.headers.get(header::CONTENT_LENGTH).map(|it| (header::CONTENT_LENGTH, it.clone())));
        return Ok(response);
    }
    let answer = axum::body::to_bytes(body, 64 << 10).await.ok().and_then(|bytes| Fault::from_body(&bytes));
    // A 401 means that the servers' secrets differ. Do not pass it on, as the caller's credentials are fine.
    Err(match answer.filter(|_| head.status != StatusCode::UNAUTHORIZED) {
        Some(error) => Fault { status: head.status, ..error },
        None => failed(Fault::internal(format!("the print server answered {}", head.status))),
    })
}

/// The pack parts that contain images. Videos and traces are not sent unless they share a part with an image.
async fn parts_with_images(api: &Api, source: &Source) -> Outcome<Vec<Blob>> {
    let holdings = &source.holdings;
    if holdings.packs.is_empty() || source.files_expired_at.is_some() {
        return Ok(Vec::new());
    }
    let mut wanted = BTreeSet::new();
    for file in files::stored(api, holdings, source.audience).await? {
        if let Some(Place { pack, span }) = file.place.parse().ok().filter(|_| files::is_image(&file)) {
            wanted.extend(span.pieces().map(|(part, _)| (pack.clone(), part)));
        }
    }
    Ok(wanted.iter().filter_map(|(pack, part)| holdings.packs.get(pack)?.get(*part).cloned()).collect())
}

fn failed(fault: Fault) -> Fault {
    let hint = "check that it is running, and that both servers have the same TESTPRINT_PRINT_SECRET";
    Fault {
        detail: fault.detail,
        ..Fault::new(StatusCode::BAD_GATEWAY, "print-server", "the print server made no PDF", hint)
    }
}

pub async fn serve_print_request(call: &Call) -> Outcome<Response> {
    let (api, config) = (&call.api, call.api.config());
    let secret = config.print_secret.as_deref().filter(|_| config.print_url.is_none()).map(access::digest);
    if secret.is_none() || secret != access::bearer(call).map(access::digest) {
        return Err(access::unauthenticated("send the TESTPRINT_PRINT_SECRET of a `testprint serve` that has one"));
    }
    let (mut chunks, mut line) = (call.chunks(), Vec::new());
    let rest = loop {
        let mut chunk =
            chunks.try_next().await?.filter(|_| line.len() < MAX_JSON_LINE).ok_or_else(wrong_body_length)?;
        let end = memchr::memchr(b'\n', &chunk).map(|at| at + 1);
        line.extend_from_slice(&chunk.split_to(end.unwrap_or(chunk.len())));
        if end.is_some() {
            break chunk;
        }
    };
    let request = serde_json::from_slice::<PrintRequest<RenderJob>>(&line)
        .ok()
        .filter(|request| request.version == env!("CARGO_PKG_VERSION"));
    let PrintRequest { job, settings, logo, translations, blobs, .. } = request.ok_or_else(|| {
        Fault::invalid("the print server cannot read the job").hint("run the same release of testprint on both servers")
    })?;
    let mut settings = Settings::parse(&settings)?;
    (settings.brand.logo, settings.translations) = (logo, translations);

    let size = blobs.iter().map(|blob| blob.size).fold(0, u64::saturating_add);
    let whole = blobs::put(api, "", Kind::Print, size, stream::iter([Ok(rest)]).chain(chunks).boxed()).await?;
    let key = whole.key.clone();
    let reader = api.with_blobs(|store| Arc::new(ConcatenatedBlobs { store, key, blobs }));
    let response = produce(&reader, &job, Output::File(Format::Pdf), &settings, None).await;
    blobs::delete(api, &[whole.key]).await?;
    response
}

/// Reads the sending server's blobs out of the one blob in which they were stored back to back.
struct ConcatenatedBlobs {
    store: Arc<dyn Blobs>,
    key: String,
    blobs: Vec<Blob>,
}

impl Blobs for ConcatenatedBlobs {
    fn get<'a>(&'a self, key: &'a str, range: Range<u64>) -> Task<'a, Option<Chunks>> {
        let start: u64 = self.blobs.iter().take_while(|blob| blob.key != key).map(|blob| blob.size).sum();
        self.store.get(&self.key, start.saturating_add(range.start)..start.saturating_add(range.end))
    }

    fn put<'a>(&'a self, _: &'a str, _: u64, _: Chunks) -> Task<'a, ()> {
        Box::pin(async { Err(Fault::internal("a print writes no blob")) })
    }

    fn delete<'a>(&'a self, _: &'a [String]) -> Task<'a, ()> {
        Box::pin(async { Err(Fault::internal("a print deletes no blob")) })
    }

    fn is_blocking(&self) -> bool {
        self.store.is_blocking()
    }
}
