//! Input actions, their sets, and the mappings that lead to them.

use tercio_sim::Fx;
use tercio_sim::rules::{ActionSetDef, InputBuffer};

use super::scope::Scope;
use super::{Compiler, display};
use crate::input::{Binding, DeviceInput, InputAction, InputMapping, InputModifier, Inputs};
use crate::input::{Shaping, Trigger};
use crate::schema::Kind;
use crate::yaml::Node;

impl<'a> Compiler<'a> {
    pub(super) fn inputs(&mut self) -> (Inputs, Vec<ActionSetDef>) {
        self.scope = Scope::default();
        let names = |kind| self.library.all(kind).keys().copied().collect::<Vec<_>>();
        let (sets, modifiers) = (names(Kind::ActionSet), names(Kind::InputModifier));
        let mappings = self.library.mappings.values().flatten();
        let inputs = Inputs {
            actions: (self.documents(Kind::InputAction))
                .filter_map(|(name, node)| self.input_action(name, node))
                .collect(),
            action_sets: sets.iter().map(|&name| name.to_owned()).collect(),
            mappings: mappings
                .filter_map(|entry| self.mapping(entry.node, &sets, &modifiers))
                .collect(),
            modifiers: (self.documents(Kind::InputModifier))
                .filter_map(|(name, node)| {
                    let configurable = node["UserConfigurable"].flag().unwrap_or(false);
                    Some(InputModifier {
                        name: name.into(),
                        shaping: self.shaping(node)?,
                        configurable,
                    })
                })
                .collect(),
        };
        (inputs, self.documents(Kind::ActionSet).map(|(_, node)| self.action_set(node)).collect())
    }

    fn input_action(&mut self, name: &str, node: &'a Node) -> Option<InputAction> {
        let kinds = ["Digital", "Axis1D", "Axis2D", "Axis3D"];
        Some(InputAction {
            id: self.id(&node["Name"])?,
            axes: kinds.iter().position(|&kind| node["ValueType"].text() == Some(kind))? as u8,
            trigger: match node["TriggerBehavior"].text() {
                Some("OnReleased") => Trigger::Released,
                Some("WhileHeld") => Trigger::Held,
                Some("OnTap") => Trigger::Tap,
                Some("OnDoubleTap") => Trigger::DoubleTap,
                _ => Trigger::Pressed,
            },
            tap_seconds: node["TapThreshold"].number().unwrap_or(Fx::lit("0.2")),
            double_tap_seconds: node["DoubleTapWindow"].number().unwrap_or(Fx::lit("0.3")),
            consumes: node["ConsumeInput"].flag().unwrap_or(true),
            tags: self.ids(&node["Tags"]["ActionTags"]),
            display: display(node, name),
        })
    }

    fn action_set(&mut self, node: &'a Node) -> ActionSetDef {
        let buffer = &node["InputBuffer"];
        ActionSetDef {
            actions: self.ids(&node["Actions"]),
            priority: node["Priority"].whole().unwrap_or(0),
            exclusive: node["Exclusive"].flag().unwrap_or(false),
            required_tags: self.ids(&node["ActivationTags"]["RequiredTags"]),
            blocked_tags: self.ids(&node["ActivationTags"]["BlockedTags"]),
            buffer: (buffer["Enabled"].flag() == Some(true)).then(|| InputBuffer {
                window_seconds: buffer["BufferWindow"].number().unwrap_or(Fx::lit("0.15")),
                max_inputs: buffer["MaxBufferSize"].whole().unwrap_or(3),
            }),
        }
    }

    fn mapping(
        &mut self,
        node: &'a Node,
        sets: &[&str],
        modifiers: &[&str],
    ) -> Option<InputMapping> {
        let bindings = node["Bindings"].items().iter();
        Some(InputMapping {
            bindings: bindings.filter_map(|binding| self.binding(binding, modifiers)).collect(),
            platform: node["Platform"].text().map(str::to_owned),
            action_set: sets
                .binary_search(&self.document(Kind::ActionSet, &node["ActionSet"])?.0)
                .ok()?,
        })
    }

    fn binding(&mut self, node: &'a Node, modifiers: &[&str]) -> Option<Binding> {
        let directions = [["Left", "Right"], ["Down", "Up"], ["Backward", "Forward"]];
        let named = node["Modifiers"].items().iter();
        let named = named.filter_map(|name| self.document(Kind::InputModifier, name));
        Some(Binding {
            modifiers: named.filter_map(|(name, _)| modifiers.binary_search(&name).ok()).collect(),
            required_tags: self.ids(&node["Tags"]["RequiredTags"]),
            action: self.id(&node["Action"])?,
            inputs: node["Inputs"].items().iter().filter_map(device_input).collect(),
            composite: directions
                .map(|axis| axis.map(|key| device_input(&node["CompositeInputs"][key]))),
            priority: node["Priority"].whole().unwrap_or(0),
            hold_seconds: node["HoldThreshold"].number().unwrap_or_default(),
            rebindable: node["bIsRebindable"].flag().unwrap_or(true),
        })
    }

    fn shaping(&mut self, node: &'a Node) -> Option<Shaping> {
        let (kind, params) = (node["Type"].text()?, &node["Params"]);
        let mut read = Vec::new();
        let mut param = |key| {
            read.push(key);
            &params[key]
        };
        let or_one = |node: &Node| node.number().unwrap_or(Fx::ONE);
        let shaping = match kind {
            "DeadZone" => Shaping::DeadZone {
                inner: param("InnerThreshold").number().unwrap_or_default(),
                outer: or_one(param("OuterThreshold")),
                radial: param("DeadZoneShape").text() == Some("Radial"),
            },
            "Sensitivity" => {
                let [all, x, y] =
                    ["Multiplier", "MultiplierX", "MultiplierY"].map(param).map(or_one);
                Shaping::Scale([all * x, all * y, all])
            }
            "ResponseCurve" => {
                match (param("CurveType").text(), param("Exponent"), param("CurvePoints")) {
                    (Some("Exponential"), exponent, _) => {
                        Shaping::Power(exponent.number().unwrap_or(2.into()))
                    }
                    (Some("SCurve"), ..) => Shaping::SCurve,
                    (Some("Custom"), _, points) => Shaping::Curve(
                        (points
                            .items()
                            .iter()
                            .filter_map(|p| p["In"].number().zip(p["Out"].number())))
                        .collect(),
                    ),
                    _ => Shaping::Power(Fx::ONE),
                }
            }
            "AxisInvert" => {
                let sign = |node: &Node| if node.flag() == Some(true) { -Fx::ONE } else { Fx::ONE };
                Shaping::Scale([sign(param("InvertX")), sign(param("InvertY")), Fx::ONE])
            }
            "AxisScale" => Shaping::Scale(["ScaleX", "ScaleY", "ScaleZ"].map(param).map(or_one)),
            "AxisSwizzle" => Shaping::Swizzle(self.swizzle(param("SwizzleOrder"))?),
            "RadialScaling" => Shaping::MaxLength(or_one(param("MaxRadius"))),
            "Normalize" => Shaping::Normalize(or_one(param("MaxRadius"))),
            "TriggerThreshold" => {
                Shaping::Threshold(param("PressThreshold").number().unwrap_or(Fx::HALF))
            }
            "Clamp" => {
                Shaping::Clamp(param("Min").number().unwrap_or(-Fx::ONE), or_one(param("Max")))
            }
            "Custom" => match param("CalculatorClass").text() {
                Some(class) => Shaping::Custom(class.to_owned()),
                None => return self.fail(node.at, "a Custom modifier needs a `CalculatorClass`"),
            },
            _ => return None,
        };
        for (key, node, _) in params.entries().filter(|entry| !read.contains(&entry.0)) {
            self.error(node.at, format!("a {kind} modifier does not use `{key}`"));
        }
        Some(shaping)
    }

    fn swizzle(&mut self, node: &Node) -> Option<[usize; 3]> {
        let mut axes = [0, 1, 2];
        for (place, letter) in node.text().unwrap_or("YXZ").chars().enumerate() {
            match (axes.get_mut(place), "XYZ".find(letter.to_ascii_uppercase())) {
                (Some(axis), Some(from)) => *axis = from,
                _ => return self.fail(node.at, "`SwizzleOrder` is up to three of X, Y and Z"),
            }
        }
        Some(axes)
    }
}

fn device_input(node: &Node) -> Option<DeviceInput> {
    let device = node["CustomDeviceName"].text().or(node["Device"].text())?;
    Some(DeviceInput { device: device.to_owned(), input: node["Input"].string() })
}
