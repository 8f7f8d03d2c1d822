//! What stands between an RTS player's hands and their commands: a selection, menus and aiming.

use std::mem;

use tercio_sim::rules::{AbilityId, Grant, InputId, PlayerId, TagId, TargetType};
use tercio_sim::{AbilityRef, Command, Entity, Fx, Mode, Target, Vec2, World};

use super::selection::Selection;
use super::{ActionEvent, ActionPhase, Controls, InputAction};
use crate::Scenario;
use crate::view::AbilityView;

/// A button shows the readiest of so many units, because a selection can hold thousands.
const BAR_SAMPLE: usize = 32;

/// One player's selection and half-given orders, worked by a pack's input mapping.
///
/// The actions `Select`, `CameraPan`, `Queue` and `Cancel` are the desk's own. Any other reaches the
/// abilities that are bound to it, or that have one of its `ActionTags`. Where a pack has no
/// `Select`, all of the player's units are always selected.
///
/// ```
/// # use tercio_genres::{Game, input::{Desk, Pointer}};
/// # use tercio_sim::{Sim, Vec2, rules::PlayerId};
/// let scenario = Game::default().load("battle")?;
/// let mut sim = Sim::new(scenario.rules.clone(), scenario.seed);
/// let mut desk = Desk::new(&scenario, PlayerId(0), "PC");
///
/// desk.select(&sim, scenario.instance("red-bows").to_vec());
/// desk.point_at(Pointer { point: Vec2::new(40, 10), ..Pointer::default() });
/// desk.set(&sim, "Mouse", "Mouse.RightButton", 1.0);
/// desk.tick(&sim);
/// let commands = desk.take_commands();
/// sim.step(&commands);
/// # assert_eq!(commands[0].units.len(), 60);
/// # Ok::<(), tercio_genres::LoadError>(())
/// ```
pub struct Desk {
    player: PlayerId,
    controls: Controls,
    actions: Vec<InputAction>,
    roles: Vec<(InputId, Role)>,
    hidden: Vec<AbilityId>,
    focus_tag: Option<TagId>,
    focused: Option<Entity>,
    selection: Selection,
    pointer: Pointer,
    stance: Stance,
    is_queuing: bool,
    pan: [f32; 2],
    commands: Vec<Command>,
}

/// What the player points at.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pointer {
    /// The place on the map.
    pub point: Vec2,
    /// Whoever is drawn there, or nobody.
    pub entity: Entity,
}

/// What the player is in the middle of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Stance {
    /// Nothing.
    #[default]
    Idle,
    /// Dragging a box from here.
    Boxing(Pointer),
    /// Choosing among the abilities that this action reaches.
    Choosing(InputId),
    /// Picking a target for this ability.
    Aiming(AbilityId),
}

/// One button of the selection's ability bar.
#[derive(Clone, Debug, PartialEq)]
pub struct Button {
    /// The ability, as the readiest selected unit has it.
    pub ability: AbilityView,
    /// The action that leads to it.
    pub action: Option<InputId>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Select,
    Pan,
    Queue,
    Cancel,
}

const ROLES: [(&str, Role); 4] = [
    ("Select", Role::Select),
    ("CameraPan", Role::Pan),
    ("Queue", Role::Queue),
    ("Cancel", Role::Cancel),
];

impl Desk {
    /// Uses the mappings for this platform, such as `PC`, and those for all.
    pub fn new(scenario: &Scenario, player: PlayerId, platform: &str) -> Self {
        let inputs = &scenario.rules.names().inputs;
        let roles: Vec<_> =
            ROLES.iter().filter_map(|&(name, role)| Some((inputs.id(name).ok()?, role))).collect();
        let controls = Controls::new(&scenario.inputs, platform);
        Self {
            player,
            controls: controls.with_always_on(roles.iter().map(|role| role.0)),
            actions: scenario.inputs.actions.clone(),
            roles,
            hidden: scenario.presentation.hidden_abilities.clone(),
            focus_tag: scenario.presentation.focus_tag,
            focused: None,
            selection: Selection::default(),
            pointer: Pointer::default(),
            stance: Stance::Idle,
            is_queuing: false,
            pan: [0.0; 2],
            commands: Vec::new(),
        }
    }

    /// Notes what the player points at now.
    pub fn point_at(&mut self, pointer: Pointer) {
        self.pointer = pointer;
    }

    /// Acts at once on a button's value (0 or 1) or an axis's. A mouse button gives its order
    /// where it points; a key asks for a target first.
    pub fn set(&mut self, world: &World, device: &str, input: &str, value: f32) {
        self.controls.set(device, input, value);
        for event in self.controls.poll_between_ticks(world, self.leader(world)) {
            self.handle(world, &event, matches!(device, "Mouse" | "Touch"));
        }
    }

    /// Call it once a tick, for held buttons and for what the tick has changed.
    pub fn tick(&mut self, world: &World) {
        let view = world.view(self.player);
        self.selection.prune(view);
        if !self.can_select() {
            self.select(world, view.own_units().collect());
        }
        let in_focus = |tag| view.own_units().find(|&unit| view.has_tag(unit, tag));
        let focused = self.focus_tag.and_then(in_focus);
        if mem::replace(&mut self.focused, focused) != focused && focused.is_some() {
            self.select(world, focused.into_iter().collect());
        }
        if matches!(self.stance, Stance::Choosing(_) | Stance::Aiming(_))
            && self.leader(world).is_none()
        {
            self.stance = Stance::Idle;
        }
        for event in self.controls.poll(world, self.leader(world)) {
            self.handle(world, &event, false);
        }
    }

    /// Selects the player's own among these units, or else the first that they see.
    pub fn select(&mut self, world: &World, units: Vec<Entity>) {
        self.selection.replace(world.view(self.player), units);
    }

    /// Presses a button of the ability bar: gives the order, or begins to aim it.
    pub fn choose(&mut self, world: &World, ability: AbilityId) {
        if self.holders(world, ability).next().is_none() {
            return;
        }
        if needs_target(world, ability) {
            self.stance = Stance::Aiming(ability);
        } else {
            self.stance = Stance::Idle;
            self.order(world, ability, Target::None);
        }
    }

    /// The commands given since the last call.
    pub fn take_commands(&mut self) -> Vec<Command> {
        mem::take(&mut self.commands)
    }

    /// The selected units, sorted.
    pub fn selection(&self) -> &[Entity] {
        self.selection.units()
    }

    /// Whether the pack lets the player pick units.
    pub fn can_select(&self) -> bool {
        self.roles.iter().any(|role| role.1 == Role::Select)
    }

    /// What the player is in the middle of.
    pub fn stance(&self) -> Stance {
        self.stance
    }

    /// What the player points at.
    pub fn pointer(&self) -> Pointer {
        self.pointer
    }

    /// How fast the camera should go right and up, where 1 is full speed.
    pub fn pan(&self) -> [f32; 2] {
        self.pan
    }

    /// What the selected units can be told to do; while choosing, only the choices.
    pub fn bar(&self, world: &World) -> Vec<Button> {
        let mut grants = self.grants(world);
        grants.retain(|grant| !self.hidden.contains(&grant.ability));
        if let Stance::Choosing(action) = self.stance {
            grants.retain(|grant| self.reaches(world, action, grant));
        }
        let button = |grant: &Grant| {
            let sample = self.holders(world, grant.ability).take(BAR_SAMPLE);
            let unit = self.readiest(world, sample, grant.ability, Target::None)?;
            let leading = self.actions.iter().filter(|it| self.reaches(world, it.id, grant));
            let action = grant.input.or(leading.min_by_key(|it| it.tags.len()).map(|it| it.id));
            Some(Button { ability: AbilityView::of(world, unit, grant.ability)?, action })
        };
        grants.iter().filter_map(button).collect()
    }

    fn handle(&mut self, world: &World, event: &ActionEvent, is_pointing: bool) {
        let role = self.roles.iter().find(|role| role.0 == event.action).map(|role| role.1);
        match (role, event.phase, self.stance) {
            (Some(Role::Pan), ..) => self.pan = [event.value[0], event.value[1]],
            (Some(Role::Queue), phase, _) => self.is_queuing = phase != ActionPhase::Ended,
            (Some(Role::Cancel), ActionPhase::Fired, _) => self.stance = Stance::Idle,
            (Some(Role::Select), ActionPhase::Fired, Stance::Aiming(ability)) => {
                let takes_point =
                    world.rules().ability_def(ability).target_type == TargetType::Point;
                let point = Target::Point(self.pointer.point);
                self.order(world, ability, if takes_point { point } else { self.target() });
                if !self.is_queuing {
                    self.stance = Stance::Idle;
                }
            }
            (Some(Role::Select), ActionPhase::Fired, _) => {
                self.stance = Stance::Boxing(self.pointer)
            }
            (Some(Role::Select), ActionPhase::Ended, Stance::Boxing(from)) => {
                let view = world.view(self.player);
                self.selection.pick(view, from, self.pointer.point, self.is_queuing);
                self.stance = Stance::Idle;
            }
            (Some(_), ..) => {}
            (None, ActionPhase::Fired, Stance::Aiming(_)) if is_pointing => {
                self.stance = Stance::Idle
            }
            (None, ActionPhase::Fired, _) if is_pointing => {
                self.order_bound(world, event);
                self.order_by_tags(world, event.action);
            }
            (None, ActionPhase::Fired, _) => self.press_key(world, event),
            (None, ..) => self.order_bound(world, event),
        }
    }

    fn press_key(&mut self, world: &World, event: &ActionEvent) {
        let mut grants = self.grants(world);
        grants.retain(|grant| self.reaches(world, event.action, grant));
        let steers = self.action(event.action).is_some_and(|action| action.axes > 0);
        let needs_no_more = |grant: &Grant| {
            grant.input == Some(event.action) && (steers || !needs_target(world, grant.ability))
        };
        match grants.as_slice() {
            all if all.iter().all(needs_no_more) => self.order_bound(world, event),
            [only] => self.choose(world, only.ability),
            _ => self.stance = Stance::Choosing(event.action),
        }
    }

    fn order_bound(&mut self, world: &World, event: &ActionEvent) {
        let units = self.selection.own(world.view(self.player));
        if let Some(command) = self.controls.command(world, event, &units, self.target()) {
            self.give(command);
        }
    }

    /// Each unit with nothing bound to the action uses the first of its tags that it can.
    fn order_by_tags(&mut self, world: &World, action: InputId) {
        let mut rest = self.selection.own(world.view(self.player));
        rest.retain(|&unit| world.abilities(unit).iter().all(|grant| grant.input != Some(action)));
        for tag in self.action(action).map(|action| action.tags.clone()).unwrap_or_default() {
            let able: Vec<_> =
                rest.extract_if(.., |unit| world.find_ability(*unit, tag).is_some()).collect();
            self.give(Command::new(self.player, able, AbilityRef::Tag(tag), self.target()));
        }
    }

    /// One click buys one building, unit or spell, however many could supply it.
    fn order(&mut self, world: &World, ability: AbilityId, target: Target) {
        let (def, holders) = (world.rules().ability_def(ability), self.holders(world, ability));
        let units: Vec<_> = if def.cost.is_some() && (def.always_queued || target != Target::None) {
            self.readiest(world, holders, ability, target).into_iter().collect()
        } else {
            holders.collect()
        };
        self.give(Command::new(self.player, units, AbilityRef::Id(ability), target));
    }

    fn give(&mut self, mut command: Command) {
        if self.is_queuing && command.mode == Mode::Now {
            command.mode = Mode::Queued;
        }
        // With no units, it would be an order for the commander.
        if !command.units.is_empty() {
            self.commands.push(command);
        }
    }

    /// Of those that can use it now, the one with the least of it to do, and then the nearest.
    fn readiest(
        &self,
        world: &World,
        units: impl Iterator<Item = Entity>,
        ability: AbilityId,
        target: Target,
    ) -> Option<Entity> {
        let goal = match target {
            Target::None => None,
            Target::Point(point) => Some(point),
            Target::Entity(entity) => world.view(self.player).position(entity),
        };
        let rank = |&unit: &Entity| {
            let refusal = world.ability_status(unit, ability).and_then(|status| status.refusal);
            let is_paid_for = |id| world.rules().ability_def(id).cost.is_some();
            let is_occupied = world.running_tasks(unit).any(|task| is_paid_for(task.ability));
            let load = world.queued_orders(unit).count() + usize::from(is_occupied);
            let distance = goal.zip(world.position(unit)).map(|(to, at)| (to - at).length());
            (refusal.is_some(), load, distance.unwrap_or(Fx::ZERO))
        };
        units.min_by_key(rank)
    }

    fn holders(&self, world: &World, ability: AbilityId) -> impl Iterator<Item = Entity> {
        let has_it =
            move |&unit: &Entity| world.abilities(unit).iter().any(|it| it.ability == ability);
        self.selection.own(world.view(self.player)).into_iter().filter(has_it)
    }

    /// The selection's abilities that take commands, each once.
    fn grants(&self, world: &World) -> Vec<Grant> {
        let mut grants: Vec<Grant> = Vec::new();
        let units = self.selection.own(world.view(self.player));
        for grant in units.into_iter().flat_map(|unit| world.abilities(unit)) {
            let is_new = grants.iter().all(|known| known.ability != grant.ability);
            if is_new && !world.rules().ability_def(grant.ability).passive {
                grants.push(grant);
            }
        }
        grants
    }

    fn reaches(&self, world: &World, action: InputId, grant: &Grant) -> bool {
        let (rules, wanted) = (world.rules(), self.action(action).map_or(&[][..], |it| &it.tags));
        let is_wanted = |&tag: &TagId| wanted.iter().any(|&wanted| rules.tag_matches(tag, wanted));
        grant.input == Some(action) || rules.ability_def(grant.ability).tags.iter().any(is_wanted)
    }

    fn action(&self, id: InputId) -> Option<&InputAction> {
        self.actions.iter().find(|action| action.id == id)
    }

    /// The unit whose action sets count.
    fn leader(&self, world: &World) -> Entity {
        let first = self.selection().first().copied();
        first.filter(|&unit| world.player_of(unit) == Some(self.player)).unwrap_or_default()
    }

    fn target(&self) -> Target {
        let Pointer { point, entity } = self.pointer;
        if entity.is_none() { Target::Point(point) } else { Target::Entity(entity) }
    }
}

fn needs_target(world: &World, ability: AbilityId) -> bool {
    !matches!(world.rules().ability_def(ability).target_type, TargetType::None | TargetType::Any)
}
