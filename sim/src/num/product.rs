//! A product of many factors, kept as a sum of logarithms.
//!
//! Invariant: the sum is exact, so factors can come and go in any order, and no part of the product
//! overflows or vanishes on its own. Each factor adds an error of a few parts in 10^18.

use super::decimal::Decimal;

/// The fractional bits of a logarithm.
const BITS: u32 = 60;
/// In units of `2^-64`.
const LN_2: u128 = 0xB172_17F7_D1CF_79AB;
const LOG_OF_ONE: i128 = log2(Decimal::ONE.trillionths() as u128);
/// Trillionths of this many bits are far beyond any `Fx`.
const MOST_BITS: i128 = 88;

#[derive(Clone, Copy, Default)]
pub(crate) struct Product {
    /// How many factors there are.
    pub count: i32,
    zeros: i32,
    negatives: i32,
    log: i128,
}

impl Product {
    /// Takes a factor in `times` times, or with a negative number out.
    pub fn with(self, factor: Decimal, times: i32) -> Self {
        let factor = factor.trillionths();
        Self {
            count: self.count + times,
            zeros: self.zeros + times * i32::from(factor == 0),
            negatives: self.negatives + times * i32::from(factor < 0),
            log: self.log + i128::from(times) * (log2(factor.unsigned_abs().max(1)) - LOG_OF_ONE),
        }
    }

    pub fn value(self) -> Decimal {
        let log = self.log + LOG_OF_ONE;
        if self.zeros > 0 || log < 0 {
            return Decimal::default();
        }
        let (whole, power) = ((log >> BITS).min(MOST_BITS), exp2(log as u128 % (1 << BITS)));
        let size = if whole < 63 { power >> (63 - whole) } else { power << (whole - 63) } as i128;
        Decimal::from_trillionths(if self.negatives % 2 == 0 { size } else { -size })
    }
}

/// Each squaring shifts the next bit of the logarithm into view.
const fn log2(number: u128) -> i128 {
    let (mut log, mut rest) = (number.ilog2() as i128, number << number.leading_zeros() >> 64);
    let mut bits = 0;
    while bits < BITS {
        let is_past_two = (rest * rest) >> 127;
        rest = (rest * rest) >> (63 + is_past_two);
        log = log << 1 | is_past_two as i128;
        bits += 1;
    }
    log
}

/// Two to a fraction's power, in units of `2^-63`, by the exponential series.
fn exp2(fraction: u128) -> u128 {
    let exponent = (fraction * LN_2) >> BITS;
    (1..=20).rev().fold(1 << 63, |sum, term| (1 << 63) + ((sum * exponent) >> 64) / term)
}

#[test]
fn thousands_of_factors_that_cancel_leave_the_millionths_right() {
    use crate::Fx;
    let [half, two, minus] = ["0.5", "2", "-1.25"].map(|text| Decimal::from(Fx::lit(text)));
    let start = Product::default().with(Fx::lit("123456.789012").snap().into(), 1);
    let even = start.with(half, 8000).with(two, 8000);
    assert_eq!(even.value().snap().to_millionths(), 123_456_789_012);
    assert_eq!(even.with(minus, 3).value().snap().to_millionths(), -241_126_541_039);
    assert_eq!(even.with(Decimal::default(), 1).value().snap(), Fx::ZERO);
    assert_eq!(even.with(half, -8000).value().snap(), Fx::MAX);
    assert_eq!(even.with(two, -8000).value().snap(), Fx::ZERO);
}
