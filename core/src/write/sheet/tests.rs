use std::io::Cursor;

use calamine::{Data, Reader, Xlsx};
use proptest::prelude::*;
use serde_json::{Value, json};

use super::{formula::defuse, xlsx};
use crate::{
    Format,
    base::{Code, Error, Export, ExportOptions, Result, Serial, Settings, Sink},
    ingest::{Report, files::OwnOutput},
    present::sheet,
    testing::{Fonts, export, import, now},
};

fn report(runs: impl IntoIterator<Item = Value>) -> Report {
    import(&json!({ "schema": "testprint.execution/1", "data": { "runs": Vec::from_iter(runs) } }).to_string())
}

fn passing(name: impl ToString) -> Value {
    json!({ "name": name.to_string(), "status": "passed" })
}

fn workbook(report: &Report, max_rows: usize, sink: &mut dyn Sink) -> Result<()> {
    let (options, settings) = (&ExportOptions::at(now()), &Settings::default());
    let export = Export { options, settings, assets: &Fonts, workers: &Serial };
    xlsx::write_with_limit(
        &sheet::execution(&crate::wording::ENGLISH, report, None, None, None, &export),
        max_rows,
        &export,
        sink,
    )
}

/// The name of each sheet of results, with its column of test names.
fn test_names(report: &Report, max_rows: usize) -> Vec<(String, Vec<String>)> {
    let mut bytes = Vec::new();
    workbook(report, max_rows, &mut bytes).unwrap();
    let sheets = Xlsx::new(Cursor::new(bytes)).unwrap().worksheets().into_iter();
    let names = |cells: calamine::Range<Data>| cells.rows().map(|row| row[1].to_string()).collect();
    sheets.filter(|(name, _)| name.starts_with("Results")).map(|(name, cells)| (name, names(cells))).collect()
}

#[test]
fn a_long_table_continues_on_further_sheets() {
    for (count, want) in [
        (0, "Results: Test, The execution as a whole"),
        (2, "Results: Test, 1, 2"),
        (4, "Results: Test, 1, 2; Results (2): Test, 3, 4"),
        (5, "Results: Test, 1, 2; Results (2): Test, 3, 4; Results (3): Test, 5"),
    ] {
        let sheets = test_names(&report((1..=count).map(passing)), 2);
        let sheets: Vec<_> = sheets.iter().map(|(name, tests)| format!("{name}: {}", tests.join(", "))).collect();
        assert_eq!(sheets.join("; "), want);
    }
}

#[test]
fn long_text_is_cut_between_characters() {
    let (fits, long) = ("é".repeat(32_767), "a".to_owned() + &"🛒".repeat(20_000));
    let [(_, names)] = &test_names(&report([passing(&fits), passing(long)]), 9)[..] else { panic!() };
    assert!(names[1] == fits);
    assert!(names[2] == format!("a{}…", "🛒".repeat(16_382)));
}

#[test]
fn text_that_looks_like_markup_or_an_escape_reads_back() {
    let names = ["a_x0041_b", "_x005F_x000D_", "<t>&amp;</t>", "=1+1", "two\nlines", "_x_"];
    assert_eq!(test_names(&report(names.map(passing)), 9)[0].1[1..], names);
}

#[test]
fn csv_has_an_apostrophe_wherever_a_formula_could_begin() {
    for (text, want) in [
        ("=1+1", "'=1+1"),
        (" @SUM(A1)", "' @SUM(A1)"),
        ("＝1", "'＝1"),
        ("a;\"=1;b\n+2\t-3", "a;'\"=1;b\n'+2\t'-3"),
        ("-1+1", "'-1+1"),
        ("-1.5", "-1.5"),
        ("a = b, c - d", "a = b, c - d"),
    ] {
        let mut out = Vec::new();
        defuse(&mut out, text);
        assert_eq!(str::from_utf8(&out), Ok(want));
    }
}

#[test]
fn both_formats_bear_the_mark_and_look_alikes_do_not() {
    let (report, mut bytes) = (report([passing("a")]), Vec::new());
    workbook(&report, 9, &mut bytes).unwrap();
    let csv = export(&report, Format::Csv);
    assert!(OwnOutput::is_sheet(&bytes) && OwnOutput::is_sheet(csv.as_bytes()));
    assert!(!OwnOutput::is_sheet(&[b"Test,Status\r\n", &bytes[..]].concat()));
    assert!(!OwnOutput::is_sheet(format!("\u{FEFF}Test,Status\r\n{csv}").as_bytes()));
}

#[test]
fn rows_reach_the_sink_in_pieces_and_its_error_ends_the_export() {
    struct Full(Vec<usize>);
    impl Sink for Full {
        fn write(&mut self, bytes: &[u8]) -> Result<()> {
            self.0.push(bytes.len());
            if self.0.len() < 2 { Ok(()) } else { Err(Error::new(Code::Io, "full")) }
        }
    }
    let mut sink = Full(Vec::new());
    let error = workbook(&report((0..20_000).map(passing)), 1 << 20, &mut sink).unwrap_err();
    assert_eq!((&*error.cause, sink.0.len()), ("full", 2));
    assert!(sink.0.iter().all(|size| *size < 200_000), "{:?}", sink.0);
}

proptest! {
    #[test]
    fn no_separator_uncovers_a_formula_in_csv(name in "[a=+@;,\"\t\n -]{1,12}") {
        let csv = export(&report([passing(format!("{name}z"))]), Format::Csv);
        for delimiter in *b",;\t" {
            let mut builder = csv::ReaderBuilder::new();
            for record in builder.delimiter(delimiter).flexible(true).from_reader(csv.as_bytes()).records() {
                let record = record.unwrap();
                prop_assert!(!record.iter().any(|field| field.trim().starts_with(['=', '+', '-', '@'])), "{csv}");
            }
        }
    }
}
