//! Hides private tests from everyone but their owner. They still count in the totals, and everything else about them is
//! removed.

use alloc::format;

use crate::{
    ingest::{Report, attachments::available_attachments},
    model::{Counts, Execution, Row, Run, Suite, SuitePath, TestKey, Text, Verdict, Warning},
};

impl Report {
    /// Replaces each private run with a numbered placeholder. `private` has the counts for the whole execution, because
    /// this report may hold only some of its runs.
    ///
    /// The log, the test groups' output and the execution's own attachments are removed too, because they may reveal a
    /// private test.
    pub(crate) fn conceal(&mut self, private: &Counts) {
        let Execution {
            labels: _,
            started_at: _,
            started_at_assumed: _,
            zone_assumed: _,
            ended_at: _,
            duration: _,
            ending: _,
            exit_code: _,
            runners: _,
            log,
            warnings,
            sources,
            attachments,
            suites,
            runs,
        } = &mut self.execution;
        (*log, *attachments) = Default::default();
        let without_output = |Suite { path, properties, .. }| Suite { path, properties, ..Suite::default() };
        self.hidden.suites = core::mem::take(suites).into_iter().map(without_output).collect();
        for (number, source) in (1..).zip(sources) {
            source.path = format!("Result file {number}").into();
        }
        // A warning that names a file or quotes a test runner may reveal a private test.
        let reveals_nothing = |warning: &Warning| {
            use Warning::{MissingJobs, MissingShards, MissingTests, WaitingForJobs};
            matches!(warning, MissingShards { .. } | MissingTests { .. } | MissingJobs { .. } | WaitingForJobs { .. })
        };
        let withholds_cause = warnings.iter().any(|warning| warning.is_inconclusive() && !reveals_nothing(warning));
        warnings.retain(reveals_nothing);
        warnings.extend(withholds_cause.then_some(Warning::CauseWithheld));
        warnings.push(Warning::PrivateTests { counts: *private });

        let suite: SuitePath = [Text::new("Private tests")].into_iter().collect();
        let hidden = runs.iter_mut().enumerate().filter(|(_, run)| run.private);
        for (number, (index, run)) in (1..).zip(hidden) {
            self.concealed.push((index, TestKey::of(run, None).alias()));
            let placeholder = Run {
                name: format!("Private test {number}").into(),
                status: run.status,
                suite: suite.clone(),
                private: true,
                rows: run.rows.iter().map(|row| Row { status: row.status, ..Row::default() }).collect(),
                ..Run::default()
            };
            let Run { name, suite, class_name, variant, tags, properties, links, rows, .. } =
                core::mem::replace(run, placeholder);
            let rows = rows.into_iter().map(|Row { values, .. }| Row { values, ..Row::default() }).collect();
            self.hidden.runs.push(Run {
                name,
                suite,
                class_name,
                variant,
                tags,
                properties,
                links,
                rows,
                ..Run::default()
            });
        }
        self.verdict = Verdict::with_counts(&self.execution, self.verdict.counts);
        self.attachments = available_attachments(&mut self.execution);
    }
}
