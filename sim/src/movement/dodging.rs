//! What a hindered walker does besides pressing on: it keeps to one hand along what blocks it, or
//! squeezes through someone who comes the other way.
//!
//! Both are flags of its coroutine, so they last no longer than the walk.

use super::course::Errand;
use super::offset::Offset;
use crate::space::{Body, Search, Stance};
use crate::world::state::Coroutine;
use crate::{Fx, Vec2, World, WorldMut};

/// Bodies count as touching up to this many times their radii apart.
const TOUCHING: Fx = Fx::lit("1.125");
/// A walker looks this many of its widths to each side for the end of a row.
const LONGEST_ROW: i32 = 16;

impl Coroutine {
    #[inline]
    pub(super) fn hand(&self) -> i64 {
        i64::from(self.status & Self::LEFT_HANDED != 0)
            - i64::from(self.status & Self::RIGHT_HANDED != 0)
    }
}

/// Whom a hindered traveller overlaps.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Company {
    pub has_stander: bool,
    /// One who stands and will not give way.
    pub has_barrier: bool,
    pub has_oncoming: bool,
}

impl World {
    /// Whether one walks the other way, and is not an enemy on a chase.
    #[inline]
    pub(super) fn is_oncoming(&self, own: Body, way: Offset, other: u32, body: Body) -> bool {
        body.is_walking() && (body.stance() == Stance::Travelling || body.is_allied_with(own)) && {
            way.opposes(self.way_of(other))
        }
    }

    /// Whether someone stands nearer to a place than `spacing` times their radius and the walker's.
    pub(super) fn is_taken(
        &self,
        errand: &Errand,
        place: Vec2,
        spacing: Fx,
        pushes_friends: bool,
    ) -> bool {
        self.is_anyone_at(errand, place, spacing, |own, _, body| {
            own.collides_with(body)
                && !body.is_walking()
                && !(pushes_friends && body.gives_way_to(own))
        })
    }

    /// The hand on which a row of those who will not give way ends sooner; 0 if it has no end.
    pub(super) fn way_round(&self, errand: &Errand) -> i64 {
        let (map, heading) = (&self.rules.setup().map, self.way_of(errand.index).polar().0);
        let (ahead, aside) = (heading.to_vec2(), -heading.perpendicular().to_vec2());
        // A tie goes toward the middle of the map, as it does for a mirrored army.
        let inward = if aside.dot(map.middle() - errand.position) < Fx::ZERO { -1 } else { 1 };
        let mut is_open = [true; 2];
        for places in 1..=LONGEST_ROW {
            for (hand, is_open) in [inward, -inward].into_iter().zip(&mut is_open) {
                let widths = ahead + aside * (hand * places).into();
                let place = errand.position + widths * (errand.radius + errand.radius);
                *is_open &= map.contains(place)
                    && (!self.meets_walls(errand.index)
                        || self.derived.movement.ground.fits(place, Fx::ZERO));
                if *is_open && !self.is_taken(errand, place, Fx::ONE, true) {
                    return hand.into();
                }
            }
        }
        0
    }

    fn touches_oncoming(&self, errand: &Errand) -> bool {
        let way = self.way_of(errand.index);
        self.is_anyone_at(errand, errand.position, TOUCHING, |own, other, body| {
            body.meets_walls() && self.is_oncoming(own, way, other, body)
        })
    }

    #[inline]
    pub(super) fn way_of(&self, index: u32) -> Offset {
        let aim = self.derived.movement.walks[index as usize].aim(self.positions());
        Offset::between(self.state.positions.get(index), aim)
    }

    /// `test` takes the walker's body, and the other's index and body.
    fn is_anyone_at(
        &self,
        errand: &Errand,
        centre: Vec2,
        spacing: Fx,
        test: impl Fn(Body, u32, Body) -> bool,
    ) -> bool {
        let space = &self.derived.space;
        let Some(own) = space.body(errand.index) else { return false };
        let counts = |other: u32| {
            other != errand.index
                && space.body(other).is_some_and(|body| {
                    // One that is squeezing has no width, and is taken to be like the walker.
                    let radius =
                        if body.radius() > 0 { body.rounded_radius() } else { errand.radius };
                    let apart = (errand.radius + radius) * spacing;
                    test(own, other, body)
                        && (self.state.positions.get(other) - centre).is_within(apart)
                })
        };
        let range = (errand.radius + errand.radius.max(space.widest_radius())) * spacing;
        let search =
            Search { centre, range, teams: u32::MAX, likely: None, positions: self.positions() };
        space.any(&search, &counts)
    }
}

impl WorldMut<'_> {
    #[inline]
    pub(super) fn set_hand(&mut self, index: u32, hand: i64) {
        let walk = &mut self.derived.movement.walks[index as usize];
        if walk.terms.hand() == hand {
            return;
        }
        *walk = walk.with_hand(hand);
        let row = walk.coroutine;
        const BOTH: u8 = Coroutine::LEFT_HANDED | Coroutine::RIGHT_HANDED;
        let flag = [Coroutine::RIGHT_HANDED, 0, Coroutine::LEFT_HANDED][(hand + 1) as usize];
        self.state.coroutines.column.update(row, |walk| walk.status = walk.status & !BOTH | flag);
    }

    pub(super) fn start_squeezing(&mut self, errand: &Errand) {
        self.state.coroutines.column.update(errand.row, |walk| walk.status |= Coroutine::SQUEEZING);
        self.refresh_body(errand.index);
    }

    /// Gives their width back to those who are through.
    pub(super) fn finish_squeezes(&mut self) {
        let squeezing = self.derived.movement.squeezing.iter();
        let due = squeezing.filter(|&index| self.look_number(index).is_some());
        let errands = due.filter_map(|index| self.errand_of(index));
        let through: Vec<_> = errands.filter(|errand| !self.touches_oncoming(errand)).collect();
        for Errand { index, row, .. } in through {
            self.state.coroutines.column.update(row, |walk| walk.status &= !Coroutine::SQUEEZING);
            self.derived.movement.squeezing.remove(index);
            self.refresh_body(index);
        }
    }
}
