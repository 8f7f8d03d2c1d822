//! How figures and verdicts are put into words, in every format.

use super::{Estimate, GateResult, Matchup, Report, Tuning, TuningOutcome};
use crate::stats::rounded;
use crate::{Measure, Verdict};

/// To about three digits.
pub fn number(value: f64) -> String {
    let decimals = match value.abs() {
        0.0 | 100.0.. => 0,
        10.0.. => 1,
        _ => 2,
    };
    format!("{value:.decimals$}")
}

pub fn value(measure: Measure, value: f64) -> String {
    if measure.is_rate() { format!("{:.1}%", value * 100.0) } else { number(value) }
}

/// `51.2% [48.0, 54.3]`.
pub fn estimate(measure: Measure, estimate: Estimate) -> String {
    let mean = value(measure, estimate.mean);
    let Some(ends) = estimate.interval else { return mean };
    let [low, high] = ends.map(|end| value(measure, end).replace('%', ""));
    format!("{mean} [{low}, {high}]")
}

pub fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// A bound as it was written.
pub fn bound(measure: Measure, value: f64) -> String {
    if measure.is_rate() { format!("{}%", rounded(value * 100.0)) } else { value.to_string() }
}

impl GateResult {
    pub(super) fn requirement(&self) -> String {
        match [self.min, self.max].map(|it| Some(bound(self.figure.column.measure, it?))) {
            [Some(min), Some(max)] => format!("{min} to {max}"),
            [Some(min), None] => format!("at least {min}"),
            [_, max] => format!("at most {}", max.unwrap_or_default()),
        }
    }

    pub(super) fn finding(&self) -> String {
        estimate(self.figure.column.measure, self.figure.estimate)
    }
}

impl Matchup {
    /// How many games there were, and why so many.
    pub(super) fn effort(&self) -> String {
        let remark = if self.one_game {
            " (one game)"
        } else if self.stopped_early {
            " (decided)"
        } else {
            ""
        };
        format!("{}{remark}", self.runs)
    }

    pub(super) fn summary(&self) -> Vec<String> {
        let (games, seeds) = (counted(self.runs, "game"), counted(self.seeds, "seed"));
        let swap = match (self.sides_swapped, self.runs == 2 * self.seeds) {
            (false, _) => "",
            (true, true) => ", each played both ways round",
            (true, false) => ", with sides swapped but not every pair whole",
        };
        let stop = if self.stopped_early { ", which decided its gates" } else { "" };
        let of_game = |measure| estimate(measure, self.estimate(measure, None));
        let draws = match self.draws {
            0 => "No draws or time-outs.".to_owned(),
            draws => {
                format!("{}, with {}.", counted(draws, "draw"), counted(self.timeouts, "time-out"))
            }
        };
        let mut lines = vec![
            format!("{games} on {seeds}{swap}{stop}."),
            format!("{draws} A game lasts {} seconds.", of_game(Measure::Seconds)),
        ];
        if self.sides_swapped {
            lines.push(format!(
                "The first seat and its place win {}.",
                of_game(Measure::FirstSeatWinRate)
            ));
        }
        lines.extend(self.one_game.then(|| ONE_GAME.to_owned()));
        if !self.one_game && self.estimate(Measure::Seconds, None).interval.is_none() {
            lines.push("So few seeds give intervals only for rates.".into());
        }
        lines.extend_from_slice(&self.notes);
        lines
    }
}

const ONE_GAME: &str = "The seed changes nothing here: this is one game, so it has no intervals. Jitter would vary it.";

impl Tuning {
    pub(super) fn conclusion(&self) -> String {
        let (value, wanted) = (self.value, bound(Measure::WinRate, self.wanted));
        let found = estimate(Measure::WinRate, self.win_rate);
        let [low, high] = self.interval.unwrap_or_default();
        match self.outcome {
            TuningOutcome::Reached if self.interval.is_none() => {
                format!("Use {value}: it gives {found} on fresh seeds, and {wanted} was wanted.")
            }
            TuningOutcome::Reached => format!(
                "Use {value}: it gives {found} on fresh seeds. {wanted} is crossed between {low} and {high}."
            ),
            TuningOutcome::Nearest => format!(
                "{wanted} is crossed between {low} and {high}, perhaps in a jump. The nearest value is {value}, which gives {found} on fresh seeds."
            ),
            TuningOutcome::OutOfRange => {
                format!(
                    "Neither end reaches {wanted}. The nearer is {value}, with {found} on fresh seeds."
                )
            }
        }
    }
}

impl Report {
    /// Whether there was anything to pass or fail.
    pub(super) fn is_judged(&self) -> bool {
        self.verdict != Verdict::Pass || self.results().any(|result| !result.gates.is_empty())
    }

    pub(super) fn summary(&self) -> String {
        let mut parts = vec![counted(self.results().map(|result| result.runs).sum(), "game")];
        for (verdict, word) in [
            (Verdict::Pass, "passed"),
            (Verdict::Fail, "failed"),
            (Verdict::Inconclusive, "undecided"),
        ] {
            let gates = self.results().flat_map(|result| &result.gates);
            let count = gates.filter(|gate| gate.verdict == verdict).count() as u64;
            parts.extend((count > 0).then(|| format!("{} {word}", counted(count, "gate"))));
        }
        let panicked = self.results().map(|result| result.panicked).sum();
        parts.extend((panicked > 0).then(|| format!("{} panicked", counted(panicked, "game"))));
        let confidence = bound(Measure::WinRate, self.confidence);
        format!("{}. Brackets hold {confidence} intervals.", parts.join(", "))
    }
}
