//! The simulation: a world, and the tick that advances it.

use std::ops::Deref;
use std::sync::Arc;

use crate::movement::Movement;
use crate::store::{ColumnData, Snapshot, StateHash, hash_columns};
use crate::workers::Workers;
use crate::world::state::Clock;
use crate::world::{RestoreError, validate};
use crate::{Command, Rules, World, WorldMut};

/// The clock stops here, over three years in at 20 ticks a second, so no deadline overflows.
pub const LAST_TICK: u32 = i32::MAX as u32;

/// One match. It reads like a [`World`], and changes only by [`Self::step`].
pub struct Sim {
    rules: Arc<Rules>,
    world: World,
    history: History,
}

/// The parts of a tick, in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Phase {
    /// Periodic effects fire, effects expire, and sleepers wake.
    PreTick,
    /// Each command is checked, then obeyed or refused.
    Commands,
    /// Every awake coroutine runs to its next wait.
    Abilities,
    /// Units walk and push apart, and projectiles fly.
    Movement,
    /// Queued effects land, heals first; abilities react; units die and spawn.
    Resolve,
    /// Regions, vision and victory.
    PostTick,
}

/// A stretch of a tick that has just run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stage<'a> {
    /// Its phase.
    pub phase: Phase,
    /// The game's own system, or `None` for the engine's work.
    pub system: Option<&'a str>,
}

type Watch<'a> = Option<&'a mut dyn FnMut(Stage, &World)>;

#[derive(Default)]
struct History {
    depth: u32,
    /// How many ticks back the undo ring reaches now.
    reach: u32,
}

impl Sim {
    /// A match at tick 0, with its players and placed units.
    pub fn new(rules: Arc<Rules>, seed: u64) -> Self {
        let mut sim =
            Self { world: World::new(Arc::clone(&rules)), rules, history: History::default() };
        sim.reset(seed);
        sim.world_mut().prepare_routes();
        sim
    }

    /// Starts the match again with another seed. It keeps its memory and settings, and nothing else.
    pub fn reset(&mut self, seed: u64) {
        self.world.state.columns_mut().for_each(|column| column.load(&[]));
        self.world.state.clock.set(0, Clock { seed, ..Clock::default() });
        self.start_afresh();
        let mut world = self.world_mut();
        world.deploy();
        world.resolve();
        world.run_standing_passives();
        world.resolve();
        world.update_regions();
        world.resolve();
        world.update_vision();
    }

    /// Plays one tick, with the commands in the order given.
    pub fn step(&mut self, commands: &[Command]) {
        self.play_tick(commands, None);
    }

    /// Like [`Self::step`], and shows the world after each stage: this is how a tool learns which
    /// of them wrote a field.
    pub fn step_watched(&mut self, commands: &[Command], mut watch: impl FnMut(Stage, &World)) {
        self.play_tick(commands, Some(&mut watch));
    }

    /// Changes the world between ticks, for tests and editors. No replay or peer learns of it.
    pub fn edit<R>(&mut self, edit: impl FnOnce(&mut WorldMut) -> R) -> R {
        let mut world = self.world_mut();
        world.release_graves();
        let result = edit(&mut world);
        world.resolve();
        world.update_vision();
        result
    }

    /// The blake3 hash of all state. Only the pages written since the last call are hashed again.
    pub fn hash(&mut self) -> StateHash {
        hash_columns(self.world.state.columns_mut(), &self.world.workers)
    }

    /// Uses this many threads where the world is large enough to gain. No result depends on it.
    pub fn set_threads(&mut self, threads: usize) {
        self.world.workers = Workers::new(threads);
    }

    /// Uses this many threads however small the world, which is slow, to test that claim.
    pub fn force_threads(&mut self, threads: usize) {
        self.set_threads(threads);
        self.world.workers.eager = true;
    }

    /// Goes without the vector instructions that were found at run time, to test that no result
    /// depends on them.
    pub fn use_baseline_instructions(&mut self) {
        self.world.derived.space.level = fearless_simd::Level::baseline();
    }

    /// Throws away all that is derived from the state, and works it out again.
    pub fn drop_caches(&mut self) {
        self.world.derived.movement = Movement::new(&self.rules);
        self.world_mut().derive_all();
    }

    /// Puts the match in a saved state, after checking it. There are no events, and no history.
    pub fn restore(&mut self, snapshot: &Snapshot) -> Result<(), RestoreError> {
        validate(&self.world, snapshot)?;
        for (column, saved) in self.world.state.columns_mut().zip(&snapshot.columns) {
            column.load(&saved.bytes);
        }
        self.start_afresh();
        Ok(())
    }

    /// Keeps an undo ring of this many ticks, from now on; 0 keeps none, as at first.
    pub fn keep_history(&mut self, ticks: u32) {
        self.history = History { depth: ticks, reach: 0 };
        self.world.state.columns_mut().for_each(|column| column.keep_history(ticks as usize));
    }

    /// The state as it was after an earlier tick, if the undo ring reaches back to it.
    pub fn snapshot_at(&self, tick: u32) -> Option<Snapshot> {
        let ticks_ago = self.tick().checked_sub(tick).filter(|&ago| ago <= self.history.reach)?;
        let mut snapshot = self.snapshot();
        for (column, saved) in self.world.state.columns().zip(&mut snapshot.columns) {
            column.rewind(ticks_ago as usize, &mut saved.bytes);
        }
        Some(snapshot)
    }

    fn world_mut(&mut self) -> WorldMut<'_> {
        WorldMut { rules: &self.rules, world: &mut self.world }
    }

    fn start_afresh(&mut self) {
        self.history.reach = 0;
        self.world.events.clear();
        self.world_mut().derive_all();
    }

    fn play_tick(&mut self, commands: &[Command], mut watch: Watch) {
        if self.history.depth > 0 {
            self.history.reach = (self.history.reach + 1).min(self.history.depth);
            self.world.state.columns_mut().for_each(|column| column.begin_tick());
        }
        let world = &mut self.world_mut();
        let systems = &world.rules.definitions().extensions.systems;
        let mut finish = |world: &mut WorldMut, phase: Phase| {
            if watch.is_some() || !systems.is_empty() {
                world.run_systems(phase, &mut watch);
            }
        };
        world.begin_tick();
        finish(world, Phase::PreTick);
        (0..).zip(commands).for_each(|(number, command)| world.run_command(number, command));
        finish(world, Phase::Commands);
        world.run_abilities();
        finish(world, Phase::Abilities);
        world.run_movement();
        world.fly_projectiles();
        finish(world, Phase::Movement);
        world.resolve();
        finish(world, Phase::Resolve);
        world.update_regions();
        finish(world, Phase::PostTick);
        world.end_tick();
        if let Some(watch) = watch {
            watch(Stage { phase: Phase::PostTick, system: None }, world);
        }
    }
}

impl Deref for Sim {
    type Target = World;
    fn deref(&self) -> &World {
        &self.world
    }
}

impl World {
    /// A copy of all state.
    pub fn snapshot(&self) -> Snapshot {
        let mut snapshot = Snapshot::default();
        self.snapshot_into(&mut snapshot);
        snapshot
    }

    /// Like [`Self::snapshot`], into the memory of an old one.
    pub fn snapshot_into(&self, snapshot: &mut Snapshot) {
        snapshot.legend = Arc::clone(&self.rules.compiled.legend);
        let mut old = std::mem::take(&mut snapshot.columns).into_iter();
        snapshot.columns.extend(self.state.columns().map(|column| {
            let mut bytes = old.next().map(|old| old.bytes).unwrap_or_default();
            column.bytes().clone_into(&mut bytes);
            ColumnData { info: Arc::clone(column.info()), bytes }
        }));
    }
}

impl WorldMut<'_> {
    #[inline]
    fn begin_tick(&mut self) {
        let tick = (self.now + 1).min(LAST_TICK);
        self.now = tick;
        self.state.clock.update(0, |clock| clock.tick = tick);
        self.events.clear();
        self.release_graves();
        self.run_wake_timers();
        self.run_effect_timers();
    }

    #[inline]
    fn end_tick(&mut self) {
        self.resolve();
        self.update_vision();
        self.judge();
        let (state, derived) = (&self.state, &self.derived);
        if derived.effect_timers.is_cluttered(state.effects.column.rows().len())
            || derived.wake_timers.is_cluttered(state.coroutines.column.rows().len())
        {
            self.derive_timers();
        }
    }

    fn run_systems(&mut self, phase: Phase, watch: &mut Watch) {
        let mut show = |system, world: &World| {
            watch.as_mut().map(|watch| watch(Stage { phase, system }, world))
        };
        show(None, self);
        for system in self
            .rules
            .definitions()
            .extensions
            .systems
            .iter()
            .filter(|system| system.phase == phase)
        {
            (system.run)(self);
            show(Some(&system.name), self);
        }
    }
}
