//! Seeded random streams: the UGAS profile `ugas-pcg32-v1`.

use bytemuck::{Pod, Zeroable};

use super::fx::Fx;

const MULTIPLIER: u64 = 6_364_136_223_846_793_005;

/// A PCG XSH-RR 64/32 stream. It is plain data, so it can live in a column.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Pcg32 {
    pub(crate) state: u64,
    pub(crate) increment: u64,
    pub(crate) draws: u64,
}

impl Pcg32 {
    /// Starts one of the independent streams that `seed` has.
    pub fn new(seed: u64, stream: u64) -> Self {
        let increment = stream << 1 | 1;
        let state = increment.wrapping_add(seed).wrapping_mul(MULTIPLIER).wrapping_add(increment);
        Self { state, increment, draws: 0 }
    }

    /// Starts a stream for one of many neighbouring keys. Streams that differ only in their
    /// number begin alike, so the key is stirred into the seed as well.
    pub fn for_key(seed: u64, key: u64) -> Self {
        Self::new(scramble(seed ^ scramble(key)), key)
    }

    /// How many words have been drawn.
    pub fn draws(&self) -> u64 {
        self.draws
    }

    /// The next 32 bits.
    pub fn next_word(&mut self) -> u32 {
        let old = self.state;
        self.state = old.wrapping_mul(MULTIPLIER).wrapping_add(self.increment);
        self.draws = self.draws.wrapping_add(1);
        (((old >> 18 ^ old) >> 27) as u32).rotate_right((old >> 59) as u32)
    }

    /// A number in `0..1`, in steps of 2^-24.
    pub fn next_fraction(&mut self) -> Fx {
        Fx::from_bits((self.next_word() & 0xFFFF_FF00).into())
    }

    /// An unbiased whole number in `min..max`. Gives `None`, and draws nothing, unless
    /// `-2^31 <= min < max <= 2^31`.
    pub fn next_int(&mut self, min: i64, max: i64) -> Option<i32> {
        if min < -(1 << 31) || min >= max || max > 1 << 31 {
            return None;
        }
        let span = max - min;
        let biased_below = (1 << 32) % span;
        loop {
            let word = i64::from(self.next_word());
            if word >= biased_below {
                return Some((min + word % span) as i32);
            }
        }
    }
}

/// A one-to-one mix in which every input bit reaches every output bit (SplitMix64's finalizer).
pub(crate) fn scramble(bits: u64) -> u64 {
    let bits = (bits ^ bits >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let bits = (bits ^ bits >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    bits ^ bits >> 31
}
