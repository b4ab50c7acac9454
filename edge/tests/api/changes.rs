//! An execution is compared with the main branch's latest in its suite.

use crate::support::*;

fn gate_with(client: &Client, id: &str, rules: Value) -> Value {
    client.post(&format!("/api/executions/{id}/gate"), rules).json()
}

/// Publishes the file, and gives the gate on new failures.
fn gate(client: &Client, query: &str, file: String) -> Value {
    client.server.clock.advance(MINUTE);
    gate_with(client, &client.publish(query, file), json!({}))["gate"].clone()
}

#[test]
fn only_the_main_branch_excuses_a_failure() {
    let admin = TestServer::start().admin();
    assert_eq!(gate(&admin, "", on_branch("fix", 1, "a- b+")), 1);
    assert_eq!(gate(&admin, "", on_branch("fix", 2, "a- b+")), 1, "a second try");
    assert_eq!(gate(&admin, "", on_branch("MAIN", 3, "a- b+")), 1, "the first of the main branch");
    assert_eq!(gate(&admin, "commit=c3", on_branch("main", 4, "a- b+")), 1, "its second try");
    assert_eq!(gate(&admin, "", on_branch("main", 5, "a- b+")), 0);
    assert_eq!(gate(&admin, "", on_branch("fix", 1, "a- b+")), 0, "the first again, which started before all of those");
    assert_eq!(gate(&admin, "", on_branch("fix", 6, "a- b-")), 1);
    assert_eq!(gate(&admin, "environment=Staging", on_branch("fix", 7, "a- b+")), 1, "another suite");
    assert_eq!(gate(&admin, "", on_branch("main", 8, "")), 3);
    assert_eq!(gate(&admin, "", on_branch("fix", 9, "a- b+")), 0, "the main branch's latest executed nothing");
    assert_eq!(gate(&admin, "", on_branch("main", 10, "a+ b+")), 0);
    assert_eq!(gate(&admin, "", on_branch("fix", 11, "a- b+")), 1);
    for minute in [12, 13] {
        assert_eq!(gate(&admin, "", on_branch("", minute, "a- b+")), 1, "no branch");
    }
    admin.publish("commit=c5", on_branch("main", 14, "a- b+"));
    assert_eq!(gate(&admin, "", on_branch("fix", 15, "a- b+")), 1, "an old commit of the main branch ran again");
}

#[test]
fn the_settings_of_the_server_and_of_the_publisher_both_apply() {
    let settings = "baseline.main-branch = 'trunk'\nknown-issues = [{ test = 'a', link = 'x' }]";
    let admin = TestServer::with_settings(settings).admin();
    admin.publish("", on_branch("trunk", 1, "a+ b+ c- d+"));
    admin.publish("", on_branch("main", 2, "a+ b- c+ d+"));
    let id = admin.publish("", on_branch("fix", 3, "a- b- c- d+"));
    let counts = |rules| string(&gate_with(&admin, &id, rules)["counts"]);
    assert_eq!(counts(json!({ "mainBranch": "main" })), "1 new failure, 1 accepted, 1 still failing");
    let known = json!({ "knownIssues": [{ "test": "b", "link": "y", "until": "2999-01-01" }] });
    assert_eq!(counts(known), "No new failures, 2 accepted, 1 still failing");
}

#[test]
fn an_execution_keeps_the_baseline_that_it_had_unless_another_is_named() {
    let server = TestServer::start();
    let admin = server.admin();
    let first = admin.publish("", on_branch("main", 1, "a+ b+"));
    let id = admin.publish("", on_branch("fix", 2, "a- b+"));
    server.clock.advance(MINUTE);
    let later = admin.publish("", on_branch("main", 3, "a- b+"));
    for (query, baseline, new) in [("?baseline=main".into(), &first, 1), (format!("?baseline={later}"), &later, 0)] {
        let changes = admin.execution(&id, &format!("/changes{query}")).json();
        assert_eq!((&string(&changes["baseline"]["id"]), each(&changes["new"], "name").len()), (baseline, new));
        assert_eq!(admin.execution(&id, &format!("/export.json{query}")).json()["data"]["changes"], changes);
    }
    assert_eq!(admin.execution(&id, "/export.json").json()["data"].get("changes"), None);
    admin.execution(&id, "/changes?baseline=other").error(404);
    admin.delete(&format!("/api/executions/{first}")).ok();
    assert_eq!(admin.execution(&id, "/changes").json()["baseline"], Value::Null);
}

#[test]
fn an_execution_that_is_open_is_neither_compared_nor_a_baseline() {
    let admin = TestServer::start().admin();
    let open = admin.open(json!({ "key": "1", "jobs": 2, "labels": { "name": "Smoke", "branch": "main" } }));
    admin.send_shard(&open, "first", on_branch("main", 1, "a- b+")).ok();
    admin.execution(&open, "/summary").ok();
    assert_eq!(admin.execution(&open, "/changes").error(409).code, "not-finished");
    assert_eq!(gate(&admin, "", on_branch("fix", 2, "a- b+")), 1);
    admin.send_shard(&open, "second", on_branch("main", 1, "c+")).ok();
    assert_eq!(gate(&admin, "", on_branch("fix", 3, "a- b+")), 0);
}

#[test]
fn one_jobs_old_failure_does_not_explain_another_jobs_crash() {
    let admin = TestServer::start().admin();
    admin.publish("", on_branch("main", 1, "a- b- c+"));
    let id = admin.open(json!({ "key": "1", "jobs": 2, "labels": { "name": "Smoke", "branch": "fix" } }));
    for (job, code, tests) in [("first", 1, "a-"), ("second", 137, "b- c+")] {
        let mut file: Value = serde_json::from_str(&on_branch("fix", 2, tests)).unwrap();
        file["data"]["exitCode"] = code.into();
        admin.send_shard(&id, job, file.to_string()).ok();
    }
    let answer = gate_with(&admin, &id, json!({}));
    assert_eq!(answer["gate"], 3);
    assert_contains(&string(&answer["comment"]), "status 137");
}

#[test]
fn private_tests_are_compared_only_for_their_owner_and_are_never_in_a_comment() {
    let server = TestServer::start();
    let (owner, other) = (server.admin().add_user("Owner", "publisher").client, server.admin());
    owner.publish("", on_branch("main", 1, "zebra-old- zebra-new+ zebra-gone+ a+"));
    let id = owner.publish("", on_branch("fix", 2, "zebra-old- zebra-new- zebra-added+ a+"));
    for rest in [
        "/changes",
        "/changes/page",
        "/report.html?baseline=main",
        "/export.json?baseline=main",
        "/report.csv?baseline=main",
    ] {
        assert_eq!(
            [&owner, &other].map(|client| client.execution(&id, rest).text().contains("zebra")),
            [true, false],
            "{rest}"
        );
    }
    let answers = [&owner, &other].map(|client| gate_with(client, &id, json!({})));
    assert_eq!(
        each(&json!(answers), "counts"),
        ["1 new failure, 1 still failing, 1 added, 1 removed", "2 new failures"]
    );
    assert!(!json!(answers).to_string().contains("zebra"));
    assert!(!owner.execution(&id, "/changes/comment.md").text().contains("zebra"));

    // Another publisher cannot learn the results of a private execution by comparing with it.
    owner.publish("private=true", on_branch("main", 3, "a- b+"));
    let guess = other.publish("", on_branch("fix", 4, "a- b+"));
    assert_eq!(gate_with(&other, &guess, json!({}))["counts"], "1 new failure, 2 added");
}
