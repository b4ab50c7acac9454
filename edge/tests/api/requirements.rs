//! A release's list of requirements, and the reports that use it.

use futures_util::future::join;
use testprint_core::{Settings, Zone, digest};
use testprint_edge::Config;

use crate::support::*;

const ADDRESS: &str = "/api/releases/v1/requirements";
const ONE: &str = "ID,Title\nSRS-1,Stops on occlusion\n";
const TWO: &str = "ID,Title\nSRS-1,Stops on occlusion\nSRS-2,Logs each change\n";

fn with_passing_test(server: &TestServer) -> Client {
    server.admin().publish("release=v1", passing("SRS-1 stops"));
    server.admin()
}

fn statuses(client: &Client) -> Vec<Value> {
    each(&client.get("/api/releases/v1/report").json()["requirements"], "status")
}

fn form(files: &[(&str, &str)]) -> String {
    let part = |(name, text): &(&str, &str)| {
        format!("--b\r\nContent-Disposition: form-data; name=\"file\"; filename=\"{name}\"\r\n\r\n{text}\r\n")
    };
    files.iter().map(part).collect::<String>() + "--b--\r\n"
}

#[test]
fn a_pipeline_uploads_it_before_the_first_execution_under_any_spelling_of_the_release() {
    let admin = TestServer::start().admin();
    let pipeline = admin.add_pipeline_token("publisher").client;
    admin.get(ADDRESS).error(404);
    let stored = pipeline.put("/api/releases/%20V1/requirements?filename=docs/srs.csv", TWO).json();
    assert_eq!(admin.get(ADDRESS).json(), stored);
    assert_eq!([&stored["count"], &stored["uploadedBy"]], [&json!(2), &json!("Pipeline")]);
    assert_eq!(each(&stored["files"], "path"), ["srs.csv"]);
    assert_eq!(each(&stored["files"], "sha256"), [digest::sha256(TWO.as_bytes()).as_str()]);

    pipeline.publish("release=1", passing("SRS-1 stops"));
    pipeline.publish("release=v2", passing("SRS-1 stops"));
    assert_eq!(statuses(&admin), ["verified", "uncovered"]);
    assert_eq!(["v1", "v2"].map(|release| admin.recommendation(release)), ["no-go", "go"]);
    for rest in ["page", "report.html", "report.csv", "export.json"] {
        assert_contains(&admin.get(&format!("/api/releases/v1/{rest}")).text(), "Logs each change");
    }
    admin.put("/api/releases/%20/requirements", ONE).error(400);
}

#[test]
fn several_files_are_one_list() {
    let admin = with_passing_test(&TestServer::start());
    let body = form(&[("system.md", "## SYS-1 Is safe\n"), ("software.csv", "ID,Title,Parent\nSRS-1,Stops,SYS-1")]);
    let stored = admin.header("content-type", "multipart/form-data; boundary=b").put(ADDRESS, body).json();
    assert_eq!(each(&stored["files"], "path"), ["system.md", "software.csv"]);
    assert_eq!(statuses(&admin), ["verified", "verified"]);
}

#[test]
fn a_bad_list_is_refused_with_its_place_and_the_earlier_one_stays() {
    let server = TestServer::with_settings("limits.result-file-mib = 1");
    let admin = with_passing_test(&server);
    let stored = admin.put(ADDRESS, TWO).json();
    let repeated = admin.put(&format!("{ADDRESS}?filename=srs.csv"), format!("{TWO}SRS-1,Again\n")).error(400);
    ["srs.csv", "SRS-1"].iter().for_each(|part| assert_contains(&repeated.message, part));
    for body in ["", "ID,Title\n", &passing("a")] {
        admin.put(ADDRESS, body).error(400);
    }
    let as_form = admin.header("content-type", "multipart/form-data; boundary=b");
    for body in [form(&[]), form(&[("a.csv", ONE), ("b.csv", ONE)]), form(&[("a.csv", ONE)]).replace("--b--", "")] {
        as_form.put(ADDRESS, body).error(400);
    }
    admin.header("content-length", "99").put(ADDRESS, ONE).error(400);
    admin.put(ADDRESS, ONE.repeat(40_000)).error(413);
    server.store.fail(Failure::WritesAfter(0));
    admin.put(ADDRESS, ONE).error(500);
    server.store.recover();
    assert_eq!((admin.get(ADDRESS).json(), statuses(&admin).len()), (stored, 2));
}

#[test]
fn it_is_read_and_masked_with_the_servers_settings() {
    let server = TestServer::with_settings("mask.patterns = ['ACME-[0-9]{4}']\nrequirements.prefix = 'SRS-'");
    let admin = with_passing_test(&server);
    admin.put(ADDRESS, "ID,Title\n1,Accepts the licence ACME-1234").ok();
    let report = admin.get("/api/releases/v1/export.json").text();
    assert_eq!((report.contains("Accepts the licence"), report.contains("ACME-1234")), (true, false));
    assert_eq!(statuses(&admin), ["verified"]);
}

#[test]
fn settings_that_name_a_list_are_refused() {
    let text = "requirements.files = 'srs.csv'";
    assert_contains(&TestServer::start().admin().put("/api/settings", text).error(400).hint, "/requirements");
    let error = Config::read(&|_| None, Settings::parse(text).unwrap(), Zone::default(), 64).err().unwrap();
    assert_contains(&error.cause, "requirements.files");
}

#[test]
fn a_share_link_follows_the_list() {
    let server = TestServer::start();
    let admin = with_passing_test(&server);
    let link = admin.share(json!({ "release": "v1" }));
    let shown =
        || ["Stops on occlusion", "Logs each change"].map(|it| server.anonymous().get(&link).text().contains(it));
    admin.put(ADDRESS, TWO).ok();
    assert_eq!(shown(), [true, true]);
    admin.put(ADDRESS, ONE).ok();
    assert_eq!(shown(), [true, false]);
    admin.delete(ADDRESS).ok();
    assert_eq!(shown(), [false, false]);
    admin.delete(ADDRESS).error(404);
}

#[test]
fn the_appendix_has_the_screenshots_and_only_a_links_maker_can_add_it() {
    let server = TestServer::start();
    let admin = server.admin();
    admin.publish("release=v0", passing("earlier"));
    admin.publish_folder(&Folder::with_screenshot("passed", json!({ "release": "v1" })));
    let has_image = |client: &Client, address: &str| client.get(address).text().contains("data:image/png");
    let html = ["", "?appendix=true"].map(|query| has_image(&admin, &format!("/api/releases/v1/report.html{query}")));
    assert_eq!(html, [false, true]);
    assert_contains(&admin.get("/api/releases/v1/page?appendix=true").text(), "/files/shot.png");
    let links = [false, true].map(|appendix| admin.share(json!({ "release": "v1", "appendix": appendix })));
    assert_eq!(links.map(|link| has_image(&server.anonymous(), &format!("{link}?appendix=true"))), [false, true]);
}

#[test]
fn the_print_server_gets_the_list_and_the_appendix() {
    let server = TestServer::with_config(|config| {
        (config.print_url, config.print_secret) = ("http://print.example.com".parse().ok(), Some("secret".into()));
        config.memory = 4 << 20;
    });
    let (printer, admin) = (server.start_print_server("secret"), server.admin());
    let folder = Folder::with_screenshot("passed", json!({ "release": "v1" })).file("shot.png", large_png(4 << 20));
    admin.publish_folder(&folder);
    admin.put(ADDRESS, TWO).ok();
    let address = "/api/releases/v1/report.pdf?appendix=true";
    assert!(admin.get(address).bytes() == server.restart(|_| {}).admin().get(address).bytes());
    assert_eq!((printer.log().len(), printer.store.keys().len()), (1, 0));
}

#[test]
fn a_large_page_arrives_whole_or_is_refused_with_what_would_fit() {
    let server = TestServer::start();
    let rows: String = (1..=3000).map(|number| format!("SRS-{number},{}\n", "働く".repeat(9))).collect();
    with_passing_test(&server).put(ADDRESS, format!("ID,Title\n{rows}")).ok();
    let page = server.admin().get("/api/releases/v1/page").field("html");
    assert_eq!(page.matches(&"働く".repeat(9)).count(), 2 * 3000 - 1);
    let small = server.restart(|config| config.memory = 8 << 20).admin();
    for rest in ["page", "report", "export.json"] {
        assert_contains(&small.get(&format!("/api/releases/v1/{rest}")).error(413).hint, "workbook");
    }
    small.get("/api/releases/v1/report.xlsx").ok();
}

#[test]
fn uploads_that_race_or_are_dropped_leave_one_whole_list_and_no_other_blob() {
    let mut calls = 1..100;
    let ended = calls.any(|calls| {
        let server = TestServer::start();
        let admin = with_passing_test(&server);
        server.clock.run(join(admin.request("PUT", ADDRESS, ONE), admin.request("PUT", ADDRESS, ONE)));
        let answer = server.clock.drop_after(calls, admin.request("PUT", ADDRESS, TWO));
        server.assert_no_orphaned_blobs();
        assert_eq!(admin.get(ADDRESS).json()["count"], statuses(&admin).len());
        admin.delete(ADDRESS).ok();
        server.assert_no_orphaned_blobs();
        assert_eq!(server.store.keys().len(), 1);
        answer.is_some()
    });
    assert!(ended);
}
