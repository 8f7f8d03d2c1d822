//! The exported functions, called as C calls them. The programs in `examples/` play whole matches.

#![allow(unsafe_code, reason = "it stands in for a C caller")]

use std::ffi::{CStr, CString};
use std::mem::MaybeUninit;
use std::ptr::null;

use tercio_c::*;
use tercio_genres::Game;
use tercio_sim::{Command, PlayerView};

const SCOUTING: &str = "
Name: Scouting
Packs: [skirmish]
Map: {Width: 4096, Height: 16}
Fog: true
Victory: None
Players: [{Name: red}, {Name: blue}]
Placements:
  - {Controller: Soldier, InstanceId: scout, Player: red, Position: [4070.5, 8], AttributeOverrides: {MoveSpeed: 10, Health: 15}}
  - {Controller: Soldier, InstanceId: guard, Player: blue, Position: [4090, 8]}
";

fn error() -> String {
    unsafe { CStr::from_ptr(tercio_error()) }.to_str().unwrap().to_owned()
}

fn get<T>(call: impl FnOnce(Option<&mut MaybeUninit<T>>) -> TercioResult) -> T {
    let mut out = MaybeUninit::uninit();
    assert_eq!(call(Some(&mut out)), TercioResult::Ok, "{}", error());
    unsafe { out.assume_init() }
}

fn list<T: Clone>(
    call: impl FnOnce(
        Option<&mut MaybeUninit<*const T>>,
        Option<&mut MaybeUninit<usize>>,
    ) -> TercioResult,
) -> Vec<T> {
    let mut count = MaybeUninit::uninit();
    let items = get(|items| call(items, Some(&mut count)));
    unsafe { std::slice::from_raw_parts(items, count.assume_init()) }.to_vec()
}

fn load(yaml: &str) -> Box<TercioMatch> {
    use_game(
        Game::default()
            .with_bot("buggy", |_| |_: PlayerView, _: &mut Vec<Command>| panic!("a bug in a bot")),
    );
    get(|out| unsafe { tercio_load_text(CString::new(yaml).unwrap().as_ptr(), None, out) }).unwrap()
}

fn step(game: &mut TercioMatch) {
    assert_eq!(get(|out| tercio_step(Some(game), out)), 1);
}

/// Each row's entity, previous x and current x.
fn rows(game: &mut TercioMatch) -> Vec<(u64, f32, f32)> {
    let all = get(|out| tercio_positions(Some(game), out));
    (0..all.count)
        .map(|row| unsafe {
            (*all.entities.add(row), (*all.previous.add(row)).x, (*all.current.add(row)).x)
        })
        .collect()
}

fn instance(game: &mut TercioMatch, name: &CStr) -> u64 {
    list(|items, count| unsafe { tercio_instance(Some(game), name.as_ptr(), items, count) })[0]
}

fn id(game: &mut TercioMatch, kind: TercioNameKind, name: &CStr) -> u32 {
    get(|out| unsafe { tercio_id(Some(game), kind as u32, name.as_ptr(), out) })
}

fn order(game: &mut TercioMatch, unit: &u64) -> TercioCommand {
    TercioCommand {
        units: unit,
        unit_count: 1,
        ability: id(game, TercioNameKind::Tag, c"Ability.Movement.Move"),
        target_kind: TercioTargetKind::Point as u32,
        x: tercio_fixed(4088.0),
        y: tercio_fixed(8.0),
        ..TercioCommand::default()
    }
}

#[test]
fn positions_follow_units_into_sight_and_out_of_life() {
    let game = &mut *load(SCOUTING);
    let (scout, guard) = (instance(game, c"scout"), instance(game, c"guard"));
    assert_eq!(rows(game)[2..], [(scout, 4070.5, 4070.5), (guard, 4090.0, 4090.0)]);
    assert_eq!(tercio_set_viewer(Some(game), 0), TercioResult::Ok);
    assert_eq!(rows(game)[3], (0, 0.0, 0.0));
    let command = order(game, &scout);
    assert_eq!(unsafe { tercio_command(Some(game), Some(&command)) }, TercioResult::Ok);
    step(game);
    step(game);
    assert_eq!(rows(game)[2], (scout, 4071.0, 4071.5));
    while rows(game)[3].0 == 0 {
        step(game);
    }
    assert!(rows(game)[3].0 == guard && rows(game)[3].1 == rows(game)[3].2);
    let mut events = Vec::new();
    while rows(game)[2].0 == scout {
        step(game);
        events.extend(list(|items, count| tercio_events(Some(game), items, count)));
    }
    assert!(events.iter().any(|it| (it.kind, it.entity) == (TercioEventKind::Died, scout)));
    assert!(events.iter().any(|it| it.kind == TercioEventKind::AttributeChanged
        && (it.old_value, it.value) == (15.0, 5.0)));
}

#[test]
fn views_tell_nothing_of_what_the_viewer_cannot_see() {
    let game = &mut *load(SCOUTING);
    let (guard, health) =
        (instance(game, c"guard"), id(game, TercioNameKind::Attribute, c"Health"));
    let alive = id(game, TercioNameKind::Tag, c"State.Alive");
    for (viewer, sees) in [(TERCIO_NONE, true), (0, false)] {
        tercio_set_viewer(Some(game), viewer);
        assert_eq!(
            list(|items, count| tercio_units(Some(game), items, count)).len(),
            1 + usize::from(sees)
        );
        assert_eq!(
            list(|items, count| tercio_abilities(Some(game), guard, items, count)).is_empty(),
            !sees
        );
        assert_eq!(
            list(|items, count| tercio_attributes(Some(game), health, items, count))[3] == 100.0,
            sees
        );
        assert_eq!(
            list(|items, count| tercio_fog(Some(game), items, count))[8 * 4096 + 4090],
            2 * u8::from(sees)
        );
        assert_eq!(get(|out| tercio_has_tag(Some(game), guard, alive, out)), u32::from(sees));
        let exact = tercio_attribute(Some(game), guard, health, Some(&mut MaybeUninit::uninit()));
        assert_eq!(exact == TercioResult::Ok, sees);
    }
}

#[test]
fn restoring_drops_the_orders_that_were_not_yet_played() {
    let game = &mut *load(SCOUTING);
    let saved = list(|items, count| tercio_snapshot(Some(game), items, count));
    let scout = instance(game, c"scout");
    let command = order(game, &scout);
    assert_eq!(unsafe { tercio_command(Some(game), Some(&command)) }, TercioResult::Ok);
    assert_eq!(
        unsafe { tercio_restore(Some(game), saved.as_ptr(), saved.len()) },
        TercioResult::Ok
    );
    step(game);
    assert_eq!(rows(game)[2], (scout, 4070.5, 4070.5));
}

#[test]
fn names_last_as_long_as_the_match() {
    let game = &mut *load(SCOUTING);
    let names =
        [0, 1].map(|id| get(|out| tercio_name(Some(game), TercioNameKind::Player as u32, id, out)));
    assert_eq!(names.map(|name| unsafe { CStr::from_ptr(name) }), [c"red", c"blue"]);
}

#[test]
fn bad_arguments_are_codes_with_messages_and_change_nothing() {
    let game = &mut *load(SCOUTING);
    let (scout, before) =
        (instance(game, c"scout"), list(|items, count| tercio_snapshot(Some(game), items, count)));
    let good = order(game, &scout);
    for (bad, told) in [
        (TercioCommand { units: null(), ..good }, "an array is null"),
        (TercioCommand { player: 256, ..good }, "there is no player 256"),
        (TercioCommand { ability: 1 << 16, ..good }, "there is no tag 65536"),
        (TercioCommand { ability_kind: 3, ..good }, "TercioAbilityKind"),
        (TercioCommand { target_kind: 3, ..good }, "TercioTargetKind"),
        (TercioCommand { mode: 4, ..good }, "TercioMode"),
    ] {
        assert_eq!(unsafe { tercio_command(Some(game), Some(&bad)) }, TercioResult::BadArgument);
        assert!(error().contains(told), "{}", error());
    }
    assert_eq!(tercio_step(None, Some(&mut MaybeUninit::uninit())), TercioResult::BadArgument);
    assert_eq!(tercio_step(Some(game), None), TercioResult::BadArgument);
    assert_eq!(tercio_seek(Some(game), 0), TercioResult::Unsupported);
    assert_eq!(tercio_request(Some(game), 0), TercioResult::Unsupported);
    assert_eq!(unsafe { tercio_restore(Some(game), before.as_ptr(), 100) }, TercioResult::BadInput);
    assert_eq!(unsafe { tercio_verify(c"\xff".as_ptr()) }, TercioResult::BadArgument);
    assert_eq!(list(|items, count| tercio_snapshot(Some(game), items, count)), before);

    let mut none = MaybeUninit::uninit();
    let result =
        unsafe { tercio_load_text(c"{Name: A, Packs: [skirmsh]}".as_ptr(), None, Some(&mut none)) };
    assert!(
        result == TercioResult::BadInput
            && error().contains("skirmsh")
            && unsafe { none.assume_init() }.is_none()
    );

    let far = TercioCommand { x: i64::MIN, ..good };
    assert_eq!(unsafe { tercio_command(Some(game), Some(&far)) }, TercioResult::Ok);
    step(game);
    let events = list(|items, count| tercio_events(Some(game), items, count));
    let refusal = events.iter().find(|it| it.kind == TercioEventKind::Refused).unwrap();
    assert_eq!(unsafe { CStr::from_ptr(refusal.text) }, c"the target is not valid");
}

#[test]
fn a_panic_is_an_error_and_shuts_only_its_own_match() {
    let (mut broken, mut sound) =
        (load("{Name: A, Players: [{Name: a, Bot: buggy}]}"), load(SCOUTING));
    let mut step_broken =
        || (tercio_step(Some(&mut broken), Some(&mut MaybeUninit::uninit())), error());
    assert_eq!(step_broken(), (TercioResult::Panic, "a bug in a bot".into()));
    assert_eq!(
        step_broken(),
        (TercioResult::Panic, "an earlier call on this match panicked".into())
    );
    tercio_free(Some(broken));
    step(&mut sound);
}

#[test]
fn there_can_be_only_so_many_threads() {
    let (options, mut out) =
        (TercioOptions { threads: 1025, ..Default::default() }, MaybeUninit::uninit());
    // This sets the game, which must come before any other match.
    drop(load(SCOUTING));
    let result = unsafe { tercio_load_text(c"{Name: A}".as_ptr(), Some(&options), Some(&mut out)) };
    assert_eq!(
        (result, &*error()),
        (TercioResult::BadArgument, "there can be up to 1,024 threads")
    );
}
