//! The navigator as the engine asks it: the map's edge is no wall.
//!
//! A unit may stand anywhere up to the edge. Toward walls it counts as standing just far enough in
//! to be wholly on the map, where it covers all that it really does.

use crate::nav::Navigator;
use crate::{Fx, Vec2};

pub(crate) struct Ground {
    pub navigator: Navigator,
}

impl Ground {
    #[inline]
    pub fn fits(&self, point: Vec2, radius: Fx) -> bool {
        self.navigator.fits(self.navigator.inset(point, radius), radius)
    }

    #[inline]
    pub fn is_clear(&self, from: Vec2, to: Vec2, radius: Fx) -> bool {
        let [from, to] = [from, to].map(|point| self.navigator.inset(point, radius));
        self.navigator.is_clear(from, to, radius)
    }

    pub fn are_connected(&mut self, a: Vec2, b: Vec2, radius: Fx) -> bool {
        let [a, b] = [a, b].map(|point| self.navigator.inset(point, radius));
        self.navigator.are_connected(a, b, radius)
    }

    /// Where a step toward a point on the map ends.
    pub fn slide(&self, from: Vec2, to: Vec2, radius: Fx) -> Vec2 {
        let [start, end] = [from, to].map(|point| self.navigator.inset(point, radius));
        let slid = self.navigator.slide(start, end - start, radius);
        let axis = |slid: Fx, end: Fx, to: Fx| if slid == end { to } else { slid };
        Vec2 { x: axis(slid.x, end.x, to.x), y: axis(slid.y, end.y, to.y) }
    }

    /// The point itself if the unit fits there, or fits nowhere.
    pub fn nearest_free(&mut self, point: Vec2, radius: Fx) -> Vec2 {
        if self.fits(point, radius) {
            return point;
        }
        self.navigator.nearest_free(point, radius).unwrap_or(point)
    }
}
