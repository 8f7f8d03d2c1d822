//! The blake3 tree over the state: pages, then columns, then the root.
//!
//! Invariant: a write marks its page, and hashing only the marked pages gives the same root as
//! hashing them all.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::AnyColumn;
use crate::workers::Workers;

/// The size of a leaf. blake3 hashes sixteen 1 KiB chunks side by side, so this is its best size.
pub const PAGE_BYTES: usize = 16 * 1024;

const PAGES_WORTH_SHARING: usize = 96;

type Digest = [u8; 32];

/// The hash of a whole state. It prints as 64 hex digits.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct StateHash(pub [u8; 32]);

impl fmt::Display for StateHash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&blake3::Hash::from_bytes(self.0).to_hex())
    }
}

impl fmt::Debug for StateHash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// One column's branch of the tree.
#[derive(Default)]
pub(crate) struct PageTree {
    is_fresh: bool,
    stale: Vec<bool>,
    pages: Vec<Digest>,
    digest: Digest,
}

impl PageTree {
    #[inline(always)]
    pub fn mark_row(&mut self, row: usize, row_bytes: usize) {
        self.is_fresh = false;
        let first = row * row_bytes / PAGE_BYTES;
        self.stale[first] = true;
        if !PAGE_BYTES.is_multiple_of(row_bytes) {
            for page in first + 1..((row + 1) * row_bytes).div_ceil(PAGE_BYTES) {
                self.stale[page] = true;
            }
        }
    }

    /// The column now has `bytes`, of which only the first `unchanged_bytes` are as they were.
    pub fn resize(&mut self, unchanged_bytes: usize, bytes: usize) {
        self.is_fresh = false;
        self.stale.truncate(unchanged_bytes / PAGE_BYTES);
        self.stale.resize(bytes.div_ceil(PAGE_BYTES), true);
    }
}

/// Brings every column's branch up to date, and gives the root.
pub(crate) fn hash_columns<'a>(
    columns: impl Iterator<Item = &'a mut dyn AnyColumn>,
    workers: &Workers,
) -> StateHash {
    let mut columns: Vec<(&[u8], &mut PageTree)> = columns.map(AnyColumn::bytes_and_tree).collect();
    let mut stale_pages: Vec<(&[u8], &mut Digest)> = Vec::new();
    for (bytes, tree) in columns.iter_mut().filter(|(_, tree)| !tree.is_fresh) {
        tree.pages.resize(tree.stale.len(), Digest::default());
        let pages = bytes.chunks(PAGE_BYTES).zip(&mut tree.pages).zip(&mut tree.stale);
        stale_pages.extend(pages.filter_map(|(page, stale)| std::mem::take(stale).then_some(page)));
    }
    let jobs = workers.job_count(stale_pages.len(), PAGES_WORTH_SHARING);
    let pages_per_job = stale_pages.len().div_ceil(jobs).max(1);
    workers.run(&mut stale_pages.chunks_mut(pages_per_job).collect::<Vec<_>>(), |_, pages| {
        pages.iter_mut().for_each(|(bytes, digest)| **digest = hash_page(bytes));
    });
    hash_root(columns.into_iter().map(|(bytes, tree)| {
        if !std::mem::replace(&mut tree.is_fresh, true) {
            tree.digest = hash_column(&tree.pages);
        }
        (bytes.len(), tree.digest)
    }))
}

/// The same root, with nothing remembered.
pub(super) fn hash_from_scratch<'a>(columns: impl Iterator<Item = &'a [u8]>) -> StateHash {
    hash_root(columns.map(|bytes| {
        (bytes.len(), hash_column(&bytes.chunks(PAGE_BYTES).map(hash_page).collect::<Vec<_>>()))
    }))
}

/// blake3 is several times slower on a ragged number of chunks, so a page over one chunk is
/// padded with zeros to a power of two. The root has the true length.
fn hash_page(bytes: &[u8]) -> Digest {
    if bytes.len() <= blake3::CHUNK_LEN || bytes.len().is_power_of_two() {
        return blake3::hash(bytes).into();
    }
    let mut padded = [0; PAGE_BYTES];
    padded[..bytes.len()].copy_from_slice(bytes);
    blake3::hash(&padded[..bytes.len().next_power_of_two()]).into()
}

fn hash_column(pages: &[Digest]) -> Digest {
    match pages {
        // The root leaves an empty column out.
        [] => Digest::default(),
        [only] => *only,
        _ => blake3::hash(pages.as_flattened()).into(),
    }
}

/// Empty columns are left out, so each of the others gives its place in the registry.
fn hash_root(columns: impl Iterator<Item = (usize, Digest)>) -> StateHash {
    let mut branches = Vec::with_capacity(2 * blake3::CHUNK_LEN);
    for (place, (bytes, digest)) in columns.enumerate().filter(|(_, (bytes, _))| *bytes > 0) {
        branches.extend_from_slice(&((place as u64) << 48 | bytes as u64).to_le_bytes());
        branches.extend_from_slice(&digest);
    }
    StateHash(blake3::hash(&branches).into())
}
