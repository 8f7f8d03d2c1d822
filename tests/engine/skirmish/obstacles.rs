//! Orders where a wall, water or a building is in the way.

use super::*;
use crate::arena::text::drawn;
use crate::arena::{ATTACK, ATTACK_MOVE, at};

/// 40 x 30 cells, split by a line of this terrain from x = 20 to 21.
fn split_by(terrain: &str, units: &[&str]) -> Arena {
    let map = drawn(40, 30, |x, _| x == 20).replace('@', terrain);
    Arena::on_map(&map, &placements(units))
}

#[test]
fn melee_breaks_through_the_buildings_that_keep_it_from_an_enemy() {
    let mut game = game(&[
        "wall Depot blue 30 32 Count: 32, Columns: 1, Spacing: 2",
        "foe Worker blue 33 32",
        "army Lancer red 20 32 Count: 6",
    ]);
    game.order("army", ATTACK_MOVE, at(40, 32));
    game.run_until(1200, |game| !game.lives("foe"));
}

#[test]
fn an_enemy_that_cannot_be_reached_holds_nobody_up() {
    let mut marching = split_by("W", &["ada Lancer red 17 3", "foe Worker blue 23 12"]);
    marching.order("ada", ATTACK_MOVE, at(17, 28));
    marching.run_until(300, |game| game.is_near("ada", 17, 28));

    let mut guarding = split_by(
        "W",
        &["ada Lancer red 18 12", "foe Worker blue 22 12", "ranger Ranger blue 12 12"],
    );
    guarding.run_until(300, |game| !game.lives("ranger"));
}

#[test]
fn nothing_is_done_through_a_wall() {
    let mut game = split_by(
        "@",
        &[
            "soldier Soldier red 15 4",
            "tower Tower red 22 4",
            "miner Worker red 15 14",
            "field MineralField - 22 14",
            "builder Worker red 15 24",
        ],
    );
    game.order("soldier", "Ability.Garrison", game.target("tower"));
    game.order("miner", "Ability.Harvest", game.target("field"));
    game.order("builder", "Ability.Build.Depot", at(22, 24));
    game.run_until(300, |game| ["soldier", "miner", "builder"].iter().all(|id| game.is_idle(id)));
    assert!(game.is_active(game.unit("soldier")) && game.of_kind("Depot").is_empty());
    assert_eq!(game.stock(RED, "Minerals"), 300);
}

#[test]
fn an_attack_order_fires_over_a_wall_at_what_a_spotter_sees() {
    for has_spotter in [false, true] {
        let spotter = format!("spotter Worker red {} 15", if has_spotter { 28 } else { 5 });
        let units = ["ada Ranger red 17 15", "foe Worker blue 23 15", &spotter];
        let mut game =
            Arena::on_map(&drawn(40, 30, |x, _| x == 20), &(placements(&units) + "\nFog: true"));
        game.order("ada", ATTACK, game.target("foe"));
        game.run(100);
        assert_eq!(game.lives("foe"), !has_spotter);
    }
}
