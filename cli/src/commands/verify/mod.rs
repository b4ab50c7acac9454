//! `testprint verify`

mod pdf_summary;

use std::path::{Path, PathBuf};

use clap::Args;
use serde::Serialize;
use testprint_core::{Code, Error, Format, Result, Sink, Zone};
use testprint_seal::{Meaning, Status};

use crate::{
    machine::local_zone,
    output::Outputs,
    progress::Progress,
    seals::{MAX_DOCUMENT_MIB, error_in, read_certificates, read_file},
    summary,
};

pub const HELP: &str = "\
It uses no network, and so does not check whether a certificate was revoked.

Examples:
  testprint verify report.pdf --trust company-ca.pem
  testprint verify report.pdf --trust company-ca.pem --require reviewed --require approved --json check.json

Exit status:
  0  the file is unchanged, and every signer is trusted
  1  the file was changed after it was signed
  2  bad usage, or a file that cannot be read
  3  the file is unsigned, a signer is not trusted, or a required signature is missing";

#[derive(Args)]
pub struct VerifyArgs {
    /// The PDF to check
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
    let bytes = read_file(&args.file, MAX_DOCUMENT_MIB)?;
    let outcome =
        if testprint_seal::is_pdf(&bytes) { check_pdf(&bytes, args) } else { Err(not_checkable(&args.file)) }?;

    outputs.write(&progress, |_, sink: &mut dyn Sink| sink.write(&outcome.json).map(|()| Vec::new()))?;
    progress.stage(None);
    summary::print(outcome.text, &outputs);
    Ok(match outcome.status {
        Status::Valid => 0,
        Status::Changed => 1,
        Status::Unsigned | Status::Untrusted | Status::Incomplete => 3,
    })
}

fn check_pdf(bytes: &[u8], args: &VerifyArgs) -> Result<Outcome> {
    let trusted = read_certificates(&args.trust)?;
    let found = testprint_seal::verify(bytes, &trusted, &args.require).map_err(error_in(&args.file))?;
    let text = pdf_summary::text(&found, !trusted.is_empty(), args.tz.unwrap_or_else(local_zone));
    Ok(Outcome { status: found.status, text, json: to_json(&found)? })
}

fn not_checkable(path: &Path) -> Error {
    let error = Error::new(Code::UnknownFormat, "this is not a PDF, and only a PDF has signatures");
    error.in_file(path.display()).hint("give the PDF that was signed")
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
