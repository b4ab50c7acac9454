//! The execution report. Page one answers "did it pass, and if not, why".

use alloc::{string::ToString, vec, vec::Vec};

use hashbrown::HashSet;

use super::{
    Builder, Depth, MAX_LISTED, attachments::file_fact, evidence::has_image, figures::figures, label_facts,
    more_in_json, notice, sources, tests_table,
};
use crate::{
    analysis::{Breakdown, SuiteGroup, group_by_suite},
    base::{Evidence, Export},
    ingest::Report,
    model::{Attachment, Run, Status},
    present::{
        document::{Anchor, Block, Body, Document, Fact, Filter, Marker, Section, Span, Target, notices::Notice},
        language::{Language, say},
        wording,
    },
};

pub(crate) fn execution<'a>(
    language: &'a Language,
    report: &'a Report,
    export: &'a Export,
    depth: Depth,
) -> Document<'a> {
    let (execution, verdict) = (report.execution(), report.verdict());
    let mut builder = Builder::new(language, export, depth);
    let mut groups = group_by_suite(execution);
    groups.retain_mut(|group| {
        group.runs.retain(|index| !report.conceals(*index));
        !group.runs.is_empty() || !group.records.is_empty()
    });

    let mut body = Body::from(vec![builder.band(report)]);
    body.extend(Notice::of_verdict(language, verdict).map(|one| notice(language, one)));
    let breakdown = Breakdown::of_runs(&execution.runs);
    body.extend(figures(language, &verdict.counts, &breakdown, language.get("Tests"), !verdict.is_conclusive()));
    body.extend(Notice::of_withheld(language, execution).map(|one| notice(language, one)));
    body.push(Block::contents(language));

    let listed_counts = report.listed_counts();
    if listed_counts.failing() > 0 {
        body.push(Block::heading(1, language.with_count(language.get("Failures"), listed_counts.failing())));
        body.append(builder.for_each_run(report, |_, run| run.status.is_failing(), Builder::failure_entries));
    }
    body.extend(Notice::of_input(language, execution).map(|one| notice(language, one)));
    if listed_counts.total > 0 {
        body.push(Block::heading(1, language.with_count(language.get("All tests"), listed_counts.total)));
        tests_table::add(Builder::new(language, export, depth), report, &groups, &mut body);
    }

    if let Some(log) = execution.log.as_ref().filter(|_| verdict.gate() != 0 || depth == Depth::Full) {
        body.extend([Block::heading(1, language.get("Log")), Block::code(language, None, log, builder.line_limit(90))]);
    }
    if depth == Depth::Full {
        body.extend(other_files(language, report, export));
        body.extend(sources(language, &execution.sources));
    }

    // The evidence is an appendix, so that the short parts above fill the summary's last page.
    let mut chapters = builder
        .for_each_run(report, Builder::has_chapter, |builder, report, index| vec![builder.chapter(report, index)]);
    groups.iter().for_each(|group| chapters.extend(builder.suite_evidence(report, group)));
    if !chapters.is_empty() {
        body.push(Block::heading(1, language.get("Evidence")));
        let mut runs = execution.runs.iter().enumerate().filter(|(index, _)| !report.conceals(*index));
        if runs.any(|(_, run)| builder.has_chapter(run) && has_image(run, |_| true)) {
            let note = language.get("Pictures are shown as they were taken: nothing in them is masked.");
            body.push(Block::Label(vec![note.into()]));
        }
        body.append(chapters);
    }

    let document = builder.finish(
        language.get("Execution report"),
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
    Document { filters: listed.present().map(filter).collect(), ..document }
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

/// Each run has two anchors: its failure entry and its chapter.
pub(super) fn entry_anchor(index: usize) -> Anchor {
    Anchor::of_entry(index * 2)
}

pub(super) fn chapter_anchor(index: usize) -> Anchor {
    Anchor::of_entry(index * 2 + 1)
}

/// Whether the run recorded more than a row in the table of tests can hold.
pub(super) fn has_evidence(run: &Run) -> bool {
    [run.steps.len(), run.attachments.len(), run.rows.len(), run.database_checks.len()] != [0; 4]
        || run.narrative.is_some()
        || run.attempts.iter().any(|attempt| !attempt.steps.is_empty() || !attempt.attachments.is_empty())
}

impl<'a> Builder<'a> {
    /// Builds blocks for each listed run that `is_wanted`. Those of a run that shows images are built now, which
    /// registers the images. The others are deferred.
    fn for_each_run(
        &mut self,
        report: &'a Report,
        is_wanted: fn(&Self, &Run) -> bool,
        build: fn(&mut Self, &Report, usize) -> Vec<Block>,
    ) -> Body<'a> {
        let language = self.language;
        let (runs, export, depth) = (&report.execution().runs, self.export, self.depth);
        let wanted = runs.iter().enumerate().filter(|(index, run)| is_wanted(self, run) && !report.conceals(*index));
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
            body.defer(indexes.len(), move |range| {
                let mut builder = Builder::new(language, export, depth);
                indexes[range].iter().flat_map(|index| build(&mut builder, report, *index)).collect()
            });
        }
        body
    }

    pub(super) fn band(&self, report: &Report) -> Block {
        let language = self.language;
        let execution = report.execution();
        let costs = execution.runs.iter().filter_map(|run| run.cost.as_ref()?.total);
        let mut facts: Vec<_> = self.start(execution).into_iter().collect();
        facts.extend(
            execution.duration.map(|duration| Fact::new(language.get("Duration"), language.duration(duration))),
        );
        facts.extend(label_facts(language, &execution.labels));
        facts.extend(costs.reduce(|a, b| a + b).map(|cost| Fact::new(language.get("Cost"), language.dollars(cost))));
        facts.extend(execution.exit_code.map(|code| Fact::new(language.get("Exit code"), code.to_string())));
        facts.extend(report.id().url(self.options).map(|url| {
            Fact::new(language.get("Online"), Span::from(language.get("Open this execution")).link(Target::url(&url)))
        }));

        let title = vec![Span::from(&*wording::excerpt(language.supplied(execution.labels.name()), 200))];
        Block::Band { title, marker: report.verdict().into(), facts }
    }

    pub(super) fn has_chapter(&self, run: &Run) -> bool {
        self.wants_evidence(run.status.is_failing()) && has_evidence(run)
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
