//! Distances from a few places, which steer a search round the terrain.
//!
//! Two places are at least as far apart as their distances from a landmark differ. The distances
//! are those of the bare terrain: obstacles only lengthen ways, so edits need not touch them.

use std::mem;

use fearless_simd::{Level, dispatch};

use super::flood::Flood;
use super::islands::Islands;
use super::tile::stretches;
use super::tiling::{Tiling, Way};
use super::tree::{Tree, UNREACHED};

pub(super) const LANDMARKS: usize = 8;
/// They lie toward the corners and the middles of the edges, in halves of the map.
const ANCHORS: [[i32; 2]; LANDMARKS] =
    [[0, 0], [1, 0], [2, 0], [0, 1], [2, 1], [0, 2], [1, 2], [2, 2]];

pub(super) type Distances = [i32; LANDMARKS];

/// Empty for open ground, where the straight line is the best estimate.
#[derive(Default)]
pub(super) struct Landmarks {
    /// Where each border's gates begin in `distances`, and a bit at the start of each's stretch.
    borders: Vec<(u32, u16)>,
    distances: Vec<Distances>,
}

impl Landmarks {
    pub fn new(tiling: &Tiling, islands: &Islands) -> Self {
        let mut borders = vec![(0, 0); tiling.border_count()];
        let (mut gate_ids, mut regions) = (Vec::new(), Vec::new());
        for frame in tiling.frames() {
            let tile = tiling.tile(frame);
            for side in [0, 1].map(|axis| usize::from(frame.side_before(axis))) {
                let border = tiling.borders(frame)[side];
                borders[border].0 = gate_ids.len() as u32;
                for (slot, stretch) in (0..).zip(stretches(tile.shape.openings[side])) {
                    borders[border].1 |= 1 << stretch.first;
                    gate_ids.push(tiling.gate_id(border, slot));
                }
            }
            let all = (0..tile.regions.len() as u8).map(|at| (frame, at, islands.of(frame, at)));
            regions.extend(all.filter(|&(.., island)| island < islands.count));
        }

        let mut distances = vec![Distances::default(); gate_ids.len()];
        let (mut flood, mut tree) = (Flood::default(), Tree::default());
        tree.make_room(tiling);
        tree.detail = UNREACHED;
        for (landmark, anchor) in ANCHORS.into_iter().enumerate() {
            // Each island has its own landmark: all of its regions that are nearest to the anchor.
            let gap = |at: [i32; 2]| -> i32 {
                (0..2)
                    .map(|axis| (2 * at[axis] + 1 - anchor[axis] * tiling.extent[axis]).pow(2))
                    .sum()
            };
            let mut least = vec![i32::MAX; islands.count as usize];
            for &(frame, _, island) in &regions {
                least[island as usize] = least[island as usize].min(gap(frame.at));
            }
            let nearest =
                regions.iter().filter(|(frame, _, at)| gap(frame.at) == least[*at as usize]);
            let exits = nearest.flat_map(|&(frame, region, _)| {
                let gates = tiling.tile(frame).gates_of(region, true).map(|gate| (gate, 0));
                tiling.ways(frame, gates).map(move |way| (frame, way))
            });
            dispatch!(Level::new(), simd => flood.run(simd, tiling, &mut tree, exits, |_, _| false));
            for (distances, &id) in distances.iter_mut().zip(&gate_ids) {
                distances[landmark] = mem::replace(&mut tree.costs[id as usize], UNREACHED) as i32;
            }
        }
        Self { borders, distances }
    }

    /// The distances of the terrain's gate in whose stretch a way's gate lies.
    #[inline(always)]
    pub fn distances(&self, tiling: &Tiling, way: Way) -> &Distances {
        let Some(&(first, starts)) = self.borders.get(tiling.border_of(way)) else {
            return &[0; LANDMARKS];
        };
        &self.distances[(first + (starts << (15 - way.gate.along)).count_ones() - 1) as usize]
    }
}
