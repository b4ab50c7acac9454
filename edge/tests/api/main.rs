//! The rules of the HTTP API, tested in this process: SQLite and blobs are in memory, and the clock is simulated.

#![allow(clippy::unwrap_used)]

mod support;

mod bodies;
mod call_limits;
mod changes;
mod deadlines;
mod exports;
mod files;
mod history;
mod jobs;
mod lists;
mod manual_results;
mod memory;
mod print_server;
mod private_tests;
mod publishing;
mod requirements;
mod retention;
mod routes;
mod sessions;
mod settings;
mod shares;
mod sheets;
mod startup;
mod store_failures;
mod tokens;
mod users;
