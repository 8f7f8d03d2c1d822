//! Input actions inside the simulation: action sets and the buffer.

use tercio_sim::{Mode, Refusal};

use crate::lab::*;

/// `Jab` and `Kick` take half a second each and block one another, `Guard` lasts while it is held,
/// and `Honk` belongs to an exclusive set.
fn fighter(buffer: &str) -> Lab {
    let action = |name| document("input_action", &format!("Name: {name}, ValueType: Digital"));
    let tags = "Tags: {ActivationOwnedTags: Busy, ActivationBlockedTags: Busy}";
    let blow = |name| ability(name, &format!("{tags}, Tasks: [WaitDelay{{Duration: 0.5}}]"));
    let grants = ["Jab", "Kick", "Guard", "Honk"]
        .map(|name| format!("{{AbilityClass: Do{name}, InputID: {name}}}"));
    let controller = format!(
        "OwnerActor: {{ActorID: Fighter}}, Extends: Dummy, ActiveActionSets: [OnFoot, Driving], GrantedAbilities: [{}]",
        grants.join(", ")
    );
    let on_foot = format!(
        "Name: OnFoot, Actions: [Jab, Kick, Guard], ActivationTags: {{BlockedTags: Cutscene}}, InputBuffer: {{{buffer}}}"
    );
    Lab::on(
        &FIELD.replace("Hero", "Fighter"),
        &[
            ["Jab", "Kick", "Guard", "Honk"].map(action).concat(),
            blow("DoJab"),
            blow("DoKick"),
            ability("DoGuard", &format!("{tags}, Tasks: [WaitInputRelease{{}}]")),
            ability("DoHonk", ""),
            marker("Cutscene"),
            marker("InCar"),
            document("input_action_set", &on_foot),
            document(
                "input_action_set",
                "Name: Driving, Actions: [Honk], Exclusive: true, ActivationTags: {RequiredTags: InCar}",
            ),
            document("gameplay_controller", &controller),
        ],
    )
}

const BUFFER: &str = "Enabled: true, BufferWindow: 0.25, MaxBufferSize: 2";

/// The abilities that start after a `Jab` on tick 1, and these presses.
fn started(buffer: &str, presses: &[(u32, &str)]) -> Vec<String> {
    let mut lab = fighter(buffer);
    lab.cast("Jab");
    for &(tick, action) in presses {
        lab.run_to(tick - 1);
        lab.cast(action);
    }
    lab.run(40);
    lab.story("ada", "started").split_off(1)
}

#[test]
fn action_sets_follow_tags_and_an_exclusive_one_shuts_out_the_rest() {
    let mut lab = fighter("");
    let inactive = Some(Refusal::InputInactive);
    assert_eq!(lab.cast("Honk"), inactive);
    let car = lab.apply("InCar");
    assert_eq!([lab.cast("Honk"), lab.cast("Jab")], [None, inactive]);
    lab.remove(car);
    let cutscene = lab.apply("Cutscene");
    assert_eq!(lab.cast("Jab"), inactive);
    lab.remove(cutscene);
    assert_eq!(lab.cast("Jab"), None);
}

#[test]
fn the_buffer_starts_the_oldest_fresh_press_and_forgets_the_rest() {
    assert_eq!(started(BUFFER, &[(7, "Kick"), (8, "Jab")]), ["11 started DoKick"]);
    assert_eq!(
        started(BUFFER, &[(6, "Kick"), (8, "Jab")]),
        ["11 started DoJab"],
        "as old as the window"
    );
    assert_eq!(
        started(BUFFER, &[(7, "Kick"), (8, "Jab"), (9, "Kick")]),
        ["11 started DoJab"],
        "full"
    );
    assert!(started(BUFFER, &[(3, "Kick")]).is_empty());
    assert!(started("", &[(9, "Kick")]).is_empty());
}

#[test]
fn a_buffered_press_needs_its_set_to_be_active_still() {
    let mut lab = fighter(BUFFER);
    lab.cast("Jab");
    lab.run_to(8);
    lab.cast("Kick");
    lab.apply("Cutscene");
    lab.run(20);
    assert_eq!(lab.story("ada", "started").len(), 1);
}

#[test]
fn a_button_that_comes_up_while_its_press_is_buffered_is_not_held_for_ever() {
    let mut lab = fighter(BUFFER);
    lab.cast("Jab");
    lab.run_to(7);
    assert_eq!([lab.cast("Guard"), lab.cast_as("Guard", Mode::Release)], [None; 2]);
    lab.run(10);
    assert_eq!(lab.story("ada", "DoGuard"), ["11 started DoGuard", "11 ended DoGuard"]);
}
