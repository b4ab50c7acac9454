//! A time in whole seconds, and its spellings in PDF and ASN.1.

use std::{fmt, time::Duration};

use der::DateTime;
use serde::{Serialize, Serializer};

/// From 1970 to 9999. It is shown and serialised as RFC 3339, in UTC.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Time(#[cfg_attr(test, schemars(with = "String"))] pub(crate) DateTime);

impl Time {
    pub fn from_unix_seconds(seconds: i64) -> Option<Self> {
        DateTime::from_unix_duration(Duration::from_secs(seconds.try_into().ok()?)).ok().map(Self)
    }

    pub fn unix_seconds(self) -> i64 {
        self.0.unix_duration().as_secs() as i64
    }

    /// Reads a PDF date such as `D:20261027102011+01'00'`, or a GeneralizedTime such as `20261027092011.25Z`.
    pub(crate) fn parse(text: &[u8]) -> Option<Self> {
        let text = text.strip_prefix(b"D:").unwrap_or(text);
        let pair = |at: usize| match text.get(at..at + 2)? {
            [tens @ b'0'..=b'9', ones @ b'0'..=b'9'] => Some((tens - b'0') * 10 + (ones - b'0')),
            _ => None,
        };
        let year = u16::from(pair(0)?) * 100 + u16::from(pair(2)?);
        let local = Self(DateTime::new(year, pair(4)?, pair(6)?, pair(8)?, pair(10)?, pair(12)?).ok()?);
        let sign = match text.get(14) {
            Some(b'+') => 1,
            Some(b'-') => -1,
            _ => return Some(local),
        };
        let minutes = i64::from(pair(15)?) * 60 + i64::from(pair(17).or(pair(18)).unwrap_or(0));
        Self::from_unix_seconds(local.unix_seconds() - sign * minutes * 60)
    }

    pub(crate) fn to_pdf_date(self) -> String {
        format!("D:{}Z", self.to_string().replace(|letter: char| !letter.is_ascii_digit(), ""))
    }
}

impl fmt::Display for Time {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl Serialize for Time {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_each_spelling_of_one_time() {
        for text in ["D:20261027092011Z", "D:20261027105011+01'30'", "D:20261027042011-05", "20261027092011.25Z"] {
            let time = Time::parse(text.as_bytes()).unwrap();
            assert_eq!(time.to_string(), "2026-10-27T09:20:11Z", "{text}");
            assert_eq!(time.to_pdf_date(), "D:20261027092011Z");
        }
    }

    #[test]
    fn refuses_what_is_no_time() {
        for text in ["", "D:2026", "D:20261327092011Z", "D:19700101000000+01'00'", "D:20261027092011+x"] {
            assert_eq!(Time::parse(text.as_bytes()), None, "{text}");
        }
    }
}
