//! A scene's placements, and what they change of a controller.

use tercio_sim::rules::{Blueprint, ControllerId, Id, MAX_ENTITIES, Placement, TagId};
use tercio_sim::{Fx, Map};

use super::Compiler;
use super::controllers::Controllers;
use super::effects::granting;
use crate::yaml::Node;

impl<'a> Compiler<'a> {
    pub(super) fn placement(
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
