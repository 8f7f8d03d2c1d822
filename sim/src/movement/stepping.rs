//! Takes planned steps as far as the map and its walls allow.

use fearless_simd::prelude::*;

use super::batch::{Batch, Members, lanes};
use super::crowd::Plans;
use super::dodging::Company;
use super::offset::{Offset, Offsets};
use super::site::Site;
use crate::num::word::WIDTH;
use crate::space::{Body, QUANTUM, Space, Stance};
use crate::store::Column;
use crate::vision::Vision;
use crate::{Vec2, World};

/// The new positions of a batch.
pub(super) struct Moves {
    entities: [i32; WIDTH],
    ends: Offsets,
    /// A bit for each lane that has one.
    moved: u64,
}

impl Plans {
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn take_steps<S: Simd>(&mut self, members: Members<S>, batch: &Batch, site: Site) {
        let (Members { simd, world, crowd, first }, bucket) = (members, site.bucket);
        let (setup, space, from) =
            (world.rules.setup(), &world.derived.space, batch.from.load(simd));
        let [width, height] = [setup.map.width(), setup.map.height()].map(i64::from);
        let Offset { x, y } = from + batch.step.load(simd);
        let mut to = Offset { x: x.max(0).min(width << 32), y: y.max(0).min(height << 32) };
        let (mut buckets, mut spots) = space.locate_raw(to.x, to.y);
        if !world.navigator().is_bare() {
            let bodies = members.bodies();
            let near_walls =
                (to - from).is_nonzero() & bodies.meet_walls() & !site.has_room(bodies, from, to);
            if near_walls.any_true() {
                let mut ends = to.store();
                for lane in lanes(near_walls.to_bitmask()) {
                    let [from, to] = [batch.from.lane(lane), ends.lane(lane)].map(Offset::to_vec2);
                    let end =
                        self.meet_walls(world, members.entity(lane), members.body(lane), from, to);
                    if end != to {
                        ends.set(lane, end.into());
                    }
                }
                to = ends.load(simd);
                (buckets, spots) = space.locate_raw(to.x, to.y);
            }
        }
        self.spots.extend(<[i64; WIDTH]>::from(spots).map(|spot| spot as i32));
        let (moved, ends) = ((to - from).is_nonzero().to_bitmask(), to.store());
        if moved == 0 {
            return;
        }
        self.moves.push(Moves { entities: crowd.entities_from(first), ends, moved });
        for lane in lanes(moved & buckets.simd_ne(i64::from(bucket)).to_bitmask()) {
            self.crossings.push((members.entity(lane), ends.lane(lane).to_vec2()));
        }
        if setup.fog {
            let cells = (to.y >> 32).min(height - 1) * width + (to.x >> 32).min(width - 1);
            for lane in lanes((((to.x ^ from.x) | (to.y ^ from.y)) >> 32).simd_ne(0).to_bitmask()) {
                let (body, cell) = (members.body(lane), cells[lane] as u32);
                let team = if body.meets_walls() { body.team() } else { Vision::ALOFT };
                world.derived.vision.prefetch_cell(team, cell);
                self.explorers.push([members.entity(lane), team, cell]);
            }
        }
    }

    #[inline(always)]
    pub fn write_positions(&self, positions: &mut Column<Vec2>) {
        for (at, Moves { entities, ends, moved }) in self.moves.iter().enumerate() {
            if let Some(later) = self.moves.get(at + 3) {
                later.entities.iter().for_each(|&entity| positions.prefetch(entity as u32));
            }
            for lane in lanes(*moved) {
                positions.set(entities[lane] as u32, ends.lane(lane).to_vec2());
            }
        }
    }

    #[inline(always)]
    pub fn shift_spots(&self, space: &mut Space) {
        let mut spots = self.spots.as_chunks().0;
        for (at, &bucket) in self.buckets.iter().enumerate() {
            self.buckets.get(at + 4).inspect(|&&later| space.prefetch_lanes(later, false));
            space.shift(bucket, &mut spots);
        }
    }

    /// This reorders buckets, so it must come after every shift.
    #[inline(always)]
    pub fn cross_borders(&self, space: &mut Space) {
        for (at, &(entity, to)) in self.crossings.iter().enumerate() {
            self.crossings.get(at + 8).inspect(|later| space.prefetch_home(later.0));
            let soon = self.crossings.get(at + 4);
            soon.inspect(|soon| space.prefetch_lanes(space.locate(soon.1).0, false));
            space.relocate(entity, to);
        }
    }

    /// Cuts a move short where it would enter a wall.
    #[inline(always)]
    fn meet_walls(&mut self, world: &World, entity: u32, body: Body, from: Vec2, to: Vec2) -> Vec2 {
        // With a margin for the rounding of the radius.
        let radius = body.rounded_radius() + QUANTUM;
        if body.radius() > 0 && world.navigator().has_room(from, to, radius) {
            return to;
        }
        let movement = &world.derived.movement;
        let end = movement.ground.slide(from, to, world.radius_of(entity));
        if end != to
            && body.is_walking()
            && world.look_number(entity).is_some()
            && (end - from).length_squared() < (to - from).length_squared() / 2
        {
            self.walled.push(entity);
            match body.stance() {
                Stance::Travelling => self.hindered.push((entity, Company::default())),
                _ => self.hands.push((entity, -movement.walks[entity as usize].terms.hand())),
            }
        }
        end
    }
}
