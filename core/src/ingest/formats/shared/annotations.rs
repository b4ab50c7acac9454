//! Maps the annotations, traits and properties that producers add to a test onto the model's fields.

use alloc::{format, vec::Vec};

use crate::{
    ingest::mask,
    model::{Link, Property, Run, Text},
};

/// The most tags that a test inherits from its test groups. There is a limit because each is copied to every test.
pub const MAX_INHERITED: usize = 100;

/// Stores one annotation as the owner, as tags, as a link or else as a property.
pub fn annotate(run: &mut Run, name: &str, value: &str) {
    let (Some(name), value) = (Text::trimmed(name), Text::trimmed(value)) else { return };
    let is = |names: &[&str]| names.iter().any(|known| known.eq_ignore_ascii_case(&name));
    match value {
        Some(owner) if is(&["owner"]) && run.owner.is_none() => run.owner = Some(owner),
        Some(tags) if is(&["tag", "tags", "category", "cmake_labels"]) => {
            tags.split([',', ';']).for_each(|name| tag(run, name))
        }
        Some(url) if is_web_address(&url) && !url.contains(char::is_whitespace) => {
            let kind = Text::trimmed(name.strip_prefix("url:").unwrap_or(&name));
            run.links.push(Link { kind, name: None, url: Some(url) });
        }
        Some(title) if is(&["requirement", "issue", "bug"]) => {
            run.links.push(Link { kind: Some(name), name: Some(title), url: None })
        }
        value => run.properties.push(Property { name, value }),
    }
}

/// What tests inherit from their groups: the tags, and the links and properties that may name a requirement.
#[derive(Clone, Default)]
pub struct Inherited {
    pub tags: Vec<Text>,
    links: Vec<Link>,
    properties: Vec<Property>,
}

impl Inherited {
    pub fn of(group: &Run) -> Self {
        let mut inherited = Self::default();
        inherited.add(group);
        inherited
    }

    pub fn add(&mut self, group: &Run) {
        let Self { tags, links, properties } = self;
        tags.extend(group.tags.iter().take(MAX_INHERITED - tags.len()).cloned());
        let more = group.links.iter().filter(|link| link.may_name_requirement());
        links.extend(more.take(MAX_INHERITED - links.len()).cloned());
        let more = group.properties.iter().filter(|property| property.may_name_requirement());
        properties.extend(more.take(MAX_INHERITED - properties.len()).cloned());
    }

    pub fn apply(&self, run: &mut Run) {
        run.tags.extend(self.tags.iter().cloned());
        run.links.extend(self.links.iter().cloned());
        run.properties.extend(self.properties.iter().cloned());
    }
}

/// Adds a tag, without the `@` that some producers keep.
pub fn tag(run: &mut Run, name: &str) {
    run.tags.extend(Text::trimmed(name.trim().trim_start_matches('@')));
}

/// Adds parameters to the run's variant. They become properties instead if the name already includes them, as in
/// `adds[1-2]`.
///
/// A parameter that is named like a secret always becomes a property, so that it is masked by its name whatever its
/// value looks like.
pub fn parameters(run: &mut Run, parameters: impl IntoIterator<Item = (Text, Text)>) {
    let in_name = run.name.starts_with('[') || (run.name.ends_with([']', ')']) && !run.name.ends_with("()"));
    let mut variant: Vec<_> = run.variant.iter().map(|project| project.as_str().into()).collect();
    let projects = variant.len();
    for (name, value) in parameters {
        if in_name || mask::mentions_secret(&name) {
            run.properties.push(Property { name, value: Some(value) });
        } else {
            variant.push(format!("{name}={value}"));
        }
    }
    if variant.len() > projects {
        run.variant = Some(variant.join(", ").into());
    }
}

/// Records the name of the test's method if the run has a different display name. Other formats may have only the
/// method name, and merging needs it.
pub fn method(run: &mut Run, method: &str) {
    if !run.name.starts_with(method) {
        run.properties.push(Property { name: METHOD.into(), value: Text::trimmed(method) });
    }
}

/// The property that [`method`] adds.
pub const METHOD: &str = "testMethod";

pub fn is_web_address(text: &str) -> bool {
    text.starts_with("https://") || text.starts_with("http://")
}
