//! A header's payload.

use tercio_sim::{Snapshot, codec};

use super::{Malformed, deflate, within};
use crate::limits::{MAX_FIELDS, MAX_HEADER_BYTES};
use crate::{Error, Header};

pub fn encode(header: &Header, out: &mut Vec<u8>) -> Result<(), Error> {
    let Header { metadata, sources, tags, inputs, layout } = header;
    let mut bytes = Vec::new();
    codec::encode(&(metadata, sources, tags, inputs), &mut bytes);
    layout.encode(&mut bytes);
    within(MAX_HEADER_BYTES, "the sources and metadata", bytes.len())?;
    Ok(deflate::pack(&bytes, out)?)
}

pub fn decode(payload: Vec<u8>) -> Result<Header, Malformed> {
    let bytes = deflate::unpack(&payload, MAX_HEADER_BYTES)?;
    let rest = &mut bytes.as_slice();
    let (metadata, sources, tags, inputs) = codec::decode::<_, MAX_HEADER_BYTES>(rest)?;
    let layout = Snapshot::decode(rest)?;
    if layout.columns.iter().map(|column| column.info.fields.len()).sum::<usize>() > MAX_FIELDS {
        return Err(format!("its state has over {MAX_FIELDS} fields, which is the limit").into());
    }
    Ok(Header { metadata, sources, tags, inputs, layout })
}
