//! Plays ticks, and gives orders.

use std::time::Duration;

use tercio_genres::Bot;
use tercio_sim::Command;
use tercio_sim::rules::{Id, PlayerId};

use super::replica::Tick;
use super::{Connection, Peer};
use crate::limits::{MAX_ORDER_UNITS, MAX_WAITING_WEIGHT};
use crate::wire::{Mark, Up, Urgency, normalise, weight};
use crate::{Notice, Reason};

/// Why an order was not sent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SubmitError {
    /// The peer is not admitted yet, or no longer.
    #[error("not connected to a match")]
    NotConnected,
    /// It is a spectator, or has given up.
    #[error("only a player who is still in the match can give orders")]
    NoSeat,
    /// The order is too large.
    #[error("an order has up to {MAX_ORDER_UNITS} units")]
    TooManyUnits,
    /// Earlier orders have yet to come back in ticks.
    #[error("too many orders are waiting for their tick")]
    Backlog,
}

pub struct SeatedBot {
    pub player: PlayerId,
    pub bot: Box<dyn Bot>,
    /// That is told only once.
    pub has_lost_orders: bool,
}

impl Peer {
    /// Plays the next tick if it is due, and tells whether it did. One tick at a time lets the
    /// game see the events of each.
    pub fn poll(&mut self, now: Duration) -> bool {
        self.now = now;
        if !self.is_host && now >= self.connection.link.heard + self.timeout {
            self.disconnect(Reason::TimedOut);
        }
        let due = self.next_tick().filter(|tick| self.pacer.due(tick.slot) <= now);
        let due = due.map(|tick| (tick.slot, tick.arrival));
        if let Some((slot, arrival)) = due {
            self.pacer.note_played(slot, arrival);
            self.play(false);
        }
        self.apply_events();
        if due.is_some() && !self.is_far_behind() {
            self.ask_bots();
        }
        due.is_some()
    }

    /// Sends an order, as this peer's player whatever the command says. If the connection lasts,
    /// it runs exactly once, after those sent before.
    ///
    /// A point is cut to 1/256 of a cell, and a selection of over 64 units is sorted.
    pub fn submit(&mut self, mut command: Command) -> Result<(), SubmitError> {
        if !self.connection.is_welcome || self.connection.ending.is_some() {
            return Err(SubmitError::NotConnected);
        }
        let player =
            self.player().filter(|&it| self.roster.is_in(it) && !self.connection.has_given_up);
        command.player = player.ok_or(SubmitError::NoSeat)?;
        self.connection.send_order(command)
    }

    pub(super) fn next_tick(&self) -> Option<&Tick> {
        let connection = &self.connection;
        let may_play =
            connection.is_welcome && connection.need.is_none() && connection.ending.is_none();
        self.replica.as_ref().filter(|_| may_play)?.next()
    }

    pub(super) fn play(&mut self, is_repeat: bool) {
        let (commands, sim) = self.replica.as_mut().expect("it has a next tick").play(is_repeat);
        let trouble = self.recording.record(commands, sim);
        self.connection.link.say(&Up::Played(Mark::of(sim)), Urgency::Prompt);
        if let Some(trouble) = trouble {
            self.notify(Notice::Trouble(trouble));
        }
    }

    fn apply_events(&mut self) {
        let played = self.replica.as_ref().map_or(0, |replica| replica.tick);
        let has_ended = self.connection.ending.is_some();
        let is_due = |(tick, _): &mut (u32, _)| *tick <= played || has_ended;
        while let Some((tick, event)) = self.connection.events.pop_front_if(is_due) {
            self.roster.apply(&event);
            self.notify(Notice::Event(tick, event));
        }
    }

    fn ask_bots(&mut self) {
        let Some(replica) = &self.replica else { return };
        let (mut commands, mut troubles) = (Vec::new(), Vec::new());
        for seated in self.bots.iter_mut().filter(|seated| self.roster.is_in(seated.player)) {
            let player = seated.player;
            seated.bot.command(replica.sim.view(player), &mut commands);
            for command in commands.drain(..) {
                if let Err(error) = self.connection.send_order(Command { player, ..command })
                    && !std::mem::replace(&mut seated.has_lost_orders, true)
                {
                    let name = replica.scenario.rules.names().players.name(player);
                    troubles.push(format!("the bot of {name} is losing orders: {error}"));
                }
            }
        }
        troubles.into_iter().for_each(|trouble| self.notify(Notice::Trouble(trouble)));
    }
}

impl Connection {
    fn send_order(&mut self, mut command: Command) -> Result<(), SubmitError> {
        let waiting = &mut self.waiting_weights[command.player.index()];
        if command.units.len() > MAX_ORDER_UNITS {
            return Err(SubmitError::TooManyUnits);
        } else if *waiting + weight(&command) > MAX_WAITING_WEIGHT {
            return Err(SubmitError::Backlog);
        }
        *waiting += weight(&command);
        normalise(&mut command.units);
        let mut packed = Vec::new();
        self.orders_out.pack(&command, &mut packed);
        self.link.say(&Up::Order(packed), Urgency::Urgent);
        Ok(())
    }
}
