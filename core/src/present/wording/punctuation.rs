//! Lists, brackets and the space between sentences, which differ between languages too.

use alloc::{string::String, vec::Vec};

use crate::present::language::{Language, say, say_count};

impl Language {
    /// `a, b, c`
    pub fn with_commas(&self, items: impl IntoIterator<Item = impl Into<String>>) -> String {
        items.into_iter().map(Into::into).collect::<Vec<_>>().join(self.get_in("between the items of a list", ", "))
    }

    /// `a, b and c`. `more` counts further items that are not named: `a, b and 7 more`.
    pub fn list(&self, names: impl IntoIterator<Item = String>, more: u64) -> String {
        let mut names: Vec<_> = names.into_iter().collect();
        match names.pop_if(|_| more == 0) {
            Some(last) if names.is_empty() => last,
            Some(last) => say!(self, "{names} and {last}", names = self.with_commas(names), last),
            None => self.and_more(&self.with_commas(names), more),
        }
    }

    /// `a and 7 more`, or only `names` if there are no more.
    pub fn and_more(&self, names: &str, more: u64) -> String {
        match more {
            0 => names.into(),
            _ => say_count!(self, more, "{names} and {count} more", "{names} and {count} more", names),
        }
    }

    pub fn sentences(&self, sentences: impl IntoIterator<Item = impl Into<String>>) -> String {
        let join = |sentence, next| say!(self, "{sentence} {next}", sentence, next);
        sentences.into_iter().map(Into::into).reduce(join).unwrap_or_default()
    }

    /// `Failures (3)`
    pub fn with_remark(&self, text: &str, remark: &str) -> String {
        say!(self, "{text} ({remark})", text, remark)
    }

    pub fn with_count(&self, title: &str, count: u64) -> String {
        self.with_remark(title, &self.number(count))
    }
}
