//! A state's payload: its hash, each column's row count, and the deflated rows.
//!
//! Like bytes of neighbouring rows are alike, or count upward. So rows are transposed, and each
//! byte is stored less the one before it: most become zero.

use std::io::{Read, Write};

use flate2::bufread::DeflateDecoder;
use tercio_sim::store::ColumnData;
use tercio_sim::{Snapshot, StateHash, codec};

use super::{Malformed, deflate, within};
use crate::Error;
use crate::limits::MAX_STATE_BYTES;

/// Rows are transposed so many at a time, to stay in the cache. It is no power of two, or the
/// planes would all compete for one set of it.
const GROUP_ROWS: usize = 4000;

/// Appends a state without its layout.
pub fn encode(hash: StateHash, state: &Snapshot, out: &mut Vec<u8>) -> Result<(), Error> {
    check_size(state)?;
    out.extend_from_slice(&hash.0);
    for column in &state.columns {
        codec::encode(&((column.bytes.len() / column.info.row_bytes()) as u32), out);
    }
    let (mut encoder, mut planes) = (deflate::encoder(out), Vec::new());
    for column in &state.columns {
        let row_bytes = column.info.row_bytes();
        for group in column.bytes.chunks(GROUP_ROWS * row_bytes) {
            planes.resize(group.len(), 0);
            for (at, plane) in planes.chunks_exact_mut(group.len() / row_bytes).enumerate() {
                let mut last = 0;
                for (stored, row) in plane.iter_mut().zip(group.chunks_exact(row_bytes)) {
                    *stored = row[at].wrapping_sub(std::mem::replace(&mut last, row[at]));
                }
            }
            encoder.write_all(&planes)?;
        }
    }
    Ok(encoder.try_finish()?)
}

pub(crate) fn check_size(state: &Snapshot) -> Result<(), Error> {
    within(MAX_STATE_BYTES, "the state", state.columns.iter().map(|it| it.bytes.len()).sum())
}

pub(crate) fn hash(payload: &[u8]) -> Result<StateHash, Malformed> {
    Ok(StateHash(*payload.first_chunk().ok_or("it has no hash")?))
}

pub(crate) fn decode(payload: &[u8], layout: &Snapshot) -> Result<Snapshot, Malformed> {
    decode_within(MAX_STATE_BYTES, payload, layout)
}

/// Reads a state in the columns of `layout`, refusing one of over `limit` bytes.
pub fn decode_within(
    limit: usize,
    payload: &[u8],
    layout: &Snapshot,
) -> Result<Snapshot, Malformed> {
    let mut rest = payload.get(size_of::<StateHash>()..).ok_or("it has no hash")?;
    let mut sizes = Vec::new();
    for column in &layout.columns {
        let rows: u32 = codec::decode::<_, 8>(&mut rest)?;
        sizes.push(u64::from(rows) * column.info.row_bytes() as u64);
    }
    if sizes.iter().sum::<u64>() > limit as u64 {
        return Err(format!("its state is over {limit} bytes, which is the limit").into());
    }
    let (mut decoder, mut planes) = (DeflateDecoder::new(rest), Vec::new());
    let mut state = Snapshot { legend: layout.legend.clone(), columns: Vec::new() };
    for (column, size) in layout.columns.iter().zip(sizes) {
        let (row_bytes, mut bytes) = (column.info.row_bytes(), Vec::new());
        // Memory is taken as rows arrive, not as the counts promise.
        while bytes.len() < size as usize {
            let start = bytes.len();
            let wanted = (size as usize - start).min(GROUP_ROWS * row_bytes);
            planes.clear();
            if decoder.by_ref().take(wanted as u64).read_to_end(&mut planes)? < wanted {
                return Err("it has fewer rows than it says".into());
            }
            bytes.resize(start + wanted, 0);
            for (at, plane) in planes.chunks_exact(wanted / row_bytes).enumerate() {
                // Most planes are all zeros, as the rows already are.
                if plane.iter().fold(0, |any, byte| any | byte) == 0 {
                    continue;
                }
                let mut last = 0u8;
                for (&stored, row) in plane.iter().zip(bytes[start..].chunks_exact_mut(row_bytes)) {
                    last = last.wrapping_add(stored);
                    row[at] = last;
                }
            }
        }
        state.columns.push(ColumnData { info: column.info.clone(), bytes });
    }
    Ok(state)
}
