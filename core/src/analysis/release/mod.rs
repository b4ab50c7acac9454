//! The release report: compares the executions of one release with those of the previous release.
//!
//! ```text
//! Report -> Release::add -> history -> effective (what counts) -> compare (what changed) -> findings (the verdict)
//!                                                                 -> tracing (the matrix) ->
//! ```

mod appendix;
mod compare;
mod effective;
mod evidence;
mod findings;
mod previous;
mod reasons;
mod report;
mod selection;
#[cfg(test)]
mod tests;
mod tracing;

use alloc::{
    collections::{BTreeMap, BTreeSet},
    vec::Vec,
};

pub use self::{
    appendix::Appended,
    evidence::Evidence,
    findings::of_requirements,
    report::*,
    selection::{ReleaseOptions, Seen},
};
use self::{effective::Suites, evidence::LatestEvidence, reasons::Reasons};
use crate::{
    analysis::{
        Cause, Explanation,
        history::{ExecutionSummary, History, Record, Repeated, SuiteName},
        known_issues::KnownIssues,
        requirements::{TracedResults, Tracer},
    },
    base::{Code, Error, ExportOptions, Result, Settings, settings::RequiredSuite},
    ingest::Report,
    model::{Caution, Day, ExecutionId, ExecutionStatus, Failure, Label, ReleaseLabel, RequirementList, TestKey, Text},
};

/// Builds a [`ReleaseReport`]. Executions can be added in any order, and only a compact record of each is kept.
pub struct Release<'a> {
    request: ReleaseOptions,
    settings: &'a Settings,
    options: &'a ExportOptions,
    issues: KnownIssues<'a>,
    history: History<Note>,
    latest_evidence: LatestEvidence,
    reasons: Reasons,
    tracer: Tracer<'a>,
    traced: BTreeMap<ExecutionId, TracedResults>,
    seen: Vec<Seen>,
    unlabelled: BTreeSet<ExecutionId>,
    edited: BTreeMap<ExecutionId, Text>,
}

/// The data that is stored with each result's status.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Note {
    cause: Cause,
    /// The known issue that matches a failure, as an index into the settings.
    issue: Option<u32>,
    /// The issue has not expired.
    covered: bool,
    /// The result is a failure of a test whose name is masked. A later pass with the same name may belong to another
    /// test.
    masked: bool,
    caution: Option<Caution>,
}

impl<'a> Release<'a> {
    pub fn new(
        request: ReleaseOptions,
        list: Option<&'a RequirementList>,
        settings: &'a Settings,
        options: &'a ExportOptions,
    ) -> Result<Self> {
        if request.previous.as_ref() == Some(&request.release) {
            return Err(Error::new(Code::InvalidOption, "a release cannot be compared with itself")
                .hint("name an earlier release as the previous one, or none"));
        }
        Ok(Self {
            request,
            settings,
            options,
            issues: KnownIssues::new(&settings.known_issues, Day::of(options.now, options.zone)),
            history: History::default(),
            latest_evidence: LatestEvidence::default(),
            reasons: Reasons::default(),
            tracer: Tracer::new(list, settings),
            traced: BTreeMap::new(),
            seen: Vec::new(),
            unlabelled: BTreeSet::new(),
            edited: BTreeMap::new(),
        })
    }

    /// `origin` is the host's number for the report's source. See [`origin`](super::history::origin).
    pub fn add(&mut self, report: &Report, origin: usize) {
        let Self { request, options, issues, history, latest_evidence, reasons, tracer, traced, .. } = self;
        let labels = &report.execution().labels;
        let current = labels.release.as_ref() == Some(&request.release);
        let other_environment = !request.includes_environment(labels.environment.as_ref());
        if request.may_belong(labels.release.as_ref(), labels.environment.as_ref()) {
            self.unlabelled.insert(report.id());
        }
        if report.verdict().is_edited() {
            self.edited.insert(report.id(), Text::new(labels.name()));
        }
        let Some(release) = &labels.release else { return };
        let is_running = report.verdict().status == ExecutionStatus::Running;
        let (started_at, environment) = (report.started_at(), labels.environment.clone());
        self.seen.push(Seen { started_at, release: release.clone(), environment, is_running });
        if other_environment || (!current && request.previous.as_ref().is_some_and(|previous| previous != release)) {
            return;
        }

        let counts = current && !is_running;
        let mut collector = counts.then(|| latest_evidence.collect(report, origin));
        let unknown = Failure::default();
        let day = report.execution().started_at.map(|start| Day::of(start, options.zone));
        let keeps_all = counts && (tracer.has_list() || request.appendix);
        let mut links = tracer.collect(report, keeps_all);
        history.add(report, origin, |test, index, result| {
            if !result.status.is_failing() {
                links.offer(|| test, index, result, None);
                if counts {
                    reasons.offer(report, test, result);
                }
                return Note { caution: result.run.cautions.first().copied(), ..Note::default() };
            }
            let why = Explanation::of(result.failure.unwrap_or(&unknown), result.steps);
            let masked = TestKey::of(result.run, None).is_masked();
            let mut note = Note { cause: Cause::of(&why), masked, ..Note::default() };
            if let Some(collector) = &mut collector {
                if let Some((issue, covered)) = issues.find(result, &why, day).filter(|_| !report.conceals(index)) {
                    (note.issue, note.covered) = (Some(issue), covered);
                }
                collector.offer(test, note, index, result);
            }
            links.offer(|| test, index, result, note.issue.map(|issue| (issue, note.covered)));
            note
        });
        traced.insert(report.id(), links.finish());
    }

    /// The numbers of distinct tests, of failures and of traced results so far, from which a host estimates memory use.
    pub fn sizes(&self) -> [usize; 3] {
        [self.history.tests.len(), self.latest_evidence.len(), self.traced.values().map(TracedResults::len).sum()]
    }

    pub fn finish(self) -> Result<ReleaseReport> {
        let Self {
            request,
            settings,
            history,
            latest_evidence,
            reasons,
            tracer,
            traced,
            mut seen,
            unlabelled,
            edited,
            ..
        } = self;
        let (tests, records) = history.finish();
        let of = |release: &ReleaseLabel| -> Vec<&Record<Note>> {
            records.iter().filter(|record| record.summary.labels.release.as_ref() == Some(release)).collect()
        };
        // Sort, so that the spelling chosen for a release label does not depend on the order in which executions were
        // added.
        seen.sort_by(|a, b| a.cmp(b).then_with(|| a.release.text().cmp(b.release.text())));
        let previous = request.choose_previous(&seen)?;

        let is_finished = |summary: &ExecutionSummary| summary.verdict.status != ExecutionStatus::Running;
        let finished = |release| of(release).into_iter().partition::<Vec<_>, _>(|record| is_finished(&record.summary));
        let (counting, unfinished) = finished(&request.release);
        let earlier = previous.as_ref().map(|previous| finished(previous).0).unwrap_or_default();
        let (now, before) = (Suites::resolve(&counting), Suites::resolve(&earlier));

        let mut report = ReleaseReport {
            release: request.release.clone(),
            unlabelled: unlabelled.len() as u64,
            edited: edited.into_iter().collect(),
            missing_suites: missing_suites(&now, &before, &settings.required_suites, request.environment.as_ref()),
            environment: request.environment,
            executions: now.executions(),
            repeated: Repeated::among(counting.iter().map(|record| &record.summary)),
            unfinished: unfinished.iter().map(|record| record.summary.clone()).collect(),
            previous_executions: before.executions(),
            previous: previous.clone(),
            ..ReleaseReport::default()
        };
        compare::Comparison {
            tests: &tests,
            latest_evidence: &latest_evidence,
            reasons: &reasons,
            issues: &settings.known_issues,
            now: &now,
            before: &before,
        }
        .fill(&mut report);
        report.matrix = tracing::matrix(&tracer, &traced, tests, [&now, &before]);
        report.appendix = request.appendix;
        findings::judge(&mut report);
        Ok(report)
    }
}

fn missing_suites(
    now: &Suites,
    before: &Suites,
    required: &[RequiredSuite],
    environment: Option<&Label>,
) -> Vec<MissingSuite> {
    // A suite meets the requirements that name it in full, and those that leave its environment or device open.
    let requirements_met_by = |suite: &SuiteName| {
        [(true, true), (true, false), (false, true), (false, false)].map(|(environment, device)| SuiteName {
            name: suite.name.clone(),
            environment: suite.environment.clone().filter(|_| environment),
            device: suite.device.clone().filter(|_| device),
        })
    };
    let met: BTreeSet<_> = now.that_ran().flat_map(requirements_met_by).collect();
    let unmet: BTreeSet<_> = required
        .iter()
        .filter(|suite| suite.environment.as_ref().zip(environment).is_none_or(|(own, request)| own == request))
        .cloned()
        .map(|RequiredSuite { name, environment, device }| SuiteName { name, environment, device })
        .filter(|suite| !met.contains(suite))
        .collect();
    let others = before
        .that_ran()
        .filter(|suite| {
            !now.ran(suite) && !requirements_met_by(suite).iter().any(|requirement| unmet.contains(requirement))
        })
        .map(|suite| MissingSuite { suite: suite.clone(), required: false });
    unmet.iter().map(|suite| MissingSuite { suite: suite.clone(), required: true }).chain(others).collect()
}
