//! Finds the blocks of a PEM file, which may hold keys, certificates and any text between them.

use der::zeroize::Zeroizing;
use memchr::memmem;

use crate::{Error, ErrorKind, Result};

pub struct Block<'a> {
    /// Such as `CERTIFICATE`.
    pub label: &'a [u8],
    text: &'a [u8],
}

pub fn blocks(mut bytes: &[u8]) -> impl Iterator<Item = Block<'_>> {
    std::iter::from_fn(move || {
        let block = &bytes[memmem::find(bytes, b"-----BEGIN ")?..];
        let label = block["-----BEGIN ".len()..].split(|byte| *byte == b'-').next()?;
        let ending = [b"-----END ", label, b"-----"].concat();
        let (text, rest) = block.split_at(memmem::find(block, &ending)? + ending.len());
        bytes = rest;
        Some(Block { label, text })
    })
}

impl Block<'_> {
    pub fn decode(&self) -> Result<Zeroizing<Vec<u8>>> {
        if memmem::find(self.text, b"DEK-Info:").is_some() {
            let hint = "convert it with `openssl pkey -in OLD.key -aes256 -out NEW.key`";
            return Err(Error::refused("the key is encrypted in OpenSSL's old way, which is not read", hint));
        }
        let mut bytes = Zeroizing::new(Vec::new());
        let decoded =
            der::pem::Decoder::new_detect_wrap(self.text).and_then(|mut it| it.decode_to_end(&mut bytes).map(drop));
        decoded.map(|()| bytes).map_err(|error| {
            Error::new(ErrorKind::Malformed, format!("a PEM block is damaged: {error}")).hint("export the file again")
        })
    }
}
