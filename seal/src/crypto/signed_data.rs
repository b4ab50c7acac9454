//! Makes and checks CMS signed data (RFC 5652), which is the form of both signatures and timestamps.

use cms::{
    cert::{CertificateChoices, IssuerAndSerialNumber},
    content_info::{CmsVersion, ContentInfo},
    signed_data::{EncapsulatedContentInfo, SignedData, SignerIdentifier, SignerInfo},
};
use der::{
    Any, Decode, Encode, EncodingRules, Reader, SliceReader, Tag, Tagged,
    asn1::{ObjectIdentifier, OctetString},
    oid::db::rfc5911::{
        ID_AA_SIGNING_CERTIFICATE, ID_AA_SIGNING_CERTIFICATE_V_2, ID_CONTENT_TYPE, ID_DATA, ID_MESSAGE_DIGEST,
        ID_SIGNED_DATA, ID_SIGNING_TIME,
    },
};
use rand::rngs::StdRng;
use sha1::{Digest, Sha1};
use x509_cert::{
    attr::{Attribute, Attributes},
    ext::pkix::SubjectKeyIdentifier,
    spki::AlgorithmIdentifierOwned,
};

use super::{Certificate, Fault, Hash, Identity, algorithms::Scheme};
use crate::{
    Result, Time,
    limits::{MAX_CERTIFICATES, MAX_SIGNATURE_BYTES},
};

const ID_SIGNATURE_TIMESTAMP: ObjectIdentifier = ObjectIdentifier::new_unwrap("1.2.840.113549.1.9.16.2.14");

/// Makes a detached signature as PAdES B-B asks: it binds the certificate, and leaves the time to the PDF.
///
/// `timestamp` gets the signature's value, and may give a timestamp token for it.
pub fn create(
    identity: &Identity,
    digest: &[u8],
    random: &mut StdRng,
    timestamp: impl FnOnce(&[u8], &mut StdRng) -> Result<Option<Any>>,
) -> Result<Vec<u8>> {
    let attribute = |oid, value: Any| der::Result::Ok(Attribute { oid, values: vec![value].try_into()? });
    let certificate = &identity.certificate;
    // SigningCertificateV2 (RFC 5035) holds a list of ids, and an id may hold only a SHA-256.
    let binding = vec![vec![vec![OctetString::new(Hash::Sha256.digest(&certificate.der))?]]];
    let signed = Attributes::try_from(vec![
        attribute(ID_CONTENT_TYPE, Any::encode_from(&ID_DATA)?)?,
        attribute(ID_MESSAGE_DIGEST, Any::new(Tag::OctetString, digest)?)?,
        attribute(ID_AA_SIGNING_CERTIFICATE_V_2, Any::encode_from(&binding)?)?,
    ])?;
    let (signature_algorithm, signature) = identity.sign(&signed.to_der()?, random)?;
    let token = timestamp(&signature, random)?;
    let signer = SignerInfo {
        version: CmsVersion::V1,
        sid: SignerIdentifier::IssuerAndSerialNumber(IssuerAndSerialNumber {
            issuer: certificate.content().issuer().clone(),
            serial_number: certificate.content().serial_number().clone(),
        }),
        digest_alg: identity.hash().identifier(),
        signed_attrs: Some(signed),
        signature_algorithm,
        signature: OctetString::new(signature)?,
        unsigned_attrs: token.map(|token| vec![attribute(ID_SIGNATURE_TIMESTAMP, token)?].try_into()).transpose()?,
    };
    let chain = [certificate].into_iter().chain(&identity.issuers);
    let chain: Vec<_> = chain.map(|it| CertificateChoices::Certificate(it.parsed.clone())).collect();
    let data = SignedData {
        version: CmsVersion::V1,
        digest_algorithms: vec![identity.hash().identifier()].try_into()?,
        encap_content_info: EncapsulatedContentInfo { econtent_type: ID_DATA, econtent: None },
        certificates: Some(chain.try_into()?),
        crls: None,
        signer_infos: vec![signer].try_into()?,
    };
    Ok(ContentInfo { content_type: ID_SIGNED_DATA, content: Any::encode_from(&data)? }.to_der()?)
}

/// Signed data with one signer. Nothing in it is to be believed before [`Self::check`] has passed.
pub struct Envelope {
    pub content: EncapsulatedContentInfo,
    signer: SignerInfo,
    pub certificates: Vec<Certificate>,
}

impl Envelope {
    /// Zeros may follow the data, as they fill the rest of a PDF's `/Contents`.
    pub fn parse(bytes: &[u8]) -> Result<Self, Fault> {
        if bytes.len() > MAX_SIGNATURE_BYTES {
            return Err(Fault::Unsupported);
        }
        let mut reader = SliceReader::new_with_encoding_rules(bytes, EncodingRules::Ber)?;
        let info = ContentInfo::decode(&mut reader)?;
        let padding = reader.read_slice(reader.remaining_len())?;
        if info.content_type != ID_SIGNED_DATA || padding.iter().any(|byte| *byte != 0) {
            return Err(Fault::Invalid);
        }
        let data: SignedData = info.content.decode_as_encoding(EncodingRules::Ber)?;
        let [signer] = data.signer_infos.0.into_vec().try_into().or(Err(Fault::Invalid))?;
        let choices = data.certificates.map(|set| set.0.into_vec()).unwrap_or_default();
        if choices.len() > MAX_CERTIFICATES {
            return Err(Fault::Unsupported);
        }
        let certificates = choices.into_iter().filter_map(|choice| match choice {
            CertificateChoices::Certificate(parsed) => Some(Certificate::from_parsed(parsed)),
            CertificateChoices::Other(_) => None,
        });
        Ok(Self { content: data.encap_content_info, signer, certificates: certificates.collect::<der::Result<_>>()? })
    }

    /// Checks the signature over the content whose digest `digest_of` gives, and returns the signer's certificate.
    pub fn check(&self, digest_of: impl FnOnce(Hash) -> Vec<u8>) -> Result<&Certificate, Fault> {
        let hash = Hash::from_oid(self.signer.digest_alg.oid)?;
        let mut digest = digest_of(hash);
        if let Some(signed) = &self.signer.signed_attrs {
            let required = |oid| self.signed_attribute(oid)?.ok_or(Fault::Invalid);
            if required(ID_MESSAGE_DIGEST)?.value() != digest {
                return Err(Fault::OtherContent);
            }
            if required(ID_CONTENT_TYPE)?.decode_as::<ObjectIdentifier>()? != self.content.econtent_type {
                return Err(Fault::Invalid);
            }
            digest = hash.digest(&signed.to_der()?);
        } else if self.content.econtent_type != ID_DATA {
            return Err(Fault::Invalid);
        }
        let certificate = self.certificates.iter().find(|it| self.names_as_signer(it)).ok_or(Fault::Invalid)?;
        self.check_binding(certificate)?;
        let scheme = Scheme::from_identifier(&self.signer.signature_algorithm)?;
        certificate.public_key()?.verify(scheme, hash, &digest, self.value())?;
        Ok(certificate)
    }

    fn names_as_signer(&self, certificate: &Certificate) -> bool {
        let content = certificate.content();
        match &self.signer.sid {
            SignerIdentifier::IssuerAndSerialNumber(id) => {
                id.issuer == *content.issuer() && id.serial_number == *content.serial_number()
            }
            SignerIdentifier::SubjectKeyIdentifier(id) => {
                matches!(content.get_extension::<SubjectKeyIdentifier>(), Ok(Some((_, own))) if own == *id)
            }
        }
    }

    /// The certificates are outside the signed bytes. If the signer bound one, no other for the same key may replace it.
    fn check_binding(&self, certificate: &Certificate) -> Result<(), Fault> {
        for oid in [ID_AA_SIGNING_CERTIFICATE_V_2, ID_AA_SIGNING_CERTIFICATE] {
            let Some(binding) = self.signed_attribute(oid)? else { continue };
            let id: Vec<Any> = first_item(&first_item(binding)?)?.decode_as()?;
            let (stated, actual) = match &id[..] {
                [stated, ..] if oid == ID_AA_SIGNING_CERTIFICATE => (stated, Sha1::digest(&certificate.der).to_vec()),
                [algorithm, stated, ..] if algorithm.tag() == Tag::Sequence => {
                    let hash = Hash::from_oid(algorithm.decode_as::<AlgorithmIdentifierOwned>()?.oid)?;
                    (stated, hash.digest(&certificate.der))
                }
                [stated, ..] => (stated, Hash::Sha256.digest(&certificate.der)),
                [] => return Err(Fault::Invalid),
            };
            if stated.value() != actual {
                return Err(Fault::Invalid);
            }
        }
        Ok(())
    }

    fn signed_attribute(&self, oid: ObjectIdentifier) -> Result<Option<&Any>, Fault> {
        only_value(self.signer.signed_attrs.as_ref(), oid)
    }

    pub fn value(&self) -> &[u8] {
        self.signer.signature.as_bytes()
    }

    pub fn signing_time(&self) -> Option<Time> {
        let der = self.signed_attribute(ID_SIGNING_TIME).ok()??.to_der().ok()?;
        Some(Time(x509_cert::time::Time::from_der(&der).ok()?.to_date_time()))
    }

    pub fn timestamp_token(&self) -> Result<Option<Vec<u8>>, Fault> {
        let token =
            only_value(self.signer.unsigned_attrs.as_ref(), ID_SIGNATURE_TIMESTAMP).or(Err(Fault::Unsupported))?;
        Ok(token.map(Encode::to_der).transpose()?)
    }
}

fn only_value(attributes: Option<&Attributes>, oid: ObjectIdentifier) -> Result<Option<&Any>, Fault> {
    let named = attributes.into_iter().flat_map(|all| all.iter()).filter(|attribute| attribute.oid == oid);
    let mut values = named.flat_map(|attribute| attribute.values.iter());
    let first = values.next();
    if values.next().is_some() { Err(Fault::Invalid) } else { Ok(first) }
}

pub fn first_item(sequence: &Any) -> Result<Any, Fault> {
    sequence.decode_as::<Vec<Any>>()?.into_iter().next().ok_or(Fault::Invalid)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn deeply_nested_data_is_refused() {
        let start = [&[0x30, 0x80][..], &ID_SIGNED_DATA.to_der().unwrap(), &[0xa0, 0x80]].concat();
        let nested = [start, [0x30, 0x80].repeat(200_000), vec![0; 400_004]].concat();
        assert_eq!(Envelope::parse(&nested).err(), Some(Fault::Invalid));
    }
}
