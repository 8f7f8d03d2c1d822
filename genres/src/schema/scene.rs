//! Scenarios, and the file that describes a pack.

use tercio_sim::Map;
use tercio_sim::rules::{MAX_ENTITIES, MAX_TICK_RATE};

use super::Shape::{self, Choice, Either, Flag, List, Name, Table, Text, Tuple, Whole};
use super::{
    COUNT, FILTER, Field, GIVEN_TAGS, METADATA, NAME, NAMES, NOT_NEGATIVE, NUMBER, POSITIVE,
};
use super::{Record, UNUSED, may, need};

const PACKS: Field = may("Packs", List(&Text), "Built-in packs, or folders relative to this file.");
const PLUGINS: Field = may("Plugins", NAMES, "The native code that it needs.");

pub const MANIFEST: Record = &[&[
    PACKS,
    PLUGINS,
    may("id", Text, UNUSED),
    may("scope", Text, UNUSED),
    may("signatureMechanic", Text, UNUSED),
    METADATA,
]];

pub const SCENE: Record = &[&[
    NAME,
    may("Extends", List(&Text), "Parents: files, built-in scenarios, or scenes in packs."),
    PACKS,
    PLUGINS,
    may("Map", Shape::Record(MAP), "The ground. Default: 128 x 128 open cells."),
    may("Seed", Whole(0, u64::MAX as i128), "Default: 0."),
    may("TickRate", Whole(1, MAX_TICK_RATE as i128), "Ticks in a second. Default: 20."),
    may(
        "MaxTicks",
        Whole(1, u32::MAX as i128),
        "Ends the match as a draw. Default: one game hour.",
    ),
    may("Fog", Flag, "Default: false."),
    may("Players", List(&Shape::Record(&[PLAYER, BLUEPRINT])), "The seats."),
    may(
        "Victory",
        Choice(&["LastTeamStanding", "None"]),
        "Default: the first, with two teams or more.",
    ),
    may("Placements", List(&Shape::Record(&[PLACEMENT, BLUEPRINT])), "The units at tick 0."),
    may("Regions", List(&Shape::Record(REGION)), "Zones that grant tags."),
    may("SpawnPoints", List(&Shape::Record(SPAWN_POINT)), "Named places."),
    may("Commands", List(&Shape::Record(COMMAND)), "Scripted orders."),
    METADATA,
]];

/// A third coordinate is accepted, and has no effect.
const POINT: Shape = Tuple(&NUMBER, 2, 3);
const ROTATION: Field = may("Rotation", List(&NUMBER), UNUSED);
const SIDE: Shape = Whole(1, Map::MAX_SIDE as i128);
const UNITS: Shape = Whole(1, MAX_ENTITIES as i128);

const MAP: Record = &[&[
    may("Width", SIDE, "Of open ground, in cells."),
    may("Height", SIDE, "Of open ground, in cells."),
    may("File", Text, "A Moving AI map, relative to this file."),
    may("Rows", List(&Text), "The same letters, inline."),
]];

const BLUEPRINT: &[Field] = &[
    may("AttributeOverrides", Table(&Name, &NUMBER), "Replacement Base values."),
    may("StartupTags", GIVEN_TAGS, "Further tags."),
    may("StartupEffects", NAMES, "Further effects."),
];

const PLAYER: &[Field] = &[
    NAME,
    may("Team", Name, "Allies share it. Default: a team alone."),
    may("Bot", Name, "The bot that plays the seat."),
    may("Dice", Name, "The name whose luck the player has. Default: their own."),
    may("Commander", Name, "The controller of the entity that stands for the player."),
];

const PLACEMENT: &[Field] = &[
    need("Controller", Name, "A controller's OwnerActor.ActorID."),
    may("InstanceId", Name, "What commands and reports call these units."),
    may("Player", Name, "Whose they are. Default: nobody's."),
    may("Position", POINT, "The block's centre. Default: [0, 0]."),
    may("Count", UNITS, "How many. Default: 1."),
    may("Columns", UNITS, "How many in a row along x. Default: enough for a square."),
    may("Spacing", NOT_NEGATIVE, "Between neighbours' centres. Default: 1."),
    may("Jitter", NOT_NEGATIVE, "A seeded offset of up to this much on each axis."),
    may("Enabled", Flag, "If false, they start dormant."),
    ROTATION,
];

const REGION: Record = &[&[
    NAME,
    need("Shape", Choice(&["Sphere", "Box", "Capsule"]), "Its outline."),
    need("Origin", POINT, "Its centre."),
    need("Radius", POSITIVE, "In cells.").when("Shape", &["Sphere", "Capsule"]),
    need("HalfExtents", Tuple(&NOT_NEGATIVE, 2, 3), "From the centre to the sides.")
        .when("Shape", &["Box"]),
    may("Orientation", Tuple(&NUMBER, 4, 4), "A quaternion; its turn about z counts.")
        .when("Shape", &["Box"]),
    need("P0", POINT, "One end, on the map.").when("Shape", &["Capsule"]),
    need("P1", POINT, "The other end.").when("Shape", &["Capsule"]),
    may("Player", Name, "Whose side the filter takes."),
    may("Filter", Shape::Record(&[FILTER, &[MAX_RESULTS]]), "Who counts."),
    need("GrantedTags", GIVEN_TAGS, "Tags that its occupants have."),
]];
const MAX_RESULTS: Field = may("MaxResults", COUNT, "Keeps only the nearest so many; 0 keeps all.");

const SPAWN_POINT: Record = &[&[
    NAME,
    may("Position", POINT, "Where it is."),
    may("Tags", GIVEN_TAGS, "What it is for."),
    ROTATION,
]];

const COMMAND: Record = &[&[
    need("Tick", COUNT, "0 runs in the first step."),
    need("Player", Name, "Who gives it."),
    may("Units", NAMES, "Instance ids. Default: the player's commander."),
    need("Ability", Name, "An ability, a tag matched by hierarchy, or an input action."),
    may("Target", Either(&Name, &POINT), "[x, y], or an instance id."),
    may("Value", NUMBER, "An axis, a count or a place in a queue."),
    may("Mode", Choice(&["Now", "Queued", "Release", "Cancel"]), "Default: Now."),
]];
