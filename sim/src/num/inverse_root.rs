//! `1 / sqrt(n)` without a division, for the loops that normalise a vector for every unit.

/// Steps of the table for each doubling of its argument.
const STEP_BITS: u32 = 8;
const FIRST: usize = 1 << STEP_BITS;

/// `2^31 / sqrt(x)` for `x` in `1..=4`.
static TABLE: [u32; 3 * FIRST + 1] = {
    let mut table = [0; 3 * FIRST + 1];
    let mut step = 0;
    while step < table.len() {
        table[step] = ((1u128 << (62 + STEP_BITS)) / (FIRST + step) as u128).isqrt() as u32;
        step += 1;
    }
    table
};

/// `1 / sqrt(n)` as `scale / 2^shift`, good to two parts in a million.
#[derive(Clone, Copy)]
pub(crate) struct InverseRoot {
    /// In `2^30..=2^31`.
    pub scale: u64,
    /// In `31..=62`.
    pub shift: u32,
}

impl InverseRoot {
    /// Takes 0 for 1.
    #[inline(always)]
    pub fn of(n: u64) -> Self {
        let n = n.max(1);
        let zeros = n.leading_zeros() & !1;
        let normal = n << zeros;
        let step = (normal >> (62 - STEP_BITS)) as usize - FIRST;
        let between = normal >> (46 - STEP_BITS) & 0xFFFF;
        let (high, low) = (u64::from(TABLE[step]), u64::from(TABLE[step + 1]));
        Self { scale: high - (((high - low) * between) >> 16), shift: 62 - zeros / 2 }
    }

    /// `value / sqrt(n)`, rounded down.
    #[inline(always)]
    pub fn divide(self, value: u64) -> u64 {
        ((u128::from(value) * u128::from(self.scale)) >> (self.shift & 63)) as u64
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Pcg32;

    #[test]
    fn it_is_within_two_parts_in_a_million_at_every_size() {
        let mut random = Pcg32::new(1, 0);
        for round in 0..64_000 {
            let word = u64::from(random.next_word()) << 32 | u64::from(random.next_word());
            let n = (word >> (round % 64)).max(1);
            let root = InverseRoot::of(n);
            let one = (u128::from(root.scale).pow(2) * u128::from(n)) >> (2 * root.shift - 40);
            assert!(one.abs_diff(1 << 40) < (1 << 40) / 250_000, "{n}");
        }
    }
}
