//! Makes one list of the entries of all files: checks the ids, and finds the parents.

use hashbrown::{HashMap, HashSet};

use super::{
    entry::{Entries, Entry, Parent, Place},
    ids::{self, quoted},
};
use crate::{
    base::{Code, Error, Result},
    ingest::formats::shared::annotations::is_web_address,
    model::{Requirement, Text, could_be_accident, requirement_key},
};

/// The most levels of requirements. One without a parent is at level 1.
pub const MAX_DEPTH: usize = 40;

pub fn build(entries: Entries, prefix: Option<&str>) -> Result<Vec<Requirement>> {
    let Entries { mut entries, unread_ids, .. } = entries;
    entries.iter_mut().filter(|entry| !entry.id.is_empty()).for_each(|entry| entry.id = with_prefix(&entry.id, prefix));
    let index = Index::new(&entries, prefix)?;
    index.check_none_is_lost(&entries, &unread_ids)?;
    let parents = entries.iter().map(|entry| index.parent(entry)).collect::<Result<Vec<_>>>()?;
    let ancestors = nearest_requirements(&entries, &parents)?;

    let mut count = 0;
    let next = |entry: &Entry| (count, count += usize::from(!entry.is_heading)).0;
    let positions: Vec<_> = entries.iter().map(next).collect();
    let requirements = entries.into_iter().zip(ancestors).filter(|(entry, _)| !entry.is_heading);
    Ok(requirements.map(|(entry, parent)| requirement(entry, parent.map(|index| positions[index]))).collect())
}

fn with_prefix(id: &Text, prefix: Option<&str>) -> Text {
    prefix.filter(|_| could_be_accident(id, prefix)).map_or_else(|| id.clone(), |prefix| format!("{prefix}{id}").into())
}

/// Without a title, the first line of the text is the title.
fn requirement(entry: Entry, parent: Option<usize>) -> Requirement {
    let Entry { id, title, text, risk, link, .. } = entry;
    let title = title.or_else(|| Text::trimmed(text.as_ref()?.first_line())).unwrap_or_default();
    let text = text.filter(|text| *text != title);
    let title =
        if title.contains(['\n', '\t']) { Vec::from_iter(title.split_whitespace()).join(" ").into() } else { title };
    let link = link.filter(|link| is_web_address(link) && !link.contains(char::is_whitespace));
    Requirement { id, title, text, parent, risk: risk.filter(|risk| !ids::is_placeholder(risk)), link }
}

/// Finds entries by the keys of their ids.
struct Index<'a> {
    prefix: Option<&'a str>,
    requirements: HashMap<String, usize>,
    aliases: HashMap<String, usize>,
    headings: HashMap<String, usize>,
}

impl<'a> Index<'a> {
    fn new(entries: &[Entry], prefix: Option<&'a str>) -> Result<Self> {
        let requirements = HashMap::with_capacity(entries.len());
        let mut index = Self { prefix, requirements, aliases: HashMap::new(), headings: HashMap::new() };
        for (at, entry) in entries.iter().enumerate().filter(|(_, entry)| !entry.id.is_empty()) {
            index.aliases.extend(entry.alias.as_ref().map(|alias| (requirement_key(alias), at)));
            if entry.is_heading {
                index.headings.entry(requirement_key(&entry.id)).or_insert(at);
            } else if entry.id.len() > ids::MAX_LENGTH || entry.id.contains(['\n', '\t']) {
                let error = entry.place.error(&format!("has {}, which is too long for an id", quoted(&entry.id)));
                return Err(
                    error.hint("write one id there, or set `id` under [requirements.columns] in testprint.toml")
                );
            } else if let Some(first) = index.requirements.insert(requirement_key(&entry.id), at) {
                return Err(repeated(&entries[first], entry));
            }
        }
        Ok(index)
    }

    fn check_none_is_lost(&self, entries: &[Entry], unread_ids: &[(Text, Place)]) -> Result<()> {
        let mut unknown = unread_ids.iter().filter(|(id, _)| self.find(id).is_none()).peekable();
        let series: HashSet<_> = match unknown.peek() {
            Some(_) => entries.iter().filter_map(|entry| ids::series(&entry.id)).collect(),
            None => return Ok(()),
        };
        let Some((id, place)) = unknown.find(|(id, _)| ids::series(id).is_some_and(|own| series.contains(&own))) else {
            return Ok(());
        };
        Err(place
            .error(&format!("has “{id}”, which looks like a requirement's id, in a place that is not read"))
            .hint("move it to a row below a header, or to a heading; if it is no requirement, put a word before it"))
    }

    fn find(&self, id: &str) -> Option<usize> {
        let key = requirement_key(&with_prefix(&id.into(), self.prefix));
        let found = self.requirements.get(&key).or_else(|| self.aliases.get(&requirement_key(id)));
        found.or_else(|| self.headings.get(&key)).copied()
    }

    fn parent(&self, entry: &Entry) -> Result<Option<usize>> {
        let (name, place) = match &entry.parent {
            Some(Parent::Named(name, place)) if !ids::is_placeholder(name) => (name, place),
            Some(Parent::Nested(index)) => return Ok(Some(*index)),
            _ => return Ok(None),
        };
        // A column of numbers that has empty cells is often written as fractions.
        if let Some(found) = self.find(name).or_else(|| self.find(name.strip_suffix(".0")?)) {
            return Ok(Some(found));
        }
        // The parent's title may follow its id.
        let words = name.split(|c: char| c.is_whitespace() || ",;:|()[]".contains(c)).filter(|word| !word.is_empty());
        let mut words = words.map(|word| word.trim_end_matches('.'));
        let first = words.next().unwrap_or_default();
        let is_second = |word: &str| ids::has_digit(word) && ids::series(word) == ids::series(first);
        let has_several = words.any(|word| is_second(word) || (ids::is_code(word) && self.find(word).is_some()));
        let (fault, hint) = match self.find(first) {
            Some(found) if !has_several => return Ok(Some(found)),
            Some(_) => ("names several parents", "keep one"),
            None => ("names a parent that is not in the list", "add the parent, or give the file that has it"),
        };
        Err(place
            .error(&format!("has {}, which {fault}", quoted(name)))
            .hint(format!("{hint}, or read no parents with `parent = \"\"` under [requirements.columns]")))
    }
}

fn repeated(first: &Entry, second: &Entry) -> Error {
    let file = if first.place.file == second.place.file { String::new() } else { format!(" of {}", first.place.file) };
    let fault = format!("repeats the id “{}” of {}{file}", second.id, first.place.address());
    second.place.error(&fault).hint(if second.id.contains('.') {
        "give each requirement an id of its own; a spreadsheet keeps 1.10 apart from 1.1 only in a column of text"
    } else {
        "give each requirement an id of its own; case does not tell ids apart, nor does `_` for `-`"
    })
}

/// For each entry, its nearest ancestor that is no heading. Each entry is visited once.
fn nearest_requirements(entries: &[Entry], parents: &[Option<usize>]) -> Result<Vec<Option<usize>>> {
    #[derive(Clone, Copy)]
    enum State {
        New,
        OnPath,
        /// The number of requirements from the top down to it.
        Done(usize),
    }
    let (mut states, mut ancestors) = (vec![State::New; entries.len()], vec![None; entries.len()]);
    let mut path = Vec::new();
    for start in 0..entries.len() {
        let mut next = Some(start);
        let mut depth = loop {
            let Some(at) = next else { break 0 };
            match states[at] {
                State::Done(depth) => break depth,
                State::OnPath => return Err(circle(entries, path.iter().copied().skip_while(|on| *on != at), at)),
                State::New => (states[at], next) = (State::OnPath, parents[at]),
            }
            path.push(at);
        };
        while let Some(at) = path.pop() {
            depth += usize::from(!entries[at].is_heading);
            if depth > MAX_DEPTH {
                let error = entries[at].place.error(&format!("has a requirement more than {MAX_DEPTH} levels deep"));
                return Err(Error { code: Code::TooLarge, ..error }.hint("check its parents"));
            }
            states[at] = State::Done(depth);
            ancestors[at] = parents[at].and_then(|up| if entries[up].is_heading { ancestors[up] } else { Some(up) });
        }
    }
    Ok(ancestors)
}

fn circle(entries: &[Entry], members: impl Iterator<Item = usize>, first: usize) -> Error {
    let mut ids: Vec<_> = members.map(|at| entries[at].id.as_str()).filter(|id| !id.is_empty()).take(9).collect();
    ids.get_mut(8).into_iter().for_each(|last| *last = "…");
    ids.push(&entries[first].id);
    let place = match &entries[first].parent {
        Some(Parent::Named(_, place)) => place,
        _ => &entries[first].place,
    };
    place.error(&format!("starts a circle of parents: {}", ids.join(" → "))).hint("remove one of these parents")
}
