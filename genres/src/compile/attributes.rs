//! Attributes, and the sets that give them their default values.
//!
//! An attribute is one thing in every set that lists it: the last pack to define it gives its
//! limits, and each set gives its own default.

use std::collections::BTreeMap;

use tercio_sim::Fx;
use tercio_sim::rules::{AttributeDef, AttributeId, Bound, Id};

use super::Compiler;
use crate::library::{Entry, Library};
use crate::mistake::At;
use crate::schema::Kind;
use crate::yaml::Node;

pub(super) type Values = BTreeMap<AttributeId, Fx>;

#[derive(Default)]
pub(super) struct AttributeSets<'a> {
    /// The defaults of each set, with those of its dependencies.
    pub defaults: BTreeMap<&'a str, Values>,
    /// What every controller has.
    pub unit_defaults: Values,
    /// Every default that some set gives to `AttackRange`.
    pub attack_ranges: Vec<Fx>,
}

/// Every definition of an attribute, in a set or alone.
pub(super) fn definitions<'a>(library: &Library<'a>) -> impl Iterator<Item = Entry<'a>> {
    let in_sets = library.all(Kind::AttributeSet).values().flat_map(|set| {
        set.node["Attributes"].items().iter().map(|node| Entry { node, layer: set.layer })
    });
    in_sets.chain(library.all(Kind::Attribute).values().copied())
}

impl<'a> Compiler<'a> {
    pub(super) fn attributes(&mut self) -> Vec<AttributeDef> {
        let mut compiled = vec![AttributeDef::default(); self.names.attributes.len()];
        let mut layers = vec![None; compiled.len()];
        self.places.attributes = vec![At::default(); compiled.len()];
        let mut entries: Vec<_> = definitions(self.library).collect();
        entries.sort_by_key(|entry| entry.layer);
        for Entry { node, layer } in entries {
            let Some(id) = self.id::<AttributeId>(&node["Name"]) else { continue };
            let [min, max] = ["Min", "Max"].map(|key| self.bound(&node["Clamping"][key]));
            let is_private = node["ReplicationMode"].text().is_some_and(|mode| mode != "All");
            let definition = AttributeDef { min, max, is_private, commander_pays: false };
            if layers[id.index()].replace(layer) == Some(layer)
                && (compiled[id.index()].min, compiled[id.index()].max) != (min, max)
            {
                let first = self.log.place(self.places.attributes[id.index()]);
                self.error(node.at, format!("this attribute has another `Clamping` at {first}"));
            }
            compiled[id.index()] = definition;
            self.places.attributes[id.index()] = node.at;
            if node["Name"].text() == Some("AttackRange") {
                self.sets.attack_ranges.extend(node["DefaultBaseValue"].number());
            }
        }
        self.sets.attack_ranges.sort_unstable();

        let paid = self.library.setting("CommanderPays");
        for node in paid.node.items() {
            // `core` lists attributes that only some games have.
            let id = if paid.layer == 0 {
                self.names.attributes.id(&node.string()).ok()
            } else {
                self.id(node)
            };
            id.into_iter().for_each(|id| compiled[id.index()].commander_pays = true);
        }
        self.sets.unit_defaults =
            self.values(self.library.setting("UnitDefaults").node).into_iter().collect();
        self.attribute_sets();
        compiled
    }

    /// A mapping from attributes to numbers, in id order.
    pub(super) fn values(&mut self, node: &'a Node) -> Vec<(AttributeId, Fx)> {
        let entries = node.entries().filter_map(|(_, key, value)| self.id(key).zip(value.number()));
        let mut values: Vec<_> = entries.collect();
        values.sort_unstable();
        values
    }

    fn bound(&mut self, node: &'a Node) -> Option<Bound> {
        if let Some(number) = node.number() {
            return Some(Bound::Number(number));
        }
        let is_numeral =
            |text: &str| text.starts_with(|first| matches!(first, '0'..='9' | '-' | '+' | '.'));
        if node
            .text()
            .is_some_and(|text| is_numeral(text) && self.names.attributes.id(text).is_err())
        {
            return self.fail(node.at, "a limit is an attribute, or a number within ±2147483647");
        }
        self.id(node).map(Bound::Attribute)
    }

    fn attribute_sets(&mut self) {
        let sets = self.library.all(Kind::AttributeSet);
        let own: BTreeMap<_, _> =
            sets.iter().map(|(&name, &set)| (name, self.own_defaults(set))).collect();
        for (&name, set) in sets {
            let mut values = Values::new();
            for (part, _) in self.ancestry(Kind::AttributeSet, name) {
                if self.spend(own[part].len(), set.node.at).is_some() {
                    values.extend(&own[part]);
                }
            }
            self.sets.defaults.insert(name, values);
        }
    }

    /// A set's defaults, without those of its dependencies.
    fn own_defaults(&mut self, set: Entry<'a>) -> Values {
        let mut own = Values::new();
        for node in set.node["Attributes"].items() {
            let Some(id) = self.id(&node["Name"]) else { continue };
            let alone = self.library.all(Kind::Attribute).get(self.names.attributes.name(id));
            let latest =
                alone.filter(|alone| alone.layer > set.layer).map_or(node, |alone| alone.node);
            if own.insert(id, latest["DefaultBaseValue"].number().unwrap_or_default()).is_some() {
                self.error(node["Name"].at, "the set has this attribute twice");
            }
        }
        own
    }
}
