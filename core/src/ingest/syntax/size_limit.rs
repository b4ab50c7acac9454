//! The limit on the size of a result file.

use alloc::format;

use crate::base::{Code, Error};

pub fn too_large(limit_mib: u64) -> Error {
    Error::new(Code::TooLarge, format!("the file is larger than the limit of {limit_mib} MiB"))
        .hint("split the run into shards, or raise `result-file-mib` under [limits] in testprint.toml")
}
