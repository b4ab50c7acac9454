//! A private test counts for everyone, and only its owner gets more of it. All that is private here says “zebra”.

use crate::support::*;

fn mixed_results() -> Value {
    let attachments = |path| json!([{ "path": path }]);
    json!({
        "release": "v2",
        "log": "zebra in the log",
        "suites": [{ "path": ["zebra suite"], "stdout": "zebra said" }],
        "runs": [
            { "name": "open test", "status": "failed", "attachments": attachments("open.txt") },
            {
                "name": "zebra test", "suite": ["zebra suite"], "status": "failed", "private": true,
                "failure": { "message": "zebra message" },
                "steps": [{ "title": "zebra step", "status": "FAIL", "attachments": attachments("zebra.png") }],
            },
            { "name": "zebra passes", "status": "passed", "private": true, "attachments": attachments("zebra-gone.png") },
        ],
    })
}

/// The owner, and an execution of theirs with private tests beside an open one.
fn publish_mixed(server: &TestServer) -> (Account, String) {
    let owner = server.admin().add_user("Owner", "publisher");
    let folder = Folder::new(mixed_results()).file("open.txt", "open").file("zebra.png", png());
    let id = owner.client.publish_folder(&folder.file("index.html", "<p>").file("zebra.js", ""));
    (owner, id)
}

#[test]
fn no_report_or_list_tells_others_of_it() {
    let server = TestServer::start();
    let ((owner, id), viewer) = (publish_mixed(&server), server.admin().add_pipeline_token("viewer"));
    let documents = ["/report.html", "/export.json", "/page"];
    let of_execution = ["", "/report.junit.xml", "/runs?show=", "/runs?search=zebra", "/suites", "/files", "/summary"];
    let mut addresses = Vec::new();
    addresses.extend(documents.iter().chain(&of_execution).map(|rest| format!("/api/executions/{id}{rest}")));
    addresses.extend(documents.iter().chain(&["/report"]).map(|rest| format!("/api/releases/v2{rest}")));
    let of_management = documents.iter().chain(&["/report.junit.xml"]);
    addresses.extend(of_management.map(|rest| format!("/api/management{rest}?appendix=true")));
    for address in addresses {
        // The owner goes first and last, so that nothing kept from one caller reaches the next.
        let clients = [&owner.client, &viewer.client, &server.admin(), &owner.client];
        let told = clients.map(|client| client.get(&address).text().contains("zebra"));
        assert_eq!(told, [true, false, false, true], "{address}");
    }
    for rest in documents {
        let open_run = viewer.client.get(&format!("/api/runs/{}{rest}", run_id(&id, 1))).text();
        assert_eq!((open_run.contains("open test"), open_run.contains("zebra")), (true, false));
    }
}

#[test]
fn it_verifies_nothing_for_others_and_neither_the_matrix_nor_the_appendix_tells_of_it() {
    let server = TestServer::start();
    let ((owner, _), admin) = (publish_mixed(&server), server.admin());
    let run = |name, status| json!({ "name": name, "status": status, "private": true, "tags": ["req:ZEBRA-9"] });
    let runs = [run("zebra SRS-1", "passed"), run("zebra SRS-2", "failed")];
    owner.client.publish("release=v2&name=Linked", json_file(&json!({ "runs": runs })));
    admin.put("/api/releases/v2/requirements", "ID,Title\nSRS-1,Stops\nSRS-2,Logs").ok();
    let statuses = |client: &Client| each(&client.get("/api/releases/v2/report").json()["requirements"], "status");
    assert_eq!([&owner.client, &admin].map(statuses), [["verified", "failed"], ["not-run", "failed"]]);

    let tells = |client: &Client, address: &str| client.get(address).text().to_lowercase().contains("zebra");
    for rest in ["report", "page", "report.html", "report.csv", "export.json"] {
        for query in ["", "?appendix=true"] {
            let address = format!("/api/releases/v2/{rest}{query}");
            assert_eq!([&owner.client, &admin].map(|client| tells(client, &address)), [true, false], "{address}");
        }
    }
    let has_image = |client: &Client, address: &str| client.get(address).text().contains("data:image/png");
    let address = "/api/releases/v2/report.html?appendix=true";
    assert_eq!([&owner.client, &admin].map(|client| has_image(client, address)), [true, false]);
    let link = owner.client.share(json!({ "release": "v2", "appendix": true }));
    assert_eq!((tells(&owner.client, &link), has_image(&owner.client, &link)), (false, false));
}

#[test]
fn for_others_its_routes_and_files_are_not_there() {
    let server = TestServer::start();
    let ((owner, id), admin) = (publish_mixed(&server), server.admin());
    let run = |number| format!("/api/runs/{}", run_id(&id, number));
    let of_run = ["", "/page", "/report.pdf", "/report.html", "/report.junit.xml", "/export.json"];
    let of_execution = ["log", "files/zebra.png", "files/zebra.js"].map(|rest| format!("/api/executions/{id}/{rest}"));
    for address in of_run.map(|rest| run(2) + rest).iter().chain(&of_execution) {
        owner.client.get(address).ok();
        admin.get(address).error(404);
    }
    admin.execution(&id, "/files/index.html").error(404);
    assert_eq!(admin.get(&run(2)).any_text(), admin.get(&run(9)).any_text());
    assert_eq!(admin.file_paths(&id), ["open.txt"]);
}

#[test]
fn it_counts_for_others_and_is_marked_for_its_owner() {
    let server = TestServer::start();
    let ((owner, id), admin) = (publish_mixed(&server), server.admin());
    assert_eq!(admin.record(&id)["counts"], owner.client.record(&id)["counts"]);
    assert_contains(&admin.execution(&id, "/report.html").text(), "2 private tests: 1 passed, 1 failed");
    let names = each(&admin.execution(&id, "/export.json").json()["data"]["runs"], "name");
    assert_eq!(names, ["open test", "Private test 1", "Private test 2"]);
    let release = admin.get("/api/releases/v2/report").json();
    assert_eq!(release["totals"]["failed"], 2);
    assert_eq!(each(&release["blockers"], "message").last().unwrap(), "1 private test fails.");

    let card = |client: &Client| client.list("")[0].clone();
    for field in ["hasOwnPrivateTests", "hasLog"] {
        assert_eq!([&card(&owner.client)[field], &card(&admin)[field]], [true, false]);
    }
    let rows = owner.client.execution(&id, "/runs?show=&search=zebra").json();
    assert_eq!(each(&rows["rows"], "private"), [true, true]);
}

#[test]
fn a_share_link_has_none_even_for_the_owner() {
    let (owner, id) = publish_mixed(&TestServer::start());
    for scope in [json!({ "execution": id }), json!({ "release": "v2" })] {
        let page = owner.client.get(&owner.client.share(scope)).text();
        assert_eq!((page.contains("open test"), page.contains("zebra")), (true, false));
    }
    owner.client.post("/api/shares", json!({ "run": run_id(&id, 2) })).error(404);
}

#[test]
fn the_address_of_the_owners_opened_page_gives_no_private_tests_attachment() {
    let server = TestServer::start();
    let (owner, id) = publish_mixed(&server);
    let page = format!("/api/executions/{id}/files/index.html");
    let address = owner.client.get(&page).header("location").to_owned();
    let status = |name| server.anonymous().get(&address.replace("index.html", name)).status;
    assert_eq!(["index.html", "zebra.js", "open.txt", "zebra.png"].map(status), [200, 200, 200, 404]);

    // A browser keeps the address that needs sign-in in its bar, and is sent back to it from the other.
    assert_contains(&server.session(&owner.secret).header("accept", "text/html").get(&page).text(), r#" src="/view/"#);
    assert_eq!(server.anonymous().header("sec-fetch-dest", "document").get(&address).header("location"), page);
}

#[test]
fn each_owner_gets_an_execution_which_their_personal_token_opens_too() {
    let admin = TestServer::start().admin();
    let owner = admin.add_user("Owner", "publisher").client;
    let [own, again, others] = [&owner, &owner, &admin].map(|client| client.publish("private=true", failing("zebra")));
    assert_eq!((own == again, own == others), (true, false));
    let is_told = |client: Client| client.execution(&own, "/export.json").text().contains("zebra");
    assert_eq!([owner.add_personal_token("viewer").client, admin].map(is_told), [true, false]);
}

#[test]
fn a_private_job_that_was_refused_or_cut_off_shows_neither_its_name_nor_its_text() {
    let admin = TestServer::start().admin();
    let owner = admin.add_user("Owner", "publisher").client;
    let id = owner.open(json!({ "key": "1", "job": "zebra began", "private": true }));
    owner.open(json!({ "key": "1", "job": "zebra gave up", "private": true, "refusal": "zebra.xml is cut off" }));
    owner.send_shard(&id, "zebra?private=true", "<testsuite><zebra").error(400);
    owner.send_shard(&id, "good", passing("a")).ok();
    assert_eq!(owner.finish(&id), "error");
    assert_contains(&admin.warnings(&id).concat(), "[private]");
    for rest in ["", "/summary", "/export.json", "/files", "/report.html"] {
        assert!(!admin.execution(&id, rest).text().contains("zebra"), "{rest}");
    }
}

#[test]
fn a_job_that_said_it_is_private_stays_so() {
    let admin = TestServer::start().admin();
    let owner = admin.add_user("Owner", "publisher").client;
    let id = owner.open(json!({ "key": "1", "job": "secret", "private": true }));
    owner.send_shard(&id, "secret", failing("zebra")).ok();
    owner.send_shard(&id, "open", passing("open test")).ok();
    assert_eq!(owner.finish(&id), "failed");
    let names = |client: Client| each(&client.execution(&id, "/export.json").json()["data"]["runs"], "name");
    assert_eq!([owner, admin].map(names), [["zebra", "open test"], ["Private test 1", "open test"]]);
}

#[test]
fn nobody_adds_to_anothers_private_execution_or_private_tests_to_anothers_open_one() {
    let admin = TestServer::start().admin();
    let owner = admin.add_user("Owner", "publisher").client;
    let private = owner.open(json!({ "key": "mine", "private": true }));
    admin.send_shard(&private, "job", passing("a")).error(403);
    admin.put(&format!("/api/executions/{private}/packs/a/0"), "x").error(403);
    admin.post(&format!("/api/executions/{private}/finish"), ()).error(403);

    let open = owner.open(json!({ "key": "ours" }));
    owner.send_shard(&open, "good", passing("a")).ok();
    admin.send_shard(&open, "job", json_file(&mixed_results())).error(403);
    assert_eq!(owner.finish(&open), "error");
}
