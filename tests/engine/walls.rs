//! Routes round terrain, and walls that hold.

use tercio_sim::{Fx, Target, Vec2};

use crate::arena::text::{block, drawn, soldier, tagged};
use crate::arena::walking::{is_at_rest, is_in_a_wall, march};
use crate::arena::*;

/// A wall down the middle, open at the bottom.
fn half_wall() -> String {
    drawn(40, 40, |x, y| x == 20 && y < 30)
}

/// A closed room with its inside from 26 to 34 each way.
fn vault() -> String {
    drawn(40, 40, |x, y| (2 * x - 59).abs().max((2 * y - 59).abs()) == 9)
}

#[test]
fn a_unit_takes_the_short_way_round_a_wall() {
    let mut game = Arena::on_map(&half_wall(), &soldier("ada", "red", "[10, 10]", ""));
    game.order("ada", MOVE, at(31, 10));
    // Two slopes of 22.6 cells and 2 round the end, at 3 cells a second.
    assert!((310..=322).contains(&march(&mut game, 400, &["ada"])));
    assert_eq!(Target::Point(game.place_of("ada")), at(31, 10));
    game.run(2);
    assert!(is_at_rest(&mut game));
}

#[test]
fn a_route_may_have_more_corners_than_a_unit_keeps() {
    let comb = drawn(64, 10, |x, y| x % 4 == 3 && if x % 8 == 3 { y < 8 } else { y >= 2 });
    let mut game = Arena::on_map(&comb, &soldier("ada", "red", "[1, 1]", ""));
    game.order("ada", MOVE, at(61, 5));
    march(&mut game, 1000, &["ada"]);
    assert_eq!(Target::Point(game.place_of("ada")), at(61, 5));
}

#[test]
fn a_wide_unit_goes_round_a_gap_that_a_narrow_one_takes() {
    let map = drawn(40, 40, |x, y| x == 20 && y != 10 && y < 30);
    let units =
        [soldier("narrow", "red", "[10, 8]", ""), soldier("wide", "red", "[10, 12]", "Radius: 1")];
    let mut game = Arena::on_map(&map, &units.concat());
    game.order("narrow", MOVE, at(30, 8));
    game.order("wide", MOVE, at(30, 12));
    march(&mut game, 150, &["narrow"]);
    assert!(march(&mut game, 200, &["wide"]) > 250);
    assert_eq!(Target::Point(game.place_of("wide")), at(30, 12));
}

#[test]
fn a_move_to_where_nobody_can_get_ends_as_near_as_it_can() {
    let units =
        [soldier("ada", "red", "[5, 28]", ""), soldier("prisoner", "red", "[29, 28]", "")].concat();
    for is_chase in [false, true] {
        let mut game = Arena::on_map(&vault(), &units);
        let target = if is_chase { game.target("prisoner") } else { at(29, 28) };
        game.order("ada", MOVE, target);
        march(&mut game, 250, &["ada"]);
        assert!((game.place_of("ada") - Vec2::new(29, 28)).is_within(Fx::lit("3.6")));
    }
}

#[test]
fn a_group_sent_where_nobody_can_get_comes_to_rest() {
    let mut game = Arena::on_map(&vault(), &block("group", "red", "[8, 8]", "Count: 60"));
    game.order("group", MOVE, at(30, 30));
    march(&mut game, 900, &["group"]);
    game.run(200);
    assert!(is_at_rest(&mut game));
}

#[test]
fn a_chaser_follows_its_quarry_round_a_wall() {
    let quarry = soldier("quarry", "blue", "[25, 5]", "MoveSpeed: 1, SightRange: 0");
    let mut game = Arena::on_map(&half_wall(), &(soldier("ada", "red", "[10, 5]", "") + &quarry));
    let target = game.target("quarry");
    game.order("ada", ATTACK, target);
    game.order("quarry", MOVE, at(38, 20));
    game.run_until(600, |game| !game.lives("quarry"));
}

#[test]
fn a_flyer_goes_straight_and_can_stop_over_a_wall() {
    let flyer = soldier("kite", "red", "[10.5, 10]", "").replace("Soldier", "Kite");
    let mut game = Arena::on_map(&half_wall(), &(flyer + &tagged("Kite", "State.Flying")));
    game.order("kite", MOVE, Target::Point(Vec2::new(Fx::lit("20.5"), Fx::from(10))));
    assert!(game.run_until(70, |game| game.is_idle("kite")) > 60);
    assert!(is_in_a_wall(&game, game.unit("kite")));
}

#[test]
fn a_unit_placed_or_put_in_a_wall_stands_beside_it() {
    let mut game = Arena::on_map(&half_wall(), &soldier("ada", "red", "[20.4, 10]", ""));
    let ada = game.unit("ada");
    assert!(!is_in_a_wall(&game, ada));
    game.edit(|world| world.set_position(ada, Vec2::new(21, 20)));
    assert!(!is_in_a_wall(&game, ada));
    assert!((game.place_of("ada") - Vec2::new(21, 20)).is_within(Fx::ONE));
}

#[test]
fn f2_routes_that_do_not_fit_in_a_tick_follow_in_the_next_even_after_a_restore() {
    let map = drawn(256, 256, |x, y| x % 8 == 7 && y % 64 != x * 5 % 64);
    let mut game = Arena::on_map(
        &map,
        &block("army", "red", "[20, 128]", "Count: 5000, Columns: 20, Spacing: 1"),
    );
    game.order("army", MOVE, at(250, 128));
    let waiting = |game: &Arena| game.units().filter(|&unit| game.awaits_route(unit)).count();
    game.step();
    assert!((1..5000).contains(&waiting(&game)));
    let mut twin = game.twin();
    twin.restore(&game.snapshot()).unwrap();
    let tick = game.run_until(20, |game| waiting(game) == 0);
    twin.run(tick - 1);
    assert_eq!(game.hash(), twin.hash());
}

#[test]
fn f11_a_diagonal_wall_holds_at_top_speed_and_under_pressure() {
    for (speed, radius) in [("3", "0.5"), ("1280", "0.5"), ("40", "0.05")] {
        let heap =
            soldier("heap", "red", "[18, 14]", &format!("MoveSpeed: {speed}, Radius: {radius}"));
        let heap = heap.replacen("Position:", "Count: 150, Spacing: 0, Position:", 1);
        let mut game = Arena::on_map(&drawn(32, 32, |x, y| x == y), &heap);
        for tick in 0..200 {
            if tick % 50 == 0 {
                game.order("heap", MOVE, at(4 + tick / 20, 28));
            }
            game.step();
            for unit in game.units() {
                let Vec2 { x, y } = game.position(unit).unwrap();
                assert!(x > y && !is_in_a_wall(&game, unit), "{unit:?} at speed {speed}");
            }
        }
    }
}

#[test]
fn f10_mirrored_marches_round_walls_arrive_on_the_same_tick() {
    let map = drawn(64, 40, |x, y| [12, 51].contains(&x) && y < 30);
    let groups =
        [block("west", "red", "[5, 8]", "Count: 1"), block("east", "blue", "[59, 8]", "Count: 1")];
    let mut game = Arena::on_map(&map, &groups.concat());
    game.order("west", MOVE, at(20, 5));
    game.order("east", MOVE, at(44, 5));
    game.run_until(400, |game| {
        let (west, east) = (game.place_of("west"), game.place_of("east"));
        assert_eq!((west.x + east.x, west.y), (64.into(), east.y));
        game.is_idle("west")
    });
}
