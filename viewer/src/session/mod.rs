//! The loop that plays ticks, obeys the page, and sends it a frame whenever it is ready for one.
//!
//! A page that draws slowly gets fewer frames; it never holds up the match.

mod obeying;
mod telling;

use std::sync::mpsc::Receiver;
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use tercio_genres::input::Desk;
use tercio_sim::Entity;
use tercio_sim::rules::PlayerId;
use tungstenite::Message;

use crate::clock::Clock;
use crate::server::{News, Page};
use crate::setup::PLATFORM;
use crate::show::Subject;
use crate::{Failure, FrameWriter, Lens, Show, bar, setup};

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
}

fn text(value: &Value) -> Message {
    Message::text(value.to_string())
}
