//! What a signature means.

use std::{fmt, str::FromStr};

use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Meaning {
    Prepared,
    Reviewed,
    Approved,
}

impl Meaning {
    pub const ALL: [Self; 3] = [Self::Prepared, Self::Reviewed, Self::Approved];

    /// The word that a signature stores as its reason, whatever the report's language.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Prepared => "prepared",
            Self::Reviewed => "reviewed",
            Self::Approved => "approved",
        }
    }

    /// The meaning of a line of the sign-off block, whose field has a name such as `reviewed-2`.
    pub(crate) fn of_field(name: &str) -> Option<Self> {
        let (meaning, count) = name.split_once('-')?;
        count.parse::<u32>().ok().and(meaning.parse().ok())
    }
}

impl FromStr for Meaning {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let found = Self::ALL.into_iter().find(|meaning| meaning.as_str().eq_ignore_ascii_case(text));
        found.ok_or("the meanings are prepared, reviewed and approved")
    }
}

impl fmt::Display for Meaning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_meaning_with_a_count_names_a_line() {
        assert_eq!(Meaning::of_field("reviewed-2"), Some(Meaning::Reviewed));
        for name in ["approved", "approved-", "approved-not", "signature-1"] {
            assert_eq!(Meaning::of_field(name), None, "{name}");
        }
    }
}
