//! Finds the bodies that touch those of one bucket.

use fearless_simd::prelude::*;
use fearless_simd::{i16x32, i32x16, u32x16};

use super::Space;
use super::lanes::{Bodies, Body, LANES, Spot, squared_distances};
use crate::num::word::{WIDTH, Wide};
use crate::store::ones;

/// Bodies are compared with this many others at a time.
const STRIDE: usize = 4 * LANES;
/// Few bodies touch more later ones than this.
const USUAL_CONTACTS: usize = 4;
const FEW_BODIES: usize = 6;
/// A heap has more bodies than this, whose squares would cover their bucket this many times.
const SMALLEST_HEAP: usize = 512;
const HEAP_DEPTH: u64 = 16;
/// Fills the lanes past the last body: out of reach of any spot in a bucket, but within 16 bits.
const FAR_AWAY: i32 = -12_000;

/// A bucket's bodies, then those of its neighbours that are near enough to touch them. Spots are
/// from the bucket's corner. The lists are longer than `count`.
#[derive(Default)]
pub(crate) struct Crowd {
    spots: Vec<i32>,
    bodies: Vec<i32>,
    entities: Vec<i32>,
    /// How many are the bucket's own.
    pub own: usize,
    pub count: usize,
    widest_radius: i32,
    /// Each has one of the bucket's own above a later place.
    contacts: Vec<u64>,
    contact_count: usize,
}

impl Crowd {
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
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

        if space.buckets.len() > 1 {
            self.gather_neighbours(simd, space, at);
        }
        self.spots[self.count..][..STRIDE].fill(Spot::new(FAR_AWAY, FAR_AWAY).0);
    }

    #[inline(always)]
    fn gather_neighbours<S: Simd>(&mut self, simd: S, space: &Space, at: u32) {
        let bucket = &space.buckets[at as usize];
        let [own_column, own_row] = space.column_and_row(at);
        // A few bodies are seldom near every edge, and the buckets beyond the others need no look.
        let [mut low, mut high] = space.whole_bucket();
        if self.own <= FEW_BODIES {
            (low, high) = (high, low);
            for spot in self.spots() {
                low = [low[0].min(spot.x()), low[1].min(spot.y())];
                high = [high[0].max(spot.x()), high[1].max(spot.y())];
            }
        }
        let reach = bucket.widest_radius + space.widest_radius;
        let [columns, rows] = space.around(at, [low, high], reach);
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
    }

    /// Whether the bucket's own lie so deep that listing their pairs would take too long.
    #[inline(always)]
    pub fn is_heap(&self, space: &Space) -> bool {
        let area = |body: &Body| u64::from(2 * body.radius().unsigned_abs()).pow(2);
        self.own > SMALLEST_HEAP
            && self.bodies()[..self.own].iter().map(area).sum::<u64>()
                > HEAP_DEPTH << (2 * space.bits)
    }

    /// Lists each pair that may touch once: one of the bucket's own, and a later body.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn find_contacts<S: Simd>(&mut self, simd: S) {
        let (spots, count, mut found) = (self.spots.as_slice(), self.count, 0);
        for (own, (&from, &body)) in spots.iter().zip(&self.bodies[..self.own]).enumerate() {
            let reach = (Body(body).radius() + self.widest_radius).pow(2);
            let mut first = own + 1;
            while first < count {
                let (near, far) = spots[first..first + STRIDE].split_at(STRIDE / 2);
                let mut bits = within(simd, near, Spot(from), reach);
                if first + STRIDE / 2 < count {
                    bits |= within(simd, far, Spot(from), reach) << (STRIDE / 2);
                }
                if self.contacts.len() < found + STRIDE {
                    grow(&mut self.contacts);
                }
                // Writing a few too many is cheaper than branching on how many there are.
                let room = self.contacts[found..found + STRIDE].chunks_exact_mut(USUAL_CONTACTS);
                found += bits.count_ones() as usize;
                for contacts in room {
                    for contact in contacts {
                        *contact =
                            ((own as u64) << 32 | first as u64) + u64::from(bits.trailing_zeros());
                        bits &= bits.wrapping_sub(1);
                    }
                    if bits == 0 {
                        break;
                    }
                }
                first += STRIDE;
            }
        }
        self.contact_count = found;
    }

    /// Visits the places of the bodies that overlap one of the bucket's own.
    #[inline(always)]
    pub fn overlapping<S: Simd>(&self, simd: S, own: usize, mut visit: impl FnMut(usize)) {
        let (from, body) = (Spot(self.spots[own]), self.body(own));
        for first in (0..self.count).step_by(LANES) {
            let radii =
                (i32x16::from_slice(simd, &self.bodies[first..][..LANES]) >> 16) + body.radius();
            let near =
                squared_distances(simd, &self.spots[first..][..LANES], from).simd_lt(radii * radii);
            for other in ones(near.to_bitmask()).map(|lane| first + lane) {
                if other != own && other < self.count && body.collides_with(self.body(other)) {
                    visit(other);
                }
            }
        }
    }

    #[inline(always)]
    pub fn contacts(&self) -> &[u64] {
        &self.contacts[..self.contact_count]
    }

    #[inline(always)]
    pub fn spots(&self) -> &[Spot] {
        bytemuck::cast_slice(&self.spots[..self.count])
    }

    /// Some of the bucket's own, from this place on.
    #[inline(always)]
    pub fn own_bodies<S: Simd>(&self, simd: S, first: usize) -> Bodies<S> {
        let bodies = &self.bodies[first..][..WIDTH];
        let is_own = Wide::from_fn(simd, |lane| lane as i64).simd_lt((self.own - first) as i64);
        let filler = Wide::splat(simd, Body::FILLER.0.into());
        Bodies(is_own.select(Wide::from_fn(simd, |lane| bodies[lane].into()), filler))
    }

    #[inline(always)]
    pub fn own_entities(&self) -> &[i32] {
        &self.entities[..self.own]
    }

    #[inline(always)]
    pub fn entities_from(&self, first: usize) -> [i32; WIDTH] {
        self.entities[first..].first_chunk().copied().unwrap_or_default()
    }

    #[inline(always)]
    pub fn bodies(&self) -> &[Body] {
        bytemuck::cast_slice(&self.bodies[..self.count])
    }

    #[inline(always)]
    pub fn body(&self, place: usize) -> Body {
        Body(self.bodies[place])
    }

    #[inline(always)]
    pub fn entity(&self, place: usize) -> u32 {
        self.entities[place] as u32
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

/// A bit for each of two vectors' spots that is within a squared distance.
#[inline(always)]
fn within<S: Simd>(simd: S, spots: &[i32], from: Spot, bound: i32) -> u64 {
    let (low, high) = spots.split_at(LANES);
    squared_distances(simd, low, from).simd_lt(bound).to_bitmask()
        | squared_distances(simd, high, from).simd_lt(bound).to_bitmask() << LANES
}

#[cold]
fn grow(contacts: &mut Vec<u64>) {
    contacts.resize(2 * contacts.len() + STRIDE, 0);
}
