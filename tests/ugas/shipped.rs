//! The shipped scenarios under the self-test: as written, and with random commands on top.
//!
//! A whole long match would take many minutes in a debug build, so only its opening is tested
//! here. `tercio selftest duel` plays it to the end.

use tercio_genres::Game;
use tercio_replay::{Driver, SelfTest};
use tercio_sim::rules::Grant;
use tercio_sim::{AbilityRef, Command, Entity, Fx, Mode, Pcg32, Target, Vec2, World};

const LONG_MATCHES: [&str; 3] = ["duel", "teams", "towers"];
/// How long an opening is.
const UNIT_TICKS: usize = 12_000;

fn self_test(name: &str, is_whole: bool, drive: impl Fn(Driver) -> Driver) {
    let game = Game::default();
    let scenario = game.load(name).unwrap();
    let driver = Driver::new(&scenario).with_bots(&game, &scenario, scenario.seed).unwrap();
    let units: usize = scenario.rules.setup().placements.iter().map(|it| it.count as usize).sum();
    let opening = (UNIT_TICKS / units).clamp(100, 600) as u32;
    let test = SelfTest::new(&game, &scenario).driver(drive(driver));
    let result = if is_whole { test } else { test.ticks(opening) }.run(|_| {}).unwrap();
    assert!(result.failure.is_none() && result.ticks >= 50, "{name}: {result}");
}

fn pick<T: Copy>(dice: &mut Pcg32, choices: &[T]) -> Option<T> {
    dice.next_int(0, choices.len() as i64).map(|at| choices[at as usize])
}

/// Mostly one that could be obeyed, with the odd extreme number or stale handle.
fn random_command(world: &World, dice: &mut Pcg32) -> Option<Command> {
    let commanders =
        world.rules().names().players.iter().map(|(player, _)| world.commander(player));
    let entities: Vec<Entity> = world.units().chain(commanders).collect();
    let (unit, other) = (pick(dice, &entities)?, pick(dice, &entities)?);
    let plays_on =
        |grant: &Grant| world.rules().names().abilities.name(grant.ability) != "GA_Surrender";
    let grant = pick(dice, &world.abilities(unit)).filter(plays_on)?;
    let near = world.position(unit).unwrap_or_default()
        + Vec2::new(dice.next_int(-3, 4)?, dice.next_int(-3, 4)?);
    let stale = Entity { generation: other.generation + 1, ..other };
    let points = [near, near, Vec2::ZERO, Vec2::new(Fx::MAX, -Fx::MAX)].map(Target::Point);
    let targets =
        [&points[..], &[Target::None; 3], &[other, other, unit, stale].map(Target::Entity)]
            .concat();
    let values = [Fx::ONE, -Fx::ONE, Fx::HALF, Fx::from_int(3), Fx::MAX, -Fx::MAX].map(Some);
    Some(Command {
        player: world.player_of(unit)?,
        units: [unit, other][..pick(dice, &[1, 1, 2])?].to_vec(),
        ability: grant.input.map_or(AbilityRef::Id(grant.ability), AbilityRef::Input),
        target: pick(dice, &targets)?,
        value: pick(dice, &[&values[..], &[None; 6]].concat())?,
        mode: pick(
            dice,
            &[Mode::Now, Mode::Now, Mode::Now, Mode::Queued, Mode::Release, Mode::Cancel],
        )?,
    })
}

#[test]
fn each_short_scenario_passes_the_self_test_to_its_end() {
    for name in Game::default().scenario_names().filter(|name| !LONG_MATCHES.contains(name)) {
        self_test(name, true, |driver| driver);
    }
}

#[test]
fn the_opening_of_each_long_match_passes_the_self_test() {
    for name in LONG_MATCHES {
        self_test(name, false, |driver| driver);
    }
}

#[test]
fn random_commands_never_part_an_opening_from_its_twin() {
    for name in Game::default().scenario_names() {
        self_test(name, false, |driver| {
            let mut dice = Pcg32::new(1, 0);
            driver.with_source(move |world: &World, commands: &mut Vec<Command>| {
                commands.extend((0..4).filter_map(|_| random_command(world, &mut dice)));
            })
        });
    }
}
