//! Words what was found in a bundle or a JSON export for the terminal.

use std::fmt::Write as _;

use testprint_core::{AttachmentCheck, ExportCheck, Integrity, wording::plural};

use crate::summary::{BOLD, DIM, RED, YELLOW, list, one_line};

/// `pdfs` are those that lie among the exports, in a folder or an archive.
pub fn text(exports: &[ExportCheck], pdfs: &[String]) -> String {
    let (style, status, sentence) = if exports.iter().any(ExportCheck::is_changed) {
        (RED, "CHANGED", "The export or its attachments were changed after it was written")
    } else if exports.iter().any(|export| export.content == Integrity::Unstated) {
        (YELLOW, "UNSIGNED", "The export states no digest, so a change would not show")
    } else {
        (YELLOW, "UNSIGNED", "The export fits its digests, but nobody vouches for it")
    };
    let mut text = format!("{style}{status}{style:#}  {BOLD}{sentence}{BOLD:#}\n");
    for export in exports {
        if exports.len() > 1 || !pdfs.is_empty() {
            _ = writeln!(text, "{BOLD}{}{BOLD:#}", one_line(&export.file, 160));
        }
        text += &details(export);
    }
    list(&mut text, pdfs, |pdf| {
        format!(
            "{YELLOW}!{YELLOW:#} Not checked: the pages and signatures of {}. Give it to `verify` by itself",
            one_line(pdf, 160)
        )
    });
    _ = writeln!(
        text,
        "{DIM}Not checked:{DIM:#} who wrote it. Whoever changes a file on purpose can compute a new digest"
    );
    text
}

fn details(export: &ExportCheck) -> String {
    let AttachmentCheck { intact, changed, missing, added, not_checked } = &export.attachments;
    let mut text = match export.content {
        Integrity::Intact => "The content fits its digest\n".into(),
        Integrity::Changed => format!("{RED}!{RED:#} The content does not fit its digest\n"),
        Integrity::Unstated => String::new(),
    };
    if export.from_changed_export {
        _ = writeln!(text, "{RED}!{RED:#} It was made from an export that had been changed");
    }
    for (files, what) in [(changed, "Changed"), (missing, "Missing"), (added, "Added")] {
        list(&mut text, files, |file| format!("{RED}!{RED:#} {what}: {}", one_line(file, 160)));
    }
    if *intact > 0 {
        _ = writeln!(text, "Unchanged: {}", plural(*intact as u64, "attachment"));
    }
    if *not_checked > 0 {
        let files = plural(*not_checked as u64, "attachment");
        _ = writeln!(text, "{DIM}Not checked:{DIM:#} {files}, for lack of the file or of a digest");
    }
    text
}
