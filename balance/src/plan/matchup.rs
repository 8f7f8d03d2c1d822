//! From a matchup's keys to the cases that play it.

use std::collections::BTreeSet;
use std::sync::Arc;

use tercio_genres::document::{NULL, Node};
use tercio_genres::{Game, LoadError, Scenario};

use super::idle::Altered;
use super::reader::{Reader, number};
use super::{Role, Trial};
use crate::case::{Recipe, check_bot};
use crate::costs::Pricing;
use crate::draft::{Amount, Arena, Army, Draft};
use crate::{Case, Column};

const DEFAULT_RUNS: u64 = 1000;
const DEFAULT_BOT_RUNS: u64 = 100;
/// A gate that is close needs more games, and one that is not stops early.
const GATED_RUNS_FACTOR: u64 = 10;

/// A matchup's or the matrix's own keys, over the plan's.
#[derive(Clone, Copy)]
pub(super) struct Settings<'a> {
    pub own: &'a Node,
    pub plan: &'a Node,
}

/// A matchup whose numbers can still be changed.
#[derive(Clone)]
pub(crate) struct Template {
    pub name: String,
    pub draft: Draft,
    pub runs: u64,
    pub first_seed: u64,
    pub readings: Vec<Column>,
    /// `None` swaps the sides where it can.
    swap: Option<bool>,
    pub(super) pricing: Pricing,
    is_baseline: bool,
}

impl<'a> Settings<'a> {
    pub fn get(self, key: &str) -> &'a Node {
        self.own[key].given().unwrap_or(&self.plan[key])
    }

    /// The plan's value, and then its own.
    pub fn both(self, key: &str) -> [&'a Node; 2] {
        [&self.plan[key], &self.own[key]]
    }
}

impl Template {
    /// The same with these numbers changed.
    pub fn varied(
        &self,
        game: &Game,
        paths: &[String],
        to: Amount,
        name: String,
    ) -> Result<Self, String> {
        let mut varied = Self { name, ..self.clone() };
        paths.iter().try_for_each(|path| varied.draft.set_number(game, path, to))?;
        Ok(varied)
    }

    /// Compiles it, as a trial with no gates.
    pub fn trial(&self, game: &Game, role: Role) -> Result<Trial, String> {
        let scenario = self.draft.compile(game).map_err(|error| refusal(&self.name, &error))?;
        if scenario.rules.names().teams.len() < 2 {
            return Err(format!("`{}` has fewer than two teams, so nobody can win it", self.name));
        }
        let (mut scenarios, mut notes) = (vec![scenario], Vec::new());
        if self.swap != Some(false) {
            match self.swapped(game, &scenarios[0]) {
                Ok(swapped) => scenarios.push(swapped),
                Err(cause) if self.swap.is_none() => {
                    notes.push(format!("Sides are not swapped: {cause}."))
                }
                Err(cause) => return Err(format!("the sides cannot be swapped: {cause}")),
            }
        }
        let costless = self.pricing.costless(&scenarios[0].rules).into_iter().map(|(_, kind)| kind);
        for kind in costless.collect::<BTreeSet<_>>() {
            notes.push(format!("`{kind}` has no cost, so it adds nothing to the surviving value."));
        }
        let recipe = Recipe {
            name: self.name.clone(),
            is_baseline: self.is_baseline,
            sources: scenarios.iter().map(|it| Arc::clone(&it.sources)).collect(),
            first_seed: self.first_seed,
            costs: self.pricing.values(&scenarios[0].rules),
            readings: self.readings.clone(),
        };
        let (case, runs) = (Arc::new(Case::new(game, recipe, scenarios)?), self.runs);
        let (id, gates) = (String::new(), Vec::new());
        Ok(Trial {
            id,
            role,
            case,
            baseline: None,
            runs,
            gates,
            stops_early: false,
            armies: None,
            notes,
        })
    }

    fn swapped(&self, game: &Game, scenario: &Scenario) -> Result<Scenario, String> {
        let swapped = self.draft.swapped(scenario)?.compile(game);
        let swapped = swapped.map_err(|error| format!("then {}", error.mistakes[0].message))?;
        if Draft::strands(scenario, &swapped) {
            return Err("units would start on ground that they cannot walk".into());
        }
        Ok(swapped)
    }
}

impl Reader<'_> {
    pub(super) fn matchup(&mut self, settings: Settings) -> Option<()> {
        let (own, armies) = (settings.own, settings.get("Armies"));
        if !self.is_bare && armies.is_null() && settings.get("Scenario").is_null() {
            return self
                .fail(own, "there is nothing to play: give a `Scenario`, or `Packs` and `Armies`");
        }
        let mut draft = self.draft(settings.get("Scenario"))?;
        let mut described = Vec::new();
        if !armies.is_null() {
            let army = |(player, _, units): (&str, _, &Node)| Army {
                player: player.to_owned(),
                units: units
                    .entries()
                    .filter_map(|it| Some((it.0.to_owned(), it.2.whole()?)))
                    .collect(),
            };
            let two = <[Army; 2]>::try_from(armies.entries().map(army).collect::<Vec<_>>()).ok();
            let Some(two) = two.filter(|two| two.iter().all(|army| !army.units.is_empty())) else {
                return self.fail(armies, "`Armies` takes two players, each with some units");
            };
            self.stage(&mut draft, settings, &two, armies)?;
            described.extend(two.iter().map(describe));
        }
        for (player, key, bot) in settings.get("Bots").entries() {
            let seated = draft.seat_bot(player, &bot.string());
            self.at(key, seated)?;
            self.at(bot, check_bot(self.game, &bot.string()))?;
            described.push(bot.string());
        }
        self.set_numbers(&mut draft, settings)?;
        let name = match (own["Name"].text(), described.as_slice()) {
            (Some(name), _) => name.to_owned(),
            (None, [_, _, ..]) => described.join(" vs "),
            (None, _) => self.compiles(&draft, own)?.name,
        };
        let template = self.template(name, draft, settings)?;
        let gated = self.gated(&template, settings, Role::Matchup);
        if let Some(trial) = gated.filter(|_| self.has_room(1, own).is_some()) {
            self.add(trial, own);
        }
        for node in settings.get("Sweeps").items() {
            self.sweep(&template, node);
        }
        for node in settings.get("Tune").items() {
            self.tuning(&template, node);
        }
        Some(())
    }

    pub(super) fn stage(
        &mut self,
        draft: &mut Draft,
        settings: Settings,
        armies: &[Army; 2],
        node: &Node,
    ) -> Option<()> {
        let (given, usual) = (
            Settings { own: &settings.own["Arena"], plan: &settings.plan["Arena"] },
            Arena::default(),
        );
        let arena = Arena {
            gap: number(given.get("Gap")).unwrap_or(usual.gap),
            jitter: number(given.get("Jitter")).unwrap_or(usual.jitter),
            order: given.get("Order").text().map_or(usual.order, str::to_owned),
        };
        let scenario = self.compiles(draft, node)?;
        if scenario.rules.names().controllers.is_empty() {
            return self
                .fail(node, "there are no units to choose from: give `Packs` or a `Scenario`");
        }
        self.at(node, draft.stage(&scenario, &arena, armies))?;
        self.compiles(draft, given.get("Order").given().unwrap_or(node)).map(drop)
    }

    /// Applies the plan's `Set`, its own, and the command line's.
    pub(super) fn set_numbers(&mut self, draft: &mut Draft, settings: Settings) -> Option<()> {
        let mut is_sound = true;
        for (path, key, value) in settings.both("Set").into_iter().flat_map(Node::entries) {
            let set = self.amount(value).map(|amount| draft.set_number(self.game, path, amount));
            is_sound &= set.and_then(|set| self.at(key, set)).is_some();
            self.compiles(draft, value)?;
        }
        for (path, value) in &self.options.set {
            let set = value.parse().and_then(|amount| draft.set_number(self.game, path, amount));
            self.at(&NULL, set.map_err(|cause| format!("--set: {cause}")))?;
            self.compiles(draft, &NULL)?;
        }
        is_sound.then_some(())
    }

    pub(super) fn template(
        &mut self,
        name: String,
        mut draft: Draft,
        settings: Settings,
    ) -> Option<Template> {
        let scenario = self.compiles(&draft, settings.own)?;
        if let Some(seconds) = settings.get("MaxSeconds").number() {
            draft.set_max_ticks(scenario.rules.ticks(seconds));
        }
        let names = scenario.rules.names();
        for (known, more) in
            self.known_names.iter_mut().zip([names.controllers.all(), names.attributes.all()])
        {
            let new: Vec<_> = more.iter().filter(|name| !known.contains(name)).cloned().collect();
            known.extend(new);
        }
        let has_bots = scenario.bots.iter().any(Option::is_some);
        let usual_runs = if has_bots { DEFAULT_BOT_RUNS } else { DEFAULT_RUNS };
        Some(Template {
            name,
            draft,
            runs: self.runs(settings).unwrap_or(usual_runs),
            first_seed: self.options.seed.or(settings.get("Seed").whole()).unwrap_or(scenario.seed),
            readings: Vec::new(),
            swap: if self.options.no_swap { Some(false) } else { settings.get("SwapSides").flag() },
            pricing: self.pricing.clone(),
            is_baseline: self.is_baseline,
        })
    }

    /// A template's trial, with the gates that apply to it.
    pub(super) fn gated(
        &mut self,
        template: &Template,
        settings: Settings,
        role: Role,
    ) -> Option<Trial> {
        let nodes: Vec<_> = settings.both("Gates").into_iter().flat_map(Node::items).collect();
        let mut template = template.clone();
        let gates = self.gates(&nodes, &mut template, settings.own)?;
        let trial = self.at(settings.own, template.trial(self.game, role))?;
        // A comparison is only as sharp as its number of seeds.
        let stops_early = !gates.is_empty()
            && !self.options.no_early_stop
            && self.options.baseline.is_none()
            && settings.get("StopEarly").flag() != Some(false);
        if template.draft.set_paths().next().is_some() && !self.is_baseline {
            template.draft.shelve();
            self.plan.altered.push(Altered { template, role });
        }
        let factor =
            if stops_early && self.runs(settings).is_none() { GATED_RUNS_FACTOR } else { 1 };
        Some(Trial { gates, stops_early, runs: trial.runs * factor, ..trial })
    }

    fn runs(&self, settings: Settings) -> Option<u64> {
        self.options.runs.or(settings.get("Runs").whole())
    }

    /// Compiles a draft. Its text is nobody's file, so a mistake is put at the node that caused it.
    pub(super) fn compiles(&mut self, draft: &Draft, cause: &Node) -> Option<Scenario> {
        self.at(cause, draft.compile(self.game).map_err(|error| error.mistakes[0].message.clone()))
    }
}

/// `3 Archer + 1 Knight`.
pub(super) fn describe(army: &Army) -> String {
    let blocks: Vec<_> = army.units.iter().map(|(kind, count)| format!("{count} {kind}")).collect();
    blocks.join(" + ")
}

fn refusal(name: &str, error: &LoadError) -> String {
    format!("`{name}` cannot be played: {}", error.mistakes[0].message)
}
