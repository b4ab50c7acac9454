//! Playwright's traces as files: the frames in them, and the tests of traces that come without a report.

use std::{
    collections::VecDeque,
    io::Cursor,
    sync::{Arc, Mutex, PoisonError},
};

use hashbrown::{HashMap, HashSet};
use zip::ZipArchive;

use super::InputFile;
use crate::{
    base::{Code, Error, Result, Settings, Workers, digest::sha256},
    ingest::{
        Shard,
        formats::{
            Results,
            playwright::trace::{self, Trace},
            shared::attempts,
        },
    },
    model::{Run, Text, Warning, file_name},
};

/// An export asks for frames in order, from a few threads, so a few open traces serve nearly all requests.
const OPEN_TRACES: usize = 4;

type OpenTrace = ZipArchive<Cursor<Arc<[u8]>>>;

/// Unpacks frames when they are shown.
#[derive(Default)]
pub struct Frames(Mutex<VecDeque<(String, OpenTrace)>>);

impl Frames {
    /// The bytes of the frame at `path`, or `None` if it names no frame. `load` gives the bytes of a trace.
    pub fn bytes(&self, path: &str, load: impl FnOnce(&str) -> Option<Vec<u8>>) -> Option<Vec<u8>> {
        let (file, entry) = trace::split_path(path).filter(|_| cfg!(feature = "all-formats"))?;
        let mut open = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let mut zip = match open.iter().find(|(path, _)| path == file) {
            Some((_, zip)) => zip.clone(),
            None => {
                let zip = ZipArchive::new(Cursor::new(load(file)?.into())).ok()?;
                open.truncate(OPEN_TRACES - 1);
                open.push_front((file.into(), zip.clone()));
                zip
            }
        };
        drop(open);
        trace::unpack_picture(&mut zip, entry)
    }
}

/// One shard for each of `traces`, which are paths with their files. A test's first shard gets all its attempts.
pub fn shards(traces: &[(String, InputFile)], settings: &Settings, workers: &dyn Workers) -> Vec<Shard> {
    let mut shards = workers.map(traces, |(path, file)| {
        let bytes = match file.bytes() {
            Ok(bytes) => bytes,
            Err(error) => return Shard::refused(path, error),
        };
        Shard::new(path, Some(&trace::FORMAT), results(path, &bytes, settings), file.size, sha256(&bytes))
    });
    let mut digests = HashSet::new();
    shards.retain(|shard| digests.insert(shard.source.sha256.clone()) || shard.error().is_some());
    shards.sort_by_key(|shard| only_run(shard).and_then(|run| run.started_at));

    // Playwright gives each attempt a folder, and ends a retry's with `-retry1` and so on.
    let mut first_shards: HashMap<(String, Text), usize> = HashMap::new();
    for index in 0..shards.len() {
        let Some(name) = only_run(&shards[index]).map(|run| run.name.clone()) else { continue };
        let path = &shards[index].path;
        let folder = path.strip_suffix("/trace.zip").unwrap_or(path);
        let folder = folder.trim_end_matches(char::is_numeric).strip_suffix("-retry").unwrap_or(folder);
        let first = *first_shards.entry((folder.into(), name)).or_insert(index);
        if let Ok([Shard { results: Ok(earlier), .. }, Shard { results: Ok(later), .. }]) =
            shards.get_disjoint_mut([first, index])
        {
            let run = &mut earlier.execution.runs[0];
            let all = [attempts::take_all(run), attempts::take_all(&mut later.execution.runs.remove(0))].concat();
            attempts::set_attempts(run, all);
        }
    }
    shards
}

fn only_run(shard: &Shard) -> Option<&Run> {
    shard.results.as_ref().ok()?.execution.runs.first()
}

fn results(path: &str, bytes: &[u8], settings: &Settings) -> Result<Results> {
    if !cfg!(feature = "all-formats") {
        return Err(Error::not_in_build());
    }
    let trace = Trace::open(bytes, &settings.limits).map_err(|_| {
        let cause = format!("{} is a trace that is damaged, too large, or of an unknown version", file_name(path));
        Error::new(Code::UnknownFormat, cause).hint("give Playwright's report too: the folder playwright-report")
    })?;
    let mut results = Results::default();
    results.execution.runs.extend(trace.into_run(path));
    results.execution.warnings.push(Warning::OnlyTraces);
    Ok(results)
}
