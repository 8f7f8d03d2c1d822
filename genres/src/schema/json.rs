//! The tables as JSON Schemas.

use serde_json::{Map, Value, json};

use super::{KINDS, Range, Record, Shape, TASKS, fields, tasks};
use crate::limits::{MAX_EXPRESSION_BYTES, MAX_NAME_BYTES};

/// The file name and text of a JSON Schema for each kind of document, and one for their tasks.
pub fn json_schemas() -> impl Iterator<Item = (&'static str, String)> {
    let documents = KINDS.iter().map(|&(_, file, noun, record)| (file, json_schema(record, noun)));
    documents.chain([(TASK_FILE, titled(task(), "task"))])
}

/// The JSON Schema of a document with these keys.
pub fn json_schema(record: Record, noun: &str) -> String {
    let mut schema = object(record, false);
    schema["properties"]["$schema"] = json!({"type": "string"});
    titled(schema, noun)
}

fn titled(mut schema: Value, noun: &str) -> String {
    schema["$schema"] = json!("http://json-schema.org/draft-07/schema#");
    schema["title"] = json!(format!("Tercio {noun}"));
    layout(&schema, 0) + "\n"
}

const TASK_FILE: &str = "task.json";

/// Indented JSON, with each innermost key's schema on one line.
fn layout(value: &Value, depth: usize) -> String {
    let compact = value.to_string();
    let (open, close, parts): (_, _, Vec<_>) = match value {
        _ if compact.len() < 100 || !compact.contains("\"description\"") => return compact,
        Value::Object(map)
            if compact.contains("\"properties\"") || !map.contains_key("description") =>
        {
            let entry = |(key, value)| format!("{}: {}", json!(key), layout(value, depth + 1));
            ('{', '}', map.iter().map(entry).collect())
        }
        Value::Array(items) => {
            ('[', ']', items.iter().map(|item| layout(item, depth + 1)).collect())
        }
        _ => return compact,
    };
    let (outer, inner) = (" ".repeat(depth), " ".repeat(depth + 1));
    format!("{open}\n{inner}{}\n{outer}{close}", parts.join(&format!(",\n{inner}")))
}

fn or_parameter(schema: Value) -> Value {
    json!({"anyOf": [schema, {"type": "string", "pattern": r"^\$"}]})
}

fn task() -> Value {
    let mut schema = object(tasks::TASK, false);
    let named = TASKS.iter().map(|task| json!({"const": task.name, "description": task.doc}));
    let types: Vec<_> = named.chain([json!({"type": "string"})]).collect();
    schema["properties"]["Type"]["anyOf"] = json!(types);
    let params = TASKS.iter().map(|task| {
        json!({
            "if": {"properties": {"Type": {"const": task.name}}},
            "then": {"properties": {"Params": object(task.params, true)}},
        })
    });
    schema["allOf"] = params.collect();
    schema
}

fn object(record: Record, in_params: bool) -> Value {
    let (mut properties, mut required, mut conditions) = (Map::new(), Vec::new(), Vec::new());
    for field in fields(record) {
        let mut schema = value(&field.shape, in_params);
        schema["description"] = json!(field.doc);
        properties.insert(field.key.into(), schema);
        match (field.required, field.only) {
            (true, None) => required.push(field.key),
            (true, Some((key, values))) => conditions.push(json!({
                "if": {"properties": {key: {"enum": values}}, "required": [key]},
                "then": {"required": [field.key]},
            })),
            (false, _) => {}
        }
    }
    let mut schema =
        json!({"type": "object", "properties": properties, "additionalProperties": false});
    if !required.is_empty() {
        schema["required"] = json!(required);
    }
    if !conditions.is_empty() {
        schema["allOf"] = json!(conditions);
    }
    schema
}

fn value(shape: &Shape, in_params: bool) -> Value {
    let inner = |shape| value(shape, in_params);
    let schema = match *shape {
        Shape::Any => return json!({}),
        Shape::Task => return or_parameter(json!({"$ref": TASK_FILE})),
        Shape::Text => return json!({"type": ["string", "number"]}),
        Shape::Name | Shape::Input => {
            return json!({"type": ["string", "integer"], "maxLength": MAX_NAME_BYTES});
        }
        Shape::Expression => {
            return json!({"type": ["string", "number", "boolean"], "maxLength": MAX_EXPRESSION_BYTES});
        }
        Shape::Either(text, other) => return json!({"anyOf": [inner(text), inner(other)]}),
        Shape::List(item) if item.is_text() => {
            return json!({"anyOf": [{"type": "array", "items": inner(item)}, inner(item)]});
        }
        Shape::Tag(_) => {
            json!({"type": "string", "pattern": r"^[A-Z][a-zA-Z0-9]*(\.[A-Z][a-zA-Z0-9]*)*$"})
        }
        Shape::Flag => json!({"type": "boolean"}),
        Shape::Number(Range::Any) => json!({"type": "number"}),
        Shape::Number(Range::NotNegative) => json!({"type": "number", "minimum": 0}),
        Shape::Number(Range::Positive) => json!({"type": "number", "exclusiveMinimum": 0}),
        Shape::Number(Range::UpTo(most)) => {
            json!({"type": "number", "minimum": 0, "maximum": most})
        }
        Shape::Whole(least, most) => json!({"type": "integer", "minimum": least, "maximum": most}),
        Shape::Choice(choices) => json!({"enum": choices}),
        Shape::List(item) => json!({"type": "array", "items": inner(item)}),
        Shape::Tuple(item, least, usize::MAX) => {
            json!({"type": "array", "items": inner(item), "minItems": least})
        }
        Shape::Tuple(item, least, most) => {
            json!({"type": "array", "items": inner(item), "minItems": least, "maxItems": most})
        }
        Shape::Table(_, values) => json!({"type": "object", "additionalProperties": inner(values)}),
        Shape::Record(record) => object(record, in_params),
    };
    if in_params { or_parameter(schema) } else { schema }
}
