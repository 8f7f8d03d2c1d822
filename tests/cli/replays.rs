//! Recording, `verify`, `inspect`, `diff` and `selftest`.

#[path = "../../examples/desync_hunt/game.rs"]
mod desync_hunt;

use std::fs;
use std::sync::Arc;
use std::time::Duration;

use serde_json::Value;
use tercio_replay::{Bundle, Driver, Header, Overwrite, Recorder, Replay, SavedState, SelfTest};
use tercio_sim::{Sim, Vec2};

use crate::{DUEL, Folder};

impl Folder {
    fn with_replay() -> Self {
        let folder = Self::with(&[("duel.yaml", DUEL)]);
        folder.json("run duel.yaml --ticks 60 --record good.replay");
        folder
    }

    /// Records the duel as a machine would on which the blue unit jumps at tick 20.
    fn record_faulty(&self, name: &str, engine_version: u32) {
        let scenario = tercio::Game::default().load(self.path("duel.yaml")).unwrap();
        let (mut sim, mut driver) =
            (Sim::new(Arc::clone(&scenario.rules), 0), Driver::new(&scenario));
        let mut header = Header::new(&scenario, &sim);
        header.metadata.behaviour.engine = engine_version;
        let mut recorder =
            Recorder::create(self.path(name), Overwrite::Never, header, &mut sim).unwrap();
        while sim.tick() < 30 {
            let commands = driver.step(&mut sim);
            if sim.tick() == 20 {
                sim.edit(|world| {
                    world.set_position(scenario.instance("blue")[0], Vec2::new(30, 2))
                });
            }
            recorder.record(commands, &mut sim);
        }
        recorder.finish(&mut sim).unwrap();
    }
}

#[test]
fn a_replay_needs_no_other_file_and_gives_the_runs_result() {
    let folder = Folder::with(&[("duel.yaml", DUEL)]);
    let run = folder.json("run duel.yaml --seed 5 --record duel.replay --units");
    let early = folder.json("run duel.yaml --seed 5 --ticks 33 --units");
    fs::remove_file(folder.path("duel.yaml")).unwrap();
    for (line, expected) in [("verify", &run), ("inspect", &run), ("inspect --tick 33", &early)] {
        let shown = folder.json(&format!("{line} duel.replay --units"));
        for key in ["ticks", "hash", "winner", "players", "units"] {
            assert_eq!(shown[key], expected[key], "{line}: {key}");
        }
    }
    let overview = folder.json("inspect duel.replay --commands");
    assert_eq!((&overview["seed"], &overview["hash"]), (&run["seed"], &run["hash"]));
    assert_eq!(overview["commands"][0]["order"], "red: Ability.Movement.AttackMove at (24, 16)");
}

#[test]
fn a_file_is_overwritten_only_by_force() {
    let folder = Folder::with_replay();
    for line in ["run --ticks 5 --record notes.txt", "inspect good.replay --dump notes.txt"] {
        folder.write("notes.txt", DUEL);
        let (status, stdout, stderr) = folder.run(line);
        assert_eq!((status, &*stdout), (2, ""));
        assert_eq!(stderr, "notes.txt: the file exists already; --force overwrites it\n");
        assert_eq!(folder.read("notes.txt"), DUEL);
        assert_eq!(folder.run(&format!("{line} --force")).0, 0);
    }
}

#[test]
fn not_even_force_writes_over_the_file_that_is_read() {
    let folder = Folder::with_replay();
    std::fs::hard_link(folder.path("good.replay"), folder.path("linked")).unwrap();
    folder.write("heir.yaml", "{Name: Heir, Extends: [duel.yaml]}");
    for line in ["run heir.yaml --record duel.yaml", "balance heir.yaml --csv duel.yaml"] {
        let (status, _, stderr) = folder.run(&format!("{line} --force"));
        assert!(status == 2 && stderr.contains("never overwritten"), "{line}: {stderr}");
    }
    for line in [
        "inspect good.replay --dump ./good.replay",
        "inspect good.replay --dump linked",
        "run duel.yaml --record duel.yaml",
        "play duel.yaml --no-open --record duel.yaml",
        "selftest duel.yaml --bundle duel.yaml",
        "host duel.yaml --tickets duel.yaml",
    ] {
        let (status, _, stderr) = folder.run(&format!("{line} --force"));
        assert!(status == 2 && stderr.contains("named twice"), "{line}: {stderr}");
    }
    assert_eq!(
        folder.json("verify good.replay")["hash"],
        folder.json("run duel.yaml --ticks 60")["hash"]
    );
    assert!(folder.run("run good.replay").2.contains("it is a replay, not a scenario"));
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error_after_the_whole_match() {
    let folder = Folder::with(&[("duel.yaml", DUEL)]);
    let (status, stdout, stderr) = folder.run("run duel.yaml --record /dev/full --force --json");
    assert_eq!(status, 2);
    assert_eq!(stderr.matches("No space left").count(), 1, "{stderr}");
    let played: Value = serde_json::from_str(&stdout).unwrap();
    assert_eq!(played["hash"], folder.json("run duel.yaml")["hash"]);
}

#[test]
fn a_killed_run_leaves_a_replay_that_verifies() {
    let folder =
        Folder::with(&[("long.yaml", &format!("{DUEL}Victory: None\nMaxTicks: 1000000000"))]);
    let mut child = folder.command("run long.yaml --record killed.replay").spawn().unwrap();
    while !Replay::open(folder.path("killed.replay")).is_ok_and(|it| *it.ticks().end() > 0) {
        assert!(child.try_wait().unwrap().is_none());
        std::thread::sleep(Duration::from_millis(2));
    }
    child.kill().and_then(|()| child.wait()).unwrap();
    let (status, stdout, _) = folder.run("verify killed.replay");
    assert!(status == 0 && stdout.contains("the recording is cut short after tick"), "{stdout}");
}

#[test]
fn verify_tells_a_desync_from_another_version_and_from_damage() {
    let folder = Folder::with_replay();
    folder.record_faulty("desync.replay", tercio_sim::BEHAVIOUR_VERSION);
    folder.record_faulty("old.replay", 0);
    let mut bytes = fs::read(folder.path("good.replay")).unwrap();
    let middle = bytes.len() * 3 / 4;
    bytes[middle] ^= 1;
    fs::write(folder.path("damaged.replay"), bytes).unwrap();

    let (status, stdout, _) = folder.run("verify desync.replay");
    assert!(status == 1 && stdout.starts_with("desync.replay: DESYNC at tick 20\n"), "{stdout}");
    assert!(stdout.contains("Soldier #5 (blue) position is (24, 16) here and (30, 2) there"));
    let (status, stdout, _) = folder.run("verify old.replay good.replay");
    assert!(status == 3 && stdout.contains("version differs") && !stdout.contains("DESYNC"));
    for line in ["verify", "inspect", "diff good.replay"] {
        let (status, _, stderr) = folder.run(&format!("{line} damaged.replay"));
        assert!(
            status == 2 && stderr.starts_with("damaged.replay: the file is damaged"),
            "{stderr}"
        );
    }

    let (status, stdout, stderr) = folder.run("verify . --json");
    let replays = &serde_json::from_str::<Value>(&stdout).unwrap()["replays"];
    let verdicts: Vec<_> = replays.as_array().unwrap().iter().map(|it| &it["verdict"]).collect();
    assert_eq!(verdicts, ["damaged", "desync", "ok", "other_version"]);
    assert!(status == 2 && stderr.contains("passed over"), "{stderr}");
    assert_eq!(Folder::with(&[]).run("verify .").0, 2);

    let shown = folder.run("inspect old.replay --tick 30 --units").1;
    assert!(shown.contains("blue (blue), alive at [30, 2]"), "{shown}");
}

#[test]
fn diff_takes_replays_saved_states_and_bundles() {
    let folder = Folder::with_replay();
    folder.record_faulty("desync.replay", tercio_sim::BEHAVIOUR_VERSION);
    folder.json("run duel.yaml --ticks 60 --seed 1 --record other.replay");
    let check = |line: &str, status, text: &str| {
        let (found, stdout, stderr) = folder.run(line);
        assert!(
            found == status && (stdout.clone() + &stderr).contains(text),
            "{found} {stdout}{stderr}"
        );
    };
    check("diff good.replay good.replay", 0, "the states agree from tick 0 to tick 60");
    check("diff good.replay other.replay", 1, "the sources differ: the seed is 0 here and 1 there");
    check("diff good.replay desync.replay", 1, "the state parts at tick 20");

    for name in ["good", "other", "desync"] {
        folder.json(&format!("inspect {name}.replay --tick 30 --dump {name}.state"));
    }
    check("diff good.state desync.state", 0, "tick 30: no field differs");
    check("diff good.replay good.state", 0, "tick 30: no field differs");
    check("diff good.state other.state", 1, "tick 30, Movement: Soldier #2 (red) position is (");
    let [here, there] =
        ["good.state", "other.state"].map(|it| SavedState::open(folder.path(it)).unwrap());
    Bundle { here, there: there.state }.save(folder.path("a.desync"), Overwrite::Never).unwrap();
    check("diff a.desync", 1, "    ordered at tick 1, red: Ability.Movement.AttackMove");
    check("diff good.state", 2, "it is a saved state, not a desync bundle");
    check("inspect good.replay --tick 61", 2, "runs from tick 0 to tick 60");
}

#[test]
fn the_self_test_ends_on_the_hash_of_a_plain_run() {
    let folder = Folder::with(&[("duel.yaml", DUEL)]);
    let [tested, run] =
        ["selftest", "run"].map(|it| folder.json(&format!("{it} duel.yaml --ticks 90")));
    assert_eq!((&tested["ok"], &tested["hash"]), (&true.into(), &run["hash"]));
}

#[test]
fn the_self_test_catches_the_examples_bug_as_the_manual_shows_and_passes_its_fix() {
    let game = desync_hunt::game();
    let test = |name| SelfTest::new(&game, &game.load(name).unwrap()).run(|_| {}).unwrap();
    let (report, _) = test("ambush").failure.expect("the planted bug");
    let first = &report.differences[0];
    assert_eq!(first.name, "Health", "{report}");
    assert!(first.written_by.contains(&"Resolve system second_wind".to_owned()), "{report}");
    assert!(test("ambush-fixed").failure.is_none());
}
