//! What the core needs to write outputs: the settings, the options and the PDF engine.

use std::path::PathBuf;

use testprint_core::{Assets, Export, ExportOptions, Format, Result, Settings, Sink, wording::Language};

use crate::{
    args::{Engine, OutputArgs},
    chromium::Printer,
    config::ConfigFile,
    machine::{local_zone, now, variables},
    output::{Outputs, Render},
    signed_outputs, summary,
    threads::Threads,
};

pub struct OutputSetup {
    pub settings: Settings,
    pub options: ExportOptions,
    pub logo: Option<Vec<u8>>,
    /// The paths of the settings file, and of those that it refers to.
    pub files: Vec<PathBuf>,
    /// The Chromium engine, if it makes the PDF instead of the native one.
    pub printer: Option<Printer>,
}

impl OutputSetup {
    /// Every command that writes outputs starts here, so that none can overwrite the settings, the logo or a signature.
    pub fn with_outputs(args: &OutputArgs, comment: Option<PathBuf>) -> Result<(Self, Outputs)> {
        let targets = args.targets().into_iter().chain(comment.map(|path| (Format::Comment, path)));
        let (mut setup, outputs) = (Self::new(args)?, Outputs::new(targets.collect())?);
        outputs.protect(&setup.files)?;
        signed_outputs::protect(&outputs)?;
        if args.engine == Engine::Chromium && outputs.formats().any(|format| format == Format::Pdf) {
            setup.printer.insert(Printer::new(&args.chromium)).warm_up()?;
        }
        Ok((setup, outputs))
    }

    fn new(args: &OutputArgs) -> Result<Self> {
        let options = ExportOptions {
            zone: args.tz.unwrap_or_else(local_zone),
            base_url: args.base_url.clone(),
            evidence: args.evidence(),
            no_envelope: args.no_envelope,
            embed: args.embed,
            language: args.language.clone(),
            ..ExportOptions::at(now()?)
        };
        let ConfigFile { mut settings, logo, files } = ConfigFile::read(args.config.as_deref())?;
        settings.mask.variables = variables();
        let asked = options.language.as_ref().unwrap_or(&settings.report.language).as_str();
        if !Language::has_catalogue(asked, &settings) {
            summary::no_catalogue(asked);
        }
        Ok(Self { settings, options, logo, files, printer: None })
    }

    pub fn export<'a>(&'a self, assets: &'a dyn Assets) -> Export<'a> {
        Export { options: &self.options, settings: &self.settings, assets, workers: &Threads }
    }

    /// Wraps `render` so that the selected engine makes the PDF.
    pub fn with_engine(&self, render: impl Render) -> impl Render {
        move |format, sink: &mut dyn Sink| match &self.printer {
            Some(printer) if format == Format::Pdf => Ok(printer.reserve()?.print(&render, sink)?),
            _ => render(format, sink),
        }
    }
}
