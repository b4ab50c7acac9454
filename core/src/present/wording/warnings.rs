//! The text of each warning, and of what went wrong outside the tests.

use alloc::{
    format,
    string::{String, ToString},
    vec::Vec,
};

use super::excerpt;
use crate::{
    model::{CommandProblem, Ending, SkipReason, Text, UnreadTrace, Verdict, Warning, WarningRecord},
    present::language::{ENGLISH, Language, say, say_count},
};

/// How many characters of a message from a test runner are quoted. The JSON export has the full text.
const MAX_QUOTED_CHARS: usize = 300;

/// [`Language::reasons`] in English.
pub fn reasons(verdict: &Verdict) -> impl Iterator<Item = String> {
    ENGLISH.reasons(verdict)
}

/// The warnings with their messages, in the form that the JSON export uses.
pub fn records<'a>(warnings: impl IntoIterator<Item = &'a Warning>) -> Vec<WarningRecord> {
    warnings.into_iter().map(|one| WarningRecord::new(one, Some(ENGLISH.warning(one).into()))).collect()
}

impl Language {
    /// What went wrong outside the tests, as sentences that every output puts first. Empty if the execution ended
    /// normally and has all its results.
    pub fn reasons(&self, verdict: &Verdict) -> impl Iterator<Item = String> {
        let is_waiting = verdict.gaps.iter().any(|gap| matches!(gap, Warning::WaitingForJobs { .. }));
        let own = verdict.command_problem.filter(|_| !is_waiting).map(|problem| self.command_problem(problem));
        let mut reasons: Vec<_> = self.gaps(verdict).collect();
        let edits = verdict.gaps.iter().take_while(|gap| gap.is_edit()).count();
        reasons.splice(edits..edits, own);
        reasons.into_iter()
    }

    /// Why the results are inconclusive.
    pub fn gaps(&self, verdict: &Verdict) -> impl Iterator<Item = String> {
        let nothing = (verdict.counts.executed == 0).then(|| self.get("No test was executed.").into());
        verdict.gaps.iter().map(|gap| self.warning(gap)).chain(nothing)
    }

    fn command_problem(&self, command_problem: CommandProblem) -> String {
        match command_problem {
            CommandProblem::Running => say!(self, "The execution has not finished."),
            CommandProblem::Cancelled => say!(self, "The execution was cancelled."),
            CommandProblem::Timeout => say!(self, "The execution ran past its deadline."),
            CommandProblem::Aborted => say!(self, "The test command could not start, or was killed."),
            CommandProblem::Exited { code, left_results: true } => {
                say!(self, "The test command exited with status {code}, although no test failed.", code)
            }
            CommandProblem::Exited { code, left_results: false } => {
                say!(self, "The test command exited with status {code}, and left no readable results.", code)
            }
        }
    }

    /// `2 of 3 jobs`
    pub fn jobs(&self, found: u64, expected: Option<u64>) -> String {
        match expected {
            Some(expected) => say_count!(
                self,
                expected,
                "{found} of {count} job",
                "{found} of {count} jobs",
                found = self.number(found)
            ),
            None => say_count!(self, found, "{count} job", "{count} jobs"),
        }
    }

    pub fn warning(&self, warning: &Warning) -> String {
        match warning {
            Warning::Unreadable { file, line: None, cause } => say!(self, "{file} could not be read: {cause}.", file, cause),
            Warning::Unreadable { file, line: Some(line), cause } => {
                say!(self, "{file} could not be read: {cause} (line {line}).", file, cause, line)
            }
            Warning::UnreadFormat { file, format, option, failed } => self.sentences([
                say!(self, "{file} is {format}, which is not read.", file, format),
                match failed {
                    true => say!(self, "It shows a failure, or is cut off."),
                    false => say!(self, "It shows no failure."),
                },
                match option {
                    Some(option) => say!(self, "To count its tests, have the runner write results with `{option}`.", option),
                    None => say!(self, "To count its tests, have the runner write JUnit XML."),
                },
                say!(self, "To leave it out, give --ignore."),
            ]),
            Warning::MissingShards { found, expected } => say!(self, "Only {found} of {expected} expected shards were read.", found, expected),
            Warning::OneShard { number, total } => say!(self, "These are the results of shard {number} of {total} alone.", number, total),
            Warning::OnlyTraces => {
                say!(self, "The input has only traces, which may not cover every test. Give Playwright's report too.")
            }
            Warning::UnreadTraces { reason, file, more } => self.unread_traces(reason, &self.and_more(file, *more)),
            Warning::TracesPastLimit { limit_mib } => say!(self,
                "The attachments are larger than the limit of {limit} MiB, so of the traces only the steps and frames were kept.",
                limit = limit_mib),
            Warning::MissingTests { found, expected } => {
                say!(self, "Only {found} of at least {expected} expected tests were executed.", found, expected)
            }
            Warning::MissingJobs { found, expected } => say_count!(self, *expected,
                "Only {found} of {count} job published results.", "Only {found} of {count} jobs published results.",
                found = self.number(*found)),
            Warning::WaitingForJobs { found, expected } => {
                say!(self, "The execution has not finished: it has the results of {jobs}.", jobs = self.jobs(*found, *expected))
            }
            Warning::JobCutOff { job } => say!(self, "The job {job} began to publish, and its results never came.", job),
            Warning::StatedFailures { file, suite, stated, shown, quote } => {
                self.quoted(self.stated_failures(file, suite, *stated, *shown), quote)
            }
            Warning::StatedTests { file, suite, stated, shown } => match suite {
                Some(suite) => say_count!(self, *stated,
                    "{file} states {count} test in “{suite}”, and lists {shown}.",
                    "{file} states {count} tests in “{suite}”, and lists {shown}.",
                    file, suite = excerpt(suite, 80), shown = self.number(*shown)),
                None => say_count!(self, *stated,
                    "{file} states {count} test, and lists {shown}.", "{file} states {count} tests, and lists {shown}.",
                    file, shown = self.number(*shown)),
            },
            Warning::RunnerError { file, quote } => self.quoted(say!(self, "{file} reports a failure outside the tests", file), quote),
            Warning::Interrupted { file } => say!(self, "{file} shows that the run was stopped before its end.", file),
            Warning::FlakyForbidden { file, tests } => say_count!(self, *tests,
                "{file} has {count} flaky test, and the runner was set to fail on those.",
                "{file} has {count} flaky tests, and the runner was set to fail on those.", file),
            Warning::PartCrashed { file, ending, exit_code } => match (ending, exit_code) {
                (Ending::Timeout, _) => say!(self, "The tests of {file} ran past their deadline.", file),
                (Ending::Cancelled, _) => say!(self, "The tests of {file} were cancelled.", file),
                (Ending::Finished, Some(code)) => {
                    say!(self, "The test command of {file} exited with status {code}, although none of its tests failed.", file, code)
                }
                _ => say!(self, "The test command of {file} could not start, or was killed.", file),
            },
            Warning::DifferentReleases { releases } => {
                say!(self, "The jobs state different releases: {releases}.", releases = self.list(releases.iter().map(Text::to_string), 0))
            }
            Warning::MarkedInconclusive => say!(self, "The results are marked as inconclusive."),
            Warning::Edited { file, attachment: None, .. } => {
                say!(self, "{file} was changed after it was exported: its content does not fit its digest.", file)
            }
            Warning::Edited { file, attachment: Some(first), more } => say!(self,
                "The bundle of {file} was changed after it was exported. Missing or different: {files}.",
                file, files = self.and_more(first, *more)),
            Warning::ReplacedAttachments { file, more } => say!(self,
                "Files beside the export are not those that it was made with, and were left out: {files}.",
                files = self.and_more(file, *more)),
            Warning::CauseWithheld => say!(self, "Some results are missing."),
            Warning::EarlierExport { file, tests, beside_originals } => self.sentences([
                say_count!(self, *tests, "{file} is an earlier export, and adds {count} test.", "{file} is an earlier export, and adds {count} tests.", file),
                match beside_originals {
                    true => say!(self, "Remove it or, if it is of this run, give it as an input from another folder."),
                    false => say!(self, "If it is not of this run, remove it."),
                },
            ]),
            Warning::FramesWithheld { test, more } => {
                let tests = self.and_more(&say!(self, "“{name}”", name = test), *more);
                say!(self, "Frames that may show a secret are left out of {tests}.", tests)
            }
            Warning::Disagreement { file, test, more } => {
                let tests = self.and_more(&say!(self, "“{name}”", name = test), *more);
                say!(self, "{file} and another file disagree on {tests}. The failure counts.", file, tests)
            }
            Warning::Skipped { reason, files, more } => {
                self.skipped_files(reason, &self.and_more(&self.with_commas(files.iter().map(Text::as_str)), *more))
            }
            Warning::DamagedText { file, encoding } => {
                say!(self, "{file}: some bytes are not {encoding} and are shown as {sign}.", file, encoding, sign = '\u{FFFD}')
            }
            Warning::UnreadableDuration { text } => {
                say!(self, "The time “{text}” is not a number of seconds, so that test has no duration.", text)
            }
            Warning::AmbiguousDuration { text } => {
                say!(self, "The comma in the time “{text}” could mark thousands. It is read as a decimal comma.", text)
            }
            Warning::StartsInFuture => {
                say!(self, "The start names no time zone, and in UTC it lies after the import. Name its zone with --input-tz.")
            }
            Warning::TooManyFixtures => say!(self, "The fixtures of the Allure results are too many to show beside every test."),
            Warning::MissingAttachments { file, more: 0 } => say!(self, "The attachment {file} is not in the input.", file),
            Warning::MissingAttachments { file, more } => say_count!(self, *more,
                "The attachment {file} and {count} more are not in the input.",
                "The attachment {file} and {count} more are not in the input.", file),
            Warning::UnreadableAttachments { file, count } => say_count!(self, *count,
                "{count} attachment could not be read or masked, such as {file}.",
                "{count} attachments could not be read or masked, such as {file}.", file),
            // Only the terminal shows these four.
            Warning::UnmaskableFiles { file, count } => {
                let files = super::plural(*count, "file");
                format!("Not sent: {files} that no test attached and that cannot be masked, such as {file}. See --with-unmasked.")
            }
            Warning::StyleSheetAddress { url } => {
                format!("The style sheet asks for {url}, but a print loads only `data:` URLs.")
            }
            Warning::NotInBundle { file } => format!("{file} could not be put in the bundle."),
            Warning::AlreadyPublished => {
                "The server has these results already, and keeps the files that it has. To replace them, delete it first."
                    .into()
            }
            Warning::AttachmentsPastLimit { limit_mib } => {
                say!(self, "The attachments are larger than the limit of {limit} MiB, so only the results were kept.", limit = limit_mib)
            }
            Warning::AttachmentsRefused { cause } => say!(self, "Only the results were kept: {cause}.", cause),
            Warning::ImageMissing { file } => say!(self, "The image {file} is not in the input, so it is not shown.", file),
            Warning::ImageDamaged { file } => {
                say!(self, "The image {file} is damaged, or is not a PNG, JPEG, GIF or WebP file, so it is not shown.", file)
            }
            Warning::ImageTooLarge { file, max_pixels } => {
                say!(self, "The image {file} has more than {millions} million pixels, so it is not shown.", file, millions = max_pixels / 1_000_000)
            }
            Warning::CommandNotStarted { program, cause } => say!(self, "{program} could not be run: {cause}.", program, cause),
            Warning::PrivateTests { counts } => {
                say!(self, "{counts}. Only their owner sees more.", counts = self.counts_after(self.private_tests(counts.total), counts))
            }
            Warning::AttachmentsExpired { day } => say!(self, "The attachments expired on {date}.", date = self.date(&day.0)),
            Warning::LogExpired { day } => say!(self, "The log expired on {date}.", date = self.date(&day.0)),
            Warning::Sentence { message, .. } => message.to_string(),
        }
    }

    fn unread_traces(&self, reason: &UnreadTrace, files: &str) -> String {
        match reason {
            UnreadTrace::Damaged | UnreadTrace::NoTrace => {
                say!(self, "No steps were taken from a trace that is damaged: {files}.", files)
            }
            UnreadTrace::TooLarge => {
                say!(self, "No steps were taken from a trace that unpacks to more than the limit: {files}.", files)
            }
            UnreadTrace::UnknownVersion => {
                say!(self, "No steps were taken from a trace of an unknown version: {files}.", files)
            }
            UnreadTrace::OtherRun => say!(self, "No steps were taken from a trace of another run: {files}.", files),
        }
    }

    fn skipped_files(&self, reason: &SkipReason, files: &str) -> String {
        match reason {
            SkipReason::LinkOrDevice => say!(self, "Skipped as a link or device: {files}.", files),
            SkipReason::UnsafePath => {
                say!(self, "Skipped as a path that is absolute, holds .. or is too long: {files}.", files)
            }
            SkipReason::OlderThanRun => say!(self, "Not counted, as it is older than the run: {files}.", files),
            SkipReason::Ignored => say!(self, "Left out, as asked: {files}.", files),
            SkipReason::UnopenedArchive => {
                say!(self, "Not searched for results, as it could not be opened: {files}.", files)
            }
        }
    }

    fn stated_failures(&self, file: &Text, suite: &Option<Text>, stated: u64, shown: u64) -> String {
        match (suite.as_ref().map(|suite| excerpt(suite, 80)), (shown > 0).then(|| self.number(shown))) {
            (None, None) => say_count!(
                self,
                stated,
                "{file} states {count} failure, and its tests show none",
                "{file} states {count} failures, and its tests show none",
                file
            ),
            (None, Some(shown)) => say_count!(
                self,
                stated,
                "{file} states {count} failure, and its tests show only {shown}",
                "{file} states {count} failures, and its tests show only {shown}",
                file,
                shown
            ),
            (Some(suite), None) => say_count!(
                self,
                stated,
                "{file} states {count} failure in “{suite}”, and its tests show none",
                "{file} states {count} failures in “{suite}”, and its tests show none",
                file,
                suite
            ),
            (Some(suite), Some(shown)) => say_count!(
                self,
                stated,
                "{file} states {count} failure in “{suite}”, and its tests show only {shown}",
                "{file} states {count} failures in “{suite}”, and its tests show only {shown}",
                file,
                suite,
                shown
            ),
        }
    }

    /// Ends a sentence with a colon and the quote, or else with a full stop.
    fn quoted(&self, sentence: String, quote: &Option<Text>) -> String {
        match quote {
            Some(quote) => say!(self, "{label}: {value}", label = sentence, value = excerpt(quote, MAX_QUOTED_CHARS)),
            None => say!(self, "{sentence}.", sentence),
        }
    }
}
