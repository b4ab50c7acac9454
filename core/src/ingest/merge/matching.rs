//! Matches the tests of two formats one to one, by trying progressively looser keys.

use alloc::{borrow::Cow, collections::VecDeque, string::String, vec, vec::Vec};
use core::hash::Hash;

use hashbrown::HashMap;

use crate::{
    base::MASK,
    ingest::formats::shared::annotations::METHOD,
    model::{Run, Status},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Match {
    None,
    /// The known run with this index.
    Run(usize),
    /// An attempt, a row or a step of a known run, which this format lists as a test.
    AttemptOrRow,
}

/// Where a run has the arguments that distinguish it from other runs of the same test.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Arguments {
    Nowhere,
    InName,
    InVariant,
}

struct Matcher<'a> {
    known: &'a [Run],
    new: &'a [Run],
    taken: Vec<bool>,
    matches: Vec<Match>,
}

/// Matches each of the `new` runs against the `known` ones. `rewritten` means that testprint wrote the new runs, so
/// their names may be masked or numbered.
pub fn find(known: &[Run], new: &[Run], rewritten: bool) -> Vec<Match> {
    let mut matcher = Matcher { known, new, taken: vec![false; known.len()], matches: vec![Match::None; new.len()] };
    let exact = |run| (scope(run), title(run));
    matcher.match_by(|run| Some(exact(run)), |run| [exact(run)]);
    if rewritten {
        matcher.match_by(|run| Some(exact(run)), |run| without_number(&run.name).map(|name| (scope(run), name.into())));
    }
    // Formats join the parts of a title with different separators.
    let normalised = |run| (scope(run), normalise(&title(run)));
    matcher.match_by(|run| Some(normalised(run)), |run| [normalised(run)]);
    matcher.match_by(
        |run| Some(normalised(run)),
        |run| scenario_name(&run.name).map(|name| (scope(run), normalise(name))),
    );
    // Cucumber's messages give a row of an outline a variant too.
    matcher.match_by(
        |run| run.variant.is_some().then(|| (scope(run), normalise(&run.name))),
        |run| scenario_name(&run.name).filter(|_| run.name.contains('#')).map(|name| (scope(run), normalise(name))),
    );
    matcher.by_stem(|run| Some(stem(run)));
    matcher.by_stem(method);
    // Allure has a scenario's feature as a label. behave's JUnit has it as the end of the class.
    matcher.match_by(
        |run| Some((normalise(property(run, "feature")?), normalise(&run.name))),
        |run| {
            let class = run.class_name.as_deref().unwrap_or_default();
            let features = [Some(class), class.split_once('.').map(|(_, feature)| feature)];
            let names = [Some(&*run.name), scenario_name(&run.name)];
            features
                .into_iter()
                .flatten()
                .flat_map(move |feature| names.into_iter().flatten().map(|name| (normalise(feature), normalise(name))))
        },
    );
    matcher.match_by(
        |run| Some((normalise(run.class_name.as_ref()?), normalise(&run.name))),
        |run| property(run, "feature").map(|feature| (normalise(feature), normalise(&run.name))),
    );
    // Cucumber's JUnit calls a row of a rule's outline `Rule - Outline - Examples - #1.2`.
    matcher.match_by(
        |run| Some((scope(run), normalise(run.suite.get(1)?), normalise(&run.name))),
        |run| {
            let mut parts = run.name.split(" - ").map(normalise);
            let (rule, outline) = (parts.next()?, parts.next()?);
            let own =
                run.name.rsplit_once(" - #").and_then(|(_, row)| row.split_once(": ")).map(|(_, own)| normalise(own));
            Some((scope(run), rule, own.unwrap_or(outline)))
        },
    );
    // Mocha's reporters put a test's groups in its name, in its class or in its suite path.
    matcher.match_by(with_groups, |run| with_groups(run).into_iter().chain([normalise(&run.title())]));
    matcher.match_by(|run| Some(normalise(&run.title())), with_groups);
    // Node's JUnit gives every test the same class, and its TAP none.
    let by_groups =
        |run: &Run| (run.suite.iter().map(|group| normalise(group)).collect::<String>(), normalise(&title(run)));
    matcher.match_by(
        |run| (run.class_name.is_none() || run.class_name.as_deref() == Some("test")).then(|| by_groups(run)),
        |run| (!run.suite.is_empty()).then(|| by_groups(run)),
    );
    matcher.by_title_alone();
    if rewritten {
        matcher.match_by(|run| Some(scope(run)), |run| run.name.contains(MASK).then(|| scope(run)));
        // testprint's writers give a name to a test that has none.
        matcher.match_by(|run| run.name.is_empty().then(|| scope(run)), |run| [scope(run)]);
    }
    matcher.match_attempts_and_rows();
    matcher.match_steps();
    matcher.matches
}

impl<'a> Matcher<'a> {
    /// Pairs each unmatched new run with a known run whose `key` is among its `wanted` keys. If several have the same
    /// key, runs with the same outcome are paired first.
    fn match_by<K: Hash + Eq, I: IntoIterator<Item = K>>(
        &mut self,
        key: impl Fn(&'a Run) -> Option<K>,
        wanted: impl Fn(&'a Run) -> I,
    ) {
        for by_outcome in [true, false] {
            if !self.matches.contains(&Match::None) {
                return;
            }
            let outcome = |status: Status| by_outcome.then(|| outcome(status));
            let mut free: HashMap<_, VecDeque<usize>> = HashMap::new();
            for (index, run) in self.known.iter().enumerate().filter(|(index, _)| !self.taken[*index]) {
                if let Some(key) = key(run) {
                    free.entry((key, outcome(run.status))).or_default().push_back(index);
                }
            }
            for (run, found) in self.new.iter().zip(&mut self.matches).filter(|(_, found)| **found == Match::None) {
                let mut keys = wanted(run).into_iter();
                if let Some(index) = keys.find_map(|key| free.get_mut(&(key, outcome(run.status)))?.pop_front()) {
                    (*found, self.taken[index]) = (Match::Run(index), true);
                }
            }
        }
    }

    /// Matches by the name without its arguments. Two runs that have different arguments in the same place are
    /// different tests.
    fn by_stem(&mut self, known_stem: impl Fn(&'a Run) -> Option<(String, Arguments)>) {
        self.match_by(
            |run| Some((scope(run), known_stem(run)?)),
            |run| {
                let (scope, (stem, own)) = (scope(run), stem(run));
                [Arguments::InVariant, Arguments::InName, Arguments::Nowhere]
                    .into_iter()
                    .filter(move |other| *other != own || own == Arguments::Nowhere)
                    .map(move |other| (scope.clone(), (stem.clone(), other)))
            },
        );
    }

    /// Matches by title alone, for formats that have no class. Both sides must have the title equally often, and the
    /// files must not differ.
    fn by_title_alone(&mut self) {
        if !self.matches.contains(&Match::None) {
            return;
        }
        let mut titles: HashMap<String, [Vec<usize>; 2]> = HashMap::new();
        for (side, runs) in [self.known, self.new].into_iter().enumerate() {
            for (index, run) in runs.iter().enumerate() {
                if if side == 0 { !self.taken[index] } else { self.matches[index] == Match::None } {
                    titles.entry(normalise(&title(run))).or_default()[side].push(index);
                }
            }
        }
        for run in self.new {
            let Some([mut known, mut new]) = titles.remove(&normalise(&title(run))) else { continue };
            // Pair those with the same outcome, in their order.
            known.sort_by_key(|index| outcome(self.known[*index].status));
            new.sort_by_key(|index| outcome(self.new[*index].status));
            let pairs = || known.iter().copied().zip(new.iter().copied());
            if known.len() == new.len() && pairs().all(|(a, b)| may_be_same_test(&self.known[a], &self.new[b])) {
                pairs().for_each(|(a, b)| (self.matches[b], self.taken[a]) = (Match::Run(a), true));
            }
        }
    }

    /// Matches leftover new runs to the steps of known runs. Newman's JUnit has a test group for each request, named
    /// after its folders too, and a test for each assertion or error.
    fn match_steps(&mut self) {
        if !self.matches.contains(&Match::None) {
            return;
        }
        let mut has_failed: HashMap<_, bool> = HashMap::new();
        for run in self.known.iter().filter(|run| run.class_name.is_none() && !run.steps.is_empty()) {
            let request: String = run.suite.iter().skip(1).chain([&run.name]).map(|name| normalise(name)).collect();
            for name in run.steps.iter().map(|step| normalise(&step.title)).chain([request.clone()]) {
                *has_failed.entry((request.clone(), name)).or_default() |= run.status.is_failing();
            }
        }
        for (run, found) in self.new.iter().zip(&mut self.matches).filter(|(_, found)| **found == Match::None) {
            let key = (run.suite.last().map(|group| normalise(group)).unwrap_or_default(), normalise(&run.name));
            if has_failed.get(&key).is_some_and(|has_failed| *has_failed || !run.status.is_failing()) {
                *found = Match::AttemptOrRow;
            }
        }
    }

    /// Matches leftover new runs to the attempts and rows of known runs. Only known runs that were matched themselves
    /// qualify, because only then do both formats describe the same execution of the test.
    fn match_attempts_and_rows(&mut self) {
        let mut room: HashMap<_, (usize, bool)> = HashMap::new();
        for (run, _) in self.known.iter().zip(&self.taken).filter(|(_, taken)| **taken) {
            let more = run.attempts.len() + run.results().count() - 1;
            if more > 0 {
                let (room, failed) = room.entry((scope(run), stem(run).0)).or_default();
                let mut statuses =
                    run.attempts.iter().map(|attempt| attempt.status).chain(run.results().map(|result| result.status));
                (*room, *failed) = (*room + more, *failed || statuses.any(Status::is_failing));
            }
        }
        for (run, found) in self.new.iter().zip(&mut self.matches).filter(|(_, found)| **found == Match::None) {
            if run.variant.is_none()
                && let Some((room @ 1.., failed)) = room.get_mut(&(scope(run), stem(run).0))
                && (*failed || !run.status.is_failing())
            {
                *room -= 1;
                *found = Match::AttemptOrRow;
            }
        }
    }
}

fn outcome(status: Status) -> (bool, bool) {
    (status.is_passing(), status.is_failing())
}

fn may_be_same_test(a: &Run, b: &Run) -> bool {
    let file_name = |run: &Run| run.file.as_deref().and_then(|file| file.rsplit(['/', '\\']).next()).map(normalise);
    // Jest and Mocha repeat the title as the class.
    let classless = |run: &Run| run.class_name.as_ref().is_none_or(|class| run.name.ends_with(class.as_str()));
    match file_name(a).zip(file_name(b)) {
        Some((first, second)) if first != second => false,
        _ => classless(a) || classless(b),
    }
}

/// The class, file or suite that a test is in.
fn scope(run: &Run) -> String {
    normalise(run.class_name.as_ref().or(run.file.as_ref()).or(run.suite.last()).map_or("", |scope| scope))
}

/// Name and variant, without the class that some formats put before them.
fn title(run: &Run) -> Cow<'_, str> {
    match run.title() {
        Cow::Borrowed(name) => unqualified(run, name).into(),
        Cow::Owned(title) => String::from(unqualified(run, &title)).into(),
    }
}

fn unqualified<'a>(run: &Run, name: &'a str) -> &'a str {
    run.class_name.as_ref().and_then(|class| name.strip_prefix(class.as_str())?.strip_prefix('.')).unwrap_or(name)
}

fn stem(run: &Run) -> (String, Arguments) {
    let name = unqualified(run, &run.name);
    let brackets = name.find(['[', '(']).filter(|start| *start > 0 && name.ends_with([']', ')']));
    // Cucumber's JUnit calls a row `Outline - Examples - #1.2`.
    let example = || name.find(" - ").filter(|_| name.contains(" - #") || name.contains(" - Example #"));
    let (stem, arguments) = name.split_at(brackets.or_else(example).unwrap_or(name.len()));
    // Arguments that were escaped or masked cannot be compared, so they count as absent.
    let legible = arguments.len() > 2 && !arguments.contains('\\') && !arguments.contains(MASK);
    let place = match run.variant {
        Some(_) => Arguments::InVariant,
        None if legible => Arguments::InName,
        None => Arguments::Nowhere,
    };
    (normalise(stem), place)
}

/// Extracts the scenario's own name. Cucumber's JUnit calls a row `Outline - #1.2: The row's own name`, and a rule's
/// scenario `Rule - Scenario`.
fn scenario_name(name: &str) -> Option<&str> {
    match name.split_once(" - #").or_else(|| name.split_once(" - Example #")) {
        Some((_, row)) => row.split_once(": "),
        None => name.split_once(" - "),
    }
    .map(|(_, own)| own)
}

fn method(run: &Run) -> Option<(String, Arguments)> {
    Some((normalise(property(run, METHOD)?), Arguments::Nowhere))
}

fn property<'a>(run: &'a Run, name: &str) -> Option<&'a str> {
    run.properties.iter().find(|property| *property.name == *name)?.value.as_deref()
}

/// The title, prefixed with its class or test groups. `None` if it has neither.
fn with_groups(run: &Run) -> Option<String> {
    let groups = run.class_name.as_ref().map_or(&*run.suite, core::slice::from_ref);
    let whole = groups.iter().map(|group| normalise(group)).chain([normalise(&run.title())]);
    (!groups.is_empty()).then(|| whole.collect())
}

/// Removes the number that the JUnit writer adds to a repeated name, as in `digs (2)`.
fn without_number(name: &str) -> Option<&str> {
    let (name, number) = name.strip_suffix(')')?.rsplit_once(" (")?;
    number.parse::<u32>().ok().map(|_| name)
}

/// Removes white space and the separators that formats use to join names.
fn normalise(text: &str) -> String {
    text.chars().filter(|c| !c.is_whitespace() && !"›>/\\.:$+#".contains(*c)).collect()
}
