//! Writes a bundle. The zip has no timestamps or host-specific fields, so the same report gives the same bytes.

use std::{
    collections::BTreeMap,
    io::{self, Write},
};

use zip::{CompressionMethod, PreparedZipFile, ZipWriter, write::ZipFileBuilder};

use crate::{
    base::{Code, Error, Export, Result, Sink},
    ingest::{
        Report,
        formats::bundle::{MANIFEST, entry_name},
        syntax::zip::entry_options,
    },
    model::{Attachment, Content, Execution, Warning, walk::each_attachment},
    write::json,
};

/// How many attachments are in memory at once.
const BATCH: usize = 8;

pub fn write(report: &Report, only: Option<usize>, export: &Export, sink: &mut dyn Sink) -> Result<Vec<Warning>> {
    // At the default compression level, the manifest would take three quarters of the export's time.
    let fast_options = entry_options(CompressionMethod::Deflated).compression_level(Some(2));
    let mut manifest = ManifestSink(ZipFileBuilder::new(MANIFEST, fast_options).map_err(failed)?);
    json::write(report, only, None, export, &mut manifest)?;
    let mut chosen = Vec::new();
    let id = match only {
        Some(index) => {
            let mut alone = Execution { runs: vec![report.execution().runs[index].clone()], ..Execution::default() };
            each_attachment(&mut alone, |attachment| chosen.push(attachment.clone()));
            report.single_run_id(index).execution
        }
        None => {
            chosen.extend_from_slice(report.attachments());
            report.id()
        }
    };

    let mut lost = Vec::new();
    let mut entries = BTreeMap::new();
    for attachment in chosen.iter().filter(|attachment| attachment.content != Content::Missing) {
        let name = entry_name(attachment.path.as_deref().unwrap_or_default());
        // Two paths that differ only in a secret are equal after masking, and only the first is kept.
        if entries.entry(name.clone()).or_insert(attachment).content != attachment.content {
            lost.push(name);
        }
    }

    let mut output = SinkWriter { sink, fault: None };
    let written = (|| {
        let mut zip = ZipWriter::new_stream(&mut output);
        zip.set_comment(id.to_string())?;
        zip.add_prepared_file(manifest.0.finish()?)?;
        for batch in Vec::from_iter(entries).chunks(BATCH) {
            let packed = export.workers.map(batch, |(name, attachment)| pack(name, attachment, report, export));
            for ((name, _), file) in batch.iter().zip(packed) {
                match file {
                    Some(file) => zip.add_prepared_file(file)?,
                    None => lost.push(name.clone()),
                }
            }
        }
        zip.finish().map(drop)
    })();
    output.fault.map_or(written.map_err(failed), Err)?;
    Ok(lost.into_iter().map(|name| Warning::NotInBundle { file: name.into() }).collect())
}

fn pack(name: &str, attachment: &Attachment, report: &Report, export: &Export) -> Option<PreparedZipFile> {
    let bytes = report.masked_bytes(attachment, export.assets)?;
    let method = if attachment.is_compressed() { CompressionMethod::Stored } else { CompressionMethod::Deflated };
    PreparedZipFile::from_data(name, entry_options(method), &bytes).ok()
}

fn failed(error: impl core::fmt::Display) -> Error {
    Error::new(Code::Io, format!("the bundle could not be written: {error}"))
}

struct ManifestSink(ZipFileBuilder);

impl Sink for ManifestSink {
    fn write(&mut self, bytes: &[u8]) -> Result<()> {
        self.0.write_all(bytes).map_err(failed)
    }
}

/// Adapts a [`Sink`] to [`Write`], and keeps the sink's first error, which names the file. Later writes are discarded
/// and succeed, because the zip writer would otherwise print a second failure on standard error.
struct SinkWriter<'a> {
    sink: &'a mut dyn Sink,
    fault: Option<Error>,
}

impl Write for SinkWriter<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.fault.is_none() {
            self.fault = self.sink.write(bytes).err();
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
