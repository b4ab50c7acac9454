//! Joins the files of an Allure folder into one shard.

use alloc::{collections::BTreeMap, string::String, vec::Vec};
use core::mem::take;

use hashbrown::{HashMap, HashSet};

use super::{AllureFile, Container, FORMAT, global_errors};
use crate::{
    ingest::{
        Shard,
        formats::{
            Results,
            shared::{attempts, stated, steps},
        },
    },
    model::{Execution, Run, Source, SourceState, Status, Text, Timestamp, Warning},
};

#[derive(Default)]
struct Folder {
    results: Results,
    attempts: Vec<AttemptEntry>,
    containers: Vec<Container>,
    digests: HashSet<Text>,
    size: u64,
}

struct AttemptEntry {
    uuid: Option<Text>,
    history_id: Option<Text>,
    /// The file's SHA-256. It breaks ties in sorting, so that the order of the input files does not matter.
    digest: Text,
    run: Run,
}

/// Replaces the shards of each Allure folder's files with one shard. A folder is dropped if it has no result, no failed
/// fixture and no warning that makes the execution inconclusive.
pub fn join(shards: Vec<Shard>) -> Vec<Shard> {
    let mut folders: BTreeMap<String, Folder> = BTreeMap::new();
    let mut whole = Vec::new();
    for mut shard in shards {
        match shard.results.as_mut().ok().and_then(|results| Some((results.allure_file.take()?, take(results)))) {
            Some((allure_file, results)) => {
                shard.path.truncate(shard.path.rfind('/').map_or(0, |slash| slash + 1));
                folders.entry(shard.path).or_default().add(allure_file, results, shard.source);
            }
            None => whole.push(shard),
        }
    }
    let with_results = folders.into_iter().filter(|(_, folder)| {
        !folder.attempts.is_empty()
            || folder.results.execution.warnings.iter().any(Warning::is_inconclusive)
            || folder.containers.iter().any(|container| container.failures().next().is_some())
    });
    whole.extend(with_results.map(|(path, folder)| folder.into_shard(path)));
    whole
}

impl Folder {
    fn add(&mut self, allure_file: AllureFile, mut results: Results, source: Source) {
        let digest = source.sha256.unwrap_or_default();
        if !self.digests.insert(digest.clone()) {
            return;
        }
        self.size += source.size.unwrap_or_default();
        self.results.secrets.append(&mut results.secrets);
        let Execution { labels, suites, warnings, runners, mut runs, .. } = results.execution;
        self.results.execution.add_runners(&runners);
        self.results.execution.warnings.extend(warnings);
        match allure_file {
            AllureFile::Result { uuid, history_id } => {
                self.attempts.extend(runs.pop().map(|run| AttemptEntry { uuid, history_id, digest, run }));
            }
            AllureFile::Globals => {}
            AllureFile::Container(container) => self.containers.push(*container),
            AllureFile::Environment => {
                (self.results.execution.labels, self.results.execution.suites) = (labels, suites)
            }
        }
    }

    /// `path` ends with a slash, unless it is the top of the input.
    fn into_shard(mut self, path: String) -> Shard {
        let mut results = take(&mut self.results);
        let execution = &mut results.execution;
        let end = |run: &Run| Timestamp::from_millis(run.started_at?.millis() + run.duration?.millis() as i64);
        // Among attempts that started in the same millisecond, a pass is the retry.
        self.attempts.sort_by_cached_key(|AttemptEntry { run, digest, .. }| {
            (run.started_at, run.status.is_passing(), digest.clone())
        });
        execution.started_at = self.attempts.iter().find_map(|entry| entry.run.started_at);
        execution.ended_at = self.attempts.iter().filter_map(|entry| end(&entry.run)).max();
        self.containers.sort_by(|a, b| a.uuid.cmp(&b.uuid));
        let mut explained = HashSet::new();
        if self.add_fixtures(&mut explained).is_none() {
            execution.warnings.push(Warning::TooManyFixtures);
        }
        let unexplained = self.containers.iter().enumerate().filter(|(index, _)| !explained.contains(index));
        let fixtures = unexplained.flat_map(|(_, container)| container.failures());
        global_errors::report(fixtures, self.attempts.iter().map(|entry| &entry.run), &mut execution.warnings);
        let name = if path.is_empty() { "./" } else { &path };
        stated::set_file_path(&mut execution.warnings, name);
        execution.runs = join_attempts(self.attempts);

        let mut digests: Vec<_> = self.digests.iter().map(Text::as_str).collect();
        digests.sort_unstable();
        let source = Source {
            path: name.into(),
            format: Some(FORMAT.name.into()),
            state: SourceState::Read,
            size: Some(self.size),
            sha256: Some(crate::base::digest::sha256(digests.concat().as_bytes())),
        };
        Shard { path, source, results: Ok(results), unread: None }
    }

    /// Copies each container's fixtures into the steps of the results that it contains. Returns `None` if that would
    /// multiply the size of the input. Adds a container's index to `explained` if one of its results accounts for a
    /// failed fixture.
    fn add_fixtures(&mut self, explained: &mut HashSet<usize>) -> Option<()> {
        let mut parents: HashMap<&Text, Vec<usize>> = HashMap::new();
        if self.containers.iter().any(|container| container.before.len() + container.after.len() > 0) {
            for (index, container) in self.containers.iter().enumerate() {
                container.children.iter().for_each(|child| parents.entry(child).or_default().push(index));
            }
        }
        let mut budget = 100_000 + (self.size / 16) as usize;
        for AttemptEntry { uuid, run, .. } in &mut self.attempts {
            let (mut around, mut seen) = (Vec::<&Container>::new(), HashSet::new());
            let (mut next, mut done) = (uuid.as_ref(), 0);
            loop {
                for index in next.and_then(|uuid| parents.get(uuid)).into_iter().flatten() {
                    let container = &self.containers[*index];
                    budget =
                        budget.checked_sub(1 + steps::count(&container.before) + steps::count(&container.after))?;
                    around.extend(seen.insert(index).then_some(container));
                }
                let Some(container) = around.get(done) else { break };
                (next, done) = (container.uuid.as_ref(), done + 1);
            }
            // If a fixture belongs to this test alone, its failure is the test's failure.
            let own = around
                .iter()
                .filter(|container| container.children.len() == 1 && container.children.first() == uuid.as_ref());
            if let Some(fixture) =
                own.flat_map(|container| container.failures()).next().filter(|_| !accounts_for_fixture(run))
            {
                (run.status, run.failure, run.skip_reason) = (Status::Broken, fixture.failure.clone(), None);
            }
            explained.extend(seen.into_iter().filter(|_| accounts_for_fixture(run)));
            if !around.is_empty() {
                let before = around.iter().rev().flat_map(|container| &container.before).cloned();
                let after = around.iter().flat_map(|container| &container.after).cloned();
                run.steps = before.chain(take(&mut run.steps)).chain(after).collect();
            }
        }
        Some(())
    }
}

/// Whether the run's status already accounts for a failed fixture. pytest's adapter reports an expected failure as
/// skipped, even if it was the fixture that failed.
fn accounts_for_fixture(run: &Run) -> bool {
    run.status.is_failing() || run.skip_reason.as_ref().is_some_and(|reason| reason.starts_with("XFAIL"))
}

/// Joins the attempts at each test into one run. The key includes the name and the variant, because some adapters give
/// all rows of a test the same history id, and a passing row is not a retry of a failed one.
fn join_attempts(entries: Vec<AttemptEntry>) -> Vec<Run> {
    let mut runs: Vec<Run> = Vec::with_capacity(entries.len());
    let mut places = HashMap::new();
    for AttemptEntry { history_id, mut run, .. } in entries {
        let place = |id| *places.entry((id, run.name.clone(), run.variant.clone())).or_insert(runs.len());
        match history_id.map(place).and_then(|place| runs.get_mut(place)).filter(|earlier| !overlap(earlier, &run)) {
            Some(earlier) => {
                // A skipped retry does not replace the attempt before it, which is more informative.
                if run.status.is_passing() || run.status.is_failing() {
                    run.attempts = take(&mut earlier.attempts);
                    core::mem::swap(earlier, &mut run);
                }
                earlier.add_requirement_fields(&run);
                earlier.attempts.extend(attempts::take_all(&mut run));
            }
            None => runs.push(run),
        }
    }
    runs
}

/// Whether two results overlap in time. A retry starts after the previous attempt, so these come from different jobs.
fn overlap(earlier: &Run, later: &Run) -> bool {
    const SLACK_MILLIS: u64 = 100;
    let lead = earlier.started_at.zip(later.started_at).and_then(|(first, second)| first.until(second));
    lead.zip(earlier.duration).is_some_and(|(lead, duration)| lead.millis() + SLACK_MILLIS < duration.millis())
}
