//! Finds a revision's signature fields, and its first page.

use std::collections::BTreeSet;

use lopdf::{Dictionary, Object, ObjectId};

use super::{Revision, values};
use crate::{
    Error, Result,
    limits::{MAX_FIELDS, MAX_TREE_DEPTH},
};

pub struct Field {
    pub id: ObjectId,
    /// With the names of its parents, joined by dots.
    pub name: String,
    pub dictionary: Dictionary,
    /// The annotations that show the field. Usually that is the field's own object.
    pub widgets: Vec<ObjectId>,
    /// The signature dictionary, if the field is signed.
    pub signature: Option<Dictionary>,
}

impl Field {
    pub fn is_document_timestamp(&self) -> bool {
        self.signature.as_ref().is_some_and(|it| values::is_name(values::entry(it, "SubFilter"), "ETSI.RFC3161"))
    }

    /// Whether its signature certifies or locks the document against any further one.
    pub fn forbids_signatures(&self, revision: Revision) -> Result<bool> {
        let Some(signature) = &self.signature else { return Ok(false) };
        for reference in revision.array(signature, "Reference")? {
            let parameters = revision.dictionary(&revision.to_dictionary(&reference)?, "TransformParams")?;
            if values::size(&parameters, "P") == Some(1) {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

/// In the order of the form.
pub fn signature_fields(revision: Revision) -> Result<Vec<Field>> {
    let form = revision.dictionary(&revision.catalog()?.1, "AcroForm")?;
    let mut walk = Walk { revision, seen: BTreeSet::new(), found: Vec::new() };
    walk.visit(&revision.array(&form, "Fields")?, "", false, 0)?;
    Ok(walk.found)
}

struct Walk<'a> {
    revision: Revision<'a>,
    seen: BTreeSet<ObjectId>,
    found: Vec<Field>,
}

impl Walk<'_> {
    fn visit(&mut self, fields: &[Object], parent: &str, parent_is_signature: bool, depth: usize) -> Result<()> {
        let revision = self.revision;
        for field in fields {
            let id = field.as_reference().map_err(|_| Error::damaged("a field is not an object of its own"))?;
            if !self.seen.insert(id) || depth > MAX_TREE_DEPTH {
                return Err(Error::damaged("a field is listed twice, or nested too deeply"));
            }
            if self.seen.len() > MAX_FIELDS {
                return Err(Error::too_many(MAX_FIELDS, "fields"));
            }
            let dictionary = revision.to_dictionary(field)?;
            let own_name = revision.text(&dictionary, "T")?.unwrap_or_default();
            let name = if parent.is_empty() { own_name } else { format!("{parent}.{own_name}") };
            // A parent's name is copied for each of its children.
            revision.file.budget.unpacked_bytes.spend(name.len())?;
            let is_signature = match revision.get(&dictionary, "FT")? {
                Object::Null => parent_is_signature,
                kind => values::is_name(&kind, "Sig"),
            };
            let kids = revision.array(&dictionary, "Kids")?;
            if revision.to_dictionary(kids.first().unwrap_or(&Object::Null))?.has(b"T") {
                self.visit(&kids, &name, is_signature, depth + 1)?;
            } else if is_signature {
                let kids: Vec<_> = kids.iter().filter_map(|kid| kid.as_reference().ok()).collect();
                let widgets = if kids.is_empty() { vec![id] } else { kids };
                let signature = Some(revision.dictionary(&dictionary, "V")?).filter(|value| !value.is_empty());
                self.found.push(Field { id, name, dictionary, widgets, signature });
            }
        }
        Ok(())
    }
}

/// The width and height of a widget's `Rect` or a page's `MediaBox`.
pub fn box_size(revision: Revision, dictionary: &Dictionary, key: &str) -> Result<(f64, f64)> {
    let corners: Option<Vec<_>> = revision.array(dictionary, key)?.iter().map(values::as_number).collect();
    match corners.as_deref() {
        Some([left, bottom, right, top]) => Ok(((right - left).abs(), (top - bottom).abs())),
        Some([]) => Ok((0.0, 0.0)),
        _ => Err(Error::damaged(format_args!("/{key} is not a rectangle"))),
    }
}

pub struct Page {
    pub id: ObjectId,
    pub dictionary: Dictionary,
    /// Its own or an ancestor's.
    pub resources: Object,
}

pub fn first_page(revision: Revision) -> Result<Page> {
    let mut node = values::entry(&revision.catalog()?.1, "Pages").clone();
    let mut resources = Object::Dictionary(Dictionary::new());
    for _ in 0..MAX_TREE_DEPTH {
        let Ok(id) = node.as_reference() else { break };
        let dictionary = revision.to_dictionary(&node)?;
        resources = dictionary.get(b"Resources").cloned().unwrap_or(resources);
        if dictionary.has_type(b"Page") {
            return Ok(Page { id, dictionary, resources });
        }
        node = revision.array(&dictionary, "Kids")?.into_iter().next().unwrap_or(Object::Null);
    }
    Err(Error::damaged("it has no first page"))
}
