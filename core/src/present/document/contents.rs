//! The table of contents, which is made from the headings of a document's parts.

use alloc::{vec, vec::Vec};

use super::{Anchor, Block, Body, Line};

/// Gives each part an anchor, and lists the parts in the body's [`Block::Contents`].
pub(super) fn fill(body: &mut Body) {
    let mut parts = Vec::new();
    body.ready_mut().for_each(|block| add_parts(block, &mut parts));
    let contents = body.ready_mut().find_map(|block| match block {
        Block::Contents { title: _, parts } => Some(parts),
        _ => None,
    });
    if let Some(contents) = contents.filter(|_| parts.len() > 1) {
        *contents = parts;
    }
}

fn add_parts(block: &mut Block, parts: &mut Vec<(Line, Anchor)>) {
    let (title, slot) = match block {
        Block::Heading { level: 1, text, anchor, marker: _ } => (text.clone(), anchor),
        Block::EndPage { title, anchor, terms: _ } => (vec![title.as_str().into()], anchor),
        Block::Tabs(tabs) => {
            for index in tabs.paper_order() {
                tabs.tabs[index].blocks.iter_mut().for_each(|block| add_parts(block, parts));
            }
            return;
        }
        _ => return,
    };
    *slot = Anchor::of_part(parts.len());
    parts.extend(slot.map(|anchor| (title, anchor)));
}
