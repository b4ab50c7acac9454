//! The results of manual tests, in a CSV or XLSX file. A row is a test, or one of its steps.

mod columns;
mod outcome;
mod table;
mod test;
#[cfg(test)]
mod tests;

use hashbrown::HashMap;

use self::{
    columns::{Columns, Field, key},
    outcome::Outcome,
    table::Entry,
    test::{Annotations, Test},
};
use super::OWN_SHEET_MARK;
use super::{Format, Parser, Results, shared::stated};
use crate::{
    base::{Code, Error, Result, Settings},
    ingest::syntax::{
        RepeatBudget,
        sheet::{self, Row},
    },
    model::{Execution, Label, Property, Run, Text},
};

pub const FORMAT: Format = Format {
    detect_named: |path, head| sheet::is_sheet(path, head, &is_header),
    unpacked_size: sheet::unpacked_size,
    stands_alone: true,
    ..Format::new("manual", |_| false, Parser::Bytes(read))
}
.uncommon();

/// The usual names of worksheets that explain the words for a result, or list them for a drop-down.
const LEGENDS: &[&str] = &["legend", "key", "list", "lists", "lookup", "lookups", "dropdowns", "instructions", "help"];
const NAME_COLUMNS: &str = "name one column Test and one Result, in a row above the tests";

pub fn is_header(row: &Row) -> bool {
    Columns::of(row).is_some()
}

/// Unlike `To Do` and `Blocked`, such a word is no state of a tracker's item.
#[cfg(all(feature = "all-formats", feature = "xml", feature = "narrative"))]
pub fn is_pass_or_failure(text: &str) -> bool {
    Outcome::of_stray(text).is_some()
}

/// A test's suite, id and name.
type Identity = [Option<Text>; 3];

#[derive(Default)]
struct Reader {
    worksheet: Option<Text>,
    /// The columns of the current table. `None` above a worksheet's first header.
    columns: Option<Columns>,
    has_header: bool,
    /// Each with its worksheet.
    tests: Vec<(Option<Text>, Test)>,
    annotations: Annotations,
    /// The indexes of this worksheet's tests.
    indexes: HashMap<Identity, usize>,
    /// The test of the row above.
    last: Option<(Identity, usize)>,
    /// For the first result in this worksheet, as long as it has no header.
    stray_result: Option<Error>,
    /// For the first worksheet that has results and no header.
    unread_worksheet: Option<Error>,
    /// A row above a header that states a failure, such as an overall result.
    stated_failure: Option<String>,
    /// Named above a header, as in `Tester: QA team`.
    tester: Option<Text>,
}

fn read(bytes: &[u8], settings: &Settings) -> Result<Results> {
    let mut reader = Reader::default();
    sheet::read(bytes, &settings.limits, &is_header, &mut |row| reader.row(row))?;
    let Reader { has_header, tests, stray_result, unread_worksheet, stated_failure, tester, .. } = reader;
    if !has_header {
        return Err(
            Error::new(Code::UnknownFormat, "the sheet has no header for a test and its result").hint(NAME_COLUMNS)
        );
    } else if let Some(error) = unread_worksheet.or(stray_result) {
        return Err(error);
    } else if tests.is_empty() {
        return Err(
            Error::new(Code::NoResults, "the sheet has no test below its header").hint("add a row for each test")
        );
    }
    let has_several_worksheets = tests.first().map(|test| &test.0) != tests.last().map(|test| &test.0);
    let mut repeats = RepeatBudget::for_file(bytes.len());
    let mut execution = Execution::default();
    execution.labels.tester = tester.map(Label);
    execution.runs.reserve_exact(tests.len());
    for (worksheet, test) in tests {
        let mut run = test.finish();
        if has_several_worksheets {
            run.suite = worksheet.into_iter().chain(run.suite.iter().cloned()).collect();
        }
        repeats.count(&run)?;
        execution.runs.push(run);
    }
    if stated_failure.is_some() && !execution.runs.iter().any(|run| run.status.is_failing()) {
        execution.warnings.push(stated::runner_error(stated_failure.as_deref()));
    }
    Ok(Results { execution, ..Results::default() })
}

/// The tester that a row above the header names, in one cell with its label or in the cell after it.
fn tester(row: &Row) -> Option<Text> {
    row.cells.iter().enumerate().find_map(|(at, cell)| {
        let (name, value) = cell.text.split_once(':').unwrap_or((&cell.text, ""));
        // Without a colon, a longer row is the header of another table.
        let is_label = cell.text.ends_with(':') || row.cells.len() == 2;
        let next = row.cells.get(at + 1).filter(|next| is_label && !next.text.ends_with(':'));
        let value = Text::trimmed(value).or(next.map(|next| next.text.clone()));
        Property { name: Text::trimmed(name)?, value }.tester().cloned()
    })
}

impl Reader {
    fn row(&mut self, row: &Row) -> Result<()> {
        if row.worksheet != self.worksheet {
            self.unread_worksheet = self.unread_worksheet.take().or(self.stray_result.take());
            (self.worksheet, self.columns, self.last) = (row.worksheet.clone(), None, None);
            self.indexes = HashMap::new();
        }
        if row.cells.iter().any(|cell| *cell.text == *OWN_SHEET_MARK) {
            return Err(Error::new(
                Code::Malformed,
                "the sheet is a report that testprint wrote, and is not read back",
            )
            .hint("give the result files or the JSON export that it was made from"));
        }
        // A header may be repeated, or start another table. A row that has a result is none, whatever its words.
        let result = |field| self.columns.as_ref()?.cell(row, field);
        let has_result = [Field::Result, Field::StepResult]
            .into_iter()
            .filter_map(result)
            .any(|cell| Outcome::of(&cell.text).is_some());
        if let Some(columns) = (!has_result).then(|| Columns::of(row)).flatten() {
            (self.columns, self.has_header, self.last, self.stray_result) = (Some(columns), true, None, None);
            return Ok(());
        }
        let Some(columns) = self.columns.take() else {
            self.tester = self.tester.take().or_else(|| tester(row));
            self.outside_table(row);
            return Ok(());
        };
        Entry::read(row, &columns)?.map(|entry| self.entry(&entry, row)).transpose()?;
        self.columns = Some(columns);
        Ok(())
    }

    fn entry(&mut self, entry: &Entry, row: &Row) -> Result<()> {
        let identity = [Field::Suite, Field::Id, Field::Name].map(|field| entry.text(field));
        let is_named = entry.own(Field::Id).is_some() || entry.own(Field::Name).is_some();
        let is_step = entry.text(Field::Step).is_some() || !is_named;
        // The further rows of a test may leave out what its first row says.
        let continues = |last: &Identity| identity.iter().zip(last).all(|(own, last)| own.is_none() || own == last);
        let above = self.last.clone().filter(|(last, _)| !is_named || continues(last));
        let known = match above {
            Some((_, index)) if !is_step && self.tests[index].1.has_own_row => None,
            Some(above) => Some(above),
            None => self.indexes.get(&identity).filter(|_| is_step).map(|index| (identity.clone(), *index)),
        };
        let has_step = [Field::Step, Field::Expected, Field::Actual].iter().any(|field| entry.own(*field).is_some());
        let is_remark = !is_named && !has_step && !entry.has_result();
        let (identity, index) = match (known, &identity) {
            (Some(known), _) => known,
            (None, [suite, _, Some(name)] | [suite, Some(name), None]) => {
                let run = Run { name: name.clone(), suite: suite.iter().cloned().collect(), ..Run::default() };
                self.tests.push((self.worksheet.clone(), Test::new(run)));
                self.indexes.insert(identity.clone(), self.tests.len() - 1);
                (identity, self.tests.len() - 1)
            }
            (None, _) if is_remark => return Ok(()),
            (None, _) => {
                let error = row.error(&row.cells[0], "is in a row that belongs to no test");
                return Err(error.hint("write the test's name in that row"));
            }
        };
        self.tests[index].1.add(entry, is_step && !is_remark, index, &mut self.annotations);
        self.last = Some((identity, index));
        Ok(())
    }

    /// Looks for a result in a row that has no header above it. Rows that count or list the words have none.
    fn outside_table(&mut self, row: &Row) {
        if row.worksheet.as_ref().is_some_and(|name| LEGENDS.contains(&&*key(name))) {
            return;
        }
        let mut results = row.cells.iter().filter_map(|cell| Some((cell, Outcome::of_stray(&cell.text)?)));
        let Some((cell, outcome)) = results.next().filter(|(_, first)| results.all(|(_, other)| other == *first))
        else {
            return;
        };
        let mut others = row.cells.iter().filter(|other| other.column != cell.column);
        let Some(label) = others.find(|other| other.text.contains(char::is_alphabetic)) else { return };
        self.stray_result.get_or_insert_with(|| {
            row.error(cell, "looks like a result, but its worksheet has no header for a test and its result")
                .hint(format!("{NAME_COLUMNS}, or name the worksheet Legend if it has no tests"))
        });
        if outcome == Outcome::Failed && label.column < cell.column {
            self.stated_failure.get_or_insert_with(|| format!("{} {}", label.text, cell.text));
        }
    }
}
