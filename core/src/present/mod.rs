//! The content of reports: the wording, each report's document tree, and the app's views.

pub mod document;
pub mod language;
#[cfg(feature = "sheets")]
pub mod sheet;
pub mod view;
pub mod wording;
