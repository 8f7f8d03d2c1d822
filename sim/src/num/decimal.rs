//! Makes binary numbers agree with the decimals that designers write.
//!
//! Invariant: an attribute's value is always the `Fx` nearest to a whole number of millionths.
//! Such an `Fx` stands for that decimal exactly, so errors never add up to cross a breakpoint.

use super::fx::{Fx, divide_rounded, shift_rounded};

const MILLION: u64 = 1_000_000;
const TRILLION: i128 = 1_000_000_000_000;
const FRACTION: u64 = (1 << 32) - 1;

/// Below this size a binary product is within a tenth of a millionth of the decimal one.
const SMALL_FACTOR: Fx = Fx::from_int(256);

impl Fx {
    /// The nearest whole number of millionths.
    #[inline]
    pub fn snap(self) -> Self {
        if self.to_bits() as u32 == 0 { self } else { Self::from_millionths(self.to_millionths()) }
    }

    /// The value in millionths, to nearest.
    #[inline]
    pub fn to_millionths(self) -> i64 {
        let size = self.to_bits().unsigned_abs();
        let millionths = (size >> 32) * MILLION + (((size & FRACTION) * MILLION + (1 << 31)) >> 32);
        millionths as i64 * self.to_bits().signum()
    }

    /// The number nearest to `millionths / 1,000,000`.
    #[inline]
    pub fn from_millionths(millionths: i64) -> Self {
        let size = millionths.unsigned_abs();
        let fraction = (((size % MILLION) << 32) + MILLION / 2) / MILLION;
        let bits = (i128::from(size / MILLION) << 32) + i128::from(fraction);
        Self::saturating_from_bits(if millionths < 0 { -bits } else { bits })
    }

    /// The product of the two decimals that these numbers stand for. A large factor would
    /// otherwise magnify the other's binary error past a millionth.
    #[inline]
    pub(crate) fn times_decimal(self, other: Self) -> Self {
        if self.abs().max(other.abs()) < SMALL_FACTOR {
            self * other
        } else {
            Decimal::from(self).times(other.into()).to_fx()
        }
    }

    /// The quotient of the two decimals that these numbers stand for.
    #[inline]
    pub(crate) fn over_decimal(self, other: Self) -> Self {
        let millionths = (other.to_bits() as u32 != 0).then(|| other.to_millionths());
        let Some(millionths) = millionths.filter(|&it| Self::from_millionths(it) == other) else {
            return self / other;
        };
        let divisor = i128::from(millionths) * i128::from(MILLION);
        Self::saturating_from_bits(divide_rounded(Decimal::from(self).0 << 32, divisor))
    }
}

/// A count of trillionths: the working precision of the attribute pipeline.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Decimal(i128);

impl Decimal {
    pub const ONE: Self = Self(TRILLION);

    pub const fn from_trillionths(trillionths: i128) -> Self {
        Self(trillionths)
    }

    pub const fn trillionths(self) -> i128 {
        self.0
    }

    /// Exact: a product is below 2^90 and an `Fx` below 2^71, so no sum comes near overflowing.
    pub fn plus(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }

    pub fn minus(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }

    pub fn times(self, other: Self) -> Self {
        Self(divide_rounded(self.0.saturating_mul(other.0), TRILLION))
    }

    /// The nearest millionth.
    pub fn snap(self) -> Fx {
        let millionths = divide_rounded(self.0, MILLION.into());
        Fx::from_millionths(millionths.clamp(i64::MIN.into(), i64::MAX.into()) as i64)
    }

    fn to_fx(self) -> Fx {
        Fx::saturating_from_bits(divide_rounded(self.0 << 32, TRILLION))
    }
}

impl From<Fx> for Decimal {
    #[inline]
    fn from(value: Fx) -> Self {
        if value.to_bits() as u32 == 0 {
            return Self(i128::from(value.to_int()) * TRILLION);
        }
        let millionths = value.to_millionths();
        if Fx::from_millionths(millionths) == value {
            Self(i128::from(millionths) * i128::from(MILLION))
        } else {
            Self(shift_rounded(i128::from(value.to_bits()) * TRILLION, 32))
        }
    }
}
