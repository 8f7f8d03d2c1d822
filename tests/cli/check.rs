//! `check`.

use serde_json::{Value, json};

use crate::{DUEL, Folder};

#[test]
fn check_lists_every_mistake_with_its_place_and_exits_with_2() {
    let scenario = DUEL.replace("[skirmish]", "[skirmish, mine]").replace("Count", "Cuont");
    let effect = "$schema: gameplay_effect.json\nName: GE_Mine\nDurationPolicy: Instnat\n";
    let folder = Folder::with(&[("duel.yaml", &scenario), ("mine/effect.yml", effect)]);
    let (status, stdout, stderr) = folder.run("check skirmish duel.yaml");
    assert_eq!(status, 2);
    assert!(
        stdout.starts_with("skirmish: ok (") && stdout.ends_with("duel.yaml: 2 mistakes\n"),
        "{stdout}"
    );
    let [first, second] = stderr.lines().collect::<Vec<_>>()[..] else { panic!("{stderr}") };
    assert!(
        first.contains("effect.yml:3:17: ") && first.ends_with("did you mean `Instant`?"),
        "{first}"
    );
    assert!(
        second.starts_with("duel.yaml:7:") && second.ends_with("did you mean `Count`?"),
        "{second}"
    );
    assert_eq!(folder.run("run duel.yaml --json"), (2, String::new(), stderr));
}

#[test]
fn checking_a_folder_checks_the_scenarios_in_it() {
    let wrong = DUEL.replace("Player: blue", "Player: green");
    let folder = Folder::with(&[("maps/good.yaml", DUEL), ("maps/wrong.yaml", &wrong)]);
    let (status, stdout, _) = folder.run("check maps --json");
    let report: Value = serde_json::from_str(&stdout).unwrap();
    let verdicts = report["checked"].as_array().unwrap().iter().map(|checked| &checked["ok"]);
    assert_eq!(verdicts.collect::<Vec<_>>(), [true, true, false]);
    assert_eq!((status, &report["mistakes"][0]["line"]), (2, &json!(8)));
}
