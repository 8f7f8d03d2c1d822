use super::*;

#[test]
fn a_route_goes_round_a_new_building_and_straightens_when_it_falls() {
    let mut navigator = Navigator::new(&Map::open(4096, 4096).unwrap());
    let (from, to, mut routes) = (centre([5, 2000]), centre([4090, 2000]), Routes::default());
    for building in [Rect::new(7, 1998, 4, 4), Rect::new(4000, 1900, 4, 300)] {
        navigator.block(building);
        let route = navigator.route(from, to, Fx::HALF, &mut routes);
        assert!(route.end == to && route.waypoints.len() > 1);
        assert!(walk(&navigator, from, route.waypoints, Fx::HALF) < Fx::from_int(4140));
        navigator.unblock(building);
        assert_eq!(navigator.route(from, to, Fx::HALF, &mut routes).waypoints, [to]);
    }
}

#[test]
fn a_cell_is_blocked_until_the_last_obstacle_on_it_goes() {
    let mut navigator = sketch(&["...#"]);
    let free =
        |navigator: &Navigator| [-1, 0, 1, 2, 3, 4].map(|x| u8::from(navigator.is_free(x, 0)));
    let (left, right) = (Rect::new(-5, -5, 7, 9), Rect::new(1, 0, 3, 1));
    [left, left, right].into_iter().for_each(|area| navigator.block(area));
    navigator.unblock(right);
    assert_eq!(free(&navigator), [0, 0, 0, 1, 0, 0]);
    navigator.unblock(left);
    navigator.unblock(right);
    assert_eq!(free(&navigator), [0, 0, 0, 1, 0, 0]);
    navigator.unblock(left);
    assert_eq!(free(&navigator), [0, 1, 1, 1, 0, 0]);
}

#[test]
fn editing_a_clone_leaves_the_original_alone() {
    let mut original = sketch(&["..#..", ".....", "..#.."]);
    let is_joined = |it: &mut Navigator| it.are_connected(centre([0, 0]), centre([4, 0]), Fx::HALF);
    assert!(is_joined(&mut original));
    let mut clone = original.clone();
    clone.block(Rect::new(2, 1, 1, 1));
    assert!(!is_joined(&mut clone) && is_joined(&mut original));
}

#[test]
fn answers_and_work_do_not_depend_on_earlier_edits_or_questions() {
    let mut random = Pcg32::new(4, 0);
    for _ in 0..12 {
        let map = any_map(&mut random);
        let (mut edited, mut standing) = (Navigator::new(&map), Vec::new());
        let (mut routes, mut expected) = (Routes::default(), Routes::default());
        for _ in 0..12 {
            for _ in 0..[1, 1, 4, 90][below(&mut random, 4) as usize] {
                if below(&mut random, 12) < standing.len() as i32 {
                    let at = below(&mut random, standing.len() as i32);
                    edited.unblock(standing.remove(at as usize));
                } else {
                    standing.push(any_area(&map, &mut random));
                    edited.block(standing[standing.len() - 1]);
                }
            }
            let mut fresh = Navigator::new(&map);
            standing.iter().rev().for_each(|&area| fresh.block(area));
            let goals = [(); 3].map(|()| any_point(&map, &mut random));
            let trip = |at: usize| Trip { from: any_point(&map, &mut random), to: goals[at % 3] };
            let trips: Vec<Trip> = (0..20).map(trip).collect();
            let radius = RADII[below(&mut random, 5) as usize];
            edited.route_group(&trips, radius, usize::MAX, &mut routes);
            fresh.route_group(&trips, radius, usize::MAX, &mut expected);
            assert_eq!(routes, expected);
            for route in routes.iter() {
                walk(&edited, route.waypoints[0], &route.waypoints[1..], radius);
            }
        }
    }
}

#[test]
fn cells_are_connected_just_when_a_flood_joins_them() {
    let mut random = Pcg32::new(5, 0);
    for _ in 0..8 {
        let map = any_map(&mut random);
        let (width, height) = (map.width() as i32, map.height() as i32);
        let mut navigator = Navigator::new(&map);
        for _ in 0..4 {
            (0..4).for_each(|_| navigator.block(any_area(&map, &mut random)));
            let built = draw(width, height, |x, y| !navigator.is_free(x, y));
            let from = maps::free_cell(&built, &mut random);
            for (at, length) in (0..).zip(maps::lengths_from(&built, from)) {
                let to = centre([at % width, at / width]);
                assert_eq!(navigator.are_connected(centre(from), to, Fx::HALF), length < Fx::MAX);
            }
        }
    }
}
