//! The JSON Schema of all that crosses into JavaScript. The npm package's types are made from it.

use std::{env, fs, path::Path};

use schemars::generate::SchemaSettings;

use crate::{ErrorKind, Placement, Verification, wording::Description};

#[test]
fn the_published_schemas_of_the_binding_are_current() {
    let mut generator = SchemaSettings::draft2020_12().for_serialize().into_generator();
    generator.subschema_for::<(Description, ErrorKind, Placement, Verification)>();
    let schema = serde_json::json!({ "$defs": generator.take_definitions(true) });
    let text = serde_json::to_string_pretty(&schema).unwrap() + "\n";
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../wasm/seal/schema.json");
    if env::var_os("UPDATE_SCHEMAS").is_some() {
        fs::write(&path, &text).unwrap();
    }
    assert!(fs::read_to_string(path).unwrap() == text, "the binding's types have changed: run ./task schema");
}
