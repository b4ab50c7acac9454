//! `testprint run`

mod group;
mod relay;

use clap::Args;
use std::{
    ffi::OsString,
    io,
    path::PathBuf,
    process::ExitStatus,
    sync::{Arc, Mutex, PoisonError},
    thread,
    time::{Duration, Instant},
};

use testprint_core::{
    Code, Error, Log, Result,
    model::{Ending, Text, Warning},
};

use self::{group::ProcessGroup, relay::Relay};
use crate::{
    args::{BaselineArgs, LabelArgs, OutputArgs, ReadingArgs, RequirementArgs, duration},
    chromium::Printer,
    converter::Converter,
    input::{self, InputPaths, Snapshot},
    machine, signals,
};

/// How long a test runner has to write its results after it is told to stop. GitHub kills a cancelled step after 10 s.
const GRACE: Duration = Duration::from_secs(5);

pub const HELP: &str = "\
Examples:
  testprint run --results junit.xml --pdf report.pdf -- pytest --junitxml junit.xml
  testprint run --results playwright-report --timeout 20m --bundle run.zip -- npx playwright test

Exit status:
  0  all executed tests passed. With --gate=new, also if no failure is new
  1  a test failed, a requirement of --requirements is not verified, or the command failed and left no results
  2  bad usage; nothing was written
  3  the run is inconclusive, or it crashed, timed out or was cancelled";

#[derive(Args)]
pub struct RunArgs {
    /// The file, folder or archive that the command writes its results to. May be repeated
    #[arg(long, required = true, value_name = "PATH")]
    results: Vec<PathBuf>,

    /// End the command and all that it started after this long, such as 90s, 10m or 1h30m
    #[arg(long, value_name = "TIME", value_parser = duration)]
    timeout: Option<Duration>,

    /// The test command and its arguments
    #[arg(last = true, required = true, value_name = "COMMAND")]
    command: Vec<OsString>,

    #[command(flatten)]
    outputs: OutputArgs,

    #[command(flatten)]
    labels: LabelArgs,

    #[command(flatten)]
    reading: ReadingArgs,

    #[command(flatten)]
    requirements: RequirementArgs,

    #[command(flatten)]
    baseline: BaselineArgs,
}

pub fn run(args: RunArgs) -> Result<u8> {
    // Check everything possible up front, so that bad usage does not show only after an hour of tests.
    if args.results.iter().any(|path| input::is_stdin(path)) {
        let error = Error::new(Code::InvalidOption, "standard input cannot hold the results of a command");
        return Err(error.hint("give the file or folder that the command writes its results to"));
    }
    let mut converter =
        Converter::new(&args.outputs, &args.labels, &args.reading, &args.requirements, &args.baseline, &args.results)?;
    converter.setup.settings.check()?;
    converter.outputs.check_before(&args.results)?;
    converter.setup.printer.iter().try_for_each(Printer::check)?;

    let limits = &converter.setup.settings.limits;
    let (before, log) = (Snapshot::take(&args.results, limits), Arc::new(Mutex::new(Log::new(limits))));
    let options = &mut converter.options;
    let started_at = machine::clock();
    signals::take();
    let outcome = ProcessGroup::start(&args.command).and_then(|mut group| {
        let relays = Relay::start(group.output(), converter.outputs.uses_stdout(), &log);
        let outcome = supervise(&mut group, args.timeout);
        relays.into_iter().for_each(Relay::finish);
        outcome
    });
    match outcome {
        Ok((ending, status)) => (options.ending, options.exit_code) = (ending, status.code()),
        Err(error) => {
            let program = args.command.first().map(|program| program.to_string_lossy()).unwrap_or_default();
            let (program, cause) = (Text::new(&program), error.to_string().into());
            options.warnings.push(Warning::CommandNotStarted { program, cause });
            options.ending = Ending::Aborted;
        }
    }
    if options.started_at.is_none() {
        (options.started_at, options.ended_at) = (Some(started_at), Some(machine::clock()));
    }
    options.log = log.lock().unwrap_or_else(PoisonError::into_inner).text();
    converter.setup.options.now = machine::now()?;
    converter.convert(InputPaths { may_be_missing: true, before: Some(&before), ..InputPaths::of(&args.results) })
}

/// Waits for the command. After a timeout or signal, also waits for its child processes, and kills those left after
/// [`GRACE`].
fn supervise(group: &mut ProcessGroup, timeout: Option<Duration>) -> io::Result<(Ending, ExitStatus)> {
    let start = Instant::now();
    let mut stopping = None;
    loop {
        let status = group.status()?;
        if let Some(signal) = signals::take() {
            group.forward(signal);
            stopping.get_or_insert((Ending::Cancelled, Instant::now()));
        }
        match (stopping, status) {
            (None, Some(status)) if status.code().is_some() => return Ok((Ending::Finished, status)),
            (None, Some(status)) => {
                group.kill()?;
                return Ok((Ending::Aborted, status));
            }
            (None, None) if timeout.is_some_and(|timeout| start.elapsed() >= timeout) => {
                group.forward(signal_hook::consts::SIGTERM);
                stopping = Some((Ending::Timeout, Instant::now()));
            }
            (Some((ending, _)), Some(status)) if group.is_empty() => return Ok((ending, status)),
            (Some((ending, since)), _) if since.elapsed() >= GRACE => return Ok((ending, group.kill()?)),
            _ => thread::sleep(signals::INTERVAL),
        }
    }
}
