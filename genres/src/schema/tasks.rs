//! The built-in tasks and their `Params`.

use super::Shape::{Any, Choice, Expression, Flag, Input, Name, Table, Text, Tuple};
use super::definitions::GRANT;
use super::{
    COUNT, FILTER, Field, GIVEN_TAG, INTEGER, NUMBER, PLACE, Record, TASK_LIST, TESTED_TAG,
};
use super::{TESTED_TAGS, UNUSED, may, need};

pub(crate) struct TaskShape {
    pub name: &'static str,
    pub doc: &'static str,
    pub params: Record,
}

pub(crate) fn task_named(name: &str) -> Option<&'static TaskShape> {
    TASKS.iter().find(|task| task.name == name)
}

pub const TASK: Record = &[&[
    need("Type", Name, "A built-in task, a task list, or a plugin's task."),
    may("Params", Table(&Text, &Any), "Its arguments."),
    may("TickInterval", NUMBER, UNUSED),
    may("Priority", INTEGER, UNUSED),
]];

const CONDITION: Field = need("Condition", Expression, "A truth.");
const DO: Field = need("Do", TASK_LIST, "The tasks to repeat.");
const INTO: Field = may("Into", Name, "The variable that takes it. Default: Target.");
const WHO: Field = may("Who", Expression, "The entity. Default: Source.");
const VICTIM: Field = need("Who", Expression, "The entity.");
const EFFECT: Field = need("EffectClass", Name, "The effect.");
const STACKS: Field = may("Stacks", Expression, "How many to remove, oldest first. Default: all.");
const ONLY_OWN: Field = may("OnlyOwn", Flag, "Removes only what the owner applied.");
const WHERE: Field = may("Where", Expression, "Must hold of Candidate, the entity being tried.");
const LINE_OF_SIGHT: Field = may("LineOfSight", Flag, "Whether walls hide entities.");
const REMOVAL: Record = &[&[EFFECT, STACKS, ONLY_OWN]];
const WAIT_TAG: Record = &[&[need("WaitTag", TESTED_TAG, "The tag, matched by hierarchy.")], WAIT];
const WATCH: Record = &[
    &[need("Radius", Expression, "Centre to centre."), INTO, WHERE, LINE_OF_SIGHT],
    FILTER,
    SHORT_FILTER,
    WAIT,
];

const WAIT: &[Field] = &[
    may("Timeout", Expression, "The wait also ends after this many seconds."),
    may("WhileAlive", Expression, "The wait also ends when this entity dies."),
];
const SHORT_FILTER: &[Field] = &[
    may("RequireTag", TESTED_TAGS, "As RequireTags."),
    may("IgnoreTargetsWithTag", TESTED_TAGS, "As ExcludeTags."),
];
const QUERY: &[Field] = &[
    may("Shape", Choice(&["Sphere", "Cone", "Box", "Capsule"]), "The area. Default: Sphere."),
    may("Around", PLACE, "Its centre. Default: Source."),
    need("Radius", Expression, "In cells.").when("Shape", &["Sphere", "Cone", "Capsule"]),
    need("HalfAngleDeg", Expression, "From axis to side.").when("Shape", &["Cone"]),
    may("Toward", PLACE, "A point on a cone's axis, or a capsule's end. Default: Point.")
        .when("Shape", &["Cone", "Capsule"]),
    need("HalfExtents", PLACE, "From the centre to the sides.").when("Shape", &["Box"]),
    may("Degrees", Expression, "How far the box is turned.").when("Shape", &["Box"]),
    WHERE,
    LINE_OF_SIGHT,
    may("MaxResults", COUNT, "Keeps only the nearest so many; 0 keeps all."),
];
const APPLICATION: &[Field] = &[
    EFFECT,
    may("SetByCaller", Table(&GIVEN_TAG, &Expression), "Values for its caller magnitudes."),
    may("Duration", Expression, "Replaces its duration, in seconds."),
    may("Period", Expression, "Replaces its period, in seconds."),
    may("ProjectileSpeed", Expression, "It flies there, at this many cells a second."),
    may("Homing", Flag, "Whether a projectile follows its target. Default: true."),
];

const fn task(name: &'static str, doc: &'static str, params: Record) -> TaskShape {
    TaskShape { name, doc, params }
}

#[rustfmt::skip]
pub(crate) static TASKS: &[TaskShape] = &[
    task("If", "Chooses between two lists.", &[&[
        CONDITION,
        may("Then", TASK_LIST, "Runs if it holds."),
        may("Else", TASK_LIST, "Runs if it does not."),
    ]]),
    task("While", "Repeats a list while a condition holds.", &[&[CONDITION, DO]]),
    task("ForEach", "Runs a list for each entity in an area, nearest first.", &[
        &[may("As", Name, "The variable that takes each. Default: Target."), DO],
        QUERY, FILTER, SHORT_FILTER,
    ]),
    task("Race", "Runs lists side by side until one ends.", &[&[
        need("Branches", Tuple(&TASK_LIST, 1, usize::MAX), "The lists."),
    ]]),
    task("Break", "Leaves the innermost While or ForEach.", &[]),
    task("End", "Ends the ability.", &[]),
    task("Set", "Assigns a variable, which the first assignment declares.", &[&[
        need("Variable", Name, "Target, Point, Value, or a name of your own."),
        need("To", PLACE, "A number, an entity or a point."),
    ]]),
    task("FindTarget", "Finds the nearest entity in an area, or Nobody.", &[
        &[INTO], QUERY, FILTER, SHORT_FILTER,
    ]),

    task("MoveTo", "Walks, and waits until the owner arrives.", &[&[
        may("To", PLACE, "An entity or a point. Default: the command's."),
        may("Within", Expression, "Near enough; edge to edge for an entity. Default: 0."),
    ], WAIT]),
    task("Wait", "Waits until a timeout, a death, a lost race or cancelling.", &[WAIT]),
    task("WaitDelay", "Waits for a time.", &[
        &[need("Duration", Expression, "In seconds, and at least one tick.")], WAIT,
    ]),
    task("WaitTagAdded", "Waits until the owner has a tag.", WAIT_TAG),
    task("WaitTagRemoved", "Waits until the owner lacks a tag.", WAIT_TAG),
    task("WaitAttributeChanged", "Waits until an attribute of the owner changes.", &[
        &[need("Attribute", Name, "The attribute.")], WAIT,
    ]),
    task("WaitGameplayEvent", "Waits until the owner gets an event.", &[&[
        need("EventTag", TESTED_TAG, "The event, matched by hierarchy."),
        may("SenderInto", Name, "The variable that takes the sender."),
        may("ValueInto", Name, "The variable that takes the event's number."),
        may("OnlyTriggerOnce", Flag, "If false, runs Do for every event. Default: true."),
        may("Do", TASK_LIST, "Runs for each event, if OnlyTriggerOnce is false."),
    ], WAIT]),
    task("WaitInputRelease", "Waits for a Release command for this ability.", &[&[
        may("HeldInto", Name, "The variable that takes the seconds waited."),
        may("InputID", Input, UNUSED),
    ], WAIT]),
    task("WaitForTarget", "Waits until a match is near, and takes the nearest.", WATCH),
    task("WaitTargetChanged", "Waits until the nearest match is another, or none.", WATCH),

    task("ApplyEffectToOwner", "Applies an effect to the owner.", &[APPLICATION]),
    task("ApplyEffectToCommander", "Applies an effect to the owner's commander.", &[APPLICATION]),
    task("ApplyEffectToTarget", "Applies an effect to the target, or else the nearest match.", &[
        APPLICATION, &[may("MaxRange", Expression, "Centre to centre.")], FILTER, SHORT_FILTER,
    ]),
    task("ApplyEffectToActorsInRadius", "Applies an effect to everyone in an area.", &[
        APPLICATION, QUERY, FILTER, SHORT_FILTER,
    ]),
    task("ApplyEffectAtPoint", "Applies an effect that has an Area around a point.", &[
        APPLICATION, &[may("At", PLACE, "The point. Default: Point.")],
    ]),
    task("ApplyEffect", "Applies an effect to any one entity.", &[APPLICATION, &[VICTIM]]),
    task("RemoveEffectFromOwner", "Removes an effect from the owner.", REMOVAL),
    task("RemoveEffectFromCommander", "Removes an effect from the owner's commander.", REMOVAL),
    task("RemoveEffectFromTarget", "Removes an effect from the target.", REMOVAL),
    task("RemoveEffect", "Removes an effect from any one entity.", &[&[EFFECT, STACKS, ONLY_OWN, VICTIM]]),
    task("Dispel", "Removes the effects that have or grant a tag.", &[&[
        need("Tag", TESTED_TAG, "The tag, matched by hierarchy."), VICTIM, STACKS,
    ]]),

    task("ActivateAbility", "Starts an ability of the owner, or of another of its player's units.", &[&[
        WHO,
        need("Ability", Name, "Its name, or a tag of it."),
        may("Target", PLACE, "An entity or a point; Command passes on this ability's own."),
        may("Value", Expression, "Its number."),
    ]]),
    task("CancelAbilities", "Cancels running abilities by tag.", &[&[
        need("Tag", TESTED_TAG, "The tag, matched by hierarchy."), WHO,
    ]]),
    task("GrantAbility", "Gives an ability for good.", &[GRANT, &[WHO]]),
    task("RevokeAbility", "Takes an ability away.", &[&[
        need("AbilityClass", Name, "The ability."), WHO,
    ]]),
    task("SendGameplayEvent", "Sends an event.", &[&[
        need("EventTag", GIVEN_TAG, "The event."), WHO, may("Value", Expression, "Its number."),
    ]]),
    task("PlayCue", "Asks renderers to show something once.", &[&[
        need("CueTag", GIVEN_TAG, "The cue."),
        may("At", PLACE, "An entity, a point or Command. Default: Source."),
    ]]),
    task("PlayMontage", "Emits a montage's cue, and starts the timers of its events.", &[&[
        need("MontageToPlay", Name, "The montage. One with no document plays as Default."),
        may("PlayRate", Expression, "Divides its events' times. Default: 1."),
    ]]),
    task("Spawn", "Creates a unit for the owner's player.", &[&[
        need("Controller", Name, "What kind."), may("At", PLACE, "Where. Default: Point."),
        may("FirstAbility", Name, "It starts this, which can take over a refundable cost."),
    ]]),
    task("Refund", "Gives a refundable cost back now.", &[]),
    task("KeepCost", "Makes a refundable cost final.", &[]),
    task("Board", "Puts the owner inside a unit whose Capacity has room.", &[&[
        may("Carrier", Expression, "The unit. Default: Target."),
    ]]),
    task("Unload", "Puts out all who are inside the owner.", &[]),
    task("Destroy", "Kills a unit.", &[&[VICTIM]]),
    task("Teleport", "Puts a unit at a point.", &[&[WHO, may("To", PLACE, "Default: Point.")]]),
    task("SetEnabled", "Wakes a dormant unit, or makes one dormant.", &[&[
        VICTIM, need("Enabled", Flag, "Whether it is awake."),
    ]]),
];
