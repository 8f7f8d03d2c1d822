//! Eight of a bucket's bodies, which go through the arithmetic together and without branching.
//!
//! A mispredicted branch costs as much as a whole step. So a pass only notes the few lanes that
//! need more, and a later one picks them out.
//!
//! The passes are inlined to get the instructions chosen at run time. WebAssembly has no such choice,
//! and as one function they take its compiler many minutes and gigabytes.

use fearless_simd::prelude::*;

use super::offset::Offsets;
use crate::World;
use crate::num::word::WIDTH;
use crate::space::{Bodies, Body, Crowd};
use crate::store::ones;

/// What the passes hand on.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(super) struct Batch {
    pub from: Offsets,
    pub aim: Offsets,
    pub terms: [i64; WIDTH],
    pub step: Offsets,
    /// The side that each glances off to.
    pub sides: [i64; WIDTH],
    /// A bit for each lane: walkers on what may be their last step, chasers that must take a side,
    /// and hindered travellers whose look is due.
    pub arriving: u64,
    pub stuck: u64,
    pub looking: u64,
}

/// Whose batch it is.
#[derive(Clone, Copy)]
pub(super) struct Members<'a, S: Simd> {
    pub simd: S,
    pub world: &'a World,
    pub crowd: &'a Crowd,
    /// The place of its first body in the crowd.
    pub first: usize,
}

impl<S: Simd> Members<'_, S> {
    #[inline(always)]
    pub fn bodies(self) -> Bodies<S> {
        self.crowd.own_bodies(self.simd, self.first)
    }

    #[inline(always)]
    pub fn entity(self, lane: usize) -> u32 {
        self.crowd.entity(self.first + lane)
    }

    #[inline(always)]
    pub fn body(self, lane: usize) -> Body {
        self.crowd.body(self.first + lane)
    }
}

/// The lanes whose bits are set.
#[inline(always)]
pub(super) fn lanes(bits: u64) -> impl Iterator<Item = usize> {
    ones(bits).map(|lane| lane % WIDTH)
}

/// A loop of its own lets these cache misses overlap. Lanes past the last body keep an old one.
#[inline(always)]
pub(super) fn fill<'b>(room: &'b mut Vec<Batch>, world: &World, crowd: &Crowd) -> &'b mut [Batch] {
    let count = crowd.own.div_ceil(WIDTH);
    if room.len() < count {
        room.resize(count, Batch::default());
    }
    let (positions, walks) = (world.positions(), world.derived.movement.walks.as_slice());
    for (batch, entities) in room.iter_mut().zip(crowd.own_entities().chunks(WIDTH)) {
        for (lane, &entity) in (0..WIDTH).zip(entities) {
            let (walk, position) = (&walks[entity as usize], positions.get(entity as usize));
            batch.from.set(lane, position.copied().unwrap_or_default().into());
            batch.aim.set(lane, walk.aim(positions).into());
            batch.terms[lane] = walk.terms.0;
        }
    }
    &mut room[..count]
}
