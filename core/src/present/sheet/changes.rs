//! The changes against a baseline, as facts of the summary and as a table.

use alloc::string::ToString;

use super::{Cell, Table, columns::suite_path, headers, summary::SummaryBuilder, words::*};
use crate::{
    analysis::changes::{ChangeKind, ChangedTest, Changes},
    base::Zone,
    present::language::Language,
};

impl SummaryBuilder<'_> {
    pub fn changes(&mut self, language: &Language, changes: &Changes, zone: Zone) {
        self.fact(CHANGES, language.change_counts(changes).into());
        self.notes(language.change_notes(changes, zone));
    }
}

pub fn changes_table<'a>(language: &'a Language, changes: &'a Changes, zone: Zone) -> Table<'a> {
    Table::new(CHANGES, headers(&[CHANGE, TEST, SUITE, CLASS, MESSAGE, HISTORY, ID]), move |sink| {
        changes.tests.iter().try_for_each(|test| {
            let ChangedTest { kind, key, result, usual_duration, failure } = test;
            let reason = failure.as_ref().and_then(|failure| language.reason_of(failure));
            let slowdown = usual_duration.zip(result.duration).map(|(before, now)| language.slowdown(before, now));
            let baseline = changes.baseline.as_deref().ok().filter(|_| *kind == ChangeKind::Removed);
            sink(&[
                Cell::Status((*kind).into()),
                language.test_title(key).into(),
                suite_path(&key.suite),
                (&key.class_name).into(),
                reason.or(slowdown).into(),
                changes.history(test).map(|history| language.test_history(&history, zone)).into(),
                baseline.unwrap_or(changes.execution()).run_id(result).to_string().into(),
            ])
        })
    })
}
