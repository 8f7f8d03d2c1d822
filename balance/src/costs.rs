//! What units cost: the price of the ability that spawns them, or what a plan states.

use std::collections::BTreeMap;

use tercio_sim::Rules;
use tercio_sim::rules::{EffectDef, Id, Num, Operation};

use crate::measure::MILLION;

/// What a plan says about costs. All amounts are in millionths.
#[derive(Clone, Default)]
pub(crate) struct Pricing {
    /// By controller.
    pub stated: BTreeMap<String, i64>,
    /// What one of each resource is worth. With none given, each is worth 1.
    pub worth: BTreeMap<String, i64>,
}

impl Pricing {
    /// The cost of each controller that has one. Of several ways to make it, the cheapest counts.
    pub fn costs(&self, rules: &Rules) -> BTreeMap<String, i64> {
        let (definitions, mut costs) = (rules.definitions(), BTreeMap::new());
        for ability in &definitions.abilities {
            let spawned = ability.spawns();
            let price =
                ability.cost.and_then(|it| self.price(rules, &definitions.effects[it.index()]));
            let Some(price) = price.filter(|&price| price > 0) else { continue };
            for &kind in &spawned {
                let each = price / spawned.len() as i64;
                let cost = costs.entry(rules.names().controllers.name(kind).to_owned());
                cost.and_modify(|cost: &mut i64| *cost = each.min(*cost)).or_insert(each);
            }
        }
        costs.extend(self.stated.clone());
        costs
    }

    /// As [`Self::costs`], unless no placed unit has a cost: then every unit is worth 1.
    pub fn values(&self, rules: &Rules) -> BTreeMap<String, i64> {
        let (costs, kinds) = (self.costs(rules), &rules.names().controllers);
        let mut placed =
            rules.setup().placements.iter().map(|it| kinds.name(it.blueprint.controller));
        if placed.any(|kind| costs.contains_key(kind)) {
            return costs;
        }
        kinds.all().iter().map(|kind| (kind.clone(), MILLION)).collect()
    }

    /// The teams' placed units that [`Self::values`] leaves out, as names of a team and a controller.
    pub fn costless<'r>(&self, rules: &'r Rules) -> Vec<(&'r str, &'r str)> {
        let (values, names, setup) = (self.values(rules), rules.names(), rules.setup());
        let owned = setup.placements.iter().filter_map(|it| {
            let team = setup.players.get(it.player?.index())?.team;
            Some((names.teams.name(team), names.controllers.name(it.blueprint.controller)))
        });
        owned.filter(|&(_, kind)| !values.contains_key(kind)).collect()
    }

    /// What an effect takes from a commander, unless that depends on the match.
    fn price(&self, rules: &Rules, cost: &EffectDef) -> Option<i64> {
        let mut price = 0.0;
        for modifier in &cost.modifiers {
            let (id, attributes) = (modifier.attribute, &rules.definitions().attributes);
            let worth = match self.worth.get(rules.names().attributes.name(id)) {
                Some(&worth) => worth as f64 / MILLION as f64,
                None if self.worth.is_empty() && attributes[id.index()].commander_pays => 1.0,
                None => continue,
            };
            let (Operation::Add, Num::Const(amount)) = (modifier.operation, &modifier.magnitude)
            else {
                return None;
            };
            // Supply is paid by raising it.
            price += worth * amount.abs().to_millionths() as f64;
        }
        Some(price.round() as i64)
    }
}
