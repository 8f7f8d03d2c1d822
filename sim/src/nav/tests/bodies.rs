use super::*;

fn any_step(random: &mut Pcg32) -> Vec2 {
    let reach = [1, 3, 40][below(random, 3) as usize];
    let [x, y] = [(); 2].map(|()| below(random, 32 * reach + 1) - 16 * reach);
    Vec2::new(x, y) / Fx::from_int(16)
}

#[test]
fn a_line_is_clear_just_when_the_body_overlaps_nothing_on_it() {
    let mut random = Pcg32::new(1, 0);
    let mut clear = 0;
    for _ in 0..20 {
        let map = any_map(&mut random);
        let navigator = Navigator::new(&map);
        for radius in RADII.repeat(100) {
            let (from, half) = (any_point(&map, &mut random), half_side(radius));
            let to = from + any_step(&mut random);
            assert_eq!(navigator.fits(from, radius), !hits_wall(&navigator, from, from, half));
            let (is_clear, rounding) = (navigator.is_clear(from, to, radius), Fx::lit("0.00001"));
            let half = if is_clear { half - rounding } else { half + rounding };
            assert_eq!(is_clear, !hits_wall(&navigator, from, to, half), "{from} to {to}");
            clear += i32::from(is_clear);
        }
    }
    assert!((1000..9000).contains(&clear), "{clear}");
}

#[test]
fn a_unit_slides_along_a_wall_and_stops_in_a_corner() {
    let navigator = sketch(&["....#.", "....#.", "....#.", "....#.", "#####."]);
    let slide = |x, y| navigator.slide(Vec2::new(1, 1), Vec2::new(x, y), Fx::lit("0.25"));
    let against = Fx::lit("3.75");
    assert_eq!(slide(2, 1), Vec2::new(3, 2));
    assert_eq!(slide(4, 0), Vec2::new(against, 1));
    assert!((slide(4, 2) - Vec2::new(against, 3)).is_within(Fx::ZERO));
    assert_eq!(slide(i32::MAX, i32::MAX), Vec2::new(against, against));
}

#[test]
fn a_diagonal_wall_holds_at_any_speed() {
    let mut navigator = Navigator::new(&draw(40, 40, |x, y| x + y == 39));
    let mut random = Pcg32::new(2, 0);
    for radius in [Fx::ZERO, Fx::lit("0.25"), Fx::HALF] {
        let mut here = Vec2::new(15, 15);
        assert!(!navigator.is_clear(here, Vec2::new(25, 25), radius));
        assert!(!navigator.are_connected(here, Vec2::new(25, 25), radius));
        for speed in 0..2000 {
            let step = any_step(&mut random) + Vec2::new(speed % 7, speed % 7);
            here = navigator.slide(here, step, radius);
            assert!(here.x + here.y < Fx::from_int(40), "{here}");
        }
    }
}

#[test]
fn a_slide_never_ends_in_or_beyond_a_wall_and_mirrors_exactly() {
    let mut random = Pcg32::new(3, 0);
    for radius in RADII.repeat(4) {
        let map = any_map(&mut random);
        let mut navigator = Navigator::new(&map);
        let (mirrored, reflect) = mirror(&map, [true, below(&mut random, 2) == 0]);
        let start = navigator.nearest_free(any_point(&map, &mut random), radius);
        let Some(mut here) = start else { continue };
        for _ in 0..500 {
            let step = any_step(&mut random) / Fx::from_int(1 + below(&mut random, 3));
            let next = navigator.slide(here, step, radius);
            assert!(!hits_wall(&navigator, next, next, half_side(radius)));
            assert!(navigator.are_connected(here, next, radius));
            assert!((next - here).length_squared() <= step.length_squared());
            let mirrored_step = reflect(here + step) - reflect(here);
            assert_eq!(mirrored.slide(reflect(here), mirrored_step, radius), reflect(next));
            here = next;
        }
    }
}
