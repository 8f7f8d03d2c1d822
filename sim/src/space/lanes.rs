//! How the index packs bodies: coarse positions and sizes, sixteen to a vector.

use bytemuck::{Pod, Zeroable};
use fearless_simd::prelude::*;
use fearless_simd::{i16x32, i32x16};

use crate::Fx;
use crate::num::word::{Which, Wide, Word};
use crate::rules::{MAX_PLAYERS, TeamId};

pub(crate) const LANES: usize = 16;
pub(super) const QUANTUM_BITS: u32 = 8;
/// Bodies touch and push at this resolution.
pub(crate) const QUANTA_PER_CELL: i32 = 1 << QUANTUM_BITS;
pub(crate) const QUANTUM: Fx = Fx::from_bits(1 << (32 - QUANTUM_BITS));
/// A wider body pushes as if it had this radius, which keeps differences within 16 bits.
const MAX_RADIUS: Fx = Fx::from_int(16);
pub(crate) const MAX_RADIUS_QUANTA: usize = (MAX_RADIUS.to_int() * QUANTA_PER_CELL) as usize;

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
#[derive(Clone, Copy, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct Spot(pub i32);

/// A body's radius in quanta, its team, its footing, its layer and its stance, in one word.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct Body(pub i32);

/// Several of those.
#[derive(Clone, Copy)]
pub(crate) struct Bodies<S: Simd>(pub(super) Wide<S>);

/// What a body is doing, as far as its neighbours can feel.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Stance {
    Resting,
    /// It stands, and nothing pushes it.
    Anchored,
    /// Walking to a point.
    Travelling,
    /// Walking to an entity.
    Chasing,
}

/// What can and cannot move a body.
#[derive(Clone, Copy, Default)]
pub(crate) struct Footing {
    /// It neither walks nor is pushed.
    pub is_immobile: bool,
    /// It is not pushed.
    pub is_anchored: bool,
    pub meets_walls: bool,
}

/// Bodies push only those of their own layer.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Layer {
    /// It pushes nobody.
    Ghost = 0,
    Ground = 4,
    Air = 8,
}

#[inline]
pub(crate) fn team_bit(team: Option<TeamId>) -> u32 {
    1 << team_number(team)
}

#[inline]
fn team_number(team: Option<TeamId>) -> i32 {
    team.map_or(MAX_PLAYERS as i32, |team| team.0.into())
}

#[inline(always)]
pub(super) fn quantize(value: Fx) -> i32 {
    quantize_raw(value.to_bits()) as i32
}

/// Rounds ties to even, the one rule that a mirrored map rounds alike.
#[inline(always)]
pub(super) fn quantize_raw<N: Word>(bits: N) -> N {
    const DROPPED: u32 = 32 - QUANTUM_BITS;
    (bits + ((1i64 << (DROPPED - 1)) - 1) + (bits >> DROPPED & 1i64)) >> DROPPED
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
    /// How many values [`Self::pairing`] has.
    pub const PAIRINGS: usize = 512;
    /// Stands in the lanes past the last body: nothing moves it.
    pub(super) const FILLER: Self = Self(Self::ANCHORED | Stance::Anchored as i32);

    const IMMOBILE: i32 = 16;
    const ANCHORED: i32 = 32;
    const MEETS_WALLS: i32 = 64;

    /// One that stands.
    #[inline]
    pub fn new(radius: Fx, layer: Layer, footing: Footing, team: Option<TeamId>) -> Self {
        let radius = quantize(radius.clamp(Fx::ZERO, MAX_RADIUS));
        let layer = if radius == 0 { Layer::Ghost } else { layer };
        // A ghost takes no room, so a large one widens nobody's search.
        let radius = if layer == Layer::Ghost { 0 } else { radius };
        let footing = (i32::from(footing.is_immobile) * Self::IMMOBILE)
            | (i32::from(footing.is_anchored) * Self::ANCHORED)
            | (i32::from(footing.meets_walls) * Self::MEETS_WALLS);
        Self(radius << 16 | team_number(team) << 8 | footing | layer as i32)
            .with_stance(Stance::Resting)
    }

    #[inline(always)]
    pub fn radius(self) -> i32 {
        self.0 >> 16
    }

    /// In cells, to the nearest quantum.
    #[inline(always)]
    pub fn rounded_radius(self) -> Fx {
        Fx::from_bits(i64::from(self.radius()) * QUANTUM.to_bits())
    }

    #[inline(always)]
    pub fn meets_walls(self) -> bool {
        self.0 & Self::MEETS_WALLS != 0
    }

    #[inline(always)]
    pub fn is_allied_with(self, other: Self) -> bool {
        (self.0 ^ other.0) & 0xFF00 == 0
    }

    #[inline(always)]
    pub fn gives_way_to(self, other: Self) -> bool {
        self.stance() == Stance::Resting && self.is_allied_with(other)
    }

    #[inline(always)]
    pub const fn stance(self) -> Stance {
        match self.0 & 3 {
            0 => Stance::Resting,
            1 => Stance::Anchored,
            2 => Stance::Travelling,
            _ => Stance::Chasing,
        }
    }

    /// As far as its footing allows.
    #[inline]
    pub fn with_stance(self, stance: Stance) -> Self {
        let is_fixed = self.0 & Self::IMMOBILE != 0
            || self.0 & Self::ANCHORED != 0 && stance == Stance::Resting;
        let stance = if is_fixed { Stance::Anchored } else { stance };
        Self(self.0 & !3 | stance as i32)
    }

    #[inline(always)]
    pub fn is_walking(self) -> bool {
        self.0 & Stance::Travelling as i32 != 0
    }

    #[inline(always)]
    pub const fn collides_with(self, other: Self) -> bool {
        self.0 & other.0 & (Layer::Ground as i32 | Layer::Air as i32) != 0
    }

    /// Both stances and layers, and whether the two are allied, as an index into a table.
    #[inline(always)]
    pub fn pairing(self, other: Self) -> usize {
        (self.0 & 15 | (other.0 & 15) << 4 | i32::from(self.is_allied_with(other)) << 8) as usize
    }

    /// `None` for two that do not collide.
    pub const fn unpair(pairing: usize) -> Option<(Stance, Stance, bool)> {
        let (own, other) = (Self(pairing as i32), Self(pairing as i32 >> 4));
        if own.collides_with(other) {
            Some((own.stance(), other.stance(), pairing >= 256))
        } else {
            None
        }
    }

    /// Past the last team for a body of none.
    #[inline(always)]
    pub fn team(self) -> u32 {
        (self.0 >> 8 & 31) as u32
    }

    #[inline]
    pub(super) fn team_bit(self) -> u32 {
        1 << self.team()
    }
}

impl<S: Simd> Bodies<S> {
    #[inline(always)]
    pub fn radii(self) -> Wide<S> {
        self.0 >> 16
    }

    #[inline(always)]
    pub fn have(self, stance: Stance) -> Which<S> {
        (self.0 & 3).simd_eq(stance as i64)
    }

    #[inline(always)]
    pub fn are_walking(self) -> Which<S> {
        self.have_bit(Stance::Travelling as i32)
    }

    #[inline(always)]
    pub fn are_anchored(self) -> Which<S> {
        self.have_bit(Body::ANCHORED)
    }

    #[inline(always)]
    pub fn meet_walls(self) -> Which<S> {
        self.have_bit(Body::MEETS_WALLS)
    }

    #[inline(always)]
    fn have_bit(self, bit: i32) -> Which<S> {
        (self.0 & i64::from(bit)).simd_ne(0)
    }
}
