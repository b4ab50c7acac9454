//! Tracks what remains of the limits that apply to the input as a whole.

use crate::{
    base::{Code, Error, Result, phrases, settings::Limits},
    ingest::syntax::unpack::RATIO_FREE_BYTES,
};

#[derive(Clone)]
pub struct Budget<'a> {
    pub limits: &'a Limits,
    entries: u32,
    unpacked_left: u64,
    /// How many more bytes of results may be unpacked before the limit on the compression ratio is reached.
    ratio_left: u64,
    #[cfg(feature = "archive")]
    memory_left: u64,
}

impl<'a> Budget<'a> {
    pub fn new(limits: &'a Limits) -> Self {
        Self {
            limits,
            entries: limits.entries,
            unpacked_left: u64::from(limits.unpacked_mib) << 20,
            ratio_left: RATIO_FREE_BYTES,
            #[cfg(feature = "archive")]
            memory_left: u64::from(limits.attachments_mib) << 20,
        }
    }

    /// Refunds the entries and the memory charged since `earlier`, for an archive that is discarded. Unpacked bytes are
    /// not refunded, because that work was done.
    pub fn refund_since(&mut self, earlier: &Self) {
        *self = Self { unpacked_left: self.unpacked_left, ratio_left: self.ratio_left, ..earlier.clone() };
    }

    pub fn count_entry(&mut self) -> Result<()> {
        self.entries = self.entries.checked_sub(1).ok_or_else(|| {
            let limit = phrases::number(self.limits.entries.into());
            limit_error("entries", format!("the input has more than the limit of {limit} entries"))
        })?;
        Ok(())
    }

    pub fn charge_unpacked(&mut self, bytes: u64) -> Result<()> {
        self.unpacked_left = self.unpacked_left.checked_sub(bytes).ok_or_else(|| too_much_to_unpack(self.limits))?;
        Ok(())
    }

    /// Raises the ratio allowance for a top-level archive of this size.
    #[cfg(feature = "archive")]
    pub fn open_archive(&mut self, size: u64) {
        self.ratio_left = self.ratio_left.saturating_add(size.saturating_mul(self.limits.unpack_ratio.into()));
    }

    /// Charges the ratio allowance for a compressed file that is read whole: a possible result file, or an inner
    /// archive.
    pub fn charge_ratio(&mut self, bytes: u64) -> Result<()> {
        self.ratio_left = self.ratio_left.checked_sub(bytes).ok_or_else(|| {
            limit_error(
                "unpack-ratio",
                format!("the archive unpacks to more than {} times its size", self.limits.unpack_ratio),
            )
        })?;
        Ok(())
    }

    #[cfg(feature = "archive")]
    pub fn left_to_unpack(&self) -> u64 {
        self.unpacked_left
    }

    /// Charges the limit on attachments, and returns whether an attachment of this size may stay in memory.
    #[cfg(feature = "archive")]
    pub fn charge_memory(&mut self, bytes: u64) -> bool {
        let fits = bytes <= self.memory_left;
        self.memory_left = self.memory_left.saturating_sub(bytes);
        fits
    }
}

pub fn too_much_to_unpack(limits: &Limits) -> Error {
    limit_error("unpacked-mib", format!("the archive unpacks to more than the limit of {} MiB", limits.unpacked_mib))
}

pub fn limit_error(key: &str, cause: String) -> Error {
    Error::new(Code::TooLarge, cause)
        .hint(format!("give only the folder with the results, or raise `{key}` under [limits] in testprint.toml"))
}
