//! No seat and no direction has an advantage.

use proptest::prelude::*;
use tercio_sim::{Fx, Outcome, Target, Vec2};

use crate::arena::text::{block, soldier};
use crate::arena::*;

/// A medic heals its nearest friend, and a duellist hides behind a guard while it strikes.
const SPECIALISTS: &str = "
---
$schema: gameplay_controller.json
OwnerActor: {ActorID: Mender}
Extends: [Soldier]
GrantedAbilities: [{AbilityClass: GA_Mend}]
---
$schema: gameplay_ability.json
Name: GA_Mend
Passive: true
Tasks:
  - Type: While
    Params:
      Condition: true
      Do:
        - {Type: WaitDelay, Params: {Duration: 0.25}}
        - {Type: ApplyEffectToActorsInRadius, Params: {EffectClass: GE_Mend, Radius: 4, Affiliation: Allied, MaxResults: 2}}
---
$schema: gameplay_effect.json
Name: GE_Mend
DurationPolicy: Instant
Modifiers: [{Attribute: Health, Operation: Add, Magnitude: 2}]
---
$schema: gameplay_controller.json
OwnerActor: {ActorID: Duellist}
Extends: [Soldier]
GrantedAbilities: [{AbilityClass: GA_Lunge}]
---
$schema: gameplay_ability.json
Name: GA_Lunge
TargetType: Entity
Tasks:
  - {Type: ApplyEffectToOwner, Params: {EffectClass: GE_Parry}}
  - Type: If
    Params:
      Condition: not Target.HasTag(State.Parrying) and Target.Armor == 0
      Then: [{Type: Destroy, Params: {Who: Target}}]
---
$schema: gameplay_effect.json
Name: GE_Parry
DurationPolicy: Infinite
GrantedTags: [State.Parrying]
Modifiers: [{Attribute: Armor, Operation: Add, Magnitude: 5}]
";

fn match_of(players: [&str; 2], placements: [&str; 2]) -> Arena {
    Arena::load(&format!(
        "Name: Seats\nPacks: [skirmish]\nMap: {{Width: 64, Height: 64}}\n\
         Players: [{{Name: {}}}, {{Name: {}}}]\nPlacements:{}{SPECIALISTS}",
        players[0],
        players[1],
        placements.concat()
    ))
}

/// Soldiers and a mender for each of `spots`, which are seen from the left or the right.
fn army(player: &str, spots: &[(u32, u32)], is_mirrored: bool) -> String {
    let unit = |(number, &(x, y)): (usize, &(u32, u32))| {
        let position = format!("[{}e-2, {y}e-2]", if is_mirrored { 6400 - x } else { x });
        let placed = soldier(
            &format!("{player}{number}"),
            player,
            &position,
            ["", "AttackRange: 5"][number % 2],
        );
        if number % 4 == 3 { placed.replace("Soldier", "Mender") } else { placed }
    };
    spots.iter().enumerate().map(unit).collect()
}

fn fate(game: &Arena, id: &str) -> (Vec2, Fx) {
    (game.place_of(id), game.value(id, "Health"))
}

#[test]
fn f9_mirrored_duels_end_in_mutual_kills() {
    for range in ["0", "1", "6"] {
        let side =
            |player, position| soldier(player, player, position, &format!("AttackRange: {range}"));
        let mut game =
            match_of(["red", "blue"], [&side("red", "[27.3, 30]"), &side("blue", "[36.7, 30]")]);
        game.run_until(500, |game| game.outcome().is_some());
        assert_eq!(game.outcome(), Some(Outcome::Draw));
    }
}

#[test]
fn f9_mirrored_blocks_wipe_each_other_out() {
    let side =
        |player, position| block(player, player, position, "Count: 12, Columns: 1, Spacing: 1.5");
    let mut game = match_of(["red", "blue"], [&side("red", "[12, 30]"), &side("blue", "[52, 30]")]);
    game.order("red", ATTACK_MOVE, at(52, 30));
    game.order("blue", ATTACK_MOVE, at(12, 30));
    game.run_until(2000, |game| game.outcome().is_some());
    assert_eq!(game.outcome(), Some(Outcome::Draw));
}

#[test]
fn f9_a_unit_does_not_see_what_another_did_to_itself_in_the_same_tick() {
    let side =
        |player, position| soldier(player, player, position, "").replace("Soldier", "Duellist");
    let mut game = match_of(["red", "blue"], [&side("red", "[5, 5]"), &side("blue", "[50, 50]")]);
    game.order("red", "GA_Lunge", game.target("blue"));
    game.order("blue", "GA_Lunge", game.target("red"));
    game.step();
    assert_eq!(game.outcome(), Some(Outcome::Draw));
}

#[test]
fn a_heal_lands_before_damage_in_the_same_tick_whoever_sits_first() {
    let red = [
        soldier("victim", "red", "[10, 10]", "MaxHealth: 11, Health: 9, SightRange: 0"),
        soldier("mender", "red", "[8, 10]", "SightRange: 0").replace("Soldier", "Mender"),
    ];
    let (red, blue) = (red.concat(), soldier("killer", "blue", "[12, 10]", "SightRange: 0"));
    for placements in [[&*red, &*blue], [&*blue, &*red]] {
        let mut game = match_of(["red", "blue"], placements);
        game.run(5);
        game.order("killer", ATTACK, game.target("victim"));
        game.step();
        assert_eq!((game.lives("victim"), game.value("victim", "Health")), (true, 1.into()));
    }
}

proptest! {
    #![proptest_config(seeded(25))]

    #[test]
    fn f9_swapping_seats_and_sides_swaps_the_result(
        reds in prop::collection::vec((2300..3100u32, 2600..3800u32), 4..14),
        blues in prop::collection::vec((2300..3100u32, 2600..3800u32), 4..14),
    ) {
        let mut games = [
            match_of(["red", "blue"], [&army("red", &reds, false), &army("blue", &blues, true)]),
            match_of(["blue", "red"], [&army("blue", &blues, false), &army("red", &reds, true)]),
        ];
        games.iter_mut().for_each(|game| game.run(500));
        for id in games[0].scenario.instances.keys() {
            let (place, health) = fate(&games[1], id);
            prop_assert_eq!(fate(&games[0], id), (Vec2::new(Fx::from(64) - place.x, place.y), health), "{}", id);
        }
        prop_assert!(games[0].units().count() < reds.len() + blues.len());
    }

    #[test]
    fn f10_mirrored_marches_arrive_on_the_same_tick(x in 0..3000i64, y in 0..3000i64, speed in 100..2000u32) {
        let arrival = |(x, y): (i64, i64)| {
            let mut game = Arena::open_field(&soldier("ada", "red", "[32, 32]", &format!("MoveSpeed: {speed}e-2")));
            let axis = |hundredths: i64| Fx::from(32) + Fx::from_millionths(hundredths * 10_000);
            game.order("ada", MOVE, Target::Point(Vec2::new(axis(x), axis(y))));
            game.run_until(1000, |game| game.is_idle("ada"))
        };
        let ticks = [(x, y), (-x, y), (x, -y), (-x, -y), (y, x), (-y, -x)].map(arrival);
        prop_assert_eq!(ticks, [ticks[0]; 6]);
    }
}
