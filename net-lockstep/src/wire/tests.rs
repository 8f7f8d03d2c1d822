use std::time::Duration;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use tercio_genres::Game;
use tercio_sim::rules::{PlayerId, TagId};
use tercio_sim::{AbilityRef, Command, Entity, Fx, Mode, Pcg32, Sim, Target, Vec2};

use super::framing::{frame, parse};
use super::lane::Lane;
use super::pages::{self, Digests};
use super::*;
use crate::limits::MAX_DATAGRAM_BYTES;

fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    }
}

fn order(units: impl IntoIterator<Item = Entity>) -> Command {
    let point = Vec2::new(Fx::from_int(300), Fx::HALF);
    Command::new(PlayerId(3), units, AbilityRef::Tag(TagId(400)), Target::Point(point))
}

fn packed(selections: &mut Selections, command: &Command) -> Vec<u8> {
    let mut bytes = Vec::new();
    selections.pack(command, &mut bytes);
    bytes
}

fn mutated(bytes: &[u8], edits: &[(usize, u8)], cut: usize) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    let length = bytes.len();
    // Lengths and kinds are near the front.
    edits.iter().for_each(|&(at, byte)| {
        bytes[at % if at % 2 == 0 { length } else { length.min(61) }] = byte
    });
    bytes.truncate(cut % (4 * length));
    bytes
}

prop_compose! {
    fn commands()(
        units in vec((0..50_000u32, 1..4u32), 0..100),
        x in prop_oneof![0..1i64 << 20, (1 - (1i64 << 39))..1 << 39],
        y in 0..1i64 << 20,
        value in any::<Option<i64>>(),
        (target, mode) in (0..3usize, 0..4usize),
    ) -> Command {
        let point = Vec2::new(Fx::from_bits(x << 24), Fx::from_bits(y << 24));
        Command {
            target: [Target::None, Target::Point(point), Target::Entity(Entity::from_bits(x as u64))][target],
            value: value.map(Fx::from_bits),
            mode: [Mode::Now, Mode::Queued, Mode::Release, Mode::Cancel][mode],
            ..order(units.into_iter().map(|(index, generation)| Entity { index, generation }))
        }
    }
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn orders_come_back_as_they_went(commands in vec(commands(), 1..4)) {
        let (mut sender, mut receiver) = (Selections::default(), Selections::default());
        for command in commands.iter().flat_map(|command| [command, command]) {
            prop_assert_eq!(&receiver.unpack(&mut packed(&mut sender, command).as_slice()).unwrap(), command);
        }
    }

    #[test]
    fn a_lane_delivers_every_byte_once_and_in_order(seed: u64, sizes in vec(1..20_000usize, 1..6)) {
        let (mut random, mut lanes) = (Pcg32::new(seed, 0), [Lane::default(), Lane::default()]);
        let messages: Vec<Vec<u8>> = sizes.iter().map(|&size| (0..size).map(|at| (at % 251) as u8).collect()).collect();
        messages.iter().for_each(|message| lanes[0].push(&frame(message), Urgency::Urgent));
        let (mut flying, mut arrived) = (Vec::new(), Vec::<Vec<u8>>::new());
        for step in 0..2000 {
            for (from, lane) in lanes.iter_mut().enumerate() {
                lane.flush(Duration::from_millis(10 * step), |datagram| {
                    assert!(datagram.len() <= MAX_DATAGRAM_BYTES);
                    for _ in 0..[0, 0, 1, 2][random.next_word() as usize % 4] {
                        flying.push((step + u64::from(random.next_word() % 30), 1 - from, datagram.clone()));
                    }
                });
            }
            for (_, to, datagram) in flying.extract_if(.., |(at, ..)| *at <= step) {
                lanes[to].receive(&datagram).unwrap();
            }
            while let Some(message) = lanes[1].inbox.take(usize::MAX).unwrap() {
                arrived.push(parse(message).unwrap());
            }
        }
        prop_assert!(arrived == messages && lanes[0].backlog() == 0);
    }
}

#[test]
fn a_lost_datagram_is_made_good_without_a_word_from_the_other_end() {
    let (mut sender, mut receiver, mut datagrams) = (Lane::default(), Lane::default(), Vec::new());
    sender.push(&frame(&7u8), Urgency::Urgent);
    (0..100)
        .for_each(|now| sender.flush(Duration::from_millis(now), |it| datagrams.push((now, it))));
    assert_eq!(datagrams.iter().map(|(at, _)| *at).collect::<Vec<_>>(), [0, 20, 60]);
    receiver.receive(&datagrams[2].1).unwrap();
    assert_eq!(receiver.inbox.take(1).unwrap(), Some(&[7u8][..]));
}

#[test]
fn an_order_for_a_thousand_units_is_under_two_kilobytes_however_they_are_scattered() {
    for (world, generations) in [(1000, 1), (10_000, 1), (10_000, 8), (100_000, 4)] {
        let mut random = Pcg32::new(1, 0);
        let mut units: Vec<_> = (0..world).map(|index| (random.next_word(), index)).collect();
        units.sort_unstable();
        let mut command = order(
            units[..1000]
                .iter()
                .map(|&(luck, index)| Entity { index, generation: 1 + luck % generations }),
        );
        normalise(&mut command.units);
        let mut selections = Selections::default();
        let (first, again) =
            (packed(&mut selections, &command).len(), packed(&mut selections, &command).len());
        println!(
            "1,000 of {world} units, of {generations} generations: {first} bytes, then {again}"
        );
        assert!(first < 2000 && again < 16);
    }
}

#[test]
fn a_point_is_cut_toward_zero() {
    let almost = Fx::from_bits((64 << 32) - 1);
    let command = Command { target: Target::Point(Vec2::new(almost, -almost)), ..order([]) };
    let back =
        Selections::default().unpack(&mut packed(&mut Selections::default(), &command).as_slice());
    let cut = Fx::from_bits((64 << 32) - (1 << 24));
    assert_eq!(back.unwrap().target, Target::Point(Vec2::new(cut, -cut)));
}

#[test]
fn mutated_orders_sources_and_patches_are_refused_or_taken_and_never_panic() {
    let yaml = "{Name: A, Packs: [skirmish], Placements: [{Controller: Soldier, Position: [9, 9], Count: 9}]}";
    let scenario = Game::default().load_str(yaml).unwrap();
    let mut sim = Sim::new(scenario.rules.clone(), 0);
    let old = sim.snapshot();
    sim.edit(|world| world.destroy(Entity { index: 3, generation: 1 }, Entity::NONE));
    let patch = pages::patch(&sim.snapshot(), &Digests::of(&old)).unwrap();
    assert_eq!(pages::apply(&old, &patch, 1 << 20).unwrap().state, sim.snapshot());
    let units =
        |count| (0..count).map(|index| Entity { index: index * index, generation: 1 + index % 2 });
    let orders = [9, 200].map(|count| packed(&mut Selections::default(), &order(units(count))));
    let (sources, sim) =
        (Content::pack(&scenario.sources).unwrap().packed, std::cell::RefCell::new(sim));
    proptest!(seeded(600), |(edits in vec(any::<(usize, u8)>(), 1..4), cut: usize)| {
        for order in &orders {
            _ = Selections::default().unpack(&mut mutated(order, &edits, cut).as_slice());
        }
        _ = Content::unpack(&mutated(&sources, &edits, cut));
        if let Ok(patched) = pages::apply(&old, &mutated(&patch, &edits, cut), 1 << 20) {
            _ = sim.borrow_mut().restore(&patched.state);
        }
    });
}
