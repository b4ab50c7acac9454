//! Writes the end of the PDF: the fonts, the page tree, the document catalog and the document information dictionary.

use std::collections::BTreeMap;

use lopdf::{Dictionary, Object, ObjectId, dictionary};
use printpdf::PdfDocument;

use super::{
    assembly_error,
    page_batch::SharedObjects,
    to_lopdf,
    writer::{Deflater, ObjectNumber, Objects, PdfWriter},
};
use crate::{base::Result, present::document::Document};

/// The objects that were collected while the pages were written.
pub struct Parts {
    pub shared: SharedObjects,
    pub tree: Dictionary,
    pub images: Dictionary,
    pub outline: (ObjectNumber, Dictionary),
}

/// `fonts` is a one-page document, whose font resources become those of every page.
pub fn write(document: &Document, fonts: PdfDocument, parts: Parts, mut file: PdfWriter) -> Result<()> {
    let Parts { shared, tree, images, outline } = parts;
    let source = to_lopdf(&fonts);
    let (mut catalog, font_list) = catalog_and_fonts(&source).map_err(assembly_error)?;
    let mut importer =
        ObjectImporter { source, moved: BTreeMap::new(), objects: Objects::default(), deflater: Deflater::new(3) };
    let font_list = importer.import(font_list, &mut file);
    let ObjectImporter { mut objects, mut deflater, .. } = importer;

    catalog.set("Pages", shared.tree);
    catalog.set("Outlines", outline.0);
    catalog.set("Lang", Object::string_literal(document.language.tag()));
    catalog.set("ViewerPreferences", dictionary! { "DisplayDocTitle" => true });
    let (root, info) = (file.reserve(), file.reserve());
    let resources = dictionary! { "Font" => font_list, "XObject" => images };
    for (id, fields) in [
        (shared.resources, resources),
        (shared.tree, tree),
        outline,
        (root, catalog),
        (info, info_dictionary(document)),
    ] {
        objects.object(id, &fields.into());
    }
    file.append(objects)?;
    file.close(dictionary! { "Root" => root, "Info" => info }, &mut deflater)
}

fn catalog_and_fonts(source: &lopdf::Document) -> lopdf::Result<(Dictionary, Object)> {
    let page = source.get_dictionary(source.page_iter().next().ok_or(lopdf::Error::PageNumberNotFound(1))?)?;
    Ok((source.catalog()?.clone(), source.get_dict_in_dict(page, b"Resources")?.get(b"Font")?.clone()))
}

/// The document information dictionary. printpdf's own would read the time from the clock.
fn info_dictionary(document: &Document) -> Dictionary {
    let digits: String = document.created.to_string().chars().filter(char::is_ascii_digit).take(14).collect();
    let date = Object::string_literal(format!("D:{digits}Z"));
    dictionary! {
        "Title" => lopdf::text_string(&format!("{}: {}", document.kind, document.title)),
        "Subject" => lopdf::text_string(&document.id),
        "Creator" => lopdf::text_string(&document.brand),
        "Producer" => Object::string_literal(concat!("testprint ", env!("CARGO_PKG_VERSION"))),
        "CreationDate" => date.clone(),
        "ModDate" => date,
    }
}

/// Moves objects from printpdf's document into the output, and renumbers them.
struct ObjectImporter {
    source: lopdf::Document,
    moved: BTreeMap<ObjectId, ObjectNumber>,
    objects: Objects,
    deflater: Deflater,
}

impl ObjectImporter {
    /// Writes every object that `object` refers to, and returns it with the new object numbers.
    fn import(&mut self, object: Object, file: &mut PdfWriter) -> Object {
        match object {
            Object::Array(items) => Object::Array(items.into_iter().map(|item| self.import(item, file)).collect()),
            Object::Dictionary(fields) => self.import_fields(fields, file).into(),
            Object::Reference(old) => {
                let id = *self.moved.entry(old).or_insert_with(|| file.reserve());
                match self.source.objects.remove(&old) {
                    Some(Object::Stream(stream)) => {
                        let fields = self.import_fields(stream.dict, file);
                        if fields.has(b"Filter") {
                            self.objects.stream(id, fields, &stream.content);
                        } else {
                            self.objects.deflated(id, fields, &stream.content, &mut self.deflater);
                        }
                    }
                    Some(other) => {
                        let other = self.import(other, file);
                        self.objects.object(id, &other);
                    }
                    None => {}
                }
                id.into()
            }
            plain => plain,
        }
    }

    fn import_fields(&mut self, fields: Dictionary, file: &mut PdfWriter) -> Dictionary {
        fields.into_iter().map(|(key, value)| (key, self.import(value, file))).collect()
    }
}
