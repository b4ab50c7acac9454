//! The logical structure that layout records for screen readers: which heading, cell or figure each item belongs to.

use arcstr::ArcStr;

/// An element of one flow, counted from one in reading order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ElementId(pub u32);

impl ElementId {
    /// For an item, this makes it an artifact: decoration, which is not read out. As a parent, it is the flow itself.
    pub const NONE: Self = Self(0);

    pub fn index(self) -> Option<usize> {
        (self.0 as usize).checked_sub(1)
    }
}

#[derive(Debug)]
pub struct Element {
    pub tag: Tag,
    pub parent: ElementId,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Tag {
    Section,
    /// Blocks that belong together, with no heading.
    Group,
    Quote,
    /// The title is level 0. Levels may be skipped here, which the file's structure does not do.
    Heading(u8),
    Paragraph,
    Code,
    List(Numbering),
    ListItem,
    /// A list item's bullet, number or term, and what follows it.
    Label,
    ListBody,
    /// Only a table within a block has one. A table that is laid out in several flows is joined from their heads and bodies.
    Table,
    TableHead,
    TableBody,
    Row,
    /// These have the number of columns that they span.
    ColumnHeader(u16),
    RowHeader(u16),
    Cell,
    Contents,
    ContentsEntry,
    /// A link within a line. It is read where it stands in its parent's text.
    Link,
    /// It has the description for a reader who cannot see it.
    Figure(ArcStr),
    Field,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Numbering {
    None,
    Bullets,
    Numbers,
}
