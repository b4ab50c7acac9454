//! A server's configuration. `testprint serve` and the Worker read the same variables.

use std::str::FromStr;

use testprint_core::{BaseUrl, Code, Error, Result, Settings, Zone, model::Timestamp};

pub const MINUTE: i64 = 60_000;
pub const HOUR: i64 = 60 * MINUTE;
pub const DAY: i64 = 24 * HOUR;

pub struct Config {
    /// The settings that the server was started with. Settings that an administrator stores override them.
    pub settings: Settings,
    /// The TOML text that `settings` was parsed from.
    pub settings_text: String,
    pub logo: Option<Vec<u8>>,
    pub admin_token: Option<String>,
    /// Without one, links use the address that each request came to.
    pub base_url: Option<BaseUrl>,
    pub zone: Zone,
    /// `SOURCE_DATE_EPOCH`
    pub export_time: Option<Timestamp>,
    /// How long attachments are kept, in milliseconds like `log_life`.
    pub attachment_life: i64,
    pub log_life: i64,
    /// The memory budget of all requests together, in bytes.
    pub memory: u64,
    /// How many executions one report may read.
    pub max_executions: usize,
    pub call_limits: Option<CallLimits>,
    /// The print server, which makes the PDFs that this server cannot.
    pub print_url: Option<BaseUrl>,
    /// With `print_url`, the secret to send to the print server. Without it, the secret that this server requires as a
    /// print server.
    pub print_secret: Option<String>,
}

/// How many storage calls one request may make.
#[derive(Clone, Copy)]
pub struct CallLimits {
    /// Calls to the database and the blob store together.
    pub calls: usize,
    /// Calls to the database.
    pub queries: u32,
}

impl Config {
    /// Every variable that [`Self::read`] reads.
    pub const VARIABLES: [&str; 9] = [
        "TESTPRINT_ADMIN_TOKEN",
        "TESTPRINT_BASE_URL",
        "TESTPRINT_TZ",
        "TESTPRINT_ATTACHMENT_DAYS",
        "TESTPRINT_LOG_DAYS",
        "TESTPRINT_MEMORY_MIB",
        "TESTPRINT_PRINT_URL",
        "TESTPRINT_PRINT_SECRET",
        "SOURCE_DATE_EPOCH",
    ];

    /// `zone` and `memory_mib` are the host's defaults.
    pub fn read(
        variable: &dyn Fn(&str) -> Option<String>,
        settings: Settings,
        zone: Zone,
        memory_mib: u32,
    ) -> Result<Self> {
        check_settings(&settings)?;
        let variables = Variables(variable);
        let life = |name, days: f64| {
            let days = variables.parsed::<f64>(name, "a number of days, such as 30")?.unwrap_or(days);
            let millis = (days >= 0.0).then(|| (days.min(1e6) * DAY as f64) as i64);
            millis.ok_or_else(|| invalid(name, "a number of days, such as 30"))
        };
        let epoch = variables.parsed::<i64>("SOURCE_DATE_EPOCH", "whole seconds since 1970")?;
        let config = Self {
            settings,
            settings_text: String::new(),
            logo: None,
            admin_token: variables.text("TESTPRINT_ADMIN_TOKEN"),
            base_url: variables.parsed("TESTPRINT_BASE_URL", "an address such as https://tests.example.com")?,
            zone: variables.parsed("TESTPRINT_TZ", "an IANA time zone, such as Europe/Berlin")?.unwrap_or(zone),
            export_time: epoch.map(|seconds| Timestamp::from_clock(seconds.saturating_mul(1000))),
            attachment_life: life("TESTPRINT_ATTACHMENT_DAYS", 30.0)?,
            log_life: life("TESTPRINT_LOG_DAYS", 90.0)?,
            memory: u64::from(variables.parsed("TESTPRINT_MEMORY_MIB", "a whole number")?.unwrap_or(memory_mib)) << 20,
            max_executions: 100_000,
            call_limits: None,
            print_url: variables.parsed("TESTPRINT_PRINT_URL", "an address such as https://print.example.com")?,
            print_secret: variables.text("TESTPRINT_PRINT_SECRET"),
        };
        if config.print_url.is_some() && config.print_secret.is_none() {
            return Err(invalid("TESTPRINT_PRINT_SECRET", "set where TESTPRINT_PRINT_URL is"));
        }
        Ok(config)
    }
}

/// Refuses settings that a server could not follow, whether they are its own or stored.
pub(crate) fn check_settings(settings: &Settings) -> Result<()> {
    if !settings.requirements.files.is_empty() {
        let cause = "`requirements.files` names one list, and a server has a list for each release";
        return Err(Error::new(Code::InvalidSettings, cause)
            .hint("leave that line out, and upload the list to /api/releases/RELEASE/requirements"));
    }
    settings.check()
}

struct Variables<'a>(&'a dyn Fn(&str) -> Option<String>);

impl Variables<'_> {
    /// A blank variable counts as unset, so that an empty secret grants no access.
    fn text(&self, name: &str) -> Option<String> {
        debug_assert!(Config::VARIABLES.contains(&name));
        self.0(name).map(|value| value.trim().to_owned()).filter(|value| !value.is_empty())
    }

    fn parsed<T: FromStr>(&self, name: &str, expected: &str) -> Result<Option<T>> {
        self.text(name).map(|value| value.parse().map_err(|_| invalid(name, expected))).transpose()
    }
}

fn invalid(name: &str, expected: &str) -> Error {
    Error::new(Code::InvalidSettings, format!("{name} must be {expected}")).hint("docs/hosting.md lists every variable")
}
