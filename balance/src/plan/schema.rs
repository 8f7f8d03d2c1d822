//! The keys of a plan file. The tables drive both the checks and the JSON Schema.

use tercio_genres::document::Shape::{Choice, Flag, List, Name, Number, Table, Text, Tuple, Whole};
use tercio_genres::document::{self, Field, Range, Record, Shape, may, need};

/// The most games of one case.
pub const MAX_RUNS: u64 = 1_000_000_000;
/// The most matchups, matrix cells and sweep points in a plan, together.
pub const MAX_CASES: usize = 1000;
pub const MAX_MATRIX_UNITS: usize = 32;
/// The most units of one kind in an army.
pub const MAX_BLOCK: u32 = 100_000;

/// The JSON Schema of a plan file, for editors.
pub fn json_schema() -> String {
    document::json_schema(PLAN, NOUN)
}

pub const NOUN: &str = "balance plan";

pub const PLAN: Record = &[
    &[
        may(
            "Packs",
            List(&Text),
            "Packs for armies and the matrix, also laid over every scenario.",
        ),
        may("Matchups", Tuple(&Shape::Record(&[MATCHUP, SHARED]), 1, MAX_CASES), "What to play."),
        may("Matrix", Shape::Record(MATRIX), "Every unit against every other, at equal cost."),
        may(
            "Costs",
            Table(&Name, &NOT_NEGATIVE),
            "What units cost, in place of what the rules say.",
        ),
        may("Resources", Table(&Name, &NOT_NEGATIVE), "What one of each resource is worth."),
        may("Confidence", Text, "Of every interval and gate. Default: 95%."),
    ],
    MATCHUP,
    SHARED,
];

const POSITIVE: Shape = Number(Range::Positive);
const NOT_NEGATIVE: Shape = Number(Range::NotNegative);
const ARMY: Shape = Table(&Name, &Whole(1, MAX_BLOCK as i128));

const MATCHUP: &[Field] = &[
    may("Name", Name, "What reports call it."),
    may(
        "Armies",
        Table(&Name, &ARMY),
        "Two players, each with counts of units from front to rear.",
    ),
    may("Bots", Table(&Name, &Name), "The bot that plays each player."),
    may("Sweeps", List(&Shape::Record(SWEEP)), "Numbers to play at several values."),
    may("Tune", List(&Shape::Record(TUNING)), "Numbers to search for a win rate."),
];

/// What a plan says for all, and a matchup or the matrix for itself.
const SHARED: &[Field] = &[
    may("Scenario", Text, "A file relative to this one, or a built-in scenario."),
    may("Runs", Whole(1, MAX_RUNS as i128), "The most games to play."),
    may("Seed", Whole(0, u64::MAX as i128), "The first seed. Default: the scenario's."),
    may("SwapSides", Flag, "Plays each seed both ways round. Default: wherever it can be done."),
    may("StopEarly", Flag, "Stops once the gates are decided. Default: true."),
    may("MaxSeconds", POSITIVE, "Game time after which a game is a draw."),
    may("Arena", Shape::Record(ARENA), "How armies meet."),
    may(
        "Set",
        Table(&Text, &Text),
        "Numbers to change, each to a value or a percentage of itself.",
    ),
    may("Gates", List(&Shape::Record(GATE)), "What must hold."),
];

const MATRIX: Record = &[
    &[
        need("Units", Tuple(&Name, 2, MAX_MATRIX_UNITS), "The controllers."),
        may("Budget", POSITIVE, "The most that an army costs. Default: ten of the dearest unit."),
    ],
    SHARED,
];

const ARENA: Record = &[&[
    may("Gap", Number(Range::UpTo(1000)), "Cells between the front ranks. Default: 16."),
    may("Jitter", Number(Range::UpTo(8)), "How far a seed can move each unit. Default: 1."),
    may("Order", Name, "The ability or tag that sends them in. Default: attack-move."),
]];

const MEASURES: Shape = Choice(&[
    "WinRate",
    "DrawRate",
    "TimeOutRate",
    "FirstSeatWinRate",
    "Seconds",
    "Survivors",
    "SurvivingValue",
    "Damage",
    "Built",
    "Lost",
    "Gained",
    "Spent",
    "Attribute",
]);
const SIDE: Field = may("Side", Name, "A team or one of its players. Default: the first.");

const GATE: Record = &[&[
    need("Measure", MEASURES, "What is averaged over the games."),
    SIDE,
    may("Units", Name, "Counts only one controller; for an attribute, or one instance id."),
    may("Attribute", Name, "For Gained, Spent and Attribute."),
    may("Min", Text, "The least that the mean may be. A rate can be a percentage."),
    may("Max", Text, "The most that the mean may be."),
]];

const NUMBER: Field = need("Number", List(&Text), "A path, or several that change together.");

const SWEEP: Record = &[&[
    NUMBER,
    may("Values", Tuple(&Text, 1, MAX_CASES), "Numbers, or percentages of the pack's own."),
    may("From", Text, "In place of Values: the first."),
    may("To", Text, "In place of Values: the last."),
    may("Step", Text, "Between values. Default: a tenth of the way."),
]];

const TUNING: Record = &[&[
    NUMBER,
    need("From", Text, "One end of the search: a number, or a percentage of the pack's own."),
    need("To", Text, "The other end."),
    may("Step", Text, "How finely to search. Default: about a hundredth of the way."),
    may("WinRate", Text, "What is wanted. Default: 50%."),
    SIDE,
]];
