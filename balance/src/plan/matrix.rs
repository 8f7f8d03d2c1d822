//! Every unit against every other, at equal cost.

use tercio_genres::document::{self, Node};

use super::Role;
use super::matchup::{Settings, describe};
use super::reader::Reader;
use super::schema::MAX_BLOCK;
use crate::draft::Army;
use crate::measure::MILLION;

/// The default budget buys this many of the dearest unit.
const DEAREST_COUNT: i64 = 10;

impl Reader<'_> {
    pub(super) fn matrix(&mut self, settings: Settings) -> Option<()> {
        let (own, units) = (settings.own, settings.own["Units"].items());
        let mut draft = self.draft(settings.get("Scenario"))?;
        self.set_numbers(&mut draft, settings)?;
        let scenario = self.compiles(&draft, own)?;
        let (kinds, costs) =
            (&scenario.rules.names().controllers, self.pricing.costs(&scenario.rules));
        self.plan.matrix = units.iter().map(Node::string).collect();
        let mut priced = Vec::new();
        for (place, node) in units.iter().enumerate() {
            let name = node.string();
            match costs.get(&name) {
                _ if kinds.is_empty() => {
                    return self.fail(own, "the matrix needs `Packs` or a `Scenario`");
                }
                _ if kinds.id(&name).is_err() => {
                    self.error(node, document::unknown("controller", &name, kinds.all()))
                }
                _ if self.plan.matrix[..place].contains(&name) => {
                    self.error(node, format!("`{name}` is listed twice"))
                }
                Some(&cost) if cost > 0 => priced.push((place, name, cost)),
                _ => {
                    let advice = "give it a cost above 0 under `Costs`";
                    self.error(
                        node,
                        format!("no ability with a fixed cost spawns `{name}`; {advice}"),
                    )
                }
            }
        }
        let dearest = priced.iter().map(|unit| unit.2).max()?;
        let budget =
            own["Budget"].number().map_or(dearest * DEAREST_COUNT, |it| it.to_millionths());
        let counts = 1..=i64::from(MAX_BLOCK);
        if let Some((_, name, cost)) =
            priced.iter().find(|unit| !counts.contains(&(budget / unit.2)))
        {
            let message = format!(
                "the budget buys {} of `{name}`; it must buy 1 to {MAX_BLOCK}",
                budget / cost
            );
            return self.fail(own["Budget"].given().unwrap_or(own), message);
        }
        self.has_room(priced.len() * (priced.len() - 1) / 2, own)?;

        for (number, (row, ours, our_cost)) in priced.iter().enumerate() {
            for (column, theirs, their_cost) in &priced[number + 1..] {
                let counts = equal_counts([*our_cost, *their_cost], budget);
                let army = |player: &str, kind: &String, count| Army {
                    player: player.into(),
                    units: vec![(kind.clone(), count as u32)],
                };
                let armies = [army("red", ours, counts[0]), army("blue", theirs, counts[1])];
                let mut draft = draft.clone();
                self.stage(&mut draft, settings, &armies, own)?;
                // The counts stay out of the name, by which a baseline with other costs is matched.
                let template = self.template(format!("{ours} vs {theirs}"), draft, settings)?;
                let mut trial =
                    self.gated(&template, settings, Role::Cell { row: *row, column: *column })?;
                let spent = |side: usize, cost: &i64| {
                    format!(
                        "{} (cost {})",
                        describe(&armies[side]),
                        (counts[side] * cost) as f64 / MILLION as f64
                    )
                };
                trial.armies =
                    Some(format!("{} against {}", spent(0, our_cost), spent(1, their_cost)));
                self.add(trial, own);
            }
        }
        Some(())
    }
}

/// The two counts, within the budget and near it, whose costs are closest. Spending a little less
/// is better than giving one side part of a unit more.
fn equal_counts(costs: [i64; 2], budget: i64) -> [i64; 2] {
    let (dear, cheap) = if costs[0] >= costs[1] { (0, 1) } else { (1, 0) };
    let most = budget / costs[dear];
    let choices = (most - most / 4..=most).rev().map(|count| {
        let nearest = (count * costs[dear] + costs[cheap] / 2) / costs[cheap];
        let mut counts = [count; 2];
        counts[cheap] = nearest.min(budget / costs[cheap]);
        counts
    });
    let gap = |counts: &[i64; 2]| {
        let [a, b] = [0, 1].map(|side| (counts[side] * costs[side]) as f64);
        (a - b).abs() / (a + b)
    };
    choices.min_by(|a, b| gap(a).total_cmp(&gap(b))).expect("the budget buys one of each")
}
