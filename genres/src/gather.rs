//! Follows a scenario's `Extends`, `Packs` and `Map.File` to collect its [`Sources`].
//!
//! This is the only module that touches the disk. It reports what it cannot find or read, and
//! leaves the content of files to the compiler.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use hashbrown::HashSet;
use walkdir::WalkDir;

use crate::limits::{MAX_CHAIN, MAX_FILES, MAX_SOURCE_BYTES};
use crate::mistake::{At, Log, brief};
use crate::schema::Kind;
use crate::yaml::{self, NULL, Node};
use crate::{Game, Layer, LoadError, Pack, SceneFile, SourceFile, Sources};

pub(crate) struct Gathered {
    pub sources: Sources,
    /// How messages name each of the sources' files.
    pub file_names: Vec<String>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Wanted {
    Scenario,
    Either,
}

pub(crate) fn from_path(game: &Game, path: &Path, wanted: Wanted) -> Result<Gathered, LoadError> {
    let mut gatherer = Gatherer::new(game);
    let name = path.to_string_lossy();
    let at = gatherer.log.add_file(name.to_string());
    let built_in = format!("{name}.yaml");
    if path.exists() && !path.is_dir() {
        gatherer.file(path, wanted, at);
    } else if wanted == Wanted::Either && path.is_dir() {
        gatherer.pack(Origin::Disk(path.into()), at);
    } else if game.files.contains_key(&built_in) {
        gatherer.scene(Origin::BuiltIn(built_in), at);
    } else if wanted == Wanted::Either && game.packs.contains_key(&*name) {
        gatherer.pack(Origin::BuiltIn(name.into()), at);
    } else if path.is_dir() || game.packs.contains_key(&*name) {
        gatherer.log.error(at, "this is a pack or a folder; name a scenario file");
    } else {
        let packs = game.pack_names().filter(|_| wanted == Wanted::Either);
        let known: Vec<_> = game.scenario_names().chain(packs).collect();
        let (list, hint) = (known.join(", "), gatherer.log.hint(&name, &known));
        gatherer.log.error(at, format!("no such file, and not built in ({list}){hint}"));
    }
    gatherer.finish()
}

pub(crate) fn built_in(game: &Game, name: &str) -> Result<Gathered, LoadError> {
    let mut gatherer = Gatherer::new(game);
    let at = gatherer.log.add_file(name.into());
    gatherer.scene(Origin::BuiltIn(format!("{name}.yaml")), at);
    gatherer.finish()
}

pub(crate) fn from_text(game: &Game, text: &str) -> Result<Gathered, LoadError> {
    let mut gatherer = Gatherer::new(game);
    let file = SourceFile { path: "scenario".into(), text: text.into() };
    gatherer.add_scene(&Origin::BuiltIn(file.path.clone()), file);
    gatherer.finish()
}

/// Whether a file in a pack's folder is part of the pack.
pub(crate) fn is_data(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    ["yaml", "yml", "json"].iter().any(|known| extension.eq_ignore_ascii_case(known))
}

/// The same text on every platform.
pub(crate) fn path_within(folder: &Path, path: &Path) -> String {
    let parts = path.strip_prefix(folder).unwrap_or(path).iter().map(|part| part.to_string_lossy());
    parts.collect::<Vec<_>>().join("/")
}

/// Where a pack or a file comes from. What is built in can name only what is built in.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Origin {
    BuiltIn(String),
    Disk(PathBuf),
}

impl Origin {
    /// What `name` means in a file from here. Windows users write `\`.
    fn beside(&self, name: &str) -> Self {
        match self {
            Self::BuiltIn(_) => Self::BuiltIn(name.into()),
            Self::Disk(file) => Self::Disk(file.with_file_name("").join(name.replace('\\', "/"))),
        }
    }

    fn canonical(&self) -> Self {
        match self {
            Self::Disk(path) => Self::Disk(path.canonicalize().unwrap_or_else(|_| path.clone())),
            built_in => built_in.clone(),
        }
    }

    fn shown(&self) -> String {
        match self {
            Self::BuiltIn(name) => name.clone(),
            Self::Disk(path) => path.display().to_string(),
        }
    }
}

struct Gatherer<'a> {
    game: &'a Game,
    found: Gathered,
    log: Log,
    seen: HashSet<Origin>,
    /// The packs and scenes that are waiting for what they name.
    open: Vec<Origin>,
    bytes: usize,
    values: usize,
}

impl<'a> Gatherer<'a> {
    fn new(game: &'a Game) -> Self {
        let found = Gathered { sources: Sources::default(), file_names: Vec::new() };
        let (mut log, seen, open) = (Log::default(), HashSet::new(), Vec::new());
        let at = log.add_file("core".into());
        let mut gatherer = Self { game, found, log, seen, open, bytes: 0, values: 0 };
        gatherer.pack(Origin::BuiltIn("core".into()), at);
        gatherer
    }

    fn finish(self) -> Result<Gathered, LoadError> {
        self.log.verdict().map(|()| self.found)
    }

    /// A file named on the command line: a scenario, or definitions.
    fn file(&mut self, path: &Path, wanted: Wanted, at: At) {
        let origin = Origin::Disk(path.into());
        let Some(file) = self.read(&origin, at) else { return };
        if wanted == Wanted::Either {
            let head = self.head(&file, origin.shown());
            if file.is_manifest() {
                return self.pack(Origin::Disk(path.with_file_name(".")), at);
            } else if Kind::of(&head).is_some_and(|kind| kind != Kind::Scene) {
                let pack = Pack { name: file.path.clone(), files: vec![file] };
                return self.add(Layer::Pack(pack), vec![origin.shown()]);
            }
        }
        self.once(&origin, at, |this| this.add_scene(&origin, file));
    }

    fn scene(&mut self, origin: Origin, at: At) {
        self.once(&origin, at, |this| {
            if let Some(file) = this.read(&origin, at) {
                this.add_scene(&origin, file);
            }
        });
    }

    fn add_scene(&mut self, origin: &Origin, file: SourceFile) {
        let mut file_names = vec![origin.shown()];
        let scene = self.head(&file, origin.shown());
        let mut parents = Vec::new();
        for parent in scene["Extends"].items() {
            let name = parent.string();
            if is_data(Path::new(&name)) {
                self.scene(origin.beside(&name), parent.at);
            } else if self.game.scenario_names().any(|known| known == name) {
                self.scene(Origin::BuiltIn(format!("{name}.yaml")), parent.at);
            } else {
                continue;
            }
            parents.push(name);
        }
        self.packs_of(&scene, origin);
        let named = &scene["Map"]["File"];
        let map = named.text().map(|name| origin.beside(name)).and_then(|map| {
            file_names.push(map.shown());
            self.read(&map, named.at)
        });
        self.add(Layer::Scene(SceneFile { file, parents, map }), file_names);
    }

    fn packs_of(&mut self, document: &Node, origin: &Origin) {
        for entry in document["Packs"].items() {
            let Some(name) = entry.text() else { continue };
            match origin.beside(name) {
                Origin::Disk(path) if path.is_dir() => self.pack(Origin::Disk(path), entry.at),
                _ if self.game.packs.contains_key(name) => {
                    self.pack(Origin::BuiltIn(name.into()), entry.at);
                }
                missing => {
                    let hint = self.log.hint(name, self.game.pack_names());
                    let (name, folder) = (brief(name), missing.shown());
                    let cause =
                        format!("not built in, and there is no folder `{}`", brief(&folder));
                    self.log.error(entry.at, format!("unknown pack `{name}`: {cause}{hint}"));
                }
            }
        }
    }

    fn pack(&mut self, origin: Origin, at: At) {
        self.once(&origin, at, |this| {
            let pack = match &origin {
                Origin::BuiltIn(name) => this.game.packs[name].clone(),
                Origin::Disk(folder) => this.read_folder(folder, at),
            };
            let place = |file: &SourceFile| match &origin {
                Origin::BuiltIn(name) => Origin::BuiltIn(format!("{name}/{}", file.path)),
                Origin::Disk(folder) => Origin::Disk(folder.join(&file.path)),
            };
            for manifest in pack.files.iter().filter(|file| file.is_manifest()) {
                let document = this.head(manifest, place(manifest).shown());
                this.packs_of(&document, &place(manifest));
            }
            let file_names = pack.files.iter().map(|file| place(file).shown()).collect();
            this.add(Layer::Pack(pack), file_names);
        });
    }

    /// Gathers something unless it is here already.
    fn once(&mut self, origin: &Origin, at: At, gather: impl FnOnce(&mut Self)) {
        let key = origin.canonical();
        if self.open.contains(&key) {
            self.log.error(at, format!("`{}` includes itself", origin.shown()));
        } else if self.open.len() >= MAX_CHAIN {
            self.log.error(at, format!("packs and scenes include more than {MAX_CHAIN} deep"));
        } else if self.seen.insert(key.clone()) {
            self.open.push(key);
            gather(self);
            self.open.pop();
        }
    }

    fn add(&mut self, layer: Layer, file_names: Vec<String>) {
        self.found.sources.layers.push(layer);
        self.found.file_names.extend(file_names);
    }

    /// A file's first document; null if it has a mistake that the compiler will report.
    fn head(&mut self, file: &SourceFile, shown: String) -> Node {
        let at = self.log.add_file(shown);
        let mut values = self.values;
        let documents = yaml::parse(&file.text, at, &mut values, &mut Log::default());
        // The first file can be looked at twice, and must count once.
        if !self.open.is_empty() {
            self.values = values;
        }
        documents.into_iter().flatten().next().unwrap_or_else(|| NULL.clone())
    }

    fn read_folder(&mut self, folder: &Path, at: At) -> Pack {
        let is_hidden = |name: &std::ffi::OsStr| name.as_encoded_bytes().starts_with(b".");
        let walk = WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter();
        let walk = walk.filter_entry(|entry| entry.depth() == 0 || !is_hidden(entry.file_name()));
        let mut files = Vec::new();
        for (count, entry) in walk.enumerate() {
            match entry {
                _ if count > MAX_FILES => {
                    self.log.error(at, format!("the folder has more than {MAX_FILES} entries"));
                    break;
                }
                Ok(entry) if entry.file_type().is_file() && is_data(entry.path()) => {
                    let origin = Origin::Disk(entry.path().into());
                    let at = self.log.add_file(origin.shown());
                    let Some(file) = self.read(&origin, at) else { continue };
                    files.push((path_within(folder, entry.path()), file.text));
                }
                Ok(_) => {}
                // An editor's lock file is a hidden link to nowhere.
                Err(error) if error.path().and_then(Path::file_name).is_some_and(is_hidden) => {}
                Err(error) => self.log.error(at, error.to_string()),
            }
        }
        if files.is_empty() && self.log.verdict().is_ok() {
            self.log.error(at, format!("`{}` has no .yaml, .yml or .json file", folder.display()));
        }
        Pack::new(&bare_name(&folder.canonicalize().unwrap_or_default()), files)
    }

    fn read(&mut self, origin: &Origin, at: At) -> Option<SourceFile> {
        let text = match origin {
            Origin::Disk(path) => self.read_text(path).map_err(|error| error.to_string()),
            Origin::BuiltIn(name) => self.game.files.get(name).cloned().ok_or_else(|| {
                "it is not built in, and only a scenario on disk can name a file".to_owned()
            }),
        };
        let shown = origin.shown();
        let subject = if at.line == 0 { "it".into() } else { format!("`{}`", brief(&shown)) };
        let text =
            text.map_err(|cause| self.log.error(at, format!("cannot read {subject}: {cause}")));
        Some(SourceFile { path: bare_name(Path::new(&shown)), text: text.ok()? })
    }

    fn read_text(&mut self, path: &Path) -> io::Result<String> {
        let room = MAX_SOURCE_BYTES.saturating_sub(self.bytes);
        let mut bytes = Vec::new();
        self.bytes += File::open(path)?.take(room as u64 + 1).read_to_end(&mut bytes)?;
        if bytes.len() > room {
            return Err(io::Error::other(too_large()));
        }
        String::from_utf8(bytes).map_err(|error| {
            let sound = &error.as_bytes()[..error.utf8_error().valid_up_to()];
            let line = sound.split(|&byte| byte == b'\n').count();
            io::Error::other(format!("line {line} is not UTF-8; save the file as UTF-8"))
        })
    }
}

pub(crate) fn too_large() -> String {
    format!("a scenario with its packs and map is at most {} MiB", MAX_SOURCE_BYTES >> 20)
}

fn bare_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}
