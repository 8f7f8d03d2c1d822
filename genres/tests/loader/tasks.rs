//! Tasks, task lists and native code, played.

use tercio_genres::Game;
use tercio_sim::extension::{Calculation, Calculator, Extensions, LatentTask, Plugin};
use tercio_sim::extension::{Progress, TaskContext};
use tercio_sim::rules::{Names, UnknownName, VariableKind};
use tercio_sim::{Event, Fx, Vec2};

use crate::{Match, assert_one_mistake, document, mistakes, staged};

#[test]
fn loops_and_branches_steer_an_ability() {
    let tasks = "
  - {Type: Set, Params: {Variable: Turn, To: 0}}
  - Type: While
    Params:
      Condition: true
      Do:
        - {Type: Set, Params: {Variable: Turn, To: Turn + 1}}
        - {Type: If, Params: {Condition: Turn > 3, Then: [{Type: Break}], Else: [{Type: Note}]}}
        - {Type: WaitDelay, Params: {Duration: 0.05}}
  - {Type: ForEach, Params: {As: Each, Radius: 5, Affiliation: Any, Do: [{Type: Note, Params: {N: Each.X}}]}}
  - {Type: End}
  - {Type: Note, Params: {N: 1000}}";
    assert_eq!(Match::of(&staged(tasks, "")).after(10).noted(), Fx::from(3 + 10 + 13));
}

#[test]
fn a_task_list_keeps_its_variables_and_can_take_tasks() {
    let repeat = "
$schema: task_list.json
Name: Repeat
Parameters: {Times: 2, Do: }
Tasks:
  - {Type: Set, Params: {Variable: Turn, To: 0}}
  - Type: While
    Params:
      Condition: Turn < $Times
      Do: [$Do, {Type: Set, Params: {Variable: Turn, To: Turn + 1}}, {Type: WaitDelay, Params: {Duration: 0}}]";
    let tasks = "
  - {Type: Set, Params: {Variable: Turn, To: 100}}
  - {Type: Repeat, Params: {Times: 1 + 2, Do: [{Type: Repeat, Params: {Do: [{Type: Note, Params: {N: Turn}}]}}]}}";
    assert_eq!(Match::of(&staged(tasks, repeat)).after(20).noted(), Fx::from(600));
    assert_one_mistake(
        &staged("[{Type: Repeat, Params: {Do: Note}}]", repeat),
        "takes a list, not `Note`",
    );
    let misspelt = "[{Type: Repeat, Params: {Do: [{Type: End, Parms: {}}]}}]";
    assert_one_mistake(&staged(misspelt, repeat), "did you mean `Params`?");
}

#[test]
fn a_pack_can_supply_an_unknown_task_as_data() {
    let tasks = "
  - {Type: PickVictim, Params: {Method: Trace, Tags: [Team.Hostile], Into: Victim}}
  - {Type: Note, Params: {N: Victim.X}}";
    assert!(mistakes(&staged(tasks, "")).starts_with("unknown task `PickVictim`: supply it"));
    let supplied = document(
        "task_list",
        "Name: PickVictim, Parameters: {Method: , Tags: [], Into: Target},
         Tasks: [{Type: FindTarget, Params: {Radius: 9, RequireTags: $Tags, Into: $Into}}]",
    );
    assert_eq!(Match::of(&staged(tasks, &supplied)).after(1).noted(), Fx::from(13));
}

#[test]
fn a_montage_plays_a_cue_and_sends_its_events_on_time() {
    let tasks = "
  - {Type: PlayMontage, Params: {MontageToPlay: anim_swing, PlayRate: 2}}
  - {Type: WaitGameplayEvent, Params: {EventTag: Event.Montage}}
  - {Type: Note}";
    let game = Match::of(&staged(tasks, "")).after(1);
    let cue = game.sim.rules().names().tags.id("GameplayCue.Montage.Animswing").unwrap();
    assert!(
        game.sim
            .events()
            .iter()
            .any(|event| matches!(event, Event::Cue { tag, .. } if *tag == cue))
    );
    assert_eq!(game.noted(), Fx::ZERO);
    assert_eq!(game.after(1).noted(), Fx::ONE);

    let own =
        document("montage", "Name: anim_swing, Events: [{EventTag: Event.Montage.End, Time: 1}]");
    let game = Match::of(&staged(tasks, &own)).after(10);
    assert_eq!(game.noted(), Fx::ZERO);
    assert_eq!(game.after(1).noted(), Fx::ONE);
}

#[test]
fn a_wait_for_every_event_ends_at_its_timeout_without_a_false_one() {
    let tasks = "
  - {Type: PlayMontage, Params: {MontageToPlay: Combo}}
  - {Type: WaitGameplayEvent, Params: {EventTag: Event.Hit, OnlyTriggerOnce: false, Timeout: 1, Do: [{Type: Note}]}}
  - {Type: Note, Params: {N: 100}}";
    let hits =
        [0.2, 0.4, 2.0].map(|time| format!("{{EventTag: Event.Hit, Time: {time}}}")).join(", ");
    let combo = document("montage", &format!("Name: Combo, Events: [{hits}]"));
    assert_eq!(Match::of(&staged(tasks, &combo)).after(60).noted(), Fx::from(102));
}

#[test]
fn the_other_tasks_reach_the_engine() {
    let documents = document(
        "gameplay_effect",
        "Name: GE_Hex, DurationPolicy: Infinite, GrantedTags: State.Hexed",
    ) + &document(
        "gameplay_ability",
        "Name: GA_Extra, Tasks: [{Type: Note, Params: {N: Value}}]",
    );
    let tasks = "
  - {Type: ApplyEffectToOwner, Params: {EffectClass: GE_Hex}}
  - {Type: WaitTagAdded, Params: {WaitTag: State.Hexed}}
  - {Type: Dispel, Params: {Who: Source, Tag: State.Hexed}}
  - {Type: ApplyEffectToActorsInRadius, Params: {EffectClass: GE_Hex, Shape: Cone, Radius: 4, HalfAngleDeg: 10}}
  - {Type: GrantAbility, Params: {AbilityClass: GA_Extra}}
  - {Type: ActivateAbility, Params: {Ability: GA_Extra, Target: Command, Value: 5}}
  - {Type: Spawn, Params: {Controller: Caster, At: [30, 30]}}
  - {Type: Teleport, Params: {Who: Target, To: [Source.X, 20]}}";
    let game = Match::of(&staged(tasks, &documents)).after(2);
    assert_eq!(["hero", "foe"].map(|unit| game.has_tag(unit, "State.Hexed")), [false, true]);
    assert_eq!((game.noted(), game.sim.units().count()), (5.into(), 3));
    assert_eq!(game.sim.position(game.scenario.instance("foe")[0]), Some(Vec2::new(10, 20)));
}

#[test]
fn an_attack_that_repeats_the_default_range_follows_the_attribute() {
    let health_after = |tags: &str| {
        let tasks =
            "[{Type: ApplyEffectToTarget, Params: {EffectClass: GE_WeaponHit, MaxRange: 4}}]";
        let yaml = staged(&format!("{tasks}\nTags: {{AbilityTags: {tags}}}"), "");
        let yaml = yaml.replace("[10, 10]", "[10, 10], AttributeOverrides: {AttackRange: 1}");
        Match::of(&yaml).after(1).value("foe", "Health")
    };
    assert_eq!(health_after("Ability.Type.Cast"), Fx::lit("92.5"));
    assert_eq!(health_after("Ability.Type.Attack"), Fx::from(100));
}

#[derive(Debug)]
struct Clockwork;

impl Plugin for Clockwork {
    fn name(&self) -> &str {
        "clockwork"
    }

    fn behaviour_version(&self) -> u32 {
        1
    }

    fn install(&self, _: &Names, extensions: &mut Extensions) -> Result<(), UnknownName> {
        extensions.add_task("Count", Self);
        extensions.add_calculator("square", Self);
        Ok(())
    }
}

impl Calculator for Clockwork {
    fn parameters(&self) -> &[(&str, &str)] {
        &[("Of", "Source.MoveSpeed")]
    }

    fn calculate(&self, calculation: &Calculation) -> Fx {
        calculation.arguments[0] * calculation.arguments[0]
    }
}

impl LatentTask for Clockwork {
    fn parameters(&self) -> &[(&str, &str)] {
        &[("To", "")]
    }

    fn saved_state(&self) -> &[(&str, VariableKind)] {
        &[("Done", VariableKind::Number)]
    }

    fn resume(&self, task: &mut TaskContext) -> Progress {
        task.set_number(0, task.number(0) + Fx::ONE);
        if task.number(0) < task.arguments[0] { Progress::Sleep(1) } else { Progress::Done }
    }
}

#[test]
fn a_pack_uses_the_plugins_that_it_asks_for() {
    let tasks = "[{Type: Count, Params: {To: 3}}, {Type: Note, Params: {N: square() + square(2)}}]";
    let (game, unasked) = (Game::default().with_plugin(Clockwork), staged(tasks, ""));
    assert_eq!(game.load_str(&unasked).unwrap_err().mistakes.len(), 2);

    let asked = unasked.replace("Name: Test", "Name: Test\nPlugins: [clockwork]");
    assert_one_mistake(&asked, "unknown plugin `clockwork`");
    let early = Match::new(game.load_str(&asked).unwrap()).after(2);
    assert_eq!(early.noted(), Fx::ZERO);
    assert_eq!(early.after(1).noted(), Fx::from(13));
}
