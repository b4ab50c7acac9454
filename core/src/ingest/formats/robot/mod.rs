//! Robot Framework's `output.xml`, versions 3 to 7.

mod html;
mod keywords;
mod status;

use std::mem::take;

use self::{
    keywords::{Body, Keywords},
    status::Outcome,
};
use super::{
    Format, Names, Parser, Results,
    shared::{
        annotations, errors, labels,
        stated::{self, StatedCounts, Tally},
        steps,
    },
};
use crate::{
    base::{Result, Settings},
    ingest::syntax::{
        Outline,
        xml::{Element, Xml},
    },
    model::{
        Caution, FailedStep, Narrative, Property, Run, Status, Step, StepStatus, Suite, SuitePath, Text,
        is_requirement_field,
    },
};

pub const FORMAT: Format = Format {
    names: Names { often_holds_results: |name| name.lower == "output.xml", ..Names::XML },
    ..Format::new("robot", detect, Parser::Xml(read)).verbose().uncommon()
};

/// A robot's description in URDF has the same root.
fn detect(outline: &Outline) -> bool {
    outline.root.as_deref() == Some("robot")
        && (outline.head.contains("generator=") || outline.first_child.as_deref() == Some("suite"))
}

struct Reader<'a, 'x> {
    xml: &'a mut Xml<'x>,
    results: Results,
    /// Rebot wrote the file, and has already failed the tests whose suite's teardown failed.
    is_processed: bool,
    /// The folder that the paths of the suites are made relative to.
    folder: String,
    keywords: Keywords,
}

fn read(xml: &mut Xml, _: &Settings) -> Result<Results> {
    let mut reader = Reader {
        xml,
        results: Results::default(),
        is_processed: false,
        folder: String::new(),
        keywords: Keywords::default(),
    };
    while let Some(root) = reader.xml.child()? {
        let [generator] = reader.xml.values(&root, ["generator"])?;
        reader.is_processed = generator.as_ref().is_some_and(|generator| generator.starts_with("Rebot"));
        // Such as `Robot 7.1 (Python 3.12.3 on linux)`. Rebot's version need not be the one that ran the tests.
        let version = generator.as_deref().and_then(|generator| generator.strip_prefix("Robot ")?.split(' ').next());
        reader.results.execution.add_runner("Robot Framework", version);
        while let Some(child) = reader.xml.child()? {
            match child.name() {
                "suite" => reader.suite(&child, &SuitePath::default())?,
                "statistics" => reader.statistics()?,
                "errors" => reader.errors()?,
                _ => reader.xml.skip()?,
            }
        }
    }
    Ok(reader.results)
}

impl Reader<'_, '_> {
    fn suite(&mut self, element: &Element, outer: &SuitePath) -> Result<()> {
        let [name, source] = self.xml.values(element, ["name", "source"])?;
        let source = source.map(|source| source.replace('\\', "/"));
        if let Some((folder, _)) =
            source.as_deref().and_then(|it| it.rsplit_once('/')).filter(|_| self.folder.is_empty())
        {
            self.folder = format!("{folder}/");
        }
        let path = outer.join(name.unwrap_or_default());
        let scope = Run {
            class_name: Text::trimmed(&path.iter().map(Text::as_str).collect::<Vec<_>>().join(".")),
            file: source.and_then(|source| Text::trimmed(source.strip_prefix(&self.folder).unwrap_or(&source))),
            suite: path.clone(),
            ..Run::default()
        };
        self.xml.repeats.count(&scope)?;
        let (mut own, first) = (Suite { path, ..Suite::default() }, self.results.execution.runs.len());
        let (mut metadata, mut fixtures) = (Vec::new(), Body::default());
        while let Some(child) = self.xml.child()? {
            match child.name() {
                "suite" => self.suite(&child, &own.path)?,
                "test" => self.test(&child, &scope)?,
                "meta" => metadata.extend(self.entry(&child)?),
                "metadata" => {
                    while let Some(item) = self.xml.child()? {
                        metadata.extend(self.entry(&item)?);
                    }
                }
                "doc" => metadata.extend(Text::block(&self.xml.text()?).map(|text| ("Documentation".into(), text))),
                "status" => {
                    let outcome = Outcome::read(self.xml, &child)?;
                    own.started_at = outcome.started_at();
                    if outer.is_empty() {
                        outcome.set_times(&mut self.results.execution);
                    }
                }
                _ => fixtures.add(self.xml, &child, &mut self.keywords)?,
            }
        }
        fixtures.steps.into_iter().for_each(|fixture| self.apply_fixture(fixture, first, &mut own));
        if outer.is_empty() {
            // The requirements of this suite are not those of the tests in other files.
            let of_execution = metadata.extract_if(.., |(name, _)| !is_requirement_field(name));
            labels::apply_metadata(&mut self.results.execution, of_execution);
        }
        own.properties = metadata.into_iter().map(|(name, value)| Property { name, value: Some(value) }).collect();
        if !own.properties.is_empty() || !own.attachments.is_empty() {
            self.results.execution.suites.push(own);
        }
        Ok(())
    }

    fn entry(&mut self, element: &Element) -> Result<Option<(Text, Text)>> {
        let [name] = self.xml.values(element, ["name"])?;
        Ok(name.zip(Text::trimmed(&self.xml.text()?)))
    }

    /// Applies a suite's setup or teardown to its tests, which start at the index `first`.
    fn apply_fixture(&mut self, mut fixture: Step, first: usize, suite: &mut Suite) {
        let (runs, is_teardown) = (&mut self.results.execution.runs[first..], fixture.title.starts_with("TEARDOWN"));
        let is_fresh = is_teardown && !self.is_processed;
        if fixture.status == StepStatus::Fail && !runs.is_empty() {
            let cause = FailedStep::among(core::slice::from_ref(&fixture)).and_then(|it| it.step.failure.clone());
            let message =
                format!("Parent suite teardown failed:\n{}", cause.and_then(|it| it.message).unwrap_or_default());
            let failure = errors::with_message(Text::trimmed(&message));
            for run in runs.iter_mut().filter(|run| is_fresh && run.status.is_passing()) {
                (run.status, run.failure, run.cautions) = (Status::Failed, failure.clone(), Default::default());
            }
            // Its steps are shown once, with the failed test that is next to it.
            let mut failed = runs.iter_mut().filter(|run| run.status.is_failing());
            if let Some(run) = if is_teardown { failed.next_back() } else { failed.next() } {
                let own = take(&mut run.steps).into_iter();
                return run.steps = if is_teardown {
                    own.chain([fixture]).collect()
                } else {
                    [fixture].into_iter().chain(own).collect()
                };
            }
        }
        steps::each_mut(core::slice::from_mut(&mut fixture), &mut |step| {
            suite.attachments.extend(take(&mut step.attachments))
        });
    }

    fn test(&mut self, element: &Element, scope: &Run) -> Result<()> {
        let [name] = self.xml.values(element, ["name"])?;
        let mut run = Run { name: name.unwrap_or_default(), ..scope.clone() };
        let (mut body, mut outcome) = (Body::default(), Outcome::default());
        while let Some(child) = self.xml.child()? {
            match child.name() {
                "tag" => annotations::tag(&mut run, &self.xml.text()?),
                "tags" => {
                    while self.xml.child()?.is_some() {
                        annotations::tag(&mut run, &self.xml.text()?);
                    }
                }
                "meta" => {
                    self.entry(&child)?.iter().for_each(|(name, value)| annotations::annotate(&mut run, name, value))
                }
                "doc" => {
                    let narrative = |markdown| Box::new(Narrative { markdown, writer: None });
                    run.narrative = Text::block(&self.xml.text()?).map(narrative);
                }
                "status" => outcome = Outcome::read(self.xml, &child)?,
                _ => body.add(self.xml, &child, &mut self.keywords)?,
            }
        }
        (run.steps, run.attachments) = (body.steps.into(), body.attachments.into());
        run.stdout = Text::block(&body.messages);
        outcome.apply(&mut run, &mut self.results.test_ids);
        if run.status == Status::Failed && !outcome.is_critical {
            run.status = Status::Passed;
            run.cautions.push(Caution::ExpectedFailure);
        } else if run.status == Status::Passed && !run.steps.is_empty() && is_dry_run(&run.steps) {
            (run.status, run.skip_reason) = (Status::Skipped, Some("No keyword was run.".into()));
        }
        self.xml.repeats.count(&run)?;
        self.results.execution.runs.push(run);
        Ok(())
    }

    fn statistics(&mut self) -> Result<()> {
        while let Some(child) = self.xml.child()? {
            let mut total = None;
            while let Some(stat) = self.xml.child()? {
                // Robot 3 counts its critical tests first, and then all.
                total = Some(self.xml.values(&stat, ["fail"])?).filter(|_| child.name() == "total");
                self.xml.skip()?;
            }
            let execution = &mut self.results.execution;
            if let Some(failures) = total {
                StatedCounts::new(0, stated::sum(failures)).check(Tally::of(&execution.runs), &mut execution.warnings);
            }
        }
        Ok(())
    }

    /// These are warnings and errors such as a failed import. They do not fail a run by themselves.
    fn errors(&mut self) -> Result<()> {
        let mut text = String::new();
        while self.xml.child()?.is_some() {
            text.extend([&self.xml.text()?, "\n"]);
        }
        self.results
            .execution
            .suites
            .extend(Text::block(&text).map(|text| Suite { stderr: Some(text), ..Suite::default() }));
        Ok(())
    }
}

/// With `--dryrun`, every test passes and no library keyword runs.
fn is_dry_run(steps: &[Step]) -> bool {
    steps
        .iter()
        .all(|step| if step.steps.is_empty() { step.status == StepStatus::Skip } else { is_dry_run(&step.steps) })
}
