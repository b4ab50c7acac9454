//! Merges the reports of several jobs into one execution.

use hashbrown::HashMap;

use super::StoredFile;
use crate::{
    base::{Result, Settings, Tree, Workers},
    ingest::{
        ImportOptions, Report, Shard,
        formats::{Job, Results},
    },
    model::{Content, ExecutionId, Source, SourceState, Text, Timestamp, Verdict, walk::each_attachment},
};

/// What one job has published.
pub struct Contribution {
    pub name: Text,
    pub report: Result<Report>,
    /// The job's files that are not attachments in its report.
    pub others: Vec<StoredFile>,
}

impl Report {
    /// Merges `jobs`, given in order of arrival, into one execution, and also returns their other files. `tree`
    /// resolves the places of the attachments.
    ///
    /// All text is masked again, so the jobs' own masking need not be trusted. If there are several jobs, each job's
    /// paths are prefixed with its name.
    pub fn join(
        jobs: Vec<Contribution>,
        tree: &dyn Tree,
        mut options: ImportOptions,
        now: Timestamp,
        settings: &Settings,
        workers: &dyn Workers,
    ) -> Result<(Self, Vec<StoredFile>)> {
        // The options are those of the first job, and the others may have other testers.
        options.fallback_labels.tester = options.labels.tester.take();
        let several = jobs.len() > 1;
        let (mut shards, mut digests, mut files) = (Vec::new(), Vec::new(), Vec::new());
        let mut tries = HashMap::new();
        for (arrival, Contribution { name, report, mut others }) in jobs.into_iter().enumerate() {
            let mut execution = match report {
                Ok(report) => report.execution,
                Err(error) => {
                    shards.push(Shard::refused(&name, error));
                    continue;
                }
            };
            let job = Some(Job { name: name.clone(), arrival });
            let number = *tries.entry(name.clone()).and_modify(|number| *number += 1).or_insert(1);
            let name = if number > 1 { format!("{name} ({number})").into() } else { name };
            if several {
                let below = |path: &mut Text| *path = format!("{name}/{path}").into();
                others.iter_mut().for_each(|file| below(&mut file.path));
                execution.sources.iter_mut().for_each(|source| below(&mut source.path));
                each_attachment(&mut execution, |attachment| {
                    attachment.path.iter_mut().filter(|_| attachment.content != Content::Missing).for_each(below);
                });
            }
            files.append(&mut others);
            let (format, sha256) = (Some(Shard::OWN_FORMAT.into()), Some(Text::from(format!("job {name}"))));
            digests.push(sha256.clone());
            let source = Source { path: name, format, state: SourceState::Read, size: None, sha256 };
            // Leave the path empty: the job's name could be mistaken for a bundle's manifest.
            shards.push(Shard {
                path: String::new(),
                source,
                results: Ok(Results { execution, job, ..Results::default() }),
                unread: None,
            });
        }
        let mut report = Self::import(shards, tree, options, now, settings, workers)?;
        // Remove the placeholder source of any job that had no result file.
        report.execution.sources.retain(|source| !digests.contains(&source.sha256));
        Ok((Self { verdict: Verdict::of(&report.execution), ..report }, files))
    }

    /// Gives the execution the id under which a server keeps it.
    pub fn with_id(self, id: ExecutionId) -> Self {
        Self { id, origin: None, ..self }
    }
}
