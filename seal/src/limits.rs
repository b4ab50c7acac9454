//! Bounds on the time and memory that a file can cost. docs/limits.md lists them.

use std::cell::Cell;

use crate::{Error, Result};

pub const MAX_REVISIONS: usize = 256;
pub const MAX_SIGNATURES: usize = 64;
pub const MAX_FIELDS: usize = 10_000;
pub const MAX_TREE_DEPTH: usize = 32;
pub const MAX_STREAM_BYTES: usize = 64 << 20;
/// Of one signature, with its certificates and timestamp.
pub const MAX_SIGNATURE_BYTES: usize = 1 << 20;
pub const MAX_CERTIFICATES: usize = 32;
/// The room for a timestamp in a new signature.
pub const MAX_TIMESTAMP_BYTES: usize = 12 << 10;
/// Of PBKDF2 in an encrypted PEM key. p12-keystore has limits of its own.
pub const MAX_KEY_ITERATIONS: u32 = 2_000_000;
pub const MAX_SCRYPT_BYTES: u64 = 256 << 20;

/// What reading one PDF may still cost. An object is charged each time that it is read.
pub struct Budget {
    pub objects: Allowance,
    pub referenced_objects: Allowance,
    pub scanned_bytes: Allowance,
    pub parsed_tokens: Allowance,
    pub unpacked_bytes: Allowance,
}

impl Default for Budget {
    fn default() -> Self {
        let allowance = |limit, what| Allowance { limit, what, spent: Cell::new(0) };
        Self {
            // PDF/A allows no more.
            objects: allowance(8_388_607, "objects"),
            referenced_objects: allowance(8_388_607, "objects"),
            scanned_bytes: allowance(1 << 30, "bytes of objects to read"),
            parsed_tokens: allowance(4_000_000, "values in its fields, signatures and updates"),
            unpacked_bytes: allowance(512 << 20, "bytes of compressed objects"),
        }
    }
}

pub struct Allowance {
    limit: usize,
    what: &'static str,
    spent: Cell<usize>,
}

impl Allowance {
    pub fn spend(&self, amount: usize) -> Result<()> {
        self.spent.set(self.spent.get().saturating_add(amount));
        if self.spent.get() > self.limit { Err(Error::too_many(self.limit, self.what)) } else { Ok(()) }
    }
}
