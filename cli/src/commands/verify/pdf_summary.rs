//! Lays out for the terminal what was found in a PDF.
//!
//! A name comes from a certificate that anybody can make. So it is cleaned, and never shares a line with the verdict on it.

use std::fmt::Write as _;

use anstyle::Style;
use testprint_core::Zone;
use testprint_seal::{
    Status, Verification,
    wording::{Phrase, Statement, Tone},
};

use crate::{
    seals::in_words,
    summary::{BOLD, DIM, GREEN, RED, YELLOW, list},
};

pub fn text(found: &Verification, has_trusted: bool, zone: Zone) -> String {
    let (described, say) = (found.describe(), |phrase: &Phrase| in_words(phrase, zone));
    let Statement { tone, label, text: sentence } = &described.verdict;
    let (style, sentence) = (style_of(*tone), sentence.as_ref().map(say).unwrap_or_default());
    let mut text = format!("{style}{}{style:#}  {BOLD}{sentence}{BOLD:#}\n", say(label));
    list(&mut text, &described.changes, |change| format!("{RED}!{RED:#} {}", capitalised(say(change))));
    list(&mut text, &described.missing, |missing| format!("{YELLOW}!{YELLOW:#} {}", say(missing)));
    for (index, signature) in described.signatures.iter().enumerate() {
        _ = writeln!(text, "{}. {BOLD}{}{BOLD:#}", index + 1, say(&signature.heading));
        for statement in signature.verdict.iter().chain(&signature.details) {
            let (style, label) = (style_of(statement.tone), say(&statement.label));
            _ = match &statement.text {
                Some(rest) => writeln!(text, "   {style}{label}:{style:#} {}", say(rest)),
                None => writeln!(text, "   {style}{label}{style:#}"),
            };
        }
    }
    list(&mut text, &described.unsigned_lines, |line| format!("Unsigned line: {}", say(line)));
    list(&mut text, &described.not_checked, |what| format!("{DIM}Not checked:{DIM:#} {}", say(what)));
    if found.status == Status::Untrusted && !has_trusted {
        text += "Name the certificates that you trust with `--trust`\n";
    }
    text
}

fn style_of(tone: Tone) -> Style {
    match tone {
        Tone::Good => GREEN,
        Tone::Caution => YELLOW,
        Tone::Bad => RED,
        Tone::Neutral => Style::new(),
    }
}

fn capitalised(mut clause: String) -> String {
    clause.get_mut(..1).into_iter().for_each(str::make_ascii_uppercase);
    clause
}
