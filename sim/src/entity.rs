//! Handles to entities.

use std::fmt;

use bytemuck::{Pod, Zeroable};
use serde::{Deserialize, Serialize};

/// A unit or a commander. A handle outlives its entity, and never comes to mean another.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Pod,
    Zeroable,
    Serialize,
    Deserialize,
)]
#[repr(C)]
pub struct Entity {
    /// Its row in every per-entity column.
    pub index: u32,
    /// How many entities have had that row, from 1.
    pub generation: u32,
}

impl Entity {
    /// Nobody. All its bits are zero.
    pub const NONE: Self = Self { index: 0, generation: 0 };

    /// Whether this is nobody.
    pub const fn is_none(self) -> bool {
        self.generation == 0
    }

    /// The handle as one number.
    pub const fn to_bits(self) -> u64 {
        (self.generation as u64) << 32 | self.index as u64
    }

    /// The handle that [`Self::to_bits`] gave.
    pub const fn from_bits(bits: u64) -> Self {
        Self { index: bits as u32, generation: (bits >> 32) as u32 }
    }

    pub(crate) const fn first_at(index: u32) -> Self {
        Self { index, generation: 1 }
    }
}

impl fmt::Display for Entity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.generation {
            0 => write!(f, "nobody"),
            1 => write!(f, "#{}", self.index),
            generation => write!(f, "#{}v{generation}", self.index),
        }
    }
}
