//! The management report: totals over the executions of one period, independent of the order in which they are added.

mod flaky;
mod report;
#[cfg(test)]
mod tests;

use alloc::{collections::BTreeMap, format, vec::Vec};

use serde::{Deserialize, Serialize};

pub use self::report::*;
use crate::{
    analysis::{
        Breakdown,
        history::{ExecutionSummary, History, Repeated, SuiteName},
    },
    base::{Code, Error, Result, Zone},
    ingest::Report,
    model::{Caution, Day, Duration},
};

/// How many tests each ranking has.
const RANKING_LENGTH: usize = 10;

/// The options of a management report. Both days are inclusive.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct ManagementOptions {
    pub from: Option<Day>,
    pub to: Option<Day>,
    /// Whether PDF, HTML and Markdown list every test and execution. The JSON always does.
    pub appendix: bool,
}

/// Builds a [`ManagementReport`]. Executions can be added in any order, and only a compact record of each is kept.
pub struct Management {
    request: ManagementOptions,
    zone: Zone,
    /// The note on each result is whether it passed on a retry.
    history: History<bool>,
    /// Indexed by test number. [`Self::finish`] fills in the names.
    tests: Vec<TestFigures>,
    breakdowns: BTreeMap<SuiteName, Breakdown>,
}

impl Management {
    pub fn new(request: ManagementOptions, zone: Zone) -> Result<Self> {
        if let Some((from, to)) = request.from.zip(request.to).filter(|(from, to)| from > to) {
            return Err(Error::new(Code::InvalidOption, format!("the period would start on {from} and end on {to}"))
                .hint("give the earlier day as its start"));
        }
        Ok(Self { request, zone, history: History::default(), tests: Vec::new(), breakdowns: BTreeMap::new() })
    }

    /// `origin` is the host's number for the report's source. The host uses it to reload the report for the JUnit
    /// output.
    pub fn add(&mut self, report: &Report, origin: usize) {
        let day = Day::of(report.started_at(), self.zone);
        if self.request.from.is_some_and(|from| day < from) || self.request.to.is_some_and(|to| day > to) {
            return;
        }
        let (is_copy, tests) = (self.history.has(report.id()), &mut self.tests);
        if !is_copy {
            let sum = self.breakdowns.entry(SuiteName::of(&report.execution().labels)).or_default();
            *sum = [*sum, Breakdown::of_runs(&report.execution().runs)].into_iter().sum();
        }
        let blank = TestFigures::default();
        self.history.add(report, origin, |test, _, result| {
            if !is_copy {
                if tests.len() <= test as usize {
                    tests.resize(test as usize + 1, blank.clone());
                }
                let figures = &mut tests[test as usize];
                figures.counts.add(result.status);
                if let Some(duration) =
                    result.duration.filter(|_| result.status.is_passing() || result.status.is_failing())
                {
                    figures.timed += 1;
                    figures.total_duration = Some(figures.total_duration.unwrap_or(Duration::ZERO) + duration);
                    figures.longest_duration = figures.longest_duration.max(Some(duration));
                }
            }
            // The flaky mark belongs to a data-driven run as a whole, so count it on the first row only.
            result.row.is_none_or(|(number, _)| number == 1) && result.run.cautions.contains(&Caution::Flaky)
        });
    }

    /// The number of distinct tests so far, from which a host estimates memory use.
    pub fn test_count(&self) -> usize {
        self.history.tests.len()
    }

    pub fn finish(self) -> ManagementReport {
        let Self { request, zone, history, mut tests, breakdowns } = self;
        let (names, records) = history.finish();
        flaky::count(&records, &mut tests);
        tests.iter_mut().zip(names).for_each(|(figures, name)| figures.test = name);
        tests.retain(|figures| figures.counts.total > 0);
        let private_tests = tests.extract_if(.., |figures| figures.test.is_concealed()).count() as u64;
        tests.sort_unstable_by(|a, b| a.test.cmp(&b.test));

        let executions: Vec<_> = records.into_iter().map(|record| record.summary).collect();
        let days = sums_by(&executions, |execution| Day::of(execution.started_at, zone));
        let suites = sums_by(&executions, |execution| SuiteName::of(&execution.labels));
        let environments = sums_by(&executions, |execution| execution.labels.environment.clone());
        ManagementReport {
            from: request.from.or(days.keys().next().copied()),
            to: request.to.or(days.keys().next_back().copied()),
            zone,
            appendix: request.appendix,
            totals: sums_by(&executions, |_| ()).into_values().next().unwrap_or_default(),
            days: days.into_iter().map(|(date, sums)| DaySums { date, sums }).collect(),
            suites: suites
                .into_iter()
                .map(|(suite, sums)| SuiteSums {
                    breakdown: breakdowns.get(&suite).copied().unwrap_or_default(),
                    suite,
                    sums,
                })
                .collect(),
            environments: environments.into_iter().map(|(name, sums)| EnvironmentSums { name, sums }).collect(),
            most_failing: rank(&tests, |test| test.counts.failing()),
            flakiest: rank(&tests, TestFigures::flaky),
            slowest: rank(&tests, |test| test.mean_duration().map_or(0, Duration::micros)),
            tests,
            private_tests,
            repeated: Repeated::among(&executions),
            executions,
        }
    }
}

fn sums_by<K: Ord>(executions: &[ExecutionSummary], key: impl Fn(&ExecutionSummary) -> K) -> BTreeMap<K, Sums> {
    let mut groups = BTreeMap::<K, Sums>::new();
    for execution in executions {
        let sums = groups.entry(key(execution)).or_default();
        sums.executions += 1;
        sums.incomplete += u64::from(!execution.verdict.is_conclusive());
        sums.counts.merge(&execution.verdict.counts);
        if sums.incomplete > 0 {
            sums.counts = sums.counts.inconclusive();
        }
        sums.duration = sums.duration.into_iter().chain(execution.duration).reduce(|a, b| a + b);
        sums.cost = sums.cost.into_iter().chain(execution.cost).reduce(|a, b| a + b);
    }
    groups
}

/// The indexes of the tests with the highest scores above zero. Ties stay in the order of their names.
fn rank(tests: &[TestFigures], score: impl Fn(&TestFigures) -> u64) -> Vec<usize> {
    let mut best: Vec<(u64, usize)> = Vec::new();
    for (index, score) in tests.iter().map(score).enumerate().filter(|(_, score)| *score > 0) {
        best.insert(best.partition_point(|(kept, _)| *kept >= score), (score, index));
        best.truncate(RANKING_LENGTH);
    }
    best.into_iter().map(|(_, index)| index).collect()
}
