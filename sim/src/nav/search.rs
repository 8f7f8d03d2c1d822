//! The search over gates, from a goal to some starts: A*, unless they are too scattered to aim at.

use fearless_simd::{Level, Simd, dispatch};

use super::aim::Aim;
use super::end::End;
use super::flood::Flood;

use super::layer::Layer;
use super::queue::Queue;
use super::tile::COST_OF_CELL;
use super::tiling::Tiling;
use super::tree::{DETAIL, GOAL, Tree, UNREACHED};

/// The part of an estimate beyond `NEAR` is raised by one in this many, which keeps a search narrow.
const HASTE: u32 = 12;
const NEAR: u32 = 40 * COST_OF_CELL;

/// Working memory. Nothing in it outlasts one search.
#[derive(Default)]
pub(super) struct Search {
    pub tree: Tree,
    queue: Queue,
    /// By gate.
    is_expanded: Vec<bool>,
    flood: Flood,
    has_flooded: bool,
}

impl Search {
    /// Searches until the way from each start is known. It may give up on those that
    /// would cost more than `limit`. All are on the goal's island. Gives the work.
    pub fn run(&mut self, layer: &Layer, goal: &End, starts: &[End], limit: u32) -> u32 {
        self.clear(&layer.tiling);

        let has_minor_gates = starts.iter().any(|start| start.has_minor_gates);
        self.tree.detail = if has_minor_gates { DETAIL } else { 0 };
        self.has_flooded = are_scattered(&layer.tiling, starts);
        // The compiler makes good use of wider vectors, and of instructions that count bits.
        if self.has_flooded {
            dispatch!(Level::new(), simd => self.flood(simd, &layer.tiling, goal, starts))
        } else {
            dispatch!(Level::new(), simd => self.aim(simd, layer, goal, starts, limit))
        }
    }

    #[inline(always)]
    fn flood<S: Simd>(&mut self, simd: S, tiling: &Tiling, goal: &End, starts: &[End]) -> u32 {
        let exits = goal.exits.iter().map(|&way| (goal.frame, way));
        let mut starts = starts.iter().peekable();
        self.flood.run(simd, tiling, &mut self.tree, exits, |tree, known| {
            while starts.next_if(|start| tree.best_exit(start).0 <= known).is_some() {}
            starts.peek().is_none()
        })
    }

    #[inline(always)]
    fn aim<S: Simd>(
        &mut self,
        simd: S,
        layer: &Layer,
        goal: &End,
        starts: &[End],
        limit: u32,
    ) -> u32 {
        let Self { tree, queue, is_expanded, .. } = self;
        let (aim, mut work) = (Aim::at(layer, starts), 0);
        let priority = |frame, way, cost: u32| {
            let estimate = aim.estimate(frame, way);
            cost + estimate + estimate.saturating_sub(NEAR) / HASTE
        };
        tree.offer(goal.frame, goal.exits.iter().copied(), GOAL, 0, |way, cost| {
            queue.push(way.id, priority(goal.frame, way, cost))
        });
        for start in starts {
            let mut best = tree.best_exit(start).0;
            while let Some(id) = queue.pop(best.min(limit)) {
                if std::mem::replace(&mut is_expanded[id as usize], true) {
                    continue;
                }
                let expansion = tree.narrow(simd, &layer.tiling, tree.begin(&layer.tiling, id));
                let frame = expansion.frame;
                tree.finish(
                    &layer.tiling,
                    expansion,
                    #[inline(always)]
                    |way, cost| {
                        if !is_expanded[way.id as usize] {
                            queue.push(way.id, priority(frame, way, cost));
                        }
                    },
                );
                if frame.at == start.frame.at {
                    best = tree.best_exit(start).0;
                }
                work += expansion.work();
            }
        }
        work
    }

    pub fn make_room(&mut self, tiling: &Tiling) {
        self.tree.make_room(tiling);
        self.is_expanded.resize(self.tree.costs.len(), false);
    }

    fn clear(&mut self, tiling: &Tiling) {
        if self.has_flooded {
            self.tree.costs.fill(UNREACHED);
        }
        self.queue.clear(|at| (self.tree.costs[at], self.is_expanded[at]) = (UNREACHED, false));
        self.make_room(tiling);
    }
}

/// Whether starts spread over so much of the map that estimates would not repay their cost.
fn are_scattered(tiling: &Tiling, starts: &[End]) -> bool {
    (0..2).all(|axis| {
        let tiles = || starts.iter().map(|start| start.frame.at[axis]);
        let ends = tiles().max().zip(tiles().min());
        ends.is_some_and(|(far, near)| 4 * (far - near) > tiling.extent[axis])
    })
}
