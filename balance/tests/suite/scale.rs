//! The same results from any number of threads, shards and interruptions.

use std::sync::Arc;
use std::time::Duration;

use tercio_balance::{Case, Error, Options, Played, Recorded, Session, Storage, Verdict, Worker};
use tercio_genres::{Bot, BotSeat};
use tercio_sim::{Command, PlayerView};

use crate::{Desk, MIRROR, complaint};

/// Something of every kind: fixed runs, early stops, a sweep and a search.
const PLAN: &str = "
Runs: 61
Matchups:
  - {Scenario: mirror.yaml, Sweeps: [{Number: reds.AttackRange, Values: [2, 4]}]}
  - {Name: Likely, Scenario: coin.yaml, Runs: 2000, Gates: [{Measure: WinRate, Min: 50%}]}
  - {Name: Unlikely, Scenario: coin.yaml, Runs: 2000, Gates: [{Measure: WinRate, Max: 40%}]}
  - {Scenario: coin.yaml, Tune: [{Number: Odds, From: 0, To: 1, Step: 0.25}]}
";

fn with_csv(desk: &Desk, storage: Storage) -> Storage {
    Storage { csv: Some(desk.path("games.csv")), force: true, ..storage }
}

#[test]
fn any_number_of_threads_gives_the_same_report_and_rows() {
    let desk = Desk::new();
    let [one, five] = [1, 5].map(|threads| {
        let plan = desk.load(PLAN, &Options::default()).unwrap();
        let mut session = Session::new(plan, with_csv(&desk, Storage::default())).unwrap();
        session.run(threads, |_| true).unwrap();
        let progress = session.progress();
        (session.finish().unwrap(), desk.read("games.csv"), progress)
    });
    assert_eq!(one, five);
    let runs: u64 = one.0.results().map(|result| result.runs).sum();
    assert_eq!([one.1.lines().count() as u64 - 1, one.2.done, one.2.total], [runs; 3]);
}

#[test]
fn any_sharding_merges_to_the_same_report_and_rows() {
    let (desk, options) = (Desk::new(), Options::default());
    let whole = (
        desk.play_with(PLAN, &options, with_csv(&desk, Storage::default())),
        desk.read("games.csv"),
    );
    for count in [2, 3] {
        let names: Vec<_> =
            (1..=count).rev().map(|shard| (shard, format!("{shard}of{count}"))).collect();
        for (shard, name) in &names {
            let shard = Some(format!("{shard}/{count}").parse().unwrap());
            desk.session(PLAN, &options, Storage { shard, ..desk.results(name) }).unwrap();
        }
        let mut merge: Vec<_> = names.iter().map(|(_, name)| desk.path(name)).collect();
        merge.push(merge[0].clone());
        let storage = Storage { merge: merge.clone(), ..desk.results(&format!("all{count}")) };
        assert_eq!(
            (desk.play_with(PLAN, &options, with_csv(&desk, storage)), desk.read("games.csv")),
            whole
        );

        let lacking = Storage { merge: merge[..1].to_vec(), ..Storage::default() };
        assert!(complaint(desk.session(PLAN, &options, lacking)).contains("a shard is missing"));
    }
    assert_eq!(
        desk.play_with(
            PLAN,
            &options,
            Storage { merge: vec![desk.path("all3")], ..Storage::default() }
        ),
        whole.0
    );
}

#[test]
fn jobs_can_be_played_elsewhere_in_any_order_and_twice() {
    let desk = Desk::new();
    let mut session =
        Session::new(desk.load(PLAN, &Options::default()).unwrap(), Storage::default()).unwrap();
    let (mut worker, mut shipped) =
        (Worker::new(desk.game.clone()), std::collections::HashMap::new());
    while !session.is_done() {
        let jobs: Vec<_> =
            std::iter::from_fn(|| session.next_job(7, Duration::from_secs(1)).unwrap()).collect();
        for job in jobs.iter().rev().chain(jobs.first()) {
            let ship = || Arc::new(Case::from_bytes(&desk.game, &job.cases[0].to_bytes()).unwrap());
            let case = shipped.entry(job.cases[0].key().to_owned()).or_insert_with(ship).clone();
            let played = worker.play(&[case], job.games.clone()).to_bytes();
            session.accept(job.ticket, Played::from_bytes(&played).unwrap()).unwrap();
        }
    }
    assert_eq!(session.finish().unwrap(), desk.play(PLAN));
}

#[test]
fn a_run_that_was_cut_off_anywhere_resumes() {
    let (desk, options) = (Desk::new(), Options::default());
    let whole = desk.play_with(PLAN, &options, desk.results("all"));
    let text = desk.read("all");
    for length in [0, text.len() / 2, text.len() - 1] {
        desk.write("cut", &text[..length]);
        let session = desk.session(PLAN, &options, desk.results("cut")).unwrap();
        assert_eq!(session.progress().reused > 0, length > 0);
        assert_eq!(session.finish().unwrap(), whole);
        let again = desk.session(PLAN, &options, desk.results("cut")).unwrap().progress();
        assert_eq!(again.reused, again.done);
    }
}

#[test]
fn a_watcher_can_stop_a_run_and_more_games_can_be_added() {
    let desk = Desk::new();
    let runs = |runs| Options { runs: Some(runs), ..Options::default() };
    let plan = desk.load("Scenario: coin.yaml", &runs(1_000_000_000)).unwrap();
    let stopped =
        Session::new(plan, desk.results("endless")).unwrap().run(2, |progress| progress.done < 10);
    assert!(matches!(stopped, Err(Error::Interrupted)));
    assert_eq!(
        desk.session("Scenario: coin.yaml", &runs(10), desk.results("endless"))
            .unwrap()
            .progress()
            .reused,
        10
    );

    desk.play_with("Scenario: coin.yaml", &runs(11), desk.results("odd"));
    let longer = desk.play_with("Scenario: coin.yaml", &runs(30), desk.results("odd"));
    assert_eq!(longer, desk.play("{Scenario: coin.yaml, Runs: 30}"));
}

#[test]
fn results_of_other_packs_and_other_files_are_refused_and_kept() {
    let (desk, options) = (Desk::new(), Options::default());
    let changed = "{Scenario: coin.yaml, Runs: 8, Set: {Odds: 0.1}}";
    desk.play_with("{Scenario: coin.yaml, Runs: 8}", &options, desk.results("kept"));
    let before = desk.read("kept");
    assert!(
        complaint(desk.session(changed, &options, desk.results("kept"))).contains("other packs")
    );
    let forced = Storage { force: true, ..desk.results("kept") };
    assert!(desk.session(changed, &options, forced).is_err());
    assert_eq!(desk.read("kept"), before);

    let foreign = Storage { force: true, ..desk.results("mirror.yaml") };
    assert!(complaint(desk.session(changed, &options, foreign)).contains("not a results file"));
    assert_eq!(desk.read("mirror.yaml"), MIRROR);
    desk.write("kept", &before.replace("\"first\"", "first"));
    assert!(
        complaint(desk.session(changed, &options, desk.results("kept")))
            .contains("line 3 is damaged")
    );
}

/// Does nothing, but panics before tick 3 in one seat of one seed.
struct Fragile(bool);

impl Bot for Fragile {
    fn command(&mut self, view: PlayerView<'_>, _: &mut Vec<Command>) {
        assert!(!self.0 || view.tick() < 2, "the bot broke");
    }
}

#[test]
fn a_game_that_panics_is_reported_and_loses_no_other() {
    let plan = "{Scenario: mirror.yaml, Runs: 20, Bots: {red: fragile}}";
    let desk_breaking_on = |seed| {
        let mut desk = Desk::new();
        desk.game = desk.game.with_bot("fragile", move |seat: BotSeat| {
            Fragile(seat.seed == seed && seat.player.0 == 1)
        });
        desk
    };
    let (sound, broken) = (desk_breaking_on(99), desk_breaking_on(4));
    let ((_, mut expected), (report, mut rows)) =
        (sound.play_to_rows(plan), broken.play_to_rows(plan));
    let panic = &report.matchups[0].panics[0];
    assert_eq!((report.verdict, report.runs, report.matchups[0].panicked), (Verdict::Fail, 19, 1));
    assert_eq!(
        (panic.seed, panic.swapped, panic.tick, &*panic.message),
        (4, true, 3, "the bot broke")
    );
    assert_eq!((&*rows.remove(9)["outcome"], &expected.remove(9)["id"]), ("panic", &panic.id));
    assert_eq!(rows, expected);

    let loaded = broken.load(plan, &Options::default()).unwrap();
    let recorded = loaded.record(&panic.id, &broken.path("panic"), tercio_replay::Overwrite::Never);
    assert!(matches!(recorded, Ok(Recorded::Panicked(_))));
    tercio_replay::Replay::open(broken.path("panic")).unwrap();

    // The same plan, but its bot has changed.
    let plan = plan.replace("red:", "blue:");
    sound.play_with(&plan, &Options::default(), sound.results("blue"));
    assert!(
        complaint(desk_breaking_on(0).session(&plan, &Options::default(), sound.results("blue")))
            .contains("plays differently")
    );
}

#[test]
fn any_game_can_be_played_again_from_its_row() {
    let desk = Desk::new();
    let (_, rows) = desk.play_to_rows(PLAN);
    for start in ["m0g0-", "m0g7-", "m2g3-", "t0p2g1-", "t0c"] {
        let row = rows.iter().find(|row| row["id"].starts_with(start)).unwrap();
        let (replay, mut sim) = desk.replay(PLAN, &row["id"]);
        assert_eq!(
            [sim.hash().to_string(), sim.tick().to_string()],
            [&*row["hash"], &row["ticks"]]
        );
        assert_eq!(replay.header().metadata.seed.to_string(), row["seed"]);
    }
    desk.write("mirror.yaml", &MIRROR.replace("Jitter: 2", "Jitter: 1"));
    let changed = desk.load(PLAN, &Options::default()).unwrap();
    let recorded =
        changed.record(&rows[0]["id"], &desk.path("no"), tercio_replay::Overwrite::Never);
    assert!(complaint(recorded).contains("another plan, packs or options"));
}

#[test]
fn a_case_far_down_a_long_plan_plays_as_it_does_alone() {
    let desk = Desk::new();
    let last = |from| {
        let sweep = format!("{{Number: Odds, From: {from}, To: 0.7, Step: 0.01}}");
        let report = desk.play(&format!("{{Scenario: coin.yaml, Runs: 8, Sweeps: [{sweep}]}}"));
        report.sweeps[0].points.last().cloned().unwrap()
    };
    assert_eq!(last(0.0), last(0.7));
}
