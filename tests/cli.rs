//! The `tercio` command, run as a user runs it.

#[path = "cli/balance.rs"]
mod balance;
#[path = "cli/network.rs"]
mod network;
#[path = "cli/replays.rs"]
mod replays;
#[path = "cli/stored.rs"]
mod stored;

use std::fs;
use std::process::{Command, Output, Stdio};

use serde_json::{Value, json};
use tempfile::TempDir;

const DUEL: &str = "
Name: Duel
Packs: [skirmish]
Map: {Width: 32, Height: 32}
Players: [{Name: red}, {Name: blue}]
Placements:
  - {Controller: Soldier, InstanceId: reds, Player: red, Position: [8, 16], Count: 3, Jitter: 0.1}
  - {Controller: Soldier, InstanceId: blue, Player: blue, Position: [24, 16],
     AttributeOverrides: {AttackSpeed: 1.64}}
Commands:
  - {Tick: 0, Player: red, Units: [reds], Ability: Ability.Movement.AttackMove, Target: [24, 16]}
";

/// A folder to run commands in.
struct Desk(TempDir);

impl Desk {
    fn with(files: &[(&str, &str)]) -> Self {
        let folder = TempDir::new().unwrap();
        for (path, text) in files {
            let path = folder.path().join(path);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        Self(folder)
    }

    fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_tercio"));
        command.current_dir(&self.0).args(line.split(' '));
        command
    }

    /// The status, standard output and standard error.
    fn run(&self, line: &str) -> (i32, String, String) {
        let Output { status, stdout, stderr } = self.command(line).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        (status.code().unwrap(), text(stdout), text(stderr))
    }

    fn json(&self, line: &str) -> Value {
        let (status, stdout, stderr) = self.run(&format!("{line} --json"));
        assert_eq!((status, &*stderr), (0, ""));
        serde_json::from_str(&stdout).unwrap()
    }
}

#[test]
fn with_no_scenario_a_built_in_match_is_won() {
    let (status, stdout, stderr) = Desk::with(&[]).run("run");
    assert_eq!((status, &*stderr), (0, ""));
    assert!(stdout.contains(" wins at tick "), "{stdout}");
}

#[test]
fn json_reports_the_match_and_its_units() {
    let report = Desk::with(&[("duel.yaml", DUEL)]).json("run duel.yaml --units");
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
    let (desk, line) = (Desk::with(&[]), "run armies --ticks 1 --units");
    let text = desk.run(line).1;
    assert!(text.contains("StackSize 12") && !text.contains("HealthFloor"), "{text}");
    assert!(desk.json(line)["units"][0]["attributes"]["HealthFloor"].is_number());
}

#[test]
fn the_hash_follows_the_seed_and_the_tick_but_not_the_threads() {
    let desk = Desk::with(&[("duel.yaml", DUEL)]);
    let play = |options: &str| desk.json(&format!("run duel.yaml {options}"));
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
    let desk = Desk::with(&[("duel.yaml", &[DUEL, theft, theft].concat())]);
    let reason = "the player does not own the unit";
    let entry = json!({"tick": 2, "player": "blue", "reason": reason, "ability": "GA_Stop"});
    assert_eq!(desk.json("run duel.yaml --ticks 5")["rejected"], json!([entry, entry]));
    let desk = Desk::with(&[("duel.yaml", &[DUEL, &theft.repeat(23)].concat())]);
    let text = desk.run("run duel.yaml --ticks 5").1;
    assert!(text.matches(reason).count() == 20 && text.contains("and 3 more"), "{text}");
}

#[test]
fn check_lists_every_mistake_with_its_place_and_exits_with_2() {
    let scenario = DUEL.replace("[skirmish]", "[skirmish, mine]").replace("Count", "Cuont");
    let effect = "$schema: gameplay_effect.json\nName: GE_Mine\nDurationPolicy: Instnat\n";
    let desk = Desk::with(&[("duel.yaml", &scenario), ("mine/effect.yml", effect)]);
    let (status, stdout, stderr) = desk.run("check skirmish duel.yaml");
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
    assert_eq!(desk.run("run duel.yaml --json"), (2, String::new(), stderr));
}

#[test]
fn checking_a_folder_checks_the_scenarios_in_it() {
    let wrong = DUEL.replace("Player: blue", "Player: green");
    let desk = Desk::with(&[("maps/good.yaml", DUEL), ("maps/wrong.yaml", &wrong)]);
    let (status, stdout, _) = desk.run("check maps --json");
    let report: Value = serde_json::from_str(&stdout).unwrap();
    let verdicts = report["checked"].as_array().unwrap().iter().map(|checked| &checked["ok"]);
    assert_eq!(verdicts.collect::<Vec<_>>(), [true, true, false]);
    assert_eq!((status, &report["mistakes"][0]["line"]), (2, &json!(8)));
}

#[test]
fn bad_arguments_exit_with_2() {
    let desk = Desk::with(&[]);
    for line in
        ["run nowhere.yaml", "run skirmish", "run --threads 0", "run --seed -1", "check", "check ."]
    {
        let (status, _, stderr) = desk.run(line);
        assert!(status == 2 && !stderr.is_empty(), "{line}");
    }
}

#[test]
fn control_characters_never_reach_the_terminal() {
    let desk = Desk::with(&[("duel.yaml", &DUEL.replace("Duel", r#""\e[2J\u009b\n""#))]);
    for line in ["run duel.yaml", "check duel.yaml --json", "check \u{1b}[2J"] {
        let (status, stdout, stderr) = desk.run(line);
        assert_eq!(status, 2);
        assert!(!(stdout + &stderr).contains(|letter: char| letter.is_control() && letter != '\n'));
    }
}

#[test]
fn a_closed_pipe_is_no_error() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let desk = Desk::with(&[]);
    let output =
        desk.command("run --ticks 1").stdout(writer).stderr(Stdio::piped()).output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
#[ignore = "needs ../shared"]
fn the_examples_play_as_their_headers_say() {
    let example = |name: &str| {
        let path = format!("{}/../shared/examples/{name}.yaml", env!("CARGO_MANIFEST_DIR"));
        let output = Desk::with(&[]).command("run --json --units").arg(path).output().unwrap();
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
