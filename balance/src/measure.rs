//! What is measured in every game, and the meter that does it.
//!
//! A game's measurements are one row of whole millionths, so they are stored and sent exactly.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use tercio_genres::Scenario;
use tercio_sim::rules::{AttributeId, ControllerId, Id, PlayerId, Rules};
use tercio_sim::{Entity, Event, Fx, Outcome, World};

pub(crate) const MILLION: i64 = 1_000_000;

/// Something that every game gives a number for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Measure {
    /// 1 for a win, and a half for a draw.
    WinRate,
    /// 1 for a draw, time-outs included.
    DrawRate,
    /// 1 if time ran out.
    TimeOutRate,
    /// The win rate of whoever starts in the first side's seat and place.
    FirstSeatWinRate,
    /// Game time.
    Seconds,
    /// Units alive at the end.
    Survivors,
    /// The survivors' costs, each scaled by the share of its Health that is left.
    SurvivingValue,
    /// Health taken from other sides.
    Damage,
    /// Units made after the start.
    Built,
    /// Units that died.
    Lost,
    /// The rises in an attribute of the commanders.
    Gained,
    /// The falls in an attribute of the commanders.
    Spent,
    /// An attribute at the end, added up over the living.
    Attribute,
}

/// A measure, and whose it is.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Column {
    /// What is measured.
    pub measure: Measure,
    /// The team, unless the measure is of the whole game.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub side: Option<String>,
    /// Narrows it to one controller, or for an attribute also to one instance id.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub units: Option<String>,
    /// The attribute, for the measures that take one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub attribute: Option<String>,
}

/// The order of a row: these; a block for each side; then the attributes that gates ask for.
pub(crate) const OF_GAME: [Measure; 4] =
    [Measure::DrawRate, Measure::TimeOutRate, Measure::FirstSeatWinRate, Measure::Seconds];
/// The order of a side's block: these; `OF_UNITS` for all its units, and then for each kind; and
/// `OF_RESOURCE` for each attribute of commanders.
pub(crate) const OF_SIDE: [Measure; 3] =
    [Measure::WinRate, Measure::Survivors, Measure::SurvivingValue];
pub(crate) const OF_UNITS: [Measure; 3] = [Measure::Damage, Measure::Built, Measure::Lost];
const OF_RESOURCE: [Measure; 2] = [Measure::Gained, Measure::Spent];
const DAMAGE: usize = 0;
const BUILT: usize = 1;
const LOST: usize = 2;

impl Measure {
    /// Whether it lies between 0 and 1.
    pub fn is_rate(self) -> bool {
        matches!(self, Self::WinRate | Self::DrawRate | Self::TimeOutRate | Self::FirstSeatWinRate)
    }

    fn phrase(self) -> &'static str {
        match self {
            Self::WinRate => "win rate",
            Self::DrawRate => "draw rate",
            Self::TimeOutRate => "time-out rate",
            Self::FirstSeatWinRate => "first seat's win rate",
            Self::Seconds => "seconds",
            Self::Survivors => "survivors",
            Self::SurvivingValue => "surviving value",
            Self::Damage => "damage",
            Self::Built => "built",
            Self::Lost => "lost",
            Self::Gained => "gained",
            Self::Spent => "spent",
            Self::Attribute => "at the end",
        }
    }
}

impl Column {
    /// For people: `red Archer damage`.
    pub fn label(&self) -> String {
        let names = [&self.side, &self.units, &self.attribute].into_iter().flatten();
        names.map(String::as_str).chain([self.measure.phrase()]).collect::<Vec<_>>().join(" ")
    }

    /// Whether it is of a whole game or side, or was asked for, and so no part of a breakdown.
    pub fn is_headline(&self) -> bool {
        self.measure == Measure::Attribute || self.units.is_none() && self.attribute.is_none()
    }
}

/// Where each measurement of a case is in a row.
pub(crate) struct Layout {
    pub columns: Vec<Column>,
    /// The teams, in the scenario's own order.
    pub sides: Vec<String>,
    resources: Vec<AttributeId>,
    /// Where the resources begin in a side's block.
    economy: usize,
    block: usize,
}

impl Layout {
    pub fn new(rules: &Rules, readings: &[Column]) -> Self {
        let (names, controllers) = (rules.names(), &rules.definitions().controllers);
        let commanders = rules.setup().players.iter().map(|seat| seat.commander.controller);
        let attributes = commanders.flat_map(|kind| &controllers[kind.index()].attributes);
        let mut resources: Vec<_> = attributes.map(|&(id, _)| id).collect();
        resources.sort_unstable();
        resources.dedup();

        let mut columns = Vec::new();
        let mut add = |measures: &[Measure], owners: [Option<&str>; 3]| {
            columns.extend(measures.iter().map(|&measure| {
                let [side, units, attribute] = owners.map(|name| name.map(str::to_owned));
                Column { measure, side, units, attribute }
            }));
        };
        add(&OF_GAME, [None; 3]);
        for (_, side) in names.teams.iter() {
            add(&OF_SIDE, [Some(side), None, None]);
            add(&OF_UNITS, [Some(side), None, None]);
            for (_, kind) in names.controllers.iter() {
                add(&OF_UNITS, [Some(side), Some(kind), None]);
            }
            for &resource in &resources {
                add(&OF_RESOURCE, [Some(side), None, Some(names.attributes.name(resource))]);
            }
        }
        columns.extend_from_slice(readings);
        let economy = OF_SIDE.len() + OF_UNITS.len() * (1 + controllers.len());
        let block = economy + OF_RESOURCE.len() * resources.len();
        Self { columns, sides: names.teams.all().to_vec(), resources, economy, block }
    }

    /// Where a side's block begins, which is with its win rate.
    pub fn start_of(&self, side: usize) -> usize {
        OF_GAME.len() + side * self.block
    }

    pub fn side_named(&self, name: &str) -> Option<usize> {
        self.sides.iter().position(|side| side == name)
    }
}

/// Measures the games of one seating.
pub(crate) struct Meter {
    /// By team id, which follows the seats.
    pub side_of_team: Vec<usize>,
    /// By player: where their side's block begins.
    blocks: Vec<usize>,
    /// By attribute: where it is in a block, if it is a resource.
    resources: Vec<Option<usize>>,
    /// By controller.
    costs: Vec<f64>,
    health: Option<AttributeId>,
    max_health: Option<AttributeId>,
    readings: Vec<Reading>,
}

struct Reading {
    column: usize,
    block: Option<usize>,
    attribute: Option<AttributeId>,
    among: Among,
}

enum Among {
    All,
    Kind(ControllerId),
    Placed(Vec<Entity>),
}

impl Meter {
    pub fn new(scenario: &Scenario, layout: &Layout, costs: &BTreeMap<String, i64>) -> Self {
        let (names, setup) = (scenario.rules.names(), scenario.rules.setup());
        let side = |(_, team)| layout.side_named(team).unwrap_or_default();
        let side_of_team: Vec<_> = names.teams.iter().map(side).collect();
        let blocks = setup.players.iter().map(|it| layout.start_of(side_of_team[it.team.index()]));
        let resource = |(id, _)| {
            Some(layout.economy + OF_RESOURCE.len() * layout.resources.binary_search(&id).ok()?)
        };
        let reading = |(place, column): (usize, &Column)| Reading {
            column: place,
            block: column
                .side
                .as_ref()
                .and_then(|side| Some(layout.start_of(layout.side_named(side)?))),
            attribute: column.attribute.as_ref().and_then(|name| names.attributes.id(name).ok()),
            among: column.units.as_ref().map_or(Among::All, |name| {
                let placed = || Among::Placed(scenario.instance(name).to_vec());
                names.controllers.id(name).map_or_else(|_| placed(), Among::Kind)
            }),
        };
        let readings = layout.columns.iter().enumerate().skip(layout.start_of(layout.sides.len()));
        let cost = |(_, name): (_, &str)| costs.get(name).map_or(0.0, |&cost| cost as f64);
        Self {
            blocks: blocks.collect(),
            resources: names.attributes.iter().map(resource).collect(),
            costs: names.controllers.iter().map(cost).collect(),
            health: names.attributes.id("Health").ok(),
            max_health: names.attributes.id("MaxHealth").ok(),
            readings: readings.map(reading).collect(),
            side_of_team,
        }
    }

    /// Adds what happened in the last tick to a row.
    #[inline]
    pub fn observe(&self, world: &World, row: &mut [i64]) {
        for event in world.events() {
            match *event {
                Event::Spawned { entity } => self.credit(world, entity, BUILT, MILLION, row),
                Event::Died { entity, .. } => self.credit(world, entity, LOST, MILLION, row),
                Event::AttributeChanged { entity, attribute, old, new, source, .. } => {
                    if (entity.index as usize) < self.blocks.len() {
                        self.book(entity, attribute, new - old, row);
                    } else if Some(attribute) == self.health
                        && new < old
                        && self.block_of(world, entity) != self.block_of(world, source)
                    {
                        self.credit(world, source, DAMAGE, (old - new).to_millionths(), row);
                    }
                }
                _ => {}
            }
        }
    }

    /// Completes a row from the world at the end.
    pub fn finish(&self, world: &World, layout: &Layout, row: &mut [i64]) {
        let (outcome, rules) = (world.outcome(), world.rules());
        let winner = match outcome {
            Some(Outcome::Won(team)) => Some(self.side_of_team[team.index()]),
            _ => None,
        };
        let score = |side| winner.map_or(MILLION / 2, |winner| MILLION * i64::from(winner == side));
        row[..OF_GAME.len()].copy_from_slice(&[
            MILLION * i64::from(winner.is_none()),
            MILLION * i64::from(outcome == Some(Outcome::TimedOut)),
            score(self.side_of_team[0]),
            MILLION * i64::from(world.tick()) / i64::from(rules.setup().tick_rate),
        ]);
        (0..layout.sides.len()).for_each(|side| row[layout.start_of(side)] = score(side));
        for unit in world.units() {
            if let Some((block, kind)) = self.block_of(world, unit).zip(world.controller_of(unit)) {
                add(&mut row[block + 1], MILLION);
                let value = self.costs[kind.index()] * self.fitness(world, unit);
                add(&mut row[block + 2], value.round() as i64);
            }
        }
        for reading in &self.readings {
            row[reading.column] = self.read(world, reading);
        }
    }

    fn block_of(&self, world: &World, entity: Entity) -> Option<usize> {
        world.player_of(entity).map(|player| self.blocks[player.index()])
    }

    fn credit(&self, world: &World, unit: Entity, measure: usize, amount: i64, row: &mut [i64]) {
        if let Some((block, kind)) = self.block_of(world, unit).zip(world.controller_of(unit)) {
            let total = block + OF_SIDE.len() + measure;
            add(&mut row[total], amount);
            add(&mut row[total + OF_UNITS.len() * (1 + kind.index())], amount);
        }
    }

    fn book(&self, commander: Entity, attribute: AttributeId, change: Fx, row: &mut [i64]) {
        if let Some(gained) = self.resources[attribute.index()] {
            let column = self.blocks[commander.index as usize] + gained;
            add(&mut row[column + usize::from(change < Fx::ZERO)], change.abs().to_millionths());
        }
    }

    /// The share of its Health that a unit has left; all of it if it has no maximum.
    fn fitness(&self, world: &World, unit: Entity) -> f64 {
        let read = |id: Option<_>| Some(world.attribute(unit, id?)?.to_bits() as f64);
        let healths = read(self.health).zip(read(self.max_health));
        healths.filter(|&(_, most)| most > 0.0).map_or(1.0, |(left, most)| left / most)
    }

    fn read(&self, world: &World, reading: &Reading) -> i64 {
        let commanders =
            (0..self.blocks.len()).map(|seat| world.commander(PlayerId::from_index(seat)));
        let counts = |&entity: &Entity| match &reading.among {
            Among::Placed(units) => units.binary_search(&entity).is_ok(),
            _ if self.block_of(world, entity) != reading.block => false,
            Among::Kind(kind) => world.controller_of(entity) == Some(*kind),
            Among::All => true,
        };
        let counted = commanders.chain(world.units()).filter(counts);
        let values = counted.filter_map(|entity| world.attribute(entity, reading.attribute?));
        values.map(Fx::to_millionths).fold(0, i64::saturating_add)
    }
}

fn add(total: &mut i64, amount: i64) {
    *total = total.saturating_add(amount);
}
