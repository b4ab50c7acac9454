//! Finds what an update changed in a signed file.
//!
//! `allowed.rs` names the existing objects that a signature may write again, and checks what differs in them. Every
//! other object of the update must be new, and belong to what those gained. Anything else is a change.

mod allowed;
mod layout;
mod metadata;
mod references;

use std::collections::BTreeSet;

use lopdf::Object;

use self::layout::is_found_by_repair;
pub use self::references::References;
use crate::{
    Change, ChangeKind, Result,
    pdf::{
        Revision,
        fields::Field,
        values::{self, references_in},
    },
};

/// Two revisions in a row, with their signature fields.
pub struct Step<'a> {
    pub before: Revision<'a>,
    pub after: Revision<'a>,
    pub fields_before: &'a [Field],
    pub fields_after: &'a [Field],
    /// Those of `before`.
    pub references: &'a References,
}

struct Review<'a> {
    step: &'a Step<'a>,
    /// Existing objects whose new value a rule has judged.
    judged: BTreeSet<u32>,
    changes: Vec<Change>,
}

pub fn find(step: &Step) -> Result<Vec<Change>> {
    let mut review = Review { step, judged: BTreeSet::new(), changes: Vec::new() };
    let adds_something = review.check_allowed()?;
    let containers = review.check_layout()?;
    review.check_objects(&containers)?;
    if review.changes.is_empty() && !adds_something {
        review.report(ChangeKind::UnsignedUpdate, None);
    }
    Ok(review.changes)
}

impl Review<'_> {
    /// Only the first change of each kind is kept.
    fn report(&mut self, kind: ChangeKind, object: Option<u32>) {
        if self.changes.iter().all(|change| change.kind != kind) {
            self.changes.push(Change { kind, revision: Some(self.step.after.number()), object });
        }
    }

    fn check_objects(&mut self, containers: &BTreeSet<u32>) -> Result<()> {
        let Step { before, after, references, .. } = *self.step;
        let mut unused = BTreeSet::new();
        let mut used: Vec<_> = after.trailer().iter().flat_map(|(_, value)| references_in(value)).collect();
        for &(number, _) in &after.layout().section.entries {
            match (before.id(number), after.id(number)) {
                (None, None) => {}
                (Some(_), None) => self.report(ChangeKind::ObjectRemoved, Some(number)),
                (None, Some(_)) if references.to(number) > 0 => self.report(ChangeKind::ReferenceFilled, Some(number)),
                (None, Some(_)) => _ = unused.insert(number),
                (Some(old), Some(new)) if old == new && self.judged.contains(&number) => {
                    // A rule judges what the file now refers to, which need not be this object any more.
                    if is_found_by_repair(after, number)? && !is_found_by_repair(before, number)? {
                        self.report(ChangeKind::ObjectReplaced, Some(number));
                    }
                    used.extend(after.references(number)?);
                }
                (Some(old), Some(new)) => {
                    let old_value = before.object(old)?;
                    if old != new || !self.same_object(&old_value, &after.object(new)?)? {
                        let is_page = old_value.as_dict().is_ok_and(|it| it.has_type(b"Page") || it.has_type(b"Pages"));
                        self.report(if is_page { ChangeKind::Page } else { ChangeKind::ObjectReplaced }, Some(number));
                        used.extend(after.references(number)?);
                    }
                }
            }
        }
        // A new page was reported with the page tree that it is in.
        for &number in unused.difference(containers) {
            if self.changes.is_empty() && is_found_by_repair(after, number)? {
                self.report(ChangeKind::ObjectAdded, Some(number));
            }
        }
        used.extend(containers);
        while let Some(number) = used.pop() {
            if unused.remove(&number) {
                used.extend(after.references(number)?);
            }
        }
        if let Some(number) = unused.first() {
            self.report(ChangeKind::ObjectAdded, Some(*number));
        }
        Ok(())
    }

    fn same_object(&self, old: &Object, new: &Object) -> Result<bool> {
        Ok(match (old, new) {
            (Object::Stream(old), Object::Stream(new)) => {
                values::same_except(&old.dict, &new.dict, &[])
                    && self.step.before.data(old)? == self.step.after.data(new)?
            }
            _ => values::same(old, new),
        })
    }
}
