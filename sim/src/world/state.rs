//! All that is state: the one registry of columns, and the layout of the engine's own rows.
//!
//! Invariant: whatever is not here is derived from what is, and can be dropped between ticks.

use super::garrison::Berth;
use crate::ability::Receipt;
use crate::effect::Flight;
use crate::movement::{Course, Holdup, Route};
use crate::rules::{AbilityId, ControllerId, EffectId, PlayerId, Rules};
use crate::store::{AnyColumn, Column, Link, Owned, Record, Rows, Table};
use crate::vision::Memory;
use crate::{Entity, Fx, Pcg32, Vec2, record};

/// The owner of an entity that has none.
pub(crate) const NO_PLAYER: PlayerId = PlayerId(u8::MAX);
/// The ability behind an effect that none applied.
pub(crate) const NO_ABILITY: AbilityId = AbilityId(u16::MAX);
/// The input action of a grant that has none.
pub(crate) const NO_INPUT: u16 = u16::MAX;

pub(crate) struct State {
    pub clock: Column<Clock>,
    /// By player, after one row for nobody: how many entities each has ever had.
    pub enlisted: Column<u32>,
    pub entities: Column<EntityRow>,
    pub positions: Column<Vec2>,
    /// An entity's stream is zero until it first rolls.
    pub dice: Column<Pcg32>,
    /// These three are written only for walkers that meet walls or are held up.
    pub courses: Column<Course>,
    pub routes: Column<Route>,
    pub holdups: Column<Holdup>,
    /// By attribute.
    pub bases: Vec<Column<Fx>>,
    pub effects: Table<EffectRow>,
    /// By capture, beside `effects`.
    pub captures: Vec<Column<Fx>>,
    pub coroutines: Table<Coroutine>,
    /// Beside `coroutines`: the point that each last walked to.
    pub goals: Column<Vec2>,
    /// By slot, beside `coroutines`; only an ability's main coroutine has any.
    pub variables: Vec<Column<u64>>,
    pub picks: Table<Pick>,
    pub orders: Table<Order>,
    pub grants: Table<GrantRow>,
    pub receipts: Table<Receipt>,
    pub berths: Table<Berth>,
    pub flights: Column<Flight>,
    /// By capture, beside `flights`.
    pub payloads: Vec<Column<Fx>>,
    /// By team, under fog: a bit for each cell, with each row of the map in whole words.
    pub explored: Vec<Column<u64>>,
    pub memories: Table<Memory>,
    pub game: Vec<Box<dyn AnyColumn>>,
}

/// Lists the columns. The pattern has no `..`, so a field that is left out does not compile.
macro_rules! registry {
    ($state:expr, $iter:ident, $($mutable:tt)?) => {{
        let State {
            clock, enlisted, entities, positions, dice, bases, effects, captures, coroutines,
            goals, variables, picks, orders, grants, receipts, berths, flights, payloads, explored,
            memories, game, courses, routes, holdups,
        } = $state;
        let single: [& $($mutable)? dyn AnyColumn; 15] = [
            clock, enlisted, entities, positions, dice, & $($mutable)? effects.column,
            & $($mutable)? coroutines.column, goals, & $($mutable)? picks.column,
            & $($mutable)? orders.column, & $($mutable)? grants.column,
            & $($mutable)? receipts.column, & $($mutable)? berths.column, flights,
            & $($mutable)? memories.column,
        ];
        single.into_iter()
            .chain([courses as & $($mutable)? dyn AnyColumn, routes, holdups])
            .chain(bases.$iter().chain(captures).chain(payloads).map(|column| column as _))
            .chain(variables.$iter().chain(explored).map(|column| column as _))
            .chain(game.$iter().map(|column| & $($mutable)? **column as _))
    }};
}

impl State {
    pub fn new(rules: &Rules) -> Self {
        let compiled = &rules.compiled;
        let captures = compiled.effects.iter().map(|effect| effect.captures.len()).max();
        let slots = compiled.abilities.iter().map(|ability| ability.slots).max();
        let foggy_teams = rules.names().teams.all().iter().filter(|_| rules.setup().fog);
        let attributes = rules.names().attributes.all().iter();
        Self {
            clock: Column::new("match", Rows::Free),
            enlisted: Column::new("match.enlisted", Rows::Free),
            entities: Column::new("entity", Rows::PerEntity),
            positions: Column::new("entity.position", Rows::PerEntity),
            dice: Column::new("entity.random", Rows::PerEntity),
            courses: Column::new("entity.course", Rows::PerEntity),
            routes: Column::new("entity.route", Rows::PerEntity),
            holdups: Column::new("entity.holdup", Rows::PerEntity),
            bases: attributes.map(|name| Column::new(name, Rows::PerEntity)).collect(),
            effects: Table::new("effect"),
            captures: numbered("effect", "captured", captures),
            coroutines: Table::new("coroutine"),
            goals: Column::new("coroutine.goal", Rows::Beside("coroutine".into())),
            variables: numbered("coroutine", "variable", slots),
            picks: Table::new("pick"),
            orders: Table::new("order"),
            grants: Table::new("grant"),
            receipts: Table::new("receipt"),
            berths: Table::new("berth"),
            flights: Column::new("projectile", Rows::Free),
            payloads: numbered("projectile", "captured", captures),
            explored: foggy_teams
                .map(|team| Column::new(&format!("fog.explored.{team}"), Rows::Free))
                .collect(),
            memories: Table::new("fog.memory"),
            game: rules
                .definitions()
                .extensions
                .columns
                .iter()
                .map(|recipe| recipe.make())
                .collect(),
        }
    }

    pub fn columns(&self) -> impl Iterator<Item = &dyn AnyColumn> {
        registry!(self, iter,)
    }

    pub fn columns_mut(&mut self) -> impl Iterator<Item = &mut dyn AnyColumn> {
        registry!(self, iter_mut, mut)
    }
}

fn numbered<T: Record>(table: &str, name: &str, count: Option<usize>) -> Vec<Column<T>> {
    let column =
        |number| Column::new(&format!("{table}.{name}.{number}"), Rows::Beside(table.into()));
    (0..count.unwrap_or(0)).map(column).collect()
}

record! {
    pub(crate) struct Clock {
        pub seed: u64,
        /// The number of the tick that is running, from 1, or else of the last one.
        pub tick: u32,
        /// 0 while the match is on, 1 for a draw, 2 for a time-out, 3 and up for a winning team.
        pub outcome: u32,
    }
}

record! {
    pub(crate) struct EntityRow {
        pub generation: u32,
        /// Its number among its player's entities. A mirrored army has the same numbers, so
        /// these, and never handles, break ties and stagger scans.
        pub ordinal: u32,
        pub controller: ControllerId,
        pub player: PlayerId,
        pub life: u8,
    }
}

impl EntityRow {
    pub const DEAD: u8 = 0;
    pub const ACTIVE: u8 = 1;
    pub const DORMANT: u8 = 2;
}

record! {
    pub(crate) struct EffectRow {
        pub owner: u32,
        pub order: u32,
        pub source: Entity,
        /// `NEVER` while it waits its turn in a sequence.
        pub started: u32,
        /// While it waits its turn, its duration.
        pub ends: u32,
        pub next_pulse: u32,
        pub period: u32,
        pub effect: EffectId,
        pub ability: AbilityId,
        pub stacks: u16,
        pub level: u8,
        pub source_player: PlayerId,
    }
}

record! {
    pub(crate) struct Coroutine {
        pub owner: u32,
        pub order: u32,
        /// What its wait measures by: a distance, or a tick.
        pub operand: Fx,
        pub wakes: u32,
        /// The index of the entity whose death ends its wait, or all ones.
        pub bound_to: u32,
        pub ability: AbilityId,
        pub task: u16,
        /// 0 for an ability's main coroutine, else 1 + the `Race` task that started it.
        pub race: u16,
        pub status: u8,
        pub level: u8,
    }
}

impl Coroutine {
    /// About to run `task`.
    pub const READY: u8 = 0;
    /// Asleep at `task`.
    pub const WAITING: u8 = 1;
    /// Done waiting at `task`.
    pub const WOKEN: u8 = 2;
    /// A passive ability that has run out of tasks.
    pub const PARKED: u8 = 3;
    /// Running its clean-up. Never so between ticks.
    pub const ENDING: u8 = 4;
    /// A flag beside the above: a `Release` command came that no task has taken yet.
    pub const RELEASED: u8 = 128;
    /// Another flag: its last `MoveTo` was to the entity that it is bound to, not to a point.
    pub const CHASING: u8 = 64;
    /// In that walk, it keeps to one side along what blocks it.
    pub const LEFT_HANDED: u8 = 32;
    pub const RIGHT_HANDED: u8 = 16;
    /// In that walk, it is passing through an oncoming friend.
    pub const SQUEEZING: u8 = 8;
    const FLAGS: u8 = !7;

    pub fn stage(&self) -> u8 {
        self.status & !Self::FLAGS
    }

    pub fn set_stage(&mut self, stage: u8) {
        self.status = self.status & Self::FLAGS | stage;
    }
}

record! {
    /// An entity that a `ForEach` has yet to visit.
    pub(crate) struct Pick {
        pub owner: u32,
        pub order: u32,
        pub entity: Entity,
        pub ability: AbilityId,
        pub task: u16,
    }
}

record! {
    /// A command that waits: in the unit's queue, or as a buffered input.
    pub(crate) struct Order {
        pub owner: u32,
        pub order: u32,
        pub target: Entity,
        pub point: Vec2,
        pub value: Fx,
        /// For a buffered input, the tick that is too late; else `NEVER`.
        pub expires: u32,
        /// The ability, or for a buffered input the input action.
        pub ability: AbilityId,
        pub has_point: u8,
        /// Whether a buffered input's button has come up again.
        pub is_released: u8,
    }
}

record! {
    /// An ability given or taken away for good.
    pub(crate) struct GrantRow {
        pub owner: u32,
        pub order: u32,
        pub ability: AbilityId,
        pub input: u16,
        /// 0 takes the ability away.
        pub level: u32,
    }
}

macro_rules! owned {
    ($($row:ty),*) => {$(
        impl Owned for $row {
            #[inline]
            fn link(&self) -> Link {
                Link { owner: self.owner, order: self.order }
            }
            #[inline]
            fn set_link(&mut self, link: Link) {
                (self.owner, self.order) = (link.owner, link.order);
            }
        }
    )*};
}

owned!(EffectRow, Coroutine, Pick, Order, GrantRow, Receipt, Berth, Memory);
