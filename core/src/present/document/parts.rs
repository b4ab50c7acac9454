//! A document's body, which is divided into pieces that workers render in parallel.
//!
//! Content that grows with the number of tests is *deferred*: it is built only when a back end reaches it, and dropped
//! once it is written.

use alloc::{boxed::Box, vec, vec::Vec};
use core::ops::Range;

use super::{Block, Column, Row, Rows, Step, translate};
use crate::present::language::Language;

#[derive(Default)]
pub struct Body<'a>(Vec<Segment<'a>>);

/// Builds the given range of a deferred list.
type Maker<'a, T> = Box<dyn Fn(Range<usize>) -> Vec<T> + Send + Sync + 'a>;

enum Segment<'a> {
    Ready(Vec<Block>),
    Blocks(usize, Maker<'a, Block>),
    Table(Vec<Column>, usize, Maker<'a, Row>),
}

/// A unit of work for a back end: a [`Part`], or the means to build one.
pub(crate) enum Piece<'a> {
    Ready(Part<'a>),
    Blocks(Range<usize>, &'a Maker<'a, Block>),
    Rows { columns: &'a [Column], range: Range<usize>, total: usize, make: &'a Maker<'a, Row> },
}

/// Content that is built and ready to render.
pub(crate) enum Part<'a> {
    /// Consecutive blocks, none of which is a table.
    Blocks(&'a [Block]),
    Rows(Rows<'a>),
}

impl<'a> Body<'a> {
    pub fn push(&mut self, block: Block) {
        match self.0.last_mut() {
            Some(Segment::Ready(blocks)) => blocks.push(block),
            _ => self.0.push(Segment::Ready(vec![block])),
        }
    }

    /// Adds `count` entries whose blocks `make` builds later. They must not contain pictures, because a back end loads
    /// all images first.
    pub fn defer(&mut self, count: usize, make: impl Fn(Range<usize>) -> Vec<Block> + Send + Sync + 'a) {
        self.0.push(Segment::Blocks(count, Box::new(make)));
    }

    pub fn defer_table(
        &mut self,
        columns: Vec<Column>,
        rows: usize,
        make: impl Fn(Range<usize>) -> Vec<Row> + Send + Sync + 'a,
    ) {
        self.0.push(Segment::Table(columns, rows, Box::new(make)));
    }

    pub fn append(&mut self, mut other: Self) {
        self.0.append(&mut other.0);
    }

    /// Translates the markers of all blocks, and of the deferred ones when they are built.
    pub(super) fn translated(self, language: &'a Language) -> Self {
        let translated = |segment| match segment {
            Segment::Ready(mut blocks) => {
                translate::blocks(&mut blocks, language);
                Segment::Ready(blocks)
            }
            Segment::Blocks(count, make) => Segment::Blocks(count, then(make, language, translate::blocks)),
            Segment::Table(mut columns, count, make) => {
                translate::columns(&mut columns, language);
                Segment::Table(columns, count, then(make, language, translate::rows))
            }
        };
        if language.is_translated() { Self(self.0.into_iter().map(translated).collect()) } else { self }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The blocks that are not deferred.
    pub fn ready(&self) -> impl Iterator<Item = &Block> {
        self.0.iter().flat_map(|segment| if let Segment::Ready(blocks) = segment { &blocks[..] } else { &[] })
    }

    pub(super) fn ready_mut(&mut self) -> impl Iterator<Item = &mut Block> {
        self.0
            .iter_mut()
            .flat_map(|segment| if let Segment::Ready(blocks) = segment { &mut blocks[..] } else { &mut [] })
    }

    /// A lower bound for the number of lines, which builds nothing that is deferred.
    pub fn least_lines(&self) -> usize {
        fn lines_of(blocks: &[Block]) -> usize {
            let lines = |block: &Block| match block {
                Block::Table(table) => table.rows.len(),
                Block::Steps(steps) => steps.iter().map(Step::count).sum(),
                Block::Tabs(tabs) => tabs.tabs.iter().map(|tab| lines_of(&tab.blocks)).sum(),
                Block::Section(section) => lines_of(&section.blocks),
                _ => 1,
            };
            blocks.iter().map(lines).sum()
        }
        let lines = |segment: &Segment| match segment {
            Segment::Ready(blocks) => lines_of(blocks),
            Segment::Blocks(count, _) | Segment::Table(_, count, _) => *count,
        };
        self.0.iter().map(lines).sum()
    }

    /// Divides the body into pieces. Each has up to `rows` rows of one table, or up to `entries` other blocks or
    /// deferred entries.
    pub(crate) fn divide(&self, entries: usize, rows: usize) -> Vec<Piece<'_>> {
        let ranges = |count: usize, size| (0..count).step_by(size).map(move |start| start..count.min(start + size));
        // An empty table still needs a piece, for its header row.
        let row_ranges = |count| ranges(count, rows).chain((count == 0).then_some(0..0));
        let is_table = |block: &Block| matches!(block, Block::Table(_));
        let mut pieces = Vec::new();
        for segment in &self.0 {
            match segment {
                Segment::Ready(blocks) => {
                    for blocks in blocks.chunk_by(|a, b| !is_table(a) && !is_table(b)) {
                        match blocks {
                            [Block::Table(table)] => pieces.extend(row_ranges(table.rows.len()).map(|range| {
                                Piece::Ready(Part::Rows(Rows {
                                    start: range.start,
                                    rows: &table.rows[range],
                                    ..table.all()
                                }))
                            })),
                            _ => pieces.extend(blocks.chunks(entries).map(Part::Blocks).map(Piece::Ready)),
                        }
                    }
                }
                Segment::Blocks(count, make) => {
                    pieces.extend(ranges(*count, entries).map(|range| Piece::Blocks(range, make)))
                }
                Segment::Table(columns, total, make) => {
                    pieces.extend(row_ranges(*total).map(|range| Piece::Rows { columns, range, total: *total, make }))
                }
            }
        }
        pieces
    }
}

fn then<'a, T: 'a>(make: Maker<'a, T>, language: &'a Language, translate: fn(&mut [T], &Language)) -> Maker<'a, T> {
    Box::new(move |range| {
        let mut made = make(range);
        translate(&mut made, language);
        made
    })
}

impl Extend<Block> for Body<'_> {
    fn extend<I: IntoIterator<Item = Block>>(&mut self, blocks: I) {
        blocks.into_iter().for_each(|block| self.push(block));
    }
}

impl From<Vec<Block>> for Body<'_> {
    fn from(blocks: Vec<Block>) -> Self {
        Self((!blocks.is_empty()).then_some(Segment::Ready(blocks)).into_iter().collect())
    }
}

impl Piece<'_> {
    /// How many chapters it has, not counting deferred ones, which have no pictures and so are short.
    #[cfg(feature = "pdf")]
    pub fn chapters(&self) -> usize {
        let Self::Ready(Part::Blocks(blocks)) = self else { return 0 };
        blocks.iter().filter(|block| matches!(block, Block::Section(section) if section.chapter)).count()
    }

    /// Builds the part if it is deferred, and passes it to `work`.
    pub fn open<T>(self, work: impl FnOnce(Part) -> T) -> T {
        match self {
            Self::Ready(part) => work(part),
            Self::Blocks(range, make) => work(Part::Blocks(&make(range))),
            Self::Rows { columns, range, total, make } => {
                work(Part::Rows(Rows { columns, start: range.start, rows: &make(range), total }))
            }
        }
    }
}
