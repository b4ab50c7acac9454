//! Reads and compares values that are already parsed.

use lopdf::{Dictionary, Object, Stream};

/// A missing key has the value null.
pub fn entry<'a>(dictionary: &'a Dictionary, key: &str) -> &'a Object {
    dictionary.get(key.as_bytes()).unwrap_or(&Object::Null)
}

pub fn as_size(value: &Object) -> Option<usize> {
    value.as_i64().ok()?.try_into().ok()
}

pub fn size(dictionary: &Dictionary, key: &str) -> Option<usize> {
    as_size(entry(dictionary, key))
}

pub fn as_number(value: &Object) -> Option<f64> {
    match value {
        Object::Integer(number) => Some(*number as f64),
        Object::Real(number) => Some(*number),
        _ => None,
    }
}

pub fn is_name(value: &Object, name: &str) -> bool {
    value.as_name().is_ok_and(|found| found == name.as_bytes())
}

/// Whether two values differ at most in spelling, as `1.0` and `1` do. References are not followed.
pub fn same(a: &Object, b: &Object) -> bool {
    match (a, b) {
        (Object::Array(a), Object::Array(b)) => a.len() == b.len() && starts_with(a, b),
        (Object::Dictionary(a), Object::Dictionary(b)) => same_except(a, b, &[]),
        (Object::String(a, _), Object::String(b, _)) => a == b,
        (Object::Integer(_), Object::Real(_)) | (Object::Real(_), Object::Integer(_)) => as_number(a) == as_number(b),
        _ => a == b,
    }
}

pub fn starts_with(items: &[Object], start: &[Object]) -> bool {
    items.len() >= start.len() && items.iter().zip(start).all(|(a, b)| same(a, b))
}

pub fn same_except(a: &Dictionary, b: &Dictionary, keys: &[&str]) -> bool {
    let is_within = |a: &Dictionary, b: &Dictionary| {
        a.iter().all(|(key, value)| is_among(key, keys) || b.get(key).is_ok_and(|other| same(value, other)))
    };
    is_within(a, b) && b.iter().all(|(key, _)| is_among(key, keys) || a.has(key))
}

pub fn has_only(dictionary: &Dictionary, keys: &[&str]) -> bool {
    dictionary.iter().all(|(key, _)| is_among(key, keys))
}

pub fn references_in(value: &Object) -> Vec<u32> {
    match value {
        Object::Reference((number, _)) => vec![*number],
        Object::Array(items) => items.iter().flat_map(references_in).collect(),
        Object::Dictionary(entries) | Object::Stream(Stream { dict: entries, .. }) => {
            entries.iter().flat_map(|(_, value)| references_in(value)).collect()
        }
        _ => Vec::new(),
    }
}

fn is_among(key: &[u8], keys: &[&str]) -> bool {
    keys.iter().any(|other| other.as_bytes() == key)
}
