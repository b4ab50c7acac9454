//! Converts result files to outputs. The `export` and `run` commands share it.

use std::path::{Path, PathBuf};

use testprint_core::{
    AnyReport, Conclusions, ImportOptions, Log, Report, Result, Settings,
    changes::Baselines,
    model::{Counts, Text},
    requirements::Matrix,
};

use crate::{
    args::{BaselineArgs, Gate, GateArgs, LabelArgs, OutputArgs, PathStyle, ReadingArgs, RequirementArgs},
    assets::{AttachmentSource, LocalAssets},
    baselines, ci,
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
    /// `None` unless the run is compared.
    baselines: Option<Baselines>,
    /// The baselines that lie among the results.
    left_out: Vec<PathBuf>,
    gate: Option<Gate>,
}

impl Converter {
    pub fn new(
        args: &OutputArgs,
        labels: &LabelArgs,
        reading: &ReadingArgs,
        requirements: &RequirementArgs,
        BaselineArgs { baseline, gate: GateArgs { gate, comment } }: &BaselineArgs,
        results: &[PathBuf],
    ) -> Result<Self> {
        let (setup, outputs) = OutputSetup::with_outputs(args, comment.clone())?;
        let requirements = Requirements::read(requirements, &setup, &outputs)?;
        let baselines = match &baseline[..] {
            [] => (*gate == Some(Gate::New)).then(Baselines::default),
            given => Some(baselines::read(given, results, &setup, &outputs)?),
        };
        Ok(Self {
            baselines,
            left_out: baselines::inside(baseline, results),
            gate: *gate,
            requirements,
            setup,
            outputs,
            options: import_options(labels, reading),
            path_style: args.attachment_paths,
        })
    }

    /// Reads, writes every output and prints the summary. Returns the exit status of the gate.
    pub fn convert(self, request: InputPaths) -> Result<u8> {
        let Self { setup, outputs, mut options, path_style, requirements, baselines, left_out, gate } = self;
        let request = &InputPaths { left_out: &left_out, ..request };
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
        let changes = baselines.map(|baselines| baselines.compare(&report, &setup.settings, &setup.options, &Threads));
        let changes = changes.transpose()?;
        let conclusions = Conclusions { matrix: matrix.as_ref(), changes: changes.as_ref() };
        let whole = AnyReport::Execution(&report, conclusions);

        let assets = LocalAssets { files: AttachmentSource::Input(&input, path_style), logo: setup.logo.as_deref() };
        let export = setup.export(&assets);
        let warnings = outputs.write(&progress, setup.with_engine(|format, sink| export.write(whole, format, sink)))?;
        drop(progress);
        summary::execution(&report, only, conclusions, setup.options.zone, &warnings, &outputs);

        let of_tests = match &changes {
            Some(changes) if gate == Some(Gate::New) => changes.gate(report.verdict()),
            _ => report.verdict().gate(),
        };
        let status = match only.map(|index| Counts::of_runs([&report.execution().runs[index]])) {
            // The selected test was not executed, so the outcome is inconclusive even though the execution passed.
            Some(counts) if counts.executed == 0 && of_tests == 0 => 3,
            _ => matrix.as_ref().map_or(of_tests, |matrix| matrix.gate(of_tests)),
        };
        // The process is about to end, and freeing a large report piece by piece takes a while.
        std::mem::forget((report, input, matrix, changes));
        Ok(status)
    }
}
