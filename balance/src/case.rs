//! One thing to play many times: a scenario, with its sides either way round.
//!
//! Invariant: a game is decided by its case and its number, so anyone can play any of them.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use serde::{Deserialize, Serialize};
use tercio_genres::{Game, LoadError, Scenario, Sources, document};
use tercio_replay::Behaviour;

use crate::measure::{Layout, Meter};
use crate::{Column, Error};

/// A compiled scenario, and how its games are seeded and measured.
pub struct Case {
    pub(crate) recipe: Arc<Recipe>,
    /// As written, and then with the sides swapped if they are.
    pub(crate) seatings: Seatings,
    pub(crate) layout: Arc<Layout>,
    key: String,
}

type Seatings = LazyLock<Vec<Seating>, Box<dyn FnOnce() -> Vec<Seating> + Send>>;

/// All that a case is made from.
#[derive(Serialize, Deserialize)]
pub(crate) struct Recipe {
    pub name: String,
    pub is_baseline: bool,
    pub sources: Vec<Arc<Sources>>,
    pub first_seed: u64,
    /// In millionths, by controller.
    pub costs: BTreeMap<String, i64>,
    /// The attributes to read at the end.
    pub readings: Vec<Column>,
}

pub(crate) struct Seating {
    pub scenario: Scenario,
    pub meter: Meter,
}

impl Case {
    /// `scenarios` are the recipe's sources, compiled.
    pub(crate) fn new(
        game: &Game,
        recipe: Recipe,
        scenarios: Vec<Scenario>,
    ) -> Result<Self, String> {
        scenarios[0].bots.iter().flatten().try_for_each(|bot| check_bot(game, bot))?;
        let layout = Arc::new(Layout::new(&scenarios[0].rules, &recipe.readings));
        let mut hasher = blake3::Hasher::new();
        serde_json::to_writer(&mut hasher, &(&recipe, Behaviour::of(&scenarios[0])))
            .expect("plain data always encodes");
        let (recipe, key) = (Arc::new(recipe), hasher.finalize().to_hex()[..32].to_owned());
        Ok(Self { seatings: seatings(&recipe, &layout, |_| scenarios), recipe, layout, key })
    }

    /// The same case, which is not compiled again until it is played. Compiled rules take
    /// megabytes, and a plan can have a thousand cases.
    pub(crate) fn shelved(&self, game: &Game) -> Self {
        let (game, recipe) = (game.clone(), Arc::clone(&self.recipe));
        let compile = move |recipe: &Recipe| recipe.compile(&game).expect("it has compiled before");
        let layout = Arc::clone(&self.layout);
        Self {
            seatings: seatings(&recipe, &layout, compile),
            recipe,
            layout,
            key: self.key.clone(),
        }
    }

    /// What another machine needs to play it. It names no file.
    pub fn to_bytes(&self) -> Vec<u8> {
        serde_json::to_vec(&self.recipe).expect("plain data always encodes")
    }

    /// Compiles what [`Self::to_bytes`] gave.
    pub fn from_bytes(game: &Game, bytes: &[u8]) -> Result<Self, Error> {
        let recipe = serde_json::from_slice::<Recipe>(bytes).ok();
        let recipe = recipe.filter(|recipe| !recipe.sources.is_empty());
        let recipe = recipe.ok_or_else(|| Error::Request("these bytes are not a case".into()))?;
        let scenarios = recipe.compile(game)?;
        Self::new(game, recipe, scenarios).map_err(Error::Request)
    }

    /// A hash of all that decides its games, the engine's behaviour version included.
    pub fn key(&self) -> &str {
        &self.key
    }

    pub(crate) fn name(&self) -> &str {
        &self.recipe.name
    }

    /// How many games share a seed, and so make one sample.
    pub(crate) fn games_per_seed(&self) -> u64 {
        self.recipe.sources.len() as u64
    }

    pub(crate) fn seed_of(&self, game: u64) -> u64 {
        self.recipe.first_seed.wrapping_add(game / self.games_per_seed())
    }

    /// 1 if the sides are swapped in this game, else 0.
    pub(crate) fn seating_of(&self, game: u64) -> usize {
        (game % self.games_per_seed()) as usize
    }
}

impl Recipe {
    fn compile(&self, game: &Game) -> Result<Vec<Scenario>, LoadError> {
        self.sources.iter().map(|sources| game.compile(sources)).collect()
    }
}

fn seatings(
    recipe: &Arc<Recipe>,
    layout: &Arc<Layout>,
    compile: impl FnOnce(&Recipe) -> Vec<Scenario> + Send + 'static,
) -> Seatings {
    let (recipe, layout) = (Arc::clone(recipe), Arc::clone(layout));
    LazyLock::new(Box::new(move || {
        let seat =
            |scenario| Seating { meter: Meter::new(&scenario, &layout, &recipe.costs), scenario };
        compile(&recipe).into_iter().map(seat).collect()
    }))
}

pub(crate) fn check_bot(game: &Game, name: &str) -> Result<(), String> {
    let is_known = game.bot_names().any(|known| known == name);
    if is_known { Ok(()) } else { Err(document::unknown("bot", name, game.bot_names())) }
}
