//! The one place that turns values into bytes: bincode 2 in its standard configuration.
//!
//! Integers other than single bytes are variable-length: below 251 one byte, else a marker byte
//! (251, 252 or 253) and 2, 4 or 8 little-endian bytes; signed ones are zigzagged first. Lists
//! and strings have their length in front, enums their variant's number, options a 0 or 1.

use serde::Serialize;
use serde::de::DeserializeOwned;

/// Bytes that are not the value expected.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("malformed data: {0}")]
pub struct DecodeError(pub(crate) String);

/// Appends `value` to `out`.
pub fn encode<T: Serialize + ?Sized>(value: &T, out: &mut Vec<u8>) {
    bincode::serde::encode_into_std_write(value, out, bincode::config::standard())
        .expect("plain data always encodes into memory");
}

/// Takes one value off the front of `bytes`, refusing one that decodes to over `LIMIT` bytes.
pub fn decode<T: DeserializeOwned, const LIMIT: usize>(
    bytes: &mut &[u8],
) -> Result<T, DecodeError> {
    let config = bincode::config::standard().with_limit::<LIMIT>();
    let (value, used) = bincode::serde::decode_from_slice(bytes, config)
        .map_err(|error| DecodeError(error.to_string()))?;
    *bytes = &bytes[used..];
    Ok(value)
}
