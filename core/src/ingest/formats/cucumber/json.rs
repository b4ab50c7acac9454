//! Cucumber JSON, as written by the JVM, JavaScript and Ruby runners and by behave.

use alloc::{format, string::ToString, vec::Vec};
use core::mem::take;

use serde::Deserialize;
use serde_json::Value;

use super::scenario::{self, Argument, Role, Scenario, StepResult};
use crate::{
    base::{Result, Settings},
    ingest::{
        formats::{
            Format, Names, Parser, Results, inline_attachments_limit,
            shared::{annotations, attempts, stated},
        },
        mask::Secret,
        syntax::{Outline, RepeatBudget, json},
    },
    model::{Attachment, Content, Duration, List, Run, SuitePath, Text, Timestamp},
};

pub const FORMAT: Format = Format {
    names: Names { often_holds_results: |name| name.lower.contains("cucumber"), ..Names::JSON },
    limit: inline_attachments_limit,
    first_keys: &["uri", "id", "keyword", "name", "line", "elements", "description", "tags", "comments"],
    expanded_keys: &["elements"],
    ..Format::new("cucumber", detect, Parser::Text(read))
};

fn detect(outline: &Outline) -> bool {
    outline.array && ((outline.has("uri") && outline.has("keyword")) || outline.has("elements.keyword"))
}

/// A feature, or one of its scenarios and backgrounds.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Section {
    id: Option<Text>,
    r#type: Option<Text>,
    name: Option<Text>,
    uri: Option<Text>,
    /// behave's `file:line`, in place of `uri`.
    #[serde(deserialize_with = "json::lenient")]
    location: Option<Text>,
    start_timestamp: Option<Text>,
    /// Only behave writes this. It is the only place where a failed hook shows.
    status: Option<Text>,
    tags: List<Value>,
    elements: List<Section>,
    before: List<RawStep>,
    steps: List<RawStep>,
    after: List<RawStep>,
}

/// A step or a hook.
#[derive(Default, Deserialize)]
#[serde(default)]
struct RawStep {
    keyword: Option<Text>,
    name: Option<Text>,
    result: Option<Outcome>,
    embeddings: List<Embedding>,
    output: Value,
    doc_string: Value,
    rows: Value,
    /// The JavaScript runner puts the doc string and the table rows here.
    arguments: List<Value>,
    before: List<RawStep>,
    after: List<RawStep>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Outcome {
    status: Text,
    duration: Option<f64>,
    error_message: Value,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Embedding {
    name: Option<Text>,
    mime_type: Option<Text>,
    media: Value,
    data: Value,
}

/// One scenario, as its steps are read.
struct StepReader<'a> {
    scenario: Scenario,
    /// The number of the file's time units in a millisecond. behave writes seconds, and the others nanoseconds.
    per_milli: f64,
    secrets: &'a mut Vec<Secret>,
}

fn read(text: &str, _: &Settings) -> Result<Results> {
    let (mut results, mut repeats) = (Results::default(), RepeatBudget::for_file(text.len()));
    for feature in json::parse::<Vec<Section>>(text)? {
        let behave = feature.location.as_deref().and_then(|location| location.rsplit_once(':')).map(|(file, _)| file);
        let uri = feature.uri.as_deref();
        let file = uri.or(behave).map(scenario::file);
        let class_name = feature.name.as_deref().and_then(Text::trimmed).or(file.clone());
        let suite: SuitePath = class_name.iter().cloned().collect();
        let (mut background, mut last_location, first_run) = (List::default(), None, results.execution.runs.len());
        for element in feature.elements {
            match element.r#type.as_deref() {
                // behave lists a background once, without results, and repeats its steps in each scenario.
                Some("background") => {
                    background = element.before.into_iter().chain(element.steps).chain(element.after).collect();
                    background.retain(|step| step.result.is_some());
                    continue;
                }
                Some("scenario_outline") if element.steps.iter().all(|step| step.result.is_none()) => continue,
                _ => {}
            }
            let mut run = Run {
                name: element.name.as_deref().and_then(Text::trimmed).unwrap_or_default(),
                suite: suite.clone(),
                class_name: class_name.clone(),
                variant: element.id.as_deref().and_then(example),
                file: file.clone(),
                started_at: element.start_timestamp.as_deref().and_then(Timestamp::parse),
                ..Run::default()
            };
            for tag in feature.tags.iter().take(annotations::MAX_INHERITED).chain(&element.tags) {
                annotations::tag(&mut run, tag.as_str().or(tag["name"].as_str()).unwrap_or_default());
            }
            repeats.count(&run)?;
            let per_milli = if uri.is_none() && behave.is_some() { 1e-3 } else { 1e6 };
            let mut steps = StepReader { scenario: Scenario::new(run), per_milli, secrets: &mut results.secrets };
            element.before.into_iter().for_each(|hook| steps.add(hook, "Before"));
            take(&mut background).into_iter().chain(element.steps).for_each(|step| steps.add(step, "Before"));
            element.after.into_iter().for_each(|hook| steps.add(hook, "After"));
            let (mut run, runs) = (steps.scenario.finish(element.status.as_deref()), &mut results.execution.runs);
            // behave lists each attempt at a scenario separately, with the same location.
            let is_retry = element.location.is_some() && element.location == last_location;
            if let Some(mut earlier) = runs.pop_if(|earlier| is_retry && earlier.status.is_failing()) {
                run.attempts = attempts::take_all(&mut earlier).into();
            }
            last_location = element.location;
            runs.push(run);
        }
        // A background or a hook of the feature may fail with no scenario after it.
        let failed_step =
            background.iter().filter_map(|step| step.result.as_ref()).find(|it| stated::is_failure(&it.status));
        let status = failed_step.map(|outcome| &outcome.status).or(feature.status.as_ref());
        if let Some(status) = status.filter(|status| stated::is_failure(status))
            && !results.execution.runs[first_run..].iter().any(|run| run.status.is_failing())
        {
            let quote = failed_step.and_then(|outcome| json::text(&outcome.error_message)).map(|text| text.to_string());
            let name = class_name.unwrap_or_default();
            results.execution.warnings.push(stated::runner_error(Some(&quote.unwrap_or(format!("{name}: {status}")))));
        }
    }
    Ok(results)
}

/// The variant for a row of a scenario outline, whose id is `feature;outline;examples;row`. The header is row 1.
fn example(id: &str) -> Option<Text> {
    let [row, examples, _, _] = id.rsplitn(4, ';').collect::<Vec<_>>()[..] else { return None };
    Some(scenario::example(examples, row.parse::<usize>().ok()?.checked_sub(1)?))
}

impl StepReader<'_> {
    /// Adds a step or a hook. `hook` is the title to use if it has no keyword.
    fn add(&mut self, mut raw: RawStep, hook: &str) {
        take(&mut raw.before).into_iter().for_each(|hook| self.add(hook, "Before step"));
        let name = raw.name.as_deref().filter(|name| !name.is_empty());
        let keyword = raw.keyword.as_deref().unwrap_or(hook).trim();
        let outcome = raw.result.take().unwrap_or_default();
        let result = StepResult {
            title: Text::trimmed(&format!("{keyword} {}", name.unwrap_or_default())).unwrap_or_default(),
            role: match name {
                Some(_) => Role::Step,
                None if hook == "After step" => Role::AfterStep,
                None => Role::Hook,
            },
            status: outcome.status,
            duration: outcome.duration.and_then(|time| Duration::from_millis(time / self.per_milli)),
            error: json::text(&outcome.error_message),
            argument: raw.argument(),
            attachments: take(&mut raw.embeddings).into_iter().filter_map(Embedding::into_attachment).collect(),
            output: json::text(&raw.output),
        };
        self.scenario.add(result, self.secrets);
        raw.after.into_iter().for_each(|hook| self.add(hook, "After step"));
    }
}

impl RawStep {
    /// The doc string or the table.
    fn argument(&self) -> Option<Argument> {
        let first = self.arguments.first().unwrap_or(&Value::Null);
        json::text(&self.doc_string["value"]).or(json::text(&first["content"])).map(Argument::DocString).or_else(|| {
            let cells = |row: &Value| {
                row["cells"].as_array().into_iter().flatten().filter_map(Value::as_str).map(Text::new).collect()
            };
            let rows = self.rows.as_array().or(first["rows"].as_array()).filter(|rows| !rows.is_empty())?;
            Some(Argument::Table(rows.iter().map(cells).collect()))
        })
    }
}

impl Embedding {
    fn into_attachment(self) -> Option<Attachment> {
        let media_type = self.mime_type.as_deref().or(self.media["type"].as_str()).unwrap_or("text/plain");
        let data = self.data.as_str()?;
        // Older runners write text without encoding it. Treat it as base64 only if it has no spaces and decodes to
        // UTF-8.
        let is_text = |attachment: &Attachment| {
            !data.contains(' ')
                && matches!(&attachment.content, Content::Inline(bytes) if str::from_utf8(bytes).is_ok())
        };
        let decoded = Attachment::from_data_url(data)
            .or_else(|| Attachment::from_base64(media_type, data))
            .filter(|attachment| !media_type.starts_with("text/") || is_text(attachment));
        Some(scenario::attached(self.name, decoded.unwrap_or_else(|| Attachment::inline(media_type, data.into()))))
    }
}

#[cfg(test)]
mod tests {
    use crate::{
        model::{Run, Status, StepStatus},
        testing::import,
    };

    fn runs(elements: &str) -> Vec<Run> {
        let feature =
            r#""uri":"file:features\\beds.feature","keyword":"Feature","name":"Beds","tags":[{"name":"@soil"}]"#;
        import(&format!(r#"[{{{feature},"elements":[{elements}]}}]"#)).execution().runs.clone()
    }

    fn step(status: &str) -> String {
        format!(r#"{{"keyword":"When ","name":"it rains","result":{{"status":"{status}","duration":2000000}}}}"#)
    }

    #[test]
    fn steps_and_hooks_decide_the_status() {
        for (statuses, hook, status) in [
            (["passed", "passed"], "passed", Status::Passed),
            (["passed", "passed"], "failed", Status::Failed),
            (["failed", "skipped"], "passed", Status::Failed),
            (["undefined", "skipped"], "passed", Status::Broken),
            (["passed", "pending"], "passed", Status::Broken),
            (["passed", "skipped"], "passed", Status::Skipped),
        ] {
            let steps = statuses.map(step).join(",");
            let scenario = format!(r#"{{"name":"a","steps":[{steps}],"after":[{{"result":{{"status":"{hook}"}}}}]}}"#);
            assert_eq!(runs(&scenario)[0].status, status, "{statuses:?} {hook}");
        }
    }

    #[test]
    fn a_background_belongs_to_the_scenario_after_it() {
        let runs = runs(&format!(
            r#"{{"type":"background","steps":[{}]}},{{"type":"scenario","id":"beds;a;;3","name":"a","steps":[{}]}}"#,
            step("failed"),
            step("skipped")
        ));
        let [run] = &runs[..] else { panic!("{runs:?}") };
        assert_eq!(run.steps.iter().map(|step| step.status).collect::<Vec<_>>(), [StepStatus::Fail, StepStatus::Skip]);
        assert_eq!((run.title().as_ref(), run.status), ("a [example 2]", Status::Failed));
        assert_eq!((run.file.as_deref(), &*run.tags[0]), (Some("features/beds.feature"), "soil"));
        assert_eq!(run.duration.unwrap().millis(), 4);
    }

    #[test]
    fn a_screenshot_from_a_step_hook_stands_beside_its_step_and_a_typed_table_is_masked() {
        let runs = runs(
            r#"{"name":"a","steps":[{"keyword":"When ","name":"I enter:","rows":[{"cells":["pin","4711"]}],
            "result":{"status":"passed"},"output":["dug"],
            "after":[{"result":{"status":"passed"},"embeddings":[{"mime_type":"image/png","data":"AAEC"}]}]}]}"#,
        );
        let [step] = &*runs[0].steps else { panic!("{runs:?}") };
        assert_eq!((step.attachments.len(), step.attachments[0].size), (1, Some(3)));
        assert_eq!((step.typed_value.as_deref(), runs[0].stdout.as_deref()), (Some("[masked]"), Some("dug")));
    }
}
