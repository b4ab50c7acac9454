//! The result XML of NUnit 3 and later.

use super::{
    Format, Names, Parser, Results,
    shared::{
        annotations::Inherited,
        dotnet,
        stated::{self, StatedCounts, Tally},
    },
};
use crate::{
    base::{Result, Settings},
    ingest::syntax::xml::{Element, Xml},
    model::{Attachment, Execution, List, Run, Status, Step, StepStatus, Suite, Text, Timestamp},
};

pub const FORMAT: Format = Format {
    names: Names {
        must_hold_results: |name| name.is_data("xml") && name.stem().starts_with("testresult"),
        often_holds_results: |name| name.lower.contains("nunit"),
        ..Names::XML
    },
    runner: Some("NUnit"),
    ..Format::new("nunit", |outline| outline.root.as_deref() == Some("test-run"), Parser::Xml(read))
};

struct Reader<'a, 'x> {
    xml: &'a mut Xml<'x>,
    execution: Execution,
}

/// What a test case inherits from its enclosing `<test-suite>` elements.
#[derive(Clone, Default)]
struct Scope {
    assembly: Option<Text>,
    /// The fixture's full name. Unlike `classname`, it includes the arguments of a parameterised fixture.
    fixture: Option<Text>,
    inherited: Inherited,
}

fn read(xml: &mut Xml, _: &Settings) -> Result<Results> {
    let mut reader = Reader { xml, execution: Execution::default() };
    while let Some(root) = reader.xml.child()? {
        let [start, end, total, failed] = reader.xml.values(&root, ["start-time", "end-time", "total", "failed"])?;
        let first_run = reader.execution.runs.len();
        reader.execution.started_at = reader.execution.started_at.or(start.as_deref().and_then(Timestamp::parse));
        reader.execution.ended_at = end.as_deref().and_then(Timestamp::parse);
        reader.suite(&root, &Scope::default())?;
        let Execution { runs, warnings, .. } = &mut reader.execution;
        StatedCounts::new(stated::sum([total]), stated::sum([failed])).check(Tally::of(&runs[first_run..]), warnings);
    }
    // The root's times are whole seconds, so a short run would take no time.
    reader.execution.ended_at.take_if(|end| Some(*end) == reader.execution.started_at);
    Ok(Results { execution: reader.execution, ..Results::default() })
}

impl Reader<'_, '_> {
    /// Returns whether the suite holds a failure.
    fn suite(&mut self, element: &Element, outer: &Scope) -> Result<bool> {
        let [kind, name, full_name, result, label, site] =
            self.xml.values(element, ["type", "name", "fullname", "result", "label", "site"])?;
        let mut scope = outer.clone();
        match kind.as_deref() {
            Some("Assembly") => scope.assembly = name.clone(),
            Some("TestFixture") => scope.fixture = full_name,
            _ => {}
        }
        let mut own = dotnet::identify(scope.assembly.as_deref(), scope.fixture.clone(), name);
        self.xml.repeats.count(&own)?;
        let mut failing = false;
        while let Some(child) = self.xml.child()? {
            match child.name() {
                "test-suite" => failing |= self.suite(&child, &scope)?,
                "test-case" => failing |= self.case(&child, &scope)?,
                "environment" => {
                    let [version] = self.xml.values(&child, ["framework-version"])?;
                    self.execution.add_runner("NUnit", version.as_deref());
                    self.xml.skip()?;
                }
                _ => dotnet::pass_on(&mut own, |own| self.detail(&child, own), &mut scope.inherited)?,
            }
        }
        if label.as_deref() == Some("Cancelled") {
            self.execution.warnings.push(stated::interrupted());
        }
        // A failed teardown or an assembly that does not load fails no test case, so add a broken run for it.
        if result.is_some_and(|result| status(result, label).is_failing())
            && (!failing || site.as_deref() == Some("TearDown"))
        {
            self.execution.runs.push(dotnet::broken(own));
            return Ok(true);
        }
        if own.stdout.is_some() || !own.attachments.is_empty() {
            let Run { suite: path, stdout, attachments, .. } = own;
            self.execution.suites.push(Suite { path, stdout, attachments, ..Suite::default() });
        }
        Ok(failing)
    }

    fn case(&mut self, element: &Element, scope: &Scope) -> Result<bool> {
        let [name, class, result, label, start, duration] =
            self.xml.values(element, ["name", "classname", "result", "label", "start-time", "duration"])?;
        let mut run = Run {
            status: status(result.unwrap_or_default(), label),
            started_at: start.as_deref().and_then(Timestamp::parse),
            duration: dotnet::seconds(duration),
            ..dotnet::identify(scope.assembly.as_deref(), scope.fixture.clone().or(class), name)
        };
        scope.inherited.apply(&mut run);
        while let Some(child) = self.xml.child()? {
            self.detail(&child, &mut run)?;
        }
        if run.status == Status::Broken {
            run = dotnet::broken(run);
        } else if run.status != Status::Skipped {
            let reason = run.skip_reason.take();
            if run.status == Status::Warning {
                let title = reason.or(run.failure.take().and_then(|failure| failure.message));
                let title = title.unwrap_or_else(|| "Warning".into());
                run.steps.push(Step { title, status: StepStatus::Warn, ..Step::default() });
            }
        }
        self.xml.repeats.count(&run)?;
        let failing = run.status.is_failing();
        self.execution.runs.push(run);
        Ok(failing)
    }

    /// Reads a child that suites and cases both have.
    fn detail(&mut self, element: &Element, run: &mut Run) -> Result<()> {
        match element.name() {
            "output" => run.stdout = Text::block(&self.xml.text()?),
            "attachments" => run.attachments = self.attachments()?,
            _ => dotnet::nunit_detail(self.xml, element, run)?,
        }
        Ok(())
    }

    fn attachments(&mut self) -> Result<List<Attachment>> {
        let mut attachments = List::default();
        while self.xml.child()?.is_some() {
            let [path, name] = self.xml.texts(["filePath", "description"])?;
            attachments.extend(path.map(|path| Attachment { name, ..Attachment::at(&path) }));
        }
        Ok(attachments)
    }
}

/// NUnit counts an unexpected exception, which it labels `Error`, as a failure. Early versions report a test that
/// cannot be run as skipped, but still fail the execution.
fn status(result: Text, label: Option<Text>) -> Status {
    match (&*result, label.as_deref()) {
        ("Passed", _) => Status::Passed,
        ("Warning", _) => Status::Warning,
        ("Failed", _) => Status::Failed,
        (_, Some("Invalid" | "Error")) => Status::Broken,
        ("Skipped" | "Inconclusive", _) => Status::Skipped,
        _ => Status::Broken,
    }
}

#[cfg(test)]
mod tests {
    use crate::{
        model::{Run, Status},
        testing::import,
    };

    fn runs(fixture: &str, inside: &str) -> Vec<Run> {
        let report = import(&format!(
            r"<test-run><test-suite type='Assembly' name='C:\bin\Garden.dll'>
            <test-suite type='TestFixture' name='Beds' fullname='Garden.Beds' {fixture}>{inside}</test-suite>
            </test-suite></test-run>"
        ));
        report.execution().runs.clone()
    }

    #[test]
    fn a_case_has_its_details_and_the_categories_of_its_fixture() {
        let runs = runs(
            "result='Failed' site='Child'",
            "<properties><property name='Category' value='soil'/></properties>
            <test-case name='Digs(2)' result='Failed' label='Error' duration='0,25'>
              <failure><message>too hard</message><stack-trace>at Digs</stack-trace></failure><output>dug</output>
              <attachments><attachment><filePath>a.png</filePath><description>Bed</description></attachment></attachments>
            </test-case>
            <test-case name='Sows' result='Inconclusive'><reason><message>frost</message></reason></test-case>
            <test-case name='Weeds' result='Warning'><reason><message>slow</message></reason></test-case>",
        );
        let [digs, sows, weeds] = &runs[..] else { panic!("{runs:?}") };
        assert_eq!(digs.suite.iter().map(|name| &**name).collect::<Vec<_>>(), ["Garden.dll", "Garden.Beds"]);
        assert_eq!((digs.status, digs.duration.unwrap().millis(), &*digs.tags[0]), (Status::Failed, 250, "soil"));
        assert_eq!(digs.failure.as_ref().unwrap().message.as_deref(), Some("too hard"));
        assert_eq!((digs.stdout.as_deref(), digs.attachments[0].name.as_deref()), (Some("dug"), Some("Bed")));
        assert_eq!((sows.status, sows.skip_reason.as_deref()), (Status::Skipped, Some("frost")));
        assert_eq!((weeds.status, &*weeds.steps[0].title), (Status::Warning, "slow"));
    }

    #[test]
    fn a_failed_teardown_is_not_green() {
        let inside = "<failure><message>locked</message></failure><test-case name='Digs' result='Passed'/>";
        let statuses: Vec<_> = runs("result='Failed' site='TearDown'", inside).iter().map(|run| run.status).collect();
        assert_eq!(statuses, [Status::Passed, Status::Broken]);
    }
}
