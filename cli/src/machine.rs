//! This machine's clock, time zone, environment variables and file errors.

use std::{
    env, fs, io,
    path::Path,
    time::{SystemTime, UNIX_EPOCH},
};

use testprint_core::{Code, Error, Result, Zone, model::Timestamp};

/// The environment variables, for masking: a test may have printed a secret's value without its name.
pub fn variables() -> Vec<(String, String)> {
    env::vars_os().filter_map(|(name, value)| Some((name.into_string().ok()?, value.into_string().ok()?))).collect()
}

/// The time to write into outputs: `SOURCE_DATE_EPOCH` if it is set, else the clock.
pub fn now() -> Result<Timestamp> {
    let millis = match env::var("SOURCE_DATE_EPOCH").ok().filter(|seconds| !seconds.is_empty()) {
        Some(seconds) => seconds.trim().parse::<i64>().map(|seconds| seconds.saturating_mul(1000)).map_err(|_| {
            Error::new(Code::InvalidOption, format!("SOURCE_DATE_EPOCH is `{seconds}`"))
                .hint("set it to whole seconds since 1970, or unset it")
        })?,
        None => return Ok(clock()),
    };
    Ok(Timestamp::from_clock(millis))
}

pub fn clock() -> Timestamp {
    Timestamp::from_clock(SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_millis() as i64)
}

/// Falls back to UTC, which cannot mislead because reports state their time zone.
pub fn local_zone() -> Zone {
    let named = env::var("TZ").ok().and_then(|name| name.trim_start_matches(':').parse().ok());
    named.or_else(|| iana_time_zone::get_timezone().ok()?.replace("Etc/UTC", "UTC").parse().ok()).unwrap_or_default()
}

pub fn read_text(path: &Path) -> Result<String> {
    let bytes = fs::read(path).map_err(|error| io_error(path, &error))?;
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}

pub fn io_error(path: &Path, error: &io::Error) -> Error {
    let (cause, hint) = match error.kind() {
        io::ErrorKind::NotFound if path.to_string_lossy().contains('*') => {
            ("there is no such file".into(), "check the pattern, and leave it unquoted so that the shell expands it")
        }
        io::ErrorKind::NotFound if path == Path::new("new") => {
            ("there is no such file".into(), "check the path, or write --gate=new with its equals sign")
        }
        io::ErrorKind::NotFound => {
            ("there is no such file".into(), "check the path, which is relative to the working folder")
        }
        io::ErrorKind::IsADirectory => ("this is a folder".into(), "give the path of a file"),
        io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => {
            ("the disk is full".into(), "free some space, or write elsewhere")
        }
        io::ErrorKind::FileTooLarge => {
            ("the file would be larger than this system allows".into(), "raise `ulimit -f`, or write elsewhere")
        }
        _ => (error.to_string(), "check the path and its permissions"),
    };
    Error::new(Code::Io, cause).in_file(path.display()).hint(hint)
}
