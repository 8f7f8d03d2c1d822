//! Turns skip passives that are in a long sleep. Whatever ends the sleep must still reach them.

use std::collections::BTreeSet;

use tercio_sim::{Event, Pcg32, Target};

use crate::arena::*;

/// Each passive waits for one thing, plays the cue of its name, and waits again.
const PASSIVES: [(&str, &str); 4] = [
    ("Nap", "{Type: WaitDelay, Params: {Duration: 7}}"),
    ("Listen", "{Type: WaitGameplayEvent, Params: {EventTag: Event.Alarm}}"),
    (
        "Lurk",
        "{Type: WaitTagAdded, Params: {WaitTag: State.Roused}}, \
         {Type: WaitTagRemoved, Params: {WaitTag: State.Roused}}",
    ),
    (
        "Doze",
        "{Type: Race, Params: {Branches: [[{Type: WaitDelay, Params: {Duration: 11}}], \
         [{Type: WaitGameplayEvent, Params: {EventTag: Event.Alarm}}]]}}",
    ),
];

const ORDERS: [(&str, &str); 4] = [
    ("Shout", "{Type: SendGameplayEvent, Params: {EventTag: Event.Alarm, Who: Source}}"),
    ("Rouse", "{Type: ApplyEffectToOwner, Params: {EffectClass: GE_Roused}}"),
    ("Forget", "{Type: RevokeAbility, Params: {AbilityClass: Listen}}"),
    ("Learn", "{Type: GrantAbility, Params: {AbilityClass: Listen}}"),
];

fn dormitory() -> Arena {
    let passives = PASSIVES.map(|(name, wait)| {
        format!(
            "---\n$schema: gameplay_ability.json\nName: {name}\nPassive: true\n\
             Tasks: [{{Type: While, Params: {{Condition: true, \
             Do: [{wait}, {{Type: PlayCue, Params: {{CueTag: GameplayCue.{name}}}}}]}}}}]\n"
        )
    });
    let orders = ORDERS.map(|(name, task)| {
        format!("---\n$schema: gameplay_ability.json\nName: {name}\nTasks: [{task}]\n")
    });
    let grants =
        PASSIVES.iter().chain(&ORDERS).map(|(name, _)| format!("{{AbilityClass: {name}}}"));
    Arena::open_field(&format!(
        " [{{Controller: Sleeper, InstanceId: ada, Player: red, Position: [9, 9]}}]\n\
         ---\n$schema: gameplay_controller.json\nOwnerActor: {{ActorID: Sleeper}}\n\
         Extends: Worker\nGrantedAbilities: [{}]\n\
         ---\n$schema: gameplay_effect.json\nName: GE_Roused\nDurationPolicy: HasDuration\n\
         Duration: 5\nGrantedTags: [State.Roused]\n{}{}",
        grants.collect::<Vec<_>>().join(", "),
        passives.concat(),
        orders.concat()
    ))
}

#[test]
fn sleepers_wake_as_they_do_on_a_peer_that_remembers_nothing() {
    let (mut game, mut dice, mut woken) = (dormitory(), Pcg32::new(1, 1), BTreeSet::new());
    let mut peer = game.twin();
    for _ in 0..4000 {
        match dice.next_int(0, 240).unwrap() as usize {
            order @ 0..4 => _ = game.order("ada", ORDERS[order].0, Target::None),
            place @ 4..12 => _ = game.order("ada", MOVE, at(place as i32, 9)),
            _ => {}
        }
        peer.commands = game.commands.clone();
        peer.drop_caches();
        game.step();
        peer.step();
        assert_eq!((game.hash(), game.events()), (peer.hash(), peer.events()));
        for event in game.events() {
            if let Event::Cue { tag, .. } = *event {
                woken.insert(tag);
            }
        }
    }
    assert_eq!(woken.len(), PASSIVES.len());
}
