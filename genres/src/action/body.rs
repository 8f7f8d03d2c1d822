//! An upright box that slides among wall cells.
//!
//! Invariant: a move looks at every cell that it would enter, so no speed passes through a wall.

use tercio_sim::{Fx, Map, Terrain, Vec2};

/// Rows count downward, so the top is at `feet.y - height`. A box does not include its edges.
#[derive(Clone, Copy)]
pub(super) struct Body {
    /// The middle of its lower edge.
    pub feet: Vec2,
    pub half_width: Fx,
    pub height: Fx,
}

impl Body {
    pub fn overlaps(&self, other: &Self) -> bool {
        (self.feet.x - other.feet.x).abs() < self.half_width + other.half_width
            && self.top() < other.feet.y
            && other.top() < self.feet.y
    }

    /// Lowered to fit under the ceiling, so that growing never traps it.
    pub fn ducked(self, map: &Map) -> Self {
        let headroom = -sweep(self.feet.y, -self.height, |row| self.is_row_blocked(map, row));
        if headroom > Fx::ZERO { Self { height: headroom, ..self } } else { self }
    }

    /// Moves right by up to `distance`, and says whether a wall cut that short.
    pub fn slide(&mut self, map: &Map, distance: Fx) -> bool {
        let edge =
            self.feet.x + if distance > Fx::ZERO { self.half_width } else { -self.half_width };
        let rows = cells(self.top(), self.feet.y);
        let moved = sweep(edge, distance, |x| rows.clone().any(|y| is_wall(map, x, y)));
        self.feet.x += moved;
        moved != distance
    }

    /// Moves down by up to `distance`, and says whether a wall cut that short.
    pub fn fall(&mut self, map: &Map, distance: Fx) -> bool {
        let edge = if distance > Fx::ZERO { self.feet.y } else { self.top() };
        let moved = sweep(edge, distance, |row| self.is_row_blocked(map, row));
        self.feet.y += moved;
        moved != distance
    }

    /// Whether a wall, or the map's lower edge, is right under its feet.
    pub fn is_supported(&self, map: &Map) -> bool {
        self.feet.y == self.feet.y.floor() && self.is_row_blocked(map, self.feet.y.to_int())
    }

    fn top(&self) -> Fx {
        self.feet.y - self.height
    }

    fn is_row_blocked(&self, map: &Map, y: i32) -> bool {
        // One that was placed across the map's side must not stand on it.
        let columns = cells(self.feet.x - self.half_width, self.feet.x + self.half_width);
        columns.filter(|x| (0..map.width() as i32).contains(x)).any(|x| is_wall(map, x, y))
    }
}

fn is_wall(map: &Map, x: i32, y: i32) -> bool {
    map.terrain(x, y) == Terrain::Wall
}

fn cells(from: Fx, to: Fx) -> std::ops::Range<i32> {
    from.to_int()..to.ceil().to_int()
}

/// How much of `distance` an edge travels before it would enter a blocked row or column.
fn sweep(edge: Fx, distance: Fx, is_blocked: impl Fn(i32) -> bool) -> Fx {
    let end = edge + distance;
    let stop = if distance > Fx::ZERO {
        cells(edge.ceil(), end).find(|&cell| is_blocked(cell))
    } else {
        cells(end, edge.floor()).rfind(|&cell| is_blocked(cell)).map(|cell| cell + 1)
    };
    stop.map_or(distance, |line| Fx::from(line) - edge)
}
