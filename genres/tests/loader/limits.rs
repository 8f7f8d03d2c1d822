//! Input past a limit is refused, and no input panics.

use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;
use tercio_genres::limits::{MAX_FILES, MAX_MISTAKES, MAX_SOURCE_BYTES};
use tercio_genres::{Game, Layer, Pack, Sources};

use crate::{Match, assert_one_mistake, document, folder, mistakes, staged};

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
    let attributes = joined(1025, ", ", |n| format!("{{Name: A{n}, DefaultBaseValue: 0}}"));
    let crowd = "{Controller: Soldier, InstanceId: all, Count: 3000000, Spacing: 0}";
    let orders = "Players: [{Name: red}], Commands: [{Tick: 0, Player: red, Ability: GA_Stop, Units: [all, all, all, all, all, all]}]";
    let cases = [
        (format!("l0: &l0 lol\n{laughs}"), "more than 2000000 values"),
        ("a: &a [*a]".into(), "inside its anchor"),
        ("[".repeat(100) + &"]".repeat(100), "nest more than 64 deep"),
        ("[".repeat(100_000), "bad YAML"),
        (scene(&joined(100, ", ", |n| format!("K{n}: 0"))), "far too many keys"),
        (
            scene(&format!("Placements: [{crowd}, {}]", crowd.replace("all", "more"))),
            "at most 4194304 entities",
        ),
        (scene(&format!("Placements: [{crowd}], {orders}")), "more than 16777216 units"),
        (scene("Map: {Width: 4097, Height: 1}"), "from 1 to 4096"),
        (staged(&note(&("(".repeat(65) + "1" + &")".repeat(65))), ""), "nests more than 64 deep"),
        (staged(&note(&"1".repeat(2001)), ""), "at most 2000 bytes"),
        (staged("[{Type: L13}]", &pairs), "at most 4096 tasks"),
        (staged(&note("L29()"), &sums), "more than 2000000 terms"),
        (staged("[]", &nested), "more than 32 deep"),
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
fn each_count_is_accepted_at_its_limit_and_refused_one_past_it() {
    fn scene(keys: &str) -> String {
        format!("{{Name: Big, {keys}}}")
    }
    fn controller(name: usize, keys: &str) -> String {
        document("gameplay_controller", &format!("OwnerActor: {{ActorID: C{name:02}}}, {keys}"))
    }
    fn set(number: usize) -> String {
        format!("{{Type: Set, Params: {{Variable: V{number}, To: 0}}}}")
    }
    type Case = (usize, &'static str, fn(usize) -> String);
    let cases: [Case; 10] = [
        (16_777, "16777216 effects and passive", |n| {
            scene(&format!("Placements: [{{Controller: C00, Count: {n}, Spacing: 0}}]"))
                + &controller(
                    0,
                    "ActiveEffects: [{EffectClass: E, Stacks: 999}], GrantedAbilities: [{AbilityClass: G}]",
                )
                + &document("gameplay_effect", "Name: E, DurationPolicy: Infinite")
                + &document("gameplay_ability", "Name: G, Passive: true")
        }),
        (31, "31 players", |n| {
            scene(&format!("Players: [{}]", joined(n, ", ", |n| format!("{{Name: p{n}}}"))))
        }),
        (200, "200 bytes", |n| format!("Name: {}", "n".repeat(n))),
        (4096, "to 4096", |n| scene(&format!("Map: {{Rows: [{}]}}", "G".repeat(n)))),
        (60, "60 variables", |n| staged(&format!("[{}]", joined(n, ", ", set)), "")),
        (4096, "4096 tasks", |n| staged(&format!("[{}]", joined(n, ", ", |_| set(0))), "")),
        (64, "64 values", |n| {
            let values = joined(n, ", ", |n| format!("L{n}: 0"));
            scene("")
                + &document("calculator", &format!("Name: K, Let: {{{values}}}, Modifiers: []"))
        }),
        // Parents are compiled before their children in one of these, and after them in the other.
        (32, "32 long", |n| {
            scene("")
                + &controller(0, "")
                + &joined(n - 1, "", |n| controller(n + 1, &format!("Extends: C{n:02}")))
        }),
        (32, "32 long", |n| {
            scene("")
                + &controller(n - 1, "")
                + &joined(n - 1, "", |n| controller(n, &format!("Extends: C{:02}", n + 1)))
        }),
        (16_384, "16384 effects", |n| {
            let stacks = |n| format!("{{EffectClass: E, Stacks: {n}}}, ");
            let effects = stacks(1000).repeat(n / 1000) + &stacks(n % 1000);
            scene("")
                + &controller(0, &format!("ActiveEffects: [{effects}]"))
                + &document("gameplay_effect", "Name: E, DurationPolicy: Infinite")
        }),
    ];
    for (limit, cause, yaml) in cases {
        Game::default().load_str(&yaml(limit)).unwrap();
        assert_one_mistake(&yaml(limit + 1), cause);
    }
}

#[test]
fn a_slip_is_found_among_thousands_of_like_tags() {
    let tags = |from: usize| joined(8000, ", ", |n| format!("Zone.Cell{}", from + n));
    let declared = document("gameplay_tag", &format!("Tags: [{}]", tags(10_000)));
    let owned =
        format!("OwnerActor: {{ActorID: A}}, OwnedTags: [{}, Zone.Clel17777]", tags(20_000));
    let yaml = format!("Name: Big{declared}{}", document("gameplay_controller", &owned));
    assert_one_mistake(&yaml, "did you mean `Zone.Cell17777`?");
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
