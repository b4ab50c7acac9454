//! The zip that holds a workbook's parts.

use std::io::Write;

use zip::{CompressionMethod, ZipWriter, write::StreamWriter};

use crate::{
    base::{Result, Sink},
    ingest::syntax::zip::entry_options,
    write::{
        markup::Markup,
        sheet::pending::{BATCH, Pending, failed},
    },
};

const DECLARATION: &str = "<?xml version=\"1.0\" encoding=\"UTF-8\" standalone=\"yes\"?>\n";

pub struct Archive<'a> {
    /// The end of the current part, which is not compressed yet.
    pub xml: Vec<u8>,
    zip: ZipWriter<StreamWriter<&'a Pending>>,
    pending: &'a Pending,
    sink: &'a mut dyn Sink,
}

impl<'a> Archive<'a> {
    pub fn new(pending: &'a Pending, sink: &'a mut dyn Sink) -> Self {
        Self { xml: Vec::new(), zip: ZipWriter::new_stream(pending), pending, sink }
    }

    /// Ends the current part, and starts the next with its XML declaration.
    pub fn start(&mut self, name: &str) -> Result<()> {
        self.start_with(name, DECLARATION)
    }

    pub fn start_with(&mut self, name: &str, prologue: &str) -> Result<()> {
        self.compress()?;
        // Compression takes most of the export's time, and higher levels gain little on rows that are so alike.
        let options = entry_options(CompressionMethod::Deflated).compression_level(Some(2));
        self.zip.start_file(name, options).map_err(failed)?;
        self.xml.raw(prologue);
        Ok(())
    }

    /// Passes the XML on if there is enough.
    pub fn offer(&mut self) -> Result<()> {
        if self.xml.len() < BATCH { Ok(()) } else { self.compress() }
    }

    pub fn finish(mut self) -> Result<()> {
        self.compress()?;
        self.zip.finish().map_err(failed)?;
        self.pending.drain(self.sink)
    }

    fn compress(&mut self) -> Result<()> {
        self.zip.write_all(&self.xml).map_err(failed)?;
        self.xml.clear();
        self.pending.offer(self.sink)
    }
}
