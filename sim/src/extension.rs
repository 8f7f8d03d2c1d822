//! How a game adds its own native code: columns, systems, latent tasks and calculators.
//!
//! Native code must keep all that it remembers in columns or in a task's saved state, and must use
//! no floats, clocks or hash-map order. The hash, snapshots and desync reports then cover it.

use std::fmt;
use std::marker::PhantomData;
use std::sync::Arc;

pub use crate::ability::TaskContext;
use crate::rules::{Names, UnknownName, VariableKind};
use crate::store::{AnyColumn, Column, Record, Rows};
use crate::{Entity, Fx, Phase, World, WorldMut};

/// A game's native code. It is installed once the packs' names are known, so it can keep ids.
pub trait Plugin: Send + Sync {
    /// Its name, which packs and replays use to ask for it.
    fn name(&self) -> &str;
    /// Raise this with any change that can alter a result.
    fn behaviour_version(&self) -> u32;
    /// Adds its columns, systems, tasks and calculators.
    fn install(&self, names: &Names, extensions: &mut Extensions) -> Result<(), UnknownName>;
}

/// A number computed in Rust, which packs call like a function or name as a `CalculatorClass`.
pub trait Calculator: Send + Sync + fmt::Debug {
    /// Its arguments: each a name, and the expression used when a pack gives none.
    fn parameters(&self) -> &[(&str, &str)];
    /// Computes the number.
    fn calculate(&self, calculation: &Calculation) -> Fx;
}

/// What a [`Calculator`] may read.
pub struct Calculation<'a> {
    /// The world.
    pub world: &'a World,
    /// The ability's owner, or whoever applied the effect, who may be dead by now. What should be
    /// frozen at application belongs in the arguments.
    pub source: Entity,
    /// The ability's target, or the entity that the effect is on.
    pub target: Entity,
    /// One for each parameter.
    pub arguments: &'a [Fx],
}

/// A task written in Rust that may take many ticks.
pub trait LatentTask: Send + Sync + fmt::Debug {
    /// Its `Params`: each a name, and the expression used when a pack gives none.
    fn parameters(&self) -> &[(&str, &str)];
    /// The values that it keeps between ticks. They become variables of the ability, and are
    /// zeroed each time that the task starts.
    fn saved_state(&self) -> &[(&str, VariableKind)];
    /// Runs when the task starts, and again after each sleep.
    fn resume(&self, task: &mut TaskContext) -> Progress;
    /// Runs if the task is stopped before it is done.
    fn cancel(&self, _task: &mut TaskContext) {}
}

/// What a [`LatentTask`] wants next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    /// The ability goes on to its next task.
    Done,
    /// Resume after this many ticks, and at least one.
    Sleep(u32),
}

/// The key to one of a game's own columns: see [`World::column`] and [`WorldMut::column_mut`].
#[derive(Debug)]
pub struct ColumnKey<T>(pub(crate) usize, PhantomData<fn() -> T>);

impl<T> Clone for ColumnKey<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for ColumnKey<T> {}

/// What plugins have installed.
#[derive(Clone, Debug, Default)]
pub struct Extensions {
    plugins: Vec<(String, u32)>,
    tasks: Vec<(String, Arc<dyn LatentTask>)>,
    calculators: Vec<(String, Arc<dyn Calculator>)>,
    pub(crate) columns: Vec<ColumnRecipe>,
    pub(crate) systems: Vec<System>,
}

#[derive(Clone, Debug)]
pub(crate) struct ColumnRecipe {
    name: String,
    rows: Rows,
    make: fn(&str, Rows) -> Box<dyn AnyColumn>,
}

#[derive(Clone)]
pub(crate) struct System {
    pub name: String,
    pub phase: Phase,
    pub run: Arc<dyn Fn(&mut WorldMut) + Send + Sync>,
}

impl Extensions {
    /// Installs a plugin.
    pub fn install(&mut self, plugin: &dyn Plugin, names: &Names) -> Result<(), UnknownName> {
        self.plugins.push((plugin.name().to_owned(), plugin.behaviour_version()));
        plugin.install(names, self)
    }

    /// Adds a column with a row for each entity, by [`Entity::index`], zeroed when one spawns.
    ///
    /// # Panics
    /// If a column of that name has been added.
    pub fn add_entity_column<T: Record>(&mut self, name: &str) -> ColumnKey<T> {
        self.add_any_column(name, Rows::PerEntity)
    }

    /// Adds a column whose rows mean whatever the game likes.
    ///
    /// # Panics
    /// If a column of that name has been added.
    pub fn add_column<T: Record>(&mut self, name: &str) -> ColumnKey<T> {
        self.add_any_column(name, Rows::Free)
    }

    /// Adds a function that runs in every tick, after the engine's own work in `phase`.
    pub fn add_system(
        &mut self,
        name: &str,
        phase: Phase,
        run: impl Fn(&mut WorldMut) + Send + Sync + 'static,
    ) {
        self.systems.push(System { name: name.to_owned(), phase, run: Arc::new(run) });
    }

    /// Adds a task that packs use by this `Type`.
    pub fn add_task(&mut self, name: &str, task: impl LatentTask + 'static) {
        self.tasks.push((name.to_owned(), Arc::new(task)));
    }

    /// Adds a calculator that packs use by this name.
    pub fn add_calculator(&mut self, name: &str, calculator: impl Calculator + 'static) {
        self.calculators.push((name.to_owned(), Arc::new(calculator)));
    }

    /// Each installed plugin's name and behaviour version.
    pub fn plugins(&self) -> &[(String, u32)] {
        &self.plugins
    }

    /// The tasks, by their `Type` in packs.
    pub fn tasks(&self) -> &[(String, Arc<dyn LatentTask>)] {
        &self.tasks
    }

    /// The calculators, by their name in packs.
    pub fn calculators(&self) -> &[(String, Arc<dyn Calculator>)] {
        &self.calculators
    }

    fn add_any_column<T: Record>(&mut self, name: &str, rows: Rows) -> ColumnKey<T> {
        // The prefix keeps a game's columns apart from attributes and from the engine's.
        let name = format!("game.{name}");
        assert!(self.columns.iter().all(|column| column.name != name), "`{name}` is added twice");
        let make = |name: &str, rows| Box::new(Column::<T>::new(name, rows)) as Box<dyn AnyColumn>;
        self.columns.push(ColumnRecipe { name, rows, make });
        ColumnKey(self.columns.len() - 1, PhantomData)
    }
}

impl ColumnRecipe {
    pub fn make(&self) -> Box<dyn AnyColumn> {
        (self.make)(&self.name, self.rows.clone())
    }
}

impl fmt::Debug for System {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} in {:?}", self.name, self.phase)
    }
}
