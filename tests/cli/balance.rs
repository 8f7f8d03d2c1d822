//! `balance`.

use std::fs;
use std::process::Stdio;
use std::time::Duration;

use serde_json::Value;

use crate::{DUEL, Folder};

fn folder() -> Folder {
    let gate =
        |bound| format!("Scenario: duel.yaml\nRuns: 60\nGates: [{{Measure: WinRate, {bound}}}]");
    Folder::with(&[
        ("duel.yaml", DUEL),
        ("passes.yaml", &gate("Min: 50%")),
        ("fails.yaml", &gate("Max: 50%")),
        ("close.yaml", &gate("Min: 99%")),
        ("wrong.yaml", &gate("Mni: 50%")),
    ])
}

#[test]
fn a_bare_scenario_gives_the_fields_that_scripts_rely_on() {
    let report = folder().json("balance duel.yaml --runs 7 --threads 2");
    assert_eq!((&report["runs"], &report["draws"]), (&7.into(), &0.into()));
    let red = &report["players"][0];
    assert_eq!(
        (&red["name"], &red["wins"], &red["win_rate"]),
        (&"red".into(), &7.into(), &1.0.into())
    );
    assert!(red["interval"][0].as_f64().unwrap() < 0.7 && red["interval"][1] == 1.0);
}

#[test]
fn the_exit_status_is_the_verdict() {
    let folder = folder();
    let statuses =
        ["passes", "fails", "wrong", "close"].map(|it| folder.run(&format!("balance {it}.yaml")).0);
    assert_eq!(statuses, [0, 1, 2, 3]);
    assert_eq!(folder.run("check passes.yaml").1, "passes.yaml: ok (1 case to play)\n");
    assert!(folder.run("check wrong.yaml").2.starts_with("wrong.yaml:3:28: unknown key `Mni`"));
}

#[test]
fn reports_are_written_even_on_failure_and_replace_nothing_unasked() {
    let folder = folder();
    let line = "balance fails.yaml --csv a.csv --html a.html --markdown a.md --junit a.xml";
    assert_eq!(folder.run(line).0, 1);
    for (file, part) in [
        ("a.csv", ",win,red,"),
        ("a.html", "badge fail"),
        ("a.md", "❌ fail"),
        ("a.xml", "<failure"),
    ] {
        assert!(folder.read(file).contains(part), "{file}");
    }
    assert!(folder.run(line).2.contains("--force overwrites it"));
    assert_eq!(folder.run(&format!("{line} --force")).0, 1);
    assert!(folder.run("balance fails.yaml --html fails.yaml --force").2.contains("named twice"));
    assert_eq!(fs::read_dir(folder.path(".")).unwrap().count(), 9);

    let rows = folder.read("a.csv");
    let row: Vec<_> = rows.lines().nth(2).unwrap().split(',').collect();
    folder.json(&format!("balance fails.yaml --game {} --record a.replay", row[0]));
    let verified = folder.json("verify a.replay");
    assert_eq!((&verified["winner"], &verified["hash"]), (&row[6].into(), &row[9].into()));
}

#[test]
#[cfg(unix)]
fn a_run_that_fails_leaves_its_old_reports_as_they_were() {
    let folder = Folder::with(&[("duel.yaml", DUEL), ("old.html", "old"), ("old.md", "old")]);
    let read = |name| folder.read(name);
    std::os::unix::fs::symlink("old.html", folder.path("link.html")).unwrap();
    let line = "balance duel.yaml --runs 2 --html link.html --markdown old.md --force";
    assert_eq!(folder.run(&format!("{line} --merge missing.jsonl")).0, 2);
    assert_eq!([read("old.html"), read("old.md")], ["old", "old"]);
    assert_eq!(folder.run(line).0, 0);
    assert!(read("old.html").starts_with("<!doctype") && read("old.md").starts_with("## "));
}

#[test]
fn shards_merge_and_a_killed_run_resumes() {
    let folder = folder();
    let whole: Value = folder.json("balance duel.yaml --runs 30");
    for shard in 1..=2 {
        folder.json(&format!(
            "balance duel.yaml --runs 30 --shard {shard}/2 --results {shard}.jsonl"
        ));
    }
    assert_eq!(folder.json("balance duel.yaml --runs 30 --merge 2.jsonl 1.jsonl"), whole);

    let mut endless = folder.command("balance duel.yaml --runs 1000000000 --results kept.jsonl");
    let mut endless = endless.stderr(Stdio::null()).spawn().unwrap();
    let saved = || fs::read_to_string(folder.path("kept.jsonl")).unwrap_or_default();
    while saved().lines().count() < 5 && endless.try_wait().unwrap().is_none() {
        std::thread::sleep(Duration::from_millis(5));
    }
    endless.kill().unwrap();
    endless.wait().unwrap();
    assert!(folder.run("balance duel.yaml --runs 20 --results kept.jsonl").2.contains("in files"));
    assert_eq!(folder.json("balance duel.yaml --runs 30 --results kept.jsonl"), whole);
}
