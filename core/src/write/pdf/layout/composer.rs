//! Lays out blocks as a *flow*: a column of horizontal *strips*, such as a line of text or a table row. Pages break
//! between strips.

use std::ops::Range;

use arcstr::ArcStr;

use super::{MARGIN, pictures::Elastic};
use crate::{
    base::settings::Colour,
    present::document::{Document, Span, palette},
    write::{
        image::Gallery,
        pdf::{
            fonts::{FontId, Fonts},
            frame::{Area, Item, Kind},
            raster::Size,
            structure::{Element, ElementId, Tag},
            text::{Measure, TextStyle, Typesetter},
        },
    },
};

#[derive(Default)]
pub struct Flow {
    /// Each item's position is relative to the top of its strip.
    pub items: Vec<Item>,
    pub strips: Vec<Strip>,
    pub elastics: Vec<Elastic>,
    /// The titles of the sections.
    pub titles: Vec<ArcStr>,
    /// The structure tree takes these, and sets the object number of the first.
    pub elements: Vec<Element>,
    pub first_object: u32,
}

#[derive(Clone)]
pub struct Strip {
    pub items: Range<usize>,
    pub height: f32,
    /// The space that must remain on the page for the strip to start there. It exceeds `height` if the strip's items
    /// extend down beside later strips.
    pub min_space: f32,
    /// Whether it must be on the same page as the next strip.
    pub keep_with_next: bool,
    pub role: Role,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Content,
    /// Vertical space, which is dropped at a page break. Adjacent gaps collapse to the larger one.
    Gap,
    /// A table's header, which is repeated above the first `TableRow` of each page.
    TableHead,
    TableRow,
    /// A picture that grows from the strip's height into the space that is left. The value is an index into the flow's
    /// `elastics`.
    Elastic(u32),
    /// The start of a section, with an index into the flow's `titles`, or its end. It takes no space.
    Section(Option<u32>),
    /// The same for a part of the document, which names the pages that no section in it does.
    Part(Option<u32>),
    /// A strip that fills a page of its own, including the margins.
    FullPage,
}

/// Text in a row.
#[derive(Clone, Copy)]
pub struct Cell<'a> {
    pub spans: &'a [Span],
    pub style: TextStyle,
    pub x: f32,
    pub width: f32,
    pub flush_right: bool,
    pub element: ElementId,
}

/// How a row is spaced.
#[derive(Clone, Copy)]
pub struct Spacing {
    /// The line height.
    pub leading: f32,
    /// The space above and below the row.
    pub padding: f32,
}

pub struct Composer<'a> {
    pub document: &'a Document<'a>,
    pub gallery: &'a Gallery<Size>,
    pub typesetter: Typesetter<'a>,
    pub flow: Flow,
    pub page: Area,
    /// The left edge and the width of the current column.
    pub x: f32,
    pub width: f32,
    /// The role that new strips get.
    pub role: Role,
    /// The element that new text and elements go into.
    pub element: ElementId,
    pub shows_contents: bool,
    /// The backgrounds that new strips get: x, width and colour.
    backgrounds: Vec<(f32, f32, Colour)>,
    /// A reusable buffer of typeset items, each with its line number.
    lines: Vec<(usize, Item)>,
}

/// A row of up to this many lines stays on one page.
const UNBROKEN_LINES: usize = 6;

impl<'a> Composer<'a> {
    pub fn new(
        document: &'a Document<'a>,
        fonts: &'a Fonts<'a>,
        gallery: &'a Gallery<Size>,
        width: f32,
        height: f32,
    ) -> Self {
        Self {
            document,
            gallery,
            typesetter: Typesetter::new(fonts),
            flow: Flow::default(),
            page: Area::new(0.0, 0.0, width, height),
            x: MARGIN,
            width: width - 2.0 * MARGIN,
            role: Role::Content,
            element: ElementId::NONE,
            shows_contents: false,
            backgrounds: Vec::new(),
            lines: Vec::new(),
        }
    }

    pub fn style(&self, size: f32, font: FontId, colour: Colour) -> TextStyle {
        TextStyle { size, font, colour, muted: palette::MUTED, link: palette::link(self.document.accent) }
    }

    /// A cell as wide as the column.
    pub fn cell<'s>(&self, spans: &'s [Span], style: TextStyle) -> Cell<'s> {
        Cell { spans, style, x: self.x, width: self.width, flush_right: false, element: self.element }
    }

    /// Adds an element to the structure, after the others in `parent`.
    pub fn add_in(&mut self, parent: ElementId, tag: Tag) -> ElementId {
        self.flow.elements.push(Element { tag, parent });
        ElementId(self.flow.elements.len() as u32)
    }

    pub fn add(&mut self, tag: Tag) -> ElementId {
        self.add_in(self.element, tag)
    }

    /// Adds an item to the current list. Returns its label and its body.
    pub fn add_list_item(&mut self) -> [ElementId; 2] {
        let item = self.add(Tag::ListItem);
        [Tag::Label, Tag::ListBody].map(|tag| self.add_in(item, tag))
    }

    /// Puts what `compose` makes into `element`.
    pub fn within<T>(&mut self, element: ElementId, compose: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.element, element);
        let made = compose(self);
        self.element = outer;
        made
    }

    /// Puts what `compose` makes into a new element.
    pub fn tagged<T>(&mut self, tag: Tag, compose: impl FnOnce(&mut Self) -> T) -> T {
        let element = self.add(tag);
        self.within(element, compose)
    }

    /// Appends a strip with these items on top of the current backgrounds.
    pub fn strip(&mut self, height: f32, items: impl IntoIterator<Item = Item>) -> &mut Strip {
        let start = self.flow.items.len();
        // Fills that only touch show a seam on screen, so each extends slightly under the next.
        let backgrounds = self.backgrounds.iter().filter(|_| height > 0.0);
        self.flow.items.extend(
            backgrounds.map(|(x, width, colour)| Area::new(*x, 0.0, *width, height + 0.6).of(Kind::Fill(*colour))),
        );
        self.flow.items.extend(items);
        self.flow.strips.push(Strip {
            items: start..self.flow.items.len(),
            height,
            min_space: 0.0,
            keep_with_next: false,
            role: self.role,
        });
        let last = self.flow.strips.len() - 1;
        &mut self.flow.strips[last]
    }

    pub fn gap(&mut self, height: f32) {
        let on_background = !self.backgrounds.is_empty();
        match self.flow.strips.last() {
            Some(last) if on_background && last.role == Role::Gap => {}
            _ => self.strip(height, []).role = Role::Gap,
        }
    }

    /// Drops the space after the last block, where a container ends.
    pub fn trim_gap(&mut self) {
        while let Some(gap) = self.flow.strips.pop_if(|strip| strip.role == Role::Gap) {
            self.flow.items.truncate(gap.items.start);
        }
    }

    pub fn rule(&mut self, thickness: f32, colour: Colour) -> &mut Strip {
        self.strip(thickness, [Area::new(self.x, 0.0, self.width, thickness).of(Kind::Fill(colour))])
    }

    /// Adds an anchor or bookmark of zero height, which stays on the page of the next strip.
    pub fn mark(&mut self, kind: Kind) -> &mut Strip {
        let strip = self.strip(0.0, [Area::new(self.x, 0.0, 0.0, 0.0).of(kind)]);
        strip.keep_with_next = true;
        strip
    }

    /// Keeps the strips that `compose` makes together, and with the next one if `with_next`.
    pub fn keep_together(&mut self, with_next: bool, compose: impl FnOnce(&mut Self)) {
        let start = self.flow.strips.len();
        compose(self);
        let end = self.flow.strips.len().saturating_sub(usize::from(!with_next)).max(start);
        self.flow.strips[start..end].iter_mut().for_each(|strip| strip.keep_with_next = true);
    }

    /// Keeps the last strip that is not a gap on the page of the next one.
    pub fn keep_with_previous(&mut self) {
        self.flow
            .strips
            .iter_mut()
            .rfind(|strip| strip.role != Role::Gap)
            .into_iter()
            .for_each(|strip| strip.keep_with_next = true);
    }

    /// The height of the strips from the one at `start` on.
    pub fn height_since(&self, start: usize) -> f32 {
        self.flow.strips[start..].iter().map(|strip| strip.height).sum()
    }

    pub fn inset(&mut self, left: f32, right: f32, compose: impl FnOnce(&mut Self)) {
        let outer = (self.x, self.width);
        (self.x, self.width) = (self.x + left, self.width - left - right);
        compose(self);
        (self.x, self.width) = outer;
    }

    /// Fills the first `width` of the column behind what `compose` makes.
    pub fn background(&mut self, width: f32, colour: Colour, compose: impl FnOnce(&mut Self)) {
        self.backgrounds.push((self.x, width, colour));
        compose(self);
        self.backgrounds.pop();
    }

    /// Typesets the cell into `items`, `top` points below the top of a strip that the caller adds. Returns the text's
    /// height.
    pub fn typeset(&mut self, cell: Cell, leading: f32, top: f32, items: &mut Vec<Item>) -> f32 {
        let lines = self.typeset_lines(&[cell], leading);
        items.extend(self.lines.drain(..).map(|(line, item)| moved_down(item, top + line as f32 * leading)));
        lines as f32 * leading
    }

    fn typeset_lines(&mut self, cells: &[Cell], leading: f32) -> usize {
        let typeset = |cell: &Cell| {
            let measure = Measure { x: cell.x, width: cell.width, leading, flush_right: cell.flush_right };
            let start = self.lines.len();
            let count = self.typesetter.typeset(cell.spans, &cell.style, measure, &mut self.lines);
            self.assign_elements(start, cell.element);
            count
        };
        cells.iter().map(typeset).max().unwrap_or(1)
    }

    /// Puts the typeset text from `start` on into `element`. A link and the text after it get an element of their own.
    fn assign_elements(&mut self, start: usize, element: ElementId) {
        let mut link = None;
        for index in start..self.lines.len() {
            self.lines[index].1.element = match self.lines[index].1.kind {
                Kind::Link { .. } => *link.insert(self.add_in(element, Tag::Link)),
                Kind::Text(_) => link.take().unwrap_or(element),
                _ => ElementId::NONE,
            };
        }
    }

    /// Cells side by side, with a line under them if there is a `rule`. A tall row can break between its lines.
    pub fn row(&mut self, cells: &[Cell], Spacing { leading, padding }: Spacing, rule: Option<Colour>) {
        let count = self.typeset_lines(cells, leading);
        let mut lines = std::mem::take(&mut self.lines);
        if count > UNBROKEN_LINES {
            lines.sort_by_key(|(line, _)| *line);
        }
        let mut items = lines.drain(..).peekable();
        let mut start = 0;
        while start < count {
            // Widow and orphan control: keep at least three lines of the row together at its start and at its end.
            let end = if count - start <= 3 || count <= UNBROKEN_LINES { count } else { (start + 1).max(3) };
            let top = if start == 0 { padding } else { 0.0 };
            let height = top + (end - start) as f32 * leading + if end == count { padding } else { 0.0 };
            let own = std::iter::from_fn(|| items.next_if(|(line, _)| *line < end));
            let own = own.map(|(line, item)| moved_down(item, top + (line - start) as f32 * leading));
            let rule = rule
                .filter(|_| end == count)
                .map(|colour| Area::new(self.x, height - 0.4, self.width, 0.4).of(Kind::Fill(colour)));
            self.strip(height, own.chain(rule));
            start = end;
        }
        drop(items);
        self.lines = lines;
    }

    pub fn text(&mut self, spans: &[Span], style: TextStyle, leading: f32) {
        self.tagged_text(Tag::Paragraph, spans, style, leading);
    }

    pub fn tagged_text(&mut self, tag: Tag, spans: &[Span], style: TextStyle, leading: f32) {
        let element = self.add(tag);
        self.row(&[Cell { element, ..self.cell(spans, style) }], Spacing { leading, padding: 0.0 }, None);
    }
}

fn moved_down(mut item: Item, distance: f32) -> Item {
    item.area.y += distance;
    item
}
