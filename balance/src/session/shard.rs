//! Divides a plan among machines that do not talk to one another.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use crate::Error;
use crate::plan::Trial;

/// One of several parts of a plan, written as `2/4`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    /// From 0.
    index: u32,
    count: u32,
}

impl Shard {
    pub(super) const WHOLE: Self = Self { index: 0, count: 1 };

    /// Whether the whole of the job with this number is this shard's.
    pub(super) fn owns(self, job: usize) -> bool {
        job % self.count as usize == self.index as usize
    }

    /// This shard's games of each trial. Only a shard that has all of a trial can stop it early,
    /// so such trials are dealt whole if there are enough to go round.
    pub(super) fn shares(self, trials: &[Trial]) -> Vec<Range<u64>> {
        let deals_whole = trials.iter().filter(|it| it.stops_early).count() >= self.count as usize;
        let mut dealt = 0;
        let share = |trial: &Trial| {
            if trial.stops_early && deals_whole {
                dealt += 1;
                return 0..if self.owns(dealt - 1) { trial.runs } else { 0 };
            }
            let per_seed = trial.case.games_per_seed();
            let seeds = trial.runs.div_ceil(per_seed);
            let edge = |index: u32| {
                (seeds * u64::from(index) / u64::from(self.count) * per_seed).min(trial.runs)
            };
            edge(self.index)..edge(self.index + 1)
        };
        trials.iter().map(share).collect()
    }
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let numbers =
            text.split_once('/').and_then(|(a, b)| a.parse::<u32>().ok().zip(b.parse().ok()));
        match numbers {
            Some((number, count)) if (1..=count).contains(&number) => {
                Ok(Self { index: number - 1, count })
            }
            _ => Err(Error::Request("a shard is like 2/4, and the first is 1/4".into())),
        }
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index + 1, self.count)
    }
}
