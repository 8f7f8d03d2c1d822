//! Finds ways over the ground, round terrain and round obstacles that come and go.
//!
//! Invariant: every answer and every count of work depends only on the terrain, the present
//! obstacles and the question. A tile is made from its cells alone, islands are only compared
//! for equality, landmarks know only the terrain, and a search keeps nothing. So a [`Navigator`]
//! is derived data: one built afresh from the same obstacles answers alike.

mod aim;
mod body;
mod corridor;
mod end;
mod flood;
mod grid;
mod islands;
mod landmarks;
mod layer;
mod planner;
mod queue;
mod route;
mod search;
#[cfg(test)]
mod tests;
mod tile;
mod tiling;
mod tree;
mod trunk;
mod wave;

use std::cmp::Ordering;
use std::fmt;
use std::sync::{Arc, OnceLock};

use self::body::Body;
pub(crate) use self::body::LEAST_RADIUS;
use self::grid::Grid;
pub use self::grid::Rect;
use self::layer::Layer;
use self::planner::{Planner, Scratch};
pub use self::route::{Route, Routes, Trip};
use crate::{Fx, Map, Terrain, Vec2};

/// The largest radius that is told apart. A larger body meets walls as one of this radius.
pub const MAX_RADIUS: Fx = Fx::from_int(8);

const SIZES: usize = 2 * MAX_RADIUS.to_int() as usize;

/// The width in cells of the narrowest gap that a unit of this radius passes.
pub fn gap_for(radius: Fx) -> u32 {
    Body::of(radius).size() as u32
}

/// Answers where ground units can stand and how they get from place to place.
///
/// Toward walls a unit is an upright square that reaches its radius from its centre, less up to
/// 1/16 of a cell where it would fill a gap exactly. Clones share all that neither has edited.
///
/// ```
/// use tercio_sim::nav::{Navigator, Rect, Routes};
/// use tercio_sim::{Fx, Map, Vec2};
///
/// let mut navigator = Navigator::new(&Map::open(64, 64)?);
/// navigator.block(Rect::new(30, 20, 4, 20));
///
/// let (from, to, mut routes) = (Vec2::new(10, 25), Vec2::new(50, 25), Routes::default());
/// let route = navigator.route(from, to, Fx::HALF, &mut routes);
/// assert_eq!((route.waypoints.len(), route.end), (3, to));
/// # Ok::<(), tercio_sim::MapSizeError>(())
/// ```
#[derive(Clone)]
pub struct Navigator {
    ground: Arc<Ground>,
    /// The terrain and the obstacles.
    walls: Arc<Grid>,
    is_open: bool,
    obstacles: Vec<Rect>,
    /// For each size in use, its layer and the areas that have been edited since it was last used.
    layers: [Option<(Arc<Layer>, Vec<Rect>)>; SIZES],
    scratch: Scratch,
}

/// What depends on the terrain alone.
struct Ground {
    walls: Arc<Grid>,
    layers: [OnceLock<Arc<Layer>>; SIZES],
}

impl fmt::Debug for Navigator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Navigator").field("obstacles", &self.obstacles).finish_non_exhaustive()
    }
}

impl Navigator {
    /// Reads the terrain. What a size of unit needs is prepared when it is first needed.
    pub fn new(map: &Map) -> Self {
        let mut walls = Grid::open(map.width() as i32, map.height() as i32);
        if !map.is_open() {
            for cell in walls.bounds().cells() {
                walls.set(cell, map.terrain(cell[0], cell[1]) != Terrain::Ground);
            }
        }
        let walls = Arc::new(walls);
        let ground = Ground { walls: walls.clone(), layers: Default::default() };
        Self {
            ground: ground.into(),
            walls,
            is_open: map.is_open(),
            obstacles: Vec::new(),
            layers: Default::default(),
            scratch: Scratch::default(),
        }
    }

    /// Does now the preparation and repair that the next question about this radius would do.
    pub fn prepare(&mut self, radius: Fx) {
        let layer = self.layer(Body::of(radius));
        self.scratch.search.make_room(&layer.tiling);
    }

    /// Adds an obstacle. Obstacles may overlap one another, the terrain and the map's edge.
    pub fn block(&mut self, area: Rect) {
        if let Some(area) = area.overlap(self.walls.bounds()) {
            self.obstacles.push(area);
            let walls = Arc::make_mut(&mut self.walls);
            area.cells().for_each(|cell| walls.set(cell, true));
            self.note_edit(area);
        }
    }

    /// Removes one obstacle of exactly this area, if there is one. Cells that others cover stay
    /// blocked.
    pub fn unblock(&mut self, area: Rect) {
        let area = area.overlap(self.walls.bounds());
        let Some(at) = self.obstacles.iter().position(|&other| Some(other) == area) else { return };
        let area = self.obstacles.swap_remove(at);
        let walls = Arc::make_mut(&mut self.walls);
        area.cells().for_each(|cell| walls.set(cell, self.ground.walls.is_blocked(cell)));
        for shared in self.obstacles.iter().filter_map(|other| other.overlap(area)) {
            shared.cells().for_each(|cell| walls.set(cell, true));
        }
        self.note_edit(area);
    }

    /// Makes these the obstacles, and edits only where they differ from the present ones.
    pub fn set_obstacles(&mut self, areas: Vec<Rect>) {
        let bounds = self.walls.bounds();
        let mut wanted: Vec<_> = areas.into_iter().filter_map(|a| a.overlap(bounds)).collect();
        let mut present = self.obstacles.clone();
        wanted.sort_unstable();
        present.sort_unstable();
        loop {
            match wanted.last().cmp(&present.last()) {
                Ordering::Greater => wanted.pop().into_iter().for_each(|area| self.block(area)),
                Ordering::Less => present.pop().into_iter().for_each(|area| self.unblock(area)),
                Ordering::Equal if wanted.pop().and(present.pop()).is_none() => break,
                Ordering::Equal => {}
            }
        }
    }

    /// Whether all of the map is ground without an obstacle.
    #[inline]
    pub fn is_bare(&self) -> bool {
        self.is_open && self.obstacles.is_empty()
    }

    /// The nearest point at which a unit is wholly on the map.
    #[inline]
    pub fn inset(&self, point: Vec2, radius: Fx) -> Vec2 {
        Body::of(radius).inset(&self.walls, point)
    }

    /// Whether a unit can stand anywhere in the upright rectangle between two points.
    #[inline(always)]
    pub fn has_room(&self, a: Vec2, b: Vec2, radius: Fx) -> bool {
        Body::of(radius).has_room(&self.walls, a, b)
    }

    /// A bit for each of the 64 cells from one on that is blocked, or off the map.
    #[inline]
    pub(crate) fn blocked_from(&self, x: i32, y: i32) -> u64 {
        self.walls.window(x, y)
    }

    /// Whether a cell is ground without an obstacle.
    #[inline]
    pub fn is_free(&self, x: i32, y: i32) -> bool {
        self.is_area_free(Rect::new(x, y, 1, 1))
    }

    /// Whether an area has cells, and all are ground without an obstacle.
    pub fn is_area_free(&self, area: Rect) -> bool {
        area.overlap(self.walls.bounds()) == Some(area)
            && (area.top..area.bottom)
                .all(|y| self.walls.is_span_free(area.left, area.right - 1, y))
    }

    /// Whether a unit can stand at a point.
    #[inline]
    pub fn fits(&self, point: Vec2, radius: Fx) -> bool {
        Body::of(radius).has_room(&self.walls, point, point)
    }

    /// Whether a unit can walk straight from one point to another.
    #[inline]
    pub fn is_clear(&self, from: Vec2, to: Vec2, radius: Fx) -> bool {
        let body = Body::of(radius);
        if self.is_bare() {
            return body.is_on(&self.walls, from) && body.is_on(&self.walls, to);
        }
        body.can_sweep(&self.walls, from, to)
    }

    /// Where a unit is after a step of any length, in which it slides along the walls that it
    /// meets. A unit that does not fit where it is stays there: see [`Self::nearest_free`].
    #[inline]
    pub fn slide(&self, from: Vec2, step: Vec2, radius: Fx) -> Vec2 {
        Body::of(radius).slide(&self.walls, from, step)
    }

    /// The point itself if a unit fits there, or else the nearest where it does, to within a
    /// cell. `None` if it fits nowhere.
    pub fn nearest_free(&mut self, point: Vec2, radius: Fx) -> Option<Vec2> {
        if self.fits(point, radius) {
            return Some(point);
        }
        let body = Body::of(radius);
        self.layer(body).nearest(&self.walls, body, point, None, &mut 0).map(|spot| spot.point)
    }

    /// Whether a unit fits at both points and can get from one to the other.
    pub fn are_connected(&mut self, a: Vec2, b: Vec2, radius: Fx) -> bool {
        self.fits(a, radius) && self.fits(b, radius) && {
            let Layer { tiling, islands, .. } = &*self.layer(Body::of(radius));
            islands.at(tiling, tiling.cell_at(a)) == islands.at(tiling, tiling.cell_at(b))
        }
    }

    /// The whole route for one unit. `routes` holds it, and tells the work.
    pub fn route<'a>(
        &mut self,
        from: Vec2,
        to: Vec2,
        radius: Fx,
        routes: &'a mut Routes,
    ) -> Route<'a> {
        self.route_group(&[Trip { from, to }], radius, usize::MAX, routes);
        routes.get(0)
    }

    /// Replaces `routes` with the first waypoints of each trip's route: at least one, and at most
    /// `max_waypoints`, which as `usize::MAX` gives whole routes. Trips whose goals lie close
    /// together share one search, wherever they start.
    ///
    /// A route to a goal that cannot be reached ends at the nearest point that can. From a start
    /// where the unit does not fit, the first waypoint is [`Self::nearest_free`]; if it fits
    /// nowhere, the route ends at the start.
    pub fn route_group(
        &mut self,
        trips: &[Trip],
        radius: Fx,
        max_waypoints: usize,
        routes: &mut Routes,
    ) {
        routes.reset(trips);
        let is_winding = |(_, trip): &(usize, Trip)| !self.is_clear(trip.from, trip.to, radius);
        let winding: Vec<_> = trips.iter().copied().enumerate().filter(is_winding).collect();
        if !winding.is_empty() {
            let (body, max_waypoints) = (Body::of(radius), max_waypoints.max(1));
            let layer = &self.layer(body);
            let (walls, scratch) = (&*self.walls, &mut self.scratch);
            Planner { walls, layer, body, max_waypoints, scratch, routes }.plan(&winding);
        }
    }

    fn note_edit(&mut self, area: Rect) {
        for entry in &mut self.layers {
            // A layer that has fallen this far behind is quicker made again.
            entry.take_if(|(_, edits)| edits.len() > self.obstacles.len() + 64);
            entry.iter_mut().for_each(|(_, edits)| edits.push(area));
        }
    }

    fn layer(&mut self, body: Body) -> Arc<Layer> {
        let (ground, index) = (&self.ground, body.size() as usize - 1);
        let (layer, edits) = self.layers[index].get_or_insert_with(|| {
            let bare = || Layer::new(&ground.walls, self.is_open, body.size()).into();
            (ground.layers[index].get_or_init(bare).clone(), self.obstacles.clone())
        });
        if !edits.is_empty() {
            Arc::make_mut(layer).update(&self.walls, edits);
            edits.clear();
        }
        layer.clone()
    }
}
