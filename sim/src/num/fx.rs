//! The Q32.32 number.
//!
//! Invariant: every operation commutes with negation, so no direction is favoured. Products and
//! quotients round to nearest with ties away from zero, and overflow saturates at `±MAX`.

use std::fmt;
use std::iter::Sum;
use std::ops::{Add, AddAssign, Div, Mul, Neg, Rem, Sub, SubAssign};
use std::str::FromStr;

use bytemuck::{Pod, Zeroable};
use fixed::types::I32F32;
use serde::{Deserialize, Serialize};

/// A signed fixed-point number with 32 whole and 32 fractional bits.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Pod, Zeroable)]
#[repr(transparent)]
pub struct Fx(I32F32);

/// Text that is not a decimal number in range.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("`{0}` is not a decimal number between -2147483647 and 2147483647")]
pub struct ParseFxError(String);

impl Fx {
    /// 0.
    pub const ZERO: Self = Self::from_bits(0);
    /// 0.5.
    pub const HALF: Self = Self::from_bits(1 << 31);
    /// 1.
    pub const ONE: Self = Self::from_int(1);
    /// The largest value, a little under 2^31.
    pub const MAX: Self = Self::from_bits(i64::MAX);
    /// `-MAX`.
    pub const MIN: Self = Self::from_bits(-i64::MAX);

    /// The number whose value is `bits / 2^32`.
    pub const fn from_bits(bits: i64) -> Self {
        Self(I32F32::from_bits(bits))
    }

    /// The value times 2^32.
    pub const fn to_bits(self) -> i64 {
        self.0.to_bits()
    }

    /// A whole number.
    pub const fn from_int(whole: i32) -> Self {
        Self::from_bits((whole as i64) << 32)
    }

    /// A decimal literal, for constants.
    ///
    /// # Panics
    /// If `text` is not a number in range; in a `const`, at compile time.
    pub const fn lit(text: &str) -> Self {
        Self(I32F32::lit(text))
    }

    /// The wrapped number, whose `to_num` gives a renderer its floats.
    pub const fn to_fixed(self) -> I32F32 {
        self.0
    }

    /// The largest whole number that is not above this one.
    pub const fn to_int(self) -> i32 {
        (self.to_bits() >> 32) as i32
    }

    /// The magnitude.
    pub const fn abs(self) -> Self {
        Self(self.0.saturating_abs())
    }

    /// Rounds down to a whole number.
    pub fn floor(self) -> Self {
        Self(self.0.floor()).max(Self::MIN)
    }

    /// Rounds up to a whole number.
    pub fn ceil(self) -> Self {
        -(-self).floor()
    }

    /// Rounds to the nearest whole number, ties away from zero.
    pub fn round(self) -> Self {
        Self(self.0.saturating_round()).max(Self::MIN)
    }

    /// The square root, rounded down; 0 for a negative number.
    pub fn sqrt(self) -> Self {
        Self::from_bits(((self.to_bits().max(0) as u128) << 32).isqrt() as i64)
    }

    #[inline]
    pub(crate) fn saturating_from_bits(bits: i128) -> Self {
        Self::from_bits(bits.clamp(-i64::MAX as i128, i64::MAX as i128) as i64)
    }
}

/// `value / 2^shift`, to nearest with ties away from zero.
#[inline]
pub(crate) const fn shift_rounded(value: i128, shift: u32) -> i128 {
    (value + (1 << (shift - 1)) + (value >> 127)) >> shift
}

/// `dividend / divisor`, to nearest with ties away from zero.
#[inline]
pub(crate) const fn divide_rounded(dividend: i128, divisor: i128) -> i128 {
    let size = (dividend.unsigned_abs() + divisor.unsigned_abs() / 2) / divisor.unsigned_abs();
    if (dividend < 0) == (divisor < 0) { size as i128 } else { -(size as i128) }
}

impl Add for Fx {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0)).max(Self::MIN)
    }
}

impl Sub for Fx {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0)).max(Self::MIN)
    }
}

impl Neg for Fx {
    type Output = Self;
    #[inline]
    fn neg(self) -> Self {
        Self(self.0.saturating_neg())
    }
}

impl Mul for Fx {
    type Output = Self;
    #[inline]
    fn mul(self, other: Self) -> Self {
        Self::saturating_from_bits(shift_rounded(self.0.wide_mul(other.0).to_bits(), 32))
    }
}

/// Dividing by zero saturates with the dividend's sign, and `0 / 0` is 0.
impl Div for Fx {
    type Output = Self;
    #[inline]
    fn div(self, other: Self) -> Self {
        match other.to_bits() {
            0 => Self::from_bits(self.to_bits().signum() * i64::MAX),
            divisor => Self::saturating_from_bits(divide_rounded(
                i128::from(self.to_bits()) << 32,
                divisor.into(),
            )),
        }
    }
}

/// The remainder has the dividend's sign, and is 0 for a zero divisor.
impl Rem for Fx {
    type Output = Self;
    fn rem(self, other: Self) -> Self {
        Self(self.0.checked_rem(other.0).unwrap_or_default())
    }
}

impl AddAssign for Fx {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Fx {
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl Sum for Fx {
    fn sum<I: Iterator<Item = Self>>(values: I) -> Self {
        values.fold(Self::ZERO, Add::add)
    }
}

impl From<i32> for Fx {
    fn from(whole: i32) -> Self {
        Self::from_int(whole)
    }
}

impl FromStr for Fx {
    type Err = ParseFxError;

    /// Reads a decimal, with an optional exponent, to the nearest value.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let value = I32F32::from_str(text).ok().map(Self).filter(|&value| value >= Self::MIN);
        value.ok_or_else(|| ParseFxError(text.to_owned()))
    }
}

/// Prints the shortest decimal that reads back as the same bits.
impl fmt::Display for Fx {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl fmt::Debug for Fx {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Serialize for Fx {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.to_bits().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Fx {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        i64::deserialize(deserializer).map(Self::from_bits)
    }
}
