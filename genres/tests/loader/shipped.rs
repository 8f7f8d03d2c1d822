//! What ships, and the published packs.

use tercio_genres::Game;

const SHARED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../shared");

#[test]
fn everything_built_in_loads() {
    let game = Game::default();
    for name in game.pack_names().chain(game.scenario_names()) {
        game.check(name).unwrap();
    }
}

#[test]
#[ignore = "needs ../shared"]
fn the_published_packs_and_the_examples_load_unchanged() {
    let packs = ["strategy", "action", "rpg"].map(|pack| format!("ugas/packs/{pack}"));
    let examples = ["siege-tank", "marines-3v3"].map(|name| format!("examples/{name}.yaml"));
    for path in packs.iter().chain(&examples) {
        Game::default().check(format!("{SHARED}/{path}")).unwrap();
    }
}
