//! Words what was found in a PDF for the terminal.
//!
//! A name comes from a certificate that anybody can make. So it is cleaned, and never shares a line with the verdict on it.

use std::fmt::Write as _;

use testprint_core::Zone;
use testprint_seal::{Integrity, Signature, SignatureKind, Signer, Status, Timestamp, Verification};

use crate::{
    seals::time_in_words,
    summary::{BOLD, DIM, GREEN, RED, YELLOW, list, one_line},
};

pub fn text(found: &Verification, has_trusted: bool, zone: Zone) -> String {
    let (style, status, sentence) = match found.status {
        Status::Valid => (GREEN, "VALID", "The file is unchanged, and every signer is trusted"),
        Status::Changed => (RED, "CHANGED", "The file was changed after it was signed"),
        Status::Unsigned => (YELLOW, "UNSIGNED", "Nobody has signed the file, so a change would not show"),
        Status::Untrusted => (YELLOW, "NOT TRUSTED", "No change was found, but not every signer is trusted"),
        Status::Incomplete => (YELLOW, "INCOMPLETE", "The file is unchanged, but a required signature is missing"),
    };
    let mut text = format!("{style}{status}{style:#}  {BOLD}{sentence}{BOLD:#}\n");
    list(&mut text, &found.changes, |change| format!("{RED}!{RED:#} {}", capitalised(change)));
    for meaning in &found.missing {
        _ = writeln!(text, "{YELLOW}!{YELLOW:#} No trusted signature means “{meaning}”");
    }
    for (index, signature) in found.signatures.iter().enumerate() {
        _ = writeln!(text, "{}. {BOLD}{}{BOLD:#}", index + 1, heading(signature));
        for line in details(signature, zone) {
            _ = writeln!(text, "   {line}");
        }
    }
    list(&mut text, &found.unsigned_lines, |line| {
        format!("Unsigned line: {}", one_line(line.label.as_ref().unwrap_or(&line.field), 160))
    });
    list(&mut text, &found.not_checked, |what| format!("{DIM}Not checked:{DIM:#} {what}"));
    if found.status == Status::Untrusted && !has_trusted {
        text += "Name the certificates that you trust with `--trust`\n";
    }
    text
}

fn heading(signature: &Signature) -> String {
    match (&signature.signer, signature.meaning) {
        _ if signature.kind == SignatureKind::DocumentTimestamp => "Document timestamp".into(),
        (Some(signer), Some(meaning)) => format!("{} by {}", capitalised(meaning), one_line(&signer.name, 160)),
        (Some(signer), None) => format!("Signed by {}", one_line(&signer.name, 160)),
        (None, _) => format!("The signature in the field {}", one_line(&signature.field, 160)),
    }
}

fn details(signature: &Signature, zone: Zone) -> Vec<String> {
    match signature.integrity {
        Integrity::Intact => {}
        Integrity::Broken => return vec![format!("{RED}Broken{RED:#}")],
        Integrity::Unsupported => {
            return vec![format!("{YELLOW}Not checked:{YELLOW:#} its algorithm or form is not supported")];
        }
    }
    let mut lines = Vec::new();
    if let Some(signer) = &signature.signer {
        lines.push(match signature.distrust {
            None => format!("{GREEN}Trusted{GREEN:#}"),
            Some(why) => format!("{YELLOW}Not trusted:{YELLOW:#} {why}"),
        });
        lines.extend(certificate_lines(signer));
    }
    lines.extend(signature.reason.iter().map(|reason| format!("Reason: {}", one_line(reason, 160))));
    if !signature.timestamp.as_ref().is_some_and(|timestamp| timestamp.trusted) {
        lines.extend(
            signature.claimed_time.map(|time| format!("Time: {}, as the signer claims", time_in_words(time, zone))),
        );
    }
    lines.extend(signature.timestamp.iter().flat_map(|timestamp| timestamp_lines(timestamp, zone)));
    lines
}

fn certificate_lines(signer: &Signer) -> [String; 2] {
    let issuer = if signer.issuer == signer.subject { "itself".into() } else { one_line(&signer.issuer, 300) };
    [
        format!("Certificate: {}, issued by {issuer}", one_line(&signer.subject, 300)),
        format!("SHA-256: {}", signer.sha256),
    ]
}

fn timestamp_lines(timestamp: &Timestamp, zone: Zone) -> Vec<String> {
    let (time, authority) = (time_in_words(timestamp.time, zone), one_line(&timestamp.authority.name, 160));
    match timestamp.distrust {
        None => vec![format!("Time: {time}, by a trusted timestamp from {authority}")],
        Some(why) => vec![
            format!("Timestamp: {time}, from {authority}"),
            format!("{YELLOW}The timestamp is not trusted:{YELLOW:#} {why}"),
        ],
    }
}

fn capitalised(clause: impl ToString) -> String {
    let mut clause = clause.to_string();
    clause.get_mut(..1).into_iter().for_each(str::make_ascii_uppercase);
    clause
}
