//! `run`.

use serde_json::{Value, json};

use crate::{DUEL, Folder};

#[test]
fn with_no_scenario_a_built_in_match_is_won() {
    let (status, stdout, stderr) = Folder::with(&[]).run("run");
    assert_eq!((status, &*stderr), (0, ""));
    assert!(stdout.contains(" wins at tick "), "{stdout}");
}

#[test]
fn json_reports_the_match_and_its_units() {
    let report = Folder::with(&[("duel.yaml", DUEL)]).json("run duel.yaml --units");
    assert_eq!(report["winner"], "red");
    assert_eq!(
        report["players"],
        json!([{"name": "red", "alive": 3}, {"name": "blue", "alive": 0}])
    );
    assert_eq!(report["hash"].as_str().unwrap().len(), 64);
    assert_eq!(report["rejected"], json!([]));
    let [mean, p99, max] =
        ["mean", "p99", "max"].map(|key| report["tick_us"][key].as_f64().unwrap());
    assert!(0.0 < mean && mean <= max && p99 <= max);

    let [.., fallen] = &report["units"].as_array().unwrap()[..] else { panic!("no units") };
    assert_eq!(report["units"].as_array().unwrap().len(), 4);
    assert_eq!(
        [&fallen["id"], &fallen["player"], &fallen["alive"]],
        [&json!("blue"), &json!("blue"), &json!(false)]
    );
    assert_eq!(fallen["attributes"]["Health"], 0);
    assert_eq!(fallen["attributes"]["AttackSpeed"], 1.64);
    assert!(fallen["tags"].as_array().unwrap().contains(&json!("State.Dead")));
}

#[test]
fn an_attribute_that_the_pack_hides_is_only_in_the_json() {
    let (folder, line) = (Folder::with(&[]), "run armies --ticks 1 --units");
    let text = folder.run(line).1;
    assert!(text.contains("StackSize 12") && !text.contains("HealthFloor"), "{text}");
    assert!(folder.json(line)["units"][0]["attributes"]["HealthFloor"].is_number());
}

#[test]
fn the_hash_follows_the_seed_and_the_tick_but_not_the_threads() {
    let folder = Folder::with(&[("duel.yaml", DUEL)]);
    let play = |options: &str| folder.json(&format!("run duel.yaml {options}"));
    let short = play("--ticks 30 --threads 1");
    assert_eq!((&short["ticks"], &short["winner"]), (&json!(30), &Value::Null));
    assert_eq!(short["hash"], play("--ticks 30 --threads 3")["hash"]);
    assert_ne!(short["hash"], play("--ticks 30 --seed 1")["hash"]);
    assert_ne!(short["hash"], play("--ticks 31")["hash"]);
    assert_eq!(play("--ticks 0")["ticks"], 0);
}

#[test]
fn a_refused_command_is_listed_once_however_many_units_it_had() {
    let theft = "  - {Tick: 2, Player: blue, Units: [reds], Ability: GA_Stop}\n";
    let folder = Folder::with(&[("duel.yaml", &[DUEL, theft, theft].concat())]);
    let reason = "the player does not own the unit";
    let entry = json!({"tick": 2, "player": "blue", "reason": reason, "ability": "GA_Stop"});
    assert_eq!(folder.json("run duel.yaml --ticks 5")["rejected"], json!([entry, entry]));
    let folder = Folder::with(&[("duel.yaml", &[DUEL, &theft.repeat(23)].concat())]);
    let text = folder.run("run duel.yaml --ticks 5").1;
    assert!(text.matches(reason).count() == 20 && text.contains("and 3 more"), "{text}");
}

#[test]
#[ignore = "needs ../shared"]
fn the_examples_play_as_their_headers_say() {
    let example = |name: &str| {
        let path = format!("{}/../shared/examples/{name}.yaml", env!("CARGO_MANIFEST_DIR"));
        let output = Folder::with(&[]).command("run --json --units").arg(path).output().unwrap();
        serde_json::from_slice::<Value>(&output.stdout).unwrap()
    };
    let siege = example("siege-tank");
    assert_eq!(siege["ticks"], 60);
    assert_eq!([1, 2].map(|unit| &siege["units"][unit]["attributes"]["Health"]), [103.25, 124.75]);
    let refusals = siege["rejected"].as_array().unwrap();
    assert_eq!(refusals.iter().map(|refusal| &refusal["tick"]).collect::<Vec<_>>(), [5, 50]);

    let marines = example("marines-3v3");
    assert!(marines["players"].as_array().unwrap().iter().any(|player| player["alive"] == 0));
}
