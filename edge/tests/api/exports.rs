//! From an address to a report: its name, its envelope, and the executions that it covers.

use std::sync::atomic::Ordering::Relaxed;

use testprint_edge::protocol::escaped;

use crate::support::*;

#[test]
fn each_export_is_a_named_download() {
    let admin = TestServer::start().admin();
    let id = admin.publish("release=v1", failing("a"));
    let run = run_id(&id, 1);
    let reports = [
        (format!("executions/{id}"), &*id),
        (format!("runs/{run}"), &run),
        ("releases/v1".into(), "release_v1"),
        ("management".into(), "management"),
    ];
    let files = [
        ("report.pdf", "application/pdf"),
        ("report.html", "text/html; charset=utf-8"),
        ("report.junit.xml", "application/xml; charset=utf-8"),
        ("export.json", "application/json"),
    ];
    for (path, name) in reports {
        for (file, media_type) in files.iter().filter(|(file, _)| !(name == "release_v1" && file.contains("junit"))) {
            let (answer, extension) = (admin.get(&format!("/api/{path}/{file}")), file.split_once('.').unwrap().1);
            assert_eq!(answer.header("content-disposition"), format!("attachment; filename=\"{name}.{extension}\""));
            assert_eq!(answer.header("content-type"), *media_type);
            assert_eq!(answer.header("content-length"), answer.bytes().len().to_string());
        }
    }
}

#[test]
fn a_releases_name_stays_text_in_an_address_and_a_header() {
    let (admin, release) = (TestServer::start().admin(), "rc/Größe \"2\"; x=%41");
    admin.publish(&format!("release={}", escaped(release)), passing("a"));
    let answer = admin.get(&format!("/api/releases/{}/export.json", escaped(release)));
    assert_eq!(answer.json()["data"]["release"], release);
    let exact = escaped(&format!("release_{}.json", release.replace('/', "_")));
    let disposition = format!("attachment; filename=\"release_rc_Gr__e__2___x__41.json\"; filename*=UTF-8''{exact}");
    assert_eq!(answer.header("content-disposition"), disposition);
}

#[test]
fn the_envelope_names_who_asked_and_when_and_its_data_is_the_record() {
    let server = TestServer::start();
    let (id, user) = (server.admin().publish("release=v1", passing("a")), server.admin().add_user("Lead", "viewer"));
    server.clock.advance(HOUR);
    let paths =
        [(format!("executions/{id}"), ""), (format!("runs/{}", run_id(&id, 1)), ""), ("releases/v1".into(), "/report")];
    for (path, record) in paths {
        let mut envelope = user.client.get(&format!("/api/{path}/export.json")).json();
        assert_eq!(envelope["generatedBy"], json!({ "kind": "user", "id": user.id, "name": "Lead" }));
        assert_eq!([&envelope["generatedAt"], &envelope["server"]["url"]], ["2026-10-27T10:00:00.000Z", ORIGIN]);
        if record.is_empty() {
            envelope["data"].as_object_mut().unwrap().retain(|field, _| !["url", "runs", "digest"].contains(&&**field));
        }
        assert_eq!(user.client.get(&format!("/api/{path}{record}")).json(), envelope["data"]);
    }
}

#[test]
fn a_pdf_is_the_same_whether_its_images_are_fetched_first_or_read_as_they_are_drawn() {
    let server = TestServer::start();
    let id = server.admin().publish_folder(&Folder::with_screenshot("failed", json!({})));
    let [fetched, drawn] = [false, true].map(|is_blocking| {
        server.store.is_blocking.store(is_blocking, Relaxed);
        server.admin().execution(&id, "/report.pdf").text()
    });
    assert!(fetched == drawn && drawn.contains("/Image"));
}

#[test]
fn the_previous_release_is_the_one_that_ran_before_unless_another_is_named() {
    let server = TestServer::start();
    for (release, file) in [("v1", failing("a")), ("v2", passing("a")), ("v3", passing("a"))] {
        server.admin().publish(&format!("release={release}"), file);
        server.clock.advance(DAY);
    }
    let fixed = |query| server.admin().get(&format!("/api/releases/{query}")).json()["fixed"].as_array().unwrap().len();
    assert_eq!(["v2/report", "v3/report", "v3/report?previous=1"].map(fixed), [1, 0, 1]);
}

#[test]
fn what_is_not_there_or_not_right_is_an_error_with_a_next_step() {
    let admin = TestServer::start().admin();
    let id = admin.publish("release=v1&environment=Staging", passing("a"));
    let error = |status, path: &str| admin.get(&format!("/api/{path}")).error(status);
    for path in ["executions/exec_00000000000000000000", "executions/x/report.pdf", "runs/1"] {
        error(404, path);
    }
    error(404, &format!("runs/{}/report.pdf", run_id(&id, 2)));
    error(404, "releases/v1/report?previous=v0");
    assert_contains(&error(404, "releases/v9/report?environment=Live").message, "no execution has the release");
    assert_eq!(error(404, "releases/v1/report?environment=Live").hint, "it ran in: Staging");

    let pdf = format!("executions/{id}/report.pdf");
    assert_contains(&error(400, &format!("{pdf}?tz=Mars/Olympus")).message, "IANA");
    assert_contains(&error(501, &format!("{pdf}?engine=chromium")).hint, "TESTPRINT_PRINT_URL");
    error(400, &format!("{pdf}?engine=word"));
    error(400, "management/report.pdf?from=2026-10-02&to=2026-10-01");
    error(400, "management/report.pdf?environment=Staging");
}
