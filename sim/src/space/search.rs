//! Finds the bodies near a point.
//!
//! Coarse positions only rule bodies out, with a margin for their rounding. Exact positions
//! decide among the rest.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, i32x16, mask32x16, u32x16};

use super::lanes::{Lanes, QUANTA_PER_CELL, Spot, quantize, squared_distances};
use super::{Bucket, Space};

use crate::store::ones;
use crate::{Fx, Map, Vec2};

/// In quanta: more than rounding can change the difference between two distances by.
const MARGIN: i32 = 4;
/// Farther from a bucket's corner than this, differences could overflow 16 bits.
const VECTOR_REACH: i32 = 63 * QUANTA_PER_CELL;
/// Farther off than this, a centre is as good as infinitely far.
const HORIZON: Fx = Fx::from_int(64 * Map::MAX_SIDE as i32);

pub(crate) struct Search<'a> {
    pub centre: Vec2,
    pub range: Fx,
    /// The bits of the teams to look for.
    pub teams: u32,
    /// One on the map that is probably the nearest, to try first. Its team is not tested.
    pub likely: Option<u32>,
    /// Exact positions, by entity.
    pub positions: &'a [Vec2],
}

/// A search in quanta.
#[derive(Clone, Copy)]
struct Coarse {
    x: i32,
    y: i32,
    range: i32,
}

/// The nearest so far.
struct Best<'a> {
    search: &'a Search<'a>,
    accepts: &'a dyn Fn(u32) -> bool,
    /// `None` if any will do.
    tie_key: Option<&'a dyn Fn(u32) -> u64>,
    found: Option<(u128, u32)>,
    /// The squared quanta beyond which nothing can be nearer.
    bound: i64,
}

impl Space {
    /// The nearest accepted entity in range. Of equally near ones, that with the least tie key.
    #[inline]
    pub fn nearest(
        &self,
        search: &Search,
        accepts: &dyn Fn(u32) -> bool,
        tie_key: &dyn Fn(u32) -> u64,
    ) -> Option<u32> {
        self.find(search, accepts, Some(tie_key))
    }

    /// Whether any entity in range is accepted. Near ones are tried first.
    #[inline]
    pub fn any(&self, search: &Search, accepts: &dyn Fn(u32) -> bool) -> bool {
        self.find(search, accepts, None).is_some()
    }

    #[inline]
    fn find(
        &self,
        search: &Search,
        accepts: &dyn Fn(u32) -> bool,
        tie_key: Option<&dyn Fn(u32) -> u64>,
    ) -> Option<u32> {
        let mut coarse = search.coarse();
        let mut best =
            Best { search, accepts, tie_key, found: None, bound: i64::from(coarse.range).pow(2) };
        if search.likely.is_some_and(|likely| best.try_entity(likely)) {
            best.tighten();
            coarse.range = coarse.range.min(root_at_most(best.bound as u64) as i32);
        } else {
            let [columns, rows] = self.in_range(coarse);
            if columns.len() <= 8 && !self.holds_any(search.teams, columns, rows) {
                return None;
            }
        }
        dispatch!(self.level, simd => self.search_outward(simd, coarse, &mut best));
        best.found.map(|(_, entity)| entity)
    }

    /// Lists everyone in range with their squared distance, in no particular order.
    pub fn within(&self, search: &Search, found: &mut Vec<(u128, u32)>) {
        dispatch!(self.level, simd => self.collect(simd, search, found));
    }

    #[inline(always)]
    fn collect<S: Simd>(&self, simd: S, search: &Search, found: &mut Vec<(u128, u32)>) {
        let coarse = search.coarse();
        let [columns, rows] = self.in_range(coarse);
        let bound = i64::from(coarse.range).pow(2);
        for row in rows {
            for column in columns.clone() {
                let Some((bucket, from)) = self.candidate(column, row, coarse, search.teams, bound)
                else {
                    continue;
                };
                for lanes in &bucket.lanes {
                    for lane in ones(lanes.near(simd, search.teams, from, bound)) {
                        let entity = lanes.entities[lane] as u32;
                        found.extend(search.distance_to(entity).map(|distance| (distance, entity)));
                    }
                }
            }
        }
    }

    /// Takes the buckets ring by ring, so that a near find rules out the rest.
    #[inline(always)]
    fn search_outward<S: Simd>(&self, simd: S, coarse: Coarse, best: &mut Best) {
        let [columns, rows] = self.in_range(coarse);
        let (left, right, top, bottom) = (columns.start, columns.end - 1, rows.start, rows.end - 1);
        if left > right || top > bottom {
            return;
        }
        let (x, y) = (
            (coarse.x >> self.bits).clamp(left, right),
            (coarse.y >> self.bits).clamp(top, bottom),
        );
        for ring in 0..=(x - left).max(right - x).max(y - top).max(bottom - y) {
            if ring > 1 && (i64::from(ring - 1) << self.bits).pow(2) > best.bound {
                break;
            }
            for row in (y - ring).max(top)..=(y + ring).min(bottom) {
                let is_edge = (row - y).abs() == ring;
                let mut column = if is_edge { (x - ring).max(left) } else { x - ring };
                while column <= (x + ring).min(right) {
                    if column >= left
                        && let Some((bucket, from)) =
                            self.candidate(column, row, coarse, best.search.teams, best.bound)
                    {
                        best.search_bucket(simd, bucket, from);
                        if best.tie_key.is_none() && best.found.is_some() {
                            return;
                        }
                    }
                    column += if is_edge { 1 } else { 2 * ring };
                }
            }
        }
    }

    /// The bucket if it could hold a match, with the centre as seen from its corner if that fits.
    #[inline(always)]
    fn candidate(
        &self,
        column: i32,
        row: i32,
        coarse: Coarse,
        teams: u32,
        bound: i64,
    ) -> Option<(&Bucket, Option<Spot>)> {
        let at = (row * self.columns + column) as usize;
        let (x, y) = (coarse.x - (column << self.bits), coarse.y - (row << self.bits));
        let gap = |offset: i32| i64::from((-offset).max(offset - (1 << self.bits)).max(0));
        let could_match = (self.teams[at] & teams != 0) & (gap(x).pow(2) + gap(y).pow(2) <= bound);
        could_match.then(|| {
            (&self.buckets[at], (x.abs().max(y.abs()) <= VECTOR_REACH).then(|| Spot::new(x, y)))
        })
    }

    #[inline(always)]
    fn in_range(&self, Coarse { x, y, range }: Coarse) -> [Range<i32>; 2] {
        self.covering([[x, y]; 2], range)
    }

    #[inline(always)]
    fn holds_any(&self, teams: u32, columns: Range<i32>, rows: Range<i32>) -> bool {
        let (mut present, width) = (0, columns.len());
        for row in rows {
            let first = (row * self.columns + columns.start) as usize;
            present |= self.teams.iter().skip(first).take(width).fold(0, |all, bits| all | bits);
        }
        present & teams != 0
    }
}

impl Search<'_> {
    #[inline(always)]
    fn coarse(&self) -> Coarse {
        let bounded = |value: Fx| quantize(value.clamp(-HORIZON, HORIZON));
        let range = quantize(self.range.clamp(Fx::ZERO, HORIZON + HORIZON)) + MARGIN;
        Coarse { x: bounded(self.centre.x), y: bounded(self.centre.y), range }
    }

    #[inline(always)]
    fn distance_to(&self, entity: u32) -> Option<u128> {
        let offset = self.positions.get(entity as usize).copied().unwrap_or_default() - self.centre;
        offset.is_within(self.range).then(|| offset.length_squared())
    }
}

impl Best<'_> {
    #[inline(always)]
    fn search_bucket<S: Simd>(&mut self, simd: S, bucket: &Bucket, from: Option<Spot>) {
        let teams = self.search.teams;
        if let Some(from) = from {
            // The nearest is nearly always accepted, so first try only those that could be it.
            let mut least = i32x16::splat(simd, i32::MAX);
            for lanes in &bucket.lanes {
                let distances = squared_distances(simd, &lanes.spots, from);
                least = lanes.of_teams(simd, teams).select(least.min(distances), least);
            }
            let least = i64::from(least.reduce_min());
            if least > self.bound {
                return;
            }
            let close = with_margin(least as u64);
            if self.try_lanes(simd, bucket, Some(from), close) {
                self.bound = self.bound.min(close);
                return;
            }
        }
        self.try_lanes(simd, bucket, from, self.bound);
        self.tighten();
    }

    #[inline(always)]
    fn tighten(&mut self) {
        if let Some((distance, _)) = self.found {
            self.bound = self.bound.min(with_margin((distance >> 48) as u64 + 1));
        }
    }

    /// Tries those within `bound`, and says whether there were any and none was turned down.
    #[inline(always)]
    fn try_lanes<S: Simd>(
        &mut self,
        simd: S,
        bucket: &Bucket,
        from: Option<Spot>,
        bound: i64,
    ) -> bool {
        let (mut tried, mut all_accepted) = (false, true);
        for lanes in &bucket.lanes {
            for lane in ones(lanes.near(simd, self.search.teams, from, bound)) {
                tried = true;
                all_accepted &= self.try_entity(lanes.entities[lane] as u32);
            }
        }
        tried && all_accepted
    }

    fn try_entity(&mut self, entity: u32) -> bool {
        if self.found.is_some_and(|(_, found)| found == entity || self.tie_key.is_none()) {
            return true;
        }
        let Some(distance) = self.search.distance_to(entity).filter(|_| (self.accepts)(entity))
        else {
            return false;
        };
        let wins = |(least, rival)| {
            distance < least
                || distance == least && self.tie_key.is_some_and(|key| key(entity) < key(rival))
        };
        if self.found.is_none_or(wins) {
            self.found = Some((distance, entity));
        }
        true
    }
}

/// `(sqrt(squared) + MARGIN)^2`, or a little more.
#[inline(always)]
fn with_margin(squared: u64) -> i64 {
    let margin = i64::from(MARGIN);
    squared as i64 + margin * (2 * root_at_most(squared) + margin)
}

/// Between the square root and a quarter more: one of Newton's steps from a power of two.
#[inline(always)]
fn root_at_most(squared: u64) -> i64 {
    let bits = (64 - squared.leading_zeros()) / 2;
    ((1 << bits) + (squared >> bits)) as i64 / 2 + 1
}

impl Lanes {
    #[inline(always)]
    fn of_teams<S: Simd>(&self, simd: S, teams: u32) -> mask32x16<S> {
        (u32x16::from_slice(simd, &self.teams) & teams).simd_ne(0)
    }

    /// The lanes of these teams within a squared distance; all of them if the centre is far off.
    #[inline(always)]
    fn near<S: Simd>(&self, simd: S, teams: u32, from: Option<Spot>, bound: i64) -> u64 {
        let mut lanes = self.of_teams(simd, teams);
        if let Some(from) = from {
            lanes &= squared_distances(simd, &self.spots, from)
                .simd_le(bound.min(i32::MAX.into()) as i32);
        }
        lanes.to_bitmask()
    }
}
