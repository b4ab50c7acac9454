//! `<testcase>`.

use super::{Author, Element, Reader, Scope, conventions, output::Output, own};
use crate::{
    base::Result,
    ingest::formats::{
        playwright,
        shared::{
            annotations::annotate,
            capacity::reserve_run,
            stated::{self, Tally},
        },
    },
    model::{Attempt, EXPECTED_FAILURE, Failure, NOT_REACHED, Run, Status, Text, Timestamp, is_requirement_field},
};

impl Reader<'_, '_> {
    pub(super) fn case(&mut self, element: &Element, scope: &Scope) -> Result<()> {
        let mut run = Run { suite: scope.path.clone(), file: scope.file.clone(), ..Run::default() };
        let index = self.execution.runs.len();
        let (mut not_run, mut untested, mut stated_failure) = (false, false, None);
        self.xml.attributes(element, |name, value| match name {
            "name" => run.name = Text::trimmed(&value).unwrap_or_default(),
            "classname" => run.class_name = reuse_last(&mut self.last_class, &value),
            "class" if run.class_name.is_none() => run.class_name = reuse_last(&mut self.last_class, &value),
            "file" => run.file = reuse_last(&mut self.last_file, &value),
            "time" => run.duration = self.seconds.read(&value, index),
            "timestamp" => run.started_at = Timestamp::parse(&value),
            "status" | "result" if !run.status.is_failing() => {
                (not_run, untested) = (not_run || value == "notrun", untested || value == "untested");
                run.status = stated_status(&value).unwrap_or(run.status);
                // `error` and `errored` add nothing to the status, so they get no message.
                let is_informative = run.status == Status::Broken && !matches!(&*value, "error" | "errored");
                stated_failure = is_informative.then(|| format!("The test's status is “{value}”.").into());
            }
            "failure" | "error" if !matches!(&*value, "" | "0" | "false") => {
                (run.status, stated_failure) = (Status::Failed, Text::trimmed(&value));
            }
            "value_param" | "type_param" => annotate(&mut run, name, &value),
            // GoogleTest's `RecordProperty` and pytest's `record_xml_attribute` write attributes.
            _ if name == "tags" || is_requirement_field(name) => annotate(&mut run, name, &value),
            _ => {}
        })?;

        let (mut properties, mut failures) = (Vec::new(), Vec::new());
        let (mut output, mut skip, mut ran_out_of_reruns) = (Output::default(), None, false);
        while let Some(child) = self.xml.child()? {
            self.check_size()?;
            match child.name() {
                "failure" | "error" => {
                    let outcome = self.outcome(&child)?;
                    // WebdriverIO writes both for one failed assertion.
                    if failures.is_empty() || outcome.status == Status::Failed {
                        run.status = outcome.status;
                    }
                    failures.extend(outcome.failure.map(|failure| *failure));
                }
                "skipped" | "ignored" => skip = self.outcome(&child)?.failure,
                "flakyFailure" | "flakyError" => run.attempts.push(self.outcome(&child)?),
                "rerunFailure" | "rerunError" => {
                    run.attempts.push(self.outcome(&child)?);
                    ran_out_of_reruns = true;
                }
                "properties" => properties.append(&mut self.properties(&mut run.attachments)?),
                "system-out" | "system-err" => output.add(&child, self.xml.text()?),
                "testcase" => self.case(&child, scope)?,
                _ => self.xml.skip()?,
            }
        }
        if ran_out_of_reruns && run.status == Status::Passed && skip.is_none() {
            run.status = Status::Failed;
        }

        let failure_elements = failures.len() as u64;
        run.failure = join(failures).map(Box::new);
        if let Some(skip) = skip {
            self.skipped(&mut run, *skip, not_run);
        }
        conventions::downgrade_harmless_error(&mut run);
        let own = failure_elements.max(run.status.is_failing().into());
        let attempts = run.attempts.len() as u64;
        self.shown.add(Tally { tests: 1 + attempts, failures: own + attempts });
        if run.status.is_failing() && run.failure.is_none() {
            let last_attempt = run.attempts.last().and_then(|attempt| attempt.failure.clone());
            run.failure =
                last_attempt.or_else(|| Some(Box::new(Failure { message: stated_failure, ..Failure::default() })));
        }
        (run.stdout, run.stderr) = output.finish(&mut run.attachments, &mut properties);
        if !properties.is_empty() {
            conventions::apply_properties(&mut run, properties);
        }
        if self.author == Author::Testprint {
            own::read_cautions(&mut run);
        }
        // behave marks a scenario that it never reached as untested, and one that was filtered out as skipped.
        let mut not_reached = untested && run.stdout.as_ref().is_some_and(|output| output.contains("@scenario.begin"));
        if self.root_has_id && conventions::apply_playwright(&mut run, scope) {
            self.is_playwright = true;
            not_reached |= scope.is_dated && run.status == Status::Skipped && !playwright::asks_for_skip(&run);
        }
        if not_reached {
            self.stopped_early = true;
            run.skip_reason.get_or_insert_with(|| NOT_REACHED.into());
        }
        self.xml.repeats.count(&run)?;
        if !own::read_verdict(&mut self.execution, &run) {
            reserve_run(&mut self.execution.runs, self.xml.position(), self.xml.size as u64);
            self.execution.runs.push(run);
        }
        Ok(())
    }

    /// Applies a `<skipped>` element to `run`. `not_run` is whether the test case has `status="notrun"`.
    fn skipped(&mut self, run: &mut Run, skip: Failure, not_run: bool) {
        let kind = skip.error_type.as_deref().unwrap_or_default().to_ascii_lowercase();
        let reason = skip.message.or(skip.trace.and_then(|text| Text::trimmed(&text)));
        // CTest treats a test that it could not start as a failure, unless the test asked to be skipped.
        let is_ctest = not_run && run.class_name.as_ref() == Some(&run.name);
        if is_ctest && reason.as_ref().is_some_and(|why| !why.starts_with("SKIP_") && **why != *"Disabled") {
            run.status = Status::Broken;
            run.failure = Some(Box::new(Failure { message: reason, ..Failure::default() }));
        } else if kind == "todo" {
            // Node's test runner lets a todo fail, and writes `true` where it has no reason.
            self.failed_todos += u64::from(run.failure.take().is_some());
            run.status = Status::Skipped;
            run.skip_reason = reason.filter(|reason| **reason != *"true").or(Some("To do".into()));
        } else if self.author == Author::Testprint && reason.as_deref() == Some("Cancelled") {
            run.status = Status::Cancelled;
        } else if !run.status.is_failing() {
            run.status = Status::Skipped;
            run.skip_reason = match (kind.contains("xfail"), reason) {
                (true, Some(reason)) => Some(format!("{EXPECTED_FAILURE}: {reason}").into()),
                (true, None) => Some(EXPECTED_FAILURE.into()),
                (false, reason) => reason,
            };
        }
    }

    /// Reads a `<failure>`, `<error>` or `<skipped>`, or one of Surefire's elements for a retry.
    pub(super) fn outcome(&mut self, element: &Element) -> Result<Attempt> {
        let broken = element.name() == "error" || element.name().ends_with("Error");
        let mut attempt =
            Attempt { status: if broken { Status::Broken } else { Status::Failed }, ..Attempt::default() };
        let mut failure = Failure::default();
        self.xml.attributes(element, |name, value| match name {
            "message" => failure.message = Text::trimmed(&conventions::restore_escapes(&value)),
            "type" => failure.error_type = Text::trimmed(&value),
            "time" => attempt.duration = value.parse().ok().and_then(crate::model::Duration::from_seconds),
            "timestamp" => attempt.started_at = Timestamp::parse(&value),
            _ => {}
        })?;
        let mut trace = String::new();
        let mut output = Output::default();
        while let Some(child) = self.xml.text_until_child(&mut trace)? {
            let text = self.xml.text()?;
            match child.name() {
                "system-out" | "system-err" => output.add(&child, text),
                _ if trace.trim().is_empty() => trace = text,
                _ => trace += &text,
            }
        }
        let trace = own::read_failure(&mut failure, &trace);
        failure.trace = Text::block(&conventions::restore_escapes(trace));
        (attempt.stdout, attempt.stderr) = output.finish(&mut attempt.attachments, &mut Vec::new());
        attempt.failure = Some(Box::new(failure));
        Ok(attempt)
    }
}

fn reuse_last(last: &mut Option<Text>, value: &str) -> Option<Text> {
    if last.as_deref() != Some(value) {
        *last = Text::trimmed(value);
    }
    last.clone()
}

/// Parses a `status` or `result` attribute. Some producers report the outcome only there.
fn stated_status(value: &str) -> Option<Status> {
    match value.to_ascii_lowercase().as_str() {
        "run" | "passed" | "completed" => None,
        "notrun" | "disabled" | "skipped" | "suppressed" | "ignored" | "pending" | "untested" => Some(Status::Skipped),
        "fail" | "failed" | "failure" => Some(Status::Failed),
        other if stated::is_failure(other) => Some(Status::Broken),
        _ => None,
    }
}

/// Joins the failures of one test case. The result has the first message, and the text of all failures in its trace.
pub(super) fn join(mut failures: Vec<Failure>) -> Option<Failure> {
    if failures.len() > 1 {
        failures.retain(|failure| *failure != Failure::default());
    }
    if failures.len() > 1 {
        let texts = failures.iter().map(|failure| match (&failure.message, &failure.trace) {
            (Some(message), Some(trace)) if !trace.contains(message.as_str()) => format!("{message}\n{trace}"),
            (message, trace) => trace.as_deref().or(message.as_deref()).unwrap_or_default().to_owned(),
        });
        failures[0].trace = Text::block(&texts.collect::<Vec<_>>().join("\n\n"));
    }
    failures.into_iter().next()
}
