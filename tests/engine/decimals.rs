//! Breakpoints fall where decimal arithmetic says.

use proptest::prelude::*;
use tercio_sim::{Fx, Refusal, Target};

use crate::arena::text::soldier;
use crate::arena::*;

fn decimal(millionths: i64) -> Fx {
    Fx::from_millionths(millionths)
}

/// The hits that `health` takes to die to `damage` with `bonuses` in one channel.
fn hits_to_kill(health: Fx, damage: Fx, bonuses: &[Fx]) -> u32 {
    let bonus = |bonus| {
        format!(
            "{{Attribute: AttackDamage, Operation: Multiply, Magnitude: {bonus}, Channel: Upgrades}}"
        )
    };
    let bonuses: Vec<String> = bonuses.iter().map(bonus).collect();
    let ada =
        soldier("ada", "red", "[10, 10]", &format!("AttackDamage: {damage}, AttackSpeed: 20"));
    let mut game = Arena::open_field(&format!(
        "{}{}\n---\n$schema: gameplay_effect.json\nName: GE_Bonus\nDurationPolicy: Infinite\nModifiers: [{}]",
        ada.replace("Position:", "StartupEffects: [GE_Bonus], Position:"),
        soldier(
            "foe",
            "blue",
            "[11, 10]",
            &format!("MaxHealth: {health}, Health: {health}, SightRange: 0")
        ),
        bonuses.join(", ")
    ));
    game.run_until(1000, |game| !game.lives("foe"))
}

/// A miser who earns `income` a tick, and can buy something for `price`.
fn miser(income: Fx, price: Fx) -> Arena {
    Arena::open_field(&format!(
        "
  - {{Controller: Miser, InstanceId: miser, Player: red, StartupEffects: [GE_Earn]}}
---
$schema: attribute_set.json
Name: Purse
Attributes: [{{Name: Coins, DefaultBaseValue: 0, Clamping: {{Min: 0}}}}]
---
$schema: gameplay_controller.json
OwnerActor: {{ActorID: Miser}}
AttributeSets: [{{Name: Purse}}]
GrantedAbilities: [{{AbilityClass: GA_Buy}}]
---
$schema: gameplay_ability.json
Name: GA_Buy
Cost: GE_Price
---
$schema: gameplay_effect.json
Name: GE_Price
DurationPolicy: Instant
Modifiers: [{{Attribute: Coins, Operation: Add, Magnitude: -{price}}}]
---
$schema: gameplay_effect.json
Name: GE_Earn
DurationPolicy: Infinite
Period: {{Period: 0.05}}
Modifiers: [{{Attribute: Coins, Operation: Add, Magnitude: {income}}}]"
    ))
}

/// Checks that the purchase is refused one income short, and gives what is left after it.
fn change_after(incomes: u32, income: Fx, price: Fx) -> Fx {
    let mut game = miser(income, price);
    game.run(incomes - 2);
    game.order("miser", "GA_Buy", Target::None);
    game.step();
    assert!(matches!(game.refusals()[..], [Refusal::CannotAfford(_)]));
    game.order("miser", "GA_Buy", Target::None);
    game.step();
    assert_eq!(game.refusals(), []);
    game.value("miser", "Coins")
}

#[test]
fn health_of_78_dies_to_two_hits_of_39() {
    assert_eq!(hits_to_kill(78.into(), 30.into(), &[Fx::lit("0.15"); 2]), 2);
    assert_eq!(hits_to_kill(Fx::lit("78.000001"), 30.into(), &[Fx::lit("0.15"); 2]), 3);
}

#[test]
fn small_incomes_add_up_exactly() {
    assert_eq!(change_after(10, Fx::lit("0.7"), 7.into()), Fx::ZERO);
    assert_eq!(change_after(100_000, Fx::lit("0.7"), 70_000.into()), Fx::ZERO);
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn deaths_agree_with_exact_decimals(
        damage_cents in 100..50_000_000i64,
        percents in prop::collection::vec(-20..90i64, 1..4),
        hits in 1..30i64,
        spare_millionths in 0..2i64,
    ) {
        let hit = damage_cents * (100 + percents.iter().sum::<i64>()) * 100;
        prop_assume!(hit >= 500_000);
        let bonuses: Vec<Fx> = percents.iter().map(|percent| decimal(percent * 10_000)).collect();
        let taken = hits_to_kill(decimal(hit * hits + spare_millionths), decimal(damage_cents * 10_000), &bonuses);
        prop_assert_eq!(i64::from(taken), hits + spare_millionths);
    }

    #[test]
    fn affordability_agrees_with_exact_decimals(income in 2..900_000_000i64, incomes in 2..2000u32, change in 0..2i64) {
        let price = decimal(income * i64::from(incomes) - change);
        prop_assert_eq!(change_after(incomes, decimal(income), price), decimal(change));
    }
}
