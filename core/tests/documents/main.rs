//! Each kind of report as HTML and as Markdown, compared with the snapshots beside this file.

#![allow(clippy::unwrap_used)]

use std::sync::Arc;

use serde_json::json;
use testprint_core::{
    AnyReport, Assets, Export, ExportOptions, Format, ImportOptions, Report, Serial, Settings, Shard, Tree,
    history::ExecutionSummary,
    management::{Management, ManagementOptions},
    model::{RequirementList, Timestamp},
    release::{Release, ReleaseOptions},
};

/// Has every part that a report of one execution can show.
const EXECUTION: &str = include_str!("execution.json");

/// Would end an element, an attribute, a table cell or a code span, or start a link or a mention.
const HOSTILE: &str = "</style></title></pre><img src=x onerror=y>\"'`` ``` | **b** [l](x) @team #12 &amp;";

#[test]
fn an_execution() {
    snapshots("execution", &execution(EXECUTION, None));
}

#[test]
fn one_run() {
    snapshots("run", &execution(EXECUTION, Some("Places an order")));
}

#[test]
fn an_inconclusive_execution() {
    let results = r#"{ "name": "Crashed", "exitCode": 139, "runs": [{ "name": "Signs in", "status": "passed" }] }"#;
    snapshots("inconclusive", &execution(results, None));
}

#[test]
fn a_release() {
    snapshots("release", &release(&history("Checkout", false), None));
}

#[test]
fn a_verification_report() {
    let list = "ID,Title,Description,Parent,Risk\nREQ-1,Checkout,,,\nREQ-2,Pays,By card,REQ-1,B\nREQ-3,Ships,,REQ-1,A\n\
                REQ-4,Refunds,,,\nREQ-6,Prints,,,\n";
    snapshots("verification", &release(&history("Checkout", true), Some(list)));
}

#[test]
fn a_management_report() {
    snapshots("management", &management(&history("Checkout", false)));
}

#[test]
fn hostile_text_in_an_execution() {
    snapshots("hostile", &execution(&hostile_results(), None));
}

#[test]
fn hostile_text_makes_no_element_attribute_or_link_in_any_report() {
    let (results, history) = (hostile_results(), history(HOSTILE, true));
    let list = format!("ID,Title,Description,Risk\nREQ-2,\"{0}\",\"{0}\",\"{0}\"", HOSTILE.replace('"', "\"\""));
    let reports = [
        execution(&results, None),
        execution(&results, Some("team")),
        release(&history, Some(&list)),
        management(&history),
    ];
    for Documents { html, markdown } in reports {
        assert!(html.contains("&lt;img src=x onerror=y"));
        for markup in ["<img src=x", "<script>alert", "href=\"javascript:", "y>\"'"] {
            assert!(!html.contains(markup), "{markup}");
        }
        assert_eq!(["</style>", "</title>"].map(|end| html.matches(end).count()), [1, 1]);
        assert!(markdown.contains("onerror=y"));
    }
}

fn hostile_results() -> String {
    let narrative = "<script>alert(1)</script>\n\n<img src=x> ![remote](https://example.com/a.png) [bad](javascript:x)";
    let run = json!({
        "name": HOSTILE,
        "status": "failed",
        "suite": [HOSTILE],
        "failure": { "message": format!("# {HOSTILE}"), "trace": format!("```\n{HOSTILE}\n```"), "expected": HOSTILE, "actual": "x" },
        "steps": [{ "title": HOSTILE, "status": "FAIL", "attachments": [{ "name": HOSTILE, "path": "shot.png" }] }],
        "links": [{ "kind": HOSTILE, "url": "javascript:x" }, { "url": "https://example.com/?a=\"b\"&c" }],
        "variables": [{ "name": HOSTILE, "value": HOSTILE }],
        "narrative": { "markdown": narrative },
    });
    json!({ "name": HOSTILE, "environment": HOSTILE, "buildUrl": "javascript:x", "runs": [run] }).to_string()
}

/// Three executions of two releases, with a regression, a fix, a known issue, a flaky, a new and a removed test.
fn history(name: &str, names_requirements: bool) -> Vec<Arc<Report>> {
    let executions = [
        ("v1", 19, [("Pays", "passed"), ("Ships", "failed"), ("Refunds", "failed"), ("Faxes", "passed")]),
        ("v2", 20, [("Pays", "passed"), ("Ships", "passed"), ("Refunds", "failed"), ("Wraps", "failed")]),
        ("v2", 26, [("Pays", "failed"), ("Ships", "passed"), ("Refunds", "failed"), ("Wraps", "passed")]),
    ];
    let run = |(test, status)| {
        let failure = (status == "failed").then(|| json!({ "message": format!("{name}: expected 1 but was 2") }));
        let number =
            ["Pays", "Ships", "Refunds", "Wraps"].iter().position(|own| *own == test).filter(|_| names_requirements);
        let tags = Vec::from_iter(number.map(|number| format!("REQ-{}", number + 2)));
        json!({ "name": test, "suite": [name], "status": status, "durationMs": 1500, "failure": failure, "tags": tags })
    };
    let report = |(release, day, tests): (_, u8, [_; 4])| {
        let (start, runs) = (format!("2026-10-{day}T08:00:00Z"), tests.map(run));
        let results =
            json!({ "name": name, "release": release, "environment": "Staging", "startedAt": start, "runs": runs });
        Arc::new(import(&results.to_string()))
    };
    executions.map(report).into()
}

struct Documents {
    html: String,
    markdown: String,
}

fn execution(results: &str, test: Option<&str>) -> Documents {
    documents((&import(results)).into(), &ExportOptions { test: test.map(String::from), ..options() })
}

/// The report on `v2`. With a `list` in CSV, it has the appendix too.
fn release(reports: &[Arc<Report>], list: Option<&str>) -> Documents {
    let (settings, options) = (settings(), options());
    let list = list.map(|csv| RequirementList::read(&[("list.csv", csv.as_bytes())], &settings).unwrap());
    let asked = ReleaseOptions { release: "v2".into(), appendix: list.is_some(), ..ReleaseOptions::default() };
    let mut release = Release::new(asked, list.as_ref(), &settings, &options).unwrap();
    reports.iter().enumerate().for_each(|(origin, report)| release.add(report, origin));
    let reload = |execution: &ExecutionSummary| Ok(reports[execution.origin].clone());
    documents(AnyReport::Release(&release.finish().unwrap(), &reload), &options)
}

fn management(reports: &[Arc<Report>]) -> Documents {
    let (asked, options) = (ManagementOptions { from: None, to: None, appendix: true }, options());
    let mut management = Management::new(asked, options.zone).unwrap();
    reports.iter().enumerate().for_each(|(origin, report)| management.add(report, origin));
    let reload = |_: &_| panic!("only JUnit reads the executions again");
    documents(AnyReport::Management(&management.finish(), &reload), &options)
}

fn documents(report: AnyReport, options: &ExportOptions) -> Documents {
    let export = Export { options, settings: &settings(), assets: &Screenshot, workers: &Serial };
    let [html, markdown] = [Format::Html, Format::Markdown].map(|format| {
        let mut bytes = Vec::new();
        export.write(report, format, &mut bytes).unwrap();
        String::from_utf8(bytes).unwrap()
    });
    Documents { html, markdown }
}

fn import(results: &str) -> Report {
    let shard = Shard::read("results.json", results.as_bytes(), &settings(), &Serial);
    Report::import(vec![shard], &Screenshot, ImportOptions::default(), options().now, &settings(), &Serial).unwrap()
}

fn settings() -> Settings {
    Settings::parse("[[known-issues]]\ntest = 'Refunds'\nlink = 'https://tracker.example.com/SHOP-12'").unwrap()
}

fn options() -> ExportOptions {
    ExportOptions::at(Timestamp::parse("2026-10-27T09:20:11Z").unwrap())
}

/// An input whose only attachment is `shot.png`.
struct Screenshot;

impl Assets for Screenshot {
    fn file(&self, path: &str) -> Option<Vec<u8>> {
        (path == "shot.png").then(|| include_bytes!("shot.png").into())
    }
}

impl Tree for Screenshot {
    fn size(&self, path: &str) -> Option<u64> {
        self.file(path).map(|bytes| bytes.len() as u64)
    }
}

fn snapshots(name: &str, Documents { html, markdown }: &Documents) {
    insta::with_settings!({ prepend_module_to_snapshot => false, omit_expression => true }, {
        for (extension, text) in [("html", &readable(html)), ("md", markdown)] {
            insta::assert_snapshot!(format!("{name}.{extension}"), text.replace(env!("CARGO_PKG_VERSION"), "VERSION"));
        }
    });
}

/// Leaves out what is the same in every page or means nothing to a reader, and gives each row and shape a line.
fn readable(html: &str) -> String {
    // The rule for the printed page stays, as it has the report's own words.
    let left_out = [
        ("<style>\n", "@page{size:"),
        ("counter(pages)}}\n", "</style>"),
        ("<script>", "</script>"),
        ("'sha256-", "'"),
        (";base64,", "\""),
    ];
    let html = left_out.iter().fold(html.into(), |html: String, (start, end)| without(&html, start, end));
    let line_starts = ["<tr", "<dt", "<li>", "<li ", "<button", "<rect", "<circle", "<path", "<text"];
    line_starts.iter().fold(html, |html, tag| html.replace(&format!(">{tag}"), &format!(">\n{tag}")))
}

/// Puts an ellipsis in place of all that lies between `start` and `end`.
fn without(text: &str, start: &str, end: &str) -> String {
    let Some((before, rest)) = text.split_once(start) else { return text.into() };
    format!("{before}{start}…{}", without(&rest[rest.find(end).unwrap()..], start, end))
}
