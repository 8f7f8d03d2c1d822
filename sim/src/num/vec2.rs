//! Points and directions on the map, in cells.

use std::fmt;
use std::ops::{Add, AddAssign, Div, Mul, Neg, Sub};

use bytemuck::{Pod, Zeroable};
use serde::{Deserialize, Serialize};

use super::fx::{Fx, divide_rounded, shift_rounded};

/// A range check forgives this much, so that a decimal distance on the edge counts as inside.
const HALF_A_MILLIONTH: i64 = 2147;

/// A point or a direction.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Pod, Zeroable, Serialize, Deserialize,
)]
#[repr(C)]
pub struct Vec2 {
    /// Grows to the right.
    pub x: Fx,
    /// Grows downward.
    pub y: Fx,
}

impl Vec2 {
    /// The origin.
    pub const ZERO: Self = Self { x: Fx::ZERO, y: Fx::ZERO };

    /// From `Fx` or whole numbers.
    pub fn new(x: impl Into<Fx>, y: impl Into<Fx>) -> Self {
        Self { x: x.into(), y: y.into() }
    }

    /// The unit vector at `radians` from the x axis, turning toward the y axis.
    pub fn from_angle(radians: Fx) -> Self {
        Self { x: radians.cos(), y: radians.sin() }
    }

    /// The angle from the x axis, in `-π..=π`.
    pub fn angle(self) -> Fx {
        self.y.atan2(self.x)
    }

    /// The exact squared length in Q64.64, which cannot overflow.
    #[inline]
    pub fn length_squared(self) -> u128 {
        let square = |value: Fx| i128::from(value.to_bits()).pow(2) as u128;
        square(self.x) + square(self.y)
    }

    /// The length, rounded down.
    pub fn length(self) -> Fx {
        Fx::saturating_from_bits(self.length_squared().isqrt() as i128)
    }

    /// Whether the length is at most `range`, to the nearest millionth.
    #[inline]
    pub fn is_within(self, range: Fx) -> bool {
        let range = range.to_bits().saturating_add(HALF_A_MILLIONTH);
        range >= 0 && self.length_squared() <= i128::from(range).pow(2) as u128
    }

    /// The same direction at another length. The zero vector stays zero.
    pub fn with_length(self, length: Fx) -> Self {
        let from = self.length_squared().isqrt().max(1) as i128;
        self.map(|value| {
            Fx::saturating_from_bits(divide_rounded(wide_product(value, length), from))
        })
    }

    /// The dot product.
    pub fn dot(self, other: Self) -> Fx {
        let halves = wide_product(self.x, other.x) / 2 + wide_product(self.y, other.y) / 2;
        Fx::saturating_from_bits(shift_rounded(halves, 31))
    }

    /// This vector turned a quarter turn, from the x axis toward the y axis.
    pub fn perpendicular(self) -> Self {
        Self { x: -self.y, y: self.x }
    }

    fn map(self, change: impl Fn(Fx) -> Fx) -> Self {
        Self { x: change(self.x), y: change(self.y) }
    }
}

fn wide_product(a: Fx, b: Fx) -> i128 {
    i128::from(a.to_bits()) * i128::from(b.to_bits())
}

impl Add for Vec2 {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y }
    }
}

impl AddAssign for Vec2 {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sub for Vec2 {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y }
    }
}

impl Neg for Vec2 {
    type Output = Self;
    fn neg(self) -> Self {
        self.map(Neg::neg)
    }
}

impl Mul<Fx> for Vec2 {
    type Output = Self;
    fn mul(self, factor: Fx) -> Self {
        self.map(|value| value * factor)
    }
}

impl Div<Fx> for Vec2 {
    type Output = Self;
    fn div(self, divisor: Fx) -> Self {
        self.map(|value| value / divisor)
    }
}

impl fmt::Display for Vec2 {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.x, self.y)
    }
}
