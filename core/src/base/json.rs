//! Serialises values to JSON bytes.

use alloc::vec::Vec;

use serde::{Serialize, Serializer};

/// A float that is written without `.0` if it is whole, as the digest of an export needs.
pub(crate) struct Number(pub f64);

impl Serialize for Number {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 as i64 {
            whole if whole as f64 == self.0 => serializer.serialize_i64(whole),
            _ => serializer.serialize_f64(self.0),
        }
    }
}

pub(crate) fn optional_number<S: Serializer>(number: &Option<f64>, serializer: S) -> Result<S::Ok, S::Error> {
    number.map(Number).serialize(serializer)
}

pub(crate) fn encode(value: &impl Serialize) -> Vec<u8> {
    serde_json::to_vec(value).expect("the model has no map with keys that are not text")
}

pub(crate) fn append(out: &mut Vec<u8>, value: &impl Serialize) {
    #[cfg(feature = "std")]
    serde_json::to_writer(out, value).expect("a value encodes into memory");
    #[cfg(not(feature = "std"))]
    out.append(&mut encode(value));
}
