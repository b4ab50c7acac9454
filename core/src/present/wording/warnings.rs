//! The text of each warning, and of what went wrong outside the tests.

use alloc::{
    format,
    string::{String, ToString},
    vec::Vec,
};

use super::{counts_of, date, excerpt, list, number, other_format, plural};
use crate::model::{CommandProblem, Ending, SkipReason, Text, UnreadTrace, Verdict, Warning, WarningRecord};

/// How many characters of a message from a test runner are quoted. The JSON export has the full text.
const MAX_QUOTED_CHARS: usize = 300;

/// What went wrong outside the tests, as sentences that every output puts first. Empty if the execution ended normally
/// and has all its results.
pub fn reasons(verdict: &Verdict) -> impl Iterator<Item = String> {
    let is_waiting = verdict.gaps.iter().any(|gap| matches!(gap, Warning::WaitingForJobs { .. }));
    let own = verdict.command_problem.filter(|_| !is_waiting).map(command_problem);
    own.into_iter().chain(gaps(verdict))
}

/// Why the results are inconclusive.
pub fn gaps(verdict: &Verdict) -> impl Iterator<Item = String> {
    verdict.gaps.iter().map(warning).chain((verdict.counts.executed == 0).then(|| "No test was executed.".into()))
}

fn command_problem(command_problem: CommandProblem) -> String {
    match command_problem {
        CommandProblem::Running => "The execution has not finished.".into(),
        CommandProblem::Cancelled => "The execution was cancelled.".into(),
        CommandProblem::Timeout => "The execution ran past its deadline.".into(),
        CommandProblem::Aborted => "The test command could not start, or was killed.".into(),
        CommandProblem::Exited { code, left_results } => {
            let rest = if left_results { "although no test failed" } else { "and left no readable results" };
            format!("The test command exited with status {code}, {rest}.")
        }
    }
}

/// `2 of 3 jobs`
pub fn jobs(found: u64, expected: Option<u64>) -> String {
    expected.map_or(plural(found, "job"), |expected| format!("{} of {}", number(found), plural(expected, "job")))
}

pub fn warning(warning: &Warning) -> String {
    match warning {
        Warning::Unreadable { file, line, cause } => {
            let line = line.map(|line| format!(" (line {line})")).unwrap_or_default();
            format!("{file} could not be read: {cause}{line}.")
        }
        Warning::UnreadFormat { file, format, option, failed } => {
            let (news, advice) =
                (if *failed { "a failure, or is cut off" } else { "no failure" }, other_format(option.as_deref()));
            format!(
                "{file} is {format}, which is not read. It shows {news}. To count its tests, {advice}. To leave it out, give --ignore."
            )
        }
        Warning::MissingShards { found, expected } => format!("Only {found} of {expected} expected shards were read."),
        Warning::OneShard { number, total } => format!("These are the results of shard {number} of {total} alone."),
        Warning::OnlyTraces => {
            "The input has only traces, which may not cover every test. Give Playwright's report too.".into()
        }
        Warning::UnreadTraces { reason, file, more } => {
            let what = match reason {
                UnreadTrace::Damaged | UnreadTrace::NoTrace => "No steps were taken from a trace that is damaged",
                UnreadTrace::TooLarge => "No steps were taken from a trace that unpacks to more than the limit",
                UnreadTrace::UnknownVersion => "No steps were taken from a trace of an unknown version",
                UnreadTrace::OtherRun => "No steps were taken from a trace of another run",
            };
            format!("{what}: {file}{}.", and_more(*more))
        }
        Warning::FramesWithheld { test, more } => {
            format!("Frames that may show a secret are left out of “{test}”{}.", and_more(*more))
        }
        Warning::TracesPastLimit { limit_mib } => {
            format!(
                "The attachments are larger than the limit of {limit_mib} MiB, so of the traces only the steps and frames were kept."
            )
        }
        Warning::MissingTests { found, expected } => {
            format!("Only {found} of at least {expected} expected tests were executed.")
        }
        Warning::MissingJobs { found, expected } => {
            format!("Only {} published results.", jobs(*found, Some(*expected)))
        }
        Warning::WaitingForJobs { found, expected } => {
            format!("The execution has not finished: it has the results of {}.", jobs(*found, *expected))
        }
        Warning::JobCutOff { job } => format!("The job {job} began to publish, and its results never came."),
        Warning::StatedFailures { file, suite, stated, shown, quote } => {
            let shown = if *shown == 0 { "none".into() } else { format!("only {}", number(*shown)) };
            let stated = plural(*stated, "failure");
            format!("{file} states {stated}{}, and its tests show {shown}{}", in_suite(suite), quoted(quote))
        }
        Warning::StatedTests { file, suite, stated, shown } => {
            format!("{file} states {}{}, and lists {}.", plural(*stated, "test"), in_suite(suite), number(*shown))
        }
        Warning::RunnerError { file, quote } => format!("{file} reports a failure outside the tests{}", quoted(quote)),
        Warning::Interrupted { file } => format!("{file} shows that the run was stopped before its end."),
        Warning::FlakyForbidden { file, tests } => {
            format!("{file} has {}, and the runner was set to fail on those.", plural(*tests, "flaky test"))
        }
        Warning::PartCrashed { file, ending, exit_code } => match (ending, exit_code) {
            (Ending::Timeout, _) => format!("The tests of {file} ran past their deadline."),
            (Ending::Cancelled, _) => format!("The tests of {file} were cancelled."),
            (Ending::Finished, Some(code)) => {
                format!("The test command of {file} exited with status {code}, although none of its tests failed.")
            }
            _ => format!("The test command of {file} could not start, or was killed."),
        },
        Warning::DifferentReleases { releases } => {
            format!("The jobs state different releases: {}.", list(releases.iter().map(Text::to_string), 0))
        }
        Warning::MarkedInconclusive => "The results are marked as inconclusive.".into(),
        Warning::CauseWithheld => "Some results are missing.".into(),
        Warning::EarlierExport { file, tests, beside_originals } => {
            let advice = match beside_originals {
                true => "Remove it or, if it is of this run, give it as an input from another folder",
                false => "If it is not of this run, remove it",
            };
            format!("{file} is an earlier export, and adds {}. {advice}.", plural(*tests, "test"))
        }
        Warning::Disagreement { file, test, more } => {
            format!("{file} and another file disagree on “{test}”{}. The failure counts.", and_more(*more))
        }
        Warning::Skipped { reason, files, more } => {
            let what = match reason {
                SkipReason::LinkOrDevice => "Skipped as a link or device",
                SkipReason::UnsafePath => "Skipped as a path that is absolute, holds .. or is too long",
                SkipReason::OlderThanRun => "Not counted, as it is older than the run",
                SkipReason::Ignored => "Left out, as asked",
                SkipReason::UnopenedArchive => "Not searched for results, as it could not be opened",
            };
            format!("{what}: {}{}.", files.iter().map(Text::as_str).collect::<Vec<_>>().join(", "), and_more(*more))
        }
        Warning::DamagedText { file, encoding } => {
            format!("{file}: some bytes are not {encoding} and are shown as \u{FFFD}.")
        }
        Warning::UnreadableDuration { text } => {
            format!("The time “{text}” is not a number of seconds, so that test has no duration.")
        }
        Warning::AmbiguousDuration { text } => {
            format!("The comma in the time “{text}” could mark thousands. It is read as a decimal comma.")
        }
        Warning::StartsInFuture => {
            "The start names no time zone, and in UTC it lies after the import. Name its zone with --input-tz.".into()
        }
        Warning::TooManyFixtures => "The fixtures of the Allure results are too many to show beside every test.".into(),
        Warning::MissingAttachments { file, more: 0 } => format!("The attachment {file} is not in the input."),
        Warning::MissingAttachments { file, more } => {
            format!("The attachment {file}{} are not in the input.", and_more(*more))
        }
        Warning::UnreadableAttachments { file, count } => {
            format!("{} could not be read or masked, such as {file}.", plural(*count, "attachment"))
        }
        Warning::UnmaskableFiles { file, count } => {
            let files = plural(*count, "file");
            format!(
                "Not sent: {files} that no test attached and that cannot be masked, such as {file}. See --with-unmasked."
            )
        }
        Warning::AttachmentsPastLimit { limit_mib } => {
            format!("The attachments are larger than the limit of {limit_mib} MiB, so only the results were kept.")
        }
        Warning::AttachmentsRefused { cause } => format!("Only the results were kept: {cause}."),
        Warning::NotInBundle { file } => format!("{file} could not be put in the bundle."),
        Warning::ImageMissing { file } => format!("The image {file} is not in the input, so it is not shown."),
        Warning::ImageDamaged { file } => {
            format!("The image {file} is damaged, or is not a PNG, JPEG, GIF or WebP file, so it is not shown.")
        }
        Warning::ImageTooLarge { file, max_pixels } => {
            format!("The image {file} has more than {} million pixels, so it is not shown.", max_pixels / 1_000_000)
        }
        Warning::StyleSheetAddress { url } => {
            format!("The style sheet asks for {url}, but a print loads only `data:` URLs.")
        }
        Warning::CommandNotStarted { program, cause } => format!("{program} could not be run: {cause}."),
        Warning::AlreadyPublished => {
            "The server has these results already, and keeps the files that it has. To replace them, delete it first."
                .into()
        }
        Warning::PrivateTests { counts } => {
            format!("{}. Only their owner sees more.", counts_of(counts, "private test"))
        }
        Warning::AttachmentsExpired { day } => format!("The attachments expired on {}.", date(&day.0)),
        Warning::LogExpired { day } => format!("The log expired on {}.", date(&day.0)),
        Warning::Sentence { message, .. } => message.to_string(),
    }
}

fn in_suite(suite: &Option<Text>) -> String {
    suite.as_ref().map(|suite| format!(" in “{}”", excerpt(suite, 80))).unwrap_or_default()
}

/// The end of a sentence: a colon and the quote, or else a full stop.
fn quoted(quote: &Option<Text>) -> String {
    quote.as_ref().map_or(".".into(), |quote| format!(": {}", excerpt(quote, MAX_QUOTED_CHARS)))
}

fn and_more(more: u64) -> String {
    if more == 0 { String::new() } else { format!(" and {} more", number(more)) }
}

/// The warnings with their messages, in the form that the JSON export uses.
pub fn records<'a>(warnings: impl IntoIterator<Item = &'a Warning>) -> Vec<WarningRecord> {
    warnings.into_iter().map(|one| WarningRecord::new(one, Some(warning(one).into()))).collect()
}
