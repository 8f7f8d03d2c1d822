//! YAML and JSON as a tree that remembers where each value stood.
//!
//! Scalars stay text, so decimals never pass through floats and `No` is a fine name. The readers
//! on [`Node`] never fail: the schema has reported any value of the wrong shape, and reading it
//! as absent lets a load go on to find the other mistakes.

use std::ops::Index;

use granit_parser::{Event, Marker, Parser, ScalarStyle, StrInput};
use hashbrown::{HashMap, HashSet};
use tercio_sim::{Fx, Vec2};

use crate::limits::{MAX_DEPTH, MAX_VALUES};
use crate::mistake::{At, Log, brief};

/// A value, and where it stood.
#[derive(Clone, Debug)]
pub struct Node {
    /// Where it stood. An alias has the place of its anchor.
    pub at: At,
    /// What it holds.
    pub value: Value,
}

/// What a [`Node`] holds.
#[derive(Clone, Debug)]
pub enum Value {
    /// Nothing.
    Null,
    /// Any scalar, as written.
    Text(Box<str>),
    /// A list.
    List(Vec<Node>),
    /// Keys and values, in their written order.
    Map(Vec<(Node, Node)>),
}

/// What is under a key that is absent.
pub static NULL: Node = Node { at: At { file: 0, line: 0, column: 0 }, value: Value::Null };

/// The documents of a file, or `None` if it cannot be read. `spent` counts values across files.
pub(crate) fn parse(text: &str, file: At, spent: &mut usize, log: &mut Log) -> Option<Vec<Node>> {
    let parser = Parser::new_from_str(text.trim_start_matches('\u{feff}'));
    let mut reader = Reader { parser, file, spent, log, anchors: HashMap::new() };
    let documents = reader.documents().map_err(|(at, message)| log.error(at, message)).ok();
    // Text pasted from a web page has these, and the parser's complaint does not show them.
    let is_pasted = |line: &&str| {
        line.contains(":\u{a0}") || line.trim_start_matches([' ', '-']).starts_with('\u{a0}')
    };
    if documents.is_none()
        && let Some((_, line)) = text.lines().zip(1..).find(|(line, _)| is_pasted(line))
    {
        log.error(
            At { line, column: 1, ..file },
            "this line has a no-break space; YAML needs a plain one",
        );
    }
    documents
}

impl Node {
    /// Whether it is null or absent.
    pub fn is_null(&self) -> bool {
        matches!(self.value, Value::Null)
    }

    /// Itself, unless it is null or absent.
    pub fn given(&self) -> Option<&Self> {
        (!self.is_null()).then_some(self)
    }

    /// Its text, if it is a scalar.
    pub fn text(&self) -> Option<&str> {
        if let Value::Text(text) = &self.value { Some(text) } else { None }
    }

    /// Its text, or else an empty one.
    pub fn string(&self) -> String {
        self.text().unwrap_or_default().to_owned()
    }

    /// The decimal that it spells.
    pub fn number(&self) -> Option<Fx> {
        self.text()?.trim().parse().ok()
    }

    /// The whole number that it spells, if that fits.
    pub fn whole<T: TryFrom<i128>>(&self) -> Option<T> {
        let text = self.text()?.trim();
        let (digits, fraction) = text.split_once('.').unwrap_or((text, ""));
        let whole = digits.parse::<i128>().ok().filter(|_| fraction.bytes().all(|b| b == b'0'));
        whole?.try_into().ok()
    }

    /// The truth value that it spells.
    pub fn flag(&self) -> Option<bool> {
        match self.text()?.to_ascii_lowercase().as_str() {
            "true" | "yes" | "on" => Some(true),
            "false" | "no" | "off" => Some(false),
            _ => None,
        }
    }

    /// The first two coordinates.
    pub fn point(&self) -> Option<Vec2> {
        let [x, y, ..] = self.items() else { return None };
        Some(Vec2::new(x.number()?, y.number()?))
    }

    /// A list's items. Text stands for a list of one.
    pub fn items(&self) -> &[Self] {
        match &self.value {
            Value::List(items) => items,
            Value::Text(_) => std::slice::from_ref(self),
            Value::Null | Value::Map(_) => &[],
        }
    }

    /// A mapping's keys, as text and as nodes, with their values.
    pub fn entries(&self) -> impl Iterator<Item = (&str, &Self, &Self)> + Clone {
        let entries = if let Value::Map(entries) = &self.value { &entries[..] } else { &[] };
        entries.iter().map(|(key, value)| (key.text().unwrap_or_default(), key, value))
    }
}

/// The value under a key, or null.
impl Index<&str> for Node {
    type Output = Self;

    fn index(&self, key: &str) -> &Self {
        self.entries().find(|entry| entry.0 == key).map_or(&NULL, |entry| entry.2)
    }
}

type Fatal = (At, String);

struct Reader<'a> {
    parser: Parser<'a, StrInput<'a>>,
    file: At,
    spent: &'a mut usize,
    log: &'a mut Log,
    anchors: HashMap<usize, Node>,
}

impl<'a> Reader<'a> {
    fn documents(&mut self) -> Result<Vec<Node>, Fatal> {
        let mut documents = Vec::new();
        loop {
            match self.next()? {
                (Event::StreamEnd { .. }, _) => return Ok(documents),
                (Event::DocumentStart { .. }, _) => {
                    documents.extend(self.node(0)?.filter(|document| !document.is_null()));
                }
                _ => {}
            }
        }
    }

    fn next(&mut self) -> Result<(Event<'a>, At), Fatal> {
        let file = self.file;
        let at =
            |mark: &Marker| At { line: mark.line() as u32, column: mark.col() as u32 + 1, ..file };
        match self.parser.next_event() {
            Some(Ok((event, span))) => Ok((event, at(&span.start))),
            Some(Err(error)) => Err((at(error.marker()), format!("bad YAML: {}", error.info()))),
            None => Err((file, "bad YAML: the file ends too soon".into())),
        }
    }

    /// The next value, or `None` at the end of a list or mapping.
    fn node(&mut self, depth: usize) -> Result<Option<Node>, Fatal> {
        let (event, at) = self.next()?;
        let (value, anchor, tag) = match event {
            Event::Alias { anchor_id, .. } => {
                let anchored = self.anchors.get(&anchor_id);
                let anchored =
                    anchored.ok_or((at, "an alias cannot be inside its anchor".into()))?;
                return copy(anchored, depth, self.spent, at).map(Some);
            }
            Event::Scalar { value, style, anchor_id, tag, .. } => {
                charge(value.len(), depth, self.spent, at)?;
                let is_null = matches!(&*value, "" | "~" | "null" | "Null" | "NULL");
                let is_null = is_null && matches!(style, ScalarStyle::Plain { .. });
                (if is_null { Value::Null } else { Value::Text(value.into()) }, anchor_id, tag)
            }
            Event::SequenceStart { anchor_id, tag, .. } => {
                charge(0, depth, self.spent, at)?;
                let items = std::iter::from_fn(|| self.node(depth + 1).transpose());
                (Value::List(items.collect::<Result<_, _>>()?), anchor_id, tag)
            }
            Event::MappingStart { anchor_id, tag, .. } => {
                charge(0, depth, self.spent, at)?;
                (Value::Map(self.mapping(depth + 1)?), anchor_id, tag)
            }
            _ => return Ok(None),
        };
        if tag.is_some_and(|tag| !tag.is_yaml_core_schema()) {
            return Err((
                at,
                "YAML reads a leading `!` as a type tag; quote it, or write `not`".into(),
            ));
        }
        let node = Node { at, value };
        if anchor != 0 {
            self.anchors.insert(anchor, copy(&node, depth, self.spent, at)?);
        }
        Ok(Some(node))
    }

    fn mapping(&mut self, depth: usize) -> Result<Vec<(Node, Node)>, Fatal> {
        let (mut entries, mut merged) = (Vec::new(), Vec::new());
        while let Some(key) = self.node(depth)? {
            let value = self.node(depth)?.unwrap_or_else(|| NULL.clone());
            match (key.text(), value.value) {
                (None, _) => self.log.error(key.at, "a key must be text"),
                (Some("<<"), Value::List(mappings)) => merged.extend(mappings),
                (Some("<<"), mapping) => merged.push(Node { at: key.at, value: mapping }),
                (_, Value::Null) => entries.push((key.clone(), Node { value: Value::Null, ..key })),
                (_, other) => entries.push((key, Node { at: value.at, value: other })),
            }
        }
        let written = entries.len();
        for mapping in merged {
            match mapping.value {
                Value::Map(more) => entries.extend(more),
                _ => self.log.error(mapping.at, "`<<` merges a mapping or a list of mappings"),
            }
        }

        let mut seen = HashSet::with_capacity(entries.len());
        let is_first: Vec<bool> = entries.iter().map(|(key, _)| seen.insert(key.text())).collect();
        drop(seen);
        for ((key, _), _) in entries[..written].iter().zip(&is_first).filter(|entry| !entry.1) {
            self.log.error(key.at, format!("the key `{}` is given twice", brief(&key.string())));
        }
        let mut is_first = is_first.into_iter();
        entries.retain(|_| is_first.next() == Some(true));
        Ok(entries)
    }
}

/// Clones for an anchor or an alias, once the whole copy is known to be within the limits.
fn copy(node: &Node, depth: usize, spent: &mut usize, at: At) -> Result<Node, Fatal> {
    fn charge_all(node: &Node, depth: usize, spent: &mut usize, at: At) -> Result<(), Fatal> {
        charge(node.text().map_or(0, str::len), depth, spent, at)?;
        let mut within = |inner| charge_all(inner, depth + 1, spent, at);
        match &node.value {
            Value::List(items) => items.iter().try_for_each(within),
            _ => node.entries().try_for_each(|(_, key, value)| within(key).and(within(value))),
        }
    }
    charge_all(node, depth, spent, at).map(|()| node.clone())
}

fn charge(bytes: usize, depth: usize, spent: &mut usize, at: At) -> Result<(), Fatal> {
    *spent += 1 + bytes / 64;
    if depth > MAX_DEPTH {
        Err((at, format!("values nest more than {MAX_DEPTH} deep")))
    } else if *spent > MAX_VALUES {
        Err((at, format!("the files hold more than {MAX_VALUES} values, with aliases expanded")))
    } else {
        Ok(())
    }
}
