//! Reads the extra information in testprint's own JUnit output, so that a failed or inconclusive execution stays so
//! when it is imported again.

use super::{Author, Reader};
use crate::{
    ingest::formats::own_junit::{CLASS_LINE, FALLBACK_LINE, HEALED_LINE, REPORT_LINE, RETRIED_LINE, VERDICT_CLASS},
    model::{Caution, Ending, Execution, Failure, FailureClass, Run, Runner, Status, Text, Warning, WarningCode},
};

impl Reader<'_, '_> {
    /// Applies a `<testsuite>` property if it is one of testprint's, and returns whether it was.
    pub(super) fn own_property(&mut self, name: &str, value: &str) -> bool {
        let prefixes = [self.prefix, "testprint"];
        let Some(key) = prefixes.iter().find_map(|prefix| name.strip_prefix(prefix)?.strip_prefix('.')) else {
            return false;
        };
        let execution = &mut self.execution;
        match key {
            "executionId" | "runId" => {
                self.author = Author::Testprint;
                self.written_from.extend(Text::trimmed(value).filter(|id| self.written_from.last() != Some(id)));
            }
            "url" | "status" | "testVersion" => {}
            "startedAtAssumed" => execution.started_at_assumed = true,
            "runners" => execution.add_runners(&serde_json::from_str::<Vec<Runner>>(value).unwrap_or_default()),
            "zoneAssumed" => execution.zone_assumed = true,
            "exitCode" => execution.exit_code = value.parse().ok(),
            "ending" => {
                execution.ending =
                    Ending::ALL.into_iter().find(|ending| ending.as_str() == value).unwrap_or(Ending::Aborted)
            }
            "gaps" => {
                let gaps: Option<Vec<Warning>> = serde_json::from_str(value).ok();
                self.has_gaps = gaps.is_some();
                execution.warnings.extend(gaps.into_iter().flatten());
            }
            "inconclusive" if std::mem::take(&mut self.has_gaps) => {}
            // Older exports have only these messages, and no `gaps`. “No test was executed” is dropped, because it is
            // recomputed from the test cases.
            "inconclusive" => {
                let gaps = value.lines().filter(|reason| *reason != "No test was executed.");
                execution.warnings.extend(gaps.map(|gap| Warning::from_sentence(WarningCode::Incomplete, gap.into())));
            }
            _ => return execution.labels.set(key, Text::trimmed(value)),
        }
        true
    }
}

/// Whether the execution is known to have gone wrong, whatever its tests say.
fn has_verdict(execution: &Execution) -> bool {
    execution.ending != Ending::Finished
        || execution.exit_code.is_some_and(|code| code != 0)
        || execution.warnings.last().is_some_and(Warning::is_inconclusive)
}

/// Returns whether `run` is the synthetic test case that testprint writes for a failure of the execution itself.
pub fn read_verdict(execution: &mut Execution, run: &Run) -> bool {
    if run.status != Status::Broken || run.class_name.as_deref() != Some(VERDICT_CLASS) {
        return false;
    }
    let Some(failure) = run.failure.as_ref().filter(|failure| failure.error_type.as_deref() == Some("execution"))
    else {
        return false;
    };
    // Prefer the properties, which are more precise. They are missing if they have another brand's prefix or a tool
    // dropped them.
    if !has_verdict(execution) {
        execution
            .warnings
            .push(Warning::from_sentence(WarningCode::Incomplete, failure.message.clone().unwrap_or_default()));
    }
    true
}

/// Recovers the cautions of a passing test from the lines that the writer put in its standard output.
pub fn read_cautions(run: &mut Run) {
    let starts =
        [(HEALED_LINE, Caution::Healed), (RETRIED_LINE, Caution::Retried), (FALLBACK_LINE, Caution::FallbackLocator)];
    let whole =
        [Caution::Flaky, Caution::ExpectedFailure, Caution::StepWarning].map(|caution| (caution.label(), caution));
    for line in run.stdout.iter().flat_map(|text| text.lines()).filter(|_| run.status.is_passing()) {
        run.cautions.extend(
            starts.iter().chain(&whole).find(|(start, _)| line.starts_with(start)).map(|(_, caution)| *caution),
        );
    }
}

/// Reads the failure class from the `type` attribute, and returns `body` without the lines that the writer appended.
pub fn read_failure<'a>(failure: &mut Failure, body: &'a str) -> &'a str {
    let Some(class) = FailureClass::ALL.into_iter().find(|class| failure.error_type.as_deref() == Some(class.as_str()))
    else {
        return body;
    };
    match body.rsplit_once(CLASS_LINE) {
        Some((own, added)) if added.trim_end().lines().skip(1).all(|line| line.starts_with(REPORT_LINE)) => {
            failure.class = Some(class);
            failure.error_type = None;
            own
        }
        _ => body,
    }
}
