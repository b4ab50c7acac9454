//! Small result files, and a result file with its attachments, sent as `testprint publish` sends them.

use std::collections::BTreeMap;

use base64::{Engine, prelude::BASE64_STANDARD};
use serde_json::{Value, json};
use testprint_core::{
    ImportOptions, Report, Serial, Settings, Shard, Tree,
    model::{Attachment, Text, Timestamp},
    store::{Privacy, StoredFile},
};
use testprint_edge::protocol::{PART, STORED, Span};

use super::{Answer, Client};

/// Red, 1 by 1.
pub fn png() -> Vec<u8> {
    let encoded = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAIAAACQd1PeAAAADElEQVR4nGP4z8AAAAMBAQDJ/pLvAAAAAElFTkSuQmCC";
    BASE64_STANDARD.decode(encoded).unwrap()
}

/// The same image, with a text chunk of `padding` bytes before its end.
pub fn large_png(padding: usize) -> Vec<u8> {
    let mut bytes = png();
    let end = bytes.split_off(bytes.len() - 12);
    let chunk = [&b"tEXt"[..], &vec![0; padding]].concat();
    [&bytes[..], &(padding as u32).to_be_bytes(), &chunk, &crc32fast::hash(&chunk).to_be_bytes(), &end].concat()
}

pub fn junit(name: &str, inside: &str) -> String {
    format!(r#"<testsuite name="suite"><testcase name="{name}">{inside}</testcase></testsuite>"#)
}

pub fn passing(name: &str) -> String {
    junit(name, "")
}

pub fn failing(name: &str) -> String {
    junit(name, r#"<failure message="wrong"/>"#)
}

pub fn printing(name: &str, output: &str) -> String {
    junit(name, &format!("<system-out>{output}</system-out>"))
}

pub fn cut_off_file() -> String {
    passing("cut off").replace("</testsuite>", "</te")
}

/// A result file in testprint's JSON, with these fields of an execution.
pub fn json_file(data: &Value) -> String {
    json!({ "schema": "testprint.execution/1", "data": data }).to_string()
}

/// The fields of an execution, and the files beside its result file.
#[derive(Clone)]
pub struct Folder {
    results: Value,
    files: BTreeMap<String, Vec<u8>>,
}

/// A folder, ready to be sent.
pub struct Packed {
    /// The id of the results.
    pub content: String,
    pub holds_private: bool,
    pub pack: Vec<u8>,
    pub shard: Vec<u8>,
}

impl Folder {
    pub fn new(results: Value) -> Self {
        Self { results, files: BTreeMap::new() }
    }

    /// One passing test that names these attachments.
    pub fn attaching(paths: &[&str]) -> Self {
        let attachments: Vec<_> = paths.iter().map(|path| json!({ "path": path })).collect();
        Self::new(json!({ "runs": [{ "name": "attaches", "status": "passed", "attachments": attachments }] }))
    }

    /// One test with `shot.png`, and a log. `fields` are those of the execution.
    pub fn with_screenshot(status: &str, mut fields: Value) -> Self {
        fields["log"] = "the runner said so".into();
        fields["runs"] = json!([{ "name": "shows", "status": status, "attachments": [{ "path": "shot.png" }] }]);
        Self::new(fields).file("shot.png", png())
    }

    /// One that no test names is sent as a page of another tool's report is.
    pub fn file(mut self, path: &str, bytes: impl Into<Vec<u8>>) -> Self {
        self.files.insert(path.into(), bytes.into());
        self
    }

    pub fn pack(&self) -> Packed {
        let (settings, now) = (Settings::default(), Timestamp::parse("2026-10-27T09:00:00Z").unwrap());
        let shard = Shard::read("results.json", json_file(&self.results).as_bytes(), &settings, &Serial);
        let mut report = Report::import(vec![shard], self, ImportOptions::default(), now, &settings, &Serial).unwrap();
        let (mut pack, mut places) = (Vec::new(), BTreeMap::new());
        for (path, bytes) in &self.files {
            places.insert(&**path, Span { offset: pack.len() as u64, length: bytes.len() as u64 }.to_string());
            pack.extend_from_slice(bytes);
        }
        let is_attached = |path: &str| report.attachments().iter().any(|file| file.content.file() == Some(path));
        let pages = places.iter().filter(|(path, _)| !is_attached(path)).map(|(path, place)| StoredFile {
            path: Text::new(path),
            media_type: Attachment::media_type_of(path).map(Text::new),
            place: place.clone(),
            public: false,
        });
        let pages = pages.collect();
        report.relocate(|attachment| places.get(attachment.content.file()?).cloned());
        let (content, holds_private) = (report.id().to_string(), report.private_counts().total > 0);
        Packed { content, holds_private, pack, shard: report.store(pages, Privacy::AsStated, &Serial) }
    }
}

impl Tree for Folder {
    fn size(&self, path: &str) -> Option<u64> {
        self.files.get(path).map(|bytes| bytes.len() as u64)
    }
}

impl Client {
    /// Gives the execution's id.
    #[track_caller]
    pub fn publish_folder(&self, folder: &Folder) -> String {
        let packed = folder.pack();
        let id = self.open(json!({ "content": packed.content, "holdsPrivate": packed.holds_private }));
        self.send_pack(&id, "results", &packed);
        self.send_packed_shard(&id, "results", &packed).field("id")
    }

    #[track_caller]
    pub fn send_pack(&self, id: &str, job: &str, packed: &Packed) {
        for (number, part) in packed.pack.chunks(PART as usize).enumerate() {
            self.put(&format!("/api/executions/{id}/packs/{job}{}/{number}", packed.pack.len()), part).ok();
        }
    }

    pub fn send_packed_shard(&self, id: &str, job: &str, packed: &Packed) -> Answer {
        let job = format!("{job}?pack={job}{size}&packSize={size}", size = packed.pack.len());
        self.header("content-type", STORED).send_shard(id, &job, &packed.shard[..])
    }
}

/// An execution of the suite `Smoke` that started `minute` minutes into a day. Each word of `tests` is a name, and then `+` for
/// a pass, `-` for a failure or `~` for a pass on a retry. A test whose name starts with `zebra` is private.
pub fn on_branch(branch: &str, minute: i64, tests: &str) -> String {
    let run = |word: &str| {
        let (name, sign) = word.split_at(word.len() - 1);
        let failed = json!({ "status": "failed", "failure": { "message": format!("{name} went wrong") } });
        let mut run = match sign {
            "-" => failed,
            "~" => json!({ "status": "passed", "attempts": [failed] }),
            _ => json!({ "status": "passed" }),
        };
        (run["name"], run["private"]) = (name.into(), name.starts_with("zebra").into());
        run
    };
    let start = Timestamp::from_clock(Timestamp::parse("2026-10-01").unwrap().millis() + minute * 60_000);
    let runs: Vec<_> = tests.split_whitespace().map(run).collect();
    json_file(
        &json!({ "name": "Smoke", "branch": branch, "commit": format!("c{minute}"), "startedAt": start, "runs": runs }),
    )
}
