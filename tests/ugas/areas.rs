//! Searches, area effects, regions and placements.

use tercio_sim::{Target, Vec2};

use crate::arena::at;
use crate::lab::*;

/// Who is hit by a search with these keys, aimed at `foe`. From `ada`, `pal` is 2 cells south,
/// `foe` 3 east, `rock` 4 north and `far` 15 east.
fn found(keys: &str) -> Vec<&'static str> {
    let tasks = format!("Tasks: [ApplyEffectToActorsInRadius{{EffectClass: Hit, {keys}}}]");
    let mut lab = Lab::new(&[marker("Ward.Stone"), ability("GA_Blast", &tasks)]);
    lab.apply_between("rock", "rock", "Ward.Stone");
    lab.cast_on("GA_Blast", "foe");
    lab.wounded()
}

#[test]
fn shapes_include_their_edges() {
    for (keys, expected) in [
        ("Radius: 3", &["pal", "foe"][..]),
        ("Radius: 2.999999", &["pal"]),
        ("Radius: 4, MaxResults: 1", &["pal"]),
        ("Radius: 4, MaxResults: 0", &["pal", "foe", "rock"]),
        ("Radius: 12, Around: Target", &["pal", "foe", "rock", "far"]),
        ("Shape: Cone, Radius: 15, HalfAngleDeg: 89", &["foe", "far"]),
        ("Shape: Cone, Radius: 4, HalfAngleDeg: 90", &["pal", "foe", "rock"]),
        ("Shape: Box, HalfExtents: [3, 1]", &["foe"]),
        ("Shape: Box, HalfExtents: [4, 1], Degrees: 90", &["pal", "rock"]),
        ("Shape: Capsule, Radius: 2, Toward: [23, 10]", &["pal", "foe", "far"]),
    ] {
        assert_eq!(found(keys), expected, "{keys}");
    }
}

#[test]
fn filters_are_hierarchical_and_relative_to_whoever_asks() {
    for (filter, expected) in [
        ("Affiliation: Any", &["ada", "pal", "foe", "rock"][..]),
        ("Affiliation: ExcludeSelf", &["pal", "foe", "rock"]),
        ("Affiliation: Allied", &["pal"]),
        ("Affiliation: Hostile", &["foe"]),
        ("Affiliation: Neutral", &["rock"]),
        ("Affiliation: SelfOnly", &["ada"]),
        ("RequireTags: Ward", &["rock"]),
        ("ExcludeTags: Ward", &["pal", "foe"]),
        ("RequireTag: Team.Hostile", &["foe"]),
        ("IgnoreTargetsWithTag: Faction.Friendly", &["foe", "rock"]),
    ] {
        assert_eq!(found(&format!("Radius: 5, {filter}")), expected, "{filter}");
    }
}

#[test]
fn a_pack_chooses_which_tags_are_relative() {
    let mut lab = Lab::new(&[
        document("settings", "RelativeTags: {Side.Them: Hostile}"),
        instant("Curse", "Health Add -1", "ApplicationRequiredTags: Side.Them"),
    ]);
    for id in EVERYONE {
        lab.apply_between("foe", id, "Curse");
    }
    assert_eq!(lab.wounded(), ["ada", "pal"]);
}

#[test]
fn walls_hide_from_a_search_that_needs_line_of_sight() {
    let scene = "
Map: {Rows: ['.....', '...@.', '.....', '.....']}
Placements:
  - {Controller: Hero, InstanceId: ada, Player: red, Position: [1.5, 1.5]}
  - {Controller: Dummy, InstanceId: hidden, Position: [4.5, 1.5]}
  - {Controller: Dummy, InstanceId: seen, Position: [1.5, 3.5]}
";
    let tasks =
        "Tasks: [ApplyEffectToActorsInRadius{EffectClass: Hit, Radius: 9, LineOfSight: true}]";
    let mut lab = Lab::on(scene, &[ability("GA_Flash", tasks)]);
    lab.cast("GA_Flash");
    lab.expect("hidden", "Health", 100);
    lab.expect("seen", "Health", 90);
}

#[test]
fn an_area_effect_picks_its_targets_once_around_the_point_or_the_target() {
    let hit = |area: &str, aim: &dyn Fn(&Lab) -> Target| {
        let mut lab = Lab::new(&[
            timed("Gas", 1, "Health Add -1", &format!("Period: {{Period: 0.5}}, Area: {{{area}}}")),
            ability("GA_Throw", "Tasks: [ApplyEffectToTarget{EffectClass: Gas}]"),
        ]);
        assert_eq!(lab.cast_at("GA_Throw", aim(&lab)), None);
        let [foe, far] = ["foe", "far"].map(|id| lab.unit(id));
        lab.change(|world| {
            world.set_position(foe, Vec2::new(30, 30));
            world.set_position(far, Vec2::new(13, 10));
        });
        lab.run(20);
        lab.wounded()
    };
    assert_eq!(hit("Shape: Sphere, Radius: 4", &|lab| lab.target("foe")), ["pal", "foe"]);
    assert_eq!(hit("Shape: Sphere, Radius: Source.Skill / 50", &|_| at(10, 7)), ["rock"]);
    assert_eq!(hit("Shape: Sphere, Radius: 3", &|_| Target::None), ["pal", "foe"]);
    assert_eq!(hit("Shape: Sphere, Radius: 30, MaxTargets: 2", &|_| at(24, 10)), ["foe", "far"]);
    assert_eq!(
        hit("Shape: Sphere, Radius: 3, Affiliation: Any", &|_| at(10, 10)),
        ["ada", "pal", "foe"]
    );
    assert_eq!(hit("Shape: Cone, Radius: 9, HalfAngleDeg: 30", &|_| at(10, 1)), ["rock"]);
}

#[test]
fn regions_give_counted_tags_to_those_inside() {
    let regions = "Regions:
  - {Name: Pool, Shape: Sphere, Origin: [16, 10], Radius: 3, GrantedTags: [Zone.Wet]}
  - {Name: Ford, Shape: Box, Origin: [20, 10], HalfExtents: [2, 9], GrantedTags: [Zone.Wet]}
  - {Name: Road, Shape: Capsule, Origin: [0, 0], P0: [10, 0], P1: [10, 30], Radius: 1, GrantedTags: [Zone.Home],
     Player: red, Filter: {Affiliation: Allied}}
";
    let mut lab = Lab::on(
        &format!("{FIELD}{regions}"),
        &[endless("Swim", "Power Add 1", "OngoingRequiredTags: Zone.Wet")],
    );
    assert_eq!(EVERYONE.map(|id| lab.has(id, "Zone.Home")), [true, true, false, false, false]);
    assert!(lab.apply_between("foe", "foe", "Swim").is_some());
    let foe = lab.unit("foe");
    for (x, count) in [(16, 1), (18, 2), (22, 1), (23, 0)] {
        lab.change(|world| world.set_position(foe, Vec2::new(x, 10)));
        lab.step();
        assert_eq!(lab.tag_count(foe, lab.tag("Zone.Wet")), count);
        lab.expect("foe", "Power", 100 + count.min(1));
    }
}

#[test]
fn a_placement_overrides_then_tags_then_applies_and_can_start_dormant() {
    let placement = "  - {Controller: Dummy, InstanceId: guard, Player: blue, Position: [11, 10], Enabled: false,
     AttributeOverrides: {Skill: 7}, StartupTags: [Elite], StartupEffects: [Drill]}\n";
    let mut lab = Lab::on(
        &format!("{FIELD}{placement}"),
        &[
            instant("Drill", "Power Add Source.Skill", "ApplicationRequiredTags: Elite"),
            ability(
                "GA_Blast",
                "Tasks: [ApplyEffectToActorsInRadius{EffectClass: Hit, Radius: 1.5}]",
            ),
        ],
    );
    lab.expect("guard", "Power", 107);
    lab.cast("GA_Blast");
    lab.expect("guard", "Health", 100);
    assert!(lab.lives("guard") && lab.cast_on("GA_Blast", "guard").is_some());
}
