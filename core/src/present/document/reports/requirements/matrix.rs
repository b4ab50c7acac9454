//! The tables of the matrix: each requirement with its tests, the unknown ids, and the tests that name no requirement.

use alloc::{format, string::String, sync::Arc, vec, vec::Vec};

use super::{Tracing, deviation_link, requirement_link, status_column, was_verified};
use crate::{
    analysis::{
        history::SuiteName,
        requirements::{LinkedResult, Proof, TracedRequirement, TracedResult},
    },
    base::{ExportOptions, settings::Justification},
    model::Requirement,
    present::{
        document::{
            Anchor, Block, Body, Column, Line, Marker, Row, Span, Target, Width,
            reports::{
                Builder,
                cells::{self, optional, plain, row},
            },
        },
        language::{Language, say},
        wording::excerpt,
    },
};

/// What a row shows.
#[derive(Clone, Copy)]
enum RowSource {
    /// Indexes into the requirements.
    Requirement(u32),
    /// What stands in the place of a requirement's tests, or beside them.
    Remark(u32),
    UnknownId(u32),
    Linked(LinkedResult),
    Result(u32),
}

struct Rows<'a> {
    language: &'a Language,
    options: &'a ExportOptions,
    tracing: Tracing<'a>,
}

pub(super) fn add<'a>(builder: &Builder<'a>, tracing: Tracing<'a>, body: &mut Body<'a>) {
    let (language, matrix) = (builder.language, tracing.matrix);
    let rows = Arc::new(Rows { language, options: builder.options, tracing });
    let mut add_table = |title: &str, count: usize, note: Option<String>, sources: Vec<RowSource>| {
        if count > 0 {
            body.push(Block::heading(1, language.with_count(title, count as u64)));
            body.extend(note.map(|note| Block::Label(plain(note))));
            let (columns, rows) = (rows.columns(&sources), rows.clone());
            body.defer_table(columns, sources.len(), move |range| {
                sources[range].iter().map(|one| rows.row(*one)).collect()
            });
        }
    };

    let mut sources = Vec::new();
    for (index, traced) in (0..).zip(&matrix.requirements) {
        sources.push(RowSource::Requirement(index));
        let has_remark = traced.tests.is_empty() || !traced.children.is_empty() || traced.justification.is_some();
        sources.extend(has_remark.then_some(RowSource::Remark(index)));
        sources.extend(traced.tests.iter().copied().map(RowSource::Linked));
    }
    let (title, note) = match matrix.has_list() {
        true => (language.get("Requirements and their tests"), language.needless_reasons(matrix)),
        false => (
            language.get("Requirements that the tests name"),
            Some(language.get("With no list of requirements, this report cannot know which have no test.").into()),
        ),
    };
    add_table(title, matrix.requirements.len(), note, sources);

    let unknown = (0..).zip(&matrix.unknown).flat_map(|(index, unknown)| {
        [RowSource::UnknownId(index)].into_iter().chain(unknown.results.iter().copied().map(RowSource::Result))
    });
    let note = language.get("Tests name these as their requirements, but the list does not have them.");
    add_table(language.get("Unknown ids"), matrix.unknown.len(), Some(note.into()), unknown.collect());

    let unlinked = matrix.unlinked.iter().copied().map(RowSource::Result).collect();
    add_table(language.get("Tests that name no requirement"), matrix.unlinked.len(), None, unlinked);
}

impl Rows<'_> {
    fn columns(&self, sources: &[RowSource]) -> Vec<Column> {
        let language = self.language;
        let has_page = |source: &RowSource| match source {
            RowSource::Linked(LinkedResult { result, .. }) | RowSource::Result(result) => {
                self.tracing.evidence[*result as usize].is_some()
            }
            _ => false,
        };
        let page_column = sources.iter().any(has_page).then(|| language.get("Page").into());
        let test = Column { page_column, ..Column::text(language.get("Test"), Width::Share(5)) };
        let has_tester = self.tracing.matrix.results.iter().any(|result| result.tester.is_some());
        let title = if has_tester { language.get("Execution and tester") } else { language.get("Execution") };
        let mut columns = vec![status_column(language, language.get("Status")), test];
        columns.extend(self.tracing.names_executions.then(|| Column::text(title, Width::Share(2))));
        columns.push(Column::number(language.get("Date"), if language.is_translated() { 78 } else { 68 }));
        columns
    }

    fn row(&self, source: RowSource) -> Row {
        let matrix = self.tracing.matrix;
        match source {
            RowSource::Requirement(index) => self.requirement(index as usize),
            RowSource::Remark(index) => {
                let cells = [Line::new(), self.remark(&matrix.requirements[index as usize])];
                row(cells.into_iter().chain(vec![Line::new(); 1 + usize::from(self.tracing.names_executions)]))
            }
            RowSource::UnknownId(index) => {
                Row::Group { title: plain(&matrix.unknown[index as usize].id), remark: Line::new() }
            }
            RowSource::Linked(LinkedResult { result, proof }) => self.result(result, Some(proof)),
            RowSource::Result(result) => self.result(result, None),
        }
    }

    fn requirement(&self, index: usize) -> Row {
        let (language, Tracing { matrix, previous, .. }) = (self.language, &self.tracing);
        let traced = &matrix.requirements[index];
        let Requirement { id, title, text, parent, risk, link } = &traced.requirement;
        let mut line = vec![Span::from(id).bold().link(link.as_deref().and_then(Target::url))];
        line.extend((!title.is_empty()).then(|| [Span::from("  "), Span::from(title).bold()]).into_iter().flatten());
        line.extend(text.iter().filter(|text| *text != title).flat_map(|text| [Span::from("\n"), Span::from(text)]));
        line.extend(was_verified(language, traced, *previous));
        let parent = parent.map(|parent| excerpt(&matrix.requirements[parent].requirement.id, 40));
        let remarks = [
            risk.as_ref().map(|risk| say!(language, "Risk class: {risk}", risk = excerpt(risk, 30))),
            parent.map(|id| say!(language, "Part of {id}", id)),
        ];
        let remark = Vec::from_iter(remarks.into_iter().flatten()).join("\n");
        Row::Entry {
            anchor: Anchor::of_requirement(index),
            marker: traced.status.into(),
            text: line,
            remark: if remark.is_empty() { Line::new() } else { plain(remark) },
        }
    }

    fn remark(&self, traced: &TracedRequirement) -> Line {
        let (language, mut lines) = (self.language, Vec::<Line>::new());
        if !traced.children.is_empty() {
            let ids = traced.children.iter().map(|child| requirement_link(self.tracing.matrix, *child));
            let mut line = plain(Span::from(format!("{}  ", language.get("Its parts"))).muted());
            line.extend(ids.flat_map(|id| [Span::from(", "), id]).skip(1));
            lines.push(line);
        } else if traced.tests.is_empty() {
            lines.push(plain(Span::from(language.get("No test names it.")).muted()));
        }
        if let Some(Justification { reason, accepted_by, id: _ }) = &traced.justification {
            let label = |label: &str| Span::from(format!("{label}  ")).muted();
            let name = accepted_by.as_ref().map_or(Span::from(language.get("Not stated")).muted(), Span::from);
            lines.push(vec![label(language.get("Justification")), reason.into()]);
            lines.push(vec![label(language.get("Accepted by")), name]);
        }
        lines.join(&Span::from("\n"))
    }

    fn result(&self, index: u32, proof: Option<Proof>) -> Row {
        let (language, Tracing { matrix, evidence, names_executions, .. }) = (self.language, &self.tracing);
        let result = matrix.result(index);
        let online = || Target::url(&matrix.run_id(result)?.url(self.options)?);
        let title = Span::from(language.traced_title(matrix, result));
        let title = title.link(evidence[index as usize].map(Target::Anchor).or_else(online));
        let mut test = cells::beside(title, cells::place(matrix.key(result)).filter(|_| !result.is_private));
        test.extend(language.result_remark(result, proof).map(|remark| Span::from(format!("\n{remark}")).muted()));
        if let Some((issue, _)) = result.issue {
            test.extend([Span::from("\n"), deviation_link(language, issue + 1)]);
        }

        let mut cells = vec![plain(Marker::from(result)), test];
        let tester = result.tester.as_ref().map(|tester| String::from(excerpt(tester, 60)));
        match names_executions {
            true => cells.push(self.execution(result, tester)),
            false => {
                let line = tester.map(|tester| say!(language, "Tester: {tester}", tester));
                cells[1].extend(line.map(|line| Span::from(format!("\n{line}")).muted()));
            }
        }
        cells.push(optional(matrix.day(result, self.options.zone).map(|day| language.date(&day.0))));
        row(cells)
    }

    fn execution(&self, result: &TracedResult, tester: Option<String>) -> Line {
        let (language, labels) = (self.language, &self.tracing.matrix.execution(result).labels);
        let build =
            labels.build.as_deref().map(|build| say!(language, "build\u{A0}{build}", build = excerpt(build, 40)));
        cells::stacked(format!("{}", language.suite(&SuiteName::of(labels))), [build, tester])
    }
}
