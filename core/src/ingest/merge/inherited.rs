//! Keeps the requirements of a test's groups when the test is merged into a format that has other groups.

use alloc::vec::Vec;

use hashbrown::HashMap;

use crate::{
    ingest::formats::shared::annotations::MAX_INHERITED,
    model::{Property, Run, Suite, Text, is_requirement_field},
};

/// The requirement fields of one file's test groups, by their paths.
pub struct GroupFields(HashMap<Vec<Text>, Vec<Property>>);

impl GroupFields {
    pub fn of(suites: &[Suite]) -> Self {
        let mut by_path = HashMap::<_, Vec<_>>::new();
        for suite in suites.iter().filter(|suite| !suite.path.is_empty()) {
            for property in suite.properties.iter().filter(|property| is_requirement_field(&property.name)) {
                by_path.entry(suite.path.to_vec()).or_default().push(property.clone());
            }
        }
        Self(by_path)
    }

    /// Copies to `run` the fields of its groups that `new_path` is not inside of.
    pub fn copy_to(&self, run: &mut Run, new_path: &[Text]) {
        let paths = (1..=run.suite.len()).filter(|_| !self.0.is_empty()).map(|depth| &run.suite[..depth]);
        let fields = paths.filter(|path| !new_path.starts_with(path)).filter_map(|path| self.0.get(path)).flatten();
        run.properties.extend(fields.take(MAX_INHERITED).cloned());
    }
}
