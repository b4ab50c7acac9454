//! A workbook's first sheet: the verdict, the counts and the facts of a report.

use alloc::{string::String, vec::Vec};
use core::mem::take;

use super::{
    Cell, Header,
    words::{
        CREATED, CREATED_BY, DOCUMENT_NUMBER, NOTE, PASS_RATE, PRODUCT, RESULTS, REVISION, SUMMARY, TIME_ZONE, TITLE,
    },
};
use crate::{
    analysis::Breakdown,
    base::{Export, settings::DocumentRecord},
    model::Counts,
    present::{
        document::{Marker, Tone},
        language::ENGLISH,
    },
};

pub struct Summary<'a> {
    /// The name of its sheet.
    pub name: Header,
    pub title: Header,
    /// Groups of labelled values. None is empty.
    pub groups: Vec<Vec<(Header, Cell<'a>)>>,
}

#[derive(Default)]
pub(super) struct SummaryBuilder<'a> {
    groups: Vec<Vec<(Header, Cell<'a>)>>,
    group: Vec<(Header, Cell<'a>)>,
}

impl<'a> SummaryBuilder<'a> {
    /// An empty value is left out.
    pub fn fact(&mut self, label: impl Into<Header>, value: Cell<'a>) {
        if !value.is_empty() {
            self.group.push((label.into(), value));
        }
    }

    pub fn record(&mut self, DocumentRecord { title, number, revision, product, .. }: &'a DocumentRecord) {
        for (label, value) in [(TITLE, title), (DOCUMENT_NUMBER, number), (REVISION, revision), (PRODUCT, product)] {
            self.fact(label, value.into());
        }
        self.end_group();
    }

    pub fn notes(&mut self, notes: impl Iterator<Item = String>) {
        notes.for_each(|note| self.fact(NOTE, note.into()));
    }

    /// Adds the counts as a group of their own.
    pub fn counts(&mut self, counts: &Counts, breakdown: &Breakdown) {
        self.end_group();
        self.fact(RESULTS, Cell::count(counts.total));
        for (category, count) in breakdown.shown() {
            let cell = match Marker::from(category).tone {
                Tone::Good | Tone::Neutral => Cell::count(count),
                tone => Cell::bad_news(count, tone),
            };
            self.fact(ENGLISH.category(category), cell);
        }
        self.fact(PASS_RATE, counts.pass_rate.map(Cell::Percent).into());
        self.end_group();
    }

    pub fn end_group(&mut self) {
        if !self.group.is_empty() {
            self.groups.push(take(&mut self.group));
        }
    }

    pub fn finish(mut self, title: &'static str, export: &Export<'a>) -> Summary<'a> {
        let zone = export.options.zone;
        self.end_group();
        self.fact(TIME_ZONE, zone.0.name().into());
        self.fact(CREATED, Cell::time(export.options.now, zone));
        self.fact(CREATED_BY, (&export.settings.brand.name).into());
        self.end_group();
        Summary { name: SUMMARY.into(), title: title.into(), groups: self.groups }
    }
}
