//! Turns the objects of a ReqIF file into entries, in the order of its specifications.

use hashbrown::HashMap;

use super::document::{Document, Object, Value};
use crate::{
    base::Result,
    ingest::{
        requirements::{
            entry::{Entries, Entry, Parent},
            fields::{Field, Names, Rank, is_heading_type, key},
            ids::{self, quoted},
        },
        syntax::RepeatBudget,
    },
    model::Text,
};

/// The most default values of one type that are read.
const MAX_DEFAULTS: usize = 50;

pub fn add(document: &Document, names: &Names, out: &mut Entries) -> Result<()> {
    let mut reader = Reader::new(document, names);
    let indexes: HashMap<_, _> = document.objects.iter().enumerate().map(|(at, it)| (&it.identifier, at)).collect();
    // The entry of each object, and that of each node or else of its nearest ancestor.
    let (mut of_object, mut of_node) = (vec![None; document.objects.len()], Vec::new());
    for node in &document.nodes {
        let parent = node.parent.and_then(|parent| of_node[parent]);
        of_node.push(match indexes.get(&node.object) {
            Some(&at) if of_object[at].is_some() => of_object[at],
            Some(&at) => Some(*of_object[at].insert(reader.add(&document.objects[at], parent, out)?)),
            None => parent,
        });
    }
    for (object, _) in document.objects.iter().zip(of_object).filter(|(_, entry)| entry.is_none()) {
        reader.add(object, None, out)?;
    }
    Ok(())
}

struct Reader<'a> {
    document: &'a Document,
    /// The field of each attribute that has one, by its identifier.
    fields: HashMap<&'a Text, (Field, Rank)>,
    /// The rank of the attribute that has the ids.
    id_rank: Option<Rank>,
    /// Headings have a type of their own, as in Polarion. In DOORS, all objects of a module have one type.
    has_heading_type: bool,
    budget: RepeatBudget,
}

impl<'a> Reader<'a> {
    fn new(document: &'a Document, names: &Names) -> Self {
        let used = || document.objects.iter().flat_map(|object| &object.values).map(|value| &value.attribute);
        let mut looked_up = HashMap::new();
        let mut look_up = |identifier: &'a Text| {
            // DOORS and Enterprise Architect end an identifier with the name, as in `_d1cb_OBJECTTEXT`.
            let ending = || identifier.rsplit(['_', '-']).next().unwrap_or_default();
            let field = || names.field(document.names.get(identifier).map_or_else(ending, Text::as_str));
            let found =
                *looked_up.entry(identifier).or_insert_with(|| names.field_in_settings(identifier).or_else(field));
            found.map(|(field, rank)| {
                (identifier, (if field == Field::Requirement { Field::Text } else { field }, rank))
            })
        };
        let fields: HashMap<_, _> = used().filter_map(&mut look_up).collect();
        let id_rank = fields.values().filter(|(field, _)| *field == Field::Id).map(|(_, rank)| *rank).min();
        let defined = document.attributes.iter().chain(used()).filter_map(look_up);
        let fields = defined.inspect(|(_, (field, rank))| names.note_found(*field, *rank)).collect();
        let has_heading_type = document.types.iter().any(|identifier| is_heading_type(document.name(identifier)));
        Self { document, fields, id_rank, has_heading_type, budget: RepeatBudget::for_file(document.size) }
    }

    fn add(&mut self, object: &'a Object, nested_in: Option<usize>, out: &mut Entries) -> Result<usize> {
        let defaults = self.document.defaults.get(&object.type_identifier).into_iter().flatten().take(MAX_DEFAULTS);
        let ranked = |value: &'a Value| self.fields.get(&value.attribute).map(|(field, rank)| (*field, *rank, value));
        let mut values: Vec<_> = object.values.iter().chain(defaults).filter_map(ranked).collect();
        values.retain(|(field, rank, _)| *field != Field::Id || Some(*rank) == self.id_rank);
        values.sort_by_key(|(_, rank, _)| *rank);
        let mut get = |wanted: Field| -> Result<Option<Text>> {
            let of_field = values.iter().filter(|(field, ..)| *field == wanted);
            of_field
                .map(|(.., value)| self.document.text(value, &mut self.budget))
                .find_map(Result::transpose)
                .transpose()
        };

        let (name, chapter, text) = (get(Field::Title)?, get(Field::Chapter)?, get(Field::Text)?);
        let (type_name, kind) = (self.document.name(&object.type_identifier), get(Field::Type)?);
        let is_requirement = kind.as_ref().is_some_and(|kind| kind.len() < 100 && key(kind).contains("req"));
        let is_chapter = !self.has_heading_type && !is_requirement && chapter.is_some() && text.is_none();
        let title = if self.has_heading_type { name.or(chapter) } else { chapter.or(name) };
        let (title, text) = (title.or(object.long_name.clone()), text.or(object.description.clone()));
        let id = if self.id_rank.is_some() { get(Field::Id)? } else { id_in_identifier(&object.identifier) };
        let is_heading = is_chapter
            || kind.iter().chain([type_name]).any(|name| is_heading_type(name))
            || (type_name.eq_ignore_ascii_case("document") && text.is_none())
            || get(Field::Deleted)?.is_some_and(|deleted| matches!(&*deleted, "true" | "1"))
            || (id.is_none() && title.is_none() && text.is_none() && self.id_rank.is_some());
        let place = out.line(object.line);
        if id.is_none() && !is_heading {
            let words = quoted(title.as_ref().or(text.as_ref()).unwrap_or(&object.identifier));
            return Err(place
                .error(&format!("has no id for {words}"))
                .hint("export the ids too, or name their attribute as `id` under [requirements.columns]"));
        }
        let named = get(Field::Parent)?.map(|parent| Parent::Named(parent, place.clone()));
        let (parent, risk, link) = (named.or(nested_in.map(Parent::Nested)), get(Field::Risk)?, get(Field::Link)?);
        out.add(Entry { id: id.unwrap_or_default(), alias: None, is_heading, title, text, parent, risk, link, place })
    }
}

/// For a file that has no attribute for ids. DOORS writes `_48_` before a UUID, and Enterprise Architect the id alone.
fn id_in_identifier(identifier: &Text) -> Option<Text> {
    let number = identifier.strip_prefix('_').and_then(|rest| rest.split_once('_')).map(|(number, _)| number);
    let number = number.filter(|number| ids::is_section_number(number)).map(Text::from);
    number.or_else(|| (!identifier.is_empty() && identifier.len() < 32).then(|| identifier.clone()))
}
