//! What an ability bar shows.

use tercio_genres::view::AbilityView;

use crate::lab::*;

#[test]
fn a_view_follows_an_ability_through_its_cooldown() {
    let keys = "Tags: {AbilityTags: Ability.Special.Heal}, Cost: Price, Cooldown: Rest, Tasks: [WaitDelay{Duration: 1}], \
                Metadata: {DisplayName: Soin éclair, Description: Mends., Icon: icons/heal.png}";
    let mut lab = Lab::new(&[
        instant("Price", "Mana Add -30; Skill Add -2.5", ""),
        timed("Rest", 4, "", "GrantedTags: Cooldown.Heal"),
        ability("GA_Heal", keys),
        ability("GA_Calm", "Passive: true"),
    ]);
    let (ada, special) = (lab.unit("ada"), lab.tag("Ability.Special"));
    let view = |lab: &Lab| AbilityView::by_tag(lab, ada, special).unwrap();
    let state = |lab: &Lab| {
        let AbilityView { is_active, cooldown_fraction, cooldown_seconds, unavailable, .. } =
            view(lab);
        (is_active, cooldown_fraction, cooldown_seconds, unavailable.unwrap_or_default())
    };
    let AbilityView { name, description, icon, cost, .. } = view(&lab);
    assert_eq!([name, description, icon], ["Soin éclair", "Mends.", "icons/heal.png"]);
    assert_eq!(cost, [("Mana".to_owned(), 30.0), ("Skill".to_owned(), 2.5)]);
    assert_eq!(state(&lab), (false, 0.0, 0.0, String::new()));

    lab.cast("GA_Heal");
    assert_eq!(state(&lab), (true, 1.0, 4.0, "the ability is already active".into()));
    lab.run(60);
    assert_eq!(state(&lab), (false, 0.25, 1.0, "on cooldown".into()));
    lab.run(20);
    assert_eq!(state(&lab), (false, 0.0, 0.0, "cannot afford the cost: not enough Mana".into()));

    let bar: Vec<_> = AbilityView::all(&lab, ada)
        .into_iter()
        .map(|it| (it.name, it.is_passive, it.is_active))
        .collect();
    assert_eq!(bar, [("Soin éclair".into(), false, false), ("GA_Calm".into(), true, true)]);
    assert_eq!(AbilityView::by_tag(&lab, lab.unit("foe"), special), None);
}

#[test]
fn a_condition_on_the_target_does_not_grey_out_the_button() {
    let mut lab = Lab::new(&[
        ability(
            "GA_Finish",
            "TargetType: Entity, Condition: Target.IsAlive and Target.Health < 95",
        ),
        ability("GA_Rage", "TargetType: Entity, Condition: Source.Health < 95 and Target.IsAlive"),
    ]);
    let greyed = |lab: &Lab| -> Vec<_> {
        AbilityView::all(lab, lab.unit("ada"))
            .iter()
            .map(|view| view.unavailable.is_some())
            .collect()
    };
    assert_eq!(greyed(&lab), [false, true]);
    lab.apply("Hit");
    assert_eq!(greyed(&lab), [false, false]);
}
