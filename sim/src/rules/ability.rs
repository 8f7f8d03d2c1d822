//! Abilities as authored.

use super::{AbilityId, Cond, EffectId, Filter, InputId, TagId, Task};
use crate::Fx;

/// Something that an entity can do. An entity runs each ability at most once at a time.
#[derive(Clone, Debug, Default)]
pub struct AbilityDef {
    /// What the ability is; commands and other abilities match these by hierarchy.
    pub tags: Vec<TagId>,
    /// The owner needs all of these to start it.
    pub required_tags: Vec<TagId>,
    /// The owner's commander needs all of these: its prerequisites.
    pub commander_tags: Vec<TagId>,
    /// The owner cannot start it with any of these.
    pub blocked_tags: Vec<TagId>,
    /// Like `blocked_tags`, and gaining one cancels it too.
    pub interrupted_by_tags: Vec<TagId>,
    /// The owner has these while it runs.
    pub owned_tags: Vec<TagId>,
    /// While it runs, abilities with these tags cannot start.
    pub blocks_abilities: Vec<TagId>,
    /// Starting it cancels running and queued abilities with these tags, itself included.
    pub cancels_abilities: Vec<TagId>,
    /// An instant effect, paid at the start.
    pub cost: Option<EffectId>,
    /// A timed effect, applied at the start. Any tag that it grants blocks the ability.
    pub cooldown: Option<EffectId>,
    /// The cost is paid when the order is given, even if it is queued, and comes back if it is
    /// cancelled before it ends or runs [`Action::KeepCost`](super::Action::KeepCost).
    pub refundable: bool,
    /// Every order for it goes to the back of the queue, as training does.
    pub always_queued: bool,
    /// Must hold at the start.
    pub condition: Option<Cond>,
    /// What a command must aim it at.
    pub target_type: TargetType,
    /// Which entities it can be aimed at.
    pub target_filter: Filter,
    /// The farthest target, centre to centre.
    pub max_range: Option<Fx>,
    /// Units sent to one point together each get their own, so that the group keeps its shape.
    pub keeps_formation: bool,
    /// It starts whenever its tags allow, takes no commands, and stays active after its last
    /// task. It has no cost, cooldown or condition.
    pub passive: bool,
    /// The coroutine.
    pub tasks: Vec<Task>,
    /// Runs when it is cancelled, also by death. It cannot wait.
    pub on_cancel: Vec<Task>,
    /// Runs when it ends in any way, after `on_cancel`. It cannot wait.
    pub on_end: Vec<Task>,
    /// Its own variables, laid out in order from [`Slot::FIRST_FREE`](super::Slot::FIRST_FREE).
    pub variables: Vec<Variable>,
    /// How to show it.
    pub display: Display,
}

/// What a command must aim an ability at.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum TargetType {
    /// Anything or nothing.
    #[default]
    Any,
    /// Nothing.
    None,
    /// A point. An entity stands for its position.
    Point,
    /// An entity.
    Entity,
    /// Either.
    PointOrEntity,
}

/// A variable of an ability. It starts as 0, nobody or the origin.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Variable {
    /// As authored.
    pub name: String,
    /// What it holds.
    pub kind: VariableKind,
}

/// What a variable holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VariableKind {
    /// A number, in one slot.
    Number,
    /// An entity, in one slot.
    Entity,
    /// A point, in two slots.
    Point,
}

/// What a user interface shows of a definition. It changes no result.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Display {
    /// Its name for players.
    pub name: String,
    /// A sentence about it.
    pub description: String,
    /// An asset path.
    pub icon: String,
}

/// An ability in an entity's hands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Grant {
    /// The ability.
    pub ability: AbilityId,
    /// From 1.
    pub level: u8,
    /// The input action that starts it.
    pub input: Option<InputId>,
}
