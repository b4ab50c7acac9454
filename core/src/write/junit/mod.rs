//! The JUnit writer: flat suites that GitHub, GitLab, Azure DevOps and Jenkins all read alike.

mod case;
pub(crate) mod management;
mod names;
mod output;
mod requirements;
#[cfg(test)]
#[cfg(feature = "xml")]
mod tests;

use alloc::{
    format,
    string::{String, ToString},
    vec,
    vec::Vec,
};

pub(crate) use self::names::VERDICT_NAME;
use self::{names::Suffixes, requirements::OuterProperties};
use crate::{
    analysis::{SuiteGroup, group_by_suite},
    base::{
        Assets, Export, ExportOptions, Result, Sink,
        sink::{stream, weighted_chunks},
        workers::CHUNK,
    },
    ingest::{Report, formats::own_junit::VERDICT_CLASS},
    model::{Counts, Duration, Ending, Run, RunId, Status, Suite, Text, Verdict},
    present::wording,
    write::markup::Markup,
};

struct JunitWriter<'a> {
    report: &'a Report,
    /// The index of the run, if one is exported alone.
    only: Option<usize>,
    options: &'a ExportOptions,
    assets: &'a dyn Assets,
    /// testprint's own `<property>` elements, which every suite repeats.
    properties: Vec<u8>,
    suffixes: Suffixes,
    outer: OuterProperties<'a>,
}

/// The numbers in the header of a suite or of the root.
#[derive(Clone, Copy)]
struct Totals(Counts, Duration);

enum Piece<'a> {
    Open(&'a SuiteGroup<'a>),
    Cases(&'a SuiteGroup<'a>, &'a [usize]),
    Close(&'a SuiteGroup<'a>),
}

pub(crate) fn write(report: &Report, only: Option<usize>, export: &Export, sink: &mut dyn Sink) -> Result<()> {
    let (execution, verdict) = (report.execution(), report.verdict());
    let mut groups = match only {
        Some(index) => vec![SuiteGroup { path: &execution.runs[index].suite, runs: vec![index], records: Vec::new() }],
        None => group_by_suite(execution),
    };
    // When a run is exported alone, the other runs' failures are not in the file, so only its own counts decide whether
    // a verdict case is needed.
    let counts = only.map_or(verdict.counts, |index| Counts::of_runs([&execution.runs[index]]));
    let needs_verdict = needs_verdict(&Verdict { counts, ..verdict.clone() });
    let no_suite = Default::default();
    if groups.is_empty() && !needs_verdict {
        groups.push(SuiteGroup { path: &no_suite, runs: Vec::new(), records: Vec::new() });
    }
    let writer = JunitWriter::new(report, only, &groups, needs_verdict, export);

    let mut all = writer.totals(groups.iter().flat_map(|group| &group.runs));
    if needs_verdict {
        all.0.add(Status::Broken);
    }
    let mut out = open_root(all, export);
    if needs_verdict {
        writer.verdict_suite(&mut out);
    }
    sink.write(&out)?;

    let render = |pieces: Vec<Piece>, out: &mut Vec<u8>| {
        for piece in pieces {
            match piece {
                Piece::Open(group) => writer.open_suite(group, writer.totals(&group.runs), out),
                Piece::Cases(group, runs) => runs.iter().for_each(|index| writer.run(*index, group, out)),
                Piece::Close(group) => writer.close_suite(&group.records, out),
            }
        }
    };
    stream(divide(&groups, &execution.runs), render, export.workers, sink)?;
    sink.write(b"</testsuites>\n")
}

/// Whether something went wrong that no failing test shows, so that the output needs a synthetic failing test: the
/// verdict case.
pub(crate) fn needs_verdict(verdict: &Verdict) -> bool {
    verdict.counts.failing() == 0 && (verdict.command_problem.is_some() || !verdict.gaps.is_empty())
}

fn open_root(totals: Totals, export: &Export) -> Vec<u8> {
    let mut out = Vec::new();
    out.raw("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites").attribute("name", &export.settings.brand.name);
    totals.write(&mut out);
    out
}

/// Divides the output into jobs of about equal size for the workers, whether the suites are many and small or few and
/// large.
fn divide<'a>(groups: &'a [SuiteGroup<'a>], all: &[Run]) -> Vec<Vec<Piece<'a>>> {
    let (mut jobs, mut job, mut size) = (Vec::new(), Vec::new(), 0);
    for group in groups {
        job.push(Piece::Open(group));
        for (_, runs, weight) in weighted_chunks(&group.runs, |index| all[*index].weight()) {
            job.push(Piece::Cases(group, runs));
            size += weight;
            if size >= CHUNK {
                jobs.push(core::mem::take(&mut job));
                size = 0;
            }
        }
        job.push(Piece::Close(group));
    }
    jobs.push(job);
    jobs
}

impl Totals {
    /// Writes the count and time attributes, and closes the start tag.
    fn write(self, out: &mut Vec<u8>) {
        let Self(counts, time) = self;
        out.raw(" tests=\"").number(counts.total).raw("\" failures=\"").number(counts.failed);
        out.raw("\" errors=\"").number(counts.broken).raw("\" skipped=\"").number(counts.total - counts.executed);
        seconds(out.raw("\" time=\""), time).raw("\">\n");
    }
}

fn seconds(out: &mut Vec<u8>, duration: Duration) -> &mut Vec<u8> {
    let millis = duration.millis();
    let digit = |place| b'0' + (millis / place % 10) as u8;
    out.number(millis / 1000).extend_from_slice(&[b'.', digit(100), digit(10), digit(1)]);
    out
}

fn property(out: &mut Vec<u8>, name: &str, value: &str) {
    out.raw("      <property").attribute("name", name).attribute("value", value).raw("/>\n");
}

impl<'a> JunitWriter<'a> {
    fn new(
        report: &'a Report,
        only: Option<usize>,
        groups: &[SuiteGroup<'a>],
        with_verdict: bool,
        export: &Export<'a>,
    ) -> Self {
        let Export { options, settings, assets, .. } = *export;
        let (suffixes, outer) = (Suffixes::default(), OuterProperties::of(report.execution()));
        let mut writer = Self { report, only, options, assets, properties: Vec::new(), suffixes, outer };
        writer.properties = writer.own_properties(settings.brand.property_prefix.as_str());
        writer.suffixes = Suffixes::new(&writer, groups, with_verdict);
        writer
    }

    fn runs(&self) -> &'a [Run] {
        &self.report.execution().runs
    }

    fn run_id(&self, index: usize) -> RunId {
        if self.only.is_some() { self.report.single_run_id(index) } else { self.report.run_id(index) }
    }

    fn suite_name(&self, group: &SuiteGroup<'a>) -> &'a str {
        group.path.last().map_or(self.report.execution().labels.name(), |name| name)
    }

    fn totals<'i>(&self, indexes: impl IntoIterator<Item = &'i usize>) -> Totals {
        let mut time = Duration::ZERO;
        let results = indexes.into_iter().flat_map(|index| self.runs()[*index].results());
        let counts = results
            .inspect(|result| time = time + result.duration.unwrap_or(Duration::ZERO))
            .map(|result| result.status)
            .collect();
        Totals(counts, time)
    }

    fn own_properties(&self, prefix: &str) -> Vec<u8> {
        let (execution, verdict) = (self.report.execution(), self.report.verdict());
        let mut properties: Vec<(&str, Option<String>)> = match self.only {
            Some(index) => vec![
                ("runId", Some(self.run_id(index).to_string())),
                ("url", self.run_id(index).url(self.options)),
                ("testVersion", self.runs()[index].version.as_ref().map(Text::to_string)),
                ("exitCode", self.report.unexplained_exit_code().map(|code| code.to_string())),
            ],
            None => vec![
                ("executionId", Some(self.report.id().to_string())),
                ("url", self.report.id().url(self.options)),
                ("status", Some(verdict.status.as_str().into())),
                ("exitCode", execution.exit_code.map(|code| code.to_string())),
            ],
        };
        if !verdict.gaps.is_empty() || (verdict.inconclusive && self.only.is_none()) {
            // `inconclusive` has sentences for people. testprint's JUnit reader uses `gaps`, which must come first.
            properties
                .push(("gaps", String::from_utf8(crate::base::json::encode(&wording::records(&verdict.gaps))).ok()));
            properties.push(("inconclusive", Some(wording::ENGLISH.gaps(verdict).collect::<Vec<_>>().join("\n"))));
        }
        properties.push(("ending", (execution.ending != Ending::Finished).then(|| execution.ending.as_str().into())));
        properties.push(("startedAtAssumed", execution.started_at_assumed.then(|| "true".into())));
        properties.push(("zoneAssumed", execution.zone_assumed.then(|| "true".into())));
        let runners = (!execution.runners.is_empty()).then(|| crate::base::json::encode(&execution.runners));
        properties.push(("runners", runners.and_then(|json| String::from_utf8(json).ok())));
        let mut labels = crate::model::Labels::default();
        labels.fill_from(execution.labels.clone());
        properties.extend(labels.entries().map(|(name, value)| (name, value.map(Text::to_string))));

        let mut out = Vec::new();
        for (name, value) in properties {
            if let Some(value) = value {
                property(&mut out, &format!("{prefix}.{name}"), &value);
            }
        }
        out
    }

    fn open_suite(&self, group: &SuiteGroup<'a>, totals: Totals, out: &mut Vec<u8>) {
        let execution = self.report.execution();
        out.raw("  <testsuite").attribute("name", self.suite_name(group));
        let own_start = match self.only {
            Some(index) => self.runs()[index].started_at,
            None => group.records.iter().filter_map(|suite| suite.started_at).min(),
        };
        // The reader takes the earliest timestamp as the execution's start, so none may be earlier than that start.
        if let Some(start) = own_start.max(execution.started_at) {
            out.attribute("timestamp", &start.to_string()[..19]);
        }
        if let Some(environment) = &execution.labels.environment {
            out.attribute("hostname", environment);
        }
        totals.write(out);
        out.raw("    <properties>\n").extend_from_slice(&self.properties);
        let mut seen = hashbrown::HashSet::new();
        for imported in
            group.records.iter().flat_map(|suite| &suite.properties).filter(|imported| seen.insert(*imported))
        {
            property(out, &imported.name, imported.value.as_deref().unwrap_or_default());
        }
        out.raw("    </properties>\n");
    }

    fn close_suite(&self, records: &[&Suite], out: &mut Vec<u8>) {
        let mut stdout = output::Lines::new(out, "    ", "system-out");
        records.iter().flat_map(|suite| &suite.stdout).for_each(|text| stdout.text(text));
        stdout.screenshots(records.iter().flat_map(|suite| &suite.attachments), self.assets);
        stdout.finish();
        let mut stderr = output::Lines::new(out, "    ", "system-err");
        records.iter().flat_map(|suite| &suite.stderr).for_each(|text| stderr.text(text));
        stderr.finish();
        out.raw("  </testsuite>\n");
    }

    /// Without this, a CI system would show a crashed or incomplete execution as green.
    fn verdict_suite(&self, out: &mut Vec<u8>) {
        let path = [Text::new(VERDICT_CLASS)].into_iter().collect();
        let totals = Totals([Status::Broken].into_iter().collect(), Duration::ZERO);
        self.open_suite(&SuiteGroup { path: &path, runs: Vec::new(), records: Vec::new() }, totals, out);
        self.verdict_case(out);
        out.raw("  </testsuite>\n");
    }

    fn verdict_case(&self, out: &mut Vec<u8>) {
        let reasons = wording::reasons(self.report.verdict()).collect::<Vec<_>>().join("\n");
        out.raw("    <testcase")
            .attribute("name", VERDICT_NAME)
            .attribute("classname", VERDICT_CLASS)
            .raw(" time=\"0.000\">\n");
        out.raw("      <error")
            .attribute("message", &reasons.replace('\n', " "))
            .raw(" type=\"execution\">")
            .text(&reasons);
        out.raw("</error>\n    </testcase>\n");
    }
}
