//! Finds the bodies that touch those of one bucket.

use fearless_simd::prelude::*;
use fearless_simd::{i16x32, i32x16, u32x16};

use super::Space;
use super::lanes::{LANES, Spot, squared_distances};

/// Bodies are compared with this many others at a time.
const STRIDE: usize = 4 * LANES;
/// Fills the lanes past the last body: out of reach of any spot in a bucket, but within 16 bits.
const FAR_AWAY: i32 = -12_000;

/// A bucket's bodies, then those of its neighbours that are near enough to touch them. Spots are
/// from the bucket's corner. The lists are longer than `count`.
#[derive(Default)]
pub(crate) struct Crowd {
    pub spots: Vec<i32>,
    pub bodies: Vec<i32>,
    pub entities: Vec<i32>,
    /// How many are the bucket's own.
    pub own: usize,
    pub count: usize,
    widest_radius: i32,
}

impl Crowd {
    #[inline(always)]
    pub fn gather<S: Simd>(&mut self, simd: S, space: &Space, at: u32) {
        let bucket = &space.buckets[at as usize];
        self.make_room(bucket.lanes.len() * LANES);
        for (lanes, first) in bucket.lanes.iter().zip((0..).step_by(LANES)) {
            self.spots[first..][..LANES].copy_from_slice(&lanes.spots);
            self.bodies[first..][..LANES].copy_from_slice(&lanes.bodies);
            self.entities[first..][..LANES].copy_from_slice(&lanes.entities);
        }
        (self.own, self.count) = (bucket.count as usize, bucket.count as usize);
        self.widest_radius = bucket.widest_radius;

        let (columns, rows) = space.around(at, bucket.widest_radius + space.widest_radius);
        let (own_column, own_row) = (at as i32 % space.columns, at as i32 / space.columns);
        let pair = |x, y| i32x16::splat(simd, Spot::new(x, y).0).bitcast::<i16x32<S>>();
        for row in rows {
            for column in columns.clone().filter(|&column| (column, row) != (own_column, own_row)) {
                let neighbour = &space.buckets[(row * space.columns + column) as usize];
                let reach = bucket.widest_radius + neighbour.widest_radius;
                let (low, high) = (
                    pair(-reach, -reach),
                    pair((1 << space.bits) + reach, (1 << space.bits) + reach),
                );
                let corner =
                    pair((column - own_column) << space.bits, (row - own_row) << space.bits);
                self.widest_radius = self.widest_radius.max(neighbour.widest_radius);
                self.make_room(self.count + neighbour.lanes.len() * LANES);
                for lanes in &neighbour.lanes {
                    let spots =
                        i32x16::from_slice(simd, &lanes.spots).bitcast::<i16x32<S>>() + corner;
                    let (clamped, spots): (i32x16<S>, i32x16<S>) =
                        (spots.max(low).min(high).bitcast(), spots.bitcast());
                    let near =
                        clamped.simd_eq(spots) & u32x16::from_slice(simd, &lanes.teams).simd_ne(0);
                    let end = self.count..self.count + LANES;
                    spots.compress(near).store_slice(&mut self.spots[end.clone()]);
                    i32x16::from_slice(simd, &lanes.bodies)
                        .compress(near)
                        .store_slice(&mut self.bodies[end.clone()]);
                    i32x16::from_slice(simd, &lanes.entities)
                        .compress(near)
                        .store_slice(&mut self.entities[end]);
                    self.count += near.to_bitmask().count_ones() as usize;
                }
            }
        }
        self.spots[self.count..][..STRIDE].fill(Spot::new(FAR_AWAY, FAR_AWAY).0);
    }

    /// Calls `visit` with one of the bucket's own bodies, a later body, and a bit for that one and
    /// each of the 63 after it that may touch the first. So each pair comes once.
    #[inline(always)]
    pub fn for_each_contact<S: Simd>(&self, simd: S, mut visit: impl FnMut(usize, usize, u64)) {
        for own in 0..self.own {
            let reach = (self.bodies[own] >> 16) + self.widest_radius;
            let (from, reach_squared) = (Spot(self.spots[own]), reach * reach);
            let mut first = own + 1;
            while first < self.count {
                let mut bits = 0;
                for (number, spots) in self.spots[first..][..STRIDE].chunks_exact(LANES).enumerate()
                {
                    bits |=
                        squared_distances(simd, spots, from).simd_lt(reach_squared).to_bitmask()
                            << (number * LANES);
                }
                visit(own, first, bits);
                first += STRIDE;
            }
        }
    }

    #[inline(always)]
    fn make_room(&mut self, bodies: usize) {
        if self.spots.len() < bodies + STRIDE {
            for list in [&mut self.spots, &mut self.bodies, &mut self.entities] {
                list.resize(2 * bodies + STRIDE, 0);
            }
        }
    }
}
