//! Whether a unit could walk straight up to another.

use crate::{Entity, Fx, World};

impl World {
    /// Whether a unit is within `range` of another, or would come so by walking straight at it.
    /// Other units are no obstacle.
    pub fn has_clear_way(&self, walker: Entity, other: Entity, range: Fx) -> bool {
        self.is_on_map(walker)
            && self.is_on_map(other)
            && (self.navigator().is_bare()
                || self.are_in_range(walker, other, range)
                || self.has_known_tag(walker.index, self.rules.compiled.known.flying)
                || self.is_ground_clear(walker, other, range))
    }

    fn is_ground_clear(&self, walker: Entity, other: Entity, range: Fx) -> bool {
        let [from, to] = [walker, other].map(|unit| self.state.positions.get(unit.index));
        let radius = self.radius_as_seen(walker.index);
        let (to, reach) = match self.footprint_of(other.index) {
            Some(site) => (self.nearest_berth(walker.index, site), range),
            None => (to, range + radius + self.radius_as_seen(other.index)),
        };
        let way = (to - from).with_length((to - from).length() - reach);
        // A thinner body, since one that leans on a wall still slides along it.
        self.navigator().is_clear(from, from + way, radius * Fx::HALF)
    }
}
