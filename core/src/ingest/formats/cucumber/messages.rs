//! Cucumber's messages: one on each line, which refer to each other by id.

use alloc::{borrow::Cow, string::String, vec::Vec};
use core::mem::take;

use hashbrown::HashMap;
use serde::Deserialize;
use serde_json::Value;

use super::{
    gherkin::{Document, Features, Pickle},
    scenario::{self, Role, Scenario, StepResult},
};
use crate::{
    base::{Code, Error, Result, Settings},
    ingest::{
        formats::{
            Format, Names, Parser, Results,
            shared::{annotations, attempts, stated, steps},
        },
        syntax::{Lines, Outline, RepeatBudget, json},
    },
    model::{Attachment, Attempt, Duration, Run, Status, StepStatus, Text, Timestamp},
};

pub const FORMAT: Format = Format {
    names: Names {
        must_hold_results: |name| name.extension() == "ndjson" && name.words().any(|word| word == "cucumber"),
        ..Names::NONE
    },
    ..Format::new("cucumber-messages", detect, Parser::Lines(read)).verbose().uncommon()
};

fn detect(outline: &Outline) -> bool {
    (outline.has("meta") && outline.head.contains("\"protocolVersion\""))
        || (outline.has("source") && outline.head.contains("text/x.cucumber.gherkin"))
        || outline.has_any(&["gherkinDocument", "testRunStarted"])
}

/// One of these is set.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Envelope<'a> {
    meta: Value,
    gherkin_document: Option<Document>,
    pickle: Option<Pickle>,
    parse_error: Option<Message>,
    hook: Option<Message>,
    test_run_started: Option<Message>,
    test_run_hook_finished: Option<Message>,
    test_case: Option<TestCase>,
    test_case_started: Option<Message>,
    #[serde(borrow, alias = "externalAttachment")]
    attachment: Option<RawAttachment<'a>>,
    test_step_finished: Option<Message>,
    test_case_finished: Option<Message>,
    test_run_finished: Option<Message>,
}

/// The fields of the small messages.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Message {
    id: String,
    name: Option<Text>,
    r#type: String,
    test_case_id: String,
    test_case_started_id: String,
    test_step_id: String,
    timestamp: Time,
    #[serde(alias = "result")]
    test_step_result: Outcome,
    success: Option<bool>,
    message: Option<Text>,
    exception: Value,
}

/// A point in time or a duration. Some runners quote the seconds.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Time {
    seconds: Value,
    nanos: f64,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Outcome {
    status: Text,
    duration: Time,
    message: Option<Text>,
    exception: Value,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct TestCase {
    id: String,
    pickle_id: String,
    test_steps: Vec<TestStep>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct TestStep {
    id: String,
    pickle_step_id: String,
    hook_id: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct RawAttachment<'a> {
    test_case_started_id: String,
    #[serde(borrow)]
    body: Cow<'a, str>,
    content_encoding: String,
    media_type: String,
    file_name: Option<Text>,
    url: Option<String>,
}

/// What a test case's steps are, by their ids.
type Plan = HashMap<String, (Text, Role, Option<scenario::Argument>)>;

struct OpenAttempt {
    /// The index of its run and plan.
    case: usize,
    scenario: Scenario,
    /// What the current step has attached and logged.
    step: StepResult,
    log: String,
}

#[derive(Default)]
struct Reader {
    results: Results,
    features: Features,
    pickles: HashMap<String, Pickle>,
    hooks: HashMap<String, (Option<Text>, String)>,
    cases: HashMap<String, usize>,
    /// For each run: its plan, and the attempts that have ended.
    plans: Vec<(Plan, Vec<Attempt>)>,
    open: HashMap<String, OpenAttempt>,
    started: usize,
    finished: Vec<Message>,
}

fn read(lines: &mut dyn Lines, _: &Settings) -> Result<Results> {
    let (mut reader, mut size) = (Reader::default(), 0);
    while let Some(line) = lines.next()? {
        size += line.len();
        if !line.trim().is_empty() {
            reader.add(json::parse(&json::replace_lone_surrogates(line))?)?;
        }
    }
    let mut repeats = RepeatBudget::for_file(size);
    reader.results.execution.runs.iter().try_for_each(|run| repeats.count(run))?;
    Ok(reader.finish())
}

impl Reader {
    fn add(&mut self, envelope: Envelope) -> Result<()> {
        let execution = &mut self.results.execution;
        let tool = &envelope.meta["implementation"];
        tool["name"].as_str().into_iter().for_each(|name| execution.add_runner(name, tool["version"].as_str()));
        envelope.gherkin_document.into_iter().for_each(|document| self.features.add(document));
        self.pickles.extend(envelope.pickle.map(|pickle| (pickle.id.clone(), pickle)));
        self.hooks.extend(envelope.hook.map(|hook| (hook.id, (hook.name, hook.r#type))));
        execution.warnings.extend(envelope.parse_error.map(|error| stated::runner_error(error.message.as_deref())));
        if let Some(started) = envelope.test_run_started {
            execution.started_at = execution.started_at.or(started.timestamp.instant());
            self.started += 1;
        }
        if let Some(hook) = envelope.test_run_hook_finished.filter(|it| stated::is_failure(&it.test_step_result.status))
        {
            let error = hook.test_step_result.error();
            execution.warnings.push(stated::runner_error(error.as_ref().map(Text::first_line)));
        }
        self.finished.extend(envelope.test_run_finished);
        envelope.attachment.into_iter().for_each(|attachment| self.attach(attachment));
        envelope.test_case.into_iter().try_for_each(|case| self.plan(case))?;
        envelope.test_case_started.into_iter().try_for_each(|message| self.begin_attempt(message))?;
        envelope.test_step_finished.into_iter().try_for_each(|message| self.end_step(message))?;
        if let Some(attempt) = envelope.test_case_finished.and_then(|it| self.open.remove(&it.test_case_started_id)) {
            self.end_attempt(attempt, None);
        }
        Ok(())
    }

    fn plan(&mut self, case: TestCase) -> Result<()> {
        let pickle = self.pickles.remove(&case.pickle_id).ok_or_else(|| unknown("pickle"))?;
        let steps: HashMap<_, _> = pickle.steps.iter().map(|step| (&*step.id, step)).collect();
        let (mut plan, mut is_after) = (Plan::new(), false);
        for TestStep { id, pickle_step_id, hook_id } in case.test_steps {
            let planned = match hook_id {
                Some(hook) => {
                    let (name, kind) = self.hooks.get(&hook).cloned().unwrap_or_default();
                    let title = name.unwrap_or_else(|| if is_after { "After" } else { "Before" }.into());
                    (title, if kind == "AFTER_TEST_STEP" { Role::AfterStep } else { Role::Hook }, None)
                }
                None => {
                    let step = steps.get(&*pickle_step_id).ok_or_else(|| unknown("step"))?;
                    is_after = true;
                    (self.features.title(step), Role::Step, step.argument())
                }
            };
            plan.insert(id, planned);
        }
        self.cases.insert(case.id, self.plans.len());
        self.plans.push((plan, Vec::new()));
        // A test case that never starts was not reached.
        self.results.execution.runs.push(Run { status: Status::Cancelled, ..self.features.run(&pickle) });
        Ok(())
    }

    fn begin_attempt(&mut self, message: Message) -> Result<()> {
        let case = *self.cases.get(&message.test_case_id).ok_or_else(|| unknown("test case"))?;
        let name = self.results.execution.runs[case].name.clone();
        let scenario = Scenario::new(Run { name, started_at: message.timestamp.instant(), ..Run::default() });
        self.open.insert(message.id, OpenAttempt { case, scenario, step: StepResult::default(), log: String::new() });
        Ok(())
    }

    fn attach(&mut self, raw: RawAttachment) {
        let execution = &mut self.results.execution;
        let open = self.open.get_mut(&raw.test_case_started_id);
        let attachment = match (&*raw.media_type, open) {
            ("text/x.cucumber.log+plain", Some(open)) => return open.log.extend([&raw.body, "\n"]),
            ("text/uri-list", Some(open)) => {
                return raw
                    .body
                    .lines()
                    .for_each(|url| annotations::annotate(&mut execution.runs[open.case], "link", url));
            }
            (media_type, _) => match raw.url.as_deref().filter(|_| raw.body.is_empty()) {
                Some(url) => Attachment { media_type: Text::trimmed(media_type), ..Attachment::at(url) },
                None => (raw.content_encoding == "BASE64")
                    .then(|| Attachment::from_base64(media_type, &raw.body))
                    .flatten()
                    .unwrap_or_else(|| Attachment::inline(media_type, raw.body.as_bytes().into())),
            },
        };
        let list = self.open.get_mut(&raw.test_case_started_id).map(|open| &mut open.step.attachments);
        list.unwrap_or(&mut execution.attachments).push(scenario::attached(raw.file_name, attachment));
    }

    fn end_step(&mut self, message: Message) -> Result<()> {
        let open = self.open.get_mut(&message.test_case_started_id).ok_or_else(|| unknown("attempt"))?;
        let planned = self.plans[open.case].0.get(&message.test_step_id).ok_or_else(|| unknown("step"))?;
        let ((title, role, argument), outcome) = (planned.clone(), message.test_step_result);
        let result = StepResult {
            title,
            role,
            argument,
            duration: Duration::from_millis(outcome.duration.millis()),
            error: outcome.error(),
            status: outcome.status,
            output: Text::block(&take(&mut open.log)),
            ..take(&mut open.step)
        };
        open.scenario.add(result, &mut self.results.secrets);
        Ok(())
    }

    fn end_attempt(&mut self, mut open: OpenAttempt, stated: Option<&str>) {
        open.scenario.run.attachments.extend(open.step.attachments);
        let mut ended = open.scenario.finish(stated);
        self.results.execution.runs[open.case].skip_reason = ended.skip_reason.take();
        self.plans[open.case].1.append(&mut attempts::take_all(&mut ended));
    }

    fn finish(mut self) -> Results {
        let mut cut_off: Vec<_> = take(&mut self.open).into_iter().collect();
        cut_off.sort_by(|a, b| a.0.cmp(&b.0));
        cut_off.into_iter().for_each(|(_, open)| self.end_attempt(open, Some("untested")));
        let execution = &mut self.results.execution;
        let has_passed = self.finished.len() == self.started && self.finished.iter().all(|it| it.success == Some(true));
        for (run, (_, all)) in execution.runs.iter_mut().zip(self.plans) {
            attempts::set_attempts(run, all);
            // Without `--strict`, Cucumber passes a run whose only fault is a pending or undefined step.
            if run.status == Status::Broken && has_passed && self.started > 0 {
                (run.status, run.skip_reason) = (Status::Skipped, run.failure.take().and_then(|it| it.message));
                steps::each_mut(&mut run.steps, &mut |step| {
                    if step.failure.take().is_some() {
                        step.status = StepStatus::Skip;
                    }
                });
            }
        }
        execution.warnings.extend((self.finished.len() < self.started.max(1)).then(stated::interrupted));
        for finished in self.finished {
            execution.ended_at = finished.timestamp.instant();
            let error = json::text(&finished.exception["message"]).or(finished.message);
            if !finished.exception.is_null() {
                execution.warnings.push(stated::runner_error(error.as_deref()));
            } else if finished.success == Some(false) {
                stated::warn_unless_explained(execution, error.as_deref());
            }
        }
        self.results
    }
}

fn unknown(kind: &str) -> Error {
    Error::new(Code::Malformed, alloc::format!("the message refers to a {kind} that no earlier one describes"))
        .hint("give the whole file that the `message` formatter wrote")
}

impl Time {
    fn millis(&self) -> f64 {
        json::number(&self.seconds).unwrap_or_default() * 1e3 + self.nanos / 1e6
    }

    fn instant(&self) -> Option<Timestamp> {
        Timestamp::from_millis(self.millis() as i64)
    }
}

impl Outcome {
    /// The error with its stack.
    fn error(&self) -> Option<Text> {
        let [message, stack] = ["message", "stackTrace"].map(|key| json::text(&self.exception[key]));
        self.message.as_deref().and_then(Text::block).or(stack).or(message)
    }
}
