//! The findings in words, for the terminal and for the app.
//!
//! A sentence is a [`Phrase`]: an English message and its values. So the host can translate it, show a time in its
//! own zone, and keep other people's text apart from testprint's. `scripts/messages.ts` collects the messages.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::{
    Change, Integrity, Meaning, Placement, Signature, SignatureKind, Signer, Status, Time, Timestamp, Verification,
};

/// The most characters that are shown of a name, a label or a reason.
pub const MAX_QUOTED_CHARACTERS: usize = 300;

/// What a check found, in the order in which it is told.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct Description {
    pub verdict: Statement,
    pub changes: Vec<Phrase>,
    /// One for each required meaning that no trusted signature has.
    pub missing: Vec<Phrase>,
    pub signatures: Vec<SignatureDescription>,
    pub unsigned_lines: Vec<Phrase>,
    pub not_checked: Vec<Phrase>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct SignatureDescription {
    pub heading: Phrase,
    /// Whether it is intact and trusted. An intact document timestamp has none, as it vouches for nothing.
    pub verdict: Option<Statement>,
    pub details: Vec<Statement>,
}

/// A label, and what follows it.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Statement {
    pub tone: Tone,
    pub label: Phrase,
    pub text: Option<Phrase>,
}

/// Nothing about a file is `good` unless the file is valid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Tone {
    Good,
    Caution,
    Bad,
    Neutral,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Phrase {
    /// In English, with a `{placeholder}` for each value.
    Message {
        english: &'static str,
        values: BTreeMap<&'static str, Phrase>,
    },
    /// Text from the file, which anybody may have written. It may hold control characters.
    Quoted(String),
    /// A fingerprint, in hexadecimal.
    Digest(String),
    Time(Time),
}

/// `say!("Signed by {name}", name = quoted(…))`
macro_rules! say {
    ($english:literal $(, $name:ident = $value:expr)* $(,)?) => {
        Phrase::Message { english: $english, values: [$((stringify!($name), $value)),*].into() }
    };
}

impl Verification {
    pub fn describe(&self) -> Description {
        let (tone, label, text) = match self.status {
            Status::Valid => (Tone::Good, say!("VALID"), say!("The file is unchanged, and every signer is trusted")),
            Status::Changed if self.only_export_changed => {
                (Tone::Bad, say!("CHANGED"), say!("The results that are attached to the PDF do not fit their digest"))
            }
            Status::Changed => (Tone::Bad, say!("CHANGED"), say!("The file was changed after it was signed")),
            Status::Unsigned => {
                (Tone::Caution, say!("UNSIGNED"), say!("Nobody has signed the file, so a change would not show"))
            }
            Status::Untrusted => {
                (Tone::Caution, say!("NOT TRUSTED"), say!("No change was found, but not every signer is trusted"))
            }
            Status::Incomplete => {
                (Tone::Caution, say!("INCOMPLETE"), say!("The file is unchanged, but a required signature is missing"))
            }
        };
        let trusted_tone = if tone == Tone::Good { tone } else { Tone::Neutral };
        let missing = |meaning| say!("No trusted signature means “{meaning}”", meaning = meaning_of(meaning));
        let lines = self.unsigned_lines.iter().map(|line| quoted(line.label.as_ref().unwrap_or(&line.field)));
        Description {
            verdict: Statement { tone, label, text: Some(text) },
            changes: self.changes.iter().map(Change::describe).collect(),
            missing: self.missing.iter().copied().map(missing).collect(),
            signatures: self.signatures.iter().map(|signature| describe(signature, trusted_tone)).collect(),
            unsigned_lines: lines.collect(),
            not_checked: self.not_checked.iter().map(|what| clause(what.words())).collect(),
        }
    }
}

impl Change {
    pub(crate) fn describe(&self) -> Phrase {
        let (change, number) = (clause(self.kind.words()), |number: &dyn ToString| quoted(&number.to_string()));
        match (self.revision, self.object) {
            (Some(revision), Some(object)) => say!(
                "{change} (revision {revision}, object {object})",
                change = change,
                revision = number(&revision),
                object = number(&object),
            ),
            (Some(revision), None) => {
                say!("{change} (revision {revision})", change = change, revision = number(&revision))
            }
            (None, _) => change,
        }
    }
}

impl Placement {
    pub fn describe(&self, meaning: Meaning) -> Phrase {
        match self {
            Self::Line { field, label } => say!("On the line “{line}”", line = quoted(label.as_ref().unwrap_or(field))),
            Self::NoBlock => say!("Invisible, because the PDF has no sign-off block with signature fields"),
            Self::NoFreeLine => say!(
                "Invisible, because the sign-off block has no free line for “{meaning}”",
                meaning = meaning_of(meaning),
            ),
        }
    }
}

impl Phrase {
    /// `show_quoted` makes other people's text safe for where it is shown.
    pub fn in_english(&self, show_quoted: &dyn Fn(&str) -> String, show_time: &dyn Fn(Time) -> String) -> String {
        match self {
            // Every second piece is a placeholder's name.
            Self::Message { english, values } => (english.split(['{', '}']).enumerate())
                .map(|(index, piece)| match values.get(piece).filter(|_| index % 2 == 1) {
                    Some(value) => value.in_english(show_quoted, show_time),
                    None => piece.into(),
                })
                .collect(),
            Self::Quoted(text) => show_quoted(text),
            Self::Digest(digits) => digits.clone(),
            Self::Time(time) => show_time(*time),
        }
    }
}

fn describe(signature: &Signature, trusted_tone: Tone) -> SignatureDescription {
    let verdict = match (signature.integrity, signature.distrust) {
        (Integrity::Broken, _) => Some((Tone::Bad, say!("Broken signature"), None)),
        (Integrity::Unsupported, _) => {
            Some((Tone::Caution, say!("Not checked"), Some(say!("its algorithm or form is not supported"))))
        }
        _ if signature.signer.is_none() => None,
        (Integrity::Intact, None) => Some((trusted_tone, say!("Trusted"), None)),
        (Integrity::Intact, Some(why)) => Some((Tone::Caution, say!("Not trusted"), Some(clause(why.words())))),
    };
    SignatureDescription {
        heading: heading(signature),
        verdict: verdict.map(|(tone, label, text)| Statement { tone, label, text }),
        details: if signature.integrity == Integrity::Intact { details(signature) } else { Vec::new() },
    }
}

fn heading(signature: &Signature) -> Phrase {
    if signature.kind == SignatureKind::DocumentTimestamp {
        return say!("Document timestamp");
    }
    let Some(name) = signature.signer.as_ref().map(|signer| quoted(&signer.name)) else {
        return say!("The signature in the field {field}", field = quoted(&signature.field));
    };
    match signature.meaning {
        Some(Meaning::Prepared) => say!("Prepared by {name}", name = name),
        Some(Meaning::Reviewed) => say!("Reviewed by {name}", name = name),
        Some(Meaning::Approved) => say!("Approved by {name}", name = name),
        None => say!("Signed by {name}", name = name),
    }
}

fn details(signature: &Signature) -> Vec<Statement> {
    let mut details: Vec<_> = signature.line.iter().map(|line| detail(say!("Signed line"), quoted(line))).collect();
    details.extend(signature.signer.iter().flat_map(certificate_details));
    details.extend(signature.reason.iter().map(|reason| detail(say!("Reason"), quoted(reason))));
    if !signature.timestamp.as_ref().is_some_and(|timestamp| timestamp.trusted) {
        let claim = |time| say!("{time}, as the signer claims", time = Phrase::Time(time));
        details.extend(signature.claimed_time.map(|time| detail(say!("Time"), claim(time))));
    }
    details.extend(signature.timestamp.iter().flat_map(timestamp_details));
    details
}

fn certificate_details(signer: &Signer) -> [Statement; 2] {
    let subject = quoted(&signer.subject);
    let origin = if signer.issuer == signer.subject {
        say!("{subject}, issued by itself", subject = subject)
    } else {
        say!("{subject}, issued by {issuer}", subject = subject, issuer = quoted(&signer.issuer))
    };
    [detail(say!("Certificate"), origin), detail(clause("SHA-256"), Phrase::Digest(signer.sha256.clone()))]
}

fn timestamp_details(timestamp: &Timestamp) -> Vec<Statement> {
    let (time, authority) = (Phrase::Time(timestamp.time), quoted(&timestamp.authority.name));
    match timestamp.distrust {
        None => vec![detail(
            say!("Time"),
            say!("{time}, by a trusted timestamp from {authority}", time = time, authority = authority),
        )],
        Some(why) => vec![
            detail(say!("Timestamp"), say!("{time}, from {authority}", time = time, authority = authority)),
            Statement { tone: Tone::Caution, ..detail(say!("The timestamp is not trusted"), clause(why.words())) },
        ],
    }
}

fn meaning_of(meaning: Meaning) -> Phrase {
    match meaning {
        Meaning::Prepared => say!("prepared"),
        Meaning::Reviewed => say!("reviewed"),
        Meaning::Approved => say!("approved"),
    }
}

fn detail(label: Phrase, text: Phrase) -> Statement {
    Statement { tone: Tone::Neutral, label, text: Some(text) }
}

fn clause(english: &'static str) -> Phrase {
    Phrase::Message { english, values: BTreeMap::new() }
}

pub fn quoted(text: &str) -> Phrase {
    Phrase::Quoted(one_line(text))
}

/// One line of bounded length, without the characters that would turn the text around it backwards.
pub(crate) fn one_line(text: &str) -> String {
    let sets_direction = |character| matches!(character, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
    let spaced = text.split_whitespace().flat_map(|word| [' '].into_iter().chain(word.chars())).skip(1);
    let mut characters = spaced.map(|it| if sets_direction(it) { char::REPLACEMENT_CHARACTER } else { it });
    let mut line: String = characters.by_ref().take(MAX_QUOTED_CHARACTERS).collect();
    line.extend(characters.next().map(|_| '…'));
    line
}

#[cfg(test)]
mod tests {
    use super::*;

    fn english(phrase: Phrase) -> String {
        phrase.in_english(&str::to_owned, &|time| time.to_string())
    }

    #[test]
    fn quoted_text_fills_no_placeholder_and_stays_on_its_line() {
        let phrase = say!("{a} and {b}", a = quoted(" {b}\n\u{2029}x"), b = quoted("\u{202E}y"));
        assert_eq!(english(phrase), "{b} x and \u{FFFD}y");
        assert_eq!(english(quoted(&"é".repeat(1000))), "é".repeat(MAX_QUOTED_CHARACTERS) + "…");
    }
}
