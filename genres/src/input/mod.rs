//! How a pack leads from devices to input actions. None of it enters the simulation.

mod controls;
mod desk;
mod selection;
mod shaping;

pub use controls::{ActionEvent, ActionPhase, Controls};
pub use desk::{Button, Desk, Pointer, Stance};
use tercio_sim::Fx;
use tercio_sim::rules::{Display, InputId, TagId};

/// The input documents of a scenario's packs.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Inputs {
    /// The actions that have a document, sorted by name.
    pub actions: Vec<InputAction>,
    /// The names of the rules' action sets, in their order.
    pub action_sets: Vec<String>,
    /// Sorted by action set, then platform.
    pub mappings: Vec<InputMapping>,
    /// Sorted by name.
    pub modifiers: Vec<InputModifier>,
}

impl Inputs {
    /// The classes of the `Custom` modifiers, which a game supplies to its [`Controls`].
    pub fn custom_classes(&self) -> impl Iterator<Item = &str> {
        self.modifiers.iter().filter_map(|modifier| match &modifier.shaping {
            Shaping::Custom(class) => Some(class.as_str()),
            _ => None,
        })
    }
}

/// Something that a player can ask for, whatever the device.
#[derive(Clone, Debug, PartialEq)]
pub struct InputAction {
    /// What commands call it.
    pub id: InputId,
    /// How many axes it carries; 0 for a button.
    pub axes: u8,
    /// When it fires.
    pub trigger: Trigger,
    /// The longest press that is a tap.
    pub tap_seconds: Fx,
    /// The most time between the taps of a double tap.
    pub double_tap_seconds: Fx,
    /// Whether it hides its input from later bindings.
    pub consumes: bool,
    /// What it is for.
    pub tags: Vec<TagId>,
    /// How to show it.
    pub display: Display,
}

/// When an action fires.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Trigger {
    Pressed,
    Released,
    Held,
    Tap,
    DoubleTap,
}

/// The bindings of one action set on one platform.
#[derive(Clone, Debug, PartialEq)]
pub struct InputMapping {
    /// An index into the rules' action sets.
    pub action_set: usize,
    /// `PC`, `Console`, `Mobile` or `VR`; `None` is all of them.
    pub platform: Option<String>,
    /// As authored.
    pub bindings: Vec<Binding>,
}

impl InputMapping {
    /// Whether it applies on this platform, such as `PC`.
    pub fn is_for(&self, platform: &str) -> bool {
        self.platform.as_ref().is_none_or(|own| own == platform)
    }
}

/// One way to perform an action.
#[derive(Clone, Debug, PartialEq)]
pub struct Binding {
    /// The action.
    pub action: InputId,
    /// A chord of buttons, or one input for each axis, or a stick with axes such as `.X`.
    pub inputs: Vec<DeviceInput>,
    /// For x, y and z: the button that subtracts 1, and the one that adds 1.
    pub composite: [[Option<DeviceInput>; 2]; 3],
    /// Indexes into [`Inputs::modifiers`], in the order that they apply.
    pub modifiers: Vec<usize>,
    /// The highest binding of an input comes first.
    pub priority: i32,
    /// How long the input must be held before it counts.
    pub hold_seconds: Fx,
    /// Whether players can change it.
    pub rebindable: bool,
    /// It counts only while the unit has all of these.
    pub required_tags: Vec<TagId>,
}

/// A button or an axis.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DeviceInput {
    /// Such as `Keyboard`, or a custom device's name.
    pub device: String,
    /// Such as `Key.W`.
    pub input: String,
}

/// A named step in the shaping of an axis.
#[derive(Clone, Debug, PartialEq)]
pub struct InputModifier {
    /// Its name.
    pub name: String,
    /// What it does.
    pub shaping: Shaping,
    /// Whether players can change it.
    pub configurable: bool,
}

/// What a modifier does to a value of up to three axes.
#[derive(Clone, Debug, PartialEq)]
pub enum Shaping {
    /// Stretches `inner..outer` to `0..1`.
    DeadZone {
        /// Less is 0.
        inner: Fx,
        /// More is 1.
        outer: Fx,
        /// By length, not axis by axis.
        radial: bool,
    },
    /// Multiplies each axis: sensitivity, inversion and scaling.
    Scale([Fx; 3]),
    /// Raises each axis's size to a power.
    Power(Fx),
    /// Eases each axis's size in and out.
    SCurve,
    /// Maps each axis's size through `(input, output)` points.
    Curve(Vec<(Fx, Fx)>),
    /// For each axis, the one that it is taken from.
    Swizzle([usize; 3]),
    /// Shortens a value that is longer than this.
    MaxLength(Fx),
    /// Gives a value this length.
    Normalize(Fx),
    /// 1 from this much on, else 0.
    Threshold(Fx),
    /// Keeps each axis between two numbers.
    Clamp(Fx, Fx),
    /// The game's own function of this name.
    Custom(String),
}
