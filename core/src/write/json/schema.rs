//! The JSON Schemas, generated from the types. Each describes both what is written and what is read.

use alloc::{borrow::Cow, format, string::String, vec, vec::Vec};

use schemars::{JsonSchema, Schema, SchemaGenerator, generate::SchemaSettings, json_schema};

use super::{DerivedData, Envelope, management::ManagementData, release::ReleaseData};
use crate::model::{
    Day, Duration, ExecutionId, List, RunId, SuitePath, Text, Timestamp, Warning, WarningRecord,
    records::{ExecutionData, SingleRun},
};

/// An execution with all its runs. `id`, `url`, `status`, `inconclusive` and `counts` are derived from the other
/// fields.
#[derive(JsonSchema)]
#[schemars(rename = "Execution")]
#[expect(dead_code)]
struct TracedExecution<'a> {
    #[serde(flatten)]
    execution: ExecutionData<'a>,
    #[serde(flatten)]
    derived: DerivedData<'a>,
}

/// Each kind of export, with the text of its schema.
pub fn schemas() -> Vec<(&'static str, String)> {
    vec![
        schema::<TracedExecution>("execution"),
        schema::<SingleRun>("run"),
        schema::<ReleaseData>("release-report"),
        schema::<ManagementData>("management-report"),
    ]
}

fn schema<T: JsonSchema>(kind: &'static str) -> (&'static str, String) {
    let mut schema = SchemaSettings::draft2020_12().into_generator().into_root_schema_for::<Envelope<T>>();
    schema.insert("title".into(), format!("testprint.{kind}/1").into());
    if let Some(name) = schema.pointer_mut("/properties/schema").and_then(|name| name.as_object_mut()) {
        name.insert("pattern".into(), format!(r"\.{kind}/1$").into());
    }
    let data = schema.pointer("/properties/data/$ref").and_then(|target| Some(String::from(target.as_str()?)));
    let fields = schema.pointer_mut(&format!("{}/properties", &data.unwrap()[1..])).unwrap();
    fields["digest"] = serde_json::json!({
        "description": "`sha256:` and the SHA-256 of the other fields. If it is there and does not fit, the export was edited.",
        "type": "string",
    });
    (kind, serde_json::to_string_pretty(&schema).unwrap_or_default() + "\n")
}

impl JsonSchema for Warning {
    fn schema_name() -> Cow<'static, str> {
        WarningRecord::schema_name()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        WarningRecord::json_schema(generator)
    }
}

macro_rules! inline {
    ($($name:ty $([$item:ident])?: |$generator:pat_param| $schema:tt)*) => {$(
        impl<$($item: JsonSchema)?> JsonSchema for $name {
            fn inline_schema() -> bool {
                true
            }

            fn schema_name() -> Cow<'static, str> {
                core::any::type_name::<Self>().into()
            }

            fn json_schema($generator: &mut SchemaGenerator) -> Schema {
                json_schema!($schema)
            }
        }
    )*};
}

inline! {
    Text: |_| { "type": "string" }
    crate::model::Label: |_| { "type": "string" }
    crate::model::ReleaseLabel: |_| { "type": "string" }
    RunId: |_| { "type": "string" }
    ExecutionId: |_| { "type": "string" }
    crate::base::Zone: |_| { "type": "string" }
    crate::base::BaseUrl: |_| { "type": "string" }
    Day: |_| { "type": "string", "format": "date" }
    Timestamp: |_| { "type": "string", "format": "date-time" }
    Duration: |_| { "type": "number", "minimum": 0 }
    SuitePath: |_| { "type": "array", "items": { "type": "string" } }
    List<T> [T]: |generator| { "type": "array", "items": generator.subschema_for::<T>() }
}
