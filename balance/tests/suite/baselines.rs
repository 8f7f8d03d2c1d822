//! What moved, on the same seeds.

use tercio_balance::report::{Change, Matchup};
use tercio_balance::{Options, Storage};

use crate::{Desk, UNITS, complaint};

const PLAN: &str = "
Packs: [camp]
Runs: 20
Arena: {Gap: 4}
Matchups:
  - {Name: Ogres, Armies: {a: {Ogre: 1}, b: {Imp: 4}}}
  - {Name: Imps, Armies: {a: {Imp: 2}, b: {Imp: 2}}}
";

fn change<'a>(result: &'a Matchup, label: &str) -> &'a Change {
    result
        .comparison
        .as_ref()
        .unwrap()
        .changes
        .iter()
        .find(|it| it.column.label() == label)
        .unwrap()
}

fn against(desk: &Desk, name: &str) -> Options {
    Options { baseline: Some(desk.path(name)), ..Options::default() }
}

#[test]
fn a_pack_folder_and_its_saved_results_show_the_same_changes() {
    let desk = Desk::new();
    let before = desk.play_with(PLAN, &Options::default(), desk.results("saved"));
    desk.write("old/units.yaml", UNITS)
        .write("camp/units.yaml", &UNITS.replace("BaseValue: 200", "BaseValue: 60"));

    let [folder, saved] =
        ["old", "saved"].map(|it| desk.play_with(PLAN, &against(&desk, it), Storage::default()));
    assert_eq!(folder.matchups, saved.matchups);
    let (rate, imps) = (change(&folder.matchups[0], "a win rate"), &folder.matchups[1]);
    assert!(rate.moved && rate.change.mean < -0.5, "{folder}");
    assert_eq!([rate.before, rate.after], [before.players[0].win_rate, folder.players[0].win_rate]);
    assert_eq!(imps.comparison.as_ref().unwrap().changed_games, 0);
    assert!(folder.to_string().contains("1 of 2 matchups played exactly as before"));

    let longer = desk.play_with(
        PLAN,
        &Options { runs: Some(30), ..against(&desk, "saved") },
        Storage::default(),
    );
    assert_eq!((longer.runs, &longer.matchups[0].comparison), (30, &saved.matchups[0].comparison));
    assert!(saved.warnings.is_empty() && longer.warnings[0].contains("of the 30 games"));
}

#[test]
fn common_seeds_show_a_change_that_separate_intervals_would_hide() {
    let desk = Desk::new();
    let options =
        Options { set: vec![("Odds".into(), "0.73".into())], ..against(&desk, "plan.yaml") };
    let plan = "{Scenario: coin.yaml, Runs: 2000}";
    let (before, after) = (desk.play(plan), desk.play_with(plan, &options, Storage::default()));
    assert!(before.players[0].interval[1] > after.players[0].interval[0]);
    let rate = change(&after.matchups[0], "red win rate");
    assert!(rate.moved && rate.change.holds(0.03), "{after}");
}

#[test]
fn a_baseline_survives_sharding() {
    let desk = Desk::new();
    let options =
        Options { set: vec![("Imp.AttackDamage".into(), "50%".into())], ..against(&desk, "camp") };
    for shard in ["1/2", "2/2"] {
        desk.session(
            PLAN,
            &options,
            Storage { shard: shard.parse().ok(), ..desk.results(&shard[..1]) },
        )
        .unwrap();
    }
    let merged = Storage { merge: vec![desk.path("1"), desk.path("2")], ..Storage::default() };
    assert_eq!(
        desk.play_with(PLAN, &options, merged),
        desk.play_with(PLAN, &options, Storage::default())
    );
}

#[test]
fn a_baseline_that_cannot_be_compared_is_refused_or_noted() {
    let desk = Desk::new();
    desk.write("other/else.yaml", "{$schema: settings.json}");
    assert!(complaint(desk.load(PLAN, &against(&desk, "other"))).contains("no pack of this name"));
    let report = desk.play_with(PLAN, &Options::default(), desk.results("saved"));
    let reseeded = Options { seed: Some(5), ..against(&desk, "saved") };
    assert!(complaint(desk.load(PLAN, &reseeded)).contains("other seeds"));
    desk.write("report.json", &serde_json::to_string(&report).unwrap());
    assert!(
        complaint(desk.load(PLAN, &against(&desk, "report.json"))).contains("--results writes one")
    );

    desk.write("older/units.yaml", &UNITS.replace("Ogre", "Troll"));
    let report = desk.play_with(PLAN, &against(&desk, "older"), Storage::default());
    assert_eq!(report.matchups[0].notes, ["The baseline does not have this."]);
    assert!(report.matchups[1].comparison.is_some());
}
