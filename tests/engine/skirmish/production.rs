//! Queues, supply and research.

use proptest::prelude::*;
use tercio_sim::{Command, Event, Mode, Refusal, Target};

use super::*;
use crate::arena::{at, seeded};

const SOLDIER: &str = "Ability.Train.Soldier";
const BASE: [&str; 2] = ["base Headquarters red 10 10", "barracks Barracks red 20 10"];

#[test]
fn a_queue_is_paid_for_at_once_and_runs_in_order() {
    let mut game = game(&BASE);
    for unit in ["Soldier", "Lancer", "Ranger"] {
        game.order("barracks", &format!("Ability.Train.{unit}"), Target::None);
    }
    game.step();
    assert_eq!((game.stock(RED, "Minerals"), game.stock(RED, "Gas")), (1350, 950));
    let mut ticks = ["Soldier", "Lancer", "Ranger"]
        .into_iter()
        .map(|unit| game.run_until(400, |game| !game.of_kind(unit).is_empty()));
    let first = ticks.next().unwrap();
    assert!((181..=186).contains(&first), "{first}");
    assert_eq!(ticks.collect::<Vec<_>>(), [first + 280, first + 520]);
    assert_eq!(game.stock(RED, "Supply"), 4);
}

#[test]
fn what_cannot_be_paid_for_is_refused() {
    let mut game = game(&BASE);
    (0..7).for_each(|_| _ = game.order("barracks", "Ability.Train.Lancer", Target::None));
    game.step();
    let minerals = game.rules().names().attributes.id("Minerals").unwrap();
    assert_eq!(
        (game.refusals(), game.stock(RED, "Minerals")),
        (vec![Refusal::CannotAfford(minerals)], 200)
    );
}

#[test]
fn each_unit_takes_the_supply_that_was_held_for_it() {
    let makers = [
        ("Headquarters", "Worker"),
        ("Barracks", "Soldier Lancer Ranger Medic"),
        ("Factory", "Tank Gunship"),
        ("Lab", "Mystic Shade"),
    ];
    for (maker, unit) in makers
        .into_iter()
        .flat_map(|(maker, units)| units.split(' ').map(move |unit| (maker, unit)))
    {
        let mut game = game(&["depot Depot red 30 30", &format!("maker {maker} red 10 10")]);
        game.order("maker", &format!("Ability.Train.{unit}"), Target::None);
        game.run(20);
        let held = game.stock(RED, "Supply");
        game.run_until(500, |game| game.is_idle("maker"));
        assert_eq!((game.of_kind(unit).len(), game.stock(RED, "Supply")), (1, held), "{unit}");
    }
}

#[test]
fn f15_many_factories_and_one_free_slot_yield_one_unit() {
    let mut game = game(&[
        "depot Depot red 10 10",
        "army Soldier red 10 20 Count: 9",
        "barracks Barracks red 32 40 Count: 6, Columns: 6, Spacing: 6",
    ]);
    game.order("barracks", SOLDIER, Target::None);
    for _ in 0..600 {
        game.step();
        assert!(game.stock(RED, "Supply") <= 10);
    }
    assert_eq!(game.of_kind("Soldier").len(), 10);
}

#[test]
fn recruits_go_to_the_rally_point_or_harvest_there() {
    let mut game = game(&[BASE[0], BASE[1], "field MineralField - 4 10"]);
    game.order("barracks", "Ability.Smart", at(30, 20));
    game.order("base", "Ability.Rally", game.target("field"));
    game.order("barracks", SOLDIER, Target::None);
    game.order("base", "Ability.Train.Worker", Target::None);
    game.run(320);
    game.name_latest("Soldier", "soldier");
    game.name_latest("Worker", "worker");
    assert!(game.is_near("soldier", 30, 20) && game.holds("worker", "State.Harvesting"));
}

#[test]
fn research_reaches_present_and_future_units_and_stops_at_three_ranks() {
    let units =
        [BASE[0], BASE[1], "lab Lab red 30 10", "old Soldier red 10 20", "foe Soldier blue 60 60"];
    let free =
        "---\n{$schema: gameplay_effect.json, Name: GE_ResearchCost, DurationPolicy: Instant}";
    let mut game = game_with(&units, free);
    (0..2).for_each(|_| _ = game.order("lab", "Ability.Research.Weapons", Target::None));
    game.run_until(1700, |game| game.is_idle("lab"));
    game.order("barracks", SOLDIER, Target::None);
    game.order("lab", "Ability.Research.Weapons", Target::None);
    game.run(200);
    game.name_latest("Soldier", "new");
    let damage = |game: &Arena| ["old", "new", "foe"].map(|id| game.value(id, "AttackDamage"));
    assert_eq!(damage(&game), [13, 13, 10].map(Fx::from_int));
    game.run(620);
    game.order("lab", "Ability.Research.Weapons", Target::None);
    game.step();
    assert_eq!(damage(&game)[0], Fx::lit("14.5"));
    let rank = game.rules().names().effects.id("GE_WeaponsRank").unwrap();
    assert_eq!(game.refusals(), [Refusal::AtLimit(rank)]);
}

#[test]
fn placed_buildings_count_before_the_first_tick() {
    let mut game = game(&[BASE[0], BASE[1], "worker Worker red 10 20"]);
    assert_eq!(game.stock(RED, "SupplyCap"), 10);
    game.order("worker", "Ability.Build.Tower", at(14, 20));
    game.step();
    assert_eq!((game.refusals(), game.stock(RED, "Minerals")), (vec![], 1600));
}

/// Soldiers are quick, and half price while the commander has a discount.
const DISCOUNTS: &str = "---
$schema: gameplay_effect.json
Name: GE_SoldierCost
DurationPolicy: Instant
Modifiers: [{Attribute: Minerals, Operation: Add, Magnitude: 'if(Commander.HasTag(State.Discount), -15, -30)'}]
---
$schema: gameplay_ability.json
Name: GA_TrainSoldier
Tags: {AbilityTags: [Ability.Train.Soldier]}
TargetType: None
Cost: GE_SoldierCost
Refundable: true
AlwaysQueued: true
Tasks: [{Type: Train, Params: {Unit: Soldier, Seconds: 0.2}}]
OnEnd: [{Type: ReleaseSupply}]
---
$schema: gameplay_ability.json
Name: GA_Surrender
Tags: {ActivationOwnedTags: [State.Discount]}
Tasks: [{Type: WaitDelay, Params: {Duration: 0.3}}]
---
$schema: gameplay_ability.json
Name: GA_Rally
Tasks: [{Type: Destroy, Params: {Who: Source}}]";

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn f14_minerals_are_conserved_under_cancels_discounts_and_deaths(
        steps in prop::collection::vec((0..3usize, 0..24u32, 0..3u32), 60),
    ) {
        let units = ["depots Depot red 30 30 Count: 9, Spacing: 4", "b0 Barracks red 10 10", "b1 Barracks red 20 10", "b2 Barracks red 30 10"];
        let mut game = game_with(&units, DISCOUNTS);
        // A model of each queue: the price of each order in it.
        let (mut queues, mut spent) = ([const { Vec::new() }; 3], 0);
        for (at, action, pause) in steps {
            let (id, queue) = (format!("b{at}"), &mut queues[at]);
            let has_discount = game.has_tag(game.commander(RED), game.rules().names().tags.id("State.Discount").unwrap());
            let mut is_ordered = false;
            match action {
                _ if !game.lives(&id) => {}
                0 => _ = game.order(&id, "GA_Rally", Target::None),
                1..=4 => game.commands.push(Command::new(RED, [], game.ability("GA_Surrender"), Target::None)),
                5..=10 if !queue.is_empty() => {
                    let place = action as usize % queue.len();
                    let command = game.order(&id, SOLDIER, Target::None);
                    (command.mode, command.value) = (Mode::Cancel, Some((place as i32).into()));
                    queue.remove(place);
                }
                _ => {
                    game.order(&id, SOLDIER, Target::None);
                    is_ordered = true;
                }
            }
            for tick in 0..=pause {
                let before = game.stock(RED, "Minerals");
                game.step();
                if is_ordered && tick == 0 {
                    let price = before - game.stock(RED, "Minerals");
                    prop_assert!(price == 30 || price == 15 && has_discount);
                    queues[at].push(price);
                }
                for event in game.events() {
                    let &Event::Spawned { entity } = event else { continue };
                    let maker = (game.position(entity).unwrap().x / 10.into()).round().to_int() - 1;
                    spent += queues[maker as usize].remove(0);
                }
                (0..3).filter(|at| !game.lives(&format!("b{at}"))).for_each(|at| queues[at].clear());
                prop_assert_eq!(game.stock(RED, "Minerals") + spent + queues.iter().flatten().sum::<i32>(), 2000);
            }
        }
    }
}
