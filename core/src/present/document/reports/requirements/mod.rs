//! The parts of a report that trace requirements to tests. The execution and release reports share them.

mod deviations;
mod matrix;
mod screen;

use alloc::{vec, vec::Vec};

pub(super) use self::deviations::{deviation_link, deviations};
pub(crate) use self::screen::execution_requirements;
use super::{
    Builder,
    cells::{plain, row},
};
use crate::{
    analysis::{
        release::of_requirements,
        requirements::{Matrix, RequirementStatus, TracedRequirement},
    },
    present::{
        document::{Anchor, Block, Body, Column, Figure, Line, Marker, Span, Target, Tone, Width},
        language::{Language, say},
        wording::excerpt,
    },
};

/// A matrix, with what the document around it knows.
pub(super) struct Tracing<'a> {
    pub matrix: &'a Matrix,
    /// Where the evidence of each of its results is.
    pub evidence: Vec<Option<Anchor>>,
    /// The release that it is compared with.
    pub previous: Option<&'a str>,
    /// Whether the results can be of several executions, so that each row names its own.
    pub names_executions: bool,
}

/// How many requirements have each status. Nothing is green if results are missing.
pub(super) fn figures(language: &Language, matrix: &Matrix, is_conclusive: bool) -> Vec<Block> {
    if !matrix.has_list() {
        return Vec::new();
    }
    let tone = |status| Marker::from(status).tone.where_conclusive(is_conclusive);
    let counts = RequirementStatus::ALL.map(|status| (status, matrix.count(status)));
    let shown = counts.into_iter().rev().filter(|(status, count)| *count > 0 || *status == RequirementStatus::Verified);
    let total = language.number(matrix.requirements.len() as u64);
    let mut figures = vec![Figure { value: total, label: language.get("Requirements").into(), tone: None }];
    figures.extend(shown.clone().map(|(status, count)| Figure {
        value: language.number(count),
        label: language.requirement_status(status).into(),
        tone: (count > 0).then(|| tone(status)),
    }));
    let shares = shown.clone().filter(|(_, count)| *count > 0).map(|(status, count)| (tone(status), count)).collect();
    let has_parts = matrix.requirements.iter().any(|traced| !traced.children.is_empty());
    let parts = has_parts.then(|| {
        language.get("A requirement that has parts needs no test of its own, and is never better than its worst part.")
    });
    let key = language.sentences(shown.map(|(status, _)| language.status_definition(status)).chain(parts));
    vec![Block::heading(1, language.get("Requirements")), Block::Figures { figures, shares }, Block::note(key)]
}

/// For an execution's report, which has no table of blockers and risks.
pub(super) fn notice(language: &Language, matrix: &Matrix) -> Option<Block> {
    let findings = of_requirements(matrix, true).chain(of_requirements(matrix, false));
    let lines: Vec<_> = findings.filter_map(|finding| language.requirement_finding(&finding)).map(plain).collect();
    let tone = match (matrix.blocks(), matrix.gates) {
        (true, _) => Tone::Bad,
        (false, true) => Tone::Caution,
        (false, false) => Tone::Neutral,
    };
    (!lines.is_empty()).then(|| Block::Notice { tone, title: plain(language.verified_share(matrix)), lines })
}

impl<'a> Builder<'a> {
    /// The requirements that are not verified, the matrix, the unknown ids and the tests that name no requirement.
    pub(super) fn requirements(&self, tracing: Tracing<'a>) -> Body<'a> {
        let mut body = Body::default();
        if tracing.matrix.has_list() {
            not_verified(self.language, &tracing, &mut body);
        }
        if !tracing.matrix.is_empty() {
            matrix::add(self, tracing, &mut body);
        }
        body
    }
}

fn not_verified<'a>(language: &'a Language, tracing: &Tracing<'a>, body: &mut Body<'a>) {
    let Tracing { matrix, previous, .. } = *tracing;
    let mut indexes = Vec::from_iter(0..matrix.requirements.len());
    indexes.retain(|index| matrix.requirements[*index].status != RequirementStatus::Verified);
    indexes.sort_by_key(|index| matrix.requirements[*index].status);
    if indexes.is_empty() {
        return;
    }
    let title = language.with_count(language.get("Requirements that tests do not verify"), indexes.len() as u64);
    body.push(Block::heading(1, title));
    let requirement = Column::text(language.get("Requirement"), Width::Share(6));
    let columns = vec![
        status_column(language, language.get("Status")),
        Column { page_column: Some(language.get("Page").into()), ..requirement },
        Column::text(language.get("Why"), Width::Share(5)),
    ];
    let entry = move |index: &usize| {
        let traced = &matrix.requirements[*index];
        let mut why = plain(language.why_not_verified(traced, matrix));
        why.extend(was_verified(language, traced, previous));
        let mut name = vec![requirement_link(matrix, *index).bold()];
        name.push(Span::from(alloc::format!("  {}", excerpt(&traced.requirement.title, 200))));
        row([plain(Marker::from(traced.status)), name, why])
    };
    body.defer_table(columns, indexes.len(), move |range| indexes[range].iter().map(entry).collect());
}

/// The statuses of requirements are longer words than those of tests.
fn status_column(language: &Language, title: &str) -> Column {
    Column { width: Width::Points(if language.is_translated() { 90 } else { 70 }), ..Column::marker(title) }
}

fn was_verified(language: &Language, traced: &TracedRequirement, previous: Option<&str>) -> Line {
    let previous = previous.filter(|_| traced.was_verified).map(|previous| excerpt(previous, 60));
    let sentence = previous.map(|previous| say!(language, "It was verified in {previous}.", previous));
    sentence.into_iter().flat_map(|sentence| [Span::from("\n"), Span::from(sentence).bold()]).collect()
}

fn requirement_link(matrix: &Matrix, index: usize) -> Span {
    Span::from(&matrix.requirements[index].requirement.id).link(Some(Target::Anchor(Anchor::of_requirement(index))))
}
