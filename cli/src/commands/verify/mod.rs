//! `testprint verify`

mod export_summary;
mod pdf_summary;

use std::{
    fs::File,
    io::Read,
    path::{Path, PathBuf},
};

use clap::Args;
use serde::Serialize;
use testprint_core::{Code, Error, ExportCheck, Format, ImportOptions, Integrity, Result, Settings, Sink, Zone};
use testprint_seal::{Meaning, Status, Verification};

use crate::{
    config::ConfigFile,
    input::{Input, InputPaths},
    machine::local_zone,
    output::Outputs,
    progress::Progress,
    seals::{MAX_DOCUMENT_MIB, error_in, read_certificates, read_file},
    summary,
    threads::Threads,
};

pub const HELP: &str = "\
It uses no network, and so does not check whether a certificate was revoked. A bundle or an export has digests and no
signature, so its status is 1 or 3.

Examples:
  testprint verify report.pdf --trust company-ca.pem
  testprint verify report.pdf --trust company-ca.pem --require reviewed --require approved --json check.json
  testprint verify results.zip

Exit status:
  0  the file is unchanged, and every signer is trusted
  1  the file was changed after it was signed or exported
  2  bad usage, or a file that cannot be read
  3  the file is unsigned, a signer is not trusted, or a required signature is missing";

#[derive(Args)]
pub struct VerifyArgs {
    /// The PDF, bundle or JSON export to check
    #[arg(value_name = "FILE")]
    file: PathBuf,

    /// Trust the certificates in this file: signers, timestamp servers, or authorities that issue them. May be repeated
    #[arg(long, value_name = "CERT")]
    trust: Vec<PathBuf>,

    /// Require a trusted signature that means prepared, reviewed or approved. May be repeated
    #[arg(long, value_name = "MEANING", value_delimiter = ',')]
    require: Vec<Meaning>,

    /// Write the findings as JSON, or to standard output with -
    #[arg(long, value_name = "FILE")]
    json: Option<PathBuf>,

    /// The time zone of the times that are printed [default: this machine's]
    #[arg(long, value_name = "AREA/CITY")]
    tz: Option<Zone>,
}

/// What was found in a file of any kind.
struct Outcome {
    status: Status,
    text: String,
    json: Vec<u8>,
}

pub fn run(args: &VerifyArgs) -> Result<u8> {
    let outputs = Outputs::new(args.json.iter().map(|path| (Format::Json, path.clone())).collect())?;
    outputs.protect(args.trust.iter().chain([&args.file]))?;
    let progress = Progress::start("Checking");
    let settings = ConfigFile::read(None)?.settings;
    let outcome = match may_be_pdf(&args.file) {
        true => check_pdf(args, &settings)?,
        false => check_exports(args, &settings, &outputs, &progress)?,
    };

    outputs.write(&progress, |_, sink: &mut dyn Sink| sink.write(&outcome.json).map(|()| Vec::new()))?;
    progress.stage(None);
    summary::print(outcome.text, &outputs);
    Ok(match outcome.status {
        Status::Valid => 0,
        Status::Changed => 1,
        Status::Unsigned | Status::Untrusted | Status::Incomplete => 3,
    })
}

/// A pipe cannot be read twice, and is taken for a PDF.
fn may_be_pdf(path: &Path) -> bool {
    if !path.is_file() {
        return !path.is_dir();
    }
    let mut head = Vec::new();
    _ = File::open(path).and_then(|file| file.take(16).read_to_end(&mut head));
    testprint_seal::is_pdf(&head)
}

fn check_pdf(args: &VerifyArgs, settings: &Settings) -> Result<Outcome> {
    #[derive(Serialize)]
    #[serde(rename_all = "camelCase")]
    struct Findings {
        #[serde(flatten)]
        signatures: Verification,
        embedded_export: Option<Integrity>,
    }
    let (bytes, trusted) = (read_file(&args.file, MAX_DOCUMENT_MIB)?, read_certificates(&args.trust)?);
    let mut found = testprint_seal::verify(&bytes, &trusted, &args.require).map_err(error_in(&args.file))?;
    let embedded_export = ExportCheck::of_embedded(&bytes, &settings.limits);
    if embedded_export == Some(Integrity::Changed) {
        found.note_changed_export();
    }
    let mut text = pdf_summary::text(&found, !trusted.is_empty(), args.tz.unwrap_or_else(local_zone));
    if embedded_export == Some(Integrity::Intact) {
        text += "The attached export fits its digest\n";
    }
    Ok(Outcome { status: found.status, text, json: to_json(&Findings { signatures: found, embedded_export })? })
}

fn check_exports(args: &VerifyArgs, settings: &Settings, outputs: &Outputs, progress: &Progress) -> Result<Outcome> {
    #[derive(Serialize)]
    #[serde(rename_all = "camelCase")]
    struct Findings {
        status: Status,
        exports: Vec<ExportCheck>,
        unchecked_pdfs: Vec<String>,
    }
    let paths = InputPaths::of(std::slice::from_ref(&args.file));
    let (input, shards, _) = Input::read(&paths, &ImportOptions::default(), outputs, settings, progress)?;
    let exports = ExportCheck::all(shards, &input, &settings.limits, &Threads)
        .map_err(|error| error.in_file(args.file.display()))?;
    let status = if exports.iter().any(ExportCheck::is_changed) { Status::Changed } else { Status::Unsigned };
    let files = input.files().pages().chain(exports.iter().map(|export| &*export.file));
    let unchecked_pdfs: Vec<_> =
        files.filter(|path| path.to_ascii_lowercase().ends_with(".pdf")).map(String::from).collect();
    let text = export_summary::text(&exports, &unchecked_pdfs);
    Ok(Outcome { status, text, json: to_json(&Findings { status, exports, unchecked_pdfs })? })
}

fn to_json(data: &impl Serialize) -> Result<Vec<u8>> {
    #[derive(Serialize)]
    struct Envelope<T> {
        schema: &'static str,
        data: T,
    }
    let json = serde_json::to_string_pretty(&Envelope { schema: "testprint.verification/1", data });
    json.map(|json| (json + "\n").into()).map_err(|error| Error::new(Code::Io, error))
}
