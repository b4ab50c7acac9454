//! Gathers the rows of one test into a run.

use hashbrown::HashSet;

use super::{
    columns::Field,
    outcome::Outcome,
    table::{Entry, Verdict},
};
use crate::{
    ingest::formats::shared::annotations::annotate,
    model::{Failure, Run, Status, Step, StepStatus, Text},
};

/// Cells that become annotations, each with the characters that separate several values.
const ANNOTATIONS: &[(Field, &str, &[char])] = &[
    (Field::Id, "id", &[]),
    (Field::Tester, "tester", &[]),
    (Field::Requirement, "requirement", &[',', ';', '\n']),
    (Field::Issue, "issue", &[',', ';', '\n']),
    (Field::Tags, "tags", &['\n']),
];

#[derive(Default)]
pub struct Test {
    run: Run,
    /// One of its rows is of the test as a whole.
    pub has_own_row: bool,
    /// The worst result that is stated for the test as a whole.
    overall: Option<Verdict>,
    /// The first of the worst results of its steps, with that step's number.
    worst_step: Option<(Verdict, usize)>,
    /// The indexes of the steps that have no result.
    unmarked: Vec<usize>,
}

/// The annotations that the tests have, each with its test's index. The rows of a test often repeat them.
pub type Annotations = HashSet<(usize, &'static str, Text)>;

impl Test {
    pub fn new(run: Run) -> Self {
        Self { run, ..Self::default() }
    }

    /// Adds a row to the test that has this index.
    pub fn add(&mut self, entry: &Entry, is_step: bool, index: usize, known: &mut Annotations) {
        let mut note = |run: &mut Run, name: &'static str, value: &str| {
            if Text::trimmed(value).is_some_and(|value| known.insert((index, name, value))) {
                annotate(run, name, value);
            }
        };
        for (field, name, separators) in ANNOTATIONS {
            let text = match field {
                Field::Requirement => entry.requirements(),
                _ => entry.text(*field).filter(|text| *text != self.run.name),
            };
            let text = text.unwrap_or_default();
            text.split(*separators).for_each(|value| note(&mut self.run, name, value));
        }
        if let Some(date) = &entry.date {
            self.run.started_at = self.run.started_at.into_iter().chain([date.start]).min();
            // Midnight is another day in a report's time zone, so the day is also kept as it was written.
            date.whole_day.inspect(|day| note(&mut self.run, "date", &day.to_string()));
        }

        let (mut title, mut description) = (entry.text(Field::Step), entry.own(Field::Description));
        let is_numbered = |title: &Text| title.chars().all(|c| c.is_ascii_digit() || c == '.');
        if is_step && title.as_ref().is_none_or(is_numbered) {
            title = description.take().or(title.map(|number| format!("Step {number}").into()));
        }
        description.inspect(|text| note(&mut self.run, "description", text));
        let (comment, number) = (entry.own(Field::Comment), self.run.steps.len() + 1);
        comment.as_ref().inspect(|text| note(&mut self.run, "comment", text));

        let (expected, actual) = (entry.text(Field::Expected), entry.text(Field::Actual));
        let own_result = entry.result.clone().filter(|_| !is_step);
        self.overall = self.overall.take().max(entry.overall.clone()).max(own_result);
        self.has_own_row |= !is_step;
        let result = if is_step { entry.result.clone() } else { entry.result.clone().max(entry.overall.clone()) };
        let outcome = result.as_ref().map(|(outcome, _)| *outcome);
        if outcome.is_some_and(Outcome::is_failing) && self.run.failure.is_none() {
            let message = actual.clone().or(comment).or_else(|| Some("The tester marked it as failed.".into()));
            self.run.failure = Some(Box::new(Failure { message, ..Failure::default() }));
        }
        if !is_step && expected.is_none() && actual.is_none() {
            return self.run.attachments.extend(entry.screenshots());
        }
        match result {
            None => self.unmarked.push(number - 1),
            Some(verdict) if is_step && self.worst_step.as_ref().is_none_or(|((worst, _), _)| verdict.0 > *worst) => {
                self.worst_step = Some((verdict, number));
            }
            Some(_) => {}
        }
        self.run.steps.push(Step {
            title: title.unwrap_or_else(|| self.run.name.clone()),
            status: match outcome {
                Some(Outcome::Passed) => StepStatus::Pass,
                Some(Outcome::Warning) => StepStatus::Warn,
                Some(Outcome::Failed | Outcome::Broken) => StepStatus::Fail,
                Some(Outcome::NotRun | Outcome::NotApplicable) | None => StepStatus::Skip,
            },
            expected,
            actual,
            attachments: entry.screenshots().into(),
            ..Step::default()
        });
        // A row of the whole test may leave the result to its steps.
        self.unmarked.pop_if(|last| !is_step && *last == number - 1);
    }

    pub fn finish(self) -> Run {
        let Self { mut run, overall, worst_step, unmarked, has_own_row: _ } = self;
        let mut results = Vec::from_iter(overall.map(|(outcome, word)| (outcome, word.to_string())));
        if let Some(((outcome, word), number)) = worst_step {
            results.push((outcome, format!("Step {number}: {word}")));
            results.extend(unmarked.first().map(|index| (Outcome::NotRun, format!("Step {} was not run", index + 1))));
        } else if matches!(results[..], [(Outcome::Passed | Outcome::Warning, _)]) {
            // No step has a result of its own, so the test's result is for all of them.
            unmarked.into_iter().for_each(|index| run.steps[index].status = StepStatus::Pass);
        }
        // “Not applicable” for the whole test is no pass, whatever its steps say.
        let is_left_out = |(outcome, _): &&(Outcome, String)| *outcome == Outcome::NotApplicable;
        let worst = results.iter().rev().max_by_key(|(outcome, _)| *outcome);
        let worst = match (worst, results.first().filter(is_left_out)) {
            (Some((Outcome::Passed | Outcome::Warning, _)), Some(left_out)) => Some(left_out),
            _ => worst,
        };
        run.status = match worst {
            Some((Outcome::Passed, _)) => Status::Passed,
            Some((Outcome::Warning, _)) => Status::Warning,
            Some((Outcome::Broken, _)) => Status::Broken,
            Some((Outcome::Failed, _)) => Status::Failed,
            Some((Outcome::NotRun | Outcome::NotApplicable, _)) | None => {
                let words = worst.map(|(_, words)| words.as_str()).filter(|words| words.contains(char::is_alphabetic));
                run.skip_reason = Some(words.unwrap_or("Not run").into());
                Status::Skipped
            }
        };
        run
    }
}
