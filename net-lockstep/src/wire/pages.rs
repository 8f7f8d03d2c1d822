//! Turns one state into another, by sending only the pages that differ.
//!
//! A page here is whole rows, so that a patch packs as a replay's keyframe does. A patch is
//! trusted no further than its size: the result is checked against the agreed hash, and validated
//! when it is restored.

use std::slice::Chunks;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use tercio_replay::packing::state;
use tercio_sim::store::{ColumnData, PAGE_BYTES};
use tercio_sim::{Snapshot, StateHash, codec};

use crate::Reason;
use crate::limits::MAX_TRANSFER_BYTES;

const MAX_CONTENTS_BYTES: usize = 1 << 20;
/// It leaves room for the rest of its message.
const MAX_PATCH_BYTES: usize = MAX_TRANSFER_BYTES - 64;

/// The short hash of each page of each column.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Digests(Vec<Vec<[u8; 8]>>);

/// A state that a patch gave.
pub struct Patched {
    pub state: Snapshot,
    /// How many of its pages were in the patch.
    pub pages: usize,
}

/// Why a peer cannot send a state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum NoPatch {
    /// It does not have that tick's.
    Unknown,
    TooLarge,
}

impl Digests {
    pub fn of(state: &Snapshot) -> Self {
        Self(state.columns.iter().map(|column| pages(column).map(digest).collect()).collect())
    }
}

/// What the holder of a state with these digests needs, to make `state`: whether each page of each
/// column is sent, then the pages that are.
pub fn patch(state: &Snapshot, theirs: &Digests) -> Result<Vec<u8>, NoPatch> {
    let mut sent = Snapshot { legend: Arc::clone(&state.legend), columns: Vec::new() };
    let mut contents: Vec<Vec<bool>> = Vec::new();
    for (place, column) in state.columns.iter().enumerate() {
        let (theirs, mut bytes) = (theirs.0.get(place), Vec::new());
        let is_sent = pages(column).enumerate().map(|(number, page)| {
            let differs = theirs.and_then(|theirs| theirs.get(number)) != Some(&digest(page));
            bytes.extend_from_slice(if differs { page } else { &[] });
            differs
        });
        contents.push(is_sent.collect());
        sent.columns.push(ColumnData { info: Arc::clone(&column.info), bytes });
    }
    let mut patch = Vec::new();
    codec::encode(&contents, &mut patch);
    state::encode(StateHash::default(), &sent, &mut patch).map_err(|_| NoPatch::TooLarge)?;
    if patch.len() <= MAX_PATCH_BYTES { Ok(patch) } else { Err(NoPatch::TooLarge) }
}

/// Makes the other state from ours, refusing a patch that unpacks to over `limit` bytes.
pub fn apply(ours: &Snapshot, mut patch: &[u8], limit: usize) -> Result<Patched, Reason> {
    let contents: Vec<Vec<bool>> = codec::decode::<_, MAX_CONTENTS_BYTES>(&mut patch)?;
    let sent = state::decode_within(limit, patch, ours).map_err(Reason::malformed)?;
    let misfit = || Reason::malformed("a patch does not fit the state");
    if contents.len() != ours.columns.len() {
        return Err(misfit());
    }
    let mut state = Snapshot { legend: Arc::clone(&ours.legend), columns: Vec::new() };
    for ((old, new), contents) in ours.columns.iter().zip(&sent.columns).zip(&contents) {
        let (mut old_pages, mut new_pages, mut bytes) = (pages(old), pages(new), Vec::new());
        for &is_sent in contents {
            let kept = old_pages.next();
            let page = if is_sent { new_pages.next() } else { kept };
            bytes.extend_from_slice(page.ok_or_else(misfit)?);
        }
        state.columns.push(ColumnData { info: Arc::clone(&old.info), bytes });
    }
    Ok(Patched { state, pages: contents.iter().flatten().filter(|&&is_sent| is_sent).count() })
}

fn pages(column: &ColumnData) -> Chunks<'_, u8> {
    let row_bytes = column.info.row_bytes();
    column.bytes.chunks((PAGE_BYTES / row_bytes).max(1) * row_bytes)
}

fn digest(page: &[u8]) -> [u8; 8] {
    *blake3::hash(page).as_bytes().first_chunk().expect("a hash is longer")
}
