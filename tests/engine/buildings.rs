//! Footprints: what they block, whom they move, and how far off they are.

use tercio_genres::Game;
use tercio_sim::nav::Rect;
use tercio_sim::rules::{ControllerId, PlayerId};
use tercio_sim::{Entity, Fx, Target, Vec2};

use crate::arena::text::{block, drawn, soldier};
use crate::arena::walking::{is_in_a_wall, march};
use crate::arena::*;

/// Follows the placements. A mason builds where it can, and a hall trains where it stands.
const KINDS: &str = "
---
$schema: gameplay_controller.json
OwnerActor: {ActorID: TestHall}
Extends: Soldier
Footprint: [4, 6]
GrantedAbilities: [{AbilityClass: GA_TestTrain}]
---
$schema: gameplay_controller.json
OwnerActor: {ActorID: Mason}
Extends: Soldier
GrantedAbilities: [{AbilityClass: GA_TestBuild}]
---
$schema: gameplay_ability.json
Name: GA_TestTrain
TargetType: None
Tasks: [{Type: Spawn, Params: {Controller: Soldier, At: Source}}]
---
$schema: gameplay_ability.json
Name: GA_TestBuild
TargetType: Point
Tasks:
  - Type: If
    Params:
      Condition: CanPlace(TestHall, Point)
      Then: [{Type: Spawn, Params: {Controller: TestHall}}]
      Else: [{Type: Destroy, Params: {Who: Source}}]
";

fn hall(id: &str, player: &str, position: &str) -> String {
    soldier(id, player, position, "SightRange: 0").replace("Soldier", "TestHall")
}

fn hall_kind(game: &Arena) -> ControllerId {
    game.rules().names().controllers.id("TestHall").unwrap()
}

fn build(game: &mut Arena, x: i32, y: i32) -> Entity {
    let kind = hall_kind(game).into();
    game.edit(|world| world.spawn(&kind, Some(PlayerId(0)), Vec2::new(x, y)))
}

fn demolish(game: &mut Arena, building: Entity) {
    game.edit(|world| world.destroy(building, Entity::NONE));
}

#[test]
fn a_building_snaps_to_cells_and_holds_them_until_it_dies() {
    let mut game = Arena::open_field(&(hall("hall", "red", "[20.3, 19.8]") + KINDS));
    let (hall, kind) = (game.unit("hall"), hall_kind(&game));
    assert_eq!(game.footprint(hall), Some(Rect::new(18, 17, 4, 6)));
    assert_eq!(game.place_of("hall"), Vec2::new(20, 20));
    let can_place = |game: &Arena, x, y| game.can_place(kind, Vec2::new(x, y));
    assert!(can_place(&game, 24, 20) && !can_place(&game, 23, 20) && !can_place(&game, 1, 20));
    assert_eq!(build(&mut game, 23, 20), Entity::NONE);
    demolish(&mut game, hall);
    assert!(can_place(&game, 20, 20));
}

#[test]
fn a_pack_can_ask_whether_a_building_fits() {
    let mason = soldier("mason", "red", "[10, 10]", "").replace("Soldier", "Mason");
    let mut game = Arena::open_field(&(mason + KINDS));
    for (x, units) in [(30, 2), (34, 3), (37, 2)] {
        game.order("mason", "GA_TestBuild", at(x, 30));
        game.step();
        assert_eq!(game.units().count(), units);
    }
    assert!(!game.lives("mason"));
}

#[test]
fn a_new_building_moves_the_units_under_it() {
    let mut game = Arena::open_field(&(block("group", "red", "[20, 20]", "Count: 36") + KINDS));
    assert_ne!(build(&mut game, 20, 20), Entity::NONE);
    for _ in 0..60 {
        assert!(game.all("group").into_iter().all(|unit| !is_in_a_wall(&game, unit)));
        game.step();
    }
}

#[test]
fn a_trained_unit_appears_beside_its_building() {
    let mut game = Arena::open_field(&(hall("hall", "red", "[20, 20]") + KINDS));
    for _ in 0..12 {
        game.order("hall", "GA_TestTrain", Target::None);
        game.step();
        let recruit = game.units().last().unwrap();
        assert!(!is_in_a_wall(&game, recruit));
        assert!(game.are_in_range(recruit, game.unit("hall"), Fx::HALF));
    }
    assert_eq!((game.units().count(), game.place_of("hall")), (13, Vec2::new(20, 20)));
}

#[test]
fn range_to_a_building_is_to_its_footprint() {
    let units =
        soldier("ada", "red", "[5, 22]", "AttackRange: 2") + &hall("hall", "blue", "[20, 20]");
    let mut game = Arena::open_field(&(units + KINDS));
    let target = game.target("hall");
    game.order("ada", ATTACK, target);
    game.run_until(100, |game| game.value("hall", "Health") < 100.into());
    assert!(
        (game.place_of("ada") - Vec2::new(Fx::lit("15.5"), Fx::from(22))).is_within(Fx::lit("0.1"))
    );
}

#[test]
fn a_unit_goes_to_the_side_of_a_building_that_it_can_reach() {
    // The hall closes the mouth of a pocket that opens to the east.
    let map = drawn(40, 40, |x, y| {
        (16..22).contains(&x) && ([16, 23].contains(&y) || x == 16 && (16..24).contains(&y))
    });
    let units =
        soldier("ada", "red", "[5, 20]", "AttackRange: 0.1") + &hall("hall", "blue", "[20, 20]");
    let mut game = Arena::on_map(&map, &(units + KINDS));
    let target = game.target("hall");
    game.order("ada", ATTACK, target);
    game.run_until(200, |game| game.value("hall", "Health") < 100.into());
}

#[test]
fn melee_units_surround_a_building() {
    let hitters = |start| {
        let gang = block("gang", "red", start, "Count: 16")
            .replace("AttackRange: 1,", "AttackRange: 0.1,");
        let hall = hall("hall", "blue", "[20, 20]").replace("Health: 100", "Health: 100000");
        let mut game = Arena::open_field(&(gang + &hall + KINDS));
        let (hall, target) = (game.unit("hall"), game.target("hall"));
        game.order("gang", ATTACK, target);
        game.run(400);
        let is_hitting = |&unit: &Entity| game.are_in_range(unit, hall, Fx::lit("0.1"));
        game.all("gang").into_iter().filter(is_hitting).count()
    };
    // The last place or two is a matter of luck, so this takes the mean.
    let starts = [
        "[8, 20]",
        "[8, 19]",
        "[9, 21]",
        "[8, 12]",
        "[20, 8]",
        "[30, 20.3]",
        "[7.5, 20]",
        "[10, 28]",
    ];
    let counts = starts.map(hitters);
    assert!(counts.iter().sum::<usize>() >= 15 * starts.len(), "{counts:?}");
}

/// Two rooms, joined by a gate from y = 17 to 23 and, if there is a back way, by one at the bottom.
fn two_rooms(has_back_way: bool) -> Arena {
    let is_gap = |y| (17..23).contains(&y) || has_back_way && y >= 57;
    let map = drawn(100, 60, |x, y| (70..74).contains(&x) && !is_gap(y));
    Arena::on_map(&map, &(soldier("ada", "red", "[5, 40]", "") + KINDS))
}

#[test]
fn f12_a_unit_goes_round_a_building_put_on_its_route_near_or_far() {
    for built_at in [1, 200, 400, 430] {
        let mut game = two_rooms(true);
        game.order("ada", MOVE, at(90, 30));
        game.run(built_at);
        assert_ne!(build(&mut game, 72, 20), Entity::NONE);
        march(&mut game, 1000, &["ada"]);
        assert_eq!(Target::Point(game.place_of("ada")), at(90, 30), "built at {built_at}");
    }
}

#[test]
fn f12_a_unit_gives_up_when_a_building_closes_the_only_way() {
    for built_at in [1, 400] {
        let mut game = two_rooms(false);
        game.order("ada", MOVE, at(90, 30));
        game.run(built_at);
        build(&mut game, 72, 20);
        assert!(march(&mut game, 600, &["ada"]) < 560);
        assert!((game.place_of("ada") - Vec2::new(70, 30)).is_within(Fx::ONE));
    }
}

#[test]
fn f12_a_unit_takes_the_way_that_a_demolition_opens() {
    for has_back_way in [false, true] {
        let mut game = two_rooms(has_back_way);
        let plug = build(&mut game, 72, 20);
        game.order("ada", MOVE, at(90, 10));
        game.run(100);
        demolish(&mut game, plug);
        // The back way takes 800 ticks.
        assert!(march(&mut game, 900, &["ada"]) < 700);
        assert_eq!(Target::Point(game.place_of("ada")), at(90, 10));
    }
}

#[test]
fn a_walker_goes_straight_once_the_last_building_has_gone() {
    let mut game = Arena::open_field(&(soldier("ada", "red", "[10, 20]", "") + KINDS));
    let hall = build(&mut game, 20, 20);
    game.order("ada", MOVE, at(30, 20));
    game.run(3);
    demolish(&mut game, hall);
    march(&mut game, 135, &["ada"]);
    assert_eq!(Target::Point(game.place_of("ada")), at(30, 20));
}

#[test]
fn buildings_placed_on_walls_or_on_each_other_are_mistakes() {
    for (second, complaint) in [("[22, 20]", "overlaps a building"), ("[1, 20]", "open ground")] {
        let halls = hall("a", "red", "[20, 20]") + &hall("b", "red", second);
        let yaml = format!(
            "Name: Test\nPacks: [skirmish]\nMap: {{Width: 64, Height: 64}}\n\
             Players: [{{Name: red}}]\nPlacements:{halls}{KINDS}"
        );
        let message = Game::default().load_str(&yaml).unwrap_err().to_string();
        assert!(message.contains(complaint) && message.contains(":7:"), "{message}");
    }
}
