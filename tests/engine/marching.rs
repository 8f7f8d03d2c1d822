//! Walking, pushing apart, and keeping formation.

use tercio_sim::{Fx, Mode, Target, Vec2};

use crate::arena::text::{block, soldier};
use crate::arena::walking::{is_at_rest, mean_overlap, places};
use crate::arena::*;

#[test]
fn a_unit_walks_at_its_speed_and_stops_exactly_on_its_goal() {
    let mut game = Arena::open_field(&soldier("ada", "red", "[10, 10]", ""));
    game.order("ada", MOVE, at(19, 22));
    assert_eq!(game.run_until(200, |game| Target::Point(game.place_of("ada")) == at(19, 22)), 100);
    game.run(2);
    assert!(game.is_idle("ada") && is_at_rest(&mut game));
}

#[test]
fn stop_halts_a_unit_and_clears_its_queue() {
    let mut game = Arena::open_field(&soldier("ada", "red", "[10, 10]", ""));
    game.order("ada", MOVE, at(40, 10));
    game.order("ada", MOVE, at(40, 40)).mode = Mode::Queued;
    game.run(20);
    let halted_at = game.place_of("ada");
    game.order("ada", STOP, Target::None);
    game.run(20);
    assert_eq!(game.place_of("ada"), halted_at);
    assert!(game.is_idle("ada"));
}

#[test]
fn queued_moves_are_walked_in_turn_without_a_pause() {
    let mut game = Arena::open_field(&soldier("ada", "red", "[10, 10]", ""));
    for goal in [at(13, 10), at(13, 13), at(60, 60), at(10, 13)] {
        game.order("ada", MOVE, goal).mode = Mode::Queued;
    }
    let cancel = game.order("ada", MOVE, Target::None);
    (cancel.mode, cancel.value) = (Mode::Cancel, Some(2.into()));
    for goal in [at(13, 10), at(13, 13), at(10, 13)] {
        game.run(20);
        assert_eq!(Target::Point(game.place_of("ada")), goal);
    }
}

#[test]
fn a_group_keeps_its_shape() {
    let mut game =
        Arena::open_field(&block("group", "red", "[10, 10]", "Count: 24, Columns: 4, Spacing: 2"));

    let moved: Vec<Vec2> =
        places(&game, "group").into_iter().map(|place| place + Vec2::new(35, 20)).collect();
    game.order("group", MOVE, at(45, 30));
    game.run_until(400, |game| game.is_idle("group"));
    assert_eq!(places(&game, "group"), moved);
}

#[test]
fn a_scattered_group_gathers() {
    let mut game =
        Arena::open_field(&block("group", "red", "[32, 32]", "Count: 4, Columns: 2, Spacing: 60"));
    game.order("group", MOVE, at(32, 32));
    game.run_until(400, |game| game.is_idle("group"));
    assert!(
        game.units()
            .all(|unit| (game.position(unit).unwrap() - Vec2::new(32, 32)).is_within(9.into()))
    );
}

#[test]
fn units_on_one_spot_push_apart_and_come_to_rest() {
    let mut game = Arena::open_field(&block("heap", "red", "[32, 32]", "Count: 100, Spacing: 0"));
    game.run(400);
    assert!(mean_overlap(&game) < Fx::lit("0.06"));
    assert!(is_at_rest(&mut game));
}

#[test]
fn a_heap_too_deep_for_pushing_scatters() {
    let heap = block("heap", "red", "[100, 100]", "Count: 5000, Spacing: 0");
    let mut game = Arena::on_map("{Width: 200, Height: 200}", &heap);
    game.run(40);
    let near =
        game.positions().iter().filter(|&&place| (place - Vec2::new(100, 100)).is_within(4.into()));
    assert!((10..1000).contains(&near.count()));
}

#[test]
fn two_units_that_meet_head_on_pass() {
    let mut game = Arena::open_field(
        &[soldier("a", "red", "[10, 10]", ""), soldier("b", "blue", "[40, 10]", "")].concat(),
    );
    game.order("a", MOVE, at(55, 10));
    game.order("b", MOVE, at(0, 10));
    game.run_until(330, |game| game.is_idle("a") && game.is_idle("b"));
    assert_eq!(Target::Point(game.place_of("a")), at(55, 10));
}

#[test]
fn nobody_is_pushed_off_the_map() {
    let mut game = Arena::open_field(&block("heap", "red", "[0, 64]", "Count: 50, Spacing: 0"));
    for _ in 0..100 {
        game.step();
        assert!(game.positions().iter().all(|&place| game.rules().setup().map.contains(place)));
    }
}
