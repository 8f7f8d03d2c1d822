//! What tools can learn of an entity's effects, and of why an attribute has its value.

use super::EffectHandle;
use crate::rules::{AbilityId, AttributeId, EffectId, Operation};
use crate::store::NEVER;
use crate::world::state::NO_ABILITY;
use crate::{Entity, Fx, World};

/// A lasting effect on an entity.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ActiveEffect {
    /// For removing it.
    pub handle: EffectHandle,
    /// What it is.
    pub effect: EffectId,
    /// Who applied it.
    pub source: Entity,
    /// The ability that did.
    pub ability: Option<AbilityId>,
    /// From 1.
    pub level: u8,
    /// How many applications have merged into it.
    pub stacks: u16,
    /// The tick on which it began; `None` while it waits its turn in a sequence.
    pub started: Option<u32>,
    /// The tick on which it expires, if it has begun and will.
    pub ends: Option<u32>,
}

/// One lasting effect's part in an attribute's Current value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ActiveModifier {
    /// The effect.
    pub effect: EffectId,
    /// What it changes.
    pub attribute: AttributeId,
    /// How.
    pub operation: Operation,
    /// By how much, now.
    pub magnitude: Fx,
}

impl World {
    /// The lasting effects on an entity, oldest first.
    pub fn effects(&self, entity: Entity) -> impl Iterator<Item = ActiveEffect> {
        let rows =
            self.row_of(entity).into_iter().flat_map(move |_| self.state.effects.of(entity.index));
        rows.map(|(row, active)| ActiveEffect {
            handle: self.effect_handle(row),
            effect: active.effect,
            source: active.source,
            ability: Some(active.ability).filter(|&ability| ability != NO_ABILITY),
            level: active.level,
            stacks: active.stacks,
            started: active.is_running().then_some(active.started),
            ends: Some(active.ends).filter(|&ends| ends != NEVER && active.is_running()),
        })
    }

    /// How many stacks of an effect an entity has, those that wait their turn included.
    pub fn stacks_of(&self, entity: Entity, effect: EffectId) -> u32 {
        self.effects(entity)
            .filter(|active| active.effect == effect)
            .map(|active| u32::from(active.stacks))
            .sum()
    }

    /// The modifiers that stand on an entity's attributes, oldest first.
    pub fn modifiers(&self, entity: Entity) -> impl Iterator<Item = ActiveModifier> {
        let rows = self.row_of(entity).map(|_| self.state.effects.of(entity.index));
        rows.into_iter().flatten().filter(|(_, row)| row.is_running()).flat_map(
            move |(row, active)| {
                self.rules.effect(active.effect).standing.iter().map(move |modifier| {
                    ActiveModifier {
                        effect: active.effect,
                        attribute: modifier.attribute,
                        operation: modifier.operation,
                        magnitude: self.standing_magnitude(row, &modifier.magnitude),
                    }
                })
            },
        )
    }
}
