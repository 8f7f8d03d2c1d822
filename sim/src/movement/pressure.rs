//! How bodies that overlap press on one another.
//!
//! This is the hottest loop of a battle. It takes square roots and quotients from tables, and
//! works on both axes of a vector at once, in the two halves of one word.

use std::num::Wrapping;

use super::offset::{Direction, Offset};
use crate::World;
use crate::num::random::scramble;
use crate::space::{Body, Crowd, MAX_RADIUS_QUANTA, QUANTA_PER_CELL, QUANTUM, Stance};

/// Overlaps up to this many quanta are left alone, so that a crowd comes to rest.
const TOLERATED_OVERLAP: u64 = 3;
/// Overlaps are in 256ths of a quantum, which is this many raw `Fx` units.
const OVERLAP_UNIT: i64 = (1 << 32) / QUANTA_PER_CELL as i64 / 256;
/// The most that a force counts for on either axis: half a cell.
const MAX_FORCE: i64 = 1 << 31;

/// By the sum of two radii: `2^32` over the square of the distance that they keep.
static INVERSE_SQUARES: [u32; 2 * MAX_RADIUS_QUANTA + 1] = {
    let mut table = [u32::MAX; 2 * MAX_RADIUS_QUANTA + 1];
    let mut apart = 2;
    while apart + TOLERATED_OVERLAP < table.len() as u64 {
        table[(apart + TOLERATED_OVERLAP) as usize] = (1u64 << 32).div_ceil(apart * apart) as u32;
        apart += 1;
    }
    table
};

/// By the squared distance, in 256ths of the square to keep: the 256ths of itself by which the
/// distance must grow.
static STRETCHES: [u16; 257] = {
    let mut table = [0; 257];
    let mut square = 0;
    while square < 256 {
        table[square] = ((1u32 << 25) / (2 * square as u32 + 1)).isqrt() as u16 - 256 + 1;
        square += 1;
    }
    table
};

/// By [`Body::pairing`]: the sixteenths of an overlap that the first body gives way by, and the
/// quarters of it that hinder that body.
static SHARES: [[u8; 2]; Body::PAIRINGS] = {
    let mut table = [[0; 2]; Body::PAIRINGS];
    let mut pairing = 0;
    while pairing < table.len() {
        let (own, other, are_allied) = Body::unpair(pairing);
        let is_shouldered_aside =
            are_allied && matches!((own, other), (Stance::Travelling, Stance::Resting));
        table[pairing] = [share(own, other, are_allied), if is_shouldered_aside { 1 } else { 4 }];
        pairing += 1;
    }
    table
};

/// Equals take under half each, or a packed crowd would shake.
const fn share(own: Stance, other: Stance, are_allied: bool) -> u8 {
    use Stance::{Anchored, Resting, Travelling};
    match (own, other) {
        (Anchored, _) => 0,
        (_, Anchored) => 10,
        (Resting, Travelling) if are_allied => 8,
        (Travelling, Resting) if are_allied => 2,
        (Resting, Resting) => 5,
        (Resting, _) => 2,
        (_, Resting) => 8,
        _ => 5,
    }
}

/// The forces on a crowd, by place.
#[derive(Default)]
pub(super) struct Pressure(Vec<Forces>);

#[derive(Clone, Copy, Default)]
struct Forces {
    /// With its axes swapped, for [`opposes`].
    heading: Pair,
    /// In sixteenths of overlaps.
    push: Pair,
    /// In quarters of the overlaps with what is ahead.
    resistance: Pair,
}

/// `x + y * 2^32`. Sums and multiples act on both axes, and wrap alike in any order.
type Pair = Wrapping<i64>;

impl Pressure {
    #[inline(always)]
    pub fn reset(&mut self, bodies: usize) {
        self.0.clear();
        self.0.resize(bodies, Forces::default());
    }

    #[inline(always)]
    pub fn set_heading(&mut self, place: usize, heading: Direction) {
        let Offset { x, y } = heading.times(256);
        self.0[place].heading = pair(y, x);
    }

    #[inline(always)]
    pub fn add_up(&mut self, world: &World, crowd: &Crowd) {
        let forces = &mut self.0[..crowd.count];
        let (spots, bodies) = (crowd.spots(), crowd.bodies());
        for &[own, other] in crowd.contacts() {
            let (own, other) = (own as usize, other as usize);
            let (here, there, ours, theirs) =
                (spots[own], spots[other], bodies[own], bodies[other]);
            let (mut x, mut y) = (i64::from(here.x() - there.x()), i64::from(here.y() - there.y()));
            if here == there {
                (x, y) = parting_direction(world, crowd.entity(own), crowd.entity(other));
            }
            let inverse = INVERSE_SQUARES
                [((ours.radius() + theirs.radius()) as usize).min(2 * MAX_RADIUS_QUANTA)];
            let closeness = ((x * x + y * y) as u64 * u64::from(inverse)) >> 24;
            let stretch = i64::from(STRETCHES[closeness.min(256) as usize])
                * i64::from(ours.collides_with(theirs));
            let (apart, overlap) = (pair(x, y), pair(x, y) * Wrapping(stretch));
            forces[own].feel(apart, overlap, ours.pairing(theirs));
            forces[other].feel(-apart, -overlap, theirs.pairing(ours));
        }
    }

    /// Instead of pressing on one another, the bodies of a heap drift each its own way.
    #[cold]
    pub fn scatter(&mut self, world: &World, crowd: &Crowd) {
        for (place, forces) in self.0[..crowd.own].iter_mut().enumerate() {
            let body = crowd.body(place);
            if body.radius() > 0 && body.stance() != Stance::Anchored {
                let draw = scramble(world.entity_row(crowd.entity(place)).ordinal.into());
                // Up to the greatest force.
                forces.push = pair(i64::from(draw as i32 >> 12), draw as i64 >> 44);
            }
        }
    }

    #[inline(always)]
    pub fn is_pushed(&self, place: usize) -> bool {
        self.0[place].push.0 != 0
    }

    #[inline(always)]
    pub fn is_resisted(&self, place: usize) -> bool {
        self.0[place].resistance.0 != 0
    }

    #[inline(always)]
    pub fn push(&self, place: usize, body: Body) -> Offset {
        let Offset { x, y } = unpair(self.0[place].push, OVERLAP_UNIT / 16);
        // Overlaps are rounded, more so between wide bodies, so pushes never cancel exactly. Friction
        // takes what is left of them, or a crowd would never come to rest.
        let friction =
            i64::from(body.radius().max(QUANTA_PER_CELL / 2)) * (QUANTUM.to_bits() / 128);
        let past_friction =
            |axis: i64| axis * i64::from((axis.abs() > friction) & !body.is_anchored());
        Offset { x: past_friction(x), y: past_friction(y) }
    }

    #[inline(always)]
    pub fn resistance(&self, place: usize) -> Offset {
        unpair(self.0[place].resistance, OVERLAP_UNIT / 4)
    }
}

impl Forces {
    #[inline(always)]
    fn feel(&mut self, apart: Pair, overlap: Pair, pairing: usize) {
        let [share, hindrance] = SHARES[pairing].map(i64::from);
        self.push += overlap * Wrapping(share);
        self.resistance += overlap * Wrapping(hindrance & -i64::from(opposes(apart, self.heading)));
    }
}

#[inline(always)]
fn pair(x: i64, y: i64) -> Pair {
    Wrapping(x + (y << 32))
}

#[inline(always)]
fn unpair(Wrapping(both): Pair, unit: i64) -> Offset {
    let x = i64::from(both as i32);
    let axis = |count: i64| (count * unit).clamp(-MAX_FORCE, MAX_FORCE);
    Offset { x: axis(x), y: axis(both.wrapping_sub(x) >> 32) }
}

/// Whether two short vectors' dot product is negative. With one's axes swapped, that is the high
/// half of their product, and the low half is too small to carry.
#[inline(always)]
fn opposes(vector: Pair, swapped: Pair) -> bool {
    (vector * swapped).0 < -(1 << 31)
}

/// For two bodies on one spot: a short vector that is the opposite for the other.
#[cold]
fn parting_direction(world: &World, own: u32, other: u32) -> (i64, i64) {
    const WAYS: [(i64, i64); 8] =
        [(3, 0), (2, 2), (0, 3), (-2, 2), (-3, 0), (-2, -2), (0, -3), (2, -2)];
    let (ours, theirs) = (world.tie_key(own), world.tie_key(other));
    let (x, y) = WAYS[scramble((ours ^ theirs) >> 8) as usize % WAYS.len()];
    if (ours, own) < (theirs, other) { (x, y) } else { (-x, -y) }
}
