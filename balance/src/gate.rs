//! Gates: bounds that a figure must be shown to keep.
//!
//! A gate is decided by its figure's interval and nothing else, so it is wrong only when that
//! interval misses the truth.

use serde::Serialize;

/// What the games say of a gate, or of a whole plan. A later verdict outweighs an earlier one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    /// The whole interval is within the bounds.
    Pass,
    /// The interval straddles a bound: more games are needed.
    Inconclusive,
    /// The whole interval is outside the bounds.
    Fail,
}

#[derive(Clone, Copy)]
pub(crate) struct Gate {
    /// The figure's place among its case's columns.
    pub column: usize,
    pub min: Option<f64>,
    pub max: Option<f64>,
}

impl Verdict {
    /// Of an interval against these bounds, which are themselves allowed.
    pub fn of(interval: Option<[f64; 2]>, min: Option<f64>, max: Option<f64>) -> Self {
        let (min, max) = (min.unwrap_or(f64::NEG_INFINITY), max.unwrap_or(f64::INFINITY));
        match interval {
            Some([low, high]) if min <= low && high <= max => Self::Pass,
            Some([low, high]) if high < min || max < low => Self::Fail,
            _ => Self::Inconclusive,
        }
    }

    /// `pass`, `inconclusive` or `fail`.
    pub fn word(self) -> &'static str {
        ["pass", "inconclusive", "fail"][self as usize]
    }
}
