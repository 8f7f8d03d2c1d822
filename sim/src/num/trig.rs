//! Trigonometry in radians, by series in Q4.60. Results are within one unit in the last place.

use super::fx::{Fx, shift_rounded};

const WORKING_BITS: u32 = 60;
const ONE: i128 = 1 << WORKING_BITS;
const HALF_PI: i128 = 0x1921_FB54_442D_1847;
/// 2/π in Q0.64, and the 32 bits after those: the largest angles need them.
const TWO_OVER_PI: (i128, i128) = (0xA2F9_836E_4E44_1529, 0xFC27_57D1);

impl Fx {
    /// π.
    pub const PI: Self = Self::lit("3.14159265358979323846");

    /// Degrees to radians.
    pub fn to_radians(self) -> Self {
        Self::saturating_from_bits(shift_rounded(
            i128::from(self.to_bits()) * (HALF_PI / 90),
            WORKING_BITS,
        ))
    }

    /// The sine.
    pub fn sin(self) -> Self {
        let sine = sine_of_quarter_turns(quarter_turns(self));
        if self < Self::ZERO { -sine } else { sine }
    }

    /// The cosine.
    pub fn cos(self) -> Self {
        sine_of_quarter_turns(quarter_turns(self) + ONE)
    }

    /// The angle of the point `(x, self)` from the x axis, in `-π..=π`; 0 at the origin.
    pub fn atan2(self, x: Self) -> Self {
        let (rise, run) = (i128::from(self.to_bits()).abs(), i128::from(x.to_bits()).abs());
        let mut angle = arctangent((rise.min(run) << WORKING_BITS) / rise.max(run).max(1));
        if rise > run {
            angle = HALF_PI - angle;
        }
        if x < Self::ZERO {
            angle = 2 * HALF_PI - angle;
        }
        narrow(if self < Self::ZERO { -angle } else { angle })
    }
}

fn narrow(working: i128) -> Fx {
    Fx::saturating_from_bits(shift_rounded(working, WORKING_BITS - 32))
}

fn times(a: i128, b: i128) -> i128 {
    shift_rounded(a * b, WORKING_BITS)
}

/// The size of an angle in quarter turns.
fn quarter_turns(radians: Fx) -> i128 {
    let size = i128::from(radians.abs().to_bits());
    (size * TWO_OVER_PI.0 + ((size * TWO_OVER_PI.1) >> 32)) >> (96 - WORKING_BITS)
}

fn sine_of_quarter_turns(turns: i128) -> Fx {
    let (quadrant, part) = (turns >> WORKING_BITS & 3, turns & (ONE - 1));
    let angle = times(if quadrant % 2 == 0 { part } else { ONE - part }, HALF_PI);
    let square = times(angle, angle);
    let series = (1..=9).rev().fold(ONE, |tail, k: i64| {
        ONE - i128::from(times(square, tail) as i64 / (2 * k * (2 * k + 1)))
    });
    let sine = narrow(times(angle, series));
    if quadrant < 2 { sine } else { -sine }
}

/// For a ratio in `0..=1`.
fn arctangent(ratio: i128) -> i128 {
    // The series converges slowly near 1, so measure large ratios from 45 degrees.
    let (start, ratio) = if ratio > ONE * 2 / 5 {
        (HALF_PI / 2, ((ratio - ONE) << WORKING_BITS) / (ratio + ONE))
    } else {
        (0, ratio)
    };
    let square = times(ratio, ratio);
    let series = (0..16)
        .rev()
        .fold(0, |tail, k: i64| i128::from(ONE as i64 / (2 * k + 1)) - times(square, tail));
    start + times(ratio, series)
}
