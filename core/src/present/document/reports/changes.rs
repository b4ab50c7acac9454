//! What changed against a baseline: the notice that a report opens with, the table of changes, and each test's mark.

use alloc::{format, string::ToString, vec, vec::Vec};

use super::{
    Builder, Depth, MAX_LISTED,
    cells::{place, plain, row, table},
    history::{STRIP_WIDTH, strip, strip_key},
    more_in_json,
};
use crate::{
    analysis::changes::{ChangeKind, ChangedTest, Changes, RECENT},
    base::Export,
    ingest::Report,
    model::Run,
    present::{
        document::{Block, Column, Document, Line, Marker, Row, Span, Target, Tone, Width},
        language::{Language, say},
        wording::excerpt,
    },
};

/// How many rows a report has for each kind of change that is no failure.
const MAX_OTHERS: usize = 30;
/// In points.
const MARKER_WIDTH: u16 = 84;

/// The changes without the rest of the report. The app shows the tests itself, so each links to its run.
pub(crate) fn execution_changes<'a>(
    language: &'a Language,
    report: &Report,
    changes: &'a Changes,
    export: &'a Export,
) -> Document<'a> {
    let (builder, labels) = (Builder::new(language, export, Depth::Full), &report.execution().labels);
    let run_page = |test: &ChangedTest| {
        let baseline = changes.baseline.as_deref().ok().filter(|_| test.kind == ChangeKind::Removed);
        Target::url(&baseline.unwrap_or(changes.execution()).run_id(&test.result).url(export.options)?)
    };
    let mut blocks = vec![Block::heading(1, language.get("Changes")), builder.changes_notice(changes)];
    blocks.append(&mut builder.changes_table(changes, &run_page, true));
    builder.finish(
        language.get("Changes"),
        language.supplied(labels.name()),
        report.id().to_string(),
        labels,
        blocks.into(),
    )
}

pub(super) fn change_column(language: &Language) -> Column {
    Column { width: Width::Points(MARKER_WIDTH), ..Column::marker(language.get("Change")) }
}

impl Builder<'_> {
    pub(super) fn changes_notice(&self, changes: &Changes) -> Block {
        let language = self.language;
        let mut lines = vec![self.baseline_line(changes)];
        lines.extend(changes.obstacle.map(|obstacle| plain(language.obstacle(obstacle))));
        lines.extend((changes.hidden_failures > 0).then(|| plain(language.not_listed(changes.hidden_failures))));
        Block::Notice { tone: Tone::of_changes(changes), title: plain(language.change_counts(changes)), lines }
    }

    pub(super) fn baseline_line(&self, changes: &Changes) -> Line {
        let language = self.language;
        let baseline = changes.baseline.as_ref().ok();
        let address =
            baseline.and_then(|it| it.id.url(self.options).or(it.labels.build_url.as_deref().map(Into::into)));
        let link = address.and_then(|address| Target::url(&address));
        let link = link.map(|link| [" ".into(), Span::from(language.get("Open the baseline")).link(Some(link))]);
        plain(language.baseline(changes, self.options.zone)).into_iter().chain(link.into_iter().flatten()).collect()
    }

    /// Without a baseline or a known issue, the changes would only repeat the failures.
    pub(super) fn marks_changes(&self) -> bool {
        self.changes.is_some_and(|changes| match changes.baseline {
            Ok(_) => !changes.tests.is_empty(),
            Err(_) => changes.count(ChangeKind::Accepted) > 0,
        })
    }

    pub(super) fn changes_part(&self, report: &Report, changes: &Changes) -> Vec<Block> {
        if !self.marks_changes() {
            return Vec::new();
        }
        let evidence = |test: &ChangedTest| {
            let index = Some(test.result.run as usize).filter(|_| test.kind != ChangeKind::Removed)?;
            let entry = test.failure.is_some().then(|| self.entry_anchor(index));
            entry.or_else(|| self.evidence_anchor(report, index)).map(Target::Anchor)
        };
        let heading = Block::heading(1, self.language.get("Changes"));
        [heading].into_iter().chain(self.changes_table(changes, &evidence, false)).collect()
    }

    /// If the table `is_alone`, no entries follow that say more of the failures.
    fn changes_table(
        &self,
        changes: &Changes,
        link: &dyn Fn(&ChangedTest) -> Option<Target>,
        is_alone: bool,
    ) -> Vec<Block> {
        let language = self.language;
        let most = |kind| if kind <= ChangeKind::StillFailing || is_alone { MAX_LISTED } else { MAX_OTHERS };
        let listed = ChangeKind::ALL.into_iter().flat_map(|kind| changes.of_kind(kind).iter().take(most(kind)));
        // A test that is added and fails is among the failures already.
        let listed: Vec<_> = listed.filter(|test| test.kind != ChangeKind::Added || !test.result.fails()).collect();
        if listed.is_empty() {
            return Vec::new();
        }
        let has_strips = changes.has_history() && listed.iter().any(|test| changes.history(test).is_some());
        let has_pages = listed.iter().any(|test| matches!(link(test), Some(Target::Anchor(_))));
        let test = Column {
            page_column: has_pages.then(|| language.get("Page").into()),
            ..Column::text(language.get("Test"), Width::Share(1))
        };
        let strips = has_strips.then(|| Column::text(language.get("Recent results"), Width::Points(STRIP_WIDTH)));
        let rows = listed.iter().map(|test| self.change_row(changes, test, link(test), is_alone, has_strips));
        let mut blocks = vec![table([change_column(language), test].into_iter().chain(strips), rows)];
        let rest = ChangeKind::ALL.into_iter().map(|kind| changes.of_kind(kind).len().saturating_sub(most(kind)));
        blocks.extend(more_in_json(language, rest.sum()).map(Block::Note));
        blocks.extend(has_strips.then(|| Block::note(strip_key(language))));
        blocks
    }

    fn change_row(
        &self,
        changes: &Changes,
        test: &ChangedTest,
        link: Option<Target>,
        is_alone: bool,
        has_strips: bool,
    ) -> Row {
        let (language, history) = (self.language, changes.history(test));
        let mut cell = vec![Span::from(&*excerpt(&language.test_title(&test.key), 300)).link(link)];
        cell.extend(place(&test.key).map(|place| Span::from(format!("  ·  {place}")).muted()));
        if is_alone || test.failure.is_none() {
            let reason = test.failure.as_ref().and_then(|failure| language.reason_of(failure));
            let history = history.as_ref().map(|history| language.test_history(history, self.options.zone));
            let lines =
                [plain(reason.unwrap_or_default()), self.change_remark(test), plain(history.unwrap_or_default())];
            for line in lines.into_iter().filter(|line| line.iter().any(|span| !span.text.is_empty())) {
                cell.extend(plain("\n").into_iter().chain(line.into_iter().map(Span::muted)));
            }
        }
        let bars = has_strips.then(|| history.map(|history| strip(&history, RECENT)).unwrap_or_default());
        row([plain(Marker::from(test.kind)), cell].into_iter().chain(bars))
    }

    pub(super) fn has_new_failure(&self, index: usize, run: &Run) -> bool {
        let change = |row| self.changes?.of_result(index, row).map(|test| test.kind);
        run.results().any(|result| change(result.row.map(|(number, _)| number)) == Some(ChangeKind::New))
    }

    /// What a test's entry says of its change and its history.
    pub(super) fn change_notes(&self, run: usize, row: Option<usize>) -> Vec<Block> {
        let language = self.language;
        let Some((changes, test)) = self.changes.and_then(|all| Some((all, all.of_result(run, row)?))) else {
            return Vec::new();
        };
        let kind = Span::from(language.change_sentence(test)).bold();
        let remark = self.change_remark(test);
        let mut said: Line = [kind].into_iter().filter(|kind| !kind.text.is_empty()).collect();
        said.extend((!said.is_empty() && !remark.is_empty()).then(|| " ".into()).into_iter().chain(remark));
        let history = changes.history(test).map(|history| self.history_line(&history, RECENT));
        (!said.is_empty()).then_some(said).into_iter().chain(history).map(Block::Note).collect()
    }

    /// How much slower the test is, or its known issue.
    fn change_remark(&self, test: &ChangedTest) -> Line {
        let language = self.language;
        if let Some((before, now)) = test.usual_duration.zip(test.result.duration) {
            return plain(language.slowdown(before, now));
        }
        let Some(failure) = &test.failure else { return Vec::new() };
        let Some((issue, is_in_force)) = &failure.issue else {
            let other = language.get("In the baseline it failed for another reason.");
            return failure.has_other_cause.then(|| other.into()).into_iter().collect();
        };
        let label = if *is_in_force { language.get("Accepted as:") } else { language.get("No longer accepted:") };
        let address = Target::url(&issue.link).filter(|_| issue.link.contains("://"));
        let until = issue.until.map(|day| format!(" · {}", say!(language, "until {day}", day = language.date(&day.0))));
        let line = [format!("{label} ").into(), Span::from(&*excerpt(&issue.link, 120)).link(address)];
        line.into_iter().chain(until.map(Span::from)).collect()
    }
}
