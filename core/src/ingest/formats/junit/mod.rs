//! JUnit XML, in the dialects of its many producers. Counts come from the test cases, but failures that a header
//! reports are never ignored.

mod case;
mod conventions;
mod evidence;
mod output;
mod own;
mod pytest;
mod seconds;
#[cfg(test)]
mod tests;

use self::{output::Output, seconds::SecondsParser};
use super::{
    Author, FileName, Format, Names, Parser, Results, inline_attachments_limit, result_file_limit,
    shared::stated::{self, StatedCounts, Tally},
};
use crate::{
    base::{Result, Settings},
    ingest::syntax::{
        Outline,
        xml::{Element, Xml},
    },
    model::{Attachment, Execution, List, Property, Run, Suite, SuitePath, Text, Timestamp, is_requirement_field},
};

pub const FORMAT: Format = Format {
    names: Names {
        must_hold_results,
        often_holds_results: |name| name.lower.contains("junit") || name.folder() == Some("junit"),
        ..Names::XML
    },
    limit: inline_attachments_limit,
    attachments_marker: Some(evidence::PROPERTY),
    author: conventions::author,
    ..Format::new("junit", detect, Parser::Xml(read))
};

/// The Check framework for C has the same root element, with `<datetime>` as its first child.
fn detect(outline: &Outline) -> bool {
    matches!(outline.root.as_deref(), Some("testsuites" | "testsuite"))
        && outline.first_child.as_deref() != Some("datetime")
}

fn must_hold_results(name: &FileName) -> bool {
    let says_junit = name.words().any(|word| word.trim_end_matches(|c: char| c.is_ascii_digit()) == "junit");
    let says_results = ["test-result", "test_result"].iter().any(|start| name.stem().starts_with(start));
    (name.extension() == "xml" && name.written.starts_with("TEST-"))
        || (name.is_data("xml") && (says_junit || says_results))
}

struct Reader<'a, 'x> {
    xml: &'a mut Xml<'x>,
    execution: Execution,
    seconds: SecondsParser,
    /// The prefix of testprint's own properties under the current brand.
    prefix: &'a str,
    /// The root has an `id`, which is one of the signs of Playwright.
    root_has_id: bool,
    is_pytest: bool,
    is_playwright: bool,
    author: Author,
    written_from: Vec<Text>,
    /// The `gaps` property was read, so the `inconclusive` property after it, which repeats it as text, is ignored.
    has_gaps: bool,
    /// A test was meant to run, and was never reached.
    stopped_early: bool,
    /// The test cases read so far, and all their elements that a header might count as failures.
    shown: Tally,
    /// How many `<testsuite>` elements contain a failure, and how many failures belong to Node's todo tests.
    failed_suites: u64,
    failed_todos: u64,
    /// Neighbouring cases mostly have the same class and file, and then share one string.
    last_class: Option<Text>,
    last_file: Option<Text>,
    /// The limit on results, and how many of the bytes so far were evidence, which does not count towards it.
    limit_mib: u64,
    evidence_size: u64,
}

/// What a test case inherits from its enclosing `<testsuite>` elements.
#[derive(Default)]
struct Scope {
    path: SuitePath,
    file: Option<Text>,
    hostname: Option<Text>,
    /// The `timestamp` attribute is a date. Older versions of Playwright write a number there.
    is_dated: bool,
}

fn read(xml: &mut Xml, settings: &Settings) -> Result<Results> {
    let mut reader = Reader {
        xml,
        execution: Execution::default(),
        seconds: SecondsParser::default(),
        prefix: settings.brand.property_prefix.as_str(),
        root_has_id: false,
        is_pytest: false,
        is_playwright: false,
        author: Author::Runner,
        written_from: Vec::new(),
        has_gaps: false,
        stopped_early: false,
        shown: Tally::default(),
        failed_suites: 0,
        failed_todos: 0,
        last_class: None,
        last_file: None,
        limit_mib: result_file_limit(&settings.limits),
        evidence_size: 0,
    };
    // Reports that were joined with `cat` have several roots.
    while let Some(root) = reader.xml.child()? {
        reader.suite(&root, &Scope::default())?;
    }
    reader.check_node_summary();
    if reader.stopped_early {
        stated::warn_not_reached(&mut reader.execution);
    }
    let Reader { mut execution, seconds, author, written_from, is_pytest, is_playwright, .. } = reader;
    let runner = is_pytest.then_some("pytest").or(is_playwright.then_some("Playwright"));
    runner.filter(|_| author != Author::Testprint).into_iter().for_each(|name| execution.add_runner(name, None));
    execution.runs.shrink_to_fit();
    seconds.finish(&mut execution);
    // testprint writes UTC times without a zone, because the JUnit schema does not allow one.
    if author == Author::Testprint && !execution.zone_assumed {
        let starts = execution.suites.iter_mut().filter_map(|suite| suite.started_at.as_mut());
        starts.for_each(|start| *start = start.with_lacking_zone(false));
    }
    if execution.started_at_assumed {
        execution.started_at = execution.suites.iter_mut().filter_map(|suite| suite.started_at.take()).min();
    }
    Ok(Results { execution, author, written_from, ..Results::default() })
}

impl Reader<'_, '_> {
    fn suite(&mut self, element: &Element, outer: &Scope) -> Result<()> {
        let named = element.name() == "testsuite";
        let mut scope = Scope { path: outer.path.clone(), file: outer.file.clone(), hostname: None, is_dated: false };
        let mut suite = Suite::default();
        let (mut header, mut counts_tests, mut has_failed_status) = (Tally::default(), false, false);
        self.xml.attributes(element, |name, value| match name {
            "name" => {
                self.is_pytest |= matches!(&*value, "pytest" | "pytest tests");
                if named {
                    scope.path = outer.path.join(Text::trimmed(&value).unwrap_or_default());
                }
            }
            "id" if !named => self.root_has_id = true,
            "file" | "filepath" => scope.file = Text::trimmed(&value),
            "hostname" => scope.hostname = Text::trimmed(&value),
            "timestamp" => suite.started_at = Timestamp::parse(&value),
            "tests" => (header.tests, counts_tests) = (value.trim().parse().unwrap_or_default(), true),
            "failures" | "errors" => header.add(Tally { tests: 0, failures: value.trim().parse().unwrap_or_default() }),
            "failed" | "aborted" => has_failed_status |= value.trim().parse().is_ok_and(|count: u64| count > 0),
            "status" | "result" => has_failed_status |= stated::is_failure(&value),
            _ if is_requirement_field(name) => {
                suite.properties.push(Property { name: name.into(), value: Text::trimmed(&value) })
            }
            _ => {}
        })?;
        scope.is_dated = suite.started_at.is_some();
        header.failures = header.failures.max(has_failed_status.into());

        let mut output = Output::default();
        let (first_run, before, todos_before) = (self.execution.runs.len(), self.shown, self.failed_todos);
        self.contents(&scope, &mut suite, &mut output)?;
        (suite.stdout, suite.stderr) = output.finish(&mut suite.attachments, &mut Vec::new());

        let shown = self.shown - before;
        if named && counts_tests {
            self.pytest_suite(first_run, shown.tests.saturating_sub(header.tests));
        }
        self.failed_suites += u64::from(named && shown.failures > self.failed_todos - todos_before);
        let name = scope.path.last().filter(|_| named).cloned();
        let stated = StatedCounts { suite: name, counts: header, quote: suite.stderr.clone() };
        self.shown.add(stated.check(shown, &mut self.execution.warnings));

        if suite != Suite::default() {
            self.xml.repeats.count_texts(scope.path.iter())?;
            self.execution.suites.push(Suite { path: scope.path, ..suite });
        }
        Ok(())
    }

    fn contents(&mut self, scope: &Scope, suite: &mut Suite, output: &mut Output) -> Result<()> {
        while let Some(child) = self.xml.child()? {
            self.check_size()?;
            match child.name() {
                "testcase" => self.case(&child, scope)?,
                "testsuite" | "testsuites" => self.suite(&child, scope)?,
                "failure" | "error" => self.suite_failure(&child, scope)?,
                "properties" => {
                    for (name, value) in self.properties(&mut suite.attachments)? {
                        if !self.own_property(&name, &value) {
                            let value = Text::trimmed(&value);
                            suite.properties.extend(Text::trimmed(&name).map(|name| Property { name, value }));
                        }
                    }
                }
                "system-out" | "system-err" => output.add(&child, self.xml.text()?),
                // Some producers wrap their cases in an element of their own.
                _ => self.contents(scope, &mut Suite::default(), &mut Output::default())?,
            }
        }
        Ok(())
    }

    /// Checks the summary of Node's test runner, which is in comments such as `fail 1` instead of root attributes. It
    /// counts a test with failed subtests, which is written as a `<testsuite>`, and does not count todo tests.
    fn check_node_summary(&mut self) {
        let count = |name: &str| {
            let mut comments = self.xml.comments.iter().rev();
            comments.find_map(|comment| comment.strip_prefix(name)?.strip_prefix(' ')?.parse::<u64>().ok())
        };
        if let Some((failed, cancelled)) = count("fail").zip(count("cancelled")) {
            let failures = self.shown.failures.saturating_add(self.failed_suites).saturating_sub(self.failed_todos);
            let stated = StatedCounts::new(0, failed.saturating_add(cancelled));
            stated.check(Tally { tests: 0, failures }, &mut self.execution.warnings);
            // Node reports a missed coverage threshold, or a test that threw after it ended, in such a comment.
            let errors = self.xml.comments.iter().filter(|comment| comment.starts_with("Error: "));
            self.execution.warnings.extend(errors.map(|error| stated::runner_error(Some(error))));
        }
    }

    /// A test group that could not be loaded or set up counts as one test.
    fn suite_failure(&mut self, element: &Element, scope: &Scope) -> Result<()> {
        let attempt = self.outcome(element)?;
        self.shown.add(Tally { tests: 1, failures: 1 });
        self.xml.repeats.count_texts(scope.path.iter().chain(&scope.file))?;
        self.execution.runs.push(Run {
            name: scope.path.last().cloned().unwrap_or_default(),
            status: attempt.status,
            suite: scope.path.clone(),
            file: scope.file.clone(),
            failure: attempt.failure,
            ..Run::default()
        });
        Ok(())
    }

    /// A value is an attribute or, where it has several lines, the element's text. Evidence goes to `attachments`.
    fn properties(&mut self, attachments: &mut List<Attachment>) -> Result<Vec<(String, String)>> {
        let mut properties = Vec::new();
        while let Some(property) = self.xml.child()? {
            let (mut name, mut value) = (String::new(), None);
            self.xml.attributes(&property, |key, text| match key {
                "name" => name = text.into_owned(),
                "value" => value = Some(text.into_owned()),
                _ => {}
            })?;
            self.check_size()?;
            if name == evidence::PROPERTY && value.is_none() {
                self.evidence(attachments)?;
                continue;
            }
            let text = self.xml.text()?;
            properties.push((name, value.unwrap_or(text)));
        }
        Ok(properties)
    }
}
