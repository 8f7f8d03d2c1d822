//! The Movement phase: walkers step toward their goals, and bodies that overlap push apart.
//!
//! Invariant: every move is planned from the old positions alone, and pushes are whole numbers
//! added up. So neither the order of bodies nor the number of threads changes a result.

mod batch;
mod course;
mod crowd;
mod deflection;
mod dodging;
mod footprints;
mod formation;
mod ground;
mod offset;
mod patience;
mod pressure;
mod reach;
mod routing;
mod site;
mod steering;
mod stepping;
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
use crowd::{Planner, Plans};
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
    #[inline(always)]
    pub(crate) fn run_movement(&mut self) {
        self.settle_displaced();
        if !self.navigator().is_bare() {
            self.finish_squeezes();
            self.take_looks();
            self.give_routes();
        }
        let derived = &mut self.world.derived;
        let bodies = derived.space.take_restless(&mut derived.movement.restless);
        if bodies > 0 {
            self.move_bodies(bodies);
        }
    }

    /// Out of line, since in a small match many ticks have nobody to move.
    #[inline(never)]
    fn move_bodies(&mut self, bodies: usize) {
        let count = self.workers.job_count(bodies, BODIES_WORTH_SHARING);
        let mut planners = mem::take(&mut self.derived.movement.planners);
        if planners.len() < count {
            planners.resize_with(count, Planner::default);
        }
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
        let (positions, space) = (&mut state.positions, &mut derived.space);
        for Planner { plans, .. } in planners {
            plans.explorers.iter().for_each(|&[entity, ..]| derived.vision.explorers.push(entity));
        }
        if let [Planner { plans, .. }] = planners {
            plans.write_positions(positions);
            plans.shift_spots(space);
            return plans.cross_borders(space);
        }
        let all = || planners.iter().map(|planner| &planner.plans);
        let mut write_positions = || all().for_each(|plans| plans.write_positions(positions));
        let mut update_index = || {
            all().for_each(|plans| plans.shift_spots(space));
            all().for_each(|plans| plans.cross_borders(space));
        };
        let jobs: &mut [&mut (dyn FnMut() + Send)] = &mut [&mut write_positions, &mut update_index];
        workers.run(jobs, |_, job| job());
    }

    /// Deals with the walkers that have arrived or been stopped.
    #[inline]
    fn follow_up(&mut self, planners: &mut [Planner]) {
        for Planner { plans: Plans { hands, .. }, .. } in &*planners {
            for (at, &(index, hand)) in hands.iter().enumerate() {
                self.look_ahead_to_walks(|ahead| Some(hands.get(at + ahead)?.0));
                self.set_hand(index, hand);
            }
        }
        planners.iter().for_each(|planner| self.finish_walks(&planner.plans.arrivals));
        for &index in planners.iter().flat_map(|planner| &planner.plans.walled) {
            self.look_closely(index);
        }
        let [first, others @ ..] = planners else { return };
        let hindered = &mut first.plans.hindered;
        others.iter_mut().for_each(|planner| hindered.append(&mut planner.plans.hindered));
        if !hindered.is_empty() {
            self.try_patience(hindered);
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
