//! Who gets an answer, and how the commands begin and end.

use std::io::{Read, Write};
use std::net::TcpStream;

use serde_json::json;
use tercio_viewer::Viewer;

use crate::{SCOUT, Served, folder};

const UPGRADE: &str = "Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n\
    Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n";

fn status(server: &str, request: &str, headers: &str) -> u16 {
    let mut stream = TcpStream::connect(server).unwrap();
    stream.write_all(format!("{request} HTTP/1.1\r\n{headers}\r\n").as_bytes()).unwrap();
    let mut start = [0; 12];
    stream.read_exact(&mut start).unwrap();
    str::from_utf8(&start[9..]).unwrap().parse().unwrap()
}

#[test]
fn a_request_needs_the_secret_our_host_and_no_other_origin() {
    let served = Served::start(&folder(), "play standoff.yaml");
    let (host, secret) = (&served.host, &served.secret);
    let port = host.strip_prefix("127.0.0.1:").unwrap();
    let ours = format!("Host: {host}\r\n");
    let from = |origin: &str| format!("{ours}Origin: {origin}\r\n");
    let same = from(&format!("http://{host}"));
    let cases = [
        (200, format!("/{secret}/"), ours.clone()),
        (200, format!("/{secret}/main.js"), same.clone()),
        (200, format!("/{secret}/"), format!("Host: localhost:{port}\r\n")),
        (303, format!("/{secret}"), ours.clone()),
        (101, format!("/{secret}/socket"), format!("{same}{UPGRADE}")),
        (403, "/".into(), ours.clone()),
        (403, "/main.js".into(), ours.clone()),
        (403, format!("/{}/", &secret[1..]), ours.clone()),
        (403, format!("/{}/socket", "0".repeat(32)), format!("{same}{UPGRADE}")),
        (403, format!("/{secret}/"), String::new()),
        (403, format!("/{secret}/"), format!("Host: rebound.invalid:{port}\r\n")),
        (403, format!("/{secret}/"), from("null")),
        (403, format!("/{secret}/socket"), from("http://elsewhere.invalid") + UPGRADE),
        (403, format!("/{secret}/socket"), from("http://127.0.0.1") + UPGRADE),
        (403, format!("/{secret}/socket"), format!("{ours}{UPGRADE}")),
    ];
    for (expected, path, headers) in cases {
        assert_eq!(status(host, &format!("GET {path}"), &headers), expected, "{path}\n{headers}");
    }
    assert_eq!(status(host, &format!("POST /{secret}/"), &ours), 400);
}

#[test]
fn no_file_is_served_from_the_disk() {
    let folder = folder();
    let file = folder.path("private.js");
    std::fs::write(&file, "private").unwrap();
    let served = Served::start(&folder, "play standoff.yaml");
    for name in
        ["private.js", "./private.js", "../private.js", "%2e/private.js", file.to_str().unwrap()]
    {
        let request = format!("GET /{}/{name}", served.secret);
        assert_eq!(status(&served.host, &request, &format!("Host: {}\r\n", served.host)), 404);
    }
}

#[test]
fn every_server_has_its_own_secret_and_a_browser_gets_an_address_that_works_once() {
    let [viewer, other] = [(); 2].map(|()| Viewer::bind(0).unwrap());
    let part = |address: String, at| address.split('/').nth(at).unwrap().to_owned();
    assert_ne!(part(viewer.address(), 3), part(other.address(), 3));
    let (host, ticket) = (part(viewer.address(), 2), part(viewer.one_time_address(), 3));
    assert!(!viewer.address().contains(&ticket));
    let visit = || status(&host, &format!("GET /{ticket}"), &format!("Host: {host}\r\n"));
    assert_eq!([visit(), visit()], [303, 403]);
}

#[test]
fn a_match_that_is_left_is_reported_and_its_replay_verifies() {
    let folder = folder();
    let mut served = Served::start(&folder, "play standoff.yaml --record a.replay");
    let mut page = served.open();
    page.ask(&[json!({"type": "play", "playing": true})]);
    page.until(|panels| panels["tick"].as_u64() > Some(2));
    page.send(json!({"type": "quit"}));
    let (is_fine, report) = served.finish();
    assert!(is_fine && report.starts_with("Undecided at tick"), "{report}");
    assert_eq!(folder.json("verify a.replay")["ok"], true);
}

#[test]
fn a_bad_request_is_answered_and_a_second_page_takes_over() {
    let served = Served::start(&folder(), "play standoff.yaml");
    let mut first = served.open();
    let frame = first.ask(&[
        json!({"type": "seek", "tick": -1}),
        json!({"type": "speed", "speed": 0}),
        json!({"type": "play", "playing": true}),
        json!({"type": "select", "units": [SCOUT, 0, u32::MAX]}),
        json!({"type": "point", "at": [1e38, -1e38], "unit": 7}),
        json!({"type": "choose", "ability": 65535}),
        json!({"type": "decree", "ability": 65535}),
        json!({"type": "cancel", "unit": SCOUT, "ability": 65535, "place": 65535}),
        json!({"type": "speed", "speed": 1e30}),
    ]);
    assert!(frame.panels["messages"][0].as_str().unwrap().contains("bad request"));
    first.until(|panels| panels["tick"].as_u64() > Some(3));
    let _second = served.open();
    assert!(first.read("farewell").1["reason"].as_str().unwrap().contains("another tab"));
}

#[test]
fn bad_arguments_are_named() {
    let folder = folder();
    let served = Served::start(&folder, "play standoff.yaml");
    folder.write("notes.txt", "mine");
    let busy = format!("play standoff.yaml --port {}", served.host.split(':').nth(1).unwrap());
    for (line, cause) in [
        ("view standoff.yaml", "standoff.yaml"),
        ("play standoff.yaml --seat green", "the seats are red, blue"),
        ("play standoff.yaml --bot nobody", "nobody"),
        ("play duel --record notes.txt", "--force"),
        (&busy, "cannot serve the page"),
    ] {
        let (status, _, message) = folder.run(&format!("{line} --no-open"));
        assert!(status == 2 && message.contains(cause), "{line}: {message}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn the_browser_is_not_given_the_secret_and_its_absence_is_only_noted() {
    use std::io::{BufRead, BufReader};
    use std::os::unix::fs::PermissionsExt;
    use std::process::Stdio;

    let folder = folder();
    let first_note = || {
        let mut command = folder.command("play standoff.yaml --json");
        let mut child = command
            .env_clear()
            .env("PATH", folder.path("."))
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let line = BufReader::new(child.stderr.take().unwrap()).lines().next();
        let _ = (child.kill(), child.wait());
        line.unwrap().unwrap()
    };
    assert!(first_note().contains("no browser could be started"));

    let (opener, opened) = (folder.path("xdg-open"), folder.path("opened"));
    std::fs::write(&opener, "#!/bin/sh\necho \"$1\" > opened\n").unwrap();
    std::fs::set_permissions(&opener, PermissionsExt::from_mode(0o755)).unwrap();
    let address = first_note();
    let given = (0..1000).find_map(|_| {
        std::thread::sleep(std::time::Duration::from_millis(20));
        std::fs::read_to_string(&opened).ok().filter(|text| text.ends_with('\n'))
    });
    let [address, given] =
        [&address, &given.unwrap()].map(|it| it.split('/').map(str::to_owned).collect::<Vec<_>>());
    assert!(address[2] == given[2] && address[3] != given[3].trim());
}

/// A network lobby shows this state for as long as it waits.
#[test]
fn the_counters_are_right_before_the_first_tick() {
    let served = Served::start(&folder(), "play duel");
    let panels = served.open().ask(&[json!({"type": "select", "units": []})]).panels;
    let counters = panels["counters"][0].as_array().unwrap();
    let supply = counters.iter().find(|it| it["name"] == "Supply").unwrap();
    assert_eq!(panels["tick"], 0);
    assert!(supply["limit"].as_f64() > supply["value"].as_f64(), "{supply}");
}
