//! Numbers the ids that tests name. Those of the list come first, in its order.

use alloc::{format, string::String, vec::Vec};

use hashbrown::HashMap;

use super::{
    fields,
    finder::{Finder, with_prefix},
};
use crate::model::{Requirement, Run, Text, could_be_accident, requirement_key};

pub struct Ids<'a> {
    listed: &'a [Requirement],
    prefix: Option<&'a str>,
    finder: Finder<'a>,
    numbers: HashMap<String, u32>,
    /// The ids that the list lacks, or all if there is none. Of several spellings, the first in the alphabet is kept.
    pub others: Vec<Text>,
}

impl<'a> Ids<'a> {
    pub fn new(listed: &'a [Requirement], prefix: Option<&'a str>) -> Self {
        let ids = || (0..).zip(listed).map(|(number, requirement)| (number, requirement.id.as_str()));
        Self {
            listed,
            prefix,
            finder: Finder::new(ids().filter(|(_, id)| !could_be_accident(id, prefix)).collect()),
            numbers: ids().map(|(number, id)| (requirement_key(id), number)).collect(),
            others: Vec::new(),
        }
    }

    /// The ids that a run names itself, apart from its class and its test groups.
    pub fn of_run(&mut self, run: &Run, found: &mut Vec<u32>) {
        fields::values(run).for_each(|value| self.in_field(value, found));
        let links = run.links.iter().flat_map(|link| link.name.iter().chain(&link.url));
        let properties = run.properties.iter().flat_map(|property| [&property.name].into_iter().chain(&property.value));
        let texts = [&run.name].into_iter().chain(&run.variant).chain(run.tags.iter());
        texts.chain(links).chain(properties).for_each(|text| self.in_text(text, found));
    }

    pub fn in_text(&mut self, text: &str, found: &mut Vec<u32>) {
        match self.prefix {
            _ if !self.listed.is_empty() => self.finder.find(text, found),
            Some(prefix) => {
                for id in with_prefix(text, prefix) {
                    found.push(self.number(&[prefix, &id[prefix.len()..]].concat()));
                }
            }
            None => {}
        }
    }

    pub fn in_field(&mut self, value: &str, found: &mut Vec<u32>) {
        if fields::says_none(value) {
            return;
        }
        let before = found.len();
        for id in fields::ids(value, &|id| self.listed_number(id).is_some()) {
            // An id may have something around it, as in the tag `REQ-SRS-1`.
            let within = found.len();
            match self.listed_number(id) {
                Some(number) => found.push(number),
                None => self.finder.find(id, found),
            }
            if found.len() == within {
                found.push(self.number(&self.with_prefix(id).unwrap_or_else(|| id.into())));
            }
        }
        self.finder.find(value, found);
        if found.len() == before {
            found.push(self.number(value.trim()));
        }
    }

    /// A field may leave out the prefix of the settings.
    fn listed_number(&self, id: &str) -> Option<u32> {
        let find = |id: &str| self.numbers.get(&requirement_key(id)).copied();
        let listed = |id: &str| find(id).filter(|number| (*number as usize) < self.listed.len());
        listed(id).or_else(|| listed(&self.with_prefix(id)?))
    }

    fn with_prefix(&self, id: &str) -> Option<String> {
        self.prefix.filter(|prefix| could_be_accident(id, Some(prefix))).map(|prefix| format!("{prefix}{id}"))
    }

    fn number(&mut self, id: &str) -> u32 {
        let next = self.numbers.len() as u32;
        let number = *self.numbers.entry(requirement_key(id)).or_insert(next);
        match (number as usize).checked_sub(self.listed.len()) {
            Some(_) if number == next => self.others.push(Text::new(id)),
            Some(index) if id < self.others[index].as_str() => self.others[index] = Text::new(id),
            _ => {}
        }
        number
    }
}

/// Sorts `SRS-9` before `SRS-10`.
pub fn natural_order(id: &str) -> Vec<(usize, Vec<u8>)> {
    let key = requirement_key(id);
    let runs = key.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    runs.map(|run| (if run[0].is_ascii_digit() { run.len() } else { usize::MAX }, run.to_vec())).collect()
}
