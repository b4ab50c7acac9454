//! testprint's own JSON: an execution or a run, with or without the envelope, in any brand's namespace.

#[cfg(feature = "archive")]
pub mod embedded;
#[cfg(feature = "xml")]
mod stream;

use alloc::{format, vec};

use serde::{
    Deserialize,
    de::{DeserializeOwned, IgnoredAny},
};

use super::{
    Format, Names, Parser, Results, bundle,
    shared::stated::{StatedCounts, Tally},
};
use crate::{
    base::{
        Code, Error, Result, Settings,
        content_digest::{self, Integrity},
    },
    ingest::syntax::{Outline, OutlineOptions, RepeatBudget, json},
    model::{
        Ending, Execution, ExecutionStatus, Run, RunId, Status, Warning,
        records::{ExecutionData, RunContext},
    },
};

pub const FORMAT: Format = Format {
    names: Names { is_index: |name| bundle::is_manifest(name.path), ..Names::JSON },
    // An export is several times the size of its result files and may combine many shards, yet it must be importable.
    limit: |limits| u64::from(limits.result_file_mib) * 20,
    first_keys: &["schema", "id", "name", "status"],
    is_imported: true,
    members: bundle::entries,
    #[cfg(feature = "archive")]
    unpacked_size: embedded::unpacked_size,
    #[cfg(feature = "xml")]
    parse_in_parallel: Some(stream::read),
    ..Format::new("testprint", |outline| kind(outline).is_some(), Parser::Text(read))
};

const OUTLINE_OPTIONS: OutlineOptions = OutlineOptions { expands: |_| false, is_enough: FORMAT.detect };

/// The kind and version of the export, from its `schema` or, without an envelope, from its id and keys.
fn kind<'a>(outline: &'a Outline) -> Option<(&'a str, &'a str)> {
    if let Some(schema) = &outline.schema {
        let (name, version) = schema.split_once('/')?;
        let (_, kind) = name.rsplit_once('.')?;
        return ["execution", "run", "release-report", "management-report"].contains(&kind).then_some((kind, version));
    }
    match outline.id.as_deref().unwrap_or_default() {
        _ if outline.array => None,
        id if id.starts_with("run_") => Some(("run", "1")),
        id if id.starts_with("exec_") || (outline.has("runs") && outline.has("name")) => Some(("execution", "1")),
        _ => None,
    }
}

fn read(text: &str, _: &Settings) -> Result<Results> {
    let outline = Outline::of("", text, OUTLINE_OPTIONS);
    let enveloped = outline.schema.is_some();
    let results = match kind(&outline).unwrap_or_default() {
        ("execution", "1") => Ok(Results { execution: execution(data(text, enveloped)?), ..Results::default() }),
        ("run", "1") => Ok(run(data(text, enveloped)?, data(text, enveloped)?)),
        ("execution" | "run", version) => Err(Error::new(
            Code::UnsupportedVersion,
            format!("this release does not read version {version} of the export"),
        )
        .hint("update testprint")),
        (kind, _) => Err(Error::new(Code::UnknownFormat, format!("a {kind} holds no test results"))
            .hint("give the exports that it was made from")),
    }?;
    within_limits(Results { integrity: Some(content_digest::check(text, enveloped)), ..results }, text.len())
}

/// Checks the digest of an export of any kind, including those that hold no results.
pub fn integrity(text: &str) -> Result<Integrity> {
    json::parse::<IgnoredAny>(text)?;
    Ok(content_digest::check(text, Outline::of("", text, OUTLINE_OPTIONS).schema.is_some()))
}

/// Parses `text` as an execution's export, and inserts `runs` before its own. Returns `None` if it is anything else.
#[cfg(feature = "xml")]
fn read_after(mut runs: Vec<Run>, text: &str, size: usize) -> Option<Results> {
    let outline = Outline::of("", text, OUTLINE_OPTIONS);
    kind(&outline).filter(|kind| *kind == ("execution", "1"))?;
    let mut data: ExecutionData = data(text, outline.schema.is_some()).ok()?;
    runs.append(data.runs.to_mut());
    data.runs = runs.into();
    within_limits(Results { execution: execution(data), ..Results::default() }, size).ok()
}

fn within_limits(results: Results, size: usize) -> Result<Results> {
    let mut repeats = RepeatBudget::for_file(size);
    results.execution.runs.iter().filter(|run| !run.rows.is_empty()).try_for_each(|run| repeats.count(run))?;
    Ok(results)
}

fn data<T: DeserializeOwned>(text: &str, enveloped: bool) -> Result<T> {
    #[derive(Deserialize)]
    struct Envelope<T> {
        data: T,
    }
    let data =
        if enveloped { json::parse::<Envelope<T>>(text).map(|envelope| envelope.data) } else { json::parse(text) };
    data.map_err(|error| if error.ends_early { error } else { error.hint("docs/json.md describes every field") })
}

fn execution(data: ExecutionData) -> Execution {
    let ExecutionData {
        id: _,
        url: _,
        counts,
        status,
        inconclusive,
        labels,
        started_at,
        started_at_assumed,
        zone_assumed,
        ended_at,
        duration,
        ending,
        exit_code,
        log,
        warnings,
        runners,
        sources,
        attachments,
        suites,
        runs,
    } = data;
    let mut execution = Execution {
        labels: labels.into_owned(),
        started_at,
        started_at_assumed,
        zone_assumed,
        ended_at,
        duration,
        ending: ending.unwrap_or_default(),
        exit_code,
        log,
        warnings: warnings.into_iter().map(Warning::from).collect(),
        runners: runners.into_owned(),
        sources: sources.into_owned(),
        attachments: attachments.into_owned(),
        suites: suites.into_owned(),
        runs: runs.into_owned(),
    };

    if counts.failing() > 0 {
        StatedCounts::new(0, counts.failing()).check(Tally::of(&execution.runs), &mut execution.warnings);
    }
    // `status` and `inconclusive` are normally recomputed. But if the file reports a problem that its other fields do
    // not explain, keep that problem.
    let statuses = || execution.runs.iter().flat_map(Run::results).map(|result| result.status);
    let failing = statuses().any(Status::is_failing);
    let executed = failing || statuses().any(Status::is_passing);
    let explained = !executed || execution.warnings.iter().any(Warning::is_inconclusive);
    if inconclusive && !explained {
        execution.warnings.push(Warning::MarkedInconclusive);
    }
    if ending.is_none() {
        let explained = explained || inconclusive || exit_code.is_some_and(|code| code != 0);
        execution.ending = match status {
            Some(ExecutionStatus::Running) => Ending::Running,
            Some(ExecutionStatus::Cancelled) => Ending::Cancelled,
            Some(ExecutionStatus::Timeout) => Ending::Timeout,
            Some(ExecutionStatus::Error) if failing || !explained => Ending::Aborted,
            Some(ExecutionStatus::Failed) if !failing && !explained => Ending::Aborted,
            _ => Ending::Finished,
        };
    }
    execution
}

fn run(run: Run, context: RunContext) -> Results {
    let RunContext { id, execution } = context;
    let execution = execution.unwrap_or_default();
    Results {
        origin: id.and_then(|id| RunId::parse(&id)),
        execution: Execution {
            labels: execution.labels.into_owned(),
            started_at: execution.started_at,
            started_at_assumed: execution.started_at_assumed,
            zone_assumed: execution.zone_assumed,
            ending: execution.ending,
            exit_code: execution.exit_code,
            warnings: execution.warnings.into_iter().map(Warning::from).collect(),
            runners: execution.runners.into_owned(),
            sources: execution.sources.into_owned(),
            runs: vec![run],
            ..Execution::default()
        },
        ..Results::default()
    }
}
