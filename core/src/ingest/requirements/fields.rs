//! The names of a sheet's columns and of a ReqIF file's attributes.

use std::cell::Cell;

use hashbrown::HashMap;

use crate::{
    base::{Code, Error, Result, settings::RequirementColumns},
    model::Text,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field {
    Id,
    /// Jira's numeric id.
    Alias,
    /// A number that may only count the rows.
    Number,
    Title,
    /// In DOORS, an object that has this and no text is a heading. Polarion has every title here.
    Chapter,
    Text,
    /// A column named `Requirement`, which may hold the id, the title or the text.
    Requirement,
    Parent,
    Risk,
    Link,
    Type,
    Deleted,
}

/// Where a file has several names of one field, the earliest counts.
#[rustfmt::skip]
const USUAL: &[(Field, &[&str])] = &[
    (Field::Id, &["reqifforeignid", "issuekey", "workitemkey", "requirementid", "reqid", "requirementkey",
        "requirementno", "requirementnumber", "reqno", "reqnumber", "reqref", "iepuid", "key", "id", "identifier", "uid",
        "workitemid", "objectidentifier", "objectid", "itemid", "absolutenumber", "kennung", "identifiant"]),
    (Field::Alias, &["issueid"]),
    (Field::Number, &["ref", "reference", "code", "no", "nr", "number", "#"]),
    (Field::Title, &["reqifname", "requirementtitle", "requirementname", "reqtitle", "title", "summary", "name",
        "shortdescription", "objectshorttext", "titel", "titre", "título", "titulo"]),
    (Field::Chapter, &["reqifchaptername", "objectheading", "heading"]),
    (Field::Text, &["reqiftext", "requirementtext", "requirementdescription", "requirementstatement", "reqtext",
        "objecttext", "primarytext", "text", "description", "statement", "specification", "details", "userstory",
        "reqifdescription", "txt", "beschreibung", "descripción", "descrição"]),
    (Field::Requirement, &["requirement", "requirements", "req", "anforderung", "exigence", "requisito"]),
    (Field::Parent, &["parentkey", "parentrequirement", "parentrequirementid", "parentreq", "parentreqid", "parent",
        "parents", "parentid", "parentlink", "epiclink"]),
    (Field::Risk, &["riskclass", "safetyclass", "softwaresafetyclass", "safetyclassification", "riskclassification",
        "risklevel", "asil", "sil", "dal", "risk", "criticality", "risikoklasse", "risiko"]),
    (Field::Link, &["url", "link", "hyperlink", "weblink"]),
    (Field::Type, &["issuetype", "workitemtype", "itemtype", "objecttype", "artifacttype", "ieobjecttype", "type",
        "requirementtype", "kind", "typ"]),
    (Field::Deleted, &["reqifforeigndeleted"]),
];

/// `SRS ID` is the requirement's id, unless it starts with one of these.
const OTHER_IDS: &[&str] =
    &["test", "tc", "case", "parent", "risk", "hazard", "doc", "project", "bug", "defect", "step", "area", "iteration"];

const HEADING_TYPES: &[&str] = &[
    "heading",
    "header",
    "headline",
    "folder",
    "section",
    "chapter",
    "package",
    "set",
    "information",
    "info",
    "note",
    "comment",
    "überschrift",
];

/// The lower, the more certain it is that a name means its field. A name from the settings has 0.
pub type Rank = usize;

/// The rank of a name such as `SRS ID`.
const ANY_ID: Rank = 100;
/// The rank of Azure DevOps's `Title 1`, `Title 2` and so on.
pub const TITLE_OF_LEVEL: Rank = 100;

/// The usual names, and those of the settings.
pub struct Names {
    usual: HashMap<&'static str, (Field, Rank)>,
    given: Vec<GivenName>,
}

struct GivenName {
    setting: &'static str,
    field: Field,
    /// If it is empty, the field is not read.
    name: Text,
    key: String,
    was_found: Cell<bool>,
}

impl Names {
    pub fn new(columns: &RequirementColumns) -> Self {
        let RequirementColumns { id, title, text, parent, risk, link } = columns;
        let given = [
            ("id", Field::Id, id),
            ("title", Field::Title, title),
            ("text", Field::Text, text),
            ("parent", Field::Parent, parent),
            ("risk", Field::Risk, risk),
            ("link", Field::Link, link),
        ];
        let given = given.into_iter().filter_map(|(setting, field, name)| {
            let name = name.clone()?;
            Some(GivenName { setting, field, key: key(&name), was_found: name.trim().is_empty().into(), name })
        });
        let usual =
            USUAL.iter().flat_map(|(field, names)| names.iter().zip(1..).map(|(name, at)| (*name, (*field, at))));
        Self { usual: usual.collect(), given: given.collect() }
    }

    pub fn field(&self, name: &str) -> Option<(Field, Rank)> {
        if name.len() > 200 {
            return None;
        }
        // Jira writes `Custom field (Risk class)`, and people add remarks such as `Risk (A to C)`.
        let mut parts = name.split(['(', '[']);
        let short = parts.next().filter(|first| key(first) != "customfield").or_else(|| parts.next()).unwrap_or(name);
        let short_key = key(short);
        let is_given = |given: &&GivenName| !given.key.is_empty() && (given.key == short_key || given.key == key(name));
        if let Some(given) = self.given.iter().find(is_given) {
            return Some((given.field, 0));
        }
        let is_id = [" ID", " Id", " id", "-ID", "_ID", "_id"].iter().any(|end| short.trim_end().ends_with(end));
        let found = match self.usual.get(short_key.as_str()) {
            Some(found) => *found,
            None if short_key.trim_end_matches(|c: char| c.is_ascii_digit()) == "title" => {
                (Field::Title, TITLE_OF_LEVEL)
            }
            None if is_id && !OTHER_IDS.iter().any(|start| short_key.starts_with(start)) => (Field::Id, ANY_ID),
            None => return None,
        };
        (!self.given.iter().any(|given| given.field == found.0 && given.name.trim().is_empty())).then_some(found)
    }

    pub fn field_in_settings(&self, name: &str) -> Option<(Field, Rank)> {
        self.field(name).filter(|(_, rank)| *rank == 0)
    }

    /// Notes that a file has a column or attribute of this field and rank.
    pub fn note_found(&self, field: Field, rank: Rank) {
        self.given.iter().filter(|given| rank == 0 && given.field == field).for_each(|given| given.was_found.set(true));
    }

    /// A name of the settings may be missing from some files, but one that none has is mistyped.
    pub fn check_all_were_found(&self) -> Result<()> {
        let Some(GivenName { setting, name, .. }) = self.given.iter().find(|given| !given.was_found.get()) else {
            return Ok(());
        };
        Err(Error::new(Code::InvalidSettings, format!("no list of requirements has a column or attribute “{name}”"))
            .hint(format!("correct `{setting}` under [requirements.columns] in testprint.toml")))
    }
}

/// A name's letters and digits in lower case. A name of signs alone, such as `#`, stays as it is.
pub fn key(name: &str) -> String {
    let key: String = name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect();
    if key.is_empty() { name.trim().into() } else { key }
}

/// Whether an item of this type only gives the list its structure, or explains it.
pub fn is_heading_type(name: &str) -> bool {
    name.len() < 20 && HEADING_TYPES.contains(&key(name).as_str())
}

/// Whether a file's name says that it has requirements.
pub fn is_name_of_list(name: &str) -> bool {
    let name = name.to_lowercase();
    let mut words = name.split(|c: char| !c.is_alphabetic());
    name.contains("requirement") || words.any(|word| matches!(word, "req" | "reqs" | "srs" | "urs" | "prd" | "backlog"))
}
