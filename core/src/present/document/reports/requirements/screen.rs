//! What only a screen has of the matrix: its filters, and the app's page of an execution's requirements.

use alloc::{string::ToString, vec, vec::Vec};

use super::{Tracing, deviations, figures};
use crate::{
    analysis::requirements::{Matrix, RequirementStatus},
    base::Export,
    ingest::Report,
    present::{
        document::{
            Body, Document, Filter,
            reports::{Builder, Depth, MAX_LISTED, source_table},
        },
        language::Language,
    },
};

impl Document<'_> {
    /// Adds a filter for each status that requirements have, the worst first.
    pub(in crate::present::document::reports) fn with_filters_of(self, matrix: Option<&Matrix>) -> Self {
        let language = self.language;
        let filter = |status| Filter {
            marker: language.marker(status),
            label: language.requirement_status(status).into(),
            count: matrix.map_or(0, |matrix| matrix.count(status)),
        };
        let entry_filters: Vec<_> =
            RequirementStatus::ALL.into_iter().map(filter).filter(|one| one.count > 0).collect();
        Self { entry_filters, ..self }
    }
}

/// An execution's matrix without the rest of its report. The app shows the tests itself, so each links to its run.
pub(crate) fn execution_requirements<'a>(
    language: &'a Language,
    report: &Report,
    matrix: &'a Matrix,
    export: &'a Export,
) -> Document<'a> {
    let (builder, labels) = (Builder::new(language, export, Depth::Full), &report.execution().labels);
    let mut body = Body::from(figures(language, matrix, report.verdict().is_conclusive()));
    let evidence = vec![None; matrix.results.len()];
    body.append(builder.requirements(Tracing { matrix, evidence, previous: None, names_executions: false }));
    body.extend(deviations(language, matrix));
    body.extend(source_table(language, 1, language.get("List of requirements"), &matrix.sources, MAX_LISTED));
    let (kind, title) = (language.get("Verification report"), language.supplied(labels.name()));
    builder.finish(kind, title, report.id().to_string(), labels, body).with_filters_of(Some(matrix))
}
