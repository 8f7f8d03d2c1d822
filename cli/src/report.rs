//! How a match stands, as every command that plays one reports it.

use std::collections::BTreeMap;
use std::fmt;

use serde::ser::{Error, Serialize, Serializer};
use serde_json::value::RawValue;
use tercio_genres::presentation::Presentation;
use tercio_sim::{Entity, Fx, Outcome, Sim, World};

use crate::output::game_time;

#[derive(serde::Serialize)]
pub struct MatchReport {
    ticks: u32,
    hash: String,
    winner: Option<String>,
    players: Vec<PlayerReport>,
    #[serde(skip_serializing_if = "Option::is_none")]
    units: Option<Vec<UnitReport>>,
    #[serde(skip)]
    outcome: Option<Outcome>,
    #[serde(skip)]
    seconds: u32,
}

#[derive(serde::Serialize)]
struct PlayerReport {
    name: String,
    alive: u32,
    /// The commander's, with the units.
    #[serde(skip_serializing_if = "Attributes::is_empty")]
    attributes: Attributes,
}

#[derive(serde::Serialize)]
struct UnitReport {
    id: String,
    player: Option<String>,
    alive: bool,
    position: [Decimal; 2],
    attributes: Attributes,
    tags: Vec<String>,
}

/// Scripts get them all. People are spared those that the pack hides.
#[derive(Default, serde::Serialize)]
#[serde(transparent)]
struct Attributes {
    values: BTreeMap<String, Decimal>,
    #[serde(skip)]
    hidden: Vec<String>,
}

/// A number printed to the nearest millionth, without passing through a float.
#[derive(Clone, Copy)]
struct Decimal(Fx);

impl MatchReport {
    /// With `units`, it adds every unit that was placed with an `InstanceId`, presented so.
    pub fn new(sim: &mut Sim, units: Option<&Presentation>) -> Self {
        let hash = sim.hash().to_string();
        let (names, setup) = (sim.rules().names(), sim.rules().setup());
        let player = |(id, name): (_, &str)| PlayerReport {
            name: name.into(),
            alive: sim.alive_count(id),
            attributes: units
                .map(|shown| Attributes::new(sim, sim.commander(id), shown))
                .unwrap_or_default(),
        };
        let named =
            setup.placed().filter_map(|(block, units)| Some((block.instance_id.as_ref()?, units)));
        let world: &World = sim;
        let units = units.map(|shown| {
            named
                .flat_map(|(id, units)| {
                    units.map(move |unit| UnitReport::new(world, id, unit, shown))
                })
                .collect()
        });
        Self {
            ticks: sim.tick(),
            hash,
            winner: match sim.outcome() {
                Some(Outcome::Won(team)) => Some(names.teams.name(team).to_owned()),
                _ => None,
            },
            players: names.players.iter().map(player).collect(),
            units,
            outcome: sim.outcome(),
            seconds: sim.tick() / setup.tick_rate,
        }
    }
}

impl UnitReport {
    fn new(world: &World, id: &str, unit: Entity, shown: &Presentation) -> Self {
        let names = world.rules().names();
        let position = world.position(unit).unwrap_or_default();

        let mut tags: Vec<_> =
            world.tags(unit).map(|tag| names.tags.name(tag).to_owned()).collect();
        tags.sort();
        Self {
            id: id.to_owned(),
            player: world.player_of(unit).map(|player| names.players.name(player).to_owned()),
            alive: world.is_alive(unit),
            position: [Decimal(position.x), Decimal(position.y)],
            attributes: Attributes::new(world, unit, shown),
            tags,
        }
    }
}

impl Attributes {
    fn new(world: &World, entity: Entity, shown: &Presentation) -> Self {
        let name = |id| world.rules().names().attributes.name(id).to_owned();
        Self {
            values: world
                .attributes(entity)
                .map(|(id, value)| (name(id), Decimal(value)))
                .collect(),
            hidden: shown.hidden_attributes.iter().copied().map(name).collect(),
        }
    }

    fn is_empty(&self) -> bool {
        self.values.is_empty()
    }

    fn shown(&self) -> impl Iterator<Item = String> {
        let shown = self.values.iter().filter(|(name, _)| !self.hidden.contains(name));
        shown.map(|(name, value)| format!("{name} {value}"))
    }
}

impl fmt::Display for MatchReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.winner, self.outcome) {
            (Some(winner), _) => write!(f, "{winner} wins")?,
            (None, Some(Outcome::TimedOut)) => write!(f, "A draw: time ran out")?,
            (None, Some(_)) => write!(f, "A draw")?,
            (None, None) => write!(f, "Undecided")?,
        }
        writeln!(f, " at tick {} ({})", self.ticks, game_time(self.seconds))?;
        let width =
            self.players.iter().map(|player| player.name.chars().count()).max().unwrap_or(0);
        for PlayerReport { name, alive, attributes } in &self.players {
            write!(f, "  {name:width$}  {alive} alive")?;
            attributes.shown().try_for_each(|value| write!(f, ", {value}"))?;
            writeln!(f)?;
        }
        self.units.iter().flatten().try_for_each(|unit| writeln!(f, "{unit}"))?;
        writeln!(f, "Hash {}", self.hash)
    }
}

impl fmt::Display for UnitReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (player, [x, y]) = (self.player.as_deref().unwrap_or("neutral"), self.position);
        let state = if self.alive { "alive" } else { "dead" };
        let values: Vec<_> = self.attributes.shown().collect();
        writeln!(f, "{} ({player}), {state} at [{x}, {y}]", self.id)?;
        write!(f, "  {}\n  {}", values.join(", "), self.tags.join(", "))
    }
}

impl fmt::Display for Decimal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.snap().fmt(f)
    }
}

impl Serialize for Decimal {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        RawValue::from_string(self.to_string()).map_err(S::Error::custom)?.serialize(serializer)
    }
}
