//! The tasks that take no time.

use super::Intent;
use super::receipts::RUNNING;
use crate::resolve::Deed;
use crate::rules::{Action, Aim, Place, Slot, Who};
use crate::world::{Frame, Scope};
use crate::{Entity, Target, Vec2, WorldMut};

impl Scope<'_> {
    /// The entity aimed at, if any, and the point.
    pub(super) fn aim(&self, aim: &Aim) -> (Option<Entity>, Vec2) {
        let entity = match aim {
            Aim::Entity(who) => self.who(who),
            Aim::Point(place) => return (None, self.place(place)),
            Aim::Command => match self.who(&Who::Target) {
                nobody if nobody.is_none() => {
                    return (None, self.place(&Place::Variable(Slot::POINT)));
                }
                entity => entity,
            },
        };
        (Some(entity), self.world.position(entity).unwrap_or_default())
    }
}

impl WorldMut<'_> {
    #[inline]
    pub(super) fn act(&mut self, action: &Action, frame: &Frame) {
        let (main, source) = (frame.coroutine, frame.source);
        match action {
            Action::ApplyEffect(task) => self.run_apply_effect(frame, task),
            Action::SetNumber(slot, num) => {
                let value = self.evaluate(frame, |scope| scope.number(num));
                self.set_slot(main, *slot, value.to_bits() as u64);
            }
            Action::SetEntity(slot, who) => {
                self.set_slot(main, *slot, self.scope(frame).who(who).to_bits())
            }
            Action::SetPoint(slot, place) => {
                let point = self.evaluate(frame, |scope| scope.place(place));
                self.set_point(main, *slot, point);
            }
            Action::FindTarget(slot, query) => {
                let found = self.evaluate(frame, |scope| scope.nearest(query));
                self.set_slot(main, *slot, found.to_bits());
            }
            Action::RemoveEffect(who, which, stacks) => {
                let stacks =
                    self.evaluate(frame, |scope| stacks.as_ref().map(|num| scope.number(num)));
                let stacks = stacks.map(|stacks| stacks.round().to_int().max(0) as u32);
                self.do_to(frame, who, Deed::Remove(*which, stacks, source));
            }
            Action::Activate(who, ability, aim, value) => {
                let intent = self.evaluate(frame, |scope| Intent {
                    target: match aim.as_ref().map(|aim| scope.aim(aim)) {
                        Some((Some(entity), _)) => Target::Entity(entity),
                        Some((None, point)) => {
                            Target::Point(scope.world.rules.setup().map.clamp(point))
                        }
                        None => Target::None,
                    },
                    value: value.as_ref().map(|num| scope.number(num)).unwrap_or_default(),
                });
                let unit = self.scope(frame).who(who);
                if unit == source || self.player_of(unit) == Some(frame.player) {
                    self.do_to(frame, who, Deed::Activate(*ability, intent));
                }
            }
            Action::KeepCost => self.settle_receipts(source.index, frame.ability, RUNNING, false),
            Action::Refund => self.settle_receipts(source.index, frame.ability, RUNNING, true),
            Action::Board(who) => self.do_later(frame, who, Deed::Board(source)),
            Action::Unload => self.do_later(frame, &Who::Source, Deed::Unload),
            Action::CancelAbilities(who, tag) => {
                let is_self = self.scope(frame).who(who) == source;
                let spared = if is_self { frame.ability } else { crate::world::state::NO_ABILITY };
                self.do_to(frame, who, Deed::Cancel(*tag, spared));
            }
            Action::Grant(who, grant) => self.do_to(frame, who, Deed::Grant(*grant)),
            Action::Revoke(who, ability) => self.do_to(frame, who, Deed::Revoke(*ability)),
            Action::SendEvent(who, tag, value) => {
                let (to, value) =
                    self.evaluate(frame, |scope| (scope.who(who), scope.number(value)));
                self.send_event(to, *tag, source, value);
            }
            Action::Cue(tag, aim) => {
                let (entity, position) = self.evaluate(frame, |scope| scope.aim(aim));
                self.cue(*tag, source, entity.unwrap_or_default(), position);
            }
            Action::Spawn(controller, place, first_ability) => {
                let at = self.evaluate(frame, |scope| scope.place(place));
                self.enqueue_birth(frame, *controller, at, *first_ability);
            }
            Action::Destroy(who) => self.destroy(self.scope(frame).who(who), source),
            Action::Teleport(who, place) => {
                let to = self.evaluate(frame, |scope| scope.place(place));
                self.do_later(frame, who, Deed::Teleport(to));
            }
            Action::SetEnabled(who, enabled) => self.do_later(frame, who, Deed::Enable(*enabled)),
        }
    }

    fn do_to(&mut self, frame: &Frame, who: &Who, deed: Deed) {
        let target = self.scope(frame).who(who);
        if !self.is_own(frame, target) {
            self.do_later(frame, who, deed);
        } else if self.is_alive(target) {
            self.perform(target.index, &deed);
        }
    }

    fn do_later(&mut self, frame: &Frame, who: &Who, deed: Deed) {
        let target = self.scope(frame).who(who);
        if self.is_alive(target) {
            self.enqueue(frame.source, target, deed);
        }
    }
}
