//! Playwright's traces. One is a zip with the steps of an attempt, the calls to the browser, and a film of each page.

mod actions;
mod events;
mod frames;
mod locator;

use std::{
    io::{Cursor, Read},
    mem::take,
};

use xxhash_rust::xxh3::xxh3_128;
use zip::ZipArchive;

use self::{events::Events, frames::Film};
use super::{identify, outcome};
use crate::{
    base::settings::Limits,
    ingest::formats::{
        Format, Parser,
        shared::{attempts, steps},
    },
    model::{Attachment, Attempt, Content, Duration, Run, StepStatus, Text, Timestamp, UnreadTrace, file_name},
};

/// A trace is a zip, so it is found among the archives, and no file's text is detected as one.
pub const FORMAT: Format = Format::new("playwright-trace", |_| false, Parser::Absent);

/// No frame or screenshot in a trace is larger, whatever the zip declares.
const MAX_PICTURE: u64 = 32 << 20;

pub struct Trace<'a> {
    zip: ZipArchive<Cursor<&'a [u8]>>,
    size: u64,
    events: Events,
}

impl<'a> Trace<'a> {
    /// Unpacks the events, and nothing else.
    pub fn open(bytes: &'a [u8], limits: &Limits) -> Result<Self, UnreadTrace> {
        let mut zip = ZipArchive::new(Cursor::new(bytes)).map_err(|_| UnreadTrace::Damaged)?;
        let events = Events::read(&mut zip, bytes.len() as u64, limits)?;
        Ok(Self { zip, size: bytes.len() as u64, events })
    }

    pub fn has_failed(&self) -> bool {
        !self.events.errors.is_empty()
    }

    /// Whether nothing happened in the browser, and nothing failed.
    pub fn is_empty(&self) -> bool {
        self.events.calls.is_empty() && !self.has_failed()
    }

    /// The start of the attempt. Only the test runner records it.
    pub fn started_at(&self) -> Option<Timestamp> {
        Timestamp::from_millis(self.events.started_at? as i64)
    }

    /// The attempt as far as the trace tells it, without steps.
    pub fn attempt(&mut self) -> Attempt {
        let status = if self.has_failed() { "failed" } else { "passed" };
        let ends = self.events.steps.iter().filter_map(|step| step.end).reduce(f64::max);
        let duration = ends.zip(self.events.steps.first()).map(|(end, first)| end - first.start);
        Attempt {
            started_at: self.started_at(),
            duration: duration.and_then(|millis| Duration::from_millis(millis.round())),
            stdout: self.events.output[0].text(),
            stderr: self.events.output[1].text(),
            ..outcome::attempt(Some(status), "passed", outcome::first_failure(self.events.errors.iter().cloned()))
        }
    }

    /// The test of a trace that no report refers to. The trace is its attachment, at the path `file`. `None` if the
    /// test was skipped.
    pub fn into_run(mut self, file: &str) -> Option<Run> {
        if self.events.title.is_none() && self.is_empty() {
            return None;
        }
        // `shop.spec.js:26 › orders › adds up`
        let title = self.events.title.take().unwrap_or_else(|| file_name(file).into());
        let mut run = match title.split_once(" › ").and_then(|(place, rest)| Some((place.rsplit_once(':')?.0, rest)))
        {
            Some((source, titles)) => identify(source, [titles], self.events.browser.as_deref()),
            None => Run { name: title, ..Run::default() },
        };
        // A script's trace has no outcome. An error in its last call is what ended it.
        let last_error = self.events.calls.last().and_then(|call| call.action.error.clone());
        self.events.errors.extend(last_error.filter(|_| self.events.steps.is_empty()));
        let mut attempt = self.attempt();
        attempt.attachments.push(Attachment {
            name: Some("trace".into()),
            size: Some(self.size),
            content: Content::File(file.into()),
            ..Attachment::at(file)
        });
        attempts::swap_own_attempt(&mut run, &mut attempt);
        Some(run)
    }

    /// Replaces the steps of `attempt` with those of the trace, each with its frame. `path` is the trace's path in the
    /// tree. With `is_alone`, no report has the test's screenshots, so the trace's copies are used.
    ///
    /// Returns whether frames were withheld because they may show a secret.
    pub fn replace_steps(mut self, attempt: &mut Attempt, path: &str, is_alone: bool) -> bool {
        if self.events.steps.is_empty() {
            // The trace was started by hand, and not by the test runner.
            if !attempt.steps.is_empty() {
                return false;
            }
            self.events.steps = self.events.calls.iter().map(|call| call.action.clone()).collect();
        }
        let mut own = Vec::new();
        steps::each_mut(&mut attempt.steps, &mut |step| own.extend(take(&mut step.attachments)));
        own.extend(take(&mut attempt.attachments));
        let Self { zip, events, .. } = &mut self;
        for file in events.steps.iter().flat_map(|step| &step.attachments).filter(|_| is_alone) {
            let found = file.entry().and_then(|entry| picture(zip, path, &entry, file.content_type.as_deref()?));
            own.extend(found.map(|(picture, _)| Attachment { name: file.name.clone(), ..picture }));
        }
        attempt.attachments = own.into();

        let (film, mut shown) = (Film::new(events), Vec::new());
        // The whole trace is searched for secrets later, as an attachment.
        actions::list(events, attempt.status.is_failing()).finish(attempt, &mut |index, step| {
            let has_failed = step.status == StepStatus::Fail;
            let has_screenshot = step.attachments.iter().any(Attachment::is_image);
            let frame = film.frame_for(&events.steps[index], has_failed).filter(|_| !has_screenshot);
            shown.push(
                frame.and_then(|frame| picture(zip, path, &frame.entry, "image/jpeg")).map(|it| (it, has_failed)),
            );
        });
        drop_repeats(&mut shown);
        let mut shown = shown.into_iter();
        steps::each_mut(&mut attempt.steps, &mut |step| {
            if let Some(((frame, _), _)) = step.steps.is_empty().then(|| shown.next()).flatten().flatten() {
                step.attachments.push(Attachment { name: Some("frame".into()), from_trace: true, ..frame });
            }
        });
        film.withholds_frames()
    }
}

/// A picture with its checksum, and whether its step failed.
type Shown = Option<((Attachment, u32), bool)>;

/// Keeps one of each run of equal frames: that of the step which failed, or else the first.
fn drop_repeats(shown: &mut [Shown]) {
    let mut last: Option<usize> = None;
    for index in 0..shown.len() {
        let key = |at: usize| shown[at].as_ref().map(|((frame, checksum), _)| (frame.size, *checksum));
        let Some((_, has_failed)) = shown[index] else { continue };
        match last.filter(|last| key(*last) == key(index)) {
            Some(_) if !has_failed => shown[index] = None,
            Some(earlier) if shown[earlier].as_ref().is_some_and(|(_, has_failed)| !has_failed) => {
                (shown[earlier], last) = (None, Some(index));
            }
            _ => last = Some(index),
        }
    }
}

/// A reference to a picture in the trace at `path`, with its checksum. The picture stays packed until it is shown.
fn picture(zip: &ZipArchive<Cursor<&[u8]>>, path: &str, entry: &str, media_type: &str) -> Option<(Attachment, u32)> {
    let data = zip.by_index_data(zip.index_for_name(entry)?).ok()?;
    let extension = media_type.strip_prefix("image/")?;
    let picture = Attachment {
        media_type: Text::trimmed(media_type),
        // A frame is named after its page and time. Two traces may have one screenshot, and then differ in length.
        path: Some(
            format!(
                "frames/{:032x}.{extension}",
                xxh3_128(format!("{entry} {}", zip.central_directory_start()).as_bytes())
            )
            .into(),
        ),
        size: Some(data.size()),
        content: Content::File(format!("{path}{SEPARATOR}{entry}")),
        ..Attachment::default()
    };
    (picture.is_image() && data.size() <= MAX_PICTURE).then(|| (picture, data.crc32()))
}

/// Stands between a trace's path and an entry's name. No path in a tree has it.
const SEPARATOR: &str = "//";

/// The trace and the entry that the path of a frame names.
pub fn split_path(path: &str) -> Option<(&str, &str)> {
    path.split_once(SEPARATOR)
}

/// Unpacks the picture that [`split_path`] has named.
pub fn unpack_picture<R: Read + std::io::Seek>(zip: &mut ZipArchive<R>, entry: &str) -> Option<Vec<u8>> {
    let entry = zip.by_name(entry).ok()?;
    let mut bytes = Vec::with_capacity(entry.size().min(MAX_PICTURE) as usize);
    entry.take(MAX_PICTURE).read_to_end(&mut bytes).ok()?;
    Some(bytes)
}
