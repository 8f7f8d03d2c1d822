//! `tercio view` and `tercio play`, as their page meets them. `viewer/tests` has the page itself.

mod desk;
#[expect(dead_code, reason = "the command line's tests use the rest")]
#[path = "../cli/folder.rs"]
mod folder;
mod presentation;
mod secrets;
mod serving;

use std::io::{BufRead, BufReader, Read};
use std::net::TcpStream;
use std::process::{Child, ChildStdout, Stdio};
use std::time::Duration;

use serde_json::{Value, json};
use tungstenite::client::IntoClientRequest;
use tungstenite::{Message, WebSocket};

use crate::folder::Folder;

/// Red's scout sees the picket, and not the reserve.
const STANDOFF: &str = "
Name: Standoff
Packs: [skirmish]
Map: {Width: 64, Height: 16}
Fog: true
Players: [{Name: red}, {Name: blue}]
Placements:
  - {Controller: Soldier, InstanceId: scout, Player: red, Position: [4, 8],
     AttributeOverrides: {SightRange: 12, AttackDamage: 0, MoveSpeed: 0}}
  - {Controller: Soldier, InstanceId: picket, Player: blue, Position: [14, 8], AttributeOverrides: {SightRange: 1}}
  - {Controller: Soldier, InstanceId: reserve, Player: blue, Position: [60, 8]}
";
/// The ids of its units, which follow the two commanders.
const SCOUT: u32 = 1 << 22 | 2;
const PICKET: u32 = SCOUT + 1;
const RESERVE: u32 = SCOUT + 2;

/// A running command, in a folder that has `standoff.yaml`.
struct Served {
    child: Child,
    output: BufReader<ChildStdout>,
    host: String,
    secret: String,
}

struct Page(WebSocket<TcpStream>);

/// A frame's unit ids with their health bars, and its panels.
struct Frame {
    units: Vec<u32>,
    healths: Vec<u8>,
    panels: Value,
}

fn folder() -> Folder {
    Folder::with(&[("standoff.yaml", STANDOFF)])
}

impl Served {
    fn start(folder: &Folder, line: &str) -> Self {
        let mut child =
            folder.command(line).arg("--no-open").stdout(Stdio::piped()).spawn().unwrap();
        let (mut output, mut address) =
            (BufReader::new(child.stdout.take().unwrap()), String::new());
        output.read_line(&mut address).unwrap();
        let parts: Vec<_> = address.split('/').collect();
        Self { child, output, host: parts[2].into(), secret: parts[3].into() }
    }

    fn open(&self) -> Page {
        let address = format!("ws://{}/{}/socket", self.host, self.secret);
        let mut request = address.into_client_request().unwrap();
        request.headers_mut().insert("Origin", format!("http://{}", self.host).parse().unwrap());
        let stream = TcpStream::connect(&self.host).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
        let mut page = Page(tungstenite::client(request, stream).unwrap().0);
        page.read("panels");
        page
    }

    /// Whether it ended well, and what it printed after the address.
    fn finish(&mut self) -> (bool, String) {
        let mut rest = String::new();
        self.output.read_to_string(&mut rest).unwrap();
        (self.child.wait().unwrap().success(), rest)
    }
}

impl Drop for Served {
    fn drop(&mut self) {
        let _ = (self.child.kill(), self.child.wait());
    }
}

impl Page {
    fn send(&mut self, request: Value) {
        self.0.send(Message::text(request.to_string())).unwrap();
    }

    /// The frame that follows these requests.
    fn ask(&mut self, requests: &[Value]) -> Frame {
        requests.iter().for_each(|request| self.send(request.clone()));
        self.send(json!({"type": "ready"}));
        let (rows, panels) = self.read("panels");
        let (units, healths) = rows.into_iter().unzip();
        Frame { units, healths, panels }
    }

    fn until(&mut self, test: impl Fn(&Value) -> bool) -> Frame {
        std::iter::repeat_with(|| self.ask(&[])).take(2000).find(|it| test(&it.panels)).unwrap()
    }

    fn read(&mut self, key: &str) -> (Vec<(u32, u8)>, Value) {
        let mut units = Vec::new();
        loop {
            match self.0.read().unwrap() {
                Message::Binary(bytes) => {
                    let words: Vec<_> =
                        bytes.as_chunks().0.iter().map(|it| u32::from_ne_bytes(*it)).collect();
                    let rows = words[7 + 4 * words[2] as usize..].chunks(3);
                    units =
                        rows.take(words[3] as usize).map(|row| (row[0], row[2] as u8)).collect();
                }
                message => {
                    let mut value: Value =
                        serde_json::from_str(message.to_text().unwrap()).unwrap();
                    if !value[key].is_null() {
                        return (units, value[key].take());
                    }
                }
            }
        }
    }
}
