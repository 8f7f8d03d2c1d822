//! Messages in a flow of bytes, each with its length in front.

use serde::Serialize;
use serde::de::DeserializeOwned;
use tercio_sim::codec;

use crate::Reason;
use crate::limits::MAX_TRANSFER_BYTES;

/// The most bytes that a length takes.
const LENGTH_BYTES: usize = 9;

/// Bytes that have arrived, until they are whole messages.
#[derive(Default)]
pub struct Inbox {
    bytes: Vec<u8>,
    read: usize,
}

pub fn frame(message: &impl Serialize) -> Vec<u8> {
    let (mut body, mut framed) = (Vec::new(), Vec::new());
    codec::encode(message, &mut body);
    codec::encode(&(body.len() as u64), &mut framed);
    framed.append(&mut body);
    framed
}

/// The value that these bytes are, with none to spare.
pub fn parse<T: DeserializeOwned>(mut bytes: &[u8]) -> Result<T, Reason> {
    let message = codec::decode::<T, { 2 * MAX_TRANSFER_BYTES }>(&mut bytes)?;
    if bytes.is_empty() { Ok(message) } else { Err(Reason::malformed("bytes follow its end")) }
}

impl Inbox {
    pub fn extend(&mut self, bytes: impl IntoIterator<Item = u8>) {
        self.bytes.drain(..std::mem::take(&mut self.read));
        self.bytes.extend(bytes);
    }

    pub fn len(&self) -> usize {
        self.bytes.len() - self.read
    }

    /// The next whole message. One that will be over the limit is refused before it has arrived.
    pub fn take(&mut self, limit: usize) -> Result<Option<&[u8]>, Reason> {
        let mut rest = &self.bytes[self.read..];
        let length = match codec::decode::<u64, 16>(&mut rest) {
            Ok(length) => length,
            Err(_) if rest.len() < LENGTH_BYTES => return Ok(None),
            Err(error) => return Err(error.into()),
        };
        if length > limit as u64 {
            return Err(Reason::Malformed(format!("it has {length} bytes; the limit is {limit}")));
        }
        let message = rest.split_off(..length as usize);
        if message.is_some() {
            self.read = self.bytes.len() - rest.len();
        }
        Ok(message)
    }
}
