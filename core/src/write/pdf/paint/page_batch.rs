//! Paints a batch of pages as PDF objects, with their links, link targets and bookmarks.

use lopdf::{Dictionary, Object};
use printpdf::{Actions, BorderArray, Destination, LinkAnnotation, Mm, Op, PdfDocument, PdfPage, Pt, Rect};

use super::{
    assembly_error,
    content::Painter,
    outline::Bookmark,
    subset::Subsets,
    to_lopdf,
    writer::{Deflater, ObjectNumber, ObjectStream, Objects},
};
use crate::{
    base::Result,
    present::document::Target,
    write::pdf::{
        frame::{Area, Item, Kind},
        layout::{Layout, Slice},
    },
};

pub struct PageBatch {
    shared: SharedObjects,
    object_stream: ObjectNumber,
    pub pages: Vec<BatchPage>,
    pub anchors: Vec<(ObjectNumber, PageDestination)>,
    pub bookmarks: Vec<Bookmark>,
}

/// The objects that every page refers to.
#[derive(Clone, Copy)]
pub struct SharedObjects {
    pub tree: ObjectNumber,
    pub resources: ObjectNumber,
    pub header: ObjectNumber,
    pub footer: ObjectNumber,
}

/// A laid-out page, with the numbers of its objects.
pub struct BatchPage {
    pub slices: Vec<Slice>,
    pub id: ObjectNumber,
    pub content: ObjectNumber,
    /// The content stream for the page number and the references to other pages. `None` if the page has no header and footer.
    pub number: Option<ObjectNumber>,
    /// The destination object of each of its internal links, in order.
    pub targets: Vec<ObjectNumber>,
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
    pub fn new(shared: SharedObjects, object_stream: ObjectNumber) -> Self {
        Self { shared, object_stream, pages: Vec::new(), anchors: Vec::new(), bookmarks: Vec::new() }
    }
}

pub fn paint(batch: PageBatch, layout: &Layout, subsets: &Subsets) -> Result<Objects> {
    let (mut objects, mut object_stream) = (Objects::default(), ObjectStream::default());
    let (mut painter, mut deflater) = (Painter::new(layout, subsets), Deflater::new(1));
    let mut source = PdfDocument::new("");
    source.pages = batch.pages.iter().map(|batch_page| with_links(batch_page, layout)).collect();
    let mut made = to_lopdf(&source);
    let pages: Vec<_> = made.page_iter().collect();
    for (batch_page, page) in batch.pages.iter().zip(pages) {
        objects.deflated(batch_page.content, Dictionary::new(), painter.paint(&batch_page.slices), &mut deflater);
        let page = made.get_object_mut(page).map_err(assembly_error)?;
        page.as_dict_mut().and_then(|page| set_references(page, batch_page, batch.shared)).map_err(assembly_error)?;
        object_stream.add(batch_page.id, page);
    }
    batch.anchors.into_iter().for_each(|(id, destination)| object_stream.add(id, &destination.into()));
    batch.bookmarks.into_iter().for_each(|bookmark| object_stream.add(bookmark.id, &bookmark.into()));
    objects.object_stream(batch.object_stream, object_stream, &mut deflater);
    Ok(objects)
}

/// An empty page with its links.
fn with_links(batch_page: &BatchPage, layout: &Layout) -> PdfPage {
    let link = |top: f32, item: &Item| {
        let action = match &item.kind {
            Kind::Link(Target::Url(url)) => Actions::Uri(url.to_string()),
            Kind::Link(Target::Anchor(_)) => {
                Actions::Goto(Destination::Xyz { page: 1, left: None, top: None, zoom: None })
            }
            _ => return None,
        };
        let Area { x, y, width, height } = item.area;
        let [x, y, width, height] =
            [x, layout.height - (top + y) - height, width, height].map(|length| Pt(length.round()));
        let border = Some(BorderArray::Solid([0.0; 3]));
        Some(Op::LinkAnnotation {
            link: LinkAnnotation::new(Rect::from_xywh(x, y, width, height), action, border, None, None),
        })
    };
    let links = batch_page.slices.iter().flat_map(|slice| slice.items().iter().filter_map(|item| link(slice.y, item)));
    PdfPage::new(Mm::from(Pt(layout.width)), Mm::from(Pt(layout.height)), links.collect())
}

/// Points a page dictionary from printpdf at this file's page tree, resources, content streams and link destinations.
fn set_references(page: &mut Dictionary, batch_page: &BatchPage, shared: SharedObjects) -> lopdf::Result<()> {
    page.set("Parent", shared.tree);
    page.set("Resources", shared.resources);
    match batch_page.number {
        Some(number) => {
            page.set("Contents", [shared.header, batch_page.content, shared.footer, number].map(Object::from).to_vec())
        }
        None => page.set("Contents", batch_page.content),
    }
    let mut targets = batch_page.targets.iter();
    for link in page.get_mut(b"Annots")?.as_array_mut()? {
        let link = link.as_dict_mut()?;
        // The link has no border, so drop its colour. Its coordinates are whole numbers, which are much faster to write
        // as integers.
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
    }
    Ok(())
}
