//! Finds the known issue that matches a failure.

use alloc::{string::String, vec::Vec};

use hashbrown::HashMap;

use crate::{
    analysis::Explanation,
    base::settings::KnownIssue,
    model::{Day, TestKey, TestResult, Text},
};

const SEPARATOR: &str = " › ";

pub struct KnownIssues<'a> {
    issues: &'a [KnownIssue],
    /// Maps the last part of a test path to the index and the full test path of each issue that ends in it.
    by_name: HashMap<String, Vec<(u32, String)>>,
    today: Day,
}

impl<'a> KnownIssues<'a> {
    pub fn new(issues: &'a [KnownIssue], today: Day) -> Self {
        let mut by_name = HashMap::<String, Vec<_>>::new();
        for (index, issue) in (0..).zip(issues) {
            let path = with_one_separator(&issue.test);
            by_name.entry(last_part(&path).into()).or_default().push((index, path));
        }
        Self { issues, by_name, today }
    }

    /// Returns the index of the first matching issue that is in force, or else of the first that has expired, and
    /// whether it is in force.
    ///
    /// Expiry is checked against the later of today and the day that the test `ran`. So a clock that is set back, as in
    /// a reproducible build, does not revive an issue that had expired by then.
    pub fn find(&self, result: &TestResult, why: &Explanation, ran: Option<Day>) -> Option<(u32, bool)> {
        if self.issues.is_empty() {
            return None;
        }
        let test = TestKey::of(result.run, None);
        let place: String = test.place().flat_map(|part| [part, SEPARATOR]).collect();
        let titles = [result.run.name.as_str(), &result.run.title(), &result.title()]
            .map(|title| with_one_separator(&[&place, title].concat()));
        let named = titles.iter().flat_map(|whole| {
            let ends_it =
                |path: &str| whole.strip_suffix(path).is_some_and(|rest| rest.is_empty() || rest.ends_with(SEPARATOR));
            self.by_name.get(last_part(whole)).into_iter().flatten().filter(move |(_, path)| ends_it(path))
        });
        let own = result.failure.into_iter().flat_map(|failure| [&failure.message, &failure.trace]);
        let texts = why.message.into_iter().chain(own.flatten().map(Text::as_str));
        let matching = named.filter_map(|(index, _)| {
            let KnownIssue { message, until, .. } = &self.issues[*index as usize];
            let message_matches =
                message.as_ref().is_none_or(|message| texts.clone().any(|text| text.contains(message.as_str())));
            message_matches
                .then(|| (*index, until.is_none_or(|last| ran.map_or(self.today, |ran| ran.max(self.today)) <= last)))
        });
        matching.min_by_key(|(index, in_force)| (!in_force, *index))
    }
}

/// Accepts `>` as a separator, because few keyboards have `›`.
fn with_one_separator(path: &str) -> String {
    path.replace(" > ", SEPARATOR)
}

fn last_part(path: &str) -> &str {
    path.rsplit_once(SEPARATOR).map_or(path, |(_, last)| last)
}
