//! What a file says of its match, apart from the ticks.

use std::collections::BTreeMap;
use std::env::consts::{ARCH, OS};
use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use tercio_genres::{Game, Scenario, Sources};
use tercio_sim::rules::{Id, PlayerId};
use tercio_sim::{AbilityRef, BEHAVIOUR_VERSION, Command, Mode, Outcome, Snapshot, Target, World};

use crate::compare::shown;

/// All that is needed to make sense of a file's commands and states.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Header {
    /// Who played, and on what.
    pub metadata: Metadata,
    /// The scenario, packs and map, as they were then.
    pub sources: Arc<Sources>,
    /// The tags' names, in id order.
    pub tags: Vec<String>,
    /// The input actions' names, in id order.
    pub inputs: Vec<String>,
    /// A snapshot without rows: the columns of every state in the file, and the other names.
    pub layout: Snapshot,
}

/// Who played, and on what.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Metadata {
    /// The scenario's name.
    pub scenario: String,
    /// The match's seed.
    pub seed: u64,
    /// Ticks in a second.
    pub tick_rate: u32,
    /// In seat order.
    pub players: Vec<Seat>,
    /// The version of the code that decided the match.
    pub behaviour: Behaviour,
    /// The release and profile that wrote the file.
    pub build: String,
    /// The processor and system that wrote the file.
    pub platform: String,
    /// Whatever else a game wants to keep, such as a date or account names.
    pub notes: BTreeMap<String, String>,
}

/// One player.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seat {
    /// The player's name.
    pub name: String,
    /// The team's name.
    pub team: String,
    /// The bot that the scenario, or a network host, seats there.
    pub bot: Option<String>,
}

/// Builds with equal behaviours must compute equal hashes. Others need not.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Behaviour {
    /// The engine's [`BEHAVIOUR_VERSION`].
    pub engine: u32,
    /// The name and version of each plugin in use.
    pub plugins: Vec<(String, u32)>,
}

/// How a match stood when its recording was finished.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Summary {
    /// Whether it had ended.
    pub is_over: bool,
    /// The winning team's name.
    pub winner: Option<String>,
    /// Each player's living units, in seat order.
    pub alive: Vec<u32>,
}

impl Header {
    /// Describes a match of this scenario on this machine.
    pub fn new(scenario: &Scenario, world: &World) -> Self {
        let (names, setup) = (scenario.rules.names(), scenario.rules.setup());
        let seat = |(id, name): (PlayerId, &str)| Seat {
            name: name.to_owned(),
            team: names.teams.name(setup.players[id.index()].team).to_owned(),
            bot: scenario.bots.get(id.index()).cloned().flatten(),
        };
        let profile = if cfg!(debug_assertions) { "debug" } else { "release" };
        let metadata = Metadata {
            scenario: scenario.name.clone(),
            seed: world.seed(),
            tick_rate: setup.tick_rate,
            players: names.players.iter().map(seat).collect(),
            behaviour: Behaviour::of(scenario),
            build: format!("tercio {} {profile}", env!("CARGO_PKG_VERSION")),
            platform: format!("{ARCH}-{OS}"),
            notes: BTreeMap::new(),
        };
        Self {
            metadata,
            sources: Arc::clone(&scenario.sources),
            tags: names.tags.all().to_vec(),
            inputs: names.inputs.all().to_vec(),
            layout: without_rows(world.snapshot()),
        }
    }

    /// The name of the ability, tag or input action that a command asks for.
    pub fn name_of(&self, ability: AbilityRef) -> Option<&str> {
        let name = match ability {
            AbilityRef::Id(id) => self.layout.legend.abilities.get(id.index()).map(|it| &it.name),
            AbilityRef::Tag(id) => self.tags.get(id.index()),
            AbilityRef::Input(id) => self.inputs.get(id.index()),
        };
        name.map(String::as_str)
    }

    /// A command without its units, for people: `red: Ability.Attack at #7, queued`.
    pub fn describe(&self, command: &Command) -> String {
        let player = self.layout.legend.players.get(command.player.index());
        let player = player.map_or("no player".into(), |name| shown(name));
        let ability = self.name_of(command.ability).map_or("no ability".into(), shown);
        let target = match command.target {
            Target::None => String::new(),
            Target::Point(point) => format!(" at {point}"),
            Target::Entity(entity) => format!(" at {entity}"),
        };
        let value = command.value.map_or(String::new(), |value| format!(" with {value}"));
        let mode = match command.mode {
            Mode::Now => "",
            Mode::Queued => ", queued",
            Mode::Release => ", released",
            Mode::Cancel => ", cancelled",
        };
        format!("{player}: {ability}{target}{value}{mode}")
    }

    /// Whether ids and states mean the same under both headers.
    pub(crate) fn has_names_of(&self, other: &Self) -> bool {
        (&self.tags, &self.inputs, &self.layout) == (&other.tags, &other.inputs, &other.layout)
    }
}

impl Behaviour {
    /// This build's, for a scenario.
    pub fn of(scenario: &Scenario) -> Self {
        let plugins = scenario.rules.definitions().extensions.plugins().to_vec();
        Self { engine: BEHAVIOUR_VERSION, plugins }
    }

    /// Whether this build, with this game's plugins, has it.
    pub fn is_of(&self, game: &Game) -> bool {
        let is_ours = |(name, version): &(String, u32)| game.plugin_version(name) == Some(*version);
        self.engine == BEHAVIOUR_VERSION && self.plugins.iter().all(is_ours)
    }
}

impl fmt::Display for Behaviour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "engine {}", self.engine)?;
        self.plugins.iter().try_for_each(|(name, version)| write!(f, ", {} {version}", shown(name)))
    }
}

impl Summary {
    /// How a match stands.
    pub fn of(world: &World) -> Self {
        let names = world.rules().names();
        let winner = match world.outcome() {
            Some(Outcome::Won(team)) => Some(names.teams.name(team).to_owned()),
            _ => None,
        };
        let alive = names.players.iter().map(|(player, _)| world.alive_count(player)).collect();
        Self { is_over: world.outcome().is_some(), winner, alive }
    }
}

pub(crate) fn without_rows(mut snapshot: Snapshot) -> Snapshot {
    snapshot.columns.iter_mut().for_each(|column| column.bytes = Vec::new());
    snapshot
}
