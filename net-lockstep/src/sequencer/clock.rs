//! Issues ticks.
//!
//! Invariant: ticks fall on one even grid of slots from start to end. A pause skips slots, and
//! says how many, so that what peers have learned of their links stays true.

use std::time::Duration;

use tercio_sim::rules::Id;

use super::{Member, Sequencer};
use crate::limits::MAX_EQUAL_DELAY;
use crate::wire::{Down, Urgency};

/// A sequencer that was held up for longer than this does not make up for the lost ticks.
const MAX_LATENESS: Duration = Duration::from_millis(250);
const LAG_REPORT_SECONDS: u32 = 2;

pub struct Clock {
    tick_rate: u32,
    origin: Duration,
    /// The next to fill.
    slot: u32,
    is_held: bool,
}

impl Clock {
    pub fn new(tick_rate: u32) -> Self {
        Self { tick_rate, origin: Duration::ZERO, slot: 0, is_held: false }
    }

    pub fn start(&mut self, now: Duration) {
        (self.origin, self.is_held) = (now, false);
    }

    pub fn due(&self) -> Duration {
        self.origin + Duration::from_secs(self.slot.into()) / self.tick_rate
    }

    /// Goes on to the first slot that is not past, if the clock was held. Gives how far that is.
    fn skip(&mut self, now: Duration) -> u32 {
        let lateness = now.saturating_sub(self.due());
        if !std::mem::take(&mut self.is_held) && lateness <= MAX_LATENESS {
            return 0;
        }
        let slots = (lateness * self.tick_rate).as_nanos().div_ceil(1_000_000_000) as u32;
        self.slot += slots;
        slots
    }
}

impl Sequencer {
    pub(super) fn is_ticking(&self) -> bool {
        let is_running = self.roster.has_started && self.roster.paused_by.is_none();
        let has_more = self.ledger.issued() < self.plan.last_tick && !self.ledger.is_over();
        is_running && has_more && !self.ledger.is_full() && !self.is_closed
    }

    pub(super) fn issue_ticks(&mut self, now: Duration) {
        if self.is_ticking()
            && let slots @ 1.. = self.clock.skip(now)
        {
            self.broadcast(&Down::Skip(slots), Urgency::Urgent);
        }
        while self.is_ticking() && self.clock.due() <= now {
            self.clock.slot += 1;
            self.issue_tick(now);
        }
        self.clock.is_held = !self.is_ticking();
    }

    fn issue_tick(&mut self, now: Duration) {
        let is_in = |member: &&Member| member.role.player().is_some_and(|it| self.roster.is_in(it));
        let slowest = || self.members.values().filter(is_in).map(Member::lag).max();
        let equal_lag = self.plan.equal_delay.then(slowest).flatten();
        let mut commands = Vec::new();
        for member in self.members.values_mut() {
            let delay = equal_lag.map(|lag| lag.min(MAX_EQUAL_DELAY).saturating_sub(member.lag()));
            member.release(now, delay.unwrap_or_default(), &mut commands);
        }
        commands.append(&mut self.forced);
        // Seats take turns to come first, whoever connected or arrived first.
        let (seats, tick) = (self.roster.seats.len(), self.ledger.issued() + 1);
        commands.sort_by_key(|command| (command.player.index() + tick as usize) % seats);
        self.members.values_mut().for_each(|member| member.send_tick(&commands));
        self.ledger.issue(now, commands);
        if tick.is_multiple_of(LAG_REPORT_SECONDS * self.clock.tick_rate) {
            self.report_lags();
        }
    }

    fn report_lags(&mut self) {
        for member in self.members.values() {
            if let Some(player) = member.role.player() {
                let lag_ms = member.lag().as_millis().try_into().unwrap_or(u16::MAX);
                self.roster.seats[player.index()].lag_ms = lag_ms;
            }
        }
        let lags = self.roster.seats.iter().map(|seat| seat.lag_ms).collect();
        self.broadcast(&Down::Lags(lags), Urgency::Lazy);
    }
}
