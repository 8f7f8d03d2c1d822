//! The `action` genre.

use tercio_genres::Game;
use tercio_sim::{Event, Fx, Mode, Outcome, Refusal, Vec2};

use crate::lab::*;

/// The floor is at y = 12, with a pit from x = 30 to 36, and a low roof over x = 0 to 3.
fn level_at(tick_rate: u32, hero: &str, others: &[(&str, f64)]) -> Lab {
    let (air, floor) = (".".repeat(48), format!("{}......{}", "@".repeat(30), "@".repeat(12)));
    let rows = format!("{}@@@{} {air} {floor} {floor}", format!("{air} ").repeat(10), &air[3..]);
    let others = others.iter().map(|(kind, x)| {
        format!(
            "  - {{Controller: {kind}, InstanceId: {kind}, Player: level, Position: [{x}, 12]}}\n"
        )
    });
    let mut lab = Lab::load(&format!(
        "Name: Level\nPacks: [action]\nTickRate: {tick_rate}\nVictory: None\nMap: {{Rows: '{rows}'}}\n\
         Players: [{{Name: hero}}, {{Name: level}}]\nPlacements:\n\
         \x20 - {{<<: {{Controller: Hero, InstanceId: ada, Player: hero, Position: [10, 12]}}, {hero}}}\n{}",
        others.collect::<String>()
    ));
    lab.step();
    lab
}

fn level(hero: &str, others: &[(&str, f64)]) -> Lab {
    level_at(60, hero, others)
}

fn steer(lab: &mut Lab, direction: i32) {
    assert_eq!(lab.command("ada", "Move", |command| command.value = Some(direction.into())), None);
}

fn height(lab: &Lab) -> f64 {
    (fx(12) - lab.place_of("ada").y).to_fixed().to_num()
}

/// Plays until the hero lands, and gives the greatest height on the way.
fn peak(lab: &mut Lab) -> f64 {
    let peak = std::cell::Cell::new(0.0f64);
    lab.run_until(600, |lab| {
        peak.set(peak.get().max(height(lab)));
        lab.has("ada", "State.Grounded")
    });
    peak.get()
}

fn jumps(lab: &Lab) -> usize {
    lab.story("ada", "GameplayCue.Character.Jump").len()
}

#[test]
fn a_held_jump_is_the_same_parabola_at_any_tick_rate() {
    // 12 cells a second against 24 of gravity: 3 cells high, and 1 s long.
    for tick_rate in [20, 60, 144] {
        let mut lab = level_at(tick_rate, "", &[]);
        lab.cast("Jump");
        assert!(lab.has("ada", "State.InAir") && !lab.has("ada", "State.Grounded"));
        assert!((peak(&mut lab) - 3.0).abs() < 0.001);
        assert!(lab.tick().abs_diff(tick_rate + 1) <= 1);
        assert!(!lab.has("ada", "State.InAir") && height(&lab) == 0.0);
    }
}

#[test]
fn x24_an_early_release_cuts_the_jump_until_landing() {
    let mut lab = level("", &[]);
    lab.cast("Jump");
    lab.run(5);
    lab.cast_as("Jump", Mode::Release);
    lab.expect("ada", "GravityScale", 2.5);
    // 1.08 cells in the first 0.1 s, and 9.6² / 120 after it.
    assert!((peak(&mut lab) - 1.848).abs() < 0.01);
    lab.expect("ada", "GravityScale", 1);
}

#[test]
fn a_release_on_the_way_down_changes_nothing() {
    let mut lab = level("", &[]);
    lab.cast("Jump");
    lab.run(40);
    lab.cast_as("Jump", Mode::Release);
    lab.expect("ada", "GravityScale", 1);
}

#[test]
fn coyote_time_allows_a_jump_just_after_the_ledge() {
    for (ticks_late, does_jump) in [(1, true), (8, true), (9, false)] {
        let mut lab = level("Position: [29, 12]", &[]);
        steer(&mut lab, 1);
        lab.run_until(60, |lab| !lab.has("ada", "State.Grounded"));
        assert!(lab.has("ada", "Status.CoyoteTime"));
        lab.run(ticks_late - 1);
        lab.cast("Jump");
        lab.cast("Jump");
        assert_eq!(jumps(&lab), usize::from(does_jump), "{ticks_late} ticks late");
    }
}

#[test]
fn a_press_just_before_landing_is_buffered() {
    let mut plain = level("", &[]);
    plain.cast("Jump");
    peak(&mut plain);
    for (ticks_early, is_tapped, second_peak) in [(4, false, 3.0), (4, true, 1.2), (8, false, 0.0)]
    {
        let mut lab = level("", &[]);
        lab.cast("Jump");
        lab.run_to(plain.tick() - ticks_early - 1);
        lab.cast("Jump");
        assert!(lab.has("ada", "Status.JumpBuffered") && jumps(&lab) == 1);
        if is_tapped {
            lab.cast_as("Jump", Mode::Release);
        }
        lab.run_to(plain.tick() + 2);
        assert!(!lab.has("ada", "Status.JumpBuffered"));
        assert!((peak(&mut lab) - second_peak).abs() < 0.01, "{ticks_early} ticks early");
    }
}

#[test]
fn air_control_is_a_clamped_share_of_the_grip_on_the_ground() {
    for (overrides, is_jumping, velocity) in
        [("", false, 100), ("", true, 65), ("AirControl: 0", true, 0), ("AirControl: 7", true, 100)]
    {
        let mut lab = level(&format!("AttributeOverrides: {{{overrides}}}"), &[]);
        if is_jumping {
            lab.cast("Jump");
        }
        steer(&mut lab, 1);
        assert_eq!(lab.value("ada", "HorizontalVelocity").round(), fx(velocity));
    }
}

#[test]
fn running_reaches_its_speed_and_stops_on_release() {
    let mut lab = level("", &[]);
    steer(&mut lab, 1);
    lab.run(10);
    let start = lab.place_of("ada").x;
    lab.run(60);
    assert!((lab.place_of("ada").x - start - fx(6)).abs() < fx(0.0001));
    lab.cast_as("Move", Mode::Release);
    lab.run(7);
    lab.expect("ada", "HorizontalVelocity", 0);
}

#[test]
fn max_jump_count_allows_jumps_in_mid_air_until_the_next_landing() {
    for (hero, pick_ups, count) in [
        ("", &[][..], 1),
        ("AttributeOverrides: {MaxJumpCount: 3}", &[], 3),
        ("", &[("Feather", 10.0)], 2),
    ] {
        let mut lab = level(hero, pick_ups);
        for round in 1..=2 {
            for _ in 0..4 {
                lab.cast("Jump");
                lab.run(8);
            }
            peak(&mut lab);
            assert_eq!(jumps(&lab), round * count);
        }
    }
}

#[test]
fn a_ground_pound_needs_the_air_and_skips_the_immune_and_the_far() {
    let mut lab = level("", &[("Walker", 12.5), ("Spiny", 12.4), ("Hero", 14.0)]);
    assert_eq!(lab.cast("GroundPound"), Some(Refusal::MissingTag(lab.tag("State.InAir"))));
    lab.cast("Jump");
    lab.run(25);
    assert_eq!(lab.cast("GroundPound"), None);
    assert!(lab.lives("Walker"));
    lab.run_until(10, |lab| lab.has("ada", "State.Grounded"));
    assert_eq!(["Walker", "Spiny", "Hero"].map(|id| lab.lives(id)), [false, true, true]);
    lab.expect("Hero", "Lives", 3);
    lab.expect("ada", "Lives", 3);
}

#[test]
fn the_hero_with_a_mushroom_has_scale_2_and_health_2_and_can_still_die() {
    let mut lab = level("AttributeOverrides: {Lives: 1}", &[("Mushroom", 10.0), ("Spikes", 14.0)]);
    assert!(!lab.lives("Mushroom") && lab.has("ada", "State.PowerUp.Super"));
    lab.expect("ada", "Scale", 2);
    lab.expect("ada", "Health", 2);
    let ada = lab.unit("ada");
    lab.change(|world| world.set_position(ada, Vec2::new(14, 12)));
    lab.step();
    lab.expect("ada", "Health", 1);
    lab.expect("ada", "Scale", 1);
    assert_eq!(lab.run_until(70, |lab| !lab.lives("ada")), 62, "after a second's grace");
    lab.expect("ada", "Lives", 0);
}

#[test]
fn x26_a_star_speeds_the_hero_and_stops_contact_damage_for_ten_seconds() {
    let mut lab = level("", &[("Star", 10.0), ("Spikes", 14.0)]);
    lab.expect("ada", "HorizontalSpeed", 780);
    assert!(lab.has("ada", "State.PowerUp.Invincible"));
    let ada = lab.unit("ada");
    lab.change(|world| world.set_position(ada, Vec2::new(14, 12)));
    assert_eq!(lab.run_until(700, |lab| lab.value("ada", "Lives") < fx(3)), 601);
    lab.expect("ada", "HorizontalSpeed", 600);
}

#[test]
fn a_pit_costs_a_life_and_all_power_ups_even_with_a_star_and_the_last_life_ends_the_game() {
    let mut lab = level("Position: [28, 12]", &[("Star", 28.0), ("Mushroom", 28.0)]);
    steer(&mut lab, 1);
    for lives in [2, 1] {
        lab.run_until(120, |lab| lab.value("ada", "Lives") == fx(lives));
        assert_eq!((lab.place_of("ada"), lab.value("ada", "Health")), (Vec2::new(28, 12), Fx::ONE));
        assert!(!lab.has("ada", "State.PowerUp"));
    }
    lab.run_until(120, |lab| !lab.lives("ada"));
    lab.expect("ada", "Lives", 0);
}

#[test]
fn walls_and_roofs_hold_at_any_speed() {
    let fast = "AttributeOverrides: {HorizontalSpeed: 2000000000, Acceleration: 2000000000, JumpVelocity: 2000000000}";
    let mut lab = level(fast, &[]);
    steer(&mut lab, -1);
    assert_eq!(lab.place_of("ada").x.snap(), fx(0.4));
    lab.cast("Jump");
    assert!((height(&lab) - 0.1).abs() < 1e-6);
    assert!(peak(&mut lab) <= 0.1);
}

#[test]
fn a_walker_turns_at_a_wall() {
    let mut lab = level("", &[("Walker", 1.0)]);
    lab.run_until(40, |lab| lab.place_of("Walker").x.snap() == fx(0.4));
    lab.run_until(60, |lab| lab.place_of("Walker").x > fx(1));
}

#[test]
fn the_shipped_level_is_won_and_each_movement_tag_comes_from_its_one_effect() {
    let mut lab = Lab::of(Game::default().load("platformer").unwrap());
    let owners = [
        ("State.Grounded", "GE_Grounded"),
        ("State.InAir", "GE_InAir"),
        ("Status.CoyoteTime", "GE_CoyoteTime"),
        ("Status.JumpBuffered", "GE_JumpBuffered"),
    ];
    lab.run_until(900, |lab| {
        for (tag, effect) in owners {
            assert_eq!(lab.tag_count(lab.unit("hero"), lab.tag(tag)), lab.stacks("hero", effect));
            assert!(lab.stacks("hero", effect) <= 1);
        }
        assert!(!(lab.has("hero", "State.Grounded") && lab.has("hero", "State.InAir")));
        assert!(!lab.events().iter().any(|event| matches!(event, Event::Refused { .. })));
        lab.outcome().is_some()
    });
    assert_eq!(lab.outcome(), Some(Outcome::Won(lab.rules().names().teams.id("hero").unwrap())));
    lab.expect("hero", "Lives", 3);
    assert!(
        lab.story("hero", "GE_InvincibilityStar").len() == 1
            && lab.story("walker", "GE_ContactDamage").len() == 1
    );
}
