//! Which cells can be reached from which.
//!
//! Tiles' regions are joined into parts within districts of 8 x 8 tiles, and parts into islands
//! over the whole map. An edit redoes its own districts, and then only the short second step.

use std::sync::Arc;

use super::grid::Cell;
use super::tiling::{Frame, Tiling};

const DISTRICT_SIDE: i32 = 8;
const TILES: usize = (DISTRICT_SIDE * DISTRICT_SIDE) as usize;

/// Cells with the same number are connected.
pub(super) type Island = u32;

#[derive(Clone)]
pub(super) struct Islands {
    columns: i32,
    districts: Vec<Arc<District>>,
    /// The pairs of parts that join each district to the one on its left and the one above.
    bridges: Vec<[Arc<[[u16; 2]]>; 2]>,
    /// Where each district's parts begin in `islands`.
    first_part: Vec<u32>,
    islands: Vec<Island>,
    /// How many islands span more than one region; they have the lowest numbers.
    pub count: u32,
}

struct District {
    /// Where each tile's regions begin in `parts`.
    first_region: [u16; TILES],
    /// The part of each region, or `ALONE` for one without gates.
    parts: Vec<u16>,
    part_count: u32,
}

const ALONE: u16 = u16::MAX;

impl Islands {
    pub fn new(tiling: &Tiling) -> Self {
        let [columns, rows] =
            tiling.extent.map(|tiles| (tiles + DISTRICT_SIDE - 1) / DISTRICT_SIDE);
        let all = 0..columns * rows;
        let mut islands = Self {
            columns,
            districts: all.clone().map(|at| District::new(tiling, columns, at).into()).collect(),
            bridges: Vec::new(),
            first_part: Vec::new(),
            islands: Vec::new(),
            count: 0,
        };
        islands.bridges =
            all.map(|at| [0, 1].map(|axis| islands.bridge(tiling, at, axis))).collect();
        islands.join_parts();
        islands
    }

    pub fn update(&mut self, tiling: &Tiling, changed: &[Frame]) {
        let mut stale: Vec<i32> = changed.iter().map(|&frame| self.district_of(frame)).collect();
        stale.sort_unstable();
        stale.dedup();
        for &at in &stale {
            self.districts[at as usize] = District::new(tiling, self.columns, at).into();
        }
        for at in stale {
            for (at, axis) in [(at, 0), (at, 1), (at + 1, 0), (at + self.columns, 1)] {
                if (at as usize) < self.bridges.len() {
                    self.bridges[at as usize][axis] = self.bridge(tiling, at, axis);
                }
            }
        }
        self.join_parts();
    }

    /// The island of a free cell.
    pub fn at(&self, tiling: &Tiling, cell: Cell) -> Island {
        let frame = tiling.frame_of(cell);
        self.of(frame, tiling.tile(frame).region_at(frame.to_tile(cell)))
    }

    pub fn of(&self, frame: Frame, region: u8) -> Island {
        let district = self.district_of(frame) as usize;
        match self.districts[district].part(frame, region) {
            ALONE => 1 << 31 | (frame.at[0] << 20 | frame.at[1] << 8) as u32 | u32::from(region),
            part => self.islands[self.first_part[district] as usize + usize::from(part)],
        }
    }

    fn district_of(&self, frame: Frame) -> i32 {
        frame.at[1] / DISTRICT_SIDE * self.columns + frame.at[0] / DISTRICT_SIDE
    }

    fn bridge(&self, tiling: &Tiling, district: i32, axis: usize) -> Arc<[[u16; 2]]> {
        let part =
            |frame, region| self.districts[self.district_of(frame) as usize].part(frame, region);
        let mut pairs = Vec::new();
        for frame in frames(tiling, self.columns, district) {
            if frame.at[axis] % DISTRICT_SIDE == 0 {
                let links = links(tiling, frame, axis);
                pairs.extend(links.map(|(own, next, other)| [part(frame, own), part(next, other)]));
            }
        }
        pairs.dedup();
        pairs.into()
    }

    fn join_parts(&mut self) {
        let mut parts = 0;
        self.first_part.clear();
        for district in &self.districts {
            self.first_part.push(parts);
            parts += district.part_count;
        }
        let mut sets = Sets::new(parts);
        for (at, bridges) in self.bridges.iter().enumerate() {
            for (pairs, back) in bridges.iter().zip([1, self.columns as usize]) {
                for &[own, other] in pairs.iter() {
                    let other = self.first_part[at - back] + u32::from(other);
                    sets.join(self.first_part[at] + u32::from(own), other);
                }
            }
        }
        (self.islands, self.count) = sets.numbered(|_| true);
    }
}

impl District {
    fn new(tiling: &Tiling, columns: i32, at: i32) -> Self {
        let (mut first_region, mut has_gate) = ([0; TILES], Vec::new());
        for frame in frames(tiling, columns, at) {
            let (tile, first) = (tiling.tile(frame), has_gate.len());
            first_region[slot(frame)] = first as u16;
            has_gate.resize(first + tile.regions.len(), false);
            tile.gates.iter().for_each(|gate| has_gate[first + usize::from(gate.region)] = true);
        }
        let id = |frame, region| u32::from(first_region[slot(frame)]) + u32::from(region);
        let mut sets = Sets::new(has_gate.len() as u32);
        for frame in frames(tiling, columns, at) {
            for axis in (0..2).filter(|&axis| frame.at[axis] % DISTRICT_SIDE != 0) {
                for (own, next, other) in links(tiling, frame, axis) {
                    sets.join(id(frame, own), id(next, other));
                }
            }
        }
        let (parts, part_count) = sets.numbered(|region| has_gate[region]);
        Self {
            first_region,
            parts: parts.into_iter().map(|part| part as u16).collect(),
            part_count,
        }
    }

    fn part(&self, frame: Frame, region: u8) -> u16 {
        self.parts[usize::from(self.first_region[slot(frame)]) + usize::from(region)]
    }
}

fn slot(frame: Frame) -> usize {
    (frame.at[1] % DISTRICT_SIDE * DISTRICT_SIDE + frame.at[0] % DISTRICT_SIDE) as usize
}

fn frames(tiling: &Tiling, columns: i32, district: i32) -> impl Iterator<Item = Frame> {
    let span = |at: i32, axis: usize| {
        at * DISTRICT_SIDE..tiling.extent[axis].min((at + 1) * DISTRICT_SIDE)
    };
    let (xs, ys) = (span(district % columns, 0), span(district / columns, 1));
    ys.flat_map(move |y| xs.clone().map(move |x| tiling.frame([x, y])))
}

/// For each gate to the tile before this one on an axis: the region here, that tile, its region.
fn links(tiling: &Tiling, frame: Frame, axis: usize) -> impl Iterator<Item = (u8, Frame, u8)> {
    tiling.tile(frame).side(frame.side_before(axis)).iter().map(move |&gate| {
        let (next, side) = tiling.across(frame, gate.side);
        (gate.region, next, tiling.tile(next).side(side)[usize::from(gate.slot)].region)
    })
}

/// Disjoint sets, in which each member points to a lower one or to itself.
struct Sets(Vec<u32>);

impl Sets {
    fn new(members: u32) -> Self {
        Self((0..members).collect())
    }

    fn join(&mut self, a: u32, b: u32) {
        let [a, b] = [a, b].map(|mut at| {
            while self.0[at as usize] != at {
                self.0[at as usize] = self.0[self.0[at as usize] as usize];
                at = self.0[at as usize];
            }
            at
        });
        self.0[a.max(b) as usize] = a.min(b);
    }

    /// Each member's set, counted from 0 or all ones if left out, and the count.
    fn numbered(mut self, is_counted: impl Fn(usize) -> bool) -> (Vec<u32>, u32) {
        let mut count = 0;
        for member in 0..self.0.len() {
            self.0[member] = match self.0[member] as usize {
                lower if lower != member => self.0[lower],
                _ if !is_counted(member) => u32::MAX,
                _ => {
                    count += 1;
                    count - 1
                }
            };
        }
        (self.0, count)
    }
}
