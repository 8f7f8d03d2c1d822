//! Builds terms, working out at load what needs no match.
//!
//! Arithmetic folds only where the decimal result is a whole number of millionths, so a folded
//! term never rounds differently from the engine.

use tercio_sim::Fx;
use tercio_sim::rules::{Binary, Comparison, Cond, Num, Unary};

const MILLION: i128 = 1_000_000;

pub(super) fn unary(operator: Unary, inner: Num) -> Num {
    match (operator, inner) {
        (Unary::Negate, Num::Const(number)) => Num::Const(-number),
        (Unary::Abs, Num::Const(number)) => Num::Const(number.abs()),
        (_, inner) => Num::Unary(operator, Box::new(inner)),
    }
}

pub(super) fn binary(operator: Binary, left: Num, right: Num) -> Num {
    let divide = |a: i128, b: i128| (a.checked_rem(b)? == 0).then(|| a / b);
    let folded = millionths(&left).zip(millionths(&right)).and_then(|(a, b)| match operator {
        Binary::Add => Some(a + b),
        Binary::Subtract => Some(a - b),
        Binary::Multiply => divide(a * b, MILLION),
        Binary::Divide => divide(a * MILLION, b),
        Binary::Min => Some(a.min(b)),
        Binary::Max => Some(a.max(b)),
        Binary::Remainder | Binary::Atan2 => None,
    });
    match folded.and_then(|result| i64::try_from(result).ok()) {
        Some(result) => Num::Const(Fx::from_millionths(result)),
        None => Num::binary(operator, left, right),
    }
}

pub(super) fn compare(comparison: Comparison, left: Num, right: Num) -> Cond {
    let Some((a, b)) = millionths(&left).zip(millionths(&right)) else {
        return Cond::Compare(comparison, Box::new([left, right]));
    };
    Cond::Const(comparison.apply(a, b))
}

pub(super) fn not(inner: Cond) -> Cond {
    match inner {
        Cond::Const(holds) => Cond::Const(!holds),
        Cond::Not(inner) => *inner,
        inner => Cond::Not(Box::new(inner)),
    }
}

pub(super) fn and(first: Cond, second: Cond) -> Cond {
    match first {
        Cond::Const(true) => second,
        Cond::Const(false) => first,
        _ => Cond::And(Box::new([first, second])),
    }
}

pub(super) fn or(first: Cond, second: Cond) -> Cond {
    match first {
        Cond::Const(true) => first,
        Cond::Const(false) => second,
        _ => Cond::Or(Box::new([first, second])),
    }
}

pub(super) fn choose(condition: Cond, then: Num, otherwise: Num) -> Num {
    match condition {
        Cond::Const(true) => then,
        Cond::Const(false) => otherwise,
        _ => Num::If(Box::new((condition, then, otherwise))),
    }
}

fn millionths(num: &Num) -> Option<i128> {
    match num {
        Num::Const(number) if number.snap() == *number => Some(number.to_millionths().into()),
        _ => None,
    }
}
