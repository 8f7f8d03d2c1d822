//! Maps to try routes on, and their shortest ways found plainly. The benchmark shares this file.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::{Fx, Map, Pcg32, Terrain, Vec2};

/// Two cells, and the length of the shortest way between them in eight directions.
#[derive(Clone, Copy, Debug)]
pub struct Problem {
    pub from: [i32; 2],
    pub to: [i32; 2],
    pub optimum: Fx,
}

pub fn centre([x, y]: [i32; 2]) -> Vec2 {
    Vec2::new(x, y) + Vec2::new(Fx::HALF, Fx::HALF)
}

pub fn below(random: &mut Pcg32, end: i32) -> i32 {
    random.next_int(0, end.into()).unwrap()
}

pub fn draw(width: i32, height: i32, mut is_wall: impl FnMut(i32, i32) -> bool) -> Map {
    let cells = (0..width * height).map(|at| is_wall(at % width, at / width));
    let cells = cells.map(|is_wall| if is_wall { Terrain::Wall } else { Terrain::Ground });
    Map::from_cells(width as u32, height as u32, cells.collect()).unwrap()
}

/// A Moving AI map and its problems, from the folder `shared/maps` in `parent`.
pub fn moving_ai(parent: &str, name: &str) -> (Map, Vec<Problem>) {
    let read =
        |ending| std::fs::read_to_string(format!("{parent}/shared/maps/{name}.{ending}")).unwrap();
    let (text, problems) = (read("map"), read("map.scen"));
    let rows: Vec<&[u8]> = text.lines().skip(4).map(str::as_bytes).collect();
    let is_wall = |x, y| !b".GS".contains(&rows[y as usize][x as usize]);
    let problems = problems.lines().skip(1).map(|line| {
        let fields: Vec<&str> = line.split_whitespace().collect();
        let cell = |at: usize| [at, at + 1].map(|at| fields[at].parse().unwrap());
        Problem { from: cell(4), to: cell(6), optimum: fields[8].parse().unwrap() }
    });
    (draw(rows[0].len() as i32, rows.len() as i32, is_wall), problems.collect())
}

/// One map of each kind that the game maps are not.
pub fn generated(side: i32) -> Vec<(&'static str, Map)> {
    vec![
        ("maze-1", maze(side, 1)),
        ("maze-4", maze(side, 4)),
        ("maze-16", maze(side, 16)),
        ("rooms-8", rooms(side, 8)),
        ("rooms-32", rooms(side, 32)),
        ("rubble-10", rubble(side, side, 10, 1)),
        ("rubble-25", rubble(side, side, 25, 1)),
        ("rubble-35", rubble(side, side, 35, 1)),
        ("forest", forest(side, side, 1)),
    ]
}

pub fn rubble(width: i32, height: i32, percent: i32, seed: u64) -> Map {
    let mut random = Pcg32::new(seed, 1);
    draw(width, height, |_, _| below(&mut random, 100) < percent)
}

/// Round clumps, from single trees to woods.
pub fn forest(width: i32, height: i32, seed: u64) -> Map {
    let mut random = Pcg32::new(seed, 2);
    let mut trees = vec![false; (width * height) as usize];
    for _ in 0..width * height / 200 {
        let [x, y, reach] = [width, height, 8].map(|end| below(&mut random, end));
        for row in (y - reach).max(0)..height.min(y + reach + 1) {
            let half = (reach * reach - (row - y).pow(2)).isqrt();
            let [first, end] = [x - half, x + half + 1].map(|x| row * width + x.clamp(0, width));
            trees[first as usize..end as usize].fill(true);
        }
    }
    draw(width, height, |x, y| trees[(y * width + x) as usize])
}

/// Square rooms, with a door one cell wide in most walls.
pub fn rooms(side: i32, pitch: i32) -> Map {
    let is_door = |wall: i32, along: i32, axis: i32| {
        let mut random = Pcg32::for_key(3, ((wall * side + along / pitch) * 2 + axis) as u64);
        below(&mut random, pitch * 5 / 4) + 1 == along % pitch
    };
    draw(side, side, |x, y| {
        x % pitch == 0 && !is_door(x, y, 0) || y % pitch == 0 && !is_door(y, x, 1)
    })
}

/// A maze without loops, with thin walls and passages of some width.
pub fn maze(side: i32, passage: i32) -> Map {
    let (pitch, mut random) = (passage + 1, Pcg32::new(4, 4));
    let end = 2 * (side / pitch);
    // Odd places are rooms, and those between them doors.
    let mut is_dug = vec![vec![false; end as usize + 2]; end as usize + 2];
    let mut trail = vec![[1, 1]];
    is_dug[1][1] = true;
    while let Some(&[x, y]) = trail.last() {
        let is_new =
            |&[x, y]: &[i32; 2]| x.min(y) > 0 && x.max(y) < end && !is_dug[y as usize][x as usize];
        let ways: Vec<_> =
            [[x + 2, y], [x - 2, y], [x, y + 2], [x, y - 2]].into_iter().filter(is_new).collect();
        if ways.is_empty() {
            trail.pop();
            continue;
        }
        let next = ways[below(&mut random, ways.len() as i32) as usize];
        is_dug[next[1] as usize][next[0] as usize] = true;
        is_dug[(next[1] + y) as usize / 2][(next[0] + x) as usize / 2] = true;
        trail.push(next);
    }
    let place = |at: i32| (at / pitch * 2 + i32::from(at % pitch != 0)) as usize;
    draw(side, side, |x, y| !is_dug[place(y)][place(x)])
}

pub fn free_cell(map: &Map, random: &mut Pcg32) -> [i32; 2] {
    let cells =
        std::iter::repeat_with(|| [map.width(), map.height()].map(|end| below(random, end as i32)));
    cells.take(100_000).find(|&[x, y]| map.terrain(x, y) == Terrain::Ground).unwrap()
}

/// Problems from a few starts to up to `goals` goals each, near and far.
pub fn problems(map: &Map, starts: usize, goals: usize) -> Vec<Problem> {
    let mut random = Pcg32::new(5, 5);
    let mut problems = Vec::new();
    for _ in 0..starts {
        let from = free_cell(map, &mut random);
        let lengths = lengths_from(map, from);
        for _ in 0..goals {
            let to = free_cell(map, &mut random);
            let optimum = lengths[(to[1] * map.width() as i32 + to[0]) as usize];
            problems.extend((optimum < Fx::MAX && to != from).then_some(Problem {
                from,
                to,
                optimum,
            }));
        }
    }
    problems
}

/// Dijkstra's search in eight directions, without cutting corners. `Fx::MAX` is out of reach.
pub fn lengths_from(map: &Map, from: [i32; 2]) -> Vec<Fx> {
    let is_free = |x, y| map.terrain(x, y) == Terrain::Ground;
    let index = |x: i32, y: i32| (y * map.width() as i32 + x) as usize;
    let mut lengths = vec![Fx::MAX; (map.width() * map.height()) as usize];
    let mut queue = BinaryHeap::from([Reverse((Fx::ZERO, from))]);
    lengths[index(from[0], from[1])] = Fx::ZERO;
    let diagonal = Fx::from_int(2).sqrt();
    while let Some(Reverse((length, [x, y]))) = queue.pop() {
        for (to_x, to_y) in (0..9).map(|at| (x + at % 3 - 1, y + at / 3 - 1)) {
            let length = length + if to_x != x && to_y != y { diagonal } else { Fx::ONE };
            let can_step = is_free(to_x, to_y) && is_free(to_x, y) && is_free(x, to_y);
            if can_step && length < lengths[index(to_x, to_y)] {
                lengths[index(to_x, to_y)] = length;
                queue.push(Reverse((length, [to_x, to_y])));
            }
        }
    }
    lengths
}
