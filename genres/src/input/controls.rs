//! Turns one player's buttons and sticks into input actions, and those into commands.

use std::cmp::Reverse;
use std::collections::{BTreeMap, VecDeque};

use tercio_sim::rules::{Id, InputId, TargetType};
use tercio_sim::{AbilityRef, Command, Entity, Fx, Mode, Target, Vec2, World};

use super::{Binding, DeviceInput, InputAction, Inputs, Shaping, Trigger};
use crate::view::float;

/// Presses and releases of one input that can wait for their poll.
const MAX_WAITING_EDGES: usize = 4;

type Axes = [f32; 3];

/// One player's devices. Tell it of each change with [`Self::set`], and poll it once a tick.
///
/// ```
/// # use tercio_genres::{Game, input::Controls};
/// # use tercio_sim::{Sim, Target};
/// let scenario = Game::default().load("platformer")?;
/// let mut sim = Sim::new(scenario.rules.clone(), scenario.seed);
/// let mut controls = Controls::new(&scenario.inputs, "PC");
///
/// controls.set("Keyboard", "Key.D", 1.0);
/// let commands = controls.commands(&sim, scenario.instance("hero"), Target::None);
/// sim.step(&commands);
/// # assert_eq!(commands.len(), 1);
/// # Ok::<(), tercio_genres::LoadError>(())
/// ```
pub struct Controls {
    /// With one platform's mappings alone.
    inputs: Inputs,
    custom: BTreeMap<String, Box<dyn Fn(Axes) -> Axes + Send>>,
    /// Each input's value now, then those to come.
    devices: Vec<(DeviceInput, VecDeque<f32>)>,
    /// The poll since which each binding has been down, by mapping and place.
    down_since: BTreeMap<(usize, usize), u32>,
    /// Beside `inputs.actions`.
    states: Vec<ActionState>,
    polls: u32,
    /// Actions that no action set can switch off.
    always_on: Vec<InputId>,
}

/// Something that an input action did in one poll.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ActionEvent {
    /// The action.
    pub action: InputId,
    /// What it did.
    pub phase: ActionPhase,
    /// Right, up and forward, after the binding's modifiers.
    pub value: [f32; 3],
}

/// What an input action did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ActionPhase {
    /// Its trigger fired, or its held value changed.
    Fired,
    /// It is still held, with the same value.
    Repeated,
    /// It was let go after firing.
    Ended,
}

#[derive(Clone, Copy, Default)]
struct ActionState {
    value: Option<Axes>,
    /// No binding reached it in the last poll.
    was_out_of_reach: bool,
    is_pressed: bool,
    pressed_at: Option<u32>,
    has_fired: bool,
}

impl Controls {
    /// Uses the mappings for this platform, such as `PC`, and those for all.
    pub fn new(inputs: &Inputs, platform: &str) -> Self {
        let mut inputs = inputs.clone();
        inputs.mappings.retain(|mapping| mapping.is_for(platform));
        for binding in inputs.mappings.iter_mut().flat_map(|mapping| &mut mapping.bindings) {
            let action = inputs.actions.iter().find(|action| action.id == binding.action);
            binding.spell_out_stick(action.map_or(0, |action| action.axes));
        }
        let states = vec![ActionState::default(); inputs.actions.len()];
        let (custom, devices, down_since) = Default::default();
        Self { inputs, custom, devices, down_since, states, polls: 0, always_on: Vec::new() }
    }

    /// Lets these actions through whichever action sets are on, as a player's own must be.
    pub(super) fn with_always_on(mut self, actions: impl IntoIterator<Item = InputId>) -> Self {
        self.always_on.extend(actions);
        self
    }

    /// Supplies a `Custom` modifier's `CalculatorClass`.
    pub fn with_modifier(
        mut self,
        class: &str,
        shape: impl Fn(Axes) -> Axes + Send + 'static,
    ) -> Self {
        self.custom.insert(class.to_owned(), Box::new(shape));
        self
    }

    /// The `Custom` classes that have not been supplied. A binding that needs one never fires.
    pub fn missing_modifiers(&self) -> impl Iterator<Item = &str> {
        self.inputs.custom_classes().filter(|&class| !self.custom.contains_key(class))
    }

    /// Notes a button's value (0 or 1) or an axis's. A press that ends before the next poll counts.
    pub fn set(&mut self, device: &str, input: &str, value: f32) {
        let input = DeviceInput { device: device.to_owned(), input: input.to_owned() };
        let at = self.devices.iter().position(|known| known.0 == input).unwrap_or_else(|| {
            self.devices.push((input, VecDeque::from([0.0])));
            self.devices.len() - 1
        });
        let (values, value) =
            (&mut self.devices[at].1, if value.is_finite() { value } else { 0.0 });
        let is_edge = values.back().is_some_and(|&last| (last == 0.0) != (value == 0.0));
        if values.len() > 1 && (!is_edge || values.len() > MAX_WAITING_EDGES) {
            values.pop_back();
        }
        values.push_back(value);
    }

    /// Polls, and gives the commands for a selection, whose first unit decides which action sets
    /// are on. `pointer` is what the player points at.
    pub fn commands(&mut self, world: &World, units: &[Entity], pointer: Target) -> Vec<Command> {
        let events = self.poll(world, units.first().copied().unwrap_or_default());
        events.iter().filter_map(|event| self.command(world, event, units, pointer)).collect()
    }

    /// Takes one tick's worth of input, as this unit's action sets and tags let it through.
    pub fn poll(&mut self, world: &World, unit: Entity) -> Vec<ActionEvent> {
        self.polls += 1;
        self.advance(world, unit)
    }

    /// Takes input without waiting for the tick. No time passes, and nothing repeats.
    pub(super) fn poll_between_ticks(&mut self, world: &World, unit: Entity) -> Vec<ActionEvent> {
        let mut events = self.advance(world, unit);
        events.retain(|event| event.phase != ActionPhase::Repeated);
        events
    }

    fn advance(&mut self, world: &World, unit: Entity) -> Vec<ActionEvent> {
        for (_, values) in self.devices.iter_mut().filter(|(_, values)| values.len() > 1) {
            values.pop_front();
        }
        let (values, mut events) = (self.action_values(world, unit), Vec::new());
        for (action, state) in self.inputs.actions.iter().zip(&mut self.states) {
            state.advance(action, values.get(&action.id).copied(), self.polls, world, &mut events);
        }
        events
    }

    /// The command for an event, if any of the units has an ability bound to its action.
    pub fn command(
        &self,
        world: &World,
        event: &ActionEvent,
        units: &[Entity],
        pointer: Target,
    ) -> Option<Command> {
        let bound = |unit| {
            let grants = world.abilities(unit).into_iter();
            grants.filter(|grant| grant.input == Some(event.action)).map(|grant| grant.ability)
        };
        let is_wanted = |&unit: &Entity| {
            bound(unit).next().is_some()
                && (event.phase != ActionPhase::Repeated
                    || !bound(unit).any(|id| world.is_running(unit, id)))
        };
        let units: Vec<Entity> = units.iter().copied().filter(is_wanted).collect();
        let (first, rules) = (*units.first()?, world.rules());
        let axes = self.inputs.actions.iter().find(|action| action.id == event.action)?.axes;
        let [right, up, _] =
            event.value.map(|axis| Fx::from_millionths((axis * 1e6).round() as i64));
        let target = if bound(first).all(|id| rules.ability_def(id).target_type == TargetType::None)
        {
            Target::None
        } else if axes >= 2 {
            // Rows count downward.
            Target::Point(rules.setup().map.clamp(world.position(first)? + Vec2::new(right, -up)))
        } else {
            pointer
        };
        Some(Command {
            value: (axes > 0).then_some(right),
            mode: if event.phase == ActionPhase::Ended { Mode::Release } else { Mode::Now },
            ..Command::new(world.player_of(first)?, units, AbilityRef::Input(event.action), target)
        })
    }

    /// Each action that a binding can reach now, with its value if it is held.
    fn action_values(&mut self, world: &World, unit: Entity) -> BTreeMap<InputId, Option<Axes>> {
        let (mut values, mut down_since) = (BTreeMap::new(), BTreeMap::new());
        let mut consumed: Vec<&DeviceInput> = Vec::new();
        for (key, binding) in self.live_bindings(world, unit) {
            let Some(action) = self.inputs.actions.iter().find(|it| it.id == binding.action) else {
                continue;
            };
            let value: &mut Option<Axes> = values.entry(action.id).or_default();
            let Some(axes) = self.read(binding, action, &consumed) else { continue };
            let since = self.down_since.get(&key).copied().unwrap_or(self.polls);
            down_since.insert(key, since);
            if value.is_none() && has_lasted(world, self.polls - since, binding.hold_seconds) {
                *value = Some(axes);
                if action.consumes {
                    consumed.extend(
                        binding.inputs.iter().chain(binding.composite.iter().flatten().flatten()),
                    );
                }
            }
        }
        self.down_since = down_since;
        values
    }

    /// By the priority of their sets, then their own, and then the most particular first.
    fn live_bindings(&self, world: &World, unit: Entity) -> Vec<((usize, usize), &Binding)> {
        let definitions = world.rules().definitions();
        let controller = world.controller_of(unit).map(|id| &definitions.controllers[id.index()]);
        let takes_all = controller.is_none_or(|controller| controller.action_sets.is_empty());
        let mut live = Vec::new();
        for (at, mapping) in self.inputs.mappings.iter().enumerate() {
            let is_on =
                takes_all || world.active_action_sets(unit).any(|set| set == mapping.action_set);
            let bindings = mapping.bindings.iter().enumerate();
            let bindings = bindings.filter(|(_, it)| is_on || self.always_on.contains(&it.action));
            live.extend(bindings.map(|(place, binding)| ((at, place), binding)));
        }
        live.retain(|(_, binding)| {
            binding.required_tags.iter().all(|&tag| world.has_tag(unit, tag))
        });
        live.sort_by_key(|&((at, _), binding)| {
            let set = &definitions.action_sets[self.inputs.mappings[at].action_set];
            Reverse((
                set.priority,
                binding.priority,
                binding.required_tags.len(),
                binding.inputs.len(),
            ))
        });
        live
    }

    /// A binding's shaped value, unless it is at rest.
    fn read(
        &self,
        binding: &Binding,
        action: &InputAction,
        consumed: &[&DeviceInput],
    ) -> Option<Axes> {
        let level = |input: &DeviceInput| {
            let known =
                self.devices.iter().find(|known| known.0 == *input && !consumed.contains(&input));
            known.map_or(0.0, |(_, values)| values[0])
        };
        let side = |input: &Option<DeviceInput>| input.as_ref().map_or(0.0, level);
        let mut value = binding.composite.each_ref().map(|[less, more]| side(more) - side(less));
        // The last inputs are the axes, and any before them are buttons to hold.
        let axes = usize::from(action.axes.max(1));
        let is_composite = binding.composite.iter().flatten().any(Option::is_some);
        let buttons = binding.inputs.len().saturating_sub(if is_composite { 0 } else { axes });
        let (chord, sticks) = binding.inputs.split_at(buttons);
        value.iter_mut().zip(sticks).for_each(|(axis, input)| *axis = level(input));
        if chord.iter().any(|input| level(input) == 0.0) || value == [0.0; 3] {
            return None;
        }
        if is_composite && axes == 1 {
            value = [value.iter().sum(), 0.0, 0.0];
        }
        for &modifier in &binding.modifiers {
            value = match &self.inputs.modifiers[modifier].shaping {
                Shaping::Custom(class) => self.custom.get(class)?(value),
                shaping => shaping.apply(value),
            };
        }
        value[axes..].fill(0.0);
        Some(value).filter(|&value| value != [0.0; 3])
    }
}

impl Binding {
    /// One input for several axes is a whole stick, whose axes are named after it.
    fn spell_out_stick(&mut self, axes: u8) {
        if let ([stick], 2..) = (self.inputs.as_slice(), axes)
            && self.composite.iter().flatten().all(Option::is_none)
        {
            let axis =
                |name| DeviceInput { input: format!("{}.{name}", stick.input), ..stick.clone() };
            self.inputs = ["X", "Y", "Z"][..axes.into()].iter().map(axis).collect();
        }
    }
}

impl ActionState {
    /// `now` is `None` while no binding reaches the action. Going out of reach is not a release
    /// by the player, and coming into reach with a button down is not a press.
    fn advance(
        &mut self,
        action: &InputAction,
        now: Option<Option<Axes>>,
        poll: u32,
        world: &World,
        events: &mut Vec<ActionEvent>,
    ) {
        let (old, new) = (self.value, now.flatten());
        let (is_press, is_release) = (
            old.is_none() && new.is_some() && !self.was_out_of_reach,
            old.is_some() && now == Some(None),
        );
        // A button that came into reach while down has not been pressed, so cannot be released.
        let is_release = is_release && self.is_pressed;
        self.is_pressed = is_press || self.is_pressed && new.is_some();
        self.was_out_of_reach = now.is_none();
        let since_press = self.pressed_at.map(|at| float(world.rules().seconds(poll - at)));
        let is_within = |seconds| since_press.is_some_and(|since| since <= float(seconds));
        let fires = match action.trigger {
            Trigger::Pressed => is_press,
            Trigger::Released => is_release,
            Trigger::Held => new.is_some(),
            Trigger::Tap => is_release && is_within(action.tap_seconds),
            Trigger::DoubleTap => is_press && is_within(action.double_tap_seconds),
        };
        let mut emit = |phase, value| events.push(ActionEvent { action: action.id, phase, value });
        if fires {
            let phase = if old == new { ActionPhase::Repeated } else { ActionPhase::Fired };
            emit(phase, new.or(old).unwrap_or_default());
        }
        if new.is_none() && (self.has_fired || fires) {
            emit(ActionPhase::Ended, [0.0; 3]);
        }
        if is_press {
            // A third tap begins a new pair.
            self.pressed_at = Some(poll).filter(|_| !fires);
        }
        (self.value, self.has_fired) = (new, new.is_some() && (self.has_fired || fires));
    }
}

fn has_lasted(world: &World, ticks: u32, seconds: Fx) -> bool {
    seconds <= Fx::ZERO || ticks >= world.rules().ticks(seconds)
}
