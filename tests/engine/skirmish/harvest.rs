//! Income.

use super::*;

const HARVEST: &str = "Ability.Harvest";

#[test]
fn n_harvesters_earn_5nt_and_nothing_in_the_first_second() {
    let mut game =
        game(&["field MineralField - 20 20", "crew Worker red 21.5 20 Count: 3, Spacing: 0"]);
    game.order("crew", HARVEST, game.target("field"));
    game.run(20);
    assert_eq!(game.stock(RED, "Minerals"), 2000);
    for second in 1..=10 {
        game.step();
        assert_eq!(game.stock(RED, "Minerals"), 2000 + 5 * 3 * second);
        game.run(19);
    }
    game.order("crew", "Ability.Movement.Stop", Default::default());
    game.run(100);
    assert_eq!(game.stock(RED, "Minerals"), 2150);
}

#[test]
fn a_field_gives_exactly_what_it_has_and_workers_go_on_to_the_next() {
    let mut game = game(&[
        "first MineralField - 20 20 AttributeOverrides: {Minerals: 37}",
        "second MineralField - 26 20 AttributeOverrides: {Minerals: 21}",
        "crew Worker red 20 24 Count: 4",
    ]);
    game.order("crew", HARVEST, game.target("first"));
    game.run_until(600, |game| game.is_idle("crew"));
    assert_eq!(game.stock(RED, "Minerals"), 2058);
    assert!(!game.lives("first") && !game.lives("second"));
}

#[test]
fn gas_comes_from_a_geyser() {
    let mut game = game(&["geyser Geyser - 20 20", "ada Worker red 21.5 20"]);
    game.order("ada", HARVEST, game.target("geyser"));
    game.run(41);
    assert_eq!((game.stock(RED, "Minerals"), game.stock(RED, "Gas")), (2000, 1010));
}

#[test]
fn with_carry_trips_a_load_counts_only_once_it_is_home() {
    let units =
        ["field MineralField - 30 20", "base Headquarters red 10 20", "ada Worker red 28.5 20"];
    let mut game = game_with(&units, "---\n$schema: settings.json\nConstants: {CarryLoad: 20}");
    game.order("ada", HARVEST, game.target("field"));
    game.run(100);
    assert_eq!((game.value("ada", "Minerals"), game.stock(RED, "Minerals")), (20.into(), 2000));
    game.run_until(200, |game| game.stock(RED, "Minerals") == 2020);
    assert!(game.is_near("ada", 12, 20));
    game.run_until(400, |game| game.stock(RED, "Minerals") == 2040);
    assert_eq!(game.value("field", "Minerals"), 4960.into());
}

#[test]
fn repeating_the_order_neither_slows_nor_hastens_the_income() {
    let mut game = game(&["field MineralField - 20 20", "ada Worker red 21.5 20"]);
    for _ in 0..29 {
        game.order("ada", HARVEST, game.target("field"));
        game.run(7);
    }
    // The order of tick 140 comes just as a payout is due.
    assert!((2045..=2050).contains(&game.stock(RED, "Minerals")));
}

#[test]
fn a_right_click_on_headquarters_delivers_a_load() {
    let mut game =
        game(&["base Headquarters red 10 20", "ada Worker red 20 20 AttributeOverrides: {Gas: 7}"]);
    game.order("ada", "Ability.Smart", game.target("base"));
    game.run_until(100, |game| game.stock(RED, "Gas") == 1007);
}
