//! Reads a trace's events. `test.trace` has the test runner's steps. Each other `.trace` has one browser context's calls,
//! page snapshots and frames. All times are milliseconds on one clock, which starts with the worker.

use std::io::{BufRead, BufReader, Read, Seek};

use hashbrown::HashMap;
use memchr::memmem;
use serde::Deserialize;
use serde_json::Value;
use zip::ZipArchive;

use super::actions;
use crate::{
    base::settings::Limits,
    ingest::{
        formats::playwright::outcome::{Fault, Output},
        syntax::{UnpackBudget, json},
    },
    model::{Text, UnreadTrace},
};

/// The versions of the format that are known: those of Playwright 1.32 to 1.66.
const VERSIONS: core::ops::RangeInclusive<u32> = 4..=10;

const MAX_PASSWORDS: usize = 8;

#[derive(Default)]
pub struct Events {
    /// The test's file, line and titles.
    pub title: Option<Text>,
    pub browser: Option<Text>,
    /// In milliseconds since 1970.
    pub started_at: Option<f64>,
    pub steps: Vec<Action>,
    pub calls: Vec<Call>,
    pub frames: Vec<Frame>,
    pub errors: Vec<Fault>,
    pub output: [Output; 2],
}

/// A step or a call, from its `before` and `after` events.
#[derive(Clone, Default)]
pub struct Action {
    pub id: String,
    pub parent: Option<String>,
    /// A step's category, or a call's method.
    pub method: String,
    pub title: Option<Text>,
    pub subtitle: Option<Text>,
    /// Set on what Playwright's own viewer hides, such as the handling of a route.
    pub group: Option<Text>,
    pub params: Params,
    pub start: f64,
    pub end: Option<f64>,
    /// In early versions, only this links a call to its step.
    pub wall_time: Option<u64>,
    pub error: Option<Fault>,
    pub is_skipped: bool,
    pub attachments: Vec<File>,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub struct Params {
    pub selector: Value,
    pub url: Value,
    #[serde(alias = "text")]
    pub value: Value,
    pub key: Value,
    pub expected: Value,
}

#[derive(Clone, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct File {
    pub name: Option<Text>,
    pub content_type: Option<Text>,
    file: Option<String>,
    sha1: Option<String>,
}

/// A call to the browser.
#[derive(Default)]
pub struct Call {
    pub action: Action,
    pub class: String,
    pub step: Option<String>,
    pub page: Option<String>,
    /// It sent a click or keys to the page.
    pub has_input: bool,
    /// When it had found its element, and was about to do so.
    pub input_at: Option<f64>,
    /// The address of the page's main frame after the call.
    pub address: Option<String>,
    /// Whether the field that it typed into shows dots, if a snapshot tells.
    pub typed_into_password: Option<bool>,
    /// A snapshot has a password that was typed earlier in a field without dots, as after “Show password”.
    pub shows_password: bool,
}

pub struct Frame {
    pub page: String,
    pub entry: String,
    /// When it was on the screen or, failing that, when it arrived.
    pub time: f64,
}

/// The fields of every kind of event.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Event {
    r#type: String,
    version: u32,
    origin: String,
    browser_name: Option<Text>,
    call_id: String,
    parent_id: Option<String>,
    step_id: Option<String>,
    page_id: Option<String>,
    class: String,
    method: String,
    title: Option<Text>,
    api_name: Option<Text>,
    subtitle: Option<Text>,
    group: Option<Text>,
    #[serde(deserialize_with = "json::lenient")]
    params: Params,
    start_time: f64,
    end_time: f64,
    timestamp: f64,
    wall_time: Option<f64>,
    monotonic_time: Option<f64>,
    frame_swap_wall_time: Option<f64>,
    #[serde(deserialize_with = "json::lenient")]
    error: Option<Fault>,
    message: Option<Text>,
    attachments: Vec<File>,
    annotations: Vec<Value>,
    file: Option<String>,
    sha1: Option<String>,
    text: Option<String>,
    base64: Option<String>,
}

/// The fields of a page snapshot that stand before its content, or after it.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Snapshot {
    call_id: String,
    phase: Option<String>,
    snapshot_name: String,
    page_id: Option<String>,
    frame_url: Option<String>,
    timestamp: Option<f64>,
    is_main_frame: bool,
}

/// Reads one `.trace` entry.
struct Reader<'a> {
    events: &'a mut Events,
    is_runners: bool,
    indexes: HashMap<String, usize>,
    /// What the wall clock is ahead of the trace's.
    clock_offset: Option<f64>,
    /// The latest values that were typed into password fields, as JSON.
    passwords: Vec<String>,
}

impl Events {
    pub fn read<R: Read + Seek>(zip: &mut ZipArchive<R>, size: u64, limits: &Limits) -> Result<Self, UnreadTrace> {
        let name = |index| Some((String::from_utf8(zip.by_index_data(index).ok()?.name_raw().into()).ok()?, index));
        let mut entries: Vec<_> = (0..zip.len()).filter_map(name).collect();
        entries.retain(|(name, _)| name.ends_with(".trace") && !name.contains('/'));
        entries.sort();
        let (mut events, mut budget) = (Self::default(), UnpackBudget::new(size, limits));
        for (name, index) in &entries {
            let entry = zip.by_index(*index).map_err(|_| UnreadTrace::Damaged)?;
            let size = budget.charge(entry.size()).map_err(|_| UnreadTrace::TooLarge)?;
            let is_runners = name == "test.trace";
            let mut reader = Reader {
                events: &mut events,
                is_runners,
                indexes: HashMap::new(),
                clock_offset: None,
                passwords: Vec::new(),
            };
            let (mut text, mut line) = (BufReader::with_capacity(64 << 10, entry.take(size + 1)), String::new());
            while text.read_line(&mut line).map_err(|_| UnreadTrace::Damaged)? > 0 {
                reader.line(line.trim_end())?;
                line.clear();
            }
        }
        events.calls.sort_by(|a, b| a.action.start.total_cmp(&b.action.start));
        events.frames.sort_by(|a, b| a.time.total_cmp(&b.time));
        if entries.is_empty() { Err(UnreadTrace::NoTrace) } else { Ok(events) }
    }
}

impl File {
    /// The name of its entry in the zip.
    pub fn entry(&self) -> Option<String> {
        entry(self.file.as_deref(), self.sha1.as_deref())
    }
}

fn entry(file: Option<&str>, sha1: Option<&str>) -> Option<String> {
    file.map(String::from).or_else(|| Some(format!("resources/{}", sha1?)))
}

impl Reader<'_> {
    fn line(&mut self, line: &str) -> Result<(), UnreadTrace> {
        const UNUSED: [&str; 4] = ["log\"", "console\"", "event\"", "object\""];
        let kind = line.strip_prefix("{\"type\":\"").unwrap_or_default();
        if let Some(snapshot) = kind.strip_prefix("frame-snapshot\",\"snapshot\":") {
            self.snapshot(snapshot);
        } else if !line.is_empty() && !UNUSED.iter().any(|unused| kind.starts_with(unused)) {
            self.event(json::parse(&json::replace_lone_surrogates(line)).map_err(|_| UnreadTrace::Damaged)?)?;
        }
        Ok(())
    }

    fn event(&mut self, event: Event) -> Result<(), UnreadTrace> {
        let (events, index) = (&mut *self.events, self.indexes.get(&event.call_id).copied());
        match (&*event.r#type, index) {
            ("context-options", _) if !VERSIONS.contains(&event.version) => return Err(UnreadTrace::UnknownVersion),
            ("context-options", _) => {
                self.clock_offset = event.wall_time.zip(event.monotonic_time).map(|(wall, own)| wall - own);
                events.started_at = events.started_at.or(event.wall_time.filter(|_| event.origin == "testRunner"));
                events.title = events.title.take().or(event.title);
                events.browser = events.browser.take().or(event.browser_name.filter(|name| !name.is_empty()));
            }
            ("before", _) => self.begin(event),
            ("after", Some(index)) => {
                let action = if self.is_runners { &mut events.steps[index] } else { &mut events.calls[index].action };
                action.is_skipped = event.annotations.iter().any(|annotation| annotation["type"] == "skip");
                (action.end, action.error, action.attachments) = (Some(event.end_time), event.error, event.attachments);
            }
            ("input", Some(index)) if !self.is_runners => events.calls[index].has_input = true,
            ("screencast-frame", _) => {
                let entry = entry(event.file.as_deref(), event.sha1.as_deref()).unwrap_or_default();
                let shown_at = event.frame_swap_wall_time.or_else(|| time_in_name(&entry));
                let time = shown_at.zip(self.clock_offset).map(|(wall, offset)| wall - offset);
                // A browser on another machine has a clock of its own.
                let time = time.filter(|time| (-20.0..1000.0).contains(&(event.timestamp - time)));
                let page = event.page_id.unwrap_or_default();
                events.frames.push(Frame { page, entry, time: time.unwrap_or(event.timestamp) });
            }
            ("error", _) => events.errors.push(Fault { message: event.message, ..Fault::default() }),
            (stream @ ("stdout" | "stderr"), _) => {
                let output = &mut events.output[usize::from(stream == "stderr")];
                event.text.iter().for_each(|text| output.push(text, false));
                event.base64.iter().for_each(|text| output.push(text, true));
            }
            _ => {}
        }
        Ok(())
    }

    fn begin(&mut self, event: Event) {
        self.clock_offset = self.clock_offset.or(event.wall_time.map(|wall| wall - event.start_time));
        let Events { steps, calls, .. } = self.events;
        self.indexes.insert(event.call_id.clone(), if self.is_runners { steps.len() } else { calls.len() });
        let action = Action {
            id: event.call_id,
            parent: event.parent_id,
            method: event.method,
            title: event.title.or(event.api_name),
            subtitle: event.subtitle,
            group: event.group,
            params: event.params,
            start: event.start_time,
            wall_time: event.wall_time.map(|millis| millis as u64),
            ..Action::default()
        };
        if self.is_runners {
            steps.push(action);
        } else {
            calls.push(Call {
                action,
                class: event.class,
                step: event.step_id,
                page: event.page_id,
                ..Call::default()
            });
        }
    }

    /// Snapshots are most of a trace, and nest deeply, so their content is searched and not parsed.
    fn snapshot(&mut self, text: &str) -> Option<()> {
        let start = memmem::find(text.as_bytes(), b",\"html\":")?;
        let end = memmem::rfind(text.as_bytes(), b",\"viewport\":").filter(|end| *end > start)?;
        let snapshot: Snapshot = json::parse(&[&text[..start], text[end..].strip_suffix('}')?].concat()).ok()?;
        let call = self.events.calls.get_mut(*self.indexes.get(&snapshot.call_id).filter(|_| !self.is_runners)?)?;
        call.page = call.page.take().or(snapshot.page_id);
        if snapshot.phase.as_deref() == Some("action") || snapshot.snapshot_name.starts_with("input@") {
            call.input_at = snapshot.timestamp;
        }
        if snapshot.is_main_frame {
            call.address = snapshot.frame_url;
        }
        let content = &text[start..end];
        call.shows_password |= self.passwords.iter().any(|typed| fields_with(content, typed).any(|has_dots| !has_dots));
        let typed = Value::from(actions::typed_value(&call.action)?).to_string();
        let has_dots = fields_with(content, &typed).reduce(|a, b| a && b)?;
        call.typed_into_password = Some(has_dots);
        if has_dots && !self.passwords.contains(&typed) {
            self.passwords.truncate(MAX_PASSWORDS - 1);
            self.passwords.insert(0, typed);
        }
        Some(())
    }
}

/// For each field in a snapshot whose value is the JSON string `typed`, whether it shows dots.
fn fields_with(content: &str, typed: &str) -> impl Iterator<Item = bool> {
    const VALUE: &str = "\"__playwright_value_\":";
    let rests = memmem::find_iter(content.as_bytes(), VALUE)
        .filter_map(move |at| content[at + VALUE.len()..].strip_prefix(typed));
    rests.map(|rest| rest.split("}]").next().unwrap_or_default().contains("\"type\":\"password\""))
}

/// Older versions have the time of a frame only in its name, in seconds: `page@…-1799082171.317898.jpeg`.
fn time_in_name(entry: &str) -> Option<f64> {
    let seconds = entry.strip_suffix(".jpeg")?.rsplit_once('-')?.1;
    Some(seconds.parse::<f64>().ok().filter(|_| seconds.contains('.'))? * 1000.0)
}
