//! Sources that are being changed: a number here, the armies there.
//!
//! A change is made to the text and not to compiled rules, so a replay of the changed game holds
//! all that it needs, and so does a job on another machine.

mod arena;
mod numbers;
mod sides;
mod tree;

use std::collections::BTreeSet;
use std::sync::{Arc, OnceLock};

pub(crate) use arena::{Arena, Army};
pub(crate) use numbers::Amount;
use tercio_genres::document::{self, Node};
use tercio_genres::{Game, Layer, LoadError, Scenario, SourceFile, Sources};

/// The lists that a scene adds to those of its parents.
const JOINED: [&str; 4] = ["Players", "Placements", "Regions", "Commands"];

#[derive(Clone)]
pub(crate) struct Draft {
    sources: Arc<Sources>,
    /// In load order. The last begins with the scene, which holds all of the joined lists.
    /// Clones share those that they have not changed.
    files: Vec<Arc<Parsed>>,
    /// In the order that they were made.
    settings: Vec<numbers::Setting>,
    /// The files before the first of those.
    unset: Option<Vec<Arc<Parsed>>>,
    /// Kept until the next change. Reading a plan asks for it many times.
    compiled: OnceLock<Result<Scenario, LoadError>>,
}

#[derive(Clone)]
struct Parsed {
    layer: usize,
    file: usize,
    documents: Vec<Node>,
    is_edited: bool,
}

/// A file of a draft, and a document in it.
type Address = (usize, usize);

impl Draft {
    /// The scenario's sources must end with a scene.
    pub fn new(scenario: Scenario) -> Self {
        let sources = Arc::clone(&scenario.sources);
        let mut files = Vec::new();
        for (layer, content) in sources.layers.iter().enumerate() {
            let (texts, strays): (&[SourceFile], Vec<_>) = match content {
                Layer::Pack(pack) => (&pack.files, pack.scenarios().collect()),
                Layer::Scene(scene) => (std::slice::from_ref(&scene.file), Vec::new()),
            };
            for (file, text) in texts.iter().enumerate().filter(|it| !strays.contains(&it.1)) {
                let documents = document::parse(&text.text);
                files.push(Arc::new(Parsed { layer, file, documents, is_edited: false }));
            }
        }
        let mut draft = Self {
            sources,
            files,
            settings: Vec::new(),
            unset: None,
            compiled: Ok(scenario).into(),
        };
        draft.join_scenes();
        draft
    }

    /// The sources with every change, and with the other files as they were.
    fn sources(&self) -> Sources {
        let mut sources = Sources::clone(&self.sources);
        for parsed in self.files.iter().filter(|parsed| parsed.is_edited) {
            let file = match &mut sources.layers[parsed.layer] {
                Layer::Pack(pack) => &mut pack.files[parsed.file],
                Layer::Scene(scene) => &mut scene.file,
            };
            file.text = tree::to_text(&parsed.documents);
        }
        sources
    }

    pub fn compile(&self, game: &Game) -> Result<Scenario, LoadError> {
        self.compiled.get_or_init(|| game.compile(&self.sources())).clone()
    }

    /// Frees the compiled rules.
    pub fn shelve(&mut self) {
        self.compiled.take();
    }

    pub fn set_max_ticks(&mut self, ticks: u32) {
        *tree::entry(self.scene_mut(), "MaxTicks") = tree::text(ticks);
    }

    /// Gives a player's seat to a bot.
    pub fn seat_bot(&mut self, player: &str, bot: &str) -> Result<(), String> {
        let names = self.scene()["Players"].items().iter().map(|seat| seat["Name"].string());
        let seat = names.clone().position(|name| name == player);
        let seat = seat.ok_or_else(|| document::unknown("player", player, names))?;
        *tree::entry(&mut tree::items(self.scene_mut(), "Players")[seat], "Bot") = tree::text(bot);
        Ok(())
    }

    fn scene_address(&self) -> Address {
        (self.files.len() - 1, 0)
    }

    fn scene(&self) -> &Node {
        self.document(self.scene_address())
    }

    fn scene_mut(&mut self) -> &mut Node {
        self.document_mut(self.scene_address())
    }

    fn document(&self, (file, document): Address) -> &Node {
        &self.files[file].documents[document]
    }

    fn document_mut(&mut self, (file, document): Address) -> &mut Node {
        self.compiled.take();
        let parsed = Arc::make_mut(&mut self.files[file]);
        parsed.is_edited = true;
        &mut parsed.documents[document]
    }

    /// Every document, the ones that replace others first.
    fn documents(&self) -> impl Iterator<Item = (Address, &Node)> {
        self.files.iter().enumerate().rev().flat_map(|(file, parsed)| {
            parsed.documents.iter().enumerate().map(move |(number, node)| ((file, number), node))
        })
    }

    fn find(&self, kind: &str, name: &str) -> Option<Address> {
        let is_it = |node| document::kind(node) == Some(kind) && name_of(node) == Some(name);
        self.documents().find(|&(_, node)| is_it(node)).map(|(address, _)| address)
    }

    /// Moves the parents' lists into the scene, so that there is one place to change them.
    fn join_scenes(&mut self) {
        let (mut lineage, mut seen) = (Vec::new(), BTreeSet::new());
        for (file, parsed) in self.files.iter().enumerate() {
            if let Layer::Scene(scene) = &self.sources.layers[parsed.layer] {
                self.trace((file, 0), &scene.parents, &mut lineage, &mut seen);
            }
        }
        if lineage.len() == 1 {
            return;
        }
        for key in JOINED {
            let mut joined: Vec<Node> = Vec::new();
            for &scene in &lineage {
                for item in std::mem::take(tree::items(self.document_mut(scene), key)) {
                    let is_same =
                        |it: &&mut Node| key == "Players" && name_of(it) == name_of(&item);
                    match joined.iter_mut().find(is_same) {
                        Some(replaced) => *replaced = item,
                        None => joined.push(item),
                    }
                }
            }
            *tree::items(self.scene_mut(), key) = joined;
        }
    }

    fn trace(
        &self,
        scene: Address,
        layers: &[String],
        lineage: &mut Vec<Address>,
        seen: &mut BTreeSet<Address>,
    ) {
        let links = self.document(scene)["Extends"].items().iter().map(Node::string);
        for link in links.filter(|link| !layers.contains(link)) {
            if let Some(parent) = self.find("scene.json", &link).filter(|&it| seen.insert(it)) {
                self.trace(parent, &[], lineage, seen);
            }
        }
        lineage.push(scene);
    }
}

fn name_of(document: &Node) -> Option<&str> {
    document["Name"].text().or(document["OwnerActor"]["ActorID"].text())
}
