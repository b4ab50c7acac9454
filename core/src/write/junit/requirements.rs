//! Keeps what links a test to its requirements. JUnit's schemas have no properties on a case, so they are written as
//! `[[PROPERTY|name=value]]` lines of its output, which CI systems and testprint's reader know.

use alloc::vec::Vec;

use hashbrown::HashMap;

use super::output::Lines;
use crate::model::{Execution, Property, Run, Suite, Text, may_have_requirement_id, tag_may_name_requirement};

/// A test inherits at most this many properties from its outer groups.
const MAX_INHERITED: usize = 100;

/// The properties of test groups that may name a requirement. The output has only the innermost group of a test.
pub struct OuterProperties<'a>(HashMap<&'a [Text], Vec<&'a Property>>);

impl<'a> OuterProperties<'a> {
    pub fn of(execution: &'a Execution) -> Self {
        let mut by_path = HashMap::<_, Vec<_>>::new();
        for Suite { path, properties, .. } in execution.suites.iter().filter(|suite| !suite.path.is_empty()) {
            for property in properties.iter().filter(|property| property.may_name_requirement()) {
                by_path.entry(&path[..]).or_default().push(property);
            }
        }
        Self(by_path)
    }

    fn of_run(&self, run: &Run) -> Vec<&'a Property> {
        let paths = (1..run.suite.len()).filter(|_| !self.0.is_empty()).map(|depth| &run.suite[..depth]);
        paths.filter_map(|path| self.0.get(path)).flatten().copied().take(MAX_INHERITED).collect()
    }
}

pub fn write(run: &Run, outer: &OuterProperties, lines: &mut Lines) {
    for tag in run.tags.iter().filter(|tag| tag_may_name_requirement(tag)) {
        lines.property("tag", tag);
    }
    for link in run.links.iter().filter(|link| link.may_name_requirement()) {
        // A requirement's name is its id, and an address beside it would be read as a second one.
        let url = link.url.as_ref().filter(|_| link.name.is_none() || !link.is_to_requirement());
        link.name.iter().chain(url).for_each(|value| lines.property(link.kind.as_deref().unwrap_or("link"), value));
    }
    let own = run.properties.iter().filter(|property| property.may_name_requirement());
    for Property { name, value } in own.chain(outer.of_run(run)) {
        value.iter().for_each(|value| lines.property(name, value));
    }
    let groups = run.suite.iter().rev().skip(1).filter(|name| may_have_requirement_id(name));
    let is_in_class = |name: &&Text| run.class_name.as_ref().is_some_and(|class| class.contains(name.as_str()));
    groups.filter(|name| !is_in_class(name)).for_each(|name| lines.property("group", name));
}
