//! Prints summaries, warnings and errors. Write errors are ignored, because a closed terminal is no reason to fail.

use std::{collections::BTreeMap, fmt::Write as _, io::Write as _};

use anstyle::{AnsiColor, Style};
use testprint_core::{
    Conclusions, Error, Report, Zone,
    analysis::{Breakdown, Explanation},
    management::{ManagementReport, Sums},
    model::{ExecutionStatus, Run, Source, SourceState, Text, Warning},
    release::{Recommendation, ReleaseReport, of_requirements},
    requirements::{DeviationState, Matrix},
    wording::{self, Comparison, ListedFailure},
};

use crate::output::Outputs;

pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();
pub const RED: Style = AnsiColor::Red.on_default().bold();
pub const GREEN: Style = AnsiColor::Green.on_default().bold();
pub const YELLOW: Style = AnsiColor::Yellow.on_default().bold();

/// The maximum number of items shown in a list.
const MAX_LISTED: usize = 10;

pub fn error(error: &Error) {
    // An error may quote a file, which may hold terminal codes.
    let mut text = format!("{RED}error:{RED:#} {}\n", escape_ci_commands(&Text::from(error.to_string())));
    if let Some(hint) = &error.hint {
        _ = writeln!(text, "{BOLD} next:{BOLD:#} {}", escape_ci_commands(&Text::new(hint)));
    }
    _ = anstream::stderr().write_all(text.as_bytes());
}

pub fn warnings<'a>(warnings: impl IntoIterator<Item = &'a Warning>) {
    warn(warnings.into_iter().map(|warning| wording::ENGLISH.warning(warning)));
}

pub fn no_catalogue(language: &str) {
    warning(&format!("There is no catalogue for the language `{language}`, so the reports are in English."));
}

pub fn warning(sentence: &str) {
    warn([sentence.into()].into_iter());
}

fn warn(sentences: impl Iterator<Item = String>) {
    let mut text = String::new();
    list(&mut text, sentences, |sentence| format!("{YELLOW}warning:{YELLOW:#} {}", one_line(&sentence, 400)));
    _ = anstream::stderr().write_all(text.as_bytes());
}

pub fn execution(
    report: &Report,
    only: Option<usize>,
    Conclusions { matrix, changes }: Conclusions,
    zone: Zone,
    output_warnings: &[Warning],
    outputs: &Outputs,
) {
    let (execution, verdict) = (report.execution(), report.verdict());
    warnings(execution.warnings.iter().chain(output_warnings));

    let runs = only.map_or(&execution.runs[..], |index| &execution.runs[index..=index]);
    let mut text = String::new();
    let (style, status, title, duration) = match runs {
        [run] if only.is_some() => {
            let style = if run.status.is_passing() {
                GREEN
            } else if run.status.is_failing() {
                RED
            } else {
                YELLOW
            };
            (style, run.status.as_str(), run.title(), run.duration)
        }
        _ if verdict.gate() == 0 && matrix.is_some_and(Matrix::blocks) => {
            (RED, "not verified", execution.labels.name().into(), execution.duration)
        }
        _ => {
            let style = match verdict.status {
                ExecutionStatus::Passed => GREEN,
                ExecutionStatus::Failed => RED,
                _ => YELLOW,
            };
            (style, wording::verdict(verdict), execution.labels.name().into(), execution.duration)
        }
    };
    _ = writeln!(text, "{style}{}{style:#}  {BOLD}{}{BOLD:#}", status.to_uppercase(), one_line(&title, 160));
    list(&mut text, wording::reasons(verdict), |reason| format!("{YELLOW}!{YELLOW:#} {}", one_line(&reason, 400)));
    let duration = duration.map(|duration| format!(" in {}", wording::ENGLISH.duration(duration))).unwrap_or_default();
    _ = writeln!(text, "{}{duration}", wording::total_and_breakdown(&Breakdown::of_runs(runs), "test"));

    if let Some(changes) = changes.filter(|_| only.is_none()) {
        self::changes(&mut text, &Comparison::of(changes, verdict, zone, true));
    } else {
        let failures = runs.iter().flat_map(Run::results).filter(|result| result.status.is_failing());
        list(&mut text, failures, |result| {
            let why = result.failure.map(|failure| Explanation::of(failure, result.steps));
            let why = why.and_then(|why| wording::ENGLISH.explanation(&why, why.message));
            test_line(RED, result.status.as_str(), &result.title(), why.as_deref())
        });
    }

    if let Some(matrix) = matrix {
        _ = writeln!(text, "{}", wording::ENGLISH.verified_share(matrix));
        let worded =
            |blockers| of_requirements(matrix, blockers).filter_map(|one| wording::ENGLISH.requirement_finding(&one));
        match matrix.gates {
            true => findings(&mut text, worded(true), worded(false)),
            false => text
                .push_str("The list of the settings gates only a release. To gate on it here, give --requirements.\n"),
        }
        warn(wording::ENGLISH.needless_reasons(matrix).into_iter());
    }

    if execution.sources.len() > 1 {
        for (state, label) in [(SourceState::Read, "Read"), (SourceState::Duplicate, "Duplicate")] {
            list(&mut text, sources(&execution.sources, state), |line| {
                format!("{DIM}{label}{DIM:#} {}", one_line(&line, 160))
            });
        }
    }
    print(text, outputs);
}

pub fn changes(text: &mut String, Comparison { counts, notes, failures, more, .. }: &Comparison) {
    _ = writeln!(text, "{BOLD}{}{BOLD:#}", one_line(counts, 400));
    notes.iter().for_each(|note| _ = writeln!(text, "{}", one_line(note, 400)));
    for ListedFailure { is_new, label, title, reason } in failures {
        let style = if *is_new { RED } else { YELLOW };
        _ = writeln!(text, "{}", test_line(style, &one_line(label, 40), title, reason.as_deref()));
    }
    // Only private tests are left out of a list that has room.
    and_more(text, if failures.is_empty() { 0 } else { *more });
}

fn test_line(style: Style, label: &str, title: &str, reason: Option<&str>) -> String {
    let reason = reason.map(|reason| format!(": {DIM}{}{DIM:#}", one_line(reason, 120)));
    format!("  {style}{label}{style:#}  {}{}", one_line(title, 120), reason.unwrap_or_default())
}

/// Lists the result files in `state` by path. Many files of one format are summarised in one line.
fn sources(sources: &[Source], state: SourceState) -> Vec<String> {
    let mut formats: BTreeMap<_, Vec<&str>> = BTreeMap::new();
    for source in sources.iter().filter(|source| source.state == state) {
        formats.entry(source.format.as_deref().unwrap_or("result")).or_default().push(&source.path);
    }
    let lines = formats.into_iter().flat_map(|(format, paths)| {
        if paths.len() <= 4 {
            return paths.into_iter().map(String::from).collect();
        }
        let folders = paths[0].rmatch_indices('/').map(|(slash, _)| &paths[0][..=slash]);
        let shared = folders.into_iter().find(|folder| paths.iter().all(|path| path.starts_with(folder)));
        let place = shared.map(|folder| format!(" in {folder}")).unwrap_or_default();
        vec![format!("{}{place}", wording::plural(paths.len() as u64, &format!("{format} file")))]
    });
    lines.collect()
}

pub fn release(report: &ReleaseReport, zone: Zone, output_warnings: &[Warning], outputs: &Outputs) {
    warn(wording::ENGLISH.release_notes(report));
    let unused = report.matrix.deviations.iter().filter(|deviation| deviation.state == DeviationState::Unused);
    warn(unused.map(|deviation| format!("The known issue for “{}” matches no failure.", deviation.issue.test)));
    warn(wording::ENGLISH.needless_reasons(&report.matrix).into_iter());
    warnings(output_warnings);
    let style = match report.recommendation {
        Recommendation::NoGo => RED,
        Recommendation::GoWithRisks => YELLOW,
        Recommendation::Go => GREEN,
    };
    let against = report.previous.as_ref().map_or("no earlier release to compare with".into(), |previous| {
        format!("compared with {}", one_line(previous, 80))
    });
    let (label, release) = (report.recommendation.label(), one_line(&report.release, 80));
    let mut text = format!("{style}{label}{style:#}  {BOLD}{release}{BOLD:#}, {against}\n");
    let executions = wording::plural(report.executions.len() as u64, "execution");
    _ = writeln!(text, "{} in {executions}", wording::total_and_breakdown(&report.breakdown(), "test"));
    if report.matrix.has_list() {
        _ = writeln!(text, "{}", wording::ENGLISH.verified_share(&report.matrix));
    }
    let worded = |finding| wording::ENGLISH.finding(finding, report, zone);
    findings(&mut text, report.blockers.iter().map(worded), report.risks.iter().map(worded));
    if let Some(failing) = report.failing.iter().find(|failing| !failing.covered) {
        text.push_str("To accept a failure as a risk, add a known issue like this to testprint.toml:\n");
        let entry = wording::known_issue_entry(&failing.test.test, failing.evidence.explanation().message);
        entry.lines().for_each(|line| _ = writeln!(text, "  {DIM}{line}{DIM:#}"));
    }
    print(text, outputs);
}

fn findings(text: &mut String, blockers: impl Iterator<Item = String>, risks: impl Iterator<Item = String>) {
    list(text, blockers, |finding| format!("  {RED}blocker{RED:#}  {}", one_line(&finding, 400)));
    list(text, risks, |finding| format!("  {YELLOW}risk   {YELLOW:#}  {}", one_line(&finding, 400)));
}

pub fn management(report: &ManagementReport, output_warnings: &[Warning], outputs: &Outputs) {
    warn(wording::ENGLISH.repeated(&report.repeated));
    warnings(output_warnings);
    let Sums { executions, incomplete, counts, .. } = report.totals;
    let period = wording::ENGLISH.period(report.from, report.to);
    let mut text = format!("{BOLD}{period}{BOLD:#}  {}\n", wording::plural(executions, "execution"));
    if let Some(names) = report.edited() {
        _ = writeln!(text, "{YELLOW}!{YELLOW:#} {}", wording::ENGLISH.edited_exports(&names));
    }
    if incomplete > 0 {
        _ = writeln!(text, "{YELLOW}!{YELLOW:#} {} with incomplete results", wording::plural(incomplete, "execution"));
    }
    if let Some(rate) = counts.pass_rate {
        _ = writeln!(text, "{}; pass rate {rate}%", wording::total_and_breakdown(&report.breakdown(), "result"));
    }
    print(text, outputs);
}

/// Appends the list of written files to `text` and prints it, to standard error if an output uses standard output.
pub fn print(mut text: String, outputs: &Outputs) {
    for file in outputs.files() {
        _ = writeln!(text, "{DIM}Wrote{DIM:#} {}", file.display());
    }
    print_before(&text, outputs);
}

/// Like [`print`], before the outputs are written.
pub fn print_before(text: &str, outputs: &Outputs) {
    _ = if outputs.uses_stdout() {
        anstream::stderr().write_all(text.as_bytes())
    } else {
        anstream::stdout().write_all(text.as_bytes())
    };
}

pub fn list<T>(text: &mut String, items: impl IntoIterator<Item = T>, line: impl Fn(T) -> String) {
    let mut items = items.into_iter();
    for item in items.by_ref().take(MAX_LISTED) {
        _ = writeln!(text, "{}", line(item));
    }
    and_more(text, items.count() as u64);
}

fn and_more(text: &mut String, more: u64) {
    if more > 0 {
        _ = writeln!(text, "  {DIM}and {} more{DIM:#}", wording::number(more));
    }
}

/// Makes users' text safe for a terminal and for a CI system's log.
pub fn one_line(text: &str, length: usize) -> String {
    escape_ci_commands(&wording::excerpt(&Text::new(text), length))
}

/// Breaks up `::` at the start of a line, `##[` and `##vso[` in users' text, which CI systems would run as commands.
fn escape_ci_commands(text: &str) -> String {
    let line =
        |line: &str| if line.trim_start().starts_with("::") { line.replacen("::", ": :", 1) } else { line.into() };
    text.split_inclusive('\n').map(line).collect::<String>().replace("##", "# #").replace("##", "# #")
}
