//! Replays that an earlier build wrote. They are never recorded again: every build must open them.

use tercio_genres::Game;
use tercio_replay::{Playback, Replay, verify};

/// Each genre's file, its last tick, and how many units each player then had.
const STORED: [(&str, u32, [u32; 2]); 3] =
    [("skirmish", 900, [29, 1]), ("action", 401, [1, 0]), ("stacks", 144, [2, 0])];

#[test]
fn a_stored_replay_of_each_genre_opens_whole_and_ends_as_it_did() {
    let game = Game::default();
    for (genre, last_tick, alive) in STORED {
        let replay =
            Replay::open(format!("{}/tests/stored/{genre}.replay", env!("CARGO_MANIFEST_DIR")))
                .unwrap();
        let verified = verify(&replay, &game, 1, &|| {}).unwrap();
        assert!(
            verified.mismatch.is_none() || verified.other_version.is_some(),
            "{genre}: raise the behaviour version"
        );

        let mut playback = Playback::new(&replay, &game).unwrap();
        while playback.step().unwrap() {}
        let sim = playback.sim();
        let players = sim.rules().names().players.iter().map(|(player, _)| sim.alive_count(player));
        assert_eq!(
            (sim.tick(), players.collect::<Vec<_>>()),
            (last_tick, alive.to_vec()),
            "{genre}"
        );
    }
}
