//! Checks that an update consists of its listed objects alone.
//!
//! A reader that finds fault with a file repairs it, by searching its bytes for objects and trailers. So none may lie
//! between the listed objects, or inside a comment, string or stream.

use std::collections::{BTreeMap, BTreeSet};

use lopdf::{Object, Stream};
use memchr::memmem;

use super::{Review, Step};
use crate::{
    ChangeKind, Result,
    pdf::{Entry, Revision, Tokens, is_space, values},
};

const OBJECT_STREAM_KEYS: &[&str] = &["Type", "N", "First", "Length", "Filter", "DecodeParms"];
/// A reader that repairs a file looks for these, whatever refers to them.
const SEARCHED_TYPES: [&str; 5] = ["ObjStm", "XRef", "Catalog", "Pages", "Page"];

impl Review<'_> {
    /// Returns the update's object streams and its cross-reference stream, which nothing refers to.
    pub(super) fn check_layout(&mut self) -> Result<BTreeSet<u32>> {
        let Step { before, after, .. } = *self.step;
        let section = &after.layout().section;
        let (mut plain, mut compressed) = (Vec::new(), BTreeMap::<u32, usize>::new());
        for (number, entry) in &section.entries {
            match *entry {
                Entry::Plain { offset, .. } if offset == section.offset && section.stream == Some(*number) => {}
                Entry::Plain { offset, generation } => plain.push((offset, (*number, generation))),
                Entry::Compressed { container, .. } => *compressed.entry(container).or_default() += 1,
                Entry::Free => {}
            }
        }
        plain.sort_unstable();

        let update = &after.file.bytes[before.layout().end..after.layout().end];
        let streams = usize::from(section.stream.is_some());
        if count_object_headers(update) != plain.len() + streams || count_trailers(update) + streams != 1 {
            self.report(ChangeKind::HiddenBytes, None);
        }
        let mut tokens = Tokens::at(after.file.bytes, before.layout().end);
        for (offset, id) in plain.into_iter().map(|(offset, id)| (offset, Some(id))).chain([(section.offset, None)]) {
            tokens.skip_space_and_comments();
            if tokens.position != offset {
                self.report(ChangeKind::HiddenBytes, None);
                break;
            }
            tokens.position = id.map_or(Ok(offset), |id| after.object_end(id))?;
        }

        for (&container, &count) in &compressed {
            let is_plain = after
                .object((container, 0))?
                .as_stream()
                .is_ok_and(|it| values::has_only(&it.dict, OBJECT_STREAM_KEYS));
            if !is_plain || section.entry(container).is_none() || after.object_stream_length(container)? != count {
                self.report(ChangeKind::HiddenBytes, Some(container));
            }
        }
        // The stream need not list itself, and some readers would still take it for the object of its number.
        if section.stream.is_some_and(|own| before.entry(own).is_some() || self.step.references.to(own) > 0) {
            self.report(ChangeKind::ObjectReplaced, section.stream);
        }
        Ok(compressed.into_keys().chain(section.stream).collect())
    }
}

/// Whether an object would become a part of the document if the file were repaired, whatever refers to it.
pub(super) fn is_found_by_repair(revision: Revision, number: u32) -> Result<bool> {
    Ok(match revision.id(number).map(|id| revision.object(id)).transpose()? {
        Some(Object::Dictionary(entries) | Object::Stream(Stream { dict: entries, .. })) => {
            let kind = revision.get(&entries, "Type")?;
            entries.has(b"Root") || SEARCHED_TYPES.iter().any(|searched| values::is_name(&kind, searched))
        }
        _ => false,
    })
}

/// Counts `obj` after a number, or at the start of a line, where a comment could part it from its numbers.
fn count_object_headers(bytes: &[u8]) -> usize {
    let is_header = |position: &usize| {
        let before = &bytes[..*position];
        let (before, spaces) = before.split_at(before.iter().rposition(|byte| !is_space(*byte)).map_or(0, |at| at + 1));
        let digits = before.iter().rev().take_while(|byte| byte.is_ascii_digit()).count();
        let follows_number = digits > 0 && before[..before.len() - digits].last().is_some_and(|byte| is_space(*byte));
        let starts_line = spaces.contains(&b'\n') || spaces.contains(&b'\r');
        let after = bytes.get(position + b"obj".len()).copied().unwrap_or(b' ');
        // Compressed data is random, so the test is as narrow as readers allow. `obj` may also start a word.
        follows_number && !after.is_ascii_alphabetic() || starts_line && (is_space(after) || b"<[(/%".contains(&after))
    };
    memmem::find_iter(bytes, b"obj").filter(is_header).count()
}

fn count_trailers(bytes: &[u8]) -> usize {
    let is_trailer = |position: &usize| {
        let mut tokens = Tokens::at(bytes, position + b"trailer".len());
        tokens.skip_space();
        tokens.skip(b"<<") || tokens.skip(b"%")
    };
    memmem::find_iter(bytes, b"trailer").filter(is_trailer).count()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_what_a_repair_would_find_and_no_plain_words() {
        for header in ["5 0 obj\n", "%5 0 obj<<", "5 0obj 1", "5 %a\n0 obj[", "5 0 %a\r obj<<"] {
            assert_eq!(count_object_headers(header.as_bytes()), 1, "{header}");
        }
        assert_eq!(count_object_headers(b"(Checks 3 objects)\nendobj\n/Myobj 1"), 0);
        assert_eq!(count_trailers(b"(The trailer tester) trailer\n<< trailer%a\n<<"), 2);
    }
}
