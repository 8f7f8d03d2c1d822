//! A tile's main gates and the costs between them, copied into a few bytes.
//!
//! A wide search waits on memory rather than on arithmetic. The trunks of a large map lie in one
//! array that fits in the processor's cache, which its tiles do not.

use fearless_simd::{Simd, prelude::*, u32x8};

use super::tile::{Gate, Tile, members};
use super::tiling::{GateId, Way};
use crate::prefetch::prefetch;

const MOST_GATES: usize = 8;
/// The cost from a gate to itself, and between gates that are not joined.
const NO_WAY: u16 = u16::MAX;

/// Some of a trunk's ways: the place that they start from, and a bit for each that they lead to.
#[derive(Clone, Copy)]
pub(super) struct Choice {
    from: u8,
    pub to: u8,
}

/// Unused places have the id 0, which lies in the rim and is no gate's.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(super) struct Trunk {
    ids: [GateId; MOST_GATES],
    gates: [Gate; MOST_GATES],
    costs: [[u16; MOST_GATES]; MOST_GATES],
}

impl Trunk {
    /// Empty for a tile that has too many main gates.
    pub fn of(tile: &Tile, id_of: impl Fn(Gate) -> GateId) -> Self {
        let mut trunk = Self { costs: [[NO_WAY; MOST_GATES]; MOST_GATES], ..Self::default() };
        if tile.main_gates().count() <= MOST_GATES {
            for (at, from) in tile.main_gates().enumerate() {
                (trunk.ids[at], trunk.gates[at]) = (id_of(tile.gates[from]), tile.gates[from]);
                for (cost, to) in trunk.costs[at].iter_mut().zip(tile.main_gates()) {
                    *cost = tile.cost_between(from, to).unwrap_or(NO_WAY);
                }
            }
        }
        trunk
    }

    #[inline(always)]
    pub fn prefetch(&self) {
        prefetch(&self.ids, 0);
        prefetch(&self.costs, 0);
        prefetch(&self.costs, MOST_GATES / 2);
    }

    /// If the trunk has a gate, the ways from it that would lower other gates' `costs`.
    #[inline(always)]
    pub fn choose<S: Simd>(&self, simd: S, id: GateId, rest: u32, costs: &[u32]) -> Option<Choice> {
        let lanes = |values: [u32; MOST_GATES]| u32x8::from_slice(simd, &values);
        let from = lanes(self.ids).simd_eq(id).to_bitmask().trailing_zeros() as u8;
        let row = self.costs.get(usize::from(from))?;
        let offered = lanes(row.map(widen)).saturating_add(rest);
        let known = lanes(self.ids.map(|id| costs[id as usize]));
        Some(Choice { from, to: offered.simd_lt(known).to_bitmask() as u8 })
    }

    #[inline(always)]
    pub fn ways(&self, Choice { from, to }: Choice) -> impl Iterator<Item = Way> {
        let row = &self.costs[usize::from(from)];
        members(to.into()).map(|to| Way { id: self.ids[to], gate: self.gates[to], cost: row[to] })
    }
}

/// Real costs are far too small to have a sign, and `NO_WAY` becomes the highest of all.
#[inline(always)]
fn widen(cost: u16) -> u32 {
    cost as i16 as u32
}
