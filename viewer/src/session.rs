//! The loop that plays ticks, obeys the page, and sends it a frame whenever it is ready for one.
//!
//! A page that draws slowly gets fewer frames; it never holds up the match.

use std::sync::mpsc::Receiver;
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use tercio_genres::input::{Desk, Pointer};
use tercio_genres::presentation::Measure;
use tercio_replay::Playback;
use tercio_sim::rules::{Id, PlayerId};
use tercio_sim::{AbilityRef, Command, Entity, Fx, Mode, Outcome, Target, Vec2};
use tungstenite::Message;

use crate::clock::Clock;
use crate::request::Request;
use crate::server::{News, Page};
use crate::setup::PLATFORM;
use crate::show::Subject;
use crate::{Failure, FrameWriter, Highlights, Lens, Show, bar, decimal, inspector, setup};

/// How often a network seat is asked for ticks.
const NETWORK_POLL: Duration = Duration::from_millis(2);
/// How often the graphs are looked at while nothing else happens.
const IDLE_POLL: Duration = Duration::from_millis(100);
/// Ticks give way to the page after this long.
const LONGEST_RUN: Duration = Duration::from_millis(15);
/// How long the page has to hang up.
const GOODBYE: Duration = Duration::from_secs(1);
const MAX_MESSAGES: usize = 8;

pub struct Session<'a> {
    subject: Subject<'a>,
    clock: Clock,
    frames: FrameWriter,
    /// Whose fog it is. In a seat it never changes.
    eyes: Option<PlayerId>,
    desk: Option<Desk>,
    /// An onlooker's selection; a player's is at the desk.
    inspected: Vec<Entity>,
    /// For the page to show once.
    messages: Vec<String>,
    guest: Option<Guest>,
    has_news: bool,
    notice: Option<String>,
    wants_to_quit: bool,
}

struct Guest {
    number: usize,
    page: Page,
    is_ready: bool,
    samples_sent: usize,
}

impl<'a> Session<'a> {
    pub fn new(Show(subject): Show<'a>) -> Self {
        let scenario = subject.scenario();
        Self {
            clock: Clock::paused(scenario.rules.setup().tick_rate),
            frames: FrameWriter::new(scenario),
            eyes: subject.player(),
            desk: None,
            inspected: Vec::new(),
            messages: Vec::new(),
            guest: None,
            has_news: true,
            notice: None,
            wants_to_quit: false,
            subject,
        }
    }

    pub fn run(mut self, news: &Receiver<News>) -> Result<(), Failure> {
        let result = self.serve(news);
        self.send_frame();
        let last = self.guest.as_ref().map(|guest| guest.number);
        self.dismiss(match &result {
            Err(error) => Some(error.to_string()),
            Ok(()) if self.wants_to_quit => None,
            Ok(()) => self.current_notice(),
        });
        // A process that exits under an open socket can cost the page its last frame.
        if let Some(last) = last {
            let mut later = std::iter::from_fn(|| news.recv_timeout(GOODBYE).ok());
            later.find(|item| matches!(item, News::Closed(number) if *number == last));
        }
        result
    }

    fn serve(&mut self, news: &Receiver<News>) -> Result<(), Failure> {
        while !self.wants_to_quit && !self.subject.seat().is_some_and(|seat| seat.is_over()) {
            let is_paced = self.subject.shared_clock().is_some();
            let longest = if is_paced { NETWORK_POLL } else { IDLE_POLL };
            let first = news.recv_timeout(self.clock.time_left().unwrap_or(longest).min(longest));
            for item in first.into_iter().chain(news.try_iter()) {
                self.hear(item)?;
            }
            let start = Instant::now();
            while start.elapsed() < LONGEST_RUN
                && (is_paced || self.clock.take_tick())
                && self.step()?
            {}
            let notice = self.current_notice();
            self.has_news |= std::mem::replace(&mut self.notice, notice) != self.notice;
            self.send_samples();
            if self.has_news && self.guest.as_ref().is_some_and(|guest| guest.is_ready) {
                self.send_frame();
            }
        }
        Ok(())
    }

    fn hear(&mut self, news: News) -> Result<(), Failure> {
        let current = self.guest.as_ref().map(|guest| guest.number);
        match news {
            News::Opened(number, page) => self.welcome(number, page),
            News::Asked(number, request) if Some(number) == current => match request {
                Ok(request) => self.obey(request)?,
                Err(error) => self.tell(format!("The page sent a bad request: {error}")),
            },
            News::Closed(number) if Some(number) == current => {
                self.guest = None;
                self.clock.set_playing(false);
                self.desk = None;
            }
            News::Asked(..) | News::Closed(_) => {}
        }
        Ok(())
    }

    fn welcome(&mut self, number: usize, page: Page) {
        self.dismiss(Some("This match has been opened in another tab.".into()));
        page.send(text(&json!({"setup": setup::describe(&self.subject)})));
        self.guest = Some(Guest { number, page, is_ready: true, samples_sent: 0 });
        // A new desk, because the old page may have left keys down.
        self.desk = self.subject.player().map(|player| {
            let mut desk = Desk::new(self.subject.scenario(), player, PLATFORM);
            desk.tick(self.subject.world());
            desk
        });
        self.frames.jump();
        self.has_news = true;
    }

    fn dismiss(&mut self, reason: Option<String>) {
        if let Some(Guest { page, .. }) = self.guest.take() {
            page.send(text(&json!({"farewell": {"reason": reason}})));
            page.close();
        }
    }

    fn obey(&mut self, request: Request) -> Result<(), Failure> {
        self.has_news |= !matches!(request, Request::Ready);
        let (world, has_clock) = (self.subject.world(), self.subject.shared_clock().is_none());
        let (lens, now) = (Lens::new(world, self.eyes), world.tick());
        match (request, &mut self.desk) {
            (Request::Ready, _) => self.guest.iter_mut().for_each(|guest| guest.is_ready = true),
            (Request::Quit, _) => self.wants_to_quit = true,
            (Request::Play { playing }, _) if has_clock => {
                if playing
                    && matches!(&self.subject, Subject::Replay(it, _) if *it.replay().ticks().end() == now)
                {
                    self.seek(0);
                }
                self.clock.set_playing(playing);
            }
            (Request::Play { playing }, Some(_)) => {
                if let Subject::Seat(seat) = &mut self.subject {
                    seat.set_shared_clock(playing);
                }
            }
            (Request::Speed { speed }, _) if has_clock => self.clock.set_speed(speed),
            (Request::Seek { tick }, None) => self.seek(tick),
            (Request::Step { ticks }, None) => {
                self.clock.set_playing(false);
                if ticks == 1 {
                    self.step()?;
                } else {
                    self.seek(now.saturating_add_signed(ticks));
                }
            }
            (Request::Watch { player }, _) if self.subject.player().is_none() => {
                self.eyes = player.filter(|&player| world.team_of(player).is_some());
                self.frames.jump();
            }
            (Request::Side { side }, _) => {
                if let Subject::Evidence(evidence) = &mut self.subject {
                    evidence.turn_to(side);
                    self.frames.jump();
                }
            }
            (Request::Select { units }, desk) => {
                let mut units: Vec<_> = units.into_iter().filter_map(|id| lens.find(id)).collect();
                units.sort_unstable();
                match desk {
                    Some(desk) => desk.select(world, units),
                    None => self.inspected = units,
                }
            }
            (Request::Point { at, unit }, Some(desk)) => {
                let [x, y] = at.map(|axis| {
                    Fx::from_millionths((f64::from(axis.clamp(-1e6, 1e6)) * 1e6) as i64)
                });
                desk.point_at(Pointer {
                    point: world.rules().setup().map.clamp(Vec2::new(x, y)),
                    entity: unit.and_then(|id| lens.find(id)).unwrap_or_default(),
                });
            }
            (Request::Input { device, input, value }, Some(desk)) => {
                desk.set(world, &device, &input, value)
            }
            (Request::Choose { ability }, Some(desk)) => desk.choose(world, ability),
            (Request::Decree { ability }, _) => {
                self.command(Vec::new(), AbilityRef::Id(ability), Mode::Now, None)
            }
            (Request::Cancel { unit, ability, place }, _) => {
                if let Some(unit) = lens.find(unit) {
                    let place = place.map(|place| Fx::from_int(place.into()));
                    self.command(vec![unit], AbilityRef::Id(ability), Mode::Cancel, place);
                }
            }
            _ => {}
        }
        self.send_commands();
        Ok(())
    }

    /// Gives false if there was no tick to play.
    fn step(&mut self) -> Result<bool, Failure> {
        let before = self.subject.world().tick();
        let has_stepped = match &mut self.subject {
            Subject::Seat(seat) => {
                let has_stepped = seat.step()?;
                seat.take_news().into_iter().for_each(|line| self.tell(line));
                has_stepped
            }
            Subject::Evidence(_) => false,
            Subject::Replay(playback, _) => playback.step().unwrap_or_else(|error| {
                self.messages.push(error.to_string());
                false
            }),
        };
        if self.subject.world().tick() != before + u32::from(has_stepped) {
            self.frames.jump();
            self.has_news = true;
        }
        if !has_stepped {
            self.has_news |= self.clock.is_playing();
            self.clock.set_playing(false);
            return Ok(false);
        }
        self.has_news = true;
        let world = self.subject.world();
        self.frames.note_events(Lens::new(world, self.eyes));
        if let (Some(desk), Some(player)) = (&mut self.desk, self.eyes) {
            desk.tick(world);
            let refusals: Vec<_> = bar::refusals(world, player).collect();
            refusals.into_iter().for_each(|refusal| self.tell(refusal));
        }
        self.send_commands();
        Ok(true)
    }

    fn seek(&mut self, tick: u32) {
        let Subject::Replay(playback, _) = &mut self.subject else { return };
        let ticks = playback.replay().ticks();
        if let Err(error) = playback.seek(tick.clamp(*ticks.start(), *ticks.end())) {
            self.tell(error.to_string());
        }
        self.frames.jump();
    }

    fn command(&mut self, units: Vec<Entity>, ability: AbilityRef, mode: Mode, value: Option<Fx>) {
        if let (Some(player), Subject::Seat(seat)) = (self.subject.player(), &mut self.subject) {
            seat.send(Command { player, units, ability, target: Target::None, value, mode });
        }
    }

    fn send_commands(&mut self) {
        if let (Subject::Seat(seat), Some(desk)) = (&mut self.subject, &mut self.desk) {
            desk.take_commands().into_iter().for_each(|command| seat.send(command));
        }
    }

    fn tell(&mut self, message: String) {
        if self.messages.len() < MAX_MESSAGES && !self.messages.contains(&message) {
            self.messages.push(message);
        }
        self.has_news = true;
    }

    fn current_notice(&self) -> Option<String> {
        match &self.subject {
            Subject::Seat(seat) => seat.notice(),
            Subject::Replay(playback, _) => replay_notice(playback),
            Subject::Evidence(_) => None,
        }
    }

    fn send_samples(&mut self) {
        let (Subject::Replay(_, graphs), Some(guest)) = (&mut self.subject, &mut self.guest) else {
            return;
        };
        let fresh = &graphs.samples()[guest.samples_sent..];
        if !fresh.is_empty() {
            guest.samples_sent += fresh.len();
            guest.page.send(text(&json!({"samples": fresh})));
        }
    }

    /// The map, and then the panels. The page answers the second with [`Request::Ready`].
    fn send_frame(&mut self) {
        let Some(mut guest) = self.guest.take() else { return };
        let lens = Lens::new(self.subject.world(), self.eyes);
        let selected = self.desk.as_ref().map_or(&self.inspected[..], Desk::selection);
        let is_fixed = self.desk.as_ref().is_some_and(|desk| !desk.can_select());
        let marked = if is_fixed { &[] } else { selected };
        let differing = self.subject.evidence().map_or(&[][..], |evidence| &evidence.differing);
        guest.page.send(Message::binary(
            self.frames.write(lens, Highlights { selected: marked, differing }),
        ));
        guest.page.send(text(&json!({"panels": self.panels(lens, selected)})));
        self.messages.clear();
        (guest.is_ready, self.has_news) = (false, false);
        self.guest = Some(guest);
    }

    fn panels(&self, lens: Lens, selected: &[Entity]) -> Value {
        let (world, names) = (lens.world, lens.world.rules().names());
        let counters = |player| {
            let counter = |it: &Measure| {
                let (value, limit) = (it.value(world, player), it.limit(world, player));
                json!({"name": it.name, "value": decimal(value), "limit": limit.map(decimal)})
            };
            let all = &self.subject.scenario().presentation.counters;
            lens.is_privy_to(world.commander(player))
                .then(|| all.iter().map(counter).collect::<Value>())
        };
        let outcome = world.outcome().map(|outcome| match outcome {
            Outcome::Won(team) => json!({"winner": names.teams.name(team)}),
            Outcome::Draw | Outcome::TimedOut => json!({"winner": null}),
        });
        json!({
            "tick": world.tick(),
            "isPlaying": self.subject.shared_clock().unwrap_or(self.clock.is_playing()),
            "speed": self.clock.speed(),
            "eyes": self.eyes,
            "side": self.subject.evidence().map(|evidence| evidence.side),
            "counters": (0..names.players.len()).map(Id::from_index).map(counters).collect::<Value>(),
            "selection": inspector::describe(lens, selected),
            "desk": self.desk.as_ref().zip(self.eyes).map(|(desk, player)| bar::describe(desk, world, player)),
            "outcome": outcome,
            "notice": self.notice,
            "messages": self.messages,
        })
    }
}

fn replay_notice(playback: &Playback) -> Option<String> {
    if let tercio_replay::Ending::Damaged(damage) = playback.replay().ending() {
        return Some(format!("Shown up to its damage: {damage}"));
    }
    let notice =
        "Another behaviour version recorded this, so only its keyframes are as they were played.";
    playback.is_other_version().then(|| notice.into())
}

fn text(value: &Value) -> Message {
    Message::text(value.to_string())
}
