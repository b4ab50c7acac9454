//! Reads a private key from PEM or PKCS#12, joins it with its certificates, and signs with it.

use der::{
    Any, Decode,
    oid::db::rfc5912::{ECDSA_WITH_SHA_256, ECDSA_WITH_SHA_384, SHA_256_WITH_RSA_ENCRYPTION},
};
use p12_keystore::Pkcs12Archive;
use p256::ecdsa::signature::Signer as _;
use pkcs8::{
    DecodePrivateKey, EncryptedPrivateKeyInfoRef, PrivateKeyInfoRef,
    pkcs5::{EncryptionScheme, pbes2::Kdf},
};
use rand::rngs::StdRng;
use rsa::{pkcs1::DecodeRsaPrivateKey, traits::PublicKeyParts};
use sha2::Sha256;
use x509_cert::spki::AlgorithmIdentifierOwned;

use super::{
    Certificate, Hash,
    algorithms::{KeyKind, MIN_RSA_BITS, PublicKey},
    certificate::Purpose,
    pem,
};
use crate::{
    Distrust, Error, ErrorKind, Result, Signer, Time,
    limits::{MAX_CERTIFICATES, MAX_KEY_ITERATIONS, MAX_SCRYPT_BYTES},
};

pub struct PrivateKey {
    secret: Secret,
    /// Those that were in the key's file.
    certificates: Vec<Certificate>,
}

enum Secret {
    Rsa(Box<rsa::PrivateKey>),
    P256(p256::ecdsa::SigningKey),
    P384(p384::ecdsa::SigningKey),
}

/// A key with the certificate that belongs to it.
pub struct Identity {
    secret: Secret,
    pub(super) certificate: Certificate,
    pub(super) issuers: Vec<Certificate>,
}

fn unusable_key() -> Error {
    let hint = "use RSA with 2,048 to 8,192 bits, or ECDSA on P-256 or P-384";
    Error::refused("the key is damaged, or of a kind that is not supported", hint)
}

fn password_error(password: Option<&str>) -> Error {
    Error::new(
        ErrorKind::Password,
        if password.is_some() { "the password is wrong" } else { "the key needs a password" },
    )
}

impl PrivateKey {
    /// Fails with [`ErrorKind::Password`] if the file needs a password, or another one.
    pub fn read(bytes: &[u8], password: Option<&str>) -> Result<Self> {
        let Some(block) = pem::blocks(bytes).find(|block| block.label.ends_with(b"PRIVATE KEY")) else {
            return Self::from_pkcs12(bytes, password);
        };
        let der = block.decode()?;
        let secret = match block.label {
            b"PRIVATE KEY" => Secret::from_pkcs8(&der),
            b"ENCRYPTED PRIVATE KEY" => Secret::from_pkcs8(decrypt(&der, password)?.as_bytes()),
            b"RSA PRIVATE KEY" => rsa::PrivateKey::from_pkcs1_der(&der).ok().and_then(Secret::rsa),
            b"EC PRIVATE KEY" => (p256::SecretKey::from_sec1_der(&der).map(|key| Secret::P256(key.into())))
                .or_else(|_| p384::SecretKey::from_sec1_der(&der).map(|key| Secret::P384(key.into())))
                .ok(),
            _ => None,
        };
        Ok(Self { secret: secret.ok_or_else(unusable_key)?, certificates: Certificate::in_pem(bytes)? })
    }

    fn from_pkcs12(bytes: &[u8], password: Option<&str>) -> Result<Self> {
        use p12_keystore::error::Error as Pkcs12Error;
        let no_key =
            |cause: String| Error::refused(cause, "give a private key in PEM, or a PKCS#12 file (.p12 or .pfx)");
        let archive = Pkcs12Archive::from_pkcs12(bytes, password.unwrap_or_default()).map_err(|error| match error {
            Pkcs12Error::MacError(_) | Pkcs12Error::UnpadError => password_error(password),
            Pkcs12Error::DerError(_) => no_key("this file holds no private key".into()),
            error => no_key(format!("this PKCS#12 file cannot be read: {error}")),
        })?;
        let [key] = &archive.keys[..] else {
            let cause = format!("this PKCS#12 file holds {} private keys that can be read", archive.keys.len());
            return Err(Error::refused(cause, "export one key with its certificate"));
        };
        Ok(Self {
            secret: Secret::from_pkcs8(key.key.as_der()).ok_or_else(unusable_key)?,
            certificates: archive
                .certs
                .iter()
                .map(|bag| Certificate::from_der(bag.cert.as_der()))
                .collect::<Result<_>>()?,
        })
    }

    /// Finds the key's certificate and its issuers among `given`, and then among those in the key's file.
    pub fn with_certificates(self, given: Vec<Certificate>) -> Result<Identity> {
        let public = self.secret.public_key();
        let is_own = |certificate: &&Certificate| certificate.public_key().is_ok_and(|key| key == public);
        let candidates = if given.is_empty() { &self.certificates } else { &given };
        let Some(certificate) = candidates.iter().find(is_own).cloned() else {
            let cause = if candidates.is_empty() {
                "the key comes with no certificate"
            } else {
                "the key does not match the certificate"
            };
            return Err(Error::refused(cause, "give the certificate that was issued for this key"));
        };
        let mut issuers: Vec<Certificate> = Vec::new();
        let mut others: Vec<_> = given.into_iter().chain(self.certificates).collect();
        while issuers.len() + 1 < MAX_CERTIFICATES {
            let last = issuers.last().unwrap_or(&certificate);
            others.retain(|other| other != last);
            let Some(issuer) = others.iter().find(|it| it.content().subject() == last.content().issuer()) else {
                break;
            };
            issuers.push(issuer.clone());
        }
        Ok(Identity { secret: self.secret, certificate, issuers })
    }
}

fn decrypt(der: &[u8], password: Option<&str>) -> Result<der::SecretDocument> {
    let unsupported = |cause| Error::refused(cause, "convert it with `openssl pkey -in OLD.key -aes256 -out NEW.key`");
    let encrypted = EncryptedPrivateKeyInfoRef::from_der(der).ok();
    let Some((encrypted, EncryptionScheme::Pbes2(scheme))) =
        encrypted.as_ref().map(|it| (it, &it.encryption_algorithm))
    else {
        return Err(unsupported("the key is damaged, or its encryption is not supported"));
    };
    let is_affordable = match &scheme.kdf {
        Kdf::Pbkdf2(pbkdf2) => pbkdf2.iteration_count <= MAX_KEY_ITERATIONS,
        Kdf::Scrypt(scrypt) => {
            let factor = 128 * u64::from(scrypt.block_size) * u64::from(scrypt.parallelization);
            scrypt.cost_parameter.saturating_mul(factor) <= MAX_SCRYPT_BYTES
        }
        _ => false,
    };
    if !is_affordable {
        return Err(unsupported("decrypting the key would take too much time or memory"));
    }
    encrypted.decrypt(password.ok_or_else(|| password_error(None))?).map_err(|_| password_error(password))
}

impl Secret {
    fn from_pkcs8(der: &[u8]) -> Option<Self> {
        let algorithm = PrivateKeyInfoRef::from_der(der).ok()?.algorithm;
        match KeyKind::of(algorithm.oid, algorithm.parameters_oid().ok())? {
            KeyKind::Rsa => Self::rsa(rsa::PrivateKey::from_pkcs8_der(der).ok()?),
            KeyKind::P256 => p256::ecdsa::SigningKey::from_pkcs8_der(der).ok().map(Self::P256),
            KeyKind::P384 => p384::ecdsa::SigningKey::from_pkcs8_der(der).ok().map(Self::P384),
        }
    }

    fn rsa(key: rsa::PrivateKey) -> Option<Self> {
        (key.n().bit_width() >= MIN_RSA_BITS).then(|| Self::Rsa(key.into()))
    }

    fn public_key(&self) -> PublicKey {
        match self {
            Self::Rsa(key) => PublicKey::Rsa(key.to_public_key()),
            Self::P256(key) => PublicKey::P256(*key.verifying_key()),
            Self::P384(key) => PublicKey::P384(*key.verifying_key()),
        }
    }
}

impl Identity {
    pub fn owner(&self) -> Signer {
        self.certificate.owner()
    }

    /// Refuses a certificate that [`crate::verify`] would never trust for a signature made at `time`.
    pub fn check(&self, time: Time) -> Result<()> {
        let (first, last) = self.certificate.validity();
        self.certificate.check_validity(time).and(self.certificate.check_usage(Purpose::Signing)).map_err(|why| {
            match why {
                Distrust::Expired => {
                    Error::refused(format!("the certificate expired at {last}"), "get a new certificate")
                }
                Distrust::NotYetValid => {
                    Error::refused(format!("the certificate is valid only from {first}"), "check this computer's clock")
                }
                _ => Error::refused(
                    "the certificate is not meant for signing documents",
                    "get one whose key usage allows signatures, for documents, email or code",
                ),
            }
        })
    }

    pub(crate) fn hash(&self) -> Hash {
        if matches!(self.secret, Secret::P384(_)) { Hash::Sha384 } else { Hash::Sha256 }
    }

    /// More than the size of a signature without a timestamp.
    pub(crate) fn signature_size(&self) -> usize {
        let value = if let Secret::Rsa(key) = &self.secret { key.size() } else { 128 };
        // The certificate counts twice, because the signature names its issuer.
        1024 + value + 2 * self.certificate.der.len() + self.issuers.iter().map(|it| it.der.len()).sum::<usize>()
    }

    /// RSA uses `random` to blind the key against timing attacks. ECDSA is deterministic, by RFC 6979.
    pub(super) fn sign(&self, message: &[u8], random: &mut StdRng) -> Result<(AlgorithmIdentifierOwned, Vec<u8>)> {
        let (oid, parameters, signature) = match &self.secret {
            Secret::Rsa(key) => {
                let signature = key.pkcs1v15_sign_with_rng::<Sha256, _>(random, message).ok();
                (SHA_256_WITH_RSA_ENCRYPTION, Some(Any::null()), signature)
            }
            Secret::P256(key) => {
                let signature = key.try_sign(message).ok().map(|it: p256::ecdsa::DerSignature| it.as_bytes().into());
                (ECDSA_WITH_SHA_256, None, signature)
            }
            Secret::P384(key) => {
                let signature = key.try_sign(message).ok().map(|it: p384::ecdsa::DerSignature| it.as_bytes().into());
                (ECDSA_WITH_SHA_384, None, signature)
            }
        };
        Ok((AlgorithmIdentifierOwned { oid, parameters }, signature.ok_or_else(unusable_key)?))
    }
}
