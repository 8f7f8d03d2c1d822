//! Wrong commands are refused with a reason, and change nothing.

use proptest::prelude::*;
use tercio_sim::rules::{AbilityId, InputId, PlayerId, TagId};
use tercio_sim::{AbilityRef, Command, Entity, Fx, MAX_QUEUED_ORDERS, Mode, Refusal, Target, Vec2};

use crate::arena::*;

fn standoff() -> Arena {
    Arena::open_field(
        &[soldier("ada", "red", "[5, 5]", ""), soldier("bob", "blue", "[50, 50]", "")].concat(),
    )
}

/// Any command at all, most of them nearly right for a world of `entities`.
pub fn any_command(entities: u32) -> impl Strategy<Value = Command> {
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

#[test]
fn f20_foreign_dead_and_recycled_handles_are_refused() {
    let mut game = standoff();
    let (red, soldier) = (PlayerId(0), game.controller_of(game.unit("ada")).unwrap());
    let spawn = |game: &mut Arena| {
        game.edit(|world| world.spawn(&soldier.into(), Some(red), Vec2::new(5, 30)))
    };
    let dead = spawn(&mut game);
    game.edit(|world| world.destroy(dead, Entity::NONE));
    let heir = spawn(&mut game);
    assert_eq!(heir.index, dead.index);
    let ada = game.unit("ada");
    game.edit(|world| world.destroy(ada, Entity::NONE));

    let cases = [
        (red, game.unit("bob"), Refusal::NotOwner),
        (red, ada, Refusal::NoSuchUnit),
        (red, dead, Refusal::NoSuchUnit),
        (red, Entity::NONE, Refusal::NoSuchUnit),
        (red, Entity { index: u32::MAX, generation: 1 }, Refusal::NoSuchUnit),
        (PlayerId(9), heir, Refusal::UnknownPlayer),
    ];
    let mut untroubled = game.twin();
    untroubled.restore(&game.snapshot()).unwrap();
    for (player, unit, reason) in cases {
        game.commands.push(Command::new(player, [unit], game.ability(MOVE), at(9, 9)));
        game.step();
        untroubled.step();
        assert_eq!(game.refusals(), [reason]);
        assert_eq!(game.hash(), untroubled.hash());
    }
}

#[test]
fn a_target_must_be_of_the_right_kind() {
    let mut game = standoff();
    let cases = [
        (MOVE, Target::None, Refusal::WrongTargetType),
        (MOVE, at(65, 0), Refusal::InvalidTarget),
        (STOP, at(1, 1), Refusal::WrongTargetType),
        (ATTACK, at(1, 1), Refusal::WrongTargetType),
        (ATTACK, game.target("ada"), Refusal::InvalidTarget),
        (ATTACK, Target::Entity(game.commander(PlayerId(1))), Refusal::InvalidTarget),
        ("State.Alive", Target::None, Refusal::NotGranted),
    ];
    for (ability, target, reason) in cases {
        game.order("ada", ability, target);
        game.step();
        assert_eq!(game.refusals(), [reason], "{ability} at {target:?}");
    }
}

#[test]
fn a_queue_has_a_limit() {
    let mut game = standoff();
    for _ in 0..MAX_QUEUED_ORDERS + 2 {
        game.order("ada", MOVE, at(5, 30)).mode = Mode::Queued;
    }
    game.step();
    assert_eq!(game.refusals(), [Refusal::QueueFull]);
    assert_eq!(game.queued_orders(game.unit("ada")).count(), MAX_QUEUED_ORDERS);
}
