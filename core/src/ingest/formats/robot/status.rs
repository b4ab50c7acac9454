//! The `<status>` of a suite, test or keyword, and the earlier attempts that `rebot --merge` writes into it.

use chrono::NaiveDateTime;

use super::html;
use crate::{
    base::Result,
    ingest::{
        formats::{TestIds, shared::errors},
        syntax::xml::{Element, Xml},
    },
    model::{Attempt, Duration, Execution, Run, Status, Text, Timestamp},
};

pub struct Outcome {
    pub status: Status,
    /// Robot 3 lets a test that is not critical fail.
    pub is_critical: bool,
    pub duration: Option<Duration>,
    pub message: String,
    /// As it is written. A keyword's is never needed.
    start: String,
}

/// An element without a status was cut off or edited.
impl Default for Outcome {
    fn default() -> Self {
        Self { status: Status::Broken, is_critical: true, duration: None, message: String::new(), start: String::new() }
    }
}

impl Outcome {
    pub fn read(xml: &mut Xml, element: &Element) -> Result<Self> {
        let (mut outcome, mut end) = (Self::default(), None);
        xml.attributes(element, |name, value| match name {
            "status" => outcome.status = status(&value),
            "critical" => outcome.is_critical = value != "no",
            "start" | "starttime" => outcome.start = value.into(),
            "elapsed" => outcome.duration = value.parse().ok().and_then(Duration::from_seconds),
            "elapsedtime" => outcome.duration = value.parse().ok().and_then(Duration::from_millis),
            "endtime" => end = time(&value),
            _ => {}
        })?;
        outcome.duration = outcome.duration.or_else(|| outcome.started_at()?.until(end?));
        outcome.message = xml.text()?;
        Ok(outcome)
    }

    pub fn started_at(&self) -> Option<Timestamp> {
        time(&self.start)
    }

    pub fn set_times(&self, execution: &mut Execution) {
        (execution.started_at, execution.duration) = (self.started_at(), self.duration);
    }

    /// The message as plain text.
    pub fn text(&self) -> Option<Text> {
        Text::trimmed(&self.message.strip_prefix("*HTML*").map_or_else(|| self.message.clone(), html::text))
    }

    /// Gives `run` its result, and records what identifies that result in a merged file.
    pub fn apply(&self, run: &mut Run, ids: &mut TestIds) {
        (run.status, run.started_at, run.duration) = (self.status, self.started_at(), self.duration);
        let mut results = self.merged_results();
        let message = if results.is_empty() { self.text() } else { results.remove(0).1 };
        // Combining files puts a further suite on top, so only the innermost one counts.
        let test = format!("{}\n{}", run.suite.last().cloned().unwrap_or_default(), run.name);
        // Rebot adds a suite's failed teardown to the status and the message.
        let as_attempt = |message: &Option<Text>| {
            let own =
                message.as_ref().and_then(|it| it.split("arent suite teardown failed").next()).unwrap_or_default();
            format!("{test}\n{}", own.strip_suffix("Also p").or(own.strip_suffix('P')).unwrap_or(own).trim())
        };
        let times = run.started_at.map(|start| (start.millis(), run.duration.map(Duration::millis)));
        ids.add(times.map(|times| format!("{test}\n{times:?}")).as_deref());
        ids.set_attempt_id(&as_attempt(&message));
        for (status, message) in results.into_iter().rev() {
            ids.add_attempt(&as_attempt(&message));
            let failure = errors::with_message(message).filter(|_| status.is_failing());
            run.attempts.push(Attempt { status, failure, ..Attempt::default() });
        }
        match run.status {
            Status::Skipped => run.skip_reason = message,
            status if status.is_failing() => run.failure = errors::with_message(message),
            _ => {}
        }
    }

    /// The statuses and messages of a test that was run again, the latest first.
    fn merged_results(&self) -> Vec<(Status, Option<Text>)> {
        let parts = self.message.strip_prefix("*HTML*").into_iter().flat_map(|html| html.split("<hr>")).map(html::text);
        let result = |part: String| {
            let rest =
                part.trim_start().strip_prefix("New status:").or(part.trim_start().strip_prefix("Old status:"))?;
            let message = rest.split_once(" message:").and_then(|(_, message)| Text::trimmed(message));
            Some((status(rest.split_whitespace().next()?), message))
        };
        parts.filter_map(result).collect()
    }
}

fn status(word: &str) -> Status {
    match word {
        "PASS" => Status::Passed,
        "FAIL" => Status::Failed,
        "SKIP" | "NOT RUN" | "NOT_RUN" => Status::Skipped,
        _ => Status::Broken,
    }
}

/// A local time: ISO 8601 since Robot 7, and `20270104 17:02:23.490` before.
fn time(text: &str) -> Option<Timestamp> {
    let old = text.split_once(' ').and_then(|(day, time)| {
        let [year, month, day] = [0..4, 4..6, 6..8].map(|range| day.get(range)?.parse::<u32>().ok());
        Some(chrono::NaiveDate::from_ymd_opt(year?.try_into().ok()?, month?, day?)?.and_time(time.parse().ok()?))
    });
    let local = old.or_else(|| text.parse::<NaiveDateTime>().ok())?;
    Some(Timestamp::from_millis(local.and_utc().timestamp_millis())?.with_lacking_zone(true))
}
