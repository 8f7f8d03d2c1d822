//! Finds any number in the sources by a dotted path, and changes it.
//!
//! A path begins with an instance id, a player, a definition or a constant. It goes on with an
//! attribute, or else through keys and the items of lists. An expression is a list of the numbers
//! that are written in it.

use std::ops::Range;
use std::str::FromStr;
use std::sync::{Arc, OnceLock};

use tercio_genres::document::{self, Node, Value};
use tercio_genres::view::decimal;
use tercio_genres::{Game, Scenario};
use tercio_sim::Fx;
use tercio_sim::rules::{AttributeId, Blueprint, Id};

use super::{Address, Draft, name_of, tree};
use crate::stats::rounded;

const CONTROLLER: &str = "gameplay_controller.json";
/// The keys by which a path can pick an item of a list.
const LABELS: [&str; 5] = ["Name", "InstanceId", "Attribute", "Type", "EffectClass"];

/// A number, or a percentage of another.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Amount {
    Exactly(f64),
    Percent(f64),
}

/// A change that has been made.
#[derive(Clone)]
pub(super) struct Setting {
    path: String,
    amount: Amount,
    original: f64,
}

/// A number that was found, and how to change it.
struct Spot {
    document: Address,
    route: Vec<usize>,
    value: f64,
    edit: Edit,
}

enum Edit {
    /// These bytes of a scalar.
    Written(Range<usize>),
    /// Add to the `AttributeOverrides` of a placement or a player.
    Override(String),
    /// Add to a controller's `AttributeSets`.
    Base { set: String, attribute: String },
}

impl Amount {
    pub fn of(self, whole: f64) -> f64 {
        rounded(match self {
            Self::Exactly(number) => number,
            Self::Percent(percent) => whole * percent / 100.0,
        })
    }
}

impl FromStr for Amount {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let percent = text.trim().strip_suffix('%');
        if text.trim().starts_with('+') || percent.is_some_and(|it| it.starts_with('-')) {
            return Err(format!(
                "`{text:.60}` reads like a change; give the new value, as in 12, or 120% for a fifth more"
            ));
        }
        let number = percent.unwrap_or(text).trim().parse().map(decimal);
        let amount = number.map(if percent.is_some() { Self::Percent } else { Self::Exactly });
        amount.map_err(|_| format!("`{text:.60}` is not a number such as 1.5, or a percentage"))
    }
}

impl Draft {
    /// What a percentage at this path is of: the number there before it was first set.
    pub fn number(&self, game: &Game, path: &str) -> Result<f64, String> {
        Ok(self.original(path).unwrap_or(self.locate(game, path)?.value))
    }

    /// What was at a path that has been set.
    pub fn original(&self, path: &str) -> Option<f64> {
        self.settings.iter().find(|it| it.path == path).map(|it| it.original)
    }

    /// The paths that have been set.
    pub fn set_paths(&self) -> impl Iterator<Item = &String> {
        self.settings.iter().map(|it| &it.path)
    }

    /// The number that a path would have if only the others had been set. It may inherit one.
    pub fn number_without(&self, game: &Game, path: &str) -> Result<f64, String> {
        let files = self.unset.as_ref().unwrap_or(&self.files).clone();
        let (sources, compiled) = (Arc::clone(&self.sources), OnceLock::new());
        let mut draft = Self { sources, files, settings: Vec::new(), unset: None, compiled };
        for other in self.settings.iter().filter(|it| it.path != path) {
            draft.set_number(game, &other.path, other.amount)?;
        }
        draft.number(game, path)
    }

    /// Changes the number at a path, in place of any earlier change to it.
    pub fn set_number(&mut self, game: &Game, path: &str, amount: Amount) -> Result<(), String> {
        let spot = self.locate(game, path)?;
        let original = self.original(path).unwrap_or(spot.value);
        if original == 0.0 && matches!(amount, Amount::Percent(_)) {
            return Err(format!("`{path}` is 0, so a percentage cannot change it; give a number"));
        }
        let value = amount.of(original);
        self.unset.get_or_insert_with(|| self.files.clone());
        self.settings.push(Setting { path: path.to_owned(), amount, original });
        let node = tree::descend(self.document_mut(spot.document), &spot.route);
        match spot.edit {
            Edit::Written(bytes) => {
                let mut text = node.string();
                let is_part = bytes.len() < text.len() && value < 0.0;
                text.replace_range(
                    bytes,
                    &if is_part { format!("({value})") } else { value.to_string() },
                );
                *node = tree::text(text);
            }
            Edit::Override(attribute) => {
                *tree::entry(tree::entry(node, "AttributeOverrides"), &attribute) =
                    tree::text(value);
            }
            Edit::Base { set, attribute } => {
                let base =
                    tree::map([("Name", tree::text(attribute)), ("BaseValue", tree::text(value))]);
                let values =
                    tree::map([("Name", tree::text(set)), ("Attributes", tree::list([base]))]);
                tree::items(node, "AttributeSets").push(values);
            }
        }
        Ok(())
    }

    fn locate(&self, game: &Game, path: &str) -> Result<Spot, String> {
        let path = path.trim().replace('[', ".").replace(']', "");
        let (heads, mut complaint, mut tried) = (self.heads(), None, Vec::new());
        for head in &heads {
            let Some(rest) = after(&path, head.name) else { continue };
            // A definition that a later one replaces has no say.
            let identity = (head.name, document::kind(self.document(head.document)));
            if tried.contains(&identity) {
                continue;
            }
            tried.push(identity);
            match self.follow(game, head, rest) {
                Ok(spot) => return Ok(spot),
                Err(message) => _ = complaint.get_or_insert(message),
            }
        }
        let first = path.split('.').next().unwrap_or_default();
        let names = heads.iter().map(|head| head.name);
        let cause = complaint.unwrap_or_else(|| {
            document::unknown("definition, constant or instance id", first, names)
        });
        Err(format!("there is no number at `{path:.200}`: {cause}"))
    }

    /// All that a path can begin with, in order of preference.
    fn heads(&self) -> Vec<Head<'_>> {
        let mut heads = Vec::new();
        let mut within = |document: Address, key: &str| {
            let mut entries = self.document(document).entries().enumerate();
            let Some((place, (_, _, holder))) = entries.find(|it| it.1.0 == key) else { return };
            for (inner, (labels, node)) in children(holder).into_iter().enumerate() {
                let name = labels.into_iter().next();
                heads.extend(name.map(|name| Head {
                    name,
                    node,
                    document,
                    route: vec![place, inner],
                }));
            }
        };
        within(self.scene_address(), "Placements");
        within(self.scene_address(), "Players");
        for (address, _) in self.documents() {
            within(address, "Constants");
            within(address, "UnitDefaults");
        }
        heads.extend(self.documents().filter_map(|(document, node)| {
            Some(Head { name: name_of(node)?, node, document, route: Vec::new() })
        }));
        heads
    }

    fn follow(&self, game: &Game, head: &Head, path: &str) -> Result<Spot, String> {
        let (document, mut route) = (head.document, head.route.clone());
        let is_placed = document == self.scene_address() && !route.is_empty();
        let is_controller = document::kind(head.node) == Some(CONTROLLER);
        let is_written = head.node.entries().any(|(key, ..)| after(path, key).is_some());
        if is_written || path.is_empty() || !is_placed && !is_controller {
            let (value, bytes) = walk(head.node, path, &mut route)?;
            return Ok(Spot { document, route, value, edit: Edit::Written(bytes) });
        }
        let scenario = self.compile(game).map_err(|error| error.to_string())?;
        let (setup, attribute) = (scenario.rules.setup(), path.to_owned());
        let (blueprint, edit) = if is_controller {
            let kind =
                scenario.rules.names().controllers.id(head.name).map_err(|it| it.to_string())?;
            let set = self.any_set(head.node).ok_or("the controller has no attribute set")?;
            (kind.into(), Edit::Base { set, attribute })
        } else if head.node["Controller"].is_null() {
            (setup.players[route[1]].commander.clone(), Edit::Override(attribute))
        } else {
            (setup.placements[route[1]].blueprint.clone(), Edit::Override(attribute))
        };
        Ok(Spot { document, route, value: base_value(&scenario, &blueprint, path)?, edit })
    }

    /// A set that a controller has. Naming it again changes only the values that are given.
    fn any_set(&self, controller: &Node) -> Option<String> {
        let own = controller["AttributeSets"].items().first().map(|set| set["Name"].string());
        let mut parents = controller["Extends"].items().iter();
        own.or_else(|| {
            parents.find_map(|it| self.any_set(self.document(self.find(CONTROLLER, it.text()?)?)))
        })
    }
}

struct Head<'a> {
    name: &'a str,
    node: &'a Node,
    document: Address,
    route: Vec<usize>,
}

fn base_value(scenario: &Scenario, blueprint: &Blueprint, attribute: &str) -> Result<f64, String> {
    let own = &scenario.rules.definitions().controllers[blueprint.controller.index()].attributes;
    let name = |&(id, _): &(AttributeId, Fx)| scenario.rules.names().attributes.name(id);
    let found = blueprint.overrides.iter().chain(own).find(|entry| name(entry) == attribute);
    let unknown = || document::unknown("attribute", attribute, own.iter().map(name));
    found.map(|&(_, value)| decimal(value)).ok_or_else(unknown)
}

/// Follows a path to a written number, and gives its value and its bytes in the last scalar.
fn walk(node: &Node, path: &str, route: &mut Vec<usize>) -> Result<(f64, Range<usize>), String> {
    if let Some(text) = node.text() {
        return pick_literal(text, path);
    }
    let children = children(node);
    let labels = || children.iter().flat_map(|(labels, _)| labels.iter().copied());
    let (step, rest) = path.split_once('.').unwrap_or((path, ""));
    let by_number = step.parse().ok().filter(|&it: &usize| it < node.items().len());
    // Keys can hold dots, as tags do.
    let label = labels().filter(|label| after(path, label).is_some()).max_by_key(|it| it.len());
    let (place, rest) = match (label, by_number) {
        (Some(label), _) => {
            let mut places = (0..children.len()).filter(|&it| children[it].0.contains(&label));
            let (Some(place), None) = (places.next(), places.next()) else {
                return Err(format!("several items are `{label}`; pick one by its number, from 0"));
            };
            (place, after(path, label).unwrap_or_default())
        }
        (None, Some(place)) => (place, rest),
        (None, None) if path.is_empty() => {
            let numbers = (0..node.items().len()).map(|place| place.to_string());
            let steps: Vec<_> = labels().map(str::to_owned).chain(numbers).take(20).collect();
            return Err(format!("the path must go on, with one of {}", steps.join(", ")));
        }
        (None, None) => return Err(document::unknown("key or item", step, labels())),
    };
    route.push(place);
    walk(children[place].1, rest, route)
}

/// Each value in a mapping or a list, with what a path can call it.
fn children(node: &Node) -> Vec<(Vec<&str>, &Node)> {
    match &node.value {
        Value::List(items) => items
            .iter()
            .map(|it| (LABELS.iter().filter_map(|key| it[*key].text()).collect(), it))
            .collect(),
        _ => node.entries().map(|(key, _, value)| (vec![key], value)).collect(),
    }
}

fn pick_literal(text: &str, path: &str) -> Result<(f64, Range<usize>), String> {
    let read =
        |bytes: Range<usize>| Some((decimal(text[bytes.clone()].trim().parse().ok()?), bytes));
    let is_apart = |letter: char| !letter.is_alphanumeric() && !"._$".contains(letter);
    let (mut literals, mut start) = (Vec::new(), 0);
    for word in text.split_inclusive(is_apart) {
        literals.extend(read(start..start + word.trim_end_matches(is_apart).len()));
        start += word.len();
    }
    let literals = read(0..text.len()).map_or(literals, |whole| vec![whole]);
    let place = if path.is_empty() && literals.len() == 1 { Some(0) } else { path.parse().ok() };
    place.and_then(|place| literals.get(place).cloned()).ok_or_else(|| match literals.len() {
        0 => format!("`{text:.200}` has no number in it"),
        1 => format!("the path goes on past the number in `{text:.200}`"),
        count => {
            format!("`{text:.200}` has {count} numbers; end the path with .0 to .{}", count - 1)
        }
    })
}

/// What follows a whole step at the start of a path.
fn after<'a>(path: &'a str, step: &str) -> Option<&'a str> {
    let rest = path.strip_prefix(step)?;
    if rest.is_empty() { Some(rest) } else { rest.strip_prefix('.') }
}
