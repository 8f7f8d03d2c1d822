//! Gameplay effects at run time: aiming them, landing them, and keeping those that last.

mod clock;
mod landing;
mod lasting;
mod links;
mod projectile;
mod sending;
mod view;

pub use lasting::EffectHandle;
pub(crate) use projectile::Flight;
pub use projectile::{MAX_PROJECTILES, Projectile};
pub(crate) use sending::Delivery;
pub use view::{ActiveEffect, ActiveModifier};

use crate::Entity;
use crate::rules::{AbilityId, EffectId, PlayerId};

/// The most lasting effects on one entity. Further ones do not apply.
pub const MAX_EFFECTS_PER_ENTITY: u32 = 16_384;

/// An effect on its way to one target, with all that it needs of its source.
#[derive(Clone, Copy)]
pub(crate) struct Application {
    pub effect: EffectId,
    pub source: Entity,
    pub source_player: PlayerId,
    pub ability: AbilityId,
    pub level: u8,
    /// In ticks, or `NEVER`.
    pub duration: u32,
    /// In ticks, or 0.
    pub period: u32,
    /// Where its frozen values start in the tick's list of them.
    pub first_capture: u32,
}
