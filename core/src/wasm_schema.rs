//! The JSON Schema of all that crosses into JavaScript. The npm package's types are made from it.

use std::{env, fs, path::Path};

use schemars::generate::SchemaSettings;

use crate::{
    Format, Integrity,
    analysis::overview::Subject,
    base::{Error, ExportOptions},
    ingest::ImportOptions,
    present::view::{Branch, ChangeSummary, LinkedRequirement, ListSummary, Query, Rows, Summary, Verification},
    write::page::{HistoryPage, Page, PageFile},
};

#[test]
fn the_published_schemas_of_the_binding_are_current() {
    macro_rules! definitions {
        ($settings:expr, $($name:ty),*) => {{
            let mut generator = $settings.into_generator();
            $(generator.subschema_for::<$name>();)*
            generator.take_definitions(true)
        }};
    }
    let settings = SchemaSettings::draft2020_12;
    let schemas = serde_json::json!({
        "given": { "$defs": definitions!(settings().for_deserialize(), ExportOptions, Format, ImportOptions, Query, Subject) },
        "returned": { "$defs": definitions!(settings().for_serialize(), Branch, ChangeSummary, Error, HistoryPage, Integrity, LinkedRequirement, ListSummary, PageFile, Page, Rows, Summary, Verification) },
    });
    let text = serde_json::to_string_pretty(&schemas).unwrap() + "\n";
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../wasm/schema.json");
    if env::var_os("UPDATE_SCHEMAS").is_some() {
        fs::write(&path, &text).unwrap();
    }
    assert!(fs::read_to_string(path).unwrap() == text, "the binding's types have changed: run ./task schema");
}
