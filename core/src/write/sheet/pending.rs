//! The buffer between a library that writes to [`Write`] and a [`Sink`].

use std::{
    cell::RefCell,
    fmt::Display,
    io::{self, Write},
};

use crate::base::{Code, Error, Result, Sink};

/// How many bytes are collected before they are passed on.
pub const BATCH: usize = 64 << 10;

/// Writing to it cannot fail. So a sink's error reaches the caller unchanged, and stops the export at once.
#[derive(Default)]
pub struct Pending(RefCell<Vec<u8>>);

impl Pending {
    /// Passes the bytes on if there are enough.
    pub fn offer(&self, sink: &mut dyn Sink) -> Result<()> {
        if self.0.borrow().len() < BATCH { Ok(()) } else { self.drain(sink) }
    }

    pub fn drain(&self, sink: &mut dyn Sink) -> Result<()> {
        let mut bytes = self.0.borrow_mut();
        sink.write(&bytes).map(|()| bytes.clear())
    }
}

impl Write for &Pending {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.borrow_mut().extend_from_slice(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// For a library's own errors.
pub fn failed(error: impl Display) -> Error {
    Error::new(Code::Io, format!("the sheet could not be written: {error}"))
}
