//! The execution report. Page one answers "did it pass, and if not, why".

use alloc::{string::ToString, vec, vec::Vec};

use hashbrown::HashSet;

use super::{
    Builder, Depth, MAX_LISTED,
    attachments::file_fact,
    evidence::has_image,
    figures::figures,
    label_facts, more_in_json, notice,
    requirements::{self, Tracing},
    sign_off, source_table, sources, tests_table,
};
use crate::{
    analysis::{Breakdown, SuiteGroup, changes::Changes, group_by_suite, requirements::Matrix},
    base::{Evidence, Export, MASK, settings::SignOff},
    ingest::Report,
    model::{Attachment, Run, Status, Step},
    present::{
        document::{Anchor, Block, Body, Document, Fact, Filter, Marker, Section, Span, Target, notices::Notice},
        language::{Language, say},
        wording,
    },
};

pub(crate) fn execution<'a>(
    language: &'a Language,
    report: &'a Report,
    matrix: Option<&'a Matrix>,
    changes: Option<&'a Changes>,
    export: &'a Export,
    depth: Depth,
) -> Document<'a> {
    let (execution, verdict) = (report.execution(), report.verdict());
    let mut builder = Builder { changes, ..Builder::new(language, export, depth) };
    let (groups, record) = (builder.listed_groups(report), &export.settings.document);
    let (with_list, without_list) =
        (matrix.filter(|matrix| matrix.has_list()), matrix.filter(|matrix| !matrix.has_list()));

    let mut body = Body::from(vec![builder.band_with_record(builder.band(report, matrix), language.get("Execution"))]);
    body.extend(Notice::of_verdict(language, verdict).map(|one| notice(language, one)));
    body.extend(changes.map(|changes| builder.changes_notice(changes)));
    if let Some(matrix) = with_list {
        body.extend(requirements::notice(language, matrix));
        body.extend(requirements::figures(language, matrix, verdict.is_conclusive()));
        body.push(Block::heading(1, language.get("Tests")));
    }
    let breakdown = Breakdown::of_runs(&execution.runs);
    body.extend(figures(language, &verdict.counts, &breakdown, language.get("Tests"), !verdict.is_conclusive()));
    let has_rows = execution.runs.iter().any(|run| !run.rows.is_empty());
    body.extend(has_rows.then(|| Block::note(language.get("Each row of a data-driven test counts as a test."))));
    body.extend(Notice::of_withheld(language, execution).map(|one| notice(language, one)));
    body.push(Block::contents(language));
    body.extend(builder.scope_and_configuration());
    body.extend(changes.into_iter().flat_map(|changes| builder.changes_part(report, changes)));

    let listed_counts = report.listed_counts();
    if listed_counts.failing() > 0 {
        body.push(Block::heading(1, language.with_count(language.get("Failures"), listed_counts.failing())));
        // New failures come first.
        for is_new in changes.map(|_| true).into_iter().chain([false]) {
            let is_wanted = |builder: &Builder, index, run: &Run| {
                run.status.is_failing() && builder.has_new_failure(index, run) == is_new
            };
            body.append(builder.for_each_run(report, &is_wanted, Builder::failure_entries));
        }
    }
    body.extend(Notice::of_input(language, execution).map(|one| notice(language, one)));
    with_list.into_iter().for_each(|matrix| body.append(builder.traced_execution(report, matrix)));
    if listed_counts.total > 0 {
        body.push(Block::heading(1, language.with_count(language.get("All tests"), listed_counts.total)));
        tests_table::add(builder.fork(), report, &groups, &mut body);
    }
    without_list.into_iter().for_each(|matrix| body.append(builder.traced_execution(report, matrix)));

    if let Some(log) = execution.log.as_ref().filter(|_| verdict.gate() != 0 || depth == Depth::Full) {
        body.extend([Block::heading(1, language.get("Log")), Block::code(language, None, log, builder.line_limit(90))]);
    }
    if depth == Depth::Full {
        body.extend(other_files(language, report, export));
        body.extend(sources(language, &execution.sources));
        let list = with_list.map_or(&[][..], |matrix| &matrix.sources);
        body.extend(source_table(language, 1, language.get("List of requirements"), list, MAX_LISTED));
    }
    body.extend(builder.conclusion());
    if depth == Depth::Full && record.sign_off != SignOff::default() {
        body.extend(sign_off(language, &record.sign_off));
    }

    // The evidence is an appendix, so that the short parts above fill the summary's last page.
    let chapters = builder.chapters(report, &groups);
    if !chapters.is_empty() {
        body.push(Block::heading(1, language.get("Evidence")));
        body.append(chapters);
    }

    let document = builder.finish(
        if with_list.is_some() { language.get("Verification report") } else { language.get("Execution report") },
        language.supplied(execution.labels.name()),
        report.id().to_string(),
        &execution.labels,
        body,
    );
    let listed = match listed_counts.total == verdict.counts.total {
        true => breakdown,
        false => Breakdown::of_runs(execution.runs.iter().filter(|run| !run.private)),
    };
    let filter = |(category, count)| Filter {
        marker: language.marker(category),
        label: language.category(category).into(),
        count,
    };
    Document { filters: listed.present().map(filter).collect(), ..document.with_record(record).with_filters_of(matrix) }
}

/// Lists the input files that no test refers to. Images are listed and not shown, because nothing says what they
/// depict.
fn other_files(language: &Language, report: &Report, export: &Export) -> Vec<Block> {
    let execution = report.execution();
    let page = report.id().url(export.options).and_then(|url| Target::url(&url));
    let results: HashSet<_> = execution.sources.iter().map(|source| &source.path).collect();
    let mut files =
        execution.attachments.iter().filter(|file| file.path.as_ref().is_some_and(|path| !results.contains(path)));
    let fact = |file: &Attachment| {
        file_fact(language, &Attachment { name: file.path.clone(), ..file.clone() }, page.as_ref(), export.assets)
    };
    let shown: Vec<_> = files.by_ref().take(MAX_LISTED).map(fact).collect();
    if shown.is_empty() {
        return Vec::new();
    }
    [Block::heading(1, language.get("Other files")), Block::Facts(shown)]
        .into_iter()
        .chain(more_in_json(language, files.count()).map(Block::Note))
        .collect()
}

fn hides_typed_value(steps: &[Step]) -> bool {
    steps.iter().any(|step| step.typed_value.as_deref() == Some(MASK) || hides_typed_value(&step.steps))
}

/// Whether the run recorded more than a row in the table of tests can hold.
pub(super) fn has_evidence(run: &Run) -> bool {
    [run.steps.len(), run.attachments.len(), run.rows.len(), run.database_checks.len()] != [0; 4]
        || run.narrative.is_some()
        || run.attempts.iter().any(|attempt| !attempt.steps.is_empty() || !attempt.attachments.is_empty())
}

impl<'a> Builder<'a> {
    fn traced_execution(&self, report: &Report, matrix: &'a Matrix) -> Body<'a> {
        let evidence = matrix.results.iter().map(|result| self.evidence_anchor(report, result.run as usize)).collect();
        let mut body = self.requirements(Tracing { matrix, evidence, previous: None, names_executions: false });
        body.extend(requirements::deviations(self.language, matrix));
        body
    }

    /// Each run has two anchors: its failure entry and its chapter.
    pub(super) fn entry_anchor(&self, index: usize) -> Anchor {
        Anchor::of_entry((self.first_run() + index) * 2)
    }

    pub(super) fn chapter_anchor(&self, index: usize) -> Anchor {
        Anchor::of_entry((self.first_run() + index) * 2 + 1)
    }

    /// The run's chapter, or else its entry among the failures. In an appendix, its row takes the place of that entry.
    pub(super) fn evidence_anchor(&self, report: &Report, index: usize) -> Option<Anchor> {
        let run = Some(&report.execution().runs[index]).filter(|_| self.lists(report, index))?;
        let entry = (run.status.is_failing() || self.excerpt.is_some()).then(|| self.entry_anchor(index));
        if self.has_chapter(run) { Some(self.chapter_anchor(index)) } else { entry }
    }

    fn lists(&self, report: &Report, index: usize) -> bool {
        !report.conceals(index) && self.excerpt.is_none_or(|excerpt| excerpt.stands[index])
    }

    pub(super) fn listed_groups(&self, report: &'a Report) -> Vec<SuiteGroup<'a>> {
        let mut groups = group_by_suite(report.execution());
        groups.retain_mut(|group| {
            group.runs.retain(|index| self.lists(report, *index));
            !group.runs.is_empty() || !group.records.is_empty()
        });
        groups
    }

    /// The evidence of the runs and test groups that have any.
    pub(super) fn chapters(&mut self, report: &'a Report, groups: &[SuiteGroup]) -> Body<'a> {
        let (language, mut body) = (self.language, Body::default());
        let runs = report.execution().runs.iter().enumerate();
        let runs = runs.filter(|(index, run)| self.lists(report, *index) && self.has_chapter(run)).map(|(_, run)| run);
        let notes = [
            (
                runs.clone().any(|run| hides_typed_value(&run.steps)),
                language.get("The value after “Typed” is masked, as it may be a password. Other text is masked only where it is known to be a secret."),
            ),
            (
                runs.clone().any(|run| has_image(run, |_| true)),
                language.get("Pictures are shown as they were taken: nothing in them is masked."),
            ),
        ];
        let note = language.sentences(notes.into_iter().filter_map(|(applies, note)| applies.then_some(note)));
        body.extend((!note.is_empty()).then(|| Block::Label(vec![note.into()])));
        let has_chapter = |builder: &Self, _, run: &Run| builder.has_chapter(run);
        body.append(
            self.for_each_run(report, &has_chapter, |builder, report, index| vec![builder.chapter(report, index)]),
        );
        groups.iter().for_each(|group| body.extend(self.suite_evidence(report, group)));
        body
    }

    /// Builds blocks for each listed run that `is_wanted`. Those of a run that shows images are built now, which
    /// registers the images. The others are deferred.
    fn for_each_run(
        &mut self,
        report: &'a Report,
        is_wanted: &dyn Fn(&Self, usize, &Run) -> bool,
        build: fn(&mut Self, &Report, usize) -> Vec<Block>,
    ) -> Body<'a> {
        let runs = &report.execution().runs;
        let wanted =
            runs.iter().enumerate().filter(|(index, run)| is_wanted(self, *index, run) && self.lists(report, *index));
        let wanted: Vec<_> =
            wanted.map(|(index, run)| (index, self.has_chapter(run) && has_image(run, |_| true))).collect();
        let mut body = Body::default();
        for batch in wanted.chunk_by(|a, b| a.1 == b.1) {
            // Deferring is not worth its overhead for a few runs.
            if batch[0].1 || batch.len() < 8 {
                body.extend(batch.iter().flat_map(|(index, _)| build(self, report, *index)));
                continue;
            }
            let indexes: Vec<_> = batch.iter().map(|(index, _)| *index).collect();
            let blank = self.fork();
            body.defer(indexes.len(), move |range| {
                let mut builder = blank.fork();
                indexes[range].iter().flat_map(|index| build(&mut builder, report, *index)).collect()
            });
        }
        body
    }

    pub(super) fn band(&self, report: &Report, matrix: Option<&Matrix>) -> Block {
        let title = vec![Span::from(&*wording::excerpt(self.language.supplied(report.execution().labels.name()), 200))];
        Block::Band {
            title,
            marker: Marker::of_execution(report.verdict(), matrix),
            facts: self.execution_facts(report),
        }
    }

    pub(super) fn execution_facts(&self, report: &Report) -> Vec<Fact> {
        let language = self.language;
        let execution = report.execution();
        let costs = execution.runs.iter().filter_map(|run| run.cost.as_ref()?.total);
        let mut facts: Vec<_> = self.start(execution).into_iter().collect();
        facts.extend(
            execution.duration.map(|duration| Fact::new(language.get("Duration"), language.duration(duration))),
        );
        facts.extend(label_facts(language, execution));
        facts.extend(costs.reduce(|a, b| a + b).map(|cost| Fact::new(language.get("Cost"), language.dollars(cost))));
        facts.extend(execution.exit_code.map(|code| Fact::new(language.get("Exit code"), code.to_string())));
        facts.extend(report.id().url(self.options).map(|url| {
            Fact::new(language.get("Online"), Span::from(language.get("Open this execution")).link(Target::url(&url)))
        }));
        facts
    }

    pub(super) fn has_chapter(&self, run: &Run) -> bool {
        let is_failing = run.status.is_failing();
        self.wants_evidence(is_failing) && (has_evidence(run) || (is_failing && self.excerpt.is_some()))
    }

    fn wants_evidence(&self, failing: bool) -> bool {
        self.depth == Depth::Full
            && (self.options.evidence == Evidence::All || (self.options.evidence == Evidence::Failed && failing))
    }

    /// A test group's own attachments and, if one of its tests failed, its output. Gradle and Bazel record all output
    /// on the group.
    pub(super) fn suite_evidence(&mut self, report: &Report, group: &SuiteGroup) -> Vec<Block> {
        let language = self.language;
        let failing = group.runs.iter().any(|index| report.execution().runs[*index].status.is_failing());
        let mut blocks = Vec::new();
        for suite in group.records.iter().filter(|_| self.wants_evidence(failing)).collect::<Vec<_>>() {
            if failing {
                blocks.extend(self.output(suite.stdout.as_ref(), suite.stderr.as_ref(), 30));
            }
            blocks.append(&mut self.shared_attachments(&suite.attachments));
        }
        if blocks.is_empty() {
            return blocks;
        }
        blocks.insert(0, Block::heading(2, say!(language, "Suite {name}", name = tests_table::suite_name(group.path))));
        let tone = Marker::from(if failing { Status::Failed } else { Status::Passed }).tone;
        vec![Block::Section(Section { anchor: None, tone, chapter: true, blocks, pictures: Vec::new() })]
    }
}
