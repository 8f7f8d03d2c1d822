//! The search that spreads evenly in all directions, for starts that lie all over the map.
//!
//! It takes gates in rounds, each of all that cost about the same, and takes one again if its
//! cost then falls. Each stage of a round runs through all its gates before the next, so none
//! waits for another's memory, and few branches are mispredicted. For each gate, that is several
//! times quicker than a search with a queue.

use fearless_simd::Simd;

use super::tile::COST_OF_CELL;
use super::tiling::{Frame, GateId, Tiling, Way};
use super::tree::{Expansion, GOAL, Tree};

/// How far the costs of one round's gates can differ.
const STRIDE: u32 = 16 * COST_OF_CELL;
/// How many of its gates take as long as one unit of work.
const GATES_PER_WORK: u32 = 3;

/// Working memory.
#[derive(Default)]
pub(super) struct Flood {
    /// Gates, each with the cost that it had when it came here.
    waiting: Vec<(GateId, u32)>,
    due: Vec<GateId>,
    expansions: Vec<Expansion>,
}

impl Flood {
    /// Fills an empty tree from the ways out of a goal.
    /// `is_enough` is told up to which cost the tree is final. Gives the work.
    #[inline(always)]
    pub fn run<S: Simd>(
        &mut self,
        simd: S,
        tiling: &Tiling,
        tree: &mut Tree,
        exits: impl Iterator<Item = (Frame, Way)>,
        mut is_enough: impl FnMut(&Tree, u32) -> bool,
    ) -> u32 {
        self.waiting.clear();
        for (frame, way) in exits {
            tree.offer(frame, [way].into_iter(), GOAL, 0, |way, cost| {
                self.waiting.push((way.id, cost))
            });
        }
        let mut gates = 0;
        while let Some(least) = self.waiting.iter().map(|&(_, cost)| cost).min()
            && !is_enough(tree, least)
        {
            self.take_due(tree, least + STRIDE);
            self.expand_due(simd, tiling, tree);
            gates += self.due.len() as u32 + 1;
        }
        gates / GATES_PER_WORK
    }

    /// Takes the gates that cost less than `limit`, and drops those whose cost has since fallen.
    #[inline(always)]
    fn take_due(&mut self, tree: &Tree, limit: u32) {
        self.due.resize(self.waiting.len(), 0);
        let (waiting, due) = (&mut self.waiting[..], &mut self.due[..]);
        let (mut taken, mut left) = (0, 0);
        for at in 0..waiting.len() {
            let (id, cost) = waiting[at];
            let is_best = cost == tree.costs[id as usize];
            (due[taken], waiting[left]) = (id, (id, cost));
            taken += usize::from(is_best & (cost < limit));
            left += usize::from(is_best & (cost >= limit));
        }
        self.due.truncate(taken);
        self.waiting.truncate(left);
    }

    #[inline(always)]
    fn expand_due<S: Simd>(&mut self, simd: S, tiling: &Tiling, tree: &mut Tree) {
        self.expansions.resize(self.expansions.len().max(self.due.len()), Expansion::default());
        let expansions = &mut self.expansions[..self.due.len()];
        for (expansion, &id) in expansions.iter_mut().zip(&self.due) {
            *expansion = tree.begin(tiling, id);
            tiling.trunk(expansion.frame).prefetch();
        }
        let mut useful = 0;
        for at in 0..expansions.len() {
            let expansion = tree.narrow(simd, tiling, expansions[at]);
            expansions[useful] = expansion;
            useful += usize::from(!expansion.is_futile());
        }
        for &expansion in &expansions[..useful] {
            tree.finish(tiling, expansion, |way, cost| self.waiting.push((way.id, cost)));
        }
    }
}
