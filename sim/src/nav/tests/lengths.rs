use super::maps::{Problem, generated, moving_ai, problems};
use super::*;

const PARENT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

/// On average at most 2% above the optimum, and beyond 50 cells never 10%.
fn check(name: &str, map: &Map, problems: &[Problem]) {
    let (mut navigator, mut routes) = (Navigator::new(map), Routes::default());
    let ratios = problems.iter().map(|problem| {
        let (from, to) = (centre(problem.from), centre(problem.to));
        let route = navigator.route(from, to, Fx::HALF, &mut routes);
        assert_eq!(route.waypoints.last(), Some(&to), "{name}: {problem:?}");
        let ratio = walk(&navigator, from, route.waypoints, Fx::HALF) / problem.optimum;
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
        check(name, &map, &problems(&map, 6, 60));
    }
}

#[test]
#[ignore = "needs ../shared"]
fn every_starcraft_problem_gets_a_short_route() {
    for name in ["BigGameHunters", "Inferno", "TheFrozenSea"] {
        let (map, problems) = moving_ai(PARENT, name);
        check(name, &map, &problems);
    }
}

/// Its listed lengths are not exact, so they are found afresh.
#[test]
#[ignore = "needs ../shared"]
fn routes_are_short_on_a_warcraft_map() {
    let (map, _) = moving_ai(PARENT, "divideandconquer");
    check("divideandconquer", &map, &problems(&map, 10, 300));
}
