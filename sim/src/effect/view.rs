//! What tools can learn of why an attribute has its value.

use crate::rules::{AttributeId, EffectId, Operation};
use crate::{Entity, Fx, World};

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
