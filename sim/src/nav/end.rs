//! A start or a goal, joined to the gates of its tile.

use smallvec::SmallVec;

use super::grid::Cell;
use super::tile::cost;
use super::tiling::{Frame, Tiling, Way};
use super::wave::Wave;

/// A free cell, and its ways out of its tile.
pub(super) struct End {
    pub cell: Cell,
    pub frame: Frame,
    pub exits: SmallVec<[Way; 16]>,
    /// Whether the exits include them.
    pub has_minor_gates: bool,
    region: u8,
}

impl End {
    pub fn new(tiling: &Tiling, cell: Cell, has_minor_gates: bool, wave: &mut Wave) -> Self {
        let frame = tiling.frame_of(cell);
        let (tile, inside) = (tiling.tile(frame), frame.to_tile(cell));
        let region = tile.region_at(inside);
        wave.start(inside, tile.shape.free);
        let costs = tile.gates_of(region, has_minor_gates).map(|gate| {
            (gate, cost(inside.map(|at| 2 * at), gate.point(), wave.delay(gate.cell())) as u16)
        });
        Self { cell, frame, region, has_minor_gates, exits: tiling.ways(frame, costs).collect() }
    }

    /// The cost of going to another end without leaving the tile, if that can be done.
    pub fn direct_cost(&self, tiling: &Tiling, other: &Self, wave: &mut Wave) -> Option<u32> {
        ((self.frame.at, self.region) == (other.frame.at, other.region)).then(|| {
            let [from, to] = [self, other].map(|end| end.frame.to_tile(end.cell));
            wave.start(from, tiling.tile(self.frame).shape.free);
            cost(from.map(|at| 2 * at), to.map(|at| 2 * at), wave.delay(to))
        })
    }
}
