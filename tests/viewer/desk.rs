//! Clicks and keys become commands.

use tercio_genres::input::{Desk, Pointer, Stance};
use tercio_genres::{Game, Scenario};
use tercio_sim::rules::PlayerId;
use tercio_sim::{AbilityRef, Command, Entity, Mode, Sim, Target, Vec2};

const YARD: &str = "
Name: Yard
Packs: [skirmish]
Map: {Width: 64, Height: 32}
Players: [{Name: red}, {Name: blue}]
Placements:
  - {Controller: Mason, InstanceId: masons, Player: red, Position: [10, 10], Count: 3, Columns: 3}
  - {Controller: Mason, InstanceId: statue, Player: red, Position: [10, 12], AttributeOverrides: {MoveSpeed: 0}}
  - {Controller: Mason, InstanceId: rival, Player: blue, Position: [50, 10]}
---
$schema: gameplay_controller.json
OwnerActor: {ActorID: Mason}
Extends: Soldier
GrantedAbilities: [{AbilityClass: GA_Hut}, {AbilityClass: GA_Well}]
---
{$schema: gameplay_ability.json, Name: GA_Hut, Tags: {AbilityTags: [Ability.Build.Hut]}, TargetType: Point, Cost: GE_Toil}
---
{$schema: gameplay_ability.json, Name: GA_Well, Tags: {AbilityTags: [Ability.Build.Well]}, TargetType: Point}
---
$schema: gameplay_effect.json
Name: GE_Toil
DurationPolicy: Instant
Modifiers: [{Attribute: Health, Operation: Add, Magnitude: -1}]
";

struct Hands {
    scenario: Scenario,
    sim: Sim,
    desk: Desk,
}

impl Hands {
    fn on(scenario: Scenario) -> Self {
        let (sim, mut desk) =
            (Sim::new(scenario.rules.clone(), 0), Desk::new(&scenario, PlayerId(0), "PC"));
        desk.tick(&sim);
        Self { scenario, sim, desk }
    }

    fn with_masons() -> Self {
        let mut hands = Self::on(Game::default().load_str(YARD).unwrap());
        hands.drag([5, 5], [15, 15]);
        hands
    }

    fn set(&mut self, input: &str, value: f32) {
        let device = if input.starts_with("Key") { "Keyboard" } else { "Mouse" };
        self.desk.set(&self.sim, device, input, value);
    }

    fn tap(&mut self, input: &str) -> Vec<Command> {
        self.set(input, 1.0);
        self.set(input, 0.0);
        self.desk.take_commands()
    }

    fn point(&mut self, [x, y]: [i32; 2], entity: Entity) -> &mut Self {
        self.desk.point_at(Pointer { point: Vec2::new(x, y), entity });
        self
    }

    fn drag(&mut self, from: [i32; 2], to: [i32; 2]) {
        self.point(from, Entity::NONE).set("Mouse.LeftButton", 1.0);
        self.point(to, Entity::NONE).set("Mouse.LeftButton", 0.0);
    }

    fn step(&mut self) {
        self.sim.step(&self.desk.take_commands());
        self.desk.tick(&self.sim);
    }
}

#[test]
fn a_box_takes_the_units_that_can_move_and_shift_adds_or_drops_one() {
    let mut hands = Hands::with_masons();
    assert_eq!(hands.desk.selection(), hands.scenario.instance("masons"));
    let statue = hands.scenario.instance("statue")[0];
    hands.set("Key.LeftShift", 1.0);
    for count in [4, 3] {
        hands.point([10, 12], statue).tap("Mouse.LeftButton");
        assert_eq!(hands.desk.selection().len(), count);
    }
}

#[test]
fn a_right_click_orders_at_once_and_with_shift_it_queues() {
    let mut hands = Hands::with_masons();
    let [now] = &hands.point([20, 20], Entity::NONE).tap("Mouse.RightButton")[..] else { panic!() };
    assert_eq!(
        (now.units.len(), now.target, now.mode),
        (3, Target::Point(Vec2::new(20, 20)), Mode::Now)
    );
    hands.set("Key.RightShift", 1.0);
    assert_eq!(hands.tap("Mouse.RightButton")[0].mode, Mode::Queued);
}

#[test]
fn an_enemy_can_be_looked_at_and_takes_no_orders() {
    let mut hands = Hands::with_masons();
    let rival = hands.scenario.instance("rival")[0];
    hands.point([50, 10], rival).tap("Mouse.LeftButton");
    assert_eq!(hands.desk.selection(), [rival]);
    assert!(hands.desk.bar(&hands.sim).is_empty() && hands.tap("Mouse.RightButton").is_empty());
}

#[test]
fn a_key_offers_its_abilities_and_only_the_nearest_unit_pays() {
    let mut hands = Hands::with_masons();
    assert_eq!(hands.tap("Key.B"), []);
    let choices: Vec<_> = hands.desk.bar(&hands.sim).into_iter().map(|it| it.ability).collect();
    assert_eq!(choices.iter().map(|it| &it.name).collect::<Vec<_>>(), ["GA_Hut", "GA_Well"]);
    let masons = hands.scenario.instance("masons").to_vec();
    for (choice, builders) in choices.iter().zip([&masons[2..], &masons]) {
        hands.desk.choose(&hands.sim, choice.id);
        let [order] = &hands.point([30, 10], Entity::NONE).tap("Mouse.LeftButton")[..] else {
            panic!()
        };
        assert_eq!((order.ability, &order.units[..]), (AbilityRef::Id(choice.id), builders));
        assert_eq!((hands.desk.stance(), hands.desk.selection()), (Stance::Idle, &masons[..]));
    }
}

#[test]
fn escape_or_a_right_click_gives_up_aiming() {
    let mut hands = Hands::with_masons();
    for input in ["Key.Escape", "Mouse.RightButton"] {
        hands.tap("Key.E");
        assert!(matches!(hands.desk.stance(), Stance::Aiming(_)));
        assert_eq!((hands.tap(input), hands.desk.stance()), (vec![], Stance::Idle));
    }
}

#[test]
fn the_camera_pans_while_its_keys_are_down() {
    let mut hands = Hands::with_masons();
    for (key, value, pan) in [
        ("Key.W", 1.0, [0.0, 1.0]),
        ("Key.A", 1.0, [-1.0, 1.0]),
        ("Key.W", 0.0, [-1.0, 0.0]),
        ("Key.A", 0.0, [0.0; 2]),
    ] {
        hands.set(key, value);
        hands.step();
        assert_eq!(hands.desk.pan(), pan);
    }
}

#[test]
fn without_a_select_action_the_keys_steer_all_of_a_players_units() {
    let mut hands = Hands::on(Game::default().load("platformer").unwrap());
    let hero = hands.scenario.instance("hero")[0];
    hands.set("Key.D", 1.0);
    (0..30).for_each(|_| hands.step());
    assert!(hands.sim.position(hero).unwrap().x > 4.into());
}

#[test]
fn the_stack_whose_turn_it_is_gets_selected_and_others_still_can_be() {
    let mut hands = Hands::on(Game::default().load("armies").unwrap());
    hands.step();
    assert_eq!(hands.desk.selection(), hands.scenario.instance("red-riders"));
    hands.drag([1, 5], [3, 7]);
    hands.step();
    assert_eq!(hands.desk.selection(), hands.scenario.instance("red-pikes"));
}
