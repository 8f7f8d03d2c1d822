//! Base and Current values.
//!
//! Invariant: a Current value always equals what its Base, limits and standing modifiers give,
//! and both are whole millionths.

use smallvec::SmallVec;

use super::state::EntityRow;
use super::{World, WorldMut};
use crate::ability::Earlier;
use crate::num::decimal::Decimal;
use crate::resolve::Death;
use crate::rules::compiled::Notice;
use crate::rules::{AttributeId, Bound, EffectId, Id, Operation, Until};
use crate::{Entity, Event, Fx};

/// One modifier's write to a Base value.
#[derive(Clone, Copy)]
pub(crate) struct Write {
    pub attribute: AttributeId,
    pub operation: Operation,
    pub magnitude: Fx,
}

/// Who and what is behind a change.
#[derive(Clone, Copy, Default)]
pub(crate) struct Cause {
    pub source: Entity,
    pub effect: Option<EffectId>,
}

impl Write {
    #[inline]
    pub fn applied_to(self, base: Fx) -> Fx {
        match self.operation {
            Operation::Add | Operation::AddPost => (base + self.magnitude).snap(),
            Operation::Override => self.magnitude.snap(),
            Operation::Multiply => {
                Decimal::from(base).times(Decimal::ONE.plus(self.magnitude.into())).snap()
            }
        }
    }
}

impl World {
    /// An attribute's Current value, if the entity has the attribute.
    pub fn attribute(&self, entity: Entity, attribute: AttributeId) -> Option<Fx> {
        self.row_of(entity)?;
        let is_known = attribute.index() < self.state.bases.len();
        is_known.then(|| self.derived.sheets.current(entity.index, attribute))?
    }

    /// An attribute's Base value, if the entity has the attribute.
    pub fn base(&self, entity: Entity, attribute: AttributeId) -> Option<Fx> {
        self.attribute(entity, attribute)?;
        Some(self.state.bases[attribute.index()].get(entity.index))
    }

    /// Every attribute that the entity has, with its Current value.
    pub fn attributes(&self, entity: Entity) -> impl Iterator<Item = (AttributeId, Fx)> {
        let all = self.rules.names().attributes.iter();
        all.filter_map(move |(id, _)| Some((id, self.attribute(entity, id)?)))
    }

    #[inline]
    pub(crate) fn has_attribute(&self, index: u32, attribute: AttributeId) -> bool {
        self.derived.sheets.current(index, attribute).is_some()
    }

    #[inline]
    pub(crate) fn current(&self, index: u32, attribute: AttributeId) -> Fx {
        self.derived.sheets.current(index, attribute).unwrap_or(Fx::ZERO)
    }

    #[inline]
    pub(crate) fn compute_all_currents(&mut self, index: u32) {
        let controller = self.entity_row(index).controller;
        if !self.derived.sheets.is_modified(index) {
            return self.derived.sheets.set_unmodified(
                index..index + 1,
                controller,
                &self.state.bases,
            );
        }
        for at in 0..self.rules.controller(controller).attributes.len() {
            let attribute = self.rules.controller(controller).attributes[at];
            let value = self.compute_current(index, attribute);
            self.derived.sheets.set_current(index, attribute, value);
        }
    }

    #[inline(always)]
    pub(crate) fn compute_current(&self, index: u32, attribute: AttributeId) -> Fx {
        let mut value = self.state.bases[attribute.index()].get(index);
        if self.derived.sheets.may_be_modified(index, attribute) {
            value = self.with_standing_modifiers(index, attribute, value);
        }
        self.within_limits(index, attribute, value)
    }

    #[inline(always)]
    pub(crate) fn limit(&self, index: u32, bound: Option<Bound>) -> Option<Fx> {
        match bound? {
            Bound::Number(number) => Some(number),
            Bound::Attribute(other) => self.derived.sheets.current(index, other),
        }
    }

    pub(crate) fn is_out_of_health(&self, index: u32) -> bool {
        let health = self.rules.compiled.known.health.filter(|&id| self.has_attribute(index, id));
        !self.is_commander(index) && health.is_some_and(|id| self.current(index, id) <= Fx::ZERO)
    }

    #[inline(always)]
    fn within_limits(&self, index: u32, attribute: AttributeId, value: Fx) -> Fx {
        let def = &self.rules.definitions().attributes[attribute.index()];
        let value = self.limit(index, def.max).map_or(value, |max| value.min(max));
        self.limit(index, def.min).map_or(value, |min| value.max(min))
    }
}

impl WorldMut<'_> {
    /// One execution: writes in order, then clamps each attribute once, limits first.
    pub(crate) fn write_bases(&mut self, index: u32, writes: &[Write], cause: Cause) {
        if let &[write @ Write { attribute, .. }] = writes
            && self.has_attribute(index, attribute)
        {
            let value = write.applied_to(self.state.bases[attribute.index()].get(index));
            return self.set_base(index, attribute, value, cause);
        }
        let mut results: SmallVec<[(AttributeId, Fx); 4]> = SmallVec::new();
        for write in writes.iter().filter(|write| self.has_attribute(index, write.attribute)) {
            match results.iter_mut().find(|result| result.0 == write.attribute) {
                Some((_, value)) => *value = write.applied_to(*value),
                None => {
                    let base = self.state.bases[write.attribute.index()].get(index);
                    results.push((write.attribute, write.applied_to(base)));
                }
            }
        }
        results.sort_unstable_by_key(|result| self.rules.compiled.order.rank[result.0.index()]);
        for (attribute, value) in results {
            self.set_base(index, attribute, value, cause);
        }
    }

    /// Sets a new entity's values without clamping them, since their limits may yet be raised.
    pub(crate) fn initialize_bases(&mut self, index: u32, values: &[(AttributeId, Fx)]) {
        if values.is_empty() {
            return;
        }
        for &(attribute, value) in values {
            if self.has_attribute(index, attribute) {
                self.state.bases[attribute.index()].set(index, value.snap());
            }
        }
        self.compute_all_currents(index);
    }

    pub(crate) fn clamp_bases(&mut self, index: u32) {
        for &attribute in &self.rules.controller(self.entity_row(index).controller).attributes {
            let base = self.state.bases[attribute.index()].get(index);
            let clamped = self.within_limits(index, attribute, base);
            if clamped != base {
                self.state.bases[attribute.index()].set(index, clamped);
                self.refresh_attribute(index, attribute, false, Cause::default());
            }
        }
    }

    /// Recomputes a Current value, and all that depends on it.
    pub(crate) fn refresh_attribute(
        &mut self,
        index: u32,
        attribute: AttributeId,
        base_changed: bool,
        cause: Cause,
    ) {
        self.recompute(index, attribute, base_changed, cause);
        for &dependent in &self.rules.compiled.order.dependents[attribute.index()] {
            self.recompute(index, dependent, false, cause);
        }
    }

    fn set_base(&mut self, index: u32, attribute: AttributeId, value: Fx, cause: Cause) {
        let value = self.within_limits(index, attribute, value);
        let old = self.state.bases[attribute.index()].get(index);
        if value == old {
            return;
        }
        self.pending.turn.remember_value(index, attribute, Earlier::Base, old);
        self.state.bases[attribute.index()].set(index, value);
        self.refresh_attribute(index, attribute, true, cause);
        if self.rules.compiled.known.health == Some(attribute) && value < old {
            let (victim, lost) = (self.handle(index), (old - value).snap());
            self.notify(victim, Notice::Damaged, cause.source, lost);
            self.notify(cause.source, Notice::Dealt, victim, lost);
        }
    }

    fn recompute(&mut self, index: u32, attribute: AttributeId, base_changed: bool, cause: Cause) {
        if !self.has_attribute(index, attribute) {
            return;
        }
        let (old, new) = (self.current(index, attribute), self.compute_current(index, attribute));
        if old != new || base_changed {
            let (entity, Cause { source, effect }) = (self.handle(index), cause);
            self.events.push(Event::AttributeChanged {
                entity,
                attribute,
                old,
                new,
                source,
                effect,
            });
        }
        if old == new {
            return;
        }
        self.pending.turn.remember_value(index, attribute, Earlier::Current, old);
        self.derived.sheets.set_current(index, attribute, new);

        let compiled = &self.rules.compiled;
        if Some(attribute) == compiled.known.health {
            if new <= Fx::ZERO && self.entity_row(index).life != EntityRow::DEAD {
                self.pending.deaths.push(Death { index, killer: cause.source, is_certain: false });
            }
        } else if Some(attribute) == compiled.known.move_speed {
            self.refresh_body(index);
        } else if Some(attribute) == compiled.known.radius {
            self.refresh_shape(index);
        } else if [compiled.known.sight_range, compiled.known.detection_range]
            .contains(&Some(attribute))
        {
            self.note_viewer(index);
        }
        if compiled.awaited_attributes[attribute.index()] {
            self.wake_where(
                index,
                0,
                |until| matches!(until, Until::AttributeChanged(id) if *id == attribute),
            );
        }
    }
}
