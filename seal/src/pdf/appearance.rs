//! Copies the page of a one-page PDF into an update, as the form XObject that a signature's widget shows.

use std::collections::BTreeMap;

use lopdf::{Dictionary, Object, ObjectId, Stream, dictionary};

use super::{File, Revision, fields::first_page, update::Update};
use crate::{Error, Result};

pub fn import(pdf: &[u8], (width, height): (f64, f64), update: &mut Update) -> Result<ObjectId> {
    let file = File::read(pdf)?;
    let source = file.latest();
    let page = first_page(source)?;

    let parts = match source.get(&page.dictionary, "Contents")? {
        Object::Array(parts) => parts,
        part => vec![part],
    };
    let mut content = Vec::new();
    for part in parts {
        let Object::Stream(stream) = source.resolve(&part)? else {
            return Err(Error::damaged("a page has no content"));
        };
        content.extend(source.unpacked(&stream)?);
        content.push(b'\n');
    }

    let mut importer = Importer { source, update, ids: BTreeMap::new(), pending: Vec::new() };
    let form = dictionary! {
        "Type" => "XObject",
        "Subtype" => "Form",
        "BBox" => vec![0.into(), 0.into(), width.into(), height.into()],
        "Resources" => importer.copy(&page.resources)?,
    };
    while let Some((from, to)) = importer.pending.pop() {
        let copy = importer.copy(&source.object(from)?)?;
        importer.update.set(to, copy);
    }
    let mut form = Stream::new(form, content);
    form.compress().map_err(Error::damaged)?;
    Ok(update.add(form))
}

struct Importer<'a, 'b> {
    source: Revision<'a>,
    update: &'a mut Update<'b>,
    /// The new id of each object that is referred to.
    ids: BTreeMap<ObjectId, ObjectId>,
    /// The objects that have a new id, and are not yet copied.
    pending: Vec<(ObjectId, ObjectId)>,
}

impl Importer<'_, '_> {
    fn copy(&mut self, value: &Object) -> Result<Object> {
        Ok(match value {
            Object::Reference(from) => Object::Reference(*self.ids.entry(*from).or_insert_with(|| {
                let to = self.update.reserve();
                self.pending.push((*from, to));
                to
            })),
            Object::Array(items) => Object::Array(items.iter().map(|item| self.copy(item)).collect::<Result<_>>()?),
            Object::Dictionary(dictionary) => self.copy_dictionary(dictionary)?.into(),
            Object::Stream(stream) => {
                // The copy states its own length, so an object that holds the length would be left unused.
                let mut dictionary = stream.dict.clone();
                dictionary.remove(b"Length");
                Stream::new(self.copy_dictionary(&dictionary)?, self.source.data(stream)?.into()).into()
            }
            _ => value.clone(),
        })
    }

    fn copy_dictionary(&mut self, dictionary: &Dictionary) -> Result<Dictionary> {
        dictionary.iter().map(|(key, value)| Ok((key.clone(), self.copy(value)?))).collect()
    }
}
