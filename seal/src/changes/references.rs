//! Counts how often each object of a revision is referred to, whether it exists or not.

use std::collections::BTreeMap;

use crate::{
    Result,
    pdf::{Revision, values::references_in},
};

pub struct References(BTreeMap<u32, isize>);

impl References {
    /// This passes over every object, but not over the data of streams.
    pub fn count(revision: Revision) -> Result<Self> {
        let mut counts = Self(BTreeMap::new());
        counts.add(revision, revision.numbers(), 1)?;
        Ok(counts)
    }

    /// Turns the counts of `before` into those of the next revision.
    pub fn advance(&mut self, before: Revision, after: Revision) -> Result<()> {
        let written = || after.layout().section.entries.iter().map(|(number, _)| *number);
        self.add(before, written().filter(|number| before.entry(*number).is_some()), -1)?;
        self.add(after, written().filter(|number| after.entry(*number).is_some()), 1)
    }

    fn add(&mut self, revision: Revision, numbers: impl IntoIterator<Item = u32>, step: isize) -> Result<()> {
        let mut add = |targets: Vec<u32>| -> Result<()> {
            for target in targets {
                if !self.0.contains_key(&target) {
                    revision.file.budget.referenced_objects.spend(1)?;
                }
                *self.0.entry(target).or_default() += step;
            }
            Ok(())
        };
        add(revision.trailer().iter().flat_map(|(_, value)| references_in(value)).collect())?;
        // A cross-reference stream is a trailer too, and only the latest trailer counts.
        let sections: Vec<_> = revision.file.revisions().filter_map(|it| it.layout().section.stream).collect();
        let is_trailer = |number: u32| -> Result<bool> {
            let Some(id) = revision.id(number).filter(|_| sections.contains(&number)) else { return Ok(false) };
            Ok(revision.object(id)?.as_stream().is_ok_and(|stream| stream.dict.has_type(b"XRef")))
        };
        for number in numbers {
            if !is_trailer(number)? {
                add(revision.references(number)?)?;
            }
        }
        Ok(())
    }

    pub fn to(&self, number: u32) -> isize {
        self.0.get(&number).copied().unwrap_or(0)
    }

    pub fn highest(&self) -> u32 {
        self.0.keys().next_back().copied().unwrap_or(0)
    }
}
