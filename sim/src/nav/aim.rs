//! Estimates of the way that is left to a search's starts: by the straight line, and by landmarks.

use std::array::from_fn;

use super::end::End;
use super::grid::Cell;
use super::landmarks::{Distances, LANDMARKS};
use super::layer::Layer;
use super::tile::COST_OF_CELL;
use super::tiling::{Frame, Way};

/// Bounds on the places that a search is to reach.
pub(super) struct Aim<'a> {
    layer: &'a Layer,
    /// In half cells.
    points: [Cell; 2],
    distances: [Distances; 2],
}

impl<'a> Aim<'a> {
    pub fn at(layer: &'a Layer, starts: &[End]) -> Self {
        let mut points = [[i32::MAX; 2], [0; 2]];
        let mut distances = [[i32::MAX; LANDMARKS], [0; LANDMARKS]];
        for start in starts {
            let through = start.exits.iter().map(|&way| {
                layer.landmarks.distances(&layer.tiling, way).map(|far| far + i32::from(way.cost))
            });
            let least = |a: Distances, b: Distances| from_fn(|at| a[at].min(b[at]));
            widen(&mut points, start.cell.map(|at| 2 * at));
            widen(&mut distances, through.reduce(least).unwrap_or_default());
        }
        Self { layer, points, distances }
    }

    /// About the least that it can cost to go on from a way's gate to any of the places.
    #[inline(always)]
    pub fn estimate(&self, frame: Frame, way: Way) -> u32 {
        let distances = self.layer.landmarks.distances(&self.layer.tiling, way);
        let [x, y] = outside(&self.points, &frame.point(way.gate));
        let (long, short) = (x.max(y), x.min(y));
        // The longest of three projections is within 1% of the straight line.
        let line =
            (127 * long + 17 * short).max(118 * long + 49 * short).max(101 * long + 78 * short);
        let around = outside(&self.distances, distances).into_iter().fold(0, i32::max);
        (line as u32 * COST_OF_CELL / 256).max(around as u32)
    }
}

fn widen<const N: usize>([low, high]: &mut [[i32; N]; 2], values: [i32; N]) {
    *low = from_fn(|at| low[at].min(values[at]));
    *high = from_fn(|at| high[at].max(values[at]));
}

#[inline(always)]
fn outside<const N: usize>([low, high]: &[[i32; N]; 2], values: &[i32; N]) -> [i32; N] {
    from_fn(|at| (low[at] - values[at]).max(values[at] - high[at]).max(0))
}
