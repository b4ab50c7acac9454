//! What PDF/A-3 and PDF/UA-1 ask of a file as a whole: metadata that names both, and the meaning of its colours.

use lopdf::{Dictionary, Object, dictionary};

use super::writer::{Deflater, Objects, PdfWriter};
use crate::{present::document::Document, write::markup::Markup};

/// sRGB, as Little CMS's `cmsCreate_sRGBProfile` computes it. The profile states that it has no copyright.
const SRGB: &[u8] = include_bytes!("srgb.icc");
const PRODUCER: &str = concat!("testprint ", env!("CARGO_PKG_VERSION"));

/// PDF/A-3 does not know PDF/UA's property, so the metadata has to describe it.
const UA_SCHEMA: &str = "<pdfaExtension:schemas><rdf:Bag><rdf:li rdf:parseType=\"Resource\">\
    <pdfaSchema:schema>PDF/UA identification</pdfaSchema:schema>\
    <pdfaSchema:namespaceURI>http://www.aiim.org/pdfua/ns/id/</pdfaSchema:namespaceURI>\
    <pdfaSchema:prefix>pdfuaid</pdfaSchema:prefix><pdfaSchema:property><rdf:Seq><rdf:li rdf:parseType=\"Resource\">\
    <pdfaProperty:name>part</pdfaProperty:name><pdfaProperty:valueType>Integer</pdfaProperty:valueType>\
    <pdfaProperty:category>internal</pdfaProperty:category><pdfaProperty:description>The part of ISO 14289</pdfaProperty:description>\
    </rdf:li></rdf:Seq></pdfaSchema:property></rdf:li></rdf:Bag></pdfaExtension:schemas>";

const NAMESPACES: [(&str, &str); 8] = [
    ("xmlns:dc", "http://purl.org/dc/elements/1.1/"),
    ("xmlns:xmp", "http://ns.adobe.com/xap/1.0/"),
    ("xmlns:pdf", "http://ns.adobe.com/pdf/1.3/"),
    ("xmlns:pdfaid", "http://www.aiim.org/pdfa/ns/id/"),
    ("xmlns:pdfuaid", "http://www.aiim.org/pdfua/ns/id/"),
    ("xmlns:pdfaExtension", "http://www.aiim.org/pdfa/ns/extension/"),
    ("xmlns:pdfaSchema", "http://www.aiim.org/pdfa/ns/schema#"),
    ("xmlns:pdfaProperty", "http://www.aiim.org/pdfa/ns/property#"),
];

/// Writes the metadata and the colour profile, and returns the catalog's entries for them.
pub fn catalog_entries(
    document: &Document,
    objects: &mut Objects,
    deflater: &mut Deflater,
    file: &mut PdfWriter,
) -> Dictionary {
    let (metadata, profile) = (file.reserve(), file.reserve());
    objects.stream(metadata, dictionary! { "Type" => "Metadata", "Subtype" => "XML" }, &xmp(document));
    objects.deflated(profile, dictionary! { "N" => 3 }, SRGB, deflater);
    let intent = dictionary! {
        "Type" => "OutputIntent", "S" => "GTS_PDFA1", "DestOutputProfile" => profile,
        "OutputConditionIdentifier" => Object::string_literal("sRGB"),
    };
    dictionary! {
        "Metadata" => metadata,
        "OutputIntents" => vec![intent.into()],
        "MarkInfo" => dictionary! { "Marked" => true },
        "Lang" => Object::string_literal(document.language.tag()),
        "ViewerPreferences" => dictionary! { "DisplayDocTitle" => true },
    }
}

/// The document information dictionary, which says what the metadata says. printpdf's own would read the clock.
pub fn info_dictionary(document: &Document) -> Dictionary {
    dictionary! {
        "Title" => lopdf::text_string(&title(document)),
        "Subject" => lopdf::text_string(&document.id),
        "Creator" => lopdf::text_string(&document.brand),
        "Producer" => Object::string_literal(PRODUCER),
        "CreationDate" => date(document),
        "ModDate" => date(document),
    }
}

pub fn date(document: &Document) -> Object {
    let digits: String = document.created.to_string().chars().filter(char::is_ascii_digit).take(14).collect();
    Object::string_literal(format!("D:{digits}Z"))
}

fn title(document: &Document) -> String {
    format!("{}: {}", document.kind, document.title)
}

fn xmp(document: &Document) -> Vec<u8> {
    let time = document.created.to_string().chars().take("2026-10-27T09:20:11".len()).chain(['Z']).collect::<String>();
    let mut out = Vec::new();
    out.raw("<?xpacket begin=\"\u{FEFF}\" id=\"W5M0MpCehiHzreSzNTczkc9d\"?><x:xmpmeta xmlns:x=\"adobe:ns:meta/\">")
        .raw("<rdf:RDF xmlns:rdf=\"http://www.w3.org/1999/02/22-rdf-syntax-ns#\"><rdf:Description rdf:about=\"\"");
    let properties = [
        ("pdfaid:part", "3"),
        ("pdfaid:conformance", "A"),
        ("pdfuaid:part", "1"),
        ("pdf:Producer", PRODUCER),
        ("xmp:CreatorTool", &document.brand),
        ("xmp:CreateDate", &time),
        ("xmp:ModifyDate", &time),
    ];
    NAMESPACES.iter().chain(&properties).for_each(|(name, value)| _ = out.attribute(name, value));
    out.raw(">");
    for (name, text) in [("dc:title", &title(document)), ("dc:description", &document.id)] {
        out.raw("<").raw(name).raw("><rdf:Alt><rdf:li xml:lang=\"x-default\">").text(text);
        out.raw("</rdf:li></rdf:Alt></").raw(name).raw(">");
    }
    out.raw(UA_SCHEMA).raw("</rdf:Description></rdf:RDF></x:xmpmeta><?xpacket end=\"r\"?>");
    out
}
