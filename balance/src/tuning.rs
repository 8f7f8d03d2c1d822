//! Finds the value of a number that brings a matchup to a wanted win rate.
//!
//! It bisects, with the same seeds for every value so that luck cancels. The value that looked best
//! on those seeds is flattered by them, so it is measured again on fresh ones.

use std::collections::BTreeMap;

use tercio_genres::Game;

use crate::draft::Amount;
use crate::plan::{Role, Template, Trial};
use crate::report::{self, Estimate, Matchup, Point, TuningOutcome};
use crate::stats::rounded;

/// A search over the notches from `from` to `to`.
pub(crate) struct Tuning {
    /// Among the plan's tunings.
    pub place: usize,
    pub template: Template,
    pub paths: Vec<String>,
    pub side: String,
    pub wanted: f64,
    pub from: f64,
    pub to: f64,
    pub step: f64,
    /// The first number's own value, if the others keep their proportion to it, and do not equal it.
    pub scale: Option<f64>,
}

/// What a tuning has learnt so far.
#[derive(Default)]
pub(crate) struct Search {
    probes: BTreeMap<u64, Matchup>,
    confirmation: Option<(u64, Matchup)>,
}

impl Tuning {
    pub fn last_notch(&self) -> u64 {
        (rounded((self.to - self.from) / self.step).ceil() as u64).max(1)
    }

    fn value_at(&self, notch: u64) -> f64 {
        rounded((self.from + self.step * notch as f64).min(self.to))
    }

    pub fn probe(&self, game: &Game, notch: u64, is_fresh: bool) -> Result<Trial, String> {
        let (value, template) = (self.value_at(notch), &self.template);
        let (purpose, letter) = if is_fresh { ("confirming", 'c') } else { ("tuning", 'p') };
        let name = format!("{} {purpose} {} = {value}", template.name, self.paths.join(", "));
        let amount =
            self.scale.map_or(Amount::Exactly(value), |own| Amount::Percent(value / own * 100.0));
        let mut varied = template.varied(game, &self.paths, amount, name)?;
        varied.first_seed = varied.first_seed.wrapping_add(if is_fresh { varied.runs } else { 0 });
        let trial = varied.trial(game, Role::Probe { tuning: self.place, value })?;
        Ok(Trial { id: format!("t{}{letter}{notch}", self.place), ..trial })
    }

    pub fn probe_with_id(&self, game: &Game, id: &str) -> Option<Trial> {
        let rest = id.strip_prefix(&format!("t{}", self.place))?;
        self.probe(game, rest.strip_prefix(['c', 'p'])?.parse().ok()?, rest.starts_with('c')).ok()
    }

    fn win_rate(&self, result: &Matchup) -> Estimate {
        result.win_rate(&self.side)
    }

    /// How far a result is above what is wanted.
    fn excess(&self, result: &Matchup) -> f64 {
        self.win_rate(result).mean - self.wanted
    }
}

impl Search {
    /// The notch to play next, and whether on fresh seeds; `None` once the search is over.
    pub fn next(&self, tuning: &Tuning) -> Option<(u64, bool)> {
        if let Some(end) =
            [0, tuning.last_notch()].into_iter().find(|it| !self.probes.contains_key(it))
        {
            return Some((end, false));
        }
        match self.bracket(tuning) {
            _ if self.confirmation.is_some() => None,
            Some([low, high]) if high - low > 1 => Some((low.midpoint(high), false)),
            bracket => {
                let miss = |notch: &u64| tuning.excess(&self.probes[notch]).abs();
                let ends = bracket.unwrap_or([0, tuning.last_notch()]).into_iter();
                Some((ends.min_by(|a, b| miss(a).total_cmp(&miss(b)))?, true))
            }
        }
    }

    /// Takes the result of what [`Self::next`] asks for.
    pub fn learn(&mut self, tuning: &Tuning, result: Matchup) {
        match self.next(tuning) {
            Some((notch, false)) => _ = self.probes.insert(notch, result),
            next => self.confirmation = next.map(|(notch, _)| (notch, result)),
        }
    }

    /// Two neighbouring probes with the wanted rate between them.
    fn bracket(&self, tuning: &Tuning) -> Option<[u64; 2]> {
        let mut pairs = self.probes.iter().zip(self.probes.iter().skip(1));
        let found = pairs.find(|(low, high)| tuning.excess(low.1) * tuning.excess(high.1) <= 0.0);
        found.map(|(low, high)| [*low.0, *high.0])
    }

    pub fn report(self, tuning: &Tuning) -> Option<report::Tuning> {
        let could_be_right = |result: &Matchup| tuning.win_rate(result).holds(tuning.wanted);
        let bracket = self.bracket(tuning);
        let (notch, confirmation) = self.confirmation?;
        let outcome = match bracket {
            _ if could_be_right(&confirmation) => TuningOutcome::Reached,
            Some(_) => TuningOutcome::Nearest,
            None => TuningOutcome::OutOfRange,
        };
        let interval = bracket.map(|[low, high]| {
            let is_wrong = |(_, result): &(&u64, &Matchup)| !could_be_right(result);
            let below = self.probes.range(..=low).rfind(is_wrong).map_or(0, |it| *it.0);
            let above =
                self.probes.range(high..).find(is_wrong).map_or(tuning.last_notch(), |it| *it.0);
            [below, above].map(|notch| tuning.value_at(notch))
        });
        let point = |(notch, result)| Point { value: tuning.value_at(notch), result };
        Some(report::Tuning {
            matchup: tuning.template.name.clone(),
            number: tuning.paths.join(", "),
            side: tuning.side.clone(),
            wanted: tuning.wanted,
            outcome,
            value: tuning.value_at(notch),
            interval,
            win_rate: tuning.win_rate(&confirmation),
            confirmation,
            probes: self.probes.into_iter().map(point).collect(),
        })
    }
}
