//! The parts of a ReqIF file's XML that a list needs. References are not yet followed.

use hashbrown::HashMap;

use crate::{
    base::{Code, Error, Result},
    ingest::{
        requirements::{
            entry::{LineCounter, MAX_ENTRIES, too_many},
            plain_text::{self, PlainText},
        },
        syntax::{
            RepeatBudget,
            xml::{Element, Xml},
        },
    },
    model::Text,
};

#[derive(Default)]
pub struct Document {
    /// The names of types, attributes and the values of enumerations, by their identifiers.
    pub names: HashMap<Text, Text>,
    /// The identifiers of the attributes.
    pub attributes: Vec<Text>,
    /// The identifiers of the types of objects.
    pub types: Vec<Text>,
    /// By the identifier of a type, the values of an object that has none of its own.
    pub defaults: HashMap<Text, Vec<Value>>,
    pub objects: Vec<Object>,
    /// The places of objects in the specifications, each after its parent.
    pub nodes: Vec<Node>,
    /// In bytes.
    pub size: usize,
}

#[derive(Default)]
pub struct Object {
    pub identifier: Text,
    pub long_name: Option<Text>,
    pub description: Option<Text>,
    pub type_identifier: Text,
    pub values: Vec<Value>,
    pub line: u32,
}

#[derive(Default)]
pub struct Value {
    /// The identifier of its attribute.
    pub attribute: Text,
    pub text: Option<Text>,
    /// The identifiers of the values of an enumeration.
    pub choices: Vec<Text>,
}

pub struct Node {
    /// The identifier of its object.
    pub object: Text,
    /// An index into the nodes.
    pub parent: Option<usize>,
}

impl Document {
    pub fn read(text: &str) -> Result<Self> {
        let (mut xml, mut lines) = (Xml::new(text.as_bytes(), &[], text.len()), LineCounter::new(text));
        if xml.child()?.ok_or_else(Error::cut_off)?.name() != "REQ-IF" {
            return Err(xml.error(Code::UnknownFormat, "the file is no ReqIF").hint("export it as ReqIF 1.0 or later"));
        }
        let mut document = Self { size: text.len(), ..Self::default() };
        // For each open element, the innermost node that is or contains it.
        let mut open: Vec<Option<usize>> = vec![None];
        while let Some(node) = open.last().copied() {
            let Some(element) = xml.child()? else {
                open.pop();
                continue;
            };
            match (element.name(), node) {
                ("SPEC-OBJECT", _) => {
                    let line = lines.at(xml.position() as usize);
                    document.objects.push(Object { line, ..object(&mut xml, &element)? });
                }
                ("SPEC-HIERARCHY", _) => {
                    open.push(Some(document.nodes.len()));
                    document.nodes.push(Node { object: Text::default(), parent: node });
                }
                ("SPEC-OBJECT-REF", Some(node)) => document.nodes[node].object = reference(&mut xml)?,
                ("DEFAULT-VALUE", _) => {
                    let type_identifier = document.types.last().cloned().unwrap_or_default();
                    document.defaults.entry(type_identifier).or_default().append(&mut values(&mut xml)?);
                }
                ("TOOL-EXTENSIONS" | "SPEC-RELATIONS" | "SPECIFICATION-TYPE" | "SPEC-RELATION-TYPE" | "VALUES", _) => {
                    xml.skip()?
                }
                _ => {
                    document.define(&xml, &element)?;
                    open.push(node);
                }
            }
            if document.objects.len().max(document.nodes.len()) > MAX_ENTRIES {
                return Err(too_many());
            }
        }
        Ok(document)
    }

    fn define(&mut self, xml: &Xml, element: &Element) -> Result<()> {
        let [Some(identifier), name] = xml.values(element, ["IDENTIFIER", "LONG-NAME"])? else { return Ok(()) };
        if element.name() == "SPEC-OBJECT-TYPE" {
            self.types.push(identifier.clone());
        } else if element.name().starts_with("ATTRIBUTE-DEFINITION-") {
            self.attributes.push(identifier.clone());
        }
        self.names.extend(name.map(|name| (identifier, name)));
        Ok(())
    }

    /// The name of what has this identifier, or else the identifier.
    pub fn name<'a>(&'a self, identifier: &'a Text) -> &'a Text {
        self.names.get(identifier).unwrap_or(identifier)
    }

    /// Many objects can share a default or a choice, so their text has a budget.
    pub fn text(&self, value: &Value, budget: &mut RepeatBudget) -> Result<Option<Text>> {
        let choices = || value.choices.iter().map(|choice| self.name(choice));
        budget.count_texts(choices().chain(&value.text))?;
        Ok(value.text.clone().or_else(|| Text::trimmed(&Vec::from_iter(choices().map(Text::as_str)).join(", "))))
    }
}

fn object(xml: &mut Xml, element: &Element) -> Result<Object> {
    let [identifier, long_name, description] = xml.values(element, ["IDENTIFIER", "LONG-NAME", "DESC"])?;
    let mut object = Object { identifier: identifier.unwrap_or_default(), long_name, description, ..Object::default() };
    while let Some(child) = xml.child()? {
        match child.name() {
            "TYPE" => object.type_identifier = reference(xml)?,
            "VALUES" => object.values = values(xml)?,
            _ => xml.skip()?,
        }
    }
    Ok(object)
}

fn values(xml: &mut Xml) -> Result<Vec<Value>> {
    let mut values = Vec::new();
    while let Some(element) = xml.child()? {
        let [text] = xml.values(&element, ["THE-VALUE"])?;
        let mut value = Value { text: text.as_ref().and_then(plain_text::of_cell), ..Value::default() };
        while let Some(child) = xml.child()? {
            match child.name() {
                "DEFINITION" => value.attribute = reference(xml)?,
                "THE-VALUE" => value.text = xhtml(xml)?,
                "VALUES" => {
                    while xml.child()?.is_some() {
                        value.choices.push(reference(xml)?);
                    }
                }
                _ => xml.skip()?,
            }
        }
        values.push(value);
    }
    Ok(values)
}

fn reference(xml: &mut Xml) -> Result<Text> {
    Ok(Text::trimmed(&xml.text()?).unwrap_or_default())
}

fn xhtml(xml: &mut Xml) -> Result<Option<Text>> {
    let (mut plain, mut open, mut text) = (PlainText::default(), Vec::<Element>::new(), String::new());
    loop {
        let child = xml.text_until_child(&mut text)?;
        plain.push(&text);
        text.clear();
        if let Some(child) = child {
            plain.tag(child.name(), true);
            open.push(child);
        } else if let Some(closed) = open.pop() {
            plain.tag(closed.name(), false);
        } else {
            return Ok(plain.finish());
        }
    }
}
