//! Deals out a plan's games, and folds the results. It starts no thread and opens no socket.
//!
//! Invariant: results are folded in the order of trials and seeds, and a trial stops at the first
//! seed that decides it. So the report does not depend on the size of jobs, on who played them, or
//! on how many more were under way.

mod lane;
mod saved;
mod shard;

use std::collections::VecDeque;
use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

pub use shard::Shard;
use tercio_replay::Overwrite;

use self::lane::Lane;
use crate::plan::Role;
use crate::report::{Matchup, Rows};
use crate::store::{Journal, Store};
use crate::tuning::Search;
use crate::{Case, Error, Plan, Played, Report};

/// Where a session finds games, and where it puts them.
#[derive(Clone, Debug, Default)]
pub struct Storage {
    /// A results file. The games that it has are not played again, and new ones are added to it.
    pub results: Option<PathBuf>,
    /// Results files that between them have every game, so that none is played.
    pub merge: Vec<PathBuf>,
    /// Plays only this part, into `results`.
    pub shard: Option<Shard>,
    /// Where to write a row for each game.
    pub csv: Option<PathBuf>,
    /// Replaces the CSV file. A results file is never replaced.
    pub force: bool,
}

/// Some games to play. A job that is lost can be played again, by anyone.
#[derive(Clone)]
pub struct Job {
    /// What to give back with the results.
    pub ticket: u64,
    /// A case, its baseline, or both.
    pub cases: Vec<Arc<Case>>,
    /// The games' numbers.
    pub games: Range<u64>,
}

/// How far a session has come, in games.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Progress {
    /// Played, or found in a file.
    pub done: u64,
    /// Found in a file.
    pub reused: u64,
    /// The most that there will be, as far as is known yet.
    pub total: u64,
}

/// A plan that is being played.
pub struct Session {
    pub(crate) plan: Plan,
    lanes: VecDeque<Lane>,
    finished: Vec<(Role, Matchup)>,
    /// By tuning; `None` for one that is another shard's.
    searches: Vec<Option<Search>>,
    files: Files,
    warnings: Vec<String>,
    is_shard: bool,
    next_ticket: u64,
    progress: Progress,
}

struct Files {
    saved: Store,
    journal: Option<Journal>,
    rows: Option<Rows>,
    is_merge: bool,
}

impl Session {
    /// Opens the files, and checks that what they hold came from this plan.
    pub fn new(mut plan: Plan, storage: Storage) -> Result<Self, Error> {
        if storage.shard.is_some() && (storage.results.is_none() || storage.csv.is_some()) {
            return Err(Error::Request(
                "a shard writes only its --results; the merge writes reports".into(),
            ));
        }
        let overwrite = if storage.force { Overwrite::Allow } else { Overwrite::Never };
        let rows =
            storage.csv.as_ref().map(|path| Rows::create(path, overwrite, &plan)).transpose()?;
        let (saved, journal) = saved::open(&plan, &storage)?;
        let shard = storage.shard.unwrap_or(Shard::WHOLE);
        let shares = shard.shares(&plan.trials);
        let lanes = std::mem::take(&mut plan.trials).into_iter().zip(shares);
        let lanes: VecDeque<_> =
            lanes.map(|(trial, games)| Lane::new(trial, games, plan.confidence)).collect();
        let searches = (0..plan.tunings.len()).map(|place| shard.owns(place).then(Search::default));
        Ok(Self {
            progress: Progress {
                total: lanes.iter().map(Lane::games_left).sum(),
                ..Progress::default()
            },
            lanes,
            finished: Vec::new(),
            searches: searches.collect(),
            files: Files { saved, journal, rows, is_merge: !storage.merge.is_empty() },
            warnings: if storage.shard.is_some() { Vec::new() } else { plan.idle_numbers() },
            is_shard: storage.shard.is_some(),
            next_ticket: 0,
            plan,
        })
    }

    /// A job that should take about so long. There is none while `window` jobs are dealt and not
    /// folded, or while what comes next depends on them; nor once the session [is done](Self::is_done).
    pub fn next_job(&mut self, window: usize, length: Duration) -> Result<Option<Job>, Error> {
        loop {
            self.fold()?;
            let under_way: usize = self.lanes.iter().map(Lane::slot_count).sum();
            let lane = self.lanes.iter_mut().find(|lane| lane.has_more_to_deal());
            let Some(lane) = lane.filter(|_| under_way < window.max(1)) else { return Ok(None) };
            self.next_ticket += 1;
            let job =
                lane.deal(self.next_ticket, length, &self.files, &self.plan.saved_baseline)?;
            if !job.cases.is_empty() {
                return Ok(Some(job));
            }
        }
    }

    /// Takes a job's results. Those that are no longer needed, or came before, are ignored.
    pub fn accept(&mut self, ticket: u64, played: Played) -> Result<(), Error> {
        if let Some(lane) = self.lanes.iter_mut().find(|lane| lane.awaits(ticket)) {
            lane.accept(ticket, played)?;
        }
        self.fold()
    }

    /// Whether every game that is needed has been folded.
    pub fn is_done(&self) -> bool {
        self.lanes.is_empty() && self.next_probe().is_none()
    }

    /// How far it has come.
    pub fn progress(&self) -> Progress {
        self.progress
    }

    /// Completes the CSV file, and gives the report.
    pub fn finish(self) -> Result<Report, Error> {
        if !self.is_done() || self.is_shard {
            return Err(Error::Request("there is no report until every game is played".into()));
        }
        self.files.rows.map(Rows::finish).transpose()?;
        let searches = self.searches.into_iter().zip(&self.plan.tunings);
        let tunings = searches.filter_map(|(search, tuning)| search?.report(tuning)).collect();
        Ok(Report::new(&self.plan, self.finished, tunings, self.warnings))
    }

    fn fold(&mut self) -> Result<(), Error> {
        while let Some(lane) = self.lanes.front_mut() {
            lane.fold(&mut self.files, &mut self.plan.saved_baseline, &mut self.progress)?;
            let Some(lane) = self.lanes.pop_front_if(|lane| lane.games_left() == 0) else {
                return Ok(());
            };
            match lane.finish() {
                (Role::Probe { tuning, .. }, result) => {
                    let search = self.searches[tuning].as_mut().expect("only its owner probes");
                    search.learn(&self.plan.tunings[tuning], result);
                }
                finished => self.finished.push(finished),
            }
        }
        if let Some((tuning, (notch, is_fresh))) = self.next_probe() {
            let trial = self.plan.tunings[tuning].probe(&self.plan.game, notch, is_fresh);
            let trial = trial.map_err(Error::Request)?;
            let games = 0..trial.runs;
            self.progress.total += trial.runs;
            self.lanes.push_back(Lane::new(trial, games, self.plan.confidence));
        }
        Ok(())
    }

    fn next_probe(&self) -> Option<(usize, (u64, bool))> {
        let mut searches = self.searches.iter().zip(&self.plan.tunings);
        searches.find_map(|(search, tuning)| Some((tuning.place, search.as_ref()?.next(tuning)?)))
    }
}
