//! Plans the moves of one bucket at a time: steps, pushes, and ways round what is in front.

use fearless_simd::i32x16;
use fearless_simd::prelude::*;

use super::offset::Offset;
use crate::num::inverse_root::InverseRoot;
use crate::num::random::scramble;
use crate::space::{Body, Crowd, LANES, QUANTA_PER_CELL, Spot, Stance};
use crate::store::ones;
use crate::{Fx, Vec2, World};

/// Overlaps up to this many quanta are left alone, so that a crowd comes to rest.
const TOLERATED_OVERLAP: i32 = 3;
/// Pushes are in 65,536ths of a quantum, and a body takes so many sixteenths of each. That makes
/// this many raw `Fx` units.
const PUSH_UNIT: i64 = (1 << 32) / QUANTA_PER_CELL as i64 / 65_536 / 16;
/// Pressed this deep into what is in front, a walker no longer presses on at all.
const BLOCKING_DEPTH: i64 = 1 << 29;
/// The farthest that a body is pushed in a tick: half a cell.
const MAX_PUSH: i64 = 1 << 31;

/// One thread's plans, and its room to make them in.
#[derive(Default)]
pub(super) struct Planner {
    /// Moves within a bucket.
    pub shifts: Vec<Shift>,
    /// Moves to another bucket.
    pub crossings: Vec<(u32, Vec2)>,
    /// Walkers that may have arrived.
    pub arrivals: Vec<u32>,
    crowd: Crowd,
    /// By place in the crowd.
    forces: Vec<Forces>,
    /// A bit for each of the bucket's own bodies that walks or is touched.
    moving: Vec<u64>,
}

pub(super) struct Shift {
    pub to: Vec2,
    pub entity: u32,
    pub bucket: u32,
    pub place: u32,
    pub spot: Spot,
}

#[derive(Clone, Copy, Default)]
struct Forces {
    step: Offset,
    push: Offset,
    /// The overlaps with what is in the way of the step.
    resistance: Offset,
}

impl Planner {
    #[inline(always)]
    pub fn plan<S: Simd>(&mut self, simd: S, world: &World, buckets: &[u32]) {
        self.shifts.clear();
        self.crossings.clear();
        self.arrivals.clear();
        for &bucket in buckets {
            self.crowd.gather(simd, &world.derived.space, bucket);
            self.forces.clear();
            self.forces.resize(self.crowd.count, Forces::default());
            self.moving.clear();
            self.moving.resize(self.crowd.count / 64 + 2, 0);
            self.steer(simd, world);
            self.press(simd, world);
            self.settle(world, bucket);
        }
    }

    #[inline(always)]
    fn steer<S: Simd>(&mut self, simd: S, world: &World) {
        let (positions, walks, own) =
            (world.positions(), &world.derived.movement.walks, self.crowd.own);
        for first in (0..own).step_by(LANES) {
            let bodies = i32x16::from_slice(simd, &self.crowd.bodies[first..][..LANES]);
            let in_use = u64::MAX >> (64 - (own - first).min(LANES));
            self.moving[first / 64] |=
                ((bodies & Body::WALKING_BIT).simd_ne(0).to_bitmask() & in_use) << (first % 64);
        }
        for (word, &bits) in self.moving.iter().enumerate() {
            for place in ones(bits).map(|bit| word * 64 + bit) {
                let entity = self.crowd.entities[place] as u32;
                let (step, is_last) = walks[entity as usize].step(
                    world.state.positions.get(entity),
                    positions,
                    walks,
                );
                self.forces[place].step = step;
                if is_last {
                    self.arrivals.push(entity);
                }
            }
        }
    }

    #[inline(always)]
    fn press<S: Simd>(&mut self, simd: S, world: &World) {
        let Self { crowd, forces, moving, .. } = self;
        crowd.for_each_contact(
            simd,
            #[inline(always)]
            |own, first, bits| {
                for other in ones(bits).map(|bit| first + bit) {
                    let (ours, theirs) = (Body(crowd.bodies[own]), Body(crowd.bodies[other]));
                    let Some(overlap) = overlap(world, crowd, own, other) else { continue };
                    forces[own].feel(overlap, ours, theirs);
                    forces[other].feel(-overlap, theirs, ours);
                    moving[own / 64] |= 1 << (own % 64);
                    moving[other / 64] |= 1 << (other % 64);
                }
            },
        );
    }

    #[inline(always)]
    fn settle(&mut self, world: &World, bucket: u32) {
        let map = &world.rules.setup().map;
        for (word, &bits) in self.moving.iter().enumerate() {
            for place in
                ones(bits).map(|bit| word * 64 + bit).take_while(|&place| place < self.crowd.own)
            {
                let (entity, body) =
                    (self.crowd.entities[place] as u32, Body(self.crowd.bodies[place]));
                let from = world.state.positions.get(entity);
                let to = map.clamp(self.forces[place].net(world, from, body).added_to(from));
                // A walker that cannot move still stirs its bucket, since its quarry may.
                if to == from && body.0 & Body::WALKING_BIT == 0 {
                    continue;
                }
                match world.derived.space.locate(to) {
                    (same, spot) if same == bucket => {
                        self.shifts.push(Shift { to, entity, bucket, place: place as u32, spot })
                    }
                    _ => self.crossings.push((entity, to)),
                }
            }
        }
    }
}

/// How far `own` would have to move to clear `other`, in 65,536ths of a quantum.
#[inline(always)]
fn overlap(world: &World, crowd: &Crowd, own: usize, other: usize) -> Option<Offset> {
    let (here, there) = (Spot(crowd.spots[own]), Spot(crowd.spots[other]));
    let radii = [own, other].map(|place| Body(crowd.bodies[place]).radius());
    let apart = radii[0] + radii[1] - TOLERATED_OVERLAP;
    let (mut x, mut y) = (here.x() - there.x(), here.y() - there.y());
    if x * x + y * y >= apart * apart || radii[0].min(radii[1]).min(apart) <= 0 {
        return None;
    }
    if x | y == 0 {
        (x, y) = parting_direction(world, crowd.entities[own] as u32, crowd.entities[other] as u32);
    }
    let stretch = (InverseRoot::of((x * x + y * y) as u64).divide((apart as u64) << 16) as i64
        - (1 << 16))
        .max(0);
    Some(Offset { x: i64::from(x) * stretch, y: i64::from(y) * stretch })
}

/// For two bodies on one spot: a short vector that is the opposite for the other.
#[cold]
fn parting_direction(world: &World, own: u32, other: u32) -> (i32, i32) {
    const WAYS: [(i32, i32); 8] =
        [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)];
    let (ours, theirs) = (world.tie_key(own), world.tie_key(other));
    let (x, y) = WAYS[scramble((ours ^ theirs) >> 8) as usize % WAYS.len()];
    if (ours, own) < (theirs, other) { (x, y) } else { (-x, -y) }
}

impl Forces {
    #[inline(always)]
    fn feel(&mut self, overlap: Offset, own: Body, other: Body) {
        let (sixteenths, is_obstacle) = response(own, other);
        self.push += Offset { x: overlap.x * sixteenths, y: overlap.y * sixteenths };
        let is_ahead =
            overlap.x / 256 * (self.step.x / 256) + overlap.y / 256 * (self.step.y / 256) < 0;
        let resists = i64::from(is_ahead & is_obstacle) * 16;
        self.resistance += Offset { x: overlap.x * resists, y: overlap.y * resists };
    }

    #[inline(always)]
    fn net(&self, world: &World, position: Vec2, body: Body) -> Offset {
        let in_raw = |force: Offset| Offset { x: force.x * PUSH_UNIT, y: force.y * PUSH_UNIT };
        let limited = |force: Offset| {
            let longest = force.x.abs().max(force.y.abs());
            if longest <= MAX_PUSH {
                force
            } else {
                let excess = longest / (MAX_PUSH >> 8);
                Offset { x: force.x * 256 / excess, y: force.y * 256 / excess }
            }
        };
        let mut step = self.step;
        if self.resistance != Offset::ZERO {
            let (back, depth) = limited(in_raw(self.resistance)).polar();
            let lost = (-step.along(back)).max(0) * (depth.min(BLOCKING_DEPTH) >> 16)
                / (BLOCKING_DEPTH >> 16);
            let aside = back.perpendicular();
            let mut side = step.along(aside).signum();
            if side == 0 {
                side = side_when_head_on(world, position, aside.times(1 << 16), body);
            }
            step = step + back.times(lost) + aside.times(side * lost / 2);
        }
        step + limited(in_raw(self.push))
    }
}

/// Travellers keep to one hand, so that two who meet pass. Chasers go toward the middle of the
/// map, which a mirrored army does too.
#[cold]
fn side_when_head_on(world: &World, position: Vec2, aside: Offset, body: Body) -> i64 {
    if body.stance() == Stance::Travelling {
        return 1;
    }
    let map = &world.rules.setup().map;
    let inward =
        Offset::between(position, Vec2::new(map.width() as i32, map.height() as i32) * Fx::HALF);
    match (inward.x * aside.x + inward.y * aside.y).signum() {
        0 => (aside.x + aside.y).signum(),
        side => side,
    }
}

/// The sixteenths of an overlap that a body gives way by, and whether it tries to walk round.
/// Equals take under half each, or a packed crowd would shake.
#[inline(always)]
fn response(own: Body, other: Body) -> (i64, bool) {
    use Stance::{Anchored, Resting, Travelling};
    let sixteenths = match (own.stance(), other.stance()) {
        (Anchored, _) => 0,
        (_, Anchored) => 10,
        (Resting, Travelling) if own.is_allied_with(other) => 8,
        (Travelling, Resting) if own.is_allied_with(other) => 2,
        (Resting, Resting) => 5,
        (Resting, _) => 2,
        (_, Resting) => 8,
        _ => 5,
    };
    (sixteenths, true)
}
