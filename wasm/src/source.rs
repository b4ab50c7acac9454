//! A file that stays in JavaScript and is read by byte ranges, so that a large archive is never in memory whole.

use std::{
    io::{self, BufReader, Read, Seek, SeekFrom},
    sync::Arc,
};

use js_sys::Uint8Array;
use testprint_core::files::{Blob, Picked, Stream};
use wasm_bindgen::prelude::*;

use crate::convert::message_of;

#[wasm_bindgen]
extern "C" {
    type Source;

    #[wasm_bindgen(method, getter)]
    fn path(this: &Source) -> String;

    #[wasm_bindgen(method, getter)]
    fn size(this: &Source) -> f64;

    #[wasm_bindgen(method, catch)]
    fn read(this: &Source, start: f64, end: f64) -> Result<Uint8Array, JsValue>;
}

pub fn picked(source: JsValue) -> Picked {
    let source: Source = source.unchecked_into();
    Picked { path: source.path(), size: source.size() as u64, blob: Arc::new(source) }
}

/// The path and the bytes of a file. Of one that is over the limit, just enough is read for the core to refuse it.
#[cfg(feature = "full")]
pub fn whole(source: JsValue, settings: &testprint_core::Settings) -> testprint_core::Result<(String, Vec<u8>)> {
    use testprint_core::{Code, Error};
    let source: Source = source.unchecked_into();
    let most = (u64::from(settings.limits.result_file_mib) << 20) + 1;
    match source.read(0.0, source.size().min(most as f64)) {
        Ok(bytes) => Ok((source.path(), bytes.to_vec())),
        Err(error) => Err(Error::new(Code::Io, message_of(&error)).in_file(source.path())),
    }
}

impl Blob for Source {
    fn open(&self) -> io::Result<Box<dyn Stream + '_>> {
        let cursor = Cursor { source: self, size: self.size() as u64, position: 0 };
        Ok(Box::new(BufReader::with_capacity(32 << 10, cursor)))
    }
}

struct Cursor<'a> {
    source: &'a Source,
    size: u64,
    position: u64,
}

impl Read for Cursor<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let wanted = self.size.saturating_sub(self.position).min(buffer.len() as u64);
        if wanted == 0 {
            return Ok(0);
        }
        let bytes = self.source.read(self.position as f64, (self.position + wanted) as f64);
        let bytes = bytes.map_err(|error| io::Error::other(message_of(&error)))?.subarray(0, wanted as u32);
        let length = bytes.length() as usize;
        bytes.copy_to(&mut buffer[..length]);
        self.position += length as u64;
        Ok(length)
    }
}

impl Seek for Cursor<'_> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let position = match to {
            SeekFrom::Start(position) => Some(position),
            SeekFrom::End(offset) => self.size.checked_add_signed(offset),
            SeekFrom::Current(offset) => self.position.checked_add_signed(offset),
        };
        self.position = position.ok_or(io::ErrorKind::InvalidInput)?;
        Ok(self.position)
    }
}
