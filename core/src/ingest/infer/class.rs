//! Classifies a failure by the text that its producer wrote.

use alloc::vec::Vec;

use aho_corasick::{automaton::Automaton, nfa::contiguous::NFA};

use crate::model::{Failure, FailureClass};

/// The first class with a keyword in the text wins. A timeout while waiting for an element is a locator failure, and an
/// assertion that was retried until its deadline is an assertion failure, so both come before `Timeout`.
const KEYWORDS: &[(FailureClass, &[&str])] = &[
    // The test could not run as it is written. The message quotes its words, which may be those of any class.
    (
        FailureClass::Other,
        &[
            "no keyword with name",
            "multiple keywords with name",
            " argument, got ",
            " arguments, got ",
            "}' not found",
            "the step is undefined",
            "the step is pending",
            "the step is ambiguous",
            "multiple step definitions match",
            "cannot find module",
        ],
    ),
    (
        FailureClass::Locator,
        &[
            "element(s) not found",
            "element not found",
            "nosuchelementexception: no such element",
            "nosuchelementerror",
            "selenium.nosuchelement",
            "no such element:",
            "unable to locate element",
            "unable to find element",
            "unable to find an element",
            "expected to find element",
            "strict mode violation",
            "staleelementreference",
            "elementnotinteractable",
            "waiting for selector",
            "still not existing",
            "expected to find content",
            " with locator '",
            "did not match any elements",
            "' did not appear in ",
            "' not visible after ",
        ],
    ),
    (
        FailureClass::ServerError,
        &[
            "internal server error",
            "bad gateway",
            "service unavailable",
            "gateway timeout",
            "gateway time-out",
            "httpservererror",
            "status code 50",
            "status code: 50",
            "status 50",
            "status: 50",
            "http 50",
            "econnrefused",
            "econnreset",
            "connection refused",
            "err_connection",
        ],
    ),
    (
        FailureClass::Assertion,
        &[
            "expected:",
            "expected string:",
            "expected substring:",
            "but was",
            "assertionerror",
            "assertionfailed",
            "comparisonfailure",
        ],
    ),
    (FailureClass::Locator, &["waiting for locator", "waiting for getby"]),
    (
        FailureClass::Timeout,
        &[
            "timeoutexception",
            "timeouterror",
            "timed out",
            "timeout of",
            "timeout exceeded",
            "ms exceeded",
            "deadline exceeded",
            "timeout >",
            "test timeout ",
            "keyword timeout ",
        ],
    ),
    (
        FailureClass::Assertion,
        &[
            "assert",
            "expect",
            "should",
            "not equal",
            "did not match",
            "mismatch",
            " != ",
            "does not contain",
            ", want ",
            "; want ",
        ],
    ),
];

/// How many lines of a trace are searched. Later frames belong to the test framework, and contain "assert" whatever
/// happened.
const TRACE_LINES: usize = 8;

pub struct Classifier(NFA);

impl Classifier {
    pub fn new() -> Self {
        let keywords: Vec<&str> = KEYWORDS.iter().flat_map(|(_, keywords)| *keywords).copied().collect();
        Self(NFA::builder().ascii_case_insensitive(true).prefilter(false).build(keywords).expect("the signs are few"))
    }

    pub fn classify(&self, failure: &Failure) -> FailureClass {
        let is_frame = |line: &str| line.trim_start().starts_with("at ");
        let trace =
            failure.trace.iter().flat_map(|trace| trace.lines().take_while(|line| !is_frame(line)).take(TRACE_LINES));
        let texts =
            [&failure.error_type, &failure.message].into_iter().flatten().map(|text| text.as_str()).chain(trace);
        let found = texts.flat_map(|text| {
            let text = &text.as_bytes()[..text.len().min(2000)];
            // Ignore a keyword after "un": "Unexpected token" is not a failed expectation.
            self.0.try_find_overlapping_iter(text.into()).into_iter().flatten().filter(|keyword| {
                !text[..keyword.start()].last_chunk().is_some_and(|un: &[u8; 2]| un.eq_ignore_ascii_case(b"un"))
            })
        });
        let mut classes = KEYWORDS.iter().flat_map(|(class, keywords)| keywords.iter().map(|_| *class));
        match found.map(|keyword| keyword.pattern().as_usize()).min().and_then(|first| classes.nth(first)) {
            Some(class) => class,
            None if failure.expected.is_some() || failure.actual.is_some() => FailureClass::Assertion,
            None => FailureClass::Other,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Text;

    #[test]
    fn classifies_the_failures_of_real_runners() {
        use FailureClass::*;
        let classifier = Classifier::new();
        for (error_type, text, class) in [
            ("java.lang.AssertionError", "expected:<1> but was:<2>", Assertion),
            (
                "expect.toHaveText",
                "expect(locator).toHaveText() failed\nExpected: \"a\"\nReceived: \"b\"\nTimeout: 5000ms\n- waiting for locator('h1')",
                Assertion,
            ),
            ("expect.toBeVisible", "Expected: visible\nError: element(s) not found", Locator),
            (
                "TimeoutError",
                "locator.click: Timeout 2000ms exceeded.\nCall log:\n  - waiting for getByRole('link')",
                Locator,
            ),
            ("", "Test timeout of 30000ms exceeded.", Timeout),
            ("Error", "Gift card service unavailable (503)", ServerError),
            ("", "No keyword with name 'Title Should Be' found.", Other),
            ("", "Keyword 'BuiltIn.Should Be Equal' expected 2 to 10 arguments, got 1.", Other),
            ("", "Variable '${expected}' not found.", Other),
            ("", "2.9 != 2.4", Assertion),
            ("", "Test timeout 200 milliseconds exceeded.", Timeout),
            ("", "Button with locator 'id:pay' not found.", Locator),
            ("", "cart_test.go:12: Sum() = 3, want 4", Assertion),
            ("SyntaxError", "Unexpected token }", Other),
            ("java.util.NoSuchElementException", "No value present\n\tat org.junit.Assert.run(Assert.java:1)", Other),
        ] {
            let failure =
                Failure { error_type: Text::trimmed(error_type), trace: Text::trimmed(text), ..Failure::default() };
            assert_eq!(classifier.classify(&failure), class, "{text}");
        }
    }
}
