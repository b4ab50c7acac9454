//! Supplies the fonts and images of an output. The core is synchronous and cannot wait for a fetch, so whatever it asks
//! for and does not get is recorded, and fetched before it renders again.

use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use futures_util::{FutureExt, TryStreamExt};
use testprint_core::{Assets, FontData, Format, history::origin, memory_to_decode};

use super::{Output, RenderJob, Source};
use crate::{
    Api, Chunks, Fault, Outcome, files,
    protocol::{PART, Span},
    site,
    store::{Place, blobs},
};

/// The memory assumed for a fetched font: the largest font, plus the subset made from it.
const FONT: u64 = 10 << 20;
const SMALL_FONT: u64 = 1 << 20;

pub struct RenderAssets<'a> {
    api: &'a Api,
    sources: &'a [Source],
    pdf_address: Option<&'a str>,
    output: Output,
    logo: Option<&'a [u8]>,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    fonts: BTreeMap<String, Option<FontData>>,
    /// By origin and place.
    files: BTreeMap<(usize, Place), RequestedFile>,
    was_missing: bool,
    fault: Option<Fault>,
}

#[derive(Default)]
struct RequestedFile {
    /// How many times this pass has asked for the file. `expected` is the count of the previous pass, so the last
    /// request can take the bytes instead of copying them.
    asked: usize,
    expected: usize,
    bytes: Option<Vec<u8>>,
}

struct PendingRead<'a> {
    /// The execution's origin, and the pack's name.
    pack: (usize, &'a str),
    span: Span,
    bytes: &'a mut Vec<u8>,
}

impl<'a> RenderAssets<'a> {
    pub fn new(api: &'a Api, job: &'a RenderJob, output: Output, logo: Option<&'a [u8]>) -> Self {
        let (sources, pdf_address) = (&job.sources, job.pdf_address.as_deref());
        Self { api, sources, pdf_address, output, logo, state: Mutex::default() }
    }

    /// Whether the last pass was missing something and must be repeated. Fails if a read failed, so that a report never
    /// silently leaves out a screenshot.
    pub fn needs_another_pass(&self) -> Outcome<bool> {
        let mut state = self.state();
        state.fault.take().map_or(Ok(std::mem::take(&mut state.was_missing)), Err)
    }

    /// The memory that [`Self::fetch`] takes.
    pub fn fetch_size(&self) -> u64 {
        let state = self.state();
        let fonts = state.fonts.keys().map(|name| if name.ends_with(".otf") { FONT } else { SMALL_FONT });
        state.files.keys().map(|(_, place)| place.span.length).chain(fonts).sum()
    }

    /// The memory needed to decode the largest fetched image for a PDF. Images are decoded one at a time.
    pub fn memory_to_decode(&self) -> u64 {
        let state = self.state();
        let images = state.files.values().filter(|_| self.output == Output::File(Format::Pdf));
        images.filter_map(|file| file.bytes.as_deref()).map(memory_to_decode).max().unwrap_or_default()
    }

    pub async fn fetch(&mut self) -> Outcome<()> {
        let State { fonts, files, .. } = self.state.get_mut().unwrap_or_else(PoisonError::into_inner);
        for (name, font) in fonts.iter_mut().filter(|(_, font)| font.is_none()) {
            *font = Some(Arc::new(site::font(self.api, name).await?));
        }
        let mut wanted = Vec::new();
        for ((origin, Place { pack, span }), file) in files {
            (file.expected, file.asked) = (file.asked, 0);
            let bytes = file.bytes.insert(Vec::with_capacity(span.length as usize));
            wanted.push(PendingRead { pack: (*origin, pack), span: *span, bytes });
        }
        // Read files that are close together as one range, which costs one call for each pack part.
        for group in wanted.chunk_by_mut(|a, b| a.pack == b.pack && b.span.offset < a.span.end() + PART) {
            let ((origin, pack), offset) = (group[0].pack, group[0].span.offset);
            let length = group.iter().map(|file| file.span.end() - offset).max().unwrap_or_default();
            let place = Place { pack: pack.into(), span: Span { offset, length } };
            distribute(self.sources[origin].holdings.file(self.api, &place)?, offset, group).await?;
        }
        Ok(())
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Parses a file's path into its origin and place. Only reports on several executions put an origin in the path.
    fn locate(&self, path: &str) -> Option<(usize, Place)> {
        let with_origin = origin::split(path).and_then(|(origin, place)| Some((origin, place.parse().ok()?)));
        with_origin.or_else(|| Some((0, path.parse().ok()?))).filter(|(origin, _)| *origin < self.sources.len())
    }
}

/// Copies each file's bytes out of `chunks`, which start at offset `at` in the pack.
async fn distribute(mut chunks: Chunks, mut at: u64, mut files: &mut [PendingRead<'_>]) -> Outcome<()> {
    while let Some(chunk) = chunks.try_next().await? {
        let next = at + chunk.len() as u64;
        let within = |position: u64| (position.clamp(at, next) - at) as usize;
        for file in files.iter_mut().take_while(|file| file.span.offset < next) {
            file.bytes.extend_from_slice(&chunk[within(file.span.offset)..within(file.span.end())]);
        }
        let done = files.iter().take_while(|file| file.span.end() <= next).count();
        (files, at) = (&mut files[done..], next);
    }
    Ok(())
}

impl Assets for RenderAssets<'_> {
    fn file(&self, path: &str) -> Option<Vec<u8>> {
        let (origin, place) = self.locate(path)?;
        // A PDF holds few images at a time, so it can read them on demand. HTML holds all, so their memory is leased
        // first.
        if self.api.blobs_are_blocking() && self.output == Output::File(Format::Pdf) {
            let read =
                async { blobs::gather(self.sources[origin].holdings.file(self.api, &place)?, place.span.length).await };
            let read = read.now_or_never().unwrap_or_else(|| Err(Fault::internal("a blocking read did not block")));
            return read.map_err(|fault| self.state().fault = Some(fault)).ok();
        }
        let mut state = self.state();
        let file = state.files.entry((origin, place)).or_default();
        file.asked += 1;
        let bytes = if file.asked < file.expected { file.bytes.clone() } else { file.bytes.take() };
        state.was_missing |= bytes.is_none();
        bytes
    }

    /// The digests were recorded when the results were published, so a JSON export reads no file.
    fn may_hash_files(&self) -> bool {
        false
    }

    fn image_address(&self, name: &str, path: &str) -> Option<String> {
        let (origin, _) = self.locate(path).filter(|_| self.output == Output::Page)?;
        Some(files::address(&self.sources[origin].id, name))
    }

    fn may_link_beside(&self) -> bool {
        false
    }

    fn pdf_address(&self) -> Option<String> {
        self.pdf_address.map(String::from)
    }

    fn font(&self, name: &str) -> Option<FontData> {
        self.api.host.font(name).or_else(|| {
            let mut state = self.state();
            let font = state.fonts.entry(name.into()).or_default().clone();
            state.was_missing |= font.is_none();
            font
        })
    }

    fn logo(&self) -> Option<Vec<u8>> {
        self.logo.map(<[u8]>::to_vec)
    }
}
