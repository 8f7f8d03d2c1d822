//! A tile's main gates and the costs between them, copied into a few bytes.
//!
//! A wide search waits on memory rather than on arithmetic. The trunks of a large map lie in one
//! array that fits in the processor's cache, which its tiles do not.

use super::tile::{Gate, Tile, Way, members};

const MOST_GATES: usize = 5;

/// Empty for a tile that has too many main gates.
#[derive(Clone, Copy, Default)]
pub(super) struct Trunk {
    count: u8,
    numbers: [u8; MOST_GATES],
    gates: [Gate; MOST_GATES],
    costs: [[u16; MOST_GATES]; MOST_GATES],
}

impl Trunk {
    pub fn of(tile: &Tile) -> Self {
        let mut trunk = Self::default();
        if tile.main_gates.count_ones() as usize <= MOST_GATES {
            let main = || (0..tile.gates.len()).filter(|gate| tile.main_gates >> gate & 1 != 0);
            for (at, from) in main().enumerate() {
                trunk.count += 1;
                (trunk.numbers[at], trunk.gates[at]) = (from as u8, tile.gates[from]);
                for (cost, to) in trunk.costs[at].iter_mut().zip(main()) {
                    *cost = tile.costs_from(from as u8)[to];
                }
            }
        }
        trunk
    }

    /// The number of a gate and its ways to the other main gates, if the trunk has it.
    #[inline]
    pub fn ways_from(&self, side: u8, slot: u8) -> Option<(u8, impl Iterator<Item = Way>)> {
        // Sets of bits spare the branches that a processor could not foresee.
        let find = |is_wanted: &dyn Fn(Gate) -> bool| {
            let all = (0..MOST_GATES).map(|at| u32::from(is_wanted(self.gates[at])) << at);
            all.sum::<u32>() & !(!0 << self.count)
        };
        let own = find(&|gate| (gate.side == side) & (gate.slot == slot));
        let from = own.trailing_zeros() as usize;
        let region = self.gates.get(from)?.region;
        let others = members(find(&|gate| gate.region == region) & !own);
        let way = move |to: usize| Way {
            number: self.numbers[to],
            gate: self.gates[to],
            cost: self.costs[from][to],
        };
        Some((self.numbers[from], others.map(way)))
    }
}
