//! CTRF. Its reporters deviate from the schema, so this reader accepts more than testprint's CTRF writer produces.

use alloc::{boxed::Box, format, string::String, vec::Vec};

use serde::Deserialize;
use serde_json::{Map, Value};

use super::{
    Author, Format, Names, Parser, Results, inline_attachments_limit,
    playwright::{self, Annotation},
    shared::{
        annotations, labels,
        stated::{self, StatedCounts, Tally},
        steps,
    },
};
use crate::{
    base::{Result, Settings},
    ingest::{
        formats::own_ctrf::{ExecutionNotes, TestNotes},
        syntax::{Outline, json},
    },
    model::{
        Attachment, Attempt, Caution, Duration, Execution, Failure, List, Run, Status, Step, Text, Timestamp, Warning,
        WarningCode, is_requirement_field,
    },
};

pub const FORMAT: Format = Format {
    names: Names {
        must_hold_results: |name| name.is_data("json") && name.words().any(|word| word == "ctrf"),
        often_holds_results: |name| name.lower.contains("ctrf"),
        ..Names::JSON
    },
    limit: inline_attachments_limit,
    first_keys: &["results", "reportFormat", "specVersion", "reportId", "runId", "timestamp", "generatedBy"],
    expanded_keys: &["results"],
    ..Format::new("ctrf", detect, Parser::Text(read))
};

fn detect(outline: &Outline) -> bool {
    let shaped = outline.has("results.tool") && outline.has_any(&["results.summary", "results.tests"]);
    !outline.array && (shaped || (outline.has("reportFormat") && outline.has("specVersion")))
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct CtrfReport {
    #[serde(default)]
    run_id: Value,
    results: Body,
}

#[derive(Deserialize)]
struct Body {
    tests: Vec<Test>,
    #[serde(default)]
    tool: Value,
    #[serde(default)]
    summary: Value,
    #[serde(default, deserialize_with = "json::lenient")]
    environment: Map<String, Value>,
    #[serde(default, deserialize_with = "json::lenient")]
    extra: Extra<ExecutionNotes>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Extra<T: Default> {
    testprint: Option<T>,
    annotations: List<Annotation>,
    /// xUnit.net's assemblies, each with the errors outside its tests.
    suites: Value,
    errors: Value,
    /// xUnit.net's class.
    r#type: Value,
    /// xUnit.net's traits, each with a list of values.
    traits: Value,
    #[serde(flatten)]
    others: Map<String, Value>,
}

/// A test, or one of its attempts or steps.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Test {
    name: Option<Text>,
    status: Option<Text>,
    raw_status: Option<Text>,
    duration: Value,
    start: Value,
    stop: Value,
    suite: Value,
    file_path: Option<Text>,
    message: Value,
    trace: Value,
    stdout: Value,
    stderr: Value,
    browser: Option<Text>,
    device: Option<Text>,
    screenshot: Option<String>,
    flaky: Value,
    retries: Value,
    #[serde(deserialize_with = "json::lenient")]
    tags: List<Text>,
    #[serde(deserialize_with = "json::lenient")]
    labels: Map<String, Value>,
    #[serde(deserialize_with = "json::lenient")]
    parameters: Map<String, Value>,
    #[serde(deserialize_with = "json::lenient")]
    attachments: List<RawAttachment>,
    #[serde(deserialize_with = "json::lenient")]
    extra: Extra<TestNotes>,
    steps: List<Test>,
    retry_attempts: List<Test>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct RawAttachment {
    name: Option<Text>,
    content_type: Option<Text>,
    path: Option<Text>,
}

fn read(text: &str, _: &Settings) -> Result<Results> {
    let CtrfReport { run_id, results: Body { mut tests, tool, summary, environment, extra } } = json::parse(text)?;
    let playwright = tool["name"].as_str().is_some_and(|name| name.eq_ignore_ascii_case("playwright"));
    let mut execution =
        Execution { started_at: time(&summary["start"]), ended_at: time(&summary["stop"]), ..Execution::default() };
    // pytest's reporter lists the test that Ctrl-C stopped as a pass that has a start and no end.
    let is_stopped = |test: &mut Test| {
        test.stop == 0 && json::number(&test.duration).is_some_and(|time| time < 0.0) && test.status() == Status::Passed
    };
    let stopped = tests.extract_if(.., is_stopped).count() as u64;
    execution.warnings.extend((stopped > 0).then(stated::interrupted));
    let is_verdict = |test: &Test| test.extra.testprint.as_ref().is_some_and(|notes| notes.verdict);
    let own = extra.testprint.is_some();
    execution.runs =
        tests.into_iter().filter(|test| !(own && is_verdict(test))).map(|test| test.into_run(playwright)).collect();
    match extra.testprint {
        Some(ExecutionNotes {
            labels,
            runners,
            started_at_assumed,
            zone_assumed,
            ending,
            exit_code,
            warnings,
            gaps,
        }) => {
            (execution.labels, execution.started_at_assumed) = (labels, started_at_assumed);
            (execution.ending, execution.exit_code) = (ending, exit_code);
            execution.zone_assumed = zone_assumed;
            execution.add_runners(&runners);
            execution.warnings = warnings.into_iter().map(Warning::from).collect();
            execution.warnings.extend(gaps.into_iter().map(|gap| Warning::from_sentence(WarningCode::Incomplete, gap)));
        }
        None => {
            tool["name"].as_str().into_iter().for_each(|name| execution.add_runner(name, tool["version"].as_str()));
            let nested = environment.get("extra").and_then(Value::as_object).into_iter().flatten();
            let scalars = environment.iter().chain(nested).filter(|(_, value)| !value.is_object());
            labels::apply_metadata(&mut execution, pairs(scalars));
            let suites = extra.suites.as_array().into_iter().flatten().map(|suite| &suite["errors"]);
            for error in suites.chain([&extra.errors]).filter_map(Value::as_array).flatten() {
                execution
                    .warnings
                    .push(stated::runner_error(json::text(&error["message"]).or(json::text(error)).as_deref()));
            }
            // The summary counts an interrupted test as failed.
            let cancelled = execution.runs.iter().filter(|run| run.status == Status::Cancelled).count() as u64;
            let mut shown = Tally::of(&execution.runs);
            shown.add(Tally { tests: stopped, failures: cancelled });
            let stated = StatedCounts::new(json::count(&summary["tests"]), json::count(&summary["failed"]));
            stated.check(shown, &mut execution.warnings);
        }
    }
    let author = if own { Author::Testprint } else { Author::Runner };
    let written_from = json::text(&run_id).filter(|_| own).into_iter().collect();
    Ok(Results { execution, author, written_from, ..Results::default() })
}

fn pairs<'a>(entries: impl IntoIterator<Item = (&'a String, &'a Value)>) -> impl Iterator<Item = (Text, Text)> {
    entries.into_iter().filter_map(|(name, value)| Some((Text::new(name), json::text(value)?)))
}

/// A GUID, or a hash in hexadecimal.
fn is_generated_id(text: &str) -> bool {
    text.len() >= 32 && text.bytes().all(|byte| byte.is_ascii_hexdigit() || byte == b'-')
}

/// The schema asks for milliseconds, and some reporters write seconds.
fn time(value: &Value) -> Option<Timestamp> {
    match json::number(value) {
        Some(number) => Timestamp::from_millis(if number < 1e11 { number * 1000.0 } else { number } as i64),
        None => Timestamp::parse(value.as_str()?),
    }
}

impl Test {
    fn into_run(mut self, playwright: bool) -> Run {
        let mut run = self.identify(playwright);
        self.tags.iter().for_each(|tag| annotations::tag(&mut run, tag));
        self.extra.annotations.iter().for_each(|annotation| annotation.apply(&mut run));
        let traits = self.extra.traits.as_object().into_iter().flatten().filter(|_| self.labels.is_empty());
        let fields = self.extra.others.iter().filter(|(name, _)| is_requirement_field(name));
        for (name, value) in self.labels.iter().chain(traits).chain(fields) {
            let values = value.as_array().map_or(core::slice::from_ref(value), Vec::as_slice);
            values.iter().filter_map(json::text).for_each(|value| annotations::annotate(&mut run, name, &value));
        }
        annotations::parameters(&mut run, pairs(&self.parameters));

        let earlier = core::mem::take(&mut self.retry_attempts);
        run.attempts = earlier.into_iter().map(|attempt| attempt.into_attempt(playwright)).collect();
        if self.status() == Status::Passed && self.extra.testprint.is_none() {
            let retried = self.flaky == true || self.retries.as_u64().is_some_and(|retries| retries > 0);
            run.cautions.extend(retried.then_some(Caution::Flaky));
            run.cautions.extend((self.raw_status.as_deref() == Some("failed")).then_some(Caution::ExpectedFailure));
        }
        let ended_in_a_pass = self.raw_status.as_deref() == Some("passed");
        super::shared::attempts::swap_own_attempt(&mut run, &mut self.into_attempt(playwright));
        if run.status == Status::Skipped {
            run.skip_reason = run.failure.take().and_then(|failure| failure.message);
        }
        if playwright && ended_in_a_pass && playwright::is_meant_to_fail(&run) {
            (run.status, run.failure, run.cautions) = (Status::Failed, playwright::unexpected_pass(), List::default());
        } else if playwright {
            playwright::apply_modifiers(&mut run);
        }
        run
    }

    fn identify(&mut self, playwright: bool) -> Run {
        let name = self.name.as_deref().unwrap_or_default().trim();
        let path: Vec<_> = match &self.suite {
            Value::Array(parts) => parts.iter().filter_map(Value::as_str).collect(),
            joined => joined.as_str().into_iter().flat_map(|joined| joined.split(" > ")).collect(),
        };
        if let Some(run) = playwright::identify_by_path(&path, name).filter(|_| playwright) {
            return run;
        }
        // xUnit.net's suite is the id of an assembly, which is new in each run.
        if let (&[suite], Some(class)) = (&path[..], self.extra.r#type.as_str())
            && is_generated_id(suite)
        {
            let short = name.strip_prefix(class).and_then(|rest| rest.strip_prefix('.')).unwrap_or(name);
            let (suite, class_name) = ([Text::new(class)].into_iter().collect(), Text::trimmed(class));
            return Run { name: short.into(), suite, class_name, file: self.file_path.clone(), ..Run::default() };
        }
        let place: Vec<_> = [&self.browser, &self.device].into_iter().flatten().map(Text::as_str).collect();
        let mut run = Run {
            name: name.into(),
            suite: path.into_iter().filter(|part| !is_generated_id(part)).map(Text::new).collect(),
            variant: Text::trimmed(&place.join(", ")),
            file: self.file_path.clone(),
            ..Run::default()
        };
        if let Some(notes) = &mut self.extra.testprint {
            (run.class_name, run.variant) = (notes.class_name.take(), notes.variant.take());
            run.name = notes.name.take().unwrap_or(run.name);
            run.cautions = core::mem::take(&mut notes.cautions);
        } else if let Some((module, rest)) = name.split_once(".py::") {
            // Split a pytest node id, `tests/test_beds.py::TestBeds::test_digs[2]`, into class and name as pytest's
            // JUnit does.
            let end = rest.find('[').unwrap_or(rest.len());
            let (classes, test) = rest[..end].rsplit_once("::").unwrap_or(("", &rest[..end]));
            let class = format!("{module}.{classes}").replace("::", ".").replace('/', ".");
            run.class_name = Text::trimmed(class.trim_end_matches('.'));
            run.name = format!("{test}{}", &rest[end..]).into();
        }
        run
    }

    /// CTRF has only five statuses. `rawStatus` can refine them, but never turns a failure into a pass.
    fn status(&self) -> Status {
        let lowercase = |text: &Option<Text>| text.as_deref().unwrap_or_default().trim().to_ascii_lowercase();
        match (lowercase(&self.status).as_str(), lowercase(&self.raw_status).as_str()) {
            ("passed", "warning") => Status::Warning,
            ("passed", _) => Status::Passed,
            ("failed", "broken") => Status::Broken,
            ("failed", "interrupted") => Status::Cancelled,
            ("failed", _) => Status::Failed,
            ("pending", "running") => Status::Running,
            ("skipped" | "other", "cancelled" | "interrupted") => Status::Cancelled,
            ("skipped" | "pending" | "other", raw) if stated::is_failure(raw) => Status::Broken,
            ("skipped" | "pending" | "other", _) => Status::Skipped,
            _ => Status::Broken,
        }
    }

    fn into_attempt(self, playwright: bool) -> Attempt {
        let status = self.status();
        let stated = self.raw_status.iter().chain(&self.status).map(Text::as_str).collect::<Vec<_>>().join(", ");
        let unexplained = (status == Status::Broken).then(|| format!("The test's status is “{stated}”.").into());
        let (message, trace) = (json::text(&self.message), json::text(&self.trace));
        let message = message.or(unexplained.filter(|_| trace.is_none()));
        let failure = if playwright {
            playwright::failure(message.as_deref(), trace.as_deref())
        } else {
            (message.is_some() || trace.is_some()).then(|| Box::new(Failure { message, trace, ..Failure::default() }))
        };
        let step = |step: &Test| Step {
            title: step.name.clone().unwrap_or_default(),
            status: steps::status(step.status.as_ref().map_or(Status::Passed, |_| step.status())),
            ..Step::default()
        };
        let mut steps: List<Step> = self.steps.iter().map(step).collect();
        let files = self.attachments.into_iter().filter_map(|RawAttachment { name, content_type, path }| {
            Some(Attachment { name, media_type: content_type, ..Attachment::at(&path?) })
        });
        let screenshot = self.screenshot.filter(|image| !image.is_empty()).map(|image| {
            let media_type = if image.starts_with("/9j/") { "image/jpeg" } else { "image/png" };
            let inline = Attachment::from_data_url(&image).or_else(|| Attachment::from_base64(media_type, &image));
            Attachment { name: Some("screenshot".into()), ..inline.unwrap_or_else(|| Attachment::at(&image)) }
        });
        Attempt {
            status,
            started_at: time(&self.start),
            duration: json::number(&self.duration).and_then(Duration::from_millis),
            failure,
            attachments: steps::attach_to_steps(&mut steps, files.chain(screenshot).collect()),
            steps,
            stdout: json::text(&self.stdout),
            stderr: json::text(&self.stderr),
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::{
        model::{Run, Status},
        testing::import,
    };

    fn run(tool: &str, test: &str) -> Run {
        let file = format!(r#"{{"results":{{"tool":{{"name":"{tool}"}},"summary":{{"passed":9}},"tests":[{test}]}}}}"#);
        import(&file).execution().runs[0].clone()
    }

    #[test]
    fn each_outcome_has_its_status() {
        for (fields, status) in [
            (r#""status":"passed""#, Status::Passed),
            (r#""status":"passed","flaky":true"#, Status::Warning),
            (r#""status":"passed","rawStatus":"failed""#, Status::Warning),
            (r#""status":"failed","rawStatus":"passed""#, Status::Failed),
            (r#""status":" Passed ""#, Status::Passed),
            (r#""status":"pending""#, Status::Skipped),
            (r#""status":"other","rawStatus":"timedOut""#, Status::Broken),
            (r#""status":"exploded""#, Status::Broken),
        ] {
            assert_eq!(run("any", &format!(r#"{{"name":"digs",{fields}}}"#)).status, status, "{fields}");
        }
    }

    #[test]
    fn a_quoted_number_is_read_and_an_unknown_status_is_named() {
        let run = run("any", r#"{"name":"digs","status":"ok","duration":"250"}"#);
        assert_eq!(run.duration.unwrap().millis(), 250);
        assert_eq!(run.failure.unwrap().message.as_deref(), Some("The test's status is “ok”."));
    }

    #[test]
    fn names_a_test_as_its_frameworks_junit_does() {
        let names = |run: Run| (run.title().into_owned(), run.class_name.unwrap().to_string());
        let test = r#"{"name":"digs","status":"passed","suite":"webkit > beds.spec.ts > Beds","start":1772352000}"#;
        assert_eq!(run("playwright", test).started_at.unwrap().to_string(), "2026-03-01T08:00:00.000Z");
        assert_eq!(names(run("playwright", test)), ("Beds › digs [webkit]".into(), "beds.spec.ts".into()));
        let test = r#"{"name":"t/test_beds.py::TestBeds::test_digs[a::b]","status":"passed","parameters":{"n":1}}"#;
        assert_eq!(names(run("pytest", test)), ("test_digs[a::b]".into(), "t.test_beds.TestBeds".into()));
    }
}
