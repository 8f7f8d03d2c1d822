//! What names mean at the place being compiled: parameters, variables and locals.
//!
//! Task lists and calculators are inlined. An argument is compiled wherever its `$Parameter` is
//! read, but in the frame of the call that gave it, so a list never sees its caller's variables
//! unless they are passed in.

use std::collections::BTreeSet;
use std::ptr;
use std::rc::Rc;

use tercio_sim::rules::{Slot, Variable, VariableKind};

use super::Compiler;
use crate::expression::Syntax;
use crate::limits::MAX_CHAIN;
use crate::mistake::{At, brief};
use crate::schema::{Mentions, Validator, parameter_name};
use crate::yaml::{NULL, Node};

/// What an expression is part of.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Context {
    /// A task list or calculator checked by itself, which could be used anywhere.
    #[default]
    Unknown,
    Ability,
    Effect,
    /// An effect's area, which also knows the point aimed at.
    Area,
}

#[derive(Default)]
pub(super) struct Scope<'a> {
    pub context: Context,
    /// Whether `Target` is known to be the entity that the ability means.
    pub has_target: bool,
    /// Whether a search's `Where` is being read.
    pub has_candidate: bool,
    /// Whether the ability is tagged `Ability.Type.Attack`.
    pub is_attack: bool,
    pub variables: Vec<Variable>,
    /// Variables whose first value is wrong or unknown: reading one is no further mistake.
    pub unsure: BTreeSet<&'a str>,
    /// The `Let` names of the execution being compiled.
    pub locals: Vec<&'a str>,
    /// Where each task so far was written.
    pub task_places: Vec<At>,
    pub task_depth: usize,
    pub expression_depth: usize,
    frame: Option<Rc<Frame<'a>>>,
    frames: usize,
    /// Each variable with the number of the frame that can see it.
    bindings: Vec<(usize, &'a str, VariableKind, Slot)>,
    slots: usize,
}

/// One use of a task list or a calculator.
struct Frame<'a> {
    number: usize,
    name: &'a str,
    call: At,
    arguments: Arguments<'a>,
    caller: Option<Rc<Frame<'a>>>,
}

#[derive(Default)]
pub(super) struct Arguments<'a> {
    given: Vec<(&'a str, Argument<'a>)>,
    defaults: Vec<(&'a str, &'a Node)>,
}

#[derive(Clone)]
pub(super) enum Argument<'a> {
    Node(&'a Node),
    Syntax(Rc<Syntax<'a>>, At),
}

impl<'a> Scope<'a> {
    pub fn new(context: Context) -> Self {
        Self { context, ..Self::default() }
    }

    /// The variables that can be named here.
    pub fn visible(&self) -> impl Iterator<Item = (&'a str, VariableKind, Slot)> {
        let own = self.bindings.iter().filter(|binding| binding.0 == self.frame_number());
        let given = [
            ("Target", VariableKind::Entity, Slot::TARGET),
            ("Point", VariableKind::Point, Slot::POINT),
            ("Value", VariableKind::Number, Slot::VALUE),
        ];
        let count = match self.context {
            Context::Unknown | Context::Ability => 3,
            Context::Area => 2,
            Context::Effect => 1,
        };
        given.into_iter().take(count).chain(own.map(|&(_, name, kind, slot)| (name, kind, slot)))
    }

    /// What is being inlined and where it was asked for, if that is not in the file of `at`.
    pub fn caller_in_other_file(&self, at: At) -> Option<(&'a str, At)> {
        let frame = self.frame.as_ref().filter(|frame| frame.call.file != at.file)?;
        Some((frame.name, frame.call))
    }

    fn frame_number(&self) -> usize {
        self.frame.as_ref().map_or(0, |frame| frame.number)
    }
}

impl<'a> Compiler<'a> {
    /// Compiles the body of a task list or calculator with these arguments.
    pub(super) fn inline<T>(
        &mut self,
        name: &'a str,
        call: At,
        arguments: Arguments<'a>,
        body: impl FnOnce(&mut Self) -> Option<T>,
    ) -> Option<T> {
        let caller = self.scope.frame.clone();
        let chain = || std::iter::successors(caller.as_deref(), |frame| frame.caller.as_deref());
        if chain().any(|frame| frame.name == name) {
            return self.fail(call, format!("`{name}` uses itself"));
        } else if chain().count() >= MAX_CHAIN {
            return self
                .fail(call, format!("definitions use one another more than {MAX_CHAIN} deep"));
        }
        self.scope.frames += 1;
        let frame = Frame { number: self.scope.frames, name, call, arguments, caller };
        self.in_frame(Some(Rc::new(frame)), body)
    }

    /// Matches `given` to the `Parameters` of `document`, and fills in their defaults.
    pub(super) fn bind(
        &mut self,
        document: &'a Node,
        given: Vec<(&'a str, Argument<'a>)>,
        call: At,
    ) -> Option<Arguments<'a>> {
        let (owner, parameters) = (document["Name"].text()?, &document["Parameters"]);
        self.spend((given.len() + 1) * parameters.entries().count(), call)?;
        let mut defaults = Vec::new();
        for (name, _, default) in parameters.entries() {
            if !given.iter().any(|argument| argument.0 == name) {
                if default.is_null() {
                    return self
                        .fail(call, format!("`{owner}` needs the parameter `{}`", brief(name)));
                }
                defaults.push((name, default));
            }
        }
        Some(Arguments { given, defaults })
    }

    /// The entries of `params`, each of which must be among `known`.
    pub(super) fn arguments(
        &mut self,
        params: &'a Node,
        owner: &str,
        known: &[&str],
    ) -> Option<Vec<(&'a str, Argument<'a>)>> {
        self.spend((params.entries().count() + 1) * (known.len() + 1), params.at)?;
        let mut are_known = true;
        for (name, key, _) in params.entries().filter(|entry| !known.contains(&entry.0)) {
            let message = self.log.unknown(&format!("`{owner}` parameter"), name, known);
            self.error(key.at, message);
            are_known = false;
        }
        let given = params.entries().filter(|entry| !entry.2.is_null());
        are_known.then(|| given.map(|(name, _, value)| (name, Argument::Node(value))).collect())
    }

    /// Compiles the argument for `$name` in the frame that gave it, or else its default.
    pub(super) fn with_argument<T>(
        &mut self,
        name: &str,
        at: At,
        compile: impl FnOnce(&mut Self, Argument<'a>) -> Option<T>,
    ) -> Option<T> {
        let Some(frame) = self.scope.frame.clone() else {
            let cause = "only task lists and calculators have parameters";
            return self.fail(at, format!("unknown parameter `{}`: {cause}", brief(name)));
        };
        let Arguments { given, defaults } = &frame.arguments;
        self.spend((given.len() + defaults.len()) / 8, at)?;
        if let Some((_, argument)) = given.iter().find(|argument| argument.0 == name) {
            self.in_frame(frame.caller.clone(), |this| compile(this, argument.clone()))
        } else if let Some(&(_, default)) = defaults.iter().find(|default| default.0 == name) {
            // With no parameters in sight, a default cannot be defined by itself.
            let own =
                Frame { arguments: Arguments::default(), caller: frame.caller.clone(), ..*frame };
            self.in_frame(Some(Rc::new(own)), |this| compile(this, Argument::Node(default)))
        } else {
            let known = given.iter().map(|it| it.0).chain(defaults.iter().map(|it| it.0));
            let message = self.log.unknown("parameter", name, known);
            self.fail(at, message)
        }
    }

    /// Compiles `node`, or the argument that it stands for if it is just a `$Parameter`.
    pub(super) fn with_resolved<T>(
        &mut self,
        node: &'a Node,
        compile: &mut dyn FnMut(&mut Self, &'a Node) -> Option<T>,
    ) -> Option<T> {
        let Some(name) = parameter_name(node) else { return compile(self, node) };
        self.with_argument(name, node.at, |this, argument| match argument {
            Argument::Node(given) => {
                this.check_argument(node, given)?;
                this.with_resolved(given, compile)
            }
            Argument::Syntax(..) => this.fail(node.at, "this takes a name, not an expression"),
        })
    }

    /// `node`, or the argument that it stands for.
    pub(super) fn resolve(&mut self, node: &'a Node) -> &'a Node {
        self.with_resolved(node, &mut |_, node| Some(node)).unwrap_or(&NULL)
    }

    /// The slot of the variable that `node` names, which is declared if it is new.
    pub(super) fn assign(&mut self, node: &'a Node, kind: VariableKind) -> Option<Slot> {
        self.with_resolved(node, &mut |this, node| {
            let name = node.text()?;
            let known = this.scope.visible().find(|variable| variable.0 == name);
            let slot = match known {
                Some((_, held, slot)) if held == kind => slot,
                Some((_, held, _)) => {
                    let (held, kind) = (noun(held), noun(kind));
                    return this.fail(node.at, format!("`{name}` holds {held}, not {kind}"));
                }
                None if this.is_reserved(name) => {
                    return this.fail(node.at, format!("`{}` cannot name a variable", brief(name)));
                }
                None => {
                    let slot = this.allocate(name, kind, node.at)?;
                    this.scope.bindings.push((this.scope.frame_number(), name, kind, slot));
                    slot
                }
            };
            this.scope.has_target |= slot == Slot::TARGET;
            Some(slot)
        })
    }

    /// Makes room for one more variable.
    pub(super) fn allocate(&mut self, name: &str, kind: VariableKind, at: At) -> Option<Slot> {
        let first = usize::from(Slot::FIRST_FREE.0);
        let slot = first + self.scope.slots;
        self.scope.slots += if kind == VariableKind::Point { 2 } else { 1 };
        if first + self.scope.slots > Slot::LIMIT {
            let most = Slot::LIMIT - first;
            return self
                .fail(at, format!("an ability has at most {most} variables; a point is two"));
        }
        let mut name = match &self.scope.frame {
            Some(frame) => format!("{}.{name}", frame.name),
            None => name.to_owned(),
        };
        if self.scope.variables.iter().any(|variable| variable.name == name) {
            name += &format!("#{slot}");
        }
        self.scope.variables.push(Variable { name, kind });
        Some(Slot(slot as u8))
    }

    /// Checks the shape of an argument, now that it is known where it is used.
    fn check_argument(&mut self, parameter: &'a Node, argument: &'a Node) -> Option<()> {
        let expected = self.expected.get(&ptr::from_ref(parameter)).copied();
        let mut found = Mentions::default();
        if let Some((argument, expected)) = argument.given().zip(expected) {
            Validator::new(&mut self.log, &mut found).argument(argument, expected);
        }
        self.expected.extend(found.parameters.iter().map(|&(node, it)| (ptr::from_ref(node), it)));
        self.spend(1 + found.values, parameter.at).filter(|()| !found.has_overlong_mapping)
    }

    fn in_frame<T>(
        &mut self,
        frame: Option<Rc<Frame<'a>>>,
        body: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let outer = std::mem::replace(&mut self.scope.frame, frame);
        let result = body(self);
        self.scope.frame = outer;
        result
    }
}

/// Arguments that are silently absent, to check a definition whatever it is given.
pub(super) fn blank_arguments(document: &Node) -> Arguments<'_> {
    let defaults = document["Parameters"].entries().map(|(name, ..)| (name, &NULL)).collect();
    Arguments { given: Vec::new(), defaults }
}

pub(super) fn parameter_names(document: &Node) -> Vec<&str> {
    document["Parameters"].entries().map(|(name, ..)| name).collect()
}

fn noun(kind: VariableKind) -> &'static str {
    match kind {
        VariableKind::Number => "a number",
        VariableKind::Entity => "an entity",
        VariableKind::Point => "a point",
    }
}
