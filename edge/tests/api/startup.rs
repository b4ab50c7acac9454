//! What a server does before its first answer: migrations, and the administrator's token.

use futures_util::future::join_all;

use crate::support::*;

#[test]
fn servers_that_start_together_migrate_the_database_once() {
    let first = TestServer::start();
    let servers = [first.restart(|_| {}), first.restart(|_| {}), first.clone()];
    let answers = first.clock.run(join_all(servers.map(|server| server.admin().request("GET", "/api/users", ()))));
    assert_eq!(answers.iter().map(|answer| answer.status).collect::<Vec<_>>(), [200; 3]);
}

#[test]
fn a_database_of_a_later_release_is_not_served() {
    let server = TestServer::start();
    server.anonymous().get("/api/health").ok();
    server.database.query("INSERT INTO migrations VALUES (9999, 0)");
    server.restart(|_| {}).anonymous().get("/api/health").error(500);
    assert_contains(&string(&server.last_log_entry()["error"]), "of a later release");
}

#[test]
fn executions_from_before_the_search_are_found_by_it() {
    let server = TestServer::start();
    let id = server.admin().publish("name=Nightly&branch=main", passing("a"));
    server.database.query("UPDATE executions SET name_key = NULL, search_keys = NULL, branch_key = NULL");
    assert_eq!(each(&server.restart(|_| {}).admin().list("name=night&search=MAIN"), "id"), [id]);
}

#[test]
fn another_administrators_token_or_none_ends_the_old_one_with_its_sessions_and_links() {
    for token in [Some("a-new-token"), None] {
        let server = TestServer::start();
        let id = server.admin().publish("", passing("a"));
        let (cookie, link) = (server.cookie(ADMIN_TOKEN), server.admin().share(json!({ "execution": id })));
        let statuses = |server: TestServer| {
            let clients = [server.admin(), server.anonymous().header("cookie", &cookie), server.bearer("a-new-token")];
            (clients.map(|client| client.execution(&id, "").status), server.anonymous().get(&link).status)
        };
        assert_eq!(statuses(server.restart(|_| {})), ([200, 200, 401], 200));
        let changed = server.restart(|config| config.admin_token = token.map(String::from));
        assert_eq!(statuses(changed), ([401, 401, if token.is_some() { 200 } else { 401 }], 404));
    }
}

#[test]
fn a_first_administrator_is_made_only_where_nobody_could_sign_in() {
    let first_key = |server: &TestServer| {
        server.clock.run(server.api().prepare()).unwrap();
        server.clock.run(server.api().first_administrator()).unwrap()
    };
    assert_eq!(first_key(&TestServer::start()), None);
    let server = TestServer::with_config(|config| config.admin_token = None);
    assert_eq!(server.session(&first_key(&server).unwrap()).get("/api/session").field("role"), "administrator");
    assert_eq!(first_key(&server), None);
    server.bearer("").get("/api/session").error(401);
}
