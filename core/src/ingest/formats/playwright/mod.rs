//! Playwright's own formats: the JSON, blob and HTML reports, and traces.

pub mod blob;
mod conventions;
#[cfg(feature = "archive")]
pub mod html;
pub mod json;
mod outcome;
mod steps;
#[cfg(test)]
mod tests;
#[cfg(feature = "archive")]
pub mod trace;

#[cfg(feature = "xml")]
pub use self::conventions::{asks_for_skip, without_source};
pub use self::{
    conventions::{
        apply_modifiers, failure, file_stem, identify, identify_by_path, is_meant_to_fail, is_script, is_trace,
        unexpected_pass,
    },
    outcome::Annotation,
};
