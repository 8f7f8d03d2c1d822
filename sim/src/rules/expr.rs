//! Expressions, with one tree type for each kind of value, so that none can be ill-typed.

use std::sync::Arc;

use super::{AttributeId, ControllerId, EffectId, Query, Relations, TagId};
use crate::Fx;
use crate::extension::Calculator;

/// A variable of a running ability: 64 bits that hold a number or an entity. A point takes this
/// slot and the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slot(pub u8);

impl Slot {
    /// The command's entity. Tasks that find a target replace it.
    pub const TARGET: Self = Self(0);
    /// The command's point, or where its entity stood, or else where the owner stood.
    pub const POINT: Self = Self(1);
    /// The command's number, or 0.
    pub const VALUE: Self = Self(3);
    /// The first slot for an ability's own variables.
    pub const FIRST_FREE: Self = Self(4);
    /// How many slots an ability may use.
    pub const LIMIT: usize = 64;
}

/// An entity.
#[derive(Clone, Debug, PartialEq)]
#[repr(u8)]
pub enum Who {
    /// No entity.
    Nobody,
    /// An ability's owner, or whoever applied an effect.
    Source,
    /// An ability's [`Slot::TARGET`], or the entity that an effect is on.
    Target,
    /// An ability's variable.
    Variable(Slot),
    /// In a search's condition: the entity being tried.
    Candidate,
    /// The entity that stands for another's player.
    CommanderOf(Box<Who>),
}

/// A point or a direction.
#[derive(Clone, Debug)]
pub enum Place {
    /// An ability's variable.
    Variable(Slot),
    /// Where an entity stands, or last stood. For nobody, where the source stands.
    Of(Who),
    /// From two coordinates.
    Xy(Box<[Num; 2]>),
    /// The sum of two.
    Sum(Box<[Place; 2]>),
    /// The first less the second.
    Difference(Box<[Place; 2]>),
    /// Multiplied by a number.
    Scaled(Box<(Place, Num)>),
    /// The same direction at another length.
    WithLength(Box<(Place, Num)>),
}

/// A number.
#[derive(Clone, Debug)]
#[repr(u8)]
pub enum Num {
    /// A literal.
    Const(Fx),
    /// An attribute's Current value; 0 if the entity lacks it.
    Attribute(Who, AttributeId),
    /// An attribute's Base value; 0 if the entity lacks it.
    Base(Who, AttributeId),
    /// An ability's variable.
    Variable(Slot),
    /// An earlier value of the same [`Formula`](super::Formula).
    Local(u8),
    /// In effects: what the caller set under this tag.
    Caller(TagId),
    /// The level of the ability or effect.
    Level,
    /// In effects: how many applications have merged into this one, from 1.
    Stacks,
    /// Seconds since the match began.
    Time,
    /// How many times an entity has been granted exactly this tag.
    TagCount(Who, TagId),
    /// How many stacks of an effect an entity has.
    EffectStacks(Who, EffectId),
    /// How many units are inside an entity.
    Passengers(Who),
    /// How many entities a query finds.
    Count(Box<Query>),
    /// A function of one number.
    Unary(Unary, Box<Num>),
    /// A function of two numbers.
    Binary(Binary, Box<[Num; 2]>),
    /// The first number if the condition holds, else the second.
    If(Box<(Cond, Num, Num)>),
    /// A point's x.
    X(Box<Place>),
    /// A point's y.
    Y(Box<Place>),
    /// A vector's length.
    Length(Box<Place>),
    /// A roll in `0..1`.
    Random,
    /// A whole roll from the first number to the second, both included.
    RandomInt(Box<[Num; 2]>),
    /// A curve sampled at a number.
    Curve(Arc<Curve>, Box<Num>),
    /// The matrix entry at this row for the target's tags; 1 if no row or column matches.
    Matrix(Arc<Matrix>, Box<Num>),
    /// The matrix's first row whose tag the ability has, else the first that the source has,
    /// else -1.
    MatrixRow(Arc<Matrix>),
    /// A game's own calculator. The numbers are its arguments.
    Native(Arc<dyn Calculator>, Vec<Num>),
    /// A value frozen when the effect was applied. Only [`Rules::new`](super::Rules::new) makes these.
    Captured(u8),
}

/// A function of one number. Angles are radians. Rounding first snaps to the nearest millionth.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Unary {
    Negate,
    Abs,
    Floor,
    Ceil,
    Round,
    Sqrt,
    Sin,
    Cos,
}

/// A function of two numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Binary {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Min,
    Max,
    Atan2,
}

/// A truth.
#[derive(Clone, Debug)]
#[repr(u8)]
pub enum Cond {
    /// A literal.
    Const(bool),
    /// Compares two numbers at the nearest millionth.
    Compare(Comparison, Box<[Num; 2]>),
    /// The opposite.
    Not(Box<Cond>),
    /// Both; the second is read only if the first holds.
    And(Box<[Cond; 2]>),
    /// Either; the second is read only if the first fails.
    Or(Box<[Cond; 2]>),
    /// The entity lives.
    Alive(Who),
    /// The entity lives, and the source's team sees it.
    Visible(Who),
    /// The entity is running anything but passives, or has orders waiting.
    Busy(Who),
    /// The two are one entity.
    Same(Who, Who),
    /// The entity has the tag or one below it. A relative tag is read from the source's side.
    HasTag(Who, TagId),
    /// The entity was granted exactly this tag.
    HasExactTag(Who, TagId),
    /// The running ability, or the one that applied the effect, has the tag or one below it.
    AbilityHasTag(TagId),
    /// The entity stands in one of these relations to the source.
    Related(Who, Relations),
    /// Both live, and their edges are at most this far apart: the test that `MoveTo` ends on.
    InRange(Who, Who, Box<Num>),
    /// A building of this kind would stand on free ground at the point.
    CanPlace(ControllerId, Box<Place>),
    /// The first is in range of the second, or would be after walking straight at it.
    ClearWay(Who, Who, Box<Num>),
}

/// How two numbers compare.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Comparison {
    Less,
    AtMost,
    Equal,
    Unequal,
    AtLeast,
    Greater,
}

/// Points joined by straight lines, and flat beyond both ends.
#[derive(Clone, Debug, PartialEq)]
pub struct Curve {
    /// `(input, output)`, by rising input.
    pub points: Vec<(Fx, Fx)>,
}

/// A table of multipliers, such as damage type against armor class.
#[derive(Clone, Debug, PartialEq)]
pub struct Matrix {
    /// Tags of the attack.
    pub rows: Vec<TagId>,
    /// Tags of the target.
    pub columns: Vec<TagId>,
    /// Row after row.
    pub values: Vec<Fx>,
}

impl Curve {
    /// The output at `input`; 0 if there are no points.
    pub fn sample(&self, input: Fx) -> Fx {
        let (before, after) = self.points.split_at(self.points.partition_point(|p| p.0 <= input));
        match (before.last(), after.first()) {
            (Some(&(x0, y0)), Some(&(x1, y1))) => {
                y0 + (y1 - y0).times_decimal(input - x0).over_decimal(x1 - x0)
            }
            (Some(&(_, end)), None) | (None, Some(&(_, end))) => end,
            (None, None) => Fx::ZERO,
        }
    }
}

impl Num {
    /// `left op right`.
    pub fn binary(op: Binary, left: Self, right: Self) -> Self {
        Self::Binary(op, Box::new([left, right]))
    }
}

impl From<Fx> for Num {
    fn from(value: Fx) -> Self {
        Self::Const(value)
    }
}

impl Comparison {
    /// Whether it holds. Expressions compare numbers as whole millionths.
    #[inline]
    pub fn apply<T: Ord>(self, left: T, right: T) -> bool {
        match self {
            Self::Less => left < right,
            Self::AtMost => left <= right,
            Self::Equal => left == right,
            Self::Unequal => left != right,
            Self::AtLeast => left >= right,
            Self::Greater => left > right,
        }
    }
}

impl Unary {
    /// The function's value, as expressions compute it.
    #[inline]
    pub fn apply(self, value: Fx) -> Fx {
        match self {
            Self::Negate => -value,
            Self::Abs => value.abs(),
            Self::Floor => value.snap().floor(),
            Self::Ceil => value.snap().ceil(),
            Self::Round => value.snap().round(),
            Self::Sqrt => value.sqrt(),
            Self::Sin => value.sin(),
            Self::Cos => value.cos(),
        }
    }
}

impl Binary {
    /// The function's value, as expressions compute it.
    #[inline]
    pub fn apply(self, left: Fx, right: Fx) -> Fx {
        match self {
            Self::Add => left + right,
            Self::Subtract => left - right,
            Self::Multiply => left.times_decimal(right),
            Self::Divide => left.over_decimal(right),
            Self::Remainder => Fx::from_millionths(
                left.to_millionths().checked_rem(right.to_millionths()).unwrap_or(0),
            ),
            Self::Min => left.min(right),
            Self::Max => left.max(right),
            Self::Atan2 => left.atan2(right),
        }
    }
}
