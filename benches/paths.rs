//! Path finding, beside the jump-point search of the `grid_pathfinding` crate.
//!
//! The game maps are read from `../shared/maps`; without that folder only generated maps are timed.

#![allow(missing_docs, reason = "criterion's macros make public functions")]

#[expect(dead_code, reason = "only the tests judge lengths")]
#[path = "../sim/src/nav/tests/maps.rs"]
mod maps;

use std::hint::black_box;
use std::path::Path;
use std::time::Duration;

use criterion::{Criterion, SamplingMode, Throughput, criterion_group, criterion_main};
use grid_pathfinding::PathingGrid;
use grid_util::{Point, ValueGrid};
use maps::{Problem, centre, free_cell};
use tercio_sim::nav::{Navigator, Rect, Routes, Trip};
use tercio_sim::{Fx, Map, Pcg32, Terrain, Vec2};

const PARENT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");
const RADIUS: Fx = Fx::HALF;

fn all(criterion: &mut Criterion) {
    if Path::new(PARENT).join("shared/maps").is_dir() {
        for name in ["BigGameHunters", "Inferno", "TheFrozenSea"] {
            let (map, problems) = maps::moving_ai(PARENT, name);
            let sample: Vec<Problem> = problems.iter().copied().step_by(20).collect();
            routes(criterion, name, &map, &sample);
            upkeep(criterion, name, &map);
            if name == "TheFrozenSea" {
                armies(criterion, &map, &problems);
                steps(criterion, &map);
            }
        }
    }
    for (name, map) in maps::generated(512) {
        routes(criterion, name, &map, &maps::problems(&map, 2, 15));
    }
    upkeep(criterion, "rubble-1024", &maps::rubble(1024, 1024, 25, 1));
    upkeep(criterion, "forest-4096", &maps::forest(4096, 4096, 1));
    upkeep(criterion, "open-4096", &Map::open(4096, 4096).unwrap());
}

fn prepared(map: &Map) -> Navigator {
    let mut navigator = Navigator::new(map);
    navigator.prepare(RADIUS);
    navigator
}

/// Whole routes, one at a time.
fn routes(criterion: &mut Criterion, name: &str, map: &Map, problems: &[Problem]) {
    let mut group = criterion.benchmark_group(format!("route/{name}"));
    group.sampling_mode(SamplingMode::Flat).throughput(Throughput::Elements(problems.len() as u64));
    let (mut navigator, mut routes) = (prepared(map), Routes::default());
    group.bench_function("tercio", |bencher| {
        bencher.iter(|| {
            for problem in problems {
                let to = centre(problem.to);
                assert_eq!(navigator.route(centre(problem.from), to, RADIUS, &mut routes).end, to);
            }
        });
    });

    let mut peer = PathingGrid::new(map.width() as usize, map.height() as usize, false);
    for y in 0..map.height() as i32 {
        let walls = (0..map.width() as i32).filter(|&x| map.terrain(x, y) != Terrain::Ground);
        walls.for_each(|x| peer.set(x, y, true));
    }
    peer.generate_components();
    group.bench_function("jump-points", |bencher| {
        bencher.iter(|| {
            for problem in problems {
                let [from, to] = [problem.from, problem.to].map(|[x, y]| Point::new(x, y));
                black_box(peer.get_waypoints_single_goal(from, to, false).expect("a path"));
            }
        });
    });
}

/// Preparing a map; and placing a building and removing it again, each with its repair.
fn upkeep(criterion: &mut Criterion, name: &str, map: &Map) {
    let mut group = criterion.benchmark_group(format!("upkeep/{name}"));
    group.sampling_mode(SamplingMode::Flat);
    group.bench_function("prepare", |bencher| bencher.iter(|| prepared(map)));
    let (mut navigator, mut random) = (None, Pcg32::new(1, 0));
    group.bench_function("place-and-remove", |bencher| {
        let navigator = navigator.get_or_insert_with(|| prepared(map));
        bencher.iter(|| {
            let [x, y] = free_cell(map, &mut random);
            for edit in [Navigator::block, Navigator::unblock] {
                edit(navigator, Rect::new(x, y, 4, 4));
                navigator.prepare(RADIUS);
            }
        });
    });
}

/// The first waypoints of 10,000 units, sent by hundreds to 100 far goals.
fn armies(criterion: &mut Criterion, map: &Map, problems: &[Problem]) {
    let mut group = criterion.benchmark_group("armies");
    group.sampling_mode(SamplingMode::Flat);
    let (mut navigator, mut routes, mut random) =
        (prepared(map), Routes::default(), Pcg32::new(2, 0));
    for (starts, is_scattered) in [("gathered", false), ("scattered", true)] {
        for (goals, spacing) in [("point", 0), ("formation", 1)] {
            let mut trip = |problem: &Problem, unit: i32| {
                let offset = Vec2::new(unit % 10 - 5, unit / 10 - 5);
                let from = match is_scattered {
                    true => centre(free_cell(map, &mut random)),
                    false => navigator.nearest_free(centre(problem.from) + offset, RADIUS).unwrap(),
                };
                Trip { from, to: centre(problem.to) + offset * spacing.into() }
            };
            let longest = problems.iter().rev().step_by(15).take(100);
            let armies: Vec<Vec<Trip>> =
                longest.map(|problem| (0..100).map(|unit| trip(problem, unit)).collect()).collect();
            group.bench_function(format!("{starts}-to-{goals}"), |bencher| {
                bencher.iter(|| {
                    for army in &armies {
                        navigator.route_group(army, RADIUS, 8, &mut routes);
                    }
                });
            });
        }
    }
}

/// What 1,000 walking units ask on every tick.
fn steps(criterion: &mut Criterion, map: &Map) {
    let mut group = criterion.benchmark_group("steps");
    let (navigator, mut random) = (Navigator::new(map), Pcg32::new(3, 0));
    let units: Vec<(Vec2, Vec2)> = (0..1000)
        .map(|unit| (centre(free_cell(map, &mut random)), Vec2::from_angle(unit.into())))
        .map(|(at, heading)| (at, heading * Fx::lit("0.15")))
        .collect();
    group.throughput(Throughput::Elements(units.len() as u64));
    group.bench_function("slide", |bencher| {
        bencher.iter(|| {
            for &(at, step) in &units {
                black_box(navigator.slide(at, step, black_box(RADIUS)));
            }
        });
    });
    let lines: Vec<_> = units.iter().map(|&(at, step)| (at, at + step * 64.into())).collect();
    group.bench_function("is-clear-for-10-cells", |bencher| {
        bencher.iter(|| {
            lines.iter().filter(|&&(from, to)| navigator.is_clear(from, to, RADIUS)).count()
        });
    });
}

criterion_group! {
    name = paths;
    config = Criterion::default()
        .sample_size(10)
        .nresamples(1001)
        .warm_up_time(Duration::from_millis(100))
        .measurement_time(Duration::from_millis(400));
    targets = all
}
criterion_main!(paths);
