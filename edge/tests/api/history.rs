//! The history of tests and suites.

use futures_util::future::join_all;
use testprint_edge::CallLimits;

use crate::support::*;

fn of_test(client: &Client, execution: &str, number: usize) -> Value {
    client.get(&format!("/api/runs/{}/history", run_id(execution, number))).json()
}

/// The first letter of each result, and a dot where there is none.
fn strip(history: &Value) -> String {
    let results = history["recent"].as_array().unwrap().iter();
    results
        .map(|result| result.as_str().map_or(".", |result| if result == "flaky" { "~" } else { &result[..1] }))
        .collect()
}

fn publish_on_main(client: &Client, all: &[&str]) -> Vec<String> {
    (0..).zip(all).map(|(minute, tests)| client.publish("", on_branch("main", minute, tests))).collect()
}

/// Makes the data look as if it had been stored before there was a history.
fn forget_history(server: &TestServer) {
    for statement in
        ["DELETE FROM history", "DELETE FROM test_lists", "UPDATE executions SET needs_history = 1, branch_key = NULL"]
    {
        server.database.query(statement);
    }
}

#[test]
fn a_test_has_its_runs_in_order_of_their_starts_whatever_its_place_in_them() {
    let admin = TestServer::start().admin();
    let last = admin.publish("", on_branch("main", 9, "b+ c+ a-"));
    let ids = publish_on_main(&admin, &["a~ b+", "b+ a+", "b+", "c+ a- b+"]);
    admin.publish("", on_branch("other", 5, "a+"));
    admin.publish("name=API", on_branch("main", 6, "a+"));
    let history = of_test(&admin, &last, 3);
    assert_eq!(strip(&history), "~p.ff");
    let runs = [(&ids[0], 1), (&ids[1], 2), (&ids[3], 2), (&last, 3)].map(|(id, number)| run_id(id, number));
    assert_eq!(each(&history["runs"], "runId"), runs);
    assert_eq!([&history["lastPass"]["commit"], &history["failingSince"]["commit"]], ["c1", "c3"]);
    assert_eq!(strip(&of_test(&admin, &ids[1], 2)), "~p");

    admin.delete(&format!("/api/executions/{}", ids[3])).ok();
    let history = of_test(&admin, &last, 3);
    assert_eq!((strip(&history), &history["failingSince"]["commit"]), ("~p.f".into(), &json!("c9")));
}

#[test]
fn a_branch_continues_the_history_that_the_main_one_had_when_it_began() {
    let admin = TestServer::start().admin();
    let published = [("main", "a+"), ("master", "a~"), ("fix", "a-"), ("main", "a+"), ("other", "a+"), ("fix", "a-")];
    let ids: Vec<_> = (0..)
        .zip(published)
        .map(|(minute, (branch, tests))| admin.publish("", on_branch(branch, minute, tests)))
        .collect();
    assert_eq!([3, 5].map(|index| strip(&of_test(&admin, &ids[index], 1))), ["p~p", "p~ff"]);
}

#[test]
fn the_start_of_a_long_failure_is_found_in_ten_calls() {
    let server = TestServer::start();
    let tests = |minute| {
        if minute == 70 {
            "b-"
        } else if minute < 20 && minute != 7 {
            "b- a+"
        } else {
            "b- a-"
        }
    };
    let ids = publish_on_main(&server.admin(), &(0..130).map(tests).collect::<Vec<_>>());
    let history = of_test(&server.admin(), &ids[129], 2);
    assert_eq!([&history["lastPass"]["commit"], &history["failingSince"]["commit"]], ["c19", "c20"]);
    assert_eq!(server.last_log_entry()["calls"], 9);
    let history = of_test(&server.admin(), &ids[129], 1);
    assert_eq!((&history["lastPass"], &history["failingSince"]["commit"]), (&Value::Null, &json!("c0")));
    server.admin().execution(&ids[129], "/history").ok();
    assert_eq!(server.last_log_entry()["calls"], 7);
    // Two lists of tests serve all of them.
    assert_eq!(server.database.query("SELECT count(*) AS lists FROM test_lists")[0]["lists"], 2);
}

#[test]
fn the_entry_that_a_suite_offers_quarantines_its_flakiest_test() {
    let admin = TestServer::start().admin();
    let ids = publish_on_main(&admin, &["a+ b~ c+ d+", "a~ b~ c- d+", "a+ b+ c- d+"]);
    let history = admin.execution(&ids[2], "/history").json();
    assert_eq!([each(&history["flakiest"], "name"), each(&history["failing"], "name")], [&["b", "a"][..], &["c"]]);
    admin.put("/api/settings", string(&history["knownIssueEntry"])).ok();
    let id = admin.publish("", on_branch("fix", 5, "a+ b- c- d+"));
    assert_eq!(admin.execution(&id, "/changes").json()["gate"], 0);
}

#[test]
fn executions_that_are_published_at_once_are_all_in_it() {
    let server = TestServer::start();
    let admin = server.admin();
    let request = |minute: i64| {
        let tests = if minute % 4 == 0 { format!("a- only{minute}+") } else { "a+".into() };
        admin.request("POST", "/api/executions", on_branch("main", minute % 8, &tests))
    };
    // Half of them are published twice.
    let ids: Vec<_> = server
        .clock
        .run(join_all([7, 0, 3, 5, 4, 1, 6, 2, 15, 11, 9, 10].map(request)))
        .iter()
        .map(|it| it.field("id"))
        .collect();
    assert_eq!(strip(&of_test(&admin, &ids[0], 1)), "fpppfppp");
}

#[test]
fn a_private_test_has_a_history_only_for_its_owner() {
    let server = TestServer::start();
    let (owner, other) = (server.admin().add_user("Owner", "publisher").client, server.admin());
    owner.publish("", on_branch("main", 0, "zebra~ a+"));
    owner.publish("private=true", on_branch("main", 1, "zebra- a-"));
    let id = owner.publish("", on_branch("main", 2, "zebra- a+"));
    for _ in ["as published", "as made from the stored reports"] {
        for rest in ["/history", "/history/page"] {
            assert_eq!(
                [&owner, &other].map(|client| client.execution(&id, rest).text().contains("zebra")),
                [true, false]
            );
        }
        assert_eq!(strip(&of_test(&owner, &id, 1)), "~ff");
        other.get(&format!("/api/runs/{}/history", run_id(&id, 1))).error(404);
        assert_eq!([&owner, &other].map(|client| strip(&of_test(client, &id, 2))), ["pfp", "p.p"]);
        assert_eq!(of_test(&other, &id, 2)["knownIssueEntry"], Value::Null);
        server.database.query("DELETE FROM history");
    }
}

#[test]
fn earlier_executions_gain_their_history_wherever_that_is_interrupted() {
    let server = TestServer::start();
    let ids = publish_on_main(&server.admin(), &["a+ b+", "a- b~", "a- b+ c+"]);
    let rows =
        || server.database.query("SELECT execution, test_list, failing, hex(results) FROM history ORDER BY execution");
    let (whole, history) = (rows(), server.admin().execution(&ids[2], "/history").json());
    for calls in 0.. {
        forget_history(&server);
        let restarted = server.restart(|_| {});
        let has_ended = server.clock.drop_after(calls, restarted.api().clean_up()).is_some();
        server.restart(|_| {}).clean_up();
        assert_eq!(rows(), whole, "after {calls} calls");
        assert_eq!(server.admin().execution(&ids[2], "/history").json(), history);
        if has_ended {
            return assert!(calls > 10);
        }
    }
}

#[test]
fn a_worker_adds_a_missing_history_over_several_requests() {
    let limit =
        |config: &mut testprint_edge::Config| config.call_limits = Some(CallLimits { calls: 1000, queries: 50 });
    let first = TestServer::start();
    let ids = publish_on_main(&first.admin(), &["a- b+"; 120]);
    forget_history(&first);
    let server = first.restart(limit);
    let statuses = [(); 2].map(|()| server.admin().execution(&ids[119], "/history").status);
    assert_eq!(statuses, [503, 200]);
    let added: Vec<_> = (0..3).map(|_| server.clean_up()["historiesAdded"].as_u64().unwrap()).collect();
    assert!(added[0] < 70 && added.iter().sum::<u64>() == 70, "{added:?}");
    assert!(server.log().iter().all(|entry| entry["queries"].as_u64().unwrap() <= 50));
    assert_eq!(of_test(&server.admin(), &ids[119], 1)["failingSince"]["commit"], "c0");
}

#[test]
fn the_clean_up_bounds_the_history_of_a_suite_and_a_dropped_row_comes_back_when_needed() {
    let server = TestServer::start();
    let ids = publish_on_main(&server.admin(), &["a+ gone+", "a-", "a+"]);
    let of_branch = server.admin().publish("", on_branch("fix", -1, "a+"));
    // As if the second had five million results.
    server.database.query(&format!("UPDATE history SET results = zeroblob(40000000) WHERE execution = '{}'", ids[1]));
    server.clean_up();
    let kept =
        server.database.query("SELECT execution FROM history JOIN executions ON id = execution ORDER BY started_at");
    assert_eq!(each(&kept, "execution"), [&*of_branch, &ids[2]]);
    assert_eq!(each(&server.database.query("SELECT hash FROM test_lists"), "hash").len(), 1);
    assert_eq!(strip(&of_test(&server.admin(), &ids[2], 1)), "pfp");
}
