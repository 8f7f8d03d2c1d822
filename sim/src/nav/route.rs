//! What the navigator is asked, and what it answers.

use std::ops::Range;

use crate::Vec2;

/// Where a unit is and where it wants to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Trip {
    /// The start.
    pub from: Vec2,
    /// The goal.
    pub to: Vec2,
}

/// The answer for one trip.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Route<'a> {
    /// The points to walk to in turn, without the start. Never empty.
    pub waypoints: &'a [Vec2],
    /// Where the whole route ends: the goal, or else the nearest point that can be reached.
    /// It is the last waypoint unless they were cut short.
    pub end: Vec2,
}

/// The answers for some trips. Using one again saves its allocations.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Routes {
    pub(super) waypoints: Vec<Vec2>,
    /// For each trip, which waypoints are its, and its end.
    pub(super) routes: Vec<(Range<usize>, Vec2)>,
    pub(super) work: u32,
}

impl Routes {
    /// The routes, in the order of their trips.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Route<'_>> {
        (0..self.routes.len()).map(|trip| self.get(trip))
    }

    /// The route for a trip.
    ///
    /// # Panics
    /// If there were not that many trips.
    pub fn get(&self, trip: usize) -> Route<'_> {
        let (waypoints, end) = self.routes[trip].clone();
        Route { waypoints: &self.waypoints[waypoints], end }
    }

    /// What finding them cost, in units of about one step of a search. It is the same on every
    /// machine, and whatever had to be prepared or repaired first.
    pub fn work(&self) -> u32 {
        self.work
    }

    /// Sends each trip straight to its goal.
    pub(super) fn reset(&mut self, trips: &[Trip]) {
        self.waypoints.clear();
        self.waypoints.extend(trips.iter().map(|trip| trip.to));
        self.routes.clear();
        self.routes.extend(trips.iter().enumerate().map(|(at, trip)| (at..at + 1, trip.to)));
        self.work = trips.len() as u32;
    }
}
