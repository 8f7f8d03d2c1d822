//! What a host and a guest do alike: play the session to its end, and report.

use std::fmt;
use std::path::PathBuf;
use std::time::Duration;

use serde::Serialize;
use tercio_net::{self as net, Event, Notice, Options, Reason, Session, SessionError};
use tercio_replay::Error;

use super::person;
use crate::exit::{Exit, Status};
use crate::files::{Force, about};
use crate::options::Threads;
use crate::output::{self, Output};
use crate::page::PageOptions;
use crate::progress;
use crate::report::MatchReport;

#[derive(clap::Args)]
#[group(skip)]
#[command(mut_arg("port", |it| it.requires("play")), mut_arg("no_open", |it| it.requires("play")))]
pub struct Arguments {
    /// Let this bot play the seat
    #[arg(long, value_name = "NAME")]
    pub bot: Option<String>,
    /// Write a replay, from which the match can also be resumed
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
    #[command(flatten)]
    pub force: Force,
    /// Save desync bundles in this folder
    #[arg(long, value_name = "FOLDER", default_value = ".")]
    bundles: PathBuf,
    #[command(flatten)]
    threads: Threads,
    /// Show every unit that was placed with an InstanceId
    #[arg(long)]
    units: bool,
    /// Play the seat, or watch the match, in a browser
    #[arg(long)]
    play: bool,
    #[command(flatten)]
    page: PageOptions,
}

#[derive(Serialize)]
struct Report {
    #[serde(flatten)]
    result: MatchReport,
    seat: Option<String>,
    finished: bool,
    ending: String,
    stalls: u32,
    #[serde(flatten)]
    desyncs: Desyncs,
}

#[derive(Default, Serialize)]
pub struct Desyncs {
    desyncs: u32,
    bundles: Vec<PathBuf>,
}

impl Arguments {
    pub fn options(&self) -> Options {
        Options {
            bot: self.bot.clone(),
            record: self.record.clone(),
            overwrite: self.force.into(),
            bundle_folder: Some(self.bundles.clone()),
            threads: self.threads.count(),
            ..Options::default()
        }
    }
}

/// Says what is wrong in the command line's terms.
pub fn explain(error: SessionError) -> String {
    match error {
        SessionError::Recording { path, error: Error::Exists } => {
            format!(
                "{}: the file exists already; name another, or --force overwrites it",
                path.display()
            )
        }
        SessionError::Recording { path, error } => about(&path)(error),
        SessionError::Unadvertised(_) => format!("{error}; give one with --advertise HOST"),
        error => error.to_string(),
    }
}

pub fn play(mut session: Session, arguments: &Arguments, output: &Output) -> Exit {
    let mut desyncs = Desyncs::default();
    if arguments.play {
        person::play(&mut session, &mut desyncs, &arguments.page)?;
    }
    drive(&mut session, &mut desyncs);
    report(session, desyncs, arguments, output)
}

fn drive(session: &mut Session, desyncs: &mut Desyncs) {
    let bar = progress::ticks("playing", 0);
    loop {
        let has_played = session.poll();
        let is_over = session.is_over();
        if let Some(sim) = session.sim() {
            bar.set_length(sim.rules().setup().max_ticks.into());
            bar.set_position(sim.tick().into());
        }
        bar.set_message(session.status().to_string());
        while let Some(line) = desyncs.take_notice(session) {
            bar.suspend(|| output::note(&line));
        }
        if is_over {
            return;
        } else if !has_played {
            session.wait(Duration::from_millis(50));
        }
    }
}

impl Desyncs {
    /// The session's next notice, for people. A desync in it is counted.
    pub fn take_notice(&mut self, session: &mut Session) -> Option<String> {
        let notice = session.next_notice()?;
        let line = session.describe(&notice);
        match notice {
            Notice::Event(_, Event::Diverged(..)) => self.desyncs += 1,
            Notice::Saved(path) => self.bundles.push(path),
            _ => {}
        }
        Some(line)
    }
}

fn report(mut session: Session, desyncs: Desyncs, arguments: &Arguments, output: &Output) -> Exit {
    let net::Status::Ended(ending) = session.status() else { unreachable!("the session is over") };
    let mut status = match ending {
        Reason::Finished | Reason::Left => Status::Fine,
        Reason::Desyncs(_) => Status::Failed,
        Reason::Unplayable(_) => return Err(ending.into()),
        _ => Status::Inconclusive,
    };
    if let Err(error) = session.finish_recording() {
        output::note(&explain(error));
        status = Status::BadInput;
    }
    let (player, stalls) = (session.player(), session.pacing().stalls);
    let units = session.scenario().filter(|_| arguments.units).map(|it| it.presentation.clone());
    let Some(sim) = session.sim_mut() else {
        let hint = if ending.is_transient() {
            "; is the host running, at the ticket's address?"
        } else {
            ""
        };
        return Err(format!("cannot join: {ending}{hint}").into());
    };
    if ending != Reason::Finished {
        output::note(&format!("the match did not finish here: {ending}"));
    }
    if ending.is_transient() || ending == Reason::HostLeft {
        output::note(
            &"if the host is gone, `tercio host --resume REPLAY` goes on from any recording",
        );
    }
    output.print(&Report {
        seat: player.map(|player| sim.rules().names().players.name(player).to_owned()),
        result: MatchReport::new(sim, units.as_ref()),
        finished: ending == Reason::Finished,
        ending: ending.to_string(),
        stalls,
        desyncs,
    })?;
    Ok(status)
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.result.fmt(f)
    }
}
