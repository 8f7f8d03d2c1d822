//! What the page can ask for. None of it names a player to act as, so it cannot act as another.

use serde::Deserialize;
use tercio_sim::rules::{AbilityId, PlayerId};

use crate::lens::UnitId;

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Request {
    /// The last frame has been drawn, so another may come.
    Ready,
    Quit,
    Play {
        playing: bool,
    },
    Speed {
        speed: f32,
    },
    Seek {
        tick: u32,
    },
    Step {
        ticks: i32,
    },
    /// Watch through a player's fog, or through none.
    Watch {
        player: Option<PlayerId>,
    },
    /// Show another of a desync's states.
    Side {
        side: usize,
    },
    Select {
        units: Vec<UnitId>,
    },
    Point {
        at: [f32; 2],
        unit: Option<UnitId>,
    },
    Input {
        device: String,
        input: String,
        value: f32,
    },
    /// A button of the ability bar.
    Choose {
        ability: AbilityId,
    },
    /// One of the commander's abilities.
    Decree {
        ability: AbilityId,
    },
    /// Stop a running ability, or take it out of this place in the queue.
    Cancel {
        unit: UnitId,
        ability: AbilityId,
        place: Option<u16>,
    },
}
