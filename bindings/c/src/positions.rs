//! Every unit's last two positions, in one call.

use std::mem::{self, MaybeUninit};

use tercio_sim::Entity;

use crate::borrow::give;
use crate::handle::{Sight, with};
use crate::{TercioEntity, TercioMatch, TercioPoint, TercioResult};

/// Three arrays, by row. A unit keeps its row for life, so a renderer can index its own by it.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct TercioPositions {
    /// Who is in each row; 0 if nobody is there on the map and in sight.
    pub entities: *const TercioEntity,
    /// Before the last tick. For a unit that has just appeared, or after a jump, it is `current`.
    pub previous: *const TercioPoint,
    /// After the last tick.
    pub current: *const TercioPoint,
    /// The rows.
    pub count: usize,
}

#[derive(Default)]
pub(crate) struct Trail {
    entities: Vec<TercioEntity>,
    previous: Vec<TercioPoint>,
    current: Vec<TercioPoint>,
}

/// Where every unit in sight is, and was a tick ago. The arrays last only until the match is
/// stepped, restored or sought, or given another viewer.
#[unsafe(no_mangle)]
pub extern "C" fn tercio_positions(
    game: Option<&mut TercioMatch>,
    positions: Option<&mut MaybeUninit<TercioPositions>>,
) -> TercioResult {
    with(game, |game| {
        let sight = game.source.sight(game.viewer)?;
        let Trail { entities, previous, current } =
            game.trail.get_or_insert_with(|| Trail::new(sight));
        let (count, entities) = (entities.len(), entities.as_ptr());
        give(
            positions,
            TercioPositions {
                entities,
                previous: previous.as_ptr(),
                current: current.as_ptr(),
                count,
            },
        )
    })
}

impl Trail {
    fn new(sight: Sight) -> Self {
        let mut trail = Self::default();
        trail.advance(sight);
        trail
    }

    /// Most rows hold whom they held, so this converts all and then mends the few that do not.
    pub fn advance(&mut self, sight: Sight) {
        mem::swap(&mut self.previous, &mut self.current);
        self.current.clear();
        self.current.extend(sight.sim.positions().iter().map(|&point| TercioPoint::from(point)));
        self.grow(self.current.len());
        match sight.view {
            Some(view) => self.seat(view.units()),
            None => self.seat(sight.sim.units()),
        }
    }

    fn seat(&mut self, units: impl Iterator<Item = Entity>) {
        let mut next = 0;
        for unit in units {
            let row = unit.index as usize;
            if row != next || self.entities.get(row) != Some(&unit.to_bits()) {
                self.mend(next, row, unit.to_bits());
            }
            next = row + 1;
        }
        self.empty(next..self.entities.len());
    }

    #[inline]
    fn mend(&mut self, first_empty: usize, row: usize, entity: TercioEntity) {
        if row >= self.entities.len() {
            self.grow(row + 1);
        }
        self.empty(first_empty..row);
        if mem::replace(&mut self.entities[row], entity) != entity {
            self.previous[row] = self.current[row];
        }
    }

    /// A hidden unit's place must not show.
    fn empty(&mut self, rows: std::ops::Range<usize>) {
        for row in rows {
            (self.entities[row], self.previous[row], self.current[row]) = Default::default();
        }
    }

    fn grow(&mut self, rows: usize) {
        let rows = rows.max(self.entities.len());
        self.entities.resize(rows, 0);
        self.previous.resize(rows, TercioPoint::default());
        self.current.resize(rows, TercioPoint::default());
    }
}
