//! Abilities as coroutines: loops, races, waits, variables and task lists.

use tercio_sim::{Mode, Vec2};

use crate::arena::at;
use crate::lab::*;

/// `ada` has just cast these tasks at `foe`, on tick 1.
fn casting(tasks: &str, others: &[String]) -> Lab {
    let mut lab = Lab::new(&[&[ability("GA_Test", &format!("Tasks: [{tasks}]"))], others].concat());
    assert_eq!(lab.cast_on("GA_Test", "foe"), None);
    lab
}

#[test]
fn an_attack_moves_winds_up_hits_rests_and_loops() {
    let round = "MoveTo{Within: 0.5}, WaitDelay{Duration: 0.2}, ApplyEffectToTarget{EffectClass: Hit}, WaitDelay{Duration: 0.8}";
    let mut lab = casting(&format!("While{{Condition: Target.IsAlive, Do: [{round}]}}"), &[]);
    let first = lab.run_until(30, |lab| !lab.wounded().is_empty());
    assert!(first > 10 && lab.are_in_range(lab.unit("ada"), lab.unit("foe"), fx(0.5)));
    assert_eq!(lab.run_until(200, |lab| !lab.lives("foe")), first + 9 * 20);
    lab.run(20);
    assert!(lab.is_idle("ada"));
}

#[test]
fn a_loop_over_a_search_can_wait_and_skips_those_who_died_meanwhile() {
    let body = "Set{Variable: Count, To: Count + 1}, Note{N: 'distance(Source, Each)'}, WaitDelay{Duration: 0.1}";
    let tasks = format!(
        "Set{{Variable: Count, To: 0}}, ForEach{{Radius: 20, As: Each, Do: [{body}]}}, Note{{N: -Count}}"
    );
    let mut lab = casting(&tasks, &[instant("Kill", "Health Override 0", "")]);
    lab.apply_between("ada", "rock", "Kill");
    lab.run(10);
    assert_eq!(lab.notes(), "1:2 3:3 5:15 7:-3");
}

#[test]
fn chain_lightning_hops_from_each_victim() {
    let hop = "ApplyEffectToTarget{EffectClass: Shock}, WaitDelay{Duration: 0}, \
               FindTarget{Around: Target, Radius: 6, ExcludeTags: Shocked}";
    let shock = timed("Shock", 5, "Health Add -10", "GrantedTags: Shocked");
    let mut lab = casting(&format!("While{{Condition: Target.IsAlive, Do: [{hop}]}}"), &[shock]);
    lab.run(10);
    assert_eq!(
        ["foe", "pal", "rock"].map(|id| lab.story(id, "applied").concat()),
        [1, 2, 3].map(|tick| format!("{tick} applied Shock"))
    );
    assert!(lab.is_idle("ada") && !lab.has("far", "Shocked"));
}

#[test]
fn damage_interrupts_a_channel() {
    let race = "Race{Branches: [[WaitDelay{Duration: 2}, Note{N: 1}], \
                [WaitGameplayEvent{EventTag: Event.Damaged, ValueInto: Lost, SenderInto: Target}, Note{N: Lost}, Note{N: Target.X}]]}";
    let mut calm = casting(race, &[]);
    calm.run(50);
    calm.apply("Hit");
    assert_eq!(calm.notes(), "41:1");

    let mut hurt = casting(race, &[]);
    hurt.run(9);
    hurt.apply_between("far", "ada", "Hit");
    hurt.run(50);
    assert_eq!(hurt.notes(), "10:10 10:25");
}

#[test]
fn races_nest_and_break_leaves_a_loop_from_inside_one() {
    let inner = "Race{Branches: [[WaitDelay{Duration: 0.25}, Note{N: 1}], [Wait{}]]}";
    let outer = format!(
        "Race{{Branches: [[{inner}, WaitDelay{{Duration: 0.25}}], [WaitTagAdded{{WaitTag: Done}}, Break{{}}]]}}"
    );
    let mut lab = casting(
        &format!("While{{Condition: true, Do: [{outer}]}}, Note{{N: 2}}"),
        &[marker("Done")],
    );
    lab.run_to(22);
    lab.apply("Done");
    lab.run(20);
    assert_eq!(lab.notes(), "6:1 16:1 23:2");
    assert_eq!(lab.running_tasks(lab.unit("ada")).count(), 0);
}

#[test]
fn the_loser_of_a_race_stops_walking() {
    let mut lab =
        casting("Race{Branches: [[MoveTo{To: [10, 0]}], [WaitDelay{Duration: 0.25}]]}", &[]);
    lab.run(6);
    let place = lab.place_of("ada");
    lab.run(10);
    assert!(place != Vec2::new(10, 10) && place == lab.place_of("ada"));
}

#[test]
fn waits_on_tags_and_attributes_end_at_once_or_on_the_change() {
    let tasks = "WaitTagAdded{WaitTag: State.Alive}, WaitTagRemoved{WaitTag: Wet}, Note{N: 1}, WaitTagAdded{WaitTag: Wet}, Note{N: 2}, \
                 WaitTagRemoved{WaitTag: Wet}, Note{N: 3}, WaitAttributeChanged{Attribute: Health}, Note{N: Source.Health}";
    let mut lab = casting(tasks, &[timed("Rain", 1, "", "GrantedTags: Wet.Rain")]);
    lab.run_to(5);
    lab.apply("Rain");
    lab.run_to(30);
    lab.apply("Hit");
    lab.step();
    assert_eq!(lab.notes(), "1:1 6:2 25:3 31:90");
}

#[test]
fn events_match_by_hierarchy_and_arrive_in_the_order_sent() {
    let send = |tag, value| format!("SendGameplayEvent{{EventTag: {tag}, Value: {value}}}");
    let sends =
        [send("Signal.Red", 1), send("Noise", 9), send("Signal.Blue", 2), send("Signal", 3)]
            .join(", ");
    let listen = "WaitGameplayEvent{EventTag: Signal, ValueInto: Heard, OnlyTriggerOnce: false, Do: [Note{N: Heard}]}";
    let mut lab = casting(listen, &[ability("GA_Send", &format!("Tasks: [{sends}]"))]);
    lab.cast("GA_Send");
    lab.cast_as("GA_Test", Mode::Cancel);
    lab.cast("GA_Send");
    assert_eq!(lab.notes(), "2:1 2:2 2:3");
}

#[test]
fn a_release_gives_the_time_held_and_an_early_one_is_remembered() {
    let mut held = casting("WaitInputRelease{HeldInto: Held}, Note{N: Held}", &[]);
    held.run(14);
    held.cast_as("GA_Test", Mode::Release);
    assert_eq!(held.notes(), "16:0.75");

    let mut tapped = casting("WaitDelay{Duration: 1}, WaitInputRelease{}, Note{}", &[]);
    tapped.cast_as("GA_Test", Mode::Release);
    tapped.run(30);
    assert_eq!(tapped.notes(), "21:1");
}

#[test]
fn a_wait_ends_at_its_timeout_or_at_a_death() {
    let tasks = "WaitTagAdded{WaitTag: State.Dead, Timeout: 0.5}, Note{N: 1}, Wait{WhileAlive: Target}, Note{N: 2}";
    let mut lab = casting(tasks, &[instant("Kill", "Health Override 0", "")]);
    lab.run_to(20);
    lab.apply_between("ada", "foe", "Kill");
    lab.step();
    assert_eq!(lab.notes(), "11:1 21:2");
}

#[test]
fn a_trap_waits_for_someone_to_come_near() {
    let mut lab = casting(
        "WaitForTarget{Radius: 2, Affiliation: Hostile}, ApplyEffectToTarget{EffectClass: Hit}",
        &[],
    );
    lab.run(20);
    assert!(lab.wounded().is_empty());
    let far = lab.unit("far");
    lab.change(|world| world.set_position(far, Vec2::new(8, 10)));
    lab.run(tercio_sim::SCAN_INTERVAL_TICKS);
    assert_eq!(lab.wounded(), ["far"]);
}

#[test]
fn a_task_list_is_a_designers_own_latent_action() {
    let list = "Name: Every, Parameters: {Seconds: 1, Times: , Do: }, Tasks: [Set{Variable: Left, To: $Times}, \
                While{Condition: Left > 0, Do: [WaitDelay{Duration: $Seconds}, $Do, Set{Variable: Left, To: Left - 1}]}]";
    let tasks = "Every{Times: 2, Do: [Every{Seconds: 0.1, Times: 2, Do: [Note{}]}]}, Note{N: 0}";
    let mut lab = casting(tasks, &[document("task_list", list)]);
    lab.run(60);
    assert_eq!(lab.notes(), "23:1 25:1 47:1 49:1 49:0");
}

#[test]
fn tasks_spawn_teleport_and_destroy() {
    let tasks = "Tasks: [Spawn{Controller: Dummy}, Teleport{To: 'Point + point(0, 3)'}, WaitDelay{Duration: 1}, \
                 FindTarget{Around: Point, Radius: 1}, Destroy{Who: Target}]";
    let mut lab = Lab::new(&[ability("GA_Summon", tasks)]);
    let red = lab.player_of(lab.unit("ada")).unwrap();
    lab.cast_at("GA_Summon", at(20, 20));
    assert_eq!((lab.alive_count(red), lab.place_of("ada")), (3, Vec2::new(20, 23)));
    lab.run(20);
    assert_eq!(lab.alive_count(red), 2);
}
