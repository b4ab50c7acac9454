//! The images that one test has shown so far, so that it shows none twice.

use alloc::{string::String, vec::Vec};
use core::ptr;

use hashbrown::{HashMap, hash_map::Entry};
use xxhash_rust::xxh3::xxh3_128;

use crate::{
    base::Assets,
    model::{Attachment, Content},
    present::language::{Language, say},
};

/// The part of a test that a list of steps belongs to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scope {
    Attempt(usize),
    Row(usize),
}

/// Where an image is shown.
pub struct Place {
    pub scope: Scope,
    /// The number of the step, if it stands beside one.
    pub step: Option<String>,
}

/// Test runners write each screenshot to a file of its own, so equal images are found by their bytes. Only images of
/// equal size are read for that.
pub struct ShownImages<'a> {
    assets: &'a dyn Assets,
    shown: Vec<(&'a Attachment, Place)>,
    /// The values of these three maps are indexes into `shown`.
    by_path: HashMap<&'a str, usize>,
    by_hash: HashMap<u128, usize>,
    /// The first image of each size, until a second one makes it worth hashing.
    unhashed: HashMap<u64, Option<usize>>,
}

impl<'a> ShownImages<'a> {
    pub fn new(assets: &'a dyn Assets) -> Self {
        Self { assets, shown: Vec::new(), by_path: HashMap::new(), by_hash: HashMap::new(), unhashed: HashMap::new() }
    }

    /// Gives `image` its `place`. Returns where an equal image is shown instead, if one got its place earlier.
    pub fn claim(&mut self, image: &'a Attachment, place: Place) -> Option<&Place> {
        let (size, path) = (image.size?, image.content.file().or(image.path.as_deref())?);
        let next = self.shown.len();
        let index = self.by_path.get(path).copied().unwrap_or_else(|| self.find_equal(image, size).unwrap_or(next));
        self.by_path.insert(path, index);
        if index == next {
            self.shown.push((image, place));
        }
        let (first, place) = &self.shown[index];
        (!ptr::eq(*first, image)).then_some(place)
    }

    /// The index of the image with these bytes. A new image is recorded under the next index.
    fn find_equal(&mut self, image: &Attachment, size: u64) -> Option<usize> {
        let next = self.shown.len();
        let unhashed = match self.unhashed.entry(size) {
            Entry::Vacant(first) => return *first.insert(Some(next)),
            Entry::Occupied(mut first) => first.get_mut().take(),
        };
        self.by_hash.extend(unhashed.and_then(|index| Some((hash(self.shown[index].0, self.assets)?, index))));
        Some(*self.by_hash.entry(hash(image, self.assets)?).or_insert(next))
    }
}

fn hash(image: &Attachment, assets: &dyn Assets) -> Option<u128> {
    match &image.content {
        Content::Inline(bytes) => Some(xxh3_128(bytes)),
        content => Some(xxh3_128(&assets.file(content.file()?)?)),
    }
}

impl Place {
    /// The sentence that sends a reader in `scope` here.
    pub fn reference(&self, language: &Language, scope: Scope) -> String {
        match (&self.step, self.scope) {
            (Some(step), own) if own == scope => say!(language, "The screenshot is the same as in step {step}.", step),
            (Some(step), Scope::Attempt(attempt)) => {
                say!(language, "The screenshot is the same as in step {step} of attempt {attempt}.", step, attempt)
            }
            (Some(step), Scope::Row(row)) => {
                say!(language, "The screenshot is the same as in step {step} of row {row}.", step, row)
            }
            (None, _) => language.get("The screenshot is the same as one among the attachments.").into(),
        }
    }

    /// Whether this is the step with that number, or one of its ancestors or descendants.
    pub fn is_in_line_with(&self, scope: Scope, number: &str) -> bool {
        let in_line = |own: &str| own.split('.').zip(number.split('.')).all(|(a, b)| a == b);
        self.scope == scope && self.step.as_deref().is_some_and(in_line)
    }
}
