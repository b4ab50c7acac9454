//! The one place that maps a kind of report and a format to its writer.

mod history;

use alloc::{format, sync::Arc, vec::Vec};

use serde::Deserialize;

use crate::{
    analysis::{
        Conclusions,
        changes::Baselines,
        history::{ExecutionSummary, Reload},
        management::ManagementReport,
        overview::{Overview, Subject},
        release::{Appended, ReleaseReport},
        requirements::Matrix,
    },
    base::{Code, Error, Export, Result, Sink},
    ingest::Report,
    model::{RequirementList, Warning},
    present::{
        document::{
            Document,
            reports::{self, Depth},
        },
        language::Language,
    },
    write::{
        ctrf, html, json, junit, markdown,
        page::{Page, WithFileLinks},
    },
};
#[cfg(feature = "pdf")]
use crate::{
    base::ExportOptions,
    model::{Text, Timestamp},
    present::wording::excerpt,
};
#[cfg(feature = "sheets")]
use crate::{
    present::sheet,
    write::sheet::{csv, xlsx},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Format {
    #[cfg(feature = "pdf")]
    Pdf,
    Html,
    // HTML for a browser to print. Its images, fonts and style sheet are written through `Sink::write_extra_file`.
    #[cfg(feature = "print")]
    #[serde(skip)]
    Print,
    Markdown,
    Comment,
    Junit,
    Json,
    Ctrf,
    Attestation,
    #[cfg(feature = "archive")]
    Bundle,
    #[cfg(feature = "sheets")]
    Csv,
    #[cfg(feature = "sheets")]
    Xlsx,
}

/// A report of any kind. A reference to an execution's report converts to it.
#[derive(Clone, Copy)]
pub enum AnyReport<'a> {
    /// The whole execution, or the one run that the options name.
    Execution(&'a Report, Conclusions<'a>),
    Release(&'a ReleaseReport, Reload<'a>),
    Management(&'a ManagementReport, Reload<'a>),
}

/// What a document borrows beside its report.
#[derive(Default)]
struct Loaded {
    /// The requirements that an execution's tests name, if it has no list.
    named: Option<Matrix>,
    appended: Vec<Appended>,
}

impl Export<'_> {
    /// Writes the report. Returns warnings about what could not be included, such as a damaged image.
    pub fn write<'a>(
        &self,
        report: impl Into<AnyReport<'a>>,
        format: Format,
        sink: &mut dyn Sink,
    ) -> Result<Vec<Warning>> {
        self.write_any(report.into(), format, sink)
    }

    fn write_any(&self, report: AnyReport, format: Format, sink: &mut dyn Sink) -> Result<Vec<Warning>> {
        use AnyReport::{Execution, Management, Release};
        let only = report.chosen_run(self)?;

        let language = &if format.is_translated() { self.language()? } else { Language::english() };
        let loaded = &report.load(format, only, self)?;
        let document = |depth| report.document(only, loaded, self, language, depth);
        match (report, format) {
            #[cfg(feature = "pdf")]
            (_, Format::Pdf) => {
                // The envelope names the kind of export, which a reader of the attached file needs.
                let options = &ExportOptions { no_envelope: false, ..self.options.clone() };
                let json =
                    |sink: &mut dyn Sink| Export { options, ..*self }.write_any(report, Format::Json, sink).map(drop);
                return crate::write::pdf::write(&document(Depth::Full), options.embed.then_some(&json), self, sink);
            }
            #[cfg(feature = "print")]
            (_, Format::Print) if self.options.embed => {
                return Err(Error::new(Code::InvalidOption, "the Chromium engine cannot embed the results in a PDF")
                    .hint("use the native engine"));
            }
            #[cfg(feature = "print")]
            (_, Format::Print) => return html::print::write(&document(Depth::Full), self, sink),
            (_, Format::Html) => return html::write(&document(Depth::Full), self, sink),
            (_, Format::Markdown) => markdown::write(&document(Depth::Summary), sink)?,
            #[cfg(feature = "sheets")]
            (_, Format::Csv) => csv::write(&report.workbook(only, loaded, self, language).main, sink)?,
            #[cfg(feature = "sheets")]
            (_, Format::Xlsx) => xlsx::write(&report.workbook(only, loaded, self, language), self, sink)?,
            (Execution(report, Conclusions { matrix, changes }), Format::Comment) => {
                let alone = || Baselines::default().compare(report, self.settings, self.options, self.workers);
                let changes = match changes {
                    Some(changes) => changes,
                    None => &alone()?,
                };
                markdown::write(&reports::comment(language, report, matrix, changes, self), sink)?
            }
            (Execution(report, conclusions), Format::Json) => json::write(report, only, conclusions, self, sink)?,
            (Execution(report, _), Format::Junit) => junit::write(report, only, self, sink)?,
            (Execution(report, _), Format::Ctrf) => ctrf::write(report, only, self, sink)?,
            (Execution(report, Conclusions { matrix, .. }), Format::Attestation) => {
                json::attestation::write(report, only, matrix, self, sink)?
            }
            #[cfg(feature = "archive")]
            (Execution(report, _), Format::Bundle) => return crate::write::bundle::write(report, only, self, sink),
            (Release(report, _), Format::Json) => json::release::write(report, self, sink)?,
            (Release(..), _) => format.check_for_release()?,
            (Management(report, _), Format::Json) => json::management::write(report, self, sink)?,
            (Management(report, reload), Format::Junit) => junit::management::write(report, reload, self, sink)?,
            (Management(..), _) => format.check_for_management()?,
        }
        Ok(Vec::new())
    }

    /// Renders the report as HTML for the app. For an execution, that is the run that the options name, or else the
    /// execution's details without its tests.
    pub fn page<'a>(&self, report: impl Into<AnyReport<'a>>) -> Result<Page> {
        let (report, language) = (report.into(), &self.language()?);
        let (loaded, linking) = (&Loaded::default(), &self.options.linking_to_app());
        let AnyReport::Execution(execution, _) = report else {
            let loaded = &report.load(Format::Html, None, self)?;
            let has_list = matches!(report, AnyReport::Release(release, _) if release.matrix.has_list());
            let export = &Export { options: if has_list { linking } else { self.options }, ..*self };
            return Ok(Page::of(&report.document(None, loaded, export, language, Depth::Full), export));
        };
        let export = &Export { assets: &WithFileLinks { report: execution, assets: self.assets }, ..*self };
        let document = match report.chosen_run(self)? {
            None => reports::execution_details(language, execution, export),
            only => report.document(only, loaded, export, language, Depth::Full),
        };
        Ok(Page::of(&document, export))
    }

    /// What a signature shows in a field of this size, as a PDF of one page. `meaning` is `prepared`, `reviewed` or
    /// `approved`.
    #[cfg(feature = "pdf")]
    pub fn signature_appearance(
        &self,
        width: f32,
        height: f32,
        name: &str,
        time: Timestamp,
        meaning: &str,
    ) -> Result<Vec<u8>> {
        let language = &self.language()?;
        let (name, time) = (Text::new(name), language.time(time, self.options.zone));
        let fields = [&*excerpt(&name, 200), &time, language.signature(meaning)];
        crate::write::pdf::signature::appearance(
            &reports::fragment(language, self, Vec::new()),
            [width, height],
            fields,
            self,
        )
    }

    /// Renders an execution's matrix as HTML for the app.
    pub fn requirements_page(&self, report: &Report, matrix: &Matrix) -> Result<Page> {
        let (language, export) = (&self.language()?, &Export { options: &self.options.linking_to_app(), ..*self });
        Ok(Page::of(&reports::execution_requirements(language, report, matrix, export), export))
    }

    pub fn language(&self) -> Result<Language> {
        Language::load(Some(self.language_tag()), self.settings, self.assets)
    }
}

impl<'a> AnyReport<'a> {
    pub fn of_overview(overview: &'a Overview, reload: Reload<'a>) -> Self {
        match overview {
            Overview::Release(report) => Self::Release(report, reload),
            Overview::Management(report) => Self::Management(report, reload),
        }
    }

    fn chosen_run(self, export: &Export) -> Result<Option<usize>> {
        match self {
            Self::Execution(report, _) => report.chosen_run(export.options),
            Self::Release(..) | Self::Management(..) => Ok(None),
        }
    }

    fn load(self, format: Format, only: Option<usize>, export: &Export) -> Result<Loaded> {
        let mut loaded = Loaded::default();
        match self {
            Self::Execution(report, Conclusions { matrix: None, .. }) if only.is_none() && format.is_translated() => {
                loaded.named = Matrix::of_named(report, export.settings, export.options);
            }
            Self::Release(report, reload) if format.has_evidence() => loaded.appended = report.appended(reload)?,
            _ => {}
        }
        Ok(loaded)
    }

    fn document(
        self,
        only: Option<usize>,
        loaded: &'a Loaded,
        export: &'a Export,
        language: &'a Language,
        depth: Depth,
    ) -> Document<'a> {
        match (self, only) {
            (Self::Execution(report, known), Some(index)) => {
                reports::run(language, report, index, known.changes, export, depth)
            }
            (Self::Execution(report, Conclusions { matrix, changes }), None) => {
                reports::execution(language, report, matrix.or(loaded.named.as_ref()), changes, export, depth)
            }
            (Self::Release(report, _), _) => reports::release(language, report, &loaded.appended, export, depth),
            (Self::Management(report, _), _) => reports::management(language, report, export, depth),
        }
    }

    #[cfg(feature = "sheets")]
    fn workbook(
        self,
        only: Option<usize>,
        loaded: &'a Loaded,
        export: &Export<'a>,
        language: &'a Language,
    ) -> sheet::Workbook<'a> {
        match self {
            Self::Execution(report, Conclusions { matrix, changes }) => sheet::execution(
                language,
                report,
                only,
                matrix.or(loaded.named.as_ref()).filter(|_| only.is_none()),
                changes,
                export,
            ),
            Self::Release(report, _) => sheet::release(language, report, export),
            Self::Management(report, reload) => sheet::management(language, report, reload, export),
        }
    }
}

impl<'a> From<&'a Report> for AnyReport<'a> {
    fn from(report: &'a Report) -> Self {
        Self::Execution(report, Conclusions::default())
    }
}

/// For a host that has all executions in memory. The origin of each is its index in `all`.
impl Subject {
    pub fn write(
        self,
        all: &[Arc<Report>],
        list: Option<&RequirementList>,
        format: Format,
        export: &Export,
        sink: &mut dyn Sink,
    ) -> Result<Vec<Warning>> {
        self.with_report(all, list, export, |report| export.write(report, format, sink))
    }

    pub fn page(self, all: &[Arc<Report>], list: Option<&RequirementList>, export: &Export) -> Result<Page> {
        self.with_report(all, list, export, |report| export.page(report))
    }

    fn with_report<T>(
        self,
        all: &[Arc<Report>],
        list: Option<&RequirementList>,
        export: &Export,
        work: impl FnOnce(AnyReport) -> Result<T>,
    ) -> Result<T> {
        let mut builder = self.builder(list, export.settings, export.options)?;
        all.iter().enumerate().for_each(|(origin, report)| builder.add(report, origin));
        let reload = |execution: &ExecutionSummary| Ok(all[execution.origin].clone());
        work(AnyReport::of_overview(&builder.finish()?, &reload))
    }
}

impl Format {
    /// The formats that only programs read are always in English.
    fn is_translated(self) -> bool {
        match self {
            #[cfg(feature = "archive")]
            Self::Bundle => false,
            _ => !matches!(self, Self::Json | Self::Junit | Self::Ctrf | Self::Attestation),
        }
    }

    /// Whether it shows chapters with steps and screenshots. With an appendix, a release report then reads its executions
    /// again.
    pub fn has_evidence(self) -> bool {
        match self {
            #[cfg(feature = "pdf")]
            Self::Pdf => true,
            #[cfg(feature = "print")]
            Self::Print => true,
            _ => self == Self::Html,
        }
    }

    /// Lets a host refuse a format before it reads anything.
    pub fn check_for_release(self) -> Result<()> {
        self.check(&[Self::Json], "a release report", "PDF, HTML, Markdown or JSON, or as an XLSX or CSV sheet")
    }

    pub fn check_for_management(self) -> Result<()> {
        self.check(
            &[Self::Json, Self::Junit],
            "a management report",
            "PDF, HTML, Markdown, JUnit or JSON, or as an XLSX or CSV sheet",
        )
    }

    /// Whether a management report in this format lists every result, and so reads each execution again.
    pub fn reloads_executions(self) -> bool {
        match self {
            #[cfg(feature = "sheets")]
            Self::Csv | Self::Xlsx => true,
            _ => self == Self::Junit,
        }
    }

    fn check(self, data_formats: &[Self], report: &str, formats: &str) -> Result<()> {
        match self {
            #[cfg(feature = "pdf")]
            Self::Pdf => Ok(()),
            #[cfg(feature = "print")]
            Self::Print => Ok(()),
            #[cfg(feature = "sheets")]
            Self::Csv | Self::Xlsx => Ok(()),
            Self::Html | Self::Markdown => Ok(()),
            _ if data_formats.contains(&self) => Ok(()),
            _ => Err(Error::new(Code::InvalidOption, format!("{report} is written only as {formats}"))),
        }
    }
}
