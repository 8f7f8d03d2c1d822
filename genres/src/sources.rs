//! All the text that a match is made from.

use serde::{Deserialize, Serialize};

use crate::mistake::brief;
use crate::{document, library};

/// A scenario with everything that it names, built-in packs included. It holds no absolute path,
/// and compiles to the same rules wherever and whenever it is read.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sources {
    /// In load order: `core` first, parents before their children, and the scenario last. A later
    /// layer's definitions replace an earlier one's.
    pub layers: Vec<Layer>,
}

/// One part of some [`Sources`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Layer {
    /// Definitions.
    Pack(Pack),
    /// A scenario or one of its parents.
    Scene(SceneFile),
}

/// A folder of definitions.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pack {
    /// Its built-in name, or its folder's name.
    pub name: String,
    /// Its YAML and JSON files, sorted by path.
    pub files: Vec<SourceFile>,
}

/// A file whose first document is a scene, and whose others are definitions.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SceneFile {
    /// The file.
    pub file: SourceFile,
    /// The entries of its `Extends` that are earlier layers. Others name scenes in packs.
    pub parents: Vec<String>,
    /// What its `Map.File` names.
    pub map: Option<SourceFile>,
}

/// A text file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SourceFile {
    /// Its path within its pack, with `/` between folders; outside a pack, its bare name.
    pub path: String,
    /// Its content.
    pub text: String,
}

impl Sources {
    /// Adds definitions that replace any others of the same names.
    pub fn with_definitions(mut self, name: &str, yaml: &str) -> Self {
        self.layers.push(Layer::Pack(Pack::new(name, [("definitions.yaml", yaml)])));
        self
    }

    /// Every file, in layer order.
    pub fn files(&self) -> impl Iterator<Item = &SourceFile> {
        self.layers.iter().flat_map(Layer::files)
    }

    /// How messages name each of [`Self::files`] where the disk is not known.
    pub(crate) fn file_names(&self) -> Vec<String> {
        self.layers.iter().flat_map(Layer::file_names).collect()
    }
}

impl Layer {
    pub(crate) fn files(&self) -> impl Iterator<Item = &SourceFile> {
        match self {
            Self::Pack(pack) => pack.files.iter().chain(&None),
            Self::Scene(scene) => std::slice::from_ref(&scene.file).iter().chain(&scene.map),
        }
    }

    pub(crate) fn file_names(&self) -> impl Iterator<Item = String> {
        self.files().map(move |file| match self {
            Self::Pack(pack) => format!("{}/{}", brief(&pack.name), file.path),
            Self::Scene(_) => file.path.clone(),
        })
    }
}

impl Pack {
    /// From `(path, text)` pairs, such as `("units.yaml", include_str!("units.yaml"))`.
    pub fn new<P: Into<String>, T: Into<String>>(
        name: &str,
        files: impl IntoIterator<Item = (P, T)>,
    ) -> Self {
        let file = |(path, text): (P, T)| SourceFile { path: path.into(), text: text.into() };
        let mut files: Vec<_> = files.into_iter().map(file).collect();
        files.sort_by(|a, b| a.path.cmp(&b.path));
        Self { name: name.to_owned(), files }
    }

    /// The scenarios and balance plans that are kept in its folder. They are no part of the pack.
    pub fn scenarios(&self) -> impl Iterator<Item = &SourceFile> {
        self.files.iter().filter(|file| library::is_stray(file, &document::parse(&file.text)))
    }
}

impl SourceFile {
    /// Whether it describes the pack that it is in.
    pub(crate) fn is_manifest(&self) -> bool {
        matches!(self.path.to_ascii_lowercase().as_str(), "pack.yaml" | "pack.yml" | "pack.json")
    }
}
