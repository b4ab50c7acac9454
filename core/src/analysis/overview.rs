//! One interface to the release and management reports, so that a host can handle both with the same code.

use alloc::boxed::Box;

use serde::{Deserialize, Serialize};

use super::{
    management::{Management, ManagementOptions, ManagementReport},
    release::{Release, ReleaseOptions, ReleaseReport},
};
use crate::{
    base::{ExportOptions, Result, Settings},
    ingest::Report,
    model::RequirementList,
};

/// What a report on several executions is about.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Subject {
    Release(ReleaseOptions),
    Management(ManagementOptions),
}

/// Builds an [`Overview`]. Executions can be added in any order, and only a compact record of each is kept.
pub enum OverviewBuilder<'a> {
    Release(Box<Release<'a>>),
    Management(Box<Management>),
}

pub enum Overview {
    Release(Box<ReleaseReport>),
    Management(Box<ManagementReport>),
}

impl Subject {
    /// Only a release report uses the `list`.
    pub fn builder<'a>(
        self,
        list: Option<&'a RequirementList>,
        settings: &'a Settings,
        options: &'a ExportOptions,
    ) -> Result<OverviewBuilder<'a>> {
        Ok(match self {
            Self::Release(request) => OverviewBuilder::Release(Release::new(request, list, settings, options)?.into()),
            Self::Management(request) => OverviewBuilder::Management(Management::new(request, options.zone)?.into()),
        })
    }
}

impl OverviewBuilder<'_> {
    /// `origin` is the host's number for the report's source. See [`origin`](super::history::origin).
    pub fn add(&mut self, report: &Report, origin: usize) {
        match self {
            Self::Release(release) => release.add(report, origin),
            Self::Management(management) => management.add(report, origin),
        }
    }

    /// Estimates the report's peak memory use in bytes, assuming at least `tests` distinct tests and `failures`
    /// failures. The factors were measured in WebAssembly.
    pub fn peak_memory(&self, tests: u64, failures: u64) -> u64 {
        match self {
            Self::Release(release) => {
                let [own_tests, own_failures, traced] = release.sizes().map(|count| count as u64);
                280 * tests.max(own_tests) + 1100 * failures.max(own_failures) + 140 * traced
            }
            Self::Management(management) => 450 * tests.max(management.test_count() as u64),
        }
    }

    pub fn finish(self) -> Result<Overview> {
        Ok(match self {
            Self::Release(release) => Overview::Release(release.finish()?.into()),
            Self::Management(management) => Overview::Management(management.finish().into()),
        })
    }
}
