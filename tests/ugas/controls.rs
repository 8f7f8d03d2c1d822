//! From buttons and sticks to commands.

use tercio_genres::Game;
use tercio_genres::input::{ActionPhase, Controls};
use tercio_sim::{Mode, Target, Vec2};

use crate::arena::at;
use crate::lab::*;

/// An action, its keys, and its binding's keys. `Key.A` stands for that key of the keyboard.
fn rig(actions: &[(&str, &str, &str)], others: &[String]) -> (Lab, Controls) {
    let mut documents = others.to_vec();
    let (mut names, mut bindings) = (Vec::new(), Vec::new());
    for (name, keys, binding) in actions {
        documents.push(document("input_action", &format!("Name: {name}, {keys}")));
        let inputs = ["A", "B", "C", "Stick"].iter().fold(binding.to_string(), |text, key| {
            text.replace(&format!("Key.{key}"), &format!("{{Device: Keyboard, Input: {key}}}"))
        });
        bindings.push(format!("{{Action: {name}, {inputs}}}"));
        names.push(*name);
    }
    documents
        .push(document("input_action_set", &format!("Name: All, Actions: [{}]", names.join(", "))));
    documents.push(document(
        "input_mapping",
        &format!("ActionSet: All, Bindings: [{}]", bindings.join(", ")),
    ));
    let lab = Lab::new(&documents);
    let controls = Controls::new(&lab.scenario.inputs, "PC");
    (lab, controls)
}

/// One poll for each word, which lists the keys that are down. Gives `poll:Action` for each firing.
fn fired((lab, controls): &mut (Lab, Controls), polls: &str) -> String {
    let mut firings = Vec::new();
    for (poll, down) in polls.split(' ').enumerate() {
        for key in ["A", "B", "C"] {
            controls.set("Keyboard", key, down.contains(key).into());
        }
        let events = controls.poll(lab, lab.unit("ada"));
        let names = &lab.rules().names().inputs;
        let events = events.iter().filter(|event| event.phase != ActionPhase::Ended);
        firings.extend(events.map(|event| format!("{poll}:{}", names.name(event.action))));
    }
    firings.join(" ")
}

#[test]
fn each_trigger_fires_when_it_should() {
    // A tap is at most 4 ticks, and a double tap's presses are at most 6 apart.
    let polls = "A A - A - A A A A A A - - - A";
    for (trigger, expected) in [
        ("OnPressed", "0 3 5 14"),
        ("OnReleased", "2 4 11"),
        ("WhileHeld", "0 1 3 5 6 7 8 9 10 14"),
        ("OnTap", "2 4"),
        ("OnDoubleTap", "3"),
    ] {
        let keys = format!("ValueType: Digital, TriggerBehavior: {trigger}");
        assert_eq!(
            fired(&mut rig(&[("Go", &keys, "Inputs: [Key.A]")], &[]), polls).replace(":Go", ""),
            expected
        );
    }
}

#[test]
fn chords_holds_priorities_and_tags_decide_between_bindings() {
    let button = "ValueType: Digital";
    let plain = ("Plain", button, "Inputs: [Key.A]");
    for (other, polls, expected) in [
        (("Chord", button, "Inputs: [Key.B, Key.A]"), "A - B AB", "0:Plain 3:Chord"),
        (("Long", button, "Inputs: [Key.B], HoldThreshold: 0.1"), "B B - B B B", "5:Long"),
        (("First", button, "Inputs: [Key.A], Priority: 1"), "A", "0:First"),
        (
            ("Shared", "ValueType: Digital, ConsumeInput: false", "Inputs: [Key.A], Priority: 1"),
            "A",
            "0:Plain 0:Shared",
        ),
        (("Dead", button, "Inputs: [Key.A], Tags: {RequiredTags: State.Dead}"), "A", "0:Plain"),
        (("Alive", button, "Inputs: [Key.A], Tags: {RequiredTags: State.Alive}"), "A", "0:Alive"),
    ] {
        assert_eq!(fired(&mut rig(&[plain, other], &[]), polls), expected);
    }
}

#[test]
fn a_key_that_is_held_while_its_binding_comes_alive_is_not_a_press() {
    let binding = "Inputs: [Key.A], Tags: {RequiredTags: Flying}";
    let mut rig = rig(&[("Dive", "ValueType: Digital", binding)], &[marker("Flying")]);
    assert_eq!(fired(&mut rig, "A A"), "");
    rig.0.apply("Flying");
    assert_eq!(fired(&mut rig, "A - A"), "2:Dive");
}

#[test]
fn a_press_between_two_polls_is_not_lost() {
    let (lab, mut controls) = rig(&[("Go", "ValueType: Digital", "Inputs: [Key.A]")], &[]);
    controls.set("Keyboard", "A", 1.0);
    controls.set("Keyboard", "A", 0.0);
    let phases =
        [(); 3].map(|()| controls.poll(&lab, lab.unit("ada")).first().map(|event| event.phase));
    assert_eq!(phases, [Some(ActionPhase::Fired), Some(ActionPhase::Ended), None]);
}

#[test]
fn each_modifier_shapes_a_stick() {
    for (modifier, expected) in [
        ("DeadZone, Params: {InnerThreshold: 0.3, OuterThreshold: 0.8}", [0.0, -0.2]),
        (
            "DeadZone, Params: {InnerThreshold: 0.25, OuterThreshold: 0.5, DeadZoneShape: Radial}",
            [0.6, -0.8],
        ),
        ("Sensitivity, Params: {Multiplier: 2, MultiplierY: 3}", [0.6, -2.4]),
        ("ResponseCurve, Params: {CurveType: Exponential, Exponent: 2}", [0.09, -0.16]),
        ("ResponseCurve, Params: {CurveType: SCurve}", [0.216, -0.352]),
        (
            "ResponseCurve, Params: {CurveType: Custom, CurvePoints: [{In: 0, Out: 0}, {In: 0.5, Out: 1}]}",
            [0.6, -0.8],
        ),
        ("AxisInvert, Params: {InvertY: true}", [0.3, 0.4]),
        ("AxisScale, Params: {ScaleX: 10}", [3.0, -0.4]),
        ("AxisSwizzle, Params: {SwizzleOrder: YXZ}", [-0.4, 0.3]),
        ("RadialScaling, Params: {MaxRadius: 0.25}", [0.15, -0.2]),
        ("Normalize", [0.6, -0.8]),
        ("Normalize, Params: {MaxRadius: 2}", [1.2, -1.6]),
        ("TriggerThreshold, Params: {PressThreshold: 0.35}", [0.0, -1.0]),
        ("Clamp, Params: {Min: -0.1, Max: 0.2}", [0.2, -0.1]),
        ("Custom, Params: {CalculatorClass: Halve}", [0.15, -0.2]),
    ] {
        let look = ("Look", "ValueType: Axis2D", "Inputs: [Key.A, Key.B], Modifiers: Shape");
        let (lab, controls) =
            rig(&[look], &[document("input_modifier", &format!("Name: Shape, Type: {modifier}"))]);
        assert_eq!(
            controls.missing_modifiers().count(),
            usize::from(modifier.starts_with("Custom"))
        );
        let mut controls = controls.with_modifier("Halve", |value| value.map(|axis| axis / 2.0));
        controls.set("Keyboard", "A", 0.3);
        controls.set("Keyboard", "B", -0.4);
        let [x, y, _] = controls.poll(&lab, lab.unit("ada"))[0].value;
        assert!((x - expected[0]).abs() + (y - expected[1]).abs() < 1e-5, "{modifier}: {x}, {y}");
    }
}

#[test]
fn a_binding_can_name_a_whole_stick() {
    let (lab, mut controls) = rig(&[("Look", "ValueType: Axis2D", "Inputs: [Key.Stick]")], &[]);
    controls.set("Keyboard", "Stick.X", 0.5);
    controls.set("Keyboard", "Stick.Y", -1.0);
    assert_eq!(controls.poll(&lab, lab.unit("ada"))[0].value, [0.5, -1.0, 0.0]);
}

#[test]
fn a_command_aims_at_the_pointer_along_the_stick_or_at_nothing() {
    let grants = "GrantedAbilities: [{AbilityClass: Cast, InputID: Cast}, {AbilityClass: Dash, InputID: Dash}, \
                  {AbilityClass: Shout, InputID: Shout}]";
    let (mut lab, mut controls) = rig(
        &[
            ("Cast", "ValueType: Digital", "Inputs: [Key.A]"),
            ("Dash", "ValueType: Axis2D", "CompositeInputs: {Up: Key.B}"),
            ("Shout", "ValueType: Digital", "Inputs: [Key.C]"),
        ],
        &[
            ability("Cast", ""),
            ability("Dash", ""),
            ability("Shout", "TargetType: None"),
            endless("Kit", "", grants),
        ],
    );
    lab.apply("Kit");
    let selection = [lab.unit("ada"), lab.unit("pal")];
    for (level, mode) in [(1.0, Mode::Now), (0.0, Mode::Release)] {
        ["A", "B", "C"].iter().for_each(|key| controls.set("Keyboard", key, level));
        let commands = controls.commands(&lab, &selection, at(3, 4));
        assert!(
            commands.iter().all(|command| command.mode == mode && command.units == selection[..1])
        );
        let targets: Vec<_> = commands.iter().map(|command| command.target).collect();
        assert_eq!(targets, [at(3, 4), at(10, 10 - level as i32), Target::None]);
    }
}

#[test]
fn the_platformer_plays_from_a_keyboard_and_from_a_gamepad() {
    let play = |platform, device, [right, jump]: [&str; 2]| -> Vec2 {
        let mut scenario = Game::default().load("platformer").unwrap();
        scenario.commands.clear();
        let mut controls = Controls::new(&scenario.inputs, platform);
        let mut lab = Lab::of(scenario);
        for tick in 0..40 {
            controls.set(device, right, (tick < 30).into());
            controls.set(device, jump, (5..30).contains(&tick).into());
            lab.commands = controls.commands(&lab, &lab.all("hero"), Target::None);
            lab.step();
        }
        lab.expect("hero", "Steering", 0);
        lab.place_of("hero")
    };
    let place = play("PC", "Keyboard", ["Key.D", "Key.Space"]);
    assert!(place.x > fx(4.5) && place.y < fx(7), "{place:?}");
    assert_eq!(play("Console", "Gamepad", ["Gamepad.LeftStick.X", "Gamepad.FaceBottom"]), place);
}
