//! Numbers and handles as C sees them.

use tercio_sim::rules::PlayerId;
use tercio_sim::{Entity, Fx, Vec2};

/// A number of the simulation: its value times 2^32.
pub type TercioFixed = i64;

/// A unit or a commander. The low 32 bits are its row, and 0 is nobody.
pub type TercioEntity = u64;

/// In place of a player, a team or an id.
pub const TERCIO_NONE: u32 = 0xFFFF_FFFF;

/// A place to draw at, in cells.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct TercioPoint {
    /// Across.
    pub x: f32,
    /// Down the map's rows.
    pub y: f32,
}

/// The nearest fixed-point number; 0 for a NaN. It is for putting a player's input in a command.
#[unsafe(no_mangle)]
pub extern "C" fn tercio_fixed(number: f64) -> TercioFixed {
    (number * 2f64.powi(32)).round() as i64
}

impl From<Vec2> for TercioPoint {
    /// A point is on the map, so 18 bits of its fraction fit an `i32`, which converts several at once.
    #[inline]
    fn from(point: Vec2) -> Self {
        let float = |number: Fx| (number.to_bits() >> 14) as i32 as f32 / (1 << 18) as f32;
        Self { x: float(point.x), y: float(point.y) }
    }
}

/// `Fx` has no negative number without a positive twin.
pub(crate) fn fixed(bits: TercioFixed) -> Fx {
    Fx::from_bits(bits).max(Fx::MIN)
}

pub(crate) fn handle(entity: Entity) -> TercioEntity {
    if entity.is_none() { 0 } else { entity.to_bits() }
}

pub(crate) fn seat(player: Option<PlayerId>) -> u32 {
    player.map_or(TERCIO_NONE, |player| player.0.into())
}
