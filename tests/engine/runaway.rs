//! Abilities that would never end a tick are refused at load, or stopped alike on every peer.

use tercio_genres::Game;
use tercio_sim::{Event, Target};

use crate::arena::*;

fn with_ability(body: &str) -> String {
    format!(
        "Name: Loop\nPacks: [skirmish]\nPlayers: [{{Name: red}}]\n\
         Placements: [{{Controller: Looper, InstanceId: ada, Player: red}}]\n\
         ---\n$schema: gameplay_controller.json\nOwnerActor: {{ActorID: Looper}}\nExtends: [Soldier]\n\
         GrantedAbilities: [{{AbilityClass: GA_Loop}}]\n\
         ---\n$schema: gameplay_ability.json\nName: GA_Loop\n{body}"
    )
}

fn runaways_in_five_ticks(body: &str) -> usize {
    let mut game = Arena::load(&with_ability(body));
    let mut peer = game.twin();
    game.order("ada", "GA_Loop", Target::None);
    peer.order("ada", "GA_Loop", Target::None);
    let mut count = 0;
    for _ in 0..5 {
        peer.drop_caches();
        game.step();
        peer.step();
        assert_eq!(game.hash(), peer.hash());
        count +=
            game.events().iter().filter(|event| matches!(event, Event::Runaway { .. })).count();
    }
    count
}

#[test]
fn a_loop_with_no_wait_is_refused_at_its_line() {
    let body = "Tasks:\n  - {Type: WaitDelay, Params: {Duration: 1}}\n  \
                - {Type: While, Params: {Condition: true, Do: [{Type: PlayCue, Params: {CueTag: GameplayCue.Spin}}]}}";
    let error = Game::default().load_str(&with_ability(body)).unwrap_err().to_string();
    assert!(error.contains(":15:") && error.contains("never waits"), "{error}");
}

#[test]
fn a_loop_whose_wait_is_always_over_is_stopped() {
    let tasks = "Tasks: [{Type: While, Params: {Condition: true, Do: [{Type: WaitTagAdded, Params: {WaitTag: State.Alive}}]}}]";
    assert_eq!(runaways_in_five_ticks(tasks), 1);
    assert_eq!(runaways_in_five_ticks(&format!("Passive: true\n{tasks}")), 1);
}

#[test]
fn an_ability_that_restarts_itself_is_stopped() {
    let body = "Tags: {AbilityTags: [Ability.Loop], CancelAbilitiesWithTags: [Ability.Loop]}\n\
                Tasks: [{Type: ActivateAbility, Params: {Ability: GA_Loop}}]";
    assert_eq!(runaways_in_five_ticks(body), 1);
}

#[test]
fn events_that_answer_one_another_are_stopped() {
    let body = "Tasks: [{Type: While, Params: {Condition: true, Do: [
        {Type: SendGameplayEvent, Params: {EventTag: Event.Echo}},
        {Type: WaitGameplayEvent, Params: {EventTag: Event.Echo}}]}}]";
    assert_eq!(runaways_in_five_ticks(body), 1);
}
