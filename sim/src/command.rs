//! The one way into a match: "activate ability X on target Y".

use serde::{Deserialize, Serialize};

use crate::rules::{AbilityId, AttributeId, EffectId, InputId, Names, PlayerId, TagId};
use crate::{Entity, Fx, Vec2};

/// An order from a player. Any value is safe to send: a wrong one is refused alike on every peer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Command {
    /// Who gives it.
    pub player: PlayerId,
    /// Who carries it out; the player's commander if empty.
    pub units: Vec<Entity>,
    /// What to do.
    pub ability: AbilityRef,
    /// To what.
    pub target: Target,
    /// An axis or a count; with [`Mode::Cancel`], a place in the queue, from 1.
    pub value: Option<Fx>,
    /// When.
    pub mode: Mode,
}

/// Picks one of a unit's abilities. Where several match, the first that accepts the command wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum AbilityRef {
    /// This very ability.
    Id(AbilityId),
    /// One that has this tag or one below it.
    Tag(TagId),
    /// One that is bound to this input action.
    Input(InputId),
}

/// What a command aims at.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Target {
    /// Nothing.
    #[default]
    None,
    /// A point on the map.
    Point(Vec2),
    /// An entity.
    Entity(Entity),
}

/// When a command acts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Mode {
    /// In this tick.
    #[default]
    Now,
    /// When the unit has finished its earlier orders.
    Queued,
    /// Lets go of the button that started the ability.
    Release,
    /// Stops the ability, or takes it out of the queue.
    Cancel,
}

impl Command {
    /// A command that acts now and carries no number.
    pub fn new(
        player: PlayerId,
        units: impl IntoIterator<Item = Entity>,
        ability: AbilityRef,
        target: Target,
    ) -> Self {
        let units = units.into_iter().collect();
        Self { player, units, ability, target, value: None, mode: Mode::Now }
    }
}

/// Why an ability did not start.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Refusal {
    /// The match has no such player.
    UnknownPlayer,
    /// The unit is dead, dormant, or never was.
    NoSuchUnit,
    /// The unit is another player's.
    NotOwner,
    /// The unit has no such ability, or only a passive one.
    NotGranted,
    /// None of the unit's active action sets has the input.
    InputInactive,
    /// The ability is already running.
    AlreadyActive,
    /// There is nothing to release or cancel.
    NotActive,
    /// The unit lacks this tag.
    MissingTag(TagId),
    /// The unit has this tag.
    BlockedByTag(TagId),
    /// This running ability blocks it.
    BlockedByAbility(AbilityId),
    /// It is cooling down.
    Cooldown,
    /// There is too little of this attribute.
    CannotAfford(AttributeId),
    /// Its condition does not hold.
    ConditionFailed,
    /// Its condition is `CanPlace`, and the building does not fit there.
    NoRoom,
    /// Its condition is `EffectStacks(...) < n`, and there are that many stacks of this effect.
    AtLimit(EffectId),
    /// It takes another kind of target.
    WrongTargetType,
    /// The target is dead, off the map, or not one that the ability accepts.
    InvalidTarget,
    /// The target is too far.
    OutOfRange,
    /// No target was given, and none is in range.
    NoTarget,
    /// The unit's queue is full.
    QueueFull,
}

impl Refusal {
    /// A phrase for people.
    pub fn describe(self, names: &Names) -> String {
        match self {
            Self::UnknownPlayer => "no such player".into(),
            Self::NoSuchUnit => "the unit is dead, or off the map".into(),
            Self::NotOwner => "the player does not own the unit".into(),
            Self::NotGranted => "the unit has no such ability".into(),
            Self::InputInactive => "the input is in no active action set".into(),
            Self::AlreadyActive => "the ability is already active".into(),
            Self::NotActive => "there is no such order to release or cancel".into(),
            Self::MissingTag(tag) => format!("needs the tag {}", names.tags.name(tag)),
            Self::BlockedByTag(tag) => format!("blocked by the tag {}", names.tags.name(tag)),
            Self::BlockedByAbility(other) => format!("blocked by {}", names.abilities.name(other)),
            Self::Cooldown => "on cooldown".into(),
            Self::CannotAfford(cost) => {
                format!("cannot afford the cost: not enough {}", names.attributes.name(cost))
            }
            Self::ConditionFailed => "the ability's condition does not hold".into(),
            Self::NoRoom => "the ground there is not free".into(),
            Self::AtLimit(effect) => {
                format!("{} is already at its highest level", names.effects.name(effect))
            }
            Self::WrongTargetType => "the ability takes another kind of target".into(),
            Self::InvalidTarget => "the target is not valid".into(),
            Self::OutOfRange => "the target is out of range".into(),
            Self::NoTarget => "no target in range".into(),
            Self::QueueFull => "the order queue is full".into(),
        }
    }
}
