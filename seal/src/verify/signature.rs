//! Checks one signature: what it covers, whether it is intact, and whether its signer is trusted.

use lopdf::{Dictionary, Object};
use memchr::memmem;

use crate::{
    Certificate, ChangeKind, Distrust, Integrity, Meaning, Result, Signature, SignatureKind, Time, Timestamp,
    crypto::{
        Fault, Hash, RangeDigests,
        signed_data::Envelope,
        timestamp::Token,
        trust::{self, Purpose},
    },
    pdf::{Revision, Tokens, fields::Field, values},
};

/// A file from its first byte to `end`, without the signature's own value.
pub struct SignedRange<'a> {
    gap_start: usize,
    after_gap: &'a [u8],
    pub end: usize,
    /// What the gap holds.
    value: Vec<u8>,
}

impl<'a> SignedRange<'a> {
    /// `None` unless the gap is exactly one hexadecimal string.
    fn new(bytes: &'a [u8], byte_range: &[usize]) -> Option<Self> {
        let &[0, gap_start, gap_end, length] = byte_range else { return None };
        let end = gap_end.checked_add(length)?;
        let digits = bytes.get(gap_start..gap_end)?.strip_prefix(b"<")?.strip_suffix(b">")?;
        let digit = |digit: &u8| char::from(*digit).to_digit(16).map(|value| value as u8);
        let value = digits.chunks(2).map(|pair| Some(digit(&pair[0])? << 4 | digit(pair.get(1)?)?));
        Some(Self { gap_start, after_gap: bytes.get(gap_end..end)?, end, value: value.collect::<Option<_>>()? })
    }

    fn digest(&self, hash: Hash, digests: &mut RangeDigests) -> Vec<u8> {
        digests.digest(hash, self.gap_start, &[self.after_gap])
    }

    /// `None` unless it covers all of `revision` except the signature's `/Contents`.
    pub fn of(signature: &Dictionary, revision: Revision<'a>) -> Result<Option<Self>> {
        let numbers: Option<Vec<_>> = revision.array(signature, "ByteRange")?.iter().map(values::as_size).collect();
        let layout = revision.layout();
        Ok(numbers.and_then(|numbers| Self::new(revision.file.bytes, &numbers)).filter(|range| {
            (layout.marker_end..=layout.end).contains(&range.end)
                && matches!(values::entry(signature, "Contents"), Object::String(value, _) if *value == range.value)
        }))
    }
}

/// Checks the last signature among a file's bytes, without reading its objects. `None` if there is none.
pub fn check_last_in_bytes(bytes: &[u8]) -> Option<Result<(), Fault>> {
    let mut tokens = Tokens::at(bytes, memmem::rfind(bytes, b"/ByteRange")? + b"/ByteRange".len());
    tokens.skip_space();
    let numbers = tokens.skip(b"[").then(|| (0..4).map(|_| tokens.number().ok()).collect::<Option<Vec<_>>>())??;
    let Some(range) = SignedRange::new(bytes, &numbers) else { return Some(Err(Fault::OtherContent)) };
    let digest_of = |hash| range.digest(hash, &mut RangeDigests::new(bytes));
    Some(match Envelope::parse(&range.value) {
        Ok(envelope) if envelope.content.econtent.is_some() => Token::check(&range.value, digest_of).map(drop),
        parsed => parsed.and_then(|envelope| envelope.check(digest_of).map(drop)),
    })
}

pub struct Checker<'a, 'b> {
    pub digests: &'b mut RangeDigests<'a>,
    pub trusted: &'b [Certificate],
}

impl Checker<'_, '_> {
    /// Describes a field's signature, and gives the change that it shows.
    pub fn check(
        &mut self,
        field: &Field,
        dictionary: &Dictionary,
        range: Option<&SignedRange>,
        revision: Revision,
    ) -> Result<(Signature, Option<ChangeKind>)> {
        let mut signature = Signature {
            field: field.name.clone(),
            line: Meaning::of_field(&field.name).and_then(|_| revision.text(&field.dictionary, "TU").ok()?),
            kind: if field.is_document_timestamp() {
                SignatureKind::DocumentTimestamp
            } else {
                SignatureKind::Signature
            },
            revision: revision.number(),
            integrity: Integrity::Broken,
            signer: None,
            meaning: None,
            reason: None,
            claimed_time: None,
            timestamp: None,
            trusted: false,
            distrust: None,
        };
        let Some(range) = range else { return Ok((signature, Some(ChangeKind::ByteRange))) };
        let outcome = match values::entry(dictionary, "SubFilter").as_name().unwrap_or_default() {
            b"ETSI.CAdES.detached" | b"adbe.pkcs7.detached" => {
                let claimed = revision.text(dictionary, "M")?.and_then(|date| Time::parse(date.as_bytes()));
                self.check_signature(range, claimed, &mut signature)
            }
            b"ETSI.RFC3161" => self.check_document_timestamp(range, &mut signature),
            // The unknown name may itself be a changed byte.
            _ => match Envelope::parse(&range.value) {
                Ok(envelope) if envelope.content.econtent.is_none() => {
                    let fault = envelope.check(|hash| range.digest(hash, self.digests)).err();
                    Err(fault.filter(|fault| *fault == Fault::OtherContent).unwrap_or(Fault::Unsupported))
                }
                _ => Err(Fault::Unsupported),
            },
        };
        let change = match outcome {
            Ok(change) => {
                signature.integrity = Integrity::Intact;
                change
            }
            Err(Fault::Unsupported) => {
                signature.integrity = Integrity::Unsupported;
                None
            }
            Err(Fault::OtherContent) => Some(ChangeKind::SignedBytes),
            Err(Fault::Invalid) => Some(ChangeKind::SignatureValue),
        };
        if signature.signer.is_some() {
            let reason = revision.text(dictionary, "Reason")?.filter(|reason| !reason.trim().is_empty());
            let stated = reason.as_deref().and_then(|reason| reason.trim().parse().ok());
            // Another program states no meaning, and its user chooses one by signing a line.
            signature.meaning = stated.or(Meaning::of_field(&field.name));
            signature.reason = reason.filter(|_| stated.is_none());
        }
        Ok((signature, change))
    }

    /// An intact signature can still show a change, in its timestamp.
    fn check_signature(
        &mut self,
        range: &SignedRange,
        claimed: Option<Time>,
        signature: &mut Signature,
    ) -> Result<Option<ChangeKind>, Fault> {
        let envelope = Envelope::parse(&range.value)?;
        if envelope.content.econtent.is_some() {
            return Err(Fault::Invalid);
        }
        let certificate = envelope.check(|hash| range.digest(hash, self.digests))?;
        signature.signer = Some(certificate.owner());
        signature.claimed_time = envelope.signing_time().or(claimed);

        let check_token = |token: Vec<u8>| Token::check(&token, |hash| hash.digest(envelope.value()));
        let token = envelope.timestamp_token().and_then(|token| token.map(check_token).transpose());
        let change = matches!(token, Err(Fault::Invalid | Fault::OtherContent)).then_some(ChangeKind::TimestampValue);
        signature.timestamp = token.ok().flatten().map(|token| self.describe(&token));

        let proven = signature.timestamp.as_ref().filter(|it| it.trusted).map(|it| it.time);
        let time = proven.or(signature.claimed_time).ok_or(Distrust::NoTime);
        let check = |time| trust::check(certificate, &envelope.certificates, self.trusted, Purpose::Signing, time);
        signature.distrust = time.and_then(check).err();
        signature.trusted = signature.distrust.is_none();
        Ok(change)
    }

    fn check_document_timestamp(
        &mut self,
        range: &SignedRange,
        signature: &mut Signature,
    ) -> Result<Option<ChangeKind>, Fault> {
        let token = Token::check(&range.value, |hash| range.digest(hash, self.digests))?;
        let timestamp = self.describe(&token);
        (signature.trusted, signature.distrust) = (timestamp.trusted, timestamp.distrust);
        signature.timestamp = Some(timestamp);
        Ok(None)
    }

    fn describe(&self, token: &Token) -> Timestamp {
        let distrust =
            trust::check(&token.authority, &token.certificates, self.trusted, Purpose::Timestamping, token.time).err();
        Timestamp { time: token.time, authority: token.authority.owner(), trusted: distrust.is_none(), distrust }
    }
}
