//! The words for requirements and their statuses, which documents, sheets and the terminal share.

use alloc::{collections::BTreeSet, string::String, vec::Vec};

use super::excerpt;
use crate::{
    analysis::{
        release::{Finding, Sample},
        requirements::{Matrix, Proof, RequirementStatus, TracedRequirement, TracedResult},
    },
    model::Text,
    present::language::{Language, say, say_count},
};

/// How many ids a sentence names.
const MAX_NAMED: usize = 5;

impl Language {
    /// The label under the number of requirements that have a status.
    pub fn requirement_status(&self, status: RequirementStatus) -> &str {
        match status {
            RequirementStatus::Failed => self.get("Failed"),
            RequirementStatus::Uncovered => self.get("Uncovered"),
            RequirementStatus::NotRun => self.get("Not run"),
            RequirementStatus::Partial => self.get("Partial"),
            RequirementStatus::Deviation => self.get("With a deviation"),
            RequirementStatus::Justified => self.get("Justified"),
            RequirementStatus::Verified => self.get("Verified"),
        }
    }

    pub fn status_definition(&self, status: RequirementStatus) -> &str {
        match status {
            RequirementStatus::Verified => self.get("A requirement is verified if all its tests passed."),
            RequirementStatus::Justified => self.get("It is justified if tests are missing for a stated reason."),
            RequirementStatus::Deviation => self.get("It has a deviation if a failure has been accepted."),
            RequirementStatus::Partial => self.get("It is partial if some of its tests were not executed."),
            RequirementStatus::NotRun => self.get("It is not run if none of its tests was executed."),
            RequirementStatus::Uncovered => self.get("It is uncovered if it has no test."),
            RequirementStatus::Failed => self.get("It has failed if one of its tests fails."),
        }
    }

    /// `9 of 12 requirements are verified`
    pub fn verified_share(&self, matrix: &Matrix) -> String {
        say_count!(
            self,
            matrix.requirements.len() as u64,
            "Verified: {verified} of {count} requirement",
            "Verified: {verified} of {count} requirements",
            verified = self.number(matrix.count(RequirementStatus::Verified))
        )
    }

    /// `None` for a finding that is not about requirements.
    pub fn requirement_finding(&self, finding: &Finding) -> Option<String> {
        let (finding, Sample { first, count }) = match finding {
            Finding::Requirements { status, ids } => (self.with_status(*status, ids.count), ids),
            Finding::UnknownRequirements(ids) => (
                say_count!(
                    self,
                    ids.count,
                    "Tests name {count} id that the list lacks",
                    "Tests name {count} ids that the list lacks"
                ),
                ids,
            ),
            _ => return None,
        };
        let names = self.list(first.iter().map(|id| excerpt(id, 60).into()), count - first.len() as u64);
        Some(say!(self, "{finding}: {names}.", finding, names))
    }

    /// A whole clause, which the ids follow.
    fn with_status(&self, status: RequirementStatus, count: u64) -> String {
        match status {
            RequirementStatus::Failed => {
                say_count!(self, count, "{count} requirement has failed", "{count} requirements have failed")
            }
            RequirementStatus::Uncovered => {
                say_count!(
                    self,
                    count,
                    "{count} requirement is not covered by tests",
                    "{count} requirements are not covered by tests"
                )
            }
            RequirementStatus::NotRun => say_count!(
                self,
                count,
                "The tests of {count} requirement were not executed",
                "The tests of {count} requirements were not executed"
            ),
            RequirementStatus::Partial => say_count!(
                self,
                count,
                "Some tests of {count} requirement were not executed",
                "Some tests of {count} requirements were not executed"
            ),
            RequirementStatus::Deviation => say_count!(
                self,
                count,
                "{count} requirement has an accepted deviation",
                "{count} requirements have accepted deviations"
            ),
            RequirementStatus::Justified => say_count!(
                self,
                count,
                "{count} requirement lacks tests for a stated reason",
                "{count} requirements lack tests for a stated reason"
            ),
            RequirementStatus::Verified => String::new(),
        }
    }

    pub fn why_not_verified(&self, traced: &TracedRequirement, matrix: &Matrix) -> String {
        let with = |proof| traced.tests.iter().filter(move |test| test.proof == proof);
        let [failed, missing] = [Proof::Failed, Proof::NotExecuted].map(|proof| with(proof).count() as u64);
        let issues = with(Proof::Accepted).filter_map(|test| matrix.result(test.result).issue);
        let deviations: BTreeSet<_> = issues.map(|(issue, _)| issue + 1).collect();
        let parts = traced.children.iter().map(|child| &matrix.requirements[*child]);
        let parts: Vec<_> =
            parts.filter(|part| part.status != RequirementStatus::Verified).map(|part| &part.requirement.id).collect();
        let sentences = [
            (traced.tests.is_empty() && traced.children.is_empty()).then(|| self.get("No test names it.").into()),
            (failed > 0).then(|| say_count!(self, failed, "{count} test fails.", "{count} tests fail.")),
            (missing > 0)
                .then(|| say_count!(self, missing, "{count} test gave no proof.", "{count} tests gave no proof.")),
            (!parts.is_empty()).then(|| {
                let ids = self.some_ids(&parts);
                say_count!(
                    self,
                    parts.len() as u64,
                    "{count} part is not verified: {ids}.",
                    "{count} parts are not verified: {ids}.",
                    ids
                )
            }),
            traced.justification.as_ref().map(|_| self.get("The authors give a justification.").into()),
        ];
        let deviations = deviations.iter().take(MAX_NAMED);
        let deviations = deviations.map(|number| say!(self, "A failure is accepted as deviation {number}.", number));
        self.sentences(sentences.into_iter().flatten().chain(deviations))
    }

    /// What a reader needs to know about a result beside its status. `proof` is what it counts as for its requirement.
    pub fn result_remark(&self, result: &TracedResult, proof: Option<Proof>) -> Option<String> {
        let reason = result.skip_reason.as_ref().map(|reason| excerpt(&self.skip_reason(reason), 220).into_owned());
        let remark = match proof {
            Some(Proof::PassedElsewhere) => {
                Some(self.get("It counts as passed, because it passed in another variant or execution."))
            }
            Some(Proof::PassedOnRetry) => Some(self.get("It passed on another try, after a failure.")),
            Some(Proof::NotExecuted) if result.is_private => Some(self.get("A private test verifies nothing here.")),
            Some(Proof::NotExecuted) if result.is_expected_failure => {
                Some(self.get("An expected failure verifies nothing."))
            }
            _ => None,
        };
        reason.into_iter().chain(remark.map(String::from)).reduce(|reason, remark| [reason, remark].join("\n"))
    }

    pub fn traced_title(&self, matrix: &Matrix, result: &TracedResult) -> String {
        if result.is_private { self.get("Private test").into() } else { self.test_title(matrix.key(result)) }
    }

    pub fn needless_reasons(&self, matrix: &Matrix) -> Option<String> {
        let ids: Vec<_> = matrix.needless_reasons.iter().collect();
        (!ids.is_empty()).then(|| {
            say!(
                self,
                "Justifications that are not needed, or whose id is not in the list: {ids}.",
                ids = self.some_ids(&ids)
            )
        })
    }

    fn some_ids(&self, ids: &[&Text]) -> String {
        self.list(
            ids.iter().take(MAX_NAMED).map(|id| excerpt(id, 60).into()),
            ids.len().saturating_sub(MAX_NAMED) as u64,
        )
    }
}
