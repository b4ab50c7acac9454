//! Assembles the PDF's structure. It gives each page, link target and bookmark its object number in advance, so that a
//! page can refer to objects that are written later.

use std::mem::take;

use arcstr::ArcStr;
use hashbrown::HashMap;
use lopdf::{Dictionary, Object, dictionary};

use super::{
    catalog,
    content::Painter,
    image,
    marks::{Mark, marked},
    outline::Outline,
    page_batch::{BatchPage, PageBatch, PageDestination, SharedObjects},
    subset::{Subsets, Usage},
    tree::{Kid, StructureTree},
    writer::{Deflater, ObjectNumber, ObjectStream, Objects, PdfWriter},
};
use crate::{
    base::{Result, Workers},
    present::document::{Anchor, Document, Target},
    write::pdf::{
        frame::{Area, Kind, PageReference},
        layout::{Flow, Layout, Page, Slice},
        raster::{Raster, Size},
        structure::ElementId,
    },
};

/// How many pages a worker paints in one job.
const PAGES_PER_BATCH: usize = 8;
/// How many pages get their numbers at once.
const PAGES_PER_NUMBERING: usize = 128;

pub struct Assembler {
    shared: SharedObjects,
    images: Dictionary,
    pages: Vec<WrittenPage>,
    /// The destination object of each anchor seen so far, in a link or on a page, and its page's number once it has one.
    anchors: HashMap<Anchor, (ObjectNumber, Option<u32>)>,
    outline: Outline,
    structure: StructureTree,
    fields: Vec<ObjectNumber>,
}

/// What is kept of a page until the end, when its number and its references to other pages are written.
struct WrittenPage {
    id: ObjectNumber,
    /// The content stream for that text. `None` for a cover.
    last_stream: Option<ObjectNumber>,
    omits_margins: bool,
    continues: Option<ArcStr>,
    /// Each with the number of its marked content.
    references: Box<[(Area, PageReference, Option<u32>)]>,
}

impl Assembler {
    pub fn new(file: &mut PdfWriter) -> Self {
        let [tree, resources, header, footer, blank, outline] = [(); 6].map(|()| file.reserve());
        Self {
            shared: SharedObjects { tree, resources, header, footer, blank },
            images: Dictionary::new(),
            pages: Vec::new(),
            anchors: HashMap::new(),
            outline: Outline::new(outline),
            structure: StructureTree::new(file),
            fields: Vec::new(),
        }
    }

    /// Call this before the flow is paginated.
    pub fn add_structure(&mut self, flow: &mut Flow, file: &mut PdfWriter) {
        self.structure.add_flow(flow, file);
    }

    pub fn add_image(&mut self, raster: Raster, file: &mut PdfWriter) -> Result<Size> {
        let size = Size { width: raster.width, height: raster.height };
        let (entries, data) = image::stream(raster);
        self.images.set(format!("I{}", self.images.len()), file.append_stream(entries, data)?);
        Ok(size)
    }

    /// Removes full batches from `pages` and numbers their objects. If these are the last pages, also removes the
    /// final, partial batch.
    pub fn take_batches(
        &mut self,
        pages: &mut Vec<Page>,
        are_last: bool,
        layout: &Layout,
        file: &mut PdfWriter,
    ) -> Vec<PageBatch> {
        let count = if are_last { pages.len() } else { pages.len() / PAGES_PER_BATCH * PAGES_PER_BATCH };
        let mut pages = pages.drain(..count);
        let mut batches = Vec::new();
        while pages.len() > 0 {
            let (object_stream, parent_leaf) = (file.reserve(), file.reserve());
            let mut batch = PageBatch::new(self.shared, object_stream, parent_leaf, self.pages.len());
            self.structure.parent_leaves.push(parent_leaf);
            pages.by_ref().take(PAGES_PER_BATCH).for_each(|page| self.add_page(page, &mut batch, layout, file));
            if are_last && pages.len() == 0 {
                self.outline.finish(&mut batch.bookmarks);
                self.structure.finish();
            }
            (batch.flows, batch.tables) =
                (take(&mut self.structure.finished), take(&mut self.structure.finished_tables));
            let streams = batch.flows.iter().map(|flow| flow.len()).sum::<usize>().div_ceil(ObjectStream::MAX_OBJECTS);
            batch.structure_streams = (streams > 0).then(|| file.reserve_many(streams));
            batches.push(batch);
        }
        batches
    }

    fn add_page(&mut self, page: Page, batch: &mut PageBatch, layout: &Layout, file: &mut PdfWriter) {
        let (omits_margins, is_cover) = (page.omits_margins, page.omits_margins && self.pages.is_empty());
        let (id, content, number) = (file.reserve(), file.reserve(), (!is_cover).then(|| file.reserve()));
        let (mut targets, mut references) = (Vec::new(), Vec::new());
        let (mut content_elements, mut annotations) = (Vec::new(), Vec::new());
        for (slice, item, mark) in marked(&page.slices) {
            match (&item.kind, mark) {
                (Kind::Link { .. } | Kind::SignatureField { .. }, Some(Mark { element, .. })) => {
                    let object = file.reserve();
                    self.structure.add_content(element, Kid::Annotation { page: id, object });
                    self.fields.extend(matches!(item.kind, Kind::SignatureField { .. }).then_some(object));
                    annotations.push((object, element));
                }
                (_, Some(mark)) if mark.id as usize == content_elements.len() => {
                    self.structure.add_content(mark.element, Kid::Content { page: id, id: mark.id });
                    content_elements.push(mark.element);
                }
                _ => {}
            }
            let mut target = |anchor: &Anchor, page: Option<u32>| {
                let (id, known) = self.anchors.entry(*anchor).or_insert_with(|| (file.reserve(), None));
                *known = known.or(page);
                *id
            };
            match &item.kind {
                Kind::Link { target: Target::Anchor(anchor), .. } if mark.is_some() => {
                    targets.push(target(anchor, None))
                }
                Kind::PageReference(reference) => references.push((
                    Area { y: item.area.y + slice.y, ..item.area },
                    reference.clone(),
                    mark.map(|mark| mark.id),
                )),
                Kind::Anchor(anchor) => {
                    let top = (layout.height - slice.y + 8.0).round() as i32;
                    let destination = target(anchor, Some(self.pages.len() as u32 + 1));
                    batch.anchors.push((destination, PageDestination { page: id, top }));
                }
                Kind::Bookmark { level, title } => {
                    let destination = PageDestination { page: id, top: (layout.height - slice.y) as i32 + 12 };
                    self.outline.add(file.reserve(), *level, title.clone(), destination, &mut batch.bookmarks);
                }
                _ => {}
            }
        }
        self.pages.push(WrittenPage {
            id,
            last_stream: number,
            omits_margins,
            continues: page.continues,
            references: references.into(),
        });
        let (key, content_list) = (self.structure.next_key, file.reserve());
        self.structure.next_key += 1 + annotations.len() as u32;
        let slices = page.slices;
        batch.pages.push(BatchPage {
            slices,
            omits_margins,
            id,
            content,
            number,
            targets,
            key,
            content_elements,
            content_list,
            annotations,
        });
    }

    /// Writes the header and footer, which all pages share, and the text of each page that depends on later pages.
    pub fn add_margins(&self, layout: &Layout, subsets: &mut Subsets, file: &mut PdfWriter) -> Result<()> {
        let mut deflater = Deflater::new(1);
        // Here an item's element is one more than the number of its marked content on the page.
        let mut add = |flow: Flow, ids: &[ObjectNumber]| {
            subsets.add(Usage::of(&flow.items));
            let (mut painter, mut objects) = (Painter::new(layout, subsets), Objects::default());
            for (slice, id) in Slice::each_of(flow).zip(ids) {
                let items: Vec<_> =
                    slice.items().iter().map(|item| (0.0, item, item.element.index().map(|id| id as u32))).collect();
                match painter.paint_items(&items, "/Artifact<</Type/Pagination>>BDC\n") {
                    // Compressing a page number alone would take time and save nothing.
                    short if short.len() < 400 => objects.stream(*id, Dictionary::new(), short),
                    long => objects.deflated(*id, Dictionary::new(), long, &mut deflater),
                }
            }
            file.append(objects)
        };
        add(layout.composer().margins(), &[self.shared.header, self.shared.footer])?;
        for (chunk, pages) in self.pages.chunks(PAGES_PER_NUMBERING).enumerate() {
            let (mut composer, mut ids) = (layout.composer(), Vec::new());
            for (number, page) in (chunk * PAGES_PER_NUMBERING + 1..).zip(pages) {
                let Some(id) = page.last_stream else { continue };
                let mut items = match page.omits_margins {
                    true => composer.dark_page_number(number, self.pages.len()),
                    false => composer.page_margins(number, self.pages.len(), page.continues.as_deref()),
                };
                for (area, reference, id) in &page.references {
                    if let Some((_, Some(target))) = self.anchors.get(&reference.anchor) {
                        let element = id.map_or(ElementId::NONE, |id| ElementId(id + 1));
                        composer.within(element, |composer| {
                            composer.page_reference(reference.clone(), *target, *area, &mut items)
                        });
                    }
                }
                composer.strip(0.0, items);
                ids.push(id);
            }
            add(composer.flow, &ids)?;
        }
        Ok(())
    }

    pub fn close(
        self,
        document: &Document,
        attached: Dictionary,
        subsets: Subsets,
        workers: &dyn Workers,
        file: PdfWriter,
    ) -> Result<()> {
        let Self { shared, images, pages, anchors, outline, structure, fields } = self;
        drop(anchors);
        let kids: Vec<Object> = pages.iter().map(|page| page.id.into()).collect();
        let tree = dictionary! { "Type" => "Pages", "Count" => kids.len() as i64, "Kids" => kids };
        let parts = catalog::Parts { shared, tree, images, outline: outline.root(), structure, fields, attached };
        catalog::write(document, subsets.embed(workers)?, parts, file)
    }
}
