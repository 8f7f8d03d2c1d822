//! What each order does, and what a unit does with none.

use tercio_sim::{Command, Mode, Outcome, Refusal, Target};

use super::*;
use crate::arena::{ATTACK, ATTACK_MOVE, MOVE, at};

const SMART: &str = "Ability.Smart";
#[test]
fn a_unit_holding_position_shoots_but_neither_chases_nor_gives_way() {
    let mut game = game(&[
        "guard Soldier red 10 10",
        &format!("scout Soldier blue 13 10 {DUMMY}"),
        "crowd Soldier red 4 10 Count: 9",
    ]);
    game.order("guard", "Ability.Movement.Hold", Target::None);
    game.order("scout", MOVE, at(50, 10));
    game.order("crowd", MOVE, at(16, 10));
    game.run(100);
    assert!(game.is_hurt("scout"));
    assert_eq!(game.place_of("guard"), Vec2::new(10, 10));
}

#[test]
fn a_patrol_goes_back_and_forth_and_resumes_after_a_fight() {
    let mut game = game(&["ada Soldier red 10 10", "foe Worker blue 30 18"]);
    game.order("ada", "Ability.Movement.Patrol", at(30, 10));
    game.run_until(400, |game| !game.lives("foe"));
    for x in [30, 10, 30] {
        game.run_until(200, |game| game.is_near("ada", x, 10));
    }
}

#[test]
fn a_follower_keeps_up() {
    let mut game = game(&["leader Soldier red 10 10", "ada Lancer red 5 10"]);
    game.order("ada", "Ability.Movement.Follow", game.target("leader"));
    game.order("leader", MOVE, at(40, 30));
    game.run(300);
    assert!(
        game.are_in_range(game.unit("ada"), game.unit("leader"), 2.into()) && !game.is_idle("ada")
    );
}

#[test]
fn queued_orders_run_in_turn_and_a_plain_order_drops_them() {
    let mut game = game(&["ada Worker red 10 10"]);
    for (order, x, y) in [(SMART, 20, 10), ("Ability.Build.Depot", 20, 20), (SMART, 10, 20)] {
        game.order("ada", order, at(x, y)).mode = Mode::Queued;
    }
    game.run_until(100, |game| game.is_near("ada", 20, 10));
    game.run_until(600, |game| game.is_near("ada", 10, 20));
    assert_eq!(game.stock(RED, "SupplyCap"), 10);

    game.order("ada", SMART, at(40, 40));
    game.order("ada", "Ability.Build.Depot", at(30, 30)).mode = Mode::Queued;
    game.order("ada", SMART, at(5, 5));
    game.run_until(200, |game| game.is_idle("ada"));
    assert!(game.is_near("ada", 5, 5));
    assert_eq!(game.stock(RED, "Minerals"), 1700);
}

#[test]
fn a_right_click_picks_the_order_that_suits_the_unit_and_the_target() {
    let cases = [
        ("Soldier", "Worker blue", "GA_Attack"),
        ("Lancer", "Gunship blue", "GA_Follow"),
        ("Soldier", "Soldier red", "GA_Follow"),
        ("Soldier", "Tower red", "GA_Garrison"),
        ("Tank", "Tower red", "GA_Move"),
        ("Worker", "MineralField -", "GA_Harvest"),
        ("Soldier", "MineralField -", "GA_Move"),
        ("Worker", "Depot red", "GA_Move"),
    ];
    for (unit, target, expected) in cases {
        let mut game =
            game(&[&format!("unit {unit} red 10 10"), &format!("target {target} 30 10")]);
        game.order("unit", SMART, game.target("target"));
        game.step();
        let expected = game.rules().names().abilities.id(expected).unwrap();
        assert!(game.is_running(game.unit("unit"), expected), "{unit} on {target}");
    }
}

#[test]
fn a_tower_holds_four_fires_faster_for_them_and_lets_them_out() {
    let mut game = game(&[
        "tower Tower red 20 20",
        "squad Soldier red 14 20 Count: 5",
        "foe Worker blue 40 20 AttributeOverrides: {MaxHealth: 9000, Health: 9000}",
    ]);
    game.order("squad", "Ability.Garrison", game.target("tower"));
    game.run(200);
    assert_eq!(
        (game.passengers(game.unit("tower")).count(), game.of_kind("Soldier").len()),
        (4, 1)
    );
    assert_eq!(game.stock(RED, "Supply"), 5);
    game.order("squad", MOVE, at(2, 60));
    game.order("foe", MOVE, at(26, 20));
    game.run(200);
    let before = game.health("foe");
    game.run(140);
    // Three shots a second round to one in seven ticks, each 18 x 1.5.
    assert_eq!(before - game.health("foe"), (20 * 27).into());
    game.order("tower", "Ability.Unload", Target::None);
    game.step();
    assert_eq!(game.of_kind("Soldier").len(), 5);
}

#[test]
fn a_ground_weapon_cannot_be_aimed_at_the_air() {
    let mut game = game(&["tank Tank red 10 10", &format!("ship Gunship blue 14 10 {DUMMY}")]);
    game.order("tank", ATTACK, game.target("ship"));
    game.step();
    assert_eq!(game.refusals(), [Refusal::ConditionFailed]);
    game.run(100);
    assert!(!game.is_hurt("ship"));
}

#[test]
fn an_army_leaves_a_harmless_building_for_a_defender_and_then_returns() {
    let mut game =
        game(&["ada Lancer red 10 10", "depot Depot blue 16 10", "foe Soldier blue 16 30"]);
    game.order("ada", ATTACK_MOVE, at(30, 10));
    game.run_until(100, |game| game.is_hurt("depot"));
    game.order("foe", ATTACK_MOVE, at(16, 12));
    game.run_until(400, |game| !game.lives("foe"));
    assert!(game.lives("depot"));
    game.run_until(1200, |game| !game.lives("depot"));
}

#[test]
fn a_player_loses_by_surrender_or_with_their_last_building() {
    let units = [
        "base Depot red 10 10",
        "tank Tank red 20 10",
        "depot Depot blue 28 10",
        "stray Worker blue 60 60",
    ];
    let start = || {
        Arena::load(&format!(
            "Name: Test\nPacks: [skirmish]\nPlayers: [{{Name: red, Commander: Commander}}, {{Name: blue, Commander: Commander}}]\nPlacements:{}",
            placements(&units)
        ))
    };
    let mut razed = start();
    razed.run_until(400, |game| game.outcome().is_some());
    assert!(razed.lives("stray") && !razed.lives("depot"));

    let mut conceded = start();
    conceded.commands.push(Command::new(
        RED,
        [],
        conceded.ability("Ability.Surrender"),
        Target::None,
    ));
    conceded.step();
    let team = |player| razed.team_of(player).unwrap();
    assert_eq!(
        [razed.outcome(), conceded.outcome()],
        [RED, BLUE].map(|winner| Some(Outcome::Won(team(winner))))
    );
}

#[test]
fn a_guard_that_is_lured_gives_up_at_twice_its_sight_and_returns_to_its_post() {
    let mut game = game(&["guard Lancer red 10 10", "lure Lancer blue 16 10"]);
    game.order("lure", MOVE, at(62, 10));
    game.run_until(100, |game| game.place_of("guard").x > 20.into());
    game.run_until(200, |game| {
        assert!(game.place_of("guard").x < 30.into());
        game.place_of("guard") == Vec2::new(10, 10)
    });
}

#[test]
fn a_guard_cannot_be_led_off_by_one_bait_after_another() {
    let mut game = game(&[
        "guard Lancer red 5 10",
        "baits Worker blue 29 10 Count: 5, Columns: 5, Spacing: 8",
    ]);
    game.run(600);
    // The baits stand at x = 13, 21, 29 and so on.
    assert_eq!((game.alive_count(BLUE), game.place_of("guard")), (3, Vec2::new(5, 10)));
}

#[test]
fn a_guard_that_is_put_elsewhere_guards_that_place() {
    let mut game = game(&["guard Lancer red 5 10", "foe Worker blue 55 10"]);
    game.step();
    let guard = game.unit("guard");
    game.edit(|world| world.set_position(guard, Vec2::new(48, 10)));
    game.run_until(200, |game| !game.lives("foe"));
}
