//! The feature files in Cucumber's messages. A *pickle* is a scenario, or a row of an outline, with its background.

use alloc::{boxed::Box, string::String, vec::Vec};

use hashbrown::HashMap;
use serde::Deserialize;

use super::scenario::{self, Argument};
use crate::{
    ingest::formats::shared::annotations,
    model::{Narrative, Property, Run, SuitePath, Text},
};

#[derive(Deserialize)]
pub struct Document {
    feature: Option<Node>,
}

/// A feature, rule, background, scenario, step or table of examples, or the wrapper around a child.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Node {
    id: String,
    keyword: Text,
    name: Text,
    description: Text,
    children: Vec<Node>,
    rule: Option<Box<Node>>,
    #[serde(alias = "background")]
    scenario: Option<Box<Node>>,
    steps: Vec<Node>,
    examples: Vec<Node>,
    table_header: Row,
    table_body: Vec<Row>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Row {
    id: String,
    cells: Vec<Cell>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Cell {
    value: Text,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Pickle {
    pub id: String,
    uri: Text,
    name: Text,
    tags: Vec<Tag>,
    ast_node_ids: Vec<String>,
    pub steps: Vec<PickleStep>,
}

#[derive(Deserialize)]
struct Tag {
    name: Text,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct PickleStep {
    pub id: String,
    text: Text,
    ast_node_ids: Vec<String>,
    argument: RawArgument,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct RawArgument {
    doc_string: Option<DocString>,
    data_table: Option<DataTable>,
}

#[derive(Deserialize)]
struct DocString {
    content: Text,
}

#[derive(Deserialize)]
struct DataTable {
    rows: Vec<Row>,
}

/// What the feature files say and the pickles do not, by the id of the node.
#[derive(Default)]
pub struct Features {
    keywords: HashMap<String, Text>,
    /// The feature and rule of each scenario, and its description.
    scenarios: HashMap<String, (SuitePath, Option<Text>)>,
    /// The variant and the values of each example.
    examples: HashMap<String, (Text, Vec<Property>)>,
}

impl Features {
    pub fn add(&mut self, document: Document) {
        document.feature.into_iter().for_each(|feature| self.add_group(feature, &SuitePath::default()));
    }

    fn add_group(&mut self, group: Node, outer: &SuitePath) {
        let path = outer.join(group.name);
        for child in group.children {
            child.rule.into_iter().for_each(|rule| self.add_group(*rule, &path));
            let Some(scenario) = child.scenario else { continue };
            self.keywords.extend(scenario.steps.into_iter().map(|step| (step.id, step.keyword)));
            let description = scenario.description.lines().map(str::trim).collect::<Vec<_>>().join("\n");
            self.scenarios.insert(scenario.id, (path.clone(), Text::block(&description)));
            for examples in scenario.examples {
                // The form that the name has in the ids of Cucumber's JSON.
                let name = examples.name.to_lowercase().replace([' ', '_'], "-");
                for (index, row) in examples.table_body.into_iter().enumerate() {
                    let values = examples.table_header.cells.iter().zip(row.cells);
                    let values =
                        values.map(|(name, cell)| Property { name: name.value.clone(), value: Some(cell.value) });
                    self.examples.insert(row.id, (scenario::example(&name, index + 1), values.collect()));
                }
            }
        }
    }

    /// The pickle's test, without a result.
    pub fn run(&self, pickle: &Pickle) -> Run {
        let ids = || pickle.ast_node_ids.iter();
        let file = scenario::file(&pickle.uri);
        let (suite, description) = ids().find_map(|id| self.scenarios.get(id)).cloned().unwrap_or_default();
        let suite = if suite.is_empty() { [file.clone()].into_iter().collect() } else { suite };
        let (variant, values) = ids().find_map(|id| self.examples.get(id)).cloned().unzip();
        let mut run = Run {
            name: Text::trimmed(&pickle.name).unwrap_or_default(),
            class_name: suite.first().cloned(),
            suite,
            variant,
            properties: values.unwrap_or_default().into(),
            file: Some(file),
            narrative: description.map(|markdown| Box::new(Narrative { markdown, writer: None })),
            ..Run::default()
        };
        pickle.tags.iter().for_each(|tag| annotations::tag(&mut run, &tag.name));
        run
    }

    pub fn title(&self, step: &PickleStep) -> Text {
        let keyword = step.ast_node_ids.iter().find_map(|id| self.keywords.get(id)).cloned().unwrap_or_default();
        alloc::format!("{keyword}{}", step.text).into()
    }
}

impl PickleStep {
    pub fn argument(&self) -> Option<Argument> {
        let cells = |row: &Row| row.cells.iter().map(|cell| cell.value.clone()).collect();
        let table =
            self.argument.data_table.as_ref().map(|table| Argument::Table(table.rows.iter().map(cells).collect()));
        table.or_else(|| Text::block(&self.argument.doc_string.as_ref()?.content).map(Argument::DocString))
    }
}
