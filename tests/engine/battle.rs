//! Soldiers fight as they should, and the benchmark battle is a real one.

use proptest::prelude::*;
use tercio_sim::rules::{Filter, Relations};
use tercio_sim::{Entity, Event, Fx, Mode, Outcome, SCAN_INTERVAL_TICKS, Target};

use crate::arena::text::soldier;
use crate::arena::walking::mean_overlap;
use crate::arena::*;
use crate::clash::{self, Clash};

const DUMMY: &str = "MaxHealth: 100000, Health: 100000, SightRange: 0, MoveSpeed: 0";

fn has_target(game: &Arena, unit: Entity) -> bool {
    game.running_tasks(unit).any(|task| game.is_alive(task.target))
}

fn hit_ticks(game: &mut Arena, ticks: u32, mut each_tick: impl FnMut(&mut Arena)) -> Vec<u32> {
    let mut hits = Vec::new();
    for _ in 0..ticks {
        let before = game.value("dummy", "Health");
        each_tick(game);
        game.step();
        let count = (before - game.value("dummy", "Health")).to_int() / 10;
        hits.extend((0..count).map(|_| game.tick()));
    }
    hits
}

#[test]
fn the_clash_is_a_real_battle() {
    let mut game = Arena::load(&Clash::of(1000).yaml());
    let mut ticks_ignoring_an_enemy = vec![0; 1002];
    for _ in 0..clash::TICKS {
        game.step();
        assert!(mean_overlap(&game) < Fx::lit("0.35"), "tick {}", game.tick());
        for unit in game.units() {
            let (position, hostile) =
                (game.position(unit).unwrap(), Filter::of(Relations::HOSTILE));
            let sees_one = game.find_nearest(unit, position, 10.into(), &hostile).is_some();
            let ticks = &mut ticks_ignoring_an_enemy[unit.index as usize];
            *ticks = if sees_one && !has_target(&game, unit) { *ticks + 1 } else { 0 };
            assert!(*ticks <= SCAN_INTERVAL_TICKS, "{unit} at tick {}", game.tick());
        }
    }
    let alive = game.units().count();
    assert!((200..=600).contains(&alive), "{alive} alive");
}

#[test]
fn an_idle_soldier_attacks_what_it_sees_and_ignores_what_it_does_not() {
    let mut game = Arena::open_field(
        &[
            soldier("guard", "red", "[10, 10]", ""),
            soldier("near", "blue", "[20, 10]", "SightRange: 0"),
            soldier("far", "blue", "[10, 20.1]", "SightRange: 0"),
        ]
        .concat(),
    );
    game.run_until(400, |game| !game.lives("near"));
    game.run(200);
    assert_eq!(game.value("far", "Health"), 100.into());
}

#[test]
fn a_soldier_hits_once_every_attack_period() {
    let mut game = Arena::open_field(
        &[
            soldier("ada", "red", "[10, 10]", "AttackSpeed: 0.8"),
            soldier("dummy", "blue", "[12, 10]", DUMMY),
        ]
        .concat(),
    );
    assert_eq!(hit_ticks(&mut game, 90, |_| {}), [1, 26, 51, 76]);
}

#[test]
fn a_plain_move_passes_enemies_by_and_an_attack_move_fights_them_and_goes_on() {
    for (order, survives) in [(MOVE, true), (ATTACK_MOVE, false)] {
        let mut game = Arena::open_field(
            &[
                soldier("ada", "red", "[2, 10]", ""),
                soldier("foe", "blue", "[25, 14]", "SightRange: 0"),
            ]
            .concat(),
        );
        game.order("ada", order, at(60, 10));
        game.run_until(1000, |game| game.is_idle("ada"));
        assert_eq!(Target::Point(game.place_of("ada")), at(60, 10));
        assert_eq!(
            (game.lives("foe"), game.value("foe", "Health") == 100.into()),
            (survives, survives)
        );
    }
}

#[test]
fn an_attack_order_passes_over_nearer_enemies_and_catches_a_slower_one() {
    let mut game = Arena::open_field(
        &[
            soldier("ada", "red", "[2, 10]", "AttackDamage: 100, AttackRange: 0"),
            soldier("dummy", "blue", "[3, 12]", DUMMY),
            soldier("runner", "blue", "[8, 10]", "MoveSpeed: 2.5"),
        ]
        .concat(),
    );
    game.order("runner", MOVE, at(63, 10));
    game.order("ada", ATTACK, game.target("runner"));
    game.run_until(250, |game| !game.lives("runner"));
    assert_eq!(game.value("dummy", "Health"), 100_000.into());
    assert!(
        game.events()
            .contains(&Event::Died { entity: game.unit("runner"), killer: game.unit("ada") })
    );
}

#[test]
fn the_last_team_standing_wins_and_the_clock_draws() {
    let match_with = |blue_position: &str| {
        let units = [
            soldier("a", "red", "[10, 10]", ""),
            soldier("b", "pink", "[10, 11]", ""),
            soldier("c", "blue", blue_position, ""),
        ];
        let mut game = Arena::load(&format!(
            "Name: Teams\nPacks: [skirmish]\nMaxTicks: 300\nPlayers: [{{Name: blue}}, \
             {{Name: red, Team: warm}}, {{Name: pink, Team: warm}}]\nPlacements:{}",
            units.concat()
        ));
        game.run_until(300, |game| game.outcome().is_some());
        (game.outcome().unwrap(), game.rules().names().teams.id("warm").unwrap())
    };
    let (outcome, warm) = match_with("[12, 10]");
    assert_eq!(outcome, Outcome::Won(warm));
    assert_eq!(match_with("[90, 90]").0, Outcome::TimedOut);
}

#[test]
fn f8_range_and_direction_hold_from_corner_to_corner_of_the_largest_map() {
    // The diagonal is 5792.618 cells, and the two radii add 1.
    for (range, is_hit) in [("5791.7", true), ("5791.5", false)] {
        let sniper = format!("AttackRange: {range}, SightRange: 6000, MoveSpeed: 0");
        let units = [
            soldier("ada", "red", "[0, 0]", &sniper),
            soldier("dummy", "blue", "[4096, 4096]", DUMMY),
        ];
        let mut game = Arena::on_map("{Width: 4096, Height: 4096}", &units.concat());
        assert_eq!(hit_ticks(&mut game, 10, |_| {}).len(), usize::from(is_hit));
    }
    let mut game = Arena::on_map(
        "{Width: 4096, Height: 4096}",
        &soldier("ada", "red", "[4096, 0]", "MoveSpeed: 200"),
    );
    game.order("ada", MOVE, at(0, 4096));
    game.run(300);
    assert_eq!(game.place_of("ada").x + game.place_of("ada").y, 4096.into());
    assert_eq!(game.run_until(300, |game| Target::Point(game.place_of("ada")) == at(0, 4096)), 580);
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn f21_no_sequence_of_orders_makes_a_unit_hit_faster(
        orders in prop::collection::vec((0..6usize, 0..4usize), 200),
    ) {
        let units = [soldier("ada", "red", "[10, 10]", "AttackRange: 5"), soldier("dummy", "blue", "[13, 10]", DUMMY)];
        let (mut game, mut orders) = (Arena::open_field(&units.concat()), orders.into_iter());
        let hits = hit_ticks(&mut game, 200, |game| {
            let (order, mode) = orders.next().unwrap();
            let choices = [(ATTACK, game.target("dummy")), (ATTACK_MOVE, at(11, 10)), (MOVE, at(10, 10)), (STOP, Target::None)];
            if let Some(&(ability, target)) = choices.get(order) {
                game.order("ada", ability, target).mode = [Mode::Now, Mode::Now, Mode::Queued, Mode::Cancel][mode];
            }
        });
        prop_assert!(hits.len() >= 5);
        prop_assert!(hits.windows(2).all(|pair| pair[1] - pair[0] >= 20), "{hits:?}");
    }
}
