//! How a game adds its own native code.

use std::fmt;
use std::sync::Arc;

use crate::rules::{Names, UnknownName, VariableKind};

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
}

/// A task written in Rust that may take many ticks.
pub trait LatentTask: Send + Sync + fmt::Debug {
    /// Its `Params`: each a name, and the expression used when a pack gives none.
    fn parameters(&self) -> &[(&str, &str)];
    /// The values that it keeps between ticks. They become variables of the ability.
    fn saved_state(&self) -> &[(&str, VariableKind)];
}

/// What plugins have installed.
#[derive(Clone, Debug, Default)]
pub struct Extensions {
    tasks: Vec<(String, Arc<dyn LatentTask>)>,
    calculators: Vec<(String, Arc<dyn Calculator>)>,
}

impl Extensions {
    /// Installs a plugin.
    pub fn install(&mut self, plugin: &dyn Plugin, names: &Names) -> Result<(), UnknownName> {
        plugin.install(names, self)
    }

    /// The tasks, by their `Type` in packs.
    pub fn tasks(&self) -> &[(String, Arc<dyn LatentTask>)] {
        &self.tasks
    }

    /// The calculators, by their name in packs.
    pub fn calculators(&self) -> &[(String, Arc<dyn Calculator>)] {
        &self.calculators
    }
}
