//! A short vector in raw `Fx` units, for the arithmetic that every walker needs in every tick.
//!
//! Nothing here can overflow within a map, so nothing saturates.

use std::ops::{Add, Sub};

use fearless_simd::prelude::*;

use crate::num::word::{WIDTH, Which, Wide, Word};
use crate::{Fx, Vec2};

/// A [`Direction`] has length `2^UNIT_BITS`.
const UNIT_BITS: u32 = 24;
/// Dropped from a map's diagonal, these bits leave room to square it.
const DROPPED_BITS: u32 = 14;

/// One vector, or with a [`Wide`] several.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Offset<N = i64> {
    pub x: N,
    pub y: N,
}

/// A vector of length one, or the zero vector.
#[derive(Clone, Copy, Default)]
pub(super) struct Direction<N = i64>(Offset<N>);

/// Several vectors in memory.
pub(super) type Offsets = Offset<[i64; WIDTH]>;

impl Offset {
    #[inline(always)]
    pub fn between(from: Vec2, to: Vec2) -> Self {
        Self::from(to) - Self::from(from)
    }

    #[inline(always)]
    pub fn to_vec2(self) -> Vec2 {
        Vec2 { x: Fx::from_bits(self.x), y: Fx::from_bits(self.y) }
    }

    /// Whether the two are more than 120 degrees apart.
    #[inline(always)]
    pub fn opposes(self, other: Self) -> bool {
        let (a, b) = (self.shrunk(DROPPED_BITS), other.shrunk(DROPPED_BITS));
        let dot = i128::from(a.dot(b));
        dot < 0 && 4 * dot * dot > i128::from(a.dot(a)) * i128::from(b.dot(b))
    }
}

impl<N: Word> Offset<N> {
    /// Its direction and length. Along an axis both are exact, but for the dropped bits.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn polar(self) -> (Direction<N>, N) {
        let short = self.shrunk(DROPPED_BITS);
        let squared = short.dot(short);
        // Doubles it until it is between 2^30 and 2^31 long.
        let bits = ((squared | 1i64).top_zeros() + -2i64) >> 1;
        let long = Self { x: short.x.grown(bits), y: short.y.grown(bits) };
        let inverse = squared.grown(bits + bits).inverse_root();
        let unit = long.times(inverse).shrunk(60 - UNIT_BITS);
        (Direction(unit), unit.dot(short) >> (UNIT_BITS - DROPPED_BITS))
    }

    /// How far it goes in a direction. It must be under 128 cells long.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn along(self, direction: Direction<N>) -> N {
        self.dot(direction.0).shrunk(UNIT_BITS)
    }

    #[inline(always)]
    pub fn times(self, factor: N) -> Self {
        Self { x: self.x * factor, y: self.y * factor }
    }

    #[inline(always)]
    pub fn shrunk(self, bits: u32) -> Self {
        Self { x: self.x.shrunk(bits), y: self.y.shrunk(bits) }
    }

    #[inline(always)]
    fn dot(self, other: Self) -> N {
        self.x * other.x + self.y * other.y
    }
}

impl Offsets {
    #[inline(always)]
    pub fn set(&mut self, lane: usize, offset: Offset) {
        (self.x[lane], self.y[lane]) = (offset.x, offset.y);
    }

    #[inline(always)]
    pub fn lane(&self, lane: usize) -> Offset {
        Offset { x: self.x[lane], y: self.y[lane] }
    }

    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S) -> Offset<Wide<S>> {
        Offset { x: self.x.simd_into(simd), y: self.y.simd_into(simd) }
    }
}

impl<S: Simd> Offset<Wide<S>> {
    #[inline(always)]
    pub fn store(self) -> Offsets {
        Offset { x: self.x.into(), y: self.y.into() }
    }

    /// Zero in the other lanes.
    #[inline(always)]
    pub fn only(self, which: Which<S>) -> Self {
        let zero = Wide::splat(self.x.simd, 0);
        Self { x: which.select(self.x, zero), y: which.select(self.y, zero) }
    }

    #[inline(always)]
    pub fn is_nonzero(self) -> Which<S> {
        (self.x | self.y).simd_ne(0)
    }
}

impl Direction {
    #[inline(always)]
    pub fn to_vec2(self) -> Vec2 {
        self.times(Fx::ONE.to_bits()).to_vec2()
    }
}

impl<N: Word> Direction<N> {
    /// `length` must be under 128 cells.
    #[inline(always)]
    pub fn times(self, length: N) -> Offset<N> {
        self.0.times(length).shrunk(UNIT_BITS)
    }

    /// At length `2^bits`.
    #[inline(always)]
    pub fn coarse(self, bits: u32) -> Offset<N> {
        self.0.shrunk(UNIT_BITS - bits)
    }

    /// A quarter turn, from the x axis toward the y axis.
    #[inline(always)]
    pub fn perpendicular(self) -> Self {
        Self(Offset { x: -self.0.y, y: self.0.x })
    }
}

impl<S: Simd> Direction<Wide<S>> {
    #[inline(always)]
    pub fn lane(self, lane: usize) -> Direction {
        Direction(self.0.store().lane(lane))
    }
}

impl From<Vec2> for Offset {
    #[inline(always)]
    fn from(point: Vec2) -> Self {
        Self { x: point.x.to_bits(), y: point.y.to_bits() }
    }
}

impl<N: Word> Add for Offset<N> {
    type Output = Self;
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y }
    }
}

impl<N: Word> Sub for Offset<N> {
    type Output = Self;
    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y }
    }
}
