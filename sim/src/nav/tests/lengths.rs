use super::maps::{Problem, generated, moving_ai, problems};
use super::*;

const PARENT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

fn check(name: &str, map: &Map, problems: &[Problem]) {
    let (mut navigator, mut routes) = (Navigator::new(map), Routes::default());
    let length = |problem: &Problem| {
        let (from, to) = (centre(problem.from), centre(problem.to));
        let route = navigator.route(from, to, Fx::HALF, &mut routes);
        assert_eq!(route.waypoints.last(), Some(&to), "{name}: {problem:?}");
        walk(&navigator, from, route.waypoints, Fx::HALF)
    };
    judge(name, problems, problems.iter().map(length).collect());
}

/// The same, backward: all who have one goal ask together, keep eight waypoints and ask again.
fn check_in_groups(name: &str, map: &Map, problems: &[Problem]) {
    let (mut navigator, mut routes) = (Navigator::new(map), Routes::default());
    let mut lengths = Vec::new();
    for group in problems.chunk_by(|a, b| a.from == b.from) {
        let trip = |problem: &Problem| Trip { from: centre(problem.to), to: centre(problem.from) };
        let mut trips: Vec<Trip> = group.iter().map(trip).collect();
        let mut walked = vec![Fx::ZERO; trips.len()];
        for round in 0.. {
            if trips.iter().all(|trip| trip.from == trip.to) {
                break;
            }
            assert!(round < 1000, "{name}: some never arrive");
            navigator.route_group(&trips, Fx::HALF, 8, &mut routes);
            for ((trip, route), walked) in trips.iter_mut().zip(routes.iter()).zip(&mut walked) {
                *walked += walk(&navigator, trip.from, route.waypoints, Fx::HALF);
                trip.from = route.waypoints[route.waypoints.len() - 1];
            }
        }
        lengths.extend(walked);
    }
    judge(name, problems, lengths);
}

/// On average at most 2% above the optimum, and beyond 50 cells never 10%.
fn judge(name: &str, problems: &[Problem], lengths: Vec<Fx>) {
    let ratios = problems.iter().zip(lengths).map(|(problem, length)| {
        let ratio = length / problem.optimum;
        let is_short = problem.optimum <= Fx::from_int(50);
        assert!(is_short || ratio <= Fx::lit("1.1"), "{name}: {ratio} for {problem:?}");
        ratio
    });
    let mean = ratios.sum::<Fx>() / Fx::from_int(problems.len() as i32);
    println!("{name}: {} routes, on average {mean} of the optimum", problems.len());
    assert!((Fx::lit("0.9")..=Fx::lit("1.02")).contains(&mean), "{name}: {mean}");
}

#[test]
fn routes_are_short_in_mazes_rooms_rubble_and_forests() {
    for (name, map) in generated(160) {
        let problems = problems(&map, 6, 60);
        check(name, &map, &problems);
        check_in_groups(name, &map, &problems[..120.min(problems.len())]);
    }
}

#[test]
#[ignore = "needs ../shared"]
fn every_starcraft_problem_gets_a_short_route() {
    for name in ["BigGameHunters", "Inferno", "TheFrozenSea"] {
        let (map, problems) = moving_ai(PARENT, name);
        check(name, &map, &problems);
        check_in_groups(name, &map, &maps::problems(&map, 2, 150));
    }
}

/// Its listed lengths are not exact, so they are found afresh.
#[test]
#[ignore = "needs ../shared"]
fn routes_are_short_on_a_warcraft_map() {
    let (map, _) = moving_ai(PARENT, "divideandconquer");
    check("divideandconquer", &map, &problems(&map, 10, 300));
}
