//! The option that names a list of requirements.

use std::path::PathBuf;

use clap::Args;

#[derive(Args)]
pub struct RequirementArgs {
    /// A list of requirements to trace the tests to: CSV, XLSX, ReqIF, ReqIFz or Markdown. May be repeated
    #[arg(long = "requirements", value_name = "FILE", help_heading = "Input")]
    pub files: Vec<PathBuf>,
}
