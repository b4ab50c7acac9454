//! The digest that a JSON export states of its own `data`. It is part of the released format, so it never changes: the
//! SHA-256 of `data` without the field `digest`, written compactly. docs/json.md has the definition.

use alloc::{format, string::String};

use serde::Serialize;
use sha2::{Digest, Sha256};

use super::{
    digest::hexadecimal,
    json::{Number, encode},
};

/// What precedes the digest in an export as testprint writes it.
pub const FIELD_START: &str = ",\"digest\":\"";
const ALGORITHM: &str = "sha256:";

/// Whether an export's content is what its digest says.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Integrity {
    /// It states no digest: it is older than digests, or another tool wrote it.
    #[default]
    Unstated,
    Intact,
    Changed,
}

/// Hashes `data` as testprint writes it, which is compact but for the line breaks between runs.
#[derive(Default)]
pub struct ContentHash(Sha256);

impl ContentHash {
    pub fn update(&mut self, bytes: &[u8]) {
        let mut start = 0;
        for end in memchr::memchr_iter(b'\n', bytes).chain([bytes.len()]) {
            self.0.update(&bytes[start..end]);
            start = end + 1;
        }
    }

    /// Adds the closing brace of `data`, and returns the value of `digest`.
    pub fn finish(self) -> String {
        format!("{ALGORITHM}{}", hexadecimal(&self.0.chain_update("}").finalize()))
    }

    /// Hashes a token in the form that testprint writes, however the file spells it.
    fn token(&mut self, token: &str) {
        let respelt = match token.as_bytes() {
            [b'"', ..] if token.contains('\\') => serde_json::from_str::<String>(token).ok().map(|text| encode(&text)),
            [b'-' | b'0'..=b'9', ..] if token.contains(['.', 'e', 'E']) => {
                token.parse().ok().map(|x| encode(&Number(x)))
            }
            _ => None,
        };
        self.0.update(respelt.as_deref().unwrap_or(token.as_bytes()));
    }
}

/// Checks an export in any layout. `json` has to be valid JSON.
pub fn check(json: &str, has_envelope: bool) -> Integrity {
    if memchr::memmem::rfind(json.as_bytes(), b"\"digest\"").is_none() {
        return Integrity::Unstated;
    }
    let mut tokens = Tokens { rest: json, depth: 0 };
    if has_envelope {
        tokens.next();
        while tokens.next_key().is_some_and(|key| key != "\"data\"") {
            tokens.value(|_| ());
        }
    }
    let (mut hash, mut stated, mut before) = (ContentHash::default(), None, "{");
    tokens.next();
    while let Some(key) = tokens.next_key() {
        if key == "\"digest\"" {
            tokens.value(|token| stated = Some(token.trim_matches('"')));
        } else {
            [before, key, ":"].into_iter().for_each(|token| hash.token(token));
            tokens.value(|token| hash.token(token));
            before = ",";
        }
    }
    match stated.filter(|stated| stated.starts_with(ALGORITHM)) {
        None => Integrity::Unstated,
        Some(stated) if stated == hash.finish() => Integrity::Intact,
        Some(_) => Integrity::Changed,
    }
}

/// The strings, numbers, words and punctuation of JSON. A parser that builds values would need the whole export in memory
/// a second time, and forget the order of its fields.
struct Tokens<'a> {
    rest: &'a str,
    /// How many objects and lists are open.
    depth: usize,
}

impl<'a> Tokens<'a> {
    fn next(&mut self) -> Option<&'a str> {
        let text = self.rest.trim_ascii_start();
        let bytes = text.as_bytes();
        let length = match bytes.first()? {
            b'"' => {
                let mut at = 1;
                loop {
                    at += memchr::memchr2(b'"', b'\\', bytes.get(at..)?)?;
                    if bytes[at] == b'"' {
                        break at + 1;
                    }
                    at += 2;
                }
            }
            b'{' | b'[' => {
                self.depth += 1;
                1
            }
            b'}' | b']' => {
                self.depth = self.depth.checked_sub(1)?;
                1
            }
            b',' | b':' => 1,
            _ => bytes.iter().position(|byte| b",]}".contains(byte) || byte.is_ascii_whitespace())?,
        };
        let (token, rest) = text.split_at_checked(length)?;
        self.rest = rest;
        Some(token)
    }

    /// The next key of the current object, with its quotes. Its value comes next.
    fn next_key(&mut self) -> Option<&'a str> {
        let key = match self.next()? {
            "," => self.next()?,
            "}" => return None,
            key => key,
        };
        self.next().map(|_| key)
    }

    /// Calls `visit` with each token of the next value.
    fn value(&mut self, mut visit: impl FnMut(&'a str)) {
        let depth = self.depth;
        while let Some(token) = self.next() {
            visit(token);
            if self.depth <= depth {
                break;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Later releases have to agree with these bytes.
    const DATA: &str =
        r#"{"name":"a \"b\"\n\u001b é/😀","numbers":[0,2,0.5,0.00001,1e-7,-3],"runs":[{"digest":null},{}]}"#;

    fn digest() -> String {
        format!("sha256:{}", hexadecimal(&Sha256::digest(DATA)))
    }

    #[test]
    fn the_spelling_of_json_does_not_count() {
        let respelt = r#"{ "generatedBy": { "data": [1] }, "data": {
            "name": "a \u0022b\"\u000A\u001B \u00e9\/\ud83d\ude00",
            "digest": "DIGEST",
            "numbers": [ 0.0, 2.0, 5E-1, 1e-05, 0.0000001, -3.0 ], "runs": [ { "digest": null }, { } ]
        }, "after": "data" }"#;
        assert_eq!(check(&respelt.replace("DIGEST", &digest()), true), Integrity::Intact);
    }

    #[test]
    fn every_value_counts() {
        let export = format!("{}{FIELD_START}{}\"}}", &DATA[..DATA.len() - 1], digest());
        assert_eq!(check(&export, false), Integrity::Intact);
        for (old, new) in
            [("a ", "a  "), ("0.5", "0.51"), (",{}]", "]"), (":null", ":0"), ("{\"name", "{\"x\":1,\"name")]
        {
            assert_eq!(check(&export.replacen(old, new, 1), false), Integrity::Changed, "{new}");
        }
        assert_eq!(check(DATA, false), Integrity::Unstated);
        assert_eq!(check(&export.replace("sha256:", "other:"), false), Integrity::Unstated);
    }
}
