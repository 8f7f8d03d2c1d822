//! Nothing but the seed and the commands decides a hash.

use proptest::prelude::*;
use tercio_pinned::SCENARIOS;
use tercio_sim::rules::{AbilityId, Filter, InputId, PlayerId, Relations, Shape, TagId};
use tercio_sim::store::PAGE_BYTES;
use tercio_sim::{AbilityRef, Command, Entity, Fx, Mode, Sim, StateHash, Target, Vec2, World};

use crate::arena::*;
use crate::clash::Clash;

const TICKS: u32 = 240;

fn each_scenario() -> impl Iterator<Item = Arena> {
    SCENARIOS.iter().map(|(_, yaml)| Arena::load(yaml))
}

/// Plays a twin that is meddled with before every tick, and checks its hashes and events.
fn assert_unmoved_by(mut meddle: impl FnMut(&mut Sim)) {
    for mut game in each_scenario() {
        let mut twin = game.twin();
        for _ in 0..TICKS {
            meddle(&mut twin);
            game.step();
            twin.step();
            assert_eq!(game.hash(), twin.hash(), "{} at tick {}", game.scenario.name, game.tick());
            assert_eq!(
                game.events(),
                twin.events(),
                "{} at tick {}",
                game.scenario.name,
                game.tick()
            );
        }
    }
}

fn hashes(game: &mut Arena, ticks: u32) -> Vec<StateHash> {
    (0..ticks).map(|_| (game.step(), game.hash()).1).collect()
}

/// Asks all that can be asked about an entity, and counts the answers.
fn look_at(world: &World, entity: Entity) -> usize {
    let (place, anyone) = (world.position(entity).unwrap_or_default(), Filter::of(Relations::ANY));
    let abilities = world.abilities(entity);
    abilities.iter().filter_map(|grant| world.ability_status(entity, grant.ability)).count()
        + world.attributes(entity).count()
        + world.tags(entity).count()
        + world.effects(entity).count()
        + world.running_tasks(entity).count()
        + world.queued_orders(entity).count()
        + world.active_action_sets(entity).count()
        + world.find_units(entity, place, &Shape::Circle(6.into()), &anyone).len()
        + world.find_nearest(entity, place, 40.into(), &anyone).iter().count()
}

#[test]
fn the_incremental_hash_equals_the_hash_from_scratch() {
    for mut game in each_scenario().chain([Arena::load(&Clash::of(3000).yaml())]) {
        for _ in 0..TICKS {
            game.step();
            assert_eq!(
                game.hash(),
                game.snapshot().hash(),
                "{} at tick {}",
                game.scenario.name,
                game.tick()
            );
        }
    }
}

#[test]
fn hashing_now_and_then_gives_the_same_hashes() {
    for mut game in each_scenario() {
        let mut lazy = game.twin();
        lazy.run(TICKS);
        assert_eq!(hashes(&mut game, TICKS).last(), Some(&lazy.hash()));
    }
}

#[test]
fn f1_dropping_every_cache_changes_nothing() {
    assert_unmoved_by(Sim::drop_caches);
}

#[test]
fn f2_a_match_restored_at_every_tick_runs_on_the_same() {
    assert_unmoved_by(|sim| {
        let mut bytes = Vec::new();
        sim.snapshot().encode(&mut bytes);
        *sim = Sim::new(sim.rules().clone(), 999);
        sim.restore(&tercio_sim::Snapshot::decode(&bytes).unwrap()).unwrap();
    });
}

#[test]
fn f4_looking_changes_nothing() {
    assert_unmoved_by(|sim| {
        let everyone = sim.units().chain([0, 1, 200].map(|seat| sim.commander(PlayerId(seat))));
        assert!(everyone.map(|entity| look_at(sim, entity)).sum::<usize>() > 0);
    });
}

#[test]
fn vector_instructions_change_nothing() {
    assert_unmoved_by(Sim::use_baseline_instructions);
}

#[test]
fn threads_change_nothing_in_a_large_battle() {
    let mut game = Arena::load(&Clash::of(9000).yaml());
    let mut twin = game.twin();
    twin.set_threads(2);
    assert_eq!(hashes(&mut game, 120), hashes(&mut twin, 120));
}

#[test]
fn f6_a_match_is_the_same_alone_after_another_and_beside_another() {
    for mut alone in each_scenario() {
        let (mut after, mut beside, mut other) = (alone.twin(), alone.twin(), alone.twin());
        let expected = hashes(&mut alone, TICKS);
        after.reset(77);
        after.run(TICKS / 2);
        after.reset(alone.seed());
        assert_eq!(hashes(&mut after, TICKS), expected);
        other.reset(77);
        let interleaved: Vec<_> =
            (0..TICKS).map(|_| (other.step(), beside.step(), beside.hash()).2).collect();
        assert_eq!(interleaved, expected);
    }
}

#[test]
fn f7_a_change_to_any_one_field_changes_the_hash() {
    let mut columns_tried = std::collections::BTreeSet::new();
    for mut game in each_scenario().chain([Arena::load(&Clash::of(2000).yaml())]) {
        game.run(100);
        let (hash, mut snapshot) = (game.hash(), game.snapshot());
        for at in 0..snapshot.columns.len() {
            let (info, size) =
                (snapshot.columns[at].info.clone(), snapshot.columns[at].bytes.len());
            let rows = [0, PAGE_BYTES, size.saturating_sub(1)]
                .map(|byte| byte / info.row_bytes() * info.row_bytes());
            for byte in rows
                .iter()
                .flat_map(|row| info.fields.iter().map(move |field| row + field.offset as usize))
            {
                if byte < size {
                    snapshot.columns[at].bytes[byte] ^= 1;
                    assert_ne!(snapshot.hash(), hash, "{}", info.name);
                    snapshot.columns[at].bytes[byte] ^= 1;
                    columns_tried.insert(info.name.clone());
                }
            }
        }
    }
    for column in [
        "match",
        "entity",
        "entity.random",
        "effect",
        "coroutine",
        "pick",
        "order",
        "grant",
        "Health",
    ] {
        assert!(columns_tried.contains(column), "no scenario fills {column}");
    }
}

/// Any command at all, most of them nearly right for a world of `entities`.
fn any_command(entities: u32) -> impl Strategy<Value = Command> {
    let mostly = |small: std::ops::Range<u32>| prop_oneof![12 => small, 1 => any::<u32>()];
    let entity = move || {
        (mostly(0..entities), mostly(1..2))
            .prop_map(|(index, generation)| Entity { index, generation })
    };
    let number = || {
        prop_oneof![8 => 0..64i64 << 32, 1 => any::<i64>(), 1 => Just(i64::MIN)]
            .prop_map(Fx::from_bits)
    };
    let ability = prop_oneof![
        6 => mostly(0..48).prop_map(|id| AbilityRef::Id(AbilityId(id as u16))),
        3 => mostly(0..48).prop_map(|id| AbilityRef::Tag(TagId(id as u16))),
        1 => mostly(0..4).prop_map(|id| AbilityRef::Input(InputId(id as u16))),
    ];
    let target = prop_oneof![
        Just(Target::None),
        entity().prop_map(Target::Entity),
        (number(), number()).prop_map(|(x, y)| Target::Point(Vec2 { x, y })),
    ];
    let mode = proptest::sample::select(vec![
        Mode::Now,
        Mode::Now,
        Mode::Queued,
        Mode::Release,
        Mode::Cancel,
    ]);
    let units = prop::collection::vec(entity(), 0..12);
    (mostly(0..2), units, ability, target, prop::option::of(number()), mode).prop_map(
        |(player, units, ability, target, value, mode)| Command {
            player: PlayerId(player as u8),
            units,
            ability,
            target,
            value,
            mode,
        },
    )
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn no_command_panics_or_splits_peers(
        scenario in 0..SCENARIOS.len(),
        ticks in prop::collection::vec(prop::collection::vec(any_command(60), 0..12), 80),
    ) {
        let mut game = Arena::load(SCENARIOS[scenario].1);
        let mut peer = game.twin();
        for commands in ticks {
            (game.commands, peer.commands) = (commands.clone(), commands);
            game.step();
            peer.step();
            prop_assert_eq!(game.hash(), peer.hash());
            prop_assert_eq!(game.events(), peer.events());
            peer.restore(&game.snapshot()).unwrap();
        }
    }
}
