//! The labels that describe an execution.

use alloc::string::String;

use serde::{Deserialize, Serialize};

use crate::base::{Label, ReleaseLabel, Text};

/// What an execution is, and what it ran against.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, rename_all = "camelCase")]
pub struct Labels {
    /// Defaults to `Test run`.
    pub name: Option<Label>,
    pub release: Option<ReleaseLabel>,
    pub environment: Option<Label>,
    pub device: Option<Label>,
    pub commit: Option<Label>,
    pub branch: Option<Label>,
    pub build: Option<Label>,
    /// The page of the CI job.
    pub build_url: Option<Text>,
    /// What started the execution.
    pub trigger: Option<Label>,
    pub plan: Option<Label>,
    /// The model that drove the tests.
    pub model: Option<Label>,
    pub app_version: Option<Label>,
    /// Who ran the tests. It is no part of the execution's id.
    pub tester: Option<Label>,
}

impl Labels {
    pub const DEFAULT_NAME: &str = "Test run";

    pub fn name(&self) -> &str {
        self.name.as_deref().unwrap_or(Self::DEFAULT_NAME)
    }

    /// Every label, paired with its JSON name.
    pub fn entries(&self) -> [(&'static str, Option<&Text>); 13] {
        fn text<const RELEASE: bool>(label: &Option<Label<RELEASE>>) -> Option<&Text> {
            label.as_ref().map(Label::text)
        }
        let Self {
            name,
            release,
            environment,
            device,
            commit,
            branch,
            build,
            build_url,
            trigger,
            plan,
            model,
            app_version,
            tester,
        } = self;
        [
            ("name", text(name)),
            ("trigger", text(trigger)),
            ("release", text(release)),
            ("environment", text(environment)),
            ("commit", text(commit)),
            ("branch", text(branch)),
            ("build", text(build)),
            ("buildUrl", build_url.as_ref()),
            ("plan", text(plan)),
            ("device", text(device)),
            ("model", text(model)),
            ("appVersion", text(app_version)),
            ("tester", text(tester)),
        ]
    }

    /// Builds the labels by calling `value` with each label's JSON name.
    pub fn from_names(mut value: impl FnMut(&'static str) -> Option<Text>) -> Self {
        Self {
            name: value("name").map(Label),
            release: value("release").map(Label),
            environment: value("environment").map(Label),
            device: value("device").map(Label),
            commit: value("commit").map(Label),
            branch: value("branch").map(Label),
            build: value("build").map(Label),
            build_url: value("buildUrl"),
            trigger: value("trigger").map(Label),
            plan: value("plan").map(Label),
            model: value("model").map(Label),
            app_version: value("appVersion").map(Label),
            tester: value("tester").map(Label),
        }
    }

    /// The normalised form of each label but the tester, who may differ between the jobs of one execution. Equal sets
    /// of labels have equal keys.
    pub fn keys(&self) -> [Option<String>; 12] {
        let [identifying @ .., _tester] = self.entries();
        identifying.map(|(name, text)| match name {
            "release" => Some(self.release.as_ref()?.key().into()),
            _ => Some(Label::<false>(text?.clone()).key().into()),
        })
    }

    /// Whether two executions may have tested the same code: neither their commits nor their releases are known to differ.
    pub(crate) fn may_share_code(&self, other: &Self) -> bool {
        self.has_commit_of(other) != Some(false)
            && self.release.as_ref().zip(other.release.as_ref()).is_none_or(|(a, b)| a == b)
    }

    /// `None` unless both name a commit. An abbreviated hash matches the full one.
    pub fn has_commit_of(&self, other: &Self) -> Option<bool> {
        let (a, b) = self.commit.as_ref().zip(other.commit.as_ref())?;
        let abbreviated = a.len().min(b.len()) >= 7 && a.bytes().chain(b.bytes()).all(|c| c.is_ascii_hexdigit());
        Some(a == b || (abbreviated && a.bytes().zip(b.bytes()).all(|(a, b)| a.eq_ignore_ascii_case(&b))))
    }

    /// The label with this JSON name.
    pub fn get(&self, name: &str) -> Option<&Text> {
        self.entries().into_iter().find(|(own, _)| *own == name)?.1
    }

    /// Sets the label with this JSON name. Returns `false` if there is no such label.
    pub fn set(&mut self, name: &str, value: Option<Text>) -> bool {
        let is_label = self.entries().iter().any(|(own, _)| *own == name);
        if is_label {
            *self = Self::from_names(|own| if own == name { value.clone() } else { self.get(own).cloned() });
        }
        is_label
    }

    /// Fills missing labels from `other`. A blank label and the default name count as missing.
    pub fn fill_from(&mut self, other: Self) {
        *self = Self::from_names(|name| {
            let given =
                |text: &Text| Text::trimmed(text).filter(|text| name != "name" || **text != *Self::DEFAULT_NAME);
            self.get(name).and_then(given).or_else(|| other.get(name).and_then(given))
        });
    }
}
