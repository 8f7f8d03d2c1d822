//! Kinds of entity, and the input actions that they answer to.

use super::{AttributeId, Display, EffectId, Grant, InputId, TagId};
use crate::Fx;

/// What a new entity starts with.
#[derive(Clone, Debug, Default)]
pub struct ControllerDef {
    /// The attributes that it has, with their Base values.
    pub attributes: Vec<(AttributeId, Fx)>,
    /// Tags that it has for life.
    pub tags: Vec<TagId>,
    /// Its abilities. A command that names a tag takes the first that accepts it.
    pub abilities: Vec<Grant>,
    /// Effects that it applies to itself.
    pub effects: Vec<StartingEffect>,
    /// Infinite effects that its commander has while it lives, such as the supply that it takes.
    pub commander_effects: Vec<EffectId>,
    /// Indexes into the rules' action sets. With none, every input action reaches it.
    pub action_sets: Vec<usize>,
    /// The width and height in cells, each at least 1, of the ground that it blocks. With one it
    /// is a building: it snaps to the grid and never walks.
    pub footprint: Option<[u8; 2]>,
    /// How to show it.
    pub display: Display,
}

/// An effect that an entity starts with.
#[derive(Clone, Debug, PartialEq)]
pub struct StartingEffect {
    /// The effect.
    pub effect: EffectId,
    /// From 1.
    pub level: u8,
    /// Replaces its duration.
    pub remaining_seconds: Option<Fx>,
    /// How much of its first period has already passed.
    pub period_elapsed_seconds: Fx,
    /// Values for its caller magnitudes.
    pub set_by_caller: Vec<(TagId, Fx)>,
    /// Values that stand in for the source's attributes.
    pub captured: Vec<(AttributeId, Fx)>,
}

impl From<EffectId> for StartingEffect {
    fn from(effect: EffectId) -> Self {
        Self {
            effect,
            level: 1,
            remaining_seconds: None,
            period_elapsed_seconds: Fx::ZERO,
            set_by_caller: Vec::new(),
            captured: Vec::new(),
        }
    }
}

/// A group of input actions that tags switch on and off.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ActionSetDef {
    /// Its actions.
    pub actions: Vec<InputId>,
    /// The highest active set owns an action that several have.
    pub priority: i32,
    /// While active, it switches off non-exclusive sets of equal or lower priority.
    pub exclusive: bool,
    /// It is active with all of these,
    pub required_tags: Vec<TagId>,
    /// and none of these.
    pub blocked_tags: Vec<TagId>,
    /// Keeps refused inputs for a moment.
    pub buffer: Option<InputBuffer>,
}

/// How long, and how many, refused inputs wait for their chance.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct InputBuffer {
    /// An input this old is dropped.
    pub window_seconds: Fx,
    /// One more drops the oldest.
    pub max_inputs: u32,
}
