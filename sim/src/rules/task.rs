//! The steps of an ability, as authored.
//!
//! A task that acts on the owner or its commander does so at once. One that acts on anyone else
//! is queued until Resolve.

use std::sync::Arc;

use super::{AbilityDef, Slot, TagId, Who};
use super::{AbilityId, AttributeId, Cond, ControllerId, EffectId, Grant, Num, Place, Query};
use crate::AbilityRef;
use crate::extension::LatentTask;

/// One step of an ability.
#[derive(Clone, Debug)]
pub struct Task {
    /// How tools name the step, such as `MoveTo`.
    pub label: String,
    /// What it does.
    pub kind: TaskKind,
}

/// A step that steers the coroutine, waits, or acts at once.
#[derive(Clone, Debug)]
pub enum TaskKind {
    /// Runs the first list if the condition holds, else the second.
    If(Cond, Vec<Task>, Vec<Task>),
    /// Repeats the list while the condition holds.
    While(Cond, Vec<Task>),
    /// Runs the list for each result of a query, made once. Those who die meanwhile are skipped.
    ForEach(Slot, Query, Vec<Task>),
    /// Runs the lists side by side, and goes on when one ends. The others are dropped.
    Race(Vec<Vec<Task>>),
    /// Leaves the innermost `While` or `ForEach`, winning any race on the way.
    Break,
    /// Ends the ability.
    End,
    /// Sleeps.
    Wait(Wait),
    /// Acts, and goes straight on.
    Act(Action),
}

/// A sleep.
#[derive(Clone, Debug)]
pub struct Wait {
    /// What ends it.
    pub until: Until,
    /// It also ends after this many seconds, and at least one tick. Alone, this is `WaitDelay`.
    pub timeout: Option<Num>,
    /// It also ends when this entity dies.
    pub while_alive: Option<Who>,
}

/// What ends a sleep. One that already holds does not sleep at all.
#[derive(Clone, Debug)]
#[repr(u8)]
pub enum Until {
    /// Nothing but a timeout, a death, a lost race or cancelling.
    Never,
    /// The owner has the tag or one below it.
    TagAdded(TagId),
    /// The owner lacks the tag.
    TagRemoved(TagId),
    /// The Current value of one of the owner's attributes changes.
    AttributeChanged(AttributeId),
    /// The owner gets a gameplay event with this tag or one below it.
    Event {
        /// The event.
        tag: TagId,
        /// Takes the sender.
        sender: Option<Slot>,
        /// Takes the event's number.
        value: Option<Slot>,
    },
    /// A `Release` command has come for this ability. The slot takes the seconds waited.
    InputRelease(Option<Slot>),
    /// Someone passes the filter within a range of the owner. The search is repeated every
    /// [`SCAN_INTERVAL_TICKS`](crate::SCAN_INTERVAL_TICKS).
    Target(Watch),
    /// The owner, walking at its `MoveSpeed`, has come within a distance of a point, or edge to
    /// edge of an entity. It also ends if that entity dies, or another task moves the owner.
    Arrived(Aim, Num),
    /// A game's own task says so. The numbers are its arguments, and its saved state starts at
    /// the slot.
    Native(Arc<dyn LatentTask>, Vec<Num>, Slot),
}

/// A look-out for the nearest match that the owner's team sees.
#[derive(Clone, Debug)]
pub struct Watch {
    /// Centre to centre, read at each look.
    pub range: Num,
    /// Who counts.
    pub filter: super::Filter,
    /// Must hold of [`Who::Candidate`].
    pub condition: Option<Cond>,
    /// Whether a wall hides a unit from the owner, even if an ally sees it.
    pub line_of_sight: bool,
    /// Takes the match.
    pub into: Slot,
    /// Waits instead until the nearest match, or the lack of one, differs from `into`. The first
    /// look is then at the next scan, not at once.
    pub for_change: bool,
}

/// An entity or a point to go to or aim at.
#[derive(Clone, Debug)]
pub enum Aim {
    /// The ability's target if it has one, else its point.
    Command,
    /// An entity.
    Entity(Who),
    /// A point.
    Point(Place),
}

/// A step that takes no time.
#[derive(Clone, Debug)]
#[repr(u8)]
pub enum Action {
    /// Assigns a number variable.
    SetNumber(Slot, Num),
    /// Assigns an entity variable.
    SetEntity(Slot, Who),
    /// Assigns a point variable.
    SetPoint(Slot, Place),
    /// Assigns the nearest result that the owner's team sees, or nobody.
    FindTarget(Slot, Query),
    /// Applies an effect.
    ApplyEffect(Box<ApplyEffect>),
    /// Removes stacks of effects, oldest first: all of them, or this many.
    RemoveEffect(Who, EffectMatch, Option<Num>),
    /// Starts an ability of the owner, or of another of its player's units, with the checks that
    /// a command gets. A refusal is an event, and the task list goes on.
    Activate(Who, AbilityRef, Option<Aim>, Option<Num>),
    /// Makes a refundable cost final.
    KeepCost,
    /// Gives a refundable cost back now.
    Refund,
    /// Puts the owner inside a unit, in Resolve, if its `Capacity` has room.
    Board(Who),
    /// Puts out all who are inside the owner, in Resolve.
    Unload,
    /// Cancels running abilities with this tag, apart from the one that asks.
    CancelAbilities(Who, TagId),
    /// Gives an ability for good.
    Grant(Who, Grant),
    /// Takes an ability away, whatever gave it, and cancels it.
    Revoke(Who, AbilityId),
    /// Sends a gameplay event with a number.
    SendEvent(Who, TagId, Num),
    /// Asks renderers to show something once.
    Cue(TagId, Aim),
    /// Creates a unit for the owner's player, in Resolve. The owner then gets `Event.Spawned`
    /// from it, or from nobody if there was no room.
    ///
    /// A refundable cost is spent on the unit, or comes back if there was no room. The unit starts
    /// the ability named, which takes over the commander's part of that cost if it is refundable too.
    Spawn(ControllerId, Place, Option<AbilityId>),
    /// Kills a unit, in Resolve.
    Destroy(Who),
    /// Puts a unit at a point, in Resolve.
    Teleport(Who, Place),
    /// Wakes a dormant unit or makes one dormant, in Resolve.
    SetEnabled(Who, bool),
}

/// The application of an effect.
#[derive(Clone, Debug)]
pub struct ApplyEffect {
    /// The effect.
    pub effect: EffectId,
    /// Who gets it.
    pub to: Recipients,
    /// Values for its [`Num::Caller`] magnitudes.
    pub set_by_caller: Vec<(TagId, Num)>,
    /// Replaces its duration, in seconds.
    pub duration: Option<Num>,
    /// Replaces its period, in seconds.
    pub period: Option<Num>,
    /// Sends it through the air instead of at once.
    pub projectile: Option<ProjectileDef>,
}

/// How an effect flies. One with an area, which must be a circle around the point, bursts where
/// it lands.
#[derive(Clone, Debug)]
pub struct ProjectileDef {
    /// In cells a second.
    pub speed: Num,
    /// Whether it follows its target, or else flies to where that stood.
    pub is_homing: bool,
}

/// Who gets an effect.
#[derive(Clone, Debug)]
pub enum Recipients {
    /// One entity.
    One(Who),
    /// The ability's target if the query would find it; with no target, the nearest result. As
    /// an ability's first task, this is checked before the ability commits. An effect with an
    /// area goes to the command's point instead, if it gave one.
    TargetOrNearest(Query),
    /// Every result.
    All(Query),
    /// Whoever the effect's own area holds, around this point.
    At(Place),
}

/// Which effects to remove.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EffectMatch {
    /// Those of one definition.
    Class(EffectId),
    /// Those of one definition that the remover applied.
    Own(EffectId),
    /// Those that have or grant this tag or one below it: a dispel.
    Tag(TagId),
}

impl AbilityDef {
    /// The units that one run of it makes. Of branches, the first of the most fruitful counts.
    pub fn spawns(&self) -> Vec<ControllerId> {
        spawns(&self.tasks)
    }
}

fn spawns(tasks: &[Task]) -> Vec<ControllerId> {
    let most = |best: Vec<_>, other: Vec<_>| if other.len() > best.len() { other } else { best };
    let of_task = |task: &Task| match &task.kind {
        TaskKind::Act(Action::Spawn(kind, ..)) => vec![*kind],
        TaskKind::If(_, then, otherwise) => most(spawns(then), spawns(otherwise)),
        TaskKind::Race(branches) => branches.iter().map(|it| spawns(it)).fold(Vec::new(), most),
        TaskKind::While(_, body) | TaskKind::ForEach(_, _, body) => spawns(body),
        _ => Vec::new(),
    };
    tasks.iter().flat_map(of_task).collect()
}
