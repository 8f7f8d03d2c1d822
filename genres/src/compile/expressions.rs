//! Gives an expression's names their meanings and its terms their types.

use tercio_sim::Fx;
use tercio_sim::rules::{Binary, Comparison, Cond, Num, Place, Unary, VariableKind, Who};

use super::names::Named;
use super::scope::{Argument, Context};
use super::{Compiler, fold};
use crate::expression::{self, Syntax};
use crate::limits::MAX_DEPTH;
use crate::mistake::At;
use crate::yaml::{self, Node};

/// A compiled expression of any type.
pub(super) enum Value {
    Num(Num),
    Cond(Cond),
    Who(Who),
    Place(Place),
}

/// One of the types of [`Value`].
pub(super) trait Typed: Sized {
    const NOUN: &'static str;
    fn from_value(value: Value) -> Option<Self>;
}

const BUILT_IN: [&str; 17] = [
    "Candidate",
    "Source",
    "Owner",
    "Commander",
    "Nobody",
    "Level",
    "Stacks",
    "Time",
    "Pi",
    "true",
    "false",
    "True",
    "False",
    "TRUE",
    "FALSE",
    "Ability",
    "Command",
];

impl<'a> Compiler<'a> {
    /// The expression that `node` holds; `None` if it holds none, or a wrong one.
    pub(super) fn read<T: Typed>(&mut self, node: &'a Node) -> Option<T> {
        let value = self.node_value(node)?;
        self.convert(value, node.at)
    }

    /// The expression that `node` holds, or `default` if it holds none.
    pub(super) fn read_or<T: Typed>(&mut self, node: &'a Node, default: T) -> T {
        self.read(node).unwrap_or(default)
    }

    pub(super) fn typed<T: Typed>(&mut self, syntax: &Syntax<'a>, at: At) -> Option<T> {
        let value = self.value(syntax, at)?;
        self.convert(value, at)
    }

    pub(super) fn parse(&mut self, text: &'a str, at: At) -> Option<Syntax<'a>> {
        self.spend(text.len() / 16, at)?;
        expression::parse(text).map_err(|message| self.error(at, message)).ok()
    }

    /// The text of an argument that is a name, such as a tag.
    pub(super) fn word(&mut self, syntax: &Syntax<'a>, at: At) -> Option<String> {
        match syntax {
            Syntax::Parameter(name) => {
                self.with_argument(name, at, |this, argument| match argument {
                    Argument::Node(node) => this.resolve(node).text().map(str::to_owned),
                    Argument::Syntax(syntax, at) => this.word(&syntax, at),
                })
            }
            _ => syntax.dotted().or_else(|| self.fail(at, "expected a name, not a formula")),
        }
    }

    pub(super) fn named<I: Named>(&mut self, syntax: &Syntax<'a>, at: At) -> Option<I> {
        let name = self.word(syntax, at)?;
        self.id_of(&name, at)
    }

    /// Whether an expression could not read a variable of this name.
    pub(super) fn is_reserved(&self, name: &str) -> bool {
        BUILT_IN.contains(&name)
            || self.library.constants.contains_key(name)
            || expression::parse(name) != Ok(Syntax::Name(name))
    }

    pub(super) fn argument_value(&mut self, argument: Argument<'a>) -> Option<Value> {
        match argument {
            Argument::Node(node) => self.node_value(node),
            Argument::Syntax(syntax, at) => self.value(&syntax, at),
        }
    }

    pub(super) fn convert<T: Typed>(&mut self, value: Value, at: At) -> Option<T> {
        let found = value.noun();
        T::from_value(value).or_else(|| self.fail(at, format!("expected {}, not {found}", T::NOUN)))
    }

    fn node_value(&mut self, node: &'a Node) -> Option<Value> {
        match &node.value {
            yaml::Value::Null => None,
            yaml::Value::Text(text) => {
                let syntax = self.parse(text, node.at)?;
                self.value(&syntax, node.at)
            }
            yaml::Value::List(items) if items.len() == 2 => self.deeper(node.at, |this| {
                let (x, y) = (this.read(&items[0]), this.read(&items[1]));
                Some(Value::Place(Place::Xy(Box::new([x?, y?]))))
            }),
            _ => self.fail(node.at, "expected an expression"),
        }
    }

    fn deeper(&mut self, at: At, body: impl FnOnce(&mut Self) -> Option<Value>) -> Option<Value> {
        self.spend(1, at)?;
        if self.scope.expression_depth >= MAX_DEPTH {
            return self.fail(at, expression::too_deep());
        }
        self.scope.expression_depth += 1;
        let value = body(self);
        self.scope.expression_depth -= 1;
        value
    }

    fn value(&mut self, syntax: &Syntax<'a>, at: At) -> Option<Value> {
        self.deeper(at, |this| match syntax {
            Syntax::Number(number) => Some(Value::Num(Num::Const(*number))),
            Syntax::Name(name) => this.name(name, at),
            Syntax::Parameter(name) => this.with_argument(name, at, Self::argument_value),
            Syntax::Call(name, arguments) => this.call(name, arguments, at),
            Syntax::Member(owner, name, arguments) => this.member(owner, name, arguments, at),
            Syntax::Prefix("not", inner) => Some(Value::Cond(fold::not(this.typed(inner, at)?))),
            Syntax::Prefix(_, inner) => Some(match this.value(inner, at)? {
                Value::Place(place) => scaled(place, (-Fx::ONE).into()),
                other => Value::Num(fold::unary(Unary::Negate, this.convert(other, at)?)),
            }),
            Syntax::Infix(operator, sides) => {
                let (left, right) = (this.value(&sides[0], at), this.value(&sides[1], at));
                let (left, right) = (left?, right?);
                let nouns = (left.noun(), right.noun());
                infix(operator, left, right).or_else(|| {
                    this.fail(at, format!("`{operator}` cannot join {} and {}", nouns.0, nouns.1))
                })
            }
        })
    }

    fn name(&mut self, name: &str, at: At) -> Option<Value> {
        let variable = self.scope.visible().find(|variable| variable.0 == name);
        let local = self.scope.locals.iter().position(|&local| local == name);
        let constant = self.library.constants.get(name);
        Some(match (name, variable, local, constant) {
            ("Source" | "Owner", ..) => Value::Who(Who::Source),
            ("Target", ..) => Value::Who(Who::Target),
            ("Commander", ..) => Value::Who(Who::CommanderOf(Box::new(Who::Source))),
            ("Nobody", ..) => Value::Who(Who::Nobody),
            ("Candidate", ..) if self.scope.has_candidate => Value::Who(Who::Candidate),
            ("Level", ..) => Value::Num(Num::Level),
            ("Time", ..) => Value::Num(Num::Time),
            ("Pi", ..) => Value::Num(Fx::PI.into()),
            ("true" | "True" | "TRUE", ..) => Value::Cond(Cond::Const(true)),
            ("false" | "False" | "FALSE", ..) => Value::Cond(Cond::Const(false)),
            ("Stacks", ..) if self.scope.context != Context::Ability => Value::Num(Num::Stacks),
            (_, _, Some(local), _) => Value::Num(Num::Local(local as u8)),
            (_, Some((_, kind, slot)), ..) => match kind {
                VariableKind::Number => Value::Num(Num::Variable(slot)),
                VariableKind::Entity => Value::Who(Who::Variable(slot)),
                VariableKind::Point => Value::Place(Place::Variable(slot)),
            },
            (.., Some(constant)) => Value::Num(constant.node.number()?.into()),
            _ if self.scope.unsure.contains(name) => return None,
            _ => return self.unknown_name(name, at),
        })
    }

    fn unknown_name(&mut self, name: &str, at: At) -> Option<Value> {
        let message = if matches!(name, "Point" | "Value") {
            format!("only an ability has a `{name}`; pass it to an effect with SetByCaller")
        } else if BUILT_IN.contains(&name) {
            format!("`{name}` has no value here")
        } else if self.names.attributes.id(name).is_ok() {
            format!("whose {name}? Write `Source.{name}` or `Target.{name}`")
        } else {
            let variables = self.scope.visible().map(|variable| variable.0);
            let locals = self.scope.locals.iter().chain(self.library.constants.keys()).copied();
            self.log.unknown("name", name, variables.chain(locals).chain(BUILT_IN))
        };
        self.fail(at, message)
    }
}

fn infix(operator: &str, left: Value, right: Value) -> Option<Value> {
    let comparison = match operator {
        "<" => Some(Comparison::Less),
        "<=" => Some(Comparison::AtMost),
        "==" => Some(Comparison::Equal),
        "!=" => Some(Comparison::Unequal),
        ">=" => Some(Comparison::AtLeast),
        ">" => Some(Comparison::Greater),
        _ => None,
    };
    let arithmetic = match operator {
        "+" => Some(Binary::Add),
        "-" => Some(Binary::Subtract),
        "*" => Some(Binary::Multiply),
        "/" => Some(Binary::Divide),
        "%" => Some(Binary::Remainder),
        _ => None,
    };
    Some(match (operator, left, right) {
        (_, Value::Num(a), Value::Num(b)) => match comparison {
            Some(comparison) => Value::Cond(fold::compare(comparison, a, b)),
            None => Value::Num(fold::binary(arithmetic?, a, b)),
        },
        ("and", Value::Cond(a), Value::Cond(b)) => Value::Cond(fold::and(a, b)),
        ("or", Value::Cond(a), Value::Cond(b)) => Value::Cond(fold::or(a, b)),
        ("==", Value::Who(a), Value::Who(b)) => Value::Cond(Cond::Same(a, b)),
        ("!=", Value::Who(a), Value::Who(b)) => Value::Cond(fold::not(Cond::Same(a, b))),
        ("*", Value::Place(place), Value::Num(by)) | ("*", Value::Num(by), Value::Place(place)) => {
            scaled(place, by)
        }
        ("/", Value::Place(place), Value::Num(by)) => {
            scaled(place, fold::binary(Binary::Divide, Fx::ONE.into(), by))
        }
        ("+" | "-", a, b) => {
            let both = Box::new([Place::from_value(a)?, Place::from_value(b)?]);
            Value::Place(if operator == "+" { Place::Sum(both) } else { Place::Difference(both) })
        }
        _ => return None,
    })
}

fn scaled(place: Place, by: Num) -> Value {
    Value::Place(Place::Scaled(Box::new((place, by))))
}

impl Value {
    pub fn noun(&self) -> &'static str {
        match self {
            Self::Num(_) => Num::NOUN,
            Self::Cond(_) => Cond::NOUN,
            Self::Who(_) => Who::NOUN,
            Self::Place(_) => Place::NOUN,
        }
    }
}

macro_rules! typed {
    ($($type:ty, $noun:literal, $($pattern:pat => $result:expr),+;)*) => {$(
        impl Typed for $type {
            const NOUN: &'static str = $noun;
            fn from_value(value: Value) -> Option<Self> {
                match value {
                    $($pattern => Some($result),)+
                    _ => None,
                }
            }
        }
    )*};
}

typed! {
    Num, "a number", Value::Num(num) => num;
    Cond, "a condition", Value::Cond(cond) => cond;
    Who, "an entity", Value::Who(who) => who;
    Place, "a point", Value::Place(place) => place, Value::Who(who) => Place::Of(who);
}

impl Typed for Value {
    const NOUN: &'static str = "a value";
    fn from_value(value: Value) -> Option<Self> {
        Some(value)
    }
}
