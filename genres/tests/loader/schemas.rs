//! The JSON Schemas and the reference say what the loader does.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use serde_json::{Value, json};
use tercio_genres::{Game, json_schemas};

use crate::mistakes;

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");

/// Checks documents as an editor would.
pub struct Editor(boon::Schemas, BTreeMap<&'static str, boon::SchemaIndex>);

impl Editor {
    pub fn new() -> Self {
        let (mut compiler, mut schemas) = (boon::Compiler::new(), boon::Schemas::new());
        let address = |file| format!("file:///schemas/{file}");
        for (file, text) in json_schemas() {
            compiler.add_resource(&address(file), serde_json::from_str(&text).unwrap()).unwrap();
        }
        let compile = |(file, _)| (file, compiler.compile(&address(file), &mut schemas).unwrap());
        let indexes = json_schemas().map(compile).collect();
        Self(schemas, indexes)
    }

    /// Checks every file that a pack or scenario is made from.
    pub fn check_all(&self, pack_or_scenario: &str) {
        let sources = Game::default().check(pack_or_scenario).unwrap().sources;
        for file in sources.files().filter(|file| !file.path.ends_with(".map")) {
            let assumed = if file.path == "pack.yaml" { "pack.json" } else { "scene.json" };
            for document in serde_saphyr::from_multiple::<Value>(&file.text).unwrap() {
                assert_eq!(self.check(&document, assumed), Ok(()), "{}", file.path);
            }
        }
    }

    fn check(&self, document: &Value, assumed: &str) -> Result<(), String> {
        let file = document["$schema"].as_str().unwrap_or(assumed).rsplit('/').next().unwrap();
        self.0.validate(document, self.1[file]).map_err(|error| format!("{error:#}"))
    }
}

#[test]
fn the_schema_files_are_current() {
    for (file, text) in json_schemas() {
        let path = format!("{ROOT}/schemas/{file}");
        if std::env::var_os("UPDATE_SCHEMAS").is_some() {
            fs::write(&path, &text).unwrap();
        }
        let saved = fs::read_to_string(path).unwrap_or_default();
        assert!(saved.lines().eq(text.lines()), "{file} is stale: run this with UPDATE_SCHEMAS=1");
    }
}

#[test]
fn the_schemas_accept_what_ships_and_refuse_what_the_loader_does() {
    let (editor, game) = (Editor::new(), Game::default());
    game.pack_names().chain(game.scenario_names()).for_each(|name| editor.check_all(name));
    let wrong = [
        json!({"$schema": "gameplay_effect.json", "Name": "A", "DurationPolicy": "HasDuration"}),
        json!({"$schema": "gameplay_effect.json", "Name": "A", "DurationPolicy": "Instant", "Tags": []}),
        json!({"$schema": "gameplay_ability.json", "Name": "A", "Tasks": [{"Type": "End", "Params": {"A": 1}}]}),
        json!({"$schema": "gameplay_tag.json", "Tags": ["lower"]}),
    ];
    for document in wrong {
        assert!(editor.check(&document, "").is_err(), "{document}");
        assert!(!mistakes(&format!("Name: A\n---\n{document}")).is_empty());
    }
}

#[test]
fn the_reference_names_every_key_and_task() {
    fn collect<'a>(value: &'a Value, words: &mut BTreeSet<&'a str>) {
        words.extend(value["properties"].as_object().into_iter().flatten().map(|(key, _)| &**key));
        words.extend(value["const"].as_str());
        let fields = value.as_object().into_iter().flat_map(|object| object.values());
        fields
            .chain(value.as_array().into_iter().flatten())
            .for_each(|inner| collect(inner, words));
    }
    let read = |page| fs::read_to_string(format!("{ROOT}/docs/{page}.md")).unwrap();
    let reference = read("packs") + &read("scenarios");
    let written: BTreeSet<_> =
        reference.split(|c: char| !c.is_alphanumeric() && c != '$').collect();
    for (file, text) in json_schemas() {
        let (schema, mut words) = (serde_json::from_str(&text).unwrap(), BTreeSet::new());
        collect(&schema, &mut words);
        let missing: Vec<_> = words.difference(&written).collect();
        assert!(missing.is_empty(), "{file}: {missing:?}");
    }
}

#[test]
fn every_task_in_the_schema_has_a_compiler() {
    let (_, text) = json_schemas().find(|(file, _)| *file == "task.json").unwrap();
    let schema: Value = serde_json::from_str(&text).unwrap();
    let names = schema["properties"]["Type"]["anyOf"].as_array().unwrap().iter();
    for name in names.filter_map(|choice| choice["const"].as_str()) {
        let error =
            Game::default().load_str(&crate::staged(&format!("[{{Type: {name}}}]"), "")).err();
        assert!(error.is_none_or(|error| !error.to_string().contains("unknown task")), "{name}");
    }
}

#[test]
fn the_first_examples_in_the_manual_load() {
    let example = |page| {
        let text = fs::read_to_string(format!("{ROOT}/docs/{page}.md")).unwrap();
        text.split("```yaml").nth(1).unwrap().split("```").next().unwrap().to_owned()
    };
    Game::default().load_str(&format!("{}---{}", example("scenarios"), example("packs"))).unwrap();
}
