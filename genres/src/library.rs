//! The documents of some sources, checked for shape and filed by kind and name.

use std::collections::BTreeMap;

use crate::limits::{MAX_FILES, MAX_SOURCE_BYTES, MAX_VALUES};
use crate::mistake::{At, Log, brief};
use crate::schema::{self, KINDS, Kind, Mentions, Validator};
use crate::yaml::{self, NULL, Node};
use crate::{Layer, LoadError, SceneFile, SourceFile, Sources, document, gather};

/// One file's documents.
pub(crate) struct Parsed {
    at: At,
    documents: Vec<Node>,
}

/// Parses each of the sources' files, in order. An unreadable one has no entry.
pub(crate) fn parse(
    sources: &Sources,
    file_names: Vec<String>,
    log: &mut Log,
) -> Result<Vec<Option<Parsed>>, LoadError> {
    let Some(last) = file_names.last() else {
        return Err(LoadError::in_file("sources", "there are no files"));
    };
    if sources.files().map(|file| file.text.len()).sum::<usize>() > MAX_SOURCE_BYTES {
        return Err(LoadError::in_file(last, gather::too_large()));
    } else if file_names.len().max(sources.layers.len()) > MAX_FILES {
        return Err(LoadError::in_file(last, format!("there are more than {MAX_FILES} files")));
    }
    let (mut parsed, mut names, mut values) = (Vec::new(), file_names.into_iter(), 0);
    for layer in &sources.layers {
        for ((number, file), name) in layer.files().enumerate().zip(&mut names) {
            let at = log.add_file(name);
            let documents = match layer {
                Layer::Scene(_) if number > 0 => Some(Vec::new()),
                _ => yaml::parse(&file.text, at, &mut values, log),
            };
            if values > MAX_VALUES {
                return Err(log.failure());
            }
            parsed.push(documents.map(|documents| Parsed { at, documents }));
        }
    }
    Ok(parsed)
}

/// A document, or a part of one, with the layer that it is in.
#[derive(Clone, Copy)]
pub(crate) struct Entry<'a> {
    pub node: &'a Node,
    pub layer: usize,
}

/// The scene that heads a scenario file.
pub(crate) struct Scene<'a> {
    pub node: &'a Node,
    pub file: &'a SceneFile,
    /// Stands for its map file.
    pub map_at: At,
}

#[derive(Default)]
pub(crate) struct Library<'a> {
    named: [BTreeMap<&'a str, Entry<'a>>; KINDS.len()],
    /// Input mappings, by action set and platform. A pack can have several of each.
    pub mappings: BTreeMap<(&'a str, &'a str), Vec<Entry<'a>>>,
    pub constants: BTreeMap<&'a str, Entry<'a>>,
    settings: BTreeMap<&'a str, Entry<'a>>,
    /// Parents first.
    pub scenes: Vec<Scene<'a>>,
    pub plugins: Vec<&'a Node>,
    pub mentions: Mentions<'a>,
    /// Whether a document could not be filed, so that names would seem unknown that are not.
    pub has_gaps: bool,
}

impl<'a> Library<'a> {
    pub fn new(sources: &'a Sources, parsed: &'a [Option<Parsed>], log: &mut Log) -> Self {
        let mut library = Self { has_gaps: parsed.iter().any(Option::is_none), ..Self::default() };
        let mut parsed = parsed.iter();
        for (layer, source) in sources.layers.iter().enumerate() {
            let files = source.files().zip(&mut parsed).enumerate();
            for (number, file, parsed) in files.filter_map(|(n, (f, p))| Some((n, f, p.as_ref()?)))
            {
                match source {
                    Layer::Scene(_) if number > 0 => {}
                    Layer::Scene(scene) => library.add_scene(scene, parsed, layer, log),
                    Layer::Pack(_) if is_stray(file, &parsed.documents) => {}
                    // A failed export would otherwise leave an earlier pack's definitions in force.
                    Layer::Pack(_) if !file.is_manifest() && file.text.trim().is_empty() => {
                        log.error(parsed.at, "this file is empty");
                    }
                    Layer::Pack(_) => {
                        let assumed = file.is_manifest().then_some(Kind::Manifest);
                        for node in &parsed.documents {
                            library.add(Entry { node, layer }, assumed, log);
                        }
                    }
                }
            }
        }
        library
    }

    /// The definitions of one kind, sorted by name.
    pub fn all(&self, kind: Kind) -> &BTreeMap<&'a str, Entry<'a>> {
        &self.named[kind as usize]
    }

    pub fn get(&self, kind: Kind, name: &str) -> Option<&'a Node> {
        self.all(kind).get(name).map(|entry| entry.node)
    }

    /// The value that the last settings document with this key gave it.
    pub fn setting(&self, key: &str) -> Entry<'a> {
        self.settings.get(key).copied().unwrap_or(Entry { node: &NULL, layer: 0 })
    }

    fn add_scene(&mut self, file: &'a SceneFile, parsed: &'a Parsed, layer: usize, log: &mut Log) {
        match parsed.documents.split_first() {
            Some((node, definitions)) if is_scene(node) => {
                self.validate(node, Kind::Scene, log);
                let map_at = At { file: parsed.at.file + 1, ..parsed.at };
                self.scenes.push(Scene { node, file, map_at });
                definitions.iter().for_each(|node| self.add(Entry { node, layer }, None, log));
            }
            first => {
                let at = first.map_or(parsed.at, |(node, _)| node.at);
                log.error(
                    at,
                    "a scenario file must begin with a scene: Name, Packs, Placements...",
                );
                self.has_gaps = true;
            }
        }
    }

    fn add(&mut self, entry: Entry<'a>, assumed: Option<Kind>, log: &mut Log) {
        let node = entry.node;
        let Some(kind) = Kind::of(node).or(assumed) else {
            let known = KINDS.iter().map(|kind| kind.1);
            let message = match schema::schema_file(node) {
                Some(file) => log.unknown("kind of document", file, known),
                None => "this document needs a `$schema`, such as gameplay_effect.json".into(),
            };
            log.error(node.at, message);
            self.has_gaps = true;
            return;
        };
        self.validate(node, kind, log);
        match kind {
            Kind::Tags | Kind::Manifest => {}
            Kind::Settings => {
                for (name, _, node) in node["Constants"].entries() {
                    file(&mut self.constants, name, Entry { node, ..entry }, "constant", log);
                }
                let is_setting = |key| !matches!(key, "$schema" | "Constants" | "Metadata");
                for (name, _, node) in node.entries().filter(|entry| is_setting(entry.0)) {
                    file(&mut self.settings, name, Entry { node, ..entry }, "setting", log);
                }
            }
            Kind::InputMapping => {
                let [set, platform] =
                    ["ActionSet", "Platform"].map(|key| node[key].text().unwrap_or(""));
                let mappings = self.mappings.entry((set, platform)).or_default();
                if mappings.last().is_some_and(|last| last.layer != entry.layer) {
                    mappings.clear();
                }
                mappings.push(entry);
            }
            _ => {
                let name = if kind == Kind::Controller {
                    &node["OwnerActor"]["ActorID"]
                } else {
                    &node["Name"]
                };
                match name.text() {
                    Some(name) => {
                        file(&mut self.named[kind as usize], name, entry, kind.noun(), log)
                    }
                    None => self.has_gaps = true,
                }
            }
        }
    }

    fn validate(&mut self, node: &'a Node, kind: Kind, log: &mut Log) {
        Validator::new(log, &mut self.mentions).document(node, kind.record(), kind.noun());
        if matches!(kind, Kind::Scene | Kind::Manifest) {
            self.plugins.extend(node["Plugins"].items());
        }
    }
}

/// A later layer replaces an earlier one's definition; a second in one layer is a mistake.
fn file<'a>(
    shelf: &mut BTreeMap<&'a str, Entry<'a>>,
    name: &'a str,
    entry: Entry<'a>,
    noun: &str,
    log: &mut Log,
) {
    if let Some(first) = shelf.insert(name, entry).filter(|first| first.layer == entry.layer) {
        let (name, first) = (brief(name), log.place(first.node.at));
        log.error(entry.node.at, format!("the {noun} `{name}` is already defined at {first}"));
    }
}

fn is_scene(node: &Node) -> bool {
    node["$schema"].is_null() || Kind::of(node) == Some(Kind::Scene)
}

/// Whether a file in a pack's folder is a scenario or a plan, and so no part of the pack.
pub(crate) fn is_stray(file: &SourceFile, documents: &[Node]) -> bool {
    !file.is_manifest() && (is_scenario(documents) || document::is_plan(documents))
}

fn is_scenario(documents: &[Node]) -> bool {
    documents.first().is_some_and(|node| {
        let extends_plainly =
            node["$schema"].is_null() && !node["Extends"].is_null() && node["OwnerActor"].is_null();
        is_scene(node) && (!node["Packs"].is_null() || extends_plainly)
    })
}
