//! Turns shards into a [`Report`]. This is the only path from parsed input to something that can be written.

use alloc::{collections::BTreeSet, format, string::ToString, vec::Vec};

use hashbrown::HashSet;

use super::{
    ImportOptions, Report, Shard, attachments, digests,
    formats::{self, Results, ShardNumber},
    id,
    infer::Inferrer,
    mask::Masker,
    merge::{self, Merged},
    other_files, tester, times,
};
use crate::{
    base::{Code, Error, Result, Settings, Tree, Workers, phrases},
    model::{Counts, Ending, Execution, Label, Labels, Run, Timestamp, Verdict, Warning},
};

impl Report {
    /// Merges `shards` into one execution. `now` is used as the start time if nothing states one.
    pub fn import(
        shards: Vec<Shard>,
        tree: &dyn Tree,
        mut options: ImportOptions,
        now: Timestamp,
        settings: &Settings,
        workers: &dyn Workers,
    ) -> Result<Self> {
        let mut masker = Masker::new(&settings.mask)?.with_limits(&settings.limits);
        let mut shards = formats::join_folders(shards);
        if let Some(error) = shards.iter().filter_map(Shard::error).find(|error| error.is_not_in_build()) {
            return Err(error.clone());
        }
        let masked = |error: Error| Error { cause: masker.mask_text(&error.cause).unwrap_or(error.cause), ..error };
        // If the command is known to have exited or been stopped, missing results are its outcome, not a usage error.
        if options.exit_code.is_none()
            && options.ending == Ending::Finished
            && shards.iter().all(|shard| shard.error().is_some())
        {
            let none = || {
                Error::new(Code::NoResults, "there is no result file")
                    .hint("give a JUnit file, or a folder or archive that holds one")
            };
            // Prefer any other error to that of a log or status file, which helps the user least.
            let most_helpful =
                shards.into_iter().min_by_key(|shard| shard.unread.is_some_and(|file| !file.lists_tests()));
            return Err(masked(most_helpful.and_then(|shard| shard.results.err()).unwrap_or_else(none)));
        }
        check_releases(&shards, &mut options).map_err(masked)?;
        options.warnings.extend(check_shard_numbers(&shards));
        let zone = options.input_tz.or(settings.input.tz);
        if !cfg!(feature = "input-zone") && zone.is_some() {
            return Err(Error::new(Code::InvalidOption, "this build lacks the feature `input-zone`"));
        }
        times::place_in_zone(&mut shards, &mut options, zone);

        // An export already has its labels and warnings, so importing it again adds none.
        let is_reimport = !shards.is_empty() && shards.iter().all(Shard::is_export);
        if is_reimport {
            options.fallback_labels = Labels::default();
        }
        let referenced = attachments::resolve(&mut shards, tree, workers);
        digests::mark_edits(&mut shards, tree, &settings.limits, workers);
        let junit = shards
            .iter()
            .filter(|shard| attachments::is_junit(&shard.source))
            .map(|shard| shard.path.clone())
            .collect();
        let Merged { results, shards, crashes } = merge::merge(shards);
        let Results { mut execution, mut secrets, origin, .. } = results;
        apply_options(options, now, shards, &mut execution);
        warn_of_hidden_crashes(crashes, &mut execution);
        #[cfg(feature = "archive")]
        if cfg!(feature = "all-formats") && !is_reimport {
            secrets.extend(super::traces::add_steps(&mut execution, tree, settings, workers));
        } else if !is_reimport && execution.runs.iter().any(super::traces::has_trace) {
            return Err(Error::not_in_build());
        }
        let (left_out, pages) = other_files::attach(&mut execution, junit, &referenced, tree);
        secrets.extend(other_files::secrets(&mut execution, pages, tree, &masker, &settings.limits, workers));
        masker.mask_execution(&mut execution, secrets, workers);

        let attachments = attachments::check_and_limit(&mut execution, tree, left_out, is_reimport, &settings.limits);
        let mut seen = HashSet::new();
        execution.warnings.retain(|warning| seen.insert(warning.clone()));
        execution.warnings.sort_by_key(|warning| !warning.is_edit());
        let inferrer = Inferrer::new();
        let hashes = workers.map(execution.runs.chunks_mut(id::RUNS_PER_HASH), |runs| {
            runs.iter_mut().for_each(|run| inferrer.infer(run));
            id::hash_runs(runs)
        });
        execution.duration = execution.duration.or_else(|| {
            let results = execution.runs.iter().flat_map(|run| {
                run.duration.or_else(|| run.rows.iter().filter_map(|row| row.duration).reduce(|a, b| a + b))
            });
            results.reduce(|a, b| a + b)
        });

        let id = id::derive(&mut execution, &hashes);
        Ok(Self {
            id,
            origin,
            verdict: Verdict::of(&execution),
            execution,
            attachments,
            masker,
            concealed: Vec::new(),
            hidden: Default::default(),
        })
    }
}

/// Rejects results that state different releases. For published jobs it warns instead, because a server has already
/// accepted them.
fn check_releases(shards: &[Shard], options: &mut ImportOptions) -> Result<()> {
    let read = || shards.iter().filter_map(|shard| shard.results.as_ref().ok());
    let stated = read().filter_map(|results| results.execution.labels.release.as_ref());
    let releases: BTreeSet<_> = stated.filter(|release| !release.trim().is_empty()).collect();
    if releases.len() < 2 || options.labels.release.as_ref().is_some_and(|given| !given.trim().is_empty()) {
        return Ok(());
    }
    let named = releases.iter().take(5);
    if read().any(|results| results.job.is_some()) {
        options.warnings.push(Warning::DifferentReleases { releases: named.map(|it| it.text().clone()).collect() });
        return Ok(());
    }
    let named = phrases::list(named.map(ToString::to_string), releases.len().saturating_sub(5) as u64);
    Err(Error::new(Code::DifferentReleases, format!("the results state different releases: {named}"))
        .hint("export each release by itself, or give --release if they are one run"))
}

/// Warns if the files say that they are shards, and some of the others are missing. One shard alone is what a parallel
/// job has, so that does not make the execution inconclusive.
fn check_shard_numbers(shards: &[Shard]) -> Vec<Warning> {
    let numbers: BTreeSet<_> = shards.iter().filter_map(|shard| shard.results.as_ref().ok()?.shard).collect();
    let warning = |of_one_run: &[ShardNumber]| match *of_one_run {
        [ShardNumber { total, .. }, ..] if of_one_run.len() as u64 >= total => None,
        [ShardNumber { total, current }] => Some(Warning::OneShard { number: current, total }),
        _ => Some(Warning::MissingShards { found: of_one_run.len() as u64, expected: of_one_run.first()?.total }),
    };
    Vec::from_iter(numbers).chunk_by(|a, b| a.total == b.total).filter_map(warning).collect()
}

/// Adds a warning for each crashed job or export that the merged ending and exit code do not show. That happens if the
/// execution is still running, or if a failing test from elsewhere seems to explain the exit code.
fn warn_of_hidden_crashes(crashes: Vec<Warning>, execution: &mut Execution) {
    if crashes.is_empty() {
        return;
    }
    let (is_running, fails) = (execution.ending == Ending::Running, Counts::of_runs(&execution.runs).failing() > 0);
    let is_hidden = |crash: &Warning| {
        is_running || (fails && matches!(crash, Warning::PartCrashed { ending: Ending::Finished, .. }))
    };
    execution.warnings.extend(crashes.into_iter().filter(is_hidden));
}

fn apply_options(options: ImportOptions, now: Timestamp, shards: usize, execution: &mut Execution) {
    let ImportOptions {
        mut labels,
        fallback_labels,
        started_at,
        ended_at,
        ending,
        exit_code,
        log,
        expect_shards,
        min_tests,
        warnings,
        ignore: _,
        input_tz: _,
        takes_pages: _,
    } = options;
    labels.fill_from(core::mem::take(&mut execution.labels));
    labels.tester = labels.tester.or_else(|| tester::of_all_tests(execution).map(Label));
    labels.fill_from(fallback_labels);
    labels.name.get_or_insert_with(|| Labels::DEFAULT_NAME.into());
    execution.labels = labels;
    execution.exit_code = exit_code.or(execution.exit_code);
    execution.log = log.or(execution.log.take());
    execution.warnings.extend(warnings);
    execution.ending = execution.ending.max(ending);
    if execution.runs.iter().flat_map(Run::results).any(|result| result.status == crate::model::Status::Running)
        && execution.ending == Ending::Finished
    {
        execution.ending = Ending::Running;
    }

    times::complete(execution, started_at, ended_at, now);
    if let Some(expected) = expect_shards.filter(|expected| shards < *expected) {
        execution.warnings.push(Warning::MissingShards { found: shards as u64, expected: expected as u64 });
    }
    if let Some(expected) = min_tests {
        let found = Counts::of_runs(&execution.runs).executed;
        execution.warnings.extend((found < expected).then_some(Warning::MissingTests { found, expected }));
    }
}
