//! Effects that last: stacking, beginning and ending.
//!
//! Invariant: an entity's effects are always taken in the order that they were applied.

use smallvec::SmallVec;

use super::landing::Captures;
use super::{Application, MAX_EFFECTS_PER_ENTITY};
use crate::rules::{EffectId, EffectMatch, Policy};
use crate::store::{NEVER, NO_ROW};
use crate::world::state::{EffectRow, EntityRow};
use crate::world::{Cause, Frame};
use crate::{CueKind, Entity, Event, Fx, World, WorldMut};

/// One application of an effect. It names nothing once that has ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EffectHandle {
    target: Entity,
    row: u32,
    order: u32,
    effect: EffectId,
}

impl EffectHandle {
    pub(super) fn of_instant(target: Entity) -> Self {
        Self { target, row: NO_ROW, order: 0, effect: EffectId::default() }
    }
}

impl EffectRow {
    #[inline]
    pub(crate) fn is_running(&self) -> bool {
        self.started != NEVER
    }

    #[inline]
    pub(crate) fn due(&self) -> u32 {
        if self.is_running() { self.ends.min(self.next_pulse) } else { NEVER }
    }
}

impl World {
    pub(super) fn saved_captures(&self, row: u32) -> Captures {
        let count = self.rules.effect(self.state.effects.get(row).effect).captures.len();
        self.state.captures[..count].iter().map(|column| column.get(row)).collect()
    }

    pub(super) fn frame_of_effect<'c>(&self, row: u32, captures: &'c [Fx]) -> Frame<'c> {
        let EffectRow { owner, effect, source, source_player, ability, level, stacks, .. } =
            *self.state.effects.get(row);
        let application = Application {
            effect,
            source,
            source_player,
            ability,
            level,
            duration: 0,
            period: 0,
            first_capture: 0,
        };
        Frame { stacks, ..self.frame_at_target(owner, &application, captures) }
    }

    #[inline]
    pub(super) fn effect_handle(&self, row: u32) -> EffectHandle {
        let active = self.state.effects.get(row);
        EffectHandle {
            target: self.handle(active.owner),
            row,
            order: active.order,
            effect: active.effect,
        }
    }

    pub(super) fn row_named(&self, handle: EffectHandle) -> Option<u32> {
        let is_used = self.state.effects.column.get(handle.row).order != 0;
        Some(handle.row).filter(|&row| is_used && self.effect_handle(row) == handle)
    }

    /// Whether the entity has all the tags that an effect needs in order to go on.
    #[inline]
    fn supports(&self, index: u32, effect: EffectId) -> bool {
        self.rules.effect(effect).def.ongoing_tags.iter().all(|&tag| self.holds(index, tag))
    }
}

impl WorldMut<'_> {
    /// Removes stacks of one application at once: this many, or all.
    pub fn remove_effect(&mut self, handle: EffectHandle, stacks: Option<u32>) {
        if let Some(row) = self.row_named(handle) {
            self.remove_stacks(row, stacks.unwrap_or(u32::MAX));
        }
    }

    /// Removes stacks of matching effects at once, oldest first: this many, or all. For
    /// [`EffectMatch::Own`], the remover is the entity itself.
    pub fn remove_effects(&mut self, entity: Entity, which: EffectMatch, stacks: Option<u32>) {
        self.remove_effects_from(entity, which, stacks, entity);
    }

    pub(crate) fn remove_effects_from(
        &mut self,
        entity: Entity,
        which: EffectMatch,
        stacks: Option<u32>,
        remover: Entity,
    ) {
        let mut left = stacks.unwrap_or(u32::MAX);
        // The head of a sequence goes last, or those behind it would start on their way out.
        let mut heads: SmallVec<[u32; 2]> = SmallVec::new();
        let mut next =
            self.row_of(entity).and_then(|_| self.state.effects.lists.first(entity.index));
        while let Some(row) = next.filter(|_| left > 0) {
            next = self.state.effects.lists.after(row);
            let EffectRow { effect, source, .. } = *self.state.effects.get(row);
            let matches = match which {
                EffectMatch::Class(class) => effect == class,
                EffectMatch::Own(class) => effect == class && source == remover,
                EffectMatch::Tag(tag) => self.rules.effect(effect).dispel_tags.has(tag),
            };
            let is_head = self.rules.effect(effect).def.policy == Policy::Sequence
                && self.state.effects.get(row).is_running();
            if matches && is_head {
                heads.push(row);
                left -= 1;
            } else if matches {
                left -= self.remove_stacks(row, left);
            }
        }
        heads.into_iter().for_each(|row| self.end_effect(row));
    }

    pub(super) fn add_lasting(
        &mut self,
        index: u32,
        application: &Application,
        captures: &[Fx],
    ) -> Option<EffectHandle> {
        let Application { effect, source, source_player, ability, level, duration, period, .. } =
            *application;
        let def = &self.rules.effect(effect).def;
        if !self.supports(index, effect) {
            return None;
        }
        let mut waits_its_turn = false;
        if def.policy != Policy::Parallel || def.max_stacks.is_some() {
            let same = || self.state.effects.of(index).filter(|(_, row)| row.effect == effect);
            let is_full = def.max_stacks.is_some_and(|max| same().count() >= usize::from(max));
            let oldest = same().next().map(|(row, _)| row);
            match (oldest, def.policy) {
                (None, _) => {}
                (Some(oldest), Policy::Merge) => return Some(self.merge_into(oldest, application)),
                (Some(_), Policy::Sequence) if is_full => return None,
                (Some(_), Policy::Sequence) => waits_its_turn = true,
                (Some(oldest), Policy::Parallel) if is_full => self.end_effect(oldest),
                (Some(_), Policy::Parallel) => {}
            }
        }
        if !self.state.effects.has_room(index, MAX_EFFECTS_PER_ENTITY as usize) {
            return None;
        }
        let (started, ends, next_pulse, stacks) = (NEVER, duration, NEVER, 1);
        let mut active = EffectRow {
            owner: index,
            order: 0,
            source,
            started,
            ends,
            next_pulse,
            period,
            effect,
            ability,
            stacks,
            level,
            source_player,
        };
        if !waits_its_turn {
            active = self.with_clock_started(active);
        }
        let row = self.state.effects.add(index, active);
        self.state
            .captures
            .iter_mut()
            .zip(captures)
            .for_each(|(column, &value)| column.set(row, value));
        if !waits_its_turn {
            self.begin_effect(row);
        }
        Some(self.effect_handle(row))
    }

    pub(crate) fn end_effect(&mut self, row: u32) {
        let active = *self.state.effects.get(row);
        let (index, effect) = (active.owner, self.rules.effect(active.effect));
        if active.is_running() && !effect.modified.is_empty() {
            self.update_tallies(row, false);
        }
        self.state.effects.remove(row);
        self.state.captures[..effect.captures.len()]
            .iter_mut()
            .for_each(|column| column.set(row, Fx::ZERO));
        if !active.is_running() {
            return;
        }
        let entity = self.handle(index);
        self.events.push(Event::EffectRemoved { entity, effect: active.effect });
        self.loop_cues(&active, NO_ROW, CueKind::Remove);
        let is_alive = self.entity_row(index).life != EntityRow::DEAD;
        if effect.def.policy == Policy::Sequence
            && let Some(next) =
                self.state.effects.find(index, |other| other.effect == active.effect)
            && is_alive
            && self.supports(index, active.effect)
            && !self.state.effects.get(next).is_running()
        {
            let started = self.with_clock_started(*self.state.effects.get(next));
            self.state.effects.column.set(next, started);
            self.begin_effect(next);
        }
        self.drop_tags(index, &effect.granted);
        self.pass_on_to_units(&active, false);
        self.refresh_modified(&active);
        if !effect.def.granted_abilities.is_empty() {
            self.unsettle(index);
        }
    }

    /// Removes the effects whose ongoing tags the entity has lost.
    pub(crate) fn end_unsupported_effects(&mut self, index: u32) {
        let mut next = self.state.effects.lists.first(index);
        while let Some(row) = next {
            next = self.state.effects.lists.after(row);
            if !self.supports(index, self.state.effects.get(row).effect) {
                self.end_effect(row);
            }
        }
    }

    fn begin_effect(&mut self, row: u32) {
        let active = *self.state.effects.get(row);
        let (index, effect) = (active.owner, self.rules.effect(active.effect));
        if !effect.modified.is_empty() {
            self.update_tallies(row, true);
        }
        let entity = self.handle(index);
        self.events.push(Event::EffectApplied {
            entity,
            effect: active.effect,
            source: active.source,
        });
        self.loop_cues(&active, row, CueKind::Add);
        self.set_effect_timer(row);
        self.add_tags(index, &effect.granted);
        effect.modified.iter().for_each(|&id| self.derived.sheets.mark_modified(index, id));
        self.refresh_modified(&active);
        self.pass_on_to_units(&active, true);
        effect.def.permanent_abilities.iter().for_each(|&grant| self.grant(entity, grant));
        if !effect.def.granted_abilities.is_empty() {
            self.unsettle(index);
        }
        if effect
            .def
            .period
            .map_or(!effect.def.executions.is_empty(), |period| period.on_application)
        {
            self.pulse(row);
        }
    }

    fn merge_into(&mut self, row: u32, application: &Application) -> EffectHandle {
        let (old, effect) = (*self.state.effects.get(row), self.rules.effect(application.effect));
        let ends = old.ends.max(self.now.saturating_add(application.duration));
        let stacks = old.stacks.saturating_add(1).min(effect.def.max_stacks.unwrap_or(u16::MAX));
        self.state.effects.column.set(row, EffectRow { ends, stacks, ..old });
        if self.state.effects.get(row).due() != old.due() {
            self.set_effect_timer(row);
        }
        if stacks != old.stacks && effect.reads_stacks {
            self.refresh_modified(&old);
        }
        self.effect_handle(row)
    }

    /// Gives how many it removed.
    fn remove_stacks(&mut self, row: u32, most: u32) -> u32 {
        let active = *self.state.effects.get(row);
        if u32::from(active.stacks) <= most {
            self.end_effect(row);
            return active.stacks.into();
        }
        self.state
            .effects
            .column
            .set(row, EffectRow { stacks: active.stacks - most as u16, ..active });
        self.refresh_modified(&active);
        most
    }

    #[inline]
    fn refresh_modified(&mut self, active: &EffectRow) {
        let cause = Cause { source: active.source, effect: Some(active.effect) };
        for &attribute in &self.rules.effect(active.effect).modified {
            self.refresh_attribute(active.owner, attribute, false, cause);
        }
    }

    /// A loop starts with the first effect that has its cue, and stops with the last.
    #[inline(always)]
    fn loop_cues(&mut self, active: &EffectRow, own_row: u32, kind: CueKind) {
        let rules = self.rules;
        for &tag in &rules.effect(active.effect).def.cues {
            let is_shared = self.state.effects.of(active.owner).any(|(row, other)| {
                row != own_row
                    && other.is_running()
                    && rules.effect(other.effect).def.cues.contains(&tag)
            });
            if !is_shared {
                let (entity, position) =
                    (self.handle(active.owner), self.state.positions.get(active.owner));
                self.events.push(Event::Cue { tag, kind, entity, source: active.source, position });
            }
        }
    }
}
