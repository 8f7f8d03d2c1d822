//! Reads a plan file, and goes on after a mistake to find the others.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use tercio_genres::document::{self, NULL, Node};
use tercio_genres::view::decimal;
use tercio_genres::{Game, Layer, LoadError, Mistake, Pack, Sources};

use super::baseline::Substitute;
use super::matchup::Settings;
use super::schema::{MAX_CASES, NOUN, PLAN};
use super::{Options, Plan, Trial};
use crate::costs::Pricing;
use crate::draft::{Amount, Draft};
use crate::store::Store;

/// Later cases are compiled a second time, when their turn comes.
const KEPT_COMPILED: usize = 64;

/// Why a plan is read.
#[derive(Clone, Copy)]
pub(super) enum Purpose<'a> {
    Main,
    Baseline,
    /// As a baseline, with this pack in place of the one that is most like it.
    BaselineWith(&'a Pack),
}

pub(super) struct Reader<'a> {
    pub game: &'a Game,
    pub options: &'a Options,
    pub path: &'a Path,
    pub plan: Plan,
    pub pricing: Pricing,
    pub substitute: Option<Substitute<'a>>,
    /// A bare scenario, or the plan's `Packs` under an empty scene.
    own: Sources,
    pub is_bare: bool,
    pub is_baseline: bool,
    /// By the `Scenario` that names it; `None` if it has mistakes.
    drafts: BTreeMap<Option<String>, Option<Draft>>,
    /// Every controller and attribute of any case, to check `Costs` and `Resources` against.
    pub known_names: [Vec<String>; 2],
    mistakes: Vec<Mistake>,
}

impl<'a> Reader<'a> {
    pub fn read(
        game: &'a Game,
        path: &'a Path,
        options: &'a Options,
        purpose: Purpose<'a>,
    ) -> Result<Self, LoadError> {
        let mut own = game.gather(path)?;
        let Some(Layer::Scene(scene)) = own.layers.last_mut() else {
            unreachable!("gathered sources end with their scene");
        };
        let is_bare = !document::is_plan(&document::parse(&scene.file.text));
        let mut root = NULL.clone();
        if is_bare {
            game.load(path)?;
        } else {
            root = document::check(&path.to_string_lossy(), &scene.file.text, PLAN, NOUN)?;
            scene.file.text = "Name: Arena".into();
        }
        let stem = || path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let amounts = |key| {
            let entries = root[key].entries();
            entries
                .filter_map(|(name, _, it)| Some((name.to_owned(), it.number()?.to_millionths())))
                .collect()
        };
        let plan = Plan {
            game: game.clone(),
            name: root["Name"].text().map_or_else(stem, str::to_owned),
            confidence: 0.95,
            trials: Vec::new(),
            tunings: Vec::new(),
            altered: Vec::new(),
            matrix: Vec::new(),
            sweeps: Vec::new(),
            baseline: None,
            saved_baseline: Store::default(),
        };
        let mut reader = Self {
            game,
            options,
            path,
            plan,
            pricing: Pricing { stated: amounts("Costs"), worth: amounts("Resources") },
            substitute: if let Purpose::BaselineWith(pack) = purpose {
                Some(Substitute::new(pack))
            } else {
                None
            },
            own,
            is_bare,
            is_baseline: !matches!(purpose, Purpose::Main),
            drafts: BTreeMap::new(),
            known_names: Default::default(),
            mistakes: Vec::new(),
        };
        reader.root(&root);
        Ok(reader)
    }

    /// The plan, unless it has mistakes.
    pub fn checked(self) -> Result<Plan, LoadError> {
        let Self { plan, mut mistakes, .. } = self;
        mistakes.sort_by_key(|it| (it.file.clone(), it.line, it.column));
        if mistakes.is_empty() { Ok(plan) } else { Err(LoadError { mistakes }) }
    }

    fn root(&mut self, root: &Node) {
        if let Some(confidence) = self.rate(&root["Confidence"]) {
            self.plan.confidence = confidence;
            if !(0.5..=0.9999).contains(&confidence) {
                self.error(&root["Confidence"], "`Confidence` is from 50% to 99.99%");
            }
        }
        let is_given = |key: &&str| !root[*key].is_null();
        let is_own_matchup =
            !is_given(&"Matrix") || ["Armies", "Bots", "Sweeps", "Tune"].iter().any(is_given);
        if !is_given(&"Matchups") && is_own_matchup {
            self.matchup(Settings { own: root, plan: &NULL });
        }
        for own in root["Matchups"].items() {
            self.matchup(Settings { own, plan: root });
        }
        if let Some(own) = root["Matrix"].given() {
            self.matrix(Settings { own, plan: root });
        }
        let known = std::mem::take(&mut self.known_names);
        for ((key, kind), known) in
            [("Costs", "controller"), ("Resources", "attribute")].iter().zip(known)
        {
            for (name, node, _) in root[*key].entries() {
                if !known.is_empty() && !known.iter().any(|it| it == name) {
                    self.error(node, document::unknown(kind, name, &known));
                }
            }
        }
    }

    /// Whether there is room for so many more cases.
    pub fn has_room(&mut self, count: usize, node: &Node) -> Option<()> {
        if self.plan.case_count().saturating_add(count) > MAX_CASES {
            return self
                .fail(node, format!("a plan has at most {MAX_CASES} matchups, cells and points"));
        }
        Some(())
    }

    pub fn add(&mut self, mut trial: Trial, node: &Node) {
        let name = trial.case.name();
        if self.plan.trials.iter().any(|other| other.case.name() == name) {
            return self
                .error(node, format!("`{name}` is in the plan twice; give each its own `Name`"));
        }
        if self.plan.trials.len() >= KEPT_COMPILED {
            trial.case = Arc::new(trial.case.shelved(self.game));
        }
        trial.id = format!("m{}", self.plan.trials.len());
        self.plan.trials.push(trial);
    }

    /// The sources that a `Scenario` names, with the plan's packs; if it is absent, just those.
    pub fn draft(&mut self, scenario: &Node) -> Option<Draft> {
        let name = scenario.text().map(str::to_owned);
        if !self.drafts.contains_key(&name) {
            let draft = self.load_draft(scenario).map_err(|error| self.absorb(error, scenario));
            self.drafts.insert(name.clone(), draft.ok());
        }
        self.drafts[&name].clone()
    }

    fn load_draft(&mut self, scenario: &Node) -> Result<Draft, LoadError> {
        let (mut sources, mut path) = (self.own.clone(), None);
        if let Some(name) = scenario.text() {
            let beside = self.path.with_file_name("").join(name.replace('\\', "/"));
            let is_built_in = !beside.is_file() && self.game.scenario_names().any(|it| it == name);
            sources = match is_built_in {
                true => self.game.gather_built_in(name)?,
                false => self.game.gather(path.insert(beside))?,
            };
            let is_new = |it: &&Layer| matches!(it, Layer::Pack(_)) && !sources.layers.contains(it);
            let added: Vec<_> = self.own.layers.iter().filter(is_new).cloned().collect();
            let scene = sources.layers.len() - 1;
            sources.layers.splice(scene..scene, added);
        }
        if let Some(substitute) = &mut self.substitute {
            substitute.apply(&mut sources);
        }
        // Loading from the disk gives the same mistakes, with paths that an editor can open.
        let better = |error| path.and_then(|path| self.game.load(path).err()).unwrap_or(error);
        self.game.compile(&sources).map(Draft::new).map_err(better)
    }

    /// Keeps mistakes in other files. One that has no line is put where the plan names the file.
    fn absorb(&mut self, error: LoadError, naming: &Node) {
        for mistake in error.mistakes {
            if mistake.line == 0 && !naming.is_null() {
                self.error(naming, format!("{}: {}", mistake.file, mistake.message));
            } else if !self.mistakes.contains(&mistake) {
                self.mistakes.push(mistake);
            }
        }
    }

    pub fn error(&mut self, node: &Node, message: impl Into<String>) {
        let (file, message) = (self.path.to_string_lossy().into_owned(), message.into());
        let mistake = Mistake { file, line: node.at.line, column: node.at.column, message };
        if !self.mistakes.contains(&mistake) {
            self.mistakes.push(mistake);
        }
    }

    pub fn fail<T>(&mut self, node: &Node, message: impl Into<String>) -> Option<T> {
        self.error(node, message);
        None
    }

    /// Puts a result's complaint at a node.
    pub fn at<T>(&mut self, node: &Node, result: Result<T, String>) -> Option<T> {
        result.map_err(|message| self.error(node, message)).ok()
    }

    pub fn amount(&mut self, node: &Node) -> Option<Amount> {
        self.at(node, node.text()?.parse())
    }

    /// A share, written as `0.45` or as `45%`.
    pub fn rate(&mut self, node: &Node) -> Option<f64> {
        let rate = self.amount(node)?.of(1.0);
        if !(0.0..=1.0).contains(&rate) {
            return self.fail(node, "a rate is from 0 to 1, or from 0% to 100%");
        }
        Some(rate)
    }
}

pub(super) fn number(node: &Node) -> Option<f64> {
    node.number().map(decimal)
}
