//! What Playwright's tests look like in every format that it is reported in.

use alloc::{boxed::Box, string::String, vec::Vec};

use crate::model::{Attachment, Caution, Failure, Property, Run, Status, Text, file_name};

pub const SKIPS: [&str; 2] = ["skip", "fixme"];

pub fn is_script(path: &str) -> bool {
    [".ts", ".js", ".tsx", ".jsx", ".mjs", ".mts", ".cjs", ".cts"].iter().any(|end| path.ends_with(end))
}

/// Whether the attachment is a trace, by the name or type that any of Playwright's reporters gives it.
pub fn is_trace(attachment: &Attachment) -> bool {
    let file = file_name(attachment.path.as_deref().unwrap_or_default());
    attachment.media_type.as_ref().is_some_and(|media_type| media_type.ends_with("playwright-trace"))
        || (file.ends_with(".zip") && (file.starts_with("trace") || attachment.name.as_deref() == Some("trace")))
}

/// The identity that Playwright's own JUnit gives a test, so that it is the same whichever format is read.
pub fn identify<'a>(file: &str, titles: impl IntoIterator<Item = &'a str>, project: Option<&str>) -> Run {
    let file = Text::from(file.replace('\\', "/"));
    let titles: Vec<_> = titles.into_iter().filter(|title| !title.is_empty()).collect();
    Run {
        name: Text::trimmed(&titles.join(" › ")).unwrap_or_default(),
        suite: [file.clone()].into_iter().collect(),
        class_name: Some(file.clone()),
        file: Some(file),
        variant: project.and_then(Text::trimmed),
        ..Run::default()
    }
}

/// Like [`identify`], from a path of the form `[project, file, groups…]`. The project is optional.
pub fn identify_by_path(path: &[&str], title: &str) -> Option<Run> {
    let file = path.iter().position(|part| is_script(part))?;
    Some(identify(path[file], path[file + 1..].iter().copied().chain([title]), path[..file].last().copied()))
}

/// Reads `test.skip()`, `test.fixme()` and `test.fail()` from the annotations that they leave.
pub fn apply_modifiers(run: &mut Run) {
    if run.status == Status::Skipped && run.skip_reason.is_none() {
        run.skip_reason = annotation(run, &SKIPS).and_then(|property| property.value.clone());
    } else if run.status == Status::Passed && is_meant_to_fail(run) {
        run.cautions.push(Caution::ExpectedFailure);
    }
}

/// Whether the test has a `skip` or `fixme` annotation. A skipped test without one was interrupted or never reached.
#[cfg(feature = "xml")]
pub fn asks_for_skip(run: &Run) -> bool {
    annotation(run, &SKIPS).is_some()
}

pub fn is_meant_to_fail(run: &Run) -> bool {
    annotation(run, &["fail"]).is_some()
}

pub fn unexpected_pass() -> Option<Box<Failure>> {
    failure(Some("The test is marked as failing, but it passed."), None)
}

fn annotation<'a>(run: &'a Run, names: &[&str]) -> Option<&'a Property> {
    run.properties.iter().find(|property| names.contains(&&*property.name))
}

/// An error, without the lines of the test's source that Playwright quotes in it.
pub fn failure(message: Option<&str>, trace: Option<&str>) -> Option<Box<Failure>> {
    let (message, trace) = (message.and_then(without_source), trace.and_then(without_source));
    (message.is_some() || trace.is_some()).then(|| Box::new(Failure { message, trace, ..Failure::default() }))
}

pub fn without_source(text: &str) -> Option<Text> {
    let is_source = |line: &str| {
        line.split_once(" |").is_some_and(|(margin, code)| match margin.trim_start_matches(['>', ' ']) {
            "" => code.trim().starts_with('^'),
            number => number.bytes().all(|byte| byte.is_ascii_digit()),
        })
    };
    let mut kept = String::with_capacity(text.len());
    for line in text.lines().filter(|line| !is_source(line)) {
        if !(line.is_empty() && kept.ends_with("\n\n")) {
            kept.extend([line, "\n"]);
        }
    }
    Text::block(&kept)
}

/// The start of the file name that Playwright gives an attachment with this name.
pub fn file_stem(name: &str) -> Text {
    let mut stem = String::new();
    let mut replacing = false;
    for character in name.chars() {
        let kept = character == '-' || character.is_ascii_alphanumeric() || !character.is_ascii();
        if kept || !replacing {
            stem.push(if kept { character } else { '-' });
        }
        replacing = !kept;
    }
    stem.into()
}
