//! Asks for a timestamp (RFC 3161), and checks one.

use der::{
    Any, Decode, Encode, EncodingRules, Sequence, Tag, Tagged,
    asn1::{ObjectIdentifier, OctetString},
};
use x509_cert::spki::AlgorithmIdentifierOwned;

use super::{
    Certificate, Fault, Hash,
    certificate::Purpose,
    signed_data::{Envelope, first_item},
};
use crate::{Error, Result, Time, limits::MAX_TIMESTAMP_BYTES};

const ID_TST_INFO: ObjectIdentifier = ObjectIdentifier::new_unwrap("1.2.840.113549.1.9.16.1.4");

#[derive(Sequence)]
struct MessageImprint {
    algorithm: AlgorithmIdentifierOwned,
    digest: OctetString,
}

#[derive(Sequence)]
struct Request {
    version: u8,
    imprint: MessageImprint,
    nonce: u64,
    wants_certificate: bool,
}

/// A timestamp that is intact, whoever made it.
pub struct Token {
    pub time: Time,
    pub authority: Certificate,
    pub certificates: Vec<Certificate>,
    nonce: Option<u64>,
}

impl Token {
    /// Checks the token for the content whose digest `digest_of` gives.
    pub fn check(bytes: &[u8], digest_of: impl FnOnce(Hash) -> Vec<u8>) -> Result<Self, Fault> {
        let envelope = Envelope::parse(bytes)?;
        let content = envelope.content.econtent.as_ref().filter(|_| envelope.content.econtent_type == ID_TST_INFO);
        let info: OctetString = content.ok_or(Fault::Invalid)?.decode_as_encoding(EncodingRules::Ber)?;
        let fields: Vec<Any> = Vec::from_der(info.as_bytes())?;
        let [_version, _policy, imprint, _serial, time, optional @ ..] = &fields[..] else {
            return Err(Fault::Invalid);
        };
        let imprint: MessageImprint = imprint.decode_as()?;
        if imprint.digest.as_bytes() != digest_of(Hash::from_oid(imprint.algorithm.oid)?) {
            return Err(Fault::OtherContent);
        }
        let authority = envelope.check(|hash| hash.digest(info.as_bytes()))?.clone();
        Ok(Self {
            time: Time::parse(time.value()).ok_or(Fault::Invalid)?,
            authority,
            certificates: envelope.certificates,
            nonce: optional.iter().find(|field| field.tag() == Tag::Integer).and_then(|nonce| nonce.decode_as().ok()),
        })
    }
}

/// Gets a token for `content`. `exchange` sends a request to the authority, and gives its answer.
pub fn fetch(content: &[u8], nonce: u64, exchange: &dyn Fn(&[u8]) -> Result<Vec<u8>>) -> Result<(Any, Token)> {
    let digest = OctetString::new(Hash::Sha256.digest(content))?;
    let imprint = MessageImprint { algorithm: Hash::Sha256.identifier(), digest };
    let answer = exchange(&Request { version: 1, imprint, nonce, wants_certificate: true }.to_der()?)?;

    let failed =
        |cause: &str| Error::refused(format!("the timestamp server {cause}"), "check its address, or use another");
    if answer.len() > MAX_TIMESTAMP_BYTES {
        return Err(failed(&format!("answered with more than {MAX_TIMESTAMP_BYTES} bytes")));
    }
    let mut parts = Vec::<Any>::from_der(&answer).unwrap_or_default().into_iter();
    let status = parts.next().and_then(|status| first_item(&status).ok()?.decode_as::<u8>().ok());
    let token = match (status, parts.next()) {
        (Some(0 | 1), Some(token)) => token,
        (Some(status @ 2..), _) => return Err(failed(&format!("refused the request, with the status {status}"))),
        _ => return Err(failed("did not answer with a timestamp")),
    };
    match Token::check(&token.to_der()?, |hash| hash.digest(content)) {
        Ok(checked) if checked.authority.check_usage(Purpose::Timestamping).is_err() => {
            Err(failed("has a certificate that is not meant for timestamps"))
        }
        Ok(checked) if checked.nonce == Some(nonce) => Ok((token, checked)),
        Ok(_) | Err(Fault::OtherContent) => Err(failed("answered another request")),
        Err(Fault::Invalid) => Err(failed("answered with a timestamp whose signature is not valid")),
        Err(Fault::Unsupported) => Err(failed("uses an algorithm that is not supported")),
    }
}
