//! The executions of a period as JUnit: one `<testsuite>` for each.

use alloc::{format, vec::Vec};

use super::{JunitWriter, Totals, needs_verdict, open_root};
use crate::{
    analysis::{SuiteGroup, group_by_suite, history::ExecutionSummary, history::Reload, management::ManagementReport},
    base::{Code, Error, Export, Result, Sink},
    ingest::Report,
    model::{Counts, Duration, Status, SuitePath},
};

/// How many executions are in memory at once.
const BATCH: usize = 8;

pub fn write(report: &ManagementReport, reload: Reload, export: &Export, sink: &mut dyn Sink) -> Result<()> {
    let mut all = Totals(Counts::default(), Duration::ZERO);
    for Totals(counts, time) in report.executions.iter().map(totals) {
        all.0.merge(&counts);
        all.1 = all.1 + time;
    }
    sink.write(&open_root(all, export))?;
    for batch in report.executions.chunks(BATCH) {
        let suites = export.workers.map(batch, |summary| match reload(summary)? {
            report if report.id() == summary.id => Ok(suite(&report, totals(summary), export)),
            _ => Err(Error::new(Code::Io, format!("the execution {} changed while it was read", summary.id))),
        });
        suites.into_iter().try_for_each(|suite| sink.write(&suite?))?;
    }
    sink.write(b"</testsuites>\n")
}

fn totals(execution: &ExecutionSummary) -> Totals {
    let mut counts = execution.verdict.counts;
    if needs_verdict(&execution.verdict) {
        counts.add(Status::Broken);
    }
    Totals(counts, execution.test_time)
}

fn suite(report: &Report, totals: Totals, export: &Export) -> Vec<u8> {
    let (groups, with_verdict) = (group_by_suite(report.execution()), needs_verdict(report.verdict()));
    let writer = JunitWriter::new(report, None, &groups, with_verdict, export);
    let (mut out, whole) = (Vec::new(), SuitePath::default());
    writer.open_suite(&SuiteGroup { path: &whole, runs: Vec::new(), records: Vec::new() }, totals, &mut out);
    if with_verdict {
        writer.verdict_case(&mut out);
    }
    for group in &groups {
        group.runs.iter().for_each(|index| writer.run(*index, group, &mut out));
    }
    writer.close_suite(&report.execution().suites.iter().collect::<Vec<_>>(), &mut out);
    out
}
