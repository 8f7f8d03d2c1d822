//! How the index packs bodies: coarse positions and sizes, sixteen to a vector.

use fearless_simd::prelude::*;
use fearless_simd::{i16x32, i32x16};

use crate::Fx;
use crate::rules::{MAX_PLAYERS, TeamId};

pub(crate) const LANES: usize = 16;
pub(super) const QUANTUM_BITS: u32 = 8;
/// Bodies touch and push at this resolution.
pub(crate) const QUANTA_PER_CELL: i32 = 1 << QUANTUM_BITS;
/// A wider body pushes as if it had this radius, which keeps differences within 16 bits.
const MAX_RADIUS: Fx = Fx::from_int(16);

/// Sixteen bodies of one bucket. An empty lane has no team bit.
#[derive(Clone, Copy, Default)]
#[repr(C, align(64))]
pub(super) struct Lanes {
    pub spots: [i32; LANES],
    pub teams: [u32; LANES],
    pub bodies: [i32; LANES],
    pub entities: [i32; LANES],
}

/// Quanta from a bucket's corner: x in the low half, y in the high.
#[derive(Clone, Copy)]
pub(crate) struct Spot(pub i32);

/// A body's radius in quanta, its stance and its team, in one word.
#[derive(Clone, Copy)]
pub(crate) struct Body(pub i32);

/// What a body is doing, as far as its neighbours can feel.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Stance {
    Resting,
    /// It has no speed, and nothing pushes it.
    Anchored,
    /// Walking to a point.
    Travelling,
    /// Walking to an entity.
    Chasing,
}

#[inline]
pub(crate) fn team_bit(team: Option<TeamId>) -> u32 {
    1 << team_number(team)
}

#[inline]
fn team_number(team: Option<TeamId>) -> i32 {
    team.map_or(MAX_PLAYERS as i32, |team| team.0.into())
}

/// Rounds ties to even, the one rule that a mirrored map rounds alike.
#[inline(always)]
pub(super) fn quantize(value: Fx) -> i32 {
    const DROPPED: u32 = 32 - QUANTUM_BITS;
    let bits = value.to_bits();
    ((bits + (1 << (DROPPED - 1)) - 1 + (bits >> DROPPED & 1)) >> DROPPED) as i32
}

/// The squared distances in quanta from sixteen spots to one.
#[inline(always)]
pub(super) fn squared_distances<S: Simd>(simd: S, spots: &[i32], to: Spot) -> i32x16<S> {
    let spots: i16x32<S> = i32x16::from_slice(simd, spots).bitcast();
    let offsets = spots - i32x16::splat(simd, to.0).bitcast::<i16x32<S>>();
    offsets.pairwise_dot_product(offsets)
}

impl Lanes {
    #[inline]
    pub fn get(&self, lane: usize) -> (u32, Spot, Body) {
        (self.entities[lane] as u32, Spot(self.spots[lane]), Body(self.bodies[lane]))
    }

    #[inline]
    pub fn put(&mut self, lane: usize, entity: u32, spot: Spot, body: Body) {
        (self.entities[lane], self.spots[lane]) = (entity as i32, spot.0);
        (self.bodies[lane], self.teams[lane]) = (body.0, body.team_bit());
    }
}

impl Spot {
    #[inline(always)]
    pub fn new(x: i32, y: i32) -> Self {
        Self(y << 16 | x & 0xFFFF)
    }

    #[inline(always)]
    pub fn x(self) -> i32 {
        (self.0 as i16).into()
    }

    #[inline(always)]
    pub fn y(self) -> i32 {
        self.0 >> 16
    }
}

impl Body {
    /// Set for both ways of walking.
    pub const WALKING_BIT: i32 = 2;

    #[inline]
    pub fn new(radius: Fx, stance: Stance, team: Option<TeamId>) -> Self {
        Self(
            quantize(radius.clamp(Fx::ZERO, MAX_RADIUS)) << 16
                | team_number(team) << 8
                | stance as i32,
        )
    }

    #[inline(always)]
    pub fn radius(self) -> i32 {
        self.0 >> 16
    }

    #[inline(always)]
    pub fn stance(self) -> Stance {
        match self.0 & 3 {
            0 => Stance::Resting,
            1 => Stance::Anchored,
            2 => Stance::Travelling,
            _ => Stance::Chasing,
        }
    }

    #[inline]
    pub fn with_stance(self, stance: Stance) -> Self {
        Self(self.0 & !3 | stance as i32)
    }

    #[inline(always)]
    pub fn is_allied_with(self, other: Self) -> bool {
        (self.0 ^ other.0) & 0xFF00 == 0
    }

    #[inline]
    pub(super) fn team_bit(self) -> u32 {
        1 << (self.0 >> 8 & 31)
    }
}
