//! When lasting effects pulse and expire.

use super::EffectHandle;
use crate::store::NEVER;
use crate::world::state::EffectRow;
use crate::{Fx, WorldMut};

impl WorldMut<'_> {
    /// Pulses and expiries that have come due. The last pulse comes before the expiry.
    #[inline(always)]
    pub(crate) fn run_effect_timers(&mut self) {
        let (now, world) = (self.now, &mut *self.world);
        world.derived.effect_timers.collect_due(now, &mut world.pending.due);
        if !self.pending.due.is_drained() {
            self.run_due_effects();
        }
    }

    fn run_due_effects(&mut self) {
        let mut due = std::mem::take(&mut self.derived.roll_call);
        self.pending.due.drain_into(&mut due);
        for (at, &index) in due.iter().enumerate() {
            self.look_ahead_to_timers(&due[at..]);
            let mut next = self.state.effects.lists.first(index);
            while let Some(row) = next {
                next = self.state.effects.lists.after(row);
                if self.state.effects.get(row).due() <= self.now {
                    self.run_due_effect(row);
                }
            }
        }
        due.clear();
        self.derived.roll_call = due;
    }

    pub(super) fn hasten_pulse(&mut self, handle: EffectHandle, ticks: u32) {
        let Some(row) = self.row_named(handle) else { return };
        if self.state.effects.get(row).next_pulse != NEVER {
            self.state
                .effects
                .column
                .update(row, |active| active.next_pulse = active.next_pulse.saturating_sub(ticks));
            self.set_effect_timer(row);
        }
    }

    #[inline]
    pub(super) fn with_clock_started(&self, waiting: EffectRow) -> EffectRow {
        let next_pulse =
            if waiting.period == 0 { NEVER } else { self.now.saturating_add(waiting.period) };
        EffectRow {
            started: self.now,
            ends: self.now.saturating_add(waiting.ends),
            next_pulse,
            ..waiting
        }
    }

    fn run_due_effect(&mut self, row: u32) {
        let (now, active) = (self.now, *self.state.effects.get(row));
        if active.next_pulse <= now {
            self.pulse(row);
        }
        if active.ends > now {
            let next_pulse = now.saturating_add(active.period.max(1));
            self.state.effects.column.set(row, EffectRow { next_pulse, ..active });
            return self.set_effect_timer(row);
        }
        self.end_effect(row);
        if let Some(tag) = self.rules.effect(active.effect).def.expiry_event {
            self.send_event(self.handle(active.owner), tag, active.source, Fx::ZERO);
        }
    }

    pub(super) fn pulse(&mut self, row: u32) {
        let captures = self.saved_captures(row);
        self.execute(self.state.effects.get(row).effect, &self.frame_of_effect(row, &captures));
    }

    #[inline]
    pub(super) fn set_effect_timer(&mut self, row: u32) {
        let (now, active) = (self.now, *self.state.effects.get(row));
        self.derived.effect_timers.set(now, active.due(), active.owner);
    }
}
