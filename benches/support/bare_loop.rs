//! The clash workload as one hard-coded loop: no abilities, effects, tags, paths or fog.
//! It shows what the bare arithmetic costs on one core.

use fixed::types::I32F32 as Fx;
use std::time::Duration;

use super::{Battle, clash, timed};

const NONE: u32 = u32::MAX;
const CELL_SHIFT: u32 = 33; // cells two tiles wide
const SIGHT: i64 = 10;
const RESCAN_TICKS: u32 = 8;
const ATTACK_TICKS: u32 = 20;

/// The mean time of a tick of the clash, hash included.
pub fn mean_tick(count: u32) -> Duration {
    let play = start(count);
    timed(|| (0..clash::TICKS).for_each(play)) / clash::TICKS
}

/// The battle, at its start.
pub fn start(count: u32) -> Battle<'static> {
    let (mut units, width) = deploy(count as usize);
    let mut grid = Grid { width, start: vec![0; width * width + 1], items: Vec::new() };
    let mut hits = Vec::new();
    Box::new(move |tick| {
        step(&mut units, &mut grid, &mut hits, tick + 1);
        std::hint::black_box(hash(&units));
    })
}

#[derive(Default)]
struct Units {
    x: Vec<Fx>,
    y: Vec<Fx>,
    goal_x: Vec<Fx>,
    goal_y: Vec<Fx>,
    health: Vec<Fx>,
    target: Vec<u32>,
    ready_at: Vec<u32>,
    side: Vec<u8>,
    ranged: Vec<u8>,
}

/// Living units sorted by cell, so that a row of cells is one slice.
struct Grid {
    width: usize,
    start: Vec<u32>,
    items: Vec<(Fx, Fx, u32, u8)>,
}

impl Grid {
    fn rebuild(&mut self, u: &Units) {
        let width = self.width;
        let cell = |i: usize| {
            (u.y[i].to_bits() >> CELL_SHIFT) as usize * width
                + (u.x[i].to_bits() >> CELL_SHIFT) as usize
        };
        let living = || (0..u.x.len()).filter(|&i| u.health[i] > 0);
        self.start.fill(0);
        living().for_each(|i| self.start[cell(i)] += 1);
        let mut total = 0;
        for s in &mut self.start {
            total += *s;
            *s = total;
        }
        self.items.resize(total as usize, (Fx::ZERO, Fx::ZERO, 0, 0));
        for i in living() {
            let s = &mut self.start[cell(i)];
            *s -= 1;
            self.items[*s as usize] = (u.x[i], u.y[i], i as u32, u.side[i]);
        }
    }

    fn near(&self, x: Fx, y: Fx, reach: Fx, mut visit: impl FnMut(Fx, Fx, u32, u8)) {
        let span = |v: Fx| {
            let at = |v: Fx| ((v.to_bits() >> CELL_SHIFT).max(0) as usize).min(self.width - 1);
            (at(v - reach), at(v + reach))
        };
        let ((x0, x1), (y0, y1)) = (span(x), span(y));
        for row in y0..=y1 {
            let (a, b) = (self.start[row * self.width + x0], self.start[row * self.width + x1 + 1]);
            for &(ox, oy, id, side) in &self.items[a as usize..b as usize] {
                visit(ox - x, oy - y, id, side);
            }
        }
    }
}

/// Squared length at half precision, which is itself a Q32.32 value.
fn length2(dx: Fx, dy: Fx) -> i64 {
    let (a, b) = (dx.to_bits() >> 16, dy.to_bits() >> 16);
    a * a + b * b
}

fn scaled(dx: Fx, dy: Fx, to: impl Fn(Fx) -> Fx) -> (Fx, Fx) {
    let length = ((length2(dx, dy) as u64).isqrt() as i64).max(1);
    let k = Fx::from_bits((to(Fx::from_bits(length << 16)).to_bits() << 16) / length);
    (dx * k, dy * k)
}

fn deploy(count: usize) -> (Units, usize) {
    let fields = count.div_ceil(1000);
    let per_row = (1..).find(|n| n * n >= fields).unwrap();
    let mut u = Units::default();
    let gap = Fx::lit("1.25");
    for i in 0..count {
        let (field, side, k) = (i / 1000, i % 2, i % 1000 / 2);
        let (ox, oy) = (Fx::from_num(field % per_row * 100), Fx::from_num(field / per_row * 100));
        let sign = side as i64 * 2 - 1;
        let y = oy + Fx::from_num(19) + gap * (k % 50) as i64;
        u.x.push(ox + Fx::from_num(50) + (Fx::from_num(10) + gap * (k / 50) as i64) * sign);
        u.y.push(y + Fx::lit("0.3") * side as i64);
        u.goal_x.push(ox + Fx::from_num(50 - 30 * sign));
        u.goal_y.push(y);
        u.health.push(Fx::from_num(200));
        u.target.push(NONE);
        u.ready_at.push(0);
        u.side.push(side as u8);
        u.ranged.push((k / 50 >= 5) as u8);
    }
    (u, per_row * 50)
}

fn step(u: &mut Units, grid: &mut Grid, hits: &mut Vec<u32>, tick: u32) {
    grid.rebuild(u);
    let pace = Fx::lit("0.15");
    for &(x, y, id, side) in &grid.items {
        let i = id as usize;
        if u.target[i] != NONE && u.health[u.target[i] as usize] <= 0 {
            u.target[i] = NONE;
        }
        if (tick + id / 2).is_multiple_of(RESCAN_TICKS) && u.ready_at[i] < tick {
            let mut best = ((SIGHT * SIGHT) << 32, NONE);
            grid.near(x, y, Fx::from_num(SIGHT), |dx, dy, other, other_side| {
                if other_side != side {
                    best = best.min((length2(dx, dy), other));
                }
            });
            u.target[i] = best.1;
        }
        let t = u.target[i] as usize;
        let (dx, dy) = if u.target[i] == NONE {
            (u.goal_x[i] - x, u.goal_y[i] - y)
        } else {
            (u.x[t] - x, u.y[t] - y)
        };
        let reach =
            if u.ranged[i] == 1 { const { Fx::lit("7") } } else { const { Fx::lit("1.5") } };
        let (mut mx, mut my) = (Fx::ZERO, Fx::ZERO);
        if u.target[i] == NONE || length2(dx, dy) > (reach * reach).to_bits() {
            (mx, my) = scaled(dx, dy, |d| d.min(pace));
        } else if u.ready_at[i] <= tick {
            u.ready_at[i] = tick + ATTACK_TICKS;
            hits.push(u.target[i]);
        }
        grid.near(x, y, Fx::ONE, |dx, dy, other, _| {
            if other != id && length2(dx, dy) < Fx::ONE.to_bits() {
                let (px, py) = scaled(dx, dy, |d| (Fx::ONE - d) >> 1);
                (mx, my) = (mx - px, my - py);
            }
        });
        (u.x[i], u.y[i]) = (x + mx, y + my);
    }
    hits.drain(..).for_each(|t| u.health[t as usize] -= Fx::from_num(9));
}

fn hash(u: &Units) -> blake3::Hash {
    let mut h = blake3::Hasher::new();
    for column in [&u.x, &u.y, &u.goal_x, &u.goal_y, &u.health] {
        h.update(blake3::hash(bytemuck::cast_slice(column)).as_bytes());
    }
    for column in [&u.target, &u.ready_at] {
        h.update(blake3::hash(bytemuck::cast_slice(column)).as_bytes());
    }
    h.finalize()
}
