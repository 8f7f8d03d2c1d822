//! Weapons, spells, and which unit beats which.

use tercio_sim::{Event, Outcome, Refusal, Target};

use super::*;
use crate::arena::text::drawn;
use crate::arena::{ATTACK, ATTACK_MOVE, MOVE, at};

#[test]
fn a_missile_takes_time_follows_its_target_and_outlives_its_source() {
    let mut game = game(&[
        "ada Ranger red 10 10 AttributeOverrides: {Health: 1}",
        "foe Worker blue 17 10 AttributeOverrides: {Health: 30}",
        "killer Soldier blue 10 13 AttributeOverrides: {Armor: 99}",
    ]);
    game.order("ada", ATTACK, game.target("foe"));
    game.order("foe", MOVE, at(17, 0));
    game.run(2);
    assert!(!game.lives("ada") && game.lives("foe") && game.projectiles().count() == 1);
    game.run_until(12, |game| !game.lives("foe"));
    assert!(
        game.events().contains(&Event::Died { entity: game.unit("foe"), killer: game.unit("ada") })
    );
}

#[test]
fn a_shell_bursts_where_it_was_aimed_and_spares_friends() {
    let mut game = game(&[
        "tank Tank red 10 10",
        "runner Worker blue 19 10",
        &format!("light Soldier blue 19 11 {DUMMY}"),
        &format!("heavy Lancer blue 20 10 {DUMMY}"),
        "friend Worker red 18.2 10.5",
    ]);
    game.order("tank", ATTACK, game.target("runner"));
    game.order("runner", MOVE, at(19, 0));
    game.run(20);
    // 60 x 1.25, and 60 x 0.75 - 2.
    assert_eq!(
        ["runner", "light", "heavy", "friend"].map(|id| game.health(id)),
        [60, 25, 197, 60].map(Fx::from_int)
    );
}

#[test]
fn an_area_strike_costs_energy_which_comes_back_every_two_seconds() {
    let mut game = game(&[
        &format!("ada Mystic red 10 10 {DUMMY}"),
        &format!("foes Soldier blue 18 10 Count: 4, {DUMMY}"),
        "far Worker blue 18 14",
    ]);
    game.order("ada", "Ability.Spell.AreaStrike", at(18, 10));
    game.run(15);
    assert!(
        game.all("foes").iter().all(|&foe| game.value_of(foe, "Health") == 55.into())
            && !game.is_hurt("far")
    );
    game.order("ada", "Ability.Spell.Slow", at(18, 10));
    game.step();
    assert!(matches!(game.refusals()[..], [Refusal::CannotAfford(_)]));
    game.run(70);
    assert_eq!(game.value("ada", "Energy"), 10.into());
}

#[test]
fn a_slow_lasts_five_seconds_and_does_not_stack() {
    let mut game = game(&[
        &format!("mystics Mystic red 10 10 Count: 2, {DUMMY}"),
        &format!("foe Soldier blue 16 10 {DUMMY}"),
    ]);
    game.order("mystics", "Ability.Spell.Slow", at(16, 10));
    let start = game.run_until(20, |game| game.holds("foe", "State.Slowed"));
    assert_eq!(game.value("foe", "MoveSpeed"), Fx::lit("1.8").snap());
    assert_eq!(game.run_until(200, |game| game.value("foe", "MoveSpeed") == 3.into()), start + 100);
}

#[test]
fn a_medic_heals_the_living_until_they_are_whole() {
    let mut game = game(&[
        "medic Medic red 10 10",
        "ada Soldier red 13 10 AttributeOverrides: {Health: 45}",
        "tank Tank red 10 12 AttributeOverrides: {Health: 45}",
    ]);
    game.run(100);
    assert_eq!([game.health("ada"), game.health("tank")], [100, 45].map(Fx::from_int));
}

#[test]
fn every_third_kill_adds_a_tenth_to_damage_up_to_three_tenths() {
    let mut game = game(&[
        "ada Soldier red 10 10",
        "foes Worker blue 14 10 Count: 13, AttributeOverrides: {Health: 1}",
    ]);
    for (left, damage) in [(11, 10), (10, 11), (7, 12), (4, 13), (0, 13)] {
        game.run_until(200, |game| game.alive_count(BLUE) == left);
        assert_eq!(game.value("ada", "AttackDamage"), damage.into());
    }
}

#[test]
fn each_kind_beats_another_at_about_equal_cost() {
    let counters = [
        ("Ranger", 12, "Soldier", 20),
        ("Lancer", 10, "Ranger", 12),
        ("Lancer", 14, "Tank", 6),
        ("Tank", 6, "Soldier", 28),
        ("Gunship", 5, "Lancer", 11),
        ("Soldier", 22, "Gunship", 5),
        ("Mystic", 6, "Gunship", 5),
        ("Mystic", 6, "Shade", 6),
        ("Shade", 6, "Ranger", 13),
    ];
    let upsets = counters.into_iter().filter(|(winner, winners, loser, losers)| {
        let red = format!("reds {winner} red 16 32 Count: {winners}, Spacing: 1.7, Jitter: 0.1");
        let blue = format!("blues {loser} blue 48 32 Count: {losers}, Spacing: 1.7, Jitter: 0.1");
        let mut game = Arena::load(&format!("Name: Test\nPacks: [skirmish]\nMaxTicks: 3000\nPlayers: [{{Name: red}}, {{Name: blue}}]\nPlacements:{}", placements(&[&red, &blue])));
        game.order("reds", ATTACK_MOVE, at(48, 32));
        game.order("blues", ATTACK_MOVE, at(16, 32));
        game.run_until(3000, |game| game.outcome().is_some());
        game.outcome() != game.team_of(RED).map(Outcome::Won)
    });
    assert_eq!(upsets.collect::<Vec<_>>(), []);
}

#[test]
fn an_attack_move_gets_past_an_enemy_across_a_river_with_a_far_ford() {
    let river = drawn(64, 64, |x, y| (30..34).contains(&x) && y > 2).replace('@', "W");
    for (enemy, fog) in [("Worker", false), ("Worker", true), ("Depot", true)] {
        let units = placements(&["ada Lancer red 28 40", &format!("foe {enemy} blue 35 50")]);
        let mut game = Arena::on_map(&river, &format!("{units}\nFog: {fog}"));
        game.order("ada", ATTACK_MOVE, at(28, 62));
        game.run_until(1500, |game| !game.is_busy(game.unit("ada")));
    }
}

#[test]
fn neither_a_guard_nor_a_holder_picks_a_target_behind_a_wall() {
    let units = placements(&["ada Soldier red 30 30", "foe Soldier blue 34 30"]);
    let mut game = Arena::on_map(&drawn(64, 64, |x, _| x == 32), &units);
    game.order("ada", "Ability.Movement.Hold", Target::None);
    game.run(100);
    assert_eq!([game.health("ada"), game.health("foe")], [100, 100].map(Fx::from_int));
}

#[test]
fn a_tower_leaves_a_harmless_building_for_an_attacker() {
    let mut game =
        game(&["tower Tower red 26 30", "hall Depot blue 21 30", "foe Soldier blue 45 30"]);
    game.order("foe", ATTACK_MOVE, at(26, 30));
    game.run_until(400, |game| game.health("foe") < 100.into());
    assert!((1..300).contains(&game.health("hall").to_int()));
}
