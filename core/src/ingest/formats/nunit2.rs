//! The result XML of NUnit 2, which Pester and other tools write too.

use super::{
    Format, Names, Parser, Results,
    shared::{
        annotations, dotnet,
        stated::{self, StatedCounts, Tally},
    },
};
use crate::{
    base::{Result, Settings},
    ingest::syntax::xml::{Element, Xml},
    model::{Execution, Run, Status, Text, Timestamp},
};

pub const FORMAT: Format = Format {
    names: Names::XML,
    ..Format::new("nunit-2", |outline| outline.root.as_deref() == Some("test-results"), Parser::Xml(read)).uncommon()
};

/// Pester writes this format too, and always states this version, although NUnit did not run.
const PESTERS_VERSION: &str = "2.5.8.0";

struct Reader<'a, 'x> {
    xml: &'a mut Xml<'x>,
    execution: Execution,
}

/// What a test case inherits from its enclosing `<test-suite>` elements.
#[derive(Clone, Default)]
struct Scope {
    assembly: Option<Text>,
    namespace: Option<Text>,
    /// The fixture's full name, as NUnit 3 has it.
    fixture: Option<Text>,
    inherited: annotations::Inherited,
}

fn read(xml: &mut Xml, _: &Settings) -> Result<Results> {
    let mut reader = Reader { xml, execution: Execution::default() };
    while let Some(root) = reader.xml.child()? {
        let [date, time, total, failures, errors, invalid] =
            reader.xml.values(&root, ["date", "time", "total", "failures", "errors", "invalid"])?;
        let start = date.zip(time).and_then(|(date, time)| Timestamp::parse(&format!("{date}T{time}")));
        reader.execution.started_at = reader.execution.started_at.or(start);
        let first_run = reader.execution.runs.len();
        reader.children(&mut Scope::default(), &mut Run::default())?;
        let Execution { runs, warnings, .. } = &mut reader.execution;
        let stated = StatedCounts::new(stated::sum([total]), stated::sum([failures, errors, invalid]));
        stated.check(Tally::of(&runs[first_run..]), warnings);
    }
    Ok(Results { execution: reader.execution, ..Results::default() })
}

impl Reader<'_, '_> {
    /// Reads what a suite or its `<results>` contains, and the suite's details into `own`. Returns whether a test fails.
    fn children(&mut self, scope: &mut Scope, own: &mut Run) -> Result<bool> {
        let mut failing = false;
        while let Some(child) = self.xml.child()? {
            match child.name() {
                "results" => failing |= self.children(scope, own)?,
                "test-suite" => failing |= self.suite(&child, scope)?,
                "test-case" => failing |= self.case(&child, scope)?,
                "environment" => {
                    let [version] = self.xml.values(&child, ["nunit-version"])?;
                    if version.as_deref().is_some_and(|version| version != PESTERS_VERSION) {
                        self.execution.add_runner("NUnit", version.as_deref());
                    }
                    self.xml.skip()?;
                }
                _ => dotnet::pass_on(own, |own| self.detail(&child, own), &mut scope.inherited)?,
            }
        }
        Ok(failing)
    }

    fn suite(&mut self, element: &Element, outer: &Scope) -> Result<bool> {
        let [kind, name] = self.xml.values(element, ["type", "name"])?;
        let status = self.status(element)?;
        let mut scope = outer.clone();
        let full_name = match (&outer.namespace, &name) {
            (Some(namespace), Some(name)) => Some(format!("{namespace}.{name}").into()),
            _ => name.clone(),
        };
        // A set-up fixture takes the place of its namespace, or of the assembly if it has none.
        match kind.as_deref() {
            _ if name.as_ref().is_some_and(|name| name.ends_with(".dll")) => scope.assembly = name.clone(),
            Some("Assembly") => scope.assembly = name.clone(),
            Some("Namespace" | "SetUpFixture") => scope.namespace = full_name.clone(),
            Some("TestFixture") => scope.fixture = full_name.clone(),
            _ => {}
        }
        self.xml.repeats.count_texts(full_name.iter().chain(&scope.inherited.tags))?;
        let mut own = dotnet::identify(scope.assembly.as_deref(), scope.fixture.clone(), name);
        let failing = self.children(&mut scope, &mut own)?;
        // A failed teardown fails no test case, so add a broken run for it.
        if status.is_failing() && !failing {
            self.xml.repeats.count(&own)?;
            self.execution.runs.push(dotnet::broken(own));
        }
        Ok(failing || status.is_failing())
    }

    fn case(&mut self, element: &Element, scope: &Scope) -> Result<bool> {
        let [name, time] = self.xml.values(element, ["name", "time"])?;
        // Before version 2.5 a suite has no type, so only the case's full name shows the fixture.
        let class = || Some(Text::new(name.as_ref()?.split('(').next()?.rsplit_once('.')?.0));
        let mut run = Run {
            status: self.status(element)?,
            duration: dotnet::seconds(time),
            ..dotnet::identify(scope.assembly.as_deref(), scope.fixture.clone().or_else(class), name.clone())
        };
        scope.inherited.apply(&mut run);
        while let Some(child) = self.xml.child()? {
            self.detail(&child, &mut run)?;
        }
        if run.status == Status::Broken {
            run = dotnet::broken(run);
        } else if run.status != Status::Skipped {
            run.skip_reason = None;
        }
        self.xml.repeats.count(&run)?;
        let failing = run.status.is_failing();
        self.execution.runs.push(run);
        Ok(failing)
    }

    /// Before version 2.5 there is no `result`.
    fn status(&self, element: &Element) -> Result<Status> {
        let [result, executed, success] = self.xml.values(element, ["result", "executed", "success"])?;
        let is = |value: &Option<Text>, word: &str| value.as_ref().is_some_and(|it| it.eq_ignore_ascii_case(word));
        Ok(match result.as_deref() {
            Some("Failure" | "Failed") => Status::Failed,
            Some("Ignored" | "Skipped" | "Inconclusive") => Status::Skipped,
            Some("Success" | "Passed") | None if is(&executed, "false") => Status::Skipped,
            Some("Success" | "Passed") | None if is(&success, "false") => Status::Failed,
            Some("Success" | "Passed") | None => Status::Passed,
            Some(_) => Status::Broken,
        })
    }

    /// Reads a child that suites and cases both have.
    fn detail(&mut self, element: &Element, run: &mut Run) -> Result<()> {
        if element.name() != "categories" {
            return dotnet::nunit_detail(self.xml, element, run);
        }
        while let Some(category) = self.xml.child()? {
            let [name] = self.xml.values(&category, ["name"])?;
            annotations::tag(run, &name.unwrap_or_default());
            self.xml.skip()?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use crate::{
        model::{Run, Status, TestKey},
        testing::import,
    };

    fn runs(fixture: &str, inside: &str) -> Vec<Run> {
        let report = import(&format!(
            r"<test-results><test-suite type='Assembly' name='C:\bin\Garden.dll'><results>
            <test-suite type='Namespace' name='Garden'><results>
            <test-suite type='TestFixture' name='Beds(1.5)' {fixture}>{inside}</test-suite>
            </results></test-suite></results></test-suite></test-results>"
        ));
        report.execution().runs.clone()
    }

    #[test]
    fn a_case_has_its_details_and_the_key_that_nunit_3_gives_it() {
        let runs = runs(
            "result='Failure'",
            "<categories><category name='soil'/></categories><results>
            <test-case name='Garden.Beds(1.5).Digs(2.5)' result='Failure' time='0,25'>
              <failure><message>too hard</message><stack-trace>at Digs</stack-trace></failure></test-case>
            <test-case name='Garden.Beds(1.5).Sows' result='NotRunnable'><reason><message>private</message></reason>
            </test-case></results>",
        );
        let [digs, sows] = &runs[..] else { panic!("{runs:?}") };
        let newer = import(
            "<test-run><test-suite type='Assembly' name='Garden.dll'><test-suite type='TestFixture'
            fullname='Garden.Beds(1.5)'><test-case name='Digs(2.5)' result='Passed'/></test-suite></test-suite></test-run>",
        );
        assert_eq!(TestKey::of(digs, None), TestKey::of(&newer.execution().runs[0], None));
        assert_eq!((digs.status, digs.duration.unwrap().millis(), &*digs.tags[0]), (Status::Failed, 250, "soil"));
        assert_eq!((sows.status, sows.failure.as_ref().unwrap().message.as_deref()), (Status::Broken, Some("private")));
    }

    #[test]
    fn a_fixture_that_failed_by_itself_is_not_green() {
        let runs = runs("result='Error'", "<results><test-case name='Digs' result='Success'/></results>");
        assert_eq!(runs.iter().map(|run| run.status).collect::<Vec<_>>(), [Status::Passed, Status::Broken]);
    }

    #[test]
    fn version_2_4_has_neither_types_nor_results() {
        let report = import(
            "<test-results><test-suite name='Beds' success='False'><results>
            <test-case name='Garden.Beds.Digs' executed='True' success='False'/>
            <test-case name='Garden.Beds.Sows' executed='False'/></results></test-suite></test-results>",
        );
        let runs: Vec<_> = report.execution().runs.iter().map(|run| (&*run.name, run.status)).collect();
        assert_eq!(runs, [("Digs", Status::Failed), ("Sows", Status::Skipped)]);
    }
}
