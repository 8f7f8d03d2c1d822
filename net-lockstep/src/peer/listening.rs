//! What the sequencer says. A host is a stranger too, so nothing here is taken on trust.

use std::sync::Arc;
use std::time::Duration;

use tercio_genres::Scenario;
use tercio_replay::Behaviour;
use tercio_replay::limits::MAX_TICK;
use tercio_sim::Sim;
use tercio_sim::rules::{Id, PlayerId};

use super::playing::SeatedBot;
use super::replica::Tick;
use super::{Pacer, Peer, Replica};
use crate::limits::{MAX_PLAYERS, MAX_TIMEOUT, MAX_TRANSFER_BYTES, MAX_WAITING_WEIGHT};
use crate::wire::{Content, ContentId, Down, Download, Mark, Welcome, weight};
use crate::{Occupant, Packet, Reason};

const MAX_MESSAGE_BYTES: usize = 8 << 20;
const MAX_TICK_WEIGHT: usize = 4 * MAX_PLAYERS * MAX_WAITING_WEIGHT;
const MAX_WAITING_EVENTS: usize = 1 << 14;

impl Peer {
    /// Takes a packet, with the time at which it arrived. A bad one ends the connection.
    pub fn handle(&mut self, arrival: Duration, packet: Packet) {
        if self.connection.ending.is_none()
            && let Err(reason) = self.hear(arrival, packet)
        {
            self.disconnect(reason);
        }
    }

    fn hear(&mut self, now: Duration, packet: Packet) -> Result<(), Reason> {
        self.connection.link.receive(now, packet)?;
        while let Some(download) = self.connection.link.next_transfer(MAX_TRANSFER_BYTES + 4096)? {
            match (download, self.connection.is_welcome) {
                (Download::Goodbye(reason), _) => return Err(reason),
                (Download::Welcome(welcome), false) => self.take_welcome(*welcome)?,
                (Download::State { tick, mark, patch }, true) => {
                    self.take_state(tick, mark, &patch)?
                }
                (Download::Donate { fetch, tick, mark, digests, is_desync }, true) => {
                    self.donate(fetch, tick, mark, &digests, is_desync);
                }
                (Download::Evidence { fetch, patch }, true) => self.take_evidence(fetch, &patch),
                _ => return Err(Reason::malformed("a transfer out of turn")),
            }
        }
        // Datagrams overtake the welcome, and wait for it.
        while self.connection.is_welcome
            && let Some(message) = self.connection.link.next_said(MAX_MESSAGE_BYTES)?
        {
            self.take_message(now, message)?;
        }
        Ok(())
    }

    fn take_message(&mut self, now: Duration, message: Down) -> Result<(), Reason> {
        let (connection, replica) =
            (&mut self.connection, self.replica.as_mut().expect("it is welcome"));
        match message {
            Down::Tick(packed) => return self.take_tick(now, &packed),
            Down::Skip(slots) => {
                connection.slot = (connection.slot + u64::from(slots)).min(u32::MAX.into())
            }
            Down::Event(_) if connection.events.len() >= MAX_WAITING_EVENTS => {
                return Err(Reason::Flooding);
            }
            Down::Event(event) => connection.events.push_back((replica.received(), event)),
            Down::Confirmed(tick) => replica.confirmed = tick.min(replica.tick),
            Down::Diverged(tick) => self.fetch(Some(tick)),
            Down::Behind => self.fetch(None),
            Down::Lags(lags) => {
                self.roster.seats.iter_mut().zip(lags).for_each(|(seat, lag)| seat.lag_ms = lag);
            }
        }
        Ok(())
    }

    fn take_tick(&mut self, arrival: Duration, mut packed: &[u8]) -> Result<(), Reason> {
        let connection = &mut self.connection;
        let (mut commands, mut total) = (Vec::new(), 0);
        while !packed.is_empty() {
            let command = connection.orders_in.unpack(&mut packed)?;
            total += weight(&command);
            if total > MAX_TICK_WEIGHT {
                return Err(Reason::malformed("a tick has too many orders"));
            }
            let waiting = &mut connection.waiting_weights[command.player.index()];
            *waiting = waiting.saturating_sub(weight(&command));
            commands.push(command);
        }
        let slot = connection.slot;
        connection.slot += 1;
        self.pacer.note_arrival(slot, arrival);
        self.replica.as_mut().expect("it is welcome").receive(Tick { commands, slot, arrival })
    }

    fn take_welcome(&mut self, welcome: Welcome) -> Result<(), Reason> {
        let scenario = self.scenario_of(&welcome)?;
        let seats = scenario.rules.names().players.len();
        let is_seat = |player: PlayerId| player.index() < seats;
        let fits = welcome.roster.seats.len() == seats && welcome.role.player().is_none_or(is_seat);
        if !fits || seats > MAX_PLAYERS || welcome.tick >= MAX_TICK {
            return Err(Reason::malformed("a welcome that does not fit its scenario"));
        }
        let is_same =
            |it: &Replica| Arc::ptr_eq(&it.scenario, &scenario) && it.sim.seed() == welcome.seed;
        if !self.replica.as_ref().is_some_and(is_same) {
            let mut sim = Sim::new(Arc::clone(&scenario.rules), welcome.seed);
            if Mark::of(&mut sim) != welcome.opening {
                return Err(Reason::OtherVersion(
                    "the same scenario starts in another state here".into(),
                ));
            }
            self.replica = Some(Replica::new(Arc::clone(&scenario), sim));
        }
        (self.role, self.is_host, self.roster) =
            (Some(welcome.role), welcome.is_host, welcome.roster);
        self.seat_bots(&scenario, welcome.seed)?;
        (self.timeout, self.connection.is_welcome) = (welcome.timeout.min(MAX_TIMEOUT), true);
        self.pacer = Pacer::new(scenario.rules.setup().tick_rate, self.pacer.pacing);
        self.replica.as_mut().expect("it was just made").sim.set_threads(self.threads);
        self.follow_from(welcome.tick, welcome.mark);
        Ok(())
    }

    fn scenario_of(&mut self, welcome: &Welcome) -> Result<Arc<Scenario>, Reason> {
        for (name, version) in &welcome.behaviour.plugins {
            let ours = self.game.plugin_version(name);
            if ours != Some(*version) {
                let ours = ours.map_or("none".into(), |ours| ours.to_string());
                let detail = format!("the host has plugin {name} {version}, and this peer {ours}");
                return Err(Reason::OtherVersion(detail));
            }
        }
        if let Some(packed) = &welcome.sources {
            let sources = Content::unpack(packed)?;
            let scenario =
                self.game.compile(&sources).map_err(|it| Reason::Unplayable(it.to_string()))?;
            self.scenario = Some((Arc::new(scenario), ContentId::of(&sources)));
        }
        let (scenario, _) =
            self.scenario.as_ref().ok_or_else(|| Reason::malformed("no scenario"))?;
        let (theirs, ours) = (&welcome.behaviour, Behaviour::of(scenario));
        if ours != *theirs {
            return Err(Reason::OtherVersion(format!(
                "the host has {theirs}, and this peer {ours}"
            )));
        }
        Ok(Arc::clone(scenario))
    }

    fn seat_bots(&mut self, scenario: &Scenario, seed: u64) -> Result<(), Reason> {
        if !self.bots.is_empty() {
            return Ok(());
        }
        for (index, seat) in self.roster.seats.iter().enumerate() {
            let player = PlayerId::from_index(index);
            let name = match &seat.occupant {
                Occupant::Bot(name) if self.is_host => Some(name),
                _ => self.bot.as_ref().filter(|_| self.player() == Some(player)),
            };
            if let Some(name) = name {
                let bot = self.game.bot(name, scenario, player, seed);
                let bot = bot.map_err(|it| Reason::Unplayable(it.to_string()))?;
                self.bots.push(SeatedBot { player, bot, has_lost_orders: false });
            }
        }
        Ok(())
    }
}
