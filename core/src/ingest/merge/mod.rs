//! Merges many result files into one execution. Shards are added together, and a test that appears in several formats
//! counts once.

mod combine;
mod copies;
mod inherited;
mod matching;
#[cfg(test)]
#[cfg(feature = "xml")]
mod tests;

use alloc::{format, vec::Vec};
use core::mem::take;

use self::{inherited::GroupFields, matching::Match};
use crate::{
    ingest::{
        Shard,
        formats::{Author, FORMATS, Results},
    },
    model::{Counts, Ending, Execution, Label, Run, Source, SourceState, Text, Warning, WarningCode},
};

/// How many test groups are searched for a copy of a file's root. A root comes first in its file.
const MAX_ROOTS: usize = 16;
/// In bytes. Further testers are left out.
const MAX_TESTERS_LENGTH: usize = 1000;

/// A file that was read.
struct ParsedFile {
    source: Source,
    results: Results,
    /// `(derived by testprint, author, format rank)`. Files of the same kind are added together. Tests are matched
    /// between kinds, and the kind that sorts first takes precedence.
    kind: (bool, Author, usize),
    /// Another file has the same bytes, or is an export made from this file.
    copy: bool,
    /// Its tests are all in other files: it is an export of them, or was merged into one of them.
    superseded: bool,
}

#[derive(Default)]
struct Merger {
    merged: Results,
    /// How many files have added tests that no other kind holds.
    parts: usize,
    /// At least one file so far was written by a test runner.
    originals: bool,
    /// How many shards are represented by the files that added tests.
    shards: usize,
}

pub struct Merged {
    pub results: Results,
    /// How many shards the results came from.
    pub shards: usize,
    /// The jobs, or the exports among several files, that did not end normally.
    pub crashes: Vec<Warning>,
}

pub fn merge(shards: Vec<Shard>) -> Merged {
    let (mut parts, mut unreadable) = (Vec::new(), Vec::new());
    for shard in shards {
        let rank = shard.rank();
        match shard.results {
            Ok(results) => {
                // Files that testprint wrote sort last, because they may be left over from an earlier execution.
                let derived = results.author == Author::Testprint
                    || results.job.is_some()
                    || results.is_edited()
                    || !results.execution.sources.is_empty();
                let kind = (derived, results.author, rank);
                parts.push(ParsedFile { source: shard.source, results, kind, copy: false, superseded: false });
            }
            Err(error) => unreadable.push((shard.source, error, shard.unread)),
        }
    }
    // Jobs stay in order of arrival, so that a later job does not change the number of any earlier run.
    let arrival = |part: &ParsedFile| part.results.job.as_ref().map(|job| job.arrival);
    parts.sort_by(|a, b| (a.kind, arrival(a), &a.source.path).cmp(&(b.kind, arrival(b), &b.source.path)));
    unreadable.sort_by(|a, b| a.0.path.cmp(&b.0.path));
    copies::mark_duplicates(&mut parts);
    let among_others = parts.iter().filter(|part| parts.len() > 1 || part.results.job.is_some());
    let crashes = among_others.filter_map(ParsedFile::crash).collect();

    let mut merger = Merger::default();
    let mut most = 0;
    for files in parts.chunk_by_mut(|a, b| a.kind == b.kind) {
        // Use the largest shard count of any format: one Allure folder may have the same tests as four JUnit shards.
        if files[0].results.author == Author::Runner {
            most = most.max(files.iter().filter(|part| !part.copy && !part.superseded).map(ParsedFile::shards).sum());
        }
        merger.add_kind(files);
    }
    let execution = &mut merger.merged.execution;
    for (source, error, unread) in unreadable {
        let file = source.path.clone();
        let warning = match unread {
            Some(unread) => unread.warning(file, execution),
            None => Some(Warning::Unreadable { file, line: error.line, cause: error.cause.into() }),
        };
        execution
            .sources
            .extend(warning.as_ref().filter(|it| it.code() == WarningCode::UnreadableFile).map(|_| source));
        execution.warnings.extend(warning);
    }
    Merged { results: merger.merged, shards: merger.shards.max(most), crashes }
}

impl ParsedFile {
    fn crash(&self) -> Option<Warning> {
        let Execution { ending, exit_code, ref runs, .. } = self.results.execution;
        let has_crashed = match ending {
            Ending::Running => false,
            Ending::Finished => exit_code.is_some_and(|code| code != 0) && Counts::of_runs(runs).failing() == 0,
            Ending::Aborted | Ending::Timeout | Ending::Cancelled => true,
        };
        has_crashed.then(|| Warning::PartCrashed { file: self.source.path.clone(), ending, exit_code })
    }

    fn is_export(&self) -> bool {
        !self.results.execution.sources.is_empty()
    }

    fn shards(&self) -> usize {
        let read = self.results.execution.sources.iter().filter(|source| source.state == SourceState::Read);
        if self.is_export() { read.count() } else { 1 }
    }
}

impl Merger {
    fn add_kind(&mut self, files: &mut [ParsedFile]) {
        for part in files.iter_mut() {
            self.merged.secrets.append(&mut part.results.secrets);
            self.originals |= !part.kind.0;
            if part.copy || part.superseded {
                part.results.execution.runs = Vec::new();
            }
        }
        // The first kind of file has nothing to be matched against, so no names are compared.
        let (.., rank) = files[0].kind;
        if self.merged.execution.runs.is_empty() || FORMATS.get(rank).is_some_and(|format| format.stands_alone) {
            return files.iter_mut().for_each(|part| self.add_file(part, 0));
        }
        for part in files.iter_mut().filter(|part| part.results.author == Author::Testprint) {
            // Undo what the JUnit writer does: it uses the execution's name for a test with no test group and no class.
            let Execution { labels, runs, .. } = &mut part.results.execution;
            for run in runs.iter_mut().filter(|run| run.class_name.as_deref() == Some(labels.name())) {
                (run.class_name, run.suite) = Default::default();
            }
        }
        let lengths: Vec<_> = files.iter().map(|part| part.results.execution.runs.len()).collect();
        let runs: Vec<_> = files.iter_mut().flat_map(|part| take(&mut part.results.execution.runs)).collect();
        let matches = matching::find(&self.merged.execution.runs, &runs, files[0].kind.0);
        let mut runs = runs.into_iter().zip(matches);
        for (part, length) in files.iter_mut().zip(lengths) {
            let (mut disputed, groups) = (Vec::new(), GroupFields::of(&part.results.execution.suites));
            for (mut run, found) in runs.by_ref().take(length) {
                match found {
                    Match::None => part.results.execution.runs.push(run),
                    Match::Run(index) => {
                        groups.copy_to(&mut run, &self.merged.execution.runs[index].suite);
                        disputed.extend(self.merge_run(index, run, part.results.author));
                    }
                    Match::AttemptOrRow => {}
                }
            }
            if let [first, rest @ ..] = &disputed[..] {
                let (file, test, more) = (part.source.path.clone(), first.clone(), rest.len() as u64);
                self.merged.execution.warnings.push(Warning::Disagreement { file, test, more });
            }
            self.add_file(part, length - part.results.execution.runs.len());
        }
    }

    /// Merges `other` into the run at `index`. Returns the test's title if only one of the two says that it failed.
    fn merge_run(&mut self, index: usize, other: Run, author: Author) -> Option<Text> {
        let run = &mut self.merged.execution.runs[index];
        let failing = |run: &Run| run.status.is_failing() || run.rows.iter().any(|row| row.status.is_failing());
        let disputed = failing(run) != failing(&other);
        // testprint's own JUnit and CTRF only repeat the other files, with steps flattened into output. Use them only
        // if they add a failure.
        if author != Author::Testprint || (disputed && failing(&other)) {
            combine::combine(run, other);
        }
        disputed.then(|| Text::new(&run.title()))
    }

    /// Warns if an export adds tests to a runner's results. It may be a shard, or be left over from an earlier
    /// execution. Unless the user named it, there is no way to tell, and its passes must not replace tests that did not
    /// run.
    fn earlier_export_warning(&self, part: &ParsedFile) -> Option<Warning> {
        let added = part.results.execution.runs.len();
        (part.kind.0 && added > 0 && self.originals).then(|| Warning::EarlierExport {
            file: part.source.path.clone(),
            tests: added as u64,
            beside_originals: part.results.beside_originals,
        })
    }

    /// Adds the rest of a file, after `matched` of its tests were merged into runs from other files.
    fn add_file(&mut self, part: &mut ParsedFile, matched: usize) {
        let shards = part.shards();
        self.merged.execution.warnings.extend(self.earlier_export_warning(part));
        let mut execution = take(&mut part.results.execution);
        let duplicate = part.copy || part.superseded || (matched > 0 && execution.runs.is_empty());
        let whole = &mut self.merged.execution;
        if duplicate {
            execution.sources = alloc::vec![Source { state: SourceState::Duplicate, ..part.source.clone() }];
        } else if execution.sources.is_empty() {
            // An export already lists its sources. Any other file is its own source.
            execution.sources.push(part.source.clone());
        }
        if part.copy {
            // Two bundles with the same manifest may differ in their attachments.
            whole.warnings.extend(execution.warnings.into_iter().filter(Warning::is_edit));
            return whole.sources.append(&mut execution.sources);
        }
        if duplicate && (part.kind.0 || part.results.author != Author::Runner) {
            // The original file already supplied the test groups and warnings. Keep those that make the execution
            // inconclusive, which may be recorded only here.
            execution.suites.clear();
            execution.warnings.retain(Warning::is_inconclusive);
        }
        let overlaps = duplicate || matched > 0;
        if overlaps {
            if whole.started_at.is_none() && !execution.started_at_assumed {
                whole.started_at = execution.started_at;
            }
        } else {
            add_times(whole, &execution, self.parts == 0);
            self.parts += 1;
            // A shard without tests may have left an empty file in each format.
            self.shards += if execution.runs.is_empty() && self.parts > 1 { 0 } else { shards };
            self.merged.origin = part.results.origin.filter(|_| self.parts == 1);
        }
        add(whole, execution);
    }
}

fn add_times(whole: &mut Execution, part: &Execution, first: bool) {
    let Execution { started_at, started_at_assumed, ended_at, duration, .. } = *part;
    if first {
        (whole.started_at, whole.started_at_assumed) = (started_at, started_at_assumed);
        (whole.ended_at, whole.duration) = (ended_at, duration);
    } else {
        // A known start time takes precedence over an assumed one. The overall end and duration are known only if every
        // part's are.
        let starts = [(whole.started_at_assumed, whole.started_at), (started_at_assumed, started_at)];
        (whole.started_at_assumed, whole.started_at) =
            starts.into_iter().filter(|(_, start)| start.is_some()).min().unwrap_or_default();
        whole.ended_at = whole.ended_at.zip(ended_at).map(|(a, b)| a.max(b));
        whole.duration = whole.duration.zip(duration).filter(|_| whole.ended_at.is_none()).map(|(a, b)| a + b);
    }
}

/// Shards and jobs may have different testers, and the execution names them all.
fn add_testers(whole: &mut Option<Label>, more: Option<&str>) {
    if let Some((known, more)) = whole.as_deref().zip(more)
        && known.len() < MAX_TESTERS_LENGTH
        && !format!(", {known}, ").to_lowercase().contains(&format!(", {more}, ").to_lowercase())
    {
        *whole = Some(Label(format!("{known}, {more}").into()));
    }
}

/// Adds everything except the times, which [`add_times`] handles.
fn add(whole: &mut Execution, part: Execution) {
    let Execution {
        labels,
        started_at: _,
        started_at_assumed: _,
        zone_assumed,
        ended_at: _,
        duration: _,
        ending,
        exit_code,
        log,
        warnings,
        runners,
        sources,
        attachments,
        suites,
        runs,
    } = part;
    add_testers(&mut whole.labels.tester, labels.tester.as_deref());
    whole.labels.fill_from(labels);
    whole.add_runners(&runners);
    whole.zone_assumed |= zone_assumed;
    if whole.runs.is_empty() {
        whole.runs = runs;
    } else {
        whole.runs.extend(runs);
    }
    whole.ending = whole.ending.max(ending);
    // A crash has a higher code than a failure, or a negative one, and must not hide behind another job's failure.
    whole.exit_code = whole.exit_code.into_iter().chain(exit_code).max_by_key(|code| code.cast_unsigned());
    whole.log = match (whole.log.take(), log) {
        (Some(a), Some(b)) => Some(format!("{a}\n{b}").into()),
        (a, b) => a.or(b),
    };
    whole.warnings.extend(warnings);
    whole.sources.extend(sources);
    whole.attachments.extend(attachments);
    // Each of a run's reports, and each shard, repeats the properties of the root.
    for suite in suites {
        if !(suite.path.is_empty() && whole.suites.iter().take(MAX_ROOTS).any(|known| *known == suite)) {
            whole.suites.push(suite);
        }
    }
}
