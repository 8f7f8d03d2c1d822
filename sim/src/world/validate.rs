//! Checks a snapshot before it is restored. Snapshots come from strangers, so whatever the engine
//! indexes by or relies on is checked here; any other value is merely an odd game.

use super::World;
use super::garrison::Berth;
use super::state::{Clock, Coroutine, EffectRow, EntityRow, GrantRow, Order, Pick};
use super::state::{NO_ABILITY, NO_INPUT, NO_PLAYER};
use crate::ability::Receipt;
use crate::effect::Flight;
use crate::movement::{Course, Holdup, Route};
use crate::rules::{AbilityId, Id, Lifetime, PlayerId};
use crate::sim::LAST_TICK;
use crate::store::{AnyColumn, ColumnData, NEVER, NO_ROW, Owned, Record, Rows, Snapshot, Table};
use crate::vision::Memory;
use crate::{Fx, Rules, Vec2};

/// A snapshot that this simulation cannot take. The simulation is left as it was.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum RestoreError {
    /// It is from other rules or another build.
    #[error("the snapshot is of other rules: {0}")]
    OtherRules(String),
    /// It holds a state that no match can reach.
    #[error("row {row} of the snapshot's column {column:?} is not valid")]
    Invalid {
        /// The column's name.
        column: String,
        /// The row.
        row: usize,
    },
}

pub(crate) fn validate(world: &World, snapshot: &Snapshot) -> Result<(), RestoreError> {
    check_layout(world, snapshot)?;
    let (rules, state, names) = (&*world.rules, &world.state, world.rules.names());
    let saved =
        |column: &dyn AnyColumn| snapshot.column(&column.info().name).expect("a checked layout");

    let clocks = saved(&state.clock);
    check_count(clocks, 0, 1)?;
    check_rows(clocks, |_, clock: Clock| {
        clock.tick <= LAST_TICK && (clock.outcome as usize) < 3 + names.teams.len()
    })?;

    let entities = saved(&state.entities);
    check_count(entities, world.derived.founders as usize, world.derived.max_entities)?;
    let players = rules.setup().players.len();
    let is_player = |player: PlayerId| player == NO_PLAYER || player.index() < players;
    check_rows(entities, |index, row: EntityRow| {
        let is_commander =
            row.player.index() == index && row.life == EntityRow::ACTIVE && row.generation == 1;
        row.generation != 0
            && row.controller.index() < names.controllers.len()
            && is_player(row.player)
            && row.life <= EntityRow::DORMANT
            && (index >= players || is_commander)
    })?;
    let lives: Vec<u8> = entities.rows::<EntityRow>().map(|row| row.life).collect();
    for column in snapshot.columns.iter().filter(|column| column.info.rows == Rows::PerEntity) {
        check_count(column, 0, lives.len())?;
    }
    let is_on_map = |_, point: Vec2| rules.setup().map.contains(point);
    check_rows(saved(&state.positions), is_on_map)?;
    check_rows(saved(&state.goals), is_on_map)?;
    check_rows(saved(&state.courses), |_, course: Course| course.is_valid())?;
    check_rows(saved(&state.routes), |_, route: Route| route.is_on(&rules.setup().map))?;
    check_rows(saved(&state.holdups), |row, holdup: Holdup| is_on_map(row, holdup.place()))?;

    let tables = Tables { snapshot, lives: &lives };
    let is_ability = |ability: AbilityId| ability.index() < names.abilities.len();
    tables.check(&state.effects, |row: EffectRow| {
        let def = rules.definitions().effects.get(row.effect.index());
        def.is_some_and(|def| !matches!(def.lifetime, Lifetime::Instant))
            && (row.ability == NO_ABILITY || is_ability(row.ability))
            && is_player(row.source_player)
            && row.stacks != 0
    })?;
    tables.check(&state.coroutines, |row: Coroutine| {
        tables.is_active(row.owner)
            && (row.bound_to == NO_ROW || tables.is_active(row.bound_to))
            && is_ability(row.ability)
            && is_resumable(rules, &row)
    })?;
    tables.check(&state.receipts, |row: Receipt| {
        is_ability(row.ability) && row.attribute().index() < names.attributes.len()
    })?;
    tables.check(&state.berths, |row: Berth| row.passenger.index as usize >= players)?;
    tables.check(&state.memories, |row: Memory| {
        row.controller.index() < names.controllers.len()
            && is_player(row.player)
            && is_on_map(0, row.position)
    })?;
    check_rows(saved(&state.flights), |row, flight: Flight| {
        flight.pace == Fx::ZERO
            || flight.pace > Fx::ZERO
                && flight.effect.index() < names.effects.len()
                && (flight.ability == NO_ABILITY || is_ability(flight.ability))
                && is_player(flight.source_player)
                && is_on_map(row, flight.position)
                && is_on_map(row, flight.goal)
    })?;
    tables.check(&state.picks, |row: Pick| is_ability(row.ability))?;
    tables.check(&state.orders, |row: Order| {
        if row.expires == NEVER {
            is_ability(row.ability)
        } else {
            row.ability.index() < names.inputs.len()
        }
    })?;
    tables.check(&state.grants, |row: GrantRow| {
        is_ability(row.ability)
            && (row.input == NO_INPUT || usize::from(row.input) < names.inputs.len())
    })
}

struct Tables<'a> {
    snapshot: &'a Snapshot,
    lives: &'a [u8],
}

impl Tables<'_> {
    fn check<T: Owned>(
        &self,
        table: &Table<T>,
        test: impl Fn(T) -> bool,
    ) -> Result<(), RestoreError> {
        let saved = self.snapshot.column(&table.column.info().name).expect("a checked layout");
        check_rows(saved, |_, row: T| {
            let life = self.lives.get(row.link().owner as usize);
            row.link().order == 0 || life.is_some_and(|&life| life != EntityRow::DEAD) && test(row)
        })
    }

    fn is_active(&self, index: u32) -> bool {
        self.lives.get(index as usize) == Some(&EntityRow::ACTIVE)
    }
}

fn is_resumable(rules: &Rules, row: &Coroutine) -> bool {
    let program = &rules.ability(row.ability).program;
    match row.stage() {
        Coroutine::READY => usize::from(row.task) < program.steps.len(),
        Coroutine::WAITING | Coroutine::WOKEN => program.wait_at(row.task).is_some(),
        Coroutine::PARKED => row.wakes == NEVER,
        _ => false,
    }
}

fn check_layout(world: &World, snapshot: &Snapshot) -> Result<(), RestoreError> {
    let differ = |what: String| Err(RestoreError::OtherRules(what));
    if snapshot.legend != world.rules.compiled.legend {
        return differ("its players or definitions have other names".into());
    }
    let mut saved = snapshot.columns.iter();
    for info in world.state.columns().map(AnyColumn::info) {
        let fits = |saved: &ColumnData| {
            saved.info == *info && saved.bytes.len().is_multiple_of(info.row_bytes())
        };
        if !saved.next().is_some_and(fits) {
            return differ(format!("its column {:?} is missing or has other fields", info.name));
        }
    }
    saved.next().map_or(Ok(()), |extra| differ(format!("it has a column {:?}", extra.info.name)))
}

fn check_count(column: &ColumnData, least: usize, most: usize) -> Result<(), RestoreError> {
    let rows = column.bytes.len() / column.info.row_bytes();
    if (least..=most).contains(&rows) { Ok(()) } else { Err(invalid(column, rows.min(most))) }
}

fn check_rows<T: Record>(
    column: &ColumnData,
    test: impl Fn(usize, T) -> bool,
) -> Result<(), RestoreError> {
    let wrong = column.rows().enumerate().find(|&(row, value)| !test(row, value));
    wrong.map_or(Ok(()), |(row, _)| Err(invalid(column, row)))
}

fn invalid(column: &ColumnData, row: usize) -> RestoreError {
    RestoreError::Invalid { column: column.info.name.clone(), row }
}
