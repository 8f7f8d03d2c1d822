//! Turns documents into rules.
//!
//! Invariant: the result depends on the definitions, never on which file holds each or in what
//! order. Ids follow sorted names; what the compiler generates comes after, in the order that
//! sorted definitions ask for it.
//!
//! A step that meets a mistake logs it and gives `None` or a stand-in, so that the rest is
//! checked too. Nothing reaches the engine unless the log is empty.

mod abilities;
mod actions;
mod ancestry;
mod attributes;
mod calculators;
mod commands;
mod controllers;
mod effects;
mod expressions;
mod fold;
mod functions;
mod inputs;
mod names;
mod placements;
mod players;
mod presentation;
mod queries;
mod regions;
mod scope;
mod setup;
mod slips;
mod tasks;
mod waits;

use std::collections::BTreeMap;
use std::ptr;
use std::sync::Arc;

use hashbrown::HashMap;
use tercio_sim::Rules;
use tercio_sim::extension::{Extensions, Plugin};
use tercio_sim::rules::{
    Culprit, Curve, Definitions, Display, EffectDef, EffectId, Id, Matrix, Names,
};

use self::attributes::AttributeSets;
use self::scope::Scope;
use crate::library::{self, Library};
use crate::limits::MAX_EXPANSION;
use crate::mistake::{At, Log};
use crate::schema::{Expected, Kind};
use crate::yaml::Node;
use crate::{LoadError, Scenario, Sources};

/// With `bots`, a seat can name no other.
pub(crate) fn scenario(
    plugins: &[Arc<dyn Plugin>],
    bots: Option<&[&str]>,
    sources: Arc<Sources>,
    file_names: Vec<String>,
) -> Result<Scenario, LoadError> {
    let mut log = Log::default();
    let last_file = At { file: file_names.len().saturating_sub(1) as u32, ..At::default() };
    let parsed = library::parse(&sources, file_names, &mut log)?;
    let library = Library::new(&sources, &parsed, &mut log);
    if library.has_gaps || library.mentions.has_overlong_mapping {
        return Err(log.failure());
    }
    let whole = library.scenes.last().map_or(last_file, |scene| scene.node.at);
    let names = names::collect(&library, whole, &mut log)?;
    let extensions = install(plugins, &library, &names, &mut log)?;

    let mut compiler = Compiler {
        library: &library,
        extensions: &extensions,
        log,
        names,
        scope: Scope::default(),
        sets: AttributeSets::default(),
        curves: BTreeMap::new(),
        matrices: BTreeMap::new(),
        channels: effects::channels(&library),
        effects: Vec::new(),
        commander_effects: Vec::new(),
        places: Places::default(),
        expansion: 0,
        expected: library
            .mentions
            .parameters
            .iter()
            .map(|&(node, it)| (ptr::from_ref(node), it))
            .collect(),
    };
    compiler.tables();
    let attributes = compiler.attributes();
    compiler.effects();
    let mut controllers = compiler.controllers();
    compiler.commander_effects =
        controllers.definitions.iter().map(|def| def.commander_effects.clone()).collect();
    let abilities = compiler.abilities();
    let (inputs, action_sets) = compiler.inputs();

    let presentation = compiler.presentation();
    let relative_tags = compiler.relative_tags();
    compiler.check_calculators();
    compiler.check_task_lists();
    compiler.check_library_scenes(&controllers);
    let stage = compiler.stage(&mut controllers, bots);

    let Compiler { mut log, names, effects, places, .. } = compiler;
    log.verdict()?;
    let definitions = Definitions {
        names,
        relative_tags,
        attributes,
        effects,
        abilities,
        controllers: controllers.definitions,
        action_sets,
        extensions: extensions.clone(),
    };
    let rules = Rules::new(definitions, stage.setup).map_err(|errors| {
        for error in errors {
            log.error(places.of(error.culprit).unwrap_or(whole), error.message);
        }
        log.failure()
    })?;
    Ok(Scenario {
        name: stage.name,
        rules: Arc::new(rules),
        seed: stage.seed,
        commands: stage.commands,
        instances: stage.instances,
        bots: stage.bots,
        spawn_points: stage.spawn_points,
        inputs,
        presentation,
        recorded_values: controllers.recorded,
        sources: Arc::clone(&sources),
    })
}

/// Installs the plugins that packs ask for, in the order of their names.
fn install(
    plugins: &[Arc<dyn Plugin>],
    library: &Library,
    names: &Names,
    log: &mut Log,
) -> Result<Extensions, LoadError> {
    let wanted: BTreeMap<_, _> =
        library.plugins.iter().filter_map(|node| Some((node.text()?, node.at))).collect();
    let (mut extensions, mut installed) = (Extensions::default(), 0);
    for (&name, &at) in &wanted {
        let Some(plugin) = plugins.iter().find(|plugin| plugin.name() == name) else {
            let message = log.unknown("plugin", name, plugins.iter().map(|plugin| plugin.name()));
            log.error(at, message);
            continue;
        };
        match extensions.install(&**plugin, names) {
            Ok(()) => installed += 1,
            Err(error) => log.error(at, format!("the plugin `{name}` cannot start: {error}")),
        }
    }
    if installed == wanted.len() { Ok(extensions) } else { Err(log.failure()) }
}

struct Compiler<'a> {
    library: &'a Library<'a>,
    extensions: &'a Extensions,
    log: Log,
    names: Names,
    scope: Scope<'a>,
    sets: AttributeSets<'a>,
    curves: BTreeMap<&'a str, Arc<Curve>>,
    matrices: BTreeMap<&'a str, Arc<Matrix>>,
    /// Sorted.
    channels: Vec<&'a str>,
    /// The authored effects, then the generated ones.
    effects: Vec<EffectDef>,
    /// By controller, once they are compiled: the effects that it gives its commander.
    commander_effects: Vec<Vec<EffectId>>,
    places: Places,
    /// How much of [`MAX_EXPANSION`] is used.
    expansion: usize,
    /// What the argument for each `$Parameter` must be.
    expected: HashMap<*const Node, Expected>,
}

/// Where each definition was written, by id.
#[derive(Default)]
struct Places {
    attributes: Vec<At>,
    effects: Vec<At>,
    /// With each of its tasks, in reading order.
    abilities: Vec<(At, Vec<At>)>,
    controllers: Vec<At>,
    placements: Vec<At>,
}

impl Places {
    fn of(&self, culprit: Culprit) -> Option<At> {
        match culprit {
            Culprit::Attribute(id) => self.attributes.get(id.index()),
            Culprit::Effect(id) => self.effects.get(id.index()),
            Culprit::Ability(id, task) => self
                .abilities
                .get(id.index())
                .map(|(ability, tasks)| task.and_then(|task| tasks.get(task)).unwrap_or(ability)),
            Culprit::Controller(id) => self.controllers.get(id.index()),
            Culprit::Placement(at) => self.placements.get(at),
            Culprit::Setup => None,
        }
        .copied()
    }
}

impl<'a> Compiler<'a> {
    /// Logs a mistake, unless the value is already known to be wrong.
    fn error(&mut self, at: At, message: impl Into<String>) {
        if !self.log.has_error_at(at) {
            let mut message = message.into();
            if let Some((name, call)) = self.scope.caller_in_other_file(at) {
                message += &format!(" (in `{name}`, used at {})", self.log.place(call));
            }
            self.log.error(at, message);
        }
    }

    fn fail<T>(&mut self, at: At, message: impl Into<String>) -> Option<T> {
        self.error(at, message);
        None
    }

    /// Counts work that can grow faster than the text that asks for it.
    fn spend(&mut self, amount: usize, at: At) -> Option<()> {
        let was_within = self.expansion <= MAX_EXPANSION;
        self.expansion = self.expansion.saturating_add(amount);
        if was_within && self.expansion > MAX_EXPANSION {
            self.log
                .error(at, format!("the definitions expand to more than {MAX_EXPANSION} terms"));
        }
        (self.expansion <= MAX_EXPANSION).then_some(())
    }

    /// The documents of one kind, in id order.
    fn documents(&self, kind: Kind) -> impl Iterator<Item = (&'a str, &'a Node)> + use<'a> {
        self.library.all(kind).iter().map(|(&name, entry)| (name, entry.node))
    }
}

fn display(document: &Node, name: &str) -> Display {
    let metadata = &document["Metadata"];
    Display {
        name: metadata["DisplayName"].text().unwrap_or(name).to_owned(),
        description: metadata["Description"].string(),
        icon: metadata["Icon"].string(),
    }
}
