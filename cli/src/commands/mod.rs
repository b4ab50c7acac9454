//! The commands. Each owns its arguments, and the comments on those are its `--help`.

mod export;
mod management;
mod publish;
mod release;
mod run;
mod serve;
mod sign;
mod verify;

use std::{
    io::{self, Write},
    path::Path,
};

use clap::{Arg, CommandFactory, Parser, Subcommand};
use testprint_core::Result;

use crate::output::write_failed;

/// Turns test results into an evidence PDF, JUnit XML, JSON and an offline page.
#[derive(Parser)]
#[command(version, max_term_width = 110)]
pub struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Read the results of one test run, and write any number of reports
    #[command(after_help = export::HELP)]
    Export(export::ExportArgs),
    /// Run a test command, write the reports however it ends, and exit with the test result
    #[command(after_help = run::HELP)]
    Run(run::RunArgs),
    /// Report whether a release can ship, and why, from stored exports
    #[command(after_help = release::HELP, mut_args(hide(&["junit", "ctrf", "attestation", "bundle", "attachment_paths"])))]
    Release(release::ReleaseArgs),
    /// Summarise the stored exports of a period in a report for managers
    #[command(after_help = management::HELP, mut_args(hide(&["ctrf", "attestation", "bundle", "attachment_paths", "evidence"])))]
    Management(management::ManagementArgs),
    /// Sign a PDF report with your key, on its line of the sign-off block if it has one
    #[command(after_help = sign::HELP)]
    Sign(sign::SignArgs),
    /// Check who signed a PDF, whether you trust them, and whether it was changed since
    #[command(after_help = verify::HELP)]
    Verify(verify::VerifyArgs),
    /// Send results and attachments to a server, and print their links
    #[command(after_help = publish::HELP)]
    Publish(publish::PublishArgs),
    /// Run a server that stores published results in a folder and serves their reports
    #[command(after_help = serve::HELP)]
    Serve(serve::ServeArgs),
    /// Back up a server's data. The server may keep running
    Backup(serve::BackupArgs),
    /// Print the script that completes commands and options in a shell
    Completions {
        #[arg(value_name = "SHELL")]
        shell: clap_complete::Shell,
    },
}

impl Cli {
    /// Returns the exit status.
    pub fn run(self) -> Result<u8> {
        match self.command {
            Command::Export(args) => export::run(args),
            Command::Run(args) => run::run(args),
            Command::Release(args) => release::run(args),
            Command::Management(args) => management::run(args),
            Command::Sign(args) => sign::run(&args),
            Command::Verify(args) => verify::run(&args),
            Command::Publish(args) => publish::run(args),
            Command::Serve(args) => serve::run(args),
            Command::Backup(args) => serve::back_up(&args),
            Command::Completions { shell } => print_completions(shell),
        }
    }
}

fn print_completions(shell: clap_complete::Shell) -> Result<u8> {
    // Generate into a buffer, because the generator panics on a write error.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "testprint", &mut script);
    io::stdout().write_all(&script).or_else(|error| write_failed(Path::new("-"), &error))?;
    Ok(0)
}

/// Hides the shared options that a command does not use from its help.
fn hide(ids: &[&str]) -> impl Fn(Arg) -> Arg {
    |arg| if ids.contains(&arg.get_id().as_str()) { arg.hide(true) } else { arg }
}
