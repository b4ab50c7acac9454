//! An X.509 certificate, and what it says about its owner and its use.

use der::{
    Decode, Encode,
    asn1::ObjectIdentifier,
    oid::db::rfc5280::{ANY_EXTENDED_KEY_USAGE, ID_KP_CODE_SIGNING, ID_KP_EMAIL_PROTECTION, ID_KP_TIME_STAMPING},
};
use x509_cert::{
    TbsCertificate,
    ext::pkix::{BasicConstraints, ExtendedKeyUsage, KeyUsage},
};

use super::{Fault, Hash, algorithms::PublicKey, hexadecimal, pem};
use crate::{Distrust, Error, ErrorKind, Result, Signer, Time};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Certificate {
    pub(super) parsed: x509_cert::Certificate,
    pub(super) der: Vec<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Signing,
    Timestamping,
}

impl Purpose {
    /// A certificate that lists extended key usages must list one of these.
    pub(super) fn extended_usages(self) -> &'static [ObjectIdentifier] {
        const SIGNING: &[ObjectIdentifier] = &[
            ANY_EXTENDED_KEY_USAGE,
            ID_KP_EMAIL_PROTECTION,
            ID_KP_CODE_SIGNING,
            // Document signing, as RFC 9336, Microsoft and Adobe name it.
            ObjectIdentifier::new_unwrap("1.3.6.1.5.5.7.3.36"),
            ObjectIdentifier::new_unwrap("1.3.6.1.4.1.311.10.3.12"),
            ObjectIdentifier::new_unwrap("1.2.840.113583.1.1.5"),
        ];
        match self {
            Self::Signing => SIGNING,
            Self::Timestamping => &[ANY_EXTENDED_KEY_USAGE, ID_KP_TIME_STAMPING],
        }
    }
}

impl Certificate {
    /// Reads the certificates of a PEM file, or the one of a DER file. There is at least one.
    pub fn read_all(bytes: &[u8]) -> Result<Vec<Self>> {
        let found = Self::in_pem(bytes)?;
        if !found.is_empty() {
            return Ok(found);
        }
        Self::from_der(bytes).map(|one| vec![one]).map_err(|_| {
            Error::new(ErrorKind::Malformed, "this file holds no certificate").hint("give a certificate in PEM or DER")
        })
    }

    pub(super) fn in_pem(bytes: &[u8]) -> Result<Vec<Self>> {
        pem::blocks(bytes)
            .filter(|block| block.label == b"CERTIFICATE")
            .map(|it| Self::from_der(&it.decode()?))
            .collect()
    }

    pub(super) fn from_der(der: &[u8]) -> Result<Self> {
        let parsed = x509_cert::Certificate::from_der(der).map_err(|error| {
            Error::new(ErrorKind::Malformed, format!("a certificate is damaged: {error}")).hint("export it again")
        })?;
        Ok(Self { parsed, der: der.into() })
    }

    pub(super) fn from_parsed(parsed: x509_cert::Certificate) -> der::Result<Self> {
        Ok(Self { der: parsed.to_der()?, parsed })
    }

    pub(super) fn content(&self) -> &TbsCertificate {
        self.parsed.tbs_certificate()
    }

    pub(super) fn public_key(&self) -> Result<PublicKey, Fault> {
        PublicKey::from_info(self.content().subject_public_key_info())
    }

    pub fn owner(&self) -> Signer {
        let subject = self.content().subject();
        let name = subject.common_name().ok().flatten().map(|name| name.value().into_owned());
        Signer {
            name: name.filter(|name| !name.trim().is_empty()).unwrap_or_else(|| subject.to_string()),
            subject: subject.to_string(),
            issuer: self.content().issuer().to_string(),
            sha256: hexadecimal(&Hash::Sha256.digest(&self.der)),
        }
    }

    /// The first and the last time at which it is valid.
    pub(crate) fn validity(&self) -> (Time, Time) {
        let validity = self.content().validity();
        (Time(validity.not_before.to_date_time()), Time(validity.not_after.to_date_time()))
    }

    pub(crate) fn check_validity(&self, time: Time) -> Result<(), Distrust> {
        match self.validity() {
            (first, _) if time < first => Err(Distrust::NotYetValid),
            (_, last) if time > last => Err(Distrust::Expired),
            _ => Ok(()),
        }
    }

    fn extension<'a, T>(&'a self) -> Result<Option<T>, Distrust>
    where
        T: Decode<'a> + der::oid::AssociatedOid,
    {
        let found = self.content().get_extension::<T>().or(Err(Distrust::UnsupportedCertificate))?;
        Ok(found.map(|(_, extension)| extension))
    }

    pub(crate) fn check_usage(&self, purpose: Purpose) -> Result<(), Distrust> {
        let may_sign = self.extension::<KeyUsage>()?.is_none_or(|it| it.digital_signature() || it.non_repudiation());
        let usages = self.extension::<ExtendedKeyUsage>()?.map(|usages| usages.0);
        let is_listed = match purpose {
            Purpose::Signing => usages.is_none_or(|all| all.iter().any(|one| purpose.extended_usages().contains(one))),
            // Otherwise every signer could make a timestamp.
            Purpose::Timestamping => usages.is_some_and(|all| all.contains(&ID_KP_TIME_STAMPING)),
        };
        if may_sign && is_listed { Ok(()) } else { Err(Distrust::KeyUsage) }
    }

    /// Checks that it may issue certificates, with `below` further authorities between it and the signer.
    pub(super) fn check_issuer(&self, below: usize) -> Result<(), Distrust> {
        let allows = |it: BasicConstraints| it.ca && it.path_len_constraint.is_none_or(|most| below <= most.into());
        let may_issue = self.extension::<KeyUsage>()?.is_none_or(|usage| usage.key_cert_sign());
        if may_issue && self.extension()?.is_some_and(allows) { Ok(()) } else { Err(Distrust::IssuerNotAllowed) }
    }
}
