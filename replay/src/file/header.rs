//! A header's payload.

use tercio_sim::codec::DecodeError;
use tercio_sim::{Snapshot, codec};

use super::{Malformed, deflate};
use crate::limits::{MAX_FIELDS, MAX_HEADER_BYTES};
use crate::{Error, Header};

pub fn encode(header: &Header, out: &mut Vec<u8>) -> Result<(), Error> {
    Ok(deflate::pack(&checked_bytes(header)?, out)?)
}

/// Its bytes before they are deflated, unless a reader would refuse them.
pub fn checked_bytes(header: &Header) -> Result<Vec<u8>, Error> {
    let Header { metadata, sources, tags, inputs, layout } = header;
    if has_too_many_fields(layout) {
        return Err(Error::TooLarge { what: "the state", limit: MAX_FIELDS, unit: "fields" });
    }
    let mut bytes = Vec::new();
    codec::encode(&(metadata, sources, tags, inputs), &mut bytes);
    layout.encode(&mut bytes);
    // The decoder counts what values take in memory, so only it can tell whether they fit.
    if bytes.len() > MAX_HEADER_BYTES || parse(&bytes).is_err() {
        return Err(Error::over_bytes("the sources, names and metadata", MAX_HEADER_BYTES));
    }
    Ok(bytes)
}

pub fn decode(payload: Vec<u8>) -> Result<Header, Malformed> {
    let header = parse(&deflate::unpack(&payload, MAX_HEADER_BYTES)?)?;
    if has_too_many_fields(&header.layout) {
        return Err(format!("its state has over {MAX_FIELDS} fields, which is the limit").into());
    }
    Ok(header)
}

fn parse(mut bytes: &[u8]) -> Result<Header, DecodeError> {
    let (metadata, sources, tags, inputs) = codec::decode::<_, MAX_HEADER_BYTES>(&mut bytes)?;
    Ok(Header { metadata, sources, tags, inputs, layout: Snapshot::decode(bytes)? })
}

fn has_too_many_fields(layout: &Snapshot) -> bool {
    layout.columns.iter().map(|column| column.info.fields.len()).sum::<usize>() > MAX_FIELDS
}
