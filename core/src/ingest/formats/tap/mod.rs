//! The Test Anything Protocol, versions 12 to 14, with the subtests of Node's test runner and of node-tap.

mod diagnostics;
mod line;
#[cfg(test)]
mod tests;

use alloc::{string::String, vec::Vec};
use core::mem::take;

use self::{
    diagnostics::Diagnostics,
    line::{Directive, Line, Point},
};
use super::{
    Format, Names, Parser, Results,
    shared::{errors, stated},
};
use crate::{
    base::{Result, Settings},
    ingest::syntax::{Lines, Outline, RepeatBudget},
    model::{Caution, Execution, Run, Status, SuitePath, Text},
};

pub const FORMAT: Format = Format {
    names: Names { extensions: &["tap"], must_hold_results: |name| name.extension() == "tap", ..Names::NONE },
    ..Format::new("tap", detect, Parser::Lines(read)).uncommon()
};

/// A subtest is indented by four spaces for each level.
const INDENT: usize = 4;
const MAX_DEPTH: usize = 100;

fn detect(outline: &Outline) -> bool {
    let first = outline.head.lines().find(|line| !line.trim().is_empty() && !line.starts_with('#'));
    let starts = first.is_some_and(|first| match Line::parse(first) {
        Line::Point(point) => point.number == Some(1),
        line => matches!(line, Line::Plan(_)),
    });
    let has_version = || outline.head.lines().take(50).any(|line| line.starts_with("TAP version "));
    outline.root.is_none() && (starts || has_version())
}

/// A test point, with the lines that have followed it.
struct OpenPoint {
    point: Point,
    depth: usize,
    yaml: String,
    in_yaml: bool,
    notes: String,
}

#[derive(Default)]
struct Reader {
    execution: Execution,
    open: Option<OpenPoint>,
    /// For each depth, the index of the first run that has no parent yet. A parent comes after its subtests.
    first_runs: Vec<usize>,
    /// For each group, in order: the range of its runs, and its name.
    groups: Vec<(core::ops::Range<usize>, Text)>,
    /// The points that end with `{`, and whose subtests follow them.
    buffered: Vec<Point>,
    /// The comments, each with the index of the run after it. tape writes a test's name so, and an assertion as a point.
    headings: Vec<(usize, Text)>,
    is_tape: bool,
    points: u64,
    planned: Option<u64>,
    bytes: usize,
}

fn read(lines: &mut dyn Lines, _: &Settings) -> Result<Results> {
    let mut reader = Reader::default();
    while let Some(line) = lines.next()? {
        reader.bytes += line.len();
        reader.line(line);
    }
    reader.finish()
}

impl Reader {
    fn line(&mut self, line: &str) {
        let content = line.trim_start_matches(' ');
        let indent = line.len() - content.len();
        if let Some(open) = &mut self.open {
            let is_inside = indent > open.depth * INDENT;
            if open.in_yaml && (is_inside || content.is_empty()) {
                open.in_yaml = content.trim_end() != "..." || indent > open.depth * INDENT + INDENT - 1;
                return open.yaml.extend([line, "\n"].into_iter().filter(|_| open.in_yaml));
            } else if is_inside && content.trim_end() == "---" && open.yaml.is_empty() {
                return open.in_yaml = true;
            }
        }
        // Mocha indents an error's text by two spaces, and that text could look like anything.
        let parsed = if indent.is_multiple_of(INDENT) { Line::parse(content) } else { Line::Other };
        let depth = (indent / INDENT).min(MAX_DEPTH);
        match parsed {
            Line::Point(point) if point.opens_subtests => {
                self.close_point();
                self.buffered.push(point);
            }
            Line::Point(point) => self.open_point(point, depth),
            Line::Other if content == "}" && self.buffered.len() == depth + 1 => {
                self.buffered.pop().into_iter().for_each(|point| self.open_point(point, depth))
            }
            Line::Plan(tests) => {
                self.close_point();
                if depth == 0 {
                    self.planned = Some(self.planned.unwrap_or(0).saturating_add(tests));
                }
            }
            Line::BailOut(reason) => self.execution.warnings.push(stated::runner_error(Some(reason))),
            Line::Comment(comment) => self.comment(comment, depth),
            Line::Other => self.open.iter_mut().for_each(|open| open.notes.extend([line, "\n"])),
        }
    }

    fn comment(&mut self, comment: &str, depth: usize) {
        self.is_tape |= comment.starts_with("pass  ");
        let is_total = comment.split_once(' ').is_some_and(|(word, rest)| {
            ["tests", "pass", "fail"].contains(&word) && rest.trim().parse::<u64>().is_ok()
        });
        match &mut self.open {
            _ if is_total || comment.starts_with("Subtest") => self.close_point(),
            // Node fails the file for this only if none of its tests failed.
            _ if comment.starts_with("Error: ") && comment.contains("asynchronous activity after the test ended") => {
                self.execution.warnings.push(stated::runner_error(Some(comment)))
            }
            Some(open) if !open.point.is_ok && open.yaml.is_empty() => open.notes.extend([comment, "\n"]),
            // Node reports a missed coverage threshold after its summary.
            None if self.planned == Some(self.points) && comment.starts_with("Error: ") => {
                self.execution.warnings.push(stated::runner_error(Some(comment)))
            }
            _ if depth == 0 => {
                self.close_point();
                self.headings.push((self.execution.runs.len(), comment.into()));
            }
            _ => {}
        }
    }

    fn open_point(&mut self, point: Point, depth: usize) {
        self.close_point();
        self.points += u64::from(depth == 0);
        self.open = Some(OpenPoint { point, depth, yaml: String::new(), in_yaml: false, notes: String::new() });
    }

    fn close_point(&mut self) {
        let Some(OpenPoint { point, depth, yaml, notes, .. }) = self.open.take() else { return };
        let Execution { runs, warnings, .. } = &mut self.execution;
        let first_subtest = self.first_runs.get(depth + 1).copied();
        self.first_runs.resize(depth + 1, first_subtest.unwrap_or(runs.len()));
        let subtests = first_subtest.unwrap_or(runs.len())..runs.len();
        let mut diagnostics = Diagnostics::parse(&yaml);
        let failure = diagnostics.failure().or_else(|| errors::from_text(&notes));
        let mut run = Run { name: point.name, duration: diagnostics.duration.or(point.duration), ..Run::default() };
        match point.directive {
            Some(Directive::Skip(reason)) => (run.status, run.skip_reason) = (Status::Skipped, reason),
            Some(Directive::Todo(reason)) => {
                (run.status, run.skip_reason) = (Status::Skipped, reason.or(Some("To do".into())))
            }
            _ if !point.is_ok => (run.status, run.failure) = (Status::Failed, failure),
            Some(Directive::ExpectedFailure) => run.cautions.push(Caution::ExpectedFailure),
            None => {}
        }
        if subtests.is_empty() && !diagnostics.is_suite {
            return runs.push(run);
        }
        self.groups.push((subtests.clone(), run.name.clone()));
        // A parent is its subtests' group. It is a test only if it failed, and they do not explain that.
        if run.status == Status::Skipped {
            runs[subtests].iter_mut().filter(|test| test.status.is_failing()).for_each(|test| {
                (test.status, test.failure, test.skip_reason) = (Status::Skipped, None, run.skip_reason.clone());
            });
        } else if run.status.is_failing() {
            let mut failed: Vec<_> = runs[subtests].iter_mut().filter(|test| test.status.is_failing()).collect();
            // Node cancels the subtests after a failed `before` hook, and has the hook's error only on their parent.
            let cancelled = failed.iter_mut().filter(|test| diagnostics.is_own_failure && is_cancelled(test));
            let is_passed_on = cancelled.map(|test| test.failure.clone_from(&run.failure)).count() > 0;
            if failed.is_empty() || (diagnostics.is_own_failure && !is_passed_on) {
                match diagnostics.is_suite {
                    true => warnings.push(stated::runner_error(run.failure.as_ref().and_then(|it| it.headline()))),
                    false => runs.push(run),
                }
            }
        }
    }

    fn finish(mut self) -> Result<Results> {
        self.close_point();
        let Execution { runs, warnings, .. } = &mut self.execution;
        let ends = self.headings.iter().skip(1).map(|(start, _)| *start).chain([runs.len()]);
        let headings = self.headings.iter().zip(ends).map(|((start, name), end)| (*start..end, name.clone()));
        self.groups.extend(headings.filter(|_| self.is_tape));
        // An outer group comes after those in it.
        for (range, name) in take(&mut self.groups).into_iter().rev() {
            let path =
                runs[range.clone()].first().map(|first| first.suite.join(name)).unwrap_or_else(SuitePath::default);
            runs[range].iter_mut().for_each(|run| run.suite = path.clone());
        }
        let mut repeats = RepeatBudget::for_file(self.bytes);
        runs.iter().try_for_each(|run| repeats.count(run))?;
        match self.planned {
            Some(planned) if planned == self.points && self.buffered.is_empty() => {}
            Some(planned) if planned < self.points => {
                let quote = alloc::format!("The plan has {planned} tests, and {} ran.", self.points);
                stated::warn_unless_explained(&mut self.execution, Some(&quote));
            }
            _ => warnings.push(stated::interrupted()),
        }
        Ok(Results { execution: self.execution, ..Results::default() })
    }
}

fn is_cancelled(test: &Run) -> bool {
    test.failure.as_ref().and_then(|failure| failure.headline()).is_some_and(|text| text.contains("before its parent"))
}
