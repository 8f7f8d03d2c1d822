//! A scene's placements, and what they change of a controller.

use tercio_sim::rules::{
    Blueprint, ControllerDef, ControllerId, Id, MAX_ENTITIES, Placement, TagId,
};
use tercio_sim::{Fx, Map};

use super::Compiler;
use super::controllers::Controllers;
use super::effects::granting;
use super::setup::Lineage;
use crate::limits::MAX_STARTING_BURDEN;
use crate::schema::Kind;
use crate::yaml::Node;

impl<'a> Compiler<'a> {
    /// `commanders` of the match's entities are taken.
    pub(super) fn placements(
        &mut self,
        lineage: &Lineage<'a>,
        map: Option<&Map>,
        controllers: &Controllers,
        commanders: usize,
    ) -> Vec<Placement> {
        self.refuse_repeats(lineage.all("Placements"), "InstanceId");
        let burdens = self.burdens(controllers);
        let (mut placements, mut entities, mut burden) = (Vec::new(), commanders, 0);
        for node in lineage.all("Placements") {
            let Some(placement) = self.placement(node, map, controllers) else { continue };
            let Blueprint { controller, effects, .. } = &placement.blueprint;
            entities += placement.count as usize;
            burden +=
                u64::from(placement.count) * (burdens[controller.index()] + effects.len()) as u64;
            if entities > MAX_ENTITIES {
                self.error(node.at, format!("a match holds at most {MAX_ENTITIES} entities"));
                break;
            } else if burden > MAX_STARTING_BURDEN {
                let what = "effects and passive abilities";
                self.error(
                    node.at,
                    format!("the units start with more than {MAX_STARTING_BURDEN} {what} in all"),
                );
                break;
            }
            self.places.placements.push(node.at);
            placements.push(placement);
        }
        placements
    }

    /// How many effects and passive abilities a unit of each controller starts with.
    fn burdens(&self, controllers: &Controllers) -> Vec<usize> {
        let abilities = self.documents(Kind::Ability);
        let is_passive: Vec<_> =
            abilities.map(|(_, node)| node["Passive"].flag() == Some(true)).collect();
        let burden = |own: &ControllerDef| {
            let passives = own.abilities.iter().filter(|grant| is_passive[grant.ability.index()]);
            own.effects.len() + own.commander_effects.len() + passives.count()
        };
        controllers.definitions.iter().map(burden).collect()
    }

    fn placement(
        &mut self,
        node: &'a Node,
        map: Option<&Map>,
        controllers: &Controllers,
    ) -> Option<Placement> {
        let (player, controller) =
            (self.id(&node["Player"]), self.id::<ControllerId>(&node["Controller"])?);
        let side = |key| node[key].whole().filter(|n| (1..=MAX_ENTITIES as u32).contains(n));
        let count = side("Count").unwrap_or(1);
        let placement = Placement {
            instance_id: node["InstanceId"].text().map(str::to_owned),
            blueprint: self.blueprint(node, controller, controllers),
            player,
            position: node["Position"].point().unwrap_or_default(),
            count,
            columns: side("Columns").unwrap_or((count - 1).isqrt() + 1),
            spacing: node["Spacing"].number().unwrap_or(Fx::ONE),
            jitter: node["Jitter"].number().unwrap_or_default(),
            enabled: node["Enabled"].flag().unwrap_or(controllers.enabled[controller.index()]),
        };
        let corners =
            [0, placement.columns.min(count) - 1, count - 1].map(|unit| placement.spot(unit));
        if let Some(map) = map
            && let Some(off) = corners.into_iter().find(|&corner| !map.contains(corner))
        {
            let (x, y, width, height) = (off.x.snap(), off.y.snap(), map.width(), map.height());
            let at = node["Position"].given().unwrap_or(node).at;
            self.error(at, format!("a unit at [{x}, {y}] is off the {width} x {height} map"));
        }
        Some(placement)
    }

    pub(super) fn blueprint(
        &mut self,
        node: &'a Node,
        controller: ControllerId,
        controllers: &Controllers,
    ) -> Blueprint {
        let mut blueprint = self.changes(node, controller, controllers);
        let mut tags: Vec<TagId> = self.ids(&node["StartupTags"]);
        tags.retain(|&tag| self.names.tags.name(tag) != "State.Alive");
        if !tags.is_empty() {
            tags.sort_unstable();
            let names: Vec<_> = tags.iter().map(|&tag| self.names.tags.name(tag)).collect();
            let purpose = format!("startup tags {}", names.join(", "));
            let effect = self.generated_effect(&purpose, granting(tags), node["StartupTags"].at);
            blueprint.effects.splice(..0, effect);
        }
        blueprint
    }

    /// A blueprint without its `StartupTags`.
    pub(super) fn changes(
        &mut self,
        node: &'a Node,
        controller: ControllerId,
        controllers: &Controllers,
    ) -> Blueprint {
        let own = &controllers.definitions[controller.index()].attributes;
        for (name, key, _) in node["AttributeOverrides"].entries() {
            let lacks = |id| own.binary_search_by_key(&id, |&(own, _)| own).is_err();
            if self.names.attributes.id(name).is_ok_and(lacks) {
                let controller = self.names.controllers.name(controller);
                self.error(
                    key.at,
                    format!("the controller `{controller}` has no attribute `{name}`"),
                );
            }
        }
        let overrides = self.values(&node["AttributeOverrides"]);
        Blueprint { controller, overrides, effects: self.ids(&node["StartupEffects"]) }
    }
}
