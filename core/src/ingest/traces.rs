//! Gives each attempt that has a Playwright trace the trace's steps and frames.

use std::mem::take;

use super::{
    formats::{
        playwright::{self, trace::Trace},
        shared::{attempts, steps, typed},
    },
    mask::Secret,
};
use crate::{
    base::{Settings, Tree, Workers},
    model::{Attachment, Attempt, Caution, Execution, Run, Status, Text, UnreadTrace, Warning},
};

/// By how many milliseconds a trace's start may differ from its attempt's.
const START_TOLERANCE: u64 = 10_000;

#[derive(Default)]
struct Findings {
    secrets: Vec<Secret>,
    unread: Vec<(UnreadTrace, Text)>,
    /// The tests with frames that may show a secret.
    withheld: Vec<Text>,
}

/// Returns the secrets that the steps typed.
pub fn add_steps(
    execution: &mut Execution,
    tree: &dyn Tree,
    settings: &Settings,
    workers: &dyn Workers,
) -> Vec<Secret> {
    let is_alone = execution.warnings.contains(&Warning::OnlyTraces);
    let traced = execution.runs.iter_mut().filter(|run| has_trace(run));
    let mut all = Findings::default();
    for mut found in workers.map(traced, |run| add_to_run(run, is_alone, tree, settings)) {
        all.secrets.append(&mut found.secrets);
        all.unread.append(&mut found.unread);
        all.withheld.extend(found.withheld.pop());
    }
    all.unread.sort_by_key(|(reason, _)| *reason);
    for same in all.unread.chunk_by(|a, b| a.0 == b.0).filter(|same| same[0].0 != UnreadTrace::NoTrace) {
        let (reason, file) = same[0].clone();
        execution.warnings.push(Warning::UnreadTraces { reason, file, more: same.len() as u64 - 1 });
    }
    if let [test, more @ ..] = &all.withheld[..] {
        execution.warnings.push(Warning::FramesWithheld { test: test.clone(), more: more.len() as u64 });
    }
    all.secrets
}

/// Whether an attempt of the run has a trace that is in the input.
pub fn has_trace(run: &Run) -> bool {
    let lists = run.attempts.iter().map(|attempt| &attempt.attachments).chain([&run.attachments]);
    lists.flatten().any(|attachment| trace_path(attachment).is_some())
}

fn trace_path(attachment: &Attachment) -> Option<&str> {
    attachment.content.file().filter(|_| playwright::is_trace(attachment))
}

fn add_to_run(run: &mut Run, is_alone: bool, tree: &dyn Tree, settings: &Settings) -> Findings {
    let may_fail = run.cautions.contains(&Caution::ExpectedFailure);
    // JUnit may list no attempts, and give the test the traces of all.
    let lists_attempts = !run.attempts.is_empty();
    let (mut found, mut all) = (Findings::default(), Vec::new());
    for mut attempt in attempts::take_all(run) {
        let mut is_done = has_frames(&mut attempt);
        let mut earlier = Vec::new();
        let files: Vec<_> =
            attempt.attachments.iter().filter(|it| !is_done && trace_path(it).is_some()).cloned().collect();
        for file in files.into_iter().rev() {
            let path = trace_path(&file).unwrap_or_default();
            let bytes = tree.bytes(path).unwrap_or_default();
            let mut trace = match Trace::open(&bytes, &settings.limits) {
                Ok(trace) => trace,
                Err(reason) => {
                    found.unread.push((reason, path.into()));
                    continue;
                }
            };
            if attempt.status == Status::Skipped && trace.is_empty() {
                attempt.attachments.retain(|other| *other != file);
                continue;
            }
            let is_failed_try = trace.has_failed() && !may_fail && (is_done || attempt.status.is_passing());
            let target = if is_failed_try && !lists_attempts && attempt.started_at.is_none() {
                attempt.attachments.retain(|other| *other != file);
                earlier.push(Attempt { attachments: [file.clone()].into_iter().collect(), ..trace.attempt() });
                earlier.last_mut()
            } else if is_done {
                None
            } else if is_of_another_run(&trace, &attempt) || (is_failed_try && attempt.status.is_passing()) {
                found.unread.push((UnreadTrace::OtherRun, path.into()));
                None
            } else {
                is_done = true;
                Some(&mut attempt)
            };
            if let Some(target) = target {
                found.withheld.extend(trace.replace_steps(target, path, is_alone).then(|| run.name.clone()));
                typed::move_out_of_steps(&mut target.steps, &run.name, &settings.mask, &mut found.secrets);
            }
        }
        all.extend(earlier.into_iter().rev().chain([attempt]));
    }
    all.pop().iter_mut().for_each(|own| attempts::swap_own_attempt(run, own));
    run.attempts = take(&mut all).into();
    found
}

/// Whether the attempt comes from an export that has read its trace already.
fn has_frames(attempt: &mut Attempt) -> bool {
    let mut found = false;
    steps::each_mut(&mut attempt.steps, &mut |step| found |= step.attachments.iter().any(|it| it.from_trace));
    found
}

/// Each run writes its traces to the same paths, so an old report may refer to a new trace.
fn is_of_another_run(trace: &Trace, attempt: &Attempt) -> bool {
    let starts = trace.started_at().zip(attempt.started_at.filter(|start| !start.lacks_zone()));
    starts.is_some_and(|(own, stated)| own.millis().abs_diff(stated.millis()) > START_TOLERANCE)
}
