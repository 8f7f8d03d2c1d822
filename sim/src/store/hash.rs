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

/// A column of up to one blake3 block goes into the root as it is, which spares it a call.
const SMALL_COLUMN_BYTES: usize = blake3::BLOCK_LEN;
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

    /// The stale pages, each with the place for its digest, which the caller must fill.
    fn take_stale<'a>(
        &'a mut self,
        bytes: &'a [u8],
    ) -> impl Iterator<Item = (&'a [u8], &'a mut Digest)> {
        self.pages.resize(self.stale.len(), Digest::default());
        let pages = bytes.chunks(PAGE_BYTES).zip(&mut self.pages).zip(&mut self.stale);
        pages.filter_map(|(page, stale)| std::mem::take(stale).then_some(page))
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
    all: impl Iterator<Item = &'a mut dyn AnyColumn>,
    workers: &Workers,
) -> StateHash {
    let mut columns: Vec<(&[u8], &mut PageTree)> = all.map(AnyColumn::bytes_and_tree).collect();
    let pages = columns.iter().map(|(_, tree)| tree.stale.len()).sum();
    if workers.job_count(pages, PAGES_WORTH_SHARING) > 1 {
        let mut stale: Vec<_> =
            columns.iter_mut().flat_map(|(bytes, tree)| tree.take_stale(bytes)).collect();
        let jobs = workers.job_count(stale.len(), PAGES_WORTH_SHARING);
        let pages_per_job = stale.len().div_ceil(jobs).max(1);
        workers.run(&mut stale.chunks_mut(pages_per_job).collect::<Vec<_>>(), |_, pages| {
            pages.iter_mut().for_each(|(bytes, digest)| **digest = hash_page(bytes));
        });
    }
    let mut root = Root::default();
    for (bytes, tree) in columns {
        root.add(bytes, || {
            if !std::mem::replace(&mut tree.is_fresh, true) {
                tree.take_stale(bytes).for_each(|(page, digest)| *digest = hash_page(page));
                tree.digest = hash_column(&tree.pages);
            }
            tree.digest
        });
    }
    root.finish()
}

/// The same root, with nothing remembered.
pub(super) fn hash_from_scratch<'a>(columns: impl Iterator<Item = &'a [u8]>) -> StateHash {
    let mut root = Root::default();
    for bytes in columns {
        root.add(bytes, || {
            hash_column(&bytes.chunks(PAGE_BYTES).map(hash_page).collect::<Vec<_>>())
        });
    }
    root.finish()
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
        [only] => *only,
        _ => blake3::hash(pages.as_flattened()).into(),
    }
}

/// What the root is the hash of. Empty columns are left out, so each of the others gives its place
/// in the registry.
struct Root {
    branches: Vec<u8>,
    place: u64,
}

impl Default for Root {
    fn default() -> Self {
        Self { branches: Vec::with_capacity(blake3::CHUNK_LEN), place: 0 }
    }
}

impl Root {
    #[inline]
    fn add(&mut self, bytes: &[u8], digest: impl FnOnce() -> Digest) {
        if !bytes.is_empty() {
            self.branches.extend((self.place << 48 | bytes.len() as u64).to_le_bytes());
            if bytes.len() <= SMALL_COLUMN_BYTES {
                self.branches.extend_from_slice(bytes);
            } else {
                self.branches.extend(digest());
            }
        }
        self.place += 1;
    }

    fn finish(self) -> StateHash {
        StateHash(blake3::hash(&self.branches).into())
    }
}
