//! A list in Markdown, with an id in the heading of each requirement.

mod heading;
mod sections;

use hashbrown::{HashMap, HashSet};

use self::{
    heading::{Certainty, Heading},
    sections::{Line, Section},
};
use super::{
    entry::{Entries, Entry, Parent},
    fields::{Field, Names, is_name_of_list},
    ids::{self, quoted},
};
use crate::{
    base::{Result, Settings},
    ingest::syntax::sheet,
    model::{Text, requirement_key},
};

/// A file that is named like one of these is about the project, whatever its headings have.
const OTHER_DOCUMENTS: &[&str] =
    &["readme", "changelog", "changes", "contributing", "history", "news", "error-context"];

pub fn read(bytes: &[u8], settings: &Settings, names: &Names, out: &mut Entries) -> Result<()> {
    let sections = sections::read(&decode(bytes))?;
    let headings = headings(&sections, settings);
    // The requirements that contain the current section, each with its level, its index and its text.
    let mut open: Vec<(usize, usize, String)> = Vec::new();
    // The level of the last requirement, until a heading above that level.
    let mut last_level = None;
    for (at, (section, heading)) in sections.iter().zip(&headings).enumerate() {
        close(&mut open, section.level, out);
        last_level = last_level.filter(|level| *level <= section.level);
        let place = out.line(section.heading.number);
        if let Some(Heading { id, title, .. }) = heading {
            let parent = open.last().map(|(_, index, _)| Parent::Nested(*index));
            let entry = Entry { id: (*id).into(), title: Text::trimmed(title), parent, place, ..Entry::default() };
            open.push((section.level, out.add(entry)?, String::new()));
            last_level = Some(section.level);
        } else if last_level == Some(section.level) && is_requirement(section, sections.get(at + 1), names) {
            return Err(place
                .error(&format!("has no id for {}", quoted(&section.heading.text)))
                .hint("start the heading with an id; if it is no requirement, give it another level than theirs"));
        } else if let Some((.., text)) = open.last_mut() {
            text.extend(["\n", &section.heading.text]);
        }
        for line in &section.lines {
            out.unread_ids.extend(defined_id(line).map(|id| (id.into(), out.line(line.number))));
            let Some((_, index, text)) = open.last_mut() else { continue };
            if heading.is_none() || !set_field(line, names, *index, out) {
                text.extend([if line.continues { " " } else { "\n" }, if line.is_item { "- " } else { "" }]);
                text.push_str(line.text.trim_end());
            }
        }
    }
    close(&mut open, 0, out);
    Ok(())
}

pub fn is_list(name: &str, bytes: &[u8], settings: &Settings) -> bool {
    let (markdown, lower_name) = (decode(bytes), name.to_lowercase());
    // testprint's own Markdown has the names of tests as headings.
    let is_report = markdown.trim_end().ends_with("</sub>");
    if is_report || OTHER_DOCUMENTS.iter().any(|other| lower_name.starts_with(other)) {
        return false;
    }
    let sections = sections::read(&markdown).unwrap_or_default();
    let has_prefix = |id: &str| settings.requirements.prefix.as_ref().is_some_and(|prefix| ids::has_prefix(id, prefix));
    let is_sign = |Heading { id, certainty, .. }: &Heading| {
        is_name_of_list(name) || has_prefix(id) || (*certainty == Certainty::Plain && !id.contains(char::is_lowercase))
    };
    headings(&sections, settings).iter().flatten().any(is_sign)
}

/// The text without control characters, and with plain line breaks and spaces. A heading that was pasted from a web page
/// may have a no-break space after its `#`.
fn decode(bytes: &[u8]) -> Text {
    sheet::decode(bytes).replace('\u{A0}', " ").into()
}

/// The id and title of each section that is a requirement. The other headings decide about a word that may be no id.
fn headings<'a>(sections: &'a [Section], settings: &Settings) -> Vec<Option<Heading<'a>>> {
    let prefix = settings.requirements.prefix.as_deref();
    let mut headings: Vec<_> = sections.iter().map(|section| heading::parse(&section.heading.text, prefix)).collect();
    let (mut defined, mut in_series, mut has_plain) = (HashSet::new(), HashMap::new(), false);
    for Heading { id, certainty, .. } in headings.iter().flatten() {
        defined.extend((*certainty != Certainty::Mentioned).then(|| requirement_key(id)));
        *in_series.entry(ids::series(id)).or_insert(0) += 1;
        has_plain |= *certainty == Certainty::Plain;
    }
    let is_id = |Heading { id, certainty, .. }: &Heading| {
        let series = ids::series(id);
        let is_one_of_several = series.is_some() && in_series.get(&series).is_some_and(|count| *count > 1);
        let has_prefix = prefix.is_some_and(|prefix| ids::has_prefix(id, prefix));
        match certainty {
            Certainty::Plain => true,
            Certainty::Short => is_one_of_several || !has_plain,
            Certainty::Mentioned => {
                (is_one_of_several || has_prefix || !has_plain) && !defined.contains(&requirement_key(id))
            }
        }
    };
    headings.iter_mut().for_each(|heading| _ = heading.take_if(|heading| !is_id(heading)));
    headings
}

/// Ends the requirements that a heading of this level is not inside of.
fn close(open: &mut Vec<(usize, usize, String)>, level: usize, out: &mut Entries) {
    while let Some((_, index, text)) = open.pop_if(|(own, ..)| *own >= level) {
        out.entries[index].text = Text::trimmed(&text);
    }
}

/// Whether a section without an id reads like a requirement, and has no sections inside it.
fn is_requirement(section: &Section, next: Option<&Section>, names: &Names) -> bool {
    let has_sign = |line: &Line| field(line, names).is_some() || (!line.is_code && ids::is_demand(&line.text));
    next.is_none_or(|next| next.level <= section.level)
        && [&section.heading].into_iter().chain(&section.lines).any(has_sign)
}

/// The id of a line that defines a requirement outside a heading, such as `**SRS-1** Stops` or `- SRS-1: Stops`.
fn defined_id(line: &Line) -> Option<&str> {
    let text = line.text.trim_start_matches('#');
    let (word, rest) = text.split_at(text.find([' ', ':']).unwrap_or(text.len()));
    let is_definition = line.is_marked || rest.starts_with(':') || text.len() < line.text.len();
    (is_definition && !line.is_code && ids::is_code(word)).then_some(word)
}

/// The field and value of a line such as `Risk: B`.
fn field<'a>(line: &'a Line, names: &Names) -> Option<(Field, &'a str)> {
    let (name, value) = line.text.split_once(':').filter(|_| !line.is_code)?;
    let (field, rank) =
        names.field(name).filter(|(field, _)| [Field::Risk, Field::Parent, Field::Link].contains(field))?;
    names.note_found(field, rank);
    Some((field, value))
}

/// Returns whether the line is a field.
fn set_field(line: &Line, names: &Names, index: usize, out: &mut Entries) -> bool {
    let Some((field, value)) = field(line, names) else { return false };
    let (place, entry) = (out.line(line.number), &mut out.entries[index]);
    match (field, Text::trimmed(value)) {
        (Field::Risk, Some(risk)) if entry.risk.is_none() => entry.risk = Some(risk),
        (Field::Link, Some(link)) if entry.link.is_none() => {
            entry.link = line.link.as_deref().map(Text::from).or(Some(link))
        }
        (Field::Parent, Some(parent)) => {
            let name = match &entry.parent {
                Some(Parent::Named(first, _)) if first.len() <= ids::MAX_LENGTH => format!("{first}, {parent}").into(),
                Some(Parent::Named(first, _)) => first.clone(),
                _ => parent,
            };
            entry.parent = Some(Parent::Named(name, place));
        }
        _ => return false,
    }
    true
}
