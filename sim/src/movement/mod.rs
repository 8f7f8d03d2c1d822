//! The Movement phase: walkers step toward their goals, and bodies that overlap push apart.
//!
//! Invariant: every move is planned from the old positions alone, and pushes are whole numbers
//! added up. So neither the order of bodies nor the number of threads changes a result.

mod course;
mod crowd;
mod dodging;
mod footprints;
mod formation;
mod ground;
mod offset;
mod patience;
mod pressure;
mod reach;
mod routing;
mod steering;
mod walkers;

use std::mem;

use fearless_simd::dispatch;

pub(crate) use course::{Course, Route};
pub(crate) use formation::Formation;
pub(crate) use patience::Holdup;

use crate::nav::Navigator;
use crate::prefetch::prefetch;
use crate::store::{BitSet, NO_ROW};
use crate::workers::share;
use crate::world::state::Coroutine;
use crate::{Rules, World, WorldMut};
use course::LOOK_TICKS;
use crowd::Planner;
use ground::Ground;
use routing::Router;
use steering::Walk;

const BODIES_WORTH_SHARING: usize = 4096;

/// Who walks where. Derived from the coroutines that wait at a `MoveTo`, and from their courses.
pub(crate) struct Movement {
    ground: Ground,
    /// By entity.
    walks: Vec<Walk>,
    /// By the tick on which they look.
    walkers: [BitSet; LOOK_TICKS as usize],
    /// The walkers that have asked for a route.
    asking: BitSet,
    squeezing: BitSet,
    /// Units whose size, layer or place has changed within this tick.
    displaced: Vec<u32>,
    router: Router,
    planners: Vec<Planner>,
    restless: Vec<u32>,
    looks: Vec<u32>,
}

impl Movement {
    pub fn new(rules: &Rules) -> Self {
        Self {
            ground: Ground { navigator: rules.terrain.clone() },
            walks: Vec::new(),
            walkers: Default::default(),
            asking: BitSet::default(),
            squeezing: BitSet::default(),
            displaced: Vec::new(),
            router: Router::default(),
            planners: Vec::new(),
            restless: Vec::new(),
            looks: Vec::new(),
        }
    }

    /// Keeps the obstacles, since most of them will be wanted again.
    pub fn clear(&mut self) {
        self.walks.clear();
        self.walkers.iter_mut().for_each(BitSet::clear);
        self.asking.clear();
        self.squeezing.clear();
        self.displaced.clear();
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
    /// The terrain, with the active buildings as its obstacles. Clone it to ask for routes.
    #[inline]
    pub fn navigator(&self) -> &Navigator {
        &self.derived.movement.ground.navigator
    }
}

impl WorldMut<'_> {
    #[inline]
    pub(crate) fn run_movement(&mut self) {
        self.settle_displaced();
        if !self.navigator().is_bare() {
            self.finish_squeezes();
            self.take_looks();
            self.give_routes();
        }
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
        self.follow_up(&mut planners[..count]);
        self.derived.movement.planners = planners;
        self.derived.movement.restless.clear();
    }

    /// Writes the positions and the index side by side, where there are threads.
    #[inline]
    fn carry_out(&mut self, planners: &[Planner]) {
        let World { state, derived, workers, .. } = &mut *self.world;
        let (has_fog, explorers) = (self.rules.setup().fog, &mut derived.vision.explorers);
        let mut write_positions = || {
            for Planner { moves, .. } in planners {
                for (at, &(entity, to)) in moves.iter().enumerate() {
                    moves.get(at + 24).inspect(|later| state.positions.prefetch(later.0));
                    let from = state.positions.get(entity);
                    if has_fog
                        && (from.x.to_int(), from.y.to_int()) != (to.x.to_int(), to.y.to_int())
                    {
                        explorers.push(entity);
                    }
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
    }

    /// Deals with the walkers that have arrived or been stopped.
    #[inline]
    fn follow_up(&mut self, planners: &mut [Planner]) {
        for Planner { hands, .. } in &*planners {
            for (at, &(index, hand)) in hands.iter().enumerate() {
                self.look_ahead_to_walks(|ahead| Some(hands.get(at + ahead)?.0));
                self.set_hand(index, hand);
            }
        }
        planners.iter().for_each(|planner| self.finish_walks(&planner.arrivals));
        for &index in planners.iter().flat_map(|planner| &planner.walled) {
            self.look_closely(index);
        }
        let [first, others @ ..] = planners else { return };
        others.iter_mut().for_each(|planner| first.hindered.append(&mut planner.hindered));
        if !first.hindered.is_empty() {
            self.try_patience(&mut first.hindered);
        }
    }

    /// A chase ends by the very test that `InRange` makes, now that its quarry has moved too.
    #[inline]
    fn finish_walks(&mut self, arrivals: &[u32]) {
        for (at, &row) in arrivals.iter().enumerate() {
            self.look_ahead_to_wakings(&arrivals[at..]);
            let coroutine @ Coroutine { owner, operand: within, .. } =
                *self.state.coroutines.get(row);
            if !self.navigator().is_bare() {
                self.finish_leg(owner);
            } else if coroutine.quarry().is_none_or(|quarry| {
                self.are_in_range(self.handle(owner), self.handle(quarry), within)
            }) {
                self.wake(row);
            }
        }
    }
}
