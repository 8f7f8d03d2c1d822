//! The step that a walker would take if it were alone.

use fearless_simd::prelude::*;

use super::batch::{Batch, Members, lanes};
use super::offset::Offset;
use super::pressure::Pressure;
use crate::num::word::Word;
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
const LOW_HALF: i64 = u32::MAX as i64;

#[derive(Clone, Copy)]
#[repr(align(32))]
pub(super) struct Walk {
    pub goal: Vec2,
    pub terms: Terms,
    pub coroutine: u32,
    /// The entity that stands in for the goal, or `NO_ROW`, or one of the values below.
    pub quarry: u32,
}

/// From the top: a walk's pace in 32 bits, its reach in 28, its look slot in 2 and its hand in 2.
#[derive(Clone, Copy)]
pub(super) struct Terms<N = i64>(pub N);

impl Walk {
    /// The goal is a berth at a building.
    pub const BUILDING: u32 = NO_ROW - 1;
    /// The walker stands for now.
    pub const HALTED: u32 = NO_ROW - 2;
    pub const NONE: Self =
        Self { goal: Vec2::ZERO, terms: Terms(0), coroutine: NO_ROW, quarry: Self::HALTED };

    /// A chase must have the origin as its goal, which is where a row past the end stands.
    #[inline]
    pub fn new(coroutine: u32, goal: Vec2, quarry: u32, reach: Fx, pace: i64) -> Self {
        let reach = (reach.to_bits() >> REACH_SHIFT).clamp(0, LOW_HALF) & !15;
        Self { goal, terms: Terms(pace >> PACE_SHIFT << 32 | reach), coroutine, quarry }
    }

    #[inline]
    pub fn stance(&self) -> Stance {
        match self.quarry {
            Self::HALTED => Stance::Resting,
            NO_ROW => Stance::Travelling,
            _ => Stance::Chasing,
        }
    }

    /// The point that it walks toward.
    #[inline(always)]
    pub fn aim(&self, positions: &[Vec2]) -> Vec2 {
        let quarry = positions.get(self.quarry as usize);
        let goal = std::hint::select_unpredictable(quarry.is_some(), quarry, Some(&self.goal));
        goal.copied().unwrap_or_default()
    }

    /// For a walker that is near enough for a whole pace to be too much.
    #[inline(always)]
    fn last_step(&self, way: Offset, all: &[Walk]) -> Offset {
        let (heading, distance) = way.polar();
        let to_go = distance - self.terms.reach();
        match self.quarry {
            NO_ROW | Self::BUILDING if self.terms.reach() == 0 => way,
            NO_ROW => heading.times((to_go + SLACK).clamp(0, distance)),
            quarry => {
                // The quarry may step away in this same tick.
                let flight = all.get(quarry as usize).map_or(0, |walk| walk.terms.pace());
                heading
                    .times((to_go + OVERSHOOT + flight).clamp(0, self.terms.pace().min(distance)))
            }
        }
    }

    #[inline]
    pub fn with_look_slot(self, slot: usize) -> Self {
        Self { terms: Terms(self.terms.0 | (slot as i64) << 2), ..self }
    }

    #[inline]
    pub fn with_hand(self, hand: i64) -> Self {
        Self { terms: Terms(self.terms.0 & !3 | hand & 3), ..self }
    }
}

impl Batch {
    /// Gives each a whole pace toward its aim, and says whether any walks.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn steer<S: Simd>(&mut self, members: Members<S>, pressure: &mut Pressure) -> bool {
        let (simd, walking) = (members.simd, members.bodies().are_walking());
        let way = (self.aim.load(simd) - self.from.load(simd)).only(walking);
        let (terms, (heading, distance)) = (Terms(self.terms.simd_into(simd)), way.polar());
        self.step = heading.times(terms.pace()).store();
        self.arriving = (walking & distance.simd_le(terms.last_step_within())).to_bitmask();
        pressure.start(members.first, heading);
        walking.any_true()
    }

    /// Also lists the coroutines of those walks.
    #[inline(always)]
    pub fn shorten_last_steps<S: Simd>(&mut self, members: Members<S>, arrivals: &mut Vec<u32>) {
        let walks = members.world.derived.movement.walks.as_slice();
        for lane in lanes(self.arriving) {
            let walk = &walks[members.entity(lane) as usize];
            self.step.set(lane, walk.last_step(self.aim.lane(lane) - self.from.lane(lane), walks));
            arrivals.push(walk.coroutine);
        }
    }
}

impl<N: Word> Terms<N> {
    #[inline(always)]
    pub fn pace(self) -> N {
        (self.0 >> 32 & LOW_HALF) << PACE_SHIFT
    }

    /// The side that it keeps to as 1 or -1, or else 0.
    #[inline(always)]
    pub fn hand(self) -> N {
        self.0 << 62 >> 62
    }

    #[inline(always)]
    pub fn look_slot(self) -> N {
        self.0 >> 2 & 3i64
    }

    /// From this near its aim, a step may be the last.
    #[inline(always)]
    fn last_step_within(self) -> N {
        self.reach() + self.pace() + SLACK
    }

    /// It ends this far from its aim.
    #[inline(always)]
    fn reach(self) -> N {
        (self.0 & (LOW_HALF & !15)) << REACH_SHIFT
    }
}
