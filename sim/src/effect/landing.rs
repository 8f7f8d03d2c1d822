//! The target's half of applying an effect: accepting it, and executing it on Base values.

use smallvec::SmallVec;

use super::{Application, EffectHandle};
use crate::rules::compiled::Effect;
use crate::rules::{EffectId, Formula, Lifetime, Modifier, Num, Operation};
use crate::store::NO_ROW;
use crate::world::state::EntityRow;
use crate::world::{Cause, Frame, Scope, Write};
use crate::{Entity, Event, Fx, Vec2, World, WorldMut};

pub(crate) type Captures = SmallVec<[Fx; 4]>;
pub(crate) type Writes = SmallVec<[Write; 4]>;

impl WorldMut<'_> {
    pub(crate) fn land(&mut self, index: u32, application: &Application) -> Option<EffectHandle> {
        let effect = self.rules.effect(application.effect);
        let captures = self.copy_captures(application);
        let frame = self.frame_at_target(index, application, &captures);
        if self.entity_row(index).life == EntityRow::DEAD
            || effect.is_choosy
                && !self.passes(&effect.def.application, self.scope(&frame).asker(), index)
        {
            return None;
        }
        let entity = frame.target;
        if matches!(effect.def.lifetime, Lifetime::Instant) {
            self.events.push(Event::EffectApplied {
                entity,
                effect: application.effect,
                source: frame.source,
            });
            self.execute(application.effect, &frame);
            return Some(EffectHandle::of_instant(entity));
        }
        self.add_lasting(index, application, &captures)
    }

    /// Runs the modifiers, then each formula, on the frame's target.
    pub(super) fn execute(&mut self, id: EffectId, frame: &Frame) {
        let (effect, index) = (self.rules.effect(id), frame.target.index);
        let cause = Cause { source: frame.source, effect: Some(id) };
        let mut writes = Writes::new();
        self.evaluate(frame, |scope| scope.writes_of(effect, &mut writes));
        self.write_bases(index, &writes, cause);
        self.play_cues(id, frame.source, frame.target);
    }

    /// Plays an effect's cues once.
    #[inline]
    pub(crate) fn play_cues(&mut self, effect: EffectId, source: Entity, target: Entity) {
        for &tag in &self.rules.effect(effect).def.cues {
            self.cue(tag, source, target, self.state.positions.get(target.index));
        }
    }
}

impl World {
    /// Whether landing now would raise the target's Health.
    pub(crate) fn would_heal(&self, index: u32, application: &Application) -> bool {
        let effect = self.rules.effect(application.effect);
        let Some(health) = self.rules.compiled.known.health.filter(|_| effect.writes_health) else {
            return false;
        };
        let frame = self.frame_at_target(index, application, self.captures_of(application));
        let mut writes = Writes::new();
        self.scope(&frame).writes_of(effect, &mut writes);
        writes.iter().filter(|write| write.attribute == health).any(|write| match write.operation {
            Operation::Override => write.magnitude > self.current(index, health),
            _ => write.magnitude > Fx::ZERO,
        })
    }

    #[inline]
    pub(super) fn frame_at_target<'c>(
        &self,
        index: u32,
        application: &Application,
        captures: &'c [Fx],
    ) -> Frame<'c> {
        Frame {
            source: application.source,
            player: application.source_player,
            coroutine: NO_ROW,
            target: self.handle(index),
            point: Vec2::ZERO,
            value: Fx::ZERO,
            candidate: Entity::NONE,
            ability: application.ability,
            level: application.level,
            stacks: 1,
            roller: index,
            captures,
            locals: &[],
            set_by_caller: &[],
        }
    }

    #[inline]
    pub(crate) fn standing_magnitude(&self, row: u32, magnitude: &Num) -> Fx {
        match magnitude {
            Num::Const(value) => *value,
            Num::Captured(at) => self.state.captures[usize::from(*at)].get(row),
            _ => {
                self.scope(&self.frame_of_effect(row, &self.saved_captures(row))).number(magnitude)
            }
        }
    }

    /// Most effects have few, and a call to copy them would cost more than they do.
    #[inline(always)]
    pub(super) fn copy_captures(&self, application: &Application) -> Captures {
        match *self.captures_of(application) {
            [] => Captures::new(),
            [a] => Captures::from_buf_and_len([a; 4], 1),
            [a, b] => Captures::from_buf_and_len([a, b, a, b], 2),
            ref more => Captures::from_slice(more),
        }
    }

    #[inline]
    fn captures_of(&self, application: &Application) -> &[Fx] {
        let count = self.rules.effect(application.effect).captures.len();
        &self.pending.captures[application.first_capture as usize..][..count]
    }
}

impl Scope<'_> {
    #[inline]
    pub(crate) fn write_of(&self, modifier: &Modifier) -> Write {
        let magnitude = self.number(&modifier.magnitude);
        Write { attribute: modifier.attribute, operation: modifier.operation, magnitude }
    }

    /// All that one execution writes. Every part reads the values from before it.
    #[inline]
    pub(crate) fn writes_of(&self, effect: &Effect, writes: &mut Writes) {
        effect.executed.iter().for_each(|modifier| writes.push(self.write_of(modifier)));
        for Formula { locals, outputs } in &effect.def.executions {
            let mut values: SmallVec<[Fx; 8]> = SmallVec::new();
            for local in locals {
                let value = self
                    .with(&Frame { locals: &values, ..*self.frame }, |scope| scope.number(local));
                values.push(value);
            }
            self.with(&Frame { locals: &values, ..*self.frame }, |scope| {
                outputs.iter().for_each(|modifier| writes.push(scope.write_of(modifier)));
            });
        }
    }
}
