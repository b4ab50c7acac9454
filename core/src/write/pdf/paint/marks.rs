//! Numbers the marked content of a page, which ties what is drawn to the structure tree.

use super::writer::ObjectNumber;
use crate::write::pdf::{
    frame::{Item, Kind},
    layout::Slice,
};

/// An item's place in the structure. Artifacts have none.
#[derive(Clone, Copy, PartialEq)]
pub struct Mark {
    pub element: ObjectNumber,
    /// The number of its marked content on the page. Text that continues an element shares it. An annotation does not use it.
    pub id: u32,
}

/// Each item of a page, in order. The assembler and the painter both call this, and so agree on the numbers.
pub fn marked(page: &[Slice]) -> impl Iterator<Item = (&Slice, &Item, Option<Mark>)> {
    let (mut count, mut last_text) = (0, None::<Mark>);
    page.iter().flat_map(|slice| slice.items().iter().map(move |item| (slice, item))).map(move |(slice, item)| {
        let mut mark = slice.element_object(item).map(|element| Mark { element: ObjectNumber(element), id: count });
        match (&item.kind, &mut mark) {
            (Kind::Text(_), Some(own)) if last_text.is_some_and(|last| last.element == own.element) => mark = last_text,
            (Kind::Text(_), _) => (last_text, count) = (mark, count + u32::from(mark.is_some())),
            (Kind::Image(_) | Kind::ImagePart { .. } | Kind::PageReference(_), Some(_)) => count += 1,
            (Kind::Link { .. } | Kind::SignatureField { .. }, _) => {}
            _ => mark = None,
        }
        (slice, item, mark)
    })
}
