//! `testprint sign`

mod key;
mod timestamp;

use std::{
    fs,
    path::{Path, PathBuf},
};

use clap::Args;
use testprint_core::{Code, Error, Export, ExportOptions, Format, Result, Sink, Zone};
use testprint_seal::{AppearanceRequest, ErrorKind, Meaning, SignOptions, Signed, Time};
use ureq::http::Uri;

use crate::{
    assets::FontAssets,
    config::ConfigFile,
    machine::{clock, io_error, local_zone},
    output::Outputs,
    progress::Progress,
    seals::{MAX_DOCUMENT_MIB, error_in, in_words, read_file, time_in_words},
    signed_outputs,
    summary::{self, BOLD, GREEN, one_line},
    threads::Threads,
};

pub const HELP: &str = "\
The key's password comes from TESTPRINT_KEY_PASSWORD, or else from a prompt.

Examples:
  testprint sign report.pdf --key reviewer.p12 --meaning reviewed
  testprint sign report.pdf --key ci.key --cert ci.pem --meaning prepared --timestamp https://tsa.example.com

Exit status:
  0  the PDF was signed
  2  bad usage, a key or certificate that cannot be used, or a PDF that was changed; nothing was written";

#[derive(Args)]
pub struct SignArgs {
    /// The report. It is replaced by the signed one, unless --out is given
    #[arg(value_name = "PDF")]
    pdf: PathBuf,

    /// The private key, RSA or ECDSA, in PEM or PKCS#12
    #[arg(long, value_name = "FILE")]
    key: PathBuf,

    /// The key's certificate and those of its issuers. May be repeated [default: those in the key's file]
    #[arg(long, value_name = "FILE")]
    cert: Vec<PathBuf>,

    /// What the signature means: prepared, reviewed or approved
    #[arg(long, value_name = "MEANING")]
    meaning: Meaning,

    /// The line to sign, by a part of its label, such as "Risk manager" [default: the meaning's first free line]
    #[arg(long, value_name = "TEXT")]
    line: Option<String>,

    /// Have the time confirmed by this RFC 3161 timestamp server. It gets only a digest
    #[arg(long, value_name = "URL", value_parser = timestamp::parse_url)]
    timestamp: Option<Uri>,

    /// Write the signed PDF here, or to standard output with -
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,

    /// The time zone of the time that the signature shows [default: this machine's]
    #[arg(long, value_name = "AREA/CITY")]
    tz: Option<Zone>,

    /// The settings file, for its translations [default: testprint.toml, if there is one]
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
}

pub fn run(args: &SignArgs) -> Result<u8> {
    let config = ConfigFile::read(args.config.as_deref())?;
    let outputs = Outputs::new(vec![(Format::Pdf, args.out.as_ref().unwrap_or(&args.pdf).clone())])?;
    outputs.protect(args.cert.iter().chain([&args.key]).chain(&config.files))?;
    // A wrong path is reported before the password is asked for.
    let found = fs::metadata(&args.pdf).map_err(|error| io_error(&args.pdf, &error))?;
    if args.out.is_none() && !found.is_file() && !found.is_dir() {
        let error = Error::new(Code::InvalidOption, "this is no file that could be replaced");
        return Err(error.in_file(args.pdf.display()).hint("name the signed file with `--out`"));
    }
    let identity = key::read(&args.key, &args.cert)?;
    signed_outputs::protect_when_signing(&outputs, &args.pdf, &identity.owner())?;

    // Not `SOURCE_DATE_EPOCH`: a build's date in the environment must not backdate a signature.
    let now = clock();
    let time = Time::from_unix_seconds(now.millis() / 1000);
    let time = time.ok_or_else(|| Error::new(Code::Io, "this computer's clock is wrong").hint("set the clock"))?;
    identity.check(time).map_err(error_in(args.cert.first().unwrap_or(&args.key)))?;
    let mut random_seed = [0; 32];
    getrandom::fill(&mut random_seed)
        .map_err(|error| Error::new(Code::Io, format!("there is no randomness: {error}")))?;

    let (name, zone) = (identity.owner().name, args.tz.unwrap_or_else(local_zone));
    let appearance = |request: &AppearanceRequest| {
        let language = request.language.clone().and_then(|tag| tag.try_into().ok());
        let options = ExportOptions { zone, language, ..ExportOptions::at(now) };
        let export = Export { options: &options, settings: &config.settings, assets: &FontAssets, workers: &Threads };
        let drawn = export.signature_appearance(request.width, request.height, &name, now, args.meaning.as_str());
        drawn.map_err(|error| testprint_seal::Error {
            kind: ErrorKind::Host,
            cause: error.to_string(),
            hint: error.hint,
        })
    };
    let exchange = args.timestamp.as_ref().map(|url| |request: &[u8]| timestamp::exchange(url, request));
    let options = SignOptions {
        identity: &identity,
        meaning: args.meaning,
        line: args.line.as_deref(),
        time,
        random_seed,
        appearance: &appearance,
        timestamp: exchange.as_ref().map(|exchange| exchange as _),
    };

    let progress = Progress::start("Signing");
    let pdf = read_file(&args.pdf, MAX_DOCUMENT_MIB)?;
    let signed = testprint_seal::sign(&pdf, &options).map_err(error_in(&args.pdf))?;
    outputs.write(&progress, |_, sink: &mut dyn Sink| {
        sink.write(&pdf)?;
        sink.write(&signed.update)?;
        check_not_replaced(&args.pdf, pdf.len()).map(|()| Vec::new())
    })?;
    progress.stage(None);
    print_summary(&signed, &name, args.meaning, time, zone, &outputs);
    Ok(0)
}

/// If two people sign one file at the same time, the slower one would overwrite the other's signature.
fn check_not_replaced(path: &Path, length: usize) -> Result<()> {
    if fs::metadata(path).is_ok_and(|now| now.is_file() && now.len() != length as u64) {
        let error = Error::new(Code::Io, "the file changed while it was being signed");
        return Err(error.in_file(path.display()).hint("look at it again, and then sign it"));
    }
    Ok(())
}

fn print_summary(signed: &Signed, name: &str, meaning: Meaning, time: Time, zone: Zone, outputs: &Outputs) {
    let place = in_words(&signed.placement.describe(meaning), zone);
    let time = match signed.timestamp {
        Some(stamped) => format!("{}, with a timestamp", time_in_words(stamped, zone)),
        None => format!("{}, without a timestamp", time_in_words(time, zone)),
    };
    let name = one_line(name, 160);
    summary::print(format!("{GREEN}SIGNED{GREEN:#}  {BOLD}{meaning} by {name}{BOLD:#}\n{time}\n{place}\n"), outputs);
}
