//! All that may be told of the selection.

use std::collections::BTreeMap;

use serde_json::{Value, json};
use tercio_genres::view::decimal;
use tercio_sim::rules::{AbilityId, AttributeId, Id, Operation, TargetType};
use tercio_sim::{ActiveEffect, ActiveModifier, Entity, Fx, QueuedOrder, RunningTask, Target};

use crate::lens::UnitId;
use crate::{Lens, point};

/// Each list of one unit's is cut short here.
const MAX_LISTED: usize = 200;

/// The selection by kind, and its first unit in full but for the `hidden` attributes.
pub fn describe(lens: Lens, selection: &[Entity], hidden: &[AttributeId]) -> Option<Value> {
    let seen = || selection.iter().copied().filter(|&it| lens.world.is_active(it) && lens.sees(it));
    let mut kinds = BTreeMap::new();
    for unit in seen() {
        *kinds.entry(lens.world.controller_of(unit)).or_insert(0) += 1;
    }
    let kinds: Value =
        kinds.iter().map(|(kind, count)| json!({"kind": kind, "count": count})).collect();
    Some(json!({"kinds": kinds, "unit": Inspector { lens, unit: seen().next()? }.describe(hidden)}))
}

#[derive(Clone, Copy)]
struct Inspector<'a> {
    lens: Lens<'a>,
    unit: Entity,
}

impl Inspector<'_> {
    fn describe(self, hidden: &[AttributeId]) -> Value {
        let (Self { lens, unit }, world) = (self, self.lens.world);
        let (names, kind) = (world.rules().names(), world.controller_of(unit).unwrap_or_default());
        let mut tags: Vec<_> = world.tags(unit).map(|tag| names.tags.name(tag)).collect();
        tags.sort_unstable();
        let is_shown = |id| !hidden.contains(&id) && lens.attribute(unit, id).is_some();
        let shown = world.attributes(unit).filter(|&(id, _)| is_shown(id));
        let plans = lens.is_privy_to(unit).then(|| {
            json!({
                "running": listed(world.running_tasks(unit).map(|task| self.task(task))),
                "queue": listed(world.queued_orders(unit).map(|order| self.order(order))),
                "passengers": listed(world.passengers(unit).map(|it| lens.name_of(it).into())),
            })
        });
        json!({
            "id": UnitId::of(unit),
            "handle": unit.to_string(),
            "kind": kind,
            "description": world.rules().definitions().controllers[kind.index()].display.description,
            "owner": world.player_of(unit),
            "at": world.position(unit).map(point),
            "attributes": listed(shown.map(|(id, value)| self.attribute(id, value))),
            "tags": tags,
            "effects": listed(world.effects(unit).map(|effect| self.effect(effect))),
            "plans": plans,
        })
    }

    fn attribute(self, id: AttributeId, value: Fx) -> Value {
        let (world, names) = (self.lens.world, self.lens.world.rules().names());
        let modifier = |it: ActiveModifier| {
            let magnitude = decimal(it.magnitude);
            let change = match it.operation {
                Operation::Add => format!("{magnitude:+}"),
                Operation::AddPost => format!("{magnitude:+} last"),
                Operation::Multiply => format!("{:+}%", it.magnitude.to_millionths() as f64 / 1e4),
                Operation::Override => format!("= {magnitude}"),
            };
            json!({"effect": names.effects.name(it.effect), "change": change})
        };
        json!({
            "name": names.attributes.name(id),
            "value": decimal(value),
            "base": world.base(self.unit, id).map(decimal),
            "modifiers": listed(world.modifiers(self.unit).filter(|it| it.attribute == id).map(modifier)),
        })
    }

    fn effect(self, effect: ActiveEffect) -> Value {
        json!({
            "name": self.lens.world.rules().names().effects.name(effect.effect),
            "stacks": effect.stacks,
            "source": self.lens.name_of(effect.source).filter(|_| effect.source != self.unit),
            "seconds": effect.ends.map(|tick| self.seconds_until(tick)),
        })
    }

    fn task(self, task: RunningTask) -> Value {
        let def = self.lens.world.rules().ability_def(task.ability);
        let takes_point = matches!(def.target_type, TargetType::Point | TargetType::PointOrEntity);
        let point = self.target(Target::Point(task.point)).filter(|_| takes_point);
        let target =
            if task.target.is_none() { point } else { self.target(Target::Entity(task.target)) };
        json!({
            "ability": task.ability,
            "name": self.ability_name(task.ability),
            "isPassive": def.passive,
            "task": task.task.map(|(_, label)| label),
            "seconds": task.wakes.map(|tick| self.seconds_until(tick)),
            "target": target,
        })
    }

    fn order(self, order: QueuedOrder) -> Value {
        let (name, target) = (self.ability_name(order.ability), self.target(order.target));
        json!({"ability": order.ability, "name": name, "target": target})
    }

    fn target(self, target: Target) -> Option<Value> {
        let (name, at) = match target {
            Target::None => return None,
            Target::Point(at) => (format!("{:.1}, {:.1}", decimal(at.x), decimal(at.y)), at),
            Target::Entity(it) => (self.lens.name_of(it)?, self.lens.world.position(it)?),
        };
        Some(json!({"name": name, "at": point(at)}))
    }

    fn ability_name(self, ability: AbilityId) -> String {
        self.lens.world.rules().ability_def(ability).display.name.clone()
    }

    fn seconds_until(self, tick: u32) -> f64 {
        let world = self.lens.world;
        decimal(world.rules().seconds(tick.saturating_sub(world.tick())))
    }
}

fn listed(items: impl Iterator<Item = Value>) -> Value {
    items.take(MAX_LISTED).collect()
}
