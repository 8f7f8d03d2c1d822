//! Tests through the public interface, judged by plain and slow references.

mod bodies;
mod lengths;
mod maps;
mod obstacles;
mod routes;

use self::maps::{below, centre, draw};
use super::{Navigator, Rect, Routes, Trip};
use crate::{Fx, Map, Pcg32, Terrain, Vec2};

const RADII: [Fx; 5] = [Fx::lit("0.25"), Fx::HALF, Fx::lit("0.625"), Fx::ONE, Fx::lit("1.5")];

/// A map from rows in which `#` is a wall.
fn sketch(rows: &[&str]) -> Navigator {
    let is_wall = |x, y| rows[y as usize].as_bytes()[x as usize] == b'#';
    Navigator::new(&draw(rows[0].len() as i32, rows.len() as i32, is_wall))
}

/// A small map of any shape: open, littered or wooded.
fn any_map(random: &mut Pcg32) -> Map {
    let [width, height] = [170, 150].map(|end| 8 + below(random, end));
    match below(random, 4) {
        0 => maps::rubble(width, height, below(random, 4), random.next_word().into()),
        1 => maps::rubble(width, height, below(random, 45), random.next_word().into()),
        _ => maps::forest(width, height, random.next_word().into()),
    }
}

/// In sixteenths of a cell, so that bodies often touch walls exactly.
fn any_point(map: &Map, random: &mut Pcg32) -> Vec2 {
    let [x, y] = [map.width(), map.height()].map(|side| below(random, 16 * side as i32 + 1));
    Vec2::new(x, y) / Fx::from_int(16)
}

fn any_area(map: &Map, random: &mut Pcg32) -> Rect {
    let [x, y] = [map.width(), map.height()].map(|side| below(random, side as i32 + 4) - 4);
    let [width, height] = [[6, 6], [90, 2], [2, 90]][below(random, 3) as usize];
    Rect::new(x, y, 1 + below(random, width), 1 + below(random, height))
}

fn mirror(map: &Map, [flips_x, flips_y]: [bool; 2]) -> (Navigator, impl Fn(Vec2) -> Vec2 + use<>) {
    let (width, height) = (map.width() as i32, map.height() as i32);
    let turn = |flips, side, at| if flips { side - 1 - at } else { at };
    let is_wall =
        |x, y| map.terrain(turn(flips_x, width, x), turn(flips_y, height, y)) != Terrain::Ground;
    let turn = |flips, side, at| if flips { Fx::from_int(side) - at } else { at };
    let reflect =
        move |at: Vec2| Vec2::new(turn(flips_x, width, at.x), turn(flips_y, height, at.y));
    (Navigator::new(&draw(width, height, is_wall)), reflect)
}

/// Whether a square overlaps a blocked cell on its way, by a separating axis for each cell.
fn hits_wall(navigator: &Navigator, from: Vec2, to: Vec2, half: Fx) -> bool {
    let span = |a: Fx, b: Fx| (a.min(b) - half).to_int()..(a.max(b) + half).ceil().to_int();
    let wide = |point: Vec2| [point.x, point.y].map(|at| i128::from(at.to_bits()));
    let [run, rise] = wide(to - from);
    let reach = i128::from((half + Fx::HALF).to_bits()) * (run.abs() + rise.abs());
    let mut cells = span(from.y, to.y).flat_map(|y| span(from.x, to.x).map(move |x| [x, y]));
    cells.any(|cell| {
        let [x, y] = wide(centre(cell) - from);
        (from == to || (x * rise - y * run).abs() < reach) && !navigator.is_free(cell[0], cell[1])
    })
}

/// Half the side of the square that a unit is toward walls.
fn half_side(radius: Fx) -> Fx {
    radius.min((radius + radius).ceil() * Fx::HALF - Fx::lit("0.0625"))
}

/// The length of a walk, which must touch no wall.
#[track_caller]
fn walk(navigator: &Navigator, mut here: Vec2, waypoints: &[Vec2], radius: Fx) -> Fx {
    // Slopes are rounded.
    let half = half_side(radius) - Fx::lit("0.00001");
    let mut length = Fx::ZERO;
    for &next in waypoints {
        assert!(!hits_wall(navigator, here, next, half), "{here} to {next} at radius {radius}");
        assert!(navigator.is_clear(here, next, radius), "{here} to {next} at radius {radius}");
        (here, length) = (next, length + (next - here).length());
    }
    length
}
