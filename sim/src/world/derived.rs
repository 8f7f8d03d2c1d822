//! What is worked out from the state to make ticks fast.
//!
//! Invariant: [`WorldMut::derive_all`] rebuilds all of it from the state alone, and no later
//! result can tell that it did.

use super::WorldMut;
use super::modifiers::Tallies;
use super::sheets::Sheets;
use super::state::{Coroutine, EntityRow};
use crate::ability::Sleepers;
use crate::movement::Movement;
use crate::rules::Rules;
use crate::space::Space;
use crate::store::{BitSet, Lists, Timers};
use crate::vision::Vision;
use crate::{Entity, SCAN_INTERVAL_TICKS};

pub(crate) struct Derived {
    pub sheets: Sheets,
    pub tallies: Tallies,
    /// By player: active units.
    pub alive_counts: Vec<u32>,
    /// Whether those, or a commander's tags, have changed since the match was last judged.
    pub is_verdict_due: bool,
    pub spare_entities: BitSet,
    /// Rows of this tick's dead, which stay readable until the next.
    pub fresh_graves: Vec<u32>,
    /// Commanders and placed units: the rows that are never used again.
    pub founders: u32,
    pub max_entities: usize,

    pub effect_timers: Timers,
    pub wake_timers: Timers,
    /// Entities that may have a coroutine to run.
    pub awake: BitSet,
    pub sleepers: Sleepers,
    /// Room to list them in.
    pub roll_call: Vec<u32>,
    /// By entity: the coroutines whose wait ends when it dies.
    pub followers: Lists,
    /// Coroutines that wait for a target, by the tick on which they look.
    pub watchers: [BitSet; SCAN_INTERVAL_TICKS as usize],
    /// Room for each job's finds.
    pub sightings: Vec<Vec<(u32, Entity)>>,

    pub space: Space,
    pub movement: Movement,
    pub vision: Vision,
    pub spare_flights: BitSet,
    /// By region, in order: at least everyone who has its effect.
    pub occupants: Vec<Vec<u32>>,
}

impl Derived {
    pub fn new(rules: &Rules) -> Self {
        let setup = rules.setup();
        let units: u32 = setup.placements.iter().map(|placement| placement.count).sum();
        Self {
            sheets: Sheets::new(rules),
            tallies: Tallies::default(),
            alive_counts: vec![0; setup.players.len()],
            is_verdict_due: true,
            spare_entities: BitSet::default(),
            fresh_graves: Vec::new(),
            founders: setup.players.len() as u32 + units,
            max_entities: rules.max_entities(),
            effect_timers: Timers::default(),
            wake_timers: Timers::default(),
            awake: BitSet::default(),
            sleepers: Sleepers::default(),
            roll_call: Vec::new(),
            followers: Lists::default(),
            watchers: Default::default(),
            sightings: Vec::new(),
            space: Space::new(&setup.map, units),
            movement: Movement::new(rules),
            vision: Vision::default(),
            spare_flights: BitSet::default(),
            occupants: vec![Vec::new(); setup.regions.len()],
        }
    }

    /// Keeps the memory.
    fn clear(&mut self) {
        let Self {
            sheets: _,
            tallies,
            alive_counts,
            is_verdict_due,
            spare_entities,
            fresh_graves,
            founders: _,
            max_entities: _,
            effect_timers: _,
            wake_timers: _,
            awake,
            sleepers,
            roll_call: _,
            followers,
            watchers,
            sightings: _,
            space,
            movement,
            vision,
            spare_flights,
            occupants,
        } = self;

        tallies.clear();
        alive_counts.fill(0);
        *is_verdict_due = true;
        fresh_graves.clear();
        followers.clear();
        sleepers.clear();
        watchers.iter_mut().chain([spare_entities, spare_flights, awake]).for_each(BitSet::clear);
        space.clear();
        movement.clear();
        vision.clear();
        occupants.iter_mut().for_each(Vec::clear);
    }
}

impl WorldMut<'_> {
    pub(crate) fn derive_all(&mut self) {
        let world = &mut *self.world;
        world.now = world.state.clock.get(0).tick;
        world.derived.clear();
        world.state.effects.reindex();
        world.state.coroutines.reindex();
        world.state.picks.reindex();
        world.state.orders.reindex();
        world.state.grants.reindex();
        world.state.receipts.reindex();
        world.state.berths.reindex();
        world.state.memories.reindex();
        self.derive_spare_flights();
        self.derive_sheets();
        self.derive_timers();
        self.derive_occupants();
        self.derive_obstacles();

        let entities = self.state.entities.rows().len() as u32;
        self.derived.movement.make_room(entities);
        for row in 0..self.state.coroutines.column.rows().len() as u32 {
            let coroutine = *self.state.coroutines.get(row);
            if coroutine.order != 0 && coroutine.stage() == Coroutine::WAITING {
                self.register_wait(row, &coroutine);
            }
        }
        for index in self.rules.setup().players.len() as u32..entities {
            match self.entity_row(index).life {
                EntityRow::ACTIVE => self.enter_map(index),
                EntityRow::DEAD if index >= self.derived.founders => {
                    self.derived.spare_entities.insert(index);
                }
                _ => {}
            }
        }
        // They have explored from where they stand already.
        self.derived.vision.explorers.clear();
    }

    /// Also sheds the entries that cancelled waits leave behind.
    pub(crate) fn derive_timers(&mut self) {
        let (now, state, derived) = (self.now, &self.world.state, &mut self.world.derived);
        derived.effect_timers.clear();
        derived.wake_timers.clear();
        for (_, effect) in state.effects.iter() {
            derived.effect_timers.set(now, effect.due(), effect.owner);
        }
        for (_, coroutine) in state.coroutines.iter() {
            derived.wake_timers.set(now, coroutine.wakes, coroutine.owner);
        }
    }

    fn derive_sheets(&mut self) {
        let (rules, state, sheets) =
            (self.rules, &self.world.state, &mut self.world.derived.sheets);
        sheets.resize(state.entities.rows().len());
        // Runs of one kind go attribute by attribute, in pieces that stay in the nearest cache.
        let runs = state.entities.rows().chunk_by(|a, b| a.controller == b.controller);
        let mut first = 0;
        for run in runs.flat_map(|run| run.chunks(128)) {
            for (index, entity) in (first..).zip(run) {
                sheets.start(index, entity.controller, entity.innate_tags(rules));
            }
            let end = first + run.len() as u32;
            sheets.set_unmodified(first..end, run[0].controller, &state.bases);
            first = end;
        }
        let effects = state.effects.iter().filter(|(_, row)| row.is_running());
        let granted = effects.map(|(_, row)| (row.owner, &rules.effect(row.effect).granted));
        let running = state.coroutines.iter().filter(|(_, row)| row.owns_tags());
        let owned = running.map(|(_, row)| (row.owner, &rules.ability(row.ability).owned));
        for (owner, mask) in granted.chain(owned) {
            mask.words().for_each(|(at, bits)| *sheets.tags_mut(owner, at) |= bits);
        }
        let mut modified = BitSet::default();
        for (_, row) in state.effects.iter() {
            for &attribute in &rules.effect(row.effect).modified {
                sheets.mark_modified(row.owner, attribute);
                modified.insert(row.owner);
            }
        }
        modified.iter().for_each(|index| self.compute_all_currents(index));
    }
}
