//! Entities take turns to run their coroutines, in index order.
//!
//! Invariant: that order gives no advantage. An entity sees its own changes at once, and the tags
//! and attributes of other units as they were before the first turn.

use std::mem;

use crate::resolve::Mail;
use crate::rules::program::Op;
use crate::rules::{AttributeId, Id, Slot, TagId, Until};
use crate::store::NO_ROW;
use crate::world::state::Coroutine;
use crate::{Fx, World, WorldMut};

/// The loop passes, activations and wakings that one entity gets in one turn.
const FUEL: u32 = 4096;

pub(crate) struct Turn {
    /// Whose turn it is, or `NO_ROW`.
    entity: u32,
    /// What the units that have had their turn overwrote, in order.
    overwritten: Vec<(u32, Earlier, u64)>,
    /// A bit for each tag and attribute among those, by its id modulo 64. Others are seldom asked
    /// about what a turn changes, so this spares nearly every search.
    changed_tags: u64,
    changed_attributes: u64,
    /// The coroutine being run, or `NO_ROW` once something has stopped it.
    pub running: u32,
    fuel: u32,
}

/// A value that others must go on seeing as it was.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Earlier {
    Tags(u16),
    Base(AttributeId),
    Current(AttributeId),
}

/// `Earlier::Base` or `Earlier::Current`.
type ValueKind = fn(AttributeId) -> Earlier;

impl Default for Turn {
    fn default() -> Self {
        Self {
            entity: NO_ROW,
            overwritten: Vec::new(),
            changed_tags: 0,
            changed_attributes: 0,
            running: NO_ROW,
            fuel: FUEL,
        }
    }
}

impl Turn {
    #[inline]
    pub fn remember_tags(&mut self, index: u32, word: usize, old: u64, new: u64) {
        if index == self.entity {
            self.overwritten.push((index, Earlier::Tags(word as u16), old));
            self.changed_tags |= old ^ new;
        }
    }

    #[inline(always)]
    pub fn remember_value(&mut self, index: u32, id: AttributeId, kind: ValueKind, old: Fx) {
        if index == self.entity {
            self.overwritten.push((index, kind(id), old.to_bits() as u64));
            self.changed_attributes |= 1 << (id.0 % 64);
        }
    }

    /// An attribute's value before the round, if it has changed.
    #[inline(always)]
    pub fn earlier_value(&self, index: u32, id: AttributeId, kind: ValueKind) -> Option<Fx> {
        let may_differ = self.changed_attributes >> (id.0 % 64) & 1 != 0;
        may_differ.then(|| self.earlier(index, kind(id)))?.map(|bits| Fx::from_bits(bits as i64))
    }

    #[inline(never)]
    fn earlier(&self, index: u32, what: Earlier) -> Option<u64> {
        if index >= self.entity {
            return None;
        }
        let from = &self.overwritten[self.overwritten.partition_point(|entry| entry.0 < index)..];
        let own = from.iter().take_while(|entry| entry.0 == index);
        own.filter(|entry| entry.1 == what).map(|entry| entry.2).next()
    }

    /// Spends one unit, if there is any.
    #[inline]
    pub fn burn_fuel(&mut self) -> bool {
        let left = self.fuel;
        self.fuel = left.saturating_sub(1);
        left > 0
    }

    fn end_round(&mut self) {
        self.entity = NO_ROW;
        self.overwritten.clear();
        (self.changed_tags, self.changed_attributes) = (0, 0);
    }
}

impl World {
    #[inline]
    pub(super) fn due_coroutine(&self, index: u32) -> Option<u32> {
        self.state.coroutines.find_from(self.first_stirring(index, 0), |row| row.wakes <= self.now)
    }

    #[inline(always)]
    pub(crate) fn holds_as_seen(&self, index: u32, tag: TagId) -> bool {
        let (turn, at, bit) = (&self.pending.turn, tag.index() / 64, 1 << (tag.0 % 64));
        let may_differ = turn.changed_tags & bit != 0 && index < turn.entity;
        let earlier = may_differ.then(|| turn.earlier(index, Earlier::Tags(at as u16))).flatten();
        earlier.unwrap_or_else(|| self.tag_word(index, at)) & bit != 0
    }

    #[inline(always)]
    pub(crate) fn current_as_seen(&self, index: u32, attribute: AttributeId) -> Fx {
        let earlier = self.pending.turn.earlier_value(index, attribute, Earlier::Current);
        earlier.unwrap_or_else(|| self.current(index, attribute))
    }
}

impl WorldMut<'_> {
    #[inline]
    pub(crate) fn refuel(&mut self) {
        self.pending.turn.fuel = FUEL;
    }

    /// Marks the sleepers whose time has come.
    #[inline]
    pub(crate) fn run_wake_timers(&mut self) {
        let (now, derived) = (self.now, &mut self.derived);
        derived.wake_timers.collect_due(now, &mut derived.awake);
    }

    /// The Abilities phase.
    #[inline]
    pub(crate) fn run_abilities(&mut self) {
        self.scan_for_targets();
        if !self.derived.awake.is_drained() {
            self.take_turns();
        }
    }

    #[inline(never)]
    fn take_turns(&mut self) {
        // Whoever is woken from here on waits for the next tick, unless it is their own turn.
        let mut awake = mem::take(&mut self.derived.roll_call);
        self.derived.awake.drain_into(&mut awake);
        if !self.rules.definitions().extensions.tasks().is_empty() {
            // A native task can make anyone due, and a stale timer must not earn them a turn.
            awake.retain(|&index| {
                self.pending.unsettled.contains(index) || self.due_coroutine(index).is_some()
            });
        }
        for (at, &index) in awake.iter().enumerate() {
            self.look_ahead_to_turns(&awake[at..]);
            self.take_turn(index);
        }
        awake.clear();
        self.derived.roll_call = awake;
        self.pending.turn.end_round();
    }

    /// Ends the deployment: passives that never wait take effect, so that the first commands find
    /// what they provide. The others begin with the first tick, or they could strike before it.
    pub(crate) fn run_standing_passives(&mut self) {
        let (rules, now) = (self.rules, self.now);
        let is_standing = |row: &Coroutine| {
            let mut steps = rules.ability(row.ability).program.steps.iter();
            row.wakes <= now
                && rules.ability_def(row.ability).passive
                && !steps.any(|step| matches!(step.op, Op::Wait(_)))
        };
        for index in self.derived.awake.iter().collect::<Vec<_>>() {
            self.begin_turn(index);
            while let Some(row) = self.state.coroutines.find(index, is_standing) {
                self.resume(row);
            }
        }
        self.pending.turn.end_round();
    }

    /// Hands over gameplay events one by one, and lets each be answered before the next.
    pub(crate) fn deliver_mail(&mut self) {
        let mut mail = mem::take(&mut self.pending.mail);
        mail.sort_by_key(|mail| mail.index);
        for mail in &mail {
            // An ability that has only just started must get to its first wait, or miss the event.
            let is_new = |row: &Coroutine| row.stage() == Coroutine::READY && row.wakes <= self.now;
            if self.state.coroutines.find(mail.index, is_new).is_some() {
                self.take_turn(mail.index);
            }
            if self.hand_over(mail) {
                self.take_turn(mail.index);
            }
        }
        self.pending.turn.end_round();
    }

    #[inline]
    fn begin_turn(&mut self, index: u32) {
        // Commanders are shared by their units, and so always seen as they are.
        self.pending.turn.entity = if self.is_commander(index) { NO_ROW } else { index };
        self.refuel();
    }

    fn take_turn(&mut self, index: u32) {
        self.begin_turn(index);
        loop {
            if self.pending.unsettled.remove(index) {
                self.settle(index);
            }
            let Some(row) = self.due_coroutine(index) else { break };
            if !self.pending.turn.burn_fuel() {
                return self.stop_runaways(index);
            }
            self.resume(row);
        }
        self.derived.awake.remove(index);
        self.sum_up_sleepers(index);
    }

    fn hand_over(&mut self, mail: &Mail) -> bool {
        let (mut next, mut is_taken) = (self.state.coroutines.lists.first(mail.index), false);
        while let Some(row) = next {
            next = self.state.coroutines.lists.after(row);
            let coroutine = *self.state.coroutines.get(row);
            if coroutine.stage() == Coroutine::WAITING
                && let Until::Event { tag, sender, value } = self.rules.wait_of(&coroutine).until
                && self.rules.tag_matches(mail.tag, tag)
            {
                let main = self.main_of(row);
                let mut set =
                    |slot: Option<Slot>, bits| slot.map(|slot| self.set_slot(main, slot, bits));
                set(sender, mail.sender.to_bits());
                set(value, mail.value.to_bits() as u64);
                self.wake(row);
                is_taken = true;
            }
        }
        is_taken
    }
}
