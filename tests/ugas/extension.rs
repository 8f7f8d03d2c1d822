//! A game with its own column, system, latent task and calculator: `examples/wildfire`.

use tercio_replay::SelfTest;
use tercio_sim::{Mode, Refusal};

use crate::lab::Lab;

#[path = "../../examples/wildfire/game.rs"]
mod wildfire;

fn lab() -> Lab {
    Lab::of(wildfire::game().load("wildfire").unwrap())
}

#[test]
fn the_fire_runs_burns_and_flares() {
    let mut lab = lab();
    // The fifth cell is lit on tick 9, and burns until tick 89.
    assert_eq!(lab.run_until(20, |lab| lab.stacks("near", "GE_Ablaze") > 0), 9);
    assert_eq!(lab.run_until(20, |lab| lab.is_idle("mage")), 15, "at the stream");
    lab.run_to(29);
    lab.expect("near", "Health", 100 - 2 * 5 - 30);
    let far = lab.target("far");
    assert_eq!(
        lab.command("mage", "GA_Flare", |command| command.target = far),
        Some(Refusal::ConditionFailed)
    );
    lab.run_to(200);
    lab.expect("near", "Health", 100 - 9 * 5 - 30);
    lab.expect("far", "Health", 100);
}

#[test]
fn cancelling_the_ability_stops_its_task() {
    let mut lab = lab();
    lab.run(5);
    lab.command("mage", "GA_FireLine", |command| command.mode = Mode::Cancel);
    lab.run(100);
    lab.expect("near", "Health", 100);
}

#[test]
fn the_games_own_state_is_named_in_a_snapshot_and_passes_the_self_test() {
    let (game, lab) = (wildfire::game(), lab());
    assert!(lab.snapshot().columns.iter().any(|column| column.info.name == "game.burns_until"));
    let result = SelfTest::new(&game, &lab.scenario).run(|_| {}).unwrap();
    assert!(result.failure.is_none() && result.ticks == 200, "{result}");
}
