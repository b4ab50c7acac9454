//! Loads the executions that a [`RenderJob`] is about.

use std::sync::Arc;

use testprint_core::{
    AnyReport, Export, Report, Settings, Workers, Zone,
    history::ExecutionSummary,
    model::{Day, Text, Timestamp, Warning},
    overview::{self, Overview, OverviewBuilder},
    store::{Audience, Stored},
};

use super::{Output, RenderJob, Source, Subject};
use crate::{
    Api, Fault, Outcome,
    memory::Lease,
    store::{Holdings, blobs},
};

/// How many bytes a report on several executions keeps for each test result.
const BYTES_PER_RESULT: u64 = 4;

pub enum Loaded {
    One(Box<Report>),
    /// A report on several executions. For a format that lists every result, it also keeps each execution in its stored form.
    Many(Overview, Vec<(Source, Vec<u8>)>),
}

/// How much of an execution to load.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LoadScope {
    Whole,
    WithoutRuns,
    Run(usize),
}

impl Loaded {
    pub fn with<T>(&self, export: &Export, work: impl FnOnce(AnyReport) -> T) -> T {
        match self {
            Self::One(report) => work(AnyReport::Execution(report, None)),
            Self::Many(overview, stored) => work(AnyReport::of_overview(overview, &|execution: &ExecutionSummary| {
                let (source, bytes) = &stored[execution.origin];
                source.parse(bytes, export.options.zone, export.workers).map(Arc::new)
            })),
        }
    }
}

/// Resizes `lease` to the memory that the result holds.
pub async fn load(
    api: &Api,
    job: &RenderJob,
    output: Output,
    settings: &Settings,
    lease: &mut Lease,
) -> Outcome<Loaded> {
    let zone = job.options.zone;
    let scope = match job.subject {
        Subject::Execution if output == Output::Record => LoadScope::WithoutRuns,
        Subject::Execution => LoadScope::Whole,
        Subject::Run(index) => LoadScope::Run(index),
        Subject::Overview(ref subject) => {
            let mut builder = subject.clone().builder(None, settings, &job.options)?;
            let keep = matches!(subject, overview::Subject::Management(_))
                && matches!(output, Output::File(format) if format.reloads_executions());
            let stored = add_each(api, job, keep, lease, &mut builder).await?;
            return Ok(Loaded::Many(builder.finish()?, stored));
        }
    };
    let source = job.sources.first().ok_or_else(|| Fault::invalid("the job has no execution"))?;
    Ok(Loaded::One(Box::new(source.load(api, scope, zone, lease).await?)))
}

/// Only one execution is in memory at a time. With `keep`, it returns the stored form of each.
async fn add_each(
    api: &Api,
    job: &RenderJob,
    keep: bool,
    lease: &mut Lease,
    builder: &mut OverviewBuilder<'_>,
) -> Outcome<Vec<(Source, Vec<u8>)>> {
    let all = || job.sources.iter().map(|source| &source.holdings);
    let mut fixed =
        all().map(|one| one.tests * BYTES_PER_RESULT + if keep { one.results.size } else { 0 }).sum::<u64>();
    let mut stored = Vec::new();
    for (origin, source) in job.sources.iter().enumerate() {
        let Holdings { results, weight, tests, failures, .. } = &source.holdings;
        // The estimate assumes that executions have mostly the same tests. If they do not, the next iteration corrects
        // it.
        let expected = builder.peak_memory(*tests, *failures);
        lease.resize(api, fixed + expected + weight + results.size).await?;
        let bytes = source.holdings.read(api, 0..results.size).await?;
        let report = source.parse(&bytes, job.options.zone, api.host.workers()).map_err(Fault::internal)?;
        builder.add(&report, origin);
        stored.extend(keep.then(|| (source.clone(), bytes)));
    }
    if keep {
        // The writer parses each execution again. For JUnit, it also builds the whole `<testsuite>` in memory.
        fixed += 3 * all().map(|one| one.weight).max().unwrap_or_default();
    }
    lease.resize(api, fixed + builder.peak_memory(0, 0)).await?;
    Ok(stored)
}

impl Source {
    /// Resizes `lease` to the memory that the report holds.
    pub async fn load(&self, api: &Api, scope: LoadScope, zone: Zone, lease: &mut Lease) -> Outcome<Report> {
        let (holdings, workers) = (&self.holdings, api.host.workers());
        let log = holdings.log.as_ref().filter(|_| self.log_expired_at.is_none() && !self.hides_private_tests());
        let log = log.filter(|_| !matches!(scope, LoadScope::Run(_)));
        let log_size = log.map_or(0, |log| 3 * log.size);
        let (stored, range) = match scope {
            LoadScope::Whole => (None, 0..holdings.results.size),
            LoadScope::WithoutRuns => holdings.open(api).await.map(|stored| (None, stored.range_without_runs()))?,
            LoadScope::Run(index) => {
                let stored = holdings.open(api).await?;
                let range = stored.run_range(index).ok_or_else(|| Fault::not_found("run"))?;
                (Some((stored, index)), range)
            }
        };
        // Estimate the memory for a part of the results. Apart from empty fields, they compress by a factor of 20 at
        // most.
        let size = range.end - range.start;
        let weight = if scope == LoadScope::Whole { holdings.weight } else { holdings.weight.min(size * 20) };
        lease.resize(api, weight + size + log_size).await?;
        let bytes = holdings.read(api, range).await?;
        let mut report = match stored {
            Some((stored, index)) => {
                let report = stored.run(index, &bytes, self.audience).map_err(Fault::internal)?;
                self.mark_expired(report.ok_or_else(|| Fault::not_found("run"))?, false, zone)
            }
            None => self.parse(&bytes, zone, workers).map_err(Fault::internal)?,
        };
        drop(bytes);
        if let Some(log) = log {
            report.replace_log(Some(Text::new(&String::from_utf8_lossy(
                &blobs::read(api, &log.key, 0..log.size).await?,
            ))));
        }
        lease.record(weight + log_size);
        Ok(report)
    }

    fn hides_private_tests(&self) -> bool {
        self.holdings.private && self.audience == Audience::Others
    }

    fn parse(&self, bytes: &[u8], zone: Zone, workers: &dyn Workers) -> testprint_core::Result<Report> {
        Ok(self.mark_expired(Stored::open(bytes)?.report(bytes, self.audience, workers)?, true, zone))
    }

    fn mark_expired(&self, mut report: Report, with_log: bool, zone: Zone) -> Report {
        if let Some(time) = self.files_expired_at {
            report.relocate(|_| None);
            report.add_warning(Warning::AttachmentsExpired { day: day(time, zone) });
        }
        if let Some(time) = self.log_expired_at.filter(|_| with_log) {
            report.add_warning(Warning::LogExpired { day: day(time, zone) });
        }
        report
    }
}

pub fn day(millis: i64, zone: Zone) -> Day {
    Day::of(Timestamp::from_clock(millis), zone)
}

/// The start of `day` in UTC, in milliseconds.
pub fn utc_midnight(day: Day) -> Option<i64> {
    Timestamp::parse(&format!("{day}T00:00:00Z")).map(Timestamp::millis)
}
