//! Checks a PDF revision by revision: each signature where it was added, and each update after the first signature.

mod signature;

use std::collections::BTreeSet;

use memchr::memmem;

use self::signature::{Checker, SignedRange, check_last_in_bytes};
use crate::{
    Certificate, Change, ChangeKind, Error, ErrorKind, Integrity, Line, Meaning, Result, Signature, SignatureKind,
    Status, Unchecked, Verification,
    changes::{self, References, Step},
    crypto::{Fault, RangeDigests},
    limits::MAX_SIGNATURES,
    pdf::{
        File, Revision,
        fields::{Field, signature_fields},
    },
};

/// `required` are the meanings that trusted signatures must have.
pub fn verify(pdf: &[u8], trusted: &[Certificate], required: &[Meaning]) -> Result<Verification> {
    let inspect = |file: File| {
        let history = History::read(&file, trusted, &mut RangeDigests::new(pdf))?;
        let unsigned = history.fields.iter().filter(|field| field.signature.is_none());
        // An update that could not be read may have broken a label.
        let lines = unsigned.map(|field| Line {
            field: field.name.clone(),
            label: file.latest().text(&field.dictionary, "TU").ok().flatten(),
            meaning: Meaning::of_field(&field.name),
        });
        let lines = lines.collect();
        Ok((history.signatures, history.changes, lines))
    };
    let (signatures, mut changes, unsigned_lines) = match File::read(pdf).and_then(inspect) {
        Err(_) if check_last_in_bytes(pdf) == Some(Err(Fault::OtherContent)) => {
            (Vec::new(), vec![Change { kind: ChangeKind::SignedBytes, revision: None, object: None }], Vec::new())
        }
        outcome => outcome?,
    };
    // Damage or an update can hide a signature's field, and the file would then look as if nobody had signed it.
    if signatures.is_empty() && changes.is_empty() {
        changes.extend(check_last_in_bytes(pdf).map(|outcome| {
            let kind =
                if outcome == Err(Fault::OtherContent) { ChangeKind::SignedBytes } else { ChangeKind::SignatureHidden };
            Change { kind, revision: None, object: None }
        }));
    }
    Ok(conclude(signatures, changes, unsigned_lines, required))
}

/// Whether a part of a PDF has the key that every signature has. It is never compressed or encrypted.
pub fn mentions_signature(bytes: &[u8]) -> bool {
    memmem::find(bytes, b"/ByteRange").is_some()
}

fn conclude(
    signatures: Vec<Signature>,
    mut changes: Vec<Change>,
    unsigned_lines: Vec<Line>,
    required: &[Meaning],
) -> Verification {
    // Saving a file again breaks all its signatures in the same way.
    changes.dedup();
    let by_signers = || signatures.iter().filter(|signature| signature.kind == SignatureKind::Signature);
    let is_missing = |meaning: &Meaning| !by_signers().any(|it| it.trusted && it.meaning == Some(*meaning));
    let missing: Vec<_> = Meaning::ALL.into_iter().filter(|it| required.contains(it)).filter(is_missing).collect();
    let status = if !changes.is_empty() {
        Status::Changed
    } else if by_signers().next().is_none() {
        Status::Unsigned
    } else if by_signers().any(|it| !it.trusted) || signatures.iter().any(|it| it.integrity != Integrity::Intact) {
        Status::Untrusted
    } else if !missing.is_empty() {
        Status::Incomplete
    } else {
        Status::Valid
    };
    let intact = || by_signers().filter(|signature| signature.integrity == Integrity::Intact);
    let not_checked = [
        (Unchecked::Revocation, intact().next().is_some()),
        (Unchecked::ClaimedTime, intact().any(|it| !it.timestamp.as_ref().is_some_and(|stamp| stamp.trusted))),
        (Unchecked::Appearance, intact().any(|it| Meaning::of_field(&it.field).is_some())),
    ];
    let not_checked = not_checked.into_iter().filter_map(|(what, applies)| applies.then_some(what)).collect();
    Verification { status, signatures, changes, unsigned_lines, missing, not_checked, only_export_changed: false }
}

/// What happened to a file, from its first revision to its last.
#[derive(Default)]
pub(crate) struct History {
    pub signatures: Vec<Signature>,
    pub changes: Vec<Change>,
    /// Those of the last revision that could be read.
    pub fields: Vec<Field>,
    /// Whether a signature forbids any further one.
    pub is_locked: bool,
    /// Those of the last revision. They are counted only once an update follows a signature.
    pub references: Option<References>,
    /// Where the last signature's range ends.
    signed_end: usize,
}

impl History {
    pub fn read<'a>(file: &'a File<'a>, trusted: &[Certificate], digests: &mut RangeDigests) -> Result<Self> {
        let mut history = Self::default();
        let mut checker = Checker { digests, trusted };
        let mut before = None;
        for revision in file.revisions() {
            let signed_before = before.replace(revision).filter(|_| !history.signatures.is_empty());
            match history.add_revision(signed_before, revision, &mut checker) {
                Err(error) if error.kind == ErrorKind::Malformed && signed_before.is_some() => {
                    history.report(ChangeKind::UnreadableUpdate, Some(revision));
                    return Ok(history);
                }
                outcome => outcome?,
            }
        }
        let has_grown = if history.signatures.is_empty() {
            mentions_signature(file.trailing_bytes())
        } else {
            // The line break after `%%EOF` counts too, if the last revision's signature ends before it.
            let end = file.latest().layout();
            !file.trailing_bytes().is_empty() || (end.marker_end..end.end).contains(&history.signed_end)
        };
        if has_grown {
            history.report(ChangeKind::TrailingBytes, None);
        }
        Ok(history)
    }

    fn report(&mut self, kind: ChangeKind, revision: Option<Revision>) {
        self.changes.push(Change { kind, revision: revision.map(Revision::number), object: None });
    }

    /// `before` is the revision before `after`, if that had a signature.
    fn add_revision(&mut self, before: Option<Revision>, after: Revision, checker: &mut Checker) -> Result<()> {
        let fields = signature_fields(after)?;
        let known: BTreeSet<_> = self.fields.iter().filter(|it| it.signature.is_some()).map(|it| it.id).collect();
        for field in fields.iter().filter(|field| !known.contains(&field.id)) {
            let Some(dictionary) = &field.signature else { continue };
            if self.signatures.len() == MAX_SIGNATURES {
                return Err(Error::too_many(MAX_SIGNATURES, "signatures"));
            }
            let range = SignedRange::of(dictionary, after)?;
            let (signature, change) = checker.check(field, dictionary, range.as_ref(), after)?;
            change.into_iter().for_each(|kind| self.report(kind, Some(after)));
            if self.is_locked && signature.kind == SignatureKind::Signature {
                self.report(ChangeKind::ForbiddenSignature, Some(after));
            }
            self.is_locked |= field.forbids_signatures(after)?;
            self.signed_end = range.map_or(0, |range| range.end);
            self.signatures.push(signature);
        }
        if let Some(before) = before {
            let mut references = self.references.take().map_or_else(|| References::count(before), Ok)?;
            let step =
                Step { before, after, fields_before: &self.fields, fields_after: &fields, references: &references };
            self.changes.extend(changes::find(&step)?);
            references.advance(before, after)?;
            self.references = Some(references);
        }
        self.fields = fields;
        Ok(())
    }
}
