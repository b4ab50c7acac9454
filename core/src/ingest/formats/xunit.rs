//! The XML of xUnit.net 2 and 3.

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
    model::{Attachment, Execution, Run, Status, Step, StepStatus, Text, Timestamp, file_name},
};

pub const FORMAT: Format = Format {
    names: Names { often_holds_results: |name| name.lower.contains("xunit"), ..Names::XML },
    ..Format::new("xunit", |outline| outline.root.as_deref() == Some("assemblies"), Parser::Xml(read))
};

fn read(xml: &mut Xml, _: &Settings) -> Result<Results> {
    let mut execution = Execution::default();
    descend(xml, None, &mut execution)?;
    Ok(Results { execution, ..Results::default() })
}

/// Reads assemblies and their tests. Collections are left out of a test's path: they only control parallelism, and
/// their names contain ids.
fn descend(xml: &mut Xml, assembly: Option<&str>, execution: &mut Execution) -> Result<()> {
    while let Some(element) = xml.child()? {
        match element.name() {
            "assembly" => {
                let [name, start, date, time] = xml.values(&element, ["name", "start-rtf", "run-date", "run-time"])?;
                let start = start.or(date.zip(time).map(|(date, time)| format!("{date}T{time}").into()));
                let start = start.as_deref().and_then(Timestamp::parse);
                execution.started_at = execution.started_at.into_iter().chain(start).min();
                let [total, failed, errors] = xml.values(&element, ["total", "failed", "errors"])?;
                // Such as `xUnit.net 2.4.1.0` or `xUnit.net v3 1.0.0+abc`.
                if let [Some(framework)] = xml.values(&element, ["test-framework"])? {
                    let parts = framework.rsplit_once(' ').filter(|(_, end)| end.starts_with(char::is_numeric));
                    execution.add_runner(parts.map_or(&framework, |(name, _)| name), parts.map(|(_, version)| version));
                }
                let first_run = execution.runs.len();
                descend(xml, name.as_deref(), execution)?;
                let suite = name.as_deref().map(|path| file_name(path).into());
                let stated =
                    StatedCounts { suite, ..StatedCounts::new(stated::sum([total]), stated::sum([failed, errors])) };
                stated.check(Tally::of(&execution.runs[first_run..]), &mut execution.warnings);
            }
            "test" => execution.runs.push(test(xml, &element, assembly)?),
            // A fixture that fails as it is cleaned up, or a crash of the runner.
            "error" => {
                let [name, kind] = xml.values(&element, ["name", "type"])?;
                let run = Run { status: Status::Broken, ..dotnet::identify(assembly, None, name.or(kind)) };
                xml.repeats.count(&run)?;
                execution.runs.push(details(xml, run)?);
            }
            _ => descend(xml, assembly, execution)?,
        }
    }
    Ok(())
}

fn test(xml: &mut Xml, element: &Element, assembly: Option<&str>) -> Result<Run> {
    let [name, class, method, result, time, start, file] =
        xml.values(element, ["name", "type", "method", "result", "time", "start-rtf", "source-file"])?;
    let mut run = Run {
        status: match result.as_deref() {
            Some("Pass") => Status::Passed,
            Some("Fail") => Status::Failed,
            Some("Skip" | "NotRun") => Status::Skipped,
            _ => Status::Broken,
        },
        started_at: start.as_deref().and_then(Timestamp::parse),
        duration: dotnet::seconds(time),
        file,
        ..dotnet::identify(assembly, class, name)
    };
    annotations::method(&mut run, &method.unwrap_or_default());
    xml.repeats.count(&run)?;
    details(xml, run)
}

fn details(xml: &mut Xml, mut run: Run) -> Result<Run> {
    while let Some(child) = xml.child()? {
        match child.name() {
            "failure" => {
                let [error_type] = xml.values(&child, ["exception-type"])?;
                run.failure.insert(dotnet::failure(xml, ["message", "stack-trace"])?).error_type = error_type;
            }
            "reason" => run.skip_reason = Text::trimmed(&xml.text()?),
            "output" => run.stdout = Text::block(&xml.text()?),
            "traits" | "attachments" | "warnings" => run = details(xml, run)?,
            "trait" => {
                let [name, value] = xml.values(&child, ["name", "value"])?.map(Option::unwrap_or_default);
                annotations::annotate(&mut run, &name, &value);
                xml.skip()?;
            }
            "attachment" => {
                let [name, media_type] = xml.values(&child, ["name", "media-type"])?;
                let body = xml.text()?;
                let attachment = match media_type {
                    Some(media_type) => Attachment::from_base64(&media_type, &body),
                    None => Some(Attachment::inline("text/plain", body.as_bytes().into())),
                };
                run.attachments.extend(attachment.map(|attachment| Attachment { name, ..attachment }));
            }
            "warning" => {
                let title = Text::trimmed(&xml.text()?).unwrap_or_default();
                run.steps.push(Step { title, status: StepStatus::Warn, ..Step::default() });
            }
            _ => xml.skip()?,
        }
    }
    Ok(run)
}

#[cfg(test)]
mod tests {
    use crate::{model::Status, testing::import};

    #[test]
    fn reads_tests_and_the_errors_outside_them() {
        let report = import(
            "<assemblies><assembly name='/bin/Garden.dll' run-date='2026-03-01' run-time='08:00:00'>
            <errors><error type='test-class-cleanup' name='Garden.Beds'><failure><message>locked</message></failure></error></errors>
            <collection name='x'>
              <test name='Garden.Beds.Digs(depth: 2)' type='Garden.Beds' method='Digs' result='Fail' time='0.5'>
                <traits><trait name='Category' value='soil'/></traits>
                <failure exception-type='EqualException'><message>too hard</message></failure>
                <attachments><attachment name='bed' media-type='image/png'>AAEC</attachment></attachments>
              </test>
              <test name='Sows' result='Pass'><warnings><warning>late</warning></warnings></test>
              <test name='Weeds' result='NotRun'/>
            </collection></assembly></assemblies>",
        );
        let runs = &report.execution().runs;
        let statuses: Vec<_> = runs.iter().map(|run| run.status).collect();
        assert_eq!(statuses, [Status::Broken, Status::Failed, Status::Warning, Status::Skipped]);
        assert_eq!(
            (&*runs[1].name, &*runs[1].tags[0], runs[1].attachments[0].size),
            ("Digs(depth: 2)", "soil", Some(3))
        );
        assert_eq!(runs[1].failure.as_ref().unwrap().error_type.as_deref(), Some("EqualException"));
        assert_eq!(report.execution().started_at.unwrap().to_string(), "2026-03-01T08:00:00.000Z");
    }
}
