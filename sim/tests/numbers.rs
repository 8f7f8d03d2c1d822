//! Numbers against exact wide-integer arithmetic, and random streams against published vectors.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use tercio_sim::rules::{Binary, Curve};
use tercio_sim::{Fx, Pcg32, Vec2};

const UNIT: i128 = 1 << 32;
const LIMIT: i128 = i64::MAX as i128;

/// Raw values of every size, with the extremes.
fn raw() -> impl Strategy<Value = i64> {
    prop_oneof![
        8 => (any::<i64>(), 0..64u32).prop_map(|(bits, shift)| (bits >> shift).max(-i64::MAX)),
        1 => proptest::sample::select(vec![0, 1, -1, 1 << 31, 1 << 32, i64::MAX, -i64::MAX]),
    ]
}

fn fx(bits: i64) -> Fx {
    Fx::from_bits(bits)
}

fn wide(value: Fx) -> i128 {
    value.to_bits().into()
}

/// The whole number nearest to a fraction, ties away from zero, saturated.
fn nearest(numerator: i128, denominator: i128) -> i128 {
    let (quotient, remainder) = (numerator / denominator, numerator % denominator);
    let rounds_away = 2 * remainder.abs() >= denominator.abs();
    let away = numerator.signum() * denominator.signum();
    (quotient + i128::from(rounds_away) * away).clamp(-LIMIT, LIMIT)
}

/// Sine and cosine in Q.56 by the plain Taylor series, for angles up to 2π.
fn taylor(radians: i128) -> (i128, i128) {
    let (mut term, mut sums) = (1i128 << 56, [0; 4]);
    for power in 0..60 {
        sums[power as usize % 4] += term;
        term = term * radians / (1 << 56) / (power + 1);
    }
    (sums[1] - sums[3], sums[0] - sums[2])
}

proptest! {
    #![proptest_config(Config {
        cases: 4000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default()
    })]

    #[test]
    fn sums_are_exact_or_saturate(a in raw(), b in raw()) {
        prop_assert_eq!(wide(fx(a) + fx(b)), (a as i128 + b as i128).clamp(-LIMIT, LIMIT));
        prop_assert_eq!(wide(fx(a) - fx(b)), (a as i128 - b as i128).clamp(-LIMIT, LIMIT));
    }

    #[test]
    fn products_round_to_nearest_in_every_direction(a in raw(), b in raw()) {
        prop_assert_eq!(wide(fx(a) * fx(b)), nearest(a as i128 * b as i128, UNIT));
        prop_assert_eq!(-fx(a) * fx(b), -(fx(a) * fx(b)));
    }

    #[test]
    fn quotients_round_to_nearest_in_every_direction(a in raw(), b in raw()) {
        let exact = if b == 0 { a.signum() as i128 * LIMIT } else { nearest(a as i128 * UNIT, b.into()) };
        prop_assert_eq!(wide(fx(a) / fx(b)), exact);
        prop_assert_eq!(-fx(a) / fx(b), -(fx(a) / fx(b)));
    }

    #[test]
    fn a_square_root_is_the_largest_whose_square_fits(a in raw()) {
        let (root, square) = (wide(fx(a).sqrt()), a.max(0) as i128 * UNIT);
        prop_assert!(root * root <= square && square < (root + 1) * (root + 1));
    }

    #[test]
    fn a_length_is_exact_at_any_size(x in raw(), y in raw()) {
        let length = wide(Vec2::new(fx(x), fx(y)).length()) as u128;
        let square = (x as i128).pow(2) as u128 + (y as i128).pow(2) as u128;
        prop_assert!(length * length <= square);
        prop_assert!(square < (length + 1) * (length + 1) || length == LIMIT as u128);
    }

    #[test]
    fn text_reads_back_as_the_same_bits(a in raw()) {
        prop_assert_eq!(fx(a).to_string().parse(), Ok(fx(a)));
    }

    #[test]
    fn snapping_gives_the_nearest_millionth(a in raw()) {
        let millionths = nearest(a as i128 * 1_000_000, UNIT);
        prop_assert_eq!(i128::from(fx(a).to_millionths()), millionths);
        prop_assert_eq!(wide(fx(a).snap()), nearest(millionths * UNIT, 1_000_000));
    }

    #[test]
    fn expressions_multiply_and_divide_as_decimals(thousandths in -2_000_000_000..2_000_000_000i64, factor in 1..900_000i64) {
        let (a, b) = (Fx::from_millionths(thousandths * 1000), Fx::from_millionths(factor * 1000));
        let product = Binary::Multiply.apply(a, b);
        prop_assert_eq!(product.to_millionths(), thousandths * factor);
        prop_assert_eq!(Binary::Divide.apply(product.snap(), b).snap(), a);
    }

    #[test]
    fn sine_and_cosine_are_within_one_unit_at_any_angle(a in raw()) {
        // 2π in Q.92.
        const TURN: i128 = 0x6487_ED51_10B4_611A_6263_3146;
        let (sine, cosine) = taylor((((a as i128) << 60) % TURN) >> 36);
        prop_assert!((wide(fx(a).sin()) - nearest(sine, 1 << 24)).abs() <= 1);
        prop_assert!((wide(fx(a).cos()) - nearest(cosine, 1 << 24)).abs() <= 1);
        prop_assert_eq!((fx(-a).sin(), fx(-a).cos()), (-fx(a).sin(), fx(a).cos()));
    }

    #[test]
    fn atan2_points_at_its_point(x in raw(), y in raw()) {
        let (sine, cosine) = taylor(wide(fx(y).atan2(fx(x))) << 24);
        let (x, y) = (x as i128, y as i128);
        let (across, along) = (y * cosine - x * sine, x * cosine + y * sine);
        prop_assert!(across.abs() <= along >> 32);
    }
}

#[test]
fn right_angles_are_exact() {
    let (zero, one) = (Fx::ZERO, Fx::ONE);
    for (degrees, x, y) in [(0, one, zero), (90, zero, one), (180, -one, zero), (270, zero, -one)] {
        assert_eq!(Vec2::from_angle(Fx::from(degrees).to_radians()), Vec2 { x, y }, "{degrees}");
    }
}

#[test]
fn numbers_out_of_range_do_not_parse() {
    for text in ["2147483648", "-2147483648", "1e10", "nan", "", "1,5"] {
        assert!(text.parse::<Fx>().is_err(), "{text}");
    }
    assert_eq!("2.5e2".parse(), Ok(Fx::from(250)));
}

#[test]
fn a_curve_is_straight_between_its_points_and_flat_beyond() {
    let curve = Curve { points: vec![(1.into(), 10.into()), (3.into(), 20.into())] };
    assert_eq!([0, 1, 2, 3, 9].map(|x| curve.sample(x.into()).to_int()), [10, 10, 15, 20, 20]);
}

#[test]
fn x12_the_reference_stream_gives_the_published_words() {
    let mut stream = Pcg32::new(42, 54);
    let words = [0xa15c02b7, 0x7b47f409, 0xba1d3330, 0x83d2f293, 0xbfa4784b, 0xcbed606e];
    assert_eq!(words.map(|_| stream.next_word()), words);
}

#[test]
fn x13_fractions_and_whole_numbers_follow_the_profile() {
    let mut stream = Pcg32::new(42, 54);
    assert_eq!(format!("{:.10}", stream.next_fraction()), "0.6303101778");
    assert_eq!(format!("{:.10}", stream.next_fraction()), "0.4815666676");
    assert_eq!(stream.next_int(0, 10), Some(4));
}

#[test]
fn x14_discarded_words_count_as_draws() {
    let mut stream = Pcg32::new(42, 54);
    stream.next_word();
    assert_eq!((stream.next_int(-1, 1 << 31), stream.draws()), (Some(974_992_174), 3));
    assert_eq!((stream.next_int(3, 3), stream.next_int(0, (1 << 31) + 1)), (None, None));
    assert_eq!(stream.draws(), 3);
}
