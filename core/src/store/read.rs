//! Reads a report, or a part of it, from the stored format.

use std::{
    io::Read,
    ops::Range,
    sync::atomic::{AtomicU64, Ordering},
};

use flate2::bufread::DeflateDecoder;
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use super::{
    DETAILS_SECTION, ExecutionDetails, FILES_SECTION, FIRST_RUNS_SECTION, Head, MAGIC, RUNS_PER_SECTION, StoredFile,
    WithPlaces,
};
use crate::{
    analysis::timeline::Runs,
    base::{Code, Error, Result, Serial, Workers, settings::Masks, workers::CHUNK},
    ingest::{Report, attachments::available_attachments, mask::Masker},
    model::{
        Attachment, Content, Counts, Execution, ExecutionId, List, Run, RunId, Verdict, WarningCode,
        walk::{EachAttachmentList, Walk},
    },
};

/// The largest allowed size of the inflated head, in bytes.
const MAX_HEAD: u64 = 16 << 20;
/// The size in bytes of an empty run: as a line of JSON, and in WebAssembly's memory.
const EMPTY_RUN_JSON: u64 = 400;
const EMPTY_RUN_MEMORY: u64 = 140;

/// Who a report is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Audience {
    Owner,
    /// Private tests are concealed.
    Others,
}

/// The section table and head of a stored report, from which the other sections are located.
pub struct Stored {
    id: ExecutionId,
    head: Head,
    /// The end offset of each section.
    ends: Vec<u32>,
    /// How many more bytes may be inflated. The data comes from a publisher, and the host has reserved memory only for
    /// the size that the head states.
    inflate_budget: AtomicU64,
}

/// Parses single runs of a stored report. It is fastest if they are asked for in order.
pub struct StoredRuns<'a> {
    stored: Stored,
    bytes: &'a [u8],
    audience: Audience,
    /// The section and the run that were last read, each with its number.
    section: Option<(usize, Vec<u8>)>,
    run: Option<(usize, Run)>,
}

impl<'a> StoredRuns<'a> {
    /// `bytes` is the whole stored report.
    pub fn open(bytes: &'a [u8], audience: Audience) -> Result<Self> {
        Ok(Self { stored: Stored::open(bytes)?, bytes, audience, section: None, run: None })
    }

    fn read(&mut self, index: usize) -> Result<Run> {
        let number = index / RUNS_PER_SECTION;
        let lines = match self.section.take().filter(|(known, _)| *known == number) {
            Some((_, lines)) => lines,
            None => {
                let Range { start, end } = self.stored.run_range(index).ok_or_else(damaged)?;
                inflate(self.bytes.get(start as usize..end as usize).ok_or_else(damaged)?, self.stored.head.inflated)?
            }
        };
        nth_run(&self.section.insert((number, lines)).1, index)
    }
}

impl Runs for StoredRuns<'_> {
    fn run(&mut self, index: usize) -> Result<Option<&Run>> {
        let run = match self.run.take().filter(|(known, _)| *known == index) {
            Some((_, run)) => run,
            None => self.read(index)?,
        };
        let is_owner = self.audience == Audience::Owner;
        Ok(Some(&self.run.insert((index, run)).1).filter(|run| is_owner || !run.private))
    }
}

impl Stored {
    /// `bytes` is the whole stored report, or at least its first [`Self::head_size`] bytes.
    pub fn open(bytes: &[u8]) -> Result<Self> {
        let numbers = bytes.strip_prefix(MAGIC).ok_or_else(|| {
            Error::new(Code::UnsupportedVersion, "the results are not in a stored form that this release reads")
                .hint("use the same release of testprint on the server and in the pipeline")
        })?;
        let mut numbers = numbers.as_chunks().0.iter().map(|number| u32::from_le_bytes(*number));
        let count = numbers.next().ok_or_else(damaged)? as usize;
        let ends: Vec<_> = numbers.take(count).collect();
        let head = ends.first().and_then(|end| bytes.get(MAGIC.len() + 4 + 4 * ends.len()..*end as usize));
        let head: Head = parse(&inflate(head.ok_or_else(damaged)?, MAX_HEAD)?)?;
        if !ends.is_sorted() || ends.len() != FIRST_RUNS_SECTION + head.runs.div_ceil(RUNS_PER_SECTION) {
            return Err(damaged());
        }
        let id = ExecutionId::parse(&head.id).ok_or_else(damaged)?;
        Ok(Self { id, inflate_budget: head.inflated.into(), head, ends })
    }

    /// The length in bytes of the section table and the head.
    pub fn head_size(&self) -> u64 {
        self.ends[0].into()
    }

    /// The length in bytes of the whole stored report.
    pub fn size(&self) -> u64 {
        self.ends[self.ends.len() - 1].into()
    }

    pub fn id(&self) -> ExecutionId {
        self.id
    }

    pub fn counts(&self) -> Counts {
        self.head.counts
    }

    pub fn private_counts(&self) -> Counts {
        self.head.private_counts
    }

    /// Whether any of it is hidden from everyone but its owner.
    pub fn is_private(&self) -> bool {
        self.head.private
    }

    /// About how many bytes of memory the whole report takes.
    pub fn estimated_memory(&self) -> u64 {
        let runs = self.head.runs as u64;
        self.head.inflated.saturating_sub(runs * EMPTY_RUN_JSON).saturating_add(runs * EMPTY_RUN_MEMORY)
    }

    /// The byte range that [`Self::report`] needs to read the report without its runs.
    pub fn range_without_runs(&self) -> Range<u64> {
        0..self.ends[DETAILS_SECTION].into()
    }

    /// The byte range that [`Self::run`] needs. `None` if there is no such run.
    pub fn run_range(&self, index: usize) -> Option<Range<u64>> {
        (index < self.head.runs).then(|| self.range(FIRST_RUNS_SECTION + index / RUNS_PER_SECTION))
    }

    /// The byte range that [`Self::files`] needs.
    pub fn files_range(&self) -> Range<u64> {
        self.range(FILES_SECTION)
    }

    /// Reads the report. `bytes` is the whole stored report, or the range [`Self::range_without_runs`].
    pub fn report(self, bytes: &[u8], audience: Audience, workers: &dyn Workers) -> Result<Report> {
        let WithPlaces(ExecutionDetails { mut suites, mut attachments, log }, places) =
            parse(&self.section(DETAILS_SECTION, bytes)?)?;
        let mut places = places.into_iter();
        restore_places(&mut suites, &mut places);
        attachments.iter_mut().for_each(|attachment| attachment.content = content(places.next()));

        let mut runs = Vec::new();
        if bytes.len() as u64 != self.range_without_runs().end {
            runs.reserve_exact(self.head.runs);
            let groups: Vec<_> = (FIRST_RUNS_SECTION..self.ends.len()).collect();
            // Parse a few sections at a time, so that the runs are not in memory twice.
            for batch in groups.chunks(16 * CHUNK / RUNS_PER_SECTION) {
                for parsed in workers.map(batch, |group| runs_of(&self.section(*group, bytes)?)) {
                    runs.append(&mut parsed?);
                }
            }
            if runs.len() != self.head.runs {
                return Err(damaged());
            }
        }
        self.finish(audience, |execution| Execution { suites, attachments, log, runs, ..execution })
    }

    /// `bytes` is the whole stored report.
    pub fn report_without_runs(self, bytes: &[u8], audience: Audience) -> Result<Report> {
        let front = bytes.get(..self.range_without_runs().end as usize).ok_or_else(damaged)?;
        self.report(front, audience, &Serial)
    }

    /// Reads a report that contains only this run. `None` if the run is hidden from the audience.
    pub fn run(self, index: usize, bytes: &[u8], audience: Audience) -> Result<Option<Report>> {
        let run = nth_run(&self.inflate(bytes)?, index)?;
        if run.private && audience == Audience::Others {
            return Ok(None);
        }
        let origin = Some(RunId { execution: self.id, index });
        let mut report = self.finish(audience, |execution| Execution { runs: vec![run], ..execution })?;
        // The warning about other, private runs is irrelevant to this run.
        report.execution.warnings.retain(|warning| warning.code() != WarningCode::Private);
        Ok(Some(Report { origin, ..report }))
    }

    /// Reads the files that the audience may see, sorted by path.
    pub fn files(&self, bytes: &[u8], audience: Audience) -> Result<Vec<StoredFile>> {
        let mut files: Vec<StoredFile> = parse(&self.inflate(bytes)?)?;
        files.retain(|file| file.public || !self.conceals(audience));
        Ok(files)
    }

    fn conceals(&self, audience: Audience) -> bool {
        audience == Audience::Others && self.is_private()
    }

    fn finish(self, audience: Audience, complete: impl FnOnce(Execution) -> Execution) -> Result<Report> {
        let conceals = self.conceals(audience);
        let mut execution = complete(self.head.execution);
        let mut report = Report {
            id: self.id,
            origin: None,
            verdict: Verdict::with_counts(&execution, self.head.counts),
            attachments: available_attachments(&mut execution),
            execution,
            masker: Masker::new(&Masks::default())?,
            concealed: Vec::new(),
            hidden: Default::default(),
        };
        if conceals {
            report.conceal(&self.head.private_counts);
        }
        Ok(report)
    }

    fn range(&self, section: usize) -> Range<u64> {
        self.ends[section - 1].into()..self.ends[section].into()
    }

    fn section(&self, section: usize, whole: &[u8]) -> Result<Vec<u8>> {
        let Range { start, end } = self.range(section);
        self.inflate(whole.get(start as usize..end as usize).ok_or_else(damaged)?)
    }

    fn inflate(&self, bytes: &[u8]) -> Result<Vec<u8>> {
        let inflated = inflate(bytes, self.inflate_budget.load(Ordering::Relaxed))?;
        let spend = |left: u64| left.checked_sub(inflated.len() as u64);
        self.inflate_budget.fetch_update(Ordering::Relaxed, Ordering::Relaxed, spend).map_err(|_| damaged())?;
        Ok(inflated)
    }
}

fn runs_of(lines: &[u8]) -> Result<Vec<Run>> {
    let (mut runs, mut start) = (Vec::<Run>::with_capacity(RUNS_PER_SECTION), 0);
    for end in memchr::memchr_iter(b'\n', lines).take(RUNS_PER_SECTION) {
        let mut run = run_of(&lines[start..end])?;
        runs.last().into_iter().for_each(|before| run.share_with(before));
        runs.push(run);
        start = end + 1;
    }
    Ok(runs)
}

/// `lines` is the section that has the run with this index.
fn nth_run(lines: &[u8], index: usize) -> Result<Run> {
    let mut starts =
        [0].into_iter().chain(memchr::memchr_iter(b'\n', lines).map(|end| end + 1)).skip(index % RUNS_PER_SECTION);
    let (start, end) = starts.next().zip(starts.next()).ok_or_else(damaged)?;
    run_of(&lines[start..end])
}

fn run_of(line: &[u8]) -> Result<Run> {
    let WithPlaces(mut run, places): WithPlaces<Run> = parse(line)?;
    if !places.is_empty() {
        restore_places(&mut run, &mut places.into_iter());
    }
    Ok(run)
}

fn restore_places(value: &mut impl Walk, places: &mut impl Iterator<Item = Option<String>>) {
    value.walk(&mut EachAttachmentList(|list: &mut List<Attachment>| {
        list.iter_mut().for_each(|attachment| attachment.content = content(places.next()));
    }));
}

fn content(place: Option<Option<String>>) -> Content {
    place.flatten().map_or(Content::Missing, Content::File)
}

fn inflate(bytes: &[u8], limit: u64) -> Result<Vec<u8>> {
    let mut inflated = Vec::with_capacity(bytes.len().saturating_mul(16).min(1 << 20));
    match DeflateDecoder::new(bytes).take(limit.saturating_add(1)).read_to_end(&mut inflated) {
        Ok(length) if length as u64 <= limit => Ok(inflated),
        _ => Err(damaged()),
    }
}

fn parse<T: DeserializeOwned>(bytes: &[u8]) -> Result<T> {
    str::from_utf8(bytes).ok().and_then(|text| serde_json::from_str(text).ok()).ok_or_else(damaged)
}

pub(super) fn damaged() -> Error {
    Error::new(Code::Malformed, "the stored results are cut off or damaged")
        .hint("publish them again, or restore the server's data from a backup")
}
