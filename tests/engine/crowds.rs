//! Many units in little room. With `--nocapture`, the largest crowds print how long they took.

use tercio_sim::{Fx, Target, Vec2};

use crate::arena::text::{block, drawn, soldier, tagged};
use crate::arena::walking::{is_at_rest, is_in_a_wall, march, mean_overlap, places};
use crate::arena::*;

/// Two fields of 48 x 64 cells, and a gate in the middle of the thick wall between them.
fn gate(width: i32) -> String {
    drawn(100, 64, |x, y| (48..52).contains(&x) && !(0..width).contains(&(y - 32 + width / 2)))
}

fn assert_comes_to_rest(game: &mut Arena) {
    assert!((0..400).any(|_| is_at_rest(game)));
    assert!((0..40).all(|_| is_at_rest(game)));
}

#[test]
fn two_hundred_pass_a_gate_three_wide_within_a_minute() {
    let mut game =
        Arena::on_map(&gate(3), &block("army", "red", "[25, 32]", "Count: 200, Spacing: 1.25"));
    game.order("army", MOVE, at(78, 32));
    let mut worst = Fx::ZERO;
    while places(&game, "army").iter().any(|place| place.x < 52.into()) {
        game.step();
        assert!(game.tick() <= 1200 && game.units().all(|unit| !is_in_a_wall(&game, unit)));
        worst = worst.max(mean_overlap(&game));
    }
    println!("through at tick {}, with a mean overlap of at most {worst}", game.tick());
    assert!(worst < Fx::lit("0.25"), "{worst}");
    march(&mut game, 600, &["army"]);
    assert_comes_to_rest(&mut game);
}

#[test]
fn f13_two_groups_of_a_hundred_pass_through_each_other_in_a_gate_six_wide() {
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
fn f13_two_hundred_sent_to_one_point_come_to_rest() {
    for goal in [Vec2::new(25, 50), Vec2::new(47, 1), Vec2::new(56, 32)] {
        let mut game =
            Arena::on_map(&gate(6), &block("army", "red", "[20, 20]", "Count: 200, Spacing: 1.25"));
        // One command each, so that there is no formation.
        for unit in game.all("army") {
            game.order("army", MOVE, Target::Point(goal)).units = [unit].into_iter().collect();
        }
        march(&mut game, 1500, &["army"]);
        assert_comes_to_rest(&mut game);
        assert!(places(&game, "army").iter().all(|&place| (place - goal).is_within(20.into())));
        assert!(mean_overlap(&game) < Fx::lit("0.1"));
    }
}

#[test]
fn two_units_pass_in_a_corridor_one_wide() {
    let units = soldier("a", "red", "[40, 32.5]", "") + &soldier("b", "red", "[60, 32.5]", "");
    let mut game = Arena::on_map(&gate(1), &units);
    game.order("a", MOVE, at(70, 32));
    game.order("b", MOVE, at(30, 32));
    march(&mut game, 400, &["a", "b"]);
    assert_eq!([game.place_of("a"), game.place_of("b")], [Vec2::new(70, 32), Vec2::new(30, 32)]);
}

#[test]
fn a_group_finds_the_end_of_a_row_that_will_not_give_way() {
    let row = block("row", "blue", "[25, 20]", "Count: 24, Columns: 2, Spacing: 1")
        .replace("MoveSpeed: 3", "MoveSpeed: 0");
    let units = block("group", "red", "[10, 20]", "Count: 9, Spacing: 1.25") + &row;
    let mut game = Arena::open_field(&units.replace("SightRange: 10", "SightRange: 0"));
    game.order("group", MOVE, at(40, 20));
    march(&mut game, 400, &["group"]);
    assert!(places(&game, "group").iter().all(|place| place.x > 35.into()));
}

#[test]
fn f1_f2_a_jam_goes_the_same_way_when_restored_or_without_caches() {
    let groups = block("west", "red", "[42, 32]", "Count: 12")
        + &block("east", "red", "[58, 32]", "Count: 12");
    let mut game = Arena::on_map(&gate(1), &groups);
    let mut twin = game.twin();
    for game in [&mut game, &mut twin] {
        game.order("west", MOVE, at(70, 20));
        game.order("east", MOVE, at(30, 40));
    }
    for tick in 0..500 {
        let snapshot = twin.snapshot();
        if tick % 2 == 0 {
            twin.drop_caches()
        } else {
            twin.restore(&snapshot).unwrap()
        }
        game.step();
        twin.step();
        assert_eq!(game.hash(), twin.hash(), "tick {tick}");
    }
    assert!(places(&game, "west").iter().any(|place| place.x > 52.into()));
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
    march(&mut game, 2500, &["mob"]);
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

#[test]
fn melee_units_surround_their_victim() {
    let gang = block("gang", "red", "[10, 20]", "Count: 12")
        .replace("AttackRange: 1,", "AttackRange: 0.1,");
    let giant = "Radius: 1.5, MaxHealth: 100000, Health: 100000, MoveSpeed: 0, SightRange: 0";
    let mut game = Arena::open_field(&(gang + &soldier("giant", "blue", "[25, 20]", giant)));
    let (giant, target) = (game.unit("giant"), game.target("giant"));
    game.order("gang", ATTACK, target);
    game.run(300);
    let hitting =
        game.all("gang").into_iter().filter(|&unit| game.are_in_range(unit, giant, Fx::lit("0.1")));
    assert!(hitting.count() >= 11);
}

#[test]
#[ignore = "reads ../shared/maps"]
fn a_thousand_cross_inferno() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../shared/maps/Inferno.map");
    let [cells, problems] =
        ["", ".scen"].map(|end| std::fs::read_to_string(format!("{path}{end}")).unwrap());
    let map = &format!("{{Rows: {:?}}}", cells.lines().skip(4).collect::<Vec<_>>());
    let longest: Vec<&str> = problems.lines().last().unwrap().split_whitespace().collect();
    let [x, y, goal_x, goal_y] = [4, 5, 6, 7].map(|at| longest[at].parse::<i32>().unwrap());
    let mut game = Arena::on_map(
        map,
        &block("army", "red", &format!("[{x}, {y}]"), "Count: 1000, Spacing: 0"),
    );
    game.run(200);
    game.order("army", MOVE, at(goal_x, goal_y));
    let ticks = march(&mut game, 25_000, &["army"]);

    let is_there = |&&place: &&Vec2| (place - Vec2::new(goal_x, goal_y)).is_within(45.into());
    let arrived = places(&game, "army").iter().filter(is_there).count();

    println!("{arrived} have walked {} cells by tick {ticks}", longest[8]);
    assert!(arrived >= 990);
    assert_comes_to_rest(&mut game);
}
