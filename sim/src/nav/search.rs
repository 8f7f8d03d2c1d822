//! The search over gates. It spreads backward from a goal, so that many starts can share it.

use fearless_simd::{Level, dispatch};
use smallvec::SmallVec;

use super::grid::Cell;
use super::landmarks::{Aim, Distances, Landmarks};
use super::tile::{COST_OF_CELL, GATES_PER_SIDE, Gate, Way, cost};
use super::tiling::{Frame, Tiling};
use super::wave::Wave;

/// Long estimates are raised by one part in this many, which keeps a search narrow.
const HASTE: u32 = 12;
/// Minor gates are used up to this cost from the goal. Farther off, the few cells that they save
/// matter little, and a search is several times quicker without them.
const DETAIL: u32 = 80 * COST_OF_CELL;
const UNREACHED: u32 = u32::MAX;
/// In place of a gate's number: the goal itself.
const GOAL: u8 = u8::MAX;

/// A free cell, and its ways out of its tile.
pub(super) struct End {
    pub cell: Cell,
    frame: Frame,
    region: u8,
    exits: SmallVec<[Way; 16]>,
}

impl End {
    pub fn new(tiling: &Tiling, cell: Cell, wave: &mut Wave) -> Self {
        let frame = tiling.frame_of(cell);
        let (tile, inside) = (tiling.tile(frame), frame.to_tile(cell));
        let region = tile.region_at(inside);
        wave.start(inside, tile.shape.free);
        let exits = tile.exits(region, |gate| {
            cost(inside.map(|at| 2 * at), gate.point(), wave.delay(gate.cell())) as u16
        });
        Self { cell, frame, region, exits: exits.collect() }
    }

    pub fn add_to(&self, aim: &mut Aim, tiling: &Tiling, landmarks: &Landmarks) {
        let borders = tiling.borders(self.frame);
        let through = self.exits.iter().map(|way| {
            landmarks.distances(&borders, way.gate).map(|far| far + i32::from(way.cost))
        });
        let least = |a: Distances, b: Distances| std::array::from_fn(|at| a[at].min(b[at]));
        aim.include(self.cell.map(|at| 2 * at), through.reduce(least).unwrap_or_default());
    }
}

/// How the best way to the goal goes on from a gate: into this tile by this side and slot,
/// and to the gate of this number.
#[derive(Clone, Copy, Default)]
struct Link {
    tile: [u16; 2],
    side: u8,
    slot: u8,
    onward: u8,
    is_expanded: bool,
}

/// Working memory. Nothing in it outlasts one search.
#[derive(Default)]
pub(super) struct Search {
    /// For each gate id, the cost to the goal.
    costs: Vec<u32>,
    links: Vec<Link>,
    queue: Queue,
    /// How many gates have been expanded.
    pub expansions: u32,
}

impl Search {
    /// The cost from each gate id to the nearest of some regions.
    pub fn flood(&mut self, tiling: &Tiling, regions: impl Iterator<Item = (Frame, u8)>) -> &[u32] {
        self.clear(tiling);
        for (frame, region) in regions {
            let exits = tiling.tile(frame).exits(region, |_| 0);
            self.offer(tiling, frame, GOAL, 0, exits, &());
        }
        while let Some(id) = self.queue.pop(UNREACHED) {
            self.expand(tiling, id, UNREACHED, &());
        }
        &self.costs
    }

    /// Searches until the way from each start is known, or would cost more than `limit`.
    /// All are on the goal's island.
    pub fn run(
        &mut self,
        tiling: &Tiling,
        landmarks: &Landmarks,
        goal: &End,
        starts: &[End],
        limit: u32,
    ) {
        // The compiler makes good use of wider vectors, and of instructions that count bits.
        if are_scattered(tiling, starts) {
            return dispatch!(Level::new(), _ => self.settle(tiling, goal, starts, limit, &()));
        }
        let mut aim = Aim::NOTHING;
        starts.iter().for_each(|start| start.add_to(&mut aim, tiling, landmarks));
        dispatch!(Level::new(), _ => self.settle(tiling, goal, starts, limit, &(aim, landmarks)));
    }

    /// The cost of the best way known from a start, and its first gate if it has any.
    pub fn best_way(&self, tiling: &Tiling, goal: &End, start: &End, wave: &mut Wave) -> (u32, u8) {
        let (direct, through_gate) =
            (direct_cost(tiling, goal, start, wave), self.best_exit(tiling, start));
        if direct <= through_gate.0 { (direct, GOAL) } else { through_gate }
    }

    /// The cells at which the way from a start leaves and enters tiles.
    pub fn stops<'a>(
        &'a self,
        tiling: &'a Tiling,
        goal: &End,
        start: &End,
        wave: &mut Wave,
    ) -> impl Iterator<Item = Cell> + use<'a> {
        let mut next = (start.frame, self.best_way(tiling, goal, start, wave).1);
        let crossings = std::iter::from_fn(move || {
            let (frame, exit) = next;
            let gate = *tiling.tile(frame).gates.get(usize::from(exit))?;
            let link = self.links[tiling.gate_id(gate.border(&tiling.borders(frame)), gate.slot)];
            let beyond = tiling.frame(link.tile.map(i32::from));
            let entry = tiling.tile(beyond).side(link.side)[usize::from(link.slot)];
            next = (beyond, link.onward);
            Some([frame.to_grid(gate.cell()), beyond.to_grid(entry.cell())])
        });
        crossings.flatten()
    }

    #[inline(always)]
    fn settle(
        &mut self,
        tiling: &Tiling,
        goal: &End,
        starts: &[End],
        limit: u32,
        estimate: &impl Estimate,
    ) {
        self.clear(tiling);
        self.offer(tiling, goal.frame, GOAL, 0, goal.exits.iter().copied(), estimate);
        for start in starts {
            let mut best = self.best_exit(tiling, start).0;
            while let Some(id) = self.queue.pop(best.min(limit)) {
                if self.expand(tiling, id, DETAIL, estimate) == Some(start.frame.at) {
                    best = self.best_exit(tiling, start).0;
                }
            }
        }
    }

    /// The cost of the best way known from a start through a gate, and that gate.
    fn best_exit(&self, tiling: &Tiling, start: &End) -> (u32, u8) {
        let borders = tiling.borders(start.frame);
        let ways = start.exits.iter().map(|&Way { number, gate, cost }| {
            let rest = self.costs[tiling.gate_id(gate.border(&borders), gate.slot)];
            (rest.saturating_add(cost.into()), number)
        });
        ways.min().unwrap_or((UNREACHED, GOAL))
    }

    /// Goes on into the tile beyond a gate, unless that has been done, and names that tile.
    #[inline(always)]
    fn expand(
        &mut self,
        tiling: &Tiling,
        id: usize,
        detail: u32,
        estimate: &impl Estimate,
    ) -> Option<[i32; 2]> {
        let link = self.links[id];
        if link.is_expanded {
            return None;
        }
        self.links[id].is_expanded = true;
        self.expansions += 1;
        let (frame, side) = tiling.across(tiling.frame(link.tile.map(i32::from)), link.side);
        let rest = self.costs[id];
        if rest >= detail
            && let Some((gate, ways)) = tiling.trunk(frame).ways_from(side, link.slot)
        {
            self.offer(tiling, frame, gate, rest, ways, estimate);
        } else {
            let tile = tiling.tile(frame);
            let gate = tile.first_gate[usize::from(side)] + link.slot;
            let ways = tile.ways_from(gate, if rest < detail { !0 } else { tile.main_gates });
            self.offer(tiling, frame, gate, rest, ways, estimate);
        }
        Some(frame.at)
    }

    /// Offers some gates of a tile a way to the goal through its gate `onward`.
    #[inline(always)]
    fn offer(
        &mut self,
        tiling: &Tiling,
        frame: Frame,
        onward: u8,
        rest: u32,
        ways: impl Iterator<Item = Way>,
        estimate: &impl Estimate,
    ) {
        let borders = tiling.borders(frame);
        for Way { gate, cost, .. } in ways {
            let (id, cost) =
                (tiling.gate_id(gate.border(&borders), gate.slot), rest + u32::from(cost));
            if cost < self.costs[id] {
                let is_expanded = self.costs[id] != UNREACHED && self.links[id].is_expanded;
                let tile = frame.at.map(|at| at as u16);
                self.costs[id] = cost;
                self.links[id] =
                    Link { tile, side: gate.side, slot: gate.slot, onward, is_expanded };
                if !is_expanded {
                    self.queue.push(id, cost + estimate.at(frame, &borders, gate));
                }
            }
        }
    }

    fn clear(&mut self, tiling: &Tiling) {
        self.queue.clear(|id| self.costs[id] = UNREACHED);
        let ids = self.costs.len().max(tiling.border_count() * GATES_PER_SIDE);
        self.costs.resize(ids, UNREACHED);
        self.links.resize(ids, Link::default());
        self.expansions = 0;
    }
}

/// Guesses the cost from a gate, of a tile with these borders, to the starts.
trait Estimate {
    fn at(&self, frame: Frame, borders: &[usize; 4], gate: Gate) -> u32;
}

impl Estimate for () {
    #[inline(always)]
    fn at(&self, _: Frame, _: &[usize; 4], _: Gate) -> u32 {
        0
    }
}

impl Estimate for (Aim, &Landmarks) {
    #[inline(always)]
    fn at(&self, frame: Frame, borders: &[usize; 4], gate: Gate) -> u32 {
        let estimate = self.0.estimate(frame.point(gate), self.1.distances(borders, gate));
        estimate + estimate.saturating_sub(DETAIL / 2) / HASTE
    }
}

/// Whether starts spread over most of the map, so that estimates would not repay their cost.
fn are_scattered(tiling: &Tiling, starts: &[End]) -> bool {
    (0..2).all(|axis| {
        let tiles = || starts.iter().map(|start| start.frame.at[axis]);
        tiles()
            .max()
            .zip(tiles().min())
            .is_some_and(|(far, near)| 3 * (far - near) > 2 * tiling.extent[axis])
    })
}

/// The cost of going from a start to the goal without leaving the tile.
fn direct_cost(tiling: &Tiling, goal: &End, start: &End, wave: &mut Wave) -> u32 {
    if (start.frame.at, start.region) != (goal.frame.at, goal.region) {
        return UNREACHED;
    }
    let [from, to] = [start, goal].map(|end| end.frame.to_tile(end.cell));
    wave.start(from, tiling.tile(start.frame).shape.free);
    cost(from.map(|at| 2 * at), to.map(|at| 2 * at), wave.delay(to))
}

/// Gate ids by priority, to the nearest cell; the last in is the first out among equals.
#[derive(Default)]
struct Queue {
    /// For each priority, the number of its latest entry, counted from 1.
    latest: Vec<u32>,
    /// A gate id, and the number of the entry before it.
    entries: Vec<(u32, u32)>,
    /// The priorities that may have entries.
    low: usize,
    high: usize,
}

impl Queue {
    #[inline]
    fn push(&mut self, id: usize, cost: u32) {
        let priority = (cost / COST_OF_CELL) as usize;
        if priority >= self.latest.len() {
            self.latest.resize(2 * priority + 1, 0);
        }
        self.entries.push((id as u32, self.latest[priority]));
        self.latest[priority] = self.entries.len() as u32;
        (self.low, self.high) = (self.low.min(priority), self.high.max(priority + 1));
    }

    /// Takes the first, if it costs less than `limit`.
    #[inline]
    fn pop(&mut self, limit: u32) -> Option<usize> {
        while self.low < self.high.min((limit / COST_OF_CELL) as usize) {
            if let Some(entry) = self.latest[self.low].checked_sub(1) {
                let (id, before) = self.entries[entry as usize];
                self.latest[self.low] = before;
                return Some(id as usize);
            }
            self.low += 1;
        }
        None
    }

    /// Empties the queue, and names every id that has been in it.
    fn clear(&mut self, mut forget: impl FnMut(usize)) {
        self.entries.drain(..).for_each(|(id, _)| forget(id as usize));
        self.latest[self.low.min(self.high)..self.high].fill(0);
        (self.low, self.high) = (usize::MAX, 0);
    }
}
