//! The spatial index: square buckets of bodies, laid out for vector instructions.
//!
//! Invariant: no answer depends on the order inside a bucket, on the size of buckets, or on the
//! instruction set. Otherwise a restored peer, whose buckets filled in another order, would
//! play another game.
//!
//! The index is derived from positions. It is kept up to date in place, so what stands still
//! costs nothing.

mod contacts;
mod lanes;
mod search;
#[cfg(test)]
mod tests;

use std::ops::Range;

use fearless_simd::Level;

pub(crate) use contacts::Crowd;
pub(crate) use lanes::{
    Bodies, Body, Footing, LANES, Layer, MAX_RADIUS_QUANTA, QUANTA_PER_CELL, QUANTUM, Spot, Stance,
    team_bit,
};
pub(crate) use search::Search;

use crate::num::word::Word;
use crate::prefetch::prefetch;
use crate::store::{BitSet, NO_ROW};
use crate::{Fx, Map, Vec2};
use lanes::{Lanes, QUANTUM_BITS, quantize_raw};

/// Buckets of 8 x 8 cells hold a few vectors' worth of a packed army.
const BUCKET_BITS: u32 = QUANTUM_BITS + 3;
/// A skirmish that fits in four vectors is quicker in one bucket of 64 x 64 cells.
const SINGLE_BUCKET_BITS: u32 = QUANTUM_BITS + 6;

pub(crate) struct Space {
    pub level: Level,
    /// The side of a bucket is `2^bits` quanta.
    bits: u32,
    columns: i32,
    rows: i32,
    buckets: Vec<Bucket>,
    /// By bucket: the bit of each team in it.
    teams: Vec<u32>,
    /// By entity.
    homes: Vec<Home>,
    /// Buckets in which something has changed, or is walking.
    stirred: BitSet,
    /// Room to widen that by.
    restless: BitSet,
    /// In quanta. Like each bucket's, it may be too large, never too small.
    widest_radius: i32,
    spare_lanes: Vec<Vec<Lanes>>,
}

#[derive(Default)]
struct Bucket {
    lanes: Vec<Lanes>,
    count: u32,
    widest_radius: i32,
}

#[derive(Clone, Copy)]
struct Home {
    bucket: u32,
    place: u32,
}

/// The least and the greatest point of a box, in quanta.
type Corners = [[i32; 2]; 2];

const NOWHERE: Home = Home { bucket: NO_ROW, place: 0 };

impl Space {
    pub fn new(map: &Map, expected_units: u32) -> Self {
        let is_tiny = map.width().max(map.height()) < 64 && expected_units as usize <= 4 * LANES;
        let bits = if is_tiny { SINGLE_BUCKET_BITS } else { BUCKET_BITS };
        let [columns, rows] =
            [map.width(), map.height()].map(|side| (side >> (bits - QUANTUM_BITS)) as i32 + 1);
        let count = (columns * rows) as usize;
        Self {
            level: Level::new(),
            bits,
            columns,
            rows,
            buckets: std::iter::repeat_with(Bucket::default).take(count).collect(),
            teams: vec![0; count],
            homes: Vec::new(),
            stirred: BitSet::default(),
            restless: BitSet::default(),
            widest_radius: 0,
            spare_lanes: Vec::new(),
        }
    }

    pub fn clear(&mut self) {
        for home in self.homes.drain(..).filter(|home| home.bucket != NO_ROW) {
            let bucket = &mut self.buckets[home.bucket as usize];
            if bucket.count > 0 {
                bucket.vacate(&mut self.spare_lanes);
                self.teams[home.bucket as usize] = 0;
            }
        }
        self.stirred.clear();
        self.widest_radius = 0;
    }

    #[inline]
    pub fn insert(&mut self, entity: u32, position: Vec2, body: Body) {
        let (at, spot) = self.locate(position);
        let bucket = &mut self.buckets[at as usize];
        let place = bucket.count;
        if (place as usize).is_multiple_of(LANES) {
            if place == 0 {
                bucket.lanes = self.spare_lanes.pop().unwrap_or_default();
            }
            bucket.lanes.push(Lanes::default());
        }
        bucket.count += 1;
        bucket.lanes[place as usize / LANES].put(place as usize % LANES, entity, spot, body);
        bucket.widest_radius = bucket.widest_radius.max(body.radius());
        self.widest_radius = self.widest_radius.max(body.radius());
        self.teams[at as usize] |= body.team_bit();
        self.stirred.insert(at);
        if self.homes.len() <= entity as usize {
            self.homes.resize(entity as usize + 1, NOWHERE);
        }
        self.homes[entity as usize] = Home { bucket: at, place };
    }

    /// Gives the body, if the entity was on the map.
    pub fn remove(&mut self, entity: u32) -> Option<Body> {
        let home = self.home_of(entity)?;
        let bucket = &mut self.buckets[home.bucket as usize];
        let (place, last) = (home.place as usize, bucket.count as usize - 1);
        let body = Body(bucket.lanes[place / LANES].bodies[place % LANES]);
        let (moved, spot, moved_body) = bucket.lanes[last / LANES].get(last % LANES);
        bucket.lanes[place / LANES].put(place % LANES, moved, spot, moved_body);
        bucket.lanes[last / LANES].teams[last % LANES] = 0;
        bucket.lanes.truncate(last.div_ceil(LANES));
        bucket.count -= 1;
        self.homes[moved as usize] = home;
        self.homes[entity as usize] = NOWHERE;
        self.teams[home.bucket as usize] =
            bucket.lanes.iter().flat_map(|lanes| lanes.teams).fold(0, |all, bit| all | bit);
        if bucket.count == 0 {
            bucket.vacate(&mut self.spare_lanes);
        }
        self.stirred.insert(home.bucket);
        Some(body)
    }

    /// Does nothing for an entity that is not on the map.
    pub fn relocate(&mut self, entity: u32, position: Vec2) {
        if let Some(body) = self.remove(entity) {
            self.insert(entity, position, body);
        }
    }

    /// Gives each body of a bucket, in order, a new spot in it. Takes their number off `spots`.
    #[inline]
    pub fn shift(&mut self, bucket: u32, spots: &mut &[[i32; LANES]]) {
        let all_lanes = &mut self.buckets[bucket as usize].lanes;
        let new = spots.split_off(..all_lanes.len()).unwrap_or_default();
        all_lanes.iter_mut().zip(new).for_each(|(lanes, spots)| lanes.spots = *spots);
        self.stirred.insert(bucket);
    }

    #[inline(always)]
    pub fn prefetch_home(&self, entity: u32) {
        prefetch(&self.homes, entity as usize);
    }

    #[inline(always)]
    pub fn prefetch_body(&self, entity: u32) {
        if let Some(Home { bucket, place }) = self.home_of(entity) {
            let lanes = self.buckets[bucket as usize].lanes.get(place as usize / LANES);
            lanes.inspect(|lanes| prefetch(&lanes.bodies, 0));
        }
    }

    /// A bucket's lanes, or those of the one below it, which a sweep by rows has yet to touch.
    #[inline(always)]
    pub fn prefetch_lanes(&self, bucket: u32, below: bool) {
        let at = bucket as usize + usize::from(below) * self.columns as usize;
        for lanes in self.buckets.get(at).map_or(&[][..], |bucket| &bucket.lanes) {
            [&lanes.spots, &lanes.bodies, &lanes.entities]
                .into_iter()
                .for_each(|line| prefetch(line, 0));
            prefetch(&lanes.teams, 0);
        }
    }

    #[inline(always)]
    pub fn entities_in(&self, bucket: u32) -> impl Iterator<Item = &[i32; LANES]> {
        self.buckets[bucket as usize].lanes.iter().map(|lanes| &lanes.entities)
    }

    /// `None` for an entity that is not on the map.
    #[inline]
    pub fn body(&self, entity: u32) -> Option<Body> {
        let Home { bucket, place } = self.home_of(entity)?;
        let lanes = &self.buckets[bucket as usize].lanes[place as usize / LANES];
        Some(Body(lanes.bodies[place as usize % LANES]))
    }

    /// No body is wider. It depends on the past, so it may only bound a search.
    pub fn widest_radius(&self) -> Fx {
        QUANTUM * self.widest_radius.into()
    }

    /// Changes all but the team. Does nothing for an entity that is not on the map.
    #[inline]
    pub fn reshape(&mut self, entity: u32, change: impl FnOnce(Body) -> Body) {
        let Some(home) = self.home_of(entity) else { return };
        let bucket = &mut self.buckets[home.bucket as usize];
        let stored =
            &mut bucket.lanes[home.place as usize / LANES].bodies[home.place as usize % LANES];
        let body = change(Body(*stored));
        *stored = body.0;
        bucket.widest_radius = bucket.widest_radius.max(body.radius());
        self.widest_radius = self.widest_radius.max(body.radius());
        self.stirred.insert(home.bucket);
    }

    /// A bucket's top left cell.
    #[inline(always)]
    pub fn corner(&self, bucket: u32) -> [i32; 2] {
        let side = 1 << (self.bits - QUANTUM_BITS);
        self.column_and_row(bucket).map(|at| at * side)
    }

    /// The bucket that a position is in, and where in it.
    #[inline(always)]
    pub fn locate(&self, position: Vec2) -> (u32, Spot) {
        let (bucket, spot) = self.locate_raw(position.x.to_bits(), position.y.to_bits());
        (bucket as u32, Spot(spot as i32))
    }

    #[inline(always)]
    pub fn locate_raw<N: Word>(&self, x: N, y: N) -> (N, N) {
        let (x, y, within) = (quantize_raw(x), quantize_raw(y), (1i64 << self.bits) - 1);
        let bucket = (y >> self.bits) * i64::from(self.columns) + (x >> self.bits);
        (bucket, (y & within) << 16 | (x & within))
    }

    /// Lists the buckets where anything might move, and gives how many bodies they hold. In the
    /// others, everything in reach is as it was when nothing moved.
    #[inline]
    pub fn take_restless(&mut self, out: &mut Vec<u32>) -> usize {
        if let [only] = self.buckets.as_slice() {
            let is_restless = self.stirred.remove(0) && only.count > 0;
            out.extend(is_restless.then_some(0));
            return usize::from(is_restless) * only.count as usize;
        }
        let mut bodies = 0;
        while let Some(at) = self.stirred.pop_first() {
            let [columns, rows] = self.around(at, self.whole_bucket(), 2 * self.widest_radius);
            for row in rows {
                for at in columns.clone().map(|column| (row * self.columns + column) as u32) {
                    if self.teams[at as usize] != 0 {
                        self.restless.insert(at);
                    }
                }
            }
        }
        while let Some(at) = self.restless.pop_first() {
            bodies += self.buckets[at as usize].count as usize;
            out.push(at);
        }
        bodies
    }

    #[inline(always)]
    fn column_and_row(&self, bucket: u32) -> [i32; 2] {
        [bucket as i32 % self.columns, bucket as i32 / self.columns]
    }

    #[inline(always)]
    fn whole_bucket(&self) -> Corners {
        [[0; 2], [(1 << self.bits) - 1; 2]]
    }

    /// The columns and rows of the buckets within `reach` quanta of a part of one.
    #[inline(always)]
    fn around(&self, bucket: u32, part: Corners, reach: i32) -> [Range<i32>; 2] {
        let [left, top] = self.column_and_row(bucket).map(|at| at << self.bits);
        self.covering(part.map(|[x, y]| [left + x, top + y]), reach)
    }

    /// The columns and rows of the buckets within `reach` quanta of a part of the map.
    #[inline(always)]
    fn covering(&self, [low, high]: Corners, reach: i32) -> [Range<i32>; 2] {
        let span = |axis: usize, count: i32| {
            let [first, last] = [low[axis] - reach, high[axis] + reach].map(|at| at >> self.bits);
            first.max(0)..(last + 1).min(count)
        };
        [span(0, self.columns), span(1, self.rows)]
    }

    #[inline]
    fn home_of(&self, entity: u32) -> Option<Home> {
        self.homes.get(entity as usize).copied().filter(|home| home.bucket != NO_ROW)
    }
}

impl Bucket {
    /// Passes its memory on, so that an army leaves none behind on its way.
    fn vacate(&mut self, spare_lanes: &mut Vec<Vec<Lanes>>) {
        self.lanes.clear();
        spare_lanes.push(std::mem::take(self).lanes);
    }
}
