//! Selects the executions that a release report needs, so that a host does not have to load them all.

use alloc::{collections::BTreeSet, format, string::String, vec::Vec};

use serde::{Deserialize, Serialize};

use super::previous;
use crate::{
    base::{Code, Error, MASK, Result, phrases},
    model::{Label, ReleaseLabel, Timestamp},
};

/// The options of a release report.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct ReleaseOptions {
    pub release: ReleaseLabel,
    pub previous: Option<ReleaseLabel>,
    /// Leaves out the executions of other environments, in both releases.
    pub environment: Option<Label>,
    /// Adds every result that stands, with its evidence, and the hashes of the input.
    #[serde(default)]
    pub appendix: bool,
}

/// What selection needs to know about an execution that has a release label. One value can represent several executions
/// that differ only in their start time, and then has the earliest.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Seen {
    pub started_at: Timestamp,
    pub release: ReleaseLabel,
    pub environment: Option<Label>,
    pub is_running: bool,
}

impl ReleaseOptions {
    /// The release to compare with, if there is one. Fails if a release that is asked for has no execution.
    pub fn choose_previous(&self, seen: &[Seen]) -> Result<Option<ReleaseLabel>> {
        let mut here: Vec<_> = seen.iter().filter(|one| self.includes_environment(one.environment.as_ref())).collect();
        let is_absent = |release: &&ReleaseLabel| !here.iter().any(|one| one.release == **release);
        if let Some(absent) = [&self.release].into_iter().chain(&self.previous).find(is_absent) {
            return Err(no_such_release(absent, self.environment.as_ref(), seen));
        }
        here.retain(|one| !one.is_running || one.release == self.release);
        here.sort_by_key(|one| one.started_at);
        let starts = here.iter().map(|one| (&one.release, one.started_at));
        Ok(self.previous.clone().or_else(|| previous::choose(&self.release, starts)))
    }

    /// Whether the report would change without this execution.
    pub fn needs(&self, one: &Seen, previous: Option<&ReleaseLabel>) -> bool {
        let is_compared = one.release == self.release || Some(&one.release) == previous;
        (is_compared && self.includes_environment(one.environment.as_ref()))
            || self.may_belong(Some(&one.release), one.environment.as_ref())
    }

    pub(super) fn includes_environment(&self, environment: Option<&Label>) -> bool {
        self.environment.as_ref().is_none_or(|asked| Some(asked) == environment)
    }

    /// Whether an execution is left out only because it lacks a label. The report states how many are. A fully masked
    /// label counts as missing, because it could be the requested one.
    pub(super) fn may_belong(&self, release: Option<&ReleaseLabel>, environment: Option<&Label>) -> bool {
        let is_unknown = |label: Option<&str>| label.is_none_or(|label| label == MASK);
        is_unknown(release.map(|label| &**label))
            || (release == Some(&self.release)
                && !self.includes_environment(environment)
                && is_unknown(environment.map(|label| &**label)))
    }
}

fn no_such_release(release: &ReleaseLabel, environment: Option<&Label>, seen: &[Seen]) -> Error {
    let list = |names: BTreeSet<&str>| {
        let last: Vec<_> =
            names.iter().skip(names.len().saturating_sub(20)).map(|name| phrases::excerpt(name, 60)).collect();
        last.join(", ")
    };
    let own: Vec<_> = seen.iter().filter(|one| one.release == *release).collect();
    let (place, hint) = match environment {
        Some(environment) if !own.is_empty() => {
            let others = list(own.iter().filter_map(|one| one.environment.as_deref()).collect());
            let hint = if others.is_empty() {
                "its executions name no environment".into()
            } else {
                format!("it ran in: {others}")
            };
            (format!(" in the environment “{environment}”"), hint)
        }
        _ if seen.is_empty() => {
            (String::new(), "no execution names a release: give --release to `testprint export` or `publish`".into())
        }
        _ => (String::new(), format!("the executions have: {}", list(seen.iter().map(|one| &*one.release).collect()))),
    };
    Error::new(Code::NoSuchRelease, format!("no execution has the release “{release}”{place}")).hint(hint)
}
