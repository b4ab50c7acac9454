//! The structure tree. A flow's elements are written as soon as its last page is known, so that only the top level is
//! kept to the end.

use std::collections::VecDeque;

use lopdf::{Dictionary, Object, dictionary};

use super::writer::{ObjectNumber, PdfWriter, write_object};
use crate::write::{
    markup::Markup,
    pdf::{
        layout::Flow,
        structure::{Element, Numbering, Tag},
    },
};

pub struct StructureTree {
    root: ObjectNumber,
    document: ObjectNumber,
    top_level: Vec<ObjectNumber>,
    /// The top-level table that is being continued, with its head and bodies.
    table: Option<(ObjectNumber, Vec<ObjectNumber>)>,
    /// The levels of the headings that the next one may be under.
    open_headings: Vec<u8>,
    /// The flows that may still get content, earliest first.
    open: VecDeque<FlowElements>,
    /// What is ready to be written.
    pub finished: Vec<FlowElements>,
    pub finished_tables: Vec<(ObjectNumber, Dictionary)>,
    /// The leaves of the tree that leads from content back to its element, and the next key in it.
    pub parent_leaves: Vec<ObjectNumber>,
    pub next_key: u32,
}

/// The elements of one flow, whose object numbers follow each other from `first`.
pub struct FlowElements {
    first: ObjectNumber,
    parent: ObjectNumber,
    elements: Vec<Element>,
    /// In reading order, each with the index of its element.
    contents: Vec<(u32, Kid)>,
}

#[derive(Clone, Copy)]
pub enum Kid {
    Element(ObjectNumber),
    Content { page: ObjectNumber, id: u32 },
    Annotation { page: ObjectNumber, object: ObjectNumber },
}

impl StructureTree {
    pub fn new(file: &mut PdfWriter) -> Self {
        let (top_level, open_headings, open, finished, finished_tables, parent_leaves) = Default::default();
        let (root, document) = (file.reserve(), file.reserve());
        Self {
            root,
            document,
            top_level,
            table: None,
            open_headings,
            open,
            finished,
            finished_tables,
            parent_leaves,
            next_key: 0,
        }
    }

    /// Takes the flow's elements, and tells it their numbers. Flows must come in reading order.
    pub fn add_flow(&mut self, flow: &mut Flow, file: &mut PdfWriter) {
        let mut elements = std::mem::take(&mut flow.elements);
        let Some(opening) = elements.first().map(|first| first.tag.clone()) else { return };
        if opening != Tag::TableBody {
            self.finish_table();
        }
        if opening == Tag::TableHead {
            self.top_level.push(self.table.insert((file.reserve(), Vec::new())).0);
        }
        let first = file.reserve_many(elements.len());
        let (parent, siblings) = match &mut self.table {
            Some((table, parts)) => (*table, parts),
            None => (self.document, &mut self.top_level),
        };
        for (index, Element { tag, parent }) in elements.iter_mut().enumerate() {
            siblings.extend(parent.index().is_none().then(|| first.plus(index)));
            if let Tag::Heading(level) = tag {
                self.open_headings.retain(|open| open < level);
                self.open_headings.push(*level);
                *level = self.open_headings.len() as u8;
            }
        }
        flow.first_object = first.0;
        self.open.push_back(FlowElements { first, parent, elements, contents: Vec::new() });
    }

    /// Content comes in reading order too, so the flows before the element's own are complete.
    pub fn add_content(&mut self, element: ObjectNumber, kid: Kid) {
        while self.open.get(1).is_some_and(|next| next.first.0 <= element.0) {
            self.finished.extend(self.open.pop_front());
        }
        if let Some(flow) = self.open.front_mut() {
            flow.contents.push((element.0 - flow.first.0, kid));
        }
    }

    pub fn finish(&mut self) {
        self.finished.extend(self.open.drain(..));
        self.finish_table();
    }

    fn finish_table(&mut self) {
        let table = |(id, parts)| (id, dictionary! { "S" => "Table", "P" => self.document, "K" => references(parts) });
        self.finished_tables.extend(self.table.take().map(table));
    }

    /// The tree's root, and the document's element.
    pub fn into_objects(self, parent_tree: ObjectNumber) -> [(ObjectNumber, Dictionary); 3] {
        let root = dictionary! {
            "Type" => "StructTreeRoot", "K" => self.document, "ParentTree" => parent_tree, "ParentTreeNextKey" => self.next_key,
        };
        [
            (self.root, root),
            (self.document, dictionary! { "S" => "Document", "P" => self.root, "K" => references(self.top_level) }),
            (parent_tree, dictionary! { "Kids" => references(self.parent_leaves) }),
        ]
    }
}

pub fn references(objects: Vec<ObjectNumber>) -> Vec<Object> {
    objects.into_iter().map(Object::from).collect()
}

impl FlowElements {
    pub fn len(&self) -> usize {
        self.elements.len()
    }

    /// The elements are written by hand, because a dictionary for each table cell would take most of an export's time.
    pub fn write(&self, mut add: impl FnMut(ObjectNumber, &dyn Fn(&mut Vec<u8>))) {
        let kids = self.kids();
        let mut rest = &kids[..];
        for (index, Element { tag, parent }) in self.elements.iter().enumerate() {
            let own;
            (own, rest) = rest.split_at(rest.iter().take_while(|(owner, _)| *owner as usize == index).count());
            let parent = parent.index().map_or(self.parent, |parent| self.first.plus(parent));
            add(self.first.plus(index), &|out| {
                write_tag(tag, out.raw("<</S/"));
                write_kids(own, parent.write(out.raw("/P ")));
                out.raw(">>");
            });
        }
    }

    /// The kids of all elements, sorted by their parent and then in reading order.
    fn kids(&self) -> Vec<(u32, Kid)> {
        let is_in_line = |element: &Element| {
            element.tag == Tag::Link
                && element.parent.index().is_some_and(|parent| self.elements[parent].tag != Tag::ContentsEntry)
        };
        let as_kid =
            |index: usize| Some((self.elements[index].parent.index()? as u32, Kid::Element(self.first.plus(index))));
        let mut kids = Vec::with_capacity(self.elements.len() + self.contents.len());
        kids.extend((0..self.elements.len()).filter(|index| !is_in_line(&self.elements[*index])).filter_map(as_kid));
        for (owner, kid) in &self.contents {
            // A link has one annotation, which comes where its text does.
            if matches!(kid, Kid::Annotation { .. }) && is_in_line(&self.elements[*owner as usize]) {
                kids.extend(as_kid(*owner as usize));
            }
            kids.push((*owner, *kid));
        }
        kids.sort_by_key(|(owner, _)| *owner);
        kids
    }
}

fn write_tag(tag: &Tag, out: &mut Vec<u8>) {
    match tag {
        Tag::Section => out.raw("Sect"),
        Tag::Group => out.raw("Div"),
        Tag::Quote => out.raw("BlockQuote"),
        Tag::Heading(level) => out.raw("H").number((*level).into()),
        Tag::Paragraph => out.raw("P"),
        Tag::Code => out.raw("Code"),
        Tag::List(Numbering::None) => out.raw("L"),
        Tag::List(Numbering::Bullets) => out.raw("L/A<</O/List/ListNumbering/Disc>>"),
        Tag::List(Numbering::Numbers) => out.raw("L/A<</O/List/ListNumbering/Decimal>>"),
        Tag::ListItem => out.raw("LI"),
        Tag::Label => out.raw("Lbl"),
        Tag::ListBody => out.raw("LBody"),
        Tag::Table => out.raw("Table"),
        Tag::TableHead => out.raw("THead"),
        Tag::TableBody => out.raw("TBody"),
        Tag::Row => out.raw("TR"),
        Tag::ColumnHeader(span) => out.raw("TH/A<</O/Table/Scope/Column/ColSpan ").number((*span).into()).raw(">>"),
        Tag::RowHeader(span) => out.raw("TH/A<</O/Table/Scope/Row/ColSpan ").number((*span).into()).raw(">>"),
        Tag::Cell => out.raw("TD"),
        Tag::Contents => out.raw("TOC"),
        Tag::ContentsEntry => out.raw("TOCI"),
        Tag::Link => out.raw("Link"),
        Tag::Figure(description) => write_object(&lopdf::text_string(description), out.raw("Figure/Alt")),
        Tag::Field => out.raw("Form"),
    };
}

fn write_kids(kids: &[(u32, Kid)], out: &mut Vec<u8>) {
    let own_page = kids.iter().find_map(|(_, kid)| match kid {
        Kid::Content { page, .. } | Kid::Annotation { page, .. } => Some(*page),
        Kid::Element(_) => None,
    });
    own_page.into_iter().for_each(|page| _ = page.write(out.raw("/Pg ")));
    // pyHanko lets a field be signed after another only if its tag holds it without an array.
    let (open, close) = if matches!(kids, [(_, Kid::Annotation { .. })]) { ("/K", "") } else { ("/K[", "]") };
    out.raw(open);
    for (_, kid) in kids {
        match *kid {
            Kid::Element(id) => id.write(out),
            Kid::Content { page, id } if Some(page) == own_page => out.number(id.into()),
            Kid::Content { page, id } => {
                page.write(out.raw("<</Type/MCR/Pg ")).raw("/MCID ").number(id.into()).raw(">>")
            }
            Kid::Annotation { page, object } => {
                object.write(page.write(out.raw("<</Type/OBJR/Pg ")).raw("/Obj ")).raw(">>")
            }
        }
        .push(b' ');
    }
    out.raw(close);
}
