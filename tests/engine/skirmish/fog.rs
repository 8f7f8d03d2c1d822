//! What a team sees, remembers and can aim at.

use tercio_sim::{CellSight, Event, Refusal};

use super::*;
use crate::arena::{ATTACK, MOVE, at};

fn in_fog(units: &[&str]) -> Arena {
    game_with(units, "Fog: true")
}

impl Arena {
    fn red_sees(&self, id: &str) -> bool {
        self.view(RED).units().any(|unit| unit == self.unit(id))
    }
}

#[test]
fn a_cell_goes_from_unexplored_to_visible_to_explored() {
    let mut game = in_fog(&["ada Soldier red 5 5"]);
    let sight = |game: &Arena| game.view(RED).fog_map()[5 * 64 + 30];
    assert_eq!(sight(&game), CellSight::Unexplored);
    game.order("ada", MOVE, at(55, 5));
    game.run(150);
    assert_eq!(sight(&game), CellSight::Visible);
    game.run(200);
    assert_eq!(sight(&game), CellSight::Explored);
    assert!(!game.view(BLUE).has_explored(Vec2::new(30, 5)));
}

#[test]
fn a_hidden_unit_cannot_be_targeted_or_read() {
    let mut game = in_fog(&["ada Soldier red 5 5", "foe Worker blue 30 5"]);
    game.order("ada", ATTACK, game.target("foe"));
    game.order("foe", MOVE, at(30, 20));
    game.step();
    assert_eq!(game.refusals(), [Refusal::InvalidTarget]);
    let (view, foe) = (game.view(RED), game.unit("foe"));
    let minerals = game.rules().names().attributes.id("Minerals").unwrap();
    assert!(!game.red_sees("foe") && view.position(foe).is_none());
    assert_eq!(view.attribute(game.commander(BLUE), minerals), None);
    let is_foes =
        |event: &Event| matches!(*event, Event::AbilityStarted { entity, .. } if entity == foe);
    assert!(game.events().iter().any(is_foes) && !view.events().any(|event| is_foes(&event)));
}

#[test]
fn allies_share_what_they_see() {
    let units =
        placements(&["ada Soldier red 5 5", "ally Worker green 50 50", "foe Worker blue 54 50"]);
    let game = Arena::load(&format!(
        "Name: Test\nPacks: [skirmish]\nFog: true\nPlayers: [{{Name: red, Team: a}}, {{Name: blue}}, {{Name: green, Team: a}}]\nPlacements:{units}"
    ));
    assert!(game.red_sees("foe") && game.red_sees("ally"));
    assert!(!game.view(BLUE).sees(game.unit("ada")));
}

#[test]
fn a_wall_hides_the_ground_but_water_does_not_and_flyers_see_over_it() {
    let sees = |terrain: char, viewer: &str, other: &str| {
        let rows = vec![format!("'....{terrain}....'"); 9].join(", ");
        let units = placements(&[
            &format!("ada {viewer} red 1.5 4.5"),
            &format!("foe {other} blue 7.5 4.5"),
        ]);
        let game = Arena::on_map(&format!("{{Rows: [{rows}]}}"), &format!("{units}\nFog: true"));
        (game.red_sees("foe"), game.view(RED).has_explored(Vec2::new(7, 4)))
    };
    assert_eq!(sees('@', "Soldier", "Soldier"), (false, false));
    assert_eq!(sees('W', "Soldier", "Soldier"), (true, true));
    assert_eq!(sees('@', "Gunship", "Soldier"), (true, true));
    assert_eq!(sees('@', "Soldier", "Gunship"), (true, false));
}

#[test]
fn a_cloak_holds_until_a_detector_comes_and_a_hidden_attacker_is_nobody() {
    let mut game =
        game(&["ada Lancer red 10 10", "shade Shade blue 11 10", "mystic Mystic red 26 10"]);
    game.run_until(10, |game| game.is_hurt("ada"));
    let source = game.view(RED).events().find_map(|event| match event {
        Event::AttributeChanged { source, .. } => Some(source),
        _ => None,
    });
    assert_eq!(source, Some(Entity::NONE));
    game.run(20);
    assert!(!game.red_sees("shade") && !game.is_hurt("shade"));
    game.order("mystic", MOVE, at(18, 10));
    game.run_until(80, |game| game.red_sees("shade") && game.is_hurt("shade"));
}

#[test]
fn a_chase_ends_when_its_target_slips_into_the_fog() {
    let mut game = in_fog(&["ada Soldier red 5 5", "foe Lancer blue 14 5"]);
    game.order("ada", ATTACK, game.target("foe"));
    game.order("foe", MOVE, at(60, 5));
    game.run_until(60, |game| game.is_idle("ada"));
    assert!(game.place_of("ada").x < 12.into());
}

#[test]
fn a_building_is_remembered_until_its_place_is_seen_empty() {
    let mut game =
        in_fog(&["ada Worker red 24 5", "depot Depot blue 30 5", "wrecker Lancer blue 45 5"]);
    let remembered =
        |game: &Arena| game.view(RED).remembered().map(|old| old.entity).collect::<Vec<_>>();
    game.run(10);
    game.order("ada", MOVE, at(5, 5));
    game.run(100);
    game.order("wrecker", ATTACK, game.target("depot"));
    game.run_until(1000, |game| !game.lives("depot"));
    game.run(20);
    assert_eq!(remembered(&game), [game.unit("depot")]);
    game.order("ada", MOVE, at(23, 5));
    game.run_until(200, |game| remembered(game).is_empty());
}

#[test]
fn an_order_to_build_does_not_tell_what_stands_in_the_fog() {
    let mut game = in_fog(&["ada Worker red 5 5", "hidden Barracks blue 40.5 5.5"]);
    game.order("ada", "Ability.Build.Depot", at(40, 5));
    game.step();
    assert_eq!((game.refusals(), game.stock(RED, "Minerals")), (vec![], 1700));
    game.run_until(400, |game| game.is_idle("ada"));
    assert_eq!((game.of_kind("Depot").len(), game.stock(RED, "Minerals")), (0, 2000));
    game.order("ada", "Ability.Build.Depot", at(40, 5));
    game.step();
    assert_eq!(game.refusals(), [Refusal::NoRoom]);
}

#[test]
fn an_attack_on_a_remembered_building_sets_out_alike_whether_or_not_it_stands() {
    let [spared, razed] = [false, true].map(|is_razed| {
        let units = [
            "scout Worker red 24 5",
            "ada Soldier red 2 40",
            "depot Depot blue 30 5 AttributeOverrides: {Health: 30}",
            "wrecker Worker blue 34 5",
        ];
        let mut game = in_fog(&units);
        game.run(10);
        game.order("scout", MOVE, at(5, 5));
        game.run(100);
        if is_razed {
            game.order("wrecker", ATTACK, game.target("depot"));
        }
        game.run(500);
        assert_eq!(game.lives("depot"), !is_razed);
        game.order("ada", "Ability.Smart", game.target("depot"));
        game.run(150);
        let place = game.place_of("ada");
        game.run_until(500, |game| !game.lives("depot"));
        place
    });
    assert!(spared == razed && spared.y < 30.into());
}

#[test]
fn a_site_detects_nothing() {
    let mut game = game(&["ada Worker red 10 10", &format!("shade Shade blue 18 10 {DUMMY}")]);
    game.order("ada", "Ability.Build.Headquarters", at(12, 10));
    game.run(40);
    assert!(!game.red_sees("shade"));
    game.run_until(900, |game| game.red_sees("shade"));
}

#[test]
fn a_rally_point_is_known_to_its_owner_alone() {
    let mut game = in_fog(&["ada Worker red 5 5", "barracks Barracks blue 10.5 5.5"]);
    game.order("barracks", "Ability.Rally", at(40, 5));
    game.step();
    let rally = game.rules().names().attributes.id("RallyX").unwrap();
    let read = [RED, BLUE].map(|player| game.view(player).attribute(game.unit("barracks"), rally));
    assert!(game.red_sees("barracks") && read == [None, Some(40.into())]);
    assert!(!game.view(RED).events().any(|event| matches!(event, Event::AttributeChanged { .. })));
}

#[test]
fn a_shot_does_not_give_away_a_target_under_the_fog() {
    let mut game = Arena::load(&format!(
        "Name: Test\nPacks: [skirmish]\nFog: true\nPlayers: [{{Name: red}}, {{Name: blue}}, {{Name: green}}]\nPlacements:{}",
        placements(&[
            "ada Worker red 10 12 AttributeOverrides: {SightRange: 4}",
            "archer Ranger blue 10 10",
            "foe Worker green 17 10",
        ])
    ));
    game.order("archer", ATTACK, game.target("foe"));
    game.run_until(20, |game| game.projectiles().count() == 1);
    let [seen, own] = [RED, BLUE].map(|it| game.view(it).projectiles().next().unwrap());
    assert_eq!(own.goal, game.place_of("foe"));
    assert_eq!(seen.goal, seen.position + Vec2::new(1, 0));
}
