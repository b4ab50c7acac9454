//! One `<testcase>` for each result.

use alloc::{format, vec::Vec};

use super::{JunitWriter, output::Lines, requirements, seconds};
use crate::{
    analysis::{Explanation, SuiteGroup},
    ingest::formats::own_junit::{CLASS_LINE, FALLBACK_LINE, HEALED_LINE, REPORT_LINE, RETRIED_LINE},
    model::{
        Attachment, Attempt, Caution, Duration, Failure, Run, Status, Step, StepStatus, TestResult, Text, for_each_step,
    },
    present::language::ENGLISH,
    write::markup::Markup,
};

const INDENT: &str = "      ";

impl<'a> JunitWriter<'a> {
    pub(super) fn run(&self, index: usize, group: &SuiteGroup<'a>, out: &mut Vec<u8>) {
        let run = &self.runs()[index];
        let Run {
            file,
            attempts,
            stderr,
            // These are written through the run's results, its name and its output.
            name: _,
            status: _,
            suite: _,
            class_name: _,
            variant: _,
            duration: _,
            failure: _,
            skip_reason: _,
            cautions: _,
            steps: _,
            rows: _,
            attachments: _,
            stdout: _,
            database_checks: _,
            tags: _,
            properties: _,
            links: _,
            // JUnit has no place for these on a case.
            version: _,
            started_at: _,
            zone_assumed: _,
            owner: _,
            private: _,
            narrative: _,
            cost: _,
            // Left out on purpose: variables do not belong in a CI log.
            variables: _,
        } = run;
        let url = self.run_id(index).url(self.options);

        for (position, result) in run.results().enumerate() {
            out.raw("    <testcase").attribute("name", &self.suffixes.name(index, &result));
            out.attribute("classname", self.class_name(run, group));
            if let Some(file) = file {
                out.attribute("file", file);
            }
            seconds(out.raw(" time=\""), result.duration.unwrap_or(Duration::ZERO)).raw("\">\n");
            let start = out.len();

            outcome(&result, url.as_deref(), out);
            // Data that belongs to a data-driven run as a whole is written with its first row.
            let first = position == 0;
            attempts.iter().filter(|_| first).for_each(|other| attempt(other, run.status, out));
            self.system_out(&result, first, url.as_deref(), out);
            output_element("system-err", INDENT, stderr.as_ref().filter(|_| first), out);

            if out.len() == start {
                out.truncate(start - 2);
                out.raw("/>\n");
            } else {
                out.raw("    </testcase>\n");
            }
        }
    }

    fn system_out(&self, result: &TestResult<'a>, first: bool, url: Option<&str>, out: &mut Vec<u8>) {
        let run = result.run;
        let mut lines = Lines::new(out, INDENT, "system-out");
        let (mut step_notes, mut screenshots) = (Vec::new(), Vec::<(bool, &Attachment)>::new());
        let mut step_line = |number: &str, _, step: &'a Step| {
            let Step {
                title: _,
                target: _,
                status,
                duration,
                retries,
                fallback_locator,
                healing,
                attachments,
                typed_value: _,
                expected: _,
                actual: _,
                soft: _,
                failure: _,
                steps: _,
            } = step;
            let name = format!("{number}. {}", step.full_title().replace('\n', " "));
            let time = duration.map(|time| format!("  {}.{:03}s", time.millis() / 1000, time.millis() % 1000));
            lines.text(&format!("{}  {name}{}", status.as_str(), time.unwrap_or_default()));
            step_notes
                .extend((*status == StepStatus::Heal || healing.is_some()).then(|| format!("{HEALED_LINE}{name}")));
            step_notes.extend((*retries > 0).then(|| format!("{RETRIED_LINE}{name} ({retries}×)")));
            step_notes.extend(fallback_locator.is_some().then(|| format!("{FALLBACK_LINE}{name}")));
            screenshots.extend(attachments.iter().map(|attachment| (*status == StepStatus::Fail, attachment)));
        };
        if first && result.row.is_some() && run.results().all(|result| result.row.is_some()) {
            for_each_step(&run.steps, &mut step_line);
        }
        if !result.steps.is_empty() {
            for_each_step(result.steps, &mut step_line);
        }
        for check in run.database_checks.iter().filter(|_| first) {
            lines.text(&format!("{}  Database check: {}", check.status.as_str(), check.name));
        }
        step_notes.iter().for_each(|line| lines.text(line));
        let stdout = run.stdout.as_deref().filter(|_| first);
        for caution in run
            .cautions
            .iter()
            .filter(|caution| matches!(caution, Caution::Flaky | Caution::ExpectedFailure | Caution::StepWarning))
        {
            // Output that was read back from testprint's own JUnit has the line already.
            if !stdout.is_some_and(|text| text.contains(caution.label())) {
                lines.text(caution.label());
            }
        }
        stdout.into_iter().for_each(|text| lines.text(text));
        requirements::write(run, &self.outer, &mut lines);

        if first {
            let of_failure =
                |attachment: &Attachment| attachment.name.as_ref().is_some_and(|name| name.contains("failed"));
            screenshots.extend(run.attachments.iter().map(|attachment| (of_failure(attachment), attachment)));
        }
        if !screenshots.is_empty() {
            // GitLab shows only a failed case's first attachment.
            screenshots.sort_by_key(|(of_failure, _)| !(*of_failure && result.status.is_failing()));
            lines.screenshots(screenshots.into_iter().map(|(_, attachment)| attachment), self.assets);
        }
        if let Some(url) = url {
            lines.line().raw(REPORT_LINE).text(url);
        }
        lines.finish();
    }
}

/// Writes the `<failure>`, `<error>` or `<skipped>` element. GitLab shows its body and other tools its `message`, so
/// both are written.
fn outcome(result: &TestResult, url: Option<&str>, out: &mut Vec<u8>) {
    let reason = match result.status {
        Status::Passed | Status::Warning => return,
        Status::Failed | Status::Broken => return failure(result, url, out),
        Status::Skipped => result.skip_reason().map(Text::as_str),
        Status::Cancelled => Some("Cancelled"),
        Status::Running => Some("Not finished"),
    };
    out.raw(INDENT).raw("<skipped");
    match reason {
        Some(reason) => out.attribute("message", reason).raw(">").text(reason).raw("</skipped>\n"),
        None => out.raw("/>\n"),
    };
}

fn failure(result: &TestResult, url: Option<&str>, out: &mut Vec<u8>) {
    let unknown = Failure::default();
    let failure = result.failure.unwrap_or(&unknown);
    let why = Explanation::of(failure, result.steps);
    let (element, fallback) =
        if result.status == Status::Failed { ("failure", "Failed") } else { ("error", "Could not complete") };
    out.raw(INDENT)
        .raw("<")
        .raw(element)
        .attribute("message", ENGLISH.explanation(&why, why.message).as_deref().unwrap_or(fallback));
    out.attribute("type", why.class.as_str()).raw(">");
    if let Some((number, step)) = &why.step
        && failure.headline() != why.message.and_then(|message| message.lines().next())
    {
        out.text(&format!("Step {number} '{}': {}", step.title, why.message.unwrap_or(fallback))).raw("\n");
    }
    for (label, value) in [("Expected: ", why.expected), ("Actual:   ", why.actual)] {
        if let Some(value) = value {
            out.raw(label).text(value).raw("\n");
        }
    }
    if error_text(failure, out) {
        out.raw("\n");
    }
    out.raw(CLASS_LINE).raw(why.class.label());
    if let Some(url) = url {
        out.raw("\n").raw(REPORT_LINE).text(url);
    }
    out.raw("</").raw(element).raw(">\n");
}

/// Writes the error's type, message and trace without repeating any. Returns whether it wrote anything.
fn error_text(failure: &Failure, out: &mut Vec<u8>) -> bool {
    let Failure { error_type, message, trace, class: _, expected: _, actual: _, suggestion: _ } = failure;
    let trace = trace.as_deref().unwrap_or_default();
    let error_type = error_type
        .as_deref()
        .filter(|name| !trace.contains(name) && !message.as_ref().is_some_and(|text| text.starts_with(name)));
    let message = message.as_deref().filter(|text| !trace.contains(text));
    let start = out.len();
    match (error_type, message) {
        (Some(name), Some(message)) => out.text(name).raw(": ").text(message),
        (name, message) => out.text(name.or(message).unwrap_or_default()),
    };
    if out.len() > start && !trace.is_empty() {
        out.raw(if failure.message.as_ref().is_some_and(|text| trace.starts_with(text.as_str())) {
            ": "
        } else {
            "\n"
        });
    }
    out.text(trace).len() > start
}

/// Writes an attempt as one of Maven Surefire's rerun elements, because a repeated `<testcase>` would count as another
/// test.
fn attempt(attempt: &Attempt, result: Status, out: &mut Vec<u8>) {
    let Attempt { status, failure, stdout, stderr, steps, started_at: _, duration: _, attachments: _ } = attempt;
    let element = match (result.is_passing(), status) {
        (true, Status::Failed) => "flakyFailure",
        (true, Status::Broken) => "flakyError",
        (false, Status::Failed) => "rerunFailure",
        (false, Status::Broken) => "rerunError",
        _ => return,
    };
    let unknown = Failure::default();
    let failure = failure.as_deref().unwrap_or(&unknown);
    let why = Explanation::of(failure, steps);
    out.raw(INDENT).raw("<").raw(element);
    if let Some(message) = ENGLISH.explanation(&why, why.message) {
        out.attribute("message", &message);
    }
    out.attribute("type", why.class.as_str()).raw(">\n        <stackTrace>");
    if error_text(failure, out) {
        out.raw("\n");
    }
    out.raw(CLASS_LINE).raw(why.class.label()).raw("</stackTrace>\n");
    output_element("system-out", "        ", stdout.as_ref(), out);
    output_element("system-err", "        ", stderr.as_ref(), out);
    out.raw(INDENT).raw("</").raw(element).raw(">\n");
}

fn output_element(element: &str, indent: &str, text: Option<&Text>, out: &mut Vec<u8>) {
    let mut lines = Lines::new(out, indent, element);
    text.into_iter().for_each(|text| lines.text(text));
    lines.finish();
}
