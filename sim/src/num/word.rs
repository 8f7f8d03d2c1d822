//! Lets arithmetic be written once, for a whole number and for a vector of them.

use std::ops::{Add, BitAnd, BitOr, Mul, Neg, Shl, Shr, Sub};

use fearless_simd::prelude::*;
use fearless_simd::{i64x8, mask64x8};

/// How many numbers a [`Wide`] holds.
pub(crate) const WIDTH: usize = 8;

pub(crate) type Wide<S> = i64x8<S>;
/// A truth for each number of a [`Wide`].
pub(crate) type Which<S> = mask64x8<S>;

/// An `i64` or a [`Wide`].
pub(crate) trait Word:
    Copy
    + Neg<Output = Self>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + BitOr<Output = Self>
    + Add<i64, Output = Self>
    + Mul<i64, Output = Self>
    + BitAnd<i64, Output = Self>
    + BitOr<i64, Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    fn top_zeros(self) -> Self;

    /// Multiplies by `2^bits`.
    fn grown(self, bits: Self) -> Self;

    /// Divides by `2^bits`, toward zero, which favours no direction.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn shrunk(self, bits: u32) -> Self {
        (self + (self >> 63 & ((1i64 << bits) - 1))) >> bits
    }

    /// `2^60 / sqrt(self)` for a number in `2^60..2^62`: never less, and under 30 parts in a
    /// billion more. For 0 it is of no use, but does not overflow.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn inverse_root(self) -> Self {
        // A cubic that is within 1%, in units of 2^-30. Each of Newton's steps squares the error.
        const CUBIC: [i64; 4] = [-20_456_385, 209_053_109, -793_379_889, 1_670_971_125];
        let square = self >> 31;
        let mut root = ((square * CUBIC[0]) >> 29) + CUBIC[1];
        root = ((root * square) >> 29) + CUBIC[2];
        root = ((root * square) >> 29) + CUBIC[3];
        for _ in 0..2 {
            let one = (((root * root) >> 30) * square) >> 29;
            root = (root * (-one + (3i64 << 30))) >> 31;
        }
        root + 12i64
    }
}

impl Word for i64 {
    #[inline(always)]
    fn top_zeros(self) -> Self {
        self.leading_zeros().into()
    }

    #[inline(always)]
    fn grown(self, bits: Self) -> Self {
        self << bits
    }
}

impl<S: Simd> Word for Wide<S> {
    #[inline(always)]
    fn top_zeros(self) -> Self {
        Self::from_fn(self.simd, |lane| self[lane].top_zeros())
    }

    #[inline(always)]
    fn grown(self, bits: Self) -> Self {
        self << bits
    }
}

#[test]
fn an_inverse_root_errs_only_upward_and_barely() {
    let mut random = crate::Pcg32::new(1, 0);
    let rolls = std::iter::repeat_with(|| i64::from(random.next_word()) * (3 << 28) + (1 << 60));
    for square in rolls.take(100_000).chain([1 << 60, (1 << 62) - 1]) {
        let one = (i128::from(square.inverse_root()).pow(2) * i128::from(square)) >> 80;
        assert!((0..(60 << 40) / 1_000_000_000).contains(&(one - (1 << 40))), "{square}");
    }
}
