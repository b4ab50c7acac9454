use proptest::{collection::vec, option, prelude::*, sample::select};
use serde_json::{Value, json};

use crate::{
    Format,
    base::{Code, ExportOptions},
    ingest::ImportOptions,
    model::{ExecutionStatus, Labels},
    testing::{export, export_with, import, import_with, now},
};

/// Ordinary words, and all that cleaning and masking act on.
fn text() -> impl Strategy<Value = String> {
    let pieces = [
        "cart",
        " ",
        "\n",
        "\r\n",
        "\x1b[31m",
        "\"",
        "\\",
        "<&>",
        "価格",
        "🛒",
        "\0",
        "Authorization: Bearer s3cret-value\n",
        "s3cret-value",
        "password=abc ",
        "Test run",
    ];
    vec(select(pieces.to_vec()), 0..4).prop_map(|pieces| pieces.concat())
}

fn status() -> impl Strategy<Value = &'static str> {
    select(vec!["passed", "passed", "warning", "failed", "broken", "skipped", "cancelled", "running"])
}

fn time() -> impl Strategy<Value = Option<&'static str>> {
    option::of(select(vec!["2026-10-27T09:14:02.123456+01:00", "2026-10-28T00:00:00", "1970-01-01T00:00:00Z"]))
}

fn failure() -> impl Strategy<Value = Option<Value>> {
    option::of((text(), option::of(text()), option::of(select(vec!["locator", "other"]))).prop_map(|(message, other, class)| {
        json!({ "message": message, "trace": other, "expected": other, "class": class, "suggestion": { "text": message, "model": other } })
    }))
}

fn steps() -> impl Strategy<Value = Vec<Value>> {
    let step = || {
        (text(), select(vec!["PASS", "FAIL", "WARN", "SKIP", "HEAL"]), option::of(text()), 0..2, failure()).prop_map(|(title, status, value, retries, failure)| {
            json!({ "title": title, "status": status, "typedValue": value, "actual": value, "retries": retries, "failure": failure })
        })
    };
    vec((step(), vec(step(), 0..2)), 0..3).prop_map(|steps| {
        let nest = |(mut outer, inner): (Value, Vec<Value>)| {
            outer["steps"] = inner.into();
            outer
        };
        steps.into_iter().map(nest).collect()
    })
}

fn run() -> impl Strategy<Value = Value> {
    let part = || {
        (status(), failure(), steps(), text()).prop_map(|(status, failure, steps, text)| json!({ "status": status, "failure": failure, "steps": steps, "values": [{ "name": "a", "value": text }] }))
    };
    let attachment =
        select(vec!["shots/a.png", r"C:\b.webm", "https://example.com/c.zip", "data:image/png;base64,AAAA", "data:,x"]);
    (part(), vec(part(), 0..2), vec(part(), 0..3), vec(text(), 3), time(), option::of(0.0..1e9), vec(attachment, 0..2)).prop_map(|(mut run, attempts, rows, texts, start, number, files)| {
        let fields = json!({
            "name": texts[0], "suite": texts[1..], "className": texts[1], "variant": texts[2], "tags": texts, "stdout": texts[2],
            "startedAt": start, "durationMs": number, "cost": { "execution": number, "report": 0.1 }, "attempts": attempts, "rows": rows,
            "variables": [{ "name": "token", "value": texts[0] }], "links": [{ "url": texts[1] }], "narrative": { "markdown": texts[2] },
            "databaseChecks": [{ "name": "a", "status": "PASS", "columns": ["a", "secret"], "rows": [[null, texts[1]]] }],
            "attachments": files.iter().map(|path| json!({ "path": path })).collect::<Vec<_>>(),
        });
        run.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
        run
    })
}

fn execution() -> impl Strategy<Value = String> {
    let stated = option::of(select(vec!["passed", "failed", "error", "timeout"]));
    (vec(run(), 1..4), text(), time(), time(), option::of(-1..3), stated, any::<bool>()).prop_map(|(runs, text, start, end, exit_code, status, inconclusive)| {
        let data = json!({ "name": text, "release": text, "log": text, "startedAt": start, "endedAt": end, "exitCode": exit_code, "status": status, "inconclusive": inconclusive, "runs": runs });
        json!({ "schema": "testprint.execution/1", "data": data }).to_string()
    })
}

proptest! {
    #[test]
    fn export_import_export_changes_nothing(input in execution(), no_envelope: bool, one_run: bool) {
        let report = import(&input);
        let test = one_run.then(|| report.run_id(report.execution().runs.len() - 1).to_string());
        let options = ExportOptions { test, no_envelope, ..ExportOptions::at(now()) };
        let first = export_with(&report, Format::Json, &options);
        prop_assert_eq!(export_with(&import(&first), Format::Json, &options), first);
    }
}

#[test]
fn the_id_follows_results_labels_and_exit_code_and_nothing_else() {
    let id = |xml: &str, options| import_with(&[xml.as_bytes()], options).unwrap().id();
    let xml = "<testsuite><testcase name='a'/></testsuite>";
    let plain = id(xml, ImportOptions::default());
    assert_eq!(id(&xml.replace('>', ">\r\n"), ImportOptions::default()), plain);
    assert_ne!(id(&xml.replace("'a'", "'b'"), ImportOptions::default()), plain);
    assert_ne!(id(xml, ImportOptions { exit_code: Some(0), ..ImportOptions::default() }), plain);
    assert_ne!(
        id(
            xml,
            ImportOptions {
                labels: Labels { build: Some("7".into()), ..Labels::default() },
                ..ImportOptions::default()
            }
        ),
        plain
    );

    let imported_on_another_day =
        export(&import(xml), Format::Json).replace("2026-10-27", "2026-11-01").replace("\"digest\"", "\"other\"");
    assert_eq!(import(&imported_on_another_day).id(), plain);
}

#[test]
fn stated_bad_news_is_believed_and_stated_good_news_is_not() {
    use ExecutionStatus::*;
    for (fields, run, status) in [
        (r#""status": "timeout""#, "passed", Timeout),
        (r#""status": "failed""#, "passed", Error),
        (r#""inconclusive": true"#, "passed", Error),
        (r#""status": "passed", "counts": { "failed": 0 }"#, "failed", Failed),
    ] {
        let json =
            format!(r#"{{ "name": "a", {fields}, "runs": [{{ "name": "b", "status": "{run}", "newField": 1 }}] }}"#);
        assert_eq!(import(&json).verdict().status, status, "{fields}");
    }
}

#[test]
fn a_bad_export_is_refused_with_its_cause() {
    let envelope =
        |version, run| format!("{{\"schema\": \"acme.execution/{version}\", \"data\": {{\"runs\": [\n{run}]}}}}");
    for (json, code, cause) in [
        (envelope(2, ""), Code::UnsupportedVersion, "version 2"),
        (envelope(1, r#"{"name": "a"}"#), Code::Malformed, "1:2: missing field `status`"),
        (envelope(1, r#"{"name": "a", "status": "ok"}"#), Code::Malformed, "unknown variant `ok`"),
        (envelope(1, r#"{"name": "a", "status": "passed", "startedAt": "01/02/2024"}"#), Code::Malformed, "01/02/2024"),
        (envelope(1, "")[..40].into(), Code::Malformed, "cut off"),
    ] {
        let error = import_with(&[json.as_bytes()], ImportOptions::default()).unwrap_err();
        assert!(error.code == code && error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn the_published_schemas_are_those_of_the_types() {
    for (kind, schema) in super::schema::schemas() {
        let path = format!("{}/../docs/schema/{kind}-1.json", env!("CARGO_MANIFEST_DIR"));
        if std::env::var_os("UPDATE_SCHEMAS").is_some() {
            std::fs::write(&path, &schema).unwrap();
        }
        assert!(std::fs::read_to_string(&path).is_ok_and(|published| published == schema), "run ./task schema");
    }
}
