//! The walls in and around one bucket, packed so that a whole batch can be tested against them.

use fearless_simd::prelude::*;

use super::offset::Offset;
use crate::nav::LEAST_RADIUS;
use crate::num::word::{Which, Wide};
use crate::space::{Bodies, QUANTUM};
use crate::{Fx, World};

/// The cells of a row: the bucket's eight, and one on each side.
const ROW: u32 = 10;
const CELL: i64 = Fx::ONE.to_bits();
/// Fewer bodies are quicker tested one by one.
const BODIES_WORTH_PACKING: usize = 4;

#[derive(Clone, Copy)]
pub(super) struct Site {
    pub bucket: u32,
    corner: [i32; 2],
    /// A bit for each blocked cell. Each word has four of the bucket's rows, and one on each side.
    halves: [i64; 2],
}

impl Site {
    #[inline(always)]
    pub fn of(world: &World, bucket: u32, bodies: usize) -> Self {
        let mut site = Self { bucket, corner: [0; 2], halves: [!0; 2] };
        if !world.navigator().is_bare() && bodies >= BODIES_WORTH_PACKING {
            let [x, y] = world.derived.space.corner(bucket);
            let mut rows = 0u128;
            for y in (y - 1..y + 9).rev() {
                rows =
                    rows << ROW | u128::from(world.navigator().blocked_from(x - 1, y) % (1 << ROW));
            }
            (site.corner, site.halves) = ([x, y], [rows as i64, (rows >> (4 * ROW)) as i64]);
        }
        site
    }

    /// True only of bodies whose steps touch no wall. It may be false of such a one too.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn has_room<S: Simd>(
        self,
        bodies: Bodies<S>,
        from: Offset<Wide<S>>,
        to: Offset<Wide<S>>,
    ) -> Which<S> {
        let (radii, [left, top]) = (bodies.radii(), self.corner.map(i64::from));
        let (x, y) = ((from.x >> 32) - left, (from.y >> 32) - top);
        let [upper, lower] =
            [Wide::splat(x.simd, self.halves[0]), Wide::splat(x.simd, self.halves[1])];
        let around = y.simd_lt(4).select(upper, lower) >> ((y & 3) * i64::from(ROW) + (x & 7));
        // With a margin for the rounding of radii.
        let reach = ((radii + 1) * QUANTUM.to_bits()).max(LEAST_RADIUS.to_bits());
        let (columns, is_narrow) = covered(from.x, to.x, reach, 1);
        let (rows, is_short) = covered(from.y, to.y, reach, ROW);
        // A ghost's body has no radius to test by.
        let is_testable = ((x | y) & !7).simd_eq(0) & radii.simd_ne(0) & is_narrow & is_short;
        is_testable & (around & (columns * rows)).simd_eq(0)
    }
}

/// On one axis: bits `stride` apart for those that a step covers of the three cells around its
/// start, and whether it covers no others.
#[inline(always)]
fn covered<S: Simd>(
    from: Wide<S>,
    to: Wide<S>,
    reach: Wide<S>,
    stride: u32,
) -> (Wide<S>, Which<S>) {
    let cell = from & -CELL;
    let (low, high) = (from.min(to) - reach - cell, from.max(to) + reach - cell);
    let (before, after) = (low >> 63 & 1, high >> 32 & 1);
    (before | (1 << stride) | after << (2 * stride), low.simd_ge(-CELL) & high.simd_lt(2 * CELL))
}
