//! Splits an effect's expressions into what is frozen at application and what stays live.
//!
//! Invariant: what stays live reads nothing but the target and the frozen values. So effects land
//! on one entity without regard to any other, and outlive their source.

use std::mem;

use super::{AttributeId, Comparison, Cond, Num, Place, Who};
use crate::Fx;

/// The most values that one effect can freeze.
pub(super) const MAX_CAPTURES: usize = 32;

#[derive(Default)]
pub(super) struct Splitter {
    /// The frozen expressions, by [`Num::Captured`] index.
    pub captures: Vec<Num>,
    /// Standing modifiers are recomputed whenever an attribute that they read changes, so only
    /// attributes can stay live in them.
    standing: bool,
    /// The attributes that the last expression reads live, and whether as Base values.
    pub reads: Vec<(AttributeId, bool)>,
}

/// A subexpression of any type.
enum Part<'a> {
    Num(&'a mut Num),
    Cond(&'a mut Cond),
    Place(&'a mut Place),
}

impl Splitter {
    pub fn split(&mut self, magnitude: &mut Num, standing: bool) {
        self.standing = standing;
        self.reads.clear();
        if !self.is_live(&mut Part::Num(magnitude)) {
            self.freeze(Part::Num(magnitude));
        }
    }

    /// If the part is live, also freezes whatever is not in it.
    fn is_live(&mut self, part: &mut Part) -> bool {
        let itself = self.reads_target(part);
        let mut children = part.children();
        let live: Vec<bool> = children.iter_mut().map(|child| self.is_live(child)).collect();
        let any = itself || live.contains(&true);
        if any {
            let frozen = children.into_iter().zip(live).filter(|(_, live)| !live);
            frozen.for_each(|(child, _)| self.freeze(child));
        }
        any
    }

    fn reads_target(&mut self, part: &Part) -> bool {
        match part {
            Part::Num(num @ (Num::Attribute(Who::Target, id) | Num::Base(Who::Target, id))) => {
                self.reads.push((*id, matches!(num, Num::Base(..))));
                true
            }
            Part::Num(Num::Local(_) | Num::Stacks) => true,
            Part::Num(
                Num::TagCount(Who::Target, _)
                | Num::EffectStacks(Who::Target, _)
                | Num::Matrix(..)
                | Num::Native(..)
                | Num::Random
                | Num::RandomInt(_)
                | Num::Time,
            )
            | Part::Cond(Cond::HasTag(Who::Target, _) | Cond::HasExactTag(Who::Target, _)) => {
                !self.standing
            }
            _ => false,
        }
    }

    fn freeze(&mut self, part: Part) {
        match part {
            Part::Num(Num::Const(_)) | Part::Cond(Cond::Const(_)) => {}
            Part::Num(num) => *num = self.capture(mem::replace(num, Fx::ZERO.into())),
            Part::Cond(cond) => {
                let truth =
                    (mem::replace(cond, Cond::Const(false)), Fx::ONE.into(), Fx::ZERO.into());
                let sides = [self.capture(Num::If(Box::new(truth))), Fx::ZERO.into()];
                *cond = Cond::Compare(Comparison::Unequal, Box::new(sides));
            }
            Part::Place(place) => {
                let axes = [Num::X, Num::Y].map(|axis| self.capture(axis(Box::new(place.clone()))));
                *place = Place::Xy(Box::new(axes));
            }
        }
    }

    fn capture(&mut self, frozen: Num) -> Num {
        self.captures.push(frozen);
        Num::Captured((self.captures.len() - 1) as u8)
    }
}

/// Calls `visit` on every number inside `num`, and on `num`.
pub(super) fn for_each_number(num: &Num, visit: &mut impl FnMut(&Num)) {
    Part::Num(&mut num.clone()).walk(&mut |num| visit(num));
}

/// `frozen` with these values in place of the source's attributes, if it reads any of them.
pub(crate) fn with_source_values(frozen: &Num, values: &[(AttributeId, Fx)]) -> Option<Num> {
    let (mut changed, mut reads_any) = (frozen.clone(), false);
    Part::Num(&mut changed).walk(&mut |num| {
        if let Num::Attribute(Who::Source, attribute) = *num
            && let Some(&(_, value)) = values.iter().find(|given| given.0 == attribute)
        {
            (*num, reads_any) = (Num::Const(value), true);
        }
    });
    reads_any.then_some(changed)
}

/// Those sides of a condition's `and`s that read neither `Target`, `Point` nor `Value`.
pub(super) fn parts_apart_from_command(mut condition: Cond) -> Vec<Cond> {
    if let Cond::And(sides) = condition {
        return sides.into_iter().flat_map(parts_apart_from_command).collect();
    }
    if Part::Cond(&mut condition).may_read_command() { Vec::new() } else { vec![condition] }
}

impl Part<'_> {
    fn walk(&mut self, visit: &mut impl FnMut(&mut Num)) {
        if let Part::Num(num) = self {
            visit(num);
        }
        self.children().iter_mut().for_each(|child| child.walk(visit));
    }

    fn may_read_command(&mut self) -> bool {
        fn is_aim(who: &Who) -> bool {
            match who {
                Who::CommanderOf(who) => is_aim(who),
                _ => *who == Who::Target,
            }
        }
        let itself = match self {
            Part::Num(Num::Variable(_) | Num::Count(_) | Num::Matrix(..) | Num::Native(..))
            | Part::Place(Place::Variable(_)) => true,
            Part::Num(Num::Attribute(who, _) | Num::Base(who, _) | Num::Passengers(who))
            | Part::Num(Num::TagCount(who, _) | Num::EffectStacks(who, _))
            | Part::Cond(Cond::Alive(who) | Cond::Visible(who) | Cond::Busy(who))
            | Part::Cond(
                Cond::HasTag(who, _) | Cond::HasExactTag(who, _) | Cond::Related(who, _),
            )
            | Part::Place(Place::Of(who)) => is_aim(who),
            Part::Cond(Cond::Same(a, b) | Cond::InRange(a, b, _) | Cond::ClearWay(a, b, _)) => {
                is_aim(a) || is_aim(b)
            }
            _ => false,
        };
        itself || self.children().iter_mut().any(Part::may_read_command)
    }

    fn children(&mut self) -> Vec<Part<'_>> {
        match self {
            Part::Num(Num::Unary(_, a) | Num::Curve(_, a) | Num::Matrix(_, a))
            | Part::Cond(Cond::InRange(_, _, a) | Cond::ClearWay(_, _, a)) => vec![Part::Num(a)],
            Part::Num(Num::Binary(_, pair) | Num::RandomInt(pair))
            | Part::Cond(Cond::Compare(_, pair))
            | Part::Place(Place::Xy(pair)) => pair.iter_mut().map(Part::Num).collect(),
            Part::Num(Num::Native(_, arguments)) => arguments.iter_mut().map(Part::Num).collect(),
            Part::Num(Num::If(parts)) => {
                vec![Part::Cond(&mut parts.0), Part::Num(&mut parts.1), Part::Num(&mut parts.2)]
            }
            Part::Num(Num::X(place) | Num::Y(place) | Num::Length(place))
            | Part::Cond(Cond::CanPlace(_, place)) => {
                vec![Part::Place(place)]
            }
            Part::Cond(Cond::Not(cond)) => vec![Part::Cond(cond)],
            Part::Cond(Cond::And(pair) | Cond::Or(pair)) => {
                pair.iter_mut().map(Part::Cond).collect()
            }
            Part::Place(Place::Sum(pair) | Place::Difference(pair)) => {
                pair.iter_mut().map(Part::Place).collect()
            }
            Part::Place(Place::Scaled(parts) | Place::WithLength(parts)) => {
                vec![Part::Place(&mut parts.0), Part::Num(&mut parts.1)]
            }
            _ => Vec::new(),
        }
    }
}
