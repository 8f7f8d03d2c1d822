//! Everything about a match that never changes while it is played.
//!
//! A loader fills in [`Definitions`] and a [`Setup`]; [`Rules::new`] checks and compiles them.

mod ability;
mod attribute;
pub(crate) mod capture;
mod check;
pub(crate) mod compiled;
mod controller;
mod effect;
mod expr;
mod names;
pub(crate) mod program;
mod query;
mod setup;
pub(crate) mod tag;
mod task;

pub use ability::{AbilityDef, Display, Grant, TargetType, Variable, VariableKind};
pub use attribute::{AttributeDef, Bound};
pub use controller::{ActionSetDef, ControllerDef, InputBuffer, StartingEffect};
pub use effect::{EffectDef, Formula, Lifetime, Modifier, Operation, Period, Policy};
pub use expr::{Binary, Comparison, Cond, Curve, Matrix, Num, Place, Slot, Unary, Who};
pub use names::{AbilityId, AttributeId, ControllerId, EffectId, InputId, PlayerId, TagId, TeamId};
pub use names::{ENGINE_TAGS, Id, NameTable, Names, UnknownName};
pub use query::{Filter, Query, Relations, Shape};
pub use setup::{Blueprint, Placement, PlayerDef, Region, Setup, Victory};
pub use task::{Action, Aim, ApplyEffect, EffectMatch, Recipients, Task, TaskKind, Until};
pub use task::{ProjectileDef, Wait, Watch};

use crate::Fx;
use crate::extension::Extensions;
use crate::nav::Navigator;
use crate::vision::buried_cells;
use compiled::{Ability, Compiled, Controller, Effect};

/// The most players in a match.
pub const MAX_PLAYERS: usize = 31;
/// The most entities alive at once; see also [`Rules::max_entities`].
pub const MAX_ENTITIES: usize = 1 << 22;
/// The most attributes in the rules.
pub const MAX_ATTRIBUTES: usize = 1024;
/// The most tags in the rules, and the most effects, abilities, controllers and input actions.
pub const MAX_DEFINITIONS: usize = 16_384;
/// The most ticks in a second.
pub const MAX_TICK_RATE: u32 = 1000;

/// The definitions of a game. Each list is in the order of its table in `names`.
#[derive(Clone, Debug, Default)]
pub struct Definitions {
    /// Every name.
    pub names: Names,
    /// Tags that say how an entity stands to whoever asks, such as `Faction.Hostile`.
    pub relative_tags: Vec<(TagId, Relations)>,
    /// Attributes.
    pub attributes: Vec<AttributeDef>,
    /// Effects.
    pub effects: Vec<EffectDef>,
    /// Abilities.
    pub abilities: Vec<AbilityDef>,
    /// Controllers.
    pub controllers: Vec<ControllerDef>,
    /// Action sets.
    pub action_sets: Vec<ActionSetDef>,
    /// The game's own columns and systems.
    pub extensions: Extensions,
}

/// Definitions that cannot be played.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct RulesError {
    /// The definition at fault.
    pub culprit: Culprit,
    /// The cause, for people.
    pub message: String,
}

/// The definition that a [`RulesError`] is about.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Culprit {
    /// An attribute.
    Attribute(AttributeId),
    /// An effect.
    Effect(EffectId),
    /// An ability, and maybe one of its tasks: counted from 0 in reading order, nested tasks
    /// included, through `tasks`, then `on_cancel`, then `on_end`.
    Ability(AbilityId, Option<usize>),
    /// A controller.
    Controller(ControllerId),
    /// One of the setup's placements.
    Placement(usize),
    /// The setup, or the size of the whole.
    Setup,
}

/// Checked and compiled definitions, with the setup of a match. Many simulations can share one.
#[derive(Clone, Debug)]
pub struct Rules {
    definitions: Definitions,
    setup: Setup,
    pub(crate) compiled: Compiled,
    /// Every simulation starts from a clone, and so shares what is prepared.
    pub(crate) terrain: Navigator,
    /// Empty unless there are both fog and walls.
    pub(crate) buried: Vec<u64>,
}

impl Rules {
    /// Checks and compiles, or lists every mistake.
    ///
    /// # Panics
    /// If an id is not in its table.
    pub fn new(mut definitions: Definitions, setup: Setup) -> Result<Self, Vec<RulesError>> {
        let mut errors = check::check_sizes(&definitions, &setup);
        if !errors.is_empty() {
            return Err(errors);
        }
        for bound in definitions.attributes.iter_mut().flat_map(|def| [&mut def.min, &mut def.max])
        {
            if let Some(Bound::Number(number)) = bound {
                *number = number.snap();
            }
        }
        let mut compiled = Compiled::new(&definitions, &mut errors);
        compiled.player_keys = setup.players.iter().map(|it| compiled::key_of(&it.dice)).collect();
        let terrain = Navigator::new(&setup.map);
        let buried =
            if setup.fog && !setup.map.is_open() { buried_cells(&setup.map) } else { Vec::new() };
        let rules = Self { definitions, setup, compiled, terrain, buried };
        check::check(&rules, &mut errors);
        errors.dedup();
        if errors.is_empty() { Ok(rules) } else { Err(errors) }
    }

    /// The definitions.
    pub fn definitions(&self) -> &Definitions {
        &self.definitions
    }

    /// Every name.
    pub fn names(&self) -> &Names {
        &self.definitions.names
    }

    /// The setup.
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// The most entities alive at once: [`MAX_ENTITIES`], or as many as 4 GiB hold if these rules
    /// have many attributes, tags or variables. Further spawns are dropped.
    pub fn max_entities(&self) -> usize {
        let compiled = &self.compiled;
        let slots = compiled.abilities.iter().map(|ability| ability.slots).max().unwrap_or(0);
        let words = 32 + 2 * self.definitions.attributes.len() + compiled.tags.words() + slots;
        MAX_ENTITIES.min((1 << 29) / words)
    }

    /// Authored seconds as ticks: to the nearest, and at least one.
    #[inline]
    pub fn ticks(&self, seconds: Fx) -> u32 {
        let rate = i64::from(self.setup.tick_rate);
        // Half a millionth more makes a decimal tie round up, whichever side of it its `Fx` is.
        let ticks =
            Fx::from_bits(seconds.to_bits().saturating_mul(rate)) + const { Fx::lit("0.5000005") };
        ticks.to_int().clamp(1, 1 << 30) as u32
    }

    /// Ticks as seconds.
    pub fn seconds(&self, ticks: u32) -> Fx {
        Fx::from_int(ticks.min(i32::MAX as u32) as i32) / Fx::from_int(self.setup.tick_rate as i32)
    }

    /// Whether `tag` is `wanted` or below it.
    pub fn tag_matches(&self, tag: TagId, wanted: TagId) -> bool {
        self.compiled.tags.matches(tag, wanted)
    }

    /// Whether views show an attribute to its owner's team alone.
    pub fn is_private(&self, id: AttributeId) -> bool {
        self.definitions.attributes.get(id.index()).is_some_and(|def| def.is_private)
    }

    /// One ability's definition.
    #[inline]
    pub fn ability_def(&self, id: AbilityId) -> &AbilityDef {
        &self.definitions.abilities[id.index()]
    }

    #[inline]
    pub(crate) fn ability(&self, id: AbilityId) -> &Ability {
        &self.compiled.abilities[id.index()]
    }

    #[inline]
    pub(crate) fn effect(&self, id: EffectId) -> &Effect {
        &self.compiled.effects[id.index()]
    }

    #[inline]
    pub(crate) fn controller(&self, id: ControllerId) -> &Controller {
        &self.compiled.controllers[id.index()]
    }
}
