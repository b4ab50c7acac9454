//! The report of Newman's `json` reporter. A request is one test, whose steps are the request and its assertions.

use alloc::{boxed::Box, format, string::String, vec::Vec};

use hashbrown::HashMap;
use serde::Deserialize;
use serde_json::Value;

use super::{
    Format, Names, Parser, Results,
    shared::{errors, stated},
};
use crate::{
    base::{Result, Settings},
    ingest::{
        mask::{self, Secret},
        syntax::{RepeatBudget, json},
    },
    model::{Attachment, Duration, Failure, Run, Status, Step, StepStatus, SuitePath, Text, Timestamp},
};

pub const FORMAT: Format = Format {
    names: Names {
        must_hold_results: |name| name.is_data("json") && name.lower.starts_with("newman-run-report"),
        often_holds_results: |name| name.lower.contains("newman"),
        ..Names::JSON
    },
    first_keys: &["collection"],
    runner: Some("Newman"),
    ..Format::new("newman", |outline| outline.has("collection") && outline.has("run"), Parser::Text(read)).uncommon()
};

#[derive(Deserialize)]
struct NewmanReport {
    collection: Item,
    #[serde(default)]
    environment: Value,
    #[serde(default)]
    globals: Value,
    run: CollectionRun,
}

/// The collection, a folder or a request.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Item {
    id: String,
    name: Text,
    info: Value,
    variable: Value,
    request: Value,
    item: Vec<Item>,
}

#[derive(Deserialize)]
struct CollectionRun {
    executions: Vec<Exchange>,
    #[serde(default)]
    failures: Vec<RunFailure>,
    #[serde(default)]
    timings: Value,
    #[serde(default)]
    error: Value,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Exchange {
    cursor: Cursor,
    item: Item,
    request: Value,
    response: Option<Response>,
    assertions: Vec<Assertion>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Cursor {
    script_id: Option<String>,
    r#ref: String,
    iteration: u64,
    cycles: u64,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Response {
    code: u64,
    status: Option<Text>,
    response_time: Option<f64>,
    stream: Option<Buffer>,
}

#[derive(Deserialize)]
struct Buffer {
    data: Vec<u8>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Assertion {
    assertion: Text,
    skipped: bool,
    error: Value,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct RunFailure {
    error: Value,
    at: Text,
    cursor: Cursor,
}

fn read(text: &str, _: &Settings) -> Result<Results> {
    let NewmanReport { collection, environment, globals, run: report } = json::parse(text)?;
    let mut results = Results::default();
    let variables = [&environment["values"], &globals["values"], &collection.variable];
    results.secrets.extend(variables.into_iter().filter_map(Value::as_array).flatten().filter_map(secret));
    results.secrets.extend(report.executions.iter().flat_map(|exchange| credentials(&exchange.request["auth"])));
    let execution = &mut results.execution;
    [execution.started_at, execution.ended_at] =
        ["started", "completed"].map(|key| Timestamp::from_millis(report.timings[key].as_i64()?));
    let mut folders = HashMap::new();
    list_folders(&collection, &json::text(&collection.info["name"]).into_iter().collect(), &mut folders);

    let (mut indexes, mut repeats) = (HashMap::new(), RepeatBudget::for_file(text.len()));
    for mut exchange in report.executions {
        let suite = folders.get(&*exchange.item.id).cloned().unwrap_or_default();
        // A request is listed again for each `pm.sendRequest` in its scripts, always with the last exchange. If that is
        // a script's, only the collection's description of the request is left.
        if exchange.cursor.script_id.is_some() {
            (exchange.request, exchange.response) = (exchange.item.request.take(), None);
        }
        if !indexes.contains_key(&exchange.cursor.r#ref) || exchange.cursor.r#ref.is_empty() {
            indexes.insert(exchange.cursor.r#ref.clone(), execution.runs.len());
            let run = Run { suite, ..exchange.into_run() };
            repeats.count(&run)?;
            execution.runs.push(run);
        }
    }
    for RunFailure { error, at, cursor } in report.failures {
        match indexes.get(&cursor.r#ref).map(|index| &mut execution.runs[*index]) {
            Some(run) if *at == *"request" => {
                (run.status, run.failure, run.skip_reason) = (Status::Broken, failure(&error), None);
                (run.steps[0].status, run.steps[0].failure) = (StepStatus::Fail, failure(&error));
            }
            Some(run) if run.status.is_failing() => {}
            Some(run) => (run.status, run.failure, run.skip_reason) = (Status::Broken, failure(&error), None),
            None => execution.warnings.push(stated::runner_error(error["message"].as_str())),
        }
    }
    if !report.error.is_null() {
        execution.warnings.push(stated::runner_error(report.error["message"].as_str()));
    }
    Ok(results)
}

/// The value of a variable that is named like a secret, or looks like one. Newman drops Postman's own mark.
fn secret(variable: &Value) -> Option<Secret> {
    let (name, value) = (variable["key"].as_str()?, Text::trimmed(variable["value"].as_str()?)?);
    let is_secret = mask::looks_random(&value) || (mask::mentions_secret(name) && !mask::is_plain(&value));
    is_secret.then_some(Secret { value, test: None })
}

/// The secret parameters of a request's `auth`. An API key may be in the address, under any name.
fn credentials(auth: &Value) -> impl Iterator<Item = Secret> {
    let parameters = auth["type"].as_str().and_then(|kind| auth[kind].as_array()).into_iter().flatten();
    let is_secret = |parameter: &&Value| {
        parameter["key"].as_str().is_some_and(|key| ["value", "password", "token", "accessToken"].contains(&key))
    };
    let values = parameters.filter(is_secret).filter_map(|parameter| Text::trimmed(parameter["value"].as_str()?));
    values.map(|value| Secret { value, test: None })
}

fn list_folders<'a>(folder: &'a Item, path: &SuitePath, folders: &mut HashMap<&'a str, SuitePath>) {
    for item in &folder.item {
        folders.insert(&item.id, path.clone());
        if !item.item.is_empty() {
            list_folders(item, &path.join(item.name.clone()), folders);
        }
    }
}

fn failure(error: &Value) -> Option<Box<Failure>> {
    let mut failure = errors::with_message(json::text(&error["message"])).filter(|_| !error.is_null())?;
    failure.error_type = json::text(&error["name"]);
    Some(failure)
}

impl Exchange {
    fn into_run(self) -> Run {
        let response = self.response.unwrap_or_default();
        let duration = response.response_time.and_then(Duration::from_millis);
        let sent = self.request["body"]["raw"].as_str().map(|body| ("Request", Vec::from(body)));
        let bodies = sent.into_iter().chain(response.stream.map(|body| ("Response", body.data)));
        let request = Step {
            title: json::text(&self.request["method"]).unwrap_or_else(|| "Request".into()),
            target: address(&self.request["url"]),
            actual: response.status.map(|status| format!("{} {status}", response.code).into()),
            duration,
            attachments: bodies.filter_map(|(name, bytes)| body(name, bytes)).collect(),
            ..Step::default()
        };
        let mut run = Run {
            name: self.item.name,
            variant: (self.cursor.cycles > 1)
                .then(|| format!("iteration {}", self.cursor.iteration.saturating_add(1)).into()),
            status: Status::Skipped,
            duration,
            steps: [request].into_iter().collect(),
            ..Run::default()
        };
        for Assertion { assertion: title, skipped, error } in self.assertions {
            let failure = failure(&error);
            let status = match failure {
                Some(_) => StepStatus::Fail,
                None if skipped => StepStatus::Skip,
                None => StepStatus::Pass,
            };
            if status != StepStatus::Skip && !run.status.is_failing() {
                run.status = if failure.is_some() { Status::Failed } else { Status::Passed };
                run.failure.clone_from(&failure);
            }
            run.steps.push(Step { title, status, failure, ..Step::default() });
        }
        run.skip_reason = (run.status == Status::Skipped).then(|| "No assertion checked the response.".into());
        run
    }
}

/// A body that is text. Nothing in any other could be masked.
fn body(name: &str, bytes: Vec<u8>) -> Option<Attachment> {
    let is_json = Text::trimmed(str::from_utf8(&bytes).ok()?)?.starts_with(['{', '[']);
    let inline = Attachment::inline(if is_json { "application/json" } else { "text/plain" }, bytes);
    Some(Attachment { name: Some(name.into()), ..inline })
}

/// The address, without the user and password that it may have.
fn address(url: &Value) -> Option<Text> {
    let joined = |key, separator| {
        url[key].as_array().into_iter().flatten().filter_map(Value::as_str).collect::<Vec<_>>().join(separator)
    };
    let pairs = url["query"].as_array().into_iter().flatten().filter(|pair| pair["disabled"] != true);
    let pair = |pair: &Value| Some(format!("{}={}", pair["key"].as_str()?, pair["value"].as_str().unwrap_or_default()));
    let query = pairs.filter_map(pair).collect::<Vec<_>>().join("&");
    let scheme = url["protocol"].as_str().map(|scheme| format!("{scheme}://")).unwrap_or_default();
    let port = json::text(&url["port"]).map(|port| format!(":{port}")).unwrap_or_default();
    let mark = if query.is_empty() { "" } else { "?" };
    Text::trimmed(&format!("{scheme}{}{port}/{}{mark}{query}", joined("host", "."), joined("path", "/")))
}
