//! The intervals and gates, on outcomes whose truth is known.

use tercio_balance::stats::{Looks, Method, Moments};
use tercio_balance::{Measure, Verdict};
use tercio_sim::Pcg32;

use crate::{Desk, MIRROR};

const RATE: Option<[f64; 2]> = Some([0.0, 1.0]);
const TRIALS: u32 = 1000;

fn uniform(dice: &mut Pcg32) -> f64 {
    (f64::from(dice.next_word()) + 0.5) / 2_f64.powi(32)
}

/// A pair's score. With the chance `linked`, its second game repeats the first.
fn pair(dice: &mut Pcg32, chance: f64, linked: f64) -> f64 {
    let first = uniform(dice) < chance;
    let second = if uniform(dice) < linked { first } else { uniform(dice) < chance };
    (f64::from(first) + f64::from(second)) / 2.0
}

/// Skewed, as the lengths of games are. Its mean is 3.
fn duration(dice: &mut Pcg32) -> f64 {
    -(0..3).map(|_| uniform(dice).ln()).sum::<f64>()
}

fn coverage(
    count: u32,
    truth: f64,
    limits: Option<[f64; 2]>,
    draw: impl Fn(&mut Pcg32) -> f64,
) -> f64 {
    let (mut dice, method) =
        (Pcg32::new(7, count.into()), Method { confidence: 0.95, looks: Looks::Once });
    let covers = |_: &u32| {
        let mut moments = Moments::default();
        (0..count).for_each(|_| moments.add(draw(&mut dice), 2.0));
        let [low, high] = method.interval(&moments, limits).unwrap();
        (low..=high).contains(&truth)
    };
    (0..2 * TRIALS).filter(covers).count() as f64 / f64::from(2 * TRIALS)
}

/// How often a gate passes and fails, and the mean number of seeds that it takes.
fn sequential(
    [min, max]: [Option<f64>; 2],
    limits: Option<[f64; 2]>,
    draw: impl Fn(&mut Pcg32) -> f64,
) -> (f64, f64, u32) {
    let (mut dice, method) = (Pcg32::new(11, 0), Method { confidence: 0.95, looks: Looks::Any });
    let (mut verdicts, mut seeds) = ([0; 3], 0);
    for _ in 0..TRIALS {
        let mut moments = Moments::default();
        let mut looks = (1..=1000).map(|count| {
            seeds += 1;
            moments.add(draw(&mut dice), 2.0);
            let interval =
                method.interval(&moments, limits).filter(|_| limits.is_some() || count >= 30);
            Verdict::of(interval, min, max)
        });
        verdicts[looks.find(|&it| it != Verdict::Inconclusive).unwrap_or(Verdict::Inconclusive)
            as usize] += 1;
    }
    let share = |verdict: Verdict| f64::from(verdicts[verdict as usize]) / f64::from(TRIALS);
    let found = (share(Verdict::Pass), share(Verdict::Fail), seeds / TRIALS);
    println!("gate {min:?} to {max:?}: passed, failed, seeds: {found:?}");
    found
}

#[test]
fn intervals_of_win_rates_cover_about_95_percent() {
    for (chance, linked, count) in
        [(0.5, 0.0, 300), (0.5, 1.0, 300), (0.3, 0.5, 100), (0.9, 0.5, 300), (0.6, 0.8, 30)]
    {
        let covered = coverage(count, chance, RATE, |dice| pair(dice, chance, linked));
        println!("chance {chance}, linked {linked}, {count} seeds: {covered}");
        assert!((0.935..=0.975).contains(&covered));
    }
    // Where nearly every game goes one way, it errs on the wide side.
    assert!(coverage(20, 0.99, RATE, |dice| pair(dice, 0.99, 1.0)) >= 0.95);
}

#[test]
fn intervals_of_durations_cover_about_95_percent() {
    for count in [10, 200] {
        let covered = coverage(count, 3.0, None, duration);
        println!("{count} durations: {covered}");
        assert!((0.92..=0.965).contains(&covered));
    }
}

#[test]
fn a_gate_that_looks_after_every_seed_is_wrong_under_5_percent_of_the_time() {
    // The truth is on a bound, which is the worst case: just inside, or just outside.
    for (chance, linked, bounds) in [
        (0.45, 0.5, [Some(0.45), Some(0.6)]),
        (0.5, 1.0, [Some(0.5), None]),
        (0.02, 0.0, [None, Some(0.02)]),
    ] {
        let (passed, failed, _) = sequential(bounds, RATE, |dice| pair(dice, chance, linked));
        assert!(passed + failed <= 0.05);
    }
    let (passed, failed, _) = sequential([None, Some(3.0)], None, duration);
    assert!(passed + failed <= 0.05);
}

#[test]
fn a_gate_stops_soon_when_the_truth_is_clear() {
    let band = [Some(0.4), Some(0.6)];
    let (passed, failed, seeds) = sequential(band, RATE, |dice| pair(dice, 0.5, 0.0));
    assert!(passed >= 0.99 && failed == 0.0 && seeds < 300);
    let (passed, failed, seeds) = sequential(band, RATE, |dice| pair(dice, 0.8, 0.0));
    assert!(passed == 0.0 && failed == 1.0 && seeds < 60);
}

#[test]
fn gates_on_real_games_pass_fail_or_are_undecided() {
    let desk = Desk::new();
    let judge = |min, runs| {
        desk.play(&format!(
            "{{Scenario: coin.yaml, Runs: {runs}, Gates: [{{Measure: WinRate, Min: {min}}}]}}"
        ))
    };
    for (min, verdict, stops) in [
        ("50%", Verdict::Pass, true),
        ("0.9", Verdict::Fail, true),
        ("70%", Verdict::Inconclusive, false),
    ] {
        let report = judge(min, 600);
        assert_eq!((report.verdict, report.matchups[0].stopped_early), (verdict, stops));
        assert!(report.matchups[0].win_rate("red").holds(0.7));
        if stops {
            assert_eq!(
                judge(min, report.runs - 2).verdict,
                Verdict::Inconclusive,
                "it could have stopped sooner"
            );
        }
    }
}

#[test]
fn a_mirror_match_holds_50_percent_with_and_without_the_swap() {
    let desk = Desk::new();
    let swapped = &desk.play("{Scenario: mirror.yaml, Runs: 200}").matchups[0];
    assert_eq!(
        (swapped.seeds, swapped.win_rate("red").mean),
        (100, 0.5),
        "luck stays with the seat"
    );
    let plain = &desk.play("{Scenario: mirror.yaml, Runs: 1000, SwapSides: false}").matchups[0];
    let [low, high] = plain.players[0].interval;
    assert!(low < 0.5 && 0.5 < high && high - low < 0.07, "{low} {high}");
    assert_eq!(plain.players[0].wins + plain.players[1].wins + plain.draws, 1000);
}

#[test]
fn a_draw_is_half_a_win_and_an_odd_game_counts() {
    let result =
        &Desk::new().play("{Scenario: mirror.yaml, Runs: 41, MaxSeconds: 2.25}").matchups[0];
    assert!(result.runs == 41 && 0 < result.timeouts && result.draws < 41, "{result:?}");
    let rate = (result.players[0].wins as f64 + result.draws as f64 / 2.0) / 41.0;
    assert!((result.players[0].win_rate - rate).abs() < 1e-6);
    assert!(
        (result.estimate(Measure::TimeOutRate, None).mean - result.timeouts as f64 / 41.0).abs()
            < 1e-6
    );
}

#[test]
fn a_scenario_that_ignores_its_seed_is_one_game() {
    let desk = Desk::new();
    desk.write("still.yaml", &MIRROR.replace("Jitter: 2", "Jitter: 0"));
    let plan = |runs| {
        format!(
            "{{Scenario: still.yaml, Runs: {runs}, Set: {{reds.AttackDamage: 30}}, Gates: [{{Measure: WinRate, Min: 99%}}]}}"
        )
    };
    let report = desk.play(&plan(60));
    assert!(report.one_game && report.to_string().contains("this is one game"));
    assert_eq!((report.players[0].win_rate, report.players[0].interval), (1.0, [0.0, 1.0]));
    assert!(report.matchups[0].figures.iter().all(|figure| figure.estimate.interval.is_none()));
    assert_eq!(report.verdict, Verdict::Pass);
    assert_eq!(
        desk.play(&plan(6)).verdict,
        Verdict::Inconclusive,
        "three seeds can agree by chance"
    );
    assert!(!desk.play("{Scenario: coin.yaml, Runs: 60}").one_game);
}
