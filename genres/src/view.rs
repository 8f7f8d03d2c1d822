//! The simulation as text and floats, never to be fed back: numbers, and an ability bar.

use serde::Serialize;
use tercio_sim::rules::{AbilityId, TagId};
use tercio_sim::{Entity, Fx, World};

/// One button of an ability bar.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct AbilityView {
    /// What a command calls it.
    pub id: AbilityId,
    /// Its `DisplayName`, or else its name.
    pub name: String,
    /// A sentence about it.
    pub description: String,
    /// An asset path.
    pub icon: String,
    /// From 1.
    pub level: u8,
    /// It starts by itself, and takes no commands.
    pub is_passive: bool,
    /// Whether it is running.
    pub is_active: bool,
    /// 1 as the cooldown starts, and 0 once it is over.
    pub cooldown_fraction: f32,
    /// What is left of the cooldown.
    pub cooldown_seconds: f32,
    /// Each attribute's name, and how much of it the ability would take now.
    pub cost: Vec<(String, f32)>,
    /// Why it cannot be used now, whatever the target.
    pub unavailable: Option<String>,
}

impl AbilityView {
    /// All of an entity's abilities, in the order granted.
    pub fn all(world: &World, entity: Entity) -> Vec<Self> {
        let grants = world.abilities(entity).into_iter();
        grants.filter_map(|grant| Self::of(world, entity, grant.ability)).collect()
    }

    /// The entity's first ability with this tag or one below it.
    pub fn by_tag(world: &World, entity: Entity, tag: TagId) -> Option<Self> {
        Self::of(world, entity, world.find_ability(entity, tag)?.ability)
    }

    /// One ability, if the entity has it.
    pub fn of(world: &World, entity: Entity, id: AbilityId) -> Option<Self> {
        let status = world.ability_status(entity, id)?;
        let rules = world.rules();
        let (def, names) = (rules.ability_def(id), rules.names());
        let (left, whole) = status.cooldown_ticks.unwrap_or_default();
        let cost = status.cost.iter();
        Some(Self {
            id,
            name: def.display.name.clone(),
            description: def.display.description.clone(),
            icon: def.display.icon.clone(),
            level: status.grant.level,
            is_passive: def.passive,
            is_active: status.is_active,
            cooldown_fraction: left as f32 / whole.max(1) as f32,
            cooldown_seconds: float(rules.seconds(left)),
            cost: cost.map(|&(id, sum)| (names.attributes.name(id).into(), float(sum))).collect(),
            unavailable: status.refusal.map(|refusal| refusal.describe(names)),
        })
    }
}

/// The nearest float, for drawing.
pub fn float(number: Fx) -> f32 {
    number.to_fixed().to_num()
}

/// To the nearest millionth, as attributes are, so that 0.1 reads as 0.1.
pub fn decimal(number: Fx) -> f64 {
    number.to_millionths() as f64 / 1e6
}
