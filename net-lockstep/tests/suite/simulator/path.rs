//! What becomes of a packet between one guest and the host.

use std::ops::Range;
use std::time::Duration;

use tercio_sim::Pcg32;

use crate::ms;

/// Each applies to each direction. Chances are in thousandths.
#[derive(Clone, Debug, Default)]
pub struct Conditions {
    pub delay: Duration,
    /// Each packet is up to this much earlier or later.
    pub jitter: Duration,
    pub loss: u32,
    /// That a packet starts a spell of up to 300 ms in which all are lost.
    pub bursts: u32,
    pub duplication: u32,
    /// That a packet is held back for up to 400 ms.
    pub reordering: u32,
    /// 0 is no limit. A router queues 100 ms, and drops the rest.
    pub bits_per_second: u64,
    pub partitions: Vec<Range<Duration>>,
}

/// One direction.
#[derive(Default)]
pub struct Path {
    pub bytes: usize,
    burst_end: Duration,
    busy_until: Duration,
    stream_end: Duration,
}

pub struct Dice(pub Pcg32);

impl Conditions {
    pub fn round_trip(milliseconds: u64) -> Self {
        Self { delay: ms(milliseconds) / 2, ..Self::default() }
    }
}

impl Path {
    /// When each copy of a datagram arrives.
    pub fn carry(
        &mut self,
        now: Duration,
        bytes: usize,
        link: &Conditions,
        dice: &mut Dice,
    ) -> Vec<Duration> {
        self.bytes += bytes;
        if dice.chance(link.bursts) {
            self.burst_end = now + dice.time(ms(300));
        }
        let is_cut = link.partitions.iter().any(|partition| partition.contains(&now));
        if is_cut
            || now < self.burst_end
            || dice.chance(link.loss)
            || self.busy_until > now + ms(100)
        {
            return Vec::new();
        }
        let sending = (8_000_000_000 * bytes as u64).checked_div(link.bits_per_second);
        let sent = sending.map_or(now, |nanos| {
            self.busy_until = self.busy_until.max(now) + Duration::from_nanos(nanos);
            self.busy_until
        });
        let copies = 0..1 + u32::from(dice.chance(link.duplication));
        let arrival = |_| {
            let held =
                if dice.chance(link.reordering) { dice.time(ms(400)) } else { Duration::ZERO };
            sent + link.delay + dice.time(2 * link.jitter) + held - link.jitter
        };
        copies.map(arrival).collect()
    }

    /// When a stream's bytes arrive: after those before them, and as many tries as it takes.
    pub fn carry_reliably(
        &mut self,
        mut now: Duration,
        link: &Conditions,
        dice: &mut Dice,
    ) -> Duration {
        let link = &Conditions { bursts: 0, ..link.clone() };
        loop {
            if let Some(&arrival) = self.carry(now, 0, link, dice).first() {
                self.stream_end = self.stream_end.max(arrival);
                return self.stream_end;
            }
            now += 2 * link.delay + ms(20);
        }
    }
}

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(Pcg32::for_key(seed, 0))
    }

    pub fn below(&mut self, bound: usize) -> usize {
        self.0.next_word() as usize % bound
    }

    pub fn chance(&mut self, thousandths: u32) -> bool {
        thousandths > 0 && self.0.next_word() % 1000 < thousandths
    }

    pub fn time(&mut self, longest: Duration) -> Duration {
        Duration::from_micros(self.below(longest.as_micros() as usize + 1) as u64)
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }
}
