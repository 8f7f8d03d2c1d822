//! What a search leaves behind: the best way known from each gate to the goal.
//!
//! Searches spread backward from the goal, so that many starts can share one.

use fearless_simd::Simd;

use super::end::End;
use super::grid::Cell;
use super::tile::{COST_OF_CELL, Gate};
use super::tiling::{Frame, GateId, Tiling, Way};
use super::trunk::Choice;
use super::wave::Wave;

/// Minor gates are used up to this cost from the goal. Farther off, the few cells that they save
/// matter little, and a search is several times quicker without them.
pub(super) const DETAIL: u32 = 48 * COST_OF_CELL;
/// In place of a gate: the goal itself.
pub(super) const GOAL: GateId = GateId::MAX;
/// The cost from a gate that has no known way to the goal.
pub(super) const UNREACHED: u32 = u32::MAX;

/// How the way to the goal goes on from a gate: into this tile, and across it to `onward`.
#[derive(Clone, Copy, Default)]
struct Link {
    tile: [u16; 2],
    /// As that tile has it.
    gate: Gate,
    onward: GateId,
}

/// Carries a gate's way to the goal on to the other gates of the tile behind it. This has three
/// stages: [`Tree::begin`], [`Tree::narrow`] and [`Tree::finish`].
#[derive(Clone, Copy, Default)]
pub(super) struct Expansion {
    id: GateId,
    pub frame: Frame,
    side: u8,
    /// The ways that are worth trying, if the trunk can tell.
    choice: Option<Choice>,
}

impl Expansion {
    /// A tile's own gates are slower to go through than its trunk.
    pub fn work(&self) -> u32 {
        if self.choice.is_some() { 1 } else { 2 }
    }

    pub fn is_futile(&self) -> bool {
        self.choice.is_some_and(|choice| choice.to == 0)
    }
}

/// By gate. A link means nothing while its cost is [`UNREACHED`].
#[derive(Default)]
pub(super) struct Tree {
    pub costs: Vec<u32>,
    links: Vec<Link>,
    /// Minor gates are used up to this cost.
    pub detail: u32,
}

impl Tree {
    pub fn make_room(&mut self, tiling: &Tiling) {
        let gates = self.costs.len().max(tiling.gate_count());
        self.costs.resize(gates, UNREACHED);
        self.links.resize(gates, Link::default());
    }

    /// Finds the tile behind a gate.
    #[inline(always)]
    pub fn begin(&self, tiling: &Tiling, id: GateId) -> Expansion {
        let link = self.links[id as usize];
        let (frame, side) = tiling.across(tiling.frame(link.tile.map(i32::from)), link.gate.side);
        Expansion { id, frame, side, choice: None }
    }

    /// Rules out the ways that are no better, where the tile's trunk serves.
    #[inline(always)]
    pub fn narrow<S: Simd>(&self, simd: S, tiling: &Tiling, expansion: Expansion) -> Expansion {
        let (id, rest) = (expansion.id, self.costs[expansion.id as usize]);
        if rest < self.detail {
            return expansion;
        }
        Expansion {
            choice: tiling.trunk(expansion.frame).choose(simd, id, rest, &self.costs),
            ..expansion
        }
    }

    /// Offers the ways that are left. `note` is as for [`Self::offer`].
    #[inline(always)]
    pub fn finish(&mut self, tiling: &Tiling, expansion: Expansion, note: impl FnMut(Way, u32)) {
        let Expansion { id, frame, side, choice } = expansion;
        let rest = self.costs[id as usize];
        if let Some(choice) = choice {
            self.offer(frame, tiling.trunk(frame).ways(choice), id, rest, note);
        } else {
            let slot = self.links[id as usize].gate.slot;
            let costs = tiling.tile(frame).costs_from(side, slot, rest < self.detail);
            self.offer(frame, tiling.ways(frame, costs), id, rest, note);
        }
    }

    /// Offers some gates ways across a tile to `onward`, from where the goal costs `rest`.
    /// `note` is told of each way that is the best so far, and of its whole cost.
    #[inline(always)]
    pub fn offer(
        &mut self,
        frame: Frame,
        ways: impl Iterator<Item = Way>,
        onward: GateId,
        rest: u32,
        mut note: impl FnMut(Way, u32),
    ) {
        let tile = frame.at.map(|at| at as u16);
        for way in ways {
            let (at, cost) = (way.id as usize, rest + u32::from(way.cost));
            if cost < self.costs[at] {
                (self.costs[at], self.links[at]) = (cost, Link { tile, gate: way.gate, onward });
                note(way, cost);
            }
        }
    }

    /// The cost of the best way from a start through a gate, and that gate.
    pub fn best_exit(&self, start: &End) -> (u32, GateId) {
        let ways = start
            .exits
            .iter()
            .map(|way| (self.costs[way.id as usize].saturating_add(way.cost.into()), way.id));
        ways.min_by_key(|&(cost, _)| cost).unwrap_or((UNREACHED, GOAL))
    }

    /// The cost of the best way from a start, and its first gate if it has any.
    pub fn best_way(
        &self,
        tiling: &Tiling,
        goal: &End,
        start: &End,
        wave: &mut Wave,
    ) -> (u32, GateId) {
        let through_gate = self.best_exit(start);
        match start.direct_cost(tiling, goal, wave) {
            Some(cost) if cost <= through_gate.0 => (cost, GOAL),
            _ => through_gate,
        }
    }

    /// The cells at which the way from a start, by its first gate, leaves and enters tiles.
    pub fn stops<'a>(
        &'a self,
        tiling: &'a Tiling,
        start: &End,
        mut id: GateId,
    ) -> impl Iterator<Item = Cell> + use<'a> {
        let mut tile = start.frame.at;
        let crossings = std::iter::from_fn(move || {
            let link = self.links.get(id as usize)?;
            let frame = tiling.frame(link.tile.map(i32::from));
            let entry = frame.to_grid(link.gate.cell());
            // A way can touch a gate and turn back.
            let exit = if frame.at == tile { entry } else { frame.beyond(entry, link.gate.side) };
            (tile, id) = (frame.at, link.onward);
            Some([exit, entry])
        });
        crossings.flatten()
    }
}
