//! From trips to waypoints: finds their ends, shares searches among them, and pulls each taut.

use std::ops::Range;

use super::body::Body;
use super::corridor::{Corridor, can_see};
use super::grid::{Cell, Grid};
use super::layer::{Layer, Spot};
use super::search::{End, Search};
use super::tile::COST_OF_CELL;
use super::wave::Wave;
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

/// The work of a trip's bookkeeping, and of joining one of its ends to the gates.
const TRIP_WORK: u32 = 8;
const END_WORK: u32 = 12;

/// Where a unit is and where it wants to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Trip {
    /// The start.
    pub from: Vec2,
    /// The goal.
    pub to: Vec2,
}

/// The answer for one trip.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Route<'a> {
    /// The points to walk to in turn, without the start. Never empty.
    pub waypoints: &'a [Vec2],
    /// Where the whole route ends: the goal, or else the nearest point that can be reached.
    /// It is the last waypoint unless they were cut short.
    pub end: Vec2,
}

/// The answers for some trips. Using one again saves its allocations.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Routes {
    waypoints: Vec<Vec2>,
    routes: Vec<(Range<usize>, Vec2)>,
    work: u32,
}

impl Routes {
    /// The routes, in the order of their trips.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Route<'_>> {
        (0..self.routes.len()).map(|trip| self.get(trip))
    }

    /// The route for a trip.
    ///
    /// # Panics
    /// If there were not that many trips.
    pub fn get(&self, trip: usize) -> Route<'_> {
        let (waypoints, end) = self.routes[trip].clone();
        Route { waypoints: &self.waypoints[waypoints], end }
    }

    /// What finding them cost, in units of about one step of a search. It is the same on every
    /// machine, and whatever had to be prepared or repaired first.
    pub fn work(&self) -> u32 {
        self.work
    }

    /// Sends each trip straight to its goal.
    pub(super) fn reset(&mut self, trips: &[Trip]) {
        self.waypoints.clear();
        self.waypoints.extend(trips.iter().map(|trip| trip.to));
        self.routes.clear();
        self.routes.extend(trips.iter().enumerate().map(|(at, trip)| (at..at + 1, trip.to)));
        self.work = trips.len() as u32;
    }
}

/// Working memory, which a clone does not copy.
#[derive(Default)]
pub(super) struct Scratch {
    search: Search,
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
    pub fn plan(&mut self, trips: impl Iterator<Item = (usize, Trip)>) {
        let mut errands: Vec<Errand> =
            trips.filter_map(|(at, trip)| self.errand(at, trip)).collect();
        while let Some(leader) = errands.first() {
            let goal = leader.end;
            let group: Vec<_> = errands.extract_if(.., |errand| self.joins(errand, goal)).collect();
            let parties = self.form_parties(group);
            let starts: Vec<End> =
                parties.iter().map(|party| self.end(party[0].start.cell)).collect();
            let goal = self.search(goal.cell, &starts, u32::MAX);
            for (party, start) in parties.iter().zip(&starts) {
                self.route_party(party, start, &goal);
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
    fn route_party(&mut self, party: &[Errand], start: &End, goal: &End) {
        let mut shared: Vec<Cell> = Vec::new();
        for errand in party {
            let (grid, from) = (&self.layer.tiling.grid, errand.start.cell);
            // The last is not a true corner.
            let corners = shared.iter().skip(1).take(shared.len().saturating_sub(2));
            let seen = corners.take_while(|&&corner| can_see(grid, from, corner)).count();
            if seen > 0 {
                self.scratch.corners.clear();
                self.scratch.corners.push(from);
                self.scratch.corners.extend(&shared[seen..]);
                self.write(errand, false);
            } else {
                let is_whole = self.find_corners(errand, start, goal);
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
        if !can_see(&layer.tiling.grid, start.cell, end.cell) {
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
        let (start, limit) = ([self.end(goal.cell)], allowed as u32 * COST_OF_CELL);
        let end = self.search(own, &start, limit);
        let Scratch { search, wave, .. } = self.scratch;
        let is_near = search.best_way(tiling, &end, &start[0], wave).0 <= limit;
        if is_near {
            let stops = search.stops(tiling, &end, &start[0], wave);
            errand.tail = [goal.cell].into_iter().chain(stops).chain([own]).collect();
        }
        is_near
    }

    fn end(&mut self, cell: Cell) -> End {
        self.routes.work += END_WORK;
        End::new(&self.layer.tiling, cell, &mut self.scratch.wave)
    }

    fn search(&mut self, goal: Cell, starts: &[End], limit: u32) -> End {
        let goal = self.end(goal);
        self.scratch.search.run(&self.layer.tiling, &self.layer.landmarks, &goal, starts, limit);
        self.routes.work += self.scratch.search.expansions;
        goal
    }

    /// Follows the search for a while, and at least round one corner. Tells whether it came to the end.
    fn find_corners(&mut self, errand: &Errand, start: &End, goal: &End) -> bool {
        let (tiling, Scratch { search, corridor, wave, corners }) =
            (&self.layer.tiling, &mut *self.scratch);
        let stops = search.stops(tiling, goal, start, wave);
        let mut stops = stops.chain(errand.tail.iter().copied()).peekable();
        let mut batch = self.max_waypoints.max(4).saturating_mul(STOPS_PER_WAYPOINT);
        corridor.start(errand.start.cell);
        corridor.extend(tiling, start.cell);
        loop {
            stops.by_ref().take(batch).for_each(|stop| corridor.extend(tiling, stop));
            corridor.pull_taut(&tiling.grid, corners);
            self.routes.work += corridor.steps / 4;
            // The last corner is only where the corridor was cut off.
            if stops.peek().is_none() {
                return true;
            }
            if corners.len() > 2 {
                return false;
            }
            batch = batch.saturating_mul(2);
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

fn span(a: Cell, b: Cell) -> i32 {
    (a[0] - b[0]).abs().max((a[1] - b[1]).abs())
}
