//! Snapshots and the undo ring.

use tercio_pinned::SCENARIOS;
use tercio_sim::RestoreError;

use crate::arena::*;

#[test]
fn the_undo_ring_gives_back_each_of_the_last_ticks() {
    for (_, yaml) in SCENARIOS {
        let mut game = Arena::load(yaml);
        game.keep_history(32);
        let mut past = vec![game.snapshot()];
        for tick in 1..=150u32 {
            game.step();
            past.push(game.snapshot());
            for earlier in [tick, tick - 1, tick.saturating_sub(7), tick.saturating_sub(32)] {
                assert!(
                    game.snapshot_at(earlier).as_ref() == Some(&past[earlier as usize]),
                    "{earlier} from {tick}"
                );
            }
        }
        assert!(game.snapshot_at(150 - 33).is_none() && game.snapshot_at(151).is_none());
    }
}

#[test]
fn the_undo_ring_starts_again_at_a_restore() {
    let mut game = Arena::load(SCENARIOS[0].1);
    game.keep_history(32);
    game.run(20);
    let saved = game.snapshot();
    game.run(20);
    game.restore(&saved).unwrap();
    game.run(3);
    assert!(game.snapshot_at(20) == Some(saved) && game.snapshot_at(19).is_none());
}

#[test]
fn a_refused_snapshot_leaves_the_match_as_it_was() {
    let mut game = Arena::load(SCENARIOS[0].1);
    game.run(10);
    let (hash, mut damaged) = (game.hash(), game.snapshot());
    let coroutines = damaged.columns.iter_mut().find(|column| column.info.name == "coroutine");
    coroutines.unwrap().bytes.fill(0x7F);
    assert!(matches!(game.restore(&damaged), Err(RestoreError::Invalid { row: 0, .. })));
    let foreign = Arena::load(SCENARIOS[1].1).snapshot();
    assert!(matches!(game.restore(&foreign), Err(RestoreError::OtherRules(_))));
    assert_eq!(game.hash(), hash);
}
