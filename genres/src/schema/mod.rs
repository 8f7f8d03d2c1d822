//! Every kind of document, described once. The tables drive both the loader's checks and the
//! JSON Schemas that editors use.

mod definitions;
mod input;
mod json;
mod presentation;
mod scene;
mod tasks;
mod validate;

pub use json::{json_schema, json_schemas};
pub(crate) use tasks::{TASKS, task_named};
pub(crate) use validate::{Expected, Mentions, Validator, parameter_name};

use crate::yaml::Node;

/// A kind of document.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Kind {
    Attribute,
    AttributeSet,
    Tags,
    Effect,
    Ability,
    Controller,
    TaskList,
    Calculator,
    Curve,
    Matrix,
    Montage,
    Settings,
    InputAction,
    ActionSet,
    InputMapping,
    InputModifier,
    Presentation,
    Scene,
    Manifest,
}

/// Each kind with its schema's file name, what messages call it, and its keys; in enum order.
pub(crate) static KINDS: [(Kind, &str, &str, Record); 19] = [
    (Kind::Attribute, "attribute.json", "attribute", definitions::ATTRIBUTE),
    (Kind::AttributeSet, "attribute_set.json", "attribute set", definitions::ATTRIBUTE_SET),
    (Kind::Tags, "gameplay_tag.json", "tag registry", definitions::TAG_REGISTRY),
    (Kind::Effect, "gameplay_effect.json", "effect", definitions::EFFECT),
    (Kind::Ability, "gameplay_ability.json", "ability", definitions::ABILITY),
    (Kind::Controller, "gameplay_controller.json", "controller", definitions::CONTROLLER),
    (Kind::TaskList, "task_list.json", "task list", definitions::TASK_LIST),
    (Kind::Calculator, "calculator.json", "calculator", definitions::CALCULATOR),
    (Kind::Curve, "curve.json", "curve", definitions::CURVE),
    (Kind::Matrix, "matrix.json", "matrix", definitions::MATRIX),
    (Kind::Montage, "montage.json", "montage", definitions::MONTAGE),
    (Kind::Settings, "settings.json", "settings", definitions::SETTINGS),
    (Kind::InputAction, "input_action.json", "input action", input::ACTION),
    (Kind::ActionSet, "input_action_set.json", "action set", input::ACTION_SET),
    (Kind::InputMapping, "input_mapping.json", "input mapping", input::MAPPING),
    (Kind::InputModifier, "input_modifier.json", "input modifier", input::MODIFIER),
    (Kind::Presentation, "presentation.json", "presentation", presentation::PRESENTATION),
    (Kind::Scene, "scene.json", "scene", scene::SCENE),
    (Kind::Manifest, "pack.json", "pack", scene::MANIFEST),
];

impl Kind {
    /// The kind that a document's `$schema` names.
    pub fn of(document: &Node) -> Option<Self> {
        let file = schema_file(document)?;
        KINDS.iter().find(|kind| kind.1 == file).map(|kind| kind.0)
    }

    pub fn noun(self) -> &'static str {
        KINDS[self as usize].2
    }

    pub fn record(self) -> Record {
        KINDS[self as usize].3
    }
}

/// The last part of a document's `$schema`.
pub(crate) fn schema_file(document: &Node) -> Option<&str> {
    document["$schema"].text()?.trim_end_matches('#').rsplit(['/', '\\']).next()
}

/// The keys of a mapping, in groups so that mappings can share some.
pub type Record = &'static [&'static [Field]];

/// One key of a mapping.
#[derive(Clone, Copy)]
pub struct Field {
    pub(crate) key: &'static str,
    pub(crate) shape: Shape,
    pub(crate) doc: &'static str,
    pub(crate) required: bool,
    /// The key belongs only where another key has one of these values.
    pub(crate) only: Option<(&'static str, &'static [&'static str])>,
}

/// What a value must look like.
#[derive(Clone, Copy)]
#[expect(missing_docs, reason = "the plain shapes are what their names say")]
pub enum Shape {
    Any,
    Text,
    /// The name of a definition, a player or a variable.
    Name,
    /// An input action's name, which needs no definition.
    Input,
    Tag(TagUse),
    Flag,
    Number(Range),
    Whole(i128, i128),
    Choice(&'static [&'static str]),
    /// A number or a formula.
    Expression,
    /// A list. Where its items are text, one item can stand alone.
    List(&'static Shape),
    /// A list of at least and at most so many.
    Tuple(&'static Shape, usize, usize),
    /// A mapping with keys of the first shape and values of the second.
    Table(&'static Shape, &'static Shape),
    Record(Record),
    /// The first shape for text, and the second for a list or a mapping.
    Either(&'static Shape, &'static Shape),
    Task,
}

/// What a mention does for a tag. One that is only ever tested is a mistake.
#[derive(Clone, Copy, PartialEq)]
#[expect(missing_docs, reason = "the names say it")]
pub enum TagUse {
    Declared,
    Given,
    Tested,
}

/// Which numbers are allowed.
#[derive(Clone, Copy, PartialEq)]
#[expect(missing_docs, reason = "the names say it")]
pub enum Range {
    Any,
    NotNegative,
    Positive,
    UpTo(i32),
}

const NUMBER: Shape = Shape::Number(Range::Any);
const NOT_NEGATIVE: Shape = Shape::Number(Range::NotNegative);
const POSITIVE: Shape = Shape::Number(Range::Positive);
const INTEGER: Shape = Shape::Whole(i32::MIN as i128, i32::MAX as i128);
const COUNT: Shape = Shape::Whole(0, u32::MAX as i128);
const LEVEL: Shape = Shape::Whole(1, 255);
const NAMES: Shape = Shape::List(&Shape::Name);
const GIVEN_TAG: Shape = Shape::Tag(TagUse::Given);
const GIVEN_TAGS: Shape = Shape::List(&GIVEN_TAG);
const TESTED_TAG: Shape = Shape::Tag(TagUse::Tested);
const TESTED_TAGS: Shape = Shape::List(&TESTED_TAG);
const TASK_LIST: Shape = Shape::List(&Shape::Task);
/// A point as an expression, or as an expression for each coordinate.
const PLACE: Shape = Shape::Either(&Shape::Expression, &Shape::Tuple(&Shape::Expression, 2, 2));
const AFFILIATION: Shape = Shape::Choice(&[
    "Any",
    "Allied",
    "AlliedOrSelf",
    "Hostile",
    "Neutral",
    "SelfOnly",
    "ExcludeSelf",
]);

/// The `doc` of a published key that has no meaning in a 2D lockstep world.
const UNUSED: &str = "Accepted, and has no effect here.";
const NAME: Field = need("Name", Shape::Name, "What other documents call it.");
const METADATA: Field = may(
    "Metadata",
    Shape::Table(&Shape::Text, &Shape::Any),
    "Notes that change no result. Views show DisplayName, Description and Icon.",
);
const FILTER: &[Field] = &[
    may("RequireTags", TESTED_TAGS, "Only those with all of these tags count."),
    may("ExcludeTags", TESTED_TAGS, "Those with any of these tags do not count."),
    may("Affiliation", AFFILIATION, "How they must stand to whoever asks."),
];

/// An optional key.
pub const fn may(key: &'static str, shape: Shape, doc: &'static str) -> Field {
    Field { key, shape, doc, required: false, only: None }
}

/// A required key.
pub const fn need(key: &'static str, shape: Shape, doc: &'static str) -> Field {
    Field { required: true, ..may(key, shape, doc) }
}

impl Field {
    const fn when(self, key: &'static str, values: &'static [&'static str]) -> Self {
        Self { only: Some((key, values)), ..self }
    }
}

pub(crate) fn fields(record: Record) -> impl Iterator<Item = &'static Field> + Clone {
    record.iter().copied().flatten()
}

impl Shape {
    fn is_text(&self) -> bool {
        matches!(self, Self::Text | Self::Name | Self::Input | Self::Tag(_))
    }
}
