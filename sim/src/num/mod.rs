//! Numbers that give the same bits on every machine.

pub(crate) mod decimal;
mod fx;

pub(crate) mod product;
pub(crate) mod random;
mod trig;
mod vec2;
pub(crate) mod word;

pub(crate) use fx::divide_rounded;
pub use fx::{Fx, ParseFxError};
pub use random::Pcg32;
pub use vec2::Vec2;
