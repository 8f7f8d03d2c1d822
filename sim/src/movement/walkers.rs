//! Keeps each unit's body and walk in step with its attributes, tags and orders.

use super::course::{Course, Leg};
use super::patience::Holdup;
use super::steering::Walk;
use crate::rules::TagId;
use crate::space::{Body, Footing, Layer};
use crate::store::NO_ROW;
use crate::world::state::Coroutine;
use crate::{Fx, Vec2, World, WorldMut};

/// In cells a tick.
const MAX_PACE: Fx = Fx::from_int(64);

impl World {
    /// How far the entity walks in a tick, in the raw units of `Fx`.
    #[inline]
    pub(crate) fn pace_of(&self, index: u32) -> i64 {
        (self.speed_of(index).to_bits() / i64::from(self.rules.setup().tick_rate))
            .clamp(0, MAX_PACE.to_bits())
    }

    #[inline]
    pub(crate) fn radius_of(&self, index: u32) -> Fx {
        let radius = self.rules.compiled.known.radius;
        radius.map_or(Fx::ZERO, |id| self.current(index, id).max(Fx::ZERO))
    }

    #[inline]
    pub(crate) fn radius_as_seen(&self, index: u32) -> Fx {
        let radius = self.rules.compiled.known.radius;
        radius.map_or(Fx::ZERO, |id| self.current_as_seen(index, id).max(Fx::ZERO))
    }

    #[inline]
    pub(crate) fn body_of(&self, index: u32) -> Body {
        let (known, is_building) = (&self.rules.compiled.known, self.is_building(index));
        let (is_flying, is_ghost) =
            (self.is_tagged(index, known.flying), self.is_tagged(index, known.ghost));
        let layer = match is_flying {
            _ if is_building || is_ghost => Layer::Ghost,
            _ if self.derived.movement.squeezing.contains(index) => Layer::Ghost,
            true => Layer::Air,
            false => Layer::Ground,
        };
        let footing = Footing {
            is_immobile: is_building || self.speed_of(index) <= Fx::ZERO,
            is_anchored: self.is_tagged(index, known.anchored),
            meets_walls: !is_flying && !is_building,
        };
        let team = self.team_of(self.entity_row(index).player);
        Body::new(self.radius_of(index), layer, footing, team)
            .with_stance(self.derived.movement.walks[index as usize].stance())
    }

    #[inline]
    pub(super) fn meets_walls(&self, index: u32) -> bool {
        !self.is_tagged(index, self.rules.compiled.known.flying)
            && !self.is_building(index)
            && !self.is_commander(index)
    }

    #[inline]
    fn is_tagged(&self, index: u32, tag: Option<TagId>) -> bool {
        tag.is_some_and(|tag| self.holds(index, tag))
    }

    #[inline]
    fn speed_of(&self, index: u32) -> Fx {
        self.rules.compiled.known.move_speed.map_or(Fx::ZERO, |id| self.current(index, id))
    }

    #[inline]
    fn walk_for(&self, row: u32, coroutine: &Coroutine) -> Walk {
        let (owner, pace) = (coroutine.owner, self.pace_of(coroutine.owner));
        let (goal, quarry, reach) = match (self.leg_of(owner), coroutine.quarry()) {
            (Leg::ToCorner(point) | Leg::ToEnd(point), _) => (point, NO_ROW, Fx::ZERO),
            (Leg::Halt, _) => (Vec2::ZERO, Walk::HALTED, Fx::ZERO),
            (Leg::ToGoal, None) => (self.state.goals.get(row), NO_ROW, coroutine.operand),
            (Leg::ToGoal, Some(quarry)) if self.is_building(quarry) => {
                (self.state.goals.get(row), Walk::BUILDING, coroutine.operand)
            }
            (Leg::ToGoal, Some(quarry)) => {
                let edges = self.radius_of(owner) + self.radius_of(quarry);
                (Vec2::ZERO, quarry, coroutine.operand + edges)
            }
        };
        Walk::new(row, goal, quarry, reach, pace).with_hand(coroutine.hand())
    }
}

impl WorldMut<'_> {
    #[inline]
    pub(crate) fn start_walking(&mut self, row: u32, coroutine: &Coroutine) {
        let (index, slot) = (coroutine.owner, self.look_slot(coroutine.owner));
        let walk = self.walk_for(row, coroutine).with_look_slot(slot);
        let is_asking = self.state.courses.get(index).asked != 0;
        let movement = &mut self.derived.movement;
        movement.walks[index as usize] = walk;
        movement.walkers[slot].insert(index);
        if coroutine.status & Coroutine::SQUEEZING != 0 {
            movement.squeezing.insert(index);
        }
        if is_asking {
            movement.asking.insert(index);
        } else {
            movement.asking.remove(index);
        }
        self.derived.space.reshape(index, |body| body.with_stance(walk.stance()));
    }

    #[inline]
    pub(crate) fn stop_walking(&mut self, index: u32) {
        let movement = &mut self.derived.movement;
        let walk = std::mem::replace(&mut movement.walks[index as usize], Walk::NONE);
        movement.walkers[walk.terms.look_slot() as usize].remove(index);
        movement.asking.remove(index);
        // A chase on bare ground, by far the commonest walk, is never held up.
        if walk.quarry == NO_ROW || !self.navigator().is_bare() {
            self.state.holdups.set(index, Holdup::default());
        }
        self.state.courses.set(index, Course::default());
        self.derived.space.reshape(index, |body| body.with_stance(Walk::NONE.stance()));
        if self.derived.movement.squeezing.remove(index) {
            self.refresh_body(index);
        }
    }

    /// Follows a change of speed or of course.
    pub(super) fn refresh_walk(&mut self, index: u32) {
        if let Some(row) = self.derived.movement.coroutine_of(index) {
            let coroutine = *self.state.coroutines.get(row);
            self.start_walking(row, &coroutine);
        }
    }

    /// Follows a change of speed.
    pub(crate) fn refresh_body(&mut self, index: u32) {
        self.refresh_walk(index);
        let body = self.body_of(index);
        self.derived.space.reshape(index, |_| body);
    }

    /// Follows a change of size or layer, also for those who chase the entity.
    pub(crate) fn refresh_shape(&mut self, index: u32) {
        self.refresh_body(index);
        if !self.navigator().is_bare() {
            self.derived.movement.displaced.push(index);
        }
        let mut next = self.derived.followers.first(index);
        while let Some(row) = next {
            next = self.derived.followers.after(row);
            self.refresh_walk(self.state.coroutines.get(row).owner);
        }
    }
}
