//! Counted tags, their hierarchy, and cues.

use crate::lab::*;

#[test]
fn x7_tags_are_counted_and_events_mark_only_the_first_and_last() {
    let mut lab = Lab::new(&[marker("Status.Stunned")]);
    let count = |lab: &Lab| lab.tag_count(lab.unit("ada"), lab.tag("Status.Stunned"));
    let (mut counts, mut handles) = (Vec::new(), Vec::new());
    for _ in 0..2 {
        handles.push(lab.apply("Status.Stunned"));
        counts.push(count(&lab));
        lab.step();
    }
    // The third removal names an effect that is gone.
    for handle in [handles[0], handles[1], handles[0]] {
        lab.remove(handle);
        counts.push(count(&lab));
        lab.step();
    }
    assert_eq!(counts, [1, 2, 1, 0, 0]);
    assert_eq!(lab.story("ada", "gained"), ["0 gained Status", "0 gained Status.Stunned"]);
    assert_eq!(lab.story("ada", "lost"), ["3 lost Status", "3 lost Status.Stunned"]);
}

#[test]
fn a_child_answers_for_its_ancestors_and_never_the_reverse() {
    let mut lab = Lab::new(&[
        marker("Status.Slow"),
        marker("Status.Slow.Ice"),
        marker("Status.Slow.Mud"),
        ability(
            "GA_Ask",
            "Tasks: [Note{N: 'if(Source.HasExactTag(Status.Slow), 1, 0)'}, Note{N: Source.TagCount(Status.Slow.Ice)}]",
        ),
    ]);
    let [ice, mud] = ["Status.Slow.Ice", "Status.Slow.Mud"].map(|name| lab.apply(name));
    lab.cast("GA_Ask");
    lab.remove(ice);
    assert!(lab.has("ada", "Status.Slow") && lab.has("ada", "Status"));
    lab.apply("Status.Slow");
    lab.remove(mud);
    assert!(lab.has("ada", "Status.Slow") && !lab.has("ada", "Status.Slow.Mud"));
    lab.cast("GA_Ask");
    assert_eq!(lab.notes(), "1:0 1:1 2:1 2:0");
}

#[test]
fn a_tag_must_be_capitalised_words() {
    for tag in ["state.Alive", "State..Alive", "State.Is_Alive", "State."] {
        assert_refused_at_load(
            &[endless("E", "", &format!("GrantedTags: [{tag}]"))],
            "takes a tag",
        );
    }
}

#[test]
fn the_dead_lose_their_effects_and_abilities_and_swap_their_life_tag() {
    let mut lab = Lab::new(&[
        marker("Status.Blessed"),
        instant("Kill", "Health Override 0", ""),
        ability("GA_Pray", "Tasks: [Wait{}], OnCancel: [PlayCue{CueTag: GameplayCue.Gasp}]"),
    ]);
    lab.apply("Status.Blessed");
    lab.cast("GA_Pray");
    lab.apply("Kill");
    assert!(lab.has("ada", "State.Dead") && !lab.has("ada", "State.Alive"));
    assert!(!lab.has("ada", "Status.Blessed") && lab.abilities(lab.unit("ada")).is_empty());
    assert_eq!(lab.story("ada", "GA_"), ["1 started GA_Pray", "1 cancelled GA_Pray"]);
    assert_eq!(lab.story("ada", "Gasp").len(), 1);
    assert_eq!(lab.apply("Status.Blessed"), None);
}

#[test]
fn a_looping_cue_lasts_while_any_effect_has_it_and_each_execution_plays_once() {
    let cue = "GameplayCues: [GameplayCue.Fire]";
    let mut lab = Lab::new(&[
        timed("Embers", 1, "", cue),
        timed("Blaze", 2, "Health Add -1", &format!("{cue}, Period: {{Period: 1}}")),
        instant("Spark", "", cue),
    ]);
    for effect in ["Embers", "Blaze", "Spark"] {
        lab.apply(effect);
    }
    lab.run(45);
    let expected = ["0 Add", "0 Execute", "20 Execute", "40 Execute", "40 Remove"];
    assert_eq!(lab.story("ada", "Cue"), expected.map(|line| format!("{line} GameplayCue.Fire")));
}

#[test]
fn cues_leave_no_trace_in_the_state() {
    let play = |cues: &str| {
        let mut lab = Lab::new(&[
            document("gameplay_tag", "Tags: [GameplayCue.Fire]"),
            timed(
                "Burn",
                2,
                "Health Add -1",
                &format!("Period: {{Period: 0.1}}, GameplayCues: [{cues}]"),
            ),
        ]);
        lab.apply("Burn");
        lab.run(10);
        lab.snapshot().columns.into_iter().map(|column| column.bytes).collect::<Vec<_>>()
    };
    assert!(play("GameplayCue.Fire") == play(""));
}
