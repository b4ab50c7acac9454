//! The language of a report. Messages are written in English where they are used, and a catalogue maps them to another
//! language. `scripts/messages.ts` collects them for translators.

#[cfg(feature = "translate")]
mod catalogue;
#[cfg(feature = "translate")]
mod load;
#[cfg(feature = "translate")]
mod plural;

use alloc::{borrow::Cow, boxed::Box, string::String, vec::Vec};
use core::fmt::{Display, Write};

use crate::base::{Assets, Result, Settings};

pub struct Language {
    tag: Cow<'static, str>,
    /// A trait object, so that a module which loads no catalogue links none of its code.
    messages: Option<Box<dyn Messages>>,
}

trait Messages: Send + Sync {
    /// `count` selects the form of a message that has several.
    fn find(&self, context: &str, english: &str, count: Option<u64>) -> Option<&str>;
}

/// For the terminal, for errors, and for the formats that programs read.
pub static ENGLISH: Language = Language::english();

/// Translates a message and fills in its placeholders: `say!(language, "Row {number}", number = 3)`. A placeholder with
/// no `=` takes the variable of its name.
macro_rules! say {
    (@value $name:ident) => { $name };
    (@value $name:ident $value:expr) => { $value };
    ($language:expr, $english:literal $(, $name:ident $(= $value:expr)?)* $(,)?) => {
        $language.say($english, &[$((stringify!($name), &$crate::present::language::say!(@value $name $($value)?))),*])
    };
}

/// Like [`say!`], for a message whose form depends on a number. That number fills `{count}`.
macro_rules! say_count {
    ($language:expr, $count:expr, $one:literal, $other:literal $(, $name:ident $(= $value:expr)?)* $(,)?) => {
        $language.say_count(
            $count,
            [$one, $other],
            &[$((stringify!($name), &$crate::present::language::say!(@value $name $($value)?))),*],
        )
    };
}

pub(crate) use {say, say_count};

/// Marks text as a message that is translated elsewhere.
pub(crate) const fn message(english: &'static str) -> &'static str {
    english
}

type Values<'a> = [(&'a str, &'a dyn Display)];

impl Language {
    pub const fn english() -> Self {
        Self { tag: Cow::Borrowed("en"), messages: None }
    }

    /// Without the feature `translate`, every report is in English.
    #[cfg(not(feature = "translate"))]
    pub fn load(_: Option<&str>, _: &Settings, _: &dyn Assets) -> Result<Self> {
        Ok(Self::english())
    }

    /// Like [`Self::load`], with the catalogues that are compiled in.
    pub fn built_in(asked: Option<&str>, settings: &Settings) -> Result<Self> {
        struct BuiltIn;
        impl Assets for BuiltIn {}
        Self::load(asked, settings, &BuiltIn)
    }

    /// The language that the words are in. It is `en` if the one that was asked for has no catalogue.
    pub fn tag(&self) -> &str {
        &self.tag
    }

    pub fn is_translated(&self) -> bool {
        self.messages.is_some()
    }

    /// Translates a message that has no placeholders.
    pub fn get<'a>(&'a self, english: &'a str) -> &'a str {
        self.get_in("", english)
    }

    /// `context` tells apart messages that are the same only in English.
    pub fn get_in<'a>(&'a self, context: &str, english: &'a str) -> &'a str {
        self.messages.as_ref().and_then(|messages| messages.find(context, english, None)).unwrap_or(english)
    }

    pub(crate) fn say(&self, english: &str, values: &Values) -> String {
        fill(self.get(english), None, values)
    }

    pub(crate) fn say_count(&self, count: u64, [one, other]: [&str; 2], values: &Values) -> String {
        let translated = self.messages.as_ref().and_then(|messages| messages.find("", one, Some(count)));
        fill(translated.unwrap_or(if count == 1 { one } else { other }), Some(&self.number(count)), values)
    }

    /// `12,345`
    pub fn number(&self, value: u64) -> String {
        self.with_separators(crate::base::phrases::number(value))
    }

    /// Replaces the commas and the point of a number in English notation.
    pub(crate) fn with_separators(&self, number: String) -> String {
        if !self.is_translated() {
            return number;
        }
        let (thousands, decimal) = (self.get_in("thousands separator", ","), self.get_in("decimal mark", "."));
        let parts = number.split('.').map(|part| part.replace(',', thousands));
        parts.collect::<Vec<_>>().join(decimal)
    }
}

/// Divides a message into its text, each piece with the name of the placeholder that follows it.
pub(crate) fn pieces(message: &str) -> impl Iterator<Item = (&str, Option<&str>)> {
    let mut rest = Some(message);
    core::iter::from_fn(move || {
        let text = rest.take()?;
        let Some((before, (name, after))) =
            text.split_once('{').and_then(|(before, after)| Some((before, after.split_once('}')?)))
        else {
            return Some((text, None));
        };
        rest = Some(after);
        Some((before, Some(name)))
    })
}

/// One pass, so that braces in a value stay as they are.
fn fill(message: &str, count: Option<&str>, values: &Values) -> String {
    let mut out = String::with_capacity(message.len() + 16);
    for (text, name) in pieces(message) {
        out.push_str(text);
        match values.iter().find(|(own, _)| Some(*own) == name) {
            Some((_, value)) => _ = write!(out, "{value}"),
            None => out.extend(count.filter(|_| name == Some("count"))),
        }
    }
    out
}
