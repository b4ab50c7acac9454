//! TRX, the report of `dotnet test` and Visual Studio.

use hashbrown::HashMap;

use super::{
    Format, Names, Parser, Results,
    shared::{
        annotations, dotnet,
        stated::{self, StatedCounts, Tally},
    },
};
use crate::{
    base::{Result, Settings},
    ingest::syntax::{
        Outline,
        xml::{Element, Xml},
    },
    model::{Attachment, Duration, Execution, Run, Status, Text, Timestamp, may_have_requirement_id},
};

pub const FORMAT: Format = Format {
    names: Names { extensions: &["trx"], must_hold_results: |name| name.extension() == "trx", ..Names::NONE },
    ..Format::new("trx", detect, Parser::Xml(read))
};

/// CppUnit has the same root element, and is told apart by its first child.
fn detect(outline: &Outline) -> bool {
    outline.root.as_deref() == Some("TestRun")
        && !matches!(outline.first_child.as_deref(), Some("FailedTests" | "SuccessfulTests"))
}

/// Results and definitions come in either order, so they are joined at the end.
struct Reader<'a, 'x> {
    xml: &'a mut Xml<'x>,
    execution: Execution,
    /// For each run, the id of its definition and the folder of its files.
    keys: Vec<[Option<Text>; 2]>,
    definitions: HashMap<Text, Definition>,
    /// The folder beside the report that holds all files.
    deployment: Option<Text>,
    outcome: Option<Text>,
    /// The runner's last error.
    error: Option<Text>,
    counters: StatedCounts,
    /// Counts every result, because TRX's `<Counters>` count a data-driven test as well as its rows.
    shown: Tally,
}

#[derive(Default)]
struct Definition {
    assembly: Option<Text>,
    class: Option<Text>,
    method: Option<Text>,
    annotations: Vec<[Text; 2]>,
}

fn read(xml: &mut Xml, _: &Settings) -> Result<Results> {
    let mut reader = Reader {
        xml,
        execution: Execution::default(),
        keys: Vec::new(),
        definitions: HashMap::new(),
        deployment: None,
        outcome: None,
        error: None,
        counters: StatedCounts::default(),
        shown: Tally::default(),
    };
    reader.descend()?;
    Ok(Results { execution: reader.finish()?, ..Results::default() })
}

impl Reader<'_, '_> {
    fn descend(&mut self) -> Result<()> {
        while let Some(element) = self.xml.child()? {
            match element.name() {
                "Results" => _ = self.results()?,
                "UnitTest" => {
                    let [id] = self.xml.values(&element, ["id"])?;
                    let mut definition = Definition::default();
                    self.definition(&mut definition)?;
                    self.definitions.insert(id.unwrap_or_default(), definition);
                }
                "RunInfo" => {
                    let ([outcome], [text]) = (self.xml.values(&element, ["outcome"])?, self.xml.texts(["Text"])?);
                    // The adapter for xUnit.net repeats each failed test as an error of the run.
                    let text = text
                        .filter(|text| outcome.as_deref().is_some_and(stated::is_failure) && !text.ends_with("[FAIL]"));
                    self.error = text.or(self.error.take());
                }
                name => {
                    match name {
                        "Deployment" => [self.deployment] = self.xml.values(&element, ["runDeploymentRoot"])?,
                        "ResultSummary" => [self.outcome] = self.xml.values(&element, ["outcome"])?,
                        "Counters" => {
                            let bad = ["failed", "error", "timeout", "aborted", "notRunnable", "disconnected"];
                            let total = stated::sum(self.xml.values(&element, ["total"])?);
                            self.counters = StatedCounts::new(total, stated::sum(self.xml.values(&element, bad)?));
                        }
                        "Times" => {
                            let times = self.xml.values(&element, ["start", "finish"])?;
                            [self.execution.started_at, self.execution.ended_at] =
                                times.map(|time| Timestamp::parse(&time?));
                        }
                        _ => {}
                    }
                    self.descend()?;
                }
            }
        }
        Ok(())
    }

    /// Reads a list of results. Returns whether any of them failed, or `None` if there are none.
    fn results(&mut self) -> Result<Option<bool>> {
        let mut failing = None;
        while let Some(element) = self.xml.child()? {
            failing = failing.max(Some(self.result(&element)?));
        }
        Ok(failing)
    }

    fn result(&mut self, element: &Element) -> Result<bool> {
        let names =
            ["testName", "outcome", "startTime", "duration", "testId", "relativeResultsDirectory", "executionId"];
        let [name, outcome, start, duration, id, folder, execution_id] = self.xml.values(element, names)?;
        let mut run = Run {
            name: name.unwrap_or_default(),
            status: match outcome.as_deref() {
                Some("Passed" | "PassedButRunAborted" | "Completed") => Status::Passed,
                Some("Warning") => Status::Warning,
                Some("Failed" | "Timeout") => Status::Failed,
                Some("NotExecuted" | "Inconclusive" | "Pending") => Status::Skipped,
                Some("InProgress") => Status::Cancelled,
                _ => Status::Broken,
            },
            started_at: start.as_deref().and_then(Timestamp::parse),
            duration: duration.as_deref().and_then(time_span),
            ..Run::default()
        };
        let inner = self.details(&mut run)?;
        if run.status == Status::Skipped {
            run.skip_reason = run.failure.take().and_then(|failure| failure.message);
        }
        if outcome.as_deref() == Some("PassedButRunAborted") && self.execution.warnings.is_empty() {
            self.execution.warnings.push(stated::interrupted());
        }
        let failing = run.status.is_failing();
        self.shown.add(Tally { tests: 1, failures: failing.into() });
        // A data-driven test is represented by its rows, unless it failed although none of them did.
        if inner.is_none_or(|inner_failing| failing && !inner_failing) {
            self.execution.runs.push(run);
            self.keys.push([id, folder.or(execution_id)]);
        }
        Ok(failing || inner == Some(true))
    }

    /// Reads the children of a result. Returns the value of [`Self::results`] for its `<InnerResults>`, if it has any.
    fn details(&mut self, run: &mut Run) -> Result<Option<bool>> {
        let mut inner = None;
        while let Some(child) = self.xml.child()? {
            match child.name() {
                "InnerResults" => inner = self.results()?,
                "Output" | "ResultFiles" => _ = self.details(run)?,
                "ErrorInfo" => run.failure = Some(dotnet::failure(self.xml, ["Message", "StackTrace"])?),
                "StdOut" => run.stdout = Text::block(&self.xml.text()?),
                "StdErr" => run.stderr = Text::block(&self.xml.text()?),
                "ResultFile" => {
                    let [path] = self.xml.values(&child, ["path"])?;
                    run.attachments.extend(path.map(|path| Attachment::at(&path)));
                    self.xml.skip()?;
                }
                _ => self.xml.skip()?,
            }
        }
        Ok(inner)
    }

    fn definition(&mut self, definition: &mut Definition) -> Result<()> {
        while let Some(child) = self.xml.child()? {
            let annotation = match child.name() {
                "Property" => self.xml.texts(["Key", "Value"])?,
                "Description" => {
                    let text = Text::trimmed(&self.xml.text()?);
                    [Some("description".into()), text.filter(|text| may_have_requirement_id(text))]
                }
                name => {
                    let names = ["codeBase", "className", "name", "TestCategory", "id", "adapterTypeName"];
                    let [assembly, class, named, category, id, adapter] = self.xml.values(&child, names)?;
                    adapter
                        .as_deref()
                        .and_then(runner)
                        .into_iter()
                        .for_each(|name| self.execution.add_runner(name, None));
                    let annotation = match name {
                        "TestCategoryItem" => [Some("category".into()), category],
                        "Workitem" => [Some("workItem".into()), id],
                        "Owner" => [Some("owner".into()), named],
                        "TestMethod" => {
                            // MSTest appends the assembly's name and version to the class name.
                            let class = class.map(|class| match class.split_once(", ") {
                                Some((name, rest)) if rest.contains("Version=") => name.into(),
                                _ => class,
                            });
                            (definition.assembly, definition.class, definition.method) = (assembly, class, named);
                            [None, None]
                        }
                        _ => [None, None],
                    };
                    self.definition(definition)?;
                    annotation
                }
            };
            if let [Some(name), Some(value)] = annotation {
                definition.annotations.push([name, value]);
            }
        }
        Ok(())
    }

    fn finish(self) -> Result<Execution> {
        let Self { xml, mut execution, keys, definitions, deployment, outcome, error, counters, shown } = self;
        let unknown = Definition::default();
        for (run, [id, folder]) in execution.runs.iter_mut().zip(keys) {
            let definition = id.and_then(|id| definitions.get(&id)).unwrap_or(&unknown);
            let Run { name, suite, class_name, .. } =
                dotnet::identify(definition.assembly.as_deref(), definition.class.clone(), Some(run.name.clone()));
            (run.name, run.suite, run.class_name) = (name, suite, class_name);
            annotations::method(run, definition.method.as_deref().unwrap_or_default());
            for [name, value] in definition.annotations.iter().take(annotations::MAX_INHERITED) {
                annotations::annotate(run, name, value);
            }
            xml.repeats.count(run)?;
            for path in run.attachments.iter_mut().filter_map(|attachment| attachment.path.as_mut()) {
                if let Some((root, folder)) = deployment.as_ref().zip(folder.as_ref())
                    && !path.starts_with(['/', '\\'])
                    && !path.contains(':')
                {
                    *path = format!("{root}/In/{folder}/{}", path.replace('\\', "/")).into();
                    xml.repeats.count_texts([&*path])?;
                }
            }
        }
        // When the test host crashes, the tests that it had not finished are simply absent.
        let is_explained = shown.failures > 0 && !error.as_ref().is_some_and(|error| error.contains("aborted"));
        let stopped = match outcome.as_deref() {
            Some("Error" | "Aborted" | "Timeout" | "Disconnected" | "PassedButRunAborted") => true,
            Some("InProgress" | "Pending") => true,
            Some("Failed") => !is_explained,
            _ => error.is_some() && !is_explained,
        };
        if stopped {
            execution.warnings.push(stated::runner_error(error.as_ref().map(Text::first_line).or(outcome.as_deref())));
        } else {
            counters.check(shown, &mut execution.warnings);
        }
        Ok(execution)
    }
}

/// The runner of an adapter such as `executor://mstestadapter/v2`.
fn runner(adapter: &str) -> Option<&'static str> {
    let adapters = [("executor://mstest", "MSTest"), ("executor://nunit", "NUnit"), ("executor://xunit", "xUnit.net")];
    adapters.into_iter().find(|(start, _)| adapter.starts_with(start)).map(|(_, name)| name)
}

/// `[days.]hours:minutes:seconds`
fn time_span(text: &str) -> Option<Duration> {
    let (hours, rest) = text.split_once(':')?;
    let (days, hours) = hours.split_once('.').unwrap_or(("0", hours));
    let (minutes, seconds) = rest.split_once(':')?;
    let parts = [(days, 86_400.0), (hours, 3600.0), (minutes, 60.0), (seconds, 1.0)];
    Duration::from_seconds(
        parts.into_iter().map(|(part, unit)| Some(part.parse::<f64>().ok()? * unit)).sum::<Option<_>>()?,
    )
}

#[cfg(test)]
mod tests {
    use crate::{model::Status, testing::import};

    #[test]
    fn joins_results_to_their_definitions_and_counts_rows_once() {
        let report = import(
            r"<TestRun><TestSettings><Deployment runDeploymentRoot='run'/></TestSettings><Results>
            <UnitTestResult testId='1' testName='Digs' outcome='Failed'><InnerResults>
              <UnitTestResult testId='1' testName='Digs (1)' outcome='Passed' duration='00:01:02.5000000'/>
              <UnitTestResult testId='1' testName='Digs (2)' outcome='Failed' relativeResultsDirectory='d'>
                <Output><StdOut>dug</StdOut><ErrorInfo><Message>too hard</Message></ErrorInfo></Output>
                <ResultFiles><ResultFile path='PC\a.png'/></ResultFiles>
              </UnitTestResult>
            </InnerResults></UnitTestResult></Results>
            <TestDefinitions><UnitTest id='1'><TestCategory><TestCategoryItem TestCategory='soil'/></TestCategory>
              <Owners><Owner name='beds'/></Owners>
              <TestMethod codeBase='Garden.dll' className='Garden.Beds, Garden, Version=1.0' name='Digs'/>
            </UnitTest></TestDefinitions><ResultSummary outcome='Failed'/></TestRun>",
        );
        let [first, second] = &report.execution().runs[..] else { panic!("{report:?}") };
        assert_eq!((first.class_name.as_deref(), first.duration.unwrap().millis()), (Some("Garden.Beds"), 62_500));
        assert_eq!((second.status, &*second.tags[0], second.owner.as_deref()), (Status::Failed, "soil", Some("beds")));
        assert_eq!(second.attachments[0].path.as_deref(), Some("run/In/d/PC/a.png"));
        assert!(!report.verdict().inconclusive);
    }

    #[test]
    fn a_run_that_did_not_reach_its_end_is_inconclusive() {
        for (outcome, inconclusive) in [("Completed", false), ("PassedButRunAborted", true), ("InProgress", true)] {
            let results = "<Results><UnitTestResult testName='Digs' outcome='Passed'/></Results>";
            let report = import(&format!("<TestRun>{results}<ResultSummary outcome='{outcome}'/></TestRun>"));
            assert_eq!(report.verdict().inconclusive, inconclusive, "{outcome}");
        }
    }

    #[test]
    fn a_crashed_test_host_is_inconclusive() {
        let report = import(
            "<TestRun><Results><UnitTestResult testName='Digs' outcome='Passed'/></Results>
            <ResultSummary outcome='Failed'><RunInfos><RunInfo outcome='Error'><Text>The host crashed</Text></RunInfo>
            </RunInfos></ResultSummary></TestRun>",
        );
        let reasons: Vec<_> = crate::present::wording::reasons(report.verdict()).collect();
        assert_eq!(reasons, ["1 reports a failure outside the tests: The host crashed"]);
    }
}
