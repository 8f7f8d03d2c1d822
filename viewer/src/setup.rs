//! What the page is told once: the map, the players, how units look, and the controls.

use serde_json::{Value, json};
use tercio_genres::Scenario;
use tercio_genres::input::{Binding, DeviceInput, InputAction};
use tercio_sim::rules::{ControllerId, Id, PlayerId};

use crate::frame::runs;
use crate::graphs::measures;
use crate::show::Subject;

/// Whose mappings a browser uses.
pub const PLATFORM: &str = "PC";

pub fn describe(subject: &Subject) -> Value {
    let scenario = subject.scenario();
    let (names, setup) = (scenario.rules.names(), scenario.rules.setup());
    let (width, height) = (setup.map.width() as i32, setup.map.height() as i32);
    let cells = (0..height).flat_map(|y| (0..width).map(move |x| setup.map.terrain(x, y) as u8));
    let player = |(id, name): (PlayerId, &str)| json!({"name": name, "team": names.teams.name(setup.players[id.index()].team)});
    let replay = match subject {
        Subject::Replay(playback, _) => Some(json!({
            "first": playback.replay().ticks().start(),
            "last": playback.replay().ticks().end(),
            "graphs": measures(scenario).into_iter().map(|graph| graph.name).collect::<Value>(),
        })),
        _ => None,
    };
    let seat = subject.player().map(|player| {
        let controls = scenario.inputs.actions.iter().filter_map(|it| control(scenario, it));
        json!({
            "player": player,
            "setsPace": subject.shared_clock().is_none(),
            "controls": controls.collect::<Value>(),
        })
    });
    json!({
        "name": scenario.name,
        "tickRate": setup.tick_rate,
        "width": width,
        "height": height,
        "terrain": runs(cells),
        "hasFog": setup.fog,
        "isSideView": scenario.presentation.is_side_view,
        "players": names.players.iter().map(player).collect::<Value>(),
        "kinds": names.controllers.iter().map(|(id, _)| kind(scenario, id)).collect::<Value>(),
        "replay": replay,
        "seat": seat,
        "evidence": subject.evidence().map(|evidence| evidence.describe()),
    })
}

fn kind(scenario: &Scenario, id: ControllerId) -> Value {
    let looks = || scenario.presentation.looks_of(&scenario.rules, id);
    json!({
        "name": scenario.rules.definitions().controllers[id.index()].display.name,
        "shape": looks().find_map(|look| look.shape.as_ref()),
        "color": looks().find_map(|look| look.color).map(|color| format!("#{color:06x}")),
    })
}

/// An action with the inputs of each of its bindings, if it has any.
fn control(scenario: &Scenario, action: &InputAction) -> Option<Value> {
    let inputs = |binding: &Binding| {
        let [[left, right], [down, up], depth] = &binding.composite;
        let directions = [up, left, down, right].into_iter().chain(depth).flatten();
        binding.inputs.iter().chain(directions).map(|it: &DeviceInput| it.input.clone()).collect()
    };
    let mappings = scenario.inputs.mappings.iter();
    let mut bindings: Vec<Vec<String>> = mappings
        .filter(|mapping| mapping.is_for(PLATFORM))
        .flat_map(|mapping| &mapping.bindings)
        .filter(|binding| binding.action == action.id)
        .map(inputs)
        .collect();
    bindings.dedup();
    let (name, description) = (&action.display.name, &action.display.description);
    (!bindings.is_empty()).then(
        || json!({"id": action.id, "name": name, "description": description, "bindings": bindings}),
    )
}
