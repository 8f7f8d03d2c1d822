//! Decides when the match is over.

use super::WorldMut;
use crate::Outcome;
use crate::rules::{TagId, TeamId, Victory};

impl WorldMut<'_> {
    #[inline(always)]
    pub(crate) fn judge(&mut self) {
        let is_due = std::mem::take(&mut self.derived.is_verdict_due);
        if is_due || self.now >= self.rules.setup().max_ticks {
            self.give_verdict();
        }
    }

    fn give_verdict(&mut self) {
        let (setup, known) = (self.rules.setup(), &self.rules.compiled.known);
        let (mut standing, mut victorious) = (0u32, 0u32);
        for ((seat, player), &alive) in (0..).zip(&setup.players).zip(&self.derived.alive_counts) {
            let has = |tag: Option<TagId>| tag.is_some_and(|tag| self.holds(seat, tag));
            standing |= u32::from(alive > 0 && !has(known.defeated)) << player.team.0;
            victorious |= u32::from(has(known.victorious)) << player.team.0;
        }
        let is_last = setup.victory == Victory::LastTeamStanding && standing.count_ones() < 2;
        if victorious != 0 || is_last {
            let winners = if victorious != 0 { victorious } else { standing };
            let winner = TeamId(winners.trailing_zeros() as u8);
            self.end_match(if winners.is_power_of_two() {
                Outcome::Won(winner)
            } else {
                Outcome::Draw
            });
        } else if self.now >= setup.max_ticks {
            self.end_match(Outcome::TimedOut);
        }
    }
}
