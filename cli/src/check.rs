//! `tercio check`.

use std::collections::{BTreeSet, VecDeque};
use std::fmt;
use std::path::PathBuf;

use serde::Serialize;
use tercio_balance::Plan;
use tercio_genres::{Game, Layer, Mistake, Scenario};

use crate::exit::{Exit, Status};
use crate::output::{self, Output, counted};

#[derive(clap::Args)]
pub struct Arguments {
    /// Scenario files, pack folders, balance plans, or the names of built-in ones
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
}

#[derive(Default, Serialize)]
struct Report {
    checked: Vec<Checked>,
    mistakes: Vec<Mistake>,
}

#[derive(Serialize)]
struct Checked {
    path: String,
    ok: bool,
    #[serde(skip)]
    summary: String,
}

pub fn check(game: &Game, arguments: &Arguments, output: &Output) -> Exit {
    let mut report = Report::default();
    // Scenarios that share a pack share its mistakes.
    let mut listed = BTreeSet::new();
    let mut paths: VecDeque<_> = arguments.paths.iter().cloned().collect();
    while let Some(path) = paths.pop_front() {
        let result = if Plan::is_at(game, &path) {
            Plan::check(game, &path)
                .map(|plan| counted(plan.case_count(), "case to play", "cases to play"))
        } else {
            let result = game.check(&path);
            if let Ok(Some(Layer::Pack(pack))) = result.as_ref().map(|it| it.sources.layers.last())
                && path.is_dir()
            {
                paths.extend(pack.scenarios().map(|file| path.join(&file.path)));
            }
            result.map(|scenario| contents(&scenario))
        };
        let summary = match &result {
            Ok(contents) => format!("ok ({contents})"),
            Err(error) => counted(error.mistakes.len(), "mistake", "mistakes"),
        };
        report.checked.push(Checked {
            path: path.display().to_string(),
            ok: result.is_ok(),
            summary,
        });
        for mistake in result.err().into_iter().flat_map(|error| error.mistakes) {
            if listed.insert(mistake.to_string()) {
                output::note(&mistake);
                report.mistakes.push(mistake);
            }
        }
    }
    output.print(&report)?;
    Ok(if report.mistakes.is_empty() { Status::Fine } else { Status::BadInput })
}

fn contents(scenario: &Scenario) -> String {
    let (names, setup) = (scenario.rules.names(), scenario.rules.setup());
    let authored = |names: &[String]| names.iter().filter(|name| !name.starts_with('(')).count();
    let mut parts = vec![
        counted(authored(names.controllers.all()), "controller", "controllers"),
        counted(names.abilities.len(), "ability", "abilities"),
        counted(authored(names.effects.all()), "effect", "effects"),
    ];
    if !scenario.name.is_empty() {
        let units = setup.placements.iter().map(|placement| placement.count as usize).sum();
        parts.push(counted(setup.players.len(), "player", "players"));
        parts.push(counted(units, "unit", "units"));
    }
    let custom = scenario.inputs.custom_classes();
    parts
        .extend(custom.map(|class| format!("and the game must supply the input modifier {class}")));
    parts.join(", ")
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.checked.iter().try_for_each(|checked| {
            writeln!(f, "{}: {}", tercio_genres::printable(&checked.path), checked.summary)
        })
    }
}
