//! What ships, and the published packs.

use tercio_genres::{Game, parse_map};

use crate::schemas::Editor;
use crate::{Match, folder};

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
fn the_published_packs_and_the_examples_load_and_fit_our_schemas() {
    let packs = ["strategy", "action", "rpg"].map(|pack| format!("ugas/packs/{pack}"));
    let examples = ["siege-tank", "marines-3v3"].map(|name| format!("examples/{name}.yaml"));
    let editor = Editor::new();
    packs.iter().chain(&examples).for_each(|path| editor.check_all(&format!("{SHARED}/{path}")));
}

#[test]
#[ignore = "needs ../shared"]
fn the_published_controllers_record_the_values_that_we_compute() {
    for (pack, controller) in [
        ("strategy", "Unit_SiegeTank_01"),
        ("action", "Hero_Platformer_01"),
        ("rpg", "Hero_Barbarian_01"),
    ] {
        let placements = format!("[{{Controller: {controller}, InstanceId: it}}]");
        let yaml =
            format!("{{Name: A, Packs: ['{SHARED}/ugas/packs/{pack}'], Placements: {placements}}}");
        let files = folder(&[("a.yaml", &yaml)]);
        let game = Match::new(Game::default().load(files.path().join("a.yaml")).unwrap());
        assert!(game.scenario.recorded_values.len() > 5);
        for recorded in &game.scenario.recorded_values {
            let name = game.sim.rules().names().attributes.name(recorded.attribute);
            assert_eq!(game.value("it", name), recorded.current, "{pack} {name}");
        }
    }
}

#[test]
#[ignore = "needs ../shared"]
fn the_benchmark_maps_load() {
    for (name, side) in [
        ("BigGameHunters", 512),
        ("Inferno", 768),
        ("TheFrozenSea", 1024),
        ("divideandconquer", 512),
    ] {
        let text = std::fs::read_to_string(format!("{SHARED}/maps/{name}.map")).unwrap();
        let map = parse_map(name, &text).unwrap();
        assert_eq!((map.width(), map.height(), map.is_open()), (side, side, false));
    }
}
