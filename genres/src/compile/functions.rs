//! The functions and members that expressions can use.

use std::collections::BTreeMap;
use std::sync::Arc;

use tercio_sim::Fx;
use tercio_sim::rules::{
    Binary, Cond, ControllerId, EffectId, Filter, Id, Num, Place, Relations, Unary, Who,
};

use super::expressions::Value;
use super::scope::Context;
use super::{Compiler, fold, queries};
use crate::expression::Syntax;
use crate::mistake::{At, brief};

/// How each function is called, for messages.
pub(super) const FUNCTIONS: [&str; 22] = [
    "min(a, b, ...)",
    "max(a, b, ...)",
    "clamp(x, low, high)",
    "if(condition, a, b)",
    "abs(x)",
    "floor(x)",
    "ceil(x)",
    "round(x)",
    "sqrt(x)",
    "sin(radians)",
    "cos(radians)",
    "atan2(y, x)",
    "random()",
    "randomInt(low, high)",
    "point(x, y)",
    "distance(a, b)",
    "count(around, radius, Affiliation, Tag, ...)",
    "CanPlace(Controller, point)",
    "commanderStacks(Controller, Effect)",
    "curve(Name, x)",
    "matrix(Name)",
    "caller(Tag)",
];

const ENTITY_MEMBERS: [&str; 19] = [
    "Base(Attribute)",
    "IsAlive",
    "IsVisible",
    "IsBusy",
    "Passengers",
    "IsAllied",
    "IsHostile",
    "IsNeutral",
    "HasTag(Tag)",
    "HasExactTag(Tag)",
    "TagCount(Tag)",
    "EffectStacks(Effect)",
    "InRange(other, distance)",
    "HasClearWay(other, distance)",
    "Commander",
    "Position",
    "X",
    "Y",
    "Attribute(Name)",
];
const POINT_MEMBERS: [&str; 4] = ["X", "Y", "Length", "WithLength(length)"];

impl<'a> Compiler<'a> {
    pub(super) fn call(
        &mut self,
        name: &'a str,
        arguments: &[Syntax<'a>],
        at: At,
    ) -> Option<Value> {
        let unary = match name {
            "abs" => Some(Unary::Abs),
            "floor" => Some(Unary::Floor),
            "ceil" => Some(Unary::Ceil),
            "round" => Some(Unary::Round),
            "sqrt" => Some(Unary::Sqrt),
            "sin" => Some(Unary::Sin),
            "cos" => Some(Unary::Cos),
            _ => None,
        };
        Some(Value::Num(match (name, arguments) {
            (_, [x]) if unary.is_some() => fold::unary(unary?, self.typed(x, at)?),
            ("min", [_, _, ..]) => self.extreme(Binary::Min, arguments, at)?,
            ("max", [_, _, ..]) => self.extreme(Binary::Max, arguments, at)?,
            ("clamp", [x, low, high]) => {
                let capped = fold::binary(Binary::Min, self.typed(x, at)?, self.typed(high, at)?);
                fold::binary(Binary::Max, self.typed(low, at)?, capped)
            }
            ("if", [condition, a, b]) => {
                fold::choose(self.typed(condition, at)?, self.typed(a, at)?, self.typed(b, at)?)
            }
            ("atan2", [y, x]) => Num::binary(Binary::Atan2, self.typed(y, at)?, self.typed(x, at)?),
            ("random", []) => Num::Random,
            ("randomInt", [low, high]) => {
                Num::RandomInt(Box::new([self.typed(low, at)?, self.typed(high, at)?]))
            }
            ("point", [x, y]) => {
                let both = [self.typed(x, at)?, self.typed(y, at)?];
                return Some(Value::Place(Place::Xy(Box::new(both))));
            }
            ("distance", [a, b]) => {
                let both = [self.typed(a, at)?, self.typed(b, at)?];
                Num::Length(Box::new(Place::Difference(Box::new(both))))
            }
            ("count", [around, radius, rest @ ..]) => self.count(around, radius, rest, at)?,
            ("CanPlace", [controller, point]) => {
                let (controller, point) = (self.named(controller, at)?, self.typed(point, at)?);
                return Some(Value::Cond(Cond::CanPlace(controller, Box::new(point))));
            }
            ("commanderStacks", [controller, effect]) => {
                self.commander_stacks(controller, effect, at)?
            }
            ("curve", [curve, x]) => {
                let name = self.word(curve, at)?;
                Num::Curve(
                    self.table(|this| &this.curves, "curve", &name, at)?,
                    Box::new(self.typed(x, at)?),
                )
            }
            ("matrix", [matrix]) => {
                let name = self.word(matrix, at)?;
                let matrix = self.table(|this| &this.matrices, "matrix", &name, at)?;
                Num::Matrix(Arc::clone(&matrix), Box::new(Num::MatrixRow(matrix)))
            }
            ("caller", [_]) if self.scope.context == Context::Ability => {
                return self.fail(at, "only an effect has caller magnitudes");
            }
            ("caller", [tag]) => Num::Caller(self.named(tag, at)?),
            _ => match usage(&FUNCTIONS, name) {
                Some(usage) => return self.fail(at, format!("`{name}` is written `{usage}`")),
                None => return self.call_calculator(name, arguments, at),
            },
        }))
    }

    pub(super) fn member(
        &mut self,
        owner: &Syntax<'a>,
        name: &str,
        arguments: &[Syntax<'a>],
        at: At,
    ) -> Option<Value> {
        if let (Syntax::Name("Ability"), "HasTag", [tag]) = (owner, name, arguments) {
            return Some(Value::Cond(Cond::AbilityHasTag(self.named(tag, at)?)));
        }
        match self.typed(owner, at)? {
            Value::Who(who) => self.entity_member(who, name, arguments, at),
            Value::Place(place) => Some(match (name, arguments) {
                ("X", []) => Value::Num(Num::X(Box::new(place))),
                ("Y", []) => Value::Num(Num::Y(Box::new(place))),
                ("Length", []) => Value::Num(Num::Length(Box::new(place))),
                ("WithLength", [length]) => {
                    Value::Place(Place::WithLength(Box::new((place, self.typed(length, at)?))))
                }
                _ => {
                    return self.fail(at, format!("a point has only {}", POINT_MEMBERS.join(", ")));
                }
            }),
            other => self.fail(at, format!("{} has no `{}`", other.noun(), brief(name))),
        }
    }

    /// The curve or matrix of this name.
    pub(super) fn table<T>(
        &mut self,
        tables: for<'b> fn(&'b Self) -> &'b BTreeMap<&'a str, Arc<T>>,
        kind: &str,
        name: &str,
        at: At,
    ) -> Option<Arc<T>> {
        tables(self).get(name).cloned().or_else(|| {
            let known: Vec<_> = tables(self).keys().copied().take(1000).collect();
            let message =
                self.log.unsupplied(kind, name, known, &format!("a {kind}.json document"));
            self.fail(at, message)
        })
    }

    fn entity_member(
        &mut self,
        who: Who,
        name: &str,
        arguments: &[Syntax<'a>],
        at: At,
    ) -> Option<Value> {
        if let (Ok(attribute), []) = (self.names.attributes.id(name), arguments) {
            return Some(Value::Num(Num::Attribute(who, attribute)));
        }
        Some(match (name, arguments) {
            ("Attribute", [name]) => Value::Num(Num::Attribute(who, self.named(name, at)?)),
            ("Base", [attribute]) => Value::Num(Num::Base(who, self.named(attribute, at)?)),
            ("IsAlive", []) => Value::Cond(Cond::Alive(who)),
            ("IsVisible", []) => Value::Cond(Cond::Visible(who)),
            ("IsBusy", []) => Value::Cond(Cond::Busy(who)),
            ("Passengers", []) => Value::Num(Num::Passengers(who)),
            ("IsAllied", []) => Value::Cond(Cond::Related(who, Relations::ALLIED)),
            ("IsHostile", []) => Value::Cond(Cond::Related(who, Relations::HOSTILE)),
            ("IsNeutral", []) => Value::Cond(Cond::Related(who, Relations::NEUTRAL)),
            ("HasTag", [tag]) => Value::Cond(Cond::HasTag(who, self.named(tag, at)?)),
            ("HasExactTag", [tag]) => Value::Cond(Cond::HasExactTag(who, self.named(tag, at)?)),
            ("TagCount", [tag]) => Value::Num(Num::TagCount(who, self.named(tag, at)?)),
            ("EffectStacks", [effect]) => {
                Value::Num(Num::EffectStacks(who, self.named(effect, at)?))
            }
            ("InRange", [other, range]) => Value::Cond(Cond::InRange(
                who,
                self.typed(other, at)?,
                Box::new(self.typed(range, at)?),
            )),
            ("HasClearWay", [other, range]) => Value::Cond(Cond::ClearWay(
                who,
                self.typed(other, at)?,
                Box::new(self.typed(range, at)?),
            )),
            ("Commander", []) => Value::Who(Who::CommanderOf(Box::new(who))),
            ("Position", []) => Value::Place(Place::Of(who)),
            ("X", []) => Value::Num(Num::X(Box::new(Place::Of(who)))),
            ("Y", []) => Value::Num(Num::Y(Box::new(Place::Of(who)))),
            _ => {
                let attributes = self.names.attributes.all().iter().map(String::as_str);
                let message = match usage(&ENTITY_MEMBERS, name) {
                    Some(usage) => format!("`{name}` is written `{usage}`"),
                    None => self.log.unknown(
                        "attribute",
                        name,
                        attributes.chain(ENTITY_MEMBERS.map(bare)),
                    ),
                };
                return self.fail(at, message);
            }
        })
    }

    /// Halves the list, so that a long one makes no deep tree.
    fn extreme(&mut self, operator: Binary, arguments: &[Syntax<'a>], at: At) -> Option<Num> {
        if let [only] = arguments {
            return self.typed(only, at);
        }
        let (left, right) = arguments.split_at(arguments.len() / 2);
        Some(fold::binary(
            operator,
            self.extreme(operator, left, at)?,
            self.extreme(operator, right, at)?,
        ))
    }

    fn commander_stacks(
        &mut self,
        controller: &Syntax<'a>,
        effect: &Syntax<'a>,
        at: At,
    ) -> Option<Num> {
        let (controller, effect): (ControllerId, EffectId) =
            (self.named(controller, at)?, self.named(effect, at)?);
        let Some(effects) = self.commander_effects.get(controller.index()) else {
            return self.fail(at, "an effect cannot ask this; pass it in with SetByCaller");
        };
        let stacks = effects.iter().filter(|&&other| other == effect).count();
        self.spend(effects.len(), at)?;
        Some(Fx::from_int(stacks as i32).into())
    }

    fn count(
        &mut self,
        around: &Syntax<'a>,
        radius: &Syntax<'a>,
        rest: &[Syntax<'a>],
        at: At,
    ) -> Option<Num> {
        let mut filter = Filter::of(Relations::OTHERS);
        for argument in rest {
            let word = self.word(argument, at)?;
            match queries::relations(&word) {
                Some(relations) => filter.relations = relations,
                None => filter.require.push(self.id_of(&word, at)?),
            }
        }
        let query = queries::circle(self.typed(around, at)?, self.typed(radius, at)?, filter);
        Some(Num::Count(Box::new(query)))
    }
}

/// A function's name, without its arguments.
pub(super) fn bare(usage: &str) -> &str {
    usage.split('(').next().unwrap_or(usage)
}

fn usage(usages: &[&'static str], name: &str) -> Option<&'static str> {
    usages.iter().copied().find(|usage| bare(usage) == name)
}
