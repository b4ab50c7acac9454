//! Loads the executions that a [`RenderJob`] is about.

use std::sync::Arc;

use testprint_core::{
    AnyReport, Code, Conclusions, Error, Export, Report, Settings, Workers, Zone,
    changes::{Baselines, Changes},
    history::ExecutionSummary,
    model::{Day, Text, Timestamp, Warning},
    overview::{self, Overview},
    release::ReleaseReport,
    requirements::RequirementStatus,
    store::{Audience, Stored},
    timeline::CompactResult,
};

use super::{Output, RenderJob, Source, Subject};
use crate::{
    Api, Fault, Outcome, changes,
    memory::Lease,
    store::{Holdings, blobs},
};

/// How many bytes a report on several executions keeps for each test result.
const BYTES_PER_RESULT: u64 = 4;
/// The same for each requirement, apart from its text.
const BYTES_PER_REQUIREMENT: u64 = 350;
/// A page and a release's JSON are built whole in memory. This is what each row of a matrix or an appendix then takes.
/// These numbers were measured on a Worker.
const BYTES_PER_ROW: u64 = 500;

pub enum Loaded {
    One(Box<Report>, Option<Box<Changes>>),
    /// A report on several executions. By origin, it also keeps the stored form of each execution that the output
    /// reads again.
    Many(Overview, Vec<Option<(Source, Vec<u8>)>>),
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
            Self::One(report, changes) => {
                work(AnyReport::Execution(report, Conclusions { matrix: None, changes: changes.as_deref() }))
            }
            Self::Many(overview, stored) => work(AnyReport::of_overview(overview, &|execution: &ExecutionSummary| {
                let kept = stored[execution.origin].as_ref();
                let (source, bytes) = kept.ok_or_else(|| Error::new(Code::Io, "an execution was not kept"))?;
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
        Subject::Overview(ref subject) => return load_many(api, job, subject, output, settings, lease).await,
    };
    let source = job.sources.first().ok_or_else(|| Fault::invalid("the job has no execution"))?;
    let report = source.load(api, scope, zone, lease).await?;
    let changes = match &job.baseline {
        Some(earlier) => Some(Box::new(compare(api, &report, earlier, job, settings, lease).await?)),
        None => None,
    };
    Ok(Loaded::One(Box::new(report), changes))
}

/// Adds the memory of the changes to `lease`.
async fn compare(
    api: &Api,
    report: &Report,
    earlier: &[Source],
    job: &RenderJob,
    settings: &Settings,
    lease: &mut Lease,
) -> Outcome<Changes> {
    let (held, workers, mut baselines) = (lease.bytes(), api.host.workers(), Baselines::default());
    let compared = job.sources.iter().chain(earlier.last()).map(|source| changes::memory_needed(&source.holdings));
    let compact =
        job.sources.iter().chain(earlier).map(|source| source.holdings.tests * size_of::<CompactResult>() as u64);
    let changes_size: u64 = compared.chain(compact).sum();
    // The latest so far is kept while the next is parsed.
    let largest = earlier.iter().map(|source| source.holdings.weight + source.holdings.results.size).max();
    lease.resize(api, held + changes_size + largest.unwrap_or(0) * earlier.len().min(2) as u64).await?;
    for (origin, source) in earlier.iter().enumerate() {
        let parsed = source.parse(&source.holdings.read_results(api).await?, job.options.zone, workers);
        baselines.add(&Arc::new(parsed.map_err(Fault::internal)?), origin, workers);
    }
    let changes = baselines.compare(report, settings, &job.options, workers)?;
    lease.record(held + changes_size);
    Ok(changes)
}

/// Only one execution is parsed at a time.
async fn load_many(
    api: &Api,
    job: &RenderJob,
    subject: &overview::Subject,
    output: Output,
    settings: &Settings,
    lease: &mut Lease,
) -> Outcome<Loaded> {
    let mut fixed = job.sources.iter().map(|source| source.holdings.tests * BYTES_PER_RESULT).sum::<u64>();
    let mut list = None;
    if let Some(stored) = &job.requirements {
        fixed += 2 * stored.blob.size + stored.count * BYTES_PER_REQUIREMENT;
        lease.resize(api, fixed).await?;
        list = Some(stored.read(api).await?);
    }
    let mut builder = subject.clone().builder(list.as_ref(), settings, &job.options)?;
    let (mut stored, mut kept_weights) = (Vec::new(), Vec::new());
    for (origin, source) in job.sources.iter().enumerate() {
        let Holdings { results, weight, tests, failures, .. } = &source.holdings;
        // The estimate assumes that executions have mostly the same tests. If they do not, the next iteration corrects
        // it.
        let expected = builder.peak_memory(*tests, *failures);
        lease.resize(api, fixed + expected + weight + results.size).await?;
        let bytes = source.holdings.read_results(api).await?;
        let report = source.parse(&bytes, job.options.zone, api.host.workers()).map_err(Fault::internal)?;
        builder.add(&report, origin);
        let keep = is_read_again(&report, subject, output);
        fixed += if keep { results.size } else { 0 };
        kept_weights.extend(keep.then_some(*weight));
        stored.push(keep.then(|| (source.clone(), bytes)));
    }
    let largest = kept_weights.iter().copied().max().unwrap_or_default();
    fixed += match subject {
        // An appendix holds all its executions, each of which is copied once.
        overview::Subject::Release(_) => kept_weights.iter().sum::<u64>() + largest,
        // The writer parses one at a time. For JUnit, it also builds the whole `<testsuite>` in memory.
        overview::Subject::Management(_) => 3 * largest,
    };
    fixed += builder.peak_memory(0, 0);
    lease.resize(api, fixed).await?;
    let overview = builder.finish()?;
    if let Overview::Release(report) = &overview
        && (output.is_built_whole() || job.options.embed)
    {
        let texts = job.requirements.as_ref().map_or(0, |stored| stored.blob.size);
        lease.resize(api, fixed + 3 * texts + rows_of(report, output) * BYTES_PER_ROW).await?;
    }
    Ok(Loaded::Many(overview, stored))
}

/// Whether the output needs more of this execution than the builder keeps.
fn is_read_again(report: &Report, subject: &overview::Subject, output: Output) -> bool {
    match (subject, output) {
        (overview::Subject::Management(_), Output::File(format)) => format.reloads_executions(),
        (overview::Subject::Management(_), _) | (_, Output::Record) => false,
        (_, Output::File(format)) if !format.has_evidence() => false,
        (overview::Subject::Release(asked), _) => {
            asked.appendix && report.execution().labels.release.as_ref() == Some(&asked.release)
        }
    }
}

/// How many rows the matrix has, and on a page the appendix.
fn rows_of(ReleaseReport { matrix, appendix, .. }: &ReleaseReport, output: Output) -> u64 {
    // One that is not verified is also listed before the matrix.
    let linked = (matrix.requirements.iter())
        .map(|traced| 1 + traced.tests.len().max(1) + usize::from(traced.status != RequirementStatus::Verified));
    let unknown = matrix.unknown.iter().map(|unknown| 1 + unknown.results.len());
    let appended = if *appendix && output == Output::Page { matrix.results.len() } else { 0 };
    (linked.chain(unknown).sum::<usize>() + matrix.unlinked.len() + appended) as u64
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
