//! Keys, certificates, CMS signatures and timestamps. The cryptography is RustCrypto's, and webpki finds certificate paths.

mod algorithms;
mod certificate;
mod key;
mod pem;
pub mod signed_data;
pub mod timestamp;
pub mod trust;

pub use self::{
    algorithms::{Hash, RangeDigests},
    certificate::Certificate,
    key::{Identity, PrivateKey},
};

pub fn hexadecimal(bytes: &[u8]) -> String {
    let digit = |value: u8| char::from(b"0123456789abcdef"[usize::from(value)]);
    bytes.iter().flat_map(|byte| [digit(byte >> 4), digit(byte & 15)]).collect()
}

/// Why a signature or a timestamp is not intact.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// It is for other bytes.
    OtherContent,
    Invalid,
    Unsupported,
}

impl From<der::Error> for Fault {
    fn from(_: der::Error) -> Self {
        Self::Invalid
    }
}
