//! Reads gates, and finds the column that each one watches.

use tercio_genres::Scenario;
use tercio_genres::document::{self, Node};
use tercio_sim::rules::Id;

use super::Template;
use super::reader::Reader;
use crate::draft::Amount;
use crate::gate::Gate;
use crate::measure::{Layout, OF_GAME, OF_UNITS};
use crate::{Column, Measure};

impl Reader<'_> {
    /// Also adds to the template the attributes that the gates need read.
    pub(super) fn gates(
        &mut self,
        nodes: &[&Node],
        template: &mut Template,
        owner: &Node,
    ) -> Option<Vec<Gate>> {
        let scenario = self.compiles(&template.draft, owner)?;
        let mut gate = |node: &&Node| {
            let column = self.column(node, &scenario)?;
            let (min, max) = self.bounds(node, column.measure)?;
            if column.measure == Measure::SurvivingValue
                && let costless = template.pricing.costless(&scenario.rules)
                && let Some((_, kind)) =
                    costless.iter().find(|it| column.side.as_deref() == Some(it.0))
            {
                return self.fail(
                    node,
                    format!(
                        "`{kind}` has no cost to value it by; state one in `Costs`, which can be 0"
                    ),
                );
            }
            if column.measure == Measure::Attribute && !template.readings.contains(&column) {
                template.readings.push(column.clone());
            }
            let columns = Layout::new(&scenario.rules, &template.readings).columns;
            let place = columns.iter().position(|other| *other == column);
            let place =
                place.or_else(|| self.fail(&node["Attribute"], "no commander has this attribute"));
            Some(Gate { column: place?, min, max })
        };
        let gates: Vec<_> = nodes.iter().map(&mut gate).collect();
        gates.into_iter().collect()
    }

    /// The team that a `Side` means.
    pub(super) fn side(&mut self, node: &Node, scenario: &Scenario) -> Option<String> {
        let (names, seats) = (scenario.rules.names(), &scenario.rules.setup().players);
        let Some(name) = node.text() else {
            return Some(names.teams.all().first().cloned().unwrap_or_default());
        };
        let of_player = |_| names.players.id(name).map(|player| seats[player.index()].team);
        let known = names.teams.all().iter().chain(names.players.all());
        let team = names.teams.id(name).or_else(of_player);
        self.at(
            node,
            team.map(|it| names.teams.name(it).to_owned())
                .map_err(|_| document::unknown("side", name, known)),
        )
    }

    fn column(&mut self, node: &Node, scenario: &Scenario) -> Option<Column> {
        let name = node["Measure"].string();
        let measure: Measure =
            serde_json::from_value(name.as_str().into()).expect("the schema lists these");
        let (names, is_reading) = (scenario.rules.names(), measure == Measure::Attribute);
        let has_side = !OF_GAME.contains(&measure);
        let has_attribute = is_reading || matches!(measure, Measure::Gained | Measure::Spent);
        let takes = [
            ("Side", has_side),
            ("Units", is_reading || OF_UNITS.contains(&measure)),
            ("Attribute", has_attribute),
        ];
        if let Some((key, _)) = takes.iter().find(|(key, takes)| !takes && !node[*key].is_null()) {
            return self.fail(&node[*key], format!("the measure `{name}` takes no `{key}`"));
        }
        if has_attribute && node["Attribute"].is_null() {
            return self.fail(node, format!("the measure `{name}` needs an `Attribute`"));
        }
        let instances = scenario.instances.keys().filter(|_| is_reading);
        let units = self.among(
            &node["Units"],
            "controller",
            names.controllers.all().iter().chain(instances),
        )?;
        let attribute =
            self.among(&node["Attribute"], "attribute", names.attributes.all().iter())?;
        let is_placed = units.as_ref().is_some_and(|name| names.controllers.id(name).is_err());
        let side =
            if has_side && !is_placed { Some(self.side(&node["Side"], scenario)?) } else { None };
        Some(Column { measure, side, units, attribute })
    }

    /// An optional name, which must be a known one.
    fn among<'n>(
        &mut self,
        node: &Node,
        kind: &str,
        known: impl Iterator<Item = &'n String> + Clone,
    ) -> Option<Option<String>> {
        match node.text() {
            Some(name) if !known.clone().any(|it| it == name) => {
                self.fail(node, document::unknown(kind, name, known))
            }
            name => Some(name.map(str::to_owned)),
        }
    }

    fn bounds(&mut self, node: &Node, measure: Measure) -> Option<(Option<f64>, Option<f64>)> {
        let mut bound = |node: &Node| match node.given() {
            None => Some(None),
            Some(node) if measure.is_rate() => self.rate(node).map(Some),
            Some(node) => match self.amount(node)? {
                Amount::Exactly(number) => Some(Some(number)),
                Amount::Percent(_) => self.fail(node, "only a rate can be a percentage"),
            },
        };
        let (min, max) = (bound(&node["Min"]), bound(&node["Max"]));
        match (min?, max?) {
            (None, None) => self.fail(node, "a gate needs a `Min`, a `Max` or both"),
            (Some(min), Some(max)) if min > max => self.fail(&node["Min"], "`Min` is above `Max`"),
            (min, max)
                if measure.is_rate() && (min == Some(1.0) || max == Some(0.0) || min == max) =>
            {
                self.fail(
                    node,
                    "no number of games can show that a rate is exact; leave some room, such as 1%",
                )
            }
            bounds => Some(bounds),
        }
    }
}
