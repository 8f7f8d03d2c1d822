//! A walker that others hinder stops when there is no room nearer to its goal, or when it has got
//! nowhere for long.
//!
//! Invariant: all of a tick's walkers decide before any of them stops.

use super::course::{Course, Errand, LOOK_TICKS, Leg};
use super::offset::Offset;
use crate::space::{Search, Stance};
use crate::{Fx, Vec2, World, WorldMut, record};

/// A walker that gets this far from where it was held up is no longer held up.
const HEADWAY: Fx = Fx::from_int(2);
/// It gives up after the time that it would take to walk this many cells, and three more for each
/// cell to its goal: so a queue at a gate waits, and a scrum at the goal does not.
const LEAST_PATIENCE: Fx = Fx::from_int(6);
const MOST_PATIENCE: Fx = Fx::from_int(180);
/// An idle friend on its very goal is given this many looks to make room.
const LOOKS_TO_MAKE_ROOM: u64 = 3;
/// A place is taken if bodies there would be nearer than this part of their radii. The gaps in a
/// packed crowd are narrower.
const TAKEN: Fx = Fx::lit("0.8");
/// No crowd is taken to be more bodies deep.
const DEEPEST_CROWD: i32 = 128;

record! {
    /// Where a walker was held up, and at how many looks it has been since.
    pub(crate) struct Holdup {
        pub at: Vec2,
        pub looks: u64,
    }
}

impl World {
    /// Whether standing bodies take every place from the walker to within `reach` of a point.
    fn is_way_full(&self, errand: &Errand, goal: Vec2, reach: Fx, looks: u64) -> bool {
        let (space, width) = (&self.derived.space, errand.radius + errand.radius);
        let Some(own) = space.body(errand.index) else { return false };
        let (back, distance) = Offset::between(goal, errand.position).polar();
        let to_go = Fx::from_bits(distance) - reach;
        let pushes_friends = to_go < width + errand.radius && looks < LOOKS_TO_MAKE_ROOM;
        let is_taken = |centre: Vec2| {
            let takes = |other: u32| {
                space.body(other).is_some_and(|body| {
                    let gives_way = body.stance() == Stance::Resting && body.is_allied_with(own);
                    let apart = (errand.radius + body.rounded_radius()) * TAKEN;
                    body.collides_with(own)
                        && !body.is_walking()
                        && !(gives_way && pushes_friends)
                        && (self.state.positions.get(other) - centre).is_within(apart)
                })
            };
            let range = (errand.radius + space.widest_radius()) * TAKEN;
            let search = Search { centre, range, teams: u32::MAX, positions: self.positions() };
            space.nearest(&search, &takes, &u64::from).is_some()
        };
        let mut places = (0..DEEPEST_CROWD).map(|place| width * place.into());
        let first_free = places.find(|&from_goal| {
            let is_own_place = from_goal > Fx::ZERO && from_goal + width > to_go;
            is_own_place || !is_taken(goal + back.to_vec2() * (reach + from_goal))
        });
        first_free.is_some_and(|from_goal| from_goal > Fx::ZERO && from_goal + width > to_go)
    }

    fn has_waited_enough(&self, errand: &Errand, looks: u64) -> bool {
        let to_go = Fx::from_bits(Offset::between(errand.position, errand.goal).polar().1);
        let patience = (LEAST_PATIENCE + to_go * 3.into()).min(MOST_PATIENCE);
        let per_look = self.pace_of(errand.index) as u64 * u64::from(LOOK_TICKS);
        looks.saturating_mul(per_look) >= patience.to_bits() as u64
    }
}

impl WorldMut<'_> {
    /// Takes the travellers that were hindered on the tick of their look, and leaves none.
    pub(super) fn try_patience(&mut self, hindered: &mut Vec<u32>) {
        hindered.sort_unstable();
        hindered.dedup();
        hindered.retain(|&index| self.gives_up(index));
        for index in hindered.drain(..) {
            match self.errand_of(index) {
                Some(Errand { quarry: None, row, .. }) => self.wake(row),
                // Ending a chase would only start it again.
                _ => {
                    self.state.holdups.set(index, Holdup::default());
                    self.set_course(index, Course::ending(Course::STRANDED));
                }
            }
        }
    }

    fn gives_up(&mut self, index: u32) -> bool {
        let Some(mut errand) = self.errand_of(index) else { return false };
        let mut holdup = self.state.holdups.get(index);
        if holdup.looks == 0 || !(errand.position - holdup.at).is_within(HEADWAY) {
            holdup = Holdup { at: errand.position, looks: 0 };
        }
        holdup.looks = holdup.looks.saturating_add(1);
        self.state.holdups.set(index, holdup);
        let is_way_full = match self.leg_of(index) {
            Leg::ToGoal if errand.quarry.is_some() => return false,
            Leg::ToGoal => self.is_way_full(&errand, errand.goal, errand.reach, holdup.looks),
            Leg::ToEnd(end) => {
                errand.goal = end;
                self.is_way_full(&errand, end, Fx::ZERO, holdup.looks)
            }
            Leg::ToCorner(_) => false,
            Leg::Halt => return false,
        };
        is_way_full || self.has_waited_enough(&errand, holdup.looks)
    }
}
