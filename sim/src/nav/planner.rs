//! From trips to waypoints: finds their ends, shares searches among them, and pulls each taut.

use super::body::Body;
use super::corridor::{Corridor, can_see};
use super::end::End;
use super::grid::{Cell, Grid};
use super::layer::{Layer, Spot};
use super::route::{Routes, Trip};
use super::search::Search;
use super::tile::COST_OF_CELL;

use super::wave::{SIDE, Wave};
use crate::Vec2;

/// A trip shares the search for another's goal if it is this many times as long as the way
/// between the two goals.
const SHARING_RATIO: i32 = 8;
/// It goes by way of another's start if it is this many times as long as the way to there.
const FOLLOWING_RATIO: i32 = 16;
/// Trips come roughly in the order of their starts, so only the latest few are tried.
const PARTIES_TRIED: usize = 8;
/// How many stops are pulled taut at first, for each waypoint that is wanted.
const STOPS_PER_WAYPOINT: usize = 4;
/// A search that serves this many parties costs each little, so they can well ask again sooner.
const MANY_PARTIES: usize = 16;
/// Then only this many stops are pulled taut at first, and the last can serve as a corner.
const FEW_STOPS: usize = 14;
/// A route that is cut short still leads this many cells away, if its waypoints allow.
const LEAST_LEAD: i32 = 24;
/// Only a trip of fewer cells than this is worth the time that minor gates take.
const SHORT_TRIP: i32 = 112;

/// The work of a trip's bookkeeping, and of joining one of its ends to the gates.
const TRIP_WORK: u32 = 8;
const END_WORK: u32 = 12;

/// Working memory, which a clone does not copy.
#[derive(Default)]
pub(super) struct Scratch {
    pub search: Search,
    corridor: Corridor,
    wave: Wave,
    corners: Vec<Cell>,
}

impl Clone for Scratch {
    fn clone(&self) -> Self {
        Self::default()
    }
}

/// A trip whose ends have been found.
struct Errand {
    trip: usize,
    from: Vec2,
    start: Spot,
    end: Spot,
    /// The stops from the goal of the shared search to its own.
    tail: Vec<Cell>,
}

pub(super) struct Planner<'a> {
    pub walls: &'a Grid,
    pub layer: &'a Layer,
    pub body: Body,
    pub max_waypoints: usize,
    pub scratch: &'a mut Scratch,
    pub routes: &'a mut Routes,
}

impl Planner<'_> {
    /// Routes the numbered trips.
    pub fn plan(&mut self, trips: &[(usize, Trip)]) {
        let tiling = &self.layer.tiling;
        for (_, trip) in trips {
            tiling.prefetch(tiling.cell_at(self.body.inset(self.walls, trip.from)));
        }
        let mut errands: Vec<Errand> =
            trips.iter().filter_map(|&(at, trip)| self.errand(at, trip)).collect();
        while let Some(goal) = middlemost_end(&errands) {
            let group: Vec<_> = errands.extract_if(.., |errand| self.joins(errand, goal)).collect();
            let parties = self.form_parties(group);
            let starts: Vec<End> =
                parties.iter().map(|party| self.end(party[0].start.cell, goal.cell)).collect();
            let goal = self.search(goal.cell, &starts, u32::MAX);
            let is_brief = parties.len() >= MANY_PARTIES && self.max_waypoints < usize::MAX;
            for (party, start) in parties.iter().zip(&starts) {
                self.route_party(party, start, &goal, is_brief);
            }
        }
    }

    /// Groups the errands that start close together, each in sight of its party's first.
    fn form_parties(&self, errands: Vec<Errand>) -> Vec<Vec<Errand>> {
        let mut parties: Vec<Vec<Errand>> = Vec::new();
        for errand in errands {
            let (start, grid) = (errand.start.cell, &self.layer.tiling.grid);
            let allowed = span(start, errand.end.cell) / FOLLOWING_RATIO;
            let can_follow =
                |first: Cell| span(start, first) <= allowed && can_see(grid, start, first);
            let mut latest = parties.iter_mut().rev().take(PARTIES_TRIED);
            match latest.find(|party| can_follow(party[0].start.cell)) {
                Some(party) => party.push(errand),
                None => parties.push(vec![errand]),
            }
        }
        parties
    }

    /// All go by way of the first one's start. Those who see its first corner just take its route.
    fn route_party(&mut self, party: &[Errand], start: &End, goal: &End, is_brief: bool) {
        let mut shared: Vec<Cell> = Vec::new();
        for errand in party {
            let (grid, from) = (&self.layer.tiling.grid, errand.start.cell);
            // The last is not a true corner.
            let corners = shared.iter().skip(1).take(shared.len().saturating_sub(2));
            let seen = corners.take_while(|&&corner| can_see(grid, from, corner)).count();
            let corners = &mut self.scratch.corners;
            corners.clear();
            corners.push(from);
            corners.extend(&shared[seen..]);
            if seen > 0 && leads_far_enough(corners, self.max_waypoints) {
                self.write(errand, false);
            } else {
                let is_whole = self.find_corners(errand, start, goal, is_brief);
                self.write(errand, is_whole);
                if !is_whole {
                    shared.clone_from(&self.scratch.corners);
                }
            }
        }
    }

    /// Finds a trip's ends, and answers it at once if it needs no search.
    fn errand(&mut self, trip: usize, Trip { from, to }: Trip) -> Option<Errand> {
        let (walls, layer, work) = (self.walls, self.layer, &mut self.routes.work);
        *work += TRIP_WORK;
        let Some(start) = layer.nearest(walls, self.body, from, None, work) else {
            self.routes.waypoints[trip] = from;
            self.routes.routes[trip].1 = from;
            return None;
        };
        let end = layer.nearest(walls, self.body, to, Some(start), work).unwrap_or(start);
        let errand = Errand { trip, from, start, end, tail: Vec::new() };
        // The way between the trip's own ends is blocked, so a long one so near to it will be too.
        let is_worth_a_look =
            (start.point, end.point) != (from, to) || span(start.cell, end.cell) < 4 * SIDE;
        if !(is_worth_a_look && can_see(&layer.tiling.grid, start.cell, end.cell)) {
            return Some(errand);
        }
        self.scratch.corners.clear();
        self.scratch.corners.extend([start.cell, end.cell]);
        self.write(&errand, true);
        None
    }

    /// Whether an errand can go by way of a goal at little loss. If so, it is given its tail.
    fn joins(&mut self, errand: &mut Errand, goal: Spot) -> bool {
        let (own, tiling) = (errand.end.cell, &self.layer.tiling);
        let allowed = span(errand.start.cell, own) / SHARING_RATIO;
        if errand.end.island != goal.island || span(goal.cell, own) > allowed {
            return false;
        }
        if can_see(&tiling.grid, goal.cell, own) {
            errand.tail = vec![goal.cell, own];
            return true;
        }
        let (start, limit) = ([self.end(goal.cell, own)], allowed as u32 * COST_OF_CELL);
        let end = self.search(own, &start, limit);
        let Scratch { search, wave, .. } = self.scratch;
        let (cost, exit) = search.tree.best_way(tiling, &end, &start[0], wave);
        if cost <= limit {
            let stops = search.tree.stops(tiling, &start[0], exit);
            errand.tail = [goal.cell].into_iter().chain(stops).chain([own]).collect();
        }
        cost <= limit
    }

    /// Joins a cell to its gates, for a search from `goal`.
    fn end(&mut self, cell: Cell, goal: Cell) -> End {
        self.routes.work += END_WORK;
        let has_minor_gates = span(cell, goal) < SHORT_TRIP;
        End::new(&self.layer.tiling, cell, has_minor_gates, &mut self.scratch.wave)
    }

    fn search(&mut self, goal: Cell, starts: &[End], limit: u32) -> End {
        let goal = self.end(goal, goal);
        self.routes.work += self.scratch.search.run(self.layer, &goal, starts, limit);
        goal
    }

    /// Follows the search for a while, until it has enough corners. Tells whether it came to the end.
    fn find_corners(&mut self, errand: &Errand, start: &End, goal: &End, is_brief: bool) -> bool {
        let (tiling, Scratch { search, corridor, wave, corners }) =
            (&self.layer.tiling, &mut *self.scratch);
        let (_, exit) = search.tree.best_way(tiling, goal, start, wave);
        let stops = search.tree.stops(tiling, start, exit);
        let mut stops = stops.chain(errand.tail.iter().copied()).peekable();
        let usual = self.max_waypoints.max(4).saturating_mul(STOPS_PER_WAYPOINT);
        let [mut batch, mut taken] = [if is_brief { FEW_STOPS } else { usual }; 2];
        corridor.start(errand.start.cell);
        corridor.extend(tiling, start.cell);
        loop {
            stops.by_ref().take(batch).for_each(|stop| corridor.extend(tiling, stop));
            corridor.pull_taut(&tiling.grid, corners);
            self.routes.work += corridor.steps / 4;
            if stops.peek().is_none() {
                return true;
            }
            if is_brief && !leads_far_enough(corners, self.max_waypoints) {
                corners.extend_from_within(corners.len() - 1..);
            }
            if leads_far_enough(corners, self.max_waypoints) {
                return false;
            }
            (batch, taken) = (taken, taken.saturating_mul(2));
        }
    }

    /// Writes the corners as waypoints. The centres of the first and last cell are left out
    /// wherever the body can go straight from or to the true point.
    fn write(&mut self, errand: &Errand, is_whole: bool) {
        let Routes { waypoints, routes, .. } = self.routes;
        let (first, start, end) = (waypoints.len(), errand.start.point, errand.end.point);
        if start != errand.from {
            waypoints.push(start);
        }
        let corners = &self.scratch.corners;
        let point =
            |at: usize| corners.get(at).map_or(end, |&cell| self.layer.tiling.position(cell));
        let mut here = start;
        let count = corners.len() - usize::from(!is_whole);
        for at in 0..count.min(self.max_waypoints.saturating_add(1)) {
            let is_outer = at == 0 || at + 1 == corners.len();
            if !(is_outer && self.body.can_sweep(self.walls, here, point(at + 1))) {
                here = point(at);
                waypoints.push(here);
            }
        }
        waypoints.extend(is_whole.then_some(end));
        waypoints.truncate(first.saturating_add(self.max_waypoints));
        routes[errand.trip] = (first..waypoints.len(), end);
    }
}

/// Whether these are enough of a route. The last is no true corner, only where it was cut off.
fn leads_far_enough(corners: &[Cell], max_waypoints: usize) -> bool {
    let [start, .., last, _] = *corners else { return false };
    corners.len() - 2 >= max_waypoints || span(start, last) >= LEAST_LEAD
}

/// The end that is nearest to the mean of all, and so the one that most can share.
fn middlemost_end(errands: &[Errand]) -> Option<Spot> {
    let ends = || errands.iter().map(|errand| errand.end);
    let sum = [0, 1].map(|axis| ends().map(|end| i64::from(end.cell[axis])).sum::<i64>());
    let gap = |end: &Spot, axis: usize| {
        (i64::from(end.cell[axis]) * errands.len() as i64 - sum[axis]).abs()
    };
    ends().min_by_key(|end| gap(end, 0) + gap(end, 1))
}

fn span(a: Cell, b: Cell) -> i32 {
    (a[0] - b[0]).abs().max((a[1] - b[1]).abs())
}
