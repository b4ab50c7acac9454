//! Decides whether a certificate is trusted: it is among the trusted ones, or has a valid path to an authority that is.

use std::cell::Cell;

use rustls_pki_types::{
    AlgorithmIdentifier, CertificateDer, InvalidSignature, SignatureVerificationAlgorithm, UnixTime, alg_id,
};
use webpki::{EndEntityCert, ExtendedKeyUsageValidator, KeyPurposeId, KeyPurposeIdIter, VerifiedPath};

pub use super::certificate::Purpose;
use super::{
    Certificate, Hash,
    algorithms::{KeyKind, PublicKey, Scheme},
};
use crate::{Distrust, Time};

/// `others` are the certificates that came with it. They may complete the path, and are not trusted themselves.
pub fn check(
    certificate: &Certificate,
    others: &[Certificate],
    trusted: &[Certificate],
    purpose: Purpose,
    time: Time,
) -> Result<(), Distrust> {
    certificate.check_validity(time)?;
    certificate.check_usage(purpose)?;
    if trusted.contains(certificate) {
        return Ok(());
    }
    // A certificate that issued itself has no path.
    if trusted.is_empty() || certificate.content().issuer() == certificate.content().subject() {
        return Err(Distrust::UnknownIssuer);
    }

    let roots: Vec<_> = trusted.iter().map(der_of).collect();
    let anchors =
        roots.iter().zip(trusted).filter_map(|(der, it)| Some((webpki::anchor_from_trusted_cert(der).ok()?, it)));
    let (anchors, owners): (Vec<_>, Vec<_>) = anchors.unzip();
    let intermediates: Vec<_> = others.iter().filter(|other| *other != certificate).map(der_of).collect();

    // webpki checks neither an issuer's key usage, nor anything about the trusted certificate but its name and key.
    let refusal = Cell::new(None);
    let check_issuers = |path: &VerifiedPath| {
        let issuers = path.intermediate_certificates().map(|it| others.iter().find(|other| *other.der == *it.der()));
        let root = anchors.iter().position(|anchor| std::ptr::eq(anchor, path.anchor())).map(|index| owners[index]);
        let outcome = issuers.chain([root]).enumerate().try_for_each(|(below, issuer)| {
            let issuer = issuer.ok_or(Distrust::UnknownIssuer)?;
            issuer.check_issuer(below).and(issuer.check_validity(time))
        });
        outcome.map_err(|distrust| {
            refusal.set(Some(distrust));
            webpki::Error::UnknownIssuer
        })
    };

    let der = der_of(certificate);
    let leaf = EndEntityCert::try_from(&der).map_err(distrust_of)?;
    let algorithms: Vec<&dyn SignatureVerificationAlgorithm> = ALGORITHMS.iter().map(|it| it as _).collect();
    let time = UnixTime::since_unix_epoch(time.0.unix_duration());
    let path = leaf.verify_for_usage(&algorithms, &anchors, &intermediates, time, purpose, None, Some(&check_issuers));
    path.map(drop).map_err(|error| refusal.get().unwrap_or(distrust_of(error)))
}

fn der_of(certificate: &Certificate) -> CertificateDer<'_> {
    CertificateDer::from(&certificate.der[..])
}

fn distrust_of(error: webpki::Error) -> Distrust {
    use webpki::Error::*;
    match error {
        CertExpired { .. } => Distrust::Expired,
        CertNotValidYet { .. } => Distrust::NotYetValid,
        CaUsedAsEndEntity | EmptyEkuExtension => Distrust::KeyUsage,
        EndEntityUsedAsCa | PathLenConstraintViolated | NameConstraintViolation => Distrust::IssuerNotAllowed,
        UnknownIssuer
        | InvalidSignatureForPublicKey
        | MaximumPathDepthExceeded
        | MaximumPathBuildCallsExceeded
        | MaximumSignatureChecksExceeded => Distrust::UnknownIssuer,
        _ => Distrust::UnsupportedCertificate,
    }
}

impl ExtendedKeyUsageValidator for Purpose {
    fn validate(&self, listed: KeyPurposeIdIter<'_, '_>) -> Result<(), webpki::Error> {
        let listed = listed.collect::<Result<Vec<_>, _>>()?;
        let allows = self.extended_usages().iter().any(|oid| listed.contains(&KeyPurposeId::new(oid.as_bytes())));
        if listed.is_empty() || allows { Ok(()) } else { Err(webpki::Error::EmptyEkuExtension) }
    }
}

/// A way in which an issuer may sign a certificate.
#[derive(Debug)]
struct Algorithm(KeyKind, Scheme, Hash, AlgorithmIdentifier);

const ALGORITHMS: [Algorithm; 12] = [
    Algorithm(KeyKind::Rsa, Scheme::Pkcs1, Hash::Sha256, alg_id::RSA_PKCS1_SHA256),
    Algorithm(KeyKind::Rsa, Scheme::Pkcs1, Hash::Sha384, alg_id::RSA_PKCS1_SHA384),
    Algorithm(KeyKind::Rsa, Scheme::Pkcs1, Hash::Sha512, alg_id::RSA_PKCS1_SHA512),
    Algorithm(KeyKind::Rsa, Scheme::Pss { salt_length: 32 }, Hash::Sha256, alg_id::RSA_PSS_SHA256),
    Algorithm(KeyKind::Rsa, Scheme::Pss { salt_length: 48 }, Hash::Sha384, alg_id::RSA_PSS_SHA384),
    Algorithm(KeyKind::Rsa, Scheme::Pss { salt_length: 64 }, Hash::Sha512, alg_id::RSA_PSS_SHA512),
    Algorithm(KeyKind::P256, Scheme::Ecdsa, Hash::Sha256, alg_id::ECDSA_SHA256),
    Algorithm(KeyKind::P256, Scheme::Ecdsa, Hash::Sha384, alg_id::ECDSA_SHA384),
    Algorithm(KeyKind::P256, Scheme::Ecdsa, Hash::Sha512, alg_id::ECDSA_SHA512),
    Algorithm(KeyKind::P384, Scheme::Ecdsa, Hash::Sha256, alg_id::ECDSA_SHA256),
    Algorithm(KeyKind::P384, Scheme::Ecdsa, Hash::Sha384, alg_id::ECDSA_SHA384),
    Algorithm(KeyKind::P384, Scheme::Ecdsa, Hash::Sha512, alg_id::ECDSA_SHA512),
];

impl SignatureVerificationAlgorithm for Algorithm {
    fn verify_signature(&self, public_key: &[u8], message: &[u8], signature: &[u8]) -> Result<(), InvalidSignature> {
        let Self(kind, scheme, hash, _) = *self;
        let key = PublicKey::new(kind, public_key);
        key.and_then(|key| key.verify(scheme, hash, &hash.digest(message), signature)).or(Err(InvalidSignature))
    }

    fn public_key_alg_id(&self) -> AlgorithmIdentifier {
        match self.0 {
            KeyKind::Rsa => alg_id::RSA_ENCRYPTION,
            KeyKind::P256 => alg_id::ECDSA_P256,
            KeyKind::P384 => alg_id::ECDSA_P384,
        }
    }

    fn signature_alg_id(&self) -> AlgorithmIdentifier {
        self.3
    }
}
