//! Effects, authored and generated.

use std::collections::BTreeSet;

use tercio_sim::Fx;
use tercio_sim::rules::{EffectDef, EffectId, Filter, Grant, Lifetime, MAX_DEFINITIONS, Modifier};
use tercio_sim::rules::{Operation, Period, Policy, Relations, TagId};

use super::scope::{Context, Scope};
use super::{Compiler, names};
use crate::library::Library;
use crate::mistake::At;
use crate::schema::Kind;
use crate::yaml::Node;

/// The names of all channels, sorted.
pub(super) fn channels<'a>(library: &Library<'a>) -> Vec<&'a str> {
    let modifiers = library.all(Kind::Effect).values().flat_map(|e| e.node["Modifiers"].items());
    let names: BTreeSet<_> = modifiers.filter_map(|modifier| modifier["Channel"].text()).collect();
    names.into_iter().collect()
}

/// An effect that grants these tags until it is removed.
pub(super) fn granting(granted_tags: Vec<TagId>) -> EffectDef {
    EffectDef { lifetime: Lifetime::Infinite, granted_tags, ..EffectDef::default() }
}

impl<'a> Compiler<'a> {
    pub(super) fn effects(&mut self) {
        for (_, document) in self.documents(Kind::Effect) {
            let effect = self.effect(document);
            self.effects.push(effect);
            self.places.effects.push(document.at);
        }
    }

    /// An effect that no document defines. Those with one `purpose` are one effect.
    pub(super) fn generated_effect(
        &mut self,
        purpose: &str,
        effect: EffectDef,
        at: At,
    ) -> Option<EffectId> {
        let name = format!("({purpose})");
        if let Ok(id) = self.names.effects.id(&name) {
            return Some(id);
        } else if self.effects.len() >= MAX_DEFINITIONS {
            return self.fail(at, names::too_many::<EffectId>(MAX_DEFINITIONS));
        }
        self.effects.push(effect);
        self.places.effects.push(at);
        Some(self.names.effects.intern(&name))
    }

    pub(super) fn modifier(&mut self, node: &'a Node) -> Option<Modifier> {
        let (attribute, magnitude) =
            (self.id(&node["Attribute"]), self.magnitude(&node["Magnitude"]));
        let operation = match node["Operation"].text()? {
            "Add" => Operation::Add,
            "AddPost" => Operation::AddPost,
            "Multiply" => Operation::Multiply,
            _ => Operation::Override,
        };
        let channel =
            node["Channel"].text().and_then(|name| self.channels.binary_search(&name).ok());
        if channel.is_some_and(|channel| channel >= MAX_DEFINITIONS) {
            self.error(node.at, format!("the packs have more than {MAX_DEFINITIONS} channels"));
        }
        let channel = channel.map(|channel| channel as u16);
        Some(Modifier { attribute: attribute?, operation, magnitude: magnitude?, channel })
    }

    pub(super) fn grant(&mut self, node: &'a Node) -> Option<Grant> {
        let (ability, input) = (self.id(&node["AbilityClass"]), self.id(&node["InputID"]));
        Some(Grant {
            ability: ability?,
            level: self.resolve(&node["Level"]).whole().unwrap_or(1),
            input,
        })
    }

    fn effect(&mut self, node: &'a Node) -> EffectDef {
        self.scope = Scope::new(Context::Area);
        let area = self.area(&node["Area"]);
        self.scope = Scope::new(Context::Effect);
        let (mut granted_abilities, mut permanent_abilities) = (Vec::new(), Vec::new());
        for grant in node["GrantedAbilities"].items() {
            let stays = grant["RemoveOnEffectRemoval"].flag() == Some(false);
            let list = if stays { &mut permanent_abilities } else { &mut granted_abilities };
            list.extend(self.grant(grant));
        }
        let period = &node["Period"];
        EffectDef {
            lifetime: match node["DurationPolicy"].text() {
                Some("HasDuration") => {
                    Lifetime::Timed(self.magnitude(&node["Duration"]).unwrap_or(Fx::ONE.into()))
                }
                Some("Infinite") => Lifetime::Infinite,
                _ => Lifetime::Instant,
            },
            period: period["Period"].number().map(|seconds| Period {
                seconds,
                on_application: period["ExecuteOnApplication"].flag().unwrap_or(false),
            }),
            policy: match node["ExecutionPolicy"].text() {
                Some("RunInSequence") => Policy::Sequence,
                Some("RunInMerge") => Policy::Merge,
                _ => Policy::Parallel,
            },
            max_stacks: node["MaxStacks"].whole(),
            priority: node["Priority"].whole().unwrap_or(0),
            modifiers: node["Modifiers"]
                .items()
                .iter()
                .filter_map(|item| self.modifier(item))
                .collect(),
            executions: node["Executions"]
                .items()
                .iter()
                .filter_map(|item| self.execution(item))
                .collect(),
            tags: self.ids(&node["EffectTags"]),
            granted_tags: self.ids(&node["GrantedTags"]),
            granted_abilities,
            permanent_abilities,
            application: Filter {
                require: self.ids(&node["ApplicationRequiredTags"]),
                exclude: self.ids(&node["ApplicationBlockedTags"]),
                relations: Relations::ANY,
            },
            ongoing_tags: self.ids(&node["OngoingRequiredTags"]),
            area,
            unit_effect: self.id(&node["UnitEffect"]),
            cues: self.ids(&node["GameplayCues"]),
            expiry_event: self.id(&node["ExpiryEvent"]),
        }
    }
}
