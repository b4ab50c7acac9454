//! Compares XMP metadata. Other signing programs write it again, with their own name and the time.

use std::collections::BTreeSet;

use quick_xml::{Reader, XmlVersion, escape::unescape, events::Event, name::QName};

use crate::limits::MAX_TREE_DEPTH;

const MAX_BYTES: usize = 64 << 10;

/// Properties about the saving of the file, which say nothing about the report.
const BOOKKEEPING: [&str; 8] =
    ["ModifyDate", "MetadataDate", "Producer", "DocumentID", "InstanceID", "History", "format", "xmptk"];
/// RDF's own elements, and the attribute that holds an address. They differ between spellings of the same properties.
const SYNTAX: [&str; 8] = ["xmpmeta", "RDF", "Description", "Alt", "Bag", "Seq", "li", "resource"];
const SYNTAX_ATTRIBUTES: [&str; 3] = ["about", "parseType", "lang"];

pub fn says_the_same(before: &[u8], after: &[u8]) -> bool {
    properties(before).is_some_and(|before| Some(before) == properties(after))
}

/// Each value with the names that lead to it. XMP can state a property as an element or as an attribute.
fn properties(xmp: &[u8]) -> Option<BTreeSet<(String, String)>> {
    let mut reader = Reader::from_str(str::from_utf8(xmp).ok().filter(|text| text.len() <= MAX_BYTES)?);
    reader.config_mut().expand_empty_elements = true;
    let (mut found, mut path, mut text) = (BTreeSet::new(), Vec::new(), String::new());
    let mut add = |path: &[String], value: &str| {
        if !value.trim().is_empty() && !path.iter().any(|name| BOOKKEEPING.contains(&name.as_str())) {
            let names: Vec<_> = path.iter().map(String::as_str).filter(|name| !SYNTAX.contains(name)).collect();
            found.insert((names.join("/"), value.trim().to_owned()));
        }
    };
    let name_of = |name: QName| Some(name.local_name().into_inner().to_owned()).filter(|name| name.len() <= 100);
    loop {
        match reader.read_event().ok()? {
            Event::Start(element) if path.len() < MAX_TREE_DEPTH => {
                add(&path, &std::mem::take(&mut text));
                path.push(name_of(element.name())?);
                for attribute in element.attributes() {
                    let attribute = attribute.ok()?;
                    let name = name_of(attribute.key)?;
                    if attribute.key.as_namespace_binding().is_none() && !SYNTAX_ATTRIBUTES.contains(&name.as_str()) {
                        let value = attribute.normalized_value(XmlVersion::Implicit1_0).ok()?;
                        add(&[&path[..], &[name]].concat(), &value);
                    }
                }
            }
            Event::End(_) => {
                add(&path, &std::mem::take(&mut text));
                path.pop();
            }
            Event::Text(part) => text += &part.xml10_content(),
            Event::GeneralRef(name) => text += &unescape(&format!("&{};", &*name)).ok()?,
            Event::PI(_) | Event::Decl(_) | Event::Comment(_) => {}
            Event::Eof => return Some(found),
            _ => return None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn xmp(attributes: &str, title: &str, elements: &str) -> Vec<u8> {
        let title = format!("<dc:title><rdf:Alt><rdf:li xml:lang='x-default'>{title}</rdf:li></rdf:Alt></dc:title>");
        format!("<rdf:RDF><rdf:Description {attributes}>{title}\n {elements}</rdf:Description></rdf:RDF>").into()
    }

    #[test]
    fn only_spelling_and_bookkeeping_may_differ() {
        let before = xmp("xmlns:dc='dc' pdfaid:part='3'", "A &amp; B", "<xmp:ModifyDate>2026</xmp:ModifyDate>");
        assert!(says_the_same(&before, &xmp("pdf:Producer='x'", "A &#38; B", "<pdfaid:part>3</pdfaid:part>")));
        assert!(!says_the_same(&before, &xmp("pdfaid:part='3'", "A &amp; C", "")));
        assert!(!says_the_same(&before, &xmp("pdfaid:part='3' dc:creator='x'", "A &amp; B", "")));
        assert!(!says_the_same(&before, &xmp("", "A &amp; B", "")));
        assert!(!says_the_same(b"<a></b>", b"<a></b>"));
    }
}
