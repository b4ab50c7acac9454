//! Result files in unsupported formats. They contribute no tests, but a failure in one must still be reported.

mod failure_markers;
mod formats;
#[cfg(test)]
#[cfg(all(feature = "xml", feature = "archive"))]
mod tests;

use alloc::format;

use self::formats::FORMATS;
use crate::{
    base::{Code, Error, phrases},
    ingest::syntax::Outline,
    model::{Ending, Execution, Text, Warning},
};

#[derive(Debug)]
struct Format {
    /// A noun phrase that completes “the file is …”.
    name: &'static str,
    signature: Signature,
    /// Text that only a file with a failure contains, in the syntax of [`failure_markers::has`].
    failure_markers: &'static [&'static str],
    /// Detects failures that no marker shows, such as a missing end.
    has_failed: fn(&str) -> bool,
    /// The runner's command-line option for writing a supported format.
    option: Option<&'static str>,
    role: Role,
}

#[derive(Debug)]
enum Signature {
    /// The root element is one of these, each `root` or `root/first-child`.
    Root(&'static [&'static str]),
    /// The top object has all of these keys. In a file of JSON lines, that is the first line.
    Keys(&'static [&'static str]),
    /// A custom test of the outline and the start of the text.
    Other(fn(&Outline, &str) -> bool),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Role {
    /// A runner's results. They may contain tests that no other file has.
    Results,
    /// A file that only looks like results. It is ignored unless it shows a failure.
    Lookalike,
    /// A log or a summary that accompanies supported results. Any failing test explains a failure in it.
    Summary,
    /// Playwright writes this in addition to its reports. Any failing test explains a failure in it.
    PlaywrightStatus,
}

/// A file in a known but unsupported format.
#[derive(Clone, Copy, Debug)]
pub struct UnreadFile {
    format: &'static Format,
    failed: bool,
}

impl UnreadFile {
    pub fn find(outline: &Outline, text: &str) -> Option<Self> {
        let mut found = matching(outline).map(|format| {
            let failed = format.failure_markers.iter().any(|marker| failure_markers::has(text, marker))
                || (format.has_failed)(text);
            let is_cut_off = || format.role == Role::Results && failure_markers::is_cut_off(outline, text);
            Self { format, failed: failed || is_cut_off() }
        });
        found.find(|file| file.failed || file.format.role != Role::Lookalike)
    }

    /// Like [`Self::find`], from the start of a file only. It does not look for failures.
    #[cfg(feature = "std")]
    pub fn find_by_start(outline: &Outline) -> Option<Self> {
        matching(outline).find(|format| format.role != Role::Lookalike).map(|format| Self { format, failed: false })
    }

    pub fn lists_tests(self) -> bool {
        !matches!(self.format.role, Role::Summary | Role::PlaywrightStatus)
    }

    /// Whether this file shows that the job which wrote its folder finished. A log does not, because it can stop
    /// anywhere.
    #[cfg(feature = "std")]
    pub fn shows_job_finished(self) -> bool {
        self.format.role != Role::Summary
    }

    /// The error to report if the input has no supported result file.
    pub fn error(self) -> Error {
        Error::new(Code::UnknownFormat, format!("the file is {}, which is not read", self.format.name))
            .hint(phrases::other_format(self.format.option))
    }

    /// The warning to add to `execution`, which was read from the other files, if one is needed.
    pub fn warning(self, file: Text, execution: &Execution) -> Option<Warning> {
        let Self { format: Format { name, option, role, .. }, failed } = self;
        if matches!(role, Role::Results | Role::Lookalike) {
            return Some(Warning::UnreadFormat { file, format: (*name).into(), option: option.map(Text::new), failed });
        }
        let is_explained = || {
            execution.ending != Ending::Finished
                || execution.warnings.iter().any(Warning::is_inconclusive)
                || execution.runs.iter().any(|run| run.status.is_failing())
        };
        (failed && !is_explained()).then_some(Warning::RunnerError { file, quote: None })
    }
}

fn matching<'a>(outline: &'a Outline) -> impl Iterator<Item = &'static Format> + 'a {
    FORMATS.iter().filter(move |format| match format.signature {
        Signature::Root(roots) => roots.iter().any(|names| {
            let (root, child) = names.split_once('/').map_or((*names, None), |(root, child)| (root, Some(child)));
            outline.root.as_deref() == Some(root) && child.is_none_or(|_| outline.first_child.as_deref() == child)
        }),
        Signature::Keys(keys) => keys.iter().all(|key| outline.has(key)),
        Signature::Other(detect) => detect(outline, outline.head),
    })
}
