//! The report on one run, alone or as a chapter of the execution report.

use alloc::{
    string::{String, ToString},
    vec,
    vec::Vec,
};

use arcstr::ArcStr;

use super::{
    Builder, Depth,
    attempts::deciding_attempt,
    evidence::property,
    failure::FailureText,
    figures::figures,
    join_with_dots, label_facts, notice, sources,
    step_outline::outline,
    tests_table::{cautions, location},
};
use crate::{
    analysis::{Breakdown, Category, changes::Changes},
    base::Export,
    ingest::Report,
    model::{Cost, Counts, Link, Property, Run, Status, Text},
    present::{
        document::{Block, Document, Fact, Marker, Section, Span, Target, notices::Notice},
        language::{Language, say},
        wording,
    },
};

pub(crate) fn run<'a>(
    language: &'a Language,
    report: &Report,
    index: usize,
    changes: Option<&'a Changes>,
    export: &'a Export,
    depth: Depth,
) -> Document<'a> {
    let (execution, id) = (report.execution(), report.single_run_id(index));
    let run = &execution.runs[index];
    let mut builder = Builder { changes, ..Builder::new(language, export, depth) };
    let page = id.url(export.options).and_then(|url| Target::url(&url));

    let start =
        run.started_at.map(|time| Fact::new(language.get("Started"), builder.start_time(time, run.zone_assumed)));
    let mut facts: Vec<_> = start
        .or_else(|| {
            builder.start(execution).map(|fact| Fact { label: language.get("Execution started").into(), ..fact })
        })
        .into_iter()
        .collect();
    facts.extend(run.duration.map(|duration| Fact::new(language.get("Duration"), language.duration(duration))));
    facts.extend(attempt(language, run).map(|attempt| Fact::new(language.get("Decided by"), attempt)));
    facts.extend(class(language, run).map(|class| Fact::new(language.get("Failure class"), class)));
    facts.extend(
        run.version.as_ref().map(|version| Fact::new(language.get("Test version"), &*wording::excerpt(version, 80))),
    );
    facts
        .push(Fact::new(language.get("Execution"), &*wording::excerpt(language.supplied(execution.labels.name()), 80)));
    facts.extend(label_facts(language, execution));
    facts.extend(
        run.cost
            .as_ref()
            .and_then(|cost| cost.total)
            .map(|total| Fact::new(language.get("Cost"), language.dollars(total))),
    );
    facts.extend(
        page.clone()
            .map(|page| Fact::new(language.get("Online"), Span::from(language.get("Open this run")).link(Some(page)))),
    );

    let title = wording::excerpt(&run.title(), 200).into_owned();
    let mut blocks =
        vec![Block::Band { title: vec![title.as_str().into()], marker: Category::of_run(run).into(), facts }];
    // Leave out "No test was executed" on its own, which is obvious in the report of one skipped test.
    let verdict = report.verdict();
    blocks.extend(
        Notice::of_verdict(language, verdict)
            .map(|one| notice(language, one))
            .filter(|_| verdict.command_problem.is_some() || !verdict.gaps.is_empty()),
    );
    blocks.extend(Notice::of_withheld(language, execution).map(|one| notice(language, one)));
    if let Some(changes) = changes {
        blocks.push(Block::Note(builder.baseline_line(changes)));
        blocks.append(&mut builder.change_notes(index, None));
    }
    if !run.rows.is_empty() {
        blocks.extend(figures(
            language,
            &Counts::of_runs([run]),
            &Breakdown::of_runs([run]),
            language.get("Rows"),
            false,
        ));
    }
    blocks.push(Block::contents(language));
    let mut outcome = builder.outcome(run, true);
    if !outcome.is_empty() {
        blocks.push(Block::heading(
            1,
            if run.status.is_failing() { language.get("Why it failed") } else { language.get("Result") },
        ));
        blocks.append(&mut outcome);
    }
    let mut about: Vec<_> =
        location(run).map(|location| Fact::new(language.get("Location"), location)).into_iter().collect();
    about.extend((*title != *run.title()).then(|| Fact::new(language.get("Name"), &*run.title())));
    about.append(&mut description(language, run));
    if !about.is_empty() {
        blocks.extend([Block::heading(1, language.get("Test")), Block::Facts(about)]);
    }
    blocks.append(&mut builder.evidence(report, run, 1, page));
    if depth == Depth::Full {
        blocks.append(&mut sources(language, &execution.sources));
    }
    builder.finish(language.get("Run report"), &title, id.to_string(), &execution.labels, blocks.into())
}

impl Builder<'_> {
    pub(super) fn chapter(&mut self, report: &Report, index: usize) -> Block {
        let language = self.language;
        let run = &report.execution().runs[index];
        let page = report.run_id(index).url(self.options).and_then(|url| Target::url(&url));
        let marker = Marker::from(Category::of_run(run));
        // A day without a time is among the facts below.
        let start = run.started_at.filter(|_| run.whole_day().is_none());
        let details = join_with_dots([
            location(run).map(Span::from),
            run.version.as_ref().map(|version| say!(language, "Version {version}", version).into()),
            start.map(|time| self.start_time(time, run.zone_assumed).into()),
            run.duration.map(|duration| language.duration(duration).into()),
            class(language, run).map(Span::from),
            attempt(language, run).map(Span::from),
            page.clone().map(|page| Span::from(language.get("Open this run")).link(Some(page))),
        ]);
        let mut blocks = vec![Block::marked_heading(2, vec![(&*run.title()).into()], marker.clone())];
        blocks.extend((!details.is_empty()).then_some(Block::Note(details)));
        blocks.extend(Block::facts(description(language, run)));
        blocks.append(&mut self.outcome(run, false));
        blocks.append(&mut self.evidence(report, run, 3, page));
        let anchor = Some(self.chapter_anchor(index));
        Block::Section(Section { anchor, tone: marker.tone, chapter: true, blocks, pictures: Vec::new() })
    }

    /// Why the run is not a plain pass. A failed step shows its failure itself, so that is repeated here only if this
    /// `is_summary` of a whole report.
    fn outcome(&self, run: &Run, is_summary: bool) -> Vec<Block> {
        let language = self.language;
        let mut blocks = Vec::new();
        if run.status == Status::Warning && !run.cautions.is_empty() {
            blocks.push(Block::Paragraph(vec![Span::from(cautions(language, run)).bold()]));
        }
        blocks.extend(
            run.skip_reason.iter().map(|reason| Block::Paragraph(vec![(&*language.skip_reason(reason)).into()])),
        );
        if let Some(failure) = run.failure.as_deref().map(|failure| FailureText::new(language, failure, &run.steps)) {
            if is_summary || failure.why.step.is_none() {
                blocks.append(&mut failure.summary());
            }
            blocks.extend(failure.suggestion());
            if outline(&run.steps).is_empty() {
                blocks.append(&mut self.error_details(&failure));
            }
        }
        blocks
    }
}

/// Which attempt the run's own steps and failure belong to, if there were several.
pub fn attempt(language: &Language, run: &Run) -> Option<String> {
    (!run.attempts.is_empty()).then(|| {
        say!(language, "Attempt {number} of {total}", number = deciding_attempt(run), total = run.attempts.len() + 1)
    })
}

fn class<'a>(language: &'a Language, run: &Run) -> Option<&'a str> {
    Some(language.get(run.results().find(|result| result.status.is_failing())?.failure?.class?.label()))
}

/// The properties that tell a reader something that the report does not say elsewhere.
fn properties(language: &Language, run: &Run) -> impl Iterator<Item = Fact> {
    // The name of a test's method is recorded for merging results.
    let is_new = |Property { name, value }: &&Property| {
        name.as_str() != "testMethod" && (value.is_none() || *value != run.skip_reason)
    };
    // Playwright marks a skipped test so.
    let is_mark = |own: &&Property| run.status == Status::Skipped && own.value.is_none();
    let shown = run.properties.iter().filter(is_new).filter(move |own| !is_mark(own));
    shown
        .filter(|own| !run.marks_expected_failure(own))
        .map(|own| Fact { label: label_of(language, &own.name), ..property(own) })
}

/// The properties that a sheet of manual tests gives are named by testprint.
fn label_of(language: &Language, name: &Text) -> ArcStr {
    match name.as_str() {
        "tester" => language.get("Tester").into(),
        "date" => language.get("Date").into(),
        _ => Span::from(name).text,
    }
}

/// Whether the run states more about itself than its tags.
pub fn has_description(language: &Language, run: &Run) -> bool {
    run.owner.is_some() || !run.links.is_empty() || properties(language, run).next().is_some()
}

/// The test's metadata (owner, tags, links and properties) and its cost.
pub fn description(language: &Language, run: &Run) -> Vec<Fact> {
    let Run {
        owner,
        private,
        tags,
        links,
        properties: _,
        cost,
        // These are in the heading, the outcome or the evidence.
        name: _,
        status: _,
        suite: _,
        class_name: _,
        variant: _,
        file: _,
        version: _,
        started_at: _,
        zone_assumed: _,
        duration: _,
        failure: _,
        skip_reason: _,
        cautions: _,
        attempts: _,
        steps: _,
        rows: _,
        variables: _,
        database_checks: _,
        attachments: _,
        stdout: _,
        stderr: _,
        narrative: _,
    } = run;
    let mut facts: Vec<_> = owner.iter().map(|owner| Fact::new(language.get("Owner"), owner)).collect();
    facts.extend(private.then(|| Fact::new(language.get("Visibility"), language.get("Private"))));
    facts.extend(
        (!tags.is_empty())
            .then(|| Fact::new(language.get("Tags"), tags.iter().map(Text::as_str).collect::<Vec<_>>().join(", "))),
    );
    // Ids of one kind share a line.
    for same in links.chunk_by(|a, b| a.kind == b.kind && a.url.is_none() && b.url.is_none()) {
        let Link { kind, url, name: _ } = &same[0];
        let names = Vec::from_iter(same.iter().filter_map(|link| link.name.as_deref())).join(", ");
        let mut letters = kind.as_deref().unwrap_or(language.get("Link")).chars();
        let label: String = letters.next().into_iter().flat_map(char::to_uppercase).chain(letters.take(80)).collect();
        // Print the URL itself, because a link cannot be followed on paper.
        let address = url.as_ref().map(|url| Span::from(url).link(Target::url(url)));
        facts.push(Fact {
            label: language.supplied(&label).into(),
            value: join_with_dots([(!names.is_empty()).then(|| names.into()), address]),
        });
    }
    facts.extend(properties(language, run));
    if let Some(Cost { execution, report, total }) = cost.as_deref() {
        let dollars = |amount: &Option<f64>| amount.map(|amount| language.dollars(amount));
        facts.push(Fact {
            label: language.get("Cost").into(),
            value: join_with_dots([
                dollars(total).map(|amount| say!(language, "{amount} in all", amount).into()),
                dollars(execution).map(|amount| say!(language, "{amount} to run", amount).into()),
                dollars(report).map(|amount| say!(language, "{amount} to write the narrative", amount).into()),
            ]),
        });
    }
    facts
}
