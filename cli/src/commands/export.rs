//! `testprint export`

use std::path::PathBuf;

use clap::Args;
use testprint_core::Result;

use crate::{
    args::{BaselineArgs, LabelArgs, OutputArgs, ReadingArgs, RequirementArgs, TestCommandArgs},
    converter::{Converter, read_log},
    input::InputPaths,
};

pub const HELP: &str = "\
Examples:
  testprint export junit.xml
  testprint export junit.xml --pdf report.pdf --name \"Checkout smoke\" --release v2.14.0
  testprint export artifact.zip --pdf report.pdf --bundle run.zip
  testprint export shard-*.xml --junit merged.xml --json results.json --gate
  testprint export results.json --test \"places an order\" --pdf order.pdf
  testprint export junit.xml --requirements requirements.csv --pdf verification.pdf --gate
  testprint export junit.xml --baseline main.json --comment comment.md --gate=new

Exit status:
  0  the outputs were written
  1  with --gate: a test failed, or a requirement of --requirements is not verified. With --gate=new, only a new failure counts
  2  bad usage or bad input; nothing was written
  3  with --gate: the run is inconclusive, or it crashed, timed out or was cancelled";

#[derive(Args)]
pub struct ExportArgs {
    /// Result files, folders, zip or tar(.gz) archives, or - for standard input. Several inputs are combined into one
    /// run
    #[arg(required = true, value_name = "INPUT")]
    inputs: Vec<PathBuf>,

    #[command(flatten)]
    outputs: OutputArgs,

    /// Export one test: its name, a part of its name, or its id
    #[arg(long, value_name = "NAME", conflicts_with_all = ["files", "comment"], help_heading = "Outputs")]
    test: Option<String>,

    #[command(flatten)]
    labels: LabelArgs,

    #[command(flatten)]
    test_command: TestCommandArgs,

    #[command(flatten)]
    reading: ReadingArgs,

    #[command(flatten)]
    requirements: RequirementArgs,

    #[command(flatten)]
    baseline: BaselineArgs,
}

pub fn run(args: ExportArgs) -> Result<u8> {
    let mut converter =
        Converter::new(&args.outputs, &args.labels, &args.reading, &args.requirements, &args.baseline, &args.inputs)?;
    converter.setup.options.test = args.test;
    converter.options.exit_code = args.test_command.exit_code;
    if let Some(path) = &args.test_command.log {
        converter.outputs.protect([path])?;
        converter.options.log = read_log(path, &converter.setup.settings)?;
    }
    let may_be_missing = args.test_command.exit_code.is_some();
    let gate = converter.convert(InputPaths { may_be_missing, ..InputPaths::of(&args.inputs) })?;
    Ok(if args.baseline.gate.gate.is_some() { gate } else { 0 })
}
