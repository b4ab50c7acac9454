//! What `sign` and `verify` share: their input files, and the seal crate's errors and times in the core's terms.

use std::{
    fs::File,
    io::Read,
    path::{Path, PathBuf},
};

use testprint_core::{Code, Error, Result, Zone, model::Timestamp, wording};
use testprint_seal::{
    Certificate, ErrorKind, Time,
    wording::{MAX_QUOTED_CHARACTERS, Phrase},
};

use crate::{machine::io_error, summary::one_line};

pub const MAX_DOCUMENT_MIB: u64 = 2048;
pub const MAX_KEY_FILE_MIB: u64 = 4;

pub fn read_file(path: &Path, max_mib: u64) -> Result<Vec<u8>> {
    let failed = |error| io_error(path, &error);
    let too_large = || {
        let error = Error::new(Code::TooLarge, format!("this file is larger than {max_mib} MiB"));
        error.in_file(path.display()).hint("check that it is the right file")
    };
    let (file, limit) = (File::open(path).map_err(failed)?, max_mib << 20);
    let size = file.metadata().map_err(failed)?.len();
    if size > limit {
        return Err(too_large());
    }
    // A pipe states no size.
    let mut bytes = Vec::with_capacity(size as usize + 1);
    file.take(limit + 1).read_to_end(&mut bytes).map_err(failed)?;
    if bytes.len() as u64 > limit { Err(too_large()) } else { Ok(bytes) }
}

pub fn read_certificates(paths: &[PathBuf]) -> Result<Vec<Certificate>> {
    let mut certificates = Vec::new();
    for path in paths {
        certificates.extend(Certificate::read_all(&read_file(path, MAX_KEY_FILE_MIB)?).map_err(error_in(path))?);
    }
    Ok(certificates)
}

pub fn error_in(path: &Path) -> impl Fn(testprint_seal::Error) -> Error {
    move |error| {
        let code = match error.kind {
            ErrorKind::Malformed => Code::Malformed,
            ErrorKind::TooLarge => Code::TooLarge,
            ErrorKind::Password | ErrorKind::Refused => Code::InvalidOption,
            ErrorKind::Host => Code::Io,
        };
        Error { hint: error.hint, ..Error::new(code, error.cause).in_file(path.display()) }
    }
}

pub fn in_words(phrase: &Phrase, zone: Zone) -> String {
    phrase.in_english(&|text| one_line(text, MAX_QUOTED_CHARACTERS), &|time| time_in_words(time, zone))
}

pub fn time_in_words(time: Time, zone: Zone) -> String {
    let known = Timestamp::from_millis(time.unix_seconds() * 1000);
    known.map_or_else(|| time.to_string(), |time| wording::ENGLISH.time(time, zone))
}
