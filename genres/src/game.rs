//! The way in: a game's native code and built-in content, and what can be loaded with them.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use include_dir::{Dir, include_dir};
use tercio_sim::extension::Plugin;

use crate::action::Action;
use crate::gather::{self, Gathered, Wanted};
use crate::stacks::Stacks;
use crate::{LoadError, Pack, Scenario, Sources, compile};

/// The built-in scenario that plays when none is named.
pub const DEFAULT_SCENARIO: &str = "battle";

static PACKS: Dir = include_dir!("$CARGO_MANIFEST_DIR/packs");
static SCENARIOS: Dir = include_dir!("$CARGO_MANIFEST_DIR/scenarios");

/// Plugins, with the packs and scenarios that are known by name. The default is what ships.
#[derive(Clone)]
pub struct Game {
    pub(crate) plugins: Vec<Arc<dyn Plugin>>,
    pub(crate) packs: BTreeMap<String, Pack>,
    /// Built-in scenarios and their maps, by file name.
    pub(crate) files: BTreeMap<String, String>,
}

impl Default for Game {
    fn default() -> Self {
        let pack = |folder: &Dir| {
            let name = folder.path().to_string_lossy().into_owned();
            let files = texts(folder).filter(|(path, _)| gather::is_data(Path::new(path)));
            (name.clone(), Pack::new(&name, files))
        };
        let packs = PACKS.dirs().map(pack).collect();
        let plugins: Vec<Arc<dyn Plugin>> = vec![Arc::new(Action), Arc::new(Stacks)];
        Self { plugins, packs, files: texts(&SCENARIOS).collect() }
    }
}

impl Game {
    /// Adds native code, which a pack asks for with `Plugins: [name]` in its `pack.yaml`.
    pub fn with_plugin(mut self, plugin: impl Plugin + 'static) -> Self {
        self.plugins.retain(|other| other.name() != plugin.name());
        self.plugins.push(Arc::new(plugin));
        self
    }

    /// Adds or replaces a built-in pack.
    pub fn with_pack(mut self, pack: Pack) -> Self {
        self.packs.insert(pack.name.clone(), pack);
        self
    }

    /// Adds or replaces a built-in scenario. [`DEFAULT_SCENARIO`] names the default one.
    pub fn with_scenario(mut self, name: &str, yaml: &str) -> Self {
        self.files.insert(format!("{name}.yaml"), yaml.to_owned());
        self
    }

    /// The behaviour version of the plugin with this name, if there is one.
    pub fn plugin_version(&self, name: &str) -> Option<u32> {
        self.plugins.iter().find(|it| it.name() == name).map(|it| it.behaviour_version())
    }

    /// The built-in packs' names, sorted.
    pub fn pack_names(&self) -> impl Iterator<Item = &str> {
        self.packs.keys().map(String::as_str)
    }

    /// The built-in scenarios' names, sorted.
    pub fn scenario_names(&self) -> impl Iterator<Item = &str> {
        self.files.keys().filter_map(|file| file.strip_suffix(".yaml"))
    }

    /// Loads a scenario from a path, or by its built-in name.
    pub fn load(&self, scenario: impl AsRef<Path>) -> Result<Scenario, LoadError> {
        self.finish(gather::from_path(self, scenario.as_ref(), Wanted::Scenario)?)
    }

    /// Loads a scenario from text. It can name built-in packs and scenarios, and no files.
    pub fn load_str(&self, yaml: &str) -> Result<Scenario, LoadError> {
        self.finish(gather::from_text(self, yaml)?)
    }

    /// Loads a pack or a scenario, from a path or by its built-in name. A pack gives a scenario
    /// with no players and no units.
    pub fn check(&self, pack_or_scenario: impl AsRef<Path>) -> Result<Scenario, LoadError> {
        self.finish(gather::from_path(self, pack_or_scenario.as_ref(), Wanted::Either)?)
    }

    /// Reads a scenario and all that it names, without compiling them.
    pub fn gather(&self, scenario: impl AsRef<Path>) -> Result<Sources, LoadError> {
        Ok(gather::from_path(self, scenario.as_ref(), Wanted::Scenario)?.sources)
    }

    /// Compiles sources with this game's plugins. It reads no file and no built-in pack.
    pub fn compile(&self, sources: &Sources) -> Result<Scenario, LoadError> {
        self.finish(Gathered { file_names: sources.file_names(), sources: sources.clone() })
    }

    fn finish(&self, gathered: Gathered) -> Result<Scenario, LoadError> {
        compile::scenario(&self.plugins, Arc::new(gathered.sources), gathered.file_names)
    }
}

/// The text files in and below an embedded folder, by their paths within it.
fn texts(root: &Dir<'_>) -> impl Iterator<Item = (String, String)> {
    let (mut folders, mut texts) = (vec![root], Vec::new());
    while let Some(folder) = folders.pop() {
        folders.extend(folder.dirs());
        texts.extend(folder.files().filter_map(|file| {
            Some((gather::path_within(root.path(), file.path()), file.contents_utf8()?.to_owned()))
        }));
    }
    texts.into_iter()
}
