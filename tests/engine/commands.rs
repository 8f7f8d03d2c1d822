//! Wrong commands are refused with a reason, and change nothing.

use tercio_sim::rules::PlayerId;
use tercio_sim::{Command, Entity, MAX_QUEUED_ORDERS, Mode, Refusal, Target, Vec2};

use crate::arena::text::soldier;
use crate::arena::*;

fn standoff() -> Arena {
    Arena::open_field(
        &[soldier("ada", "red", "[5, 5]", ""), soldier("bob", "blue", "[50, 50]", "")].concat(),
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
