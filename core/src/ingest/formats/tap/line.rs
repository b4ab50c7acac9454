//! One line of TAP, without its indentation.

use alloc::vec::Vec;

use crate::model::{Duration, Text};

pub enum Line<'a> {
    Point(Point),
    Plan(u64),
    BailOut(&'a str),
    Comment(&'a str),
    Other,
}

pub struct Point {
    pub is_ok: bool,
    pub number: Option<u64>,
    pub name: Text,
    pub directive: Option<Directive>,
    pub duration: Option<Duration>,
    /// It ends with `{`.
    pub opens_subtests: bool,
}

pub enum Directive {
    Skip(Option<Text>),
    Todo(Option<Text>),
    ExpectedFailure,
}

impl<'a> Line<'a> {
    pub fn parse(line: &'a str) -> Self {
        let after = |word| line.strip_prefix(word).filter(|rest: &&str| rest.is_empty() || rest.starts_with(' '));
        let plan = || line.strip_prefix("1..")?.split('#').next()?.trim().parse().ok();
        if let Some(rest) = after("ok").or(after("not ok")) {
            Self::Point(Point::parse(line.starts_with("ok"), rest.trim()))
        } else if let Some(tests) = plan() {
            Self::Plan(tests)
        } else if line.starts_with("Bail out!") {
            Self::BailOut(line)
        } else {
            line.strip_prefix('#')
                .map_or(Self::Other, |comment| Self::Comment(comment.strip_prefix(' ').unwrap_or(comment)))
        }
    }
}

impl Point {
    fn parse(is_ok: bool, text: &str) -> Self {
        let opens_subtests = text.ends_with("ms {");
        let (first, rest) = text.split_once(' ').unwrap_or((text, ""));
        let number = first.parse().ok();
        let mut name = if number.is_some() { rest } else { text };
        let (mut directive, mut duration) = (None, None);
        // A `#` starts a directive only after a space, and only before one of these words.
        for (at, _) in name
            .rmatch_indices('#')
            .filter(|(at, _)| *at == 0 || name[..*at].ends_with(' '))
            .take(8)
            .collect::<Vec<_>>()
        {
            let (word, reason) = name[at + 1..].trim().split_once(' ').unwrap_or((name[at + 1..].trim(), ""));
            let reason = Text::trimmed(reason).filter(|reason| **reason != *"-");
            match word.trim_end_matches(':').to_ascii_lowercase().as_str() {
                "skip" | "skipped" => directive = Some(Directive::Skip(reason)),
                "todo" => directive = Some(Directive::Todo(reason)),
                // Bats adds this to the name.
                "timeout" if !is_ok => {}
                "expected" if word == "EXPECTED" => directive = Some(Directive::ExpectedFailure),
                word => match word.strip_prefix("time=").and_then(|time| time.strip_suffix("ms")?.parse().ok()) {
                    Some(millis) => duration = Duration::from_millis(millis),
                    None => continue,
                },
            }
            name = name[..at].trim_end();
        }
        let name = name.strip_prefix('-').filter(|rest| rest.is_empty() || rest.starts_with(' ')).unwrap_or(name);
        let name = Text::trimmed(&name.replace("\\#", "#").replace("\\\\", "\\"));
        let name = name.or_else(|| Some(alloc::format!("Test {}", number?).into())).unwrap_or_default();
        Self { is_ok, number, name, directive, duration, opens_subtests }
    }
}
