//! The documents that define a game.

use super::Shape::{
    self, Any, Choice, Either, Expression, Flag, Input, List, Name, Table, Text, Tuple, Whole,
};
use super::{
    AFFILIATION, COUNT, FILTER, Field, GIVEN_TAG, GIVEN_TAGS, INTEGER, LEVEL, METADATA, NAME, NAMES,
};
use super::{
    NOT_NEGATIVE, NUMBER, PLACE, POSITIVE, Range, Record, TESTED_TAG, TESTED_TAGS, TagUse, UNUSED,
    may, need,
};

pub const ATTRIBUTE: Record = &[&[
    NAME,
    need("DefaultBaseValue", NUMBER, "Its Base value unless a controller gives another."),
    may("Clamping", Shape::Record(CLAMPING), "Its limits."),
    may("Category", Choice(&["Statistic", "Resource", "Meta"]), UNUSED),
    may(
        "ReplicationMode",
        Choice(&["All", "None", "OwnerOnly"]),
        "Unless All, other teams cannot see it.",
    ),
    METADATA,
]];

const CLAMPING: Record = &[&[
    may("Min", Text, "A number, or an attribute whose Current value is the limit."),
    may("Max", Text, "A number, or an attribute whose Current value is the limit."),
]];

pub const ATTRIBUTE_SET: Record = &[&[
    NAME,
    may("Dependencies", NAMES, "Sets that come with this one."),
    need("Attributes", List(&Shape::Record(ATTRIBUTE)), "Its attributes."),
    METADATA,
]];

pub const TAG_REGISTRY: Record = &[&[may("Tags", List(&DECLARATION), "The tags."), METADATA]];

const DECLARED_TAG: Shape = Shape::Tag(TagUse::Declared);
const DECLARATION: Shape = Either(
    &DECLARED_TAG,
    &Shape::Record(&[&[
        need("Tag", DECLARED_TAG, "Its full name."),
        may("Description", Text, "What it means."),
        may("DevComment", Text, UNUSED),
        may("AllowMultiple", Flag, UNUSED),
    ]]),
);

const MAGNITUDE_TYPES: Shape =
    Choice(&["ScalableFloat", "AttributeBased", "CustomCalculation", "SetByCaller"]);
const BACKED: &[&str] = &["AttributeBased", "CustomCalculation"];
const ARGUMENTS: Field = may("Params", Table(&Name, &Expression), "The calculator's arguments.");

const MAGNITUDE: Shape = Either(
    &Expression,
    &Shape::Record(&[&[
        need("Type", MAGNITUDE_TYPES, "Where the number comes from."),
        may("Value", NUMBER, "The number. It scales a curve.").when("Type", &["ScalableFloat"]),
        may("Curve", Name, "A curve to sample.").when("Type", &["ScalableFloat"]),
        may(
            "CurveInput",
            Expression,
            "Where to sample; an attribute alone is the source's. Default: Level.",
        )
        .when("Type", &["ScalableFloat"]),
        may("BackingAttribute", Name, "The attribute to read.").when("Type", BACKED),
        may("Source", Choice(&["Source", "Target"]), "Whose. Default: Source.")
            .when("Type", BACKED),
        need("CalculatorClass", Name, "The calculator.").when("Type", &["CustomCalculation"]),
        ARGUMENTS.when("Type", &["CustomCalculation"]),
        need("DataTag", GIVEN_TAG, "The key that the caller sets.").when("Type", &["SetByCaller"]),
        may("PreMultiplyAdditive", NUMBER, "Added first."),
        may("Coefficient", NUMBER, "Then multiplied."),
        may("PostMultiplyAdditive", NUMBER, "Added last."),
    ]]),
);

const MODIFIER: &[Field] = &[
    need("Attribute", Name, "What changes."),
    need(
        "Operation",
        Choice(&["Add", "AddPost", "Multiply", "Override"]),
        "How. Multiply by -0.5 halves.",
    ),
    need("Magnitude", MAGNITUDE, "By how much."),
];
const CHANNEL: Field =
    may("Channel", Name, "Multipliers in one channel add up before they multiply.");

pub const GRANT: &[Field] = &[
    need("AbilityClass", Name, "The ability."),
    may("Level", LEVEL, "Default: 1."),
    may("InputID", Input, "The input action that starts it."),
];
const LASTING: &[&str] = &["HasDuration", "Infinite"];

pub const EFFECT: Record = &[&[
    NAME,
    need("DurationPolicy", Choice(&["Instant", "HasDuration", "Infinite"]), "How long it lasts."),
    need("Duration", MAGNITUDE, "In seconds.").when("DurationPolicy", &["HasDuration"]),
    may("Period", Shape::Record(PERIOD), "Executes it repeatedly.").when("DurationPolicy", LASTING),
    may(
        "ExecutionPolicy",
        Choice(&["RunInParallel", "RunInSequence", "RunInMerge"]),
        "What a repeat on one target does.",
    ),
    may("MaxStacks", Whole(1, 65_535), "The most on one target.").when("DurationPolicy", LASTING),
    may("Priority", INTEGER, "The highest wins among overrides."),
    may("Modifiers", List(&Shape::Record(&[MODIFIER, &[CHANNEL]])), "Its changes to attributes."),
    may("Executions", List(&Shape::Record(EXECUTION)), "Calculators that write Base values."),
    may("EffectTags", GIVEN_TAGS, "Tags of the effect itself, by which it can be dispelled."),
    may("GrantedTags", GIVEN_TAGS, "Tags that the target has while it lasts."),
    may("GrantedAbilities", List(&Shape::Record(&[GRANT, &[REMOVAL]])), "Abilities that it gives."),
    may("ApplicationRequiredTags", TESTED_TAGS, "The target needs all of these to receive it."),
    may("ApplicationBlockedTags", TESTED_TAGS, "A target with any of these is immune."),
    may("OngoingRequiredTags", TESTED_TAGS, "It ends when the target loses one of these.")
        .when("DurationPolicy", LASTING),
    may("Area", Shape::Record(&[AREA, FILTER]), "Spreads it to everyone in an area."),
    may(
        "UnitEffect",
        Name,
        "While it is on a commander, all that player's units have this effect.",
    )
    .when("DurationPolicy", LASTING),
    may("GameplayCues", GIVEN_TAGS, "What renderers should show."),
    may("ExpiryEvent", GIVEN_TAG, "An event that the target gets when the time is up.")
        .when("DurationPolicy", &["HasDuration"]),
    METADATA,
]];

const REMOVAL: Field =
    may("RemoveOnEffectRemoval", Flag, "Whether it leaves with the effect. Default: true.");
const EXECUTION: Record = &[&[need("CalculatorClass", Name, "The calculator."), ARGUMENTS]];
const PERIOD: Record = &[&[
    need("Period", POSITIVE, "Seconds between executions."),
    may("ExecuteOnApplication", Flag, "Whether it also executes at once."),
]];
const AREA: &[Field] = &[
    need("Shape", Choice(&["Sphere", "Cone"]), "Its outline."),
    need("Radius", MAGNITUDE, "In cells."),
    need("HalfAngleDeg", Shape::Number(Range::UpTo(180)), "From axis to side.")
        .when("Shape", &["Cone"]),
    may("Around", PLACE, "Its centre. Default: Point for a sphere, Source for a cone."),
    may("Toward", PLACE, "A point on its axis. Default: Point.").when("Shape", &["Cone"]),
    may("LineOfSight", Flag, "Whether walls shelter from it."),
    may("MaxTargets", COUNT, "Keeps only the nearest so many; 0 keeps all."),
];

pub const ABILITY: Record = &[&[
    NAME,
    may("Tags", Shape::Record(ABILITY_TAGS), "What it is, and what gates it."),
    may("Cost", Name, "An Instant effect, paid at the start."),
    may("Cooldown", Name, "A timed effect, applied at the start. Its tags block the ability."),
    may(
        "Refundable",
        Flag,
        "The cost is paid when ordered, even if queued, and comes back on cancelling.",
    ),
    may("AlwaysQueued", Flag, "Every order for it goes to the back of the queue."),
    may("Condition", Expression, "Must hold at the start."),
    may(
        "TargetType",
        Choice(&["Any", "None", "Point", "Entity", "PointOrEntity"]),
        "What a command must aim it at.",
    ),
    may("TargetFilter", Shape::Record(&[FILTER]), "Which entities it can be aimed at."),
    may("MaxRange", NOT_NEGATIVE, "The farthest target, centre to centre; 0 is no limit."),
    may("KeepFormation", Flag, "Units sent to one point each get their own, in the group's shape."),
    may("Passive", Flag, "It starts whenever its tags allow, and takes no commands."),
    may("Tasks", super::TASK_LIST, "What it does, in order."),
    may("OnCancel", super::TASK_LIST, "Runs when it is cancelled. It cannot wait."),
    may("OnEnd", super::TASK_LIST, "Runs when it ends in any way. It cannot wait."),
    may("AsyncValidation", Table(&Text, &Any), UNUSED),
    METADATA,
]];

const ABILITY_TAGS: Record = &[&[
    may("AbilityTags", GIVEN_TAGS, "What it is. Commands and other abilities match these."),
    may("ActivationRequiredTags", TESTED_TAGS, "The owner needs all of these to start it."),
    may("CommanderRequiredTags", TESTED_TAGS, "The owner's commander needs all of these."),
    may("ActivationBlockedTags", TESTED_TAGS, "The owner cannot start it with any of these."),
    may("BlockedByTags", TESTED_TAGS, "Owner tags that both block and interrupt it."),
    may("ActivationOwnedTags", GIVEN_TAGS, "The owner has these while it runs."),
    may("BlockAbilitiesWithTags", TESTED_TAGS, "Abilities that cannot start while it runs."),
    may("CancelAbilitiesWithTags", TESTED_TAGS, "Abilities that starting it cancels."),
]];

pub const CONTROLLER: Record = &[&[
    need("OwnerActor", Shape::Record(OWNER), "Names the controller."),
    may("Extends", NAMES, "Controllers that it inherits from."),
    may("AttributeSets", List(&Shape::Record(SET_VALUES)), "Its attributes."),
    may("GrantedAbilities", List(&Shape::Record(&[GRANT, SAVED_GRANT])), "Its abilities."),
    may("ActiveEffects", List(&Shape::Record(ACTIVE_EFFECT)), "Effects that it starts with."),
    may("DefaultCommander", Name, "The commander of a player who starts with one and names none."),
    may("CommanderEffects", NAMES, "Effects that its commander has while it lives."),
    may("ActiveActionSets", NAMES, "Its action sets. With none, every input action reaches it."),
    may("Footprint", Tuple(&Whole(1, 64), 2, 2), "[width, height] in cells. Makes it a building."),
    may("OwnedTags", GIVEN_TAGS, "Tags that it has for life, unless an active effect grants them."),
    may("bIsActive", Flag, "If false, its placements start dormant."),
    may("AvatarActor", Table(&Text, &Text), UNUSED),
    may("ReplicationMode", Choice(&["Mixed", "Minimal", "Full", "None"]), UNUSED),
    METADATA,
]];

const OWNER: Record =
    &[&[need("ActorID", Name, "What placements call it."), may("ActorType", Text, UNUSED)]];
const SAVED_GRANT: &[Field] = &[may("Handle", Text, UNUSED), may("bIsActive", Flag, UNUSED)];
const SET_VALUES: Record = &[&[
    need("Name", Name, "The set."),
    may("Attributes", List(&Shape::Record(ATTRIBUTE_VALUE)), "Values other than the defaults."),
]];
const ATTRIBUTE_VALUE: Record = &[&[
    need("Name", Name, "The attribute."),
    may("BaseValue", NUMBER, "Its Base value."),
    may("CurrentValue", NUMBER, "What it should come to under the active effects; never an input."),
]];
const ACTIVE_EFFECT: Record = &[&[
    need("EffectClass", Name, "The effect."),
    may("Level", LEVEL, "Default: 1."),
    may("Stacks", Whole(1, 1000), "How many times it is applied."),
    may("RemainingDuration", NUMBER, "Seconds left; a negative number leaves the effect's own."),
    may("Duration", NUMBER, "As RemainingDuration."),
    may("PeriodicState", Shape::Record(PERIODIC_STATE), "How far its period has come."),
    may("CapturedAttributes", Table(&Name, &NUMBER), "Stand-ins for the source's attributes."),
    may("SetByCallerMagnitudes", Table(&GIVEN_TAG, &NUMBER), "Values for its caller magnitudes."),
    may("Handle", Text, UNUSED),
    may("DurationPolicy", Choice(LASTING), UNUSED),
    may("StartTime", Text, UNUSED),
    may("InstigatorGC", Text, UNUSED),
    may("SourceAbility", Text, UNUSED),
]];
const PERIODIC_STATE: Record = &[&[
    may("PeriodElapsed", NOT_NEGATIVE, "Seconds of the first period that have passed."),
    may("ExecutionCount", COUNT, UNUSED),
]];

const PARAMETERS: Field = may(
    "Parameters",
    Table(&Name, &Any),
    "Each parameter with its default, or with nothing if it must be given. Read as $Name.",
);

pub const TASK_LIST: Record =
    &[&[NAME, PARAMETERS, need("Tasks", super::TASK_LIST, "What it does, in order."), METADATA]];

pub const CALCULATOR: Record = &[&[
    NAME,
    PARAMETERS,
    may("Value", Expression, "The result of a magnitude calculator."),
    may("Let", Table(&Name, &Expression), "Values that an execution computes once, in order."),
    may(
        "Modifiers",
        List(&Shape::Record(&[MODIFIER, &[OPTIONAL]])),
        "An execution's writes to Base values.",
    ),
    METADATA,
]];
const OPTIONAL: Field = may("Optional", Flag, "Drops this write if no pack defines the attribute.");

pub const CURVE: Record = &[&[
    NAME,
    need("Points", Tuple(&Tuple(&NUMBER, 2, 2), 1, usize::MAX), "[input, output] by rising input."),
    METADATA,
]];

pub const MATRIX: Record = &[&[
    NAME,
    need("Columns", TESTED_TAGS, "Tags of the target."),
    need(
        "Rows",
        Table(&TESTED_TAG, &List(&NUMBER)),
        "For each tag of the attack, a number a column.",
    ),
    METADATA,
]];

pub const MONTAGE: Record = &[&[
    NAME,
    may("Cue", GIVEN_TAG, "What renderers get. Default: GameplayCue.Montage and its name."),
    may("Events", List(&Shape::Record(MONTAGE_EVENT)), "The events that its owner gets."),
    METADATA,
]];
const MONTAGE_EVENT: Record = &[&[
    need("EventTag", GIVEN_TAG, "The event."),
    may("Time", NOT_NEGATIVE, "Seconds from the start, and at least one tick."),
]];

pub const SETTINGS: Record = &[&[
    may("Constants", Table(&Name, &NUMBER), "Numbers that expressions read by name."),
    may("RelativeTags", Table(&DECLARED_TAG, &AFFILIATION), "Tags that depend on who asks."),
    may("CommanderPays", NAMES, "Attributes whose costs a player's commander pays."),
    may("UnitDefaults", Table(&Name, &NUMBER), "Attributes that every controller has."),
    METADATA,
]];
