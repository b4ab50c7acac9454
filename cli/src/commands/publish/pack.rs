//! Uploads a job's files as one pack (their bytes concatenated), a part at a time.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs::File,
    io::Read,
};

use testprint_core::{
    Report, Tree,
    model::{Attachment, Content, ExecutionId, FileDigest, Text, Warning},
    store::StoredFile,
    wording,
};
use testprint_edge::protocol::{PART, PackLayout, Span};

use super::client::{Client, RequestError};
use crate::{
    args::PathStyle,
    assets::{AttachmentSource, LocalAssets},
    input::Input,
    machine::io_error,
    progress::Progress,
};

pub struct Upload<'a> {
    pub client: &'a Client,
    pub execution: &'a str,
    pub job: &'a str,
    pub progress: &'a Progress,
    /// Send other tools' pages and documents even if they cannot be masked.
    pub with_unmasked: bool,
}

struct Pack<'a> {
    upload: Upload<'a>,
    name: String,
    /// The estimated final size, for the progress line.
    total: u64,
    size: u64,
    part: Vec<u8>,
    layout: PackLayout,
}

impl Upload<'_> {
    /// Uploads the attachments and records their locations in `report`. With `limit`, also uploads other tools' pages,
    /// if pages and attachments together fit within it.
    ///
    /// Returns the query that names the pack, and those pages.
    pub fn send(
        self,
        report: &mut Report,
        input: &Input,
        limit: Option<u64>,
    ) -> Result<(String, Vec<StoredFile>), RequestError> {
        let mut attachments = report.attachments().to_vec();
        // Put the images first and together, so that the server needs few reads to make a PDF.
        attachments.sort_by_key(|attachment| !attachment.is_image());
        let (pages, total) = pages(report, input, limit);

        // A retry gets the same pack name, so it replaces the parts that the first try left.
        let name = ExecutionId::of(&(report.id(), self.job, total)).to_string();
        let mut pack = Pack { upload: self, name, total, size: 0, part: Vec::new(), layout: PackLayout::default() };
        let (mut spans, mut others, mut withheld) = (BTreeMap::new(), Vec::new(), Vec::new());
        for attachment in &attachments {
            spans.extend(pack.attachment(attachment, report, input)?.map(|sent| (key(attachment), sent)));
        }
        for (path, bytes) in pages.into_iter().filter_map(|path| Some((path, input.bytes(path)?))) {
            let masked = report.mask_page(path, bytes.as_slice().into());
            let masked = masked.or(pack.upload.with_unmasked.then(|| bytes.as_slice().into()));
            let is_html = path.to_ascii_lowercase().ends_with(".htm");
            let media_type = if is_html { Some("text/html") } else { Attachment::media_type_of(path) }.map(Text::new);
            let path = report.mask(path).map_or_else(|| path.into(), Text::from);
            match masked {
                Some(bytes) => {
                    others.push(StoredFile { path, media_type, place: pack.add(&bytes)?.to_string(), public: false })
                }
                None => withheld.push(path),
            }
        }
        pack.flush()?;
        if let Some(file) = withheld.first().cloned() {
            report.add_warning(Warning::UnmaskableFiles { file, count: withheld.len() as u64 });
        }

        report.record_digests(|attachment| spans.get(&key(attachment)).map(|(_, digest)| digest.clone()));
        report.relocate(|attachment| spans.get(&key(attachment)).map(|(span, _)| span.to_string()));
        if let Some(lost) = attachments.iter().find(|attachment| !spans.contains_key(&key(attachment))) {
            let (file, count) = (lost.path.clone().unwrap_or_default(), (attachments.len() - spans.len()) as u64);
            report.add_warning(Warning::UnreadableAttachments { file, count });
        }
        Ok((format!("?pack={}&packSize={}", pack.name, pack.size), others))
    }
}

/// How many files [`Upload::send`] would send.
pub fn count_files(report: &Report, input: &Input, limit: Option<u64>) -> usize {
    report.attachments().len() + pages(report, input, limit).0.len()
}

/// The pages that are sent, and their size together with the attachments.
fn pages<'a>(report: &Report, input: &'a Input, limit: Option<u64>) -> (Vec<&'a str>, u64) {
    let attachments = report.attachments();
    let named: BTreeSet<_> = attachments.iter().filter_map(|attachment| attachment.content.file()).collect();
    let pages: Vec<_> = input.files().pages().filter(|path| !named.contains(path)).collect();
    let attached: u64 = attachments.iter().filter_map(|attachment| attachment.size).sum();
    let total = attached + pages.iter().filter_map(|path| input.size(path)).sum::<u64>();
    if limit.is_some_and(|limit| total <= limit) { (pages, total) } else { (Vec::new(), attached) }
}

fn key(attachment: &Attachment) -> (Option<Text>, Option<String>) {
    (attachment.path.clone(), attachment.content.file().map(String::from))
}

impl Pack<'_> {
    /// Adds an attachment. A large video or image has no text to mask, so it is streamed from disk instead of being
    /// loaded.
    fn attachment(
        &mut self,
        attachment: &Attachment,
        report: &Report,
        input: &Input,
    ) -> Result<Option<(Span, FileDigest)>, RequestError> {
        let is_large = attachment.is_image_or_video() && attachment.size.is_some_and(|size| size > PART);
        let on_disk = match &attachment.content {
            Content::File(path) if is_large => input.locate(path).zip(input.size(path)).zip(input.sha256(path)),
            _ => None,
        };
        let Some(((path, size), sha256)) = on_disk else {
            let bytes = report.masked_bytes_and_digest(
                attachment,
                &LocalAssets { files: AttachmentSource::Input(input, PathStyle::None), logo: None },
            );
            return bytes.map(|(bytes, digest)| Ok((self.add(&bytes)?, digest))).transpose();
        };
        let Ok(file) = File::open(&path) else { return Ok(None) };
        let (offset, mut file, mut chunk) = (self.size, file.take(size), vec![0; 1 << 20]);
        while let length @ 1.. = file.read(&mut chunk).map_err(|error| io_error(&path, &error))? {
            self.append(&chunk[..length])?;
        }
        Ok(Some((self.layout.reserve(self.size - offset), FileDigest { sha256, masked: false })))
    }

    fn add(&mut self, bytes: &[u8]) -> Result<Span, RequestError> {
        let (span, is_new) = self.layout.place(bytes);
        if is_new {
            self.append(bytes)?;
        }
        Ok(span)
    }

    fn append(&mut self, mut bytes: &[u8]) -> Result<(), RequestError> {
        while !bytes.is_empty() {
            let (now, later) = bytes.split_at(bytes.len().min(PART as usize - self.part.len()));
            self.part.extend_from_slice(now);
            (self.size, bytes) = (self.size + now.len() as u64, later);
            if self.part.len() as u64 == PART {
                self.flush()?;
            }
        }
        Ok(())
    }

    fn flush(&mut self) -> Result<(), RequestError> {
        if !self.part.is_empty() {
            let Upload { client, execution, progress, .. } = self.upload;
            let before = self.size - self.part.len() as u64;
            progress.stage(Some(&format!("Sent {} of {}", wording::size(before), wording::size(self.total))));
            let path = format!("executions/{execution}/packs/{}/{}", self.name, before / PART);
            client.put::<()>(&path, "application/octet-stream", &self.part)?;
            self.part.clear();
        }
        Ok(())
    }
}
