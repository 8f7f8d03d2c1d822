//! An admitted connection.

use std::collections::VecDeque;
use std::time::Duration;

use tercio_sim::Command;

use super::Place;
use super::transfers::Fetch;
use crate::allowance::Allowance;
use crate::limits::{MAX_WAITING_WEIGHT, PACKETS_PER_SECOND, WEIGHT_PER_SECOND};
use crate::wire::{Down, Link, Mark, Selections, Urgency, weight};
use crate::{ConnectionId, Reason, Role};

const SECOND: Duration = Duration::from_secs(1);
/// The lag is the median of this many ticks'.
const LAG_SAMPLES: usize = 31;

pub struct Member {
    pub link: Link,
    pub place: usize,
    pub role: Role,
    /// It has been sent every tick after this one.
    pub first_tick: u32,
    /// Whether it has ever had the state.
    pub has_joined: bool,
    pub standing: Standing,
    /// The donations that it has been asked for, and has not answered.
    pub owed: Vec<u64>,
    /// Who healed it, with which donation, and is waiting for its side of the desync.
    pub healer: Option<(ConnectionId, u64)>,
    pub packets: Allowance,
    pub orders_in: Selections,
    orders_out: Selections,
    /// Orders, with their arrivals.
    waiting: VecDeque<(Duration, Command)>,
    waiting_weight: usize,
    orders: Allowance,
    lags: VecDeque<Duration>,
}

/// Whether a member has the agreed state.
pub enum Standing {
    /// It has been told to load one.
    Loading {
        /// The tick at which it diverged, if that is why.
        diverged: Option<u32>,
        /// How many states it has asked for.
        attempts: u32,
        fetch: Option<Fetch>,
    },
    Playing {
        /// Its hashes up to this tick are the agreed ones.
        verified: u32,
        /// It has been told so up to this tick.
        confirmed: u32,
        /// Its later hashes, with their arrivals.
        reports: VecDeque<(Mark, Duration)>,
    },
}

impl Standing {
    pub fn loading(diverged: Option<u32>) -> Self {
        Self::Loading { diverged, attempts: 0, fetch: None }
    }
}

impl Member {
    pub fn new(link: Link, place: usize, role: Role, first_tick: u32) -> Self {
        Self {
            link,
            place,
            role,
            first_tick,
            has_joined: false,
            standing: Standing::loading(None),
            owed: Vec::new(),
            healer: None,
            packets: Allowance::new(SECOND / PACKETS_PER_SECOND as u32, 4 * SECOND),
            orders_in: Selections::default(),
            orders_out: Selections::default(),
            waiting: VecDeque::new(),
            waiting_weight: 0,
            orders: Allowance::new(SECOND / WEIGHT_PER_SECOND as u32, SECOND / 2),
            lags: VecDeque::new(),
        }
    }

    pub fn is_host(&self) -> bool {
        self.place == Place::HOST
    }

    pub fn verified(&self) -> Option<u32> {
        match self.standing {
            Standing::Playing { verified, .. } => Some(verified),
            Standing::Loading { .. } => None,
        }
    }

    pub fn send_tick(&mut self, commands: &[Command]) {
        let mut packed = Vec::new();
        commands.iter().for_each(|command| self.orders_out.pack(command, &mut packed));
        self.link.say(&Down::Tick(packed), Urgency::Urgent);
    }

    /// A peer holds itself to the limit. It may count an earlier connection's orders as its own
    /// coming back, so there is slack.
    pub fn hold(&mut self, now: Duration, command: Command) -> Result<(), Reason> {
        self.waiting_weight += weight(&command);
        self.waiting.push_back((now, command));
        let is_flood = self.waiting_weight > 2 * MAX_WAITING_WEIGHT && !self.is_host();
        if is_flood { Err(Reason::Flooding) } else { Ok(()) }
    }

    /// Moves the orders that have waited for `delay`, as far as the allowance goes.
    pub fn release(&mut self, now: Duration, delay: Duration, into: &mut Vec<Command>) {
        while let Some((arrival, command)) = self.waiting.front()
            && *arrival + delay <= now
            && (self.is_host() || self.orders.spend(now, weight(command)))
        {
            self.waiting_weight -= weight(command);
            into.extend(self.waiting.pop_front().map(|(_, command)| command));
        }
    }

    pub fn release_all(&mut self) -> impl Iterator<Item = Command> {
        self.waiting_weight = 0;
        self.waiting.drain(..).map(|(_, command)| command)
    }

    pub fn note_lag(&mut self, lag: Duration) {
        self.lags.truncate(LAG_SAMPLES - 1);
        self.lags.push_front(lag);
    }

    /// From a tick's being issued to its hash's arrival: how late this player's reactions are.
    pub fn lag(&self) -> Duration {
        let mut lags = Vec::from(self.lags.clone());
        lags.sort_unstable();
        lags.get(lags.len() / 2).copied().unwrap_or_default()
    }
}
