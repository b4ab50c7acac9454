//! One file of the input, wherever its bytes are.

use std::{
    io::{self, Read},
    path::Path,
    sync::Arc,
};

use super::Blob;
use crate::{
    base::{Code, Error, Result},
    ingest::Shard,
};

#[derive(Clone)]
pub struct InputFile {
    /// The size that the folder or archive declares. No more than this is ever read.
    pub size: u64,
    pub data: Data,
}

#[derive(Clone)]
pub enum Data {
    Blob(Arc<dyn Blob>),
    #[cfg(feature = "archive")]
    Zipped(super::archive::Zipped),
}

impl InputFile {
    pub fn new(size: u64, blob: Arc<dyn Blob>) -> Self {
        Self { size, data: Data::Blob(blob) }
    }

    /// The first bytes, enough to detect the format.
    pub fn head(&self) -> Result<Vec<u8>> {
        self.first(self.size.min(Shard::HEAD as u64))
    }

    pub fn bytes(&self) -> Result<Vec<u8>> {
        // A log on disk may still be growing, so stop at its size. Ask a zip entry for one more byte, because its
        // checksum is verified only at the end.
        let bytes = self.first(self.size.saturating_add(self.is_packed().into()))?;
        if bytes.len() as u64 == self.size { Ok(bytes) } else { Err(damaged("it does not have the size it states")) }
    }

    pub fn is_packed(&self) -> bool {
        !matches!(self.data, Data::Blob(_))
    }

    pub fn on_disk(&self) -> Option<&Path> {
        match &self.data {
            Data::Blob(blob) => blob.on_disk(),
            #[cfg(feature = "archive")]
            Data::Zipped(_) => None,
        }
    }

    /// Streams its bytes to `read`.
    pub fn read<T>(&self, read: impl FnOnce(&mut dyn Read) -> io::Result<T>) -> Result<T> {
        match &self.data {
            Data::Blob(blob) => blob.open().and_then(|mut stream| read(&mut stream)).map_err(unreadable),
            #[cfg(feature = "archive")]
            Data::Zipped(entry) => entry.read(read).map_err(damaged),
        }
    }

    pub fn first(&self, length: u64) -> Result<Vec<u8>> {
        // The declared size is not trusted, so the allocation is capped.
        let mut bytes = Vec::with_capacity(length.min(64 << 20) as usize);
        self.read(|reader| reader.take(length).read_to_end(&mut bytes))?;
        Ok(bytes)
    }
}

pub fn unreadable(error: io::Error) -> Error {
    Error::new(Code::Io, error).hint("check the path and its permissions")
}

pub fn damaged(cause: impl core::fmt::Display) -> Error {
    Error::new(Code::Malformed, format!("the archive is cut off or damaged ({cause})"))
        .hint("download it again, or pack it again as a plain zip or tar.gz with no password")
}
