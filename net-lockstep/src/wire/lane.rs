//! A reliable, ordered flow of bytes over datagrams, in which a loss costs no round trip.
//!
//! Every byte goes out in three datagrams, unless it is acknowledged first. Only if all three are
//! lost does the receiver have to ask. A datagram says where in the flow its bytes belong, so a
//! message of any size is split with no more ado.
//!
//! Invariant: no byte is sent more than `WINDOW` past the last acknowledged one, which bounds the
//! receiver's memory.

use std::collections::VecDeque;
use std::ops::Range;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use tercio_sim::codec;

use super::framing::Inbox;
use crate::Reason;
use crate::limits::MAX_DATAGRAM_BYTES;

const WINDOW: u64 = 32 << 10;
const PAYLOAD_BYTES: usize = MAX_DATAGRAM_BYTES - 24;
/// Before an urgent byte's second and third copies, unless other bytes take them along sooner. At
/// 20 ticks a second the next tick takes the third.
const COPY_DELAYS: [Duration; 2] = [Duration::from_millis(20), Duration::from_millis(40)];
const ASKING_INTERVAL: Duration = Duration::from_millis(60);
const HEARTBEAT: Duration = Duration::from_millis(250);

/// How many datagrams a message is worth.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Urgency {
    /// None: it goes with the next.
    Lazy,
    /// One, now.
    Prompt,
    /// One for each copy.
    Urgent,
}

/// One end of the flows in both directions. Places are counts of bytes from a flow's start.
#[derive(Default)]
pub struct Lane {
    /// From `acknowledged` on.
    outgoing: VecDeque<u8>,
    acknowledged: u64,
    /// The bytes before these places have been sent once, twice and three times.
    sent: [u64; 3],
    prompt_end: u64,
    urgent_end: u64,
    /// The other end lacks the bytes from `acknowledged` to here.
    wanted_end: u64,
    next_resend: Duration,
    last_sent: Duration,

    received: u64,
    /// What `received` was when it was last told.
    told: u64,
    /// From `received` to the furthest place heard of.
    early: VecDeque<Option<u8>>,
    pub inbox: Inbox,
}

#[derive(Serialize, Deserialize)]
struct Head {
    received: u64,
    /// How many bytes after those are known to be lacking.
    lacking: u16,
    /// The place of this datagram's bytes.
    start: u64,
}

impl Lane {
    pub fn push(&mut self, bytes: &[u8], urgency: Urgency) {
        self.outgoing.extend(bytes);
        if urgency >= Urgency::Prompt {
            self.prompt_end = self.end();
        }
        if urgency == Urgency::Urgent {
            self.urgent_end = self.end();
        }
    }

    /// How many bytes are not yet acknowledged.
    pub fn backlog(&self) -> usize {
        self.outgoing.len()
    }

    pub fn receive(&mut self, mut datagram: &[u8]) -> Result<(), Reason> {
        if datagram.len() > MAX_DATAGRAM_BYTES {
            return Err(Reason::Malformed(format!(
                "a datagram is over {MAX_DATAGRAM_BYTES} bytes"
            )));
        }
        let head: Head = codec::decode::<_, 32>(&mut datagram)?;
        let end = head.start.saturating_add(datagram.len() as u64);
        if head.received > self.sent[0] || end > self.received + WINDOW {
            return Err(Reason::malformed("a datagram is out of its window"));
        }
        if head.received >= self.acknowledged {
            self.outgoing.drain(..(head.received - self.acknowledged) as usize);
            self.acknowledged = head.received;
            self.sent = self.sent.map(|sent| sent.max(head.received));
            self.wanted_end = (head.received + u64::from(head.lacking)).min(self.sent[0]);
        }
        let known = end.saturating_sub(self.received) as usize;
        self.early.resize(known.max(self.early.len()), None);
        for (slot, &byte) in self.early.range_mut(..known).rev().zip(datagram.iter().rev()) {
            *slot = Some(byte);
        }
        let whole = self.early.iter().take_while(|byte| byte.is_some()).count();
        self.inbox.extend(self.early.drain(..whole).flatten());
        self.received += whole as u64;
        Ok(())
    }

    /// When there is next something to send.
    pub fn due(&self) -> Duration {
        let urgent_end = self.urgent_end.min(self.sent[0]);
        let is_holding_up = self.received - self.told > WINDOW / 8;
        let due = if self.sent[0] < self.prompt_end.min(self.sendable_end()) || is_holding_up {
            Duration::ZERO
        } else if self.sent[1] < urgent_end {
            self.last_sent + COPY_DELAYS[0]
        } else if self.sent[2] < urgent_end {
            self.last_sent + COPY_DELAYS[1]
        } else {
            self.last_sent + if self.early.is_empty() { HEARTBEAT } else { ASKING_INTERVAL }
        };
        if self.wanted_end > self.acknowledged { due.min(self.next_resend) } else { due }
    }

    /// Gives the datagrams that are due.
    pub fn flush(&mut self, now: Duration, mut send: impl FnMut(Vec<u8>)) {
        if now < self.due() {
            return;
        }
        let mut fresh = self.sent[2]..self.sendable_end();
        if self.wanted_end > self.acknowledged && now >= self.next_resend {
            if self.wanted_end >= fresh.start {
                fresh.start = self.acknowledged;
            } else {
                self.write(self.acknowledged..self.wanted_end, &mut send);
            }
            (self.wanted_end, self.next_resend) = (0, now + ASKING_INTERVAL);
        }
        self.sent = [fresh.end, self.sent[0], self.sent[1]];
        self.write(fresh, &mut send);
        (self.last_sent, self.told) = (now, self.received);
    }

    /// An empty range still makes a datagram, which shows the other end what it has missed.
    fn write(&self, places: Range<u64>, send: &mut impl FnMut(Vec<u8>)) {
        let lacking = self.early.iter().take_while(|byte| byte.is_none()).count() as u16;
        for start in (places.start..places.end.max(places.start + 1)).step_by(PAYLOAD_BYTES) {
            let length = ((places.end - start) as usize).min(PAYLOAD_BYTES);
            let mut datagram = Vec::with_capacity(length + MAX_DATAGRAM_BYTES - PAYLOAD_BYTES);
            codec::encode(&Head { received: self.received, lacking, start }, &mut datagram);
            let first = (start - self.acknowledged) as usize;
            datagram.extend(self.outgoing.range(first..first + length));
            send(datagram);
        }
    }

    fn end(&self) -> u64 {
        self.acknowledged + self.outgoing.len() as u64
    }

    fn sendable_end(&self) -> u64 {
        self.end().min(self.acknowledged + WINDOW)
    }
}
