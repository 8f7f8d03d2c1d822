//! The `tercio` command around a game with a planted bug. `docs/desyncs.md` hunts it down.
//!
//! ```sh
//! cargo run --example desync_hunt -- selftest ambush
//! cargo run --example desync_hunt -- selftest ambush-fixed
//! ```

mod game;

fn main() -> std::process::ExitCode {
    tercio::main(game::game())
}
