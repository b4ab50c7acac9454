//! Converts result files to outputs. The `export` and `run` commands share it.

use std::path::Path;

use testprint_core::{
    AnyReport, ImportOptions, Log, Report, Result, Settings,
    model::{Counts, Text},
    requirements::Matrix,
};

use crate::{
    args::{LabelArgs, OutputArgs, PathStyle, ReadingArgs, RequirementArgs},
    assets::{AttachmentSource, LocalAssets},
    ci,
    input::{self, Input, InputPaths},
    machine,
    output::Outputs,
    progress::Progress,
    requirements::Requirements,
    setup::OutputSetup,
    summary,
    threads::Threads,
};

pub fn import_options(labels: &LabelArgs, reading: &ReadingArgs) -> ImportOptions {
    ImportOptions {
        labels: labels.labels(),
        fallback_labels: ci::labels(&|name| std::env::var(name).ok()),
        started_at: labels.started_at,
        expect_shards: reading.expect_shards,
        min_tests: reading.min_tests,
        ignore: reading.ignore.clone(),
        input_tz: reading.input_tz,
        ..ImportOptions::default()
    }
}

pub fn read_log(path: &Path, settings: &Settings) -> Result<Option<Text>> {
    let mut log = Log::new(&settings.limits);
    log.push(machine::read_text(path)?.as_bytes());
    Ok(log.text())
}

pub struct Converter {
    pub setup: OutputSetup,
    pub outputs: Outputs,
    pub options: ImportOptions,
    path_style: PathStyle,
    requirements: Option<Requirements>,
}

impl Converter {
    pub fn new(
        args: &OutputArgs,
        labels: &LabelArgs,
        reading: &ReadingArgs,
        requirements: &RequirementArgs,
    ) -> Result<Self> {
        let (setup, outputs) = OutputSetup::with_outputs(args)?;
        let requirements = Requirements::read(requirements, &setup, &outputs)?;
        Ok(Self {
            requirements,
            setup,
            outputs,
            options: import_options(labels, reading),
            path_style: args.attachment_paths,
        })
    }

    /// Reads, writes every output and prints the summary. Returns the exit status of the gate.
    pub fn convert(self, request: &InputPaths) -> Result<u8> {
        let Self { setup, outputs, mut options, path_style, requirements } = self;
        outputs.protect(request.paths.iter().filter(|path| !input::is_stdin(path)))?;
        let progress = Progress::start("Reading results");
        let (input, shards, warnings) = Input::read(request, &options, &outputs, &setup.settings, &progress)?;
        options.warnings.extend(warnings);
        let report = Report::import(shards, &input, options, setup.options.now, &setup.settings, &Threads);
        outputs.protect(input.protected_files(report.as_ref().ok().map(Report::id)))?;
        let report = report.map_err(|error| input.as_given(error))?;
        let only = setup.options.test.as_deref().map(|query| report.find_run(query)).transpose()?;
        let attached = report.attachments().iter().filter_map(|attachment| input.locate(attachment.content.file()?));
        outputs.protect_canonical(attached)?;

        let matrix = requirements.filter(|_| only.is_none()).map(|Requirements { list, is_asked_for }| {
            Matrix::of_execution(&report, Some(&list), is_asked_for, &setup.settings, &setup.options)
        });
        let whole = AnyReport::Execution(&report, matrix.as_ref());

        let assets = LocalAssets { files: AttachmentSource::Input(&input, path_style), logo: setup.logo.as_deref() };
        let export = setup.export(&assets);
        let warnings = outputs.write(&progress, setup.with_engine(|format, sink| export.write(whole, format, sink)))?;
        drop(progress);
        summary::execution(&report, only, matrix.as_ref(), &warnings, &outputs);

        let status = match only.map(|index| Counts::of_runs([&report.execution().runs[index]])) {
            // The selected test was not executed, so the outcome is inconclusive even though the execution passed.
            Some(counts) if counts.executed == 0 && report.verdict().gate() == 0 => 3,
            _ => matrix.as_ref().map_or(report.verdict().gate(), |matrix| matrix.gate(report.verdict())),
        };
        // The process is about to end, and freeing a large report piece by piece takes a while.
        std::mem::forget((report, input, matrix));
        Ok(status)
    }
}
