//! One QUIC connection, as a carrier of [`Packet`]s: datagrams, and the one stream of its guest.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use bytes::Bytes;
use quinn_proto::{
    Connection, ConnectionError, Dir, Event, StreamEvent, StreamId, TransportErrorCode,
};

use super::Arrival;
use crate::limits::MAX_TRANSFER_BYTES;
use crate::{ConnectionId, Packet, Reason};

const HANDSHAKE_TIMEOUT: Duration = Duration::from_secs(10);
/// How long the stream's last bytes, with the reason for closing, get to arrive.
const LINGER: Duration = Duration::from_secs(2);
const MAX_UNSENT_BYTES: usize = 4 * MAX_TRANSFER_BYTES;

pub struct Channel {
    pub id: ConnectionId,
    pub connection: Connection,
    stream: Option<StreamId>,
    unsent: VecDeque<Bytes>,
    is_closing: bool,
    /// For the handshake, or for the close.
    deadline: Option<Instant>,
}

impl Channel {
    pub fn new(now: Instant, id: ConnectionId, connection: Connection) -> Self {
        let deadline = Some(now + HANDSHAKE_TIMEOUT);
        Self { id, connection, stream: None, unsent: VecDeque::new(), is_closing: false, deadline }
    }

    pub fn send(&mut self, now: Instant, packet: Packet) {
        match packet {
            _ if self.is_closing => {}
            // One that cannot be sent is as good as lost.
            Packet::Datagram(bytes) => _ = self.connection.datagrams().send(bytes.into(), true),
            Packet::Stream(bytes) => {
                self.unsent.push_back(bytes.into());
                if self.unsent.iter().map(Bytes::len).sum::<usize>() > MAX_UNSENT_BYTES {
                    self.deadline = Some(now);
                }
            }
            Packet::Close => {
                let linger = if self.stream.is_some() { LINGER } else { Duration::ZERO };
                (self.is_closing, self.deadline) = (true, Some(now + linger));
            }
        }
    }

    pub fn due(&mut self) -> Option<Instant> {
        self.connection.poll_timeout().into_iter().chain(self.deadline).min()
    }

    /// Moves everything along, and gives what has arrived.
    pub fn drive(&mut self, now: Instant, arrive: &mut impl FnMut(Arrival)) {
        if self.connection.poll_timeout().is_some_and(|timeout| timeout <= now) {
            self.connection.handle_timeout(now);
        }
        while let Some(event) = self.connection.poll() {
            self.take_event(now, event, arrive);
        }
        if self.deadline.take_if(|deadline| *deadline <= now).is_some() {
            self.connection.close(now, 0u8.into(), Bytes::new());
            arrive(Arrival::Lost(Reason::TimedOut));
        }
        self.write();
    }

    fn take_event(&mut self, now: Instant, event: Event, arrive: &mut impl FnMut(Arrival)) {
        match event {
            Event::Connected if !self.is_closing => {
                self.deadline = None;
                if self.connection.side().is_client() {
                    self.stream = self.connection.streams().open(Dir::Bi);
                }
                arrive(Arrival::Opened);
            }
            Event::DatagramReceived => {
                while let Some(bytes) = self.connection.datagrams().recv() {
                    arrive(Arrival::Packet(Packet::Datagram(bytes.into())));
                }
            }
            Event::Stream(StreamEvent::Opened { .. } | StreamEvent::Readable { .. }) => {
                self.stream = self.stream.or_else(|| self.connection.streams().accept(Dir::Bi));
                self.read(arrive);
            }
            Event::Stream(StreamEvent::Finished { .. }) => self.deadline = Some(now),
            Event::ConnectionLost { reason } => {
                self.read(arrive);
                self.deadline = None;
                arrive(Arrival::Lost(match reason {
                    ConnectionError::TransportError(error) => Reason::Unreachable(
                        error.reason.trim_start_matches("unexpected error: ").into(),
                    ),
                    ConnectionError::VersionMismatch => Reason::Unreachable(reason.to_string()),
                    ConnectionError::ConnectionClosed(close)
                        if close.error_code == TransportErrorCode::CONNECTION_REFUSED =>
                    {
                        Reason::Busy
                    }
                    _ => Reason::Lost,
                }));
            }
            _ => {}
        }
    }

    fn read(&mut self, arrive: &mut impl FnMut(Arrival)) {
        let Some(mut stream) = self.stream.map(|id| self.connection.recv_stream(id)) else {
            return;
        };
        let (Ok(mut chunks), mut bytes) = (stream.read(true), Vec::new()) else { return };
        while let Ok(Some(chunk)) = chunks.next(usize::MAX) {
            bytes.extend_from_slice(&chunk.bytes);
        }
        // Whatever this leaves to send goes with the next poll.
        _ = chunks.finalize();
        if !bytes.is_empty() {
            arrive(Arrival::Packet(Packet::Stream(bytes)));
        }
    }

    fn write(&mut self) {
        let Some(mut stream) = self.stream.map(|id| self.connection.send_stream(id)) else {
            return;
        };
        if !self.unsent.is_empty()
            && let Ok(written) = stream.write_chunks(self.unsent.make_contiguous())
        {
            self.unsent.drain(..written.chunks);
        }
        if self.is_closing && self.unsent.is_empty() {
            // It fails only if it has been done before.
            _ = stream.finish();
        }
    }
}
