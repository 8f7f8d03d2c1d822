//! How a session begins.

use std::io;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, ToSocketAddrs, UdpSocket};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use ring::rand::{SystemRandom, generate};
use tercio_genres::{Game, UnknownBot};
use tercio_replay::{Overwrite, Playback, Recorder};
use tercio_sim::Sim;

use super::station::{Guest, Host};
use super::{Files, Network, Session};
use crate::quic::{Endpoint, Ticket};
use crate::roster::record_bots;
use crate::{Occupant, Peer, Plan, PlanError, Sequencer};

/// The state that a hosted match begins in.
pub enum Start {
    /// Tick 0, with the scenario's seed.
    Fresh,
    /// Where this playback stands. The plan is [`Plan::resuming`], and a recording gets its past.
    Resume(Box<Playback>),
}

/// Where a host is reached. The default is a free port on loopback.
#[derive(Clone, Debug)]
pub struct Listen {
    /// The socket's address.
    pub address: SocketAddr,
    /// The `HOST:PORT` to put in tickets, if that is not the socket's.
    pub advertised: Option<String>,
}

/// What a session does besides playing.
#[derive(Clone, Debug)]
pub struct Options {
    /// A bot to play the seat.
    pub bot: Option<String>,
    /// A file to write a replay to.
    pub record: Option<PathBuf>,
    /// Whether that may replace a file.
    pub overwrite: Overwrite,
    /// Where desync bundles are saved: at first the working directory. With `None` they are not.
    pub bundle_folder: Option<PathBuf>,
    /// How often in a row a lost connection is tried again, each time for the host's timeout.
    pub reconnects: u32,
    /// See [`Sim::set_threads`].
    pub threads: usize,
}

/// Why a session cannot begin, or its recording is not whole.
#[derive(Debug, thiserror::Error)]
pub enum SessionError {
    /// The plan is not a match.
    #[error(transparent)]
    Plan(#[from] PlanError),
    /// The game lacks a bot.
    #[error(transparent)]
    Bot(#[from] UnknownBot),
    /// The address cannot be listened on, or looked up.
    #[error("{address}: {error}")]
    Address {
        /// The address.
        address: String,
        /// What is wrong with it.
        error: io::Error,
    },
    /// The socket is on every interface, so tickets need to be told an address.
    #[error("guests cannot connect to {0}, so the tickets need an address to advertise")]
    Unadvertised(SocketAddr),
    /// The replay cannot be written.
    #[error("{}: {error}", path.display())]
    Recording {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        error: tercio_replay::Error,
    },
}

impl Session {
    /// Listens, and starts the match when every seat is filled. See [`Self::tickets`].
    pub fn host(
        game: &Game,
        plan: Plan,
        start: Start,
        listen: &Listen,
        options: &Options,
    ) -> Result<Self, SessionError> {
        plan.check()?;
        check_bots(game, &plan, options)?;
        if listen.address.ip().is_unspecified() && listen.advertised.is_none() {
            return Err(SessionError::Unadvertised(listen.address));
        }
        let about_address = about(listen.address.to_string());
        let socket = UdpSocket::bind(listen.address).map_err(&about_address)?;
        let address = advertised(listen, socket.local_addr().map_err(&about_address)?)?;

        let (scenario, (files, mut sink)) = (Arc::clone(&plan.scenario), Files::open(options)?);
        let (recorder, mut sim) = match start {
            Start::Fresh => (None, Sim::new(Arc::clone(&scenario.rules), scenario.seed)),
            Start::Resume(playback) => match sink.take() {
                Some(sink) => {
                    let forked =
                        Recorder::fork_with(sink, *playback, |it| record_bots(&plan.seats, it));
                    let (recorder, sim) = forked.map_err(|error| files.recording_error(error))?;
                    (Some(recorder), sim)
                }
                None => (None, playback.into_sim()),
            },
        };
        let entropy = generate(&SystemRandom::new()).expect("the system has randomness").expose();
        let sequencer = Sequencer::new(plan, &mut sim, &entropy)?;
        let mut peer = Peer::new(game, sequencer.host_secret()).with_match(scenario, sim);
        if let Some(recorder) = recorder {
            peer = peer.with_recorder(recorder);
        }

        let (endpoint, fingerprint) = Endpoint::host();
        let ticket = |secret| Ticket { address: address.clone(), fingerprint, secret };
        let tickets = sequencer.invitations().map(|it| (it.role, ticket(it.secret))).collect();
        let origin = Instant::now();
        let network = Network::start(origin, socket, Host::new(sequencer, endpoint))
            .map_err(about_address)?;
        Ok(Self::new(peer, sink, options, files, network, origin, Some(tickets)))
    }

    /// Connects. What comes of that is in the [status](Peer::status).
    pub fn join(game: &Game, ticket: &Ticket, options: &Options) -> Result<Self, SessionError> {
        let about_address = about(ticket.address.clone());
        let addresses = ticket.address.to_socket_addrs().map_err(&about_address)?;
        let host = addresses.min_by_key(SocketAddr::is_ipv6);
        let host = host.ok_or_else(|| about_address(io::ErrorKind::NotFound.into()))?;
        let own: IpAddr = match (host.is_ipv4(), host.ip().is_loopback()) {
            (true, true) => Ipv4Addr::LOCALHOST.into(),
            (true, false) => Ipv4Addr::UNSPECIFIED.into(),
            (false, true) => Ipv6Addr::LOCALHOST.into(),
            (false, false) => Ipv6Addr::UNSPECIFIED.into(),
        };
        let socket = UdpSocket::bind((own, 0)).map_err(&about_address)?;
        let ((files, sink), origin) = (Files::open(options)?, Instant::now());
        let network = Network::start(origin, socket, Guest::new(host, ticket.fingerprint))
            .map_err(about_address)?;
        Ok(Self::new(Peer::new(game, ticket.secret), sink, options, files, network, origin, None))
    }
}

impl Default for Listen {
    fn default() -> Self {
        Self { address: (Ipv4Addr::LOCALHOST, 0).into(), advertised: None }
    }
}

impl Default for Options {
    fn default() -> Self {
        let bundle_folder = Some(PathBuf::from("."));
        Self {
            bot: None,
            record: None,
            overwrite: Overwrite::Never,
            bundle_folder,
            reconnects: 1,
            threads: 1,
        }
    }
}

fn check_bots(game: &Game, plan: &Plan, options: &Options) -> Result<(), UnknownBot> {
    let scenario = &plan.scenario;
    for ((player, _), occupant) in scenario.rules.names().players.iter().zip(&plan.seats) {
        if let (Occupant::Bot(name), _) | (Occupant::Host, Some(name)) = (occupant, &options.bot) {
            game.bot(name, scenario, player, scenario.seed)?;
        }
    }
    Ok(())
}

/// An advertised host without a port gets the socket's.
fn advertised(listen: &Listen, bound: SocketAddr) -> Result<String, SessionError> {
    let Some(text) = &listen.advertised else { return Ok(bound.to_string()) };
    let is_name = |name: &str| {
        !name.is_empty() && name.chars().all(|it| it.is_ascii_alphanumeric() || "-._".contains(it))
    };
    let has_port = |(name, port): (&str, &str)| is_name(name) && port.parse::<u16>().is_ok();
    if let Ok(ip) = text.parse::<IpAddr>() {
        Ok(SocketAddr::new(ip, bound.port()).to_string())
    } else if is_name(text) {
        Ok(format!("{text}:{}", bound.port()))
    } else if text.parse::<SocketAddr>().is_ok() || text.split_once(':').is_some_and(has_port) {
        Ok(text.clone())
    } else {
        Err(about(text.clone())(io::Error::other("not a HOST or HOST:PORT")))
    }
}

fn about(address: String) -> impl Fn(io::Error) -> SessionError {
    move |error| SessionError::Address { address: address.clone(), error }
}
