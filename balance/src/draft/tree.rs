//! Builds, changes and writes the loader's trees.

use serde::{Serialize, Serializer};
use tercio_genres::document::{At, NULL, Node, Value};

use crate::stats::rounded;

pub fn text(text: impl ToString) -> Node {
    node(Value::Text(text.to_string().into()))
}

pub fn list(items: impl IntoIterator<Item = Node>) -> Node {
    node(Value::List(items.into_iter().collect()))
}

pub fn map<'a>(entries: impl IntoIterator<Item = (&'a str, Node)>) -> Node {
    node(Value::Map(entries.into_iter().map(|(key, value)| (text(key), value)).collect()))
}

pub fn point(point: [f64; 2]) -> Node {
    list(point.map(|coordinate| text(rounded(coordinate))))
}

/// The value under a key, which is added if it is absent.
pub fn entry<'a>(mapping: &'a mut Node, key: &str) -> &'a mut Node {
    if !matches!(mapping.value, Value::Map(_)) {
        *mapping = map([]);
    }
    let Value::Map(entries) = &mut mapping.value else { unreachable!("it was just made one") };
    let place = entries.iter().position(|entry| entry.0.text() == Some(key)).unwrap_or_else(|| {
        entries.push((text(key), NULL.clone()));
        entries.len() - 1
    });
    &mut entries[place].1
}

/// The list under a key, which is added if it is absent.
pub fn items<'a>(mapping: &'a mut Node, key: &str) -> &'a mut Vec<Node> {
    let value = entry(mapping, key);
    if !matches!(value.value, Value::List(_)) {
        *value = list([]);
    }
    let Value::List(items) = &mut value.value else { unreachable!("it was just made one") };
    items
}

/// Follows places in lists and mappings.
pub fn descend<'a>(from: &'a mut Node, route: &[usize]) -> &'a mut Node {
    route.iter().fold(from, |node, &place| match &mut node.value {
        Value::List(items) => &mut items[place],
        Value::Map(entries) => &mut entries[place].1,
        _ => unreachable!("a route is found in the tree that it is followed in"),
    })
}

/// YAML that reads back as these documents. Every scalar is quoted: to the loader it is all text.
pub fn to_text(documents: &[Node]) -> String {
    let json = |node| serde_json::to_string(&Json(node)).expect("keys are text");
    documents.iter().map(|document| format!("---\n{}\n", json(document))).collect()
}

struct Json<'a>(&'a Node);

impl Serialize for Json<'_> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        match &self.0.value {
            Value::Null => to.serialize_unit(),
            Value::Text(text) => to.serialize_str(text),
            Value::List(items) => to.collect_seq(items.iter().map(Json)),
            Value::Map(_) => to.collect_map(self.0.entries().map(|(key, _, it)| (key, Json(it)))),
        }
    }
}

fn node(value: Value) -> Node {
    Node { at: At::default(), value }
}
