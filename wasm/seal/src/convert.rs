//! Converts values and errors for JavaScript. An error has the fields of the core's: `code`, `file` and `hint`.

use js_sys::{JSON, Object};
use serde::Serialize;
use serde_json::{Value, json};
use testprint_seal::Error;
use wasm_bindgen::prelude::*;

use crate::NamedBytes;

pub fn to_js(value: &impl Serialize) -> Result<JsValue, JsValue> {
    JSON::parse(&serde_json::to_string(value).map_err(|error| JsError::new(&error.to_string()))?)
}

pub fn error_in(file: &NamedBytes) -> impl Fn(Error) -> JsValue {
    move |Error { kind, cause, hint }| {
        let path = file.path();
        js_error(&format!("{path}: {cause}"), &json!({ "code": kind, "file": path, "hint": hint }))
    }
}

pub fn invalid_option(cause: &str) -> JsValue {
    js_error(cause, &json!({ "code": "invalid-option", "hint": null }))
}

fn js_error(message: &str, fields: &Value) -> JsValue {
    let object = js_sys::Error::new(message);
    to_js(fields).map_or_else(|other| other, |fields| Object::assign(&object, fields.unchecked_ref()).into())
}
