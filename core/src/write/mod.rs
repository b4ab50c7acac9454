//! The writers, one for each output format. Each streams into a [`Sink`](crate::Sink).

#[cfg(feature = "archive")]
pub mod bundle;
pub mod ctrf;
pub mod html;
mod image;
pub mod json;
pub mod junit;
pub mod markdown;
mod markup;
pub mod page;
#[cfg(feature = "pdf")]
pub mod pdf;
#[cfg(feature = "sheets")]
pub mod sheet;
