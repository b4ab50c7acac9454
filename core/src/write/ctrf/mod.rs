//! The CTRF writer. Data that CTRF has no field for goes under `extra.testprint`, where testprint's CTRF reader finds
//! it.

mod case;

use alloc::{collections::BTreeMap, string::ToString, vec::Vec};

use serde_json::{Value, json};

use crate::{
    base::{
        Export, Result, Sink,
        json::{append, encode},
        sink::{stream, weighted_chunks},
    },
    ingest::{Report, formats::own_ctrf::ExecutionNotes},
    model::{Counts, Duration, Run, Status, Timestamp, Verdict},
    present::wording,
};

pub(crate) fn write(report: &Report, only: Option<usize>, export: &Export, sink: &mut dyn Sink) -> Result<()> {
    let (execution, verdict) = (report.execution(), report.verdict());
    let runs = only.map_or(&execution.runs[..], |index| &execution.runs[index..=index]);
    // CTRF has no status for a whole execution, so one that went wrong needs a failed test or it would look green.
    let counts = only.map_or(verdict.counts, |_| Counts::of_runs(runs));
    let nothing_ran = only.is_none() && counts.executed == 0;
    let needs_verdict = nothing_ran || crate::write::junit::needs_verdict(&Verdict { counts, ..verdict.clone() });

    let skeleton = encode(&skeleton(report, only, runs, needs_verdict, export));
    // Split inside the empty `tests` list. The pattern cannot match within a string, where its quotes would be escaped.
    let (head, tail) = skeleton.split_at(memchr::memmem::rfind(&skeleton, b"\"tests\":[]").unwrap_or_default() + 9);
    let mut out = head.to_vec();
    if needs_verdict {
        out.push(b'\n');
        append(&mut out, &case::verdict(verdict));
    }
    sink.write(&out)?;
    let assets = export.assets;
    let render = |(start, runs, _): (usize, &[Run], usize), out: &mut Vec<u8>| {
        let results = runs.iter().flat_map(|run| run.results().enumerate());
        for (index, (position, result)) in results.enumerate() {
            out.extend_from_slice(if start + index == 0 && !needs_verdict { b"\n" } else { b",\n" });
            append(out, &case::of(&result, position == 0, assets));
        }
    };
    stream(weighted_chunks(runs, Run::weight), render, export.workers, sink)?;
    sink.write(&[tail, b"\n"].concat())
}

/// The report without its tests.
fn skeleton(report: &Report, only: Option<usize>, runs: &[Run], with_verdict: bool, export: &Export) -> Value {
    let (execution, verdict) = (report.execution(), report.verdict());
    let mut counts = Counts::of_runs(runs);
    if with_verdict {
        counts.add(Status::Broken);
    }
    let notes = ExecutionNotes {
        labels: execution.labels.clone(),
        runners: execution.runners.clone(),
        started_at_assumed: execution.started_at_assumed,
        zone_assumed: execution.zone_assumed,
        ending: execution.ending,
        exit_code: if only.is_some() { report.unexplained_exit_code() } else { execution.exit_code },
        warnings: wording::records(&verdict.gaps),
        gaps: Vec::new(),
    };
    let (start, duration) = match only {
        Some(index) => (execution.runs[index].started_at.or(execution.started_at), execution.runs[index].duration),
        None => (execution.started_at, execution.duration),
    };
    let (start, duration) = (start.map_or(0, Timestamp::millis), duration.map_or(0, Duration::millis));
    let flaky = runs.iter().flat_map(Run::results).filter(case::is_flaky).count();

    let environment = [
        ("reportName", "name"),
        ("appVersion", "appVersion"),
        ("buildId", "build"),
        ("buildUrl", "buildUrl"),
        ("commit", "commit"),
        ("branchName", "branch"),
        ("testEnvironment", "environment"),
    ];
    let environment: BTreeMap<_, _> =
        environment.into_iter().filter_map(|(name, label)| Some((name, execution.labels.get(label)?))).collect();
    json!({
        "generatedBy": "testprint",
        "reportFormat": "CTRF",
        "results": {
            "environment": environment,
            "extra": { "testprint": notes },
            "summary": {
                "duration": duration,
                "failed": counts.failing(),
                "flaky": flaky,
                "other": 0,
                "passed": counts.passed,
                "pending": counts.total - counts.executed - counts.not_counted,
                "skipped": counts.not_counted,
                "start": start,
                "stop": start + duration as i64,
                "tests": counts.total,
            },
            "tests": [],
            "tool": { "name": export.settings.brand.name, "version": env!("CARGO_PKG_VERSION") },
        },
        "runId": only.map_or(report.id().to_string(), |index| report.single_run_id(index).to_string()),
        "specVersion": "1.0.0",
        "timestamp": export.options.now,
    })
}

#[cfg(test)]
mod tests {
    use crate::{
        Format,
        ingest::ImportOptions,
        model::ExecutionStatus,
        testing::{export, import, import_with},
    };

    #[test]
    fn reads_back_with_the_same_counts_and_names() {
        let report = import(
            r#"{"name":"Garden","release":"v2","runs":[
            {"name":"digs","variant":"clay","className":"Beds","status":"passed","attempts":[{"status":"failed"}]},
            {"name":"sows","status":"broken"},{"name":"weeds","status":"cancelled"},{"name":"rests","status":"running"},
            {"name":"picks","status":"failed","rows":[{"status":"passed"},{"status":"failed"}]}]}"#,
        );
        let again = import(&export(&report, Format::Ctrf));
        assert_eq!(again.verdict(), report.verdict());
        assert_eq!(again.execution().labels, report.execution().labels);
        let run = &again.execution().runs[0];
        assert_eq!(
            (&*run.name, run.variant.as_deref(), run.class_name.as_deref()),
            ("digs", Some("clay"), Some("Beds"))
        );
    }

    #[test]
    fn an_inconclusive_execution_is_not_green() {
        let file = br#"{"name":"Garden","runs":[{"name":"digs","status":"passed"}]}"#;
        let report = import_with(&[file], ImportOptions { expect_shards: Some(2), ..Default::default() }).unwrap();
        let written = export(&report, Format::Ctrf);
        let results = &serde_json::from_str::<serde_json::Value>(&written).unwrap()["results"];
        assert_eq!((&results["summary"]["failed"], &results["tests"][0]["status"]), (&1.into(), &"failed".into()));
        let again = import(&written);
        assert_eq!((again.verdict(), again.verdict().status), (report.verdict(), ExecutionStatus::Error));
    }
}
