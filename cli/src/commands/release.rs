//! `testprint release`

use std::path::PathBuf;

use clap::Args;
use testprint_core::{
    AnyReport, Result,
    history::ExecutionSummary,
    model::{Label, ReleaseLabel},
    release::{Release, ReleaseOptions},
};

use crate::{
    args::{OutputArgs, RequirementArgs, label},
    assets::{AttachmentSource, LocalAssets},
    progress::Progress,
    requirements::Requirements,
    setup::OutputSetup,
    stored_exports::StoredExports,
    summary,
};

pub const HELP: &str = "\
Examples:
  testprint release --release v2.14.0 exports/ --pdf release.pdf
  testprint release --release v2.14.0 --previous v2.13.1 --environment Staging exports/ --gate
  testprint release --release v2.14.0 bundles/ --requirements requirements.xlsx --appendix --pdf verification.pdf

Exit status:
  0  the outputs were written; with --gate, the recommendation is go or go-with-risks
  1  with --gate: the recommendation is no-go
  2  bad usage, an export that cannot be read, or a release that no export has; nothing was written";

#[derive(Args)]
pub struct ReleaseArgs {
    /// JSON exports, bundles, PDFs made with --embed, or folders of them
    #[arg(required = true, value_name = "EXPORT")]
    exports: Vec<PathBuf>,

    /// The release to report on
    #[arg(long, value_name = "RELEASE", value_parser = label::<ReleaseLabel>)]
    release: ReleaseLabel,

    /// The release to compare with [default: the highest lower version, else the latest that started earlier]
    #[arg(long, value_name = "RELEASE", value_parser = label::<ReleaseLabel>)]
    previous: Option<ReleaseLabel>,

    /// Count only the executions of this environment
    #[arg(long, value_name = "TEXT", value_parser = label::<Label>)]
    environment: Option<Label>,

    #[command(flatten)]
    requirements: RequirementArgs,

    /// Add every result that counts, with its evidence, and the SHA-256 of every input
    #[arg(long, help_heading = "Outputs")]
    appendix: bool,

    /// Exit with status 1 if the recommendation is no-go
    #[arg(long)]
    gate: bool,

    #[command(flatten)]
    outputs: OutputArgs,
}

pub fn run(args: ReleaseArgs) -> Result<u8> {
    let ReleaseArgs { exports, release, previous, environment, requirements, appendix, outputs, gate } = args;
    let (setup, outputs) = OutputSetup::with_outputs(&outputs, None)?;
    outputs.formats().try_for_each(|format| format.check_for_release())?;
    let list = Requirements::read(&requirements, &setup, &outputs)?.map(|requirements| requirements.list);
    let asked = ReleaseOptions { release, previous, environment, appendix };
    let mut release = Release::new(asked, list.as_ref(), &setup.settings, &setup.options)?;

    let progress = Progress::start("Reading exports");
    let exports = StoredExports::find(&exports, &setup, &outputs, &progress)?;
    exports.read(|report, origin| release.add(report, origin))?;
    let mut report = release.finish()?;
    if appendix {
        let executions = report.executions.iter().chain(&report.previous_executions);
        report.inputs = exports.inputs(executions.map(|execution| execution.summary.origin))?;
    }
    let reload = |execution: &ExecutionSummary| exports.reload(execution);
    let whole = AnyReport::Release(&report, &reload);

    let assets = LocalAssets { files: AttachmentSource::StoredExports(&exports), logo: setup.logo.as_deref() };
    let export = setup.export(&assets);
    let warnings = outputs.write(&progress, setup.with_engine(|format, sink| export.write(whole, format, sink)))?;
    progress.stage(None);
    summary::release(&report, setup.options.zone, &warnings, &outputs);
    Ok(if gate { report.recommendation.gate() } else { 0 })
}
