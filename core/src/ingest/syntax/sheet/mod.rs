//! Reads a CSV or XLSX file as rows of cells, one row at a time. It knows nothing of what the columns mean.

mod csv;
pub mod dates;
mod number_format;
mod package;
mod xlsx;

#[cfg(feature = "all-formats")]
pub use self::csv::decode;
pub use self::package::{is_package, unpacked_size};
use crate::{
    base::{Code, Error, Result, phrases, settings::Limits},
    model::Text,
};

/// A row that is not empty.
#[derive(Default)]
pub struct Row {
    /// The name of its worksheet. A CSV file has none.
    pub worksheet: Option<Text>,
    /// Counted from one, as a spreadsheet program shows it.
    pub number: u32,
    /// The cells that are not empty.
    pub cells: Vec<Cell>,
}

#[derive(Clone, Default)]
pub struct Cell {
    /// Counted from zero.
    pub column: u32,
    /// Trimmed. A workbook's date is in ISO 8601.
    pub text: Text,
    /// The cell is merged with one in an earlier row, and repeats its text.
    pub is_repeat: bool,
    #[cfg_attr(not(feature = "all-formats"), expect(dead_code, reason = "only lists of requirements read it"))]
    pub is_bold: bool,
    /// The format of a workbook's number.
    number_format: Option<Text>,
}

/// Recognises the row that names the columns. A title may stand above it.
pub type IsHeader<'a> = &'a dyn Fn(&Row) -> bool;

type Visit<'a> = &'a mut dyn FnMut(&Row) -> Result<()>;

/// The signature of the container of XLS files, and of workbooks that have a password.
const COMPOUND_FILE: &[u8] = b"\xD0\xCF\x11\xE0";

/// Calls `visit` with each row of each worksheet. A CSV file's delimiter is the one that gives it a header.
pub fn read(bytes: &[u8], limits: &Limits, is_header: IsHeader, visit: Visit) -> Result<()> {
    if bytes.starts_with(COMPOUND_FILE) || package::is_open_document(bytes) {
        Err(Error::new(Code::UnknownFormat, "the file is XLS or ODS, or has a password")
            .hint("save it as XLSX or CSV, with no password"))
    } else if bytes.starts_with(b"PK\x03\x04") {
        xlsx::read(bytes, limits, visit)
    } else {
        csv::read(bytes, is_header, visit)
    }
}

/// Whether a file is named like a sheet, is a workbook, or is text with a header in its first bytes.
pub fn is_sheet(path: &str, head: &[u8], is_header: IsHeader) -> bool {
    // JSON on one line, after a script's banner, has commas and keys such as `name` and `status` too.
    let has_json = || head.split(|byte| *byte == b'\n').any(|line| line.starts_with(b"{\"") || line.starts_with(b"[{"));
    has_extension(path) || is_package(head) || (!has_json() && csv::has_header(head, is_header))
}

pub fn has_extension(path: &str) -> bool {
    let extension = path.rsplit_once('.').unwrap_or_default().1;
    ["csv", "tsv", "xlsx", "xlsm", "xls", "ods"].iter().any(|known| known.eq_ignore_ascii_case(extension))
}

impl Cell {
    /// For an id: a number with the leading zeros and fixed text that its format shows.
    pub fn as_shown(&self) -> Text {
        let shown = self.number_format.as_ref().and_then(|format| number_format::apply(format, &self.text));
        shown.and_then(|shown| Text::trimmed(&shown)).unwrap_or_else(|| self.text.clone())
    }
}

impl Row {
    /// Such as `cell C7`, or `cell C7 of the worksheet “Cart”`.
    pub fn address(&self, column: u32) -> String {
        let columns = std::iter::successors(Some(column), |rest| (rest / 26).checked_sub(1));
        let mut letters: Vec<_> = columns.map(|rest| char::from(b'A' + (rest % 26) as u8)).collect();
        letters.reverse();
        let worksheet =
            self.worksheet.as_ref().map(|name| format!(" of the worksheet “{}”", phrases::excerpt(name, 60)));
        format!("cell {}{}{}", String::from_iter(letters), self.number, worksheet.unwrap_or_default())
    }

    /// An error that names and quotes `cell`. `fault` completes “… which”.
    pub fn error(&self, cell: &Cell, fault: &str) -> Error {
        // Whole words only, because masking would not find half a secret.
        let words: Vec<_> = cell.text.split_whitespace().take(13).collect();
        let quote = if words.len() > 12 { format!("{} …", words[..12].join(" ")) } else { words.join(" ") };
        let quote = if quote.len() > 300 { "a long text".into() } else { format!("“{quote}”") };
        Error::new(Code::Malformed, format!("{} has {quote}, which {fault}", self.address(cell.column)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cell_has_the_address_that_a_spreadsheet_shows() {
        let row = Row { number: 7, ..Row::default() };
        let addresses = [0, 25, 26, 701, 702, 16_383].map(|column| row.address(column));
        assert_eq!(addresses, ["cell A7", "cell Z7", "cell AA7", "cell ZZ7", "cell AAA7", "cell XFD7"]);
    }
}
