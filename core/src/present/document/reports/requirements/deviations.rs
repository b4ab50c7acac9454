//! The known issues, as numbered deviations.

use alloc::{string::String, vec, vec::Vec};

use super::requirement_link;
use crate::{
    analysis::requirements::{Deviation, DeviationState, Matrix},
    base::settings::KnownIssue,
    model::Text,
    present::{
        document::{
            Anchor, Block, Fact, Line, Marker, Section, Span, Target,
            reports::{MAX_LISTED, cells::plain, more_in_json},
        },
        language::{Language, say},
        wording::excerpt,
    },
};

pub fn deviations(language: &Language, matrix: &Matrix) -> Vec<Block> {
    if matrix.deviations.is_empty() {
        return Vec::new();
    }
    let heading = Block::heading(1, language.with_count(language.get("Deviations"), matrix.deviations.len() as u64));
    let (unused, used): (Vec<_>, Vec<_>) =
        matrix.deviations.iter().partition(|deviation| deviation.state == DeviationState::Unused);
    let entries = used.into_iter().map(|deviation| entry(language, matrix, deviation));
    // The test is not named, because it may be a private one that did not run.
    let unused = unused.into_iter().map(|Deviation { number, issue, .. }| {
        let link = excerpt(&issue.link, 200);
        Block::Paragraph(plain(say!(language, "Deviation {number} ({link}) matches no failure.", number, link)))
    });
    [heading].into_iter().chain(entries).chain(unused).collect()
}

pub fn deviation_link(language: &Language, number: u32) -> Span {
    Span::from(title(language, number)).link(Some(Target::Anchor(Anchor::of_deviation(number))))
}

fn title(language: &Language, number: u32) -> String {
    say!(language, "Deviation {number}", number)
}

fn entry(language: &Language, matrix: &Matrix, deviation: &Deviation) -> Block {
    let Deviation { number, issue, state, results, requirements } = deviation;
    let KnownIssue { link, until, reason, risk, accepted_by, test: _, message: _ } = issue;
    let mut tests: Vec<_> =
        results.iter().map(|result| language.traced_title(matrix, matrix.result(*result))).collect();
    tests.sort_unstable();
    tests.dedup();
    let mut names: Vec<_> = tests.iter().take(MAX_LISTED).map(|test| plain(test.as_str())).collect();
    names.extend(more_in_json(language, tests.len().saturating_sub(MAX_LISTED)));
    let ids: Line =
        requirements.iter().flat_map(|index| [", ".into(), requirement_link(matrix, *index)]).skip(1).collect();

    // An auditor asks for these three, so a verification report shows that one is missing.
    let stated = |label: &str, value: &Option<Text>| {
        let missing = matrix.has_list().then(|| Span::from(language.get("Not stated")).muted());
        Some(Fact::new(label, value.as_ref().map(Span::from).or(missing)?))
    };
    let until_label = match state {
        DeviationState::Expired => language.get("Expired after"),
        _ => language.get("Accepted until"),
    };
    // A bare ticket number would be taken for a relative URL, so it is not linked.
    let target = Target::url(link).filter(|_| link.contains("://"));
    let facts = [
        Some(Fact { label: language.get("Tests").into(), value: names.join(&Span::from("\n")) }),
        (!ids.is_empty()).then(|| Fact { label: language.get("Requirements").into(), value: ids }),
        stated(language.get("Reason"), reason),
        stated(language.get("Risk assessment"), risk),
        stated(language.get("Accepted by"), accepted_by),
        until.map(|day| Fact::new(until_label, language.date(&day.0))),
        Some(Fact::new(language.get("Link"), Span::from(link).link(target))),
    ];
    let marker = Marker::from(*state);
    let blocks = vec![
        Block::marked_heading(2, plain(title(language, *number)), marker.clone()),
        Block::Facts(facts.into_iter().flatten().collect()),
    ];
    let anchor = Some(Anchor::of_deviation(*number));
    Block::Section(Section { anchor, tone: marker.tone, chapter: false, blocks, pictures: Vec::new() })
}
