//! Sleeping and waking.
//!
//! Invariant: a sleeping coroutine is never polled. Its row says all that it waits for, and each
//! thing that can end the wait looks for it. Those look-ups are derived from the row.

use crate::rules::{Rules, Until, Wait};
use crate::store::{NEVER, NO_ROW};
use crate::world::Frame;
use crate::world::state::Coroutine;
use crate::{Entity, Fx, Vec2, WorldMut};

impl Rules {
    /// The wait that a sleeping or woken coroutine is at.
    #[inline]
    pub(crate) fn wait_of(&self, coroutine: &Coroutine) -> &Wait {
        let wait = self.ability(coroutine.ability).program.wait_at(coroutine.task);
        wait.expect("a coroutine sleeps only at a wait")
    }
}

impl WorldMut<'_> {
    /// Puts the running coroutine to sleep at `task`, or gives the task whose wait is already over.
    pub(super) fn begin_wait(
        &mut self,
        row: u32,
        task: u16,
        wait: &Wait,
        frame: &Frame,
    ) -> Option<u16> {
        let (owner, now) = (frame.source.index, self.now);
        let mut bound_to = wait.while_alive.as_ref().map(|who| self.scope(frame).who(who));
        if bound_to.is_some_and(|entity| !self.is_active(entity)) {
            return Some(task);
        }
        let timeout = wait
            .timeout
            .as_ref()
            .map(|seconds| self.evaluate(frame, |scope| scope.number(seconds)));
        let mut wakes = timeout.map_or(NEVER, |seconds| now + self.rules.ticks(seconds));
        let (mut operand, mut chasing) = (Fx::ZERO, 0);
        match &wait.until {
            Until::TagAdded(tag) if self.holds(owner, *tag) => return Some(task),
            Until::TagRemoved(tag) if !self.holds(owner, *tag) => return Some(task),
            Until::InputRelease(held) => {
                if self.take_release(frame.coroutine) {
                    held.inspect(|&slot| self.set_slot(frame.coroutine, slot, 0));
                    return Some(task);
                }
                operand = Fx::from_bits(now.into());
            }

            Until::Arrived(aim, within) => {
                let (quarry, point);
                ((quarry, point), operand) =
                    self.evaluate(frame, |scope| (scope.aim(aim), scope.number(within)));
                operand = operand.max(Fx::ZERO);
                if !self.set_out(row, frame.source, quarry, point, operand) {
                    return Some(task);
                }
                bound_to = quarry.or(bound_to);
                chasing = quarry.map_or(0, |_| Coroutine::CHASING);
            }
            Until::Native(..) => {
                operand = Fx::from_bits(wakes.into());
                let Some(ticks) = self.run_native(wait, frame, true) else { return Some(task) };
                wakes = wakes.min(now + ticks);
            }
            _ => {}
        }
        if let Some((at, watch)) = self.rules.ability(frame.ability).program.watch_at(task)
            && !watch.for_change
            && let Some(found) = self.look_out(frame, watch)
        {
            self.set_slot(frame.coroutine, watch.into, found.to_bits());
            return Some(at);
        }
        let bound_to = bound_to.map_or(NO_ROW, |entity| entity.index);
        let mut coroutine =
            Coroutine { operand, wakes, bound_to, task, ..*self.state.coroutines.get(row) };
        coroutine.status = coroutine.status & Coroutine::RELEASED | chasing | Coroutine::WAITING;
        self.state.coroutines.column.set(row, coroutine);
        self.derived.wake_timers.set(now, wakes, owner);
        self.register_wait(row, &coroutine);
        if matches!(wait.until, Until::Arrived(..)) {
            self.plot_course(owner);
        }
        None
    }

    /// Finishes the wait of a coroutine that is due, and says whether it can go on.
    #[inline]
    pub(super) fn conclude_wait(&mut self, row: u32, frame: &Frame) -> bool {
        let (coroutine, now) = (*self.state.coroutines.get(row), self.now);
        let wait = self.rules.wait_of(&coroutine);
        let since_or_until = coroutine.operand.to_bits() as u32;
        match wait.until {
            Until::Native(..)
                if coroutine.stage() == Coroutine::WAITING && now < since_or_until =>
            {
                let sleep = self.run_native(wait, frame, false);
                // The task may have had its own wait ended meanwhile.
                let is_waiting = self.state.coroutines.get(row).stage() == Coroutine::WAITING;
                match sleep {
                    Some(ticks) if is_waiting => {
                        let wakes = since_or_until.min(now + ticks);
                        self.state
                            .coroutines
                            .column
                            .update(row, |coroutine| coroutine.wakes = wakes);
                        self.derived.wake_timers.set(now, wakes, coroutine.owner);
                        return false;
                    }
                    Some(_) => self.cancel_native(wait, frame),
                    None => {}
                }
            }
            Until::Native(..) => self.cancel_native(wait, frame),
            Until::InputRelease(Some(held)) => {
                let seconds = self.rules.seconds(now.saturating_sub(since_or_until));
                self.set_slot(frame.coroutine, held, seconds.to_bits() as u64);
            }
            _ if coroutine.stage() == Coroutine::WOKEN => return true,
            _ => {}
        }
        self.leave_wait(row, Coroutine::READY);
        true
    }

    /// Ends a sleeping coroutine's wait. It runs in its owner's next turn.
    #[inline]
    pub(crate) fn wake(&mut self, row: u32) {
        self.leave_wait(row, Coroutine::WOKEN);
        let owner = self.state.coroutines.get(row).owner;
        self.derived.awake.insert(owner);
    }

    /// Wakes those of an entity's sleepers whose wait passes. A wait on a tag can pass only if the
    /// tag's bit is in `tags`.
    #[inline]
    pub(crate) fn wake_where(&mut self, index: u32, tags: u64, is_over: impl Fn(&Until) -> bool) {
        let mut next = self.first_stirring(index, tags);
        while let Some(row) = next {
            next = self.state.coroutines.lists.after(row);
            let coroutine = self.state.coroutines.get(row);
            if coroutine.stage() == Coroutine::WAITING
                && is_over(&self.rules.wait_of(coroutine).until)
            {
                self.wake(row);
            }
        }
    }

    /// Drops whatever a coroutine is waiting at, if anything.
    pub(super) fn abandon_wait(&mut self, row: u32) {
        let coroutine = *self.state.coroutines.get(row);
        self.derived.sleepers.note_changed(&coroutine);
        if matches!(coroutine.stage(), Coroutine::WAITING | Coroutine::WOKEN) {
            self.leave_wait(row, Coroutine::READY);
            let wait = self.rules.wait_of(&coroutine);
            if matches!(wait.until, Until::Native(..)) {
                self.cancel_native(wait, &self.frame_of_coroutine(self.main_of(row)));
            }
        }
    }

    /// Lets go of an ability's button: wakes its tasks that wait for that, or else notes it.
    pub(super) fn release(&mut self, main: u32) {
        let Coroutine { owner, ability, .. } = *self.state.coroutines.get(main);
        let rules = self.rules;
        let is_waiting = |row: &Coroutine| {
            row.ability == ability
                && row.stage() == Coroutine::WAITING
                && matches!(rules.wait_of(row).until, Until::InputRelease(_))
        };
        if self.state.coroutines.find(owner, is_waiting).is_none() {
            self.state.coroutines.column.update(main, |main| main.status |= Coroutine::RELEASED);
        }
        while let Some(row) = self.state.coroutines.find(owner, is_waiting) {
            self.wake(row);
        }
    }

    #[inline]
    pub(crate) fn register_wait(&mut self, row: u32, coroutine: &Coroutine) {
        if coroutine.bound_to != NO_ROW {
            self.derived.followers.push(coroutine.bound_to, row);
        }
        if let Some(watchers) = self.watchers_for(coroutine) {
            watchers.insert(row);
        }
        if matches!(self.rules.wait_of(coroutine).until, Until::Arrived(..)) {
            self.start_walking(row, coroutine);
        }
    }

    #[inline]
    fn leave_wait(&mut self, row: u32, stage: u8) {
        let mut coroutine = *self.state.coroutines.get(row);
        if coroutine.stage() == Coroutine::WAITING {
            self.derived.sleepers.note_changed(&coroutine);
            if coroutine.bound_to != NO_ROW {
                self.derived.followers.remove(coroutine.bound_to, row);
            }
            if let Some(watchers) = self.watchers_for(&coroutine) {
                watchers.remove(row);
            }
            if matches!(self.rules.wait_of(&coroutine).until, Until::Arrived(..)) {
                self.stop_walking(coroutine.owner);
            }
        }
        coroutine.set_stage(stage);
        (coroutine.wakes, coroutine.bound_to) = (self.now, NO_ROW);
        self.state.coroutines.column.set(row, coroutine);
    }

    fn take_release(&mut self, main: u32) -> bool {
        let was_released = self.state.coroutines.get(main).status & Coroutine::RELEASED != 0;
        self.state.coroutines.column.update(main, |main| main.status &= !Coroutine::RELEASED);
        was_released
    }

    /// Prepares a walk, and says whether there is any way to go.
    fn set_out(
        &mut self,
        row: u32,
        walker: Entity,
        quarry: Option<Entity>,
        point: Vec2,
        within: Fx,
    ) -> bool {
        let Some(position) = self.position(walker) else { return false };
        if let Some(other) = self.derived.movement.coroutine_of(walker.index) {
            self.wake(other);
        }
        let goal = self.rules.setup().map.clamp(point);
        match quarry {
            Some(quarry) => {
                self.is_active(quarry)
                    && !self.is_commander(quarry.index)
                    && !self.are_in_range(walker, quarry, within)
            }
            None => {
                self.state.goals.set(row, goal);
                !(goal - position).is_within(within)
            }
        }
    }
}
