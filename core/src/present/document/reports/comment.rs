//! The comment on a pull request: the verdict, what is new, and counts of the rest.
//!
//! Its Markdown has at most 24 lines, which leaves one for the mark by which a workflow finds it again. It never names a private
//! test, because a pull request has other readers than a report.

use alloc::{format, string::ToString, vec, vec::Vec};

use super::{
    Builder, Depth,
    cells::{place, plain},
};
use crate::{
    analysis::{
        Breakdown,
        changes::{ChangeKind, ChangedTest, Changes, NoBaseline},
        history::SuiteName,
        requirements::Matrix,
    },
    base::Export,
    ingest::Report,
    model::ExecutionStatus,
    present::{
        document::{Block, Document, Fact, Line, Marker, Span, Target, Tone, notices::Notice},
        language::{Language, message, say_count},
        wording::excerpt,
    },
};

/// The lines that the notice and the list of new failures have together.
const LINES: usize = 13;
const MAX_FAILURES: usize = 10;
const MAX_REASONS: usize = 3;

/// `report` need not hold the runs.
pub(crate) fn comment<'a>(
    language: &'a Language,
    report: &Report,
    matrix: Option<&Matrix>,
    changes: &Changes,
    export: &'a Export,
) -> Document<'a> {
    let (builder, labels) = (Builder::new(language, export, Depth::Summary), &report.execution().labels);
    let name = language.supplied(labels.name());
    let mut blocks = vec![Block::Band {
        title: plain(format!("{}", language.suite(&SuiteName::of(labels)))),
        marker: verdict(report, matrix, changes),
        facts: builder.comment_facts(report, matrix, changes),
    }];
    let mut headline = vec![Span::from(language.change_counts(changes)).bold()];
    if changes.baseline != Err(NoBaseline::NotGiven) {
        headline.extend(plain("\n").into_iter().chain(builder.baseline_line(changes)));
    }
    blocks.push(Block::Paragraph(headline));

    let mut room = LINES;
    if let Some((title, lines)) = warning(language, report, changes) {
        // Its kind, its title and the blank line after it take a line each.
        room -= lines.len() + 3;
        blocks.push(Block::Notice { tone: Tone::Caution, title, lines });
    }
    let public = changes.of_kind(ChangeKind::New).iter().filter(|test| !test.result.private);
    let mut items: Vec<_> =
        public.take(MAX_FAILURES.min(room - 1)).map(|test| failure(&builder, changes, test)).collect();
    let more = changes.count(ChangeKind::New) - items.len() as u64;
    items.extend((more > 0).then(|| match items.is_empty() {
        true => plain(language.private_tests(more)),
        false => plain(say_count!(language, more, "and {count} more", "and {count} more")),
    }));
    let items: Vec<_> = items.into_iter().map(|line| vec![Block::Paragraph(line)]).collect();
    blocks.extend((!items.is_empty()).then_some(Block::List { start: None, items }));
    builder.finish("", name, report.id().to_string(), labels, blocks.into())
}

/// An execution whose failures are all excused is amber, and never green.
fn verdict(report: &Report, matrix: Option<&Matrix>, changes: &Changes) -> Marker {
    let verdict = report.verdict();
    match verdict.status == ExecutionStatus::Failed && changes.gate(verdict) == 0 && !matrix.is_some_and(Matrix::blocks)
    {
        true => Marker { tone: Tone::Caution, label: message("NO NEW FAILURES").into() },
        false => Marker::of_execution(verdict, matrix),
    }
}

/// The title and the lines of a notice on what went wrong outside the tests.
fn warning(language: &Language, report: &Report, changes: &Changes) -> Option<(Line, Vec<Line>)> {
    let obstacle = changes.obstacle.map(|obstacle| language.obstacle(obstacle));
    let Some(Notice { title, mut lines, .. }) = Notice::of_verdict(language, report.verdict()) else {
        return Some((plain(obstacle?), Vec::new()));
    };
    // A reason may quote the runner, and so name a private test.
    lines.truncate(if report.private_counts().total > 0 { 0 } else { MAX_REASONS });
    Some((plain(title), lines.iter().map(|line| plain(&*excerpt(line, 240))).collect()))
}

fn failure(builder: &Builder, changes: &Changes, test: &ChangedTest) -> Line {
    let language = builder.language;
    let page = changes.execution().run_id(&test.result).url(builder.options).and_then(|url| Target::url(&url));
    let place = place(&test.key).map(|place| Span::from(format!("{} › ", excerpt(&place, 60))));
    let title = Span::from(&*excerpt(&language.test_title(&test.key), 120)).bold().link(page);
    // As code, a link in a message is not followed, and a mention notifies nobody.
    let reason = test.failure.as_ref().and_then(|failure| language.reason_of(failure));
    let reason = reason.map(|reason| [" – ".into(), Span::from(&*excerpt(&reason, 160)).mono()]);
    let note = language.other_explanation(changes, test, builder.options.zone).map(|note| format!(" {note}").into());
    place.into_iter().chain([title]).chain(reason.into_iter().flatten()).chain(note).collect()
}

impl Builder<'_> {
    fn comment_facts(&self, report: &Report, matrix: Option<&Matrix>, changes: &Changes) -> Vec<Fact> {
        let (language, labels) = (self.language, &report.execution().labels);
        let counts = &report.verdict().counts;
        let tests = match changes.breakdown() {
            _ if counts.total == 0 => language.number(0),
            own if own.total() == counts.total => language.breakdown(&own),
            _ => language.breakdown(&Breakdown::of_counts(counts)),
        };
        let mut facts = vec![Fact::new(language.get("Tests"), tests)];
        let traced = matrix.filter(|matrix| matrix.has_list());
        facts.extend(traced.map(|matrix| Fact::new(language.get("Requirements"), language.verified_share(matrix))));
        facts.extend(labels.commit.as_deref().map(|commit| Fact::new(language.get("Commit"), &*excerpt(commit, 40))));
        let job = labels.build_url.as_deref().and_then(Target::url);
        facts.extend(
            job.map(|job| Fact::new(language.get("Build"), Span::from(language.get("CI job")).link(Some(job)))),
        );
        facts.extend(report.id().url(self.options).map(|url| {
            Fact::new(language.get("Online"), Span::from(language.get("Open this execution")).link(Target::url(&url)))
        }));
        facts
    }
}
