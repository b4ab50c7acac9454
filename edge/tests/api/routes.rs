//! Who may call each route, and what all answers have in common.

use crate::support::*;

const LIST: &str = "ID,Title\nSRS-1,Shows";
const ROLES: [&str; 3] = ["viewer", "publisher", "administrator"];

/// What the examples of requests refer to.
struct Fixture {
    server: TestServer,
    execution: String,
    share_secret: String,
    view_secret: String,
}

struct Caller<'a> {
    /// Gives a new session each time, as one of the routes ends it.
    client: &'a dyn Fn() -> Client,
    /// An index into [`ROLES`]. A stranger has none.
    rank: Option<usize>,
    is_user: bool,
}

fn rank(role: &str) -> Option<usize> {
    ROLES.iter().position(|known| *known == role)
}

impl Fixture {
    fn new() -> Self {
        let server = TestServer::start();
        let admin = server.admin();
        let folder = Folder::with_screenshot("passed", json!({ "release": "v1" })).file("index.html", "<p>");
        let execution = admin.publish_folder(&folder);
        let share_secret = admin.share(json!({ "execution": execution })).rsplit('/').next().unwrap().into();
        let view = admin.execution(&execution, "/files/index.html");
        let view_secret = view.header("location").split('/').nth(2).unwrap().into();
        Self { server, execution, share_secret, view_secret }
    }

    /// Calls each route of the OpenAPI document, which lists them all, and compares the status with the route's role.
    fn check_every_route(&self, caller: Caller) {
        let document = self.server.anonymous().get("/api/openapi.json").json();
        for (path, methods) in document["paths"].as_object().unwrap() {
            for (method, operation) in methods.as_object().unwrap() {
                let (method, needed) = (method.to_uppercase(), operation["x-role"].as_str().and_then(rank));
                let responses = operation["responses"].as_object().unwrap().keys();
                let success = responses.filter(|code| ["200", "201", "204"].contains(&code.as_str())).max();
                let has_no_tokens = !caller.is_user && caller.rank != rank("administrator");
                let expected = match path.as_str() {
                    "/api/print" => 401,
                    // This server has no app.
                    "/testprint.html" => 404,
                    _ if needed.is_some() && caller.rank.is_none() => 401,
                    _ if caller.rank < needed => 403,
                    "/api/tokens" if method == "POST" && has_no_tokens => 403,
                    path if path.starts_with("/api/tokens/") && has_no_tokens => 404,
                    _ => success.unwrap().parse().unwrap(),
                };
                let (address, body) = (self.address(&method, path, &caller), self.body(&method, path, &caller));
                let answer = (caller.client)().call(&method, &address, &body[..]);
                assert_eq!(answer.status, expected, "{method} {path}: {:.300}", answer.any_text());
                assert_eq!(answer.header("cache-control"), "private, no-store", "{method} {path}");
                assert_eq!(answer.header("x-content-type-options"), "nosniff", "{method} {path}");
            }
        }
    }

    /// An address at which a caller who has the role succeeds. What the request uses up is made for it.
    fn address(&self, method: &str, path: &str, caller: &Caller) -> String {
        let admin = self.server.admin();
        let publisher = || if caller.rank >= rank("publisher") { (caller.client)() } else { admin.clone() };
        let id = match path.split('/').nth(2).filter(|_| path.contains("{id}")) {
            Some("users") => admin.add_user("Other", "viewer").id,
            Some("tokens") if caller.is_user => (caller.client)().add_personal_token("viewer").id,
            Some("tokens") => admin.add_pipeline_token("viewer").id,
            Some("shares") => publisher().post("/api/shares", json!({ "execution": self.execution })).field("id"),
            Some("runs") => run_id(&self.execution, 1),
            Some("executions") if method != "GET" && !path.ends_with("/gate") => {
                publisher().open(json!({ "key": self.unique() }))
            }
            _ => self.execution.clone(),
        };
        if path.ends_with("/requirements") {
            admin.put("/api/releases/v1/requirements", LIST).ok();
        }
        let secret = if path.starts_with("/view") { &self.view_secret } else { &self.share_secret };
        let values = [
            ("{id}", &*id),
            ("{secret}", secret),
            ("{release}", "v1"),
            ("{path}", "shot.png"),
            ("{pack}", "pack"),
            ("{part}", "0"),
            ("{name}", "job"),
        ];
        values.iter().fold(path.into(), |address, (name, value)| address.replace(name, value))
    }

    fn body(&self, method: &str, path: &str, caller: &Caller) -> Vec<u8> {
        let json = match (method, path) {
            ("GET", _) | (_, "/api/settings") => return Vec::new(),
            (_, "/api/settings/logo") => return png(),
            (_, "/api/releases/{release}/requirements") => return LIST.into(),
            (_, "/api/session") => json!({ "key": ADMIN_TOKEN }),
            (_, "/api/users") => json!({ "name": "New", "role": "viewer" }),
            (_, "/api/users/{id}") => json!({ "role": "publisher" }),
            (_, "/api/tokens") => json!({ "name": "New", "role": "viewer", "personal": caller.is_user }),
            (_, "/api/executions/{id}/gate") => json!({}),
            (_, "/api/shares") => json!({ "release": "v1" }),
            (_, "/api/executions/open") => json!({ "key": self.unique() }),
            _ => return passing(&self.unique()).into(),
        };
        json.to_string().into()
    }

    fn unique(&self) -> String {
        self.server.clock.advance(1);
        self.server.clock.now().to_string()
    }
}

#[test]
fn a_pipeline_token_has_the_routes_of_its_role() {
    let fixture = Fixture::new();
    for role in ROLES {
        let token = fixture.server.admin().add_pipeline_token(role);
        fixture.check_every_route(Caller { client: &|| token.client.clone(), rank: rank(role), is_user: false });
    }
}

#[test]
fn a_users_session_has_the_routes_of_their_role() {
    let fixture = Fixture::new();
    for role in ROLES {
        let user = fixture.server.admin().add_user("Someone", role);
        let client = &|| fixture.server.session(&user.secret);
        fixture.check_every_route(Caller { client, rank: rank(role), is_user: true });
    }
}

#[test]
fn no_other_secret_opens_more_than_the_open_routes() {
    let fixture = Fixture::new();
    let server = &fixture.server;
    let revoked = server.admin().add_pipeline_token("administrator");
    let session_of_revoked = server.session(&revoked.secret);
    server.admin().delete(&format!("/api/tokens/{}", revoked.id)).ok();
    let strangers = [
        server.anonymous(),
        server.bearer("tpt_0"),
        revoked.client,
        session_of_revoked,
        server.bearer(&fixture.share_secret),
        server.bearer(&fixture.view_secret),
        server.bearer(server.cookie(ADMIN_TOKEN).split_once('=').unwrap().1),
        server.anonymous().header("cookie", &format!("testprint_session={ADMIN_TOKEN}")),
        server.session(ADMIN_TOKEN).header("authorization", "Basic abc"),
    ];
    for stranger in strangers {
        fixture.check_every_route(Caller { client: &|| stranger.clone(), rank: None, is_user: false });
    }
}

#[test]
fn an_unknown_route_or_method_is_an_error_with_a_next_step() {
    let admin = TestServer::start().admin();
    assert_contains(&admin.get("/api/nothing").error(404).hint, "openapi.json");
    admin.post("/api/nothing", ()).error(404);
    let answer = admin.put("/api/users", ());
    assert_eq!((answer.error(405).hint.as_str(), answer.header("allow")), ("use GET, POST", "GET, POST"));
}

#[test]
fn head_gives_the_headers_of_get_and_no_body() {
    let admin = TestServer::start().admin();
    let address = format!("/api/executions/{}/export.json", admin.publish("", passing("a")));
    let head = admin.call("HEAD", &address, ());
    assert_eq!(head.header("content-length"), admin.get(&address).bytes().len().to_string());
    assert_eq!(head.text(), "");
}

#[test]
fn a_browser_gets_an_error_as_a_page_on_which_text_stays_text() {
    let server = TestServer::start();
    let address = "/api/releases/%3Cimg%20src=x%3E/report.pdf";
    let signed_out = server.anonymous().header("accept", "text/html").get(address);
    assert_eq!((signed_out.status, signed_out.header("www-authenticate")), (401, "Bearer"));
    assert_contains(&signed_out.any_text(), "<form");

    let page = server.session(ADMIN_TOKEN).header("accept", "text/html").get(address);
    assert_eq!((page.status, page.header("content-type")), (404, "text/html; charset=utf-8"));
    assert_contains(&page.any_text(), "&lt;img src=x");
    assert!(!page.any_text().contains("<img"));
    server.admin().header("accept", "text/html").get(address).error(404);
}

#[test]
fn the_log_has_the_pattern_of_a_route_and_neither_it_nor_the_database_has_a_secret() {
    let Fixture { server, execution, share_secret, view_secret } = Fixture::new();
    let (user, token) = (server.admin().add_user("Logged", "viewer"), server.admin().add_pipeline_token("viewer"));
    let session = server.cookie(&user.secret).split_once('=').unwrap().1.to_owned();
    server.anonymous().get(&format!("/share/{share_secret}")).ok();
    server.anonymous().get(&format!("/view/{view_secret}/shot.png")).ok();
    token.client.get(&format!("/api/executions/{}", user.secret)).error(404);
    token.client.execution(&execution, "/files/shot.png").ok();

    let entry = server.last_log_entry();
    assert_eq!(entry["route"], "/api/executions/{id}/files/{*path}");
    assert_eq!([&entry["id"], &entry["caller"]], [&execution, &token.id]);
    let written = json!([server.log(), server.database.query("SELECT * FROM credentials")]).to_string();
    for secret in [ADMIN_TOKEN, &user.secret, &token.secret, &session, &share_secret, &view_secret, "shot.png"] {
        assert!(!written.contains(secret), "{secret}");
    }
}
