//! Gives routes to those who have asked, as far as a tick's work allows.
//!
//! Invariant: each player who asks has an equal share of the work and batches of their own, so
//! neither seats nor another player's orders decide which route a unit gets.

use std::mem;

use super::course::{CORNERS, Course, Errand, Route};
use crate::nav::{self, Routes, Trip, gap_for};
use crate::rules::PlayerId;
use crate::{Fx, Vec2, WorldMut};

/// In the navigator's units. A tick's batches come to about this much.
const WORK_PER_TICK: u32 = 100_000;
/// What starting a walk is counted as, so that the tick of a great order is no slower than the next.
const WORK_PER_NEW_REQUEST: u32 = 12;
/// What handing a route to a unit is counted as.
const WORK_PER_ROUTE: u32 = 10;
const MAX_BATCH: usize = 256;
/// Those who are running out of corners wait this long for others to share their search.
const GATHERING_TICKS: u32 = 32;
/// Goals in one square of this many cells a side are routed together.
const DISTRICT_SIDE: i16 = 64;

/// Room to work in.
#[derive(Default)]
pub(super) struct Router {
    requests: Vec<Request>,
    errands: Vec<Errand>,
    trips: Vec<Trip>,
    routes: Routes,
}

#[derive(Clone, Copy)]
struct Request {
    player: PlayerId,
    gap: u8,
    district: [i8; 2],
    asked: u32,
    ordinal: u32,
    index: u32,
    is_urgent: bool,
    /// In cells from the middle of the map.
    goal: [i16; 2],
}

impl Request {
    /// Sorts into batches, and within each by seniority.
    fn batch_order(&self) -> u64 {
        let [x, y] = self.district.map(|at| at as u8);
        u64::from(u32::from_be_bytes([self.player.0, self.gap, x, y])) << 32 | u64::from(self.asked)
    }
}

impl WorldMut<'_> {
    /// Prepares the terrain for every kind that walks, so that no first order has to.
    pub(crate) fn prepare_routes(&mut self) {
        let (rules, known) = (self.rules, &self.rules.compiled.known);
        if self.navigator().is_bare() {
            return;
        }
        let kinds = rules.definitions().controllers.iter().filter(|def| def.footprint.is_none());
        let authored = kinds.filter_map(|def| {
            let value = |id| def.attributes.iter().find(|own| Some(own.0) == id).map(|own| own.1);
            value(known.move_speed).filter(|&speed| speed > Fx::ZERO).and(value(known.radius))
        });
        let walks = |&index: &u32| self.meets_walls(index) && self.pace_of(index) > 0;
        let placed = self.units().map(|unit| unit.index).filter(walks);
        let mut radii: Vec<Fx> =
            placed.map(|index| self.radius_of(index)).chain(authored).collect();
        radii.dedup();
        radii.into_iter().for_each(|radius| self.derived.movement.ground.navigator.prepare(radius));
    }

    pub(super) fn give_routes(&mut self) {
        let mut router = mem::take(&mut self.derived.movement.router);
        let mut requests = mem::take(&mut router.requests);
        requests.extend(self.derived.movement.asking.iter().filter_map(|at| self.request_of(at)));
        keep_ranks_together(&mut requests);
        // They come in long runs that are in order already, which this sort makes use of.
        requests.sort_by_key(Request::batch_order);
        let by_player = || requests.chunk_by(|a, b| a.player == b.player);
        let share = WORK_PER_TICK / by_player().count().max(1) as u32;
        for requests in by_player() {
            let alike = requests.chunk_by(|a, b| (a.gap, a.district) == (b.gap, b.district));
            let mut batches: Vec<_> = alike.flat_map(|alike| alike.chunks(MAX_BATCH)).collect();
            batches.retain(|batch| {
                self.now.saturating_sub(batch[0].asked) >= GATHERING_TICKS
                    || batch.iter().any(|request| request.is_urgent)
            });
            batches.sort_by_key(|batch| (batch[0].asked, batch[0].ordinal));
            let new = requests.iter().filter(|request| request.asked > self.now).count();
            let (mut work, mut latest) = (WORK_PER_NEW_REQUEST * new as u32, 0);
            for (served, batch) in batches.into_iter().enumerate() {
                // The next batch is likely to cost as much as the latest.
                let is_spent = work + latest / 2 >= share;
                // New requests must not starve old ones.
                if is_spent && (served > 0 || batch[0].asked > self.now) {
                    break;
                }
                latest = self.route_batch(batch, &mut router);
                work += latest;
            }
        }
        requests.clear();
        self.derived.movement.router = Router { requests, ..router };
    }

    fn request_of(&self, index: u32) -> Option<Request> {
        let (errand, row) = (self.errand_of(index)?, self.entity_row(index));
        let course = self.state.courses.get(index);
        // Counted from the middle toward zero, districts are the same on a mirrored map.
        let goal = errand.goal - self.rules.setup().map.middle();
        let goal = [goal.x, goal.y].map(|at| (at.to_bits() / Fx::ONE.to_bits()) as i16);
        Some(Request {
            player: row.player,
            gap: gap_for(errand.radius) as u8,
            district: goal.map(|at| (at / DISTRICT_SIDE) as i8),
            goal,
            asked: course.asked,
            is_urgent: !course.is_running_out(),
            ordinal: row.ordinal,
            index,
        })
    }

    /// Gives the work that it took.
    fn route_batch(&mut self, batch: &[Request], router: &mut Router) -> u32 {
        let Router { errands, trips, routes, .. } = router;
        errands.clear();
        errands.extend(batch.iter().filter_map(|request| self.errand_of(request.index)));
        let mut work = WORK_PER_ROUTE * errands.len() as u32;
        // Units that pass the same gaps still differ in how near to a wall they can stand.
        errands.sort_by_key(|errand| errand.radius);
        for errands in errands.chunk_by_mut(|a, b| a.radius == b.radius) {
            let radius = errands[0].radius;
            trips.clear();
            for errand in &mut *errands {
                if let Some(site) = errand.site {
                    errand.goal = self.reachable_berth(errand.index, site);
                }
                let [from, to] =
                    [errand.position, errand.goal].map(|at| self.navigator().inset(at, radius));
                trips.push(Trip { from, to });
            }
            self.derived.movement.ground.navigator.route_group(trips, radius, CORNERS, routes);
            work += routes.work();

            for ((errand, trip), route) in errands.iter().zip(&*trips).zip(routes.iter()) {
                self.take_route(errand, route, route.end == trip.to);
            }
        }
        work
    }

    fn take_route(&mut self, errand: &Errand, route: nav::Route, reaches_goal: bool) {
        let index = errand.index;
        if self.state.courses.get(index).ending == Course::STRANDED
            && !reaches_goal
            && (route.end - self.state.routes.get(index).end).is_within(Fx::ONE)
        {
            return match errand.quarry {
                Some(_) => self.set_course(index, Course::ending(Course::STRANDED)),
                None => self.wake(errand.row),
            };
        }
        let (corners, ending) = match route.waypoints.split_last() {
            Some((&last, corners)) if last == route.end => {
                (corners, if reaches_goal { Course::AT_GOAL } else { Course::SHORT })
            }
            _ => (route.waypoints, Course::CUT),
        };
        let end = self.rules.setup().map.clamp(route.end);
        let mut kept = Route { end, ..Route::default() };
        for (kept, &Vec2 { x, y }) in kept.corners.iter_mut().zip(corners) {
            *kept = [x, y].map(|at| (at + at).round().to_int() as u16);
        }
        self.state.routes.set(index, kept);
        self.state.goals.set(errand.row, errand.goal);
        self.set_course(index, Course { corners: corners.len() as u8, ..Course::ending(ending) });
    }
}

/// Gives units that follow one another to nearly one goal the same district, even across a border.
fn keep_ranks_together(requests: &mut [Request]) {
    requests.sort_unstable_by_key(|request| (request.player, request.ordinal));
    let Some(mut first) = requests.first().copied() else { return };
    for request in requests {
        let is_near = |axis: usize| (request.goal[axis] - first.goal[axis]).abs() < DISTRICT_SIDE;
        if request.player == first.player && is_near(0) && is_near(1) {
            request.district = first.district;
        } else {
            first = *request;
        }
    }
}
