//! The distinct images of a document. They are loaded a few at a time, so that a back end need not hold them all.

use alloc::{boxed::Box, vec::Vec};
use core::convert::Infallible;

use hashbrown::HashMap;

use super::{Fault, Image, MAX_PIXELS};
use crate::{
    base::{Export, Job, workers::Results},
    model::{Content, Warning},
    present::document::{Document, ImageSource, Picture},
};

/// How many images are loaded at once.
const BATCH: usize = 6;

/// The loaded images of a document. `T` is the data that a back end keeps for each.
pub struct Gallery<T> {
    pub images: Vec<T>,
    /// For each of the document's images and then its logo, an index into `images`.
    slots: Vec<Result<usize, Fault>>,
    has_logo: bool,
    pub warnings: Vec<Warning>,
}

impl<T: Send> Gallery<T> {
    pub fn load(document: &Document, export: &Export, prepare: impl Fn(Image) -> Result<T, Fault> + Sync) -> Self {
        let Ok(gallery) = Self::load_streaming(document, export, prepare, Ok::<T, Infallible>);
        gallery
    }

    /// Loads and prepares the images in batches. `keep` receives each prepared image in order while the next batch
    /// loads.
    pub fn load_streaming<P: Send, E: Send>(
        document: &Document,
        export: &Export,
        prepare: impl Fn(Image) -> Result<P, Fault> + Sync,
        mut keep: impl FnMut(P) -> Result<T, E> + Send,
    ) -> Result<Self, E> {
        let sources: Vec<&ImageSource> = document.images.iter().chain(&document.logo).collect();
        // An image that the reader loads from an address is not read at all.
        let is_linked = |source: &ImageSource| {
            source.content.file().is_some_and(|path| export.assets.image_address(&source.name, path).is_some())
        };
        let (contents, content_of) = distinct_contents(&sources, is_linked);
        let load = |content: &&Content| {
            let bytes = match content {
                Content::File(path) => export.assets.file(path),
                Content::Inline(bytes) => Some(bytes.to_vec()),
                Content::Missing => None,
            };
            let image = Image::new(bytes.ok_or(Fault::Missing)?)?;
            // Duplicates are found by hash, because an earlier image may already be dropped. A collision takes two
            // images crafted by the same author.
            Ok(((xxhash_rust::xxh3::xxh3_128(&image.bytes), image.bytes.len()), image))
        };

        // `distinct_of` maps each content to a distinct image, and `index_of` maps each distinct image to its index in
        // `images`.
        let (mut distinct_of, mut index_of) = (Vec::<Result<usize, Fault>>::new(), Vec::new());
        let (mut images, mut by_hash) = (Vec::new(), HashMap::new());
        let mut prepared: Vec<Result<P, Fault>> = Vec::new();
        for batch in contents.chunks(BATCH).chain([&[][..]]) {
            let (mut kept, mut loaded) = (Ok(()), Results::default());
            let keeping = (!prepared.is_empty()).then(|| {
                Box::new(|| {
                    kept = prepared.drain(..).try_for_each(|image| {
                        index_of.push(image.as_ref().map(|_| images.len()).map_err(|fault| *fault));
                        images.extend(image.ok().map(&mut keep).transpose()?);
                        Ok(())
                    })
                }) as Job
            });
            export.workers.run(keeping.into_iter().chain(loaded.jobs(batch, &load)).collect());
            kept?;

            let mut new = Vec::new();
            distinct_of.extend(loaded.take().map(|loaded: Result<_, Fault>| {
                let ((hash, image), next) = (loaded?, by_hash.len());
                Ok(*by_hash.entry(hash).or_insert_with(|| {
                    new.push(image);
                    next
                }))
            }));
            prepared = export.workers.map(new, &prepare);
        }

        let slots: Vec<_> = content_of.into_iter().map(|content| index_of[distinct_of[content]?]).collect();
        let warnings = sources.iter().zip(&slots).filter_map(|(source, slot)| Some(warning(source, slot.err()?)));
        Ok(Self { warnings: warnings.collect(), images, slots, has_logo: document.logo.is_some() })
    }
}

/// Returns the contents with each file listed once, and for each source the index of its content.
fn distinct_contents<'a>(
    sources: &[&'a ImageSource],
    is_left_out: impl Fn(&ImageSource) -> bool,
) -> (Vec<&'a Content>, Vec<usize>) {
    let (mut contents, mut by_path) = (Vec::new(), HashMap::new());
    let index = |source: &&'a ImageSource| {
        let mut add = || {
            contents.push(if is_left_out(source) { &Content::Missing } else { &source.content });
            contents.len() - 1
        };
        match source.content.file() {
            Some(path) => *by_path.entry(path).or_insert_with(add),
            None => add(),
        }
    };
    let indexes = sources.iter().map(index).collect();
    (contents, indexes)
}

fn warning(source: &ImageSource, fault: Fault) -> Warning {
    let file = source.name.clone();
    match fault {
        Fault::Missing => Warning::ImageMissing { file },
        Fault::Damaged => Warning::ImageDamaged { file },
        Fault::TooLarge => Warning::ImageTooLarge { file, max_pixels: MAX_PIXELS },
    }
}

impl<T> Gallery<T> {
    /// The index of the picture's image in `images`.
    pub fn of(&self, picture: &Picture) -> Result<usize, Fault> {
        self.slots[picture.image.ok_or(Fault::Missing)?]
    }

    pub fn logo(&self) -> Option<usize> {
        self.slots.last().filter(|_| self.has_logo)?.ok()
    }
}
