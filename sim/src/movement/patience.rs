//! A walker that others hinder stops when there is no room nearer to its goal, or when it has got
//! nowhere for long.
//!
//! Invariant: all of a tick's walkers decide before any of them stops.

use std::cmp::Reverse;

use super::course::{Course, Errand, LOOK_TICKS, Leg};
use super::dodging::Company;
use super::offset::Offset;

use crate::{Fx, Vec2, World, WorldMut, record};

/// A walker that gets this much nearer than where it was held up is no longer held up.
const HEADWAY: Fx = Fx::from_int(2);
/// Nor is one that has gone this far in any direction.
const ELSEWHERE: Fx = Fx::from_int(32);

/// It gives up after the time that it would take to walk this many cells, and three more for each
/// cell to its goal: so a queue at a gate waits, and a scrum at the goal does not.
const LEAST_PATIENCE: Fx = Fx::from_int(6);
const MOST_PATIENCE: Fx = Fx::from_int(180);
/// Where there is no room to pass, those who meet squeeze through after this many looks.
const JAMS_TO_SQUEEZE: u16 = 10;
/// An idle friend on its very goal is given this many looks to make room.
const LOOKS_TO_MAKE_ROOM: u16 = 3;
/// A place is taken if bodies there would be nearer than this part of their radii. The gaps in a
/// packed crowd are narrower.
const TAKEN: Fx = Fx::lit("0.8");
/// A crowd up to this many bodies deep may have any shape.
const NARROWEST_CROWD: Fx = Fx::from_int(4);
/// No crowd is taken to be more bodies deep.
const DEEPEST_CROWD: i32 = 128;

record! {
    /// Where a walker was held up, and at how many looks it has been since. It is small, since a
    /// crowd writes many.
    pub(crate) struct Holdup {
        /// In eighths of a cell.
        at: [u16; 2],
        looks: u16,
        /// Those at which it met someone coming the other way.
        jams: u16,
    }
}

impl Holdup {
    fn at(position: Vec2) -> Self {
        // Ties go to even, as they do on a mirrored map.
        let eighths = |axis: Fx| (axis.to_fixed() * 8).round_ties_even().to_num();
        Self { at: [position.x, position.y].map(eighths), ..Self::default() }
    }

    pub fn place(self) -> Vec2 {
        let [x, y] = self.at.map(|eighths| Fx::from_bits(i64::from(eighths) << 29));
        Vec2 { x, y }
    }
}

enum Decision {
    Squeeze,
    GiveUp,
}

impl Company {
    /// Whether a look counts against its patience. Few do in a queue, where all go one way.
    #[inline]
    pub(super) fn counts_at(self, look: u32) -> bool {
        self != Self::default() || look.is_multiple_of(16)
    }
}

impl World {
    /// Whether standing bodies take every place from the walker to within reach of its goal.
    fn is_way_full(&self, errand: &Errand, looks: u16) -> bool {
        let Errand { goal, reach, .. } = *errand;
        let width = errand.radius + errand.radius;
        let (back, distance) = Offset::between(goal, errand.position).polar();
        let to_go = Fx::from_bits(distance) - reach;
        let pushes_friends = to_go < width + errand.radius && looks < LOOKS_TO_MAKE_ROOM;
        let is_taken = |place| self.is_taken(errand, place, TAKEN, pushes_friends);
        // Without this test, a column would come to rest as a column.
        let is_broad = |hand: i32| {
            let aslant = back.to_vec2() * const { Fx::lit("0.25") }
                + back.perpendicular().to_vec2() * Fx::HALF * hand.into();
            let flank = goal + aslant * (reach + to_go);
            !self.rules.setup().map.contains(flank)
                || self.is_taken(errand, flank, Fx::ONE, false)
                || !self.derived.movement.ground.is_clear(goal, flank, errand.radius)
        };
        if to_go > width * NARROWEST_CROWD && !(is_broad(1) && is_broad(-1)) {
            return false;
        }
        let mut places = (0..DEEPEST_CROWD).map(|place| width * place.into());
        let first_free = places.find(|&from_goal| {
            let is_own_place = from_goal > Fx::ZERO && from_goal + width > to_go;
            is_own_place || !is_taken(goal + back.to_vec2() * (reach + from_goal))
        });
        first_free.is_some_and(|from_goal| from_goal > Fx::ZERO && from_goal + width > to_go)
    }

    fn has_waited_enough(&self, errand: &Errand, looks: u16) -> bool {
        let to_go = Fx::from_bits(Offset::between(errand.position, errand.goal).polar().1);
        let patience = (LEAST_PATIENCE + to_go * 3.into()).min(MOST_PATIENCE);
        let per_look = self.pace_of(errand.index) as u64 * u64::from(LOOK_TICKS);
        looks == u16::MAX || u64::from(looks) * per_look >= patience.to_bits() as u64
    }
}

impl WorldMut<'_> {
    /// Takes the travellers that were hindered on the tick of their look, and leaves none.
    pub(super) fn try_patience(&mut self, hindered: &mut Vec<(u32, Company)>) {
        // One that a wall has stopped too is listed again, without company.
        hindered.sort_unstable_by_key(|&(index, company)| (index, Reverse(company)));
        hindered.dedup_by_key(|&mut (index, _)| index);
        let mut decisions = Vec::new();
        for (at, &(index, company)) in hindered.iter().enumerate() {
            self.look_ahead_to_errands(|ahead| Some(hindered.get(at + ahead)?.0));
            if let Some(errand) = self.errand_of(index) {
                decisions.extend(self.decide(errand, company).map(|decision| (errand, decision)));
            }
        }
        hindered.clear();
        for (errand, decision) in decisions {
            match decision {
                Decision::Squeeze => self.start_squeezing(&errand),
                Decision::GiveUp if errand.quarry.is_none() => self.wake(errand.row),
                Decision::GiveUp => {
                    self.state.holdups.set(errand.index, Holdup::default());
                    self.set_course(errand.index, Course::ending(Course::STRANDED));
                }
            }
        }
    }

    /// Also counts the look, and takes or drops a side: nobody else's decision reads those.
    fn decide(&mut self, mut errand: Errand, company: Company) -> Option<Decision> {
        let leg = self.leg_of(errand.index);
        let aim = match leg {
            Leg::ToCorner(point) | Leg::ToEnd(point) => point,
            Leg::ToGoal if errand.quarry.is_none() => errand.goal,
            _ => return None,
        };
        let Holdup { looks, jams, .. } = self.count_holdup(&errand, aim, company);
        if leg == Leg::ToEnd(aim) {
            (errand.goal, errand.reach) = (aim, Fx::ZERO);
        }
        if company.has_stander && leg != Leg::ToCorner(aim) && self.is_way_full(&errand, looks)
            || self.has_waited_enough(&errand, looks)
        {
            return Some(Decision::GiveUp);
        }
        // Those who meet all keep to one hand, and so form lanes.
        let hand = match company {
            Company { has_oncoming: true, .. } => 1,
            Company { has_barrier: true, .. } if looks > 1 => self.way_round(&errand),
            _ => 0,
        };
        self.set_hand(errand.index, hand);
        let is_jammed = company.has_oncoming && jams >= JAMS_TO_SQUEEZE;
        (is_jammed && !self.navigator().is_bare() && self.meets_walls(errand.index))
            .then_some(Decision::Squeeze)
    }

    /// At how many looks it has been hindered since it last got nearer to `aim`, this one included.
    fn count_holdup(&mut self, errand: &Errand, aim: Vec2, company: Company) -> Holdup {
        let mut holdup = self.state.holdups.get(errand.index);
        let gained = Offset::between(holdup.place(), aim).polar().1
            - Offset::between(errand.position, aim).polar().1;
        if holdup.looks == 0
            || gained > HEADWAY.to_bits()
            || !(errand.position - holdup.place()).is_within(ELSEWHERE)
        {
            holdup = Holdup::at(errand.position);
        }
        let counts = self.look_number(errand.index).is_some_and(|look| company.counts_at(look));
        holdup.looks = holdup.looks.saturating_add(counts.into());
        holdup.jams = holdup.jams.saturating_add(company.has_oncoming.into());
        self.state.holdups.set(errand.index, holdup);
        holdup
    }
}
