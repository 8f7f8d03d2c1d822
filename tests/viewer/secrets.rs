//! The page gets only what its player may see.

use serde_json::{Value, json};

use crate::{PICKET, RESERVE, SCOUT, STANDOFF, Served, folder};

fn select(unit: u32) -> Value {
    json!({"type": "select", "units": [unit]})
}

#[test]
fn a_player_is_sent_nothing_that_is_hidden_whatever_the_page_asks() {
    let served = Served::start(&folder(), "play standoff.yaml");
    let mut page = served.open();
    for player in [json!(null), json!(1)] {
        let frame = page.ask(&[json!({"type": "watch", "player": player}), select(RESERVE)]);
        assert_eq!(frame.units, [SCOUT, PICKET]);
        assert!(frame.panels["selection"].is_null() && frame.panels["counters"][1].is_null());
    }
    let enemy = page.ask(&[select(PICKET)]).panels;
    assert_eq!(enemy["selection"]["unit"]["id"], PICKET);
    assert!(enemy["selection"]["unit"]["plans"].is_null());
    assert_eq!(enemy["desk"]["buttons"], json!([]));
    let own = page.ask(&[select(SCOUT)]).panels;
    assert!(own["selection"]["unit"]["plans"].is_object() && own["counters"][0].is_array());
}

#[test]
fn a_replay_is_seen_through_any_fog_or_none() {
    let folder = folder();
    folder.json("run standoff.yaml --ticks 20 --record a.replay");
    let served = Served::start(&folder, "view a.replay");
    let mut page = served.open();
    let mut seen_by = |player| page.ask(&[json!({"type": "watch", "player": player})]).units;
    assert_eq!(seen_by(json!(0)), [SCOUT, PICKET]);
    assert_eq!(seen_by(json!(1)), [PICKET, RESERVE]);
    assert_eq!(seen_by(json!(null)), [SCOUT, PICKET, RESERVE]);
    for (asked, reached) in [(15, 15), (4, 4), (u32::MAX, 20)] {
        assert_eq!(page.ask(&[json!({"type": "seek", "tick": asked})]).panels["tick"], reached);
    }
}

#[test]
fn a_private_attribute_reaches_its_own_team_alone_in_bars_and_in_the_inspector() {
    let folder = folder();
    let private = "---\n{$schema: attribute.json, Name: Health, DefaultBaseValue: 100, ReplicationMode: OwnerOnly}";
    folder.write("private.yaml", &[STANDOFF, private].concat());
    let served = Served::start(&folder, "play private.yaml");
    let mut page = served.open();
    for (unit, row, is_told) in [(SCOUT, 0, true), (PICKET, 1, false)] {
        let frame = page.ask(&[select(unit)]);
        let listed = frame.panels["selection"]["unit"]["attributes"].as_array().unwrap();
        assert_eq!(listed.iter().any(|it| it["name"] == "Health"), is_told);
        assert_eq!(frame.healths[row], if is_told { 254 } else { 255 });
    }
}
