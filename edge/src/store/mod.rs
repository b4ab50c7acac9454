//! Storage that stays consistent whenever the server stops.
//!
//! A blob is first recorded as unused, then written, and then *claimed* (marked as in use) in the transaction that
//! writes its execution's row. So a row never refers to a missing blob, and the clean-up finds every unused one.

pub mod blobs;
pub mod executions;
pub mod history;
mod holdings;
pub mod lineage;
mod migrations;
pub mod requirement_lists;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use testprint_core::model::Timestamp;

pub use self::{
    holdings::{Holdings, Place},
    migrations::migrate,
};

/// A column that holds JSON as text.
#[derive(Clone, Serialize)]
pub struct Json<T>(pub T);

impl<'de, T: de::DeserializeOwned> Deserialize<'de> for Json<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        serde_json::from_str(&String::deserialize(deserializer)?).map(Self).map_err(de::Error::custom)
    }
}

/// A column that holds a time. It is read as milliseconds, and shown in ISO 8601.
#[derive(Clone, Copy, Deserialize)]
pub struct Time(pub i64);

impl Time {
    pub fn stamp(self) -> Timestamp {
        Timestamp::from_clock(self.0)
    }
}

impl Serialize for Time {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.stamp().serialize(serializer)
    }
}
