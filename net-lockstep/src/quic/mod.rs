//! QUIC under the protocol, still without I/O: UDP payloads in, UDP payloads out.
//!
//! A [`Session`](crate::Session) puts a socket under it. The tests put a simulated network there.

mod channel;
mod ticket;
mod tls;
mod tuning;

use std::collections::{BTreeMap, VecDeque};
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::{Duration, Instant};

use quinn_proto::{ClientConfig, ConnectionHandle, DatagramEvent, Incoming, ServerConfig};

pub use ticket::{ParseTicketError, Ticket};
pub use tls::Fingerprint;

use crate::{ConnectionId, Packet, Reason};
use channel::Channel;

/// Room for every player, spectator and stranger, and for those that are closing.
const MAX_CONNECTIONS: usize = 160;
/// Past this many handshakes, a sender must first prove its address.
const UNPROVEN_HANDSHAKES: usize = 16;
const HOST_ID_BYTES: usize = 4;

/// One UDP port's connections. Times are from any one origin.
///
/// After giving it anything, and at [`Self::due`], take all that [`Self::poll_arrival`] and
/// [`Self::poll_transmit`] give.
pub struct Endpoint {
    inner: quinn_proto::Endpoint,
    origin: Instant,
    channels: BTreeMap<ConnectionHandle, Channel>,
    connections_made: u64,
    arrivals: VecDeque<(ConnectionId, Arrival)>,
    outbox: VecDeque<(SocketAddr, Vec<u8>)>,
}

/// What comes of a connection.
#[derive(Debug)]
pub enum Arrival {
    /// Its handshake is done.
    Opened,
    /// The other end sent this.
    Packet(Packet),
    /// It has ended.
    Lost(Reason),
}

impl Endpoint {
    /// A host's, with a new key.
    pub fn host() -> (Self, Fingerprint) {
        let (tls, fingerprint) = tls::server();
        let mut config = ServerConfig::with_crypto(Arc::new(tls));
        config.transport_config(tuning::transport());
        (Self::new(HOST_ID_BYTES, Some(Arc::new(config))), fingerprint)
    }

    /// A guest's, with its one connection. Packets can be sent on that at once.
    pub fn guest(
        now: Duration,
        host: SocketAddr,
        fingerprint: Fingerprint,
    ) -> Result<(Self, ConnectionId), Reason> {
        let (mut endpoint, mut config) =
            (Self::new(0, None), ClientConfig::new(Arc::new(tls::client(fingerprint))));
        config.transport_config(tuning::transport());
        let now = endpoint.origin + now;
        let connected = endpoint.inner.connect(now, config, host, "tercio");
        let id =
            endpoint.add(now, connected.map_err(|error| Reason::Unreachable(error.to_string()))?);
        Ok((endpoint, id))
    }

    /// Takes a UDP payload.
    pub fn receive(&mut self, now: Duration, from: SocketAddr, payload: &[u8]) {
        let (now, mut reply) = (self.origin + now, Vec::new());
        match self.inner.handle(now, from, None, None, payload.into(), &mut reply) {
            Some(DatagramEvent::ConnectionEvent(handle, event)) => {
                self.channels.entry(handle).and_modify(|it| it.connection.handle_event(event));
            }
            Some(DatagramEvent::NewConnection(incoming)) => {
                self.consider(now, incoming, &mut reply)
            }
            Some(DatagramEvent::Response(_)) | None => {}
        }
        if !reply.is_empty() {
            self.outbox.push_back((from, reply));
        }
    }

    /// Sends a packet, unless its connection has ended.
    pub fn send(&mut self, now: Duration, id: ConnectionId, packet: Packet) {
        if let Some(channel) = self.channels.values_mut().find(|channel| channel.id == id) {
            channel.send(self.origin + now, packet);
        }
    }

    /// The next thing that has come of a connection.
    pub fn poll_arrival(&mut self, now: Duration) -> Option<(ConnectionId, Arrival)> {
        if self.arrivals.is_empty() {
            self.drive(self.origin + now);
        }
        self.arrivals.pop_front()
    }

    /// The next UDP payload to send, and where.
    pub fn poll_transmit(&mut self, now: Duration) -> Option<(SocketAddr, Vec<u8>)> {
        if self.outbox.is_empty() {
            let (now, mut payload) = (self.origin + now, Vec::new());
            self.drive(now);
            for channel in self.channels.values_mut() {
                while let Some(transmit) = channel.connection.poll_transmit(now, 1, &mut payload) {
                    self.outbox
                        .push_back((transmit.destination, payload[..transmit.size].to_vec()));
                    payload.clear();
                }
            }
        }
        self.outbox.pop_front()
    }

    /// When to poll next, if nothing comes first.
    pub fn due(&mut self) -> Option<Duration> {
        let timers = self.channels.values_mut().filter_map(Channel::due).min();
        let due = if self.arrivals.is_empty() { timers? } else { self.origin };
        Some(due.saturating_duration_since(self.origin))
    }

    /// Whether every connection has closed.
    pub fn is_idle(&self) -> bool {
        self.channels.values().all(|channel| channel.connection.is_closed())
    }

    fn new(id_bytes: usize, server: Option<Arc<ServerConfig>>) -> Self {
        Self {
            inner: quinn_proto::Endpoint::new(tuning::endpoint(id_bytes), server, false, None),
            // Only an origin: quinn counts in instants, which nothing else can make.
            origin: Instant::now(),
            channels: BTreeMap::new(),
            connections_made: 0,
            arrivals: VecDeque::new(),
            outbox: VecDeque::new(),
        }
    }

    /// Whatever is to be said in return is left in `reply`.
    fn consider(&mut self, now: Instant, incoming: Incoming, reply: &mut Vec<u8>) {
        let handshakes = self.channels.values().filter(|it| it.connection.is_handshaking()).count();
        if self.channels.len() >= MAX_CONNECTIONS {
            _ = self.inner.refuse(incoming, reply);
        } else if handshakes >= UNPROVEN_HANDSHAKES && incoming.may_retry() {
            _ = self.inner.retry(incoming, reply);
        } else if let Ok(accepted) = self.inner.accept(incoming, now, reply, None) {
            self.add(now, accepted);
        }
    }

    fn add(
        &mut self,
        now: Instant,
        (handle, connection): (ConnectionHandle, quinn_proto::Connection),
    ) -> ConnectionId {
        let id = ConnectionId(self.connections_made);
        self.connections_made += 1;
        self.channels.insert(handle, Channel::new(now, id, connection));
        id
    }

    fn drive(&mut self, now: Instant) {
        self.channels.retain(|&handle, channel| {
            let id = channel.id;
            channel.drive(now, &mut |arrival| self.arrivals.push_back((id, arrival)));
            while let Some(event) = channel.connection.poll_endpoint_events() {
                if let Some(answer) = self.inner.handle_event(handle, event) {
                    channel.connection.handle_event(answer);
                }
            }
            !channel.connection.is_drained()
        });
    }
}
