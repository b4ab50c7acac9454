//! Records which ids each result names, and makes the matrix of the results that stand.

use alloc::{vec, vec::Vec};
use core::ops::Range;

use hashbrown::{HashMap, HashSet};

use super::{
    Matrix, RequirementStatus, TracedRequirement, TracedResult, UnknownId, deviations, fields,
    ids::{Ids, natural_order},
    status::{self, Family, family},
};
use crate::{
    analysis::{
        Category,
        history::{ExecutionSummary, TestNumber},
    },
    base::Settings,
    ingest::Report,
    model::{Label, Requirement, RequirementList, Run, Status, TestKey, TestResult, Text, requirement_key},
};

pub struct Tracer<'a> {
    list: Option<&'a RequirementList>,
    settings: &'a Settings,
    ids: Ids<'a>,
}

/// The results of one execution, each with the range of `ids` that it names.
#[derive(Default)]
pub struct TracedResults {
    results: Vec<(TracedResult, Range<u32>)>,
    ids: Vec<u32>,
    has_private: bool,
}

/// An execution's part in a matrix.
pub struct Selection<'a> {
    pub summary: &'a ExecutionSummary,
    pub results: &'a TracedResults,
    /// `None` for a test whose results a later execution replaces. Otherwise whether its pass replaces a failure on what
    /// may be the same code.
    pub stands: &'a dyn Fn(TestNumber) -> Option<bool>,
}

/// Collects the results of one execution, which must be offered in run order.
pub struct Collector<'t, 'a> {
    ids: &'t mut Ids<'a>,
    report: &'t Report,
    keeps_all: bool,
    /// The fields for requirements that test groups have, by their paths.
    group_fields: HashMap<&'t [Text], Vec<&'t str>>,
    /// The last run, with the ids that its groups and class name, and then those that it names itself.
    last: Option<&'t Run>,
    inherited: Vec<u32>,
    own: Vec<u32>,
    collected: TracedResults,
}

impl<'a> Tracer<'a> {
    pub fn new(list: Option<&'a RequirementList>, settings: &'a Settings) -> Self {
        let listed = list.map_or(&[][..], |list| &list.requirements);
        Self { list, settings, ids: Ids::new(listed, settings.requirements.prefix.as_deref()) }
    }

    pub fn has_list(&self) -> bool {
        self.list.is_some()
    }

    /// Unless it `keeps_all`, it leaves out the passes that name no requirement.
    pub fn collect<'t>(&'t mut self, report: &'t Report, keeps_all: bool) -> Collector<'t, 'a> {
        let mut group_fields = HashMap::<_, Vec<_>>::new();
        for suite in report.suites_for_tracing() {
            for value in fields::of_properties(&suite.properties) {
                group_fields.entry(&suite.path[..]).or_default().push(value);
            }
        }
        let (inherited, own, collected) = Default::default();
        Collector { ids: &mut self.ids, report, keeps_all, group_fields, last: None, inherited, own, collected }
    }

    /// `before` are the executions of the previous release. Both are in the order of their starts.
    pub fn matrix(&self, tests: Vec<TestKey>, now: &[Selection], before: &[Selection]) -> Matrix {
        let Standing { results, mut by_id, unlinked } = self.standing(&tests, now);
        let others = self.other_ids(&results, &mut by_id);
        let mut matrix =
            Matrix { executions: now.iter().map(|one| one.summary.clone()).collect(), ..Matrix::default() };
        match self.list {
            Some(list) => {
                matrix.requirements = self.judge(list.requirements.iter().cloned().zip(by_id), &results, &tests);
                let earlier = self.standing(&tests, before);
                let listed = list.requirements.iter().cloned().zip(earlier.by_id).filter(|_| !before.is_empty());
                for (traced, earlier) in
                    matrix.requirements.iter_mut().zip(self.judge(listed, &earlier.results, &tests))
                {
                    traced.was_verified =
                        earlier.status == RequirementStatus::Verified && traced.status != earlier.status;
                }
                let unknown = others.into_iter().map(|(id, mut linked)| {
                    linked.retain(|result| !results[*result as usize].is_private);
                    UnknownId { id, results: linked }
                });
                (matrix.sources, matrix.unknown, matrix.unlinked) = (list.sources.clone(), unknown.collect(), unlinked);
                matrix.needless_reasons = self.needless_reasons(&matrix.requirements);
            }
            None => {
                let named =
                    others.into_iter().map(|(id, linked)| (Requirement { id, ..Requirement::default() }, linked));
                matrix.requirements = self.judge(named, &results, &tests);
            }
        }
        matrix.results = results;
        matrix.tests = keys_in_use(tests, &mut matrix.results);
        let has_private = now.iter().any(|one| one.results.has_private);
        matrix.deviations = deviations::list(&matrix, &self.settings.known_issues, has_private);
        matrix
    }

    fn standing(&self, tests: &[TestKey], executions: &[Selection]) -> Standing {
        let listed = self.list.map_or(0, |list| list.requirements.len());
        let mut standing = Standing { by_id: vec![Vec::new(); listed + self.ids.others.len()], ..Standing::default() };
        let borrowed = borrowed_ids(tests, executions);
        for (execution, Selection { results, stands, summary: _ }) in (0..).zip(executions) {
            for (result, ids) in results.iter() {
                let Some(replaces_failure) = stands(result.test) else { continue };
                let mut result = TracedResult { execution, ..result.clone() };
                if replaces_failure && result.status.is_passing() {
                    (result.status, result.category) = (Status::Warning, Category::Flaky);
                }
                let ids = match ids {
                    [] if !result.status.is_passing() => &borrowed[&family(&tests[result.test as usize])],
                    own => own,
                };
                let index = standing.results.len() as u32;
                ids.iter().for_each(|id| standing.by_id[*id as usize].push(index));
                standing.unlinked.extend((ids.is_empty() && !result.is_private).then_some(index));
                standing.results.push(result);
            }
        }
        standing
    }

    /// Takes the ids that are not in the list out of `by_id`, and sorts them. One that only private tests name is left out.
    fn other_ids(&self, results: &[TracedResult], by_id: &mut Vec<Vec<u32>>) -> Vec<(Text, Vec<u32>)> {
        let linked = by_id.split_off(by_id.len() - self.ids.others.len());
        let mut others: Vec<_> = self.ids.others.iter().cloned().zip(linked).collect();
        others.retain(|(_, linked)| linked.iter().any(|result| !results[*result as usize].is_private));
        others.sort_by_cached_key(|(id, _)| natural_order(id));
        others
    }

    fn judge(
        &self,
        requirements: impl Iterator<Item = (Requirement, Vec<u32>)>,
        results: &[TracedResult],
        tests: &[TestKey],
    ) -> Vec<TracedRequirement> {
        let justified = self.settings.requirements.justified.iter();
        let reasons: HashMap<_, _> = justified.map(|one| (requirement_key(&one.id), &one.reason)).collect();
        let traced = |(requirement, linked): (Requirement, Vec<u32>)| TracedRequirement {
            status: RequirementStatus::Uncovered,
            tests: status::proofs(&linked, results, tests),
            children: Vec::new(),
            justification: reasons.get(&requirement_key(&requirement.id)).copied().cloned(),
            was_verified: false,
            requirement,
        };
        let mut all: Vec<_> = requirements.map(traced).collect();
        for index in 0..all.len() {
            if let Some(parent) = all[index].requirement.parent {
                all[parent].children.push(index);
            }
        }
        status::judge(&mut all);
        all
    }

    fn needless_reasons(&self, requirements: &[TracedRequirement]) -> Vec<Text> {
        let justified = requirements.iter().filter(|traced| traced.justification.is_some());
        let used: HashSet<_> = justified.map(|traced| requirement_key(&traced.requirement.id)).collect();
        let given = self.settings.requirements.justified.iter().map(|one| &one.id);
        given.filter(|id| !used.contains(&requirement_key(id))).cloned().collect()
    }
}

#[derive(Default)]
struct Standing {
    results: Vec<TracedResult>,
    /// For each id, the indexes of the results that name it.
    by_id: Vec<Vec<u32>>,
    unlinked: Vec<u32>,
}

/// A test that is skipped or fails early may never reach the line that names its requirement. So a result that did not
/// pass and names none takes the ids of the same test's other results, replaced ones too.
fn borrowed_ids<'t>(tests: &'t [TestKey], executions: &[Selection]) -> HashMap<Family<'t>, Vec<u32>> {
    let all = || executions.iter().flat_map(|one| one.results.iter());
    let family_of = |result: &TracedResult| family(&tests[result.test as usize]);
    let silent = all().filter(|(result, ids)| ids.is_empty() && !result.status.is_passing());
    let mut borrowed: HashMap<_, Vec<u32>> = silent.map(|(result, _)| (family_of(result), Vec::new())).collect();
    if !borrowed.is_empty() {
        for (result, ids) in all().filter(|(_, ids)| !ids.is_empty()) {
            borrowed.get_mut(&family_of(result)).into_iter().for_each(|known| known.extend(ids));
        }
    }
    borrowed.values_mut().for_each(sort_and_dedup);
    borrowed
}

/// Numbers the tests anew, so that the matrix holds no needless name and does not depend on the order of the input.
fn keys_in_use(mut tests: Vec<TestKey>, results: &mut [TracedResult]) -> Vec<TestKey> {
    let (mut numbers, mut used) = (vec![None; tests.len()], Vec::new());
    for TracedResult { test, .. } in results {
        *test = *numbers[*test as usize].get_or_insert_with(|| {
            used.push(core::mem::take(&mut tests[*test as usize]));
            used.len() as TestNumber - 1
        });
    }
    used
}

fn sort_and_dedup(ids: &mut Vec<u32>) {
    ids.sort_unstable();
    ids.dedup();
}

impl TracedResults {
    pub fn len(&self) -> usize {
        self.results.len()
    }

    fn iter(&self) -> impl Iterator<Item = (&TracedResult, &[u32])> {
        self.results.iter().map(|(result, ids)| (result, &self.ids[ids.start as usize..ids.end as usize]))
    }
}

impl Collector<'_, '_> {
    /// `index` is that of the result's run, and `issue` the known issue that matches its failure.
    pub fn offer(
        &mut self,
        test: impl FnOnce() -> TestNumber,
        index: usize,
        result: &TestResult,
        issue: Option<(u32, bool)>,
    ) {
        let run = self.report.run_for_tracing(index);
        if !self.last.is_some_and(|last| core::ptr::eq(last, run)) {
            self.enter(index);
        }
        let mut ids = self.own.clone();
        let row = result.row.and_then(|(number, _)| run.rows.get(number - 1));
        for value in row.iter().flat_map(|row| fields::of_properties(&row.values)) {
            self.ids.in_field(value, &mut ids);
        }
        sort_and_dedup(&mut ids);

        let is_private = self.report.conceals(index);
        self.collected.has_private |= is_private;
        if ids.is_empty() && result.status.is_passing() && !self.keeps_all {
            return;
        }
        let tester = result.run.tester().or(self.report.execution().labels.tester.as_ref().map(Label::text));
        let traced = TracedResult {
            test: test(),
            execution: 0,
            run: index as u32,
            status: result.status,
            category: Category::of(result),
            is_expected_failure: result.is_expected_failure(),
            is_private,
            issue,
            skip_reason: result
                .skip_reason()
                .filter(|_| !result.status.is_passing() && !result.status.is_failing())
                .cloned(),
            started_at: result.run.started_at,
            zone_assumed: result.run.zone_assumed,
            whole_day: result.run.whole_day(),
            tester: tester.cloned(),
        };
        let start = self.collected.ids.len() as u32;
        self.collected.ids.append(&mut ids);
        self.collected.results.push((traced, start..self.collected.ids.len() as u32));
    }

    fn enter(&mut self, index: usize) {
        let run = self.report.run_for_tracing(index);
        if self.last.replace(run).is_none_or(|last| (&last.suite, &last.class_name) != (&run.suite, &run.class_name)) {
            self.inherited.clear();
            run.suite.iter().chain(&run.class_name).for_each(|name| self.ids.in_text(name, &mut self.inherited));
            let paths = (0..=run.suite.len()).filter(|_| !self.group_fields.is_empty());
            for value in paths.filter_map(|length| self.group_fields.get(&run.suite[..length])).flatten() {
                self.ids.in_field(value, &mut self.inherited);
            }
        }
        self.own.clone_from(&self.inherited);
        self.ids.of_run(run, &mut self.own);
    }

    pub fn finish(mut self) -> TracedResults {
        self.collected.results.shrink_to_fit();
        self.collected
    }
}
