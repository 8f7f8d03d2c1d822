//! `host` and `join`, as separate processes on loopback.

use std::fs;
use std::process::{Child, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use serde_json::Value;
use tercio_replay::Replay;

use crate::Folder;

const MELEE: &str = "
Name: Melee
Packs: [skirmish]
TickRate: 60
Victory: None
Map: {Width: 32, Height: 32}
Players: [{Name: red}, {Name: blue}, {Name: green}]
Placements:
  - {Controller: Soldier, InstanceId: reds, Player: red, Position: [10, 16], Count: 4, Jitter: 0.1}
  - {Controller: Soldier, Player: blue, Position: [22, 16], Count: 4}
  - {Controller: Soldier, Player: green, Position: [16, 24], Count: 4}
Commands:
  - {Tick: 30, Player: red, Units: [reds], Ability: Ability.Movement.AttackMove, Target: [22, 16]}
";

/// Killed when it is dropped.
struct Process(Child);

impl Folder {
    fn spawn(&self, line: &str) -> Process {
        let mut command = self.command(&format!("{line} --json"));
        Process(command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap())
    }

    fn tickets(&self, file: &str) -> Vec<String> {
        let text = wait_for(|| fs::read_to_string(self.path(file)).ok());
        text.lines().map(String::from).collect()
    }

    fn wait_for_tick(&self, file: &str, tick: u32) {
        wait_for(|| Replay::open(self.path(file)).ok().filter(|it| *it.ticks().end() >= tick));
    }

    /// The last hash of a recording that verifies.
    fn verified(&self, file: &str) -> Value {
        let (status, stdout, stderr) = self.run(&format!("verify {file} --json"));
        assert_eq!(status, 0, "{file}: {stdout}{stderr}");
        serde_json::from_str::<Value>(&stdout).unwrap()["hash"].clone()
    }
}

impl Process {
    /// The report, and standard error.
    fn end(mut self, status: i32) -> (Value, String) {
        let ended = wait_for(|| self.0.try_wait().unwrap());
        let stdout = std::io::read_to_string(self.0.stdout.take().unwrap()).unwrap();
        let stderr = std::io::read_to_string(self.0.stderr.take().unwrap()).unwrap();
        assert_eq!(ended.code(), Some(status), "{stderr}");
        (serde_json::from_str(&stdout).unwrap(), stderr)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

fn wait_for<T>(mut look: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        match look() {
            Some(found) => return found,
            None => assert!(start.elapsed() < Duration::from_secs(120)),
        }
        sleep(Duration::from_millis(20));
    }
}

#[test]
fn a_killed_guest_rejoins_and_all_end_on_the_offline_hash() {
    let folder = Folder::with(&[("melee.yaml", MELEE)]);
    let host = folder.spawn(
        "host melee.yaml --seat red --spectators 1 --ticks 360 --tickets tickets --record red",
    );
    let tickets = folder.tickets("tickets");
    assert_eq!(tickets.len(), 3);
    let blue = folder.spawn(&format!("join {} --record blue", tickets[0]));
    let green = folder.spawn(&format!("join {} --record killed", tickets[1]));
    folder.wait_for_tick("killed", 20);
    drop(green);
    let green = folder.spawn(&format!("join {} --record green", tickets[1]));
    let spectator = folder.spawn(&format!("join {} --record spectator", tickets[2]));

    let hash = folder.json("run melee.yaml --ticks 360")["hash"].clone();
    for (name, process) in
        [("red", host), ("blue", blue), ("green", green), ("spectator", spectator)]
    {
        let (report, _) = process.end(0);
        assert_eq!((&report["hash"], report["ticks"].as_u64()), (&hash, Some(360)));
        assert_eq!(report["seat"].as_str().unwrap_or("spectator"), name);
        assert_eq!(folder.verified(name), hash);
    }
    assert_ne!(folder.verified("killed"), hash);
}

#[test]
fn a_match_whose_host_was_killed_resumes_from_a_guests_recording() {
    // A guest takes a bot's seat, and must get it back.
    let botted = MELEE.replace("{Name: green}", "{Name: green, Bot: rush}");
    let folder = Folder::with(&[("melee.yaml", MELEE), ("botted.yaml", &botted)]);
    let join = |tickets: &str, names: &[&str]| -> Vec<_> {
        let tickets = folder.tickets(tickets);
        tickets
            .iter()
            .zip(names)
            .map(|(ticket, name)| folder.spawn(&format!("join {ticket} --record {name}")))
            .collect()
    };
    let host =
        folder.spawn("host botted.yaml --open green --timeout 2 --tickets first --record host");
    let guests = join("first", &["red", "blue", "green"]);
    folder.wait_for_tick("blue", 40);
    drop(host);
    for guest in guests {
        let (report, stderr) = guest.end(3);
        assert!(report["finished"] == false && stderr.contains("did not finish here"), "{stderr}");
    }
    ["host", "red", "blue", "green"].into_iter().for_each(|name| _ = folder.verified(name));

    let last = Replay::open(folder.path("blue")).unwrap().ticks().end() + 30;
    let hash = folder.json(&format!("run melee.yaml --ticks {last}"))["hash"].clone();
    for (round, from) in [("a", ""), ("b", " --from-tick 25")] {
        let host = folder.spawn(&format!("host --resume blue{from} --seat blue --ticks {last} --tickets {round} --record {round}0"));
        let names = [0, 1, 2].map(|number| format!("{round}{number}"));
        let guests = join(round, &[&names[1], &names[2]]);
        assert_eq!(guests.len(), 2);
        for (name, process) in names.iter().zip([host].into_iter().chain(guests)) {
            assert_eq!(process.end(0).0["hash"], hash);
            assert_eq!(folder.verified(name), hash);
        }
    }
}

#[test]
fn seats_that_change_in_a_resumed_match_stay_changed_in_the_next() {
    let botted = MELEE.replace("{Name: green}", "{Name: green, Bot: rush}");
    let folder = Folder::with(&[("botted.yaml", &botted)]);
    folder.json("run botted.yaml --ticks 5 --record first");
    folder.spawn("host --resume first --seat green --fill red=turtle --fill blue=macro --ticks 10 --record second").end(0);
    // A seat that was open again would wait for its guest.
    folder.spawn("host --resume second --seat green --ticks 15 --record third").end(0);
    let players = folder.json("inspect third")["players"].clone();
    assert_eq!(
        [0, 1, 2].map(|seat| players[seat]["bot"].as_str()),
        [Some("turtle"), Some("macro"), None]
    );
}

#[test]
fn bad_hosting_and_joining_say_what_is_wrong_and_lose_nothing() {
    let folder = Folder::with(&[("melee.yaml", MELEE), ("notes.txt", "mine")]);
    let _host = folder.spawn("host melee.yaml --tickets tickets");
    let ticket = folder.tickets("tickets").remove(0);
    folder.write("one", &format!("{ticket}\r\n"));
    let wrong = format!("{}{}", &ticket[..ticket.len() - 32], "0".repeat(32));
    for (line, told) in [
        (format!("join {wrong} --record unborn"), "the ticket is not one of this match"),
        (format!("join {}", &ticket[..60]), "not a whole ticket"),
        (format!("join {ticket} --bot nobody"), "nobody"),
        ("join tickets".into(), "these are 3 tickets"),
        ("join one --bot nobody".into(), "nobody"),
        ("host melee.yaml --port 7777".into(), "--play"),
        (format!("join {ticket} --record notes.txt"), "--force overwrites it"),
        ("host melee.yaml --tickets notes.txt".into(), "is not tickets"),
        (format!("join {wrong} --record notes.txt --force"), "the ticket is not one"),
        ("join one --record one --force".into(), "named twice"),
        ("host melee.yaml --tickets a/b --record notes.txt --force".into(), "no such folder"),
        ("host melee.yaml --seat pink".into(), "the seats are red, blue, green"),
        ("host melee.yaml --seat red --open red".into(), "given twice"),
        ("host melee.yaml --fill red=nobody".into(), "nobody"),
        ("host melee.yaml --advertise a/b".into(), "not a HOST or HOST:PORT"),
        ("host --resume notes.txt".into(), "not a replay"),
        ("host --resume notes.txt --record notes.txt --force".into(), "named twice"),
    ] {
        let (status, _, stderr) = folder.run(&line);
        assert!(status == 2 && stderr.contains(told), "{line}: {stderr}");
    }
    assert_eq!(folder.read("notes.txt"), "mine");
    assert!(!folder.path("unborn").exists());
}
