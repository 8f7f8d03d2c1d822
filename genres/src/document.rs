//! The loader's tree and checks, for tools that edit sources or have files of their own, so that
//! their mistakes read like a pack's.

use crate::LoadError;
pub use crate::mistake::At;
use crate::mistake::Log;
pub use crate::schema::{Field, Range, Record, Shape, TagUse, json_schema, may, need};
use crate::schema::{Mentions, Validator, schema_file};
pub use crate::yaml::{NULL, Node, Value};

/// The documents in some YAML or JSON; none if it cannot be read.
pub fn parse(text: &str) -> Vec<Node> {
    crate::yaml::parse(text, At::default(), &mut 0, &mut Log::default()).unwrap_or_default()
}

/// The one document of a file, checked against its keys. Messages call it `noun`.
pub fn check(file: &str, text: &str, record: Record, noun: &str) -> Result<Node, LoadError> {
    let mut log = Log::default();
    let at = log.add_file(file.to_owned());
    let mut documents = crate::yaml::parse(text, at, &mut 0, &mut log).into_iter().flatten();
    let document = documents.next().unwrap_or_else(|| NULL.clone());
    Validator::new(&mut log, &mut Mentions::default()).document(&document, record, noun);
    if let Some(second) = documents.next() {
        log.error(second.at, format!("a {noun} is one document, and here is a second"));
    }
    log.verdict().map(|()| document)
}

/// The message for a name that is not among `known`, which suggests the nearest.
pub fn unknown(kind: &str, name: &str, known: impl IntoIterator<Item: AsRef<str>>) -> String {
    Log::default().unknown(kind, name, known)
}

/// The last part of a document's `$schema`, such as `scene.json`.
pub fn kind(document: &Node) -> Option<&str> {
    schema_file(document)
}

/// Whether a file with these documents is a balance plan.
pub fn is_plan(documents: &[Node]) -> bool {
    const OWN_KEYS: [&str; 8] =
        ["Scenario", "Matchups", "Matrix", "Armies", "Gates", "Sweeps", "Tune", "Runs"];
    let Some(document) = documents.first() else { return false };
    let has_own_key = || document.entries().any(|(key, ..)| OWN_KEYS.contains(&key));
    schema_file(document).map_or_else(has_own_key, |file| file == "balance_plan.json")
}
