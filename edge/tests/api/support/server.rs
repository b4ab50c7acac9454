//! The server under test.

use std::sync::Arc;

use serde_json::Value;
use testprint_core::{Settings, Zone};
use testprint_edge::{Api, Config, Server};

use super::{Client, Clock, DAY, Database, Store, TestHost, each, string};

pub const ORIGIN: &str = "http://tests.example.com";
pub const ADMIN_TOKEN: &str = "the-administrators-token";

#[derive(Clone)]
pub struct TestServer {
    pub clock: Arc<Clock>,
    pub database: Arc<Database>,
    pub store: Arc<Store>,
    host: Arc<TestHost>,
    server: Arc<Server>,
}

impl TestServer {
    pub fn start() -> Self {
        Self::with_config(|_| {})
    }

    /// `text` is the host's own `testprint.toml`.
    pub fn with_settings(text: &str) -> Self {
        Self::with_config(|config| {
            (config.settings, config.settings_text) = (Settings::parse(text).unwrap(), text.into());
        })
    }

    pub fn with_config(change: impl FnOnce(&mut Config)) -> Self {
        Self::with_clock(Arc::default(), change)
    }

    fn with_clock(clock: Arc<Clock>, change: impl FnOnce(&mut Config)) -> Self {
        Self {
            database: Arc::new(Database::new(clock.clone())),
            store: Arc::new(Store::new(clock.clone())),
            host: Arc::new(TestHost::new(clock.clone())),
            server: configured(change),
            clock,
        }
    }

    /// Another server on the same data, as after a restart or in a second isolate of a Worker.
    pub fn restart(&self, change: impl FnOnce(&mut Config)) -> Self {
        Self { server: configured(change), ..self.clone() }
    }

    /// Starts the server that this one hands PDFs to. It takes them from whoever has `secret`.
    pub fn start_print_server(&self, secret: &str) -> Self {
        let server = Self::with_clock(self.clock.clone(), |config| config.print_secret = Some(secret.into()));
        self.host.print_server.lock().unwrap().insert(server).clone()
    }

    /// For one request.
    pub fn api(&self) -> Api {
        Api::new(self.server.clone(), self.database.clone(), self.store.clone(), self.host.clone())
    }

    pub fn anonymous(&self) -> Client {
        Client::new(self.clone())
    }

    /// Sends a key or a token with each request.
    pub fn bearer(&self, secret: &str) -> Client {
        self.anonymous().header("authorization", &format!("Bearer {secret}"))
    }

    pub fn admin(&self) -> Client {
        self.bearer(ADMIN_TOKEN)
    }

    /// Signs in, and sends the session's cookie with each request.
    pub fn session(&self, secret: &str) -> Client {
        self.anonymous().header("cookie", &self.cookie(secret))
    }

    pub fn cookie(&self, secret: &str) -> String {
        let answer = self.anonymous().post("/api/session", serde_json::json!({ "key": secret })).ok();
        answer.header("set-cookie").split(';').next().unwrap().into()
    }

    pub fn log(&self) -> Vec<Value> {
        self.host.log.lock().unwrap().clone()
    }

    pub fn last_log_entry(&self) -> Value {
        self.host.log.lock().unwrap().last().unwrap().clone()
    }

    /// The hourly clean-up. Gives what it did.
    pub fn clean_up(&self) -> Value {
        self.clock.run(self.api().clean_up());
        let entry = self.last_log_entry();
        assert_eq!(entry["error"], Value::Null);
        entry["cleanup"].clone()
    }

    /// After a day and a clean-up, the store has the blobs that executions and lists of requirements hold, and no others.
    #[track_caller]
    pub fn assert_no_orphaned_blobs(&self) {
        self.clock.advance(DAY);
        self.clean_up();
        // The first clean-up ends the open executions, whose blobs are then kept a little longer.
        self.clock.advance(DAY);
        self.clean_up();
        let held = "SELECT key FROM blobs JOIN executions ON id = execution WHERE instr(holdings, key)
                    UNION SELECT key FROM requirement_lists ORDER BY key";
        for query in [held, "SELECT key FROM blobs ORDER BY key"] {
            let listed: Vec<_> = each(&self.database.query(query), "key").iter().map(string).collect();
            assert_eq!(self.store.keys(), listed);
        }
    }
}

fn configured(change: impl FnOnce(&mut Config)) -> Arc<Server> {
    let variable = |name: &str| (name == "TESTPRINT_ADMIN_TOKEN").then(|| ADMIN_TOKEN.into());
    let mut config = Config::read(&variable, Settings::default(), Zone::default(), 256).unwrap();
    change(&mut config);
    Server::new(config)
}
