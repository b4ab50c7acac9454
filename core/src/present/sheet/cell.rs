//! The value of one cell.

use alloc::{borrow::Cow, string::String};

use chrono::NaiveDateTime;

use crate::{
    base::Zone,
    model::{Day, Duration, Label, Text, Timestamp},
    present::document::{Marker, Tone},
};

#[derive(Clone, Debug)]
pub enum Cell<'a> {
    Empty,
    Text(Cow<'a, str>),
    /// A URL, which is also the cell's text.
    Link(Cow<'a, str>),
    Status(Marker),
    Integer(i64),
    /// A count of results, in the colour of their status if it has one.
    Count(u64, Option<Tone>),
    Percent(u64),
    /// A test's duration, as a number of seconds.
    Seconds(Duration),
    /// An execution's duration, shown as hours, minutes and seconds.
    Elapsed(Duration),
    /// A local time in the report's zone. Spreadsheets have no times with a zone.
    Time(NaiveDateTime),
    Day(Day),
    Dollars(f64),
}

impl<'a> Cell<'a> {
    pub(super) fn count(count: u64) -> Self {
        Self::Count(count, None)
    }

    /// A count that is coloured unless it is zero.
    pub(super) fn bad_news(count: u64, tone: Tone) -> Self {
        Self::Count(count, (count > 0).then_some(tone))
    }

    pub(super) fn time(time: Timestamp, zone: Zone) -> Self {
        Self::Time(time.utc().with_timezone(&zone.0).naive_local())
    }

    pub(super) fn link(url: Option<String>) -> Self {
        url.map(|url| Self::Link(url.into())).into()
    }

    /// A single part is borrowed, which is the usual case.
    pub(super) fn joined(mut parts: impl Iterator<Item = Cow<'a, str>>, separator: &str) -> Self {
        let Some(mut all) = parts.next() else { return Self::Empty };
        parts.for_each(|part| all.to_mut().extend([separator, &part]));
        all.into()
    }

    pub fn is_empty(&self) -> bool {
        matches!(self, Self::Empty)
    }
}

impl<'a> From<Cow<'a, str>> for Cell<'a> {
    fn from(text: Cow<'a, str>) -> Self {
        if text.is_empty() { Self::Empty } else { Self::Text(text) }
    }
}

impl<'a> From<&'a str> for Cell<'a> {
    fn from(text: &'a str) -> Self {
        Cow::from(text).into()
    }
}

impl From<String> for Cell<'_> {
    fn from(text: String) -> Self {
        Cow::from(text).into()
    }
}

impl<'a> From<&'a Text> for Cell<'a> {
    fn from(text: &'a Text) -> Self {
        text.as_str().into()
    }
}

impl<'a, const RELEASE: bool> From<&'a Label<RELEASE>> for Cell<'a> {
    fn from(label: &'a Label<RELEASE>) -> Self {
        label.text().into()
    }
}

impl<'a, T: Into<Cell<'a>>> From<Option<T>> for Cell<'a> {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Empty, Into::into)
    }
}

impl<'a, T> From<&'a Option<T>> for Cell<'a>
where
    &'a T: Into<Cell<'a>>,
{
    fn from(value: &'a Option<T>) -> Self {
        value.as_ref().map_or(Self::Empty, Into::into)
    }
}
