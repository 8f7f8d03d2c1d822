//! Finds the numbers that were set in vain, as for a unit that is not in the match.
//!
//! Only playing can tell: a number may be overridden, clamped, or in an ability that nobody uses.

use std::collections::BTreeSet;

use super::{Plan, Role, Template};
use crate::draft::Amount;
use crate::{Case, Worker};

/// Of each trial. The search ends at the first game that differs, which is usually the first.
const COMPARED_GAMES: u64 = 20;

/// What a trial was made from, in which numbers were set.
pub(crate) struct Altered {
    pub template: Template,
    pub role: Role,
}

impl Plan {
    /// A warning for each number that made no difference anywhere in the plan.
    pub(crate) fn idle_numbers(&self) -> Vec<String> {
        let paths = self.altered.iter().flat_map(|it| it.template.draft.set_paths());
        let mut worker = Worker::new(self.game.clone());
        let warning = |path: &String| {
            let games = self.altered.iter().map(|it| self.games_alike(it, path, &mut worker));
            let games: u64 = games.sum::<Option<_>>()?;
            Some(format!(
                "Setting `{path}` changes nothing here: every game that was played again without \
                 it ({games}) went exactly the same. {WHY_IDLE}"
            ))
        };
        paths.collect::<BTreeSet<_>>().into_iter().filter_map(warning).collect()
    }

    /// How many games were compared with and without a number's change, unless one differs.
    fn games_alike(&self, altered: &Altered, path: &String, worker: &mut Worker) -> Option<u64> {
        let &Altered { ref template, role } = altered;
        let Some(original) = template.draft.original(path) else { return Some(0) };
        let (paths, name) = (std::slice::from_ref(path), template.name.clone());
        let undone = template.varied(&self.game, paths, Amount::Exactly(original), name).ok()?;
        let compiled = |template: Template| Some(template.trial(&self.game, role).ok()?.case);
        let (done, undone) = (compiled(template.clone())?, compiled(undone)?);
        // The armies of a matrix were bought at the changed prices.
        let prices = |case: &Case| -> Vec<_> {
            self.matrix.iter().map(|unit| case.recipe.costs.get(unit).copied()).collect()
        };
        if role != Role::Matchup && prices(&done) != prices(&undone) {
            return None;
        }
        let games = template.runs.min(COMPARED_GAMES);
        let is_alike = |game| {
            let [with, without] = [&done, &undone].map(|case| worker.play_one(case, game));
            with.course == without.course && !with.panicked()
        };
        // Without the change, it may have inherited another one.
        let is_undone = || template.draft.number_without(&self.game, path) == Ok(original);
        ((0..games).all(is_alike) && is_undone()).then_some(games)
    }
}

/// The usual reasons.
pub(crate) const WHY_IDLE: &str = "Is its unit in the match, and does no placement override it?";
