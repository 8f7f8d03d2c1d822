//! What happened in a tick, for renderers, bots and tools. Events are not state.

use crate::rules::{AbilityId, AttributeId, EffectId, PlayerId, TagId, TeamId};
use crate::{AbilityRef, Entity, Fx, Refusal, Vec2};

/// One thing that happened.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each variant's line covers its fields")]
pub enum Event {
    /// A unit came into being.
    Spawned { entity: Entity },
    /// A unit died; `killer` dealt the last damage, if anyone did.
    Died { entity: Entity, killer: Entity },
    /// An ability did not start for one unit.
    Refused {
        player: PlayerId,
        entity: Entity,
        ability: AbilityRef,
        reason: Refusal,
        origin: Origin,
    },
    /// An ability started.
    AbilityStarted { entity: Entity, ability: AbilityId },
    /// An ability ended.
    AbilityEnded { entity: Entity, ability: AbilityId, cancelled: bool },
    /// An entity's abilities looped without waiting, or answered one another without end, and
    /// this one was stopped.
    Runaway { entity: Entity, ability: AbilityId },
    /// An effect executed or began to last.
    EffectApplied { entity: Entity, effect: EffectId, source: Entity },
    /// A lasting effect expired or was removed.
    EffectRemoved { entity: Entity, effect: EffectId },
    /// A Base or Current value changed; `old` and `new` are Current values.
    AttributeChanged {
        entity: Entity,
        attribute: AttributeId,
        old: Fx,
        new: Fx,
        source: Entity,
        effect: Option<EffectId>,
    },
    /// An entity gained its first, or lost its last, grant of a tag or of one below it.
    TagChanged { entity: Entity, tag: TagId, present: bool },
    /// An entity was sent a gameplay event.
    Gameplay { entity: Entity, tag: TagId, sender: Entity, value: Fx },
    /// Something to show on an entity, or at a point if `entity` is nobody.
    Cue { tag: TagId, kind: CueKind, entity: Entity, source: Entity, position: Vec2 },
    /// The match is over.
    Ended(Outcome),
}

/// What asked for an ability that was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Origin {
    /// The command at this place in the tick's list.
    Command(u32),
    /// A queued order whose turn had come.
    Queue,
    /// Another ability.
    Task,
}

/// How a cue plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CueKind {
    /// Once.
    Execute,
    /// From now on, in a loop.
    Add,
    /// No more.
    Remove,
}

/// How a match ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// This team won.
    Won(TeamId),
    /// The last teams fell together.
    Draw,
    /// The last tick came first, which is a draw too.
    TimedOut,
}
