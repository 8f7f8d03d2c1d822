//! Refuses definitions that could not do what their author meant.

use super::capture::{MAX_CAPTURES, for_each_number};
use super::{AbilityId, Blueprint, Culprit, Definitions, EffectId, Id, Lifetime, Num};
use super::{MAX_ATTRIBUTES, MAX_DEFINITIONS, MAX_ENTITIES, MAX_PLAYERS, MAX_TICK_RATE};
use super::{Place, Policy, Query, Shape};
use super::{Recipients, Rules, RulesError, Setup, Slot, TagId};
use crate::Fx;

/// The limits that ids rely on, which are therefore checked before anything is compiled.
pub(super) fn check_sizes(definitions: &Definitions, setup: &Setup) -> Vec<RulesError> {
    let names = &definitions.names;
    let units: u64 = setup.placements.iter().map(|placement| u64::from(placement.count)).sum();
    let sizes = [
        ("tags", names.tags.len() as u64, MAX_DEFINITIONS),
        ("attributes", names.attributes.len() as u64, MAX_ATTRIBUTES),
        ("effects", names.effects.len() as u64, MAX_DEFINITIONS),
        ("abilities", names.abilities.len() as u64, MAX_DEFINITIONS),
        ("controllers", names.controllers.len() as u64, MAX_DEFINITIONS),
        ("input actions", names.inputs.len() as u64, MAX_DEFINITIONS),
        ("players", setup.players.len() as u64, MAX_PLAYERS),
        ("teams", names.teams.len() as u64, MAX_PLAYERS),
        ("entities", units + setup.players.len() as u64, MAX_ENTITIES),
        ("ticks a second", setup.tick_rate.into(), MAX_TICK_RATE as usize),
    ];
    let excesses = sizes.into_iter().filter(|&(_, size, limit)| size > limit as u64);
    let excesses =
        excesses.map(|(what, size, limit)| format!("{size} {what} is over the limit of {limit}"));
    let no_time = (setup.tick_rate == 0).then(|| "the tick rate must be at least 1".to_owned());
    excesses.chain(no_time).map(|message| RulesError { culprit: Culprit::Setup, message }).collect()
}

pub(super) fn check(rules: &Rules, errors: &mut Vec<RulesError>) {
    let mut checker = Checker { rules, errors, culprit: Culprit::Setup };
    let setup = rules.setup();
    let units: usize = setup.placements.iter().map(|placement| placement.count as usize).sum();
    checker.refuse_if(units + setup.players.len() > rules.max_entities(), || {
        format!(
            "with this many attributes and variables, a match holds at most {} entities",
            rules.max_entities()
        )
    });
    let commanders = setup.players.iter().map(|player| &player.commander);
    for Blueprint { effects, .. } in commanders.chain(setup.placements.iter().map(|p| &p.blueprint))
    {
        effects.iter().for_each(|&effect| checker.caller_values(effect, &[]));
    }
    for (id, _) in rules.names().controllers.iter() {
        checker.culprit = Culprit::Controller(id);
        for start in &rules.definitions.controllers[id.index()].effects {
            let given: Vec<TagId> = start.set_by_caller.iter().map(|value| value.0).collect();
            checker.caller_values(start.effect, &given);
        }
        rules.definitions.controllers[id.index()]
            .commander_effects
            .iter()
            .for_each(|&effect| checker.linked(effect));
    }
    checker.buildings();
    rules.names().effects.iter().for_each(|(id, _)| checker.effect(id));
    rules.names().abilities.iter().for_each(|(id, _)| checker.ability(id));
}

struct Checker<'a> {
    rules: &'a Rules,
    errors: &'a mut Vec<RulesError>,
    culprit: Culprit,
}

impl Checker<'_> {
    fn refuse_if(&mut self, is_wrong: bool, message: impl FnOnce() -> String) {
        if is_wrong {
            self.errors.push(RulesError { culprit: self.culprit, message: message() });
        }
    }

    fn buildings(&mut self) {
        let rules = self.rules;
        for (id, _) in rules.names().controllers.iter() {
            self.culprit = Culprit::Controller(id);
            let size = rules.definitions.controllers[id.index()].footprint;
            self.refuse_if(size.is_some_and(|size| size.contains(&0)), || {
                "a footprint is at least one cell each way".into()
            });
        }
        let mut ground = rules.terrain.clone();
        for (at, placement) in rules.setup().placements.iter().enumerate() {
            self.culprit = Culprit::Placement(at);
            let (controller, mistakes) = (placement.blueprint.controller, self.errors.len());
            let site_of = |number| rules.footprint_at(controller, placement.spot(number));
            for site in (0..placement.count).map_while(site_of) {
                let (name, centre) = (rules.names().controllers.name(controller), site.centre());
                let refuse =
                    |why: &str| format!("the {name} at [{}, {}] {why}", centre.x, centre.y);
                self.refuse_if(placement.jitter != Fx::ZERO, || {
                    refuse("has a footprint, so it cannot have jitter")
                });
                if !rules.terrain.is_area_free(site) {
                    self.refuse_if(true, || refuse("is not wholly on open ground"));
                } else if placement.enabled {
                    self.refuse_if(!ground.is_area_free(site), || refuse("overlaps a building"));
                    ground.block(site);
                }
                if self.errors.len() > mistakes {
                    break;
                }
            }
        }
    }

    fn effect(&mut self, id: EffectId) {
        self.culprit = Culprit::Effect(id);
        let effect = self.rules.effect(id);
        let def = &effect.def;
        self.refuse_if(effect.captures.len() > MAX_CAPTURES, || {
            format!("it reads more than {MAX_CAPTURES} values from its source")
        });
        self.refuse_if(def.period.is_some_and(|period| period.seconds <= Fx::ZERO), || {
            "a period must be above 0".into()
        });
        self.refuse_if(def.period.is_some() && matches!(def.lifetime, Lifetime::Instant), || {
            "an instant effect cannot have a period".into()
        });
        def.unit_effect.inspect(|&linked| self.linked(linked));
        self.refuse_if(def.max_stacks == Some(0), || "a stack limit must be at least 1".into());
        for modifier in &effect.standing {
            let mut is_impure = false;
            for_each_number(&modifier.magnitude, &mut |num| {
                is_impure |= matches!(num, Num::RandomInt(_) | Num::Native(..) | Num::Matrix(..));
            });
            self.refuse_if(is_impure, || {
                "a lasting modifier follows the target's attributes, so it cannot pass them to a \
                 roll, a matrix or a native calculator"
                    .into()
            });
        }
    }

    fn ability(&mut self, id: AbilityId) {
        self.culprit = Culprit::Ability(id, None);
        let (def, ability) = (self.rules.ability_def(id), self.rules.ability(id));
        let name = |effect| self.rules.names().effects.name(effect);
        self.refuse_if(ability.slots > Slot::LIMIT, || {
            format!("its variables take more than {} slots", Slot::LIMIT)
        });
        let is_gated = def.cost.is_some() || def.cooldown.is_some() || def.condition.is_some();
        self.refuse_if(def.passive && is_gated, || {
            "a passive ability cannot have a cost, a cooldown or a condition".into()
        });
        self.refuse_if(ability.owned.has_any(&def.interrupted_by_tags), || {
            "it owns a tag that interrupts it".into()
        });

        if let Some(cost) = def.cost {
            self.refuse_if(
                !matches!(self.rules.effect(cost).def.lifetime, Lifetime::Instant),
                || format!("its cost, {}, must be an instant effect", name(cost)),
            );
            self.refuse_if(self.rules.effect(cost).def.area.is_some(), || {
                format!("its cost, {}, cannot have an area", name(cost))
            });
            self.caller_values(cost, &[]);
        }
        if let Some(cooldown) = def.cooldown {
            let def = &self.rules.effect(cooldown).def;
            let blocks = !matches!(def.lifetime, Lifetime::Instant) && !def.granted_tags.is_empty();
            self.refuse_if(!blocks, || {
                format!("its cooldown, {}, must last and grant a tag", name(cooldown))
            });
            self.caller_values(cooldown, &[]);
        }
        for (task, step) in ability.program.steps.iter().enumerate() {
            let Some(apply) = step.op.effect_task() else { continue };
            self.culprit = Culprit::Ability(id, Some(task));
            let given: Vec<TagId> = apply.set_by_caller.iter().map(|value| value.0).collect();
            self.caller_values(apply.effect, &given);
            let area = self.rules.effect(apply.effect).def.area.as_ref();
            let is_blast = |area: &Query| {
                matches!(
                    area,
                    Query {
                        around: Place::Variable(Slot::POINT),
                        shape: Shape::Circle(_),
                        condition: None,
                        ..
                    }
                )
            };
            self.refuse_if(apply.projectile.is_some() && !area.is_none_or(is_blast), || {
                format!(
                    "to fly, {} needs no area, or a plain sphere around its point",
                    name(apply.effect)
                )
            });
            let has_area = area.is_some();
            self.refuse_if(matches!(apply.to, Recipients::At(_)) && !has_area, || {
                format!("{} has no area, so it cannot be applied at a point", name(apply.effect))
            });
        }
    }

    /// An effect that comes and goes with something else.
    fn linked(&mut self, id: EffectId) {
        let def = &self.rules.effect(id).def;
        let is_plain = matches!(def.lifetime, Lifetime::Infinite) && def.policy != Policy::Sequence;
        self.refuse_if(!is_plain || def.area.is_some() || def.max_stacks.is_some(), || {
            let name = self.rules.names().effects.name(id);
            format!("{name} must be Infinite, with no area, no stack limit and no sequence")
        });
        self.caller_values(id, &[]);
    }

    fn caller_values(&mut self, effect: EffectId, given: &[TagId]) {
        let names = self.rules.names();
        for &tag in &self.rules.effect(effect).caller_tags {
            self.refuse_if(!given.contains(&tag), || {
                let (effect, tag) = (names.effects.name(effect), names.tags.name(tag));
                format!("{effect} needs a SetByCaller value for {tag}")
            });
        }
    }
}
