//! Gameplay effects as authored.
//!
//! An effect's expressions read the target when they execute. All that they read of the source,
//! the caller and the map is frozen at application, because sources die.

use super::{AttributeId, EffectId, Filter, Grant, Num, Query, TagId};
use crate::Fx;

/// A change to an entity's attributes, tags or abilities.
#[derive(Clone, Debug, Default)]
pub struct EffectDef {
    /// How long it lasts.
    pub lifetime: Lifetime,
    /// Makes a lasting effect execute again and again.
    pub period: Option<Period>,
    /// What a repeat on the same target does.
    pub policy: Policy,
    /// The most stacks on one target. One more replaces the oldest if they run in parallel, is
    /// refused if they run in sequence, and only refreshes if they merge.
    pub max_stacks: Option<u16>,
    /// The highest wins among overrides.
    pub priority: i32,
    /// Its changes to attributes.
    pub modifiers: Vec<Modifier>,
    /// Formulas that write Base values: each period if there is one, else on application.
    pub executions: Vec<Formula>,
    /// Tags of the effect itself, by which it can be dispelled.
    pub tags: Vec<TagId>,
    /// Tags that the target has while it lasts.
    pub granted_tags: Vec<TagId>,
    /// Abilities that the target has while it lasts.
    pub granted_abilities: Vec<Grant>,
    /// Abilities that the target keeps afterwards.
    pub permanent_abilities: Vec<Grant>,
    /// Who can receive it, as seen by the source. Excluded tags are immunities.
    pub application: Filter,
    /// The effect ends when the target stops having all of these.
    pub ongoing_tags: Vec<TagId>,
    /// Spreads it to everyone in an area. The query's `Target` is the entity aimed at, and
    /// `Place::Variable(Slot::POINT)` the point aimed at, which is that entity's position if any.
    pub area: Option<Query>,
    /// While it is on a commander, each of that player's units has this infinite effect.
    pub unit_effect: Option<EffectId>,
    /// What renderers should show.
    pub cues: Vec<TagId>,
    /// A gameplay event that the target gets when the duration runs out.
    pub expiry_event: Option<TagId>,
}

/// How long an effect lasts.
#[derive(Clone, Debug, Default)]
pub enum Lifetime {
    /// It writes Base values and is gone.
    #[default]
    Instant,
    /// This many seconds, and at least one tick.
    Timed(Num),
    /// Until it is removed.
    Infinite,
}

/// The rhythm of a periodic effect.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Period {
    /// Between executions; at least one tick.
    pub seconds: Fx,
    /// Whether it also executes at once.
    pub on_application: bool,
}

/// What a second application of an effect does while the first lasts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Policy {
    /// Both run.
    #[default]
    Parallel,
    /// It waits its turn.
    Sequence,
    /// It extends the first.
    Merge,
}

/// One change to one attribute.
#[derive(Clone, Debug)]
pub struct Modifier {
    /// What changes. A target that lacks it is left alone.
    pub attribute: AttributeId,
    /// How.
    pub operation: Operation,
    /// By how much.
    pub magnitude: Num,
    /// Multipliers with the same channel add up before they multiply.
    pub channel: Option<u16>,
}

/// How a modifier acts: `(Base + ΣAdd) × Π(1 + ΣMultiply) + ΣAddPost`, unless overridden.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operation {
    /// Adds before multipliers.
    Add,
    /// Adds after multipliers.
    AddPost,
    /// A signed bonus: -0.5 halves.
    Multiply,
    /// Replaces the value.
    Override,
}

/// An execution calculation. All of it is computed before any of it is written.
#[derive(Clone, Debug, Default)]
pub struct Formula {
    /// Intermediate values, read as [`Num::Local`].
    pub locals: Vec<Num>,
    /// The writes to Base values.
    pub outputs: Vec<Modifier>,
}
