//! `testprint management`

use std::path::PathBuf;

use clap::Args;
use testprint_core::{
    AnyReport, Result,
    history::ExecutionSummary,
    management::{Management, ManagementOptions},
    model::Day,
};

use crate::{
    args::OutputArgs,
    assets::{AttachmentSource, LocalAssets},
    progress::Progress,
    setup::OutputSetup,
    stored_exports::StoredExports,
    summary,
};

pub const HELP: &str = "\
Examples:
  testprint management exports/ --pdf all.pdf
  testprint management exports/ --from 2026-10-01 --to 2026-10-31 --tz Europe/Berlin --appendix --pdf october.pdf

Exit status:
  0  the outputs were written
  2  bad usage, or an export that cannot be read; nothing was written";

#[derive(Args)]
pub struct ManagementArgs {
    /// JSON exports, bundles, PDFs made with --embed, or folders of them
    #[arg(required = true, value_name = "EXPORT")]
    exports: Vec<PathBuf>,

    /// The first day of the period, such as 2026-10-01 [default: the first with an execution]
    #[arg(long, value_name = "DATE")]
    from: Option<Day>,

    /// The last day of the period [default: the last with an execution]
    #[arg(long, value_name = "DATE")]
    to: Option<Day>,

    /// List every day, execution and test
    #[arg(long)]
    appendix: bool,

    #[command(flatten)]
    outputs: OutputArgs,
}

pub fn run(args: ManagementArgs) -> Result<u8> {
    let ManagementArgs { exports, from, to, appendix, outputs } = args;
    let (setup, outputs) = OutputSetup::with_outputs(&outputs, None)?;
    outputs.formats().try_for_each(|format| format.check_for_management())?;
    let mut management = Management::new(ManagementOptions { from, to, appendix }, setup.options.zone)?;

    let progress = Progress::start("Reading exports");
    let exports = StoredExports::find(&exports, &setup, &outputs, &progress)?;
    exports.read(|report, origin| management.add(report, origin))?;
    let report = management.finish();

    let assets = LocalAssets { files: AttachmentSource::StoredExports(&exports), logo: setup.logo.as_deref() };
    let (export, reload) = (setup.export(&assets), |execution: &ExecutionSummary| exports.reload(execution));
    let warnings = outputs.write(
        &progress,
        setup.with_engine(|format, sink| export.write(AnyReport::Management(&report, &reload), format, sink)),
    )?;
    progress.stage(None);
    summary::management(&report, &warnings, &outputs);
    Ok(0)
}
