//! The tables that trace requirements to tests, in the workbooks of an execution and of a release.

use alloc::{borrow::Cow, string::ToString, vec, vec::Vec};

use super::{
    Cell, RowSink, Table, Workbook,
    columns::{suite_headers, test_cells, test_headers},
    headers,
    summary::SummaryBuilder,
    words::*,
};
use crate::{
    analysis::requirements::{Deviation, DeviationState, Matrix, Proof, RequirementStatus, TracedRequirement},
    base::{ExportOptions, Result, settings::KnownIssue},
    ingest::files::OwnOutput,
    model::{Requirement, Text},
    present::{
        document::{Marker, Tone},
        language::{ENGLISH, Language},
    },
};

/// The verdict of the whole report, for the first row of the matrix.
#[derive(Clone)]
pub struct Overall {
    pub subject: &'static str,
    pub marker: Marker,
    pub message: Cell<'static>,
    pub is_conclusive: bool,
}

#[derive(Clone)]
pub struct Tracing<'a> {
    pub language: &'a Language,
    pub options: &'a ExportOptions,
    pub matrix: &'a Matrix,
    pub overall: Overall,
}

impl SummaryBuilder<'_> {
    pub fn requirements(&mut self, matrix: &Matrix) {
        if matrix.has_list() {
            self.end_group();
            self.fact(REQUIREMENTS, Cell::count(matrix.requirements.len() as u64));
            for (status, count) in RequirementStatus::ALL.into_iter().rev().map(|status| (status, matrix.count(status)))
            {
                let cell = match Marker::from(status).tone {
                    Tone::Good => Some(Cell::count(count)),
                    tone => (count > 0).then(|| Cell::bad_news(count, tone)),
                };
                self.fact(ENGLISH.requirement_status(status), cell.into());
            }
            self.end_group();
        }
    }
}

impl<'a> Tracing<'a> {
    /// If the list gates, the matrix becomes the main table, because only it shows a requirement that has no test.
    pub fn add_to(self, workbook: &mut Workbook<'a>) {
        let (language, matrix) = (self.language, self.matrix);
        let mut tables = Vec::new();
        if !matrix.is_empty() {
            tables.extend([self.clone().requirements(), self.matrix_table()]);
            if matrix.gates {
                core::mem::swap(&mut workbook.main, &mut tables[1]);
            }
        }
        tables.push(deviations(language, matrix));
        workbook.others.splice(0..0, tables);
    }

    fn status(&self, marker: Marker) -> Cell<'static> {
        Cell::Status(Marker { tone: marker.tone.where_conclusive(self.overall.is_conclusive), ..marker })
    }

    fn requirements(self) -> Table<'a> {
        let titles = [
            STATUS,
            REQUIREMENT,
            TITLE,
            WHY,
            VERIFIED_BEFORE,
            JUSTIFICATION,
            ACCEPTED_BY,
            TESTS,
            PARENT,
            RISK_CLASS,
            TEXT,
            LINK,
        ];
        Table::new(REQUIREMENTS, headers(&titles), move |sink| {
            let (language, matrix) = (self.language, self.matrix);
            matrix.requirements.iter().try_for_each(|traced| {
                let TracedRequirement { requirement, status, tests, justification, was_verified, children: _ } = traced;
                let Requirement { id, title, text, parent, risk, link } = requirement;
                sink(&[
                    self.status((*status).into()),
                    id.into(),
                    title.into(),
                    language.why_not_verified(traced, matrix).into(),
                    was_verified.then(|| language.get(YES)).into(),
                    justification.as_ref().map(|one| one.reason.as_str()).into(),
                    justification.as_ref().and_then(|one| one.accepted_by.as_deref()).into(),
                    Cell::count(tests.len() as u64),
                    parent.map(|parent| &matrix.requirements[parent].requirement.id).into(),
                    risk.into(),
                    text.into(),
                    link.as_deref().map(|link| Cell::Link(link.into())).into(),
                ])
            })
        })
    }

    fn matrix_table(self) -> Table<'a> {
        let titles = [
            headers(&[STATUS, REQUIREMENT, TITLE, RISK_CLASS, NOTE, RESULT]),
            test_headers(),
            suite_headers(),
            vec![started_in(self.language, self.options.zone).into()],
            headers(&[TESTER, DEVIATION, PAGE, OwnOutput::CSV_MARK]),
        ]
        .concat();
        let width = titles.len();
        Table::new(MATRIX, titles, move |sink| {
            self.matrix_rows(&mut |start| {
                let mut row = start.to_vec();
                row.resize(width, Cell::Empty);
                sink(&row)
            })
        })
    }

    /// A row ends after its last cell that is not empty.
    fn matrix_rows(&self, sink: RowSink) -> Result<()> {
        let Self { language, matrix, overall, .. } = self;
        let (empty, subject) = (|| Cell::Empty, language.get(overall.subject).into());
        sink(&[Cell::Status(overall.marker.clone()), empty(), subject, empty(), overall.message.clone()])?;
        for traced in &matrix.requirements {
            let Requirement { id, title, risk, .. } = &traced.requirement;
            let start = [self.status(traced.status.into()), id.into(), title.into(), risk.into()];
            if traced.tests.is_empty() {
                let why = [language.why_not_verified(traced, matrix).into()].into_iter();
                let note = why.chain(traced.justification.as_ref().map(|one| Cow::Borrowed(one.reason.as_str())));
                sink(&[&start[..], &[Cell::joined(note, "\n")]].concat())?;
            }
            traced.tests.iter().try_for_each(|test| sink(&self.result_row(&start, test.result, Some(test.proof))))?;
        }
        for unknown in &matrix.unknown {
            let marker = Marker { tone: Tone::Caution, label: UNKNOWN.into() };
            let start = [Cell::Status(marker), (&unknown.id).into(), empty(), empty()];
            unknown.results.iter().try_for_each(|result| sink(&self.result_row(&start, *result, None)))?;
        }
        let start = [empty(), empty(), empty(), empty()];
        matrix.unlinked.iter().try_for_each(|result| sink(&self.result_row(&start, *result, None)))
    }

    fn result_row(&self, start: &[Cell<'a>; 4], index: u32, proof: Option<Proof>) -> Vec<Cell<'a>> {
        let Self { language, options, matrix, .. } = *self;
        let result = matrix.result(index);
        let (labels, id) = (&matrix.execution(result).labels, matrix.run_id(result));
        let mut row = start.to_vec();
        row.extend([language.result_remark(result, proof).into(), self.status(result.into())]);
        match result.is_private {
            true => row.extend([language.traced_title(matrix, result).into(), Cell::Empty]),
            false => row.extend(test_cells(language, matrix.key(result))),
        }
        row.extend([
            language.supplied(labels.name()).into(),
            (&labels.environment).into(),
            (&labels.device).into(),
            matrix.time(result).map(|time| Cell::time(time, options.zone)).into(),
            (&result.tester).into(),
            result.issue.map(|(issue, _)| Cell::Integer(i64::from(issue) + 1)).into(),
            Cell::link(id.and_then(|id| id.url(options))),
            id.map(|id| id.to_string()).into(),
        ]);
        row
    }
}

fn deviations<'a>(language: &'a Language, matrix: &'a Matrix) -> Table<'a> {
    let titles = [STATUS, DEVIATION, TESTS, REQUIREMENTS, REASON, RISK_ASSESSMENT, ACCEPTED_BY, ISSUE_UNTIL, ISSUE];
    Table::new(DEVIATIONS, headers(&titles), move |sink| {
        matrix.deviations.iter().try_for_each(|Deviation { number, issue, state, results, requirements }| {
            let KnownIssue { link, until, reason, risk, accepted_by, test: _, message: _ } = issue;
            let tests = results.iter().map(|result| language.traced_title(matrix, matrix.result(*result)).into());
            let ids = requirements.iter().map(|index| matrix.requirements[*index].requirement.id.as_str().into());
            // One that matches nothing may be about a private test.
            let if_used = |text: &'a Option<Text>| match text {
                Some(text) if *state != DeviationState::Unused => Cell::Text(text.as_str().into()),
                _ => Cell::Empty,
            };
            sink(&[
                Cell::Status((*state).into()),
                Cell::Integer((*number).into()),
                Cell::joined(tests, "\n"),
                Cell::joined(ids, ", "),
                if_used(reason),
                if_used(risk),
                if_used(accepted_by),
                until.map(Cell::Day).into(),
                Cell::Link(link.as_str().into()),
            ])
        })
    })
}
