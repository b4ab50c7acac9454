//! What the formats of .NET have in common.

use core::mem::take;

use super::annotations::{self, Inherited};
use crate::{
    base::Result,
    ingest::syntax::xml::{Element, Xml},
    model::{Duration, Failure, Run, Status, Text},
};

/// A run with the same identity whether it is read from TRX, NUnit or xUnit.net.
pub fn identify(assembly: Option<&str>, class: Option<Text>, name: Option<Text>) -> Run {
    let assembly = assembly.and_then(|path| path.rsplit(['/', '\\']).next()).map(Text::new);
    let name = name.unwrap_or_default();
    let short = class.as_ref().and_then(|class| name.strip_prefix(class.as_str())?.strip_prefix('.')).map(Text::new);
    Run {
        name: short.unwrap_or(name),
        suite: assembly.into_iter().chain(class.clone()).collect(),
        class_name: class,
        ..Run::default()
    }
}

/// Reads the children of the current element that hold a message and a trace, and leaves it.
pub fn failure(xml: &mut Xml, names: [&str; 2]) -> Result<Box<Failure>> {
    let [message, trace] = xml.texts(names)?;
    Ok(Box::new(Failure { message: message.as_deref().and_then(Text::trimmed), trace, ..Failure::default() }))
}

/// Parses seconds. Older runners write a decimal comma if their machine's locale has one.
pub fn seconds(text: Option<Text>) -> Option<Duration> {
    Duration::from_seconds(text?.replace(',', ".").parse().ok()?)
}

/// Reads a child that suites and cases have in every version of NUnit, and skips any other.
pub fn nunit_detail(xml: &mut Xml, element: &Element, run: &mut Run) -> Result<()> {
    match element.name() {
        "failure" => run.failure = Some(failure(xml, ["message", "stack-trace"])?),
        "reason" => run.skip_reason = failure(xml, ["message", "stack-trace"])?.message,
        "properties" => {
            while let Some(property) = xml.child()? {
                // NUnit's internal properties start with an underscore.
                if let [Some(name), value] = xml.values(&property, ["name", "value"])?
                    && !name.starts_with('_')
                {
                    annotations::annotate(run, &name, &value.unwrap_or_default());
                }
                xml.skip()?;
            }
        }
        _ => xml.skip()?,
    }
    Ok(())
}

/// Marks `run` as broken. A test that could not be run has a `<reason>` instead of a `<failure>`.
pub fn broken(mut run: Run) -> Run {
    let reason = run.skip_reason.take().map(|why| Box::new(Failure { message: Some(why), ..Failure::default() }));
    Run { status: Status::Broken, failure: run.failure.or(reason), ..run }
}

/// Has `read` read a child of the suite `own`, and passes the annotations in it on to the suite's tests.
pub fn pass_on(own: &mut Run, read: impl FnOnce(&mut Run) -> Result<()>, to: &mut Inherited) -> Result<()> {
    let (mut links, mut properties) = (take(&mut own.links), take(&mut own.properties));
    read(own)?;
    to.add(own);
    links.extend(take(&mut own.links));
    properties.extend(take(&mut own.properties));
    (own.tags, own.links, own.properties) = (Default::default(), links, properties);
    Ok(())
}
