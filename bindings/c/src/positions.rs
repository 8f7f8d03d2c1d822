//! Every unit's last two positions, in one call.

use std::hint::select_unpredictable;
use std::mem::{self, MaybeUninit};

use tercio_sim::{Entity, Vec2};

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

    pub fn advance(&mut self, sight: Sight) {
        let units = sight.sim.units_by_row();
        self.entities.resize(units.len(), 0);
        self.previous.resize(units.len(), TercioPoint::default());
        self.current.resize(units.len(), TercioPoint::default());
        mem::swap(&mut self.previous, &mut self.current);
        let positions = sight.sim.positions();
        match sight.view {
            Some(view) => self.seat(
                positions,
                units.map(|unit| if view.sees(unit) { unit } else { Entity::NONE }),
            ),
            None => self.seat(positions, units),
        }
    }

    /// The living and the dead are mingled, so only a change of tenant is worth a branch.
    fn seat(&mut self, positions: &[Vec2], units: impl Iterator<Item = Entity>) {
        let rows = self.entities.iter_mut().zip(&mut self.previous).zip(&mut self.current);
        for (((tenant, previous), current), unit) in rows.zip(units) {
            // A hidden unit's place must not show.
            let position = positions.get(unit.index as usize).unwrap_or(&Vec2::ZERO);
            *current = (*select_unpredictable(unit.is_none(), &Vec2::ZERO, position)).into();
            if *tenant != unit.to_bits() {
                (*tenant, *previous) = (unit.to_bits(), *current);
            }
        }
    }
}
