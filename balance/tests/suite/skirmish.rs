//! The plans that ship.

use tercio_balance::{Options, Plan, Session, Storage, Verdict};
use tercio_genres::Game;

const PLANS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/plans");

#[test]
fn a_damage_buff_of_a_fifth_fails_the_gates_of_that_unit() {
    let buff = ("Soldier.AttackDamage".into(), "120%".into());
    let options = Options { set: vec![buff], runs: Some(60), ..Options::default() };
    let plan = Plan::load(&Game::default(), format!("{PLANS}/skirmish.yaml"), &options).unwrap();
    let mut session = Session::new(plan, Storage::default()).unwrap();
    session.run(2, |_| true).unwrap();
    let report = session.finish().unwrap();
    assert_eq!(report.verdict, Verdict::Fail, "{report}");
    for result in report.matchups.iter().filter(|result| !result.name.contains("Soldier")) {
        assert_eq!(result.gates[0].verdict, Verdict::Pass, "{report}");
    }
}

#[test]
fn the_survey_and_the_manuals_plan_load() {
    Plan::check(&Game::default(), format!("{PLANS}/survey.yaml").as_ref()).unwrap();
    let manual = std::fs::read_to_string(format!("{PLANS}/../../docs/balance.md")).unwrap();
    let plan = manual.split("```yaml").nth(1).unwrap().split("```").next().unwrap();
    crate::Desk::new().load(plan, &Options::default()).unwrap();
}
