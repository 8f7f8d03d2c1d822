//! Buildings take ground, and units keep out of it.
//!
//! Invariant: the navigator's obstacles are the footprints of the active buildings, and when a
//! tick ends every active ground unit fits where it stands, if it fits anywhere.

use crate::nav::{MAX_RADIUS, Rect};
use crate::rules::{ControllerId, Id};
use crate::space::Search;
use crate::store::BitSet;
use crate::world::state::EntityRow;
use crate::{Entity, Fx, Rules, Vec2, World, WorldMut};

impl Rules {
    /// The cells that a building of this kind would cover at a point; `None` for other kinds.
    /// Of two equally near sites it takes the one toward the middle of the map.
    pub fn footprint_at(&self, controller: ControllerId, point: Vec2) -> Option<Rect> {
        let [width, height] = self.footprint_size(controller)?.map(i32::from);
        let first = |middle: Fx, cells: i32, side: u32| {
            let is_past_middle = middle + middle > Fx::from_int(side as i32);
            let edge = middle - Fx::from_int(cells) * Fx::HALF;
            (edge + Fx::HALF - Fx::from_bits(is_past_middle.into())).to_int()
        };
        let map = &self.setup().map;
        let (left, top) =
            (first(point.x, width, map.width()), first(point.y, height, map.height()));
        Some(Rect::new(left, top, width, height))
    }

    #[inline]
    fn footprint_size(&self, controller: ControllerId) -> Option<[u8; 2]> {
        self.definitions().controllers[controller.index()].footprint
    }

    #[inline(always)]
    pub(crate) fn has_footprint(&self, controller: ControllerId) -> bool {
        self.footprint_size(controller).is_some()
    }
}

impl World {
    /// Whether the cells that a building of this kind would cover at a point are free ground.
    /// Units are no obstacle, and a kind without a footprint can be placed anywhere.
    pub fn can_place(&self, controller: ControllerId, point: Vec2) -> bool {
        let site = self.rules.footprint_at(controller, point);
        site.is_none_or(|site| self.navigator().is_area_free(site))
    }

    /// The cells that a building covers, or would if it were active.
    pub fn footprint(&self, entity: Entity) -> Option<Rect> {
        self.row_of(entity).and_then(|_| self.footprint_of(entity.index))
    }

    #[inline]
    pub(crate) fn is_building(&self, index: u32) -> bool {
        self.rules.has_footprint(self.entity_row(index).controller) && !self.is_commander(index)
    }

    pub(super) fn footprint_of(&self, index: u32) -> Option<Rect> {
        let (controller, position) =
            (self.entity_row(index).controller, self.state.positions.get(index));
        self.rules.footprint_at(controller, position).filter(|_| !self.is_commander(index))
    }

    /// The shortest way between two entities' boxes. Beside a building a unit is a square, as it
    /// is toward walls, or it could not touch a corner.
    #[inline(never)]
    pub(crate) fn gap_between_boxes(&self, a: u32, b: u32) -> Vec2 {
        let half = |index| match self.footprint_of(index) {
            Some(site) => site.half_size(),
            None => Vec2::new(1, 1) * self.radius_as_seen(index),
        };
        let (between, both) =
            (self.state.positions.get(a) - self.state.positions.get(b), half(a) + half(b));
        let gap = |between: Fx, both: Fx| (between.abs() - both).max(Fx::ZERO);
        Vec2 { x: gap(between.x, both.x), y: gap(between.y, both.y) }
    }

    /// The nearest point at which a walker touches a building.
    pub(super) fn nearest_berth(&self, walker: u32, site: Rect) -> Vec2 {
        let (position, (low, high)) =
            (self.state.positions.get(walker), self.berth_corners(walker, site));
        let berth = Vec2 { x: position.x.clamp(low.x, high.x), y: position.y.clamp(low.y, high.y) };
        self.rules.setup().map.clamp(berth)
    }

    fn berth_corners(&self, walker: u32, site: Rect) -> (Vec2, Vec2) {
        let reach = site.half_size() + Vec2::new(1, 1) * self.radius_of(walker).min(MAX_RADIUS);
        (site.centre() - reach, site.centre() + reach)
    }
}

impl WorldMut<'_> {
    /// The nearest berth that the walker can get to, or if there is none, the nearest of all.
    pub(super) fn reachable_berth(&mut self, walker: u32, site: Rect) -> Vec2 {
        let (position, radius) = (self.state.positions.get(walker), self.radius_of(walker));
        let (nearest, (low, high)) =
            (self.nearest_berth(walker, site), self.berth_corners(walker, site));
        let (map, ground) = (&self.rules.setup().map, &mut self.world.derived.movement.ground);
        if ground.are_connected(position, nearest, radius) {
            return nearest;
        }
        let halves = |first: i32, end: i32| (2 * first..=2 * end).map(|at| Fx::from(at) * Fx::HALF);
        let across = halves(site.left, site.right).chain([low.x, high.x]);
        let down = halves(site.top, site.bottom);
        let berths = (across.flat_map(|x| [low.y, high.y].map(|y| Vec2 { x, y })))
            .chain(down.flat_map(|y| [low.x, high.x].map(|x| Vec2 { x, y })));
        berths
            .filter(|&berth| map.contains(berth) && ground.are_connected(position, berth, radius))
            .min_by_key(|&berth| [position, map.middle()].map(|to| (berth - to).length_squared()))
            .unwrap_or(nearest)
    }

    /// For an entity that has come onto the map: a building moves the units that it covers, and
    /// a unit moves out of walls.
    pub(crate) fn take_ground(&mut self, index: u32) {
        let Some(site) = self.footprint_of(index) else { return self.leave_walls(index) };
        self.derived.movement.ground.navigator.block(site);
        let range = (site.half_size() + Vec2::new(MAX_RADIUS, MAX_RADIUS)).length();
        let search = Search {
            centre: site.centre(),
            range,
            teams: u32::MAX,
            likely: None,
            positions: self.positions(),
        };
        let mut near = Vec::new();
        self.derived.space.within(&search, &mut near);
        near.into_iter().for_each(|(_, unit)| self.leave_walls(unit));
    }

    /// For an entity that is leaving the map.
    #[inline]
    pub(crate) fn free_ground(&mut self, index: u32) {
        if let Some(site) = self.footprint_of(index) {
            let movement = &mut self.derived.movement;
            movement.ground.navigator.unblock(site);
            if movement.ground.navigator.is_bare() {
                // Nobody looks at their way on bare ground, so every route ends now.
                movement.displaced.extend(movement.walkers.iter().flat_map(BitSet::iter));
            }
        }
    }

    /// Puts an entity at a point on the map. A building moves only to free ground.
    pub(crate) fn teleport(&mut self, index: u32, to: Vec2) {
        let EntityRow { controller, life, .. } = *self.entity_row(index);
        let is_active = life == EntityRow::ACTIVE;
        if is_active {
            self.free_ground(index);
        }
        if self.can_place(controller, to) {
            self.put(index, self.rules.footprint_at(controller, to).map_or(to, Rect::centre));
        }
        if is_active {
            self.take_ground(index);
            self.derived.movement.displaced.push(index);
        }
    }

    /// Follows changes of size, layer and place. It waits until no ability is running, so that
    /// none sees another's unit move first.
    #[inline(always)]
    pub(crate) fn settle_displaced(&mut self) {
        while let Some(index) = self.derived.movement.displaced.pop() {
            self.find_footing(index);
        }
    }

    #[cold]
    fn find_footing(&mut self, index: u32) {
        if self.entity_row(index).life == EntityRow::ACTIVE {
            self.leave_walls(index);
            self.start_over(index);
        }
    }

    pub(crate) fn derive_obstacles(&mut self) {
        if self.rules.definitions().controllers.iter().any(|def| def.footprint.is_some()) {
            let sites = self.units().filter_map(|unit| self.footprint_of(unit.index)).collect();
            self.derived.movement.ground.navigator.set_obstacles(sites);
        }
    }

    fn leave_walls(&mut self, index: u32) {
        if !self.navigator().is_bare() && self.meets_walls(index) {
            let (position, radius) = (self.state.positions.get(index), self.radius_of(index));
            let free = self.derived.movement.ground.nearest_free(position, radius);
            if free != position {
                self.put(index, free);
            }
        }
    }

    fn put(&mut self, index: u32, to: Vec2) {
        self.state.positions.set(index, to);
        self.derived.space.relocate(index, to);
        if self.entity_row(index).life == EntityRow::ACTIVE {
            self.note_viewer(index);
        }
    }
}
