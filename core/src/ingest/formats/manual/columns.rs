//! Finds a table's columns by their usual names.

use std::collections::BTreeMap;

use crate::ingest::syntax::sheet::{Cell, Row};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Field {
    Name,
    Id,
    Result,
    /// A result that is written as yes or no.
    Passed,
    StepResult,
    Suite,
    Step,
    Description,
    Expected,
    Actual,
    Requirement,
    Issue,
    Tags,
    Tester,
    Date,
    Comment,
    Screenshots,
}

/// Each field takes the free column that has the earliest of its names. A name may also end in `s`.
#[rustfmt::skip]
const NAMES: &[(Field, &[&str])] = &[
    (Field::Name, &["testname", "testcasename", "testtitle", "testcasetitle", "casename", "title", "name", "testcase",
        "test", "testscenario", "scenario", "case", "check", "summary", "testcasedescription", "testdescription",
        "description"]),
    (Field::Id, &["testid", "testcaseid", "caseid", "tcid", "id", "testkey", "key", "tc", "tcno", "testno",
        "testcase", "test"]),
    (Field::Result, &["passfail", "passedfailed", "pf", "verdict", "testresult", "outcome", "testoutcome", "result",
        "executionresult", "executionstatus", "teststatus", "status"]),
    (Field::Passed, &["passed", "pass", "ok"]),
    (Field::StepResult, &["stepresult", "stepstatus", "stepoutcome"]),
    (Field::Suite, &["suite", "testsuite", "suitename", "section", "module", "feature", "area", "component", "group"]),
    (Field::Step, &["action", "stepaction", "stepdescription", "stepname", "teststep", "step", "procedure", "stepno",
        "stepnumber"]),
    (Field::Description, &["description", "testdescription", "testcasedescription"]),
    (Field::Expected, &["expected", "expectedresult", "expectedoutcome", "expectedbehaviour", "expectedbehavior",
        "expectedvalue", "stepexpected"]),
    (Field::Actual, &["actual", "actualresult", "actualoutcome", "actualbehaviour", "actualbehavior", "actualvalue",
        "observed", "observedresult"]),
    (Field::Requirement, &["requirementid", "requirement", "reqid", "req", "verifies", "covers", "testeditemid",
        "requirementkey", "requirementno", "requirementref", "linkedrequirement", "tracesto", "srsid", "userstory",
        "story"]),
    (Field::Issue, &["issue", "bug", "defect", "issueid", "bugid", "defectid"]),
    (Field::Tags, &["tag", "label"]),
    (Field::Tester, &["tester", "testername", "testedby", "executedby", "runby", "performedby"]),
    (Field::Date, &["executiondate", "testdate", "datetested", "dateexecuted", "testedon", "executedon", "rundate",
        "date", "datetime", "timestamp"]),
    (Field::Comment, &["comment", "note", "remark"]),
    (Field::Screenshots, &["screenshot", "screenshotfile", "evidence", "attachment", "image", "picture"]),
];

/// A column whose name starts with one of these says nothing of this execution's results.
const NOT_THIS_RESULT: &[&str] = &["previous", "prior", "expected", "input", "testdata"];

pub struct Columns {
    /// `None` for a column that is known, and not read.
    fields: BTreeMap<u32, Option<Field>>,
}

impl Columns {
    /// `None` unless `row` names a column for the test and one for its result.
    pub fn of(row: &Row) -> Option<Self> {
        // A cell that ends with a colon is a label in a title, such as `Status:`.
        let short = row.cells.iter().filter(|cell| cell.text.len() < 100 && !cell.text.ends_with(':'));
        let mut free: Vec<_> = short.map(|cell| (cell.column, key(&cell.text))).collect();
        let mut fields = BTreeMap::new();
        for (field, names) in NAMES {
            let named = |name: &&str| free.iter().position(|(_, key)| matches!(key.strip_prefix(name), Some("" | "s")));
            fields.extend(names.iter().find_map(named).map(|at| (free.remove(at).0, Some(*field))));
            // Every row is tried as a header, so most leave here.
            if *field == Field::Id && fields.is_empty() {
                return None;
            }
        }
        let unrelated = free.iter().filter(|(_, key)| NOT_THIS_RESULT.iter().any(|start| key.starts_with(start)));
        fields.extend(unrelated.map(|(column, _)| (*column, None)));
        let columns = Self { fields };
        [Field::Result, Field::Passed, Field::StepResult].into_iter().any(|field| columns.has(field)).then_some(columns)
    }

    pub fn has(&self, field: Field) -> bool {
        self.fields.values().any(|known| *known == Some(field))
    }

    /// The cell of `field`, unless it is empty.
    pub fn cell<'a>(&self, row: &'a Row, field: Field) -> Option<&'a Cell> {
        row.cells.iter().find(|cell| self.fields.get(&cell.column) == Some(&Some(field)))
    }

    pub fn is_unknown(&self, cell: &Cell) -> bool {
        !self.fields.contains_key(&cell.column)
    }
}

/// A name's letters and digits in lower case, without a remark in brackets.
pub fn key(name: &str) -> String {
    let name = name.split(['(', '[']).next().unwrap_or_default();
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}
