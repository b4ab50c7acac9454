//! The annotations of a test that can name a requirement. Readers and writers keep them wherever they drop others.

use super::{Link, Property, Run};

/// In lower case and without separators.
#[rustfmt::skip]
const NAMES: [&str; 11] = [
    "requirement", "requirements", "requirementid", "requirementids", "req", "reqs", "reqid", "reqids", "verifies",
    "covers", "testeditemid",
];

/// Whether a property of this name, or a link of this kind, holds requirements.
pub fn is_requirement_field(name: &str) -> bool {
    let letters = || name.bytes().filter(u8::is_ascii_alphanumeric).map(|byte| byte.to_ascii_lowercase());
    name.len() <= 20 && name.is_ascii() && NAMES.iter().any(|known| known.bytes().eq(letters()))
}

/// Whether `text` has a word such as `SRS-12`, `srs12` or `SRS-backup`.
pub fn may_have_requirement_id(text: &str) -> bool {
    text.split(|c: char| !c.is_alphanumeric() && c != '-' && c != '_').any(|word| {
        let is_prefix = |start: &str| {
            start.eq_ignore_ascii_case("req")
                || (start.len() > 1 && start.bytes().all(|byte| byte.is_ascii_uppercase()))
        };
        let is_code = word.len() >= 4 && word.starts_with(char::is_alphabetic) && word.contains(char::is_numeric);
        is_code || word.split_once(['-', '_']).is_some_and(|(start, _)| is_prefix(start))
    })
}

impl Property {
    pub fn may_name_requirement(&self) -> bool {
        self.value.as_ref().is_some_and(|value| is_requirement_field(&self.name) || may_have_requirement_id(value))
    }
}

impl Link {
    pub fn is_to_requirement(&self) -> bool {
        self.kind.as_deref().is_some_and(is_requirement_field)
    }

    pub fn may_name_requirement(&self) -> bool {
        self.is_to_requirement() || self.name.iter().chain(&self.url).any(|text| may_have_requirement_id(text))
    }
}

/// Whether a tag is like `req:48`, or has an id.
pub fn tag_may_name_requirement(tag: &str) -> bool {
    may_have_requirement_id(tag) || tag.split_once([':', '=', '(']).is_some_and(|(name, _)| is_requirement_field(name))
}

impl Run {
    /// Adds the requirement fields of `other` that this run lacks. `other` is another record of the same test.
    pub(crate) fn add_requirement_fields(&mut self, other: &Self) {
        // The limit keeps the time linear, however many attempts a file has.
        const MOST: usize = 200;
        for link in other.links.iter().filter(|link| link.is_to_requirement()) {
            if self.links.len() < MOST && !self.links.contains(link) {
                self.links.push(link.clone());
            }
        }
        for property in other.properties.iter().filter(|property| is_requirement_field(&property.name)) {
            if self.properties.len() < MOST && !self.properties.contains(property) {
                self.properties.push(property.clone());
            }
        }
    }
}
