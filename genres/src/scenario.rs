//! A loaded scenario.

use std::collections::BTreeMap;
use std::sync::Arc;

use tercio_sim::rules::{AttributeId, ControllerId, TagId};
use tercio_sim::{Command, Entity, Fx, Rules, Vec2};

use crate::Sources;
use crate::input::Inputs;
use crate::presentation::Presentation;

/// Rules, and what a scenario holds that stays outside the simulation.
#[derive(Clone, Debug)]
pub struct Scenario {
    /// Its `Name`.
    pub name: String,
    /// What a simulation is made from.
    pub rules: Arc<Rules>,
    /// The seed to play with unless another is asked for.
    pub seed: u64,
    /// The scripted commands, by the number of ticks completed before they run.
    pub commands: BTreeMap<u32, Vec<Command>>,
    /// The units of each `InstanceId`.
    pub instances: BTreeMap<String, Vec<Entity>>,
    /// Each player's `Bot`, in seat order.
    pub bots: Vec<Option<String>>,
    /// Named places, which spawn nothing themselves.
    pub spawn_points: Vec<SpawnPoint>,
    /// How devices reach input actions.
    pub inputs: Inputs,
    /// How it is shown.
    pub presentation: Presentation,
    /// The `CurrentValue`s that controllers record.
    pub recorded_values: Vec<RecordedValue>,
    /// The text that it was compiled from.
    pub sources: Arc<Sources>,
}

/// A named place.
#[derive(Clone, Debug, PartialEq)]
pub struct SpawnPoint {
    /// Its name.
    pub name: String,
    /// Where it is.
    pub position: Vec2,
    /// What it is for.
    pub tags: Vec<TagId>,
}

/// What a controller's author expects an attribute to be once the starting effects apply.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RecordedValue {
    /// The controller.
    pub controller: ControllerId,
    /// The attribute.
    pub attribute: AttributeId,
    /// Its Current value.
    pub current: Fx,
}

impl Scenario {
    /// The scripted commands for the step that follows `tick` completed ticks.
    pub fn commands_at(&self, tick: u32) -> &[Command] {
        self.commands.get(&tick).map_or(&[], Vec::as_slice)
    }

    /// The units placed with this `InstanceId`; none if there is no such id.
    pub fn instance(&self, id: &str) -> &[Entity] {
        self.instances.get(id).map_or(&[], Vec::as_slice)
    }
}
