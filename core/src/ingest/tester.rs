//! Finds the tester of an execution among the properties of its test groups.

use crate::model::{Execution, Property, Text};

/// The tester that a group names which contains every test.
pub fn of_all_tests(execution: &Execution) -> Option<Text> {
    let mut named = execution
        .suites
        .iter()
        .filter_map(|suite| Some((&suite.path, suite.properties.iter().find_map(Property::tester)?)));
    let (path, tester) = named.next()?;
    let is_the_only = named.all(|(_, other)| other == tester);
    (is_the_only && execution.runs.iter().all(|run| run.suite.starts_with(path))).then(|| tester.clone())
}
