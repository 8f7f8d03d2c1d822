//! A seat in a match over QUIC, for a game loop to poll.

mod files;
mod network;
mod opening;
mod station;

use std::ops::Deref;
use std::sync::mpsc::{Receiver, TryRecvError, sync_channel};
use std::time::{Duration, Instant};

use tercio_sim::{Command, Sim};

pub use opening::{Listen, Options, SessionError, Start};

use crate::quic::Ticket;
use crate::{Notice, Peer, Reason, Request, Role, Sink, Status, SubmitError};
use files::Files;
use network::{Input, Network};
use station::Delivery;

/// For a game that is not polling.
const QUEUED_DELIVERIES: usize = 8192;

/// A host's or a guest's place in a match. It reads like its [`Peer`]. Only [`Self::wait`] and
/// dropping it block.
///
/// ```no_run
/// use tercio_net::{Options, Session};
///
/// # let (game, text) = (tercio_genres::Game::default(), "");
/// let mut session = Session::join(&game, &text.parse()?, &Options::default())?;
/// while !session.is_over() {
///     while session.poll() {
///         let events = session.sim().expect("a tick was played").events();
///     }
///     // Draw, `session.fraction()` of the way into the last tick, and `session.submit` orders.
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// A guest that is dropped keeps its seat, and can join again. A host that is ends the match.
pub struct Session {
    // The recording ends before `files` looks at it.
    peer: Peer,
    files: Files,
    network: Network,
    deliveries: Receiver<Delivery>,
    origin: Instant,
    /// A host's.
    tickets: Option<Vec<(Role, Ticket)>>,
    reconnects: u32,
    reconnects_made: u32,
    is_leaving: bool,
}

impl Session {
    /// A host's tickets: one for each guest's seat, in seat order, then the spectators'.
    pub fn tickets(&self) -> &[(Role, Ticket)] {
        self.tickets.as_deref().unwrap_or_default()
    }

    /// Takes what has arrived, plays the next tick if it is due, and tells whether it did.
    pub fn poll(&mut self) -> bool {
        loop {
            match self.deliveries.try_recv() {
                Ok(delivery) => self.take(delivery),
                Err(TryRecvError::Empty) => break,
                Err(TryRecvError::Disconnected) => break self.peer.disconnect(Reason::Lost),
            }
        }
        let has_played = self.peer.poll(self.origin.elapsed());
        self.transmit();
        self.reconnect_if_lost();
        has_played
    }

    /// Sleeps until there is something to poll for, or for `longest`.
    pub fn wait(&mut self, longest: Duration) {
        let Some(due) = self.peer.due() else { return std::thread::sleep(longest) };
        let patience = due.saturating_sub(self.origin.elapsed()).min(longest);
        if let Ok(delivery) = self.deliveries.recv_timeout(patience) {
            self.take(delivery);
            self.reconnect_if_lost();
        }
    }

    /// See [`Peer::submit`].
    pub fn submit(&mut self, command: Command) -> Result<(), SubmitError> {
        self.peer.submit(command)?;
        self.transmit();
        Ok(())
    }

    /// See [`Peer::request`]. After [`Request::Leave`], poll until the session is over.
    pub fn request(&mut self, request: Request) {
        self.is_leaving |= request == Request::Leave;
        self.peer.request(request);
        self.transmit();
    }

    /// See [`Peer::fraction`].
    pub fn fraction(&self) -> f32 {
        self.peer.fraction(self.origin.elapsed())
    }

    /// See [`Peer::sim_mut`].
    pub fn sim_mut(&mut self) -> Option<&mut Sim> {
        self.peer.sim_mut()
    }

    /// The oldest news that has not been taken.
    pub fn next_notice(&mut self) -> Option<Notice> {
        self.peer.next_notice().or_else(|| self.files.next_saved(self.is_over()))
    }

    /// Whether its peer has ended for good and, on a host, nobody is being served any more.
    pub fn is_over(&self) -> bool {
        self.peer.due().is_none() && !(self.tickets.is_some() && self.network.is_running())
    }

    /// Ends the recording, and tells whether all of it is on the disk. Dropping does so silently.
    pub fn finish_recording(&mut self) -> Result<(), SessionError> {
        let finished = self.peer.finish_recording().and_then(|()| self.files.sync_recording());
        finished.map_err(|error| self.files.recording_error(error))
    }

    fn new(
        mut peer: Peer,
        sink: Option<Sink>,
        options: &Options,
        files: Files,
        network: Network,
        origin: Instant,
        tickets: Option<Vec<(Role, Ticket)>>,
    ) -> Self {
        peer = peer.with_threads(options.threads);
        if let Some(sink) = sink {
            peer = peer.with_recording(sink);
        }
        if let Some(bot) = &options.bot {
            peer = peer.with_bot(bot);
        }
        let (deliveries, reconnects) = (sync_channel(0).1, options.reconnects);
        let mut session = Self {
            peer,
            files,
            network,
            deliveries,
            origin,
            tickets,
            reconnects,
            reconnects_made: 0,
            is_leaving: false,
        };
        session.connect();
        session
    }

    fn connect(&mut self) {
        let (outlet, deliveries) = sync_channel(QUEUED_DELIVERIES);
        self.deliveries = deliveries;
        self.network.send(Input::Connect(outlet));
        self.peer.connect(self.origin.elapsed());
        self.transmit();
    }

    fn take(&mut self, delivery: Delivery) {
        match delivery {
            Ok((arrival, packet)) => self.peer.handle(arrival, packet),
            Err(reason) => self.peer.disconnect(reason),
        }
        let unsaved: Vec<_> =
            self.peer.take_bundles().filter_map(|it| self.files.keep(it)).collect();
        unsaved.into_iter().for_each(|notice| self.peer.notify(notice));
    }

    fn transmit(&mut self) {
        while let Some(packet) = self.peer.poll_transmit(self.origin.elapsed()) {
            self.network.send(Input::FromPeer(packet));
        }
    }

    fn reconnect_if_lost(&mut self) {
        let may_retry = self.peer.role().is_some()
            && !self.is_leaving
            && self.reconnects_made < self.reconnects;
        match self.peer.status() {
            Status::Ended(reason) if reason.is_transient() && may_retry => {
                self.reconnects_made += 1;
                self.peer.notify(Notice::Reconnecting(reason));
                self.connect();
            }
            Status::Ended(_) | Status::Connecting => {}
            _ => self.reconnects_made = 0,
        }
    }
}

impl Deref for Session {
    type Target = Peer;
    fn deref(&self) -> &Peer {
        &self.peer
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        _ = self.finish_recording();
    }
}
