//! The tool that ran the tests.

use alloc::vec::Vec;
use core::fmt;

use serde::{Deserialize, Serialize};

use super::{Execution, Text};

/// An execution lists no more runners than this.
const MAX_RUNNERS: usize = 20;

/// A tool that ran tests, as a result file names it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Runner {
    pub name: Text,
    /// Null if no file states it.
    pub version: Option<Text>,
}

impl fmt::Display for Runner {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.name)?;
        self.version.iter().try_for_each(|version| write!(f, " {version}"))
    }
}

impl Execution {
    /// Adds a runner, unless it is listed. Reporters differ in how they spell a name and in whether they give a version.
    pub(crate) fn add_runner(&mut self, name: &str, version: Option<&str>) {
        let key = |name: &str| {
            let letters = name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase);
            letters.take(100).collect::<Vec<_>>()
        };
        let Some(name) = Text::trimmed(name).filter(|name| !name.eq_ignore_ascii_case("testprint")) else { return };
        let version = version.and_then(Text::trimmed);
        let is_same = |known: &&mut Runner| {
            key(&known.name) == key(&name) && (known.version == version || known.version.is_none() || version.is_none())
        };
        if let Some(known) = self.runners.iter_mut().find(is_same) {
            known.version = known.version.take().or(version);
        } else if self.runners.len() < MAX_RUNNERS {
            self.runners.push(Runner { name, version });
        }
    }

    pub(crate) fn add_runners(&mut self, runners: &[Runner]) {
        runners.iter().for_each(|runner| self.add_runner(&runner.name, runner.version.as_deref()));
    }
}
