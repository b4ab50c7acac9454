//! SHA-256, and bytes as hexadecimal.

use alloc::string::String;

use sha2::{Digest, Sha256};

use super::Text;

/// The SHA-256 digest of `bytes`, in hexadecimal.
pub fn sha256(bytes: &[u8]) -> Text {
    hexadecimal(&Sha256::digest(bytes)).into()
}

pub fn hexadecimal(bytes: &[u8]) -> String {
    let digits = bytes.iter().flat_map(|byte| [byte >> 4, byte & 15]);
    digits.filter_map(|digit| char::from_digit(digit.into(), 16)).collect()
}

/// The SHA-256 digest of all that `input` has, without holding it in memory.
#[cfg(feature = "std")]
pub fn sha256_of_stream(input: &mut dyn std::io::Read) -> std::io::Result<Text> {
    let (mut hash, mut buffer) = (Sha256::new(), alloc::vec![0; 64 << 10]);
    while let length @ 1.. = input.read(&mut buffer)? {
        hash.update(&buffer[..length]);
    }
    Ok(hexadecimal(&hash.finalize()).into())
}
