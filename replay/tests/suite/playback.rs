//! Recording, playing, seeking and forking.

use std::sync::Arc;

use proptest::prelude::*;
use tercio_replay::{
    Driver, Ending, Entry, Error, Header, Playback, RecentCommands, Recorder, Replay,
};
use tercio_sim::rules::{AbilityId, InputId, PlayerId, TagId};
use tercio_sim::{AbilityRef, Command, Entity, Fx, Mode, Sim, Target, Vec2, World};

use crate::game::*;

#[test]
fn starting_restarting_and_seeking_never_change_a_hash() {
    let mut played = Match::new(&brawl());
    played.recorder.set_keyframe_interval(100);
    let hashes = played.play_to(230).hashes.clone();
    let replay = played.replay_at(230);
    assert_eq!(replay.ticks(), 0..=230);
    assert!(matches!(replay.ending(), Ending::Finished(summary) if !summary.is_over));
    assert!(verify(&replay, &game()).mismatch.is_none());

    proptest!(seeded(12), |(ticks in prop::collection::vec(0..=230u32, 12))| {
        let mut playback = Playback::new(&replay, &game()).unwrap();
        for tick in ticks.into_iter().chain([0, 230, 199, 198, 160, 158, 200, 100, 100, 0]) {
            playback.seek(tick).unwrap();
            prop_assert_eq!((playback.sim().tick(), playback.hash()), (tick, hashes[tick as usize]));
            let computed = playback.compute(tick, tick % 2 == 0, |_| {}).unwrap();
            prop_assert_eq!(computed.state.hash(), hashes[tick as usize]);
        }
    });
}

#[test]
fn a_tick_past_the_end_is_refused_with_the_range() {
    let mut playback = Playback::new(&Match::new(&brawl()).replay_at(30), &game()).unwrap();
    assert!(matches!(playback.seek(31), Err(Error::NoSuchTick { tick: 31, first: 0, last: 30 })));
    playback.seek(30).unwrap();
    assert!(!playback.step().unwrap());
}

#[test]
fn playback_keeps_the_events_of_a_tick_that_has_a_keyframe() {
    let mut played = Match::new(&brawl());
    played.recorder.set_keyframe_interval(10);
    let events = played.play_to(10).sim.events().to_vec();
    let mut playback = Playback::new(&played.replay_at(20), &game()).unwrap();
    (0..10).for_each(|_| assert!(playback.step().unwrap()));
    assert!(!events.is_empty());
    assert_eq!(playback.sim().events(), events);
}

#[test]
fn a_replay_with_more_keyframes_than_the_index_holds_seeks_to_each() {
    let mut played = Match::new(&brawl());
    played.recorder.set_keyframe_interval(1);
    let replay = played.replay_at(1100);
    for tick in [0, 1, 2, 511, 1023, 1024, 1025, 1100] {
        let first = replay.entries_from(tick).unwrap().next().unwrap().unwrap();
        assert!(matches!(first, Entry::Keyframe(keyframe) if keyframe.tick == tick));
    }
}

#[test]
fn a_bots_match_replays_without_the_bot() {
    let scenario = brawl();
    let order = retreat(&scenario);
    let mut played = Match::new(&scenario);
    played.driver =
        Driver::new(&scenario).with_source(move |world: &World, commands: &mut Vec<_>| {
            commands.extend((world.tick() == 40).then(|| order.clone()));
        });
    let hash = played.play_to(60).sim.hash();
    assert_ne!(hash, Match::new(&scenario).play_to(60).sim.hash());
    assert_eq!(verify(&played.replay_at(60), &game()).sim.hash(), hash);
}

#[test]
fn a_fork_has_the_old_past_and_a_new_future() {
    let scenario = brawl();
    let original = Match::new(&scenario).replay_at(100);
    for tick in [0, 25, 37, 100] {
        let mut playback = Playback::new(&original, &game()).unwrap();
        playback.seek(tick).unwrap();
        let (mut recorder, mut sim) = Recorder::fork(Vec::new(), playback).unwrap();
        let (mut driver, mut straight) = (Driver::new(&scenario), Match::new(&scenario));
        driver.queue(retreat(&scenario));
        straight.play_to(tick).driver.queue(retreat(&scenario));
        while sim.tick() < 120 {
            recorder.record(driver.step(&mut sim), &mut sim);
        }
        let fork = Replay::from_bytes(recorder.finish(&mut sim).unwrap()).unwrap();
        let mut verified = verify(&fork, &game());
        assert_eq!((fork.ticks(), verified.jumps), (0..=120, 0));
        assert_eq!(verified.sim.hash(), straight.play_to(120).sim.hash());
    }
}

#[test]
fn a_late_joiner_records_from_its_snapshot() {
    let scenario = brawl();
    let mut host = Match::new(&scenario);
    let mut sim = Sim::new(Arc::clone(&scenario.rules), 99);
    sim.restore(&host.play_to(40).sim.snapshot()).unwrap();
    let mut recorder = Recorder::new(Vec::new(), Header::new(&scenario, &sim), &mut sim);
    for _ in 0..20 {
        sim.step(&[]);
        recorder.record(&[], &mut sim);
    }
    let replay = Replay::from_bytes(recorder.finish(&mut sim).unwrap()).unwrap();
    assert_eq!(replay.ticks(), 40..=60);
    assert_eq!(verify(&replay, &game()).sim.hash(), host.play_to(60).sim.hash());
    let mut playback = Playback::new(&replay, &game()).unwrap();
    assert_eq!(playback.compute(40, false, |_| {}).unwrap().state.hash(), host.hashes[40]);
    assert!(matches!(playback.seek(39), Err(Error::NoSuchTick { first: 40, .. })));
}

#[test]
fn a_healed_peers_recording_shows_the_fault_and_then_the_true_match() {
    let scenario = brawl();
    let truth = Match::new(&scenario).play_to(70).hashes.clone();
    // It is healed at tick 35, with the state of an earlier tick, that tick or a later one.
    for cure in [32, 35, 41] {
        let mut peer = Match::new(&scenario);
        peer.play_to(29).step_and(|sim| set_health(sim, scenario.instance("reds")[0], "1"));
        peer.play_to(35);
        peer.recorder.keyframe(&mut peer.sim);
        peer.sim.restore(&Match::new(&scenario).play_to(cure).sim.snapshot()).unwrap();
        peer.recorder.restored(&mut peer.sim);
        let replay = peer.replay_at(70);

        let mismatch = verify(&replay, &game()).mismatch.unwrap();
        assert_eq!((mismatch.tick, mismatch.fields.unwrap().tick), (30, 35));
        let mut playback = Playback::new(&replay, &game()).unwrap();
        playback.seek(36).unwrap();
        assert_eq!(playback.hash(), truth[cure.max(36) as usize]);
        while playback.step().unwrap() {}
        assert_eq!(playback.hash(), truth[70]);
    }
}

#[test]
fn an_edit_that_the_recorder_is_told_of_verifies_and_is_counted() {
    let scenario = brawl();
    let mut played = Match::new(&scenario);
    set_health(&mut played.play_to(30).sim, scenario.instance("reds")[0], "1");
    played.recorder.restored(&mut played.sim);
    let verified = verify(&played.replay_at(80), &game());
    assert_eq!((verified.mismatch.is_none(), verified.jumps), (true, 1));
}

#[test]
fn any_command_comes_back_as_it_was_given() {
    let entity = || (any::<u64>()).prop_map(Entity::from_bits);
    let near = (0..40u32, 1..3u32).prop_map(|(index, generation)| Entity { index, generation });
    let fx = || any::<i64>().prop_map(Fx::from_bits);
    let ability = prop_oneof![
        any::<u16>().prop_map(|id| AbilityRef::Id(AbilityId(id))),
        any::<u16>().prop_map(|id| AbilityRef::Tag(TagId(id))),
        any::<u16>().prop_map(|id| AbilityRef::Input(InputId(id))),
    ];
    let target = prop_oneof![
        Just(Target::None),
        entity().prop_map(Target::Entity),
        (fx(), fx()).prop_map(|(x, y)| Target::Point(Vec2 { x, y })),
    ];
    let mode = prop::sample::select(&[Mode::Now, Mode::Queued, Mode::Release, Mode::Cancel]);
    let units = prop::collection::vec(prop_oneof![entity(), near], 0..9);
    let command = (0..3u8, units, ability, target, prop::option::of(fx()), mode).prop_map(
        |(player, units, ability, target, value, mode)| Command {
            player: PlayerId(player),
            units,
            ability,
            target,
            value,
            mode,
        },
    );
    let scenario = brawl();
    proptest!(seeded(24), |(ticks in prop::collection::vec(prop::collection::vec(command, 0..3), 1..30))| {
        let mut played = Match::new(&scenario);
        for commands in &ticks {
            played.sim.step(commands);
            played.recorder.record(commands, &mut played.sim);
        }
        let read = played.replay_at(0).entries().filter_map(|entry| match entry.unwrap() {
            Entry::Tick(tick) => Some(tick.commands),
            Entry::Keyframe(_) => None,
        });
        prop_assert_eq!(read.collect::<Vec<_>>(), ticks);
    });
}

#[test]
fn the_bytes_of_a_file_are_those_of_the_manual() {
    let mut played = Match::new(&brawl());
    let units = [(5, 1), (6, 1), (4, 2)].map(|(index, generation)| Entity { index, generation });
    let order =
        Command::new(PlayerId(1), units, AbilityRef::Tag(TagId(300)), Target::Entity(units[0]));
    played.sim.step(&[]);
    let hash = played.recorder.record(&[order], &mut played.sim);
    let file = played.bytes_at(1);
    let blocks = split(&file);
    assert_eq!(join(&blocks), file);
    assert_eq!(blocks.iter().map(|block| block.0).collect::<Vec<_>>(), b"RKTKE");
    let commands = [0, 0, 1, 1, 251, 44, 1, 2, 5, 1, 0, 0, 3, 20, 4, 5, 2];
    assert_eq!(blocks[2], (b'T', 1, [&hash.0[..], &commands].concat()));
}

#[test]
fn a_units_latest_commands_outlast_any_number_of_others() {
    let order = |index| {
        Command::new(
            PlayerId(0),
            [Entity { index, generation: 1 }],
            AbilityRef::Tag(TagId(0)),
            Target::None,
        )
    };
    let mut recent = RecentCommands::default();
    (1..=20_000).for_each(|tick| recent.add(tick, &[order(if tick <= 5 { 7 } else { 8 })]));
    let units = [7, 8].map(|index| Entity { index, generation: 1 });
    let latest = recent.latest_of(units);
    let ticks = units.map(|unit| latest[&unit].iter().map(|(tick, _)| *tick).collect::<Vec<_>>());
    assert_eq!(ticks, [[3, 4, 5], [19_998, 19_999, 20_000]]);
    assert!(format!("{recent:?}").matches("Command {").count() < 2100);
}
