//! The output of `go test -json`: an event on each line, with the packages interleaved.

use alloc::{borrow::Cow, string::String, vec::Vec};
use core::mem::take;

use hashbrown::{HashMap, HashSet};
use serde::Deserialize;

use super::{
    Format, Parser, Results,
    shared::{annotations, attempts, errors, stated, steps},
};
use crate::{
    base::{Result, Settings},
    ingest::syntax::{Lines, Outline, json},
    model::{Duration, Execution, Run, Status, Text, Timestamp},
};

pub const FORMAT: Format =
    Format { runner: Some("go test"), ..Format::new("go", detect, Parser::Lines(read)).verbose().uncommon() };

/// Messages such as `go: downloading …` come first if standard error went to the same file.
fn detect(outline: &Outline) -> bool {
    let is_go = |line: &str| line.contains("\"Package\":") || line.contains("\"ImportPath\":");
    let first = outline.head.lines().find(|line| line.starts_with('{'));
    first.is_some_and(|line| line.contains("\"Action\":") && is_go(line))
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "PascalCase")]
struct Event<'a> {
    #[serde(borrow)]
    action: Cow<'a, str>,
    #[serde(borrow)]
    time: Cow<'a, str>,
    #[serde(borrow)]
    package: Cow<'a, str>,
    #[serde(borrow)]
    test: Cow<'a, str>,
    import_path: String,
    #[serde(borrow)]
    output: Cow<'a, str>,
    elapsed: Option<f64>,
    key: String,
    value: String,
}

/// One run of a package's test binary.
#[derive(Default)]
struct Invocation {
    package: Text,
    /// Each test with its output. Its status is `Running` until it ends.
    tests: Vec<(Run, String)>,
    /// The latest test of each name. There are several with `-count`.
    indexes: HashMap<String, usize>,
    output: String,
    has_failed: Option<bool>,
}

fn read(lines: &mut dyn Lines, _: &Settings) -> Result<Results> {
    let mut execution = Execution::default();
    let (mut invocations, mut open) = (Vec::<Invocation>::new(), HashMap::<String, usize>::new());
    let (mut builds, mut last_time) = (HashMap::<String, String>::new(), String::new());
    while let Some(line) = lines.next()? {
        if !line.starts_with('{') {
            // Before Go 1.24, a package that does not build is reported outside the JSON.
            execution.warnings.extend(line.starts_with("FAIL\t").then(|| stated::runner_error(Some(line))));
            continue;
        }
        let event: Event = json::parse(line)?;
        execution.started_at = execution.started_at.or_else(|| Timestamp::parse(&event.time));
        if event.action == "build-output" {
            builds.entry(event.import_path).or_default().push_str(&event.output);
        } else if event.action == "build-fail" {
            execution.warnings.push(stated::runner_error(builds.remove(&event.import_path).as_deref()));
        } else {
            let index = *open.entry_ref(&*event.package).or_insert_with(|| {
                invocations.push(Invocation { package: Text::new(&event.package), ..Invocation::default() });
                invocations.len() - 1
            });
            invocations[index].add(&event);
            if invocations[index].has_failed.is_some() {
                open.remove(&*event.package);
                last_time = event.time.into();
            }
        }
    }
    execution.ended_at = Timestamp::parse(&last_time);
    // Packages run in parallel, so the order in which they start differs from run to run.
    invocations.sort_by(|a, b| a.package.cmp(&b.package));
    for of_package in invocations.chunk_by_mut(|a, b| a.package == b.package) {
        add_package(of_package, &mut execution);
    }
    Ok(Results { execution, ..Results::default() })
}

impl Invocation {
    fn add(&mut self, event: &Event) {
        let status = match &*event.action {
            "pass" | "bench" => Some(Status::Passed),
            "fail" => Some(Status::Failed),
            "skip" => Some(Status::Skipped),
            _ => None,
        };
        if event.test.is_empty() {
            self.has_failed = status.map(Status::is_failing);
            return self.output.push_str(own_words(&event.output));
        }
        if event.action == "run" || !self.indexes.contains_key(&*event.test) {
            self.indexes.insert(event.test.as_ref().into(), self.tests.len());
            let run = Run {
                name: Text::new(&event.test),
                suite: [self.package.clone()].into_iter().collect(),
                class_name: Text::trimmed(&self.package),
                status: Status::Running,
                started_at: Timestamp::parse(&event.time),
                ..Run::default()
            };
            self.tests.push((run, String::new()));
        }
        let (run, output) = &mut self.tests[self.indexes[&*event.test]];
        output.push_str(own_words(&event.output));
        annotations::annotate(run, &event.key, &event.value);
        if let Some(status) = status {
            (run.status, run.duration) = (status, event.elapsed.and_then(Duration::from_seconds));
        }
    }

    /// The tests. A parent that failed is left out if one of its subtests failed, which fails it too.
    fn take_runs(&mut self) -> Vec<Run> {
        let mut runs: Vec<_> = take(&mut self.tests).into_iter().map(|test| self.finish(test)).collect();
        // Subtests come after their parent, so going backwards finds them first.
        let (mut failed_subtests, mut is_kept) = (HashMap::<String, usize>::new(), alloc::vec![true; runs.len()]);
        for index in (0..runs.len()).rev() {
            let name = runs[index].name.clone();
            match failed_subtests.remove(&*name) {
                _ if !runs[index].status.is_failing() => {}
                Some(subtest) => {
                    // What the parent printed, and the requirements that it names, go to that subtest.
                    let own = runs[index].failure.take().and_then(|failure| failure.trace.or(failure.message));
                    let printed = [own, runs[subtest].stdout.take()].map(Option::unwrap_or_default);
                    runs[subtest].stdout = Text::block(&alloc::format!("{}\n{}", printed[0], printed[1]));
                    annotations::Inherited::of(&runs[index]).apply(&mut runs[subtest]);
                    is_kept[index] = false;
                }
                None => {
                    let parents = name.match_indices('/').take(steps::MAX_DEPTH);
                    failed_subtests.extend(parents.map(|(end, _)| (name[..end].into(), index)));
                }
            }
        }
        let mut is_kept = is_kept.into_iter();
        runs.retain(|_| is_kept.next() == Some(true));
        runs
    }

    fn finish(&self, (mut run, output): (Run, String)) -> Run {
        if run.status == Status::Running {
            // A benchmark has no event for its end. Any other test was cut off by a panic, a timeout or a signal.
            run.status = if self.has_failed == Some(false) { Status::Passed } else { Status::Broken };
        }
        if run.status.is_failing() {
            let output = if output.is_empty() && run.status == Status::Broken { &self.output } else { &output };
            let cut_off = (run.status == Status::Broken).then(|| "The test did not end.".into());
            let message = output.split("\ngoroutine ").next().unwrap_or_default();
            run.failure = errors::with_message(Text::trimmed(&message.replace("\n    ", "\n")).or(cut_off));
            run.failure
                .iter_mut()
                .filter(|_| message.len() < output.len())
                .for_each(|it| it.trace = Text::block(output));
        } else if run.status == Status::Skipped {
            // `cart_test.go:12: the reason`
            let last = output.lines().last().unwrap_or_default();
            run.skip_reason = Text::trimmed(last.split_once(": ").map_or(last, |(_, reason)| reason));
        } else {
            run.stdout = Text::block(&output);
        }
        run
    }
}

/// A line of output, or nothing if `go test` wrote it to frame a test or a package.
fn own_words(line: &str) -> &str {
    const FRAMES: [&str; 9] =
        ["=== ", "--- PASS", "--- FAIL", "--- SKIP", "PASS\n", "FAIL\n", "FAIL\t", "ok  \t", "?   \t"];
    if FRAMES.iter().any(|frame| line.trim_start_matches(' ').starts_with(frame)) { "" } else { line }
}

/// Adds the tests of one package. A later invocation that has only tests which failed before is a retry, as
/// `gotestsum --rerun-fails` makes it.
fn add_package(invocations: &mut [Invocation], execution: &mut Execution) {
    let root = |run: &Run| Text::new(run.name.split('/').next().unwrap_or_default());
    let (mut failed_roots, mut latest) = (HashSet::new(), HashMap::<Text, usize>::new());
    for invocation in invocations {
        let runs = invocation.take_runs();
        let is_retry = runs.iter().all(|run| failed_roots.contains(&root(run)));
        failed_roots.extend(runs.iter().filter(|run| run.status.is_failing()).map(root));
        let has_failing_test = runs.iter().any(|run| run.status.is_failing());
        match invocation.has_failed {
            None => execution.warnings.push(stated::interrupted()),
            // `TestMain` failed, or the package did not build.
            Some(true) if !has_failing_test => {
                let quote = alloc::format!("{} failed. {}", invocation.package, invocation.output);
                execution.warnings.push(stated::runner_error(Some(&quote)));
            }
            Some(_) => {}
        }
        let mut seen = HashSet::new();
        for mut run in runs {
            match latest.get(&run.name).filter(|_| is_retry && seen.insert(run.name.clone())) {
                Some(index) => {
                    let earlier = &mut execution.runs[*index];
                    let all = [attempts::take_all(earlier), attempts::take_all(&mut run)].concat();
                    attempts::set_attempts(earlier, all);
                }
                None => {
                    latest.insert(run.name.clone(), execution.runs.len());
                    execution.runs.push(run);
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::testing::import;

    /// Each word is an action, with `=Name` if it is a test's.
    fn gate(events: &str) -> u8 {
        let line = |event: &str| {
            let (action, test) = event.split_once('=').unwrap_or((event, ""));
            format!("{{\"Action\":\"{action}\",\"Package\":\"beds\",\"Test\":\"{test}\"}}\n")
        };
        import(&format!("go: downloading\n{}", events.split(' ').map(line).collect::<String>())).verdict().gate()
    }

    #[test]
    fn only_a_later_invocation_of_failed_tests_is_a_retry() {
        assert_eq!(gate("run=A fail=A run=B pass=B fail run=A pass=A pass"), 0);
        assert_eq!(gate("run=A fail=A run=A pass=A fail"), 1, "-count=2");
        assert_eq!(gate("run=A fail=A run=B pass=B fail run=A pass=A run=B pass=B pass"), 1, "two commands");
    }

    #[test]
    fn a_package_without_an_end_does_not_pass() {
        assert_eq!(gate("run=A pass=A"), 3);
        assert_eq!(gate("run=A pass=A run=BenchmarkB pass"), 0);
    }
}
