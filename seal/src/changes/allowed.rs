//! The list of what a further signature, a document timestamp or validation data may change in existing objects.

use std::collections::{BTreeMap, BTreeSet};

use lopdf::{Dictionary, Object, ObjectId};

use super::{Review, Step, metadata};
use crate::{
    ChangeKind, Result,
    pdf::{
        fields::{Field, box_size},
        values::{self, entry, has_only, references_in, same_except},
    },
};

/// They describe the cross-reference section, or have a rule of their own.
const TRAILER_KEYS: &[&str] =
    &["Size", "Prev", "ID", "Info", "Root", "Type", "W", "Index", "Length", "Filter", "DecodeParms", "DL"];
const CATALOG_KEYS: &[&str] = &["AcroForm", "DSS", "Metadata", "Extensions", "Version"];
const INFO_KEYS: &[&str] = &["ModDate", "Producer"];
const VALIDATION_DATA_KEYS: &[&str] = &["Type", "Certs", "OCSPs", "CRLs", "VRI"];
/// Signing an existing field may change these in the field and in its widget.
const SIGNED_FIELD_KEYS: &[&str] = &["V", "AP", "F", "Ff", "Lock", "DA", "MK"];
/// A new field has no actions, no optional content and no children.
const NEW_FIELD_KEYS: &[&str] = &[
    "Type", "Subtype", "FT", "T", "TU", "Contents", "P", "Rect", "V", "AP", "F", "Ff", "Lock", "DA", "DR", "MK",
    "Border",
];
/// The annotation flags Print and Locked.
const SIGNING_FLAGS: usize = 4 | 128;

impl Review<'_> {
    /// Returns whether the update adds a signature or validation data.
    pub(super) fn check_allowed(&mut self) -> Result<bool> {
        let Step { before, after, .. } = *self.step;
        let ((id, old), (new_id, new)) = (before.catalog()?, after.catalog()?);
        self.judged.insert(id.0);
        if id != new_id || !same_except(&old, &new, CATALOG_KEYS) {
            self.report(ChangeKind::Catalog, Some(new_id.0));
        }
        self.allow_all_below(entry(&old, "Extensions"))?;
        self.check_trailer();
        self.check_metadata(&old, &new)?;
        let (is_signed, new_fields) = self.check_fields()?;
        self.check_form(&old, &new, &new_fields)?;
        self.check_pages(&new_fields)?;
        Ok(self.check_validation_data(&old, &new)? || is_signed)
    }

    /// Lets the update write the object that `value` refers to, unless that has another use too, as a page's content.
    fn allow(&mut self, value: &Object) {
        if let Some((number, _)) = value.as_reference().ok().filter(|id| self.step.references.to(id.0) == 1) {
            self.judged.insert(number);
        }
    }

    /// The same for every dictionary and array that only `value` leads to. Returns their numbers.
    fn allow_all_below(&mut self, value: &Object) -> Result<BTreeSet<u32>> {
        let (mut pending, mut found) = (references_in(value), BTreeSet::new());
        while let Some(number) = pending.pop() {
            let Some(id) = self.step.before.id(number).filter(|_| self.step.references.to(number) == 1) else {
                continue;
            };
            let object = self.step.before.object(id)?;
            if matches!(object, Object::Dictionary(_) | Object::Array(_)) && found.insert(number) {
                pending.extend(references_in(&object));
            }
        }
        self.judged.extend(&found);
        Ok(found)
    }

    fn check_trailer(&mut self) {
        let (old, new) = (self.step.before.trailer(), self.step.after.trailer());
        let is_kept = |(key, value): (&Vec<u8>, &Object)| {
            TRAILER_KEYS.iter().any(|allowed| allowed.as_bytes() == key)
                || key != b"XRefStm" && old.get(key).is_ok_and(|old| values::same(old, value))
        };
        // Some readers ignore the objects from `Size` on.
        let highest = self.step.after.layout().section.entries.last().map_or(0, |last| last.0 as usize);
        let size = values::size(new, "Size").filter(|size| *size > highest && Some(*size) >= values::size(old, "Size"));
        if size.is_none() || !new.iter().all(is_kept) {
            self.report(ChangeKind::Trailer, None);
        }
    }

    fn check_metadata(&mut self, old_catalog: &Dictionary, new_catalog: &Dictionary) -> Result<()> {
        let Step { before, after, .. } = *self.step;
        self.allow(entry(before.trailer(), "Info"));
        self.allow(entry(old_catalog, "Metadata"));
        let (old, new) = (before.dictionary(before.trailer(), "Info")?, after.dictionary(after.trailer(), "Info")?);
        let is_same_xmp = match (before.get(old_catalog, "Metadata")?, after.get(new_catalog, "Metadata")?) {
            (old, new) if old == new => true,
            (Object::Stream(old), Object::Stream(new)) => {
                metadata::says_the_same(&before.unpacked(&old)?, &after.unpacked(&new)?)
            }
            _ => false,
        };
        if !is_same_xmp || !same_except(&old, &new, INFO_KEYS) {
            self.report(ChangeKind::Metadata, None);
        }
        Ok(())
    }

    /// Returns whether a field was signed, and the fields that are new.
    fn check_fields(&mut self) -> Result<(bool, BTreeSet<ObjectId>)> {
        let Step { before, after, fields_before, fields_after, .. } = *self.step;
        let earlier: BTreeMap<_, _> = fields_before.iter().map(|field| (field.id, field)).collect();
        let names: BTreeSet<_> = fields_before.iter().map(|field| &field.name).collect();
        let (mut signed, mut new_fields) = (0, BTreeSet::new());
        for field in fields_after {
            match earlier.get(&field.id) {
                Some(old) if old.signature.is_none() && field.signature.is_some() => self.check_signed_field(field)?,
                // Any difference in it is found with the other objects.
                Some(_) => continue,
                None => {
                    let is_new = before.entry(field.id.0).is_none() && !names.contains(&field.name);
                    // Readers draw some other annotations, such as a note, even if their rectangle has no size.
                    let subtype = entry(&field.dictionary, "Subtype");
                    let is_widget = *subtype == Object::Null || values::is_name(subtype, "Widget");
                    if !is_new
                        || !is_widget
                        || field.signature.is_none()
                        || !has_only(&field.dictionary, NEW_FIELD_KEYS)
                    {
                        self.report(ChangeKind::Field, Some(field.id.0));
                    }
                    new_fields.insert(field.id);
                }
            }
            // A new widget could hide what is under it. A timestamp needs nobody's key, so it may not fill a line.
            if new_fields.contains(&field.id) || field.is_document_timestamp() {
                for widget in &field.widgets {
                    if box_size(after, &after.to_dictionary(&(*widget).into())?, "Rect")? != (0.0, 0.0) {
                        self.report(ChangeKind::VisibleField, Some(widget.0));
                    }
                }
            }
            signed += usize::from(field.signature.is_some());
        }
        if signed > 1 {
            self.report(ChangeKind::Field, None);
        }
        Ok((signed > 0, new_fields))
    }

    fn check_signed_field(&mut self, field: &Field) -> Result<()> {
        for id in field.widgets.iter().chain([&field.id]).copied() {
            let (old, new) = (self.step.before.to_dictionary(&id.into())?, self.step.after.to_dictionary(&id.into())?);
            let flags = |widget| values::size(widget, "F").unwrap_or(0) & !SIGNING_FLAGS;
            let has_plain_flags = matches!(entry(&new, "F"), Object::Null | Object::Integer(0..));
            let is_field = id == field.id || values::is_name(entry(&old, "Subtype"), "Widget");
            if !is_field
                || !same_except(&old, &new, SIGNED_FIELD_KEYS)
                || !has_plain_flags
                || flags(&old) != flags(&new)
            {
                self.report(ChangeKind::Field, Some(id.0));
            }
            self.judged.insert(id.0);
        }
        Ok(())
    }

    fn check_form(
        &mut self,
        old_catalog: &Dictionary,
        new_catalog: &Dictionary,
        new_fields: &BTreeSet<ObjectId>,
    ) -> Result<()> {
        let Step { before, after, fields_before, .. } = *self.step;
        let (old, new) = (before.dictionary(old_catalog, "AcroForm")?, after.dictionary(new_catalog, "AcroForm")?);
        self.allow(entry(old_catalog, "AcroForm"));
        self.allow(entry(&old, "Fields"));
        let old_list = before.array(&old, "Fields")?;
        // The default font and resources matter only to fields with text.
        let signature_ids: BTreeSet<_> = fields_before.iter().map(|field| field.id).collect();
        let has_only_signatures =
            old_list.iter().all(|it| it.as_reference().is_ok_and(|id| signature_ids.contains(&id)));
        let keys: &[&str] = if has_only_signatures {
            self.allow_all_below(entry(&old, "DR"))?;
            &["Fields", "SigFlags", "DA", "DR"]
        } else {
            &["Fields", "SigFlags"]
        };
        if !same_except(&old, &new, keys) || !adds_only(&old_list, &after.array(&new, "Fields")?, new_fields) {
            self.report(ChangeKind::Form, None);
        }
        Ok(())
    }

    /// The page of a new field may gain that field's widget.
    fn check_pages(&mut self, new_fields: &BTreeSet<ObjectId>) -> Result<()> {
        let Step { before, after, fields_after, .. } = *self.step;
        let widgets = fields_after.iter().filter(|field| new_fields.contains(&field.id));
        let mut pages: BTreeSet<_> = widgets.filter_map(|it| entry(&it.dictionary, "P").as_reference().ok()).collect();
        pages.extend(after.layout().section.entries.iter().filter_map(|(number, _)| before.id(*number)));
        for id in pages {
            let (Object::Dictionary(old), Object::Dictionary(new)) = (before.object(id)?, after.object(id)?) else {
                continue;
            };
            if !old.has_type(b"Page") {
                continue;
            }
            self.judged.insert(id.0);
            self.allow(entry(&old, "Annots"));
            if !same_except(&old, &new, &["Annots", "Tabs"]) {
                self.report(ChangeKind::Page, Some(id.0));
            }
            if !adds_only(&before.array(&old, "Annots")?, &after.array(&new, "Annots")?, new_fields) {
                self.report(ChangeKind::Annotation, Some(id.0));
            }
        }
        Ok(())
    }

    /// Returns whether the document security store (DSS) was written.
    fn check_validation_data(&mut self, old_catalog: &Dictionary, new_catalog: &Dictionary) -> Result<bool> {
        let (old, new) = (entry(old_catalog, "DSS"), entry(new_catalog, "DSS"));
        let parts = self.allow_all_below(old)?;
        if !has_only(&self.step.after.to_dictionary(new)?, VALIDATION_DATA_KEYS) {
            self.report(ChangeKind::Catalog, None);
        }
        let section = &self.step.after.layout().section;
        Ok(!values::same(old, new) || parts.into_iter().any(|number| section.entry(number).is_some()))
    }
}

/// Whether `new` is `old`, followed by references to some of `ids`.
fn adds_only(old: &[Object], new: &[Object], ids: &BTreeSet<ObjectId>) -> bool {
    let is_allowed = |item: &Object| item.as_reference().is_ok_and(|id| ids.contains(&id));
    values::starts_with(new, old) && new[old.len()..].iter().all(is_allowed)
}
