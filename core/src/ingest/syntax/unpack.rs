//! Limits what is unpacked from a result file that is a zip, or holds one.

use alloc::format;

use crate::base::{Code, Error, Result, settings::Limits};

/// This many bytes may always be unpacked, however small the archives are.
pub const RATIO_FREE_BYTES: u64 = 64 << 20;

/// How many more bytes may be unpacked from one file.
pub struct UnpackBudget {
    left: u64,
    total: u64,
}

impl UnpackBudget {
    pub fn new(size: u64, limits: &Limits) -> Self {
        let by_ratio = size.saturating_mul(limits.unpack_ratio.into()).saturating_add(RATIO_FREE_BYTES);
        let total = by_ratio.min(u64::from(limits.unpacked_mib) << 20);
        Self { left: total, total }
    }

    pub fn left(&self) -> u64 {
        self.left
    }

    /// Charges for an entry that declares this size, and returns it. No more than that may be read.
    pub fn charge(&mut self, size: u64) -> Result<u64> {
        self.left = self.left.checked_sub(size).ok_or_else(|| {
            Error::new(Code::TooLarge, format!("the file unpacks to more than {} MiB", self.total >> 20))
                .hint("raise `unpack-ratio` or `unpacked-mib` under [limits] in testprint.toml")
        })?;
        Ok(size)
    }
}
