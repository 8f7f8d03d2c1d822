//! Controllers, and what they inherit.

use std::collections::{BTreeMap, BTreeSet};

use tercio_sim::Fx;
use tercio_sim::rules::{
    AttributeId, ControllerDef, ControllerId, EffectId, Grant, Id, StartingEffect, TagId,
};

use super::attributes::Values;
use super::scope::Scope;
use super::{Compiler, display};
use crate::RecordedValue;
use crate::schema::Kind;
use crate::yaml::Node;

#[derive(Default)]
pub(super) struct Controllers {
    pub definitions: Vec<ControllerDef>,
    /// Whether each one's placements start awake.
    pub enabled: Vec<bool>,
    /// The commander that each one's owner gets by default.
    pub commanders: Vec<Option<ControllerId>>,
    pub recorded: Vec<RecordedValue>,
}

/// What a controller hands down.
#[derive(Clone, Default)]
struct Heritage {
    attributes: Values,
    tags: BTreeSet<TagId>,
    abilities: Vec<Grant>,
    effects: Vec<StartingEffect>,
    commander_effects: Vec<EffectId>,
    action_sets: BTreeSet<usize>,
    enabled: Option<bool>,
    commander: Option<ControllerId>,
    footprint: Option<[u8; 2]>,
}

#[derive(Default)]
struct Family<'a> {
    done: BTreeMap<&'a str, Heritage>,
    chain: Vec<&'a str>,
    action_sets: Vec<&'a str>,
    recorded: Vec<RecordedValue>,
}

impl<'a> Compiler<'a> {
    pub(super) fn controllers(&mut self) -> Controllers {
        self.scope = Scope::default();
        let action_sets = self.library.all(Kind::ActionSet).keys().copied().collect();
        let mut family = Family { action_sets, ..Family::default() };
        for (name, document) in self.documents(Kind::Controller) {
            self.inherit(name, document, &mut family);
        }
        let mut controllers = Controllers { recorded: family.recorded, ..Controllers::default() };
        for ((name, document), mut own) in
            self.documents(Kind::Controller).zip(family.done.into_values())
        {
            // A saved controller lists every tag that it has, whatever gave it.
            let granted = own
                .effects
                .iter()
                .flat_map(|start| &self.effects[start.effect.index()].granted_tags);
            let granted: Vec<_> = granted
                .take(crate::limits::MAX_EXPANSION.saturating_sub(self.expansion))
                .copied()
                .collect();
            self.spend(granted.len() + self.sets.unit_defaults.len(), document.at);
            for tag in granted.into_iter().chain(self.names.tags.id("State.Alive")) {
                own.tags.remove(&tag);
            }
            let mut attributes = self.sets.unit_defaults.clone();
            attributes.extend(own.attributes);
            self.places.controllers.push(document.at);
            controllers.enabled.push(own.enabled.unwrap_or(true));
            controllers.commanders.push(own.commander);
            controllers.definitions.push(ControllerDef {
                attributes: attributes.into_iter().collect(),
                tags: own.tags.into_iter().collect(),
                abilities: own.abilities,
                effects: own.effects,
                commander_effects: own.commander_effects,
                action_sets: own.action_sets.into_iter().collect(),
                footprint: own.footprint,
                display: display(document, name),
            });
        }
        controllers
    }

    fn inherit(&mut self, name: &'a str, document: &'a Node, family: &mut Family<'a>) {
        if family.done.contains_key(name) {
            return;
        }
        let mut own = Heritage::default();
        family.chain.push(name);
        for link in document["Extends"].items() {
            let Some((parent, source)) = self.document(Kind::Controller, link) else { continue };
            if !self.is_endless(&family.chain, parent, link) {
                self.inherit(parent, source, family);
                let parent = &family.done[parent];
                if self.spend(own.size() + parent.size(), link.at).is_some() {
                    own.absorb(parent.clone());
                }
            }
        }
        family.chain.pop();

        let mut added = Heritage { enabled: document["bIsActive"].flag(), ..Heritage::default() };
        for set in document["AttributeSets"].items() {
            self.set_values(name, set, &mut own.attributes, &mut family.recorded);
        }
        if let [width, height] = document["Footprint"].items() {
            added.footprint = width.whole().zip(height.whole()).map(Into::into);
        }
        added.commander = self.id(&document["DefaultCommander"]);
        added.commander_effects.extend(self.ids::<EffectId>(&document["CommanderEffects"]));
        added.tags.extend(self.ids::<TagId>(&document["OwnedTags"]));
        added.abilities.extend(
            document["GrantedAbilities"].items().iter().filter_map(|node| self.grant(node)),
        );
        for node in document["ActiveEffects"].items() {
            let stacks = node["Stacks"].whole().unwrap_or(1);
            if let Some(effect) = self.starting_effect(node)
                && self.spend(size(&effect).saturating_mul(stacks), node.at).is_some()
            {
                added.effects.extend(std::iter::repeat_n(effect, stacks));
            }
        }
        for node in document["ActiveActionSets"].items() {
            let set = self.document(Kind::ActionSet, node);
            added
                .action_sets
                .extend(set.and_then(|(set, _)| family.action_sets.binary_search(&set).ok()));
        }
        own.absorb(added);
        family.done.insert(name, own);
    }

    /// One entry of `AttributeSets`. Naming a set again keeps the values that were inherited.
    fn set_values(
        &mut self,
        controller: &str,
        node: &'a Node,
        values: &mut Values,
        recorded: &mut Vec<RecordedValue>,
    ) -> Option<()> {
        let (set, _) = self.document(Kind::AttributeSet, &node["Name"])?;
        self.spend(self.sets.defaults[set].len(), node.at)?;
        for (&attribute, &default) in &self.sets.defaults[set] {
            values.entry(attribute).or_insert(default);
        }
        let controller: ControllerId = self.names.controllers.id(controller).ok()?;
        for entry in node["Attributes"].items() {
            let Some(attribute) = self.id::<AttributeId>(&entry["Name"]) else { continue };
            let alone = self.library.get(Kind::Attribute, self.names.attributes.name(attribute));
            let default = (values.get(&attribute).copied())
                .or_else(|| alone?["DefaultBaseValue"].number())
                .or_else(|| self.sets.unit_defaults.get(&attribute).copied());
            let Some(default) = default else {
                self.error(
                    entry["Name"].at,
                    format!("the set `{set}` does not have this attribute"),
                );
                continue;
            };
            values.insert(attribute, entry["BaseValue"].number().unwrap_or(default));
            let current = entry["CurrentValue"].number();
            recorded.extend(current.map(|current| RecordedValue {
                controller,
                attribute,
                current,
            }));
        }
        Some(())
    }

    fn starting_effect(&mut self, node: &'a Node) -> Option<StartingEffect> {
        let values = node["SetByCallerMagnitudes"].entries();
        let mut set_by_caller: Vec<_> =
            values.filter_map(|(_, tag, value)| self.id(tag).zip(value.number())).collect();
        set_by_caller.sort_unstable();
        let duration = node["Duration"].number().filter(|&seconds| seconds >= Fx::ZERO);
        Some(StartingEffect {
            captured: self.values(&node["CapturedAttributes"]),
            effect: self.id(&node["EffectClass"])?,
            level: node["Level"].whole().unwrap_or(1),
            remaining_seconds: node["RemainingDuration"].number().or(duration),
            period_elapsed_seconds: node["PeriodicState"]["PeriodElapsed"]
                .number()
                .unwrap_or_default(),
            set_by_caller,
        })
    }
}

impl Heritage {
    /// Adds `later`, whose values and grants win. An effect that is there already comes again.
    fn absorb(&mut self, later: Self) {
        let regranted: BTreeSet<_> = later.abilities.iter().map(|grant| grant.ability).collect();
        self.abilities.retain(|grant| !regranted.contains(&grant.ability));
        self.abilities.extend(later.abilities);
        self.attributes.extend(later.attributes);
        self.tags.extend(later.tags);
        self.effects.extend(later.effects);
        self.commander_effects.extend(later.commander_effects);
        self.action_sets.extend(later.action_sets);
        self.footprint = later.footprint.or(self.footprint);
        self.commander = later.commander.or(self.commander);
        self.enabled = later.enabled.or(self.enabled);
    }

    fn size(&self) -> usize {
        let lists =
            self.attributes.len() + self.tags.len() + self.abilities.len() + self.action_sets.len();
        lists + self.commander_effects.len() + self.effects.iter().map(size).sum::<usize>()
    }
}

fn size(effect: &StartingEffect) -> usize {
    1 + effect.captured.len() + effect.set_by_caller.len()
}
