//! Raw deflate (RFC 1951), with a bound on what it unpacks to.

use std::io::{self, Read, Write};

use flate2::Compression;
use flate2::bufread::DeflateDecoder;
use flate2::write::DeflateEncoder;

use super::Malformed;

/// Higher levels take twice the time to save a few percent of a keyframe.
const LEVEL: Compression = Compression::new(2);

pub(super) fn encoder(out: &mut Vec<u8>) -> DeflateEncoder<&mut Vec<u8>> {
    DeflateEncoder::new(out, LEVEL)
}

/// Appends the bytes, deflated.
pub fn pack(bytes: &[u8], out: &mut Vec<u8>) -> io::Result<()> {
    let mut encoder = encoder(out);
    encoder.write_all(bytes)?;
    encoder.try_finish()
}

/// Inflates bytes, to at most `limit`.
pub fn unpack(packed: &[u8], limit: usize) -> Result<Vec<u8>, Malformed> {
    let (mut decoder, mut bytes) = (DeflateDecoder::new(packed), Vec::new());
    decoder.by_ref().take(limit as u64).read_to_end(&mut bytes)?;
    if decoder.read(&mut [0])? > 0 {
        return Err(format!("it unpacks to over {limit} bytes, which is the limit").into());
    }
    Ok(bytes)
}
