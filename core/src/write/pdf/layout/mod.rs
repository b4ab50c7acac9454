//! Lays out a document as pages of plain items. Blocks become strips, which are then distributed over pages.

mod band;
mod blocks;
mod chart;
mod composer;
mod covers;
mod margins;
mod paginate;
mod pictures;
mod references;
mod sections;
mod sign_off;
mod steps;
mod table;

use std::{ops::Range, sync::Arc};

use arcstr::ArcStr;

use self::composer::Composer;
pub use self::{composer::Flow, paginate::Paginator};
use super::{fonts::Fonts, frame::Item, raster::Size};
use crate::{
    base::settings::Paper,
    present::document::{
        Block, Document,
        parts::{Part, Piece},
    },
    write::image::Gallery,
};

pub const MARGIN: f32 = 42.0;
/// The top and bottom margins, which contain the running header and footer.
pub const TOP: f32 = 58.0;
pub const BOTTOM: f32 = 54.0;

/// A document that fills more pages than this has a table of contents.
const FEW_PAGES: usize = 4;

pub struct Layout<'a> {
    pub width: f32,
    pub height: f32,
    document: &'a Document<'a>,
    fonts: &'a Fonts<'a>,
    gallery: &'a Gallery<Size>,
    shows_contents: bool,
    pub is_tagged: bool,
}

#[derive(Default)]
pub struct Page {
    pub slices: Vec<Slice>,
    /// Whether the page has no running header and footer, like a cover.
    pub omits_margins: bool,
    /// The title of the section that began on an earlier page and goes on here.
    pub continues: Option<ArcStr>,
}

/// A strip placed on a page. It keeps its flow alive until the page is painted.
pub struct Slice {
    flow: Arc<Flow>,
    items: Range<usize>,
    /// Where the strip's top is on the page.
    pub y: f32,
    /// A table's header on a further page, which is not read out again.
    is_repeat: bool,
}

impl Slice {
    /// One slice for each strip of the flow, all placed at the top of the page.
    pub fn each_of(flow: Flow) -> impl Iterator<Item = Self> {
        let flow = Arc::new(flow);
        (0..flow.strips.len()).map(move |at| Self {
            items: flow.strips[at].items.clone(),
            flow: flow.clone(),
            y: 0.0,
            is_repeat: false,
        })
    }

    /// The object number of the element that one of its items belongs to.
    pub fn element_object(&self, item: &Item) -> Option<u32> {
        item.element.index().filter(|_| !self.is_repeat).map(|index| self.flow.first_object + index as u32)
    }

    pub fn items(&self) -> &[Item] {
        &self.flow.items[self.items.clone()]
    }
}

impl<'a> Layout<'a> {
    pub fn new(document: &'a Document<'a>, fonts: &'a Fonts<'a>, gallery: &'a Gallery<Size>) -> Self {
        let (width, height) = match document.paper {
            Paper::A4 => (595.28, 841.89),
            Paper::Letter => (612.0, 792.0),
        };
        let layout = Self { width, height, document, fonts, gallery, shows_contents: false, is_tagged: true };
        let has_parts = |block: &Block| matches!(block, Block::Contents { parts, .. } if !parts.is_empty());
        Self { shows_contents: document.body.ready().any(has_parts) && layout.is_long(), ..layout }
    }

    /// For a piece of a page that goes into an annotation.
    pub fn untagged(
        document: &'a Document<'a>,
        fonts: &'a Fonts<'a>,
        gallery: &'a Gallery<Size>,
        [width, height]: [f32; 2],
    ) -> Self {
        Self { width, height, document, fonts, gallery, shows_contents: false, is_tagged: false }
    }

    /// Whether the document has more than a few pages. It lays out no more than those to find out.
    fn is_long(&self) -> bool {
        if self.document.body.least_lines() as f32 * blocks::LEADING > FEW_PAGES as f32 * (self.height - TOP - BOTTOM) {
            return true;
        }
        let mut paginator = self.paginator();
        let fills_them = self.document.body.divide(2, 64).into_iter().any(|piece| {
            paginator.add(self.compose(piece));
            paginator.pages.len() > FEW_PAGES
        });
        paginator.finish();
        fills_them || paginator.pages.len() > FEW_PAGES
    }

    pub fn pieces(&self) -> Vec<Piece<'a>> {
        // Keep each piece to a few pages, because a laid-out page of shaped text takes a few hundred kilobytes.
        self.document.body.divide(32, 128)
    }

    pub fn compose(&self, piece: Piece) -> Flow {
        let mut composer = self.composer();
        composer.shows_contents = self.shows_contents;
        piece.open(|part| match part {
            Part::Blocks(blocks) => composer.blocks(blocks),
            Part::Rows(rows) => {
                composer.table(rows);
                if rows.start + rows.rows.len() == rows.total {
                    composer.gap(blocks::GAP);
                }
            }
        });
        composer.flow
    }

    pub fn paginator(&self) -> Paginator {
        Paginator::new(TOP..self.height - BOTTOM)
    }

    pub fn composer(&self) -> Composer<'a> {
        Composer::new(self.document, self.fonts, self.gallery, self.width, self.height)
    }
}
