use super::*;

#[test]
fn a_unit_passes_a_gap_as_wide_as_itself_and_no_narrower() {
    for gap in 1..=16 {
        let map = draw(90, 60, |x, y| x == 45 && !(30..30 + gap).contains(&y));
        let (mut navigator, mut routes) = (Navigator::new(&map), Routes::default());
        let (from, to) = (Vec2::new(10, 10), Vec2::new(80, 10));
        let radius = Fx::from_int(gap) * Fx::HALF;
        let route = navigator.route(from, to, radius, &mut routes);
        assert_eq!(route.end, to);
        walk(&navigator, from, route.waypoints, radius);
        let is_capped = radius == crate::nav::MAX_RADIUS;
        assert_eq!(navigator.are_connected(from, to, radius + Fx::lit("0.01")), is_capped);
    }
}

#[test]
fn a_unit_sent_to_a_building_stops_at_its_near_side() {
    let mut navigator = Navigator::new(&Map::open(40, 40).unwrap());
    navigator.block(Rect::new(18, 18, 5, 5));
    let mut routes = Routes::default();
    for (from, x) in [(3, "17.75"), (37, "23.25")] {
        let route =
            navigator.route(centre([from, 20]), centre([20, 20]), Fx::lit("0.25"), &mut routes);
        assert_eq!(route.waypoints, [Vec2::new(Fx::lit(x), Fx::lit("20.5"))]);
    }
}

#[test]
fn a_unit_inside_a_wall_takes_the_nearest_way_out() {
    let mut navigator = sketch(&[".####.", ".####.", ".####.", ".####.", "......"]);
    let (to, mut routes) = (centre([5, 0]), Routes::default());
    let route = navigator.route(centre([1, 0]), to, Fx::lit("0.25"), &mut routes);
    let way_out = Vec2::new(Fx::lit("0.75"), Fx::HALF);
    assert_eq!(route.waypoints, [way_out, centre([0, 4]), centre([5, 4]), to]);
}

#[test]
fn a_unit_that_fits_nowhere_stays_where_it_is() {
    let (here, mut routes) = (centre([0, 0]), Routes::default());
    for (mut navigator, radius) in [(sketch(&["#"]), Fx::HALF), (sketch(&[".."]), Fx::MAX)] {
        assert_eq!(navigator.nearest_free(here, radius), None);
        let route = navigator.route(here, Vec2::new(Fx::MAX, Fx::MIN), radius, &mut routes);
        assert_eq!((route.waypoints, route.end), (&[here][..], here));
    }
}

#[test]
fn a_route_ends_as_near_to_its_goal_as_any_cell_that_can_be_reached() {
    let (mut random, mut routes) = (Pcg32::new(6, 0), Routes::default());
    for seed in 0..10 {
        let map = maps::rubble(70, 50, 42, seed);
        let mut navigator = Navigator::new(&map);
        let from = maps::free_cell(&map, &mut random);
        let lengths = (0..).zip(maps::lengths_from(&map, from));
        let reached = lengths.filter(|&(_, length)| length < Fx::MAX);
        let reached: Vec<Vec2> = reached.map(|(at, _)| centre([at % 70, at / 70])).collect();
        for _ in 0..40 {
            let to = any_point(&map, &mut random);
            let route = navigator.route(centre(from), to, Fx::HALF, &mut routes);
            walk(&navigator, centre(from), route.waypoints, Fx::HALF);
            assert_eq!(route.waypoints.last(), Some(&route.end));
            let gap = (route.end - to).length_squared();
            assert!(reached.iter().all(|&cell| gap <= (cell - to).length_squared()));
        }
    }
}

#[test]
fn mirrored_trips_on_a_mirrored_map_get_mirrored_routes() {
    let mut random = Pcg32::new(7, 0);
    let (mut routes, mut mirrored_routes) = (Routes::default(), Routes::default());
    for (map, radius) in [
        (maps::forest(200, 150, 1), Fx::HALF),
        (maps::forest(201, 151, 1), Fx::ONE),
        (maps::rubble(100, 90, 20, 1), Fx::HALF),
        (maps::rooms(120, 8), Fx::HALF),
    ] {
        let mut navigator = Navigator::new(&map);
        // A point right on the mirror's axis would have to take one side.
        let aside = Vec2::new(1, 1) / Fx::from_int(32);
        let mut point = || centre(maps::free_cell(&map, &mut random)) + aside;
        for flips in [[true, false], [false, true], [true, true]] {
            let (mut mirrored, reflect) = mirror(&map, flips);
            for _ in 0..200 {
                let [from, to] = [point(), point()];
                let route = navigator.route(from, to, radius, &mut routes);
                let image =
                    mirrored.route(reflect(from), reflect(to), radius, &mut mirrored_routes);
                let expected: Vec<Vec2> = route.waypoints.iter().copied().map(&reflect).collect();
                assert_eq!(image.waypoints, expected, "{from} to {to}");
            }
            let to = point();
            let trip = |_| Trip { from: point(), to };
            let trips: Vec<Trip> = (0..40).map(trip).collect();
            let images: Vec<Trip> = trips
                .iter()
                .map(|it| Trip { from: reflect(it.from), to: reflect(it.to) })
                .collect();
            navigator.route_group(&trips, radius, 8, &mut routes);
            mirrored.route_group(&images, radius, 8, &mut mirrored_routes);
            for (route, image) in routes.iter().zip(mirrored_routes.iter()) {
                let expected: Vec<Vec2> = route.waypoints.iter().copied().map(&reflect).collect();
                assert_eq!(image.waypoints, expected, "a group to {to}");
            }
        }
    }
}

/// Fifty units from all over the left half, to their places in a formation on the right.
fn muster(navigator: &mut Navigator, map: &Map) -> Vec<Trip> {
    let mut random = Pcg32::new(8, 0);
    let trip = |unit: i32| {
        let anywhere = any_point(map, &mut random);
        let ends =
            [Vec2::new(anywhere.x * Fx::HALF, anywhere.y), centre([280 + unit % 7, 90 + unit / 7])];
        let [from, to] = ends.map(|point| navigator.nearest_free(point, Fx::HALF).unwrap());
        Trip { from, to }
    };
    (0..50).map(trip).collect()
}

#[test]
fn a_group_shares_a_search_and_each_unit_reaches_its_own_place() {
    let map = maps::maze(300, 9);
    let mut navigator = Navigator::new(&map);
    let trips = muster(&mut navigator, &map);
    let (mut together, mut alone, mut work_alone) = (Routes::default(), Routes::default(), 0);
    navigator.route_group(&trips, Fx::HALF, usize::MAX, &mut together);
    for (trip, shared) in trips.iter().zip(together.iter()) {
        let own = navigator.route(trip.from, trip.to, Fx::HALF, &mut alone);
        assert_eq!(shared.waypoints.last(), Some(&own.end));
        let length = |waypoints| walk(&navigator, trip.from, waypoints, Fx::HALF);
        assert!(length(shared.waypoints) <= length(own.waypoints) * Fx::lit("1.05"));
        work_alone += alone.work();
    }
    navigator.route_group(&trips, Fx::HALF, 4, &mut together);
    assert!(together.work() * 4 < work_alone, "{} and {work_alone}", together.work());
}

#[test]
fn units_that_keep_a_few_waypoints_and_ask_again_arrive_by_a_short_way() {
    for (map, kept) in [(maps::forest(300, 200, 2), 4), (maps::rooms(300, 16), 8)] {
        let (mut navigator, mut routes) = (Navigator::new(&map), Routes::default());
        let mut trips = muster(&mut navigator, &map);
        navigator.route_group(&trips, Fx::HALF, usize::MAX, &mut routes);
        let mut allowances = Vec::new();
        for (trip, route) in trips.iter_mut().zip(routes.iter()) {
            allowances
                .push(walk(&navigator, trip.from, route.waypoints, Fx::HALF) * Fx::lit("1.1"));
            trip.to = route.end;
        }
        for _ in 0..100 {
            navigator.route_group(&trips, Fx::HALF, kept, &mut routes);
            for ((trip, route), left) in trips.iter_mut().zip(routes.iter()).zip(&mut allowances) {
                assert!(route.waypoints.len() <= kept);
                *left -= walk(&navigator, trip.from, route.waypoints, Fx::HALF);
                trip.from = route.waypoints[route.waypoints.len() - 1];
            }
        }
        assert!(trips.iter().all(|trip| trip.from == trip.to));
        assert!(allowances.iter().all(|&left| left >= Fx::ZERO), "{allowances:?}");
    }
}
