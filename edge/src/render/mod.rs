//! Renders reports and exports. A [`RenderJob`] needs blobs but no database, so another server can run it.

mod assets;
mod load;
mod remote;

use axum::{
    body::Body,
    http::{StatusCode, header},
    response::{IntoResponse, Response},
};
use futures_util::StreamExt;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use testprint_core::{
    Export, ExportOptions, Format, Page, Settings, Sink, memory_to_decode,
    model::{Attachment, Content},
    overview,
    store::Audience,
};

use self::{assets::RenderAssets, load::Loaded};
pub use self::{
    load::{LoadScope, day, utc_midnight},
    remote::serve_print_request,
};
use crate::{
    Api, Fault, Outcome, Print, Spool,
    access::Caller,
    files,
    memory::Lease,
    store::{Holdings, executions::Row, requirement_lists::StoredList},
};

/// How many times an output may be rendered. Each pass fetches what the previous one was missing, and images can call
/// for a further font.
const MAX_PASSES: usize = 4;

#[derive(Serialize, Deserialize)]
pub struct RenderJob {
    pub subject: Subject,
    /// An execution's *origin* is its index in this list.
    pub sources: Vec<Source>,
    /// Set if an execution is to be compared: the earlier executions, of which the last is the baseline.
    #[serde(default)]
    pub baseline: Option<Vec<Source>>,
    /// The list of a release.
    #[serde(default)]
    pub requirements: Option<StoredList>,
    pub options: ExportOptions,
    pub engine: Engine,
    /// The URL of the PDF version, for a link in the HTML report.
    #[serde(skip)]
    pub pdf_address: Option<String>,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Subject {
    Execution,
    Run(usize),
    Overview(overview::Subject),
}

/// An execution, as one caller may see it.
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Source {
    pub id: String,
    pub holdings: Holdings,
    pub audience: Audience,
    pub files_expired_at: Option<i64>,
    pub log_expired_at: Option<i64>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Engine {
    #[default]
    Native,
    Chromium,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Output {
    File(Format),
    /// An export's `data`, without its `url`, `runs` and `digest`.
    Record,
    /// The report's HTML wrapped in JSON, for the app.
    Page,
}

impl Output {
    /// Whether a release report in this form is in memory whole before it is written.
    fn is_built_whole(self) -> bool {
        matches!(self, Self::Page | Self::Record | Self::File(Format::Json))
    }
}

impl Source {
    pub fn of(row: &Row, caller: Option<&Caller>) -> Self {
        Self {
            id: row.id.clone(),
            // A share link gives access to the report and its screenshots, but not to the log.
            holdings: Holdings {
                log: row.holdings.0.log.clone().filter(|_| caller.is_some()),
                ..row.holdings.0.clone()
            },
            audience: row.audience(caller),
            files_expired_at: row.files_expired_at.map(|time| time.0),
            log_expired_at: row.log_expired_at.map(|time| time.0),
        }
    }
}

/// Renders the job, or sends it to the print server if it is a PDF that this host cannot make.
pub async fn respond(api: &Api, job: &RenderJob, output: Output) -> Outcome<Response> {
    let (config, is_pdf) = (api.config(), output == Output::File(Format::Pdf));
    let hands_over = is_pdf && config.print_url.is_some();
    if hands_over && job.engine == Engine::Chromium {
        return remote::hand_over(api, job).await;
    }
    match produce(api, job, output, api.settings(), config.logo.as_deref()).await {
        Err(fault) if fault.is_too_large() && hands_over => remote::hand_over(api, job).await,
        Err(fault) if fault.is_too_large() && is_pdf => Err(fault.hint(
            "add ?evidence=failed or ?evidence=none, export single runs, set up a print server (TESTPRINT_PRINT_URL), \
             or write the PDF with `testprint export`",
        )),
        Err(fault) if fault.is_too_large() && output == Output::File(Format::Html) => {
            Err(fault.hint("add ?evidence=failed or ?evidence=none, or take the PDF, which needs less"))
        }
        Err(fault) if fault.is_too_large() && output.is_built_whole() && job.requirements.is_some() => {
            Err(fault.hint("export the report as a PDF or a workbook, which need less"))
        }
        outcome => outcome,
    }
}

async fn produce(
    api: &Api,
    job: &RenderJob,
    output: Output,
    settings: &Settings,
    logo: Option<&[u8]>,
) -> Outcome<Response> {
    // Reserve a print slot first, so that a full queue fails the request before anything is read.
    let mut print = match (job.engine, output) {
        (Engine::Chromium, Output::File(Format::Pdf)) => Some(api.host.reserve_print()?.ok_or_else(no_browser)?),
        _ => None,
    };
    let (memory, mut lease) = (&api.server.memory, api.server.memory.lease());
    let mut floor = match (&job.subject, &job.sources[..]) {
        (Subject::Execution, [source]) if output != Output::Record => {
            MemoryEstimate::of(source.holdings.weight, 0, output).all
        }
        _ => 0,
    };
    loop {
        lease.reserve(api, floor).await?;
        let attempt = async {
            let loaded = load::load(api, job, output, settings, &mut lease).await?;
            let (held, mut assets) =
                (lease.bytes() + room_for_logo(settings), RenderAssets::new(api, job, output, logo));
            for _ in 0..MAX_PASSES {
                let room = MemoryEstimate::of(held, assets.fetch_size(), output);
                lease.resize(api, room.all).await?;
                assets.fetch().await?;
                lease.resize(api, room.all + assets.memory_to_decode()).await?;
                let mut spool = api.host.spool(room.spool + lease.headroom(memory));
                let export = Export { options: &job.options, settings, assets: &assets, workers: api.host.workers() };
                let written = write(&loaded, &export, output, print.take(), &mut *spool);
                if !assets.needs_another_pass()? {
                    written.map_err(|fault| if fault.is_too_large() { memory.exhausted(&lease) } else { fault })?;
                    return Ok(spool);
                }
            }
            Err(Fault::internal("an export kept asking for more files"))
        };
        match (attempt.await, lease.refused()) {
            // Start again with the larger size reserved. The size grows each time, so the budget ends the loop.
            (Err(_), Some(wanted)) => floor = wanted,
            (spool, _) => return answer(spool?, output, lease),
        }
    }
}

/// A logo in the settings is copied, and may have to be decoded.
fn room_for_logo(settings: &Settings) -> u64 {
    let logo = settings.brand.logo.as_deref().and_then(Attachment::from_data_url);
    match logo.map(|logo| logo.content) {
        Some(Content::Inline(bytes)) => 2 * bytes.len() as u64 + memory_to_decode(&bytes),
        _ => 0,
    }
}

/// The memory that it takes to write a report.
struct MemoryEstimate {
    all: u64,
    /// The part of `all` that the output takes.
    spool: u64,
}

impl MemoryEstimate {
    /// `held` is the memory of the report, and `fetched` that of its images and fonts.
    fn of(held: u64, fetched: u64, output: Output) -> Self {
        // Images move into the output instead of being copied. In HTML they grow, as base64.
        let images = if output == Output::File(Format::Pdf) { fetched } else { fetched * 3 / 2 };
        // Compressed in the spool, the written tests take about a third of the report's memory.
        let (working, spool) = ((held / 3).min(9 << 20) + (1 << 20), images + held / 3 + (1 << 20));
        Self { all: held + working + spool, spool }
    }
}

fn write(
    loaded: &Loaded,
    export: &Export,
    output: Output,
    print: Option<Box<dyn Print>>,
    sink: &mut dyn Sink,
) -> Outcome<()> {
    let render = |format, sink: &mut dyn Sink| loaded.with(export, |report| export.write(report, format, sink));
    match (output, print) {
        (_, Some(print)) => print.print(&render, sink),
        (Output::File(format), None) => Ok(render(format, sink).map(drop)?),
        (Output::Record, None) => {
            let options = &ExportOptions { no_envelope: true, ..export.options.clone() };
            let data = |sink: &mut dyn Sink| {
                loaded.with(export, |report| Export { options, ..*export }.write(report, Format::Json, sink))
            };
            // A release has no field to leave out, and its matrix would take many times its size as a `Value`.
            if let Loaded::Many(..) = loaded {
                return Ok(data(sink).map(drop)?);
            }
            let mut bytes = Vec::new();
            data(&mut bytes)?;
            let mut record: serde_json::Map<_, _> = serde_json::from_slice(&bytes).map_err(Fault::internal)?;
            record.retain(|field, _| !["url", "runs", "digest"].contains(&field.as_str()));
            Ok(sink.take(serde_json::to_vec(&record).map_err(Fault::internal)?)?)
        }
        (Output::Page, None) => {
            let Page { title, html } = loaded.with(export, |report| export.page(report))?;
            let files = if let Loaded::One(report, _) = loaded { files::linked(report) } else { Vec::new() };
            write_page(&json!(title), &json!(files), &html, sink)
        }
    }
}

/// Escapes the HTML a piece at a time, as that of a large matrix is too long to copy.
fn write_page(title: &Value, files: &Value, mut html: &str, sink: &mut dyn Sink) -> Outcome<()> {
    const PIECE: usize = 256 << 10;
    sink.write(format!(r#"{{"title":{title},"files":{files},"html":""#).as_bytes())?;
    while !html.is_empty() {
        let (piece, rest) = (PIECE..html.len()).find_map(|end| html.split_at_checked(end)).unwrap_or((html, ""));
        html = rest;
        let quoted = serde_json::to_vec(piece).map_err(Fault::internal)?;
        sink.write(&quoted[1..quoted.len() - 1])?;
    }
    Ok(sink.write(b"\"}")?)
}

/// The lease lasts until the last byte has been sent.
fn answer(spool: Box<dyn Spool>, output: Output, mut lease: Lease) -> Outcome<Response> {
    lease.hold_only(spool.held());
    let (size, chunks) = spool.finish()?;
    let media_type = match output {
        Output::File(Format::Pdf) => "application/pdf",
        Output::File(Format::Html) => "text/html; charset=utf-8",
        Output::File(Format::Junit) => "application/xml; charset=utf-8",
        Output::File(Format::Xlsx) => "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
        Output::File(Format::Csv) => "text/csv; charset=utf-8",
        _ => "application/json",
    };
    let body = Body::from_stream(chunks.inspect(move |_| _ = &lease));
    Ok(([(header::CONTENT_TYPE, media_type.into()), (header::CONTENT_LENGTH, size.to_string())], body).into_response())
}

fn no_browser() -> Fault {
    let hint =
        "leave out ?engine=chromium, or set TESTPRINT_PRINT_URL to a `testprint serve` that prints for this server";
    Fault::new(StatusCode::NOT_IMPLEMENTED, "no-print-server", "this server has no Chromium, and no print server", hint)
}
