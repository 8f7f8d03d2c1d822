//! Controllers, and what they inherit.

use std::collections::{BTreeMap, BTreeSet};

use tercio_sim::rules::{
    AttributeId, ControllerDef, ControllerId, EffectId, Grant, Id, StartingEffect, TagId,
};
use tercio_sim::{Fx, MAX_EFFECTS_PER_ENTITY};

use super::attributes::Values;
use super::scope::Scope;
use super::{Compiler, display};
use crate::RecordedValue;
use crate::limits::MAX_EXPANSION;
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

/// What one controller adds to its parents, or what it comes to with them.
#[derive(Default)]
struct Heritage {
    /// Those of its sets.
    defaults: Values,
    /// The Base values that it states.
    bases: Values,
    tags: BTreeSet<TagId>,
    abilities: Vec<Grant>,
    effects: Vec<StartingEffect>,
    commander_effects: Vec<EffectId>,
    action_sets: BTreeSet<usize>,
    enabled: Option<bool>,
    commander: Option<ControllerId>,
    footprint: Option<[u8; 2]>,
}

impl<'a> Compiler<'a> {
    pub(super) fn controllers(&mut self) -> Controllers {
        self.scope = Scope::default();
        let action_sets: Vec<_> = self.library.all(Kind::ActionSet).keys().copied().collect();
        let parts: BTreeMap<_, _> = (self.documents(Kind::Controller))
            .map(|(name, document)| (name, self.own_part(document, &action_sets)))
            .collect();
        let mut controllers = Controllers::default();
        for (number, (name, document)) in self.documents(Kind::Controller).enumerate() {
            let mut own = Heritage::default();
            for (part, _) in self.ancestry(Kind::Controller, name) {
                if self.spend(own.abilities.len() + parts[part].size(), document.at).is_some() {
                    own.absorb(&parts[part]);
                }
            }
            if own.effects.len() > MAX_EFFECTS_PER_ENTITY as usize {
                self.error(
                    document.at,
                    format!("a unit has at most {MAX_EFFECTS_PER_ENTITY} effects"),
                );
            }
            // A saved controller lists every tag that it has, whatever gave it.
            let granted = own
                .effects
                .iter()
                .flat_map(|start| &self.effects[start.effect.index()].granted_tags);
            let granted: Vec<_> =
                granted.take(MAX_EXPANSION.saturating_sub(self.expansion)).copied().collect();
            self.spend(granted.len() + self.sets.unit_defaults.len(), document.at);
            for tag in granted.into_iter().chain(self.names.tags.id("State.Alive")) {
                own.tags.remove(&tag);
            }
            let mut attributes = self.sets.unit_defaults.clone();
            attributes.extend(own.defaults);
            let controller = ControllerId::from_index(number);
            controllers.recorded.extend(self.recorded_values(controller, document, &attributes));
            attributes.extend(own.bases);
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

    fn own_part(&mut self, document: &'a Node, action_sets: &[&str]) -> Heritage {
        let mut added = Heritage { enabled: document["bIsActive"].flag(), ..Heritage::default() };
        for set in document["AttributeSets"].items() {
            self.set_values(set, &mut added);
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
            added.action_sets.extend(set.and_then(|(set, _)| action_sets.binary_search(&set).ok()));
        }
        added
    }

    /// One entry of `AttributeSets`.
    fn set_values(&mut self, node: &'a Node, own: &mut Heritage) -> Option<()> {
        let (set, _) = self.document(Kind::AttributeSet, &node["Name"])?;
        self.spend(self.sets.defaults[set].len(), node.at)?;
        own.add_defaults(&self.sets.defaults[set]);
        for entry in node["Attributes"].items() {
            let Some(attribute) = self.id::<AttributeId>(&entry["Name"]) else { continue };
            let alone = self.library.get(Kind::Attribute, self.names.attributes.name(attribute));
            if let Some(default) = alone.and_then(|alone| alone["DefaultBaseValue"].number()) {
                own.defaults.entry(attribute).or_insert(default);
            }
            own.bases.extend(entry["BaseValue"].number().map(|base| (attribute, base)));
        }
        Some(())
    }

    /// A controller's `CurrentValue`s. Each attribute that it lists must be one that it `has`.
    fn recorded_values(
        &mut self,
        controller: ControllerId,
        document: &'a Node,
        has: &Values,
    ) -> Vec<RecordedValue> {
        let mut recorded = Vec::new();
        for node in document["AttributeSets"].items() {
            let Some((set, _)) = self.document(Kind::AttributeSet, &node["Name"]) else { continue };
            for entry in node["Attributes"].items() {
                let Some(attribute) = self.id::<AttributeId>(&entry["Name"]) else { continue };
                // Past the limit, what it inherits is not known.
                if !has.contains_key(&attribute) && self.expansion <= MAX_EXPANSION {
                    self.error(
                        entry["Name"].at,
                        format!("the set `{set}` does not have this attribute"),
                    );
                }
                let current = entry["CurrentValue"].number();
                recorded.extend(current.map(|current| RecordedValue {
                    controller,
                    attribute,
                    current,
                }));
            }
        }
        recorded
    }

    fn starting_effect(&mut self, node: &'a Node) -> Option<StartingEffect> {
        let values = node["SetByCallerMagnitudes"].entries();
        let mut set_by_caller: Vec<_> =
            values.filter_map(|(_, tag, value)| self.id(tag).zip(value.number())).collect();
        set_by_caller.sort_unstable();
        let seconds = |key| node[key].number().filter(|&seconds| seconds >= Fx::ZERO);
        Some(StartingEffect {
            captured: self.values(&node["CapturedAttributes"]),
            effect: self.id(&node["EffectClass"])?,
            level: node["Level"].whole().unwrap_or(1),
            remaining_seconds: seconds("RemainingDuration").or(seconds("Duration")),
            period_elapsed_seconds: node["PeriodicState"]["PeriodElapsed"]
                .number()
                .unwrap_or_default(),
            set_by_caller,
        })
    }
}

impl Heritage {
    /// Adds `later`, whose values and grants win. An effect that is there already comes again.
    fn absorb(&mut self, later: &Self) {
        let regranted: BTreeSet<_> = later.abilities.iter().map(|grant| grant.ability).collect();
        self.abilities.retain(|grant| !regranted.contains(&grant.ability));
        self.abilities.extend(&later.abilities);
        self.add_defaults(&later.defaults);
        self.bases.extend(&later.bases);
        self.tags.extend(&later.tags);
        self.effects.extend_from_slice(&later.effects);
        self.commander_effects.extend(&later.commander_effects);
        self.action_sets.extend(&later.action_sets);
        self.footprint = later.footprint.or(self.footprint);
        self.commander = later.commander.or(self.commander);
        self.enabled = later.enabled.or(self.enabled);
    }

    /// The first set to bring an attribute gives its default.
    fn add_defaults(&mut self, defaults: &Values) {
        for (&attribute, &default) in defaults {
            self.defaults.entry(attribute).or_insert(default);
        }
    }

    fn size(&self) -> usize {
        let values = self.defaults.len() + self.bases.len();
        let lists = values + self.tags.len() + self.abilities.len() + self.action_sets.len();
        lists + self.commander_effects.len() + self.effects.iter().map(size).sum::<usize>()
    }
}

fn size(effect: &StartingEffect) -> usize {
    1 + effect.captured.len() + effect.set_by_caller.len()
}
