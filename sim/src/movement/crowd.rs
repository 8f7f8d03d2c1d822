//! Plans the moves of one bucket at a time: steps, pushes, and ways round what is in front.

use fearless_simd::prelude::*;

use super::batch::{self, Batch, Members};
use super::dodging::Company;
use super::pressure::Pressure;
use super::site::Site;
use super::stepping::Moves;
use crate::num::word::WIDTH;
use crate::space::{Crowd, LANES};
use crate::{Vec2, World};

/// What one thread has planned.
#[derive(Default)]
pub(super) struct Plans {
    /// Every new position.
    pub moves: Vec<Moves>,
    /// The buckets that those are in, and all their new spots, in whole vectors.
    pub buckets: Vec<u32>,
    pub spots: Vec<i32>,
    /// The moves that end in another bucket.
    pub crossings: Vec<(u32, Vec2)>,
    /// Who comes to a cell from which there may be more to explore, of which team, and the cell.
    pub explorers: Vec<[u32; 3]>,
    /// The coroutines of walkers that may have arrived.
    pub arrivals: Vec<u32>,
    /// Of the walkers whose look is due: the travellers that something hinders, and all that a
    /// wall has nearly stopped.
    pub hindered: Vec<(u32, Company)>,
    pub walled: Vec<u32>,
    /// The chasers that take a side, or change it.
    pub hands: Vec<(u32, i64)>,
}

/// One thread's plans, and its room to make them in.
#[derive(Default)]
pub(super) struct Planner {
    pub plans: Plans,
    crowd: Crowd,
    pressure: Pressure,
    batches: Vec<Batch>,
}

impl Planner {
    #[inline(always)]
    pub fn plan<S: Simd>(&mut self, simd: S, world: &World, buckets: &[u32]) {
        self.plans.clear();
        for (at, &bucket) in buckets.iter().enumerate() {
            look_ahead(world, &buckets[at..]);
            self.crowd.gather(simd, &world.derived.space, bucket);
            self.plan_bucket(simd, world, bucket);
        }
        self.plans
            .explorers
            .retain(|&[_, team, cell]| world.derived.vision.may_explore(team, cell));
    }

    #[inline(always)]
    fn plan_bucket<S: Simd>(&mut self, simd: S, world: &World, bucket: u32) {
        let (Self { plans, crowd, pressure, batches }, space) = (self, &world.derived.space);
        let (batches, is_heap) = (batch::fill(batches, world, crowd), crowd.is_heap(space));
        if !is_heap {
            crowd.find_contacts(simd);
        }
        let crowd = &*crowd;
        let members = |number: usize| Members { simd, world, crowd, first: number * WIDTH };
        let mut is_anyone_walking = false;
        pressure.make_room(crowd.count);
        for (number, batch) in batches.iter_mut().enumerate() {
            is_anyone_walking |= batch.steer(members(number), pressure);
        }
        if is_heap {
            pressure.scatter(world, crowd);
        } else {
            pressure.add_up(world, crowd);
        }
        for (number, batch) in batches.iter_mut().enumerate() {
            batch.shorten_last_steps(members(number), &mut plans.arrivals);
        }
        if is_heap || !crowd.contacts().is_empty() {
            for (number, batch) in batches.iter_mut().enumerate() {
                batch.give_way(members(number), pressure);
            }
            for (number, batch) in batches.iter().enumerate() {
                plans.note_hindered(members(number), batch);
            }
        }
        let (first_move, first_spot) = (plans.moves.len(), plans.spots.len());
        let site = Site::of(world, bucket, crowd.own);
        for (number, batch) in batches.iter().enumerate() {
            plans.take_steps(members(number), batch, site);
        }
        // A walker that cannot move stirs its bucket all the same, since its quarry may move.
        if is_anyone_walking || plans.moves.len() > first_move {
            plans.buckets.push(bucket);
            if batches.len() % 2 == 1 {
                plans.spots.extend([0; LANES - WIDTH]);
            }
        } else {
            plans.spots.truncate(first_spot);
        }
    }
}

impl Plans {
    #[inline(always)]
    fn clear(&mut self) {
        self.moves.clear();
        self.buckets.clear();
        self.spots.clear();
        self.crossings.clear();
        self.explorers.clear();
        self.arrivals.clear();
        self.walled.clear();
        self.hands.clear();
    }
}

#[inline(always)]
fn look_ahead(world: &World, buckets: &[u32]) {
    let (space, is_large) = (&world.derived.space, world.is_worth_prefetching());
    if let Some(&later) = buckets.get(3).filter(|_| is_large) {
        space.prefetch_lanes(later, false);
        space.prefetch_lanes(later, true);
        for entities in space.entities_in(buckets[1]) {
            for &entity in entities {
                world.state.positions.prefetch(entity as u32);
                world.derived.movement.prefetch(entity as u32);
            }
        }
    }
}
