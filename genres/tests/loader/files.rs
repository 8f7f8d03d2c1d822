//! Files as people save them, and sources that stand alone.

use std::fs;

use tercio_genres::{Game, Pack, Scenario, Sources};
use tercio_sim::StateHash;

use crate::{Match, document, folder};

const GAME: &str = "Name: Game
Packs: [mine]
Players: [{Name: red}, {Name: blue}]
Placements:
  - {Controller: Zealot, Player: red, Position: [10, 10], AttributeOverrides: {Health: 50.1, Armor: 1}}
  - {Controller: Archer, Player: blue, Position: [16, 10], AttributeOverrides: {Health: 50.1, Armor: 1}}
";
const MANIFEST: (&str, &str) = ("mine/pack.yaml", "Packs: [skirmish]");
const ARCHER: &str = "$schema: gameplay_controller.json
OwnerActor: {ActorID: Archer}
Extends: Soldier
OwnedTags: [Unit.Ranged]
";
const ZEALOT: &str = "$schema: gameplay_controller.json
OwnerActor: {ActorID: Zealot}
Extends: Soldier
OwnedTags: [Unit.Melee]
";

fn hash(scenario: Scenario) -> StateHash {
    Match::new(scenario).after(40).sim.hash()
}

fn hash_of(files: &[(&str, &str)]) -> StateHash {
    hash(Game::default().load(folder(files).path().join(files[0].0)).unwrap())
}

fn with_game(game: &str) -> StateHash {
    hash_of(&[("game.yaml", game), MANIFEST, ("mine/a.yaml", ARCHER), ("mine/z.yaml", ZEALOT)])
}

#[test]
fn a_scenario_gives_one_hash_however_it_is_written() {
    let clean = with_game(GAME);
    let overrides = "{Health: 50.1, Armor: 1}";
    let anchored = GAME.replacen(overrides, "&both {Armor: 1, Health: 50.1}", 1);
    let json = serde_saphyr::from_str::<serde_json::Value>(GAME).unwrap();
    let variants = [
        format!("\u{feff}{}", GAME.replace('\n', "\r\n")),
        format!("%YAML 1.2\n---\n# A comment\n{GAME}...\n---\n"),
        GAME.replace("50.1", "'50.10'").replace("[10, 10]", r#"["10", 1e1]"#),
        anchored.replace(overrides, "*both"),
        anchored.replace(overrides, "{Armor: 1, <<: [*both, {Armor: 9, Health: 9}]}"),
        GAME.replace("red", "Renée").replace("blue", "No"),
        format!("{json:#}").replace("  ", "\t"),
    ];
    for variant in variants {
        assert_eq!(with_game(&variant), clean, "{variant}");
    }
    assert_ne!(with_game(&GAME.replace("50.1", "50.100001")), clean);
}

#[test]
fn a_pack_gives_one_hash_however_it_is_filed() {
    let (clean, game) = (with_game(GAME), ("game.yaml", GAME));
    assert_eq!(
        hash_of(&[game, MANIFEST, ("mine/z.YML", ARCHER), ("mine/été/a.yml", ZEALOT)]),
        clean
    );
    let both = format!("{ZEALOT}---\n{ARCHER}");
    let litter = [("mine/notes.txt", "{"), ("mine/._all.yaml", "{"), ("mine/.git/x.json", "{")];
    assert_eq!(
        hash_of(&[&[game, MANIFEST, ("mine/all.yaml", &both)], &litter[..]].concat()),
        clean
    );
    let inside = GAME.replace("[mine]", "[.]");
    assert_eq!(hash_of(&[("mine/game.yaml", &inside), MANIFEST, ("mine/all.yaml", &both)]), clean);
}

#[test]
fn text_that_is_not_utf8_is_named_as_such() {
    let files = folder(&[]);
    let path = files.path().join("game.yaml");
    fs::write(&path, b"Name: A\nPlayers: [{Name: Ren\xe9e}]").unwrap();
    let error = Game::default().load(path).unwrap_err().to_string();
    assert!(
        error.ends_with("game.yaml: cannot read it: line 2 is not UTF-8; save the file as UTF-8")
    );
}

#[test]
fn what_an_editor_does_not_show_is_named() {
    let pasted = GAME.replace("Packs: ", "Packs:\u{a0}");
    assert!(crate::mistakes(&pasted).contains("no-break space"));
    let files = folder(&[MANIFEST, ("mine/a.yaml", "\n")]);
    let error = Game::default().check(files.path().join("mine")).unwrap_err();
    assert!(error.to_string().ends_with("a.yaml: this file is empty"));
}

#[test]
fn sources_outlive_their_files_and_later_edits_to_built_in_packs() {
    let files =
        folder(&[("game.yaml", GAME), MANIFEST, ("mine/a.yaml", ARCHER), ("mine/z.yaml", ZEALOT)]);
    let sources = Game::default().gather(files.path().join("game.yaml")).unwrap();
    let saved = serde_json::to_string(&sources).unwrap();
    assert!(!saved.contains(files.path().file_name().unwrap().to_str().unwrap()));
    drop(files);

    let gutted = |name| Pack::new(name, [("pack.yaml", "")]);
    let later = Game::default().with_pack(gutted("skirmish")).with_pack(gutted("core"));
    let sources: Sources = serde_json::from_str(&saved).unwrap();
    assert_eq!(hash(later.compile(&sources).unwrap()), with_game(GAME));

    let patch = document("settings", "Constants: {ChipDamage: 11}");
    assert_ne!(
        hash(later.compile(&sources.with_definitions("patch", &patch)).unwrap()),
        with_game(GAME)
    );
    assert!(later.compile(&Sources::default()).is_err());
}

#[test]
fn a_game_adds_its_own_built_in_content() {
    let pack =
        Pack::new("mine", [("pack.yaml", MANIFEST.1), ("a.yaml", ARCHER), ("z.yaml", ZEALOT)]);
    let game = Game::default().with_pack(pack).with_scenario("duel", GAME);
    assert_eq!(hash(game.load("duel").unwrap()), with_game(GAME));
    assert_eq!(hash(game.load_str("{Name: Again, Extends: [duel]}").unwrap()), with_game(GAME));
    assert!(game.load("dule").unwrap_err().to_string().ends_with("did you mean `duel`?"));
}
