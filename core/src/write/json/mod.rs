//! The JSON exports: one envelope, and a record for each kind.

pub(crate) mod attestation;
mod history;
pub(crate) mod management;
pub(crate) mod release;
mod requirements;
#[cfg(test)]
mod schema;
#[cfg(test)]
#[cfg(feature = "xml")]
mod tests;

use alloc::{borrow::Cow, format, string::String, vec::Vec};

use serde::Serialize;

use self::requirements::MatrixData;
use crate::{
    analysis::requirements::Matrix,
    base::{
        Author, Export, ExportOptions, Result, Settings, Sink, Workers,
        json::{append, encode},
        sink::{stream, weighted_chunks},
    },
    ingest::Report,
    model::{
        Run, Timestamp,
        records::{ExecutionData, Parent, RunData, SingleRun},
    },
    present::wording,
};

/// What every JSON export starts with.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub(crate) struct Envelope<'a, T> {
    /// The kind and version of `data`. The version changes only when a field is removed or changes its meaning.
    schema: String,
    generated_at: Option<Timestamp>,
    generated_by: Option<&'a Author>,
    server: Option<Server<'a>>,
    data: T,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct Server<'a> {
    url: Option<&'a str>,
    /// The release of testprint that wrote the export.
    version: &'a str,
}

impl<'a, T: Serialize> Envelope<'a, T> {
    pub fn new(kind: &str, data: T, options: &'a ExportOptions, settings: &Settings) -> Self {
        Self {
            schema: format!("{}.{kind}/1", settings.brand.schema_namespace.as_str()),
            generated_at: Some(options.now),
            generated_by: Some(&options.author),
            server: Some(Server {
                url: options.base_url.as_ref().map(|url| url.as_str()),
                version: env!("CARGO_PKG_VERSION"),
            }),
            data,
        }
    }

    /// The export, or its `data` alone, with a final line break.
    pub fn to_bytes(&self, options: &ExportOptions) -> Vec<u8> {
        let mut bytes = if options.no_envelope { encode(&self.data) } else { encode(self) };
        bytes.push(b'\n');
        bytes
    }
}

/// The whole execution, or the run at `only`.
pub(crate) fn write(
    report: &Report,
    only: Option<usize>,
    matrix: Option<&Matrix>,
    export: &Export,
    sink: &mut dyn Sink,
) -> Result<()> {
    match only {
        Some(index) => write_run(report, index, export, sink),
        None => write_execution(report, matrix, export, sink),
    }
}

/// Each run is on a line of its own, so that `grep` and `diff` work on an export.
fn write_execution(report: &Report, matrix: Option<&Matrix>, export: &Export, sink: &mut dyn Sink) -> Result<()> {
    let Export { options, settings, workers, .. } = *export;
    let (execution, verdict, id) = (report.execution(), report.verdict(), report.id());
    let data = ExecutionData {
        id: Some(format!("{id}")),
        url: id.url(options),
        labels: Cow::Borrowed(&execution.labels),
        status: Some(verdict.status),
        inconclusive: verdict.inconclusive,
        counts: verdict.counts,
        started_at: execution.started_at,
        started_at_assumed: execution.started_at_assumed,
        zone_assumed: execution.zone_assumed,
        ended_at: execution.ended_at,
        duration: execution.duration,
        ending: Some(execution.ending),
        exit_code: execution.exit_code,
        log: execution.log.clone(),
        warnings: wording::records(&execution.warnings),
        runners: Cow::Borrowed(&execution.runners),
        sources: Cow::Borrowed(&execution.sources),
        attachments: Cow::Borrowed(&execution.attachments),
        suites: Cow::Borrowed(&execution.suites),
        runs: Cow::Borrowed(&[]),
    };
    let run_data = |index, run| {
        let id = report.run_id(index);
        RunData { id: Some(id), url: id.url(options), run }
    };
    let mut skeleton = Envelope::new("execution", data, options, settings).to_bytes(options);
    if let Some(fields) = matrix.and_then(|matrix| MatrixData::new(matrix, options)).map(|data| encode(&data)) {
        // `runs` has to stay the last field, which a reader streams.
        let at = memchr::memmem::rfind(&skeleton, b"\"runs\":").unwrap_or_default();
        skeleton = [&skeleton[..at], &fields[1..fields.len() - 1], b",", &skeleton[at..]].concat();
    }
    write_with_list(&skeleton, &execution.runs, Run::weight, run_data, workers, sink)
}

/// Writes `skeleton`, which is JSON whose last field is an empty list, with `items` inserted into that list.
fn write_with_list<'a, T: Sync, D: Serialize>(
    skeleton: &[u8],
    items: &'a [T],
    weight: fn(&T) -> usize,
    data: impl Fn(usize, &'a T) -> D + Sync,
    workers: &dyn Workers,
    sink: &mut dyn Sink,
) -> Result<()> {
    let (head, tail) = skeleton.split_at(memchr::memrchr(b']', skeleton).unwrap_or_default());
    sink.write(head)?;
    let render = |(start, items, _): (usize, &'a [T], usize), out: &mut Vec<u8>| {
        for (index, item) in (start..).zip(items) {
            out.extend_from_slice(if index == 0 { b"\n" } else { b",\n" });
            append(out, &data(index, item));
        }
    };
    stream(weighted_chunks(items, weight), render, workers, sink)?;
    sink.write(tail)
}

fn write_run(report: &Report, index: usize, export: &Export, sink: &mut dyn Sink) -> Result<()> {
    let Export { options, settings, .. } = *export;
    let (execution, id) = (report.execution(), report.single_run_id(index));
    let data = SingleRun {
        run: RunData { id: Some(id), url: id.url(options), run: &execution.runs[index] },
        execution: Some(Parent {
            id: Some(format!("{}", id.execution)),
            labels: Cow::Borrowed(&execution.labels),
            started_at: execution.started_at,
            started_at_assumed: execution.started_at_assumed,
            zone_assumed: execution.zone_assumed,
            ending: execution.ending,
            exit_code: report.unexplained_exit_code(),
            warnings: wording::records(&report.verdict().gaps),
            runners: Cow::Borrowed(&execution.runners),
            sources: Cow::Borrowed(&execution.sources),
        }),
    };
    sink.write(&Envelope::new("run", data, options, settings).to_bytes(options))
}
