//! A peer's simulation, with the ticks around it and the means to look back.
//!
//! Invariant: no tick is played that would push an unconfirmed one out of the undo ring. So when a
//! desync is learned of, the state is still there as it really was.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use tercio_genres::Scenario;
use tercio_replay::limits::MAX_TICK;
use tercio_replay::{Header, RecentCommands, SavedState};
use tercio_sim::{Command, RestoreError, Sim, Snapshot};

use crate::Reason;
use crate::limits::max_lag_ticks;
use crate::wire::{Mark, weight};

const RING_SECONDS: u32 = 4;
const MIN_RING_TICKS: u32 = 64;
/// A bound on the memory of all the ticks that are kept.
const MAX_KEPT_WEIGHT: usize = 1 << 25;
/// Checkpoints come sooner when the ticks between them weigh this, so that the rest of that memory
/// is left for ticks yet to be played.
const CHECKPOINT_WEIGHT: usize = MAX_KEPT_WEIGHT / 8;

pub struct Replica {
    pub scenario: Arc<Scenario>,
    pub sim: Sim,
    /// The last tick played. The simulation's own clock is state, and could be what goes wrong.
    pub tick: u32,
    pub confirmed: u32,
    /// From the oldest checkpoint to the last tick received.
    ticks: VecDeque<Tick>,
    /// The tick before `ticks[0]`.
    base: u32,
    kept_weight: usize,
    /// Of the ticks played since the last checkpoint.
    played_weight: usize,
    /// For a peer that lags too far to be served from the ring: the majority's side is played again.
    checkpoints: VecDeque<(u32, Snapshot)>,
    recent: RecentCommands,
}

pub struct Tick {
    pub commands: Vec<Command>,
    pub slot: u64,
    pub arrival: Duration,
}

impl Replica {
    pub fn new(scenario: Arc<Scenario>, sim: Sim) -> Self {
        let (tick, recent) = (sim.tick(), RecentCommands::default());
        let (ticks, checkpoints) = (VecDeque::new(), VecDeque::new());
        Self {
            scenario,
            sim,
            tick,
            confirmed: tick,
            ticks,
            base: tick,
            kept_weight: 0,
            played_weight: 0,
            checkpoints,
            recent,
        }
    }

    pub fn tick_rate(&self) -> u32 {
        self.scenario.rules.setup().tick_rate
    }

    /// The next tick to be received is the one after this.
    pub fn follow_from(&mut self, tick: u32) {
        (self.base, self.kept_weight, self.recent) = (tick, 0, RecentCommands::default());
        self.ticks.clear();
        self.checkpoints.clear();
    }

    pub fn received(&self) -> u32 {
        self.base + self.ticks.len() as u32
    }

    /// Whether the ticks after this one are here or to come.
    pub fn can_follow(&self, tick: u32) -> bool {
        (self.base..MAX_TICK).contains(&tick)
    }

    /// Every peer has the scenario's script, so its commands are never sent.
    pub fn receive(&mut self, mut tick: Tick) -> Result<(), Reason> {
        tick.commands.splice(..0, self.scenario.commands_at(self.received()).iter().cloned());
        self.kept_weight += tick.weight();
        self.ticks.push_back(tick);
        if self.kept_weight > MAX_KEPT_WEIGHT { Err(Reason::TooSlow) } else { Ok(()) }
    }

    /// The next tick, if it is here and may be played.
    pub fn next(&self) -> Option<&Tick> {
        let has_room = self.tick + 1 < self.confirmed + self.ring_ticks();
        self.numbered(self.tick + 1).filter(|_| has_room && self.sim.outcome().is_none())
    }

    /// Plays [`Self::next`], and gives its commands with the simulation.
    pub fn play(&mut self, is_repeat: bool) -> (&[Command], &mut Sim) {
        if self.is_checkpoint_due() {
            self.add_checkpoint();
        }
        let tick = &self.ticks[(self.tick - self.base) as usize];
        let commands = &tick.commands;
        self.played_weight += tick.weight();
        self.tick += 1;
        self.sim.step(commands);
        if !is_repeat {
            self.recent.add(self.tick, commands);
        }
        (commands, &mut self.sim)
    }

    pub fn commands(&self) -> &[Command] {
        self.numbered(self.tick).map_or(&[], |tick| &tick.commands)
    }

    /// Takes the simulation's state as the agreed one of this tick.
    pub fn settle(&mut self, tick: u32) {
        (self.tick, self.confirmed) = (tick, tick);
        self.sim.keep_history(self.ring_ticks());
        self.checkpoints.clear();
        self.add_checkpoint();
    }

    pub fn restore(&mut self, tick: u32, state: &Snapshot) -> Result<(), RestoreError> {
        self.sim.restore(state)?;
        self.settle(tick);
        Ok(())
    }

    /// The state of an earlier tick as it really was, if the ring reaches it.
    pub fn remembered(&self, tick: u32) -> Option<Snapshot> {
        self.sim.snapshot_at(self.sim.tick().checked_sub(self.tick.checked_sub(tick)?)?)
    }

    /// The agreed state of a tick, and the state before it if that is wanted and known.
    pub fn agreed(
        &self,
        tick: u32,
        mark: Mark,
        wants_before: bool,
    ) -> Option<(Snapshot, Option<Snapshot>)> {
        if let Some(state) = self.remembered(tick).filter(|state| mark.is_of(state.hash())) {
            let before = tick.checked_sub(1).filter(|_| wants_before);
            return Some((state, before.and_then(|before| self.remembered(before))));
        }
        let (from, state) = self.checkpoints.iter().rfind(|(from, _)| *from <= tick)?;
        let (mut sim, mut before) =
            (Sim::new(Arc::clone(&self.scenario.rules), self.sim.seed()), None);
        sim.restore(state).ok()?;
        for number in from + 1..=tick.min(self.tick) {
            before = (wants_before && number == tick).then(|| sim.snapshot());
            sim.step(&self.numbered(number)?.commands);
        }
        mark.is_of(sim.hash()).then(|| (sim.snapshot(), before))
    }

    /// This machine's side of a bundle.
    pub fn saved(&self, tick: u32, state: Snapshot, before: Option<Snapshot>) -> SavedState {
        let commands = self.numbered(tick).map(|tick| tick.commands.clone()).unwrap_or_default();
        let header = Header::new(&self.scenario, &self.sim);
        SavedState { header, tick, state, before, commands, earlier: self.recent.clone() }
    }

    fn numbered(&self, tick: u32) -> Option<&Tick> {
        self.ticks.get(tick.checked_sub(self.base + 1)? as usize)
    }

    fn ring_ticks(&self) -> u32 {
        (RING_SECONDS * self.tick_rate()).max(MIN_RING_TICKS)
    }

    /// The ticks before the last checkpoint go, so those must not be needed for healing.
    fn is_checkpoint_due(&self) -> bool {
        self.checkpoints.back().is_some_and(|&(last, _)| {
            let is_heavy = self.played_weight >= CHECKPOINT_WEIGHT && last <= self.confirmed;
            is_heavy || self.tick >= last + max_lag_ticks(self.tick_rate())
        })
    }

    fn add_checkpoint(&mut self) {
        self.checkpoints.push_back((self.tick, self.sim.snapshot()));
        self.played_weight = 0;
        self.checkpoints.drain(..self.checkpoints.len().saturating_sub(2));
        while self.base < self.checkpoints[0].0
            && let Some(tick) = self.ticks.pop_front()
        {
            self.base += 1;
            self.kept_weight -= tick.weight();
        }
    }
}

impl Tick {
    fn weight(&self) -> usize {
        8 + self.commands.iter().map(weight).sum::<usize>()
    }
}

#[cfg(test)]
mod tests {
    use tercio_genres::Game;
    use tercio_sim::rules::{PlayerId, TagId};
    use tercio_sim::{AbilityRef, Target};

    use super::*;
    use crate::limits::{MAX_PLAYERS, ORDER_WEIGHT, WEIGHT_PER_SECOND};

    #[test]
    fn there_is_room_for_every_players_orders_at_the_full_rate_with_all_the_lag_allowed() {
        let scenario = Arc::new(Game::default().load_str("{Name: A, Victory: None}").unwrap());
        let mut replica = Replica::new(scenario.clone(), Sim::new(scenario.rules.clone(), 0));
        replica.settle(0);
        let (rate, lag) = (replica.tick_rate(), max_lag_ticks(replica.tick_rate()));
        let order = Command::new(PlayerId(0), [], AbilityRef::Tag(TagId(0)), Target::None);
        let orders = MAX_PLAYERS * WEIGHT_PER_SECOND / ORDER_WEIGHT / rate as usize;
        let tick =
            || Tick { commands: vec![order.clone(); orders], slot: 0, arrival: Duration::ZERO };
        for _ in 0..2 * lag {
            replica.receive(tick()).unwrap();
            replica.play(true);
            replica.confirmed = replica.tick.saturating_sub(rate);
            assert!(replica.can_follow(replica.confirmed));
        }
        let room = (0..).take_while(|_| replica.receive(tick()).is_ok()).count() as u32;
        assert!((lag..2 * lag).contains(&room), "{room}");
    }
}
