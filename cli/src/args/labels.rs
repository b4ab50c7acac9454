//! The options that set an execution's labels.

use clap::Args;
use testprint_core::model::{Labels, Text, Timestamp};

use super::values::{label, timestamp};

#[derive(Args)]
#[command(next_help_heading = "Labels")]
pub struct LabelArgs {
    /// The name of the run [default: Test run]
    #[arg(long, value_name = "TEXT")]
    name: Option<String>,

    /// The release under test, such as v2.14.0
    #[arg(long, value_name = "TEXT")]
    release: Option<String>,

    /// Where the tests ran, such as Staging
    #[arg(long, value_name = "TEXT")]
    environment: Option<String>,

    /// The device or browser
    #[arg(long, value_name = "TEXT")]
    device: Option<String>,

    /// The commit under test
    #[arg(long, value_name = "TEXT")]
    commit: Option<String>,

    /// The branch under test
    #[arg(long, value_name = "TEXT")]
    branch: Option<String>,

    /// The number of the build or pipeline
    #[arg(long, value_name = "TEXT")]
    build: Option<String>,

    /// What started the run, such as push or schedule
    #[arg(long, value_name = "TEXT")]
    trigger: Option<String>,

    /// The test plan
    #[arg(long, value_name = "TEXT")]
    plan: Option<String>,

    /// The AI model that drove the tests, if an AI agent ran them
    #[arg(long, value_name = "TEXT")]
    model: Option<String>,

    /// The version of the app under test
    #[arg(long, value_name = "TEXT")]
    app_version: Option<String>,

    /// Who ran the tests
    #[arg(long, value_name = "TEXT")]
    tester: Option<String>,

    /// When the run started, in ISO 8601 [default: from the result files]
    #[arg(long, value_name = "TIME", value_parser = timestamp)]
    pub started_at: Option<Timestamp>,
}

impl LabelArgs {
    pub fn labels(&self) -> Labels {
        fn text<T: From<Text>>(value: &Option<String>) -> Option<T> {
            label(value.as_deref()?).ok()
        }
        Labels {
            name: text(&self.name),
            release: text(&self.release),
            environment: text(&self.environment),
            device: text(&self.device),
            commit: text(&self.commit),
            branch: text(&self.branch),
            build: text(&self.build),
            build_url: None,
            trigger: text(&self.trigger),
            plan: text(&self.plan),
            model: text(&self.model),
            app_version: text(&self.app_version),
            tester: text(&self.tester),
        }
    }
}
