//! The hashes and signature schemes that are accepted. SHA-1 is not among them, because it can be forged.

use std::collections::BTreeMap;

use der::{
    Decode,
    asn1::ObjectIdentifier,
    oid::db::rfc5912::{
        ECDSA_WITH_SHA_256, ECDSA_WITH_SHA_384, ECDSA_WITH_SHA_512, ID_EC_PUBLIC_KEY, ID_RSASSA_PSS, ID_SHA_256,
        ID_SHA_384, ID_SHA_512, RSA_ENCRYPTION, SECP_256_R_1, SECP_384_R_1, SHA_256_WITH_RSA_ENCRYPTION,
        SHA_384_WITH_RSA_ENCRYPTION, SHA_512_WITH_RSA_ENCRYPTION,
    },
};
use p256::ecdsa::signature::hazmat::PrehashVerifier;
use rsa::{BoxedUint, Pkcs1v15Sign, Pss, traits::PublicKeyParts};
use sha2::{Digest, Sha256, Sha384, Sha512};
use x509_cert::spki::{AlgorithmIdentifierOwned, SubjectPublicKeyInfoOwned};

use super::Fault;

pub const MIN_RSA_BITS: u32 = 2048;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Hash {
    Sha256,
    Sha384,
    Sha512,
}

impl Hash {
    pub fn from_oid(oid: ObjectIdentifier) -> Result<Self, Fault> {
        [Self::Sha256, Self::Sha384, Self::Sha512].into_iter().find(|hash| hash.oid() == oid).ok_or(Fault::Unsupported)
    }

    fn oid(self) -> ObjectIdentifier {
        match self {
            Self::Sha256 => ID_SHA_256,
            Self::Sha384 => ID_SHA_384,
            Self::Sha512 => ID_SHA_512,
        }
    }

    pub fn identifier(self) -> AlgorithmIdentifierOwned {
        AlgorithmIdentifierOwned { oid: self.oid(), parameters: None }
    }

    pub fn digest(self, bytes: &[u8]) -> Vec<u8> {
        RangeDigests::new(bytes).digest(self, bytes.len(), &[])
    }
}

#[derive(Clone)]
enum Hasher {
    Sha256(Sha256),
    Sha384(Sha384),
    Sha512(Sha512),
}

impl Hasher {
    fn new(hash: Hash) -> Self {
        match hash {
            Hash::Sha256 => Self::Sha256(Sha256::new()),
            Hash::Sha384 => Self::Sha384(Sha384::new()),
            Hash::Sha512 => Self::Sha512(Sha512::new()),
        }
    }

    fn update(&mut self, bytes: &[u8]) {
        match self {
            Self::Sha256(state) => state.update(bytes),
            Self::Sha384(state) => state.update(bytes),
            Self::Sha512(state) => state.update(bytes),
        }
    }

    fn finish(self) -> Vec<u8> {
        match self {
            Self::Sha256(state) => state.finalize().to_vec(),
            Self::Sha384(state) => state.finalize().to_vec(),
            Self::Sha512(state) => state.finalize().to_vec(),
        }
    }
}

/// Hashes ranges that start at a file's first byte. Each signature covers more of it, so the file is hashed only once.
pub struct RangeDigests<'a> {
    bytes: &'a [u8],
    /// How many bytes each hasher has seen.
    states: BTreeMap<Hash, (usize, Hasher)>,
}

impl<'a> RangeDigests<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, states: BTreeMap::new() }
    }

    /// The digest of the file's first `length` bytes, followed by `rest`.
    pub fn digest(&mut self, hash: Hash, length: usize, rest: &[&[u8]]) -> Vec<u8> {
        let known = self.states.remove(&hash).filter(|(seen, _)| *seen <= length);
        let (seen, mut hasher) = known.unwrap_or_else(|| (0, Hasher::new(hash)));
        hasher.update(&self.bytes[seen..length]);
        self.states.insert(hash, (length, hasher.clone()));
        rest.iter().for_each(|part| hasher.update(part));
        hasher.finish()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scheme {
    Pkcs1,
    Pss { salt_length: usize },
    Ecdsa,
}

impl Scheme {
    /// The hash is the one that the signature names for its content.
    pub fn from_identifier(algorithm: &AlgorithmIdentifierOwned) -> Result<Self, Fault> {
        match algorithm.oid {
            RSA_ENCRYPTION
            | SHA_256_WITH_RSA_ENCRYPTION
            | SHA_384_WITH_RSA_ENCRYPTION
            | SHA_512_WITH_RSA_ENCRYPTION => Ok(Self::Pkcs1),
            ID_EC_PUBLIC_KEY | ECDSA_WITH_SHA_256 | ECDSA_WITH_SHA_384 | ECDSA_WITH_SHA_512 => Ok(Self::Ecdsa),
            ID_RSASSA_PSS => {
                // The salt's length is the field with the tag [2].
                let fields: Vec<der::Any> = algorithm.parameters.as_ref().ok_or(Fault::Invalid)?.decode_as()?;
                let tag = der::TagNumber(2).context_specific(true);
                let salt = fields.iter().find(|field| der::Tagged::tag(*field) == tag);
                Ok(Self::Pss { salt_length: salt.map_or(Ok(20), |salt| u16::from_der(salt.value()))?.into() })
            }
            _ => Err(Fault::Unsupported),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KeyKind {
    Rsa,
    P256,
    P384,
}

impl KeyKind {
    pub fn of(algorithm: ObjectIdentifier, curve: Option<ObjectIdentifier>) -> Option<Self> {
        match (algorithm, curve) {
            (RSA_ENCRYPTION, _) => Some(Self::Rsa),
            (ID_EC_PUBLIC_KEY, Some(SECP_256_R_1)) => Some(Self::P256),
            (ID_EC_PUBLIC_KEY, Some(SECP_384_R_1)) => Some(Self::P384),
            _ => None,
        }
    }
}

#[derive(PartialEq)]
pub enum PublicKey {
    Rsa(rsa::PublicKey),
    P256(p256::ecdsa::VerifyingKey),
    P384(p384::ecdsa::VerifyingKey),
}

impl PublicKey {
    pub fn from_info(info: &SubjectPublicKeyInfoOwned) -> Result<Self, Fault> {
        let curve = info.algorithm.parameters.as_ref().and_then(|curve| curve.decode_as().ok());
        Self::new(
            KeyKind::of(info.algorithm.oid, curve).ok_or(Fault::Unsupported)?,
            info.subject_public_key.raw_bytes(),
        )
    }

    pub fn new(kind: KeyKind, bytes: &[u8]) -> Result<Self, Fault> {
        match kind {
            KeyKind::Rsa => {
                let numbers: Vec<der::asn1::UintRef> = Vec::from_der(bytes)?;
                let [modulus, exponent] = numbers[..] else { return Err(Fault::Invalid) };
                let number = |number: der::asn1::UintRef| BoxedUint::from_be_slice_vartime(number.as_bytes());
                let key = rsa::PublicKey::new(number(modulus), number(exponent)).ok();
                key.filter(|key| key.n().bit_width() >= MIN_RSA_BITS).map(Self::Rsa).ok_or(Fault::Unsupported)
            }
            KeyKind::P256 => p256::ecdsa::VerifyingKey::from_sec1_bytes(bytes).map(Self::P256).or(Err(Fault::Invalid)),
            KeyKind::P384 => p384::ecdsa::VerifyingKey::from_sec1_bytes(bytes).map(Self::P384).or(Err(Fault::Invalid)),
        }
    }

    pub fn verify(&self, scheme: Scheme, hash: Hash, digest: &[u8], signature: &[u8]) -> Result<(), Fault> {
        let is_valid = match (self, scheme) {
            (Self::Rsa(key), Scheme::Pkcs1) => {
                let padding = match hash {
                    Hash::Sha256 => Pkcs1v15Sign::new::<Sha256>(),
                    Hash::Sha384 => Pkcs1v15Sign::new::<Sha384>(),
                    Hash::Sha512 => Pkcs1v15Sign::new::<Sha512>(),
                };
                key.verify(padding, digest, signature).is_ok()
            }
            (Self::Rsa(key), Scheme::Pss { salt_length }) => match hash {
                Hash::Sha256 => key.verify(Pss::<Sha256>::new_with_salt(salt_length), digest, signature).is_ok(),
                Hash::Sha384 => key.verify(Pss::<Sha384>::new_with_salt(salt_length), digest, signature).is_ok(),
                Hash::Sha512 => key.verify(Pss::<Sha512>::new_with_salt(salt_length), digest, signature).is_ok(),
            },
            (Self::P256(key), Scheme::Ecdsa) => {
                p256::ecdsa::Signature::from_der(signature).is_ok_and(|it| key.verify_prehash(digest, &it).is_ok())
            }
            (Self::P384(key), Scheme::Ecdsa) => {
                p384::ecdsa::Signature::from_der(signature).is_ok_and(|it| key.verify_prehash(digest, &it).is_ok())
            }
            _ => false,
        };
        if is_valid { Ok(()) } else { Err(Fault::Invalid) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_range_has_the_same_digest_whatever_was_hashed_before() {
        let mut digests = RangeDigests::new(b"0123456789");
        for length in [3, 7, 7, 2, 10] {
            let expected = Sha256::digest([&b"0123456789"[..length], b"ab"].concat());
            assert_eq!(digests.digest(Hash::Sha256, length, &[b"a", b"b"]), expected.to_vec());
        }
    }
}
