use proptest::prelude::*;

use crate::{
    base::Result,
    ingest::{ImportOptions, Report},
    model::{Status, StepStatus, Warning},
    testing::import_named,
};

fn read(bytes: impl AsRef<[u8]>) -> Result<Report> {
    import_named(&[("results.csv", bytes)], ImportOptions::default())
}

/// Each run as `name: status`, with the reason for a skip.
fn results(text: impl AsRef<[u8]>) -> Vec<String> {
    let report = read(text).unwrap();
    let runs = report.execution().runs.iter();
    runs.map(|run| format!("{}: {}", run.name, run.skip_reason.as_deref().unwrap_or(run.status.as_str()))).collect()
}

fn cause(text: &str) -> String {
    read(text).err().unwrap().cause
}

#[test]
fn the_way_of_saving_changes_nothing() {
    let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    for bytes in [
        "Test,Result\nCafé,Pass\n\"a, b\",Fail".into(),
        "\u{FEFF}sep=;\r\nName:;Round 2, staging;Status:;Draft\r\nBuild;7\r\n;\r\n STATUS ;Test Case\r\n✅ passed;Café\r\n\r\nNOK;a, b\r\n".into(),
        b"Name|Passed?\rCaf\xE9|yes\rName|Passed?\ra, b|no\rTotal|2".to_vec(),
        utf16("\u{FEFF}Title\tResult (Pass/Fail)\nCafé\tOK\na, b\t✗\n"),
    ] {
        assert_eq!(results(&bytes), ["Café: passed", "a, b: failed"], "{}", String::from_utf8_lossy(&bytes));
    }
}

#[test]
fn a_test_is_as_bad_as_its_worst_row() {
    for (rows, want) in [
        ("a,,", "Not run"),
        ("a,,Blocked", "Blocked"),
        ("a,one,Pass\n,two,Fail\n,three,", "failed"),
        ("a,,Pass\n,one,Pass\n,two,Fail", "failed"),
        ("a,one,Pass\na,,Fail", "failed"),
        ("a,one,Pass\n,two,", "Step 2 was not run"),
        ("a,,Pass\n,one,Pass\n,two,Blocked", "Step 2: Blocked"),
        ("a,,N/A\n,one,Pass", "N/A"),
        ("a,one,N/A\n,two,Pass", "passed"),
        ("a,,Pass\n,one,\n,two,", "passed"),
        ("a,,\n,one,Pass", "passed"),
        ("a,,Pass\n,,Fail", "failed"),
    ] {
        assert_eq!(results(format!("Test,Step,Result\n{rows}")), [format!("a: {want}")], "{rows}");
    }
    assert_eq!(results("Test,Step,Result\na,1,Pass\nb,1,Pass\na,2,Fail"), ["a: failed", "b: passed"]);
    assert_eq!(results("Test,Result\na,Fail\na,Pass\nName,Fail"), ["a: failed", "a: passed", "Name: failed"]);
    assert_eq!(results("Test,Result,Step,Step result\na,Pass,1,Fail\nb,Fail,1,Pass"), ["a: failed", "b: failed"]);
}

#[test]
fn a_row_has_its_details() {
    let report = read(
        "ID,Title,Step,Description,Expected,Actual,Status,Requirements,Tested by,Screenshots\n\
        T-1,Pays,1,Log in with password=hunter2-not-real,The cart,An error,Fail,R-1; R-2,Tester 1,\"a.png, b.png\"\n\
        T-1,Pays,2,Pay,,,,R-1,Tester 1,-",
    );
    let run = &report.unwrap().execution().runs[0].clone();
    let steps: Vec<_> = run.steps.iter().map(|step| (&*step.title, step.status, step.attachments.len())).collect();
    assert_eq!(steps, [("Log in with password=[masked]", StepStatus::Fail, 2), ("Pay", StepStatus::Skip, 0)]);
    assert_eq!([&run.steps[0].expected, &run.steps[0].actual], [&Some("The cart".into()), &Some("An error".into())]);
    assert_eq!(run.links.iter().filter_map(|link| link.name.as_deref()).collect::<Vec<_>>(), ["R-1", "R-2"]);
    let properties: Vec<_> = run.properties.iter().map(|it| (&*it.name, it.value.as_deref())).collect();
    assert_eq!(properties, [("id", Some("T-1")), ("tester", Some("Tester 1"))]);
}

#[test]
fn what_is_in_doubt_is_refused_by_its_cell() {
    for (text, start) in [
        ("Title\r\n\r\nTest,Result\r\n\"a\nb\",Pass\r\n\r\nc,Maybe", "cell B6 has “Maybe”, which is not a result"),
        ("Test,Result\na,Pass?", "cell B2 has “Pass?”"),
        ("Test,Result,Date\na,Pass,01/02/2026", "cell C2 has “01/02/2026”, which could have the day or the month"),
        ("Test,Result,Firefox\na,Pass,Fail", "cell C2 has “Fail”, which contradicts"),
        ("Test,Result\na,,Fail", "cell C2 has “Fail”, which contradicts"),
        ("Test,Result\n,Fail", "cell B2 has “Fail”, which is in a row that belongs to no test"),
        ("Test,Result,Note\na,Pass,\"oh\nb,Fail,\nc,Pass,\"x\"", "cell C2 starts with a quotation mark"),
        ("Test,Result,Note\na,Pass,\"oh\nb,Fail,", "cell C2 starts with a quotation mark"),
        ("Status,Test,testprint id\nPASSED,a,run_1", "the sheet is a report that testprint wrote"),
        ("user,city\na,b", "the sheet has no header"),
        ("Test,Result\n", "the sheet has no test"),
    ] {
        assert!(cause(text).starts_with(start), "{text}: {}", cause(text));
    }
    assert_eq!(results("Test,Result,Previous result\na,Pass,Fail"), ["a: passed"]);
}

#[test]
fn a_failure_above_the_header_is_believed() {
    let is_inconclusive = |title: &str| {
        let report = read(format!("{title}\nTest,Result\na,Pass")).unwrap();
        report.execution().warnings.iter().any(Warning::is_inconclusive)
    };
    assert!(is_inconclusive("Overall result:,Fail"));
    assert!(!is_inconclusive("Failed,0\nFail,It does not work\nLegend,Pass,Fail"));
}

proptest! {
    #[test]
    fn no_order_of_rows_hides_a_failure(rows in prop::collection::vec("[ab]?,[12]?,(Pass|Fail|N/A|Blocked|)", 1..8)) {
        let report = read(format!("Test,Step,Result\nfirst,,Pass\n{}", rows.join("\n"))).unwrap();
        let fails = report.execution().runs.iter().any(|run| run.status == Status::Failed);
        prop_assert_eq!(fails, rows.iter().any(|row| row.ends_with("Fail")));
    }
}
