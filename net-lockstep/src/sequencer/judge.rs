//! Agrees on each tick's hash, and names who has another.
//!
//! The players and the host vote. A tick is decided once no vote to come could change the result,
//! or else after a short wait, so that a frozen peer holds up nobody. A later report is compared
//! with the result.

use std::collections::VecDeque;
use std::time::Duration;

use tercio_sim::Command;

use super::Sequencer;
use super::member::Standing;
use crate::limits::{MAX_HEALS, max_lag_ticks};
use crate::wire::{Down, Mark, Urgency};
use crate::{ConnectionId, Event, Reason, Role};

/// How long a tick's first vote waits for the others. A peer's undo ring reaches well past it.
const PATIENCE: Duration = Duration::from_secs(1);
const CONFIRMATION_TICKS: u32 = 8;

/// The ticks that a peer may still be playing.
pub struct Ledger {
    /// The tick of `entries[0]`.
    first: u32,
    entries: VecDeque<Entry>,
    agreed: u32,
    max_lag_ticks: u32,
}

struct Entry {
    issued_at: Duration,
    /// Until it is agreed.
    commands: Vec<Command>,
    mark: Option<Mark>,
}

struct Vote {
    mark: Mark,
    arrival: Duration,
    /// The host's is 0.
    place: usize,
}

impl Ledger {
    pub fn new(tick: u32, mark: Mark, tick_rate: u32) -> Self {
        let entry = Entry { issued_at: Duration::ZERO, commands: Vec::new(), mark: Some(mark) };
        let max_lag_ticks = max_lag_ticks(tick_rate);
        Self { first: tick, entries: [entry].into(), agreed: tick, max_lag_ticks }
    }

    pub fn issued(&self) -> u32 {
        self.first + self.entries.len() as u32 - 1
    }

    pub fn agreed(&self) -> u32 {
        self.agreed
    }

    /// A tick's agreed mark, unless that is to come or long past.
    pub fn mark(&self, tick: u32) -> Option<Mark> {
        self.entry(tick)?.mark
    }

    pub fn is_over(&self) -> bool {
        self.mark(self.agreed).is_some_and(Mark::is_over)
    }

    /// Whether nobody at all has played for too long.
    pub fn is_full(&self) -> bool {
        self.issued() - self.agreed >= self.max_lag_ticks
    }

    /// The commands of each tick after the last agreed one.
    pub fn open_ticks(&self) -> impl Iterator<Item = &[Command]> {
        let open = self.entries.range((self.agreed - self.first) as usize + 1..);
        open.map(|entry| entry.commands.as_slice())
    }

    pub fn issue(&mut self, now: Duration, commands: Vec<Command>) {
        self.entries.push_back(Entry { issued_at: now, commands, mark: None });
    }

    fn agree(&mut self, mark: Mark) {
        self.agreed += 1;
        let entry = &mut self.entries[(self.agreed - self.first) as usize];
        (entry.mark, entry.commands) = (Some(mark), Vec::new());
        if self.agreed - self.first > self.max_lag_ticks {
            self.entries.pop_front();
            self.first += 1;
        }
    }

    fn entry(&self, tick: u32) -> Option<&Entry> {
        self.entries.get(tick.checked_sub(self.first)? as usize)
    }
}

impl Sequencer {
    /// Reports that were on their way when a member was told to load are let go.
    pub(super) fn take_report(
        &mut self,
        now: Duration,
        id: ConnectionId,
        mark: Mark,
    ) -> Result<(), Reason> {
        let member = self.members.get_mut(&id).expect("the member that spoke");
        let Standing::Playing { verified, reports, .. } = &mut member.standing else {
            return Ok(());
        };
        reports.push_back((mark, now));
        let tick = *verified + reports.len() as u32;
        if tick > self.ledger.issued() {
            return Err(Reason::malformed("a hash of a tick that is yet to come"));
        }
        if let Some(entry) = self.ledger.entry(tick) {
            member.note_lag(now.saturating_sub(entry.issued_at));
        }
        Ok(())
    }

    pub(super) fn take_loaded(&mut self, id: ConnectionId, tick: u32) -> Result<(), Reason> {
        let (agreed, member) = (self.ledger.agreed(), self.member(id));
        let diverged = match member.standing {
            Standing::Loading { diverged, .. } if (member.first_tick..=agreed).contains(&tick) => {
                diverged
            }
            _ => return Err(Reason::malformed("a state that it was not told to load")),
        };
        member.standing =
            Standing::Playing { verified: tick, confirmed: tick, reports: VecDeque::new() };
        let (place, role) = (member.place, member.role);
        if !std::mem::replace(&mut member.has_joined, true) {
            self.seat(place);
        } else if diverged.is_some() {
            self.announce(Event::Healed(role));
        }
        Ok(())
    }

    pub(super) fn judge(&mut self, now: Duration) {
        loop {
            self.compare_reports(now);
            match self.verdict(now) {
                Some(mark) if !self.ledger.is_over() => self.ledger.agree(mark),
                _ => return,
            }
        }
    }

    /// The next tick's mark: the one with most votes, and of those the host's or the first seat's.
    fn verdict(&self, now: Duration) -> Option<Mark> {
        let (mut votes, mut undecided, mut host_is_undecided) = (Vec::new(), 0, false);
        for member in self.members.values().filter(|member| member.role != Role::Spectator) {
            let Standing::Playing { reports, .. } = &member.standing else { continue };
            if let Some(&(mark, arrival)) = reports.front() {
                votes.push(Vote { mark, arrival, place: member.place });
            } else {
                undecided += 1;
                host_is_undecided |= member.is_host();
            }
        }
        let count = |mark| votes.iter().filter(|vote| vote.mark == mark).count();
        let best =
            votes.iter().max_by_key(|vote| (count(vote.mark), std::cmp::Reverse(vote.place)))?;
        let rival =
            votes.iter().filter(|vote| vote.mark != best.mark).map(|vote| count(vote.mark)).max();
        let (lead, threat) = (count(best.mark), rival.unwrap_or(0) + undecided);
        let wins_ties = undecided == 0 || !host_is_undecided && best.place == super::Place::HOST;
        let is_late = votes.iter().any(|vote| now >= vote.arrival + PATIENCE);
        (lead > threat || lead == threat && wins_ties || is_late).then_some(best.mark)
    }

    /// Afterwards, every report that is left is of the tick after the last agreed one, or later.
    fn compare_reports(&mut self, now: Duration) {
        let mut odd = Vec::new();
        for (&id, member) in &mut self.members {
            let Standing::Playing { verified, confirmed, reports } = &mut member.standing else {
                continue;
            };
            if *verified < self.ledger.first {
                member.standing = Standing::loading(None);
                member.link.say(&Down::Behind, Urgency::Urgent);
                continue;
            }
            while let Some(agreed) = self.ledger.mark(*verified + 1)
                && let Some((mark, _)) = reports.pop_front()
            {
                if mark != agreed {
                    odd.push((id, *verified + 1));
                    break;
                }
                *verified += 1;
            }
            if *verified >= *confirmed + CONFIRMATION_TICKS {
                *confirmed = *verified;
                member.link.say(&Down::Confirmed(*verified), Urgency::Lazy);
            }
        }
        odd.into_iter().for_each(|(id, tick)| self.convict(now, id, tick));
    }

    fn convict(&mut self, now: Duration, id: ConnectionId, tick: u32) {
        let member = self.member(id);
        let (place, role) = (member.place, member.role);
        member.standing = Standing::loading(Some(tick));
        self.announce(Event::Diverged(role, tick));
        self.places[place].desyncs += 1;
        match self.places[place].desyncs {
            ..=MAX_HEALS => self.member(id).link.say(&Down::Diverged(tick), Urgency::Urgent),
            desyncs => self.dismiss(now, id, Reason::Desyncs(desyncs)),
        }
    }
}
