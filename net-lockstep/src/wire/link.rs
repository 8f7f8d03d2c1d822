//! One end of a connection: its lane, its stream, and when the other end was last heard.

use std::collections::VecDeque;
use std::time::Duration;

use serde::Serialize;
use serde::de::DeserializeOwned;
use tercio_sim::codec;

use super::framing::{Inbox, frame, parse};
use super::lane::Lane;
use super::{Hello, Urgency};
use crate::{PROTOCOL_VERSION, Packet, Reason};

/// A lane that holds more than this, in either direction, is not being read.
const MAX_BACKLOG_BYTES: usize = 16 << 20;
const MAX_HELLO_BYTES: usize = 256;

pub struct Link {
    lane: Lane,
    stream: Inbox,
    outbox: VecDeque<Packet>,
    pub heard: Duration,
}

impl Link {
    pub fn new(now: Duration) -> Self {
        Self {
            lane: Lane::default(),
            stream: Inbox::default(),
            outbox: VecDeque::new(),
            heard: now,
        }
    }

    pub fn receive(&mut self, now: Duration, packet: Packet) -> Result<(), Reason> {
        self.heard = self.heard.max(now);
        match packet {
            Packet::Datagram(bytes) => self.lane.receive(&bytes)?,
            Packet::Stream(bytes) => self.stream.extend(bytes),
            Packet::Close => return Err(Reason::Lost),
        }
        if self.lane.inbox.len() > MAX_BACKLOG_BYTES { Err(Reason::Flooding) } else { Ok(()) }
    }

    /// Sends a message in datagrams.
    pub fn say(&mut self, message: &impl Serialize, urgency: Urgency) {
        self.lane.push(&frame(message), urgency);
    }

    /// Sends a message on the stream.
    pub fn transfer(&mut self, message: &impl Serialize) {
        self.outbox.push_back(Packet::Stream(frame(message)));
    }

    pub fn greet(&mut self, hello: &Hello) {
        self.transfer(&(PROTOCOL_VERSION, hello));
    }

    pub fn next_said<T: DeserializeOwned>(&mut self, limit: usize) -> Result<Option<T>, Reason> {
        self.lane.inbox.take(limit)?.map(parse).transpose()
    }

    pub fn next_transfer<T: DeserializeOwned>(
        &mut self,
        limit: usize,
    ) -> Result<Option<T>, Reason> {
        self.stream.take(limit)?.map(parse).transpose()
    }

    pub fn greeting(&mut self) -> Result<Option<Hello>, Reason> {
        let Some(mut bytes) = self.stream.take(MAX_HELLO_BYTES)? else { return Ok(None) };
        match codec::decode::<u32, 8>(&mut bytes)? {
            PROTOCOL_VERSION => parse(bytes).map(Some),
            other => Err(Reason::OtherVersion(format!(
                "the host has protocol {PROTOCOL_VERSION}, and this peer {other}"
            ))),
        }
    }

    pub fn is_clogged(&self) -> bool {
        self.lane.backlog() > MAX_BACKLOG_BYTES
    }

    /// When there is next a packet to send.
    pub fn due(&self) -> Duration {
        if self.outbox.is_empty() { self.lane.due() } else { Duration::ZERO }
    }

    pub fn poll_transmit(&mut self, now: Duration) -> Option<Packet> {
        if self.outbox.is_empty() {
            self.lane.flush(now, |bytes| self.outbox.push_back(Packet::Datagram(bytes)));
        }
        self.outbox.pop_front()
    }

    /// The last packets: those that are waiting, this message, and the close.
    pub fn end_with(mut self, message: &impl Serialize) -> impl Iterator<Item = Packet> {
        self.transfer(message);
        self.outbox.into_iter().chain([Packet::Close])
    }
}
