//! The ground that a match is played on.

use crate::{Fx, Vec2};

/// What covers a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum Terrain {
    /// Can be walked on and seen across.
    Ground,
    /// Can be seen across.
    Water,
    /// Blocks feet and sight.
    Wall,
}

/// A grid of cells. Cell (x, y) covers `x..x+1` and `y..y+1`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Map {
    width: u32,
    height: u32,
    /// Row after row; empty for open ground.
    cells: Vec<Terrain>,
}

/// A map that is empty, too large, or not a rectangle.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("a map is a rectangle with sides of 1 to {} cells", Map::MAX_SIDE)]
pub struct MapSizeError;

impl Map {
    /// The longest side, in cells.
    pub const MAX_SIDE: u32 = 4096;

    /// Open ground.
    pub fn open(width: u32, height: u32) -> Result<Self, MapSizeError> {
        let sides = 1..=Self::MAX_SIDE;
        let fits = sides.contains(&width) && sides.contains(&height);
        fits.then_some(Self { width, height, cells: Vec::new() }).ok_or(MapSizeError)
    }

    /// From its cells, row after row.
    pub fn from_cells(width: u32, height: u32, cells: Vec<Terrain>) -> Result<Self, MapSizeError> {
        let open = Self::open(width, height)?;
        if cells.len() != (width * height) as usize {
            return Err(MapSizeError);
        }
        let is_open = cells.iter().all(|&cell| cell == Terrain::Ground);
        Ok(if is_open { open } else { Self { cells, ..open } })
    }

    /// In cells.
    pub fn width(&self) -> u32 {
        self.width
    }

    /// In cells.
    pub fn height(&self) -> u32 {
        self.height
    }

    /// The point halfway across and down.
    pub fn middle(&self) -> Vec2 {
        Vec2::new(self.width as i32, self.height as i32) * Fx::HALF
    }

    /// Whether every cell is ground.
    pub fn is_open(&self) -> bool {
        self.cells.is_empty()
    }

    /// What covers a cell. Everything outside the map is wall.
    pub fn terrain(&self, x: i32, y: i32) -> Terrain {
        if x as u32 >= self.width || y as u32 >= self.height {
            return Terrain::Wall;
        }
        let cell = self.cells.get((y as u32 * self.width + x as u32) as usize);
        cell.copied().unwrap_or(Terrain::Ground)
    }

    /// The nearest point on the map, its edges included.
    #[inline]
    pub fn clamp(&self, point: Vec2) -> Vec2 {
        let clamp = |value: Fx, side: u32| value.max(Fx::ZERO).min(Fx::from_int(side as i32));
        Vec2 { x: clamp(point.x, self.width), y: clamp(point.y, self.height) }
    }

    /// Whether a point is on the map, its edges included.
    pub fn contains(&self, point: Vec2) -> bool {
        self.clamp(point) == point
    }

    /// Whether no wall lies between the cells of two points. A line may graze one wall's corner,
    /// but not pass between two.
    pub fn has_line_of_sight(&self, from: Vec2, to: Vec2) -> bool {
        self.is_open() || self.sees_between(self.cell_of(from), self.cell_of(to))
    }

    /// The cell that a point is in, or the nearest on the map.
    #[inline]
    pub fn cell_of(&self, point: Vec2) -> (i32, i32) {
        let axis = |value: Fx, side: u32| value.to_int().clamp(0, side as i32 - 1);
        (axis(point.x, self.width), axis(point.y, self.height))
    }

    pub(crate) fn sees_between(&self, (mut x, mut y): (i32, i32), end: (i32, i32)) -> bool {
        let is_wall = |x: i32, y: i32| self.terrain(x, y) == Terrain::Wall;

        let (run, rise) = ((end.0 - x).abs(), (end.1 - y).abs());
        let (step_x, step_y) = ((end.0 - x).signum(), (end.1 - y).signum());
        let mut lead = run - rise;
        while (x, y) != end {
            if lead == 0 && is_wall(x + step_x, y) && is_wall(x, y + step_y) {
                return false;
            }
            let (crosses_x, crosses_y) = (lead >= 0, lead <= 0);
            if crosses_x {
                (x, lead) = (x + step_x, lead - 2 * rise);
            }
            if crosses_y {
                (y, lead) = (y + step_y, lead + 2 * run);
            }
            if (x, y) != end && is_wall(x, y) {
                return false;
            }
        }
        true
    }
}
