//! How a step gives way to the bodies that it presses on.

use fearless_simd::prelude::*;

use super::batch::{Batch, Members, lanes};
use super::course::LOOK_TICKS;
use super::crowd::Plans;
use super::dodging::Company;
use super::offset::Offset;
use super::pressure::Pressure;
use super::steering::Terms;
use crate::World;
use crate::num::word::Wide;
use crate::space::{Body, Crowd, Stance};

/// Pressed `2^this` deep into what is in front, a walker no longer presses on at all.
const BLOCKING_BITS: u32 = 29;
const BLOCKING_DEPTH: i64 = 1 << BLOCKING_BITS;

impl Batch {
    /// Adds the pushes to the steps, and deflects those.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn give_way<S: Simd>(&mut self, members: Members<S>, pressure: &Pressure) {
        let Members { simd, first, .. } = members;
        let (mut step, resistance) = (self.step.load(simd), pressure.resistance(simd, first));
        (self.stuck, self.looking) = (0, 0);
        if resistance.is_nonzero().any_true() {
            step = self.deflect(members, step, resistance);
        }
        self.step = (step + pressure.push(first, members.bodies())).store();
    }

    /// Turns the part of each step that presses into something to one side.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn deflect<S: Simd>(
        &mut self,
        members: Members<S>,
        step: Offset<Wide<S>>,
        resistance: Offset<Wide<S>>,
    ) -> Offset<Wide<S>> {
        let (Members { simd, world, .. }, bodies) = (members, members.bodies());
        let (resisted, (back, depth)) = (resistance.is_nonzero(), resistance.polar());
        let aside = back.perpendicular();
        let (pressing, glancing) = ((-step.along(back)).max(0), step.along(aside));
        let mut side = glancing.max(-1).min(1);
        for lane in lanes((resisted & glancing.simd_eq(0)).to_bitmask()) {
            let aside = aside.lane(lane).coarse(16);
            side[lane] = side_when_head_on(world, members.entity(lane), aside, members.body(lane));
        }
        let terms = Terms::<Wide<S>>(self.terms.simd_into(simd));
        let (hand, is_head_on) = (terms.hand(), (pressing << 1).simd_gt(glancing.abs()));
        let is_stuck = is_head_on & hand.simd_eq(0) & depth.simd_ge(BLOCKING_DEPTH / 2);
        let is_looking = resisted & terms.look_slot().simd_eq(i64::from(world.now % LOOK_TICKS));
        self.sides = side.into();
        self.stuck = (is_stuck & bodies.have(Stance::Chasing)).to_bitmask();
        self.looking = (is_looking & bodies.have(Stance::Travelling)).to_bitmask();

        let sideways = (is_head_on & hand.simd_ne(0))
            .select(hand * pressing.max(glancing.abs()) - glancing, side * (pressing >> 1));
        let blocked = (back.times(pressing) + aside.times(sideways))
            .times(depth.min(BLOCKING_DEPTH) >> 16)
            .shrunk(BLOCKING_BITS - 16);
        // In a crush it eases off, or the pressure would add up from rank to rank.
        let vigour = (-depth + 2 * BLOCKING_DEPTH).max(BLOCKING_DEPTH / 8).min(BLOCKING_DEPTH);
        (step + blocked).times(vigour >> 21).shrunk(BLOCKING_BITS - 21)
    }
}

impl Plans {
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn note_hindered<S: Simd>(&mut self, members: Members<S>, batch: &Batch) {
        let Members { simd, world, crowd, first } = members;
        for lane in lanes(batch.stuck) {
            self.hands.push((members.entity(lane), batch.sides[lane]));
        }
        for lane in lanes(batch.looking) {
            let (entity, company) =
                (members.entity(lane), company_of(simd, world, crowd, first + lane));
            if Terms(batch.terms[lane]).hand() != 0
                || world.look_number(entity).is_some_and(|look| company.counts_at(look))
            {
                self.hindered.push((entity, company));
            }
        }
    }
}

#[inline(always)]
fn company_of<S: Simd>(simd: S, world: &World, crowd: &Crowd, place: usize) -> Company {
    let (own, way) = (crowd.body(place), world.way_of(crowd.entity(place)));
    let mut company = Company::default();
    crowd.overlapping(simd, place, |other| {
        let body = crowd.body(other);
        company.has_stander |= !body.is_walking();
        company.has_barrier |= !body.is_walking() && !body.gives_way_to(own);
        company.has_oncoming =
            company.has_oncoming || world.is_oncoming(own, way, crowd.entity(other), body);
    });
    company
}

/// Travellers keep to one hand, so that two who meet pass. Chasers go toward the middle of the
/// map, which a mirrored army does too.
#[cold]
fn side_when_head_on(world: &World, entity: u32, aside: Offset, body: Body) -> i64 {
    if body.stance() == Stance::Travelling {
        return 1;
    }
    let middle = world.rules.setup().map.middle();
    let inward = Offset::between(world.state.positions.get(entity), middle);
    match (inward.x * aside.x + inward.y * aside.y).signum() {
        0 => (aside.x + aside.y).signum(),
        side => side,
    }
}
