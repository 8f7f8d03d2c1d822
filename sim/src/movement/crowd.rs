//! Plans the moves of one bucket at a time: steps, pushes, and ways round what is in front.
//!
//! Each pass first lists the bodies that it is for, without branching, and then runs straight
//! through the list. A mispredicted branch costs as much as a whole step.

use fearless_simd::Simd;

use super::dodging::Company;
use super::offset::Offset;
use super::pressure::Pressure;
use crate::space::{Body, Crowd, LANES, QUANTUM, Stance};
use crate::{Fx, Vec2, World};

/// Pressed this deep into what is in front, a walker no longer presses on at all.
const BLOCKING_DEPTH: i64 = 1 << 29;

/// One thread's plans, and its room to make them in.
#[derive(Default)]
pub(super) struct Planner {
    /// Every new position.
    pub moves: Vec<(u32, Vec2)>,
    /// The buckets that those are in, and all their new spots.
    pub buckets: Vec<u32>,
    pub spots: Vec<[i32; LANES]>,
    /// The moves that end in another bucket.
    pub crossings: Vec<(u32, Vec2)>,
    /// The coroutines of walkers that may have arrived.
    pub arrivals: Vec<u32>,
    /// Of the walkers whose look is due: the travellers that something hinders, and all that a
    /// wall has nearly stopped.
    pub hindered: Vec<(u32, Company)>,
    pub walled: Vec<u32>,
    /// The chasers that take a side, or change it.
    pub hands: Vec<(u32, i64)>,
    crowd: Crowd,
    pressure: Pressure,
    /// By place in the bucket: the way to the goal, and then the step.
    steps: Vec<Offset>,
    chosen: Vec<u32>,
    near_walls: Vec<u32>,
}

impl Planner {
    #[inline(always)]
    pub fn plan<S: Simd>(&mut self, simd: S, world: &World, buckets: &[u32]) {
        self.moves.clear();
        self.buckets.clear();
        self.spots.clear();
        self.crossings.clear();
        self.arrivals.clear();
        self.walled.clear();
        self.hands.clear();
        for (at, &bucket) in buckets.iter().enumerate() {
            look_ahead(world, &buckets[at..]);
            self.crowd.gather(simd, &world.derived.space, bucket);
            self.pressure.reset(self.crowd.count);
            self.steer(world);
            if self.crowd.is_heap(&world.derived.space) {
                self.pressure.scatter(world, &self.crowd);
            } else {
                self.crowd.find_contacts(simd);
                if !self.crowd.contacts().is_empty() {
                    self.pressure.add_up(world, &self.crowd);
                    self.deflect(simd, world);
                }
            }
            self.settle(world, bucket);
        }
    }

    #[inline(always)]
    fn steer(&mut self, world: &World) {
        let Self { crowd, steps, pressure, .. } = self;
        let (positions, walks) = (world.positions(), world.derived.movement.walks.as_slice());
        steps.clear();
        steps.resize(crowd.own, Offset::ZERO);
        let walkers = choose(&mut self.chosen, crowd.own, |place| crowd.body(place).is_walking());
        // A loop of its own lets these cache misses overlap.
        for &place in walkers {
            let entity = crowd.entity(place as usize);
            steps[place as usize] =
                walks[entity as usize].way_from(world.state.positions.get(entity), positions);
        }
        for &place in walkers {
            let (place, entity) = (place as usize, crowd.entity(place as usize));
            let (heading, step, is_last) = walks[entity as usize].step(steps[place], walks);
            steps[place] = step;
            pressure.set_heading(place, heading);
            if is_last {
                self.arrivals.push(walks[entity as usize].coroutine);
            }
        }
    }

    /// Turns the part of each step that presses into something to one side.
    #[inline(always)]
    fn deflect<S: Simd>(&mut self, simd: S, world: &World) {
        let Self { crowd, steps, pressure, .. } = self;
        for &place in choose(&mut self.chosen, crowd.own, |place| pressure.is_resisted(place)) {
            let (place, step) = (place as usize, steps[place as usize]);
            let (back, depth) = pressure.resistance(place).polar();
            let (entity, body, aside) =
                (crowd.entity(place), crowd.body(place), back.perpendicular());
            let (pressing, glancing) = ((-step.along(back)).max(0), step.along(aside));
            let blocked =
                |length: i64| length * (depth.min(BLOCKING_DEPTH) >> 16) / (BLOCKING_DEPTH >> 16);
            let mut side = glancing.signum();
            if side == 0 {
                side = side_when_head_on(world, entity, aside.times(1 << 16), body);
            }
            let mut sideways = side * blocked(pressing) / 2;
            let hand = world.derived.movement.walks[entity as usize].hand();
            if 2 * pressing > glancing.abs() {
                if hand != 0 {
                    sideways = blocked(hand * pressing.max(glancing.abs()) - glancing);
                } else if body.stance() == Stance::Chasing && depth >= BLOCKING_DEPTH / 2 {
                    self.hands.push((entity, side));
                }
            }
            if body.stance() == Stance::Travelling
                && let Some(look) = world.look_number(entity)
            {
                let company = company_of(simd, world, crowd, place);
                if hand != 0 || company.counts_at(look) {
                    self.hindered.push((entity, company));
                }
            }
            let step = step + back.times(blocked(pressing)) + aside.times(sideways);
            // In a crush it eases off, or the pressure would add up from rank to rank.
            let vigour =
                (2 * BLOCKING_DEPTH - depth).clamp(BLOCKING_DEPTH / 8, BLOCKING_DEPTH) >> 21;
            let eased = |axis: i64| axis * vigour / (BLOCKING_DEPTH >> 21);
            steps[place] = Offset { x: eased(step.x), y: eased(step.y) };
        }
    }

    #[inline(always)]
    fn settle(&mut self, world: &World, bucket: u32) {
        let Self { crowd, steps, pressure, .. } = self;
        let (map, first) = (&world.rules.setup().map, self.moves.len());
        let may_move = |place| crowd.body(place).is_walking() | pressure.is_pushed(place);
        let moving = choose(&mut self.chosen, crowd.own, may_move);
        for &place in moving {
            let (place, entity) = (place as usize, crowd.entity(place as usize));
            let step = steps[place] + pressure.push(place, crowd.body(place));
            self.moves.push((entity, map.clamp(step.added_to(world.state.positions.get(entity)))));
        }
        if !world.navigator().is_bare() {
            self.meet_walls(world, bucket, first);
        }
        // A walker that cannot move stirs its bucket all the same, since its quarry may move.
        let mut is_stirred = false;
        for (&place, &(entity, to)) in self.chosen.iter().zip(&self.moves[first..]) {
            let (new_bucket, spot) = world.derived.space.locate(to);
            is_stirred = is_stirred
                || self.crowd.body(place as usize).is_walking()
                || to != world.state.positions.get(entity);
            self.crowd.set_spot(place as usize, spot);
            if new_bucket != bucket {
                self.crossings.push((entity, to));
            }
        }
        if is_stirred {
            self.buckets.push(bucket);
            self.spots.extend_from_slice(self.crowd.own_spots());
        } else {
            self.moves.truncate(first);
        }
    }

    /// Cuts short the bucket's moves, which begin at `first`, where they would enter a wall.
    #[inline(always)]
    fn meet_walls(&mut self, world: &World, bucket: u32, first: usize) {
        let (space, moves) = (&world.derived.space, &mut self.moves[first..]);
        let (low, high) = space.corners(bucket);
        let is_bucket_clear =
            moves.len() > 2 && is_far_from_walls(world, space.widest_radius(), low, high);
        let body = |at: usize| self.crowd.body(self.chosen[at] as usize);
        let near_walls = choose(
            &mut self.near_walls,
            moves.len(),
            #[inline(always)]
            |at| {
                let ((entity, to), body) = (moves[at], body(at));
                // A ghost's body has no radius to test by.
                let is_clear = body.radius() > 0
                    && (is_bucket_clear && space.locate(to).0 == bucket
                        || is_far_from_walls(
                            world,
                            body.rounded_radius(),
                            world.state.positions.get(entity),
                            to,
                        ));
                body.meets_walls() && !is_clear
            },
        );
        near_walls.iter().for_each(|&at| world.prefetch_entity(moves[at as usize].0));
        for &at in near_walls {
            let ((entity, wanted), body) = (moves[at as usize], body(at as usize));
            let from = world.state.positions.get(entity);
            let to = world.derived.movement.ground.slide(from, wanted, world.radius_of(entity));
            moves[at as usize].1 = to;
            if to != wanted
                && body.is_walking()
                && world.look_number(entity).is_some()
                && (to - from).length_squared() < (wanted - from).length_squared() / 2
            {
                self.walled.push(entity);
                match body.stance() {
                    Stance::Travelling => self.hindered.push((entity, Company::default())),
                    _ => self
                        .hands
                        .push((entity, -world.derived.movement.walks[entity as usize].hand())),
                }
            }
        }
    }
}

#[inline(always)]
fn company_of<S: Simd>(simd: S, world: &World, crowd: &Crowd, place: usize) -> Company {
    let (own, heading) = (crowd.body(place), world.heading_of(crowd.entity(place)));
    let mut company = Company::default();
    crowd.overlapping(simd, place, |other| {
        let body = crowd.body(other);
        company.has_stander |= !body.is_walking();
        company.has_barrier |= !body.is_walking() && !body.gives_way_to(own);
        company.has_oncoming |= world.is_oncoming(own, heading, crowd.entity(other), body);
    });
    company
}

/// A quick test, with a margin for the rounding of radii and spots.
#[inline(always)]
fn is_far_from_walls(world: &World, radius: Fx, from: Vec2, to: Vec2) -> bool {
    world.navigator().has_room(from, to, radius + QUANTUM + QUANTUM)
}

#[inline(always)]
fn look_ahead(world: &World, buckets: &[u32]) {
    let (space, is_large) = (&world.derived.space, world.is_worth_prefetching());
    if let Some(&later) = buckets.get(3).filter(|_| is_large) {
        space.prefetch_lanes(later, false);
        space.prefetch_lanes(later, true);
        for entities in space.entities_in(buckets[1]) {
            for &entity in entities {
                world.state.positions.prefetch(entity as u32);
                world.derived.movement.prefetch(entity as u32);
            }
        }
    }
}

/// The places below `count` that pass.
#[inline(always)]
fn choose(room: &mut Vec<u32>, count: usize, test: impl Fn(usize) -> bool) -> &[u32] {
    if room.len() < count {
        room.resize(count, 0);
    }
    let mut chosen = 0;
    for place in 0..count {
        room[chosen] = place as u32;
        chosen += usize::from(test(place));
    }
    &room[..chosen]
}

/// Travellers keep to one hand, so that two who meet pass. Chasers go toward the middle of the
/// map, which a mirrored army does too.
#[cold]
fn side_when_head_on(world: &World, entity: u32, aside: Offset, body: Body) -> i64 {
    if body.stance() == Stance::Travelling {
        return 1;
    }
    let middle = world.rules.setup().map.middle();
    let inward = Offset::between(world.state.positions.get(entity), middle);
    match (inward.x * aside.x + inward.y * aside.y).signum() {
        0 => (aside.x + aside.y).signum(),
        side => side,
    }
}
