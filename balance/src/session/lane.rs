//! One trial's games on their way: to be dealt, under way, and folded.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

use super::{Files, Job, Progress};
use crate::plan::{Baseline, Role, Trial};
use crate::play::Record;
use crate::report::Matchup;
use crate::store::{Declaration, Store};
use crate::tally::Tally;
use crate::{Error, Played};

/// Bounds the memory that one job's results take.
const MAX_JOB_NUMBERS: u64 = 1 << 20;

pub(super) struct Lane {
    trial: Trial,
    /// The case's, and its baseline's if it has one.
    declarations: Vec<Declaration>,
    /// The games that are not folded yet.
    open: Range<u64>,
    /// The first game that is not dealt yet.
    dealt: u64,
    slots: VecDeque<Slot>,
    seconds_a_game: Option<f64>,
    tally: Tally,
}

struct Slot {
    ticket: u64,
    games: Range<u64>,
    /// Beside the lane's declarations.
    parts: Vec<Part>,
}

enum Part {
    Awaited,
    Played(Vec<Record>),
    Saved,
    /// In the baseline's own results file.
    SavedBaseline,
    /// That file does not go this far.
    Missing,
}

impl Lane {
    pub fn new(mut trial: Trial, games: Range<u64>, confidence: f64) -> Self {
        // A part of the games decides nothing.
        trial.stops_early &= games.start == 0;
        let baseline = trial.baseline.as_ref().map(Baseline::declaration);
        Self {
            declarations: [Declaration::of(&trial.case)].into_iter().chain(baseline).collect(),
            dealt: games.start,
            open: games,
            slots: VecDeque::new(),
            seconds_a_game: None,
            tally: Tally::new(&trial, confidence),
            trial,
        }
    }

    pub fn games_left(&self) -> u64 {
        self.open.end - self.open.start
    }

    pub fn slot_count(&self) -> usize {
        self.slots.len()
    }

    pub fn has_more_to_deal(&self) -> bool {
        self.dealt < self.open.end
    }

    pub fn awaits(&self, ticket: u64) -> bool {
        self.slots.iter().any(|slot| slot.ticket == ticket && !slot.is_ready())
    }

    /// The next games. The job has no cases if they are all in files.
    pub fn deal(
        &mut self,
        ticket: u64,
        length: Duration,
        files: &Files,
        saved_baseline: &Store,
    ) -> Result<Job, Error> {
        let (first, mut end) = (self.dealt, self.open.end);
        let (mut parts, mut cases) = (Vec::new(), Vec::new());
        let own = Baseline::Played(Arc::clone(&self.trial.case));
        for (source, declaration) in
            [&own].into_iter().chain(&self.trial.baseline).zip(&self.declarations)
        {
            let store =
                if matches!(source, Baseline::Saved(_)) { saved_baseline } else { &files.saved };
            let (is_saved, until) = self.extent(store, &declaration.key);
            end = end.min(until);
            parts.push(match (source, is_saved) {
                (Baseline::Saved(_), true) => Part::SavedBaseline,
                (Baseline::Saved(_), false) => Part::Missing,
                (Baseline::Played(_), true) => Part::Saved,
                (Baseline::Played(_), false) if files.is_merge => {
                    return Err(Error::Request(format!(
                        "the merged files lack game {first} of `{}`: a shard is missing or unfinished, \
                         or had other options",
                        declaration.name
                    )));
                }
                (Baseline::Played(case), false) => {
                    cases.push(Arc::clone(case));
                    Part::Awaited
                }
            });
        }
        if !cases.is_empty() {
            end = end.min(first + self.job_size(length));
        }
        self.dealt = end;
        self.slots.push_back(Slot { ticket, games: first..end, parts });
        Ok(Job { ticket, cases, games: first..end })
    }

    /// As [`Store::extent`], in whole seeds. A shorter run can have left half a pair.
    fn extent(&self, store: &Store, key: &str) -> (bool, u64) {
        let (is_saved, until) = store.extent(key, self.dealt);
        let per_seed = self.trial.case.games_per_seed();
        match if until >= self.open.end { self.open.end } else { until - until % per_seed } {
            until if until > self.dealt => (is_saved, until),
            _ => (false, self.dealt + per_seed),
        }
    }

    /// One seed, until it is known how long that takes.
    fn job_size(&self, length: Duration) -> u64 {
        let per_seed = self.trial.case.games_per_seed();
        let in_time = self.seconds_a_game.map_or(0.0, |seconds| length.as_secs_f64() / seconds);
        let in_memory = MAX_JOB_NUMBERS / self.trial.case.layout.columns.len() as u64;
        // Growing with what is folded keeps down what is played in vain after an early stop.
        let in_reason = if self.trial.stops_early { self.open.start / 4 } else { u64::MAX };
        ((in_time as u64).min(in_memory).min(in_reason) / per_seed).max(1) * per_seed
    }

    pub fn accept(&mut self, ticket: u64, played: Played) -> Result<(), Error> {
        let Some(slot) = self.slots.iter_mut().find(|slot| slot.ticket == ticket) else {
            return Ok(());
        };
        let count = slot.games.end - slot.games.start;
        self.seconds_a_game = Some(played.seconds / count as f64);
        let mut results = played.cases.into_iter();
        let parts = slot.parts.iter_mut().zip(&self.declarations);
        for (part, case) in parts.filter(|(part, _)| matches!(part, Part::Awaited)) {
            let fits = |(key, games): &(String, Vec<Record>)| {
                let is_sound = games.iter().all(|game| game.fits(case.columns.len(), case.sides));
                *key == case.key && games.len() as u64 == count && is_sound
            };
            let Some((_, games)) = results.next().filter(fits) else {
                return Err(Error::Request(
                    "results came from another job, or another version of Tercio".into(),
                ));
            };
            *part = Part::Played(games);
        }
        Ok(())
    }

    /// Folds the slots at the front that are ready.
    pub fn fold(
        &mut self,
        files: &mut Files,
        saved_baseline: &mut Store,
        progress: &mut Progress,
    ) -> Result<(), Error> {
        while let Some(slot) = self.slots.pop_front_if(|slot| slot.is_ready()) {
            let mut parts = Vec::new();
            for (part, case) in slot.parts.into_iter().zip(&self.declarations) {
                let games = slot.games.clone();
                parts.push(match part {
                    Part::Played(games) => (games, true),
                    Part::Saved => (files.saved.games(case, games)?, false),
                    Part::SavedBaseline => (saved_baseline.games(case, games)?, false),
                    Part::Missing | Part::Awaited => (Vec::new(), false),
                });
            }
            let count = self.add(&parts[0].0, parts.get(1).map_or(&[], |part| &part.0));
            for ((games, is_new), case) in parts.iter().zip(&self.declarations) {
                // A merge copies what it reads, so that its results can be a baseline.
                let is_copied = files.is_merge && case.key == self.trial.case.key();
                if let Some(journal) = files.journal.as_mut().filter(|_| *is_new || is_copied) {
                    journal.append(case, slot.games.start, &games[..count.min(games.len())])?;
                }
            }
            if let Some(rows) = &mut files.rows {
                rows.add(&self.trial, slot.games.start, &parts[0].0[..count])?;
            }
            progress.done += count as u64;
            progress.reused += if parts[0].1 { 0 } else { count as u64 };
            if self.tally.is_decided(&self.trial) {
                progress.total -= self.games_left();
                self.open.end = self.open.start;
                self.slots.clear();
            }
        }
        Ok(())
    }

    /// Adds games until they decide the trial, and says how many that took.
    fn add(&mut self, games: &[Record], baseline: &[Record]) -> usize {
        let (first, per_seed) = (self.open.start, self.trial.case.games_per_seed() as usize);
        let mut baseline = baseline.chunks(per_seed);
        for seed in games.chunks(per_seed) {
            self.tally.add(&self.trial, self.open.start, seed, baseline.next().unwrap_or_default());
            self.open.start += seed.len() as u64;
            if self.tally.is_decided(&self.trial) {
                break;
            }
        }
        (self.open.start - first) as usize
    }

    pub fn finish(self) -> (Role, Matchup) {
        (self.trial.role, self.tally.report(&self.trial))
    }
}

impl Slot {
    fn is_ready(&self) -> bool {
        !self.parts.iter().any(|part| matches!(part, Part::Awaited))
    }
}
