//! A short vector in raw `Fx` units, for the arithmetic that every walker needs in every tick.
//!
//! Nothing here can overflow within a map, so nothing saturates. Divisions truncate toward zero,
//! which favours no direction.

use std::ops::{Add, AddAssign, Neg, Sub};

use crate::num::inverse_root::InverseRoot;
use crate::{Fx, Vec2};

/// The length of a [`Direction`].
const UNIT: i64 = 1 << 24;
/// Dropped from a map's diagonal, these bits leave room to square it.
const DROPPED_BITS: u32 = 14;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Offset {
    pub x: i64,
    pub y: i64,
}

/// A vector of length one, or the zero vector.
#[derive(Clone, Copy, Default)]
pub(super) struct Direction(Offset);

impl Offset {
    pub const ZERO: Self = Self { x: 0, y: 0 };

    #[inline(always)]
    pub fn between(from: Vec2, to: Vec2) -> Self {
        Self { x: to.x.to_bits() - from.x.to_bits(), y: to.y.to_bits() - from.y.to_bits() }
    }

    #[inline(always)]
    pub fn added_to(self, point: Vec2) -> Vec2 {
        Vec2 {
            x: Fx::from_bits(point.x.to_bits() + self.x),
            y: Fx::from_bits(point.y.to_bits() + self.y),
        }
    }

    /// Its direction and length.
    #[inline(always)]
    pub fn polar(self) -> (Direction, i64) {
        let (x, y) = (self.x / (1 << DROPPED_BITS), self.y / (1 << DROPPED_BITS));
        let squared = (x * x + y * y) as u64;
        let inverse = InverseRoot::of(squared);
        let shift = inverse.shift - UNIT.trailing_zeros();
        let unit = |axis: i64| {
            let product = axis * inverse.scale as i64;
            (product + ((product >> 63) & ((1 << shift) - 1))) >> shift
        };
        let direction = Direction(Self { x: unit(x), y: unit(y) });
        (
            direction,
            (direction.0.x * x + direction.0.y * y) >> (UNIT.trailing_zeros() - DROPPED_BITS),
        )
    }

    /// Whether it goes backward at all, as seen along a direction.
    #[inline(always)]
    pub fn leans_against(self, direction: Direction) -> bool {
        self.x / (1 << DROPPED_BITS) * direction.0.x + self.y / (1 << DROPPED_BITS) * direction.0.y
            < 0
    }

    /// How far it goes in a direction. It must be under 128 cells long.
    #[inline(always)]
    pub fn along(self, direction: Direction) -> i64 {
        (self.x * direction.0.x + self.y * direction.0.y) / UNIT
    }
}

impl Direction {
    /// `length` must be under 128 cells.
    #[inline(always)]
    pub fn times(self, length: i64) -> Offset {
        Offset { x: self.0.x * length / UNIT, y: self.0.y * length / UNIT }
    }

    #[inline(always)]
    pub fn to_vec2(self) -> Vec2 {
        self.times(Fx::ONE.to_bits()).added_to(Vec2::ZERO)
    }

    /// A quarter turn, from the x axis toward the y axis.
    #[inline(always)]
    pub fn perpendicular(self) -> Self {
        Self(Offset { x: -self.0.y, y: self.0.x })
    }
}

impl Add for Offset {
    type Output = Self;
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y }
    }
}

impl AddAssign for Offset {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sub for Offset {
    type Output = Self;
    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        self + -other
    }
}

impl Neg for Offset {
    type Output = Self;
    #[inline(always)]
    fn neg(self) -> Self {
        Self { x: -self.x, y: -self.y }
    }
}
