//! The JSON exports: one envelope, and a record for each kind.

pub(crate) mod attestation;
pub(crate) mod changes;
mod envelope;
mod history;
pub(crate) mod management;
pub(crate) mod release;
mod requirements;
#[cfg(test)]
mod schema;
#[cfg(test)]
#[cfg(feature = "xml")]
mod tests;
pub(crate) mod timeline;

use alloc::{borrow::Cow, format, vec::Vec};

use serde::Serialize;

use self::{changes::ChangesData, envelope::Envelope, requirements::MatrixData};
use crate::{
    analysis::Conclusions,
    base::{
        Export, Result, Sink, Workers,
        json::{append, encode},
        sink::{stream, weighted_chunks},
    },
    ingest::{Report, file_digests::FileDigests},
    model::{
        Attachment, FileDigest, List, Run,
        records::{ExecutionData, Parent, RunData, SingleRun},
        walk::{EachAttachmentList, Walk},
    },
    present::wording,
};

/// The digest that an export states of an attachment.
pub(crate) type DigestOf<'a> = &'a (dyn Fn(&Attachment) -> Option<FileDigest> + Sync);

/// The fields that an execution's export has only with a baseline or a list of requirements.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct DerivedData<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    changes: Option<ChangesData<'a>>,
    #[serde(flatten)]
    matrix: Option<MatrixData<'a>>,
}

/// The whole execution, or the run at `only`.
pub(crate) fn write(
    report: &Report,
    only: Option<usize>,
    conclusions: Conclusions,
    export: &Export,
    sink: &mut dyn Sink,
) -> Result<()> {
    let digests = FileDigests::of(&report.attachments_of(only), report, export);
    write_with_digests(report, only, conclusions, &|attachment| digests.get(attachment), export, sink)
}

pub(crate) fn write_with_digests(
    report: &Report,
    only: Option<usize>,
    conclusions: Conclusions,
    digest_of: DigestOf,
    export: &Export,
    sink: &mut dyn Sink,
) -> Result<()> {
    match only {
        Some(index) => write_run(report, index, digest_of, export, sink),
        None => write_execution(report, conclusions, digest_of, export, sink),
    }
}

fn with_digests<T: Walk + Clone>(part: &T, digest_of: DigestOf) -> T {
    let mut part = part.clone();
    part.walk(&mut EachAttachmentList(|list: &mut List<Attachment>| {
        list.iter_mut().for_each(|attachment| attachment.set_digest(digest_of(attachment)));
    }));
    part
}

/// Each run is on a line of its own, so that `grep` and `diff` work on an export.
fn write_execution<'a>(
    report: &'a Report,
    conclusions: Conclusions,
    digest_of: DigestOf,
    export: &Export,
    sink: &mut dyn Sink,
) -> Result<()> {
    let Export { options, workers, .. } = *export;
    let (execution, verdict, id) = (report.execution(), report.verdict(), report.id());
    let mut attachments = execution.attachments.clone();
    attachments.iter_mut().for_each(|attachment| attachment.set_digest(digest_of(attachment)));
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
        attachments: Cow::Owned(attachments),
        suites: Cow::Owned(with_digests(&execution.suites, digest_of)),
        runs: Cow::Borrowed(&[]),
    };
    let run_data = |index, run: &'a Run| {
        let id = report.run_id(index);
        let run = if run.has_attachments() { Cow::Owned(with_digests(run, digest_of)) } else { Cow::Borrowed(run) };
        RunData { id: Some(id), url: id.url(options), run }
    };
    let mut skeleton = encode(&data);
    let derived = DerivedData {
        changes: conclusions.changes.map(|changes| ChangesData::new(changes, verdict, options)),
        matrix: conclusions.matrix.and_then(|matrix| MatrixData::new(matrix, options)),
    };
    if derived.changes.is_some() || derived.matrix.is_some() {
        let fields = encode(&derived);
        // `runs` has to stay the last field, which a reader streams.
        let at = memchr::memmem::rfind(&skeleton, b"\"runs\":").unwrap_or_default();
        skeleton = [&skeleton[..at], &fields[1..fields.len() - 1], b",", &skeleton[at..]].concat();
    }
    let fields =
        |sink: &mut dyn Sink| write_with_list(&skeleton, &execution.runs, Run::weight, run_data, workers, sink);
    Envelope::new("execution", export).write_with(export, sink, fields)
}

/// Writes `skeleton`, which is an object whose last field is an empty list, up to the end of that list. `items` go into it.
fn write_with_list<'a, T: Sync, D: Serialize>(
    skeleton: &[u8],
    items: &'a [T],
    weight: fn(&T) -> usize,
    data: impl Fn(usize, &'a T) -> D + Sync,
    workers: &dyn Workers,
    sink: &mut dyn Sink,
) -> Result<()> {
    sink.write(&skeleton[..skeleton.len() - "]}".len()])?;
    let render = |(start, items, _): (usize, &'a [T], usize), out: &mut Vec<u8>| {
        for (index, item) in (start..).zip(items) {
            out.extend_from_slice(if index == 0 { b"\n" } else { b",\n" });
            append(out, &data(index, item));
        }
    };
    stream(weighted_chunks(items, weight), render, workers, sink)?;
    sink.write(b"]")
}

fn write_run(report: &Report, index: usize, digest_of: DigestOf, export: &Export, sink: &mut dyn Sink) -> Result<()> {
    let (execution, id) = (report.execution(), report.single_run_id(index));
    let run = Cow::Owned(with_digests(&execution.runs[index], digest_of));
    let data = SingleRun {
        run: RunData { id: Some(id), url: id.url(export.options), run },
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
    Envelope::new("run", export).write(&data, export, sink)
}
