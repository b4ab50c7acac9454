//! The blobs that belong to one execution, and reading files from them.

use std::{collections::BTreeMap, fmt, str::FromStr};

use futures_util::{StreamExt, TryStreamExt, stream};
use serde::{Deserialize, Serialize};
use testprint_core::{Tree, store::Stored};

use super::blobs::{self, Blob};
use crate::{Api, Chunks, Fault, Outcome, protocol::Span};

/// An execution's blobs and sizes. This is stored as JSON in the `holdings` column, so its field names are fixed.
#[derive(Clone, Serialize, Deserialize)]
pub struct Holdings {
    /// The report in its stored form.
    pub results: Blob,
    /// The size of the header at the start of `results`, which says where the rest is.
    pub front: u64,
    /// The estimated memory of the parsed report, in bytes.
    pub weight: u64,
    pub tests: u64,
    pub failures: u64,
    /// It has private tests, so others see less of it than its owner does.
    pub private: bool,
    pub log: Option<Blob>,
    /// The parts of each pack.
    pub packs: BTreeMap<String, Vec<Blob>>,
}

/// Where an attachment is: `pack/offset+length`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    pub pack: String,
    pub span: Span,
}

impl Holdings {
    pub fn blobs(&self) -> impl Iterator<Item = &Blob> {
        [&self.results].into_iter().chain(&self.log).chain(self.packs.values().flatten())
    }

    pub async fn open(&self, api: &Api) -> Outcome<Stored> {
        Stored::open(&self.read(api, 0..self.front).await?).map_err(Fault::internal)
    }

    pub async fn read(&self, api: &Api, range: std::ops::Range<u64>) -> Outcome<Vec<u8>> {
        blobs::read(api, &self.results.key, range).await
    }

    pub async fn read_results(&self, api: &Api) -> Outcome<Vec<u8>> {
        self.read(api, 0..self.results.size).await
    }

    /// Streams a file. Each pack part is requested only when the stream reaches it.
    pub fn file(&self, api: &Api, Place { pack, span }: &Place) -> Outcome<Chunks> {
        let parts = self.packs.get(pack).map_or(&[][..], |parts| parts);
        let pieces = span.pieces().map(|(part, range)| Some((api.clone(), parts.get(part)?.key.clone(), range)));
        let pieces: Vec<_> = pieces.collect::<Option<_>>().ok_or_else(|| Fault::internal("a pack lacks a part"))?;
        let read = |(api, key, range): (Api, String, _)| async move { blobs::stream(&api, &key, range).await };
        Ok(stream::iter(pieces).then(read).try_flatten().boxed())
    }
}

impl Place {
    /// A file tree whose paths are places. A file's size is the length in its path.
    pub const TREE: &dyn Tree = &Places;
}

struct Places;

impl Tree for Places {
    fn size(&self, path: &str) -> Option<u64> {
        Some(path.parse::<Place>().ok()?.span.length)
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.pack, self.span)
    }
}

impl FromStr for Place {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        let (pack, span) = text.split_once('/').ok_or(())?;
        Ok(Self { pack: pack.into(), span: span.parse()? })
    }
}
