//! Walkers follow their routes, and look now and then whether the way is still clear.
//!
//! Invariant: only a walker that has needed a route has a [`Course`] other than zero. A look reads
//! positions and changes only the walker's own course, so the order of looks does not matter.

use super::offset::Offset;
use super::steering::Walk;
use crate::nav::Rect;
use crate::store::NO_ROW;
use crate::world::state::Coroutine;
use crate::{Entity, Fx, Map, Vec2, World, WorldMut, record};

/// How many corners of its route a unit keeps.
pub(super) const CORNERS: usize = 8;
/// Ticks between a walker's looks.
pub(super) const LOOK_TICKS: u32 = 4;
/// Every so many looks are far ones, which see any distance.
const LOOKS_PER_FAR_LOOK: u32 = 8;
/// How far the other looks see.
const NEAR: Fx = Fx::from_int(10);
/// A line may graze a corner by this much, since the walker will slide round it.
const GRAZE: Fx = Fx::lit("0.25");

record! {
    /// How far a walker is along its [`Route`].
    pub(crate) struct Course {
        /// 1 + the tick on which it asked for a route that it has yet to get, or 0.
        pub asked: u32,
        /// The corner that it is walking to, of how many.
        pub next: u8,
        pub corners: u8,
        /// What follows the last corner.
        pub ending: u16,
    }
}

record! {
    pub(crate) struct Route {
        /// The nearest point to the goal that can be reached.
        pub end: Vec2,
        /// In half cells.
        pub corners: [[u16; 2]; CORNERS],
    }
}

impl Course {
    /// It walks straight to its goal.
    pub const AT_GOAL: u16 = 0;
    /// It walks to its route's end, short of its goal.
    pub const SHORT: u16 = 1;
    /// It stands until it is given more of its route.
    pub const CUT: u16 = 2;
    /// It stands, as near to its goal as it could get. A chase ends only at its next far look, so
    /// that an ability that starts it again costs few searches.
    pub const STRANDED: u16 = 3;

    /// One without corners.
    pub fn ending(ending: u16) -> Self {
        Self { ending, ..Self::default() }
    }

    /// Whether it is on the last leg that it knows of a longer route.
    pub fn is_running_out(self) -> bool {
        self.ending == Self::CUT && self.next + 1 == self.corners
    }

    pub fn is_valid(self) -> bool {
        self.next <= self.corners
            && usize::from(self.corners) <= CORNERS
            && self.ending <= Self::STRANDED
    }
}

impl Route {
    pub fn is_on(&self, map: &Map) -> bool {
        map.contains(self.end) && (0..CORNERS).all(|at| map.contains(self.corner(at)))
    }

    #[inline]
    fn corner(&self, at: usize) -> Vec2 {
        let [x, y] = self.corners[at].map(|halves| Fx::from_bits(i64::from(halves) << 31));
        Vec2 { x, y }
    }
}

/// The straight piece of its way that a walker is on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Leg {
    ToCorner(Vec2),
    ToEnd(Vec2),
    ToGoal,
    Halt,
}

/// A walker, and what it is walking for.
#[derive(Clone, Copy)]
pub(super) struct Errand {
    pub index: u32,
    pub row: u32,
    pub position: Vec2,
    pub radius: Fx,
    /// The point, the unit's position, or the berth at the building.
    pub goal: Vec2,
    /// It has arrived this far from `goal`.
    pub reach: Fx,
    pub quarry: Option<u32>,
    pub site: Option<Rect>,
}

impl Coroutine {
    /// Whom its `MoveTo` is to, if not to a point.
    #[inline]
    pub(super) fn quarry(&self) -> Option<u32> {
        (self.status & Self::CHASING != 0 && self.bound_to != NO_ROW).then_some(self.bound_to)
    }
}

impl World {
    /// Whether the unit stands waiting for its turn to be given a route. One that has walked all of
    /// its route, and only asks whether the way has opened since, does not count.
    pub fn awaits_route(&self, unit: Entity) -> bool {
        self.is_active(unit) && {
            let course = self.state.courses.get(unit.index);
            course.asked != 0
                && course.ending == Course::CUT
                && self.leg_on(unit.index, course) == Leg::Halt
        }
    }

    #[inline]
    pub(super) fn leg_of(&self, index: u32) -> Leg {
        if self.navigator().is_bare() {
            return Leg::ToGoal;
        }
        self.leg_on(index, self.state.courses.get(index))
    }

    pub(super) fn errand_of(&self, index: u32) -> Option<Errand> {
        let row = self.derived.movement.coroutine_of(index)?;
        let coroutine = self.state.coroutines.get(row);
        let (position, radius) = (self.state.positions.get(index), self.radius_of(index));
        let quarry = coroutine.quarry();
        let site = quarry.and_then(|quarry| self.footprint_of(quarry));
        let (goal, edges) = match quarry.filter(|_| site.is_none()) {
            Some(unit) => (self.state.positions.get(unit), radius + self.radius_of(unit)),
            None => (self.state.goals.get(row), Fx::ZERO),
        };
        let reach = coroutine.operand.max(Fx::ZERO) + edges;
        Some(Errand { index, row, position, radius, goal, reach, quarry, site })
    }

    /// How many looks a walker has had, if one is due. Neighbours in a row look together, so
    /// that they share cache lines and searches.
    #[inline]
    pub(super) fn look_number(&self, index: u32) -> Option<u32> {
        let time = self.now + self.entity_row(index).ordinal / 16;
        time.is_multiple_of(LOOK_TICKS).then_some(time / LOOK_TICKS)
    }

    /// The remainder of the ticks on which it looks.
    #[inline]
    pub(super) fn look_slot(&self, index: u32) -> usize {
        ((self.entity_row(index).ordinal / 16).wrapping_neg() % LOOK_TICKS) as usize
    }

    /// Most looks would show nothing new, and a walker that a wall stops looks in any case.
    #[inline]
    fn needs_look(&self, index: u32, look: u32) -> bool {
        let walk = &self.derived.movement.walks[index as usize];
        let is_near = || (walk.goal - self.state.positions.get(index)).is_within(NEAR * Fx::HALF);
        let is_routed = || self.state.courses.get(index) != Course::default();
        look.is_multiple_of(LOOKS_PER_FAR_LOOK)
            || match walk.quarry {
                Walk::BUILDING => look.is_multiple_of(2),
                _ => is_routed() && (look.is_multiple_of(LOOKS_PER_FAR_LOOK / 2) || is_near()),
            }
    }

    #[inline]
    fn leg_on(&self, index: u32, course: Course) -> Leg {
        if course.next < course.corners {
            return Leg::ToCorner(self.state.routes.get(index).corner(course.next.into()));
        }
        match course.ending {
            Course::AT_GOAL => Leg::ToGoal,
            Course::SHORT => Leg::ToEnd(self.state.routes.get(index).end),
            _ => Leg::Halt,
        }
    }

    fn has_arrived(&self, errand: &Errand) -> bool {
        let within = self.state.coroutines.get(errand.row).operand;
        match errand.quarry {
            Some(other) => self.are_in_range(self.handle(errand.index), self.handle(other), within),
            None => (errand.goal - errand.position).is_within(within),
        }
    }

    /// Whether no wall is on the first `sight` cells of a leg.
    fn is_open(&self, errand: &Errand, leg: Leg, sight: Fx) -> bool {
        let (to, short_by) = match leg {
            Leg::ToCorner(point) | Leg::ToEnd(point) => (point, Fx::ZERO),
            Leg::ToGoal => (errand.goal, errand.reach),
            Leg::Halt => return false,
        };
        let Errand { position, radius, .. } = *errand;
        let (heading, distance) = Offset::between(position, to).polar();
        let length = Fx::from_bits(distance) - short_by;
        let end = if short_by == Fx::ZERO && length <= sight {
            to
        } else {
            position + heading.to_vec2() * length.clamp(Fx::ZERO, sight)
        };
        self.derived.movement.ground.is_clear(position, end, radius)
    }
}

impl WorldMut<'_> {
    /// For a walk that has just begun: asks for a route if a wall is in the way.
    #[inline]
    pub(crate) fn plot_course(&mut self, index: u32) {
        if self.navigator().is_bare() {
            return;
        }
        let Some(mut errand) = self.errand_of(index) else { return };
        if let Some(site) = errand.site {
            errand.goal = self.nearest_berth(index, site);
            self.state.goals.set(errand.row, errand.goal);
            self.refresh_walk(index);
        }
        if self.meets_walls(index) && !self.is_open(&errand, Leg::ToGoal, Fx::MAX) {
            self.ask_for_route(index, Course::ending(Course::CUT));
        }
    }

    /// Forgets a walker's route, and plots its course again.
    pub(super) fn start_over(&mut self, index: u32) {
        self.set_course(index, Course::default());
        self.plot_course(index);
    }

    pub(super) fn take_looks(&mut self) {
        let mut due = std::mem::take(&mut self.derived.movement.looks);
        let walkers = self.derived.movement.walkers[(self.now % LOOK_TICKS) as usize].iter();
        due.extend(walkers.filter(|&index| {
            self.look_number(index).is_some_and(|look| self.needs_look(index, look))
        }));
        for (at, &index) in due.iter().enumerate() {
            self.look_ahead_to_errands(|ahead| due.get(at + ahead).copied());
            let is_far =
                self.look_number(index).is_some_and(|look| look.is_multiple_of(LOOKS_PER_FAR_LOOK));
            self.look(index, if is_far { Fx::MAX } else { NEAR }, GRAZE);
        }
        due.clear();
        self.derived.movement.looks = due;
    }

    /// For a walker that a wall has all but stopped.
    pub(super) fn look_closely(&mut self, index: u32) {
        self.look(index, NEAR, Fx::ZERO);
    }

    /// For a walker whose last step may have finished its leg, where there are walls.
    pub(super) fn finish_leg(&mut self, index: u32) {
        let Some(errand) = self.errand_of(index) else { return };
        let course = self.state.courses.get(index);
        match self.leg_on(index, course) {
            _ if self.has_arrived(&errand) => self.wake(errand.row),
            Leg::ToCorner(_) => self.go_to_corner(index, course, course.next + 1),
            // The way may have opened since its route was made.
            Leg::ToEnd(_) => self.ask_for_route(index, Course::ending(Course::STRANDED)),
            // It was only pushed off its goal as it got there.
            Leg::ToGoal
                if errand.quarry.is_none()
                    && (!self.meets_walls(index) || self.is_open(&errand, Leg::ToGoal, NEAR)) =>
            {
                self.wake(errand.row);
            }
            _ => self.look_closely(index),
        }
    }

    pub(super) fn set_course(&mut self, index: u32, course: Course) {
        self.state.courses.set(index, course);
        self.refresh_walk(index);
    }

    fn look(&mut self, index: u32, sight: Fx, graze: Fx) {
        let Some(mut errand) = self.errand_of(index) else { return };
        let course = self.state.courses.get(index);
        if self.has_arrived(&errand) {
            return self.wake(errand.row);
        }
        let (meets_walls, is_routed) = (self.meets_walls(index), course != Course::default());
        if let Some(site) = errand.site {
            let nearer = Errand { goal: self.nearest_berth(index, site), ..errand };
            if !meets_walls || self.is_open(&nearer, Leg::ToGoal, Fx::MAX) {
                self.state.goals.set(errand.row, nearer.goal);
                return self.set_course(index, Course::default());
            }
        }
        if !meets_walls || course.asked != 0 {
            return;
        }
        let sees = |point: Vec2| (point - errand.position).is_within(sight);
        if is_routed && sees(errand.goal) && self.is_open(&errand, Leg::ToGoal, Fx::MAX) {
            return self.set_course(index, Course::default());
        }
        let leg = self.leg_on(index, course);
        if leg == Leg::Halt {
            if sight == Fx::MAX {
                self.wake(errand.row);
            }
            return;
        }
        if is_routed && self.has_goal_strayed(&errand) {
            return self.ask_for_route(index, course);
        }
        if let Leg::ToCorner(corner) = leg {
            let after = self.leg_on(index, Course { next: course.next + 1, ..course });
            if after == Leg::Halt && (corner - errand.position).is_within(NEAR) {
                return self.ask_for_route(index, course);
            }
            if sees(corner) && self.is_open(&errand, after, Fx::MAX) {
                return self.go_to_corner(index, course, course.next + 1);
            }
        }
        let radius = errand.radius;
        errand.radius = radius - graze;
        if !self.is_open(&errand, leg, sight) {
            // One that was pushed back round a corner needs no new route.
            let earlier = Course { next: course.next.saturating_sub(1), ..course };
            let before = self.leg_on(index, earlier);
            if course.next > 0
                && let Leg::ToCorner(corner) = before
                && (corner - errand.position).is_within(NEAR)
                && self.is_open(&Errand { radius, ..errand }, before, NEAR)
                && self.is_open(&Errand { position: corner, ..errand }, leg, sight)
            {
                self.set_course(index, earlier);
            } else {
                self.ask_for_route(index, course);
            }
        }
    }

    /// Whether a quarry has gone far from where the route was made to.
    fn has_goal_strayed(&self, errand: &Errand) -> bool {
        let strayed = (errand.goal - self.state.goals.get(errand.row)).length_squared();
        strayed > Vec2::new(2, 0).length_squared()
            && strayed > (errand.goal - errand.position).length_squared() / 16
    }

    fn go_to_corner(&mut self, index: u32, course: Course, next: u8) {
        let course = Course { next, ..course };
        if self.leg_on(index, course) == Leg::Halt {
            self.ask_for_route(index, course);
        } else {
            self.set_course(index, course);
        }
    }

    /// It keeps to `course` meanwhile, and keeps its place in the queue.
    fn ask_for_route(&mut self, index: u32, course: Course) {
        let asked = if course.asked == 0 { self.now + 1 } else { course.asked };
        self.set_course(index, Course { asked, ..course });
    }
}
