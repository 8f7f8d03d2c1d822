//! The `tercio` command, with the games that ship.

fn main() -> std::process::ExitCode {
    tercio::main(tercio::Game::default())
}
