//! The app's list of an execution's tests: failures first, filtered by status, test group and search words.

use alloc::{string::String, vec, vec::Vec};

use memchr::memmem::Finder;
use serde::{Deserialize, Serialize};

use super::{Badge, Branch, Share, shares, tree::Tree};
use crate::{
    analysis::{Breakdown, Category},
    ingest::Report,
    model::{Status, TestResult, Text},
    present::{
        document::reports::{location, reason},
        language::Language,
        wording,
    },
};

/// Which tests a reader wants to see.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Query {
    /// The statuses to show, each given as the `class` of a share. An empty list shows all. Null shows only the
    /// failures if there are any and no other filter is set, and otherwise all.
    pub show: Option<Vec<String>>,
    /// Words that must all occur in a test's name, location, tags or reason. Case is ignored.
    pub search: String,
    /// The id of a branch. 0 is the whole execution.
    pub suite: usize,
}

/// One page of the tests that match a query.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Rows {
    /// How many match.
    pub total: usize,
    /// The counts by status of the tests that match `suite` and `search`, regardless of `show`.
    pub shares: Vec<Share>,
    pub rows: Vec<Row>,
}

/// One result: a test, or one row of a data-driven test.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Row {
    /// The id of its run.
    pub run: String,
    pub title: String,
    pub status: Status,
    pub badge: Badge,
    pub location: Option<String>,
    /// The test's first few tags.
    pub tags: Vec<String>,
    /// Why it failed, was skipped or has a warning.
    pub reason: Option<String>,
    pub duration: Option<String>,
}

/// A search index over one report's results. Every method must be given that same report, and one language.
pub struct List {
    entries: Vec<Entry>,
    whole: Breakdown,
    tree: Tree,
    /// Built on the first search.
    search_text: Option<SearchText>,
    /// The matches of the last query, cached because scrolling repeats it.
    last: Option<Matches>,
}

#[derive(Clone, Copy)]
struct Entry {
    run: usize,
    /// The result's index within the run.
    nth: usize,
    category: Category,
}

/// The lower-case text of all entries in one string, so that a word is searched for in one pass.
struct SearchText {
    text: String,
    ends: Vec<usize>,
}

struct Matches {
    query: Query,
    found: Breakdown,
    chosen: Vec<Category>,
    entries: Vec<Entry>,
}

impl List {
    pub fn new(report: &Report) -> Self {
        let runs = &report.execution().runs;
        let mut ranks = [Vec::new(), Vec::new(), Vec::new()];
        for (run, results) in runs.iter().enumerate().filter(|(run, _)| !report.conceals(*run)) {
            for (nth, result) in results.results().enumerate() {
                let status = result.status;
                let rank = if status.is_failing() { 0 } else { 1 + usize::from(status != Status::Warning) };
                ranks[rank].push(Entry { run, nth, category: Category::of(&result) });
            }
        }
        let entries = ranks.concat();
        let whole = entries.iter().map(|entry| entry.category).collect();
        Self { entries, whole, tree: Tree::new(report), search_text: None, last: None }
    }

    pub fn branches(&self, toggled: &[usize]) -> Vec<Branch<'_>> {
        self.tree.branches(toggled)
    }

    /// Builds the search text ahead of time, so that the first search is fast.
    pub fn prepare_search(&mut self, report: &Report, language: &Language) {
        self.search_text.get_or_insert_with(|| SearchText::new(&self.entries, report, language));
    }

    pub fn rows(&mut self, report: &Report, language: &Language, query: Query, start: usize, count: usize) -> Rows {
        let matches = match self.last.take() {
            Some(last) if last.query == query => last,
            _ => self.find(report, language, query),
        };
        let Matches { found, chosen, entries, .. } = self.last.insert(matches);
        let shares = Share::all(language, &self.whole, found, report.verdict().is_conclusive(), chosen);
        let rows = entries.iter().skip(start).take(count).filter_map(|entry| entry.row(report, language));
        Rows { total: entries.len(), shares, rows: rows.collect() }
    }

    fn find(&mut self, report: &Report, language: &Language, query: Query) -> Matches {
        let within = self.tree.within(query.suite);
        let mut kept: Vec<_> = self.entries.iter().map(|entry| within[self.tree.node_of_run[entry.run]]).collect();
        for word in query.search.split_whitespace() {
            self.prepare_search(report, language);
            self.search_text.iter().for_each(|search_text| search_text.narrow(word, &mut kept));
        }
        let found = || self.entries.iter().zip(&kept).filter(|(_, kept)| **kept).map(|(entry, _)| *entry);
        let is_whole = query.suite == 0 && query.search.trim().is_empty();
        let is_chosen = |category: &Category| match &query.show {
            Some(classes) => classes.iter().any(|class| class == shares::class(*category)),
            None => is_whole && category.is_failing() && self.whole.count(*category) > 0,
        };
        let chosen: Vec<_> = Category::ALL.into_iter().filter(is_chosen).collect();
        let entries = found().filter(|entry| chosen.is_empty() || chosen.contains(&entry.category)).collect();
        Matches { entries, found: found().map(|entry| entry.category).collect(), chosen, query }
    }
}

impl Entry {
    fn result(self, report: &Report) -> Option<TestResult<'_>> {
        report.execution().runs[self.run].results().nth(self.nth)
    }

    fn row(self, report: &Report, language: &Language) -> Option<Row> {
        let result = self.result(report)?;
        let short = |text: &str| wording::excerpt(text, 300).into();
        Some(Row {
            run: alloc::format!("{}", report.run_id(self.run)),
            title: short(&language.result_title(&result)),
            status: result.status,
            badge: language.marker(self.category).into(),
            location: location(result.run).as_deref().map(short),
            tags: result.run.tags.iter().take(8).map(|tag| short(tag)).collect(),
            reason: reason(language, &result).as_deref().map(short),
            duration: result.duration.map(|duration| language.duration(duration)),
        })
    }
}

impl SearchText {
    fn new(entries: &[Entry], report: &Report, language: &Language) -> Self {
        let (mut text, mut ends) = (String::new(), vec![0; entries.len()]);
        for (entry, end) in entries.iter().zip(&mut ends) {
            if let Some(result) = entry.result(report) {
                let (run, title, reason) = (result.run, language.result_title(&result), reason(language, &result));
                let place = run.suite.iter().chain(&run.class_name).chain(&run.file).chain(&run.tags);
                for piece in place.map(Text::as_str).chain([&*title]).chain(reason.as_deref()) {
                    push_folded(piece, &mut text);
                    text.push('\n');
                }
            }
            *end = text.len();
        }
        Self { text, ends }
    }

    fn narrow(&self, word: &str, kept: &mut [bool]) {
        let mut folded = String::new();
        push_folded(word, &mut folded);
        let finder = Finder::new(&folded);
        // `next` is the offset of the word's next occurrence, so one search skips all entries before it.
        let (mut start, mut next) = (0, finder.find(self.text.as_bytes()));
        for (kept, end) in kept.iter_mut().zip(&self.ends) {
            if *kept && next.is_some_and(|at| at < start) {
                next = finder.find(&self.text.as_bytes()[start..]).map(|at| start + at);
            }
            *kept &= next.is_some_and(|at| at < *end);
            start = *end;
        }
    }
}

/// Appends `text` in lower case. The Greek final sigma becomes an ordinary one, so that the two match.
fn push_folded(text: &str, out: &mut String) {
    if text.is_ascii() {
        let start = out.len();
        out.push_str(text);
        out[start..].make_ascii_lowercase();
    } else {
        out.extend(text.chars().flat_map(char::to_lowercase).map(|letter| if letter == 'ς' { 'σ' } else { letter }));
    }
}
