//! Producer-specific conventions for information that the JUnit schema has no place for.

use std::borrow::Cow;

use super::Scope;
use crate::{
    ingest::formats::{Author, playwright, shared::annotations::annotate},
    model::{Attachment, Run, Status, Step, StepStatus, Text},
};

/// Identifies the reporter, because TestNG, Surefire and Ant write the same execution to several JUnit files. TestNG
/// names its reporter in the file. The others are recognised by file name.
pub fn author(path: &str, head: &str) -> Author {
    let head = &head.as_bytes()[..head.len().min(1024)];
    let signed = |reporter: &str| memchr::memmem::find(head, reporter.as_bytes()).is_some();
    let mut parts = path.rsplit('/');
    let (file, folder) = (parts.next().unwrap_or_default(), parts.next().unwrap_or_default());
    if signed("org.testng.reporters.JUnitReportReporter") || folder.eq_ignore_ascii_case("junitreports") {
        Author::Reporter("TestNG, by class")
    } else if signed("org.testng.reporters.JUnitXMLReporter") {
        Author::Reporter("TestNG, by test")
    } else if file.eq_ignore_ascii_case("TEST-TestSuite.xml") {
        Author::Reporter("Surefire")
    } else if file.eq_ignore_ascii_case("TESTS-TestSuites.xml") {
        Author::Reporter("Ant")
    } else {
        Author::Runner
    }
}

/// Restores the ESC character of colour codes. Surefire, pytest and Gradle write it as text, because XML cannot contain
/// it.
pub fn restore_escapes(text: &str) -> Cow<'_, str> {
    let mut text = Cow::Borrowed(text);
    if memchr::memchr(b'[', text.as_bytes()).is_some() {
        for spelling in ["&amp#27;[", "#x1B[", "&#27;["] {
            if text.contains(spelling) {
                text = text.replace(spelling, "\x1b[").into();
            }
        }
    }
    text
}

/// Turns `step`, `step[failure]` and `attachment` properties, which may be numbered, into steps and attachments.
pub fn apply_properties(run: &mut Run, properties: Vec<(String, String)>) {
    let is_attachment = |name: &str| name.trim_end_matches(|c: char| c.is_ascii_digit()) == "attachment";
    // An attachment belongs to the step before it, unless all of them come after the last step.
    let last_step = properties.iter().rposition(|(name, _)| step_status(name).is_some());
    let first_step = properties.iter().position(|(name, _)| step_status(name).is_some());
    let interleaved = first_step
        .zip(last_step)
        .is_some_and(|(first, last)| properties[first..last].iter().any(|(name, _)| is_attachment(name)));

    for (name, value) in properties {
        if let Some(status) = step_status(&name) {
            run.steps.push(Step { title: Text::trimmed(&value).unwrap_or_default(), status, ..Step::default() });
        } else if is_attachment(&name) {
            let step = run.steps.last_mut().filter(|_| interleaved);
            step.map_or(&mut run.attachments, |step| &mut step.attachments).push(Attachment::at(&value));
        } else {
            annotate(run, &name, &value);
        }
    }
}

fn step_status(property: &str) -> Option<StepStatus> {
    let rest = property.strip_prefix("step")?.trim_matches(|c: char| c.is_ascii_digit());
    if rest.is_empty() {
        return Some(StepStatus::Pass);
    }
    Some(match rest.strip_prefix('[')?.strip_suffix(']')?.to_ascii_lowercase().as_str() {
        "passed" | "pass" | "success" | "ok" => StepStatus::Pass,
        "failure" | "failed" | "fail" | "error" | "broken" => StepStatus::Fail,
        "skipped" | "skip" | "untested" | "blocked" => StepStatus::Skip,
        _ => StepStatus::Warn,
    })
}

/// Changes the status for an `<error>` that the runner does not count as a failure: a skip in TestNG 6, and a risky
/// test in PHPUnit 9.
pub fn downgrade_harmless_error(run: &mut Run) {
    match run
        .failure
        .as_ref()
        .and_then(|failure| failure.error_type.as_deref())
        .filter(|_| run.status == Status::Broken)
    {
        Some("org.testng.SkipException") => {
            run.status = Status::Skipped;
            run.skip_reason = run.failure.take().and_then(|failure| failure.message);
        }
        Some(r"PHPUnit\Framework\RiskyTestError") => run.status = Status::Warning,
        _ => {}
    }
}

/// Applies Playwright's conventions, and returns whether the test is Playwright's. It uses the test's file as both the
/// test group and the class, and puts the browser project only in `hostname`.
pub fn apply_playwright(run: &mut Run, scope: &Scope) -> bool {
    let Some(file) =
        run.class_name.as_ref().filter(|class| scope.path.last() == Some(class) && playwright::is_script(class))
    else {
        return false;
    };
    run.file = Some(file.clone());
    run.variant = scope.hostname.clone();

    // With the option `includeProjectInTestName`, the name starts with the project too.
    if let Some(name) = run.variant.as_ref().and_then(|project| run.name.strip_prefix(&format!("[{project}] "))) {
        run.name = name.into();
    }
    playwright::apply_modifiers(run);
    if let Some(failure) = &mut run.failure {
        failure.trace = failure.trace.as_deref().and_then(without_attachment_lists);
    }
    for attachment in run.attachments.iter_mut().filter(|attachment| attachment.name.is_none()) {
        attachment.name = attachment.path.as_deref().and_then(playwright_name);
    }
    true
}

/// Removes the list of attachments that Playwright repeats in the trace, where it buries the error. Also removes the
/// quoted test source.
fn without_attachment_lists(trace: &str) -> Option<Text> {
    let mut kept = String::new();
    // `inside`: in an entry of the attachment list. `after`: the previous line was removed.
    let (mut inside, mut after) = (false, false);
    for line in trace.lines() {
        let content = line.trim();
        inside |= content.starts_with("attachment #") && content.contains('─');
        after = inside || content.starts_with("Error Context: ") || (after && content.is_empty());
        if !after {
            kept.extend([line, "\n"]);
        }
        inside &= !content.starts_with("────");
    }
    playwright::without_source(&kept)
}

/// `…-retry1/attachments/Open-the-cart-<sha1>.png` is "Open the cart (retry 1)".
fn playwright_name(path: &str) -> Option<Text> {
    let mut parts = path.rsplit(['/', '\\']);
    let file = parts.next()?;
    let is_hash = |end: &str| {
        end.split('.').next().is_some_and(|hash| hash.len() == 40 && hash.bytes().all(|byte| byte.is_ascii_hexdigit()))
    };
    let name = match file.rsplit_once('-') {
        Some((name, end)) if is_hash(end) => name.replace('-', " "),
        _ => file.to_owned(),
    };
    let retry = parts.take(2).find_map(|folder| folder.rsplit_once("-retry")?.1.parse::<u32>().ok());
    Text::trimmed(&retry.map_or(name.clone(), |retry| format!("{} (retry {retry})", name.trim_end())))
}
