//! The predicate of an in-toto attestation, `https://in-toto.io/attestation/test-result/v0.1`. Another tool adds the
//! subject and signs it.

use alloc::{string::String, vec::Vec};

use serde::Serialize;

use crate::{
    analysis::requirements::Matrix,
    base::{Export, Result, Sink, json::encode},
    ingest::Report,
    model::{Counts, Run, Status, TestKey, Text},
};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Predicate<'a> {
    /// testprint knows its own file by this first field. in-toto ignores fields that it does not know.
    generated_by: &'static str,
    result: &'static str,
    configuration: Vec<Resource<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    url: Option<String>,
    passed_tests: Vec<String>,
    warned_tests: Vec<String>,
    failed_tests: Vec<String>,
}

#[derive(Serialize)]
struct Resource<'a> {
    name: &'a Text,
    digest: Digest<'a>,
}

#[derive(Serialize)]
struct Digest<'a> {
    sha256: &'a Text,
}

pub fn write(
    report: &Report,
    only: Option<usize>,
    matrix: Option<&Matrix>,
    export: &Export,
    sink: &mut dyn Sink,
) -> Result<()> {
    let (execution, verdict) = (report.execution(), report.verdict());
    let runs = only.map_or(&execution.runs[..], |index| &execution.runs[index..=index]);
    let names = |is_wanted: fn(Status) -> bool| {
        let results = runs.iter().flat_map(Run::results).filter(|result| is_wanted(result.status));
        let keys = results.map(|result| TestKey::of(result.run, result.row.map(|(number, _)| number)));
        keys.map(|key| key.place().chain([&*key.title()]).collect::<Vec<_>>().join(" > ")).collect()
    };
    let (counts, gate) = (Counts::of_runs(runs), matrix.map_or(verdict.gate(), |matrix| matrix.gate(verdict.gate())));
    let files = execution.sources.iter().chain(matrix.into_iter().flat_map(|matrix| &matrix.sources));
    let predicate = Predicate {
        generated_by: "testprint",
        // The predicate has no word for results that prove nothing.
        result: match counts {
            _ if gate != 0 || counts.executed == 0 => "FAILED",
            Counts { warnings: 0, .. } => "PASSED",
            _ => "WARNED",
        },
        configuration: files
            .filter_map(|file| Some(Resource { name: &file.path, digest: Digest { sha256: file.sha256.as_ref()? } }))
            .collect(),
        url: report.id().url(export.options).or_else(|| execution.labels.build_url.as_deref().map(String::from)),
        passed_tests: names(|status| status == Status::Passed),
        warned_tests: names(|status| status == Status::Warning),
        failed_tests: names(Status::is_failing),
    };
    sink.write(&encode(&predicate))?;
    sink.write(b"\n")
}
