//! Checks a document against its table, and notes the tags and inputs that it mentions.

use tercio_sim::Fx;

use super::{Field, Range, Record, Shape, TagUse, fields, task_named, tasks};
use crate::limits::{MAX_EXPRESSION_BYTES, MAX_NAME_BYTES};
use crate::mistake::{At, Log, brief};
use crate::yaml::{Node, Value};

/// No table has half as many keys. Look-ups scan a mapping, so a load must not go on past one.
const MAX_KEYS: usize = 64;

/// What checking notes for the compiler.
#[derive(Default)]
pub(crate) struct Mentions<'a> {
    pub declared_tags: Vec<&'a str>,
    pub given_tags: Vec<(&'a str, At)>,
    pub inputs: Vec<(&'a str, At)>,
    /// Each `$Parameter`, with what its argument must be.
    pub parameters: Vec<(&'a Node, Expected)>,
    /// How many values were checked.
    pub values: usize,
    pub has_overlong_mapping: bool,
}

/// A shape, and the key that asks for it.
#[derive(Clone, Copy)]
pub(crate) struct Expected(Shape, &'static str);

impl Expected {
    const TASKS: Self = Self(super::TASK_LIST, "Tasks");
}

pub(crate) struct Validator<'a, 'b> {
    log: &'b mut Log,
    mentions: &'b mut Mentions<'a>,
    /// Within a task's `Params`, any value can be a `$Parameter`, which is checked once known.
    in_params: bool,
}

/// The name in a value that is just `$Name`.
pub(crate) fn parameter_name(node: &Node) -> Option<&str> {
    let name = node.text()?.strip_prefix('$')?;
    name.chars().all(|letter| letter.is_alphanumeric() || letter == '_').then_some(name)
}

impl<'a, 'b> Validator<'a, 'b> {
    pub fn new(log: &'b mut Log, mentions: &'b mut Mentions<'a>) -> Self {
        Self { log, mentions, in_params: false }
    }

    pub fn document(&mut self, node: &'a Node, record: Record, noun: &str) {
        self.record(node, record, &format!("this {noun}"), &["$schema"]);
    }

    /// Checks what a `$Parameter` turned out to be.
    pub fn argument(&mut self, node: &'a Node, Expected(shape, key): Expected) {
        self.in_params = true;
        self.value(node, &shape, key);
    }

    fn value(&mut self, node: &'a Node, shape: &Shape, key: &'static str) {
        self.mentions.values += 1;
        let is_parameter = parameter_name(node).is_some();
        match (shape, &node.value) {
            (Shape::Any, _) => {}
            (Shape::Task, _) if is_parameter => {
                self.mentions.parameters.push((node, Expected::TASKS))
            }
            _ if is_parameter && self.in_params => {
                self.mentions.parameters.push((node, Expected(*shape, key)));
            }
            (Shape::Either(text, _), Value::Text(_)) => self.value(node, text, key),
            (Shape::Either(_, other), _) => self.value(node, other, key),
            (Shape::List(item), Value::Text(_)) if item.is_text() => self.value(node, item, key),
            (Shape::List(item), Value::List(items)) => self.values(items, item, key),
            (&Shape::Tuple(item, least, most), Value::List(items))
                if (least..=most).contains(&items.len()) =>
            {
                self.values(items, item, key);
            }
            (Shape::Table(keys, values), Value::Map(_)) => {
                for (_, name, value) in node.entries() {
                    self.value(name, keys, key);
                    self.value(value, values, key);
                }
            }
            (Shape::Record(record), Value::Map(_)) => {
                self.record(node, record, &format!("`{key}`"), &[]);
            }
            (Shape::Task, Value::Map(_)) => self.task(node),
            (_, Value::Text(text)) if self.accepts(node, text, shape) => {}
            _ => self.mismatch(node, shape, key),
        }
    }

    fn values(&mut self, items: &'a [Node], shape: &Shape, key: &'static str) {
        items.iter().for_each(|item| self.value(item, shape, key));
    }

    fn accepts(&mut self, node: &Node, text: &'a str, shape: &Shape) -> bool {
        match *shape {
            Shape::Text => true,
            Shape::Expression => text.len() <= MAX_EXPRESSION_BYTES,
            Shape::Name => is_name(text),
            Shape::Input if is_name(text) => {
                self.mentions.inputs.push((text, node.at));
                true
            }
            Shape::Tag(role) if is_tag(text) => {
                match role {
                    TagUse::Declared => self.mentions.declared_tags.push(text),
                    TagUse::Given => self.mentions.given_tags.push((text, node.at)),
                    TagUse::Tested => {}
                }
                true
            }
            Shape::Flag => node.flag().is_some(),
            Shape::Number(range) => node.number().is_some_and(|number| match range {
                Range::Any => true,
                Range::NotNegative => number >= Fx::ZERO,
                Range::Positive => number > Fx::ZERO,
                Range::UpTo(most) => (Fx::ZERO..=most.into()).contains(&number),
            }),
            Shape::Whole(least, most) => {
                node.whole::<i128>().is_some_and(|n| (least..=most).contains(&n))
            }
            Shape::Choice(choices) => choices.contains(&text),
            _ => false,
        }
    }

    fn mismatch(&mut self, node: &Node, shape: &Shape, key: &str) {
        let found = match &node.value {
            Value::Null => "nothing".to_owned(),
            Value::Text(text) => format!("`{}`", brief(text)),
            Value::List(items) => format!("a list of {}", items.len()),
            Value::Map(_) => "a mapping".to_owned(),
        };
        let hint = match (shape, node.text()) {
            (Shape::Choice(choices), Some(text)) => self.log.hint(text, *choices),
            _ => String::new(),
        };
        self.log.error(node.at, format!("`{key}` takes {}, not {found}{hint}", describe(shape)));
    }

    fn record(&mut self, node: &'a Node, record: Record, subject: &str, also: &[&str]) {
        if !matches!(node.value, Value::Map(_) | Value::Null) {
            return self
                .log
                .error(node.at, format!("{subject} must be a mapping of keys to values"));
        }
        if node.entries().nth(MAX_KEYS).is_some() {
            self.mentions.has_overlong_mapping = true;
            return self.log.error(node.at, format!("{subject} has far too many keys"));
        }
        let mut misspelt = Vec::new();
        for (key, key_node, value) in node.entries().filter(|entry| !also.contains(&entry.0)) {
            let Some(field) = fields(record).find(|field| field.key == key) else {
                let keys = fields(record).map(|field| field.key);
                let nearest = self.log.nearest(key, keys.clone());
                let hint = match &nearest {
                    Some(nearest) => format!("did you mean `{nearest}`?"),
                    None if keys.clone().count() == 0 => "it takes none".to_owned(),
                    None => format!("it takes {}", keys.collect::<Vec<_>>().join(", ")),
                };
                self.log.error(
                    key_node.at,
                    format!("unknown key `{}` in {subject}; {hint}", brief(key)),
                );
                misspelt.extend(nearest);
                continue;
            };
            match field.only {
                _ if value.is_null() => {}
                Some((other, values)) if self.belongs(field, node, record) == Some(false) => {
                    let values = values.join(" or ");
                    self.log
                        .error(key_node.at, format!("`{key}` goes only with `{other}: {values}`"));
                }
                _ => self.value(value, &field.shape, field.key),
            }
        }
        for field in fields(record).filter(|field| field.required && node[field.key].is_null()) {
            let is_reported = misspelt.iter().any(|key| key == field.key);
            if !is_reported && self.belongs(field, node, record) == Some(true) {
                self.log.error(node.at, format!("{subject} needs `{}`", field.key));
            }
        }
    }

    /// Whether a key goes with its neighbours; `None` if the deciding one is itself wrong.
    fn belongs(&self, field: &Field, node: &Node, record: Record) -> Option<bool> {
        let Some((key, values)) = field.only else { return Some(true) };
        let decider = fields(record).find(|field| field.key == key)?;
        let Shape::Choice(choices) = decider.shape else { return None };
        let chosen = node[key].text().or((!decider.required).then_some(choices[0]))?;
        choices.contains(&chosen).then(|| values.contains(&chosen))
    }

    /// Task lists and native tasks have no table: the compiler checks their `Params`.
    fn task(&mut self, node: &'a Node) {
        let was_in_params = std::mem::replace(&mut self.in_params, false);
        self.record(node, tasks::TASK, "this task", &[]);
        if let Some(task) = node["Type"].text().and_then(task_named) {
            self.in_params = true;
            match node["Params"].value {
                Value::Map(_) => self.record(&node["Params"], task.params, task.name, &[]),
                _ => {
                    let is_needed = |field: &&Field| field.required && field.only.is_none();
                    for field in fields(task.params).filter(is_needed) {
                        self.log.error(node.at, format!("{} needs `{}`", task.name, field.key));
                    }
                }
            }
        }
        self.in_params = was_in_params;
    }
}

/// A leading `$` marks a parameter, and a leading `(` a definition that the loader made.
fn is_name(text: &str) -> bool {
    (1..=MAX_NAME_BYTES).contains(&text.len())
        && !text.starts_with(['$', '('])
        && !text.contains(char::is_control)
}

fn is_tag(text: &str) -> bool {
    let is_segment = |segment: &str| {
        segment.starts_with(|first: char| first.is_ascii_uppercase())
            && segment.bytes().all(|letter| letter.is_ascii_alphanumeric())
    };
    text.len() <= MAX_NAME_BYTES && text.split('.').all(is_segment)
}

fn describe(shape: &Shape) -> String {
    match *shape {
        Shape::Any | Shape::Text => "text".into(),
        Shape::Name | Shape::Input => {
            format!(
                "a name (up to {MAX_NAME_BYTES} bytes, no control characters or leading `$` or `(`)"
            )
        }
        Shape::Tag(_) => {
            "a tag (capitalised words of ASCII letters and digits, as in `State.Alive`)".into()
        }
        Shape::Flag => "true or false".into(),
        Shape::Number(Range::Any) => "a number such as -1.5, within ±2147483647".into(),
        Shape::Number(Range::NotNegative) => "a number from 0 to 2147483647".into(),
        Shape::Number(Range::Positive) => "a number above 0, up to 2147483647".into(),
        Shape::Number(Range::UpTo(most)) => format!("a number from 0 to {most}"),
        Shape::Whole(least, most) => format!("a whole number from {least} to {most}"),
        Shape::Choice(choices) => format!("one of {}", choices.join(", ")),
        Shape::Expression => format!("an expression of up to {MAX_EXPRESSION_BYTES} bytes"),
        Shape::List(_) => "a list".into(),
        Shape::Tuple(_, least, usize::MAX) => format!("a list of at least {least}"),
        Shape::Tuple(_, least, most) if least == most => format!("a list of {least}"),
        Shape::Tuple(_, least, most) => format!("a list of {least} to {most}"),
        Shape::Table(..) | Shape::Record(_) | Shape::Either(..) => "a mapping".into(),
        Shape::Task => "tasks, each a mapping with a `Type`".into(),
    }
}
