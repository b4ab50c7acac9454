//! The `testprint` command. It gives the core its files, threads, clock and terminal.

mod args;
mod assets;
mod baselines;
mod chromium;
mod ci;
mod commands;
mod config;
mod converter;
mod http;
mod input;
mod machine;
mod output;
mod progress;
mod requirements;
mod seals;
mod setup;
mod signals;
mod signed_outputs;
mod stored_exports;
mod summary;
mod threads;

use std::process::ExitCode;

use clap::Parser;

use self::commands::Cli;

// Reading results makes many small allocations, at which mimalloc is fast. It is set to use no huge pages, which would
// add 10 MB to every run.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// The exit status for bad usage or bad input. Nothing was written.
const EXIT_BAD_INPUT: u8 = 2;

fn main() -> ExitCode {
    // mimalloc has disabled huge pages for this process. Undo that, or a test command would inherit it.
    #[cfg(target_os = "linux")]
    let _ = rustix::thread::disable_transparent_huge_pages(false);
    // `wild` expands patterns such as `shard-*.xml` on Windows, where shells do not.
    let outcome = Cli::parse_from(wild::args_os()).run();
    ExitCode::from(outcome.unwrap_or_else(|error| {
        summary::error(&error);
        EXIT_BAD_INPUT
    }))
}
