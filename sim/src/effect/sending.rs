//! The source's half of applying an effect: freezing its values and choosing who gets it.

use smallvec::SmallVec;

use super::{Application, EffectHandle, Flight};
use crate::resolve::Deed;
use crate::rules::capture::with_source_values;
use crate::rules::{ApplyEffect, EffectId, Lifetime, Place, Recipients, Slot, StartingEffect};
use crate::rules::{Query, Shape, TagId, Who};
use crate::store::{NEVER, NO_ROW};
use crate::world::state::NO_PLAYER;
use crate::world::{Frame, WorldMut};
use crate::{Entity, Fx, Vec2};

/// In cells a tick. A projectile that stood still would never be cleared away.
const SLOWEST_PACE: Fx = Fx::lit("0.001");

/// Replacements for an effect's own duration and period, in seconds, and how it gets there.
#[derive(Clone, Copy, Default)]
pub(crate) struct Delivery {
    pub duration: Option<Fx>,
    pub period: Option<Fx>,
    /// A projectile's cells a second, and whether it is homing.
    pub flight: Option<(Fx, bool)>,
}

impl WorldMut<'_> {
    /// Applies an effect to one entity at once, whatever its area. `source` may be nobody.
    ///
    /// Gives a handle unless the target refused it. When units act on one another, prefer
    /// [`Self::queue_effect`], under which none acts first.
    pub fn apply_effect(
        &mut self,
        source: Entity,
        target: Entity,
        effect: EffectId,
        set_by_caller: &[(TagId, Fx)],
    ) -> Option<EffectHandle> {
        let frame = self.frame_between(source, target, set_by_caller)?;
        let application = self.prepare(&frame, effect, target, Delivery::default());
        self.land(target.index, &application)
    }

    /// Applies an effect as an ability would: it spreads over its area, and lands with the rest
    /// of the tick's, heals before damage.
    pub fn queue_effect(
        &mut self,
        source: Entity,
        target: Entity,
        effect: EffectId,
        set_by_caller: &[(TagId, Fx)],
    ) {
        if let Some(frame) = self.frame_between(source, target, set_by_caller) {
            self.send(&frame, effect, target, Delivery::default());
        }
    }

    pub(crate) fn apply_starting_effect(&mut self, entity: Entity, start: &StartingEffect) {
        let frame = Frame {
            level: start.level,
            set_by_caller: &start.set_by_caller,
            ..self.frame_of(entity.index)
        };
        let delivery = Delivery { duration: start.remaining_seconds, ..Delivery::default() };
        let application = self.prepare(&frame, start.effect, entity, delivery);
        if !start.captured.is_empty() {
            let aimed = Frame { coroutine: NO_ROW, target: entity, ..frame };
            for (at, frozen) in self.rules.effect(start.effect).captures.iter().enumerate() {
                let Some(given) = with_source_values(frozen, &start.captured) else { continue };
                let value = self.evaluate(&aimed, |scope| scope.number(&given));
                self.pending.captures[application.first_capture as usize + at] = value;
            }
        }
        let handle = self.land(entity.index, &application);
        if let Some(handle) = handle.filter(|_| start.period_elapsed_seconds > Fx::ZERO) {
            self.hasten_pulse(handle, self.rules.ticks(start.period_elapsed_seconds));
        }
    }

    /// Carries out an ability's task.
    pub(crate) fn run_apply_effect(&mut self, frame: &Frame, task: &ApplyEffect) {
        let is_plain = task.set_by_caller.is_empty()
            && task.duration.is_none()
            && task.period.is_none()
            && task.projectile.is_none();
        if is_plain {
            return self.send_to(frame, task, Delivery::default());
        }
        let (values, delivery) = self.evaluate(frame, |scope| {
            let values = task.set_by_caller.iter().map(|(tag, value)| (*tag, scope.number(value)));
            let [duration, period] = [&task.duration, &task.period]
                .map(|seconds| seconds.as_ref().map(|s| scope.number(s)));
            let flight =
                task.projectile.as_ref().map(|shot| (scope.number(&shot.speed), shot.is_homing));
            (values.collect::<SmallVec<[_; 4]>>(), Delivery { duration, period, flight })
        });
        self.send_to(&Frame { set_by_caller: &values, ..*frame }, task, delivery);
    }

    /// Sends an effect to an entity, or to all that its area holds around that entity.
    #[inline]
    pub(crate) fn send(
        &mut self,
        frame: &Frame,
        effect: EffectId,
        target: Entity,
        delivery: Delivery,
    ) {
        if self.rules.effect(effect).def.area.is_none() && delivery.flight.is_none() {
            self.deliver(frame, effect, target, delivery);
        } else if let Some(point) = self.position(target) {
            self.spread(frame, effect, target, point, delivery);
        }
    }

    #[inline]
    fn send_to(&mut self, frame: &Frame, task: &ApplyEffect, delivery: Delivery) {
        let effect = task.effect;
        match &task.to {
            Recipients::One(who) => self.send(frame, effect, self.scope(frame).who(who), delivery),
            Recipients::All(query) => {
                for target in self.evaluate(frame, |scope| scope.search(query)) {
                    self.send(frame, effect, target, delivery);
                }
            }
            Recipients::At(place) => {
                let point = self.evaluate(frame, |scope| scope.place(place));
                self.spread(frame, effect, Entity::NONE, point, delivery);
            }
            Recipients::TargetOrNearest(query) => {
                let aimed = self.scope(frame).who(&Who::Target);
                if aimed.is_none() && self.rules.effect(effect).def.area.is_some() {
                    let point = self.scope(frame).place(&Place::Variable(Slot::POINT));
                    return self.spread(frame, effect, aimed, point, delivery);
                }
                let target = self.evaluate(frame, |scope| scope.acquire(query, aimed));
                self.send(frame, effect, target.unwrap_or_default(), delivery);
            }
        }
    }

    fn spread(
        &mut self,
        frame: &Frame,
        effect: EffectId,
        target: Entity,
        point: Vec2,
        delivery: Delivery,
    ) {
        let area = self.rules.effect(effect).def.area.as_ref();
        let centred = Frame { coroutine: NO_ROW, target, point, ..*frame };
        if let Some((speed, is_homing)) = delivery.flight {
            let blast = match area {
                Some(Query { shape: Shape::Circle(radius), .. }) => {
                    self.evaluate(&centred, |scope| scope.number(radius))
                }
                _ => Fx::ZERO,
            };
            let goal = self.rules.setup().map.clamp(point);
            let position = self.position(frame.source).unwrap_or(goal);
            let pace = (speed * self.rules.seconds(1)).max(SLOWEST_PACE);
            let application = self.prepare(frame, effect, target, delivery);
            let is_homing = is_homing.into();
            return self.launch(
                &application,
                Flight { position, goal, target, pace, blast, is_homing, ..Flight::default() },
            );
        }
        let Some(area) = area else { return };
        for target in self.evaluate(&centred, |scope| scope.search(area)) {
            self.deliver(frame, effect, target, delivery);
        }
    }

    #[inline]
    fn deliver(&mut self, frame: &Frame, effect: EffectId, target: Entity, delivery: Delivery) {
        if self.is_alive(target) {
            let application = self.prepare(frame, effect, target, delivery);
            if self.is_own(frame, target) {
                self.land(target.index, &application);
            } else {
                self.enqueue(frame.source, target, Deed::Apply(application));
            }
        }
    }

    #[inline]
    fn prepare(
        &mut self,
        frame: &Frame,
        id: EffectId,
        target: Entity,
        delivery: Delivery,
    ) -> Application {
        let (rules, effect) = (self.rules, self.rules.effect(id));
        let aimed = Frame { coroutine: NO_ROW, target, ..*frame };
        let first_capture = self.pending.captures.len() as u32;
        for frozen in &effect.captures {
            let value = self.evaluate(&aimed, |scope| scope.number(frozen));
            self.pending.captures.push(value);
        }
        let duration = match (&effect.def.lifetime, delivery.duration) {
            (Lifetime::Instant, _) | (Lifetime::Infinite, None) => NEVER,
            (_, Some(seconds)) => rules.ticks(seconds),
            (Lifetime::Timed(seconds), None) => {
                rules.ticks(self.evaluate(&aimed, |scope| scope.number(seconds)))
            }
        };
        let period =
            effect.def.period.map_or(0, |own| rules.ticks(delivery.period.unwrap_or(own.seconds)));
        let Frame { source, player: source_player, ability, level, .. } = *frame;
        Application {
            effect: id,
            source,
            source_player,
            ability,
            level,
            duration,
            period,
            first_capture,
        }
    }

    fn frame_between<'v>(
        &self,
        source: Entity,
        target: Entity,
        set_by_caller: &'v [(TagId, Fx)],
    ) -> Option<Frame<'v>> {
        let frame = match self.row_of(source) {
            _ if !self.is_alive(target) => return None,
            Some(_) => self.frame_of(source.index),
            None => {
                Frame { source: Entity::NONE, player: NO_PLAYER, ..self.frame_of(target.index) }
            }
        };
        Some(Frame { set_by_caller, ..frame })
    }
}
