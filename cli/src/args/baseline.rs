//! The options that compare a run with earlier ones, and gate on the outcome.

use std::path::PathBuf;

use clap::{Args, ValueEnum};

#[derive(Args)]
#[command(next_help_heading = "Pull requests")]
pub struct BaselineArgs {
    /// Show what changed against an earlier JSON export or bundle. Repeat it, or give a folder, to see each test's history
    #[arg(long, value_name = "EXPORT")]
    pub baseline: Vec<PathBuf>,

    #[command(flatten)]
    pub gate: GateArgs,
}

#[derive(Args)]
#[command(next_help_heading = "Pull requests")]
pub struct GateArgs {
    /// Exit with a non-zero status unless the run passed. With =new, old failures and known issues do not count
    #[arg(long, value_name = "FAILURES", num_args = 0..=1, require_equals = true, default_missing_value = "all")]
    pub gate: Option<Gate>,

    /// Write at most 25 lines of Markdown on what is new, for a comment on a pull request
    #[arg(long, value_name = "FILE")]
    pub comment: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Gate {
    All,
    New,
}
