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
    model::{Attachment, Content, FileDigest, Warning},
    write::json,
};

/// How many attachments are in memory at once.
const BATCH: usize = 8;
/// Up to this many bytes of masked files are kept from hashing to writing, so that they are not masked twice.
const MAX_KEPT_BYTES: usize = 64 << 20;

struct Entry<'a> {
    name: String,
    attachment: &'a Attachment,
    digest: FileDigest,
    packed: Option<PreparedZipFile>,
}

pub fn write(report: &Report, only: Option<usize>, export: &Export, sink: &mut dyn Sink) -> Result<Vec<Warning>> {
    let id = only.map_or(report.id(), |index| report.single_run_id(index).execution);
    let (attachments, mut lost) = (report.attachments_of(only), Vec::new());
    let mut chosen = BTreeMap::new();
    for attachment in attachments.iter() {
        let name = name_of(attachment);
        // Two paths that differ only in a secret are equal after masking, and only the first is kept.
        if chosen.entry(name.clone()).or_insert(attachment).content != attachment.content {
            lost.push(name);
        }
    }
    let entries = hash_entries(Vec::from_iter(chosen), &mut lost, report, export);

    // At the default compression level, the manifest would take three quarters of the export's time.
    let fast_options = entry_options(CompressionMethod::Deflated).compression_level(Some(2));
    let mut manifest = ManifestSink(ZipFileBuilder::new(MANIFEST, fast_options).map_err(failed)?);
    let digest_of = |attachment: &Attachment| {
        let name = name_of(attachment);
        let at = entries.binary_search_by(|entry| entry.name.cmp(&name)).ok();
        at.filter(|_| attachment.content != Content::Missing).map(|at| entries[at].digest.clone())
    };
    json::write_with_digests(report, only, Default::default(), &digest_of, export, &mut manifest)?;

    let mut output = SinkWriter { sink, fault: None };
    let written = (|| {
        let mut zip = ZipWriter::new_stream(&mut output);
        zip.set_comment(id.to_string())?;
        zip.add_prepared_file(manifest.0.finish()?)?;
        let mut entries = entries.into_iter();
        while entries.len() > 0 {
            let pack_again = |entry: Entry| {
                let bytes = || report.masked_bytes(entry.attachment, export.assets);
                entry.packed.or_else(|| pack(&entry.name, entry.attachment, &bytes()?)).ok_or(entry.name)
            };
            for file in export.workers.map(entries.by_ref().take(BATCH), pack_again) {
                let gone = |name| io::Error::other(format!("{name} was there, and can no longer be read"));
                zip.add_prepared_file(file.map_err(gone)?)?;
            }
        }
        zip.finish().map(drop)
    })();
    output.fault.map_or(written.map_err(failed), Err)?;
    Ok(lost.into_iter().map(|name| Warning::NotInBundle { file: name.into() }).collect())
}

/// Reads each attachment once for its hash, which the manifest needs before any of them is written. Adds the names of
/// those that cannot be read or masked to `lost`.
fn hash_entries<'a>(
    chosen: Vec<(String, &'a Attachment)>,
    lost: &mut Vec<String>,
    report: &Report,
    export: &Export,
) -> Vec<Entry<'a>> {
    let (mut entries, mut kept_bytes) = (Vec::new(), 0);
    for batch in chosen.chunks(BATCH) {
        let has_room = kept_bytes < MAX_KEPT_BYTES;
        let read = export.workers.map(batch, |(name, attachment)| {
            let (bytes, digest) = report.masked_bytes_and_digest(attachment, export.assets).ok_or(name)?;
            // Nothing is masked in a picture or a video, so reading it again costs little.
            let packed =
                (has_room && !attachment.is_image_or_video()).then(|| pack(name, attachment, &bytes)).flatten();
            let size = if packed.is_some() { bytes.len() } else { 0 };
            Ok::<_, &String>((Entry { name: name.clone(), attachment, digest, packed }, size))
        });
        for outcome in read {
            match outcome {
                Ok((entry, size)) => {
                    kept_bytes += size;
                    entries.push(entry);
                }
                Err(name) => lost.push(name.clone()),
            }
        }
    }
    entries
}

fn name_of(attachment: &Attachment) -> String {
    entry_name(attachment.path.as_deref().unwrap_or_default())
}

fn pack(name: &str, attachment: &Attachment, bytes: &[u8]) -> Option<PreparedZipFile> {
    let method = if attachment.is_compressed() { CompressionMethod::Stored } else { CompressionMethod::Deflated };
    PreparedZipFile::from_data(name, entry_options(method), bytes).ok()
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
