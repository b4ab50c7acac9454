//! Writes the end of the PDF: the fonts, the page tree, the document catalog and the document information dictionary.

use std::collections::BTreeMap;

use lopdf::{Dictionary, Object, ObjectId, dictionary};
use printpdf::PdfDocument;

use super::{
    archive, assembly_error,
    page_batch::SharedObjects,
    to_lopdf,
    tree::{StructureTree, references},
    writer::{Deflater, ObjectNumber, ObjectStream, Objects, PdfWriter},
};
use crate::{base::Result, present::document::Document};

/// The objects that were collected while the pages were written.
pub struct Parts {
    pub shared: SharedObjects,
    pub tree: Dictionary,
    pub images: Dictionary,
    pub outline: (ObjectNumber, Dictionary),
    pub structure: StructureTree,
    /// The signature fields.
    pub fields: Vec<ObjectNumber>,
    /// The catalog's entries for an attached file.
    pub attached: Dictionary,
}

/// `fonts` is a one-page document, whose font resources become those of every page.
pub fn write(document: &Document, fonts: PdfDocument, parts: Parts, mut file: PdfWriter) -> Result<()> {
    let Parts { shared, tree, images, outline, structure, fields, attached } = parts;
    let source = to_lopdf(&fonts);
    let (mut catalog, font_list) = catalog_and_fonts(&source).map_err(assembly_error)?;
    let mut importer =
        ObjectImporter { source, moved: BTreeMap::new(), objects: Objects::default(), deflater: Deflater::new(3) };
    let font_list = importer.import(font_list, &mut file);
    let ObjectImporter { mut objects, mut deflater, .. } = importer;

    catalog.set("Pages", shared.tree);
    catalog.set("Outlines", outline.0);
    catalog.extend(&attached);
    catalog.extend(&archive::catalog_entries(document, &mut objects, &mut deflater, &mut file));
    let structure = structure.into_objects(file.reserve());
    catalog.set("StructTreeRoot", structure[0].0);
    if !fields.is_empty() {
        let blank =
            dictionary! { "Type" => "XObject", "Subtype" => "Form", "BBox" => [0, 0, 1, 1].map(Object::from).to_vec() };
        objects.stream(shared.blank, blank, b"");
        catalog.set("AcroForm", dictionary! { "Fields" => references(fields) });
    }

    let (root, info, mut packed) = (file.reserve(), file.reserve(), ObjectStream::default());
    let resources = dictionary! { "Font" => font_list, "XObject" => images };
    for (id, fields) in [(shared.resources, resources), outline].into_iter().chain(structure) {
        packed.add(id, &fields.into());
    }
    objects.object_stream(file.reserve(), packed, &mut deflater);
    for (id, fields) in [(shared.tree, tree), (root, catalog), (info, archive::info_dictionary(document))] {
        objects.object(id, &fields.into());
    }
    file.append(objects)?;
    file.close(dictionary! { "Root" => root, "Info" => info }, &mut deflater)
}

fn catalog_and_fonts(source: &lopdf::Document) -> lopdf::Result<(Dictionary, Object)> {
    let page = source.get_dictionary(source.page_iter().next().ok_or(lopdf::Error::PageNumberNotFound(1))?)?;
    Ok((source.catalog()?.clone(), source.get_dict_in_dict(page, b"Resources")?.get(b"Font")?.clone()))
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
