use alloc::{string::String, vec::Vec};

use super::*;
use crate::{
    base::{Export, ExportOptions, Serial, Settings},
    present::language::ENGLISH,
    testing,
};

const RESULTS: &str = r#"<testsuites>
  <testsuite name="cart">
    <testcase name="adds" classname="Lines"/>
    <testcase name="ΟΔΟΣ &lt;b&gt;" classname="Lines"><failure message="Wrong TOTAL"/></testcase>
    <testcase name="adds twice" classname="Sums"><skipped/></testcase>
  </testsuite>
  <testsuite name="account"><testcase name="signs in"><error message="no total"/></testcase></testsuite>
</testsuites>"#;

fn titles(show: &[&str], search: &str, suite: usize) -> Vec<String> {
    let report = testing::import(RESULTS);
    let show = Some(show.iter().map(|class| (*class).into()).collect());
    let query = Query { show, search: search.into(), suite };
    List::new(&report).rows(&report, &ENGLISH, query, 0, 10).rows.into_iter().map(|row| row.title).collect()
}

#[test]
fn failures_come_first() {
    assert_eq!(titles(&[], "", 0), ["ΟΔΟΣ <b>", "signs in", "adds", "adds twice"]);
    let report = testing::import(RESULTS);
    let mut list = List::new(&report);
    assert_eq!(list.rows(&report, &ENGLISH, Query::default(), 0, 0).total, 2);
    assert_eq!(list.rows(&report, &ENGLISH, Query { search: "cart".into(), ..Query::default() }, 0, 0).total, 3);
}

#[test]
fn status_suite_and_words_narrow_together() {
    assert_eq!(titles(&["x", "n"], "", 0), ["signs in", "adds twice"]);
    assert_eq!(titles(&[], "Total", 0), ["ΟΔΟΣ <b>", "signs in"]);
    assert_eq!(titles(&[], "total", 1), ["ΟΔΟΣ <b>"]);
    assert_eq!(titles(&[], "sums ADDS", 0), ["adds twice"]);
    assert_eq!(titles(&[], "οδος", 0), ["ΟΔΟΣ <b>"]);
    assert!(titles(&[], "addsadds", 0).is_empty() && titles(&[], "", 99).is_empty());
}

#[test]
fn the_shares_count_the_search_whatever_is_shown() {
    let report = testing::import(RESULTS);
    let query = Query { show: Some(["g".into()].into()), search: "cart".into(), suite: 0 };
    let Rows { total, shares, .. } = List::new(&report).rows(&report, &ENGLISH, query, 5, 10);
    let shares: Vec<_> = shares.iter().map(|share| (share.class, share.count)).collect();
    assert_eq!((total, &shares[..]), (1, &[("b", 1), ("x", 0), ("g", 1), ("n", 1)][..]));
}

#[test]
fn the_tree_opens_at_failures() {
    let list = List::new(&testing::import(RESULTS));
    let lines = |toggled| -> Vec<_> {
        list.branches(toggled).iter().map(|line| (line.name.as_str(), line.depth, line.total, line.failing)).collect()
    };
    assert_eq!(lines(&[]), [("cart", 0, 3, 1), ("Lines", 1, 2, 1), ("Sums", 1, 1, 0), ("account", 0, 1, 1)]);
    assert_eq!(lines(&[1]), [("cart", 0, 3, 1), ("account", 0, 1, 1)]);
}

#[test]
fn a_page_is_the_body_of_the_export() {
    let report = testing::import(RESULTS);
    let options = ExportOptions { test: Some("<b>".into()), ..ExportOptions::at(testing::now()) };
    let export =
        Export { options: &options, settings: &Settings::default(), assets: &testing::Fonts, workers: &Serial };
    let page = export.page(&report).unwrap();
    assert!(page.html.contains("ΟΔΟΣ &lt;b&gt;"));
    assert!(testing::export_with(&report, crate::Format::Html, &options).contains(&page.html));
}
