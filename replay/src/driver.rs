//! Decides each tick's commands: a scenario's script, and whatever else gives orders.

use std::collections::BTreeMap;

use tercio_genres::{Bot, Game, Scenario, UnknownBot};
use tercio_sim::rules::PlayerId;
use tercio_sim::{Command, Sim, World};

/// Something that looks at the match before each tick and gives orders, such as a bot.
/// Only its commands are recorded, so a replay plays without it.
pub trait CommandSource: Send {
    /// Appends its commands for the next tick.
    fn command(&mut self, world: &World, commands: &mut Vec<Command>);
}

impl<F: FnMut(&World, &mut Vec<Command>) + Send> CommandSource for F {
    fn command(&mut self, world: &World, commands: &mut Vec<Command>) {
        self(world, commands);
    }
}

/// Gathers a tick's commands: first the script's, then each source's, then the queued ones.
/// The default has no script.
#[derive(Default)]
pub struct Driver {
    script: BTreeMap<u32, Vec<Command>>,
    sources: Vec<Box<dyn CommandSource>>,
    queued: Vec<Command>,
    commands: Vec<Command>,
}

impl Driver {
    /// Follows a scenario's scripted commands, from whichever tick the match is at.
    pub fn new(scenario: &Scenario) -> Self {
        Self { script: scenario.commands.clone(), ..Self::default() }
    }

    /// Asks this source too, after those added before.
    pub fn with_source(mut self, source: impl CommandSource + 'static) -> Self {
        self.sources.push(Box::new(source));
        self
    }

    /// Lets a bot play a seat. Whatever it sends counts as that player's.
    pub fn with_bot(self, player: PlayerId, mut bot: Box<dyn Bot>) -> Self {
        self.with_source(move |world: &World, commands: &mut Vec<Command>| {
            let first = commands.len();
            bot.command(world.view(player), commands);
            commands.iter_mut().skip(first).for_each(|command| command.player = player);
        })
    }

    /// Lets the game's bots play every seat that has a `Bot`.
    pub fn with_bots(
        mut self,
        game: &Game,
        scenario: &Scenario,
        seed: u64,
    ) -> Result<Self, UnknownBot> {
        for (player, name) in (0..).map(PlayerId).zip(&scenario.bots) {
            if let Some(name) = name {
                self = self.with_bot(player, game.bot(name, scenario, player, seed)?);
            }
        }
        Ok(self)
    }

    /// Adds a command to the next tick.
    pub fn queue(&mut self, command: Command) {
        self.queued.push(command);
    }

    /// The commands for the world's next tick. Call it once a tick.
    pub fn gather(&mut self, world: &World) -> &[Command] {
        self.commands.clear();
        self.commands.extend_from_slice(self.script.get(&world.tick()).map_or(&[], Vec::as_slice));
        self.sources.iter_mut().for_each(|source| source.command(world, &mut self.commands));
        self.commands.append(&mut self.queued);
        &self.commands
    }

    /// Plays one tick, and gives its commands.
    pub fn step(&mut self, sim: &mut Sim) -> &[Command] {
        let commands = self.gather(sim);
        sim.step(commands);
        commands
    }
}
