//! Whole matches between bots.

use std::sync::Arc;

use tercio_genres::{Game, Scenario};
use tercio_replay::{Driver, SelfTest};
use tercio_sim::{AbilityRef, Command, Event, Origin, Outcome, PlayerView, Sim, Target};

use super::*;

fn duel(red: &str, blue: &str) -> Scenario {
    let mut scenario = Game::default().load("duel").unwrap();
    scenario.bots = vec![Some(red.into()), Some(blue.into())];
    scenario
}

/// The finished match, and every tick's commands.
fn play(scenario: &Scenario, seed: u64) -> (Sim, Vec<Vec<Command>>) {
    let mut sim = Sim::new(Arc::clone(&scenario.rules), seed);
    let mut driver = Driver::new(scenario).with_bots(&Game::default(), scenario, seed).unwrap();
    let (mut log, mut refusals) = (Vec::new(), 0);
    while sim.outcome().is_none() {
        log.push(driver.step(&mut sim).to_vec());
        let is_refusal =
            |event: &&Event| matches!(event, Event::Refused { origin: Origin::Command(_), .. });
        refusals += sim.events().iter().filter(is_refusal).count();
        assert!(!sim.events().iter().any(|event| matches!(event, Event::Runaway { .. })));
    }
    assert!(refusals < 20, "{refusals} refusals with seed {seed}");
    (sim, log)
}

#[test]
fn f5_a_bot_match_ends_in_a_victory_and_replays_without_the_bots() {
    let scenario = duel("rush", "macro");
    let (mut played, log) = play(&scenario, 1);
    assert!(matches!(played.outcome(), Some(Outcome::Won(_))));
    let mut replayed = Sim::new(Arc::clone(&scenario.rules), 1);
    log.iter().for_each(|commands| replayed.step(commands));
    assert_eq!(replayed.hash(), played.hash());
}

#[test]
fn the_team_game_and_the_tower_defence_are_played_to_a_victory() {
    for name in ["teams", "towers"] {
        let (sim, _) = play(&Game::default().load(name).unwrap(), 0);
        assert!(matches!(sim.outcome(), Some(Outcome::Won(_))), "{name}");
    }
}

#[test]
fn a_twin_that_is_restored_every_tick_agrees_with_a_bot_match() {
    let result =
        SelfTest::new(&Game::default(), &duel("rush", "rush")).ticks(1500).run(|_| {}).unwrap();
    assert!(result.failure.is_none(), "{result}");
}

#[test]
fn a_game_seats_its_own_bot_which_cannot_act_for_another_player() {
    let yaml =
        "{Name: Test, Extends: duel, Players: [{Name: red, Commander: Commander, Bot: quitter}]}";
    let error = Game::default().load_str(yaml).unwrap_err().to_string();
    assert!(error.contains("unknown bot `quitter`"), "{error}");

    let game = Game::default().with_bot("quitter", |seat| {
        let surrender =
            AbilityRef::Tag(seat.scenario.rules.names().tags.id("Ability.Surrender").unwrap());
        move |_: PlayerView, commands: &mut Vec<Command>| {
            commands.push(Command::new(BLUE, [], surrender, Target::None))
        }
    });
    let scenario = game.load_str(yaml).unwrap();
    let mut sim = Sim::new(Arc::clone(&scenario.rules), 0);
    Driver::new(&scenario).with_bots(&game, &scenario, 0).unwrap().step(&mut sim);
    let blue = sim.rules().names().teams.id("blue").unwrap();
    assert_eq!(sim.outcome(), Some(Outcome::Won(blue)));
    assert!(Game::default().compile(&scenario.sources).is_ok(), "a replay needs no bot");
}
