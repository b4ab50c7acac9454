//! Signs PDFs (PAdES), and checks their signatures.
//!
//! Like testprint's core, this crate has no clock, file, network or randomness: the host passes those in. It does not
//! depend on the core, so the look of a visible signature comes through a callback too.

mod changes;
mod crypto;
mod error;
mod findings;
mod limits;
mod lines;
mod meaning;
mod pdf;
mod sign;
mod time;
mod verify;
#[cfg(test)]
mod wasm_schema;
pub mod wording;

pub use self::{
    crypto::{Certificate, Identity, PrivateKey},
    error::{Error, ErrorKind, Result},
    findings::{
        Change, ChangeKind, Distrust, Integrity, Line, Signature, SignatureKind, Signer, Status, Timestamp, Unchecked,
        Verification,
    },
    limits::MAX_TIMESTAMP_BYTES,
    meaning::Meaning,
    pdf::is_pdf,
    sign::{AppearanceRequest, Placement, SignOptions, Signed, sign},
    time::Time,
    verify::{mentions_signature, verify},
};
