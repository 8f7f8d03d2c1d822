//! Reads sweeps and tunings, which both move a number along a range.

use tercio_genres::document::Node;

use super::reader::Reader;
use super::{Role, Template};
use crate::draft::Amount;
use crate::stats::rounded;
use crate::tuning::Tuning;

const DEFAULT_SWEEP_STEPS: f64 = 10.0;
const DEFAULT_TUNING_STEPS: f64 = 100.0;

/// The numbers that move together, and the value that the first has in the packs.
struct Moved {
    paths: Vec<String>,
    own_value: f64,
}

impl Moved {
    fn is_count(&self) -> bool {
        self.paths[0].ends_with(".Count")
    }
}

impl Reader<'_> {
    pub(super) fn sweep(&mut self, template: &Template, node: &Node) -> Option<()> {
        let moved = self.moved(template, node)?;
        let values = match ["Values", "From", "To", "Step"].map(|key| !node[key].is_null()) {
            [true, false, false, false] => {
                let amounts: Vec<_> =
                    node["Values"].items().iter().map(|it| self.amount(it)).collect();
                amounts.into_iter().collect::<Option<Vec<_>>>()?
            }
            [false, true, true, _] => self.range(node, &moved)?,
            _ => return self.fail(node, "a sweep has `Values`, or else `From` and `To`"),
        };
        self.has_room(values.len(), node)?;
        let (sweep, number) = (self.plan.sweeps.len(), moved.paths.join(", "));
        self.plan.sweeps.push((template.name.clone(), number.clone()));
        for (place, amount) in values.into_iter().enumerate() {
            let name = match amount {
                Amount::Exactly(value) => format!("{} with {number} = {value}", template.name),
                Amount::Percent(percent) => {
                    format!("{} with {number} at {percent}%", template.name)
                }
            };
            let role = Role::Point { sweep, value: amount.of(moved.own_value) };
            let varied = template.varied(self.game, &moved.paths, amount, name);
            let cause = node["Values"].items().get(place).unwrap_or(node);
            let trial = self.at(cause, varied.and_then(|it| it.trial(self.game, role)))?;
            self.add(trial, cause);
        }
        Some(())
    }

    pub(super) fn tuning(&mut self, template: &Template, node: &Node) -> Option<()> {
        let moved = self.moved(template, node)?;
        let ends = [self.amount(&node["From"]), self.amount(&node["To"])];
        let ends = [ends[0]?, ends[1]?];
        let is_relative = ends.iter().any(|end| matches!(end, Amount::Percent(_)));
        let [from, to] = ends.map(|end| end.of(moved.own_value));
        let (from, to) = (from.min(to), from.max(to));
        let step = match node["Step"].given() {
            Some(step) => self.amount(step)?.of(moved.own_value),
            None if moved.is_count() => 1.0,
            None => 10_f64.powf(((to - from) / DEFAULT_TUNING_STEPS).log10().round()).max(1e-6),
        };
        if step <= 0.0 || from == to {
            return self.fail(node, "a search needs two different ends, and a `Step` above 0");
        }
        let scenario = self.compiles(&template.draft, node)?;
        let tuning = Tuning {
            place: self.plan.tunings.len(),
            template: template.clone(),
            side: self.side(&node["Side"], &scenario)?,
            wanted: node["WinRate"].given().map_or(Some(0.5), |rate| self.rate(rate))?,
            scale: (is_relative && moved.paths.len() > 1).then_some(moved.own_value),
            paths: moved.paths,
            from,
            to,
            step,
        };
        self.has_room(1, node)?;
        for notch in [0, 1, tuning.last_notch()] {
            self.at(node, tuning.probe(self.game, notch, false))?;
        }
        self.plan.tunings.push(tuning);
        Some(())
    }

    fn moved(&mut self, template: &Template, node: &Node) -> Option<Moved> {
        let (nodes, mut values) = (node["Number"].items(), Vec::new());
        for path in nodes {
            values.push(self.at(path, template.draft.number(self.game, &path.string()))?);
        }
        let own_value = values.first().copied().or_else(|| self.fail(node, "`Number` is empty"))?;
        Some(Moved { paths: nodes.iter().map(Node::string).collect(), own_value })
    }

    fn range(&mut self, node: &Node, moved: &Moved) -> Option<Vec<Amount>> {
        let step = node["Step"].given().map_or(Some(None), |step| self.amount(step).map(Some))?;
        let (from, to, step, unit): (_, _, _, fn(f64) -> Amount) =
            match (self.amount(&node["From"])?, self.amount(&node["To"])?, step) {
                (Amount::Exactly(from), Amount::Exactly(to), None) if moved.is_count() => {
                    (from, to, Some(1.0), Amount::Exactly)
                }
                (Amount::Exactly(from), Amount::Exactly(to), None | Some(Amount::Exactly(_))) => {
                    (from, to, step.map(|it| it.of(0.0)), Amount::Exactly)
                }
                (Amount::Percent(from), Amount::Percent(to), None | Some(Amount::Percent(_))) => {
                    (from, to, step.map(|it| it.of(100.0)), Amount::Percent)
                }
                _ => {
                    return self
                        .fail(node, "`From`, `To` and `Step` are all numbers, or all percentages");
                }
            };
        let step = step.unwrap_or((to - from).abs() / DEFAULT_SWEEP_STEPS);
        if step <= 0.0 || to < from {
            return self.fail(node, "a sweep rises from `From` to `To`, by a `Step` above 0");
        }
        let count = (rounded((to - from) / step) as usize).saturating_add(1);
        self.has_room(count, node)?;
        Some((0..count).map(|place| unit(rounded(from + step * place as f64))).collect())
    }
}
