//! The documents that lead from devices to abilities.

use super::Shape::{self, Choice, Flag, List, Name, Text, Tuple, Whole};
use super::{GIVEN_TAGS, INTEGER, METADATA, NAME, NAMES, NOT_NEGATIVE, NUMBER, Range, Record};
use super::{TESTED_TAGS, may, need};

const TRIGGERS: Shape = Choice(&["OnPressed", "OnReleased", "WhileHeld", "OnTap", "OnDoubleTap"]);

pub const ACTION: Record = &[&[
    NAME,
    need("ValueType", Choice(&["Digital", "Axis1D", "Axis2D", "Axis3D"]), "What it carries."),
    may("TriggerBehavior", TRIGGERS, "When it fires. Default: OnPressed."),
    may("TapThreshold", NOT_NEGATIVE, "The longest tap, in seconds. Default: 0.2."),
    may("DoubleTapWindow", NOT_NEGATIVE, "The most seconds between two taps. Default: 0.3."),
    may("ConsumeInput", Flag, "Whether it hides its input from later bindings. Default: true."),
    may("Tags", Shape::Record(&[&[may("ActionTags", GIVEN_TAGS, "What it is for.")]]), "Its tags."),
    METADATA,
]];

pub const ACTION_SET: Record = &[&[
    NAME,
    need("Actions", NAMES, "Its input actions."),
    may("Priority", INTEGER, "The highest active set owns an action that several have."),
    may("Exclusive", Flag, "Switches off non-exclusive sets of equal or lower priority."),
    may("ActivationTags", Shape::Record(ACTIVATION), "When it is active."),
    may("InputBuffer", Shape::Record(BUFFER), "Keeps refused inputs for a moment."),
    METADATA,
]];

const ACTIVATION: Record = &[&[
    may("RequiredTags", TESTED_TAGS, "The owner has all of these."),
    may("BlockedTags", TESTED_TAGS, "The owner has none of these."),
]];
const BUFFER: Record = &[&[
    may("Enabled", Flag, "Default: false."),
    may("BufferWindow", NOT_NEGATIVE, "An input this many seconds old is dropped. Default: 0.15."),
    may("MaxBufferSize", Whole(1, 255), "Default: 3."),
]];

pub const MAPPING: Record = &[&[
    need("ActionSet", Name, "The set whose actions it binds."),
    may("Platform", Choice(&["PC", "Console", "Mobile", "VR"]), "Default: all."),
    need("Bindings", List(&Shape::Record(BINDING)), "Its bindings."),
    METADATA,
]];

const BINDING: Record = &[&[
    need("Action", Name, "The input action."),
    may("Inputs", List(&DEVICE_INPUT), "A chord of buttons, or one input an axis."),
    may("CompositeInputs", Shape::Record(COMPOSITE), "Buttons that make up axes."),
    may("Modifiers", NAMES, "Input modifiers, in order."),
    may("Priority", INTEGER, "The highest binding of an input comes first."),
    may("HoldThreshold", NOT_NEGATIVE, "Seconds to hold before it counts."),
    may("bIsRebindable", Flag, "Whether players can change it. Default: true."),
    may(
        "Tags",
        Shape::Record(&[&[may("RequiredTags", TESTED_TAGS, "The owner has all of these.")]]),
        "When it counts.",
    ),
]];
const COMPOSITE: Record = &[&[
    may("Up", DEVICE_INPUT, "+y."),
    may("Down", DEVICE_INPUT, "-y."),
    may("Left", DEVICE_INPUT, "-x."),
    may("Right", DEVICE_INPUT, "+x."),
    may("Forward", DEVICE_INPUT, "+z."),
    may("Backward", DEVICE_INPUT, "-z."),
]];
const DEVICE_INPUT: Shape = Shape::Record(&[&[
    need(
        "Device",
        Choice(&["Keyboard", "Mouse", "Gamepad", "Touch", "Gyro", "Custom"]),
        "The device.",
    ),
    need("Input", Text, "The button or axis, such as Key.W."),
    may("CustomDeviceName", Text, "Which custom device."),
]]);

const MODIFIER_TYPES: Shape = Choice(&[
    "DeadZone",
    "Sensitivity",
    "ResponseCurve",
    "AxisInvert",
    "AxisScale",
    "AxisSwizzle",
    "RadialScaling",
    "Normalize",
    "TriggerThreshold",
    "Clamp",
    "Custom",
]);

pub const MODIFIER: Record = &[&[
    NAME,
    need("Type", MODIFIER_TYPES, "What it does."),
    may("Params", Shape::Record(MODIFIER_PARAMS), "The settings of its type."),
    may("UserConfigurable", Flag, "Whether players can change it."),
    METADATA,
]];

const FRACTION: Shape = Shape::Number(Range::UpTo(1));
const CURVE_POINT: Shape =
    Shape::Record(&[&[need("In", NUMBER, "The input."), need("Out", NUMBER, "The output.")]]);
const MODIFIER_PARAMS: Record = &[&[
    may("InnerThreshold", FRACTION, "DeadZone: less is 0."),
    may("OuterThreshold", FRACTION, "DeadZone: more is 1."),
    may("DeadZoneShape", Choice(&["Axial", "Radial"]), "DeadZone: by axis, or by length."),
    may("Multiplier", NUMBER, "Sensitivity: on every axis."),
    may("MultiplierX", NUMBER, "Sensitivity: on x."),
    may("MultiplierY", NUMBER, "Sensitivity: on y."),
    may(
        "CurveType",
        Choice(&["Linear", "Exponential", "SCurve", "Custom"]),
        "ResponseCurve: its form.",
    ),
    may("Exponent", NUMBER, "ResponseCurve: of an Exponential one."),
    may("CurvePoints", Tuple(&CURVE_POINT, 1, usize::MAX), "ResponseCurve: of a Custom one."),
    may("InvertX", Flag, "AxisInvert: x."),
    may("InvertY", Flag, "AxisInvert: y."),
    may("ScaleX", NUMBER, "AxisScale: x."),
    may("ScaleY", NUMBER, "AxisScale: y."),
    may("ScaleZ", NUMBER, "AxisScale: z."),
    may("SwizzleOrder", Text, "AxisSwizzle: such as YXZ."),
    may("MaxRadius", NUMBER, "RadialScaling: the greatest length. Normalize: the length."),
    may("PressThreshold", FRACTION, "TriggerThreshold: this much is a press."),
    may("Min", NUMBER, "Clamp: the least."),
    may("Max", NUMBER, "Clamp: the most."),
    may("CalculatorClass", Name, "Custom: the game's own function."),
]];
