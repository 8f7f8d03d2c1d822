//! Replays outlive the packs and the builds that made them.

use std::sync::Arc;

use tercio_genres::{Game, Pack};
use tercio_replay::{Entry, Error, Playback, Recorder, Replay, adapt, compare_states};
use tercio_sim::store::{ColumnData, ColumnInfo, Field, FieldType, Rows};
use tercio_sim::{Fx, Snapshot};

use crate::game::*;

#[test]
fn editing_a_built_in_pack_does_not_touch_an_old_replay() {
    let patched = game().with_pack(Pack::new("soldier", [("units.yaml", "not: [even, a, pack")]));
    assert!(patched.load_str(BRAWL).is_err());
    assert!(verify(&Match::new(&brawl()).replay_at(60), &patched).mismatch.is_none());
}

#[test]
fn another_version_that_computes_the_same_verifies_and_says_so() {
    let old = Match::with_header(&brawl(), |header| header.metadata.behaviour.engine = 0);
    let verified = verify(&old.replay_at(60), &game());
    assert!(verified.mismatch.is_none() && verified.other_version.is_some());
}

#[test]
fn another_version_strays_only_between_keyframes_and_ends_as_the_match_did() {
    let mut played = Match::new(&brawl());
    let truth = [25, 26, 90].map(|tick| played.play_to(tick).sim.snapshot());
    let replay = played.replay_at(90);
    // Version 3 has one column more, too.
    for version in [2, 3] {
        let newer = game_with(StaminaPlugin { version, cost: Fx::ONE });
        let verified = verify(&replay, &newer);
        assert_eq!(verified.other_version.unwrap().plugins, [("stamina".into(), version)]);
        assert!(verified.mismatch.is_some());

        let mut playback = Playback::new(&replay, &newer).unwrap();
        let is_true = truth.each_ref().map(|truth| {
            let tick = compare_states(truth, truth).unwrap().tick;
            while playback.sim().tick() < tick && playback.step().unwrap() {}
            compare_states(&playback.sim().snapshot(), truth).unwrap().is_same()
        });
        assert_eq!(is_true, [true, false, true]);

        let (recorder, mut sim) = Recorder::fork(Vec::new(), playback).unwrap();
        let fork = Replay::from_bytes(recorder.finish(&mut sim).unwrap()).unwrap();
        let verified = verify(&fork, &newer);
        assert!(verified.mismatch.is_none() && verified.other_version.is_none());
    }
}

#[test]
fn ids_are_carried_over_by_name_when_a_build_numbers_them_otherwise() {
    let scenario = brawl();
    let extra = "{$schema: gameplay_ability.json, Name: AA_First, Tags: {AbilityTags: [AA.First]}}";
    let sources = Arc::new((*scenario.sources).clone().with_definitions("extra", extra));
    let renumbered = game().compile(&sources).unwrap();
    assert_ne!(retreat(&scenario), retreat(&renumbered));
    let old = Match::with_header(&scenario, |header| {
        header.metadata.behaviour.engine = 0;
        header.sources = sources;
    });
    let mut playback = Playback::new(&old.replay_at(60), &game()).unwrap();
    let mut native = Match::new(&renumbered);
    for tick in [20, 40] {
        playback.seek(tick).unwrap();
        let report =
            compare_states(&playback.sim().snapshot(), &native.play_to(tick).sim.snapshot());
        assert_eq!(report.unwrap().differences, []);
    }
}

#[test]
fn a_replay_that_this_build_cannot_compile_still_opens_whole() {
    let mut played = Match::new(&brawl());
    let state = played.play_to(30).sim.snapshot();
    let replay = played.replay_at(30);
    let error = Playback::new(&replay, &Game::default()).err().unwrap();
    assert!(matches!(&error, Error::Sources(_)) && error.to_string().contains("stamina"));

    let entries: Vec<_> = replay.entries().map(Result::unwrap).collect();
    let (Entry::Tick(first), Some(Entry::Keyframe(last))) = (&entries[1], entries.last()) else {
        panic!("not a tick and a keyframe");
    };
    let order = replay.header().describe(&first.commands[0]);
    assert_eq!(order, "red: Ability.Movement.AttackMove at (24, 16)");
    assert_eq!((last.state().unwrap(), &*replay.header().metadata.scenario), (state, "Brawl"));
}

#[test]
fn a_keyframe_that_this_build_cannot_restore_says_why() {
    let shrunk = game().load_str(&BRAWL.replace("Width: 32", "Width: 25")).unwrap();
    let mut old = Match::with_header(&brawl(), |header| {
        header.metadata.behaviour.engine = 0;
        header.sources = shrunk.sources;
    });
    old.driver.queue(retreat(&brawl()));
    let mut playback = Playback::new(&old.replay_at(60), &game()).unwrap();
    assert!(matches!(playback.seek(50), Err(Error::Restore { tick: 50, .. })));
}

#[test]
fn fields_are_carried_over_by_name_and_new_ones_are_zero() {
    let state = |fields: &[(&str, u32, FieldType)], bytes: &[u8]| {
        let fields =
            fields.iter().map(|&(name, offset, kind)| Field { name: name.into(), offset, kind });
        let info = ColumnInfo { name: "game.a".into(), rows: Rows::Free, fields: fields.collect() };
        let columns = vec![ColumnData { info: info.into(), bytes: bytes.to_vec() }];
        Snapshot { legend: Arc::default(), columns }
    };
    let old = state(&[("gone", 0, FieldType::U8), ("kept", 1, FieldType::I8)], &[9, 0xfe, 9, 3]);
    let new = [("kept", 0, FieldType::I16), ("added", 2, FieldType::U8)];
    assert_eq!(*adapt(&old, &state(&new, &[])).unwrap(), state(&new, &[0xfe, 0xff, 0, 3, 0, 0]));
}
