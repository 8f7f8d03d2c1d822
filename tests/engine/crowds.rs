//! Many units in little room.

use tercio_sim::{Fx, Vec2};

use crate::arena::*;
use crate::marching::{block, is_at_rest};
use crate::walls::{drawn, march, tagged};

/// Two fields of 48 x 64 cells, and a gate in the middle of the thick wall between them.
fn gate(width: i32) -> String {
    drawn(100, 64, |x, y| (48..52).contains(&x) && !(0..width).contains(&(y - 32 + width / 2)))
}

fn places(game: &Arena, id: &str) -> Vec<Vec2> {
    game.all(id).into_iter().map(|unit| game.position(unit).unwrap()).collect()
}

fn assert_comes_to_rest(game: &mut Arena) {
    assert!((0..200).any(|_| is_at_rest(game)));
    assert!((0..40).all(|_| is_at_rest(game)));
}

#[test]
fn f13_two_hundreds_pass_through_each_other_in_a_gate_six_wide() {
    for (other, spacing) in [("red", "1.25"), ("blue", "1.25"), ("red", "1"), ("blue", "2")] {
        let layout = format!("Count: 100, Spacing: {spacing}");
        let groups =
            block("west", "red", "[25, 32]", &layout) + &block("east", other, "[75, 32]", &layout);
        let mut game = Arena::on_map(&gate(6), &groups.replace("SightRange: 10", "SightRange: 0"));
        game.order("west", MOVE, at(80, 32));
        game.order("east", MOVE, at(20, 32));
        println!("idle at tick {}", march(&mut game, 1500, &["west", "east"]));
        assert!(places(&game, "west").iter().all(|place| place.x > 60.into()));
        assert!(places(&game, "east").iter().all(|place| place.x < 40.into()));
        assert_comes_to_rest(&mut game);
    }
}

#[test]
fn idle_friends_in_a_gate_give_way() {
    let idlers = block("idlers", "red", "[50, 32.5]", "Count: 18, Columns: 6, Spacing: 1");
    let mut game = Arena::on_map(&gate(3), &(soldier("ada", "red", "[40, 32]", "") + &idlers));
    game.order("ada", MOVE, at(70, 32));
    // Alone she would take 200 ticks.
    march(&mut game, 300, &["ada"]);
    assert_eq!(game.place_of("ada"), Vec2::new(70, 32));
}

#[test]
fn anchored_units_hold_a_gate_and_a_ghost_walks_through_them() {
    let guards = block("guards", "blue", "[50, 32.5]", "Count: 3, Columns: 1, Spacing: 1");
    let units = [
        guards.replace("Soldier", "Sentry"),
        block("mob", "red", "[40, 32]", "Count: 20"),
        soldier("ghost", "red", "[30, 32]", "").replace("Soldier", "Wisp"),
        tagged("Sentry", "State.Anchored"),
        tagged("Wisp", "State.Ghost"),
    ];
    let mut game =
        Arena::on_map(&gate(3), &units.concat().replace("SightRange: 10", "SightRange: 0"));
    let posts = places(&game, "guards");
    game.order("mob", MOVE, at(70, 32));
    game.order("ghost", MOVE, at(60, 32));
    assert!(march(&mut game, 205, &["ghost"]) >= 200);
    march(&mut game, 1500, &["mob"]);
    assert_eq!(places(&game, "guards"), posts);
    assert!(places(&game, "mob").iter().all(|place| place.x < 50.into()));
}

#[test]
fn flyers_push_only_each_other() {
    let kites =
        block("kites", "red", "[20, 20]", "Count: 2, Spacing: 0").replace("Soldier", "Kite");
    let units = kites + &soldier("ada", "red", "[20, 20]", "") + &tagged("Kite", "State.Flying");
    let mut game = Arena::open_field(&units);
    game.run(40);
    let kites = places(&game, "kites");
    assert!(!(kites[0] - kites[1]).is_within(Fx::lit("0.95")));
    assert_eq!(game.place_of("ada"), Vec2::new(20, 20));
}
