//! Puts the page in front of a network seat.

use std::time::Duration;

use tercio_genres::Scenario;
use tercio_net::{Request, Session, Status};
use tercio_sim::rules::PlayerId;
use tercio_sim::{Command, World};
use tercio_viewer::{Failure, Seat, Show};

use super::seat::Desyncs;
use crate::output;
use crate::page::PageOptions;

/// A session that has been admitted.
struct Person<'a> {
    session: &'a mut Session,
    desyncs: &'a mut Desyncs,
    news: Vec<String>,
}

/// Returns when the match has ended here, or has been left.
pub fn play(
    session: &mut Session,
    desyncs: &mut Desyncs,
    page: &PageOptions,
) -> Result<(), Failure> {
    while matches!(session.status(), Status::Connecting | Status::Loading) {
        if !session.poll() {
            session.wait(Duration::from_millis(50));
        }
    }
    if matches!(session.status(), Status::Ended(_)) {
        return Ok(());
    }
    let (viewer, address) = page.serve()?;
    // Standard output is for tickets and the result.
    output::note(&address);
    let mut person = Person { session, desyncs, news: Vec::new() };
    viewer.present(Show::seat(&mut person))?;
    if !person.is_over() {
        session.request(Request::Leave);
    }
    Ok(())
}

impl Seat for Person<'_> {
    fn scenario(&self) -> &Scenario {
        self.session.scenario().expect("an admitted peer has the scenario")
    }

    fn world(&self) -> &World {
        self.session.sim().expect("an admitted peer has the match")
    }

    fn player(&self) -> Option<PlayerId> {
        self.session.player()
    }

    fn send(&mut self, command: Command) {
        self.news.extend(self.session.submit(command).err().map(|error| error.to_string()));
    }

    fn step(&mut self) -> Result<bool, Failure> {
        let has_played = self.session.poll();
        while let Some(line) = self.desyncs.take_notice(self.session) {
            output::note(&line);
            self.news.push(line);
        }
        Ok(has_played)
    }

    fn is_over(&self) -> bool {
        matches!(self.session.status(), Status::Ended(_))
    }

    fn shared_clock(&self) -> Option<bool> {
        Some(!matches!(self.session.status(), Status::Paused))
    }

    fn set_shared_clock(&mut self, is_running: bool) {
        self.session.request(if is_running { Request::Resume } else { Request::Pause });
    }

    fn notice(&self) -> Option<String> {
        let status = self.session.status();
        (!matches!(status, Status::Playing) && self.world().outcome().is_none())
            .then(|| status.to_string())
    }

    fn take_news(&mut self) -> Vec<String> {
        std::mem::take(&mut self.news)
    }
}
