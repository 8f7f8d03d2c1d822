//! Abilities, apart from their tasks.

use tercio_sim::rules::{AbilityDef, Relations, TargetType};
use tercio_sim::{AbilityRef, Fx};

use super::scope::{Context, Scope};
use super::{Compiler, display};
use crate::schema::Kind;
use crate::yaml::Node;

impl<'a> Compiler<'a> {
    pub(super) fn abilities(&mut self) -> Vec<AbilityDef> {
        self.documents(Kind::Ability).map(|(name, document)| self.ability(name, document)).collect()
    }

    /// An ability's name, else a tag, else an input action.
    pub(super) fn ability_ref(&mut self, node: &'a Node) -> Option<AbilityRef> {
        let node = self.resolve(node);
        let name = node.text()?;
        self.names.ability_ref(name).or_else(|| {
            let known =
                [self.names.abilities.all(), self.names.tags.all(), self.names.inputs.all()];
            let message = self.log.unknown("ability or tag", name, known.into_iter().flatten());
            self.fail(node.at, message)
        })
    }

    fn ability(&mut self, name: &str, node: &'a Node) -> AbilityDef {
        let tags = &node["Tags"];
        let target_type = match node["TargetType"].text() {
            Some("None") => TargetType::None,
            Some("Point") => TargetType::Point,
            Some("Entity") => TargetType::Entity,
            Some("PointOrEntity") => TargetType::PointOrEntity,
            _ => TargetType::Any,
        };
        self.scope = Scope::new(Context::Ability);
        self.scope.has_target = target_type == TargetType::Entity;
        self.scope.is_attack =
            tags["AbilityTags"].items().iter().filter_map(Node::text).any(|tag| {
                tag.strip_prefix("Ability.Type.Attack")
                    .is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
            });
        let ability = AbilityDef {
            tags: self.ids(&tags["AbilityTags"]),
            required_tags: self.ids(&tags["ActivationRequiredTags"]),
            commander_tags: self.ids(&tags["CommanderRequiredTags"]),
            blocked_tags: self.ids(&tags["ActivationBlockedTags"]),
            interrupted_by_tags: self.ids(&tags["BlockedByTags"]),
            owned_tags: self.ids(&tags["ActivationOwnedTags"]),
            blocks_abilities: self.ids(&tags["BlockAbilitiesWithTags"]),
            cancels_abilities: self.ids(&tags["CancelAbilitiesWithTags"]),
            cost: self.id(&node["Cost"]),
            cooldown: self.id(&node["Cooldown"]),
            refundable: node["Refundable"].flag().unwrap_or(false),
            always_queued: node["AlwaysQueued"].flag().unwrap_or(false),
            condition: self.read(&node["Condition"]),
            target_type,
            target_filter: self.filter(&node["TargetFilter"], Relations::ANY),
            max_range: node["MaxRange"].number().filter(|&range| range > Fx::ZERO),
            keeps_formation: node["KeepFormation"].flag().unwrap_or(false),
            passive: node["Passive"].flag().unwrap_or(false),
            tasks: self.tasks(&node["Tasks"]),
            on_cancel: self.tasks(&node["OnCancel"]),
            on_end: self.tasks(&node["OnEnd"]),
            variables: std::mem::take(&mut self.scope.variables),
            display: display(node, name),
        };
        self.places.abilities.push((node.at, std::mem::take(&mut self.scope.task_places)));
        ability
    }
}
