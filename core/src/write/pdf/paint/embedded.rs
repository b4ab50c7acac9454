//! Attaches the JSON export to the PDF, as an associated file of PDF/A-3.

use lopdf::{Dictionary, Object, dictionary};

use super::{
    archive::date,
    writer::{Deflater, Objects, PdfWriter},
};
use crate::{
    base::{Result, Sink},
    present::document::Document,
};

const NAME: &str = "testprint.json";

/// Writes the JSON export.
pub type Data<'a> = &'a dyn Fn(&mut dyn Sink) -> Result<()>;

/// Writes the file, and returns the catalog's entries for it. Call it before any other object is written: among the
/// files dropped on the app, such a PDF is known by its start.
pub fn write(data: Data, document: &Document, file: &mut PdfWriter) -> Result<Dictionary> {
    let mut json = Compressed { deflater: Deflater::new(2), size: 0 };
    data(&mut json)?;
    let entries = dictionary! {
        "Type" => "EmbeddedFile", "Subtype" => "application/json", "Filter" => "FlateDecode",
        "Params" => dictionary! { "Size" => json.size, "ModDate" => date(document) },
    };
    let (stream, specification) = (file.reserve(), file.reserve());
    let name = || Object::string_literal(NAME);
    let fields = dictionary! {
        "Type" => "Filespec", "F" => name(), "UF" => name(), "AFRelationship" => "Data",
        "Desc" => lopdf::text_string(document.language.get("The data of this report")),
        "EF" => dictionary! { "F" => stream, "UF" => stream },
    };
    let mut objects = Objects::default();
    objects.stream(stream, entries, json.deflater.finish());
    objects.object(specification, &fields.into());
    file.append(objects)?;
    Ok(dictionary! {
        "AF" => vec![specification.into()],
        "Names" => dictionary! { "EmbeddedFiles" => dictionary! { "Names" => vec![name(), specification.into()] } },
    })
}

/// Only the compressed export is held in memory. It is about a twentieth of the size.
struct Compressed {
    deflater: Deflater,
    size: i64,
}

impl Sink for Compressed {
    fn write(&mut self, bytes: &[u8]) -> Result<()> {
        self.size += bytes.len() as i64;
        self.deflater.add(bytes);
        Ok(())
    }
}
