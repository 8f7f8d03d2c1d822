//! Whatever the published schemas allow is read, and what it leaves to a game can be given as data.

use std::collections::BTreeSet;

use serde_json::Value;
use tercio_sim::Fx;

use crate::{Match, document, mistakes};

const PACK: &str = include_str!("vocabulary.yaml");
const CONCERT: &str = "
Name: Test
Extends: Concert
Players: [{Name: red}]
Placements: [{Controller: Bard, InstanceId: star, Player: red, Position: [4, 5]}]
Commands: [{Tick: 5, Player: red, Units: star, Ability: Hum}]
---
";

#[test]
fn only_what_a_game_must_supply_is_listed_with_the_form_that_it_needs() {
    assert_eq!(
        mistakes(&format!("{CONCERT}{PACK}")).lines().collect::<Vec<_>>(),
        [
            "unknown calculator `MMC_Rest`: supply it in a calculator.json document that has a \
             `Value`, or a plugin, with the parameters Backing",
            "unknown curve `Renown`: supply it in a curve.json document",
            "unknown calculator `ExecCalc_Muse`: supply it in a calculator.json document that has \
             `Modifiers`",
            "unknown task `Bow`: supply it in a task_list.json document or a plugin, with the \
             parameters Depth, Toward",
        ]
    );
}

#[test]
fn with_those_supplied_it_plays() {
    let supplied = [
        document("calculator", "Name: MMC_Rest, Parameters: {Backing: }, Value: $Backing"),
        document("curve", "Name: Renown, Points: [[0, 0], [10, 100]]"),
        document("calculator", "Name: ExecCalc_Muse, Modifiers: []"),
        document("task_list", "Name: Bow, Parameters: {Depth: , Toward: }, Tasks: []"),
    ];
    let game = Match::of(&format!("{CONCERT}{PACK}{}", supplied.concat())).after(30);
    // Four pulses, each of the curve at the captured Rank of 5.
    assert_eq!(
        ["MaxHealth", "Health", "Wit", "Fame"].map(|name| game.value("star", name)),
        [175, 99, 9, 200].map(Fx::from)
    );
    assert!(
        ["State.Singing", "Cooldown.Song", "Zone.Pit"].iter().all(|it| game.has_tag("star", it))
    );
    assert_eq!(game.value("bard", "Health"), 49.into());
    assert!(game.scenario.inputs.custom_classes().eq(["Smoother"]));
}

#[test]
#[ignore = "needs ../shared"]
fn the_pack_uses_every_published_key_and_choice() {
    let documents = serde_saphyr::from_multiple::<Value>(PACK).unwrap();
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../shared/ugas/schemas");
    let files = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let (mut allowed, mut used) = (BTreeSet::new(), BTreeSet::new());
    for path in files.filter(|path| path.is_file()) {
        let file = path.file_name().unwrap().to_str().unwrap();
        let schema: Value = serde_json::from_str(&std::fs::read_to_string(&path).unwrap()).unwrap();
        let own: Vec<_> = documents.iter().filter(|it| it["$schema"] == file).collect();
        compare(&schema, &schema, &own, file, &mut allowed, &mut used);
    }
    assert!(allowed.len() > 300, "{}", allowed.len());
    assert_eq!(allowed.difference(&used).collect::<Vec<_>>(), [""; 0]);
}

/// Notes each key and choice below `schema`, and which of them occur in `values`.
fn compare(
    root: &Value,
    schema: &Value,
    values: &[&Value],
    path: &str,
    allowed: &mut BTreeSet<String>,
    used: &mut BTreeSet<String>,
) {
    if let Some(link) = schema["$ref"].as_str() {
        return compare(root, root.pointer(&link[1..]).unwrap(), values, link, allowed, used);
    }
    let choices = schema["enum"].as_array().into_iter().flatten();
    let choices = choices.map(|choice| (format!("{path}={choice}"), values.contains(&choice)));
    for (word, is_used) in choices.chain([(path.to_owned(), !values.is_empty())]) {
        used.extend(is_used.then(|| word.clone()));
        allowed.insert(word);
    }
    for (key, inner) in schema["properties"].as_object().into_iter().flatten() {
        let values: Vec<_> = values.iter().filter_map(|value| value.get(key)).collect();
        compare(root, inner, &values, &format!("{path}.{key}"), allowed, used);
    }
    if let Some(inner) = schema.get("items") {
        let items: Vec<_> = values.iter().filter_map(|value| value.as_array()).flatten().collect();
        compare(root, inner, &items, path, allowed, used);
    }
}
