//! Reads the signer's key and certificates, and gets the key's password.

use std::{
    env,
    io::{self, IsTerminal},
    path::{Path, PathBuf},
};

use testprint_core::{Code, Error, Result};
use testprint_seal::{ErrorKind, Identity, PrivateKey};

use crate::seals::{MAX_KEY_FILE_MIB, error_in, read_certificates, read_file};

const PASSWORD_VARIABLE: &str = "TESTPRINT_KEY_PASSWORD";
const MAX_PROMPTS: usize = 3;

pub fn read(path: &Path, certificates: &[PathBuf]) -> Result<Identity> {
    let (bytes, certificates) = (read_file(path, MAX_KEY_FILE_MIB)?, read_certificates(certificates)?);
    let given = env::var(PASSWORD_VARIABLE).ok().filter(|password| !password.is_empty());
    let needs_password = |key: &testprint_seal::Result<_>| key.as_ref().is_err_and(|it| it.kind == ErrorKind::Password);

    let mut key = PrivateKey::read(&bytes, given.as_deref());
    // The variable may be meant for another key, and a PKCS#12 file without a password refuses every password.
    if needs_password(&key) && given.is_some() {
        key = PrivateKey::read(&bytes, None).or(key);
    }
    // A pipeline has no terminal, and must fail rather than wait.
    let prompts = if given.is_none() && io::stderr().is_terminal() { MAX_PROMPTS } else { 0 };
    for attempt in 0..prompts {
        if !needs_password(&key) {
            break;
        }
        let prompt = format!("{}Password of {}: ", if attempt > 0 { "That was wrong. " } else { "" }, path.display());
        let password = rpassword::prompt_password(prompt).map_err(|error| {
            Error::new(Code::Io, format!("the password cannot be read: {error}"))
                .hint(format!("set {PASSWORD_VARIABLE}"))
        })?;
        key = PrivateKey::read(&bytes, Some(&password));
    }
    let key = key.map_err(|error| match error.kind {
        ErrorKind::Password => {
            error.hint(format!("set {PASSWORD_VARIABLE} to it, or unset that and type it in a terminal"))
        }
        _ => error,
    });
    let name_option = |error: testprint_seal::Error| testprint_seal::Error {
        hint: error.hint.map(|hint| hint + ", with `--cert`"),
        ..error
    };
    key.and_then(|key| key.with_certificates(certificates).map_err(name_option)).map_err(error_in(path))
}
