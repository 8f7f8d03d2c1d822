//! From a mismatch to a tick, an entity and a field.

use std::io::Cursor;

use tercio_replay::{Bundle, Cause, Playback, Replay, SavedState, SelfTest};
use tercio_replay::{compare_replays, compare_states};
use tercio_sim::store::{ColumnData, Field, Rows};
use tercio_sim::{Pcg32, Sim, Snapshot};

use crate::game::*;

fn saved(replay: &Replay, tick: u32) -> SavedState {
    Playback::new(replay, &game()).unwrap().compute(tick, false, |_| {}).unwrap()
}

fn causes(a: &Replay, b: &Replay) -> Vec<(Cause, u32)> {
    let partings = compare_replays(a, b, &game()).unwrap().partings;
    partings.iter().map(|parting| (parting.cause, parting.tick)).collect()
}

/// The index of the entity that a row belongs to.
fn owner_of(state: &Snapshot, column: &ColumnData, row: usize) -> Option<u32> {
    match &column.info.rows {
        Rows::Free => None,
        Rows::PerEntity => Some(row as u32),
        Rows::Beside(table) => owner_of(state, state.column(table).unwrap(), row),
        Rows::Owned => {
            let word = |name| {
                let field = column.info.fields.iter().find(|field| field.name == name).unwrap();
                let bytes =
                    column.bytes.get(row * column.info.row_bytes() + field.offset as usize..)?;
                bytes.first_chunk().copied().map(u32::from_le_bytes)
            };
            word("order").filter(|&order| order != 0).and(word("owner"))
        }
    }
}

/// Flips one bit of one field, in some way that the engine accepts as a state. Gives the row.
fn corrupt(sim: &mut Sim, column: usize, field: &Field, dice: &mut Pcg32) -> Option<usize> {
    (0..200).find_map(|_| {
        let mut state = sim.snapshot();
        let ColumnData { info, bytes } = &mut state.columns[column];
        let row = dice.next_word() as usize % (bytes.len() / info.row_bytes()).max(1);
        bytes.resize(bytes.len().max(info.row_bytes()), 0);
        let bit = dice.next_word() as usize % (field.kind.size() * 8);
        bytes[row * info.row_bytes() + field.offset as usize + bit / 8] ^= 1 << (bit % 8);
        sim.restore(&state).ok().map(|()| row)
    })
}

#[test]
fn a_change_to_any_field_of_any_column_is_named_by_tick_entity_and_field() {
    let (scenario, game, mut dice) = (brawl(), game(), Pcg32::for_key(1, 2));
    let clean = Match::new(&scenario).replay_at(80);
    let layout = &clean.header().layout;
    assert!(layout.column("game.stamina").is_some());
    for (at, column) in layout.columns.iter().enumerate() {
        let mut caught = 0;
        for field in &column.info.fields {
            let (tick, mut played, mut row) =
                (11 + dice.next_word() % 60, Match::new(&scenario), None);
            played.play_to(tick - 1).step_and(|sim| row = corrupt(sim, at, field, &mut dice));
            let Some(row) = row else { continue };
            let (here, there) = (saved(&clean, tick), played.sim.snapshot());
            let (faulty, what) =
                (played.replay_at(tick + 3), format!("{} {}", column.info.name, field.name));

            assert_eq!(verify(&faulty, &game).mismatch.map(|it| it.tick), Some(tick), "{what}");
            assert_eq!(causes(&clean, &faulty), [(Cause::State, tick)], "{what}");
            let owners =
                [&here.state, &there].map(|state| owner_of(state, &state.columns[at], row));
            let report = Bundle { here, there }.compare(&game).unwrap();
            let [difference] = &report.differences[..] else { panic!("{what}: {report}") };
            assert_eq!((report.tick, &difference.column), (tick, &column.info.name));
            assert_eq!(difference.field, field.name);
            assert_eq!(difference.entity.map(|entity| entity.index), owners[0], "{what}");
            assert_ne!(difference.here, difference.there, "{what}");
            caught += 1;
        }
        assert!(caught > 0, "no change to {} was accepted", column.info.name);
    }
}

#[test]
fn a_bundle_names_the_stage_the_unit_the_values_and_what_the_unit_was_doing() {
    let (scenario, game) = (brawl(), game());
    let (clean, mut played) = (Match::new(&scenario).replay_at(200), Match::new(&scenario));
    let health = scenario.rules.names().attributes.id("Health").unwrap();
    let is_hurt = |sim: &Sim, unit| sim.attribute(unit, health) != Some(100.into());
    let (tick, unit) = (1..200)
        .find_map(|tick| {
            let sim = &played.play_to(tick).sim;
            scenario
                .instance("reds")
                .iter()
                .find(|&&unit| is_hurt(sim, unit))
                .map(|&unit| (tick, unit))
        })
        .unwrap();
    let was = played.sim.attribute(unit, health).unwrap();
    set_health(&mut played.sim, unit, "46.5");

    let mut file = Vec::new();
    Bundle { here: saved(&clean, tick), there: played.sim.snapshot() }.write(&mut file).unwrap();
    let report = Bundle::read(Cursor::new(file)).unwrap().compare(&game).unwrap().to_string();
    let lines: Vec<_> = report.lines().collect();
    let first =
        format!("tick {tick}, Resolve: Soldier {unit} (red) Health is {was} here and 46.5 there");
    assert_eq!(lines[0], first);
    assert!(lines[1].starts_with("    running GA_AttackMove at "), "{report}");
    assert!(lines.contains(&"    ordered at tick 1, red: Ability.Movement.AttackMove at (24, 16)"));
    assert!(lines.contains(&"    ordered at tick 4, red: GA_Move at (2, 2), queued"), "{report}");
    assert!(report.ends_with("playing the tick again on this machine gives the state here"));
}

#[test]
fn a_games_own_column_and_system_are_named() {
    let other_build = game_with(StaminaPlugin { version: 1, cost: 2.into() });
    let replay = Match::new(&other_build.load_str(BRAWL).unwrap()).replay_at(40);
    let verified = verify(&replay, &game());
    let mismatch = verified.mismatch.unwrap();
    assert_eq!((mismatch.tick, verified.other_version), (1, None));
    let report = mismatch.fields.unwrap().to_string();
    let line = "tick 25, Movement system tire: Soldier #2 (red) game.stamina spent is 12.5 here and 50 there";
    assert_eq!(report.lines().next(), Some(line));
}

#[test]
fn a_coroutines_variable_is_named_and_read_as_its_ability_declares_it() {
    let state_with = |pause| {
        let scenario = game().load_str(&BRAWL.replace("To: 0.75", pause)).unwrap();
        Match::new(&scenario).play_to(12).sim.snapshot()
    };
    let report =
        compare_states(&state_with("To: 0.75"), &state_with("To: 0.751")).unwrap().to_string();
    let line =
        "tick 12: Witch #9 (blue) coroutine GA_Curse variable Pause is 0.75 here and 0.751 there";
    assert_eq!(report.lines().next(), Some(line));
}

#[test]
fn one_effect_more_is_one_difference_however_it_shifts_the_table() {
    let scenario = brawl();
    let curse = scenario.rules.names().effects.id("GE_Curse").unwrap();
    let state_with = |victims: &[usize]| {
        let mut played = Match::new(&scenario);
        for &victim in victims {
            let unit = scenario.instance("blues")[victim];
            played.sim.edit(|world| world.apply_effect(unit, unit, curse, &[]));
        }
        played.sim.snapshot()
    };
    let lines = |a, b| compare_states(&state_with(a), &state_with(b)).unwrap().differences;
    let [only] = &lines(&[1, 2], &[0, 1, 2])[..] else { panic!("not one difference") };
    assert_eq!(
        only.to_string(),
        ": Soldier #6 (blue) effect GE_Curse is absent here and present there"
    );
    assert_eq!(lines(&[1, 2], &[2, 1])[0].here, "in row 0");
}

#[test]
fn a_column_that_only_has_more_zeros_still_differs() {
    let here = Match::new(&brawl()).sim.snapshot();
    let mut there = here.clone();
    there.columns.last_mut().unwrap().bytes.extend([0; 16]);
    let line = "tick 0: the match column game.stamina is 0 rows long here and 1 rows long there";
    assert_eq!(compare_states(&here, &there).unwrap().to_string(), line);
    assert!(compare_states(&here, &here).unwrap().is_same());
}

#[test]
fn two_recordings_say_whether_sources_commands_or_state_part_first() {
    let scenario = brawl();
    let record = |yaml: &str, ticks| Match::new(&game().load_str(yaml).unwrap()).replay_at(ticks);
    let clean = record(BRAWL, 60);
    assert_eq!(causes(&clean, &record(&BRAWL.replace('\n', "\r\n"), 45)), []);

    let edited = record(&BRAWL.replace("Duration: 30", "Duration: 31"), 60);
    assert_eq!(causes(&clean, &edited), [(Cause::Sources, 0), (Cause::State, 10)]);
    let text = compare_replays(&clean, &edited, &game()).unwrap().to_string();
    assert!(text.contains(":37 has `Duration: 30` here and `Duration: 31` there"), "{text}");
    assert!(text.contains("(red) effect GE_Curse ends is 610 here and 630 there"), "{text}");

    let mut played = Match::new(&scenario);
    played.play_to(32).driver.queue(retreat(&scenario));
    assert_eq!(causes(&clean, &played.replay_at(60)), [(Cause::Commands, 33), (Cause::State, 33)]);

    let mut played = Match::new(&scenario);
    played.play_to(32).step_and(|sim| set_health(sim, scenario.instance("witch")[0], "77"));
    let fields = compare_replays(&played.replay_at(60), &clean, &game()).unwrap().fields.unwrap();
    assert_eq!((fields.tick, &*fields.differences[0].name), (50, "Health"));
}

#[test]
fn two_saved_states_say_when_their_commands_differ() {
    let scenario = brawl();
    let mut played = Match::new(&scenario);
    played.play_to(32).driver.queue(retreat(&scenario));
    let [here, there] = [played, Match::new(&scenario)].map(|played| {
        let mut file = Vec::new();
        saved(&played.replay_at(40), 33).write(&mut file).unwrap();
        SavedState::read(Cursor::new(file)).unwrap()
    });
    let report = here.compare(&there, &game()).unwrap().to_string();
    assert!(report.contains("command 1 is `blue: GA_Move at (30, 30)` for 3 units"), "{report}");
    assert!(here.compare(&here, &game()).unwrap().is_same());
}

#[test]
fn a_sound_game_passes_the_self_test() {
    let (game, scenario, mut looks) = (game(), brawl(), 0);
    let result =
        SelfTest::new(&game, &scenario).ticks(300).looking(|_| looks += 1).run(|_| {}).unwrap();
    assert!(result.failure.is_none(), "{result}");
    assert_eq!((looks, result.hash), (300, Match::new(&scenario).play_to(300).sim.hash()));
}
