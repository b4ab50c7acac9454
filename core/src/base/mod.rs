//! What every stage depends on: errors, basic value types, settings, options, and the traits through which a host
//! supplies files, fonts, threads and output.

pub(crate) mod catalogues;
pub(crate) mod content_digest;
mod day;
pub mod digest;
mod error;
mod host;
pub(crate) mod json;
mod label;
mod options;
pub(crate) mod phrases;
pub mod settings;
pub(crate) mod sink;
mod text;
mod time;
pub(crate) mod workers;
mod zone;

pub(crate) use self::text::MASK;
pub use self::{
    day::Day,
    error::{Code, Error, Result},
    host::{Assets, Export, FontData, NoFiles, Tree, UnreferencedFiles},
    label::{Label, ReleaseLabel},
    options::{Author, AuthorKind, BaseUrl, Evidence, ExportOptions},
    settings::Settings,
    sink::Sink,
    text::Text,
    time::{Duration, Timestamp},
    workers::{Job, Serial, Workers},
    zone::Zone,
};
