//! The options that say what is written, and how.

use std::path::PathBuf;

use clap::{Args, ValueEnum};
use testprint_core::{BaseUrl, Evidence, Format, Zone, settings::Namespace};

use super::ChromiumArgs;

#[derive(Args)]
#[command(next_help_heading = "Outputs")]
pub struct OutputArgs {
    /// Write the report as a PDF. For any output, - is standard output
    #[arg(long, value_name = "FILE")]
    pdf: Option<PathBuf>,

    /// Attach the JSON export to the PDF, so that testprint can read the PDF as results
    #[arg(long, requires = "pdf")]
    pub embed: bool,

    /// Write the report as one HTML page that works offline
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,

    /// Write a Markdown summary, for a pull request or a CI job's page
    #[arg(long, value_name = "FILE")]
    markdown: Option<PathBuf>,

    /// Write JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,

    /// Write the versioned JSON export
    #[arg(long, value_name = "FILE")]
    json: Option<PathBuf>,

    /// Write an Excel workbook, with a summary, the results and the report's other tables
    #[arg(long, value_name = "FILE")]
    xlsx: Option<PathBuf>,

    /// Write the table of results as CSV
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,

    /// Write CTRF, the Common Test Report Format
    #[arg(long, value_name = "FILE")]
    ctrf: Option<PathBuf>,

    /// Write an in-toto test-result predicate, for actions/attest or cosign to sign
    #[arg(long, value_name = "FILE")]
    attestation: Option<PathBuf>,

    /// Write a zip of the JSON export and its attachments, which testprint can read again
    #[arg(long, value_name = "FILE")]
    bundle: Option<PathBuf>,

    /// The time zone of the reports [default: this machine's]
    #[arg(long, value_name = "AREA/CITY")]
    pub tz: Option<Zone>,

    /// The language of the reports and sheets: en, de, es, fr, ja, pt-BR, zh-Hans, or one that the settings add
    #[arg(long, value_name = "TAG", value_parser = |tag: &str| Namespace::try_from(tag.to_owned()))]
    pub language: Option<Namespace>,

    /// Which tests get a chapter with their steps and screenshots
    #[arg(long, value_name = "TESTS", default_value = "all")]
    evidence: EvidenceArg,

    /// The PDF engine. chromium needs a browser, and can apply your style sheet
    #[arg(long, value_name = "ENGINE", default_value = "native")]
    pub engine: Engine,

    /// The address of a testprint server. The outputs then link to the results on it
    #[arg(long, value_name = "URL")]
    pub base_url: Option<BaseUrl>,

    /// Write only the `data` field of the JSON export, without the object around it
    #[arg(long)]
    pub no_envelope: bool,

    /// How the paths of screenshots are written in JUnit XML; relative starts from the working folder
    #[arg(long, value_name = "STYLE", default_value = "relative")]
    pub attachment_paths: PathStyle,

    /// The settings file [default: testprint.toml, if there is one]
    #[arg(long, value_name = "FILE")]
    pub config: Option<PathBuf>,

    #[command(flatten)]
    pub chromium: ChromiumArgs,
}

impl OutputArgs {
    pub fn targets(&self) -> Vec<(Format, PathBuf)> {
        let targets = [
            (Format::Pdf, &self.pdf),
            (Format::Html, &self.html),
            (Format::Markdown, &self.markdown),
            (Format::Junit, &self.junit),
            (Format::Json, &self.json),
            (Format::Xlsx, &self.xlsx),
            (Format::Csv, &self.csv),
            (Format::Ctrf, &self.ctrf),
            (Format::Attestation, &self.attestation),
            (Format::Bundle, &self.bundle),
        ];
        targets.into_iter().filter_map(|(format, path)| Some((format, path.clone()?))).collect()
    }

    pub fn evidence(&self) -> Evidence {
        match self.evidence {
            EvidenceArg::All => Evidence::All,
            EvidenceArg::Failed => Evidence::Failed,
            EvidenceArg::None => Evidence::None,
        }
    }
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Engine {
    Native,
    Chromium,
}

#[derive(Clone, Copy, ValueEnum)]
enum EvidenceArg {
    All,
    Failed,
    None,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum PathStyle {
    Relative,
    Absolute,
    None,
}
