//! The Resolve phase: what entities did to one another lands, they react, and then they die.
//!
//! Invariant: nothing is pending between ticks, so none of this is state. What lands on an entity
//! is ordered without regard to seats: heals first, then by the tie key of its source.

use std::mem;

use crate::ability::{Birth, Intent, Turn};
use crate::effect::Application;
use crate::prefetch::prefetch;
use crate::rules::compiled::Notice;
use crate::rules::{AbilityId, EffectMatch, Grant, TagId};
use crate::store::BitSet;
use crate::world::Frame;
use crate::world::state::EntityRow;
use crate::{AbilityRef, CueKind, Entity, Event, Fx, Vec2, World, WorldMut};

/// How many times in a tick reactions may set off further reactions without anyone dying.
const MAX_ROUNDS: u32 = 32;
/// The most deeds, or events, that can wait at once. Further ones are dropped.
pub(crate) const MAX_WAITING: usize = 1 << 23;

/// What is under way within a tick.
#[derive(Default)]
pub(crate) struct Pending {
    deeds: Vec<Queued>,
    /// Each deed's target above its place in `deeds`: cheaper to sort than the deeds.
    by_target: Vec<u64>,
    /// The frozen values of this tick's applications.
    pub captures: Vec<Fx>,
    pub mail: Vec<Mail>,
    pub deaths: Vec<Death>,
    pub births: Vec<Birth>,
    /// Entities whose passives, queued orders or interruptions need a look.
    pub unsettled: BitSet,
    /// Entities with an effect that may be due.
    pub due: BitSet,
    pub turn: Turn,
}

/// Something done to an entity.
#[derive(Clone, Copy)]
pub(crate) enum Deed {
    Apply(Application),
    /// Which effects, how many stacks, and who removes them.
    Remove(EffectMatch, Option<u32>, Entity),
    Activate(AbilityRef, Intent),
    /// Takes this passenger in.
    Board(Entity),
    Unload,
    /// Abilities with the tag, but not the one named.
    Cancel(TagId, AbilityId),
    Grant(Grant),
    Revoke(AbilityId),
    Teleport(Vec2),
    Enable(bool),
}

#[derive(Clone, Copy)]
struct Queued {
    source: Entity,
    deed: Deed,
}

/// A gameplay event on its way.
#[derive(Clone, Copy)]
pub(crate) struct Mail {
    pub index: u32,
    pub tag: TagId,
    pub sender: Entity,
    pub value: Fx,
}

#[derive(Clone, Copy)]
pub(crate) struct Death {
    pub index: u32,
    pub killer: Entity,
    /// If not, a heal or a reaction can still save it.
    pub is_certain: bool,
}

impl Pending {
    #[inline]
    fn is_empty(&self) -> bool {
        self.deeds.is_empty()
            && self.mail.is_empty()
            && self.deaths.is_empty()
            && self.births.is_empty()
            && self.unsettled.is_drained()
    }
}

impl World {
    /// Whether the target is the frame's source or its commander, on whom tasks act at once.
    #[inline]
    pub(crate) fn is_own(&self, frame: &Frame, target: Entity) -> bool {
        target == frame.source || target == self.commander(frame.player)
    }
}

impl WorldMut<'_> {
    /// Sends a gameplay event. Abilities that wait for it run in this tick's Resolve, or at the
    /// tick's end if that has passed.
    pub fn send_event(&mut self, entity: Entity, tag: TagId, sender: Entity, value: Fx) {
        if self.is_active(entity) {
            self.events.push(Event::Gameplay { entity, tag, sender, value });
            self.post(entity, tag, sender, value);
        }
    }

    /// Asks renderers to show something once, on an entity or else at a point.
    pub fn cue(&mut self, tag: TagId, source: Entity, entity: Entity, position: Vec2) {
        self.events.push(Event::Cue { tag, kind: CueKind::Execute, entity, source, position });
    }

    /// Sends one of the engine's own events, unless nothing that the entity has could take it.
    #[inline]
    pub(crate) fn notify(&mut self, entity: Entity, notice: Notice, sender: Entity, value: Fx) {
        if let Some(tag) = self.rules.compiled.known.notices[notice as usize]
            && let Some(row) = self.row_of(entity)
            && (self.rules.controller(row.controller).notices >> notice as u8 & 1 != 0
                || self.state.grants.lists.first(entity.index).is_some())
        {
            self.post(entity, tag, sender, value);
        }
    }

    fn post(&mut self, entity: Entity, tag: TagId, sender: Entity, value: Fx) {
        if self.is_active(entity) && self.pending.mail.len() < MAX_WAITING {
            self.pending.mail.push(Mail { index: entity.index, tag, sender, value });
        }
    }

    #[inline]
    pub(crate) fn enqueue(&mut self, source: Entity, target: Entity, deed: Deed) {
        let pending = &mut self.pending;
        if pending.deeds.len() < MAX_WAITING {
            pending.by_target.push(u64::from(target.index) << 32 | pending.deeds.len() as u64);
            pending.deeds.push(Queued { source, deed });
        }
    }

    #[inline]
    pub(crate) fn perform(&mut self, index: u32, deed: &Deed) {
        let (rules, entity) = (self.rules, self.handle(index));
        match *deed {
            Deed::Apply(ref application) => _ = self.land(index, application),
            Deed::Remove(which, stacks, remover) => {
                self.remove_effects_from(entity, which, stacks, remover)
            }
            Deed::Activate(ability, intent) => self.activate_for_task(index, ability, intent),
            Deed::Board(passenger) => self.board(index, passenger),
            Deed::Unload => self.unload(index),
            Deed::Cancel(tag, spared) => {
                self.cancel_abilities(index, |id| id != spared && rules.ability(id).tags.has(tag));
            }
            Deed::Grant(grant) => self.grant(entity, grant),
            Deed::Revoke(ability) => self.revoke(entity, ability),
            Deed::Teleport(to) => self.set_position(entity, to),
            Deed::Enable(enabled) => self.set_enabled(index, enabled),
        }
    }

    /// Runs until nothing is pending.
    #[inline(always)]
    pub(crate) fn resolve(&mut self) {
        if !self.pending.is_empty() {
            self.resolve_in_rounds();
        }
        self.pending.captures.clear();
        self.settle_displaced();
    }

    fn resolve_in_rounds(&mut self) {
        let mut rounds = 0;
        while !self.pending.is_empty() && rounds < MAX_ROUNDS {
            self.land_deeds();
            if !self.pending.mail.is_empty() {
                self.deliver_mail();
            }
            let anyone_died = !self.pending.deaths.is_empty() && self.reap();
            // Units die only once, so a chain of explosions ends by itself, unless it breeds.
            rounds += u32::from(!anyone_died || !self.pending.births.is_empty());
            if !self.pending.births.is_empty() {
                self.give_birth();
            }
            self.settle_all();
        }
        if !self.pending.is_empty() {
            self.abandon_reactions();
        }
    }

    fn land_deeds(&mut self) {
        let (mut deeds, mut by_target) =
            (mem::take(&mut self.pending.deeds), mem::take(&mut self.pending.by_target));
        by_target.sort_unstable();
        let mut first = 0;
        while let Some(&entry) = by_target.get(first) {
            let index = (entry >> 32) as u32;
            let count =
                by_target[first..].iter().take_while(|&&other| other >> 32 == entry >> 32).count();
            for &later in by_target.iter().skip(first + 6).take(count) {
                self.prefetch_victim((later >> 32) as u32);
                prefetch(&deeds, later as u32 as usize);
            }
            if let Some(&soon) = by_target.get(first + 3) {
                self.state.entities.prefetch(deeds[soon as u32 as usize].source.index);
            }
            let group = &mut by_target[first..first + count];
            first += count;
            if count > 1 {
                self.order_fairly(index, group, &deeds);
            }
            for &entry in &*group {
                if self.entity_row(index).life != EntityRow::DEAD {
                    self.refuel();
                    self.perform(index, &deeds[entry as u32 as usize].deed);
                }
            }
        }
        if self.pending.deeds.is_empty() {
            deeds.clear();
            by_target.clear();
            (self.pending.deeds, self.pending.by_target) = (deeds, by_target);
        }
    }

    fn order_fairly(&self, index: u32, group: &mut [u64], deeds: &[Queued]) {
        let rank = |&entry: &u64| {
            let Queued { source, deed } = &deeds[entry as u32 as usize];
            let heals =
                matches!(deed, Deed::Apply(application) if self.would_heal(index, application));
            (!heals, self.row_of(*source).map(|_| self.tie_key(source.index)), entry)
        };
        let mut ranked: smallvec::SmallVec<[_; 8]> = group.iter().map(rank).collect();
        ranked.sort_unstable();
        group.iter_mut().zip(ranked).for_each(|(entry, ranked)| *entry = ranked.2);
    }

    /// All of a round's dead fall together, before any of them cleans up.
    #[inline(never)]
    fn reap(&mut self) -> bool {
        let mut deaths = mem::take(&mut self.pending.deaths);
        deaths.sort_by_key(|death| death.index);
        deaths.retain(|&Death { index, is_certain, .. }| {
            let dies = self.entity_row(index).life != EntityRow::DEAD
                && (is_certain || self.is_out_of_health(index));
            if dies {
                self.set_life(index, EntityRow::DEAD);
            }
            dies
        });
        let anyone_died = !deaths.is_empty();
        deaths.drain(..).for_each(|death| self.bury(death.index, death.killer));
        deaths.append(&mut self.pending.deaths);
        self.pending.deaths = deaths;
        anyone_died
    }

    /// Ends a tick whose reactions would not end, in the same place on every peer.
    #[cold]
    fn abandon_reactions(&mut self) {
        let senders = self.pending.deeds.iter().map(|queued| queued.source.index);
        let receivers = self.pending.mail.iter().map(|mail| mail.index);
        let culprit = senders
            .chain(receivers)
            .chain(self.pending.unsettled.iter())
            .find_map(|index| Some((index, self.state.coroutines.of(index).next()?.1.ability)));
        if let Some((index, ability)) = culprit {
            let entity = self.handle(index);
            self.events.push(Event::Runaway { entity, ability });
        }
        while self.reap() {}
        self.pending = Pending::default();
    }
}
