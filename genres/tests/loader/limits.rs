//! Input past a limit is refused, and no input panics.

use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;
use tercio_genres::limits::{MAX_FILES, MAX_MISTAKES, MAX_SOURCE_BYTES};
use tercio_genres::{Game, Layer, Pack, Sources};

use crate::{Match, document, folder, mistakes, staged};

fn joined(count: usize, separator: &str, part: impl Fn(usize) -> String) -> String {
    (0..count).map(part).collect::<Vec<_>>().join(separator)
}

/// Task lists or calculators, each of which uses the one before it twice.
fn doubling(kind: &str, count: usize, first: &str, next: fn(usize) -> String) -> String {
    let body = |n| if n == 0 { first.to_owned() } else { next(n - 1) };
    joined(count, "", |n| document(kind, &format!("Name: L{n}, {}", body(n))))
}

#[test]
fn input_past_each_limit_is_refused() {
    let note = |expression: &str| format!("[{{Type: Note, Params: {{N: '{expression}'}}}}]");
    let scene = |keys: &str| format!("{{Name: Big, Packs: [skirmish], {keys}}}");
    let laughs = joined(12, "\n", |n| {
        format!("l{}: &l{0} [{}]", n + 1, joined(9, ", ", |_| format!("*l{n}")))
    });
    let pairs = doubling("task_list", 14, "Tasks: [{Type: End}]", |n| {
        format!("Tasks: [{{Type: L{n}}}, {{Type: L{n}}}]")
    });
    let sums = doubling("calculator", 30, "Value: Time", |n| format!("Value: L{n}() + L{n}()"));
    let nested = doubling("task_list", 40, "Tasks: []", |n| format!("Tasks: [{{Type: L{n}}}]"));
    let heirs = joined(40, "", |n| {
        document(
            "gameplay_controller",
            &format!("OwnerActor: {{ActorID: C{n}}}, Extends: C{}", n + 1),
        )
    });
    let variables =
        joined(61, ", ", |n| format!("{{Type: Set, Params: {{Variable: V{n}, To: 0}}}}"));
    let attributes = joined(1025, ", ", |n| format!("{{Name: A{n}, DefaultBaseValue: 0}}"));
    let crowd = "{Controller: Soldier, InstanceId: all, Count: 3000000, Spacing: 0}";
    let orders = "Players: [{Name: red}], Commands: [{Tick: 0, Player: red, Ability: GA_Stop, Units: [all, all, all, all, all, all]}]";
    let cases = [
        (format!("l0: &l0 lol\n{laughs}"), "more than 2000000 values"),
        ("a: &a [*a]".into(), "inside its anchor"),
        ("[".repeat(100) + &"]".repeat(100), "nest more than 64 deep"),
        ("[".repeat(100_000), "bad YAML"),
        (scene(&joined(100, ", ", |n| format!("K{n}: 0"))), "far too many keys"),
        (scene(&format!("Players: [{{Name: {}}}]", "n".repeat(201))), "up to 200 bytes"),
        (
            scene(&format!("Players: [{}]", joined(32, ", ", |n| format!("{{Name: p{n}}}")))),
            "at most 31 players",
        ),
        (
            scene(&format!("Placements: [{crowd}, {}]", crowd.replace("all", "more"))),
            "at most 4194304 entities",
        ),
        (scene(&format!("Placements: [{crowd}], {orders}")), "more than 16777216 units"),
        (scene("Map: {Width: 4097, Height: 1}"), "from 1 to 4096"),
        (scene(&format!("Map: {{Rows: [{}]}}", "G".repeat(4097))), "1 to 4096 cells"),
        (staged(&note(&("(".repeat(65) + "1" + &")".repeat(65))), ""), "nests more than 64 deep"),
        (staged(&note(&"1".repeat(2001)), ""), "at most 2000 bytes"),
        (staged("[{Type: L13}]", &pairs), "at most 4096 tasks"),
        (staged(&note("L29()"), &sums), "more than 2000000 terms"),
        (staged("[]", &nested), "more than 32 deep"),
        (staged("[]", &heirs), "more than 32 long"),
        (staged(&format!("[{variables}]"), ""), "at most 60 variables"),
        (
            staged(
                "[]",
                &document("attribute_set", &format!("Name: S, Attributes: [{attributes}]")),
            ),
            "more than 1024",
        ),
        (
            staged(
                "[]",
                &document(
                    "gameplay_tag",
                    &format!("Tags: [{}]", joined(16_385, ", ", |n| format!("T{n}"))),
                ),
            ),
            "more than 16384",
        ),
    ];
    for (yaml, cause) in cases {
        let found = mistakes(&yaml);
        assert!(found.contains(cause), "wanted `{cause}`, found:\n{found}");
    }
}

#[test]
fn sources_that_are_too_large_are_refused_from_disk_and_from_memory() {
    let files = folder(&[]);
    let path = files.path().join("huge.yaml");
    std::fs::File::create(&path).unwrap().set_len(MAX_SOURCE_BYTES as u64 + 1).unwrap();
    assert!(Game::default().load(path).unwrap_err().to_string().ends_with("at most 64 MiB"));

    let error =
        |pack| Game::default().compile(&Sources { layers: vec![Layer::Pack(pack)] }).unwrap_err();
    let huge = Pack::new("huge", [("a.yaml", " ".repeat(MAX_SOURCE_BYTES + 1))]);
    assert!(error(huge).to_string().ends_with("at most 64 MiB"));
    let many = Pack::new("many", (0..=MAX_FILES).map(|number| (format!("{number}.yaml"), "")));
    assert!(error(many).to_string().ends_with("more than 50000 files"));
}

#[test]
fn a_flood_of_mistakes_is_cut_short() {
    let placements = joined(3000, ", ", |n| format!("{{Controller: Nobody{n}}}"));
    let found = mistakes(&format!("{{Name: Flood, Placements: [{placements}]}}"));
    assert_eq!(found.lines().count(), MAX_MISTAKES + 1);
    assert!(found.ends_with("only 1000 are listed"));
}

const SPLINTERS: [&str; 16] = [
    "",
    "0",
    "-1",
    "2147483647",
    "4194304",
    "1e-9",
    "[]",
    "{}",
    "~",
    "$N",
    "é",
    "Target",
    "[[0]]",
    "{Type: Fight}",
    "Point",
    "true",
];

proptest! {
    #![proptest_config(ProptestConfig { cases: 300, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn swapping_words_in_sound_sources_never_panics(edits: [(Index, Index, Index, bool); 2]) {
        let game = Game::default();
        let mut sources = game.gather("battle").unwrap();
        for (layer, place, with, borrows) in edits {
            let layer = layer.index(sources.layers.len());
            let text = match &mut sources.layers[layer] {
                Layer::Pack(pack) => &mut with.get_mut(&mut pack.files).text,
                Layer::Scene(scene) => &mut scene.file.text,
            };
            let words: Vec<_> = text.split(|letter| " \n,:{}[]".contains(letter)).filter(|word| !word.is_empty()).collect();
            let word = place.get(&words);
            let start = word.as_ptr().addr() - text.as_ptr().addr();
            let replacement = with.get(if borrows { &words[..] } else { &SPLINTERS }).to_string();
            text.replace_range(start..start + word.len(), &replacement);
        }
        match game.compile(&sources) {
            Ok(scenario) if scenario.instances.values().all(|units| units.len() < 1000) => {
                prop_assert_eq!(Match::new(scenario).after(1).sim.tick(), 1);
            }
            Ok(_) => {}
            Err(error) => prop_assert!(!error.mistakes.is_empty()),
        }
    }
}
