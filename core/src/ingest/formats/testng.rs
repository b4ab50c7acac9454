//! TestNG's `testng-results.xml`.

use hashbrown::{HashMap, HashSet};

use super::{
    Format, Names, Parser, Results,
    shared::{
        annotations, attempts,
        stated::{self, StatedCounts, Tally},
    },
};
use crate::{
    base::{Result, Settings},
    ingest::syntax::xml::{Element, Xml},
    model::{Caution, Duration, Failure, Run, Status, SuitePath, Text, Timestamp},
};

pub const FORMAT: Format = Format {
    names: Names {
        must_hold_results: |name| name.is_data("xml") && name.stem().starts_with("testng-results"),
        ..Names::XML
    },
    runner: Some("TestNG"),
    ..Format::new("testng", |outline| outline.root.as_deref() == Some("testng-results"), Parser::Xml(read))
};

struct Reader<'a, 'x> {
    xml: &'a mut Xml<'x>,
    runs: Vec<Run>,
    /// The TestNG groups of each `[class, method]`. A `<suite>` lists them before its tests.
    groups: HashMap<[Option<Text>; 2], Vec<Text>>,
    /// The index and exception of each skipped run whose exception is not a request to skip.
    not_started: Vec<(usize, Box<Failure>)>,
}

fn read(xml: &mut Xml, _: &Settings) -> Result<Results> {
    let mut reader = Reader { xml, runs: Vec::new(), groups: HashMap::new(), not_started: Vec::new() };
    let mut failed = 0_u64;
    while let Some(root) = reader.xml.child()? {
        failed = failed.saturating_add(stated::sum(reader.xml.values(&root, ["failed"])?));
        reader.descend(&SuitePath::default())?;
    }
    let Reader { mut runs, mut not_started, .. } = reader;
    // If a set-up method failed, the tests that it skipped repeat its exception, which is counted already. Any other
    // exception comes from a data provider or a listener, and is reported nowhere else.
    let known: HashSet<_> = runs.iter().filter_map(|run| run.failure.as_deref().map(cause)).collect();
    // TestNG 6 has no `retried` attribute, and writes a failed attempt as a skip next to the test's final result.
    let key = |run: &Run| (run.suite.clone(), run.name.clone(), run.variant.clone());
    let executed = runs.iter().filter(|run| run.status != Status::Skipped && !not_started.is_empty());
    let executed: HashSet<_> = executed.map(key).collect();
    not_started.retain(|(index, failure)| !known.contains(&cause(failure)) && !executed.contains(&key(&runs[*index])));
    for (index, failure) in not_started {
        (runs[index].status, runs[index].skip_reason, runs[index].failure) = (Status::Broken, None, Some(failure));
    }
    let mut results = Results::default();
    StatedCounts::new(0, failed).check(Tally::of(&runs), &mut results.execution.warnings);
    results.execution.runs = runs;
    Ok(results)
}

fn cause(failure: &Failure) -> [Option<Text>; 2] {
    [failure.error_type.clone(), failure.message.clone()]
}

/// Whether the test asked to be skipped, or was skipped because a test that it depends on failed.
fn asks_for_skip(failure: &Failure) -> bool {
    let class = failure.error_type.as_deref().unwrap_or_default();
    ["Skip", "Assum", "Ignore", "TestAborted"].iter().any(|word| class.contains(word))
        || failure.message.as_ref().is_some_and(|message| message.contains("depends on not successfully finished"))
}

impl Reader<'_, '_> {
    fn descend(&mut self, path: &SuitePath) -> Result<()> {
        while let Some(element) = self.xml.child()? {
            let [name] = self.xml.values(&element, ["name"])?;
            match element.name() {
                "suite" | "test" => self.descend(&path.join(name.unwrap_or_default()))?,
                "class" => self.class(path, name)?,
                "group" => {
                    while let Some(method) = self.xml.child()? {
                        let key = self.xml.values(&method, ["class", "name"])?;
                        self.groups.entry(key).or_default().extend(name.clone());
                        self.xml.skip()?;
                    }
                }
                _ => self.descend(path)?,
            }
        }
        Ok(())
    }

    fn class(&mut self, path: &SuitePath, name: Option<Text>) -> Result<()> {
        let suite = path.join(name.clone().unwrap_or_default());
        let (mut last, mut retried) = (Vec::new(), Vec::new());
        while let Some(element) = self.xml.child()? {
            let [config, retry] =
                self.xml.values(&element, ["is-config", "retried"])?.map(|flag| flag.as_deref() == Some("true"));
            let mut run = Run { suite: suite.clone(), class_name: name.clone(), ..self.method(&element)? };
            let listed = self.groups.get(&[name.clone(), Some(run.name.clone())]);
            listed.into_iter().flatten().take(annotations::MAX_INHERITED).for_each(|it| annotations::tag(&mut run, it));
            // The reporter's option `generateGroupsAttribute` writes them on the method.
            if let ([Some(groups)], None) = (self.xml.values(&element, ["groups"])?, listed) {
                annotations::annotate(&mut run, "tags", &groups);
            }
            self.xml.repeats.count(&run)?;
            match (config, retry) {
                // A method that sets up or tears down is no test, but its failure must show.
                (true, _) if run.status.is_failing() => last.push(Run { status: Status::Broken, variant: None, ..run }),
                (true, _) => {}
                // TestNG writes an attempt that failed and was retried as skipped.
                (false, true) => retried.push(Run { status: Status::Failed, ..run }),
                (false, false) if run.status == Status::Skipped => {
                    let skip_reason = run.failure.as_ref().and_then(|failure| failure.message.clone());
                    let fault = run.failure.take().filter(|failure| !asks_for_skip(failure));
                    self.not_started.extend(fault.map(|fault| (self.runs.len() + last.len(), fault)));
                    last.push(Run { skip_reason, ..run });
                }
                (false, false) => last.push(run),
            }
        }
        let key = |run: &Run| (run.name.clone(), run.variant.clone());
        let mut places: HashMap<_, _> = last.iter().map(key).zip(0..).filter(|_| !retried.is_empty()).collect();
        for mut run in retried {
            let place = *places.entry(key(&run)).or_insert(last.len());
            match last.get_mut(place) {
                Some(test) => test.attempts.extend(attempts::take_all(&mut run)),
                None => last.push(run),
            }
        }
        self.runs.append(&mut last);
        Ok(())
    }

    fn method(&mut self, element: &Element) -> Result<Run> {
        let [name, status, start, duration, description] =
            self.xml.values(element, ["name", "status", "started-at", "duration-ms", "description"])?;
        let mut run = Run {
            name: name.unwrap_or_default(),
            status: match status.as_deref() {
                Some("PASS") => Status::Passed,
                Some("FAIL") => Status::Failed,
                Some("SKIP") => Status::Skipped,
                Some("SUCCESS_PERCENTAGE_FAILURE") => Status::Warning,
                _ => Status::Broken,
            },
            started_at: start.as_deref().and_then(Timestamp::parse),
            duration: duration.and_then(|millis| Duration::from_millis(millis.parse().ok()?)),
            ..Run::default()
        };
        if run.status == Status::Warning {
            run.cautions.push(Caution::ExpectedFailure);
        }
        description.iter().for_each(|text| annotations::annotate(&mut run, "description", text));
        while let Some(child) = self.xml.child()? {
            match child.name() {
                // A test that expects an exception passes with it.
                "exception" if run.status != Status::Passed => {
                    let [error_type] = self.xml.values(&child, ["class"])?;
                    let [message, full, short] = self.xml.texts(["message", "full-stacktrace", "short-stacktrace"])?;
                    let [message, trace] = [message, full.or(short)].map(|text| Text::trimmed(&text?));
                    run.failure = Some(Box::new(Failure { error_type, message, trace, ..Failure::default() }));
                }
                "params" => {
                    let values: Vec<_> =
                        self.items()?.iter().map(|value| without_hash_code(value).to_owned()).collect();
                    run.variant = Text::trimmed(&values.join(", "));
                }
                "reporter-output" => run.stdout = Text::block(&self.items()?.join("\n")),
                _ => self.xml.skip()?,
            }
        }
        Ok(run)
    }

    /// The text of each child. TestNG indents its CDATA sections.
    fn items(&mut self) -> Result<Vec<String>> {
        let mut items = Vec::new();
        while self.xml.child()?.is_some() {
            items.push(self.xml.text()?.trim().to_owned());
        }
        Ok(items)
    }
}

/// Removes the hash code from Java's default `toString`, as in `garden.Bed@1b6d3586`. It differs between executions.
fn without_hash_code(value: &str) -> &str {
    let is_hash_code = |end: &str| (5..=8).contains(&end.len()) && end.bytes().all(|byte| byte.is_ascii_hexdigit());
    value.rsplit_once('@').filter(|(_, end)| is_hash_code(end)).map_or(value, |(class, _)| class)
}

#[cfg(test)]
mod tests {
    use crate::{model::Status, testing::import};

    #[test]
    fn retries_are_attempts_and_only_a_failed_configuration_counts() {
        let report = import(
            "<testng-results><suite name='All'>
            <groups><group name='soil'><method class='garden.Beds' name='digs'/></group></groups>
            <test name='Spring'><class name='garden.Beds'>
              <test-method is-config='true' name='open' status='PASS'/>
              <test-method name='digs' status='SKIP' retried='true'>
                <params><param><value> <![CDATA[garden.Bed@1b6d3586]]> </value></param></params>
                <exception class='java.lang.AssertionError'><message>too hard</message></exception>
              </test-method>
              <test-method name='digs' status='PASS'><params><param><value>garden.Bed@4554617c</value></param></params>
                <reporter-output><line>dug</line></reporter-output>
              </test-method>
              <test-method name='throws' status='PASS'><exception class='garden.Frost'/></test-method>
              <test-method is-config='true' name='close' status='FAIL'/>
            </class></test></suite></testng-results>",
        );
        let [digs, throws, close] = &report.execution().runs[..] else { panic!("{report:?}") };
        assert_eq!((digs.title().as_ref(), digs.status), ("digs [garden.Bed]", Status::Warning));
        assert_eq!((&*digs.tags[0], digs.stdout.as_deref()), ("soil", Some("dug")));
        assert_eq!(digs.attempts[0].failure.as_ref().unwrap().message.as_deref(), Some("too hard"));
        assert_eq!((throws.status, &throws.failure, close.status), (Status::Passed, &None, Status::Broken));
    }
}
