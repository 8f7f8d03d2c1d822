//! The `tercio` command around a game with its own native code. `docs/extending.md` explains it.
//!
//! ```sh
//! cargo run --example wildfire -- run wildfire --units
//! cargo run --example wildfire -- selftest wildfire
//! ```

mod game;

fn main() -> std::process::ExitCode {
    tercio::main(game::game())
}
