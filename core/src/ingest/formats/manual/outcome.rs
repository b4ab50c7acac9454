//! The words for a result.

/// From the best to the worst. The worst of a test's rows is its result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Outcome {
    NotApplicable,
    Passed,
    Warning,
    NotRun,
    Broken,
    Failed,
}

#[rustfmt::skip]
const WORDS: &[(Outcome, &[&str])] = &[
    (Outcome::Passed, &["pass", "passed", "p", "ok", "success", "successful"]),
    (Outcome::Failed, &["fail", "failed", "failure", "f", "nok", "notok", "ko", "ng", "notpassed"]),
    (Outcome::Broken, &["error", "broken"]),
    (Outcome::Warning, &["warning", "passwithremarks", "passedwithremarks"]),
    (Outcome::NotApplicable, &["na", "notapplicable"]),
    (Outcome::NotRun, &["", "notrun", "norun", "nottested", "untested", "notexecuted", "unexecuted", "notstarted", "skip",
        "skipped", "blocked", "todo", "tbd", "pending", "deferred", "inprogress", "retest"]),
];

const TICKS: [char; 4] = ['✓', '✔', '✅', '☑'];
const CROSSES: [char; 4] = ['✗', '✘', '❌', '✖'];

impl Outcome {
    pub fn of(text: &str) -> Option<Self> {
        if text.len() > 60 {
            return None;
        } else if text.contains(CROSSES) {
            return Some(Self::Failed);
        }
        // Other marks stay, so that neither `Pass?` nor a formula's `#N/A` is a result.
        let is_filler = |c: &char| c.is_whitespace() || TICKS.contains(c) || "-–—_./!\u{FE0F}".contains(*c);
        let word: String = text.chars().filter(|c| !is_filler(c)).map(|c| c.to_ascii_lowercase()).collect();
        if word.is_empty() && text.contains(TICKS) {
            return Some(Self::Passed);
        }
        WORDS.iter().find(|(_, words)| words.contains(&&*word)).map(|(outcome, _)| *outcome)
    }

    /// For a column that asks whether the test passed.
    pub fn of_answer(text: &str) -> Option<Self> {
        match text.to_ascii_lowercase().as_str() {
            "yes" | "y" | "true" => Some(Self::Passed),
            "no" | "n" | "false" => Some(Self::Failed),
            _ => Self::of(text),
        }
    }

    /// For a cell outside the column of results, where a single letter or `Error` may be anything.
    pub fn of_stray(text: &str) -> Option<Self> {
        Self::of(text).filter(|outcome| text.len() > 1 && matches!(outcome, Self::Passed | Self::Failed))
    }

    pub fn is_failing(self) -> bool {
        self >= Self::Broken
    }
}
