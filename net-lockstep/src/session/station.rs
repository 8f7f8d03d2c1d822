//! What runs on the network's thread: a host's sequencer, or just a guest's connection.

use std::net::SocketAddr;
use std::sync::mpsc::SyncSender;
use std::time::Duration;

use super::network::Input;
use crate::quic::{Arrival, Endpoint, Fingerprint};
use crate::{ConnectionId, Packet, Reason, Sequencer};

/// For the game's peer: a packet and when it arrived, or why the connection ended.
pub type Delivery = Result<(Duration, Packet), Reason>;

pub trait Station: Send + 'static {
    fn take(&mut self, now: Duration, input: Input);
    fn update(&mut self, now: Duration);
    fn poll_transmit(&mut self, now: Duration) -> Option<(SocketAddr, Vec<u8>)>;
    fn due(&mut self) -> Duration;
    fn is_done(&self) -> bool;
}

pub struct Host {
    sequencer: Sequencer,
    endpoint: Endpoint,
    /// The host's own peer. Its ids count down from the top, and the endpoint's up from 0.
    own_id: ConnectionId,
    own: Outlet,
}

pub struct Guest {
    address: SocketAddr,
    fingerprint: Fingerprint,
    connection: Option<(Endpoint, ConnectionId)>,
    own: Outlet,
    is_stopping: bool,
}

/// The way to the game's peer.
struct Outlet(Option<SyncSender<Delivery>>);

impl Outlet {
    /// A game that does not poll loses datagrams. To lose anything else ends its connection.
    fn deliver(&mut self, delivery: Delivery) {
        let may_be_lost = matches!(delivery, Ok((_, Packet::Datagram(_))));
        self.0.take_if(|outlet| outlet.try_send(delivery).is_err() && !may_be_lost);
    }
}

impl Host {
    pub fn new(sequencer: Sequencer, endpoint: Endpoint) -> Self {
        Self { sequencer, endpoint, own_id: ConnectionId(u64::MAX), own: Outlet(None) }
    }
}

impl Station for Host {
    fn take(&mut self, now: Duration, input: Input) {
        match input {
            Input::Udp(from, payload) => self.endpoint.receive(now, from, &payload),
            Input::Connect(outlet) => {
                (self.own_id, self.own) = (ConnectionId(self.own_id.0 - 1), Outlet(Some(outlet)));
                self.sequencer.connect(now, self.own_id);
            }
            Input::FromPeer(packet) => self.sequencer.handle(now, self.own_id, packet),
            Input::Stop => self.sequencer.shut_down(now),
        }
    }

    fn update(&mut self, now: Duration) {
        while let Some((id, arrival)) = self.endpoint.poll_arrival(now) {
            match arrival {
                Arrival::Opened => self.sequencer.connect(now, id),
                Arrival::Packet(packet) => self.sequencer.handle(now, id, packet),
                Arrival::Lost(_) => self.sequencer.handle(now, id, Packet::Close),
            }
        }
        self.sequencer.update(now);
        while let Some((id, packet)) = self.sequencer.poll_transmit(now) {
            if id == self.own_id {
                self.own.deliver(Ok((now, packet)));
            } else {
                self.endpoint.send(now, id, packet);
            }
        }
    }

    fn poll_transmit(&mut self, now: Duration) -> Option<(SocketAddr, Vec<u8>)> {
        self.endpoint.poll_transmit(now)
    }

    fn due(&mut self) -> Duration {
        self.sequencer.due().min(self.endpoint.due().unwrap_or(Duration::MAX))
    }

    fn is_done(&self) -> bool {
        self.sequencer.is_closed() && self.endpoint.is_idle()
    }
}

impl Guest {
    pub fn new(address: SocketAddr, fingerprint: Fingerprint) -> Self {
        Self { address, fingerprint, connection: None, own: Outlet(None), is_stopping: false }
    }
}

impl Station for Guest {
    fn take(&mut self, now: Duration, input: Input) {
        self.is_stopping |= matches!(input, Input::Stop);
        match (input, &mut self.connection) {
            (Input::Connect(outlet), _) => {
                self.own = Outlet(Some(outlet));
                let connection = Endpoint::guest(now, self.address, self.fingerprint);
                self.connection = connection.map_err(|reason| self.own.deliver(Err(reason))).ok();
            }
            (Input::Udp(from, payload), Some((endpoint, _))) => {
                endpoint.receive(now, from, &payload)
            }
            (Input::FromPeer(packet), Some((endpoint, id))) => endpoint.send(now, *id, packet),
            (Input::Stop, Some((endpoint, id))) => endpoint.send(now, *id, Packet::Close),
            (_, None) => {}
        }
    }

    fn update(&mut self, now: Duration) {
        let Some((endpoint, _)) = &mut self.connection else { return };
        while let Some((_, arrival)) = endpoint.poll_arrival(now) {
            match arrival {
                Arrival::Opened => {}
                Arrival::Packet(packet) => self.own.deliver(Ok((now, packet))),
                Arrival::Lost(reason) => self.own.deliver(Err(reason)),
            }
        }
    }

    fn poll_transmit(&mut self, now: Duration) -> Option<(SocketAddr, Vec<u8>)> {
        self.connection.as_mut()?.0.poll_transmit(now)
    }

    fn due(&mut self) -> Duration {
        self.connection.as_mut().and_then(|(endpoint, _)| endpoint.due()).unwrap_or(Duration::MAX)
    }

    fn is_done(&self) -> bool {
        self.is_stopping && self.connection.as_ref().is_none_or(|(endpoint, _)| endpoint.is_idle())
    }
}
