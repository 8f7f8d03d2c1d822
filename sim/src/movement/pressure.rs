//! How bodies that overlap press on one another.
//!
//! This is the hottest loop of a battle. It takes square roots and quotients from tables, and
//! works on both axes of a vector at once, in the two halves of one word.

use std::hint::select_unpredictable;

use fearless_simd::prelude::*;

use super::offset::{Direction, Offset};
use crate::World;
use crate::num::random::scramble;
use crate::num::word::{WIDTH, Wide};
use crate::space::{Bodies, Body, Crowd, MAX_RADIUS_QUANTA, QUANTA_PER_CELL, QUANTUM, Stance};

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

/// By [`Body::pairing`], for each of the two bodies: the sixteenths of an overlap that it gives way
/// by, and the quarters of it that hinder it.
static SHARES: [[[u8; 2]; 2]; Body::PAIRINGS] = {
    let mut table = [[[0; 2]; 2]; Body::PAIRINGS];
    let mut pairing = 0;
    while pairing < table.len() {
        if let Some((own, other, allied)) = Body::unpair(pairing) {
            table[pairing] = [
                [share(own, other, allied), hindrance(own, other, allied)],
                [share(other, own, allied), hindrance(other, own, allied)],
            ];
        }
        pairing += 1;
    }
    table
};

/// A traveller shoulders idle friends aside.
const fn hindrance(own: Stance, other: Stance, are_allied: bool) -> u8 {
    if are_allied && matches!((own, other), (Stance::Travelling, Stance::Resting)) { 1 } else { 4 }
}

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

/// The forces on a crowd, by place. Each is a pair, `x + y * 2^32`: sums and multiples act on both
/// axes, and wrap alike in any order.
#[derive(Default)]
pub(super) struct Pressure {
    /// With their axes swapped, for [`opposes`].
    headings: Vec<i64>,
    /// In sixteenths of overlaps.
    pushes: Vec<i64>,
    /// In quarters of the overlaps with what is ahead.
    resistances: Vec<i64>,
}

impl Pressure {
    #[inline(always)]
    pub fn make_room(&mut self, bodies: usize) {
        if self.headings.len() < bodies + WIDTH {
            for list in [&mut self.headings, &mut self.pushes, &mut self.resistances] {
                list.resize(2 * bodies + WIDTH, 0);
            }
        }
    }

    /// Clears one batch of the bucket's own. Nobody reads what the other bodies feel.
    #[inline(always)]
    pub fn start<S: Simd>(&mut self, first: usize, headings: Direction<Wide<S>>) {
        let Offset { x, y } = headings.coarse(8);
        (y + (x << 32)).store_slice(&mut self.headings[first..][..WIDTH]);
        self.pushes[first..][..WIDTH].fill(0);
        self.resistances[first..][..WIDTH].fill(0);
    }

    #[inline(always)]
    pub fn add_up(&mut self, world: &World, crowd: &Crowd) {
        let (spots, bodies, count) = (crowd.spots(), crowd.bodies(), crowd.count);
        let (headings, pushes, resistances) =
            (&self.headings[..count], &mut self.pushes[..count], &mut self.resistances[..count]);
        for &contact in crowd.contacts() {
            let (own, other) = ((contact >> 32) as usize, contact as u32 as usize);
            let (here, there, ours, theirs) =
                (spots[own], spots[other], bodies[own], bodies[other]);
            let (mut x, mut y) = (i64::from(here.x() - there.x()), i64::from(here.y() - there.y()));
            if here == there {
                (x, y) = parting_direction(world, crowd.entity(own), crowd.entity(other));
            }
            let inverse = INVERSE_SQUARES
                [((ours.radius() + theirs.radius()) as usize).min(2 * MAX_RADIUS_QUANTA)];
            let closeness = ((x * x + y * y) as u64 * u64::from(inverse)) >> 24;
            let apart = x + (y << 32);
            let closeness = select_unpredictable(closeness < 256, closeness as usize, 256);
            let overlap = apart.wrapping_mul(STRETCHES[closeness].into());
            let shares = &SHARES[ours.pairing(theirs)];
            let sides = [(own, apart, overlap), (other, -apart, overlap.wrapping_neg())];
            for ((place, apart, overlap), &[share, hindrance]) in sides.into_iter().zip(shares) {
                let ahead = select_unpredictable(opposes(apart, headings[place]), overlap, 0);
                pushes[place] = pushes[place].wrapping_add(overlap.wrapping_mul(share.into()));
                resistances[place] =
                    resistances[place].wrapping_add(ahead.wrapping_mul(hindrance.into()));
            }
        }
    }

    /// Instead of pressing on one another, the bodies of a heap drift each its own way.
    #[cold]
    pub fn scatter(&mut self, world: &World, crowd: &Crowd) {
        for (place, push) in self.pushes[..crowd.own].iter_mut().enumerate() {
            let body = crowd.body(place);
            if body.radius() > 0 && body.stance() != Stance::Anchored {
                let draw = scramble(world.entity_row(crowd.entity(place)).ordinal.into());
                // Up to the greatest force.
                *push = i64::from(draw as i32 >> 12) + (draw as i64 >> 44 << 32);
            }
        }
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn push<S: Simd>(&self, first: usize, bodies: Bodies<S>) -> Offset<Wide<S>> {
        let radii = bodies.radii();
        let Offset { x, y } = unpair(radii.simd, &self.pushes[first..], OVERLAP_UNIT / 16);
        // Overlaps are rounded, more so between wide bodies, so pushes never cancel exactly. Friction
        // takes what is left of them, or a crowd would never come to rest.
        let friction = radii.max(i64::from(QUANTA_PER_CELL / 2)) * (QUANTUM.to_bits() / 128);
        let zero = Wide::splat(radii.simd, 0);
        let past_friction = Offset {
            x: x.abs().simd_gt(friction).select(x, zero),
            y: y.abs().simd_gt(friction).select(y, zero),
        };
        past_friction.only(!bodies.are_anchored())
    }

    #[inline(always)]
    pub fn resistance<S: Simd>(&self, simd: S, first: usize) -> Offset<Wide<S>> {
        unpair(simd, &self.resistances[first..], OVERLAP_UNIT / 4)
    }
}

#[cfg_attr(not(target_family = "wasm"), inline(always))]
fn unpair<S: Simd>(simd: S, pairs: &[i64], unit: i64) -> Offset<Wide<S>> {
    let both = Wide::from_slice(simd, &pairs[..WIDTH]);
    let x = both << 32 >> 32;
    let [x, y] = [x * unit, ((both - x) >> 32) * unit];
    Offset { x: x.max(-MAX_FORCE).min(MAX_FORCE), y: y.max(-MAX_FORCE).min(MAX_FORCE) }
}

/// Whether two short vectors' dot product is negative. With one's axes swapped, that is the high
/// half of their product, and the low half is too small to carry.
#[inline(always)]
fn opposes(vector: i64, swapped: i64) -> bool {
    vector.wrapping_mul(swapped) < -(1 << 31)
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
