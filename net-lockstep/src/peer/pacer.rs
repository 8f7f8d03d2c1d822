//! The jitter buffer: decides when each tick is played.
//!
//! A tick's offset is its arrival less its place on the sequencer's grid. Ticks are played at an
//! offset that nearly all recent ones have made, so a steady link buffers next to nothing. The
//! pace bends toward that offset, a little when slowing, and as much as it takes after a stall.

use std::collections::VecDeque;
use std::time::Duration;

const SAMPLES: usize = 256;
/// The link's own delay is the least offset of this many latest ticks.
const FLOOR_SAMPLES: usize = 20;
/// A tick that is later than this, in microseconds, was in an outage. No buffer is worth that.
const MAX_JITTER: i64 = 300_000;
const BUNCH: Duration = Duration::from_micros(500);
/// For the game loop's own unevenness.
const MIN_MARGIN: i64 = 2_000;

/// How evenly a peer has played.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pacing {
    /// The ticks played.
    pub ticks: u32,
    /// Those that had not arrived when they were due.
    pub stalls: u32,
    /// How long a tick that comes by the quickest way now waits.
    pub buffer: Duration,
}

/// Times are in microseconds.
pub struct Pacer {
    tick_rate: i64,
    /// Newest first.
    offsets: VecDeque<i64>,
    last_arrival: Duration,
    target: i64,
    last: Option<Played>,
    pub pacing: Pacing,
}

struct Played {
    slot: u64,
    at: i64,
    /// Until the next slot is played.
    interval: i64,
}

impl Pacer {
    pub fn new(tick_rate: u32, pacing: Pacing) -> Self {
        Self {
            tick_rate: tick_rate.into(),
            offsets: VecDeque::new(),
            last_arrival: Duration::ZERO,
            target: 0,
            last: None,
            pacing,
        }
    }

    pub fn note_arrival(&mut self, slot: u64, now: Duration) {
        // Ticks that come in a bunch were held up by one mishap, which counts once. The very first
        // bunch is a joiner's backlog, where only the newest tick says anything of the link.
        let is_bunched = now < std::mem::replace(&mut self.last_arrival, now) + BUNCH;
        match self.offsets.len() {
            ..=1 if is_bunched => self.offsets.clear(),
            _ if is_bunched => return,
            _ => self.offsets.truncate(SAMPLES - 1),
        }
        self.offsets.push_front(micros(now) - self.grid(slot));
        let floor = *self.offsets.iter().take(FLOOR_SAMPLES).min().expect("there is one");
        let mut usual = Vec::from(self.offsets.clone());
        usual.retain(|&offset| offset <= floor + MAX_JITTER);
        let rank = usual.len() - 1 - usual.len() / 100;
        let late = (*usual.select_nth_unstable(rank).1).max(floor);
        // The first ticks have yet to show the link's worst.
        let doubt =
            self.grid(1) * SAMPLES.saturating_sub(2 * self.offsets.len()) as i64 / SAMPLES as i64;
        self.target = late + ((late - floor) / 3).max(doubt) + MIN_MARGIN;
        self.pacing.buffer = Duration::from_micros((self.target - floor) as u64);
    }

    pub fn due(&self, slot: u64) -> Duration {
        Duration::from_micros(self.due_micros(slot).max(0) as u64)
    }

    pub fn note_played(&mut self, slot: u64, arrival: Duration) {
        let (due, period) = (self.due_micros(slot), self.grid(1));
        let at = due.max(micros(arrival));
        self.pacing.ticks += 1;
        self.pacing.stalls += u32::from(at > due && self.last.is_some());
        let behind = at - self.grid(slot) - self.target;
        self.last =
            Some(Played { slot, at, interval: period - (behind / 4).clamp(-period / 10, period) });
    }

    /// Forgets the pace, and not the link, as after a jump.
    pub fn restart(&mut self) {
        self.last = None;
    }

    /// How far it is from the last tick to the next, from 0 to 1.
    pub fn fraction(&self, now: Duration) -> f32 {
        let last = self.last.as_ref().filter(|last| last.interval > 0);
        last.map_or(1.0, |last| {
            ((micros(now) - last.at) as f32 / last.interval as f32).clamp(0.0, 1.0)
        })
    }

    /// How long the next tick has been due.
    pub fn overdue(&self, now: Duration) -> Duration {
        self.last
            .as_ref()
            .map_or(Duration::ZERO, |last| now.saturating_sub(self.due(last.slot + 1)))
    }

    fn due_micros(&self, slot: u64) -> i64 {
        self.last.as_ref().map_or(self.grid(slot) + self.target, |last| {
            last.at + last.interval + self.grid(slot) - self.grid(last.slot + 1)
        })
    }

    fn grid(&self, slot: u64) -> i64 {
        slot as i64 * 1_000_000 / self.tick_rate
    }
}

fn micros(time: Duration) -> i64 {
    time.as_micros() as i64
}
