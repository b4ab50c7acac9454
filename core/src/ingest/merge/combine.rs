//! Combines two formats' records of the same test into one run, keeping the most detail from each.

use alloc::vec::Vec;
use core::mem::{swap, take};

use hashbrown::{HashMap, HashSet};

use crate::{
    ingest::formats::shared::{attempts, steps},
    model::{
        Attachment, Attempt, Failure, List, Run, Text,
        walk::{EachAttachmentList, Walk},
    },
};

/// Adds the details of `other` to `run`. `run` comes from the more detailed format, and keeps its identity.
pub fn combine(run: &mut Run, mut other: Run) {
    let (mut own, mut others) = (attempts::take_all(run), attempts::take_all(&mut other));
    // A format that lists fewer attempts leaves out the first ones.
    let mut unknown: Vec<_> = others.drain(..others.len().saturating_sub(own.len())).collect();
    for (attempt, other) in own.iter_mut().rev().zip(others.iter_mut().rev()) {
        combine_attempts(attempt, other);
    }
    unknown.append(&mut own);
    own = unknown;
    add_attachments(&mut own, others);
    own.pop().iter_mut().for_each(|last| attempts::swap_own_attempt(run, last));
    run.attempts = own.into();

    let Run {
        file,
        version,
        skip_reason,
        cautions,
        owner,
        private,
        tags,
        properties,
        links,
        variables,
        database_checks,
        narrative,
        cost,
        // The more detailed format decides the run's identity and its rows.
        name: _,
        suite: _,
        class_name: _,
        variant: _,
        rows: _,
        // These were merged above, as part of the attempts.
        status: _,
        started_at: _,
        zone_assumed: _,
        duration: _,
        failure: _,
        attempts: _,
        steps: _,
        attachments: _,
        stdout: _,
        stderr: _,
    } = other;
    fill(&mut run.file, file);
    fill(&mut run.version, version);
    fill(&mut run.skip_reason, skip_reason);
    fill(&mut run.owner, owner);
    fill(&mut run.narrative, narrative);
    fill(&mut run.cost, cost);
    run.private |= private;
    add_missing(&mut run.tags, tags, Text::clone);
    add_missing(&mut run.properties, properties, Clone::clone);
    add_missing(&mut run.variables, variables, Clone::clone);
    // A link to a requirement is no copy of another kind of link, nor of one that lacks its id.
    add_missing(&mut run.links, links, |link| match link.is_to_requirement() {
        true => (true, link.name.clone().or(link.url.clone())),
        false => (false, link.url.clone().or(link.name.clone())),
    });
    add_missing(&mut run.database_checks, database_checks, |check| check.name.clone());
    run.cautions.extend(cautions);
    if !run.status.is_passing() {
        run.cautions = List::default();
    }
    if run.status.is_failing() || run.status.is_passing() {
        run.skip_reason = None;
    }
}

fn fill<T>(own: &mut Option<T>, other: Option<T>) {
    *own = own.take().or(other);
}

fn add_missing<T, K: Eq + core::hash::Hash>(own: &mut List<T>, others: List<T>, key: impl Fn(&T) -> K) {
    if !others.is_empty() {
        let known: HashSet<_> = own.iter().map(&key).collect();
        own.extend(others.into_iter().filter(|other| !known.contains(&key(other))));
    }
}

/// Merges `other` into `own`, except for attachments: those stay in `other` for [`add_attachments`].
fn combine_attempts(own: &mut Attempt, other: &mut Attempt) {
    if other.status.is_failing() && !own.status.is_failing() {
        (own.status, own.failure) = (other.status, other.failure.take());
    } else if let Some(failure) = other.failure.take().filter(|_| own.status.is_failing()) {
        let Failure { class, error_type, message, trace, expected, actual, suggestion } = *failure;
        let own = own.failure.get_or_insert_default();
        fill(&mut own.class, class);
        fill(&mut own.error_type, error_type);
        fill(&mut own.message, message);
        fill(&mut own.trace, trace);
        fill(&mut own.expected, expected);
        fill(&mut own.actual, actual);
        fill(&mut own.suggestion, suggestion);
    }
    fill(&mut own.started_at, other.started_at);
    fill(&mut own.duration, other.duration);
    fill(&mut own.stdout, other.stdout.take());
    fill(&mut own.stderr, other.stderr.take());
    // Swap the attachments together with the steps, because they were distributed among those steps.
    if steps::count(&other.steps) > steps::count(&own.steps) {
        swap(&mut own.steps, &mut other.steps);
        swap(&mut own.attachments, &mut other.attachments);
    }
}

/// Adds the attachments of `others` that `own` lacks. Files are compared by size, because each reporter saves its own
/// copy under a different name.
fn add_attachments(own: &mut [Attempt], others: Vec<Attempt>) {
    let fingerprint = |attachment: &Attachment| (attachment.size, attachment.url.clone());
    let is_missing = |attachment: &Attachment| fingerprint(attachment) == (None, None);
    let mut held: HashMap<_, usize> = HashMap::new();
    own.walk(&mut EachAttachmentList(|list: &mut List<Attachment>| {
        list.iter().for_each(|attachment| *held.entry(fingerprint(attachment)).or_default() += 1);
    }));
    for (attempt, mut other) in own.iter_mut().rev().zip(others.into_iter().rev()) {
        let mut all = Vec::new();
        steps::each_mut(&mut other.steps, &mut |step| all.extend(take(&mut step.attachments)));
        all.extend(other.attachments);
        all.retain(|attachment| match held.get_mut(&fingerprint(attachment)) {
            Some(count @ 1..) if !is_missing(attachment) => {
                *count -= 1;
                false
            }
            _ => !is_missing(attachment) || held.is_empty(),
        });
        if !all.is_empty() {
            // If one format's copy of a file is missing and the other's was found, drop the missing one.
            let found: HashSet<_> = all.iter().map(|attachment| attachment.name.clone()).collect();
            attempt.walk(&mut EachAttachmentList(|list: &mut List<Attachment>| {
                list.retain(|attachment| !(is_missing(attachment) && found.contains(&attachment.name)));
            }));
            let rest = steps::attach_to_steps(&mut attempt.steps, all);
            attempt.attachments.extend(rest);
        }
    }
}
