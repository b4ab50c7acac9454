//! Builds a test from a scenario's steps and hooks.

use alloc::{boxed::Box, format, string::String, vec::Vec};

use crate::{
    ingest::{
        formats::shared::{errors, stated, steps, typed},
        mask::{self, Secret},
    },
    model::{Attachment, Content, Duration, Failure, List, Run, Status, Step, Text},
};

#[derive(Default)]
pub struct Scenario {
    pub run: Run,
    output: String,
    passed: bool,
    skipped: bool,
}

/// A step or a hook that has ended.
#[derive(Default)]
pub struct StepResult {
    pub title: Text,
    pub role: Role,
    /// Cucumber's word for it, in any case.
    pub status: Text,
    pub duration: Option<Duration>,
    pub error: Option<Text>,
    pub argument: Option<Argument>,
    pub attachments: List<Attachment>,
    pub output: Option<Text>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Role {
    #[default]
    Step,
    Hook,
    /// A hook whose attachments belong to the step before it.
    AfterStep,
}

#[derive(Clone)]
pub enum Argument {
    DocString(Text),
    Table(Vec<Vec<Text>>),
}

impl Scenario {
    pub fn new(run: Run) -> Self {
        Self { run, ..Self::default() }
    }

    /// Adds the secrets in its table to `secrets`.
    pub fn add(&mut self, result: StepResult, secrets: &mut Vec<Secret>) {
        let StepResult { title, role, status, duration, error, argument, attachments, output } = result;
        let (status, fallback) = match status.trim().to_ascii_lowercase().as_str() {
            "passed" => (Status::Passed, None),
            "failed" => (Status::Failed, None),
            "pending_warn" => (Status::Warning, None),
            "skipped" | "untested" | "untested_pending" | "untested_undefined" | "" => (Status::Skipped, None),
            // Cucumber itself also fails on undefined, pending and ambiguous steps.
            other => (Status::Broken, Some(Text::from(format!("The step is {other}.")))),
        };
        let mut step = Step { status: steps::status(status), duration, attachments, title, ..Step::default() };
        if status.is_failing() {
            let message = error.as_deref().and_then(errors::message).or(fallback);
            step.failure = errors::with_message(message.clone());
            if self.run.failure.is_none() {
                self.run.status = status;
                self.run.failure = Some(Box::new(Failure { message, trace: error, ..Failure::default() }));
            } else if let Some(failure) = &mut step.failure {
                failure.trace = error;
            }
        } else if status == Status::Skipped && self.run.skip_reason.is_none() {
            self.run.skip_reason = error.as_deref().and_then(errors::message);
        }
        match argument {
            Some(argument) if typed::may_type(&step.title) => step.typed_value = Some(argument.text()),
            Some(argument) => {
                // As Gherkin writes a table, a secret is found under its header and also beside its name.
                let found = mask::secrets_in(&argument.text()).collect::<Vec<_>>();
                secrets.extend(found.into_iter().map(|value| Secret { value, test: Some(self.run.name.clone()) }));
                step.attachments.push(Attachment { name: Some("Step data".into()), ..argument.attachment() });
            }
            None => {}
        }
        self.output.extend(output.iter().flat_map(|text| [text.as_str(), "\n"]));
        self.run.duration = [self.run.duration, step.duration].into_iter().flatten().reduce(|a, b| a + b);
        self.passed |= role == Role::Step && status.is_passing();
        self.skipped |= role == Role::Step && status == Status::Skipped;

        match self.run.steps.last_mut() {
            _ if role == Role::Step || status.is_failing() => self.run.steps.push(step),
            Some(last) if role == Role::AfterStep => last.attachments.extend(step.attachments),
            _ if !step.attachments.is_empty() => self.run.steps.push(step),
            _ => {}
        }
    }

    /// `stated` is the scenario's own status.
    pub fn finish(mut self, stated: Option<&str>) -> Run {
        if let Some(stated) = stated.filter(|stated| stated::is_failure(stated) && !self.run.status.is_failing()) {
            self.run.status = if stated == "failed" { Status::Failed } else { Status::Broken };
            self.run.failure = errors::with_message(Some(format!("The scenario's status is “{stated}”.").into()));
        }
        if self.run.status.is_failing() {
            self.run.skip_reason = None;
        } else if stated == Some("untested") {
            // The execution was stopped before it reached this scenario.
            self.run.status = Status::Cancelled;
        } else if self.skipped || !self.passed {
            self.run.status = Status::Skipped;
        }
        Run { stdout: Text::block(&self.output), ..self.run }
    }
}

impl Argument {
    /// As it stands in the feature file.
    fn text(&self) -> Text {
        match self {
            Self::DocString(text) => text.clone(),
            Self::Table(rows) => lines(rows, |cell| cell.into(), |cells| format!("| {} |", cells.join(" | "))).into(),
        }
    }

    fn attachment(&self) -> Attachment {
        let quoted = |cell: &str| format!("\"{}\"", cell.replace('"', "\"\""));
        match self {
            Self::DocString(text) => Attachment::inline("text/plain", text.as_bytes().into()),
            Self::Table(rows) => Attachment::inline("text/csv", lines(rows, quoted, |cells| cells.join(",")).into()),
        }
    }
}

fn lines(rows: &[Vec<Text>], cell: impl Fn(&str) -> String, line: impl Fn(Vec<String>) -> String) -> String {
    rows.iter().map(|row| line(row.iter().map(|text| cell(text)).collect())).collect::<Vec<_>>().join("\n")
}

/// Names an attachment that has no name. Also decodes an image that is encoded twice: if a hook attaches a screenshot as
/// base64 or as a `data:` URL, the runner encodes it again.
pub fn attached(name: Option<Text>, attachment: Attachment) -> Attachment {
    let decoded_again = || {
        let Content::Inline(bytes) = &attachment.content else { return None };
        let text = str::from_utf8(bytes).ok().filter(|_| attachment.is_image())?;
        Attachment::from_data_url(text).or_else(|| Attachment::from_base64(attachment.media_type.as_ref()?, text))
    };
    let attachment = decoded_again().unwrap_or(attachment);
    let name = name.or(Some(if attachment.is_image() { "screenshot" } else { "attachment" }.into()));
    Attachment { name, ..attachment }
}

/// A feature file's path.
pub fn file(uri: &str) -> Text {
    uri.trim_start_matches("file:").trim_start_matches("classpath:").replace('\\', "/").into()
}

/// The variant for the row with this number in the examples with this name.
pub fn example(examples: &str, number: usize) -> Text {
    format!("{} {number}", if examples.is_empty() { "example" } else { examples }).into()
}
