//! The step that a walker would take if it were alone.

use super::offset::{Direction, Offset};
use crate::space::Stance;
use crate::store::NO_ROW;
use crate::{Fx, Vec2};

/// A goal this much beyond a step is reached by it, so that rounding costs no tick.
const SLACK: i64 = 1 << 20;
/// A chaser goes this far into range, so that a nudge does not put it out again.
const OVERSHOOT: i64 = 1 << 27;
/// The low bits that a walk drops, to fit in half a cache line.
const REACH_SHIFT: u32 = 16;
const PACE_SHIFT: u32 = 7;

#[derive(Clone, Copy)]
#[repr(align(32))]
pub(super) struct Walk {
    pub goal: Vec2,
    /// It ends this far from the goal's centre. The two lowest bits are its hand.
    reach: u32,
    pace: u32,
    pub coroutine: u32,
    /// The entity that stands in for the goal, or `NO_ROW`, or one of the values below.
    pub quarry: u32,
}

impl Walk {
    /// The goal is a berth at a building.
    pub const BUILDING: u32 = NO_ROW - 1;
    /// The walker stands for now.
    pub const HALTED: u32 = NO_ROW - 2;
    pub const NONE: Self =
        Self { goal: Vec2::ZERO, reach: 0, pace: 0, coroutine: NO_ROW, quarry: Self::HALTED };

    /// A chase must have the origin as its goal, which is where a row past the end stands.
    #[inline]
    pub fn new(coroutine: u32, goal: Vec2, quarry: u32, reach: Fx, pace: i64) -> Self {
        let reach = (reach.to_bits() >> REACH_SHIFT).clamp(0, u32::MAX.into()) as u32 & !3;
        Self { goal, reach, pace: (pace >> PACE_SHIFT) as u32, coroutine, quarry }
    }

    #[inline]
    pub fn stance(&self) -> Stance {
        match self.quarry {
            Self::HALTED => Stance::Resting,
            NO_ROW => Stance::Travelling,
            _ => Stance::Chasing,
        }
    }

    #[inline(always)]
    pub fn way_from(&self, position: Vec2, positions: &[Vec2]) -> Offset {
        let quarry = positions.get(self.quarry as usize);
        let goal = std::hint::select_unpredictable(quarry.is_some(), quarry, Some(&self.goal));
        Offset::between(position, goal.copied().unwrap_or_default())
    }

    /// The heading and the step along the way to the goal, and whether that may be the last.
    #[inline(always)]
    pub fn step(&self, way: Offset, walks: &[Walk]) -> (Direction, Offset, bool) {
        let (heading, distance) = way.polar();
        let to_go = distance - self.reach();
        if to_go > self.pace() + SLACK {
            return (heading, heading.times(self.pace()), false);
        }
        let step = match self.quarry {
            NO_ROW | Self::BUILDING if self.reach() == 0 => way,
            NO_ROW => heading.times((to_go + SLACK).clamp(0, distance)),
            // The quarry may step away in this same tick.
            quarry => heading.times(
                (to_go + OVERSHOOT + walks.get(quarry as usize).map_or(0, Self::pace))
                    .clamp(0, self.pace().min(distance)),
            ),
        };
        (heading, step, true)
    }

    /// The side that it keeps to as 1 or -1, or else 0.
    #[inline(always)]
    pub fn hand(&self) -> i64 {
        i64::from(self.reach) << 62 >> 62
    }

    #[inline]
    pub fn with_hand(self, hand: i64) -> Self {
        Self { reach: self.reach & !3 | hand as u32 & 3, ..self }
    }

    #[inline(always)]
    fn reach(&self) -> i64 {
        i64::from(self.reach & !3) << REACH_SHIFT
    }

    #[inline(always)]
    fn pace(&self) -> i64 {
        i64::from(self.pace) << PACE_SHIFT
    }
}
