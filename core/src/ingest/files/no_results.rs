//! Explains a folder or archive without results: what it holds instead, and what to set.

use super::{InputFile, names};
use crate::{
    base::{Code, Error, phrases},
    ingest::formats::FileName,
};

/// How many files a message names.
const NAMED: usize = 3;
/// How many pages are opened to see which tool wrote them.
const OPENED: usize = 20;
const CHECK_REPORTER: &str = "check that the tests ran, and that their reporter writes into this folder or archive";

/// What a part holds, as far as that is no result.
#[derive(Default)]
pub struct Contents {
    pub files: Vec<(String, InputFile)>,
    /// The folder that holds all the files. Their paths may leave it out.
    pub common_folder: String,
    pub has_stale: bool,
    pub has_ignored: bool,
    /// It is or holds a Playwright trace.
    pub has_trace: bool,
}

impl Contents {
    /// `given` is the part's path as the user wrote it.
    pub fn error(&self, given: &str) -> Error {
        let (found, hint) = self.describe(&format!("{given}/{}", self.common_folder));
        Error::new(Code::NoResults, format!("it holds no result file{found}")).hint(hint)
    }

    fn describe(&self, folder: &str) -> (String, &'static str) {
        let has = |test: &dyn Fn(&FileName) -> bool| self.files.iter().any(|(path, _)| test(&FileName::of(path)));
        let only = |what: &str, hint| (format!(", only {what}"), hint);
        let pages = self.files.iter().filter(|(path, _)| path.ends_with(".html")).take(OPENED);
        let pages: Vec<_> = pages.filter_map(|(_, file)| file.head().ok()).collect();
        let a_page_has = |text: &str| pages.iter().any(|head| memchr::memmem::find(head, text.as_bytes()).is_some());
        let sheets: Vec<_> = self.paths().filter(|path| names::is_sheet(path)).collect();
        let is_cypress = |name: &FileName| {
            names::is_picture(name.path)
                && [folder, name.path].iter().any(|path| path.contains("cypress/") || path.contains(".cy."))
        };

        if self.has_trace {
            let hint = "give the report of the run that recorded it, such as the folder playwright-report, or give the \
                trace alone";
            only("a Playwright trace that the other results do not refer to", hint)
        } else if a_page_has("content=\"Robot Framework") || a_page_has("content=\"Rebot") {
            only("Robot Framework's HTML pages", "keep output.xml with them, and do not run with `--output NONE`")
        } else if a_page_has("data-raw=\"{")
            || has(&|name| name.lower.starts_with("mochawesome") && name.extension() == "html")
        {
            only("mochawesome's HTML report", "have it write its JSON too, with `--reporter-options json=true`")
        } else if has(&|name| name.path.ends_with("widgets/summary.json")) || a_page_has("Allure Report") {
            only("a generated Allure report", "give the folder allure-results that it was generated from")
        } else if has(&|name| name.lower == ".last-run.json") {
            let hint = "give the folder playwright-report, which Playwright writes with `--reporter=html`";
            only("Playwright's .last-run.json, which lists no tests", hint)
        } else if has(&is_cypress) {
            only("Cypress's screenshots or videos", "run Cypress with `--reporter mochawesome` or `--reporter junit`")
        } else if has(&is_coverage) {
            only("a coverage report", "have the test runner write its results too, such as JUnit XML, and give those")
        } else if !sheets.is_empty() {
            let hint =
                "if a sheet has the results of manual tests, name it as an input: sheets in a folder are not read";
            let kind = if sheets.len() == 1 { "sheet" } else { "sheets" };
            (format!(", but the {kind} {}", some_of(sheets.into_iter())), hint)
        } else if has(&|name| name.extension() == "pdf") {
            let hint = "a PDF holds results only if `testprint export` made it with --embed";
            only(&some_of(self.paths()), hint)
        } else if self.has_stale {
            (" that is newer than the start of the run".into(), CHECK_REPORTER)
        } else if self.has_ignored {
            (" that is not ignored".into(), "check the patterns of --ignore, and `input.ignore` in the settings")
        } else if self.files.is_empty() {
            (": it is empty".into(), CHECK_REPORTER)
        } else {
            only(&some_of(self.paths()), CHECK_REPORTER)
        }
    }

    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.files.iter().map(|(path, _)| path.as_str())
    }
}

fn is_coverage(name: &FileName) -> bool {
    let tools = ["coverage", "lcov", "cobertura", "jacoco", "clover"];
    name.words().any(|word| tools.contains(&word))
        || matches!(name.folder(), Some("lcov-report" | "htmlcov" | "jacoco"))
}

fn some_of<'a>(mut paths: impl Iterator<Item = &'a str>) -> String {
    let named: Vec<_> = paths.by_ref().take(NAMED).map(|path| FileName::of(path).written.into()).collect();
    phrases::list(named, paths.count() as u64)
}

/// Moves the next step into the cause, for an error that becomes a warning, which has no hint.
pub fn with_hint_in_cause(error: Error) -> Error {
    let Some((first, rest)) = error.hint.as_deref().and_then(|hint| hint.split_at_checked(1)) else { return error };
    Error { cause: format!("{}. {}{rest}", error.cause, first.to_uppercase()), hint: None, ..error }
}
