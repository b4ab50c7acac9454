use super::{Audience, Privacy, Stored};
use crate::{
    Format,
    analysis::{
        management::{Management, ManagementOptions},
        release::{Recommendation, Release, ReleaseOptions},
    },
    base::{Assets, Export, ExportOptions, NoFiles, Serial, Settings},
    ingest::{ImportOptions, Report, Shard},
    model::{Timestamp, WarningCode},
};

const NOW: i64 = 1_800_000_000_000;

struct Nothing;

impl Assets for Nothing {}

fn import(text: &str) -> Report {
    let (settings, now) = (Settings::default(), Timestamp::from_clock(NOW));
    let shards = vec![Shard::read("secret-results", text.as_bytes(), &settings, &Serial)];
    Report::import(shards, &NoFiles, ImportOptions::default(), now, &settings, &Serial).unwrap()
}

fn written(test: Option<String>, write: impl Fn(&Export, &mut Vec<u8>)) -> String {
    let options = ExportOptions { test, ..ExportOptions::at(Timestamp::from_clock(NOW)) };
    let mut bytes = Vec::new();
    write(
        &Export { options: &options, settings: &Settings::default(), assets: &Nothing, workers: &Serial },
        &mut bytes,
    );
    String::from_utf8(bytes).unwrap()
}

fn exports(report: &Report, test: Option<String>) -> [String; 3] {
    [Format::Json, Format::Junit, Format::Html]
        .map(|format| written(test.clone(), |export, sink| drop(export.write(report, format, sink).unwrap())))
}

fn reopened(bytes: &[u8], audience: Audience) -> Report {
    Stored::open(bytes).unwrap().report(bytes, audience, &Serial).unwrap()
}

fn many() -> String {
    let case =
        |n: usize| format!(r#"<testcase name="t{n}" classname="c{}">{}</testcase>"#, n / 7, ["", "<failure/>"][n % 2]);
    format!("<testsuite name='s'><system-out>said</system-out>{}</testsuite>", (0..200).map(case).collect::<String>())
}

#[test]
fn the_whole_and_each_run_export_as_they_did_before() {
    let (report, bytes) = (import(&many()), import(&many()).store(Vec::new(), Privacy::AsStated, &Serial));
    assert_eq!(exports(&reopened(&bytes, Audience::Others), None), exports(&report, None));
    for index in [0, 63, 64, 199] {
        let front = Stored::open(&bytes).unwrap().head_size() as usize;
        let stored = Stored::open(&bytes[..front]).unwrap();
        let range = stored.run_range(index).unwrap();
        let one = stored.run(index, &bytes[range.start as usize..range.end as usize], Audience::Others).unwrap();
        let id = Some(report.run_id(index).to_string());
        assert_eq!(exports(&one.unwrap(), id.clone()), exports(&report, id));
    }
    assert_eq!(Stored::open(&bytes).unwrap().run_range(200), None);
}

#[test]
fn no_damage_causes_a_panic_and_a_cut_is_noticed() {
    let bytes = import(&many()).store(Vec::new(), Privacy::AsStated, &Serial);
    let read = |bytes: &[u8]| Stored::open(bytes)?.report(bytes, Audience::Owner, &Serial);
    for at in (0..bytes.len()).step_by(7) {
        let mut changed = bytes.clone();
        changed[at] ^= 0x55;
        _ = read(&changed);
    }
    assert!(read(&bytes[..bytes.len() - 1]).is_err());
}

fn with_private(status: &str, day: u8) -> Vec<u8> {
    let text = format!(
        r#"{{"name":"Nightly","release":"v1","commit":"c{day}","startedAt":"2026-10-0{day}T00:00:00Z","log":"secret log",
        "warnings":[{{"message":"secret warning"}}],"suites":[{{"path":["secret suite"],"stdout":"secret"}}],"runs":[
        {{"name":"open","status":"passed"}},
        {{"name":"secret {}","status":"passed","private":true}},
        {{"name":"secret name","suite":["secret suite"],"status":"{status}","private":true,"tags":["secret"],
          "failure":{{"message":"secret message"}},"rows":[{{"status":"{status}","values":[{{"name":"secret"}}]}}]}}]}}"#,
        day
    );
    import(&text).store(Vec::new(), Privacy::AsStated, &Serial)
}

#[test]
fn others_get_the_counts_of_private_tests_and_nothing_else() {
    let bytes = with_private("failed", 1);
    let (own, other) = (reopened(&bytes, Audience::Owner), reopened(&bytes, Audience::Others));
    assert_eq!(other.verdict(), own.verdict());
    assert_eq!(other.execution().warnings[0].code(), WarningCode::Private);
    let [json, junit, html] = exports(&other, None);
    assert!(exports(&own, None).iter().all(|text| text.contains("secret name")));
    assert!([&json, &junit, &html].iter().all(|text| !text.contains("secret")));
    assert!(junit.contains(r#"name="Private test 2 [row 1]""#));
    assert!(html.contains("2 private tests") && !html.contains("Private test 1"));

    let stored = Stored::open(&bytes).unwrap();
    let range = stored.run_range(2).unwrap();
    assert!(stored.run(2, &bytes[range.start as usize..range.end as usize], Audience::Others).unwrap().is_none());
}

#[test]
fn a_private_test_decides_a_release_unnamed() {
    let (settings, options) = (Settings::default(), ExportOptions::at(Timestamp::from_clock(NOW)));
    for (statuses, want) in [(["passed", "failed"], Recommendation::NoGo), (["failed", "passed"], Recommendation::Go)] {
        let asked = ReleaseOptions { release: "v1".into(), ..ReleaseOptions::default() };
        let mut release = Release::new(asked, None, &settings, &options).unwrap();
        let mut management =
            Management::new(ManagementOptions { appendix: true, ..Default::default() }, options.zone).unwrap();
        for (day, status) in (1..).zip(statuses) {
            let report = reopened(&with_private(status, day), Audience::Others);
            release.add(&report, 0);
            management.add(&report, 0);
        }
        let (release, management) = (release.finish().unwrap(), management.finish());
        assert_eq!((release.recommendation, release.totals.total), (want, 4));
        assert_eq!((management.tests.len(), management.private_tests, management.totals.counts.total), (1, 3, 6));
        for format in [Format::Json, Format::Html] {
            let both = written(None, |export, sink| {
                export.write(crate::AnyReport::Release(&release, &|_| unreachable!()), format, sink).unwrap();
                export.write(crate::AnyReport::Management(&management, &|_| unreachable!()), format, sink).unwrap();
            });
            assert!(!both.contains("secret") && !both.contains("alias"), "{both}");
            assert_eq!(both.contains("1 private test fails"), want == Recommendation::NoGo);
        }
    }
}
