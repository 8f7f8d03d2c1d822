//! A trial's games beside its baseline's, seed by seed.

use super::{Rows, Sameness, Tally};
use crate::Column;
use crate::play::Record;
use crate::report::{self, Change, Estimate};
use crate::stats::{Moments, rounded};

#[derive(Default)]
pub(super) struct Comparison {
    shared: Vec<Shared>,
    runs: u64,
    seeds: u64,
    changed_games: u64,
    sameness: Sameness,
}

/// A column that both the case and its baseline have.
struct Shared {
    ours: usize,
    theirs: usize,
    before: Moments,
    change: Moments,
}

impl Comparison {
    pub fn new(ours: &[Column], theirs: &[Column]) -> Self {
        let shared = ours.iter().enumerate().filter_map(|(ours, column)| {
            let theirs = theirs.iter().position(|other| other == column)?;
            Some(Shared { ours, theirs, before: Moments::default(), change: Moments::default() })
        });
        Self { shared: shared.collect(), ..Self::default() }
    }

    pub fn add(&mut self, games: &[Record], baseline: &[Record]) {
        let pairs = games.iter().zip(baseline).enumerate();
        let pairs = pairs.filter(|(_, (ours, theirs))| !ours.panicked() && !theirs.panicked());
        let ours = Rows::of(pairs.clone().map(|(_, (ours, _))| ours));
        let Some((ours, theirs)) = ours.zip(Rows::of(pairs.clone().map(|(_, (_, theirs))| theirs)))
        else {
            return;
        };
        self.seeds += 1;
        for (seating, (ours, theirs)) in pairs {
            self.runs += 1;
            self.sameness.note(seating, theirs);
            self.changed_games += u64::from(ours.course != theirs.course);
        }
        for shared in &mut self.shared {
            let before = theirs.mean(shared.theirs);
            shared.before.add(before, ours.count);
            shared.change.add(ours.mean(shared.ours) - before, ours.count);
        }
    }

    pub fn report(&self, tally: &Tally, columns: &[Column]) -> report::Comparison {
        let is_one_game = tally.is_one_game() && !self.sameness.varies && self.seeds > 1;
        let change = |shared: &Shared| {
            let (column, mean) = (columns[shared.ours].clone(), rounded(shared.change.mean()));
            let limits = column.measure.is_rate().then_some([-1.0, 1.0]);
            let interval = tally.method.interval(&shared.change, limits).filter(|_| !is_one_game);
            let change = Estimate { mean, interval: interval.map(|ends| ends.map(rounded)) };
            let before = rounded(shared.before.mean());
            let moved = (is_one_game || interval.is_some()) && !change.holds(0.0);
            Change {
                column,
                before,
                after: rounded(shared.before.mean() + shared.change.mean()),
                change,
                moved,
            }
        };
        let changes = self.shared.iter().map(change);
        let changes =
            changes.filter(|it| it.column.is_headline() || it.before != 0.0 || it.after != 0.0);
        report::Comparison {
            runs: self.runs,
            changed_games: self.changed_games,
            changes: changes.collect(),
        }
    }
}
