//! The Movement phase: walkers step toward their goals, and bodies that overlap push apart.
//!
//! Invariant: every move is planned from the old positions alone, and pushes are whole numbers
//! added up. So neither the order of bodies nor the number of threads changes a result.

mod crowd;
mod formation;
mod offset;
mod pressure;
mod steering;

use std::mem;

use fearless_simd::dispatch;

pub(crate) use formation::Formation;

use crate::prefetch::prefetch;
use crate::space::{Body, Layer, Stance};
use crate::store::NO_ROW;
use crate::workers::share;
use crate::world::state::Coroutine;
use crate::{Fx, Vec2, World, WorldMut};
use crowd::Planner;
use steering::Walk;

const BODIES_WORTH_SHARING: usize = 4096;
/// In cells a tick.
const MAX_PACE: Fx = Fx::from_int(64);

/// Who walks where. Derived from the coroutines that wait at a `MoveTo`.
#[derive(Default)]
pub(crate) struct Movement {
    /// By entity.
    walks: Vec<Walk>,
    planners: Vec<Planner>,
    restless: Vec<u32>,
    arrivals: Vec<u32>,
}

impl Movement {
    pub fn clear(&mut self) {
        self.walks.clear();
    }

    pub fn make_room(&mut self, entities: u32) {
        self.walks.resize(entities as usize, Walk::NONE);
    }

    #[inline(always)]
    pub fn prefetch(&self, index: u32) {
        prefetch(&self.walks, index as usize);
    }

    /// The coroutine that the entity is walking for.
    #[inline]
    pub fn coroutine_of(&self, index: u32) -> Option<u32> {
        Some(self.walks[index as usize].coroutine).filter(|&row| row != NO_ROW)
    }
}

impl World {
    /// How far the entity walks in a tick, in the raw units of `Fx`.
    #[inline]
    pub(crate) fn pace_of(&self, index: u32) -> i64 {
        (self.speed_of(index).to_bits() / i64::from(self.rules.setup().tick_rate))
            .clamp(0, MAX_PACE.to_bits())
    }

    #[inline]
    fn speed_of(&self, index: u32) -> Fx {
        self.rules.compiled.known.move_speed.map_or(Fx::ZERO, |id| self.current(index, id))
    }

    #[inline]
    pub(crate) fn radius_of(&self, index: u32) -> Fx {
        self.rules
            .compiled
            .known
            .radius
            .map_or(Fx::ZERO, |id| self.current(index, id).max(Fx::ZERO))
    }

    #[inline]
    pub(crate) fn radius_as_seen(&self, index: u32) -> Fx {
        self.rules
            .compiled
            .known
            .radius
            .map_or(Fx::ZERO, |id| self.current_as_seen(index, id).max(Fx::ZERO))
    }

    #[inline]
    pub(crate) fn body_of(&self, index: u32) -> Body {
        Body::new(
            self.radius_of(index),
            Layer::Ground,
            self.stance_of(index),
            self.team_of(self.entity_row(index).player),
        )
    }

    #[inline]
    fn stance_of(&self, index: u32) -> Stance {
        let walk = &self.derived.movement.walks[index as usize];
        match (walk.coroutine, walk.quarry) {
            _ if self.speed_of(index) <= Fx::ZERO => Stance::Anchored,
            (NO_ROW, _) => Stance::Resting,
            (_, NO_ROW) => Stance::Travelling,
            _ => Stance::Chasing,
        }
    }

    #[inline]
    fn walk_for(&self, row: u32, coroutine: &Coroutine) -> Walk {
        let pace = self.pace_of(coroutine.owner);
        if coroutine.status & Coroutine::CHASING == 0 || coroutine.bound_to == NO_ROW {
            return Walk::new(row, self.state.goals.get(row), NO_ROW, coroutine.operand, pace);
        }
        let edges = self.radius_of(coroutine.owner) + self.radius_of(coroutine.bound_to);
        Walk::new(row, Vec2::ZERO, coroutine.bound_to, coroutine.operand + edges, pace)
    }
}

impl WorldMut<'_> {
    #[inline]
    pub(crate) fn start_walking(&mut self, row: u32, coroutine: &Coroutine) {
        self.derived.movement.walks[coroutine.owner as usize] = self.walk_for(row, coroutine);
        self.refresh_stance(coroutine.owner);
    }

    #[inline]
    pub(crate) fn stop_walking(&mut self, index: u32) {
        self.derived.movement.walks[index as usize] = Walk::NONE;
        self.refresh_stance(index);
    }

    /// Follows a change of speed or size.
    pub(crate) fn refresh_body(&mut self, index: u32) {
        if let Some(row) = self.derived.movement.coroutine_of(index) {
            self.derived.movement.walks[index as usize] =
                self.walk_for(row, self.state.coroutines.get(row));
        }
        let body = self.body_of(index);
        self.derived.space.reshape(index, |_| body);
    }

    /// Follows a change of size, for those who chase the entity.
    pub(crate) fn refresh_pursuers(&mut self, index: u32) {
        let mut next = self.derived.followers.first(index);
        while let Some(row) = next {
            next = self.derived.followers.after(row);
            self.refresh_body(self.state.coroutines.get(row).owner);
        }
    }

    #[inline]
    pub(crate) fn run_movement(&mut self) {
        let derived = &mut self.world.derived;
        let bodies = derived.space.take_restless(&mut derived.movement.restless);
        if bodies == 0 {
            return;
        }
        let count = self.workers.job_count(bodies, BODIES_WORTH_SHARING);
        let mut planners = mem::take(&mut self.derived.movement.planners);
        planners.resize_with(count.max(planners.len()), Planner::default);
        let world = &*self.world;
        world.workers.run(&mut planners[..count], |number, planner| {
            let buckets = share(&world.derived.movement.restless, number, count);
            dispatch!(world.derived.space.level, simd => planner.plan(simd, world, buckets));
        });
        self.carry_out(&planners[..count]);
        self.derived.movement.planners = planners;
        self.derived.movement.restless.clear();
        self.finish_walks();
    }

    /// Writes the positions and the index side by side, where there are threads.
    #[inline]
    fn carry_out(&mut self, planners: &[Planner]) {
        let World { state, derived, workers, .. } = &mut *self.world;
        let mut write_positions = || {
            for Planner { moves, .. } in planners {
                for (at, &(entity, to)) in moves.iter().enumerate() {
                    moves.get(at + 24).inspect(|later| state.positions.prefetch(later.0));
                    state.positions.set(entity, to);
                }
            }
        };
        let space = &mut derived.space;
        let mut update_index = || {
            for Planner { buckets, spots, .. } in planners {
                let mut spots = spots.as_slice();
                for (at, &bucket) in buckets.iter().enumerate() {
                    buckets.get(at + 4).inspect(|&&later| space.prefetch_lanes(later, false));
                    space.shift(bucket, &mut spots);
                }
            }
            // These reorder buckets, so they come after all that goes by place.
            for Planner { crossings, .. } in planners {
                for (at, &(entity, to)) in crossings.iter().enumerate() {
                    crossings.get(at + 8).inspect(|later| space.prefetch_home(later.0));
                    crossings
                        .get(at + 4)
                        .inspect(|later| space.prefetch_lanes(space.locate(later.1).0, false));
                    space.relocate(entity, to);
                }
            }
        };
        if planners.len() == 1 {
            write_positions();
            update_index();
        } else {
            let jobs: &mut [&mut (dyn FnMut() + Send)] =
                &mut [&mut update_index, &mut write_positions];
            workers.run(jobs, |_, job| job());
        }
        planners.iter().for_each(|planner| derived.movement.arrivals.extend(&planner.arrivals));
    }

    /// A chase ends by the very test that `InRange` makes, now that its quarry has moved too.
    #[inline]
    fn finish_walks(&mut self) {
        let mut arrivals = mem::take(&mut self.derived.movement.arrivals);
        for (at, &row) in arrivals.iter().enumerate() {
            self.look_ahead_to_wakings(&arrivals[at..]);
            let Coroutine { owner, operand: within, .. } = *self.state.coroutines.get(row);
            let quarry = self.derived.movement.walks[owner as usize].quarry;
            if quarry == NO_ROW
                || self.are_in_range(self.handle(owner), self.handle(quarry), within)
            {
                self.wake(row);
            }
        }
        arrivals.clear();
        self.derived.movement.arrivals = arrivals;
    }

    #[inline]
    fn refresh_stance(&mut self, index: u32) {
        let stance = self.stance_of(index);
        self.derived.space.reshape(index, |body| body.with_stance(stance));
    }
}
