//! Magnitudes, and the calculators, curves and matrices behind them.

use std::rc::Rc;
use std::sync::Arc;

use tercio_sim::Fx;
use tercio_sim::extension::Calculator;
use tercio_sim::rules::{Binary, Curve, Formula, Matrix, Num, TagId, Who};

use super::expressions::Value;
use super::functions::{FUNCTIONS, bare};
use super::scope::{Argument, Context, Scope, blank_arguments, parameter_names};
use super::{Compiler, fold};
use crate::expression::Syntax;
use crate::mistake::{At, with_parameters};
use crate::schema::Kind;
use crate::yaml::{NULL, Node};

/// The parameter that a magnitude's `BackingAttribute` fills.
const BACKING: &str = "Backing";
const MAX_LOCALS: usize = 64;

/// A calculator in a pack replaces a plugin's of the same name.
enum Found<'a> {
    Data(&'a Node),
    Native(&'a Arc<dyn Calculator>),
}

impl<'a> Compiler<'a> {
    /// Compiles the curves and matrices.
    pub(super) fn tables(&mut self) {
        for (name, document) in self.documents(Kind::Curve) {
            let points = document["Points"].items().iter().filter_map(Node::point);
            let points: Vec<_> = points.map(|point| (point.x, point.y)).collect();
            if !points.is_sorted_by(|a, b| a.0 < b.0) {
                self.error(document["Points"].at, "a curve's inputs must rise");
            }
            self.curves.insert(name, Arc::new(Curve { points }));
        }
        for (name, document) in self.documents(Kind::Matrix) {
            let columns = self.ids(&document["Columns"]);
            let mut matrix = Matrix { rows: Vec::new(), columns, values: Vec::new() };
            let width = document["Columns"].items().len();
            for (_, tag, row) in document["Rows"].entries() {
                if row.items().len() != width {
                    self.error(
                        row.at,
                        format!("this row needs {width} numbers, one for each column"),
                    );
                }
                matrix.rows.extend(self.id::<TagId>(tag));
                matrix.values.extend(row.items().iter().filter_map(Node::number));
            }
            self.matrices.insert(name, Arc::new(matrix));
        }
    }

    /// Checks each calculator by itself, used or not. Those of `core` suit only some games.
    pub(super) fn check_calculators(&mut self) {
        for (&name, entry) in self.library.all(Kind::Calculator).iter().filter(|(_, e)| e.layer > 0)
        {
            let document = entry.node;
            let is_execution = !document["Modifiers"].is_null();
            if is_execution != document["Value"].is_null()
                || !(is_execution || document["Let"].is_null())
            {
                self.error(
                    document.at,
                    "a calculator has either a `Value`, or `Modifiers` and any `Let`",
                );
            } else if FUNCTIONS.map(bare).contains(&name) {
                self.error(document.at, format!("`{name}` is a built-in function"));
            }
            self.scope = Scope::new(if is_execution { Context::Effect } else { Context::Unknown });
            self.inline(name, document.at, blank_arguments(document), |this| {
                this.read::<Value>(&document["Value"]);
                this.formula(document)
            });
        }
    }

    pub(super) fn magnitude(&mut self, node: &'a Node) -> Option<Num> {
        if node.text().is_some() {
            return self.read(node);
        }
        let source = node["Source"].text().unwrap_or("Source");
        let backing = &node["BackingAttribute"];
        let core = match node["Type"].text()? {
            "ScalableFloat" => self.scalable_float(node)?,
            "AttributeBased" if backing.is_null() => {
                return self.fail(node.at, "an AttributeBased magnitude needs `BackingAttribute`");
            }
            "AttributeBased" => {
                let who = if source == "Target" { Who::Target } else { Who::Source };
                Num::Attribute(who, self.id(backing)?)
            }
            "SetByCaller" => Num::Caller(self.id(&node["DataTag"])?),
            "CustomCalculation" => {
                let class = &node["CalculatorClass"];
                let (name, found) =
                    (class.text()?, self.calculator(class.text()?, class.at, node)?);
                let mut given = self.arguments(&node["Params"], name, &found.parameters())?;
                if let Some(attribute) = backing.text() {
                    if !found.parameters().contains(&BACKING) {
                        let cause = format!("`{name}` has no parameter `{BACKING}` to take this");
                        return self.fail(backing.at, cause);
                    }
                    let read =
                        Syntax::Member(Box::new(Syntax::Name(source)), attribute, Vec::new());
                    given.push((BACKING, Argument::Syntax(Rc::new(read), backing.at)));
                }
                let value = self.calculate(name, found, given, class.at)?;
                self.convert(value, class.at)?
            }
            _ => return None,
        };
        let steps = [
            ("PreMultiplyAdditive", Binary::Add),
            ("Coefficient", Binary::Multiply),
            ("PostMultiplyAdditive", Binary::Add),
        ];
        Some(steps.into_iter().fold(core, |num, (key, operator)| match node[key].number() {
            Some(operand) => fold::binary(operator, num, operand.into()),
            None => num,
        }))
    }

    /// One entry of an effect's `Executions`.
    pub(super) fn execution(&mut self, node: &'a Node) -> Option<Formula> {
        let class = &node["CalculatorClass"];
        let name = class.text()?;
        match self.calculator(name, class.at, node)? {
            Found::Data(document) if document["Value"].is_null() => {
                let given = self.arguments(&node["Params"], name, &parameter_names(document))?;
                let arguments = self.bind(document, given, class.at)?;
                self.inline(name, class.at, arguments, |this| this.formula(document))
            }
            _ => self
                .fail(class.at, format!("`{name}` gives a number; an execution needs `Modifiers`")),
        }
    }

    /// A calculator called like a function.
    pub(super) fn call_calculator(
        &mut self,
        name: &'a str,
        arguments: &[Syntax<'a>],
        at: At,
    ) -> Option<Value> {
        let found = self.calculator(name, at, &NULL)?;
        let parameters = found.parameters();
        if arguments.len() > parameters.len() {
            return self
                .fail(at, format!("`{name}` is written `{name}({})`", parameters.join(", ")));
        }
        let arguments =
            arguments.iter().map(|syntax| Argument::Syntax(Rc::new(syntax.clone()), at));
        self.calculate(name, found, parameters.into_iter().zip(arguments).collect(), at)
    }

    /// The numbers for native code's `parameters`: those given, else their defaults.
    pub(super) fn native_arguments(
        &mut self,
        owner: &str,
        parameters: &'a [(&'a str, &'a str)],
        given: &[(&'a str, Argument<'a>)],
        at: At,
    ) -> Option<Vec<Num>> {
        let number = |&(name, default): &(&str, &'a str)| {
            let value = match given.iter().find(|argument| argument.0 == name) {
                Some((_, argument)) => self.argument_value(argument.clone())?,
                None if default.is_empty() => {
                    return self.fail(at, format!("`{owner}` needs the parameter `{name}`"));
                }
                None => self.parse(default, at).and_then(|syntax| self.typed(&syntax, at))?,
            };
            self.convert(value, at)
        };
        parameters.iter().map(number).collect()
    }

    /// `user` is the magnitude or the execution that names it, or null in an expression.
    fn calculator(&mut self, name: &str, at: At, user: &Node) -> Option<Found<'a>> {
        let natives = self.extensions.calculators();
        let native = || natives.iter().find(|native| native.0 == name).map(|n| Found::Native(&n.1));
        self.library.get(Kind::Calculator, name).map(Found::Data).or_else(native).or_else(|| {
            let data = self.library.all(Kind::Calculator).keys().copied();
            let known =
                data.chain(natives.iter().map(|native| &*native.0)).chain(FUNCTIONS.map(bare));
            let message = self.log.unsupplied("calculator", name, known, &how_to_supply(user));
            self.fail(at, message)
        })
    }

    fn calculate(
        &mut self,
        name: &'a str,
        found: Found<'a>,
        given: Vec<(&'a str, Argument<'a>)>,
        at: At,
    ) -> Option<Value> {
        match found {
            Found::Native(native) => {
                let arguments = self.native_arguments(name, native.parameters(), &given, at)?;
                Some(Value::Num(Num::Native(Arc::clone(native), arguments)))
            }
            Found::Data(document) if document["Value"].is_null() => {
                self.fail(at, format!("`{name}` is an execution; a magnitude needs a `Value`"))
            }
            Found::Data(document) => {
                let arguments = self.bind(document, given, at)?;
                self.inline(name, at, arguments, |this| this.read(&document["Value"]))
            }
        }
    }

    fn formula(&mut self, document: &'a Node) -> Option<Formula> {
        let mut formula = Formula::default();
        for (name, key, expression) in document["Let"].entries() {
            if formula.locals.len() == MAX_LOCALS {
                self.error(key.at, format!("`Let` has at most {MAX_LOCALS} values"));
                break;
            } else if name == "Target" || self.is_reserved(name) {
                self.error(key.at, "this name is taken, or is not one word");
            }
            formula.locals.push(self.read_or(expression, Fx::ZERO.into()));
            self.scope.locals.push(name);
        }
        for output in document["Modifiers"].items() {
            let is_absent = self.names.attributes.id(&output["Attribute"].string()).is_err();
            if self.spend(1, output.at).is_none() {
                break;
            } else if !(is_absent && output["Optional"].flag() == Some(true)) {
                formula.outputs.extend(self.modifier(output));
            }
        }
        self.scope.locals.clear();
        Some(formula)
    }

    fn scalable_float(&mut self, node: &'a Node) -> Option<Num> {
        let value = node["Value"].number().map(Num::Const);
        let Some(name) = node["Curve"].text() else {
            if let Some(input) = node["CurveInput"].given() {
                self.error(input.at, "`CurveInput` goes only with `Curve`");
            } else if node["Value"].is_null() {
                self.error(node.at, "a ScalableFloat magnitude needs `Value` or `Curve`");
            }
            return value;
        };
        let curve = self.table(|this| &this.curves, "curve", name, node["Curve"].at)?;
        let input = &node["CurveInput"];
        let bare = input.text().filter(|name| !self.is_reserved(name));
        let input = match bare.and_then(|name| self.names.attributes.id(name).ok()) {
            Some(attribute) => Num::Attribute(Who::Source, attribute),
            None => self.read_or(input, Num::Level),
        };
        let sample = Num::Curve(curve, Box::new(input));
        Some(
            value
                .into_iter()
                .fold(sample, |sample, scale| Num::binary(Binary::Multiply, sample, scale)),
        )
    }
}

/// What a calculator must be like to serve `user`.
fn how_to_supply(user: &Node) -> String {
    if !user.is_null() && user["Type"].is_null() {
        let given = with_parameters(user["Params"].entries().map(|entry| entry.0));
        return format!("a calculator.json document that has `Modifiers`{given}");
    }
    let backing = user["BackingAttribute"].given().map(|_| BACKING);
    let given = with_parameters(user["Params"].entries().map(|entry| entry.0).chain(backing));
    format!("a calculator.json document that has a `Value`, or a plugin{given}")
}

impl<'a> Found<'a> {
    fn parameters(&self) -> Vec<&'a str> {
        match *self {
            Self::Data(document) => parameter_names(document),
            Self::Native(native) => {
                native.parameters().iter().map(|parameter| parameter.0).collect()
            }
        }
    }
}
