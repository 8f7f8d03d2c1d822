//! Building sites and repair.

use tercio_sim::{Mode, Refusal, Target};

use super::*;
use crate::arena::{STOP, at};

const DEPOT: &str = "Ability.Build.Depot";

fn with_site(more: &[&str]) -> Arena {
    let mut game = game(&[&["ada Worker red 10 10"], more].concat());
    game.order("ada", DEPOT, at(20, 10));
    game.run_until(100, |game| !game.of_kind("Depot").is_empty());
    game.step();
    game.name_latest("Depot", "site");
    game
}

#[test]
fn a_site_takes_ground_at_once_and_houses_nobody_until_it_is_finished() {
    let mut game = with_site(&[]);
    assert_eq!((game.stock(RED, "Minerals"), game.health("site")), (1700, 30.into()));
    game.order("ada", DEPOT, at(21, 10));
    game.step();
    assert_eq!(game.refusals(), [Refusal::NoRoom]);
    game.run(290);
    assert!(game.holds("site", "State.UnderConstruction"));
    assert_eq!(game.stock(RED, "SupplyCap"), 0);
    game.run_until(60, |game| game.is_idle("ada"));
    assert_eq!((game.stock(RED, "SupplyCap"), game.health("site")), (10, 300.into()));
}

#[test]
fn a_site_waits_for_a_worker_and_two_halve_the_time() {
    let mut game = with_site(&["crew Worker red 20 11.6 Count: 2, Columns: 2"]);
    game.order("ada", STOP, Target::None);
    game.run(100);
    assert_eq!(game.value("site", "Progress"), Fx::ZERO);
    game.order("crew", "Ability.Smart", game.target("site"));
    let start = game.tick();
    let end = game.run_until(400, |game| game.holds("site", "State.Built"));
    assert!((150..165).contains(&(end - start)), "{}", end - start);
}

#[test]
fn the_price_comes_back_if_the_worker_is_called_off_or_the_site_is_cancelled() {
    let mut walking = game(&["ada Worker red 10 10"]);
    walking.order("ada", DEPOT, at(40, 10));
    walking.run(10);
    assert_eq!(walking.stock(RED, "Minerals"), 1700);
    walking.order("ada", STOP, Target::None);
    walking.step();
    assert_eq!(walking.stock(RED, "Minerals"), 2000);

    let mut building = with_site(&[]);
    building.order("site", "Ability.Construction", Target::None).mode = Mode::Cancel;
    building.run(2);
    assert!(!building.lives("site"));
    assert_eq!(building.stock(RED, "Minerals"), 2000);
}

#[test]
fn a_site_that_is_destroyed_is_lost() {
    let mut game = with_site(&["foe Tank blue 32 10"]);
    game.order("foe", "Ability.Attack.Basic", game.target("site"));
    game.run_until(200, |game| !game.lives("site"));
    assert_eq!(game.stock(RED, "Minerals"), 1700);
}

#[test]
fn of_two_who_build_on_one_site_one_pays_and_either_may_win() {
    let winners = (0..12).map(|seed| {
        let units = ["ada Worker red 19 10", "bob Worker blue 21 10"];
        let mut game = game_with(&units, &format!("Seed: {seed}"));
        game.order("ada", DEPOT, at(20, 10));
        game.order("bob", DEPOT, at(20, 10));
        game.run(2);
        let [depot] = game.of_kind("Depot")[..] else { panic!("one depot") };
        let winner = game.player_of(depot).unwrap();
        assert_eq!(
            (game.stock(winner, "Minerals"), game.stock(PlayerId(1 - winner.0), "Minerals")),
            (1700, 2000)
        );
        winner
    });
    assert_eq!(winners.collect::<std::collections::BTreeSet<_>>().len(), 2);
}

#[test]
fn a_factory_needs_finished_barracks() {
    let mut game = game(&["ada Worker red 10 10", "bob Worker red 10 30"]);
    let missing = Refusal::MissingTag(game.rules().names().tags.id("Owns.Barracks").unwrap());
    game.order("ada", "Ability.Build.Barracks", at(14, 10));
    game.run(100);
    game.order("bob", "Ability.Build.Factory", at(14, 30));
    game.step();
    assert_eq!(game.refusals(), [missing]);
    game.run_until(600, |game| game.is_idle("ada"));
    game.order("bob", "Ability.Build.Factory", at(14, 30));
    game.run_until(40, |game| !game.of_kind("Factory").is_empty());
}

#[test]
fn repair_mends_machines_for_minerals() {
    let mut game = game(&[
        "ada Worker red 10 10",
        "tank Tank red 14 10 AttributeOverrides: {Health: 140}",
        "soldier Soldier red 10 14 AttributeOverrides: {Health: 50}",
    ]);
    game.order("ada", "Ability.Repair", game.target("soldier"));
    game.step();
    assert_eq!(game.refusals(), [Refusal::InvalidTarget]);
    game.order("ada", "Ability.Repair", game.target("tank"));
    game.run_until(200, |game| game.is_idle("ada"));
    assert_eq!((game.health("tank"), game.stock(RED, "Minerals")), (220.into(), 1980));
}
