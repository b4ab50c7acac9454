//! Paints a batch of pages as PDF objects, with their links, link targets and bookmarks.

use lopdf::{Dictionary, Object, dictionary};
use printpdf::{Actions, BorderArray, Destination, LinkAnnotation, Mm, Op, PdfDocument, PdfPage, Pt, Rect};

use super::{
    assembly_error,
    content::Painter,
    marks::marked,
    outline::Bookmark,
    subset::Subsets,
    to_lopdf,
    tree::{FlowElements, references},
    writer::{Deflater, ObjectNumber, ObjectStream, Objects},
};
use crate::{
    base::Result,
    present::{document::Target, wording::excerpt},
    write::markup::Markup,
    write::pdf::{
        frame::{Area, Item, Kind},
        layout::{Layout, Slice},
    },
};

/// Later pages are compressed harder, which makes them a sixth smaller. A Worker holds the whole PDF in its memory.
const QUICKLY_COMPRESSED_PAGES: usize = 400;

pub struct PageBatch {
    shared: SharedObjects,
    object_stream: ObjectNumber,
    /// The leaf of the parent tree that has its pages and annotations.
    parent_leaf: ObjectNumber,
    deflate_level: i32,
    pub pages: Vec<BatchPage>,
    pub anchors: Vec<(ObjectNumber, PageDestination)>,
    pub bookmarks: Vec<Bookmark>,
    /// The structure that has become complete, and the first number of the object streams that it fills.
    pub flows: Vec<FlowElements>,
    pub structure_streams: Option<ObjectNumber>,
    pub tables: Vec<(ObjectNumber, Dictionary)>,
}

/// The objects that every page refers to.
#[derive(Clone, Copy)]
pub struct SharedObjects {
    pub tree: ObjectNumber,
    pub resources: ObjectNumber,
    pub header: ObjectNumber,
    pub footer: ObjectNumber,
    /// The appearance of a signature field that is not signed.
    pub blank: ObjectNumber,
}

/// A laid-out page, with the numbers of its objects.
pub struct BatchPage {
    pub slices: Vec<Slice>,
    pub id: ObjectNumber,
    pub content: ObjectNumber,
    /// The content stream for the page number and the references to other pages. `None` for a cover.
    pub number: Option<ObjectNumber>,
    pub omits_margins: bool,
    /// The destination object of each of its internal links, in order.
    pub targets: Vec<ObjectNumber>,
    /// Its key in the parent tree. Those of its annotations follow.
    pub key: u32,
    /// The element of each marked content, and the object that lists them.
    pub content_elements: Vec<ObjectNumber>,
    pub content_list: ObjectNumber,
    /// The object and the element of each link and field, in order.
    pub annotations: Vec<(ObjectNumber, ObjectNumber)>,
}

/// Where a link or bookmark leads.
#[derive(Clone, Copy)]
pub struct PageDestination {
    pub page: ObjectNumber,
    pub top: i32,
}

impl From<PageDestination> for Object {
    fn from(PageDestination { page, top }: PageDestination) -> Self {
        vec![page.into(), "XYZ".into(), Self::Null, top.into(), Self::Null].into()
    }
}

impl PageBatch {
    pub fn new(
        shared: SharedObjects,
        object_stream: ObjectNumber,
        parent_leaf: ObjectNumber,
        pages_before: usize,
    ) -> Self {
        let (pages, anchors, bookmarks, flows, structure_streams, tables) = Default::default();
        let deflate_level = if pages_before < QUICKLY_COMPRESSED_PAGES { 1 } else { 2 };
        Self {
            shared,
            object_stream,
            parent_leaf,
            deflate_level,
            pages,
            anchors,
            bookmarks,
            flows,
            structure_streams,
            tables,
        }
    }
}

pub fn paint(batch: PageBatch, layout: &Layout, subsets: &Subsets) -> Result<Objects> {
    let (mut objects, mut object_stream) = (Objects::default(), ObjectStream::default());
    let (mut painter, mut deflater) = (Painter::new(layout, subsets), Deflater::new(batch.deflate_level));
    let mut source = PdfDocument::new("");
    source.pages = batch.pages.iter().map(|batch_page| with_links(batch_page, layout)).collect();
    let mut made = to_lopdf(&source);
    let pages: Vec<_> = made.page_iter().collect();
    for (batch_page, page) in batch.pages.iter().zip(pages) {
        objects.deflated(batch_page.content, Dictionary::new(), painter.paint(&batch_page.slices), &mut deflater);
        let page = made.get_object_mut(page).map_err(assembly_error)?;
        let fields = page.as_dict_mut().map_err(assembly_error)?;
        add_annotations(fields, batch_page, batch.shared, layout, &mut object_stream).map_err(assembly_error)?;
        set_references(fields, batch_page, batch.shared);
        object_stream.add(batch_page.id, page);
        object_stream.add_written(batch_page.content_list, &|out| {
            batch_page.content_elements.iter().fold(out.raw("["), |out, element| element.write(out).raw(" ")).raw("]");
        });
    }
    object_stream.add(batch.parent_leaf, &parent_leaf(&batch.pages).into());
    batch.tables.into_iter().for_each(|(id, table)| object_stream.add(id, &table.into()));
    batch.anchors.into_iter().for_each(|(id, destination)| object_stream.add(id, &destination.into()));
    batch.bookmarks.into_iter().for_each(|bookmark| object_stream.add(bookmark.id, &bookmark.into()));
    objects.object_stream(batch.object_stream, object_stream, &mut deflater);
    batch
        .structure_streams
        .into_iter()
        .for_each(|first| write_structure(&batch.flows, first, &mut objects, &mut deflater));
    Ok(objects)
}

fn write_structure(flows: &[FlowElements], first_stream: ObjectNumber, objects: &mut Objects, deflater: &mut Deflater) {
    let (mut stream, mut id) = (ObjectStream::default(), first_stream);
    for flow in flows {
        flow.write(|element, write| {
            if stream.len() == ObjectStream::MAX_OBJECTS {
                objects.object_stream(id, std::mem::take(&mut stream), deflater);
                id = id.plus(1);
            }
            stream.add_written(element, write);
        });
    }
    objects.object_stream(id, stream, deflater);
}

/// Leads from each page and annotation to its elements.
fn parent_leaf(pages: &[BatchPage]) -> Dictionary {
    let mut entries: Vec<Object> = Vec::new();
    for page in pages {
        let values = [page.content_list].into_iter().chain(page.annotations.iter().map(|(_, element)| *element));
        entries.extend((page.key..).zip(values).flat_map(|(key, value)| [key.into(), value.into()]));
    }
    let limits: Vec<_> = entries.first().into_iter().chain(entries.iter().nth_back(1)).cloned().collect();
    dictionary! { "Limits" => limits, "Nums" => entries }
}

/// An empty page with its links.
fn with_links(batch_page: &BatchPage, layout: &Layout) -> PdfPage {
    let link = |(top, item): (f32, &Item)| {
        let action = match &item.kind {
            Kind::Link { target: Target::Url(url), .. } => Actions::Uri(url.to_string()),
            Kind::Link { target: Target::Anchor(_), .. } => {
                Actions::Goto(Destination::Xyz { page: 1, left: None, top: None, zoom: None })
            }
            _ => return None,
        };
        let [x, y, width, height] = place(item.area, top, layout).map(Pt);
        let border = Some(BorderArray::Solid([0.0; 3]));
        Some(Op::LinkAnnotation {
            link: LinkAnnotation::new(Rect::from_xywh(x, y, width, height), action, border, None, None),
        })
    };
    let links = annotation_items(batch_page).filter_map(link);
    PdfPage::new(Mm::from(Pt(layout.width)), Mm::from(Pt(layout.height)), links.collect())
}

/// The links and fields, each with the top of its strip.
fn annotation_items(batch_page: &BatchPage) -> impl Iterator<Item = (f32, &Item)> {
    let is_annotation = |item: &Item| matches!(item.kind, Kind::Link { .. } | Kind::SignatureField { .. });
    marked(&batch_page.slices)
        .filter(move |(_, item, mark)| mark.is_some() && is_annotation(item))
        .map(|(slice, item, _)| (slice.y, item))
}

/// The left, bottom, width and height, in whole points.
fn place(Area { x, y, width, height }: Area, top: f32, layout: &Layout) -> [f32; 4] {
    [x, layout.height - (top + y) - height, width, height].map(f32::round)
}

/// Moves printpdf's links out of the page, because the structure tree has to refer to them, and adds the fields.
fn add_annotations(
    page: &mut Dictionary,
    batch_page: &BatchPage,
    shared: SharedObjects,
    layout: &Layout,
    objects: &mut ObjectStream,
) -> lopdf::Result<()> {
    let mut links = std::mem::take(page.get_mut(b"Annots")?.as_array_mut()?).into_iter();
    let mut targets = batch_page.targets.iter();
    for (((top, item), (id, _)), key) in
        annotation_items(batch_page).zip(&batch_page.annotations).zip(batch_page.key + 1..)
    {
        let mut annotation = match &item.kind {
            Kind::SignatureField { name, label } => {
                let [x, y, width, height] = place(item.area, top, layout);
                dictionary! {
                    "Type" => "Annot", "Subtype" => "Widget", "FT" => "Sig", "P" => batch_page.id,
                    "T" => Object::string_literal(name.as_str()), "TU" => lopdf::text_string(label),
                    "Rect" => [x, y, x + width, y + height].map(|length| Object::Integer(length as i64)).to_vec(),
                    "AP" => dictionary! { "N" => shared.blank },
                }
            }
            Kind::Link { text, .. } => {
                let Some(Object::Dictionary(mut link)) = links.next() else { continue };
                adjust_link(&mut link, &mut targets)?;
                link.set("Contents", lopdf::text_string(&excerpt(text, 200)));
                link
            }
            _ => continue,
        };
        const PRINTED: i64 = 4;
        annotation.set("F", PRINTED);
        annotation.set("StructParent", key);
        objects.add(*id, &annotation.into());
    }
    page.set("Annots", references(batch_page.annotations.iter().map(|(id, _)| *id).collect()));
    Ok(())
}

fn adjust_link<'a>(link: &mut Dictionary, targets: &mut impl Iterator<Item = &'a ObjectNumber>) -> lopdf::Result<()> {
    // The link has no border, so drop its colour. Its coordinates are whole numbers, which are much faster to write as
    // integers.
    link.remove(b"C");
    for key in [&b"Rect"[..], b"Border"] {
        for number in link.get_mut(key)?.as_array_mut()? {
            *number = Object::Integer(number.as_float()? as i64);
        }
    }
    let action = link.get_mut(b"A")?.as_dict_mut()?;
    if let Some(target) = action.has(b"D").then(|| targets.next()).flatten() {
        action.set("D", *target);
    }
    Ok(())
}

/// Points a page dictionary from printpdf at this file's page tree, resources, content streams and structure.
fn set_references(page: &mut Dictionary, batch_page: &BatchPage, shared: SharedObjects) {
    page.set("Parent", shared.tree);
    page.set("Resources", shared.resources);
    let margin = |id| (!batch_page.omits_margins).then_some(id);
    let streams = [margin(shared.header), Some(batch_page.content), margin(shared.footer), batch_page.number];
    page.set("Contents", references(streams.into_iter().flatten().collect()));
    page.set("StructParents", batch_page.key);
    // The Tab key follows the structure.
    page.set("Tabs", "S");
}
