//! Attributes, and the sets that give them their default values.
//!
//! An attribute is one thing in every set that lists it: the last pack to define it gives its
//! limits, and each set gives its own default.

use std::collections::BTreeMap;

use tercio_sim::Fx;
use tercio_sim::rules::{AttributeDef, AttributeId, Bound, Id};

use super::Compiler;
use crate::library::{Entry, Library};
use crate::limits::MAX_CHAIN;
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
        for (name, _) in self.documents(Kind::AttributeSet) {
            self.attribute_set(name, &mut Vec::new());
        }
        compiled
    }

    /// A mapping from attributes to numbers, in id order.
    pub(super) fn values(&mut self, node: &'a Node) -> Vec<(AttributeId, Fx)> {
        let entries = node.entries().filter_map(|(_, key, value)| self.id(key).zip(value.number()));
        let mut values: Vec<_> = entries.collect();
        values.sort_unstable();
        values
    }

    /// Whether following `link` to `name` would come round, or go too deep.
    pub(super) fn is_endless(&mut self, chain: &[&str], name: &str, link: &Node) -> bool {
        if chain.contains(&name) {
            self.error(link.at, format!("this goes in a circle: {} -> {name}", chain.join(" -> ")));
        } else if chain.len() >= MAX_CHAIN {
            self.error(link.at, format!("this chain is more than {MAX_CHAIN} long"));
        }
        chain.contains(&name) || chain.len() >= MAX_CHAIN
    }

    fn bound(&mut self, node: &'a Node) -> Option<Bound> {
        node.number().map(Bound::Number).or_else(|| self.id(node).map(Bound::Attribute))
    }

    fn attribute_set(&mut self, name: &'a str, chain: &mut Vec<&'a str>) {
        if self.sets.defaults.contains_key(name) {
            return;
        }
        let set = self.library.all(Kind::AttributeSet)[name];
        let (mut values, mut own) = (Values::new(), Values::new());
        chain.push(name);
        for link in set.node["Dependencies"].items() {
            let Some((other, _)) = self.document(Kind::AttributeSet, link) else { continue };
            if !self.is_endless(chain, other, link) {
                self.attribute_set(other, chain);
                if self.spend(self.sets.defaults[other].len(), link.at).is_some() {
                    values.extend(&self.sets.defaults[other]);
                }
            }
        }
        chain.pop();
        for node in set.node["Attributes"].items() {
            let Some(id) = self.id(&node["Name"]) else { continue };
            let alone = self.library.all(Kind::Attribute).get(self.names.attributes.name(id));
            let latest =
                alone.filter(|alone| alone.layer > set.layer).map_or(node, |alone| alone.node);
            if own.insert(id, latest["DefaultBaseValue"].number().unwrap_or_default()).is_some() {
                self.error(node["Name"].at, "the set has this attribute twice");
            }
        }
        values.extend(own);
        self.sets.defaults.insert(name, values);
    }
}
