//! Helpers that several readers share.

pub mod annotations;
pub mod attempts;
#[cfg(feature = "xml")]
pub mod capacity;
#[cfg(feature = "xml")]
pub mod dotnet;
pub mod errors;
pub mod javascript;
pub mod labels;
pub mod links;
pub mod stated;
pub mod steps;
pub mod typed;
