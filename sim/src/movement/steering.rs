//! The step that a walker would take if it were alone.

use super::offset::Offset;
use crate::store::NO_ROW;
use crate::{Fx, Map, Vec2};

/// A goal this much beyond a step is reached by it, so that rounding costs no tick.
const SLACK: i64 = 1 << 20;
/// A chaser goes this far into range, so that a nudge does not put it out again.
const OVERSHOOT: i64 = 1 << 27;

#[derive(Clone, Copy)]
pub(super) struct Walk {
    goal: Vec2,
    /// It ends this far from the goal's centre.
    reach: i64,
    pace: i64,
    pub coroutine: u32,
    /// The entity that stands in for the goal, or `NO_ROW`.
    pub quarry: u32,
}

impl Walk {
    pub const NONE: Self =
        Self { goal: Vec2::ZERO, reach: 0, pace: 0, coroutine: NO_ROW, quarry: NO_ROW };

    #[inline]
    pub fn new(coroutine: u32, goal: Vec2, quarry: u32, reach: Fx, pace: i64) -> Self {
        let reach = reach.clamp(Fx::ZERO, Fx::from_int(2 * Map::MAX_SIDE as i32)).to_bits();
        Self { goal, reach, pace, coroutine, quarry }
    }

    /// The step from `position`, and whether it may be the last.
    #[inline(always)]
    pub fn step(&self, position: Vec2, positions: &[Vec2], walks: &[Walk]) -> (Offset, bool) {
        let goal = if self.quarry == NO_ROW {
            self.goal
        } else {
            positions.get(self.quarry as usize).copied().unwrap_or_default()
        };
        let offset = Offset::between(position, goal);
        let (direction, distance) = offset.polar();
        let to_go = distance - self.reach;
        if to_go > self.pace + SLACK {
            return (direction.times(self.pace), false);
        }
        let step = match self.quarry {
            NO_ROW if self.reach == 0 => offset,
            NO_ROW => direction.times((to_go + SLACK).clamp(0, distance)),
            // The quarry may step away in this same tick.
            quarry => direction.times(
                (to_go + OVERSHOOT + walks[quarry as usize].pace).clamp(0, self.pace.min(distance)),
            ),
        };
        (step, true)
    }
}
