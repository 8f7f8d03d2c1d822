//! One participant: plays the ticks that the sequencer issues, and no others.

mod listening;
mod loading;
mod pacer;
mod playing;
mod recording;
mod replica;

use std::collections::VecDeque;
use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use tercio_genres::{Game, Scenario};
use tercio_replay::{Bundle, Error, Recorder};
use tercio_sim::rules::{Names, PlayerId};
use tercio_sim::{BEHAVIOUR_VERSION, Command, Sim};

pub use pacer::Pacing;
pub use playing::SubmitError;
pub use recording::Sink;

use crate::allowance::Allowance;
use crate::limits::{MAX_NOTICES, MAX_PAUSES, MAX_PLAYERS, PACKETS_PER_SECOND};
use crate::wire::{ContentId, Hello, Link, Selections, Up, Urgency};
use crate::{Event, Notice, Packet, Plan, Reason, Request, Role, Roster, Secret};
use loading::{Donated, Need};
use pacer::Pacer;
use playing::SeatedBot;
use recording::Recording;
use replica::Replica;

/// A guest keeps well under the host's limit, as a network bunches packets. What waits is not
/// slowed further: it shares the next datagram.
const PACKET_INTERVAL: Duration = Duration::from_micros(1_250_000 / PACKETS_PER_SECOND as u64);
const PACKET_BURST: Duration = Duration::from_secs(1);
/// A wait that is shorter than this is not worth telling a player of.
const NOTICEABLE: Duration = Duration::from_millis(500);

/// A player's or spectator's side of a match, without I/O. Times are from any one origin.
///
/// Call [`Self::connect`] when there is a connection, and give it packets as they come. Each
/// frame, or at [`Self::due`], call [`Self::poll`] until it is false, and send all that
/// [`Self::poll_transmit`] gives.
pub struct Peer {
    game: Game,
    secret: Secret,
    bot: Option<String>,
    threads: usize,
    scenario: Option<(Arc<Scenario>, ContentId)>,
    replica: Option<Replica>,
    bots: Vec<SeatedBot>,
    recording: Recording,
    notices: VecDeque<Notice>,
    bundles: Vec<Bundle>,
    role: Option<Role>,
    is_host: bool,
    roster: Roster,
    timeout: Duration,
    pacer: Pacer,
    connection: Connection,
    now: Duration,
}

/// What lasts no longer than one connection.
struct Connection {
    link: Link,
    is_welcome: bool,
    ending: Option<Reason>,
    is_closed: bool,
    need: Option<Need>,
    donated: VecDeque<Donated>,
    orders_in: Selections,
    orders_out: Selections,
    /// Of each seat's orders that were sent, and have not come back in a tick.
    waiting_weights: [usize; MAX_PLAYERS],
    packets: Allowance,
    has_given_up: bool,
    /// The next tick's.
    slot: u64,
    /// Each waits for its tick to be played.
    events: VecDeque<(u32, Event)>,
}

/// What a peer is doing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Status {
    /// It is waiting to be admitted.
    Connecting,
    /// It is waiting for the state of a match in progress.
    Loading,
    /// Some seats are not filled yet.
    Waiting,
    /// All is well.
    Playing,
    /// A player has paused.
    Paused,
    /// The next tick is long overdue.
    Stalled,
    /// It is playing fast, to reach the others.
    CatchingUp,
    /// It diverged, and is waiting for the majority's state.
    Healing,
    /// Its part in the match is over.
    Ended(Reason),
}

impl Peer {
    /// A peer that will be sent the scenario, and compile it with the game's native code.
    pub fn new(game: &Game, secret: Secret) -> Self {
        Self {
            game: game.clone(),
            secret,
            bot: None,
            threads: 1,
            scenario: None,
            replica: None,
            bots: Vec::new(),
            recording: Recording::Off,
            notices: VecDeque::new(),
            bundles: Vec::new(),
            role: None,
            is_host: false,
            roster: Roster::default(),
            timeout: Plan::TIMEOUT,
            pacer: Pacer::new(1, Pacing::default()),
            connection: Connection::new(Duration::ZERO),
            now: Duration::ZERO,
        }
    }

    /// Spares the download, if the host's sources are the same to the byte.
    pub fn with_scenario(mut self, scenario: Arc<Scenario>) -> Self {
        let id = ContentId::of(&scenario.sources);
        self.scenario = Some((scenario, id));
        self
    }

    /// For the host's own peer: the match that its sequencer starts from.
    pub fn with_match(mut self, scenario: Arc<Scenario>, sim: Sim) -> Self {
        self.replica = Some(Replica::new(Arc::clone(&scenario), sim));
        self.with_scenario(scenario)
    }

    /// Lets one of the game's bots play the seat.
    pub fn with_bot(mut self, name: &str) -> Self {
        self.bot = Some(name.to_owned());
        self
    }

    /// See [`Sim::set_threads`]. It applies once the peer is admitted.
    pub fn with_threads(mut self, threads: usize) -> Self {
        self.threads = threads;
        self
    }

    /// Records a replay, in the background, from the first state that the peer has.
    pub fn with_recording(mut self, sink: Sink) -> Self {
        self.recording = Recording::Waiting(sink);
        self
    }

    /// Goes on with a recording that stands at the state given to [`Self::with_match`].
    pub fn with_recorder(mut self, recorder: Recorder<Sink>) -> Self {
        self.recording = Recording::Running(recorder);
        self
    }

    /// Greets the sequencer on a new connection. After an earlier one the peer keeps its state
    /// and its recording, and fetches what has changed.
    pub fn connect(&mut self, now: Duration) {
        (self.now, self.connection) = (now, Connection::new(now));
        let content = self.scenario.as_ref().map(|(_, id)| *id);
        self.connection.link.greet(&Hello {
            engine: BEHAVIOUR_VERSION,
            secret: self.secret,
            content,
        });
    }

    /// Ends the connection for a reason of the transport's.
    pub fn disconnect(&mut self, reason: Reason) {
        self.connection.ending.get_or_insert(reason);
    }

    /// The next packet to send.
    pub fn poll_transmit(&mut self, now: Duration) -> Option<Packet> {
        let connection = &mut self.connection;
        match connection.ending {
            None if now < connection.packets.due() => None,
            None => {
                let packet = connection.link.poll_transmit(now)?;
                connection.packets.spend(now, usize::from(!self.is_host));
                Some(packet)
            }
            Some(_) => {
                (!std::mem::replace(&mut connection.is_closed, true)).then_some(Packet::Close)
            }
        }
    }

    /// When to poll next, if no packet comes first; `None` once it has ended.
    pub fn due(&self) -> Option<Duration> {
        let packet = self.connection.link.due().max(self.connection.packets.due());
        let tick = self.next_tick().map(|tick| self.pacer.due(tick.slot));
        self.connection.ending.is_none().then(|| tick.map_or(packet, |tick| tick.min(packet)))
    }

    /// Pauses, resumes, surrenders or leaves. A [`Notice`] tells when it has taken effect.
    /// There is no surrendering before the start.
    pub fn request(&mut self, request: Request) {
        // The host may have started already, and would then let go of orders that were accepted here.
        if !self.roster.has_started && request == Request::Surrender {
            return;
        }
        if request == Request::Pause && self.player().is_some_and(|it| !self.roster.may_pause(it)) {
            let trouble = format!("a player has {MAX_PAUSES} pauses, and none is left");
            return self.notify(Notice::Trouble(trouble));
        }
        self.connection.has_given_up |= matches!(request, Request::Surrender | Request::Leave);
        self.connection.link.say(&Up::Request(request), Urgency::Urgent);
    }

    /// The oldest news that has not been taken.
    pub fn next_notice(&mut self) -> Option<Notice> {
        self.notices.pop_front()
    }

    /// A notice as a sentence for people, with this match's names.
    pub fn describe(&self, notice: &Notice) -> String {
        let nameless = Names::default();
        notice.describe(self.scenario().map_or(&nameless, |it| it.rules.names()))
    }

    /// Both sides of each desync in which this peer was the odd one, or healed it.
    pub fn take_bundles(&mut self) -> impl Iterator<Item = Bundle> {
        self.bundles.drain(..)
    }

    /// What it is doing, as of the last poll.
    pub fn status(&self) -> Status {
        match (&self.connection.ending, &self.connection.need) {
            (Some(reason), _) => Status::Ended(reason.clone()),
            _ if !self.connection.is_welcome => Status::Connecting,
            (_, Some(need)) if need.is_desync() => Status::Healing,
            (_, Some(_)) => Status::Loading,
            _ if !self.roster.has_started => Status::Waiting,
            _ if self.is_far_behind() => Status::CatchingUp,
            _ if self.roster.paused_by.is_some() => Status::Paused,
            _ if self.is_stalled() => Status::Stalled,
            _ => Status::Playing,
        }
    }

    /// What is played, once the peer is admitted.
    pub fn scenario(&self) -> Option<&Arc<Scenario>> {
        self.replica.as_ref().map(|replica| &replica.scenario)
    }

    /// The match, once the peer is admitted. While it is [`Status::Loading`] that is an old state.
    pub fn sim(&self) -> Option<&Sim> {
        self.replica.as_ref().map(|replica| &replica.sim)
    }

    /// The match, to hash. To change its state is to desync.
    pub fn sim_mut(&mut self) -> Option<&mut Sim> {
        self.replica.as_mut().map(|replica| &mut replica.sim)
    }

    /// The commands of the tick just played.
    pub fn commands(&self) -> &[Command] {
        self.replica.as_ref().map_or(&[], Replica::commands)
    }

    /// What it is to the match, once it is admitted.
    pub fn role(&self) -> Option<Role> {
        self.role
    }

    /// Its seat.
    pub fn player(&self) -> Option<PlayerId> {
        self.role?.player()
    }

    /// Who is in the match, as of the tick just played.
    pub fn roster(&self) -> &Roster {
        &self.roster
    }

    /// How far a renderer should be from the state before the last tick to the state after it.
    pub fn fraction(&self, now: Duration) -> f32 {
        self.pacer.fraction(now)
    }

    /// How evenly it has played.
    pub fn pacing(&self) -> Pacing {
        self.pacer.pacing
    }

    /// Ends the recording, and tells whether all of it was written.
    pub fn finish_recording(&mut self) -> Result<(), Error> {
        self.replica.as_mut().map_or(Ok(()), |replica| self.recording.finish(&mut replica.sim))
    }

    pub(crate) fn notify(&mut self, notice: Notice) {
        if self.notices.len() == MAX_NOTICES {
            self.notices.pop_front();
        }
        self.notices.push_back(notice);
    }

    fn is_far_behind(&self) -> bool {
        self.replica.as_ref().is_some_and(|replica| {
            let ticks = replica.received().saturating_sub(replica.tick);
            ticks > replica.tick_rate() && replica.sim.outcome().is_none()
        })
    }

    fn is_stalled(&self) -> bool {
        let is_over = self.sim().is_some_and(|sim| sim.outcome().is_some());
        !is_over && self.next_tick().is_none() && self.pacer.overdue(self.now) > NOTICEABLE
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Connecting => "connecting",
            Self::Loading => "loading the match",
            Self::Waiting => "waiting for players",
            Self::Playing => "playing",
            Self::Paused => "paused",
            Self::Stalled => "waiting for the host",
            Self::CatchingUp => "catching up",
            Self::Healing => "healing a desync",
            Self::Ended(reason) => return reason.fmt(f),
        })
    }
}

impl Connection {
    fn new(now: Duration) -> Self {
        Self {
            link: Link::new(now),
            is_welcome: false,
            ending: None,
            is_closed: false,
            need: None,
            donated: VecDeque::new(),
            orders_in: Selections::default(),
            orders_out: Selections::default(),
            waiting_weights: [0; MAX_PLAYERS],
            packets: Allowance::new(PACKET_INTERVAL, PACKET_BURST),
            has_given_up: false,
            slot: 0,
            events: VecDeque::new(),
        }
    }
}
