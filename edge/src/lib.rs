//! testprint's HTTP API. A host (`testprint serve` or the Worker) provides a database, a blob store and services such
//! as the clock, and passes each request in.
//!
//! ```text
//! request -> routes -> access -+-> publish -> store
//!                              +-> exports, views -> render (load, assets, write; or send to a print server) -> store
//!                              +-> changes, history, files, lists, requirements, retention, settings, site
//! ```

mod access;
mod api;
mod body;
mod call;
mod changes;
mod config;
mod exports;
mod fault;
mod files;
mod form;
mod history;
mod lists;
mod memory;
mod pages;
mod ports;
pub mod protocol;
mod publish;
mod render;
mod requirements;
mod retention;
mod routes;
mod settings;
mod site;
#[cfg(feature = "sqlite")]
pub mod sqlite;
mod store;
mod views;

pub use self::{
    api::{Api, Server},
    config::{CallLimits, Config},
    fault::{Fault, Outcome},
    ports::{Blobs, Chunks, Host, Print, Render, Spool, Sql, Statement, Task},
};
