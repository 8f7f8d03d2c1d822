//! The way in: a game's native code and built-in content, and what can be loaded with them.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use include_dir::{Dir, include_dir};
use tercio_sim::extension::Plugin;
use tercio_sim::rules::PlayerId;

use crate::action::Action;
use crate::bot::BotMaker;
use crate::bot::skirmish::{STYLES, SkirmishBot};
use crate::gather::{self, Gathered, Wanted};
use crate::mistake::Log;
use crate::stacks::Stacks;
use crate::{Bot, BotSeat, Layer, LoadError, Pack, Scenario, Sources, UnknownBot, compile};

/// The built-in scenario that plays when none is named.
pub const DEFAULT_SCENARIO: &str = "duel";

static PACKS: Dir = include_dir!("$CARGO_MANIFEST_DIR/packs");
static SCENARIOS: Dir = include_dir!("$CARGO_MANIFEST_DIR/scenarios");

/// Plugins and bots, with the packs and scenarios that are known by name. The default is what ships.
#[derive(Clone)]
pub struct Game {
    pub(crate) plugins: Vec<Arc<dyn Plugin>>,
    bots: BTreeMap<String, BotMaker>,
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
        let game =
            Self { plugins, bots: BTreeMap::new(), packs, files: texts(&SCENARIOS).collect() };
        STYLES.iter().fold(game, |game, style| {
            game.with_bot(style.name, move |seat| SkirmishBot::new(style, seat))
        })
    }
}

impl Game {
    /// Adds native code, which a pack asks for with `Plugins: [name]` in its `pack.yaml`.
    pub fn with_plugin(mut self, plugin: impl Plugin + 'static) -> Self {
        self.plugins.retain(|other| other.name() != plugin.name());
        self.plugins.push(Arc::new(plugin));
        self
    }

    /// Adds or replaces a bot, which a scenario seats with `Bot: name`.
    pub fn with_bot<B: Bot + 'static>(
        mut self,
        name: &str,
        make: impl Fn(BotSeat<'_>) -> B + Send + Sync + 'static,
    ) -> Self {
        self.bots.insert(name.to_owned(), Arc::new(move |seat| Box::new(make(seat))));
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

    /// A new bot for one seat of a match.
    pub fn bot(
        &self,
        name: &str,
        scenario: &Scenario,
        player: PlayerId,
        seed: u64,
    ) -> Result<Box<dyn Bot>, UnknownBot> {
        let unknown = || UnknownBot(Log::default().unknown("bot", name, self.bot_names()));
        Ok(self.bots.get(name).ok_or_else(unknown)?(BotSeat { scenario, player, seed }))
    }

    /// The bots' names, sorted.
    pub fn bot_names(&self) -> impl Iterator<Item = &str> + Clone {
        self.bots.keys().map(String::as_str)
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

    /// Like [`Self::gather`], for a built-in scenario, whatever files there are of that name.
    pub fn gather_built_in(&self, name: &str) -> Result<Sources, LoadError> {
        Ok(gather::built_in(self, name)?.sources)
    }

    /// Reads one pack, from a folder or by its built-in name, without the packs that it names.
    pub fn read_pack(&self, pack: impl AsRef<Path>) -> Result<Pack, LoadError> {
        match gather::from_path(self, pack.as_ref(), Wanted::Either)?.sources.layers.pop() {
            Some(Layer::Pack(pack)) => Ok(pack),
            _ => Err(LoadError::in_file(pack.as_ref().to_string_lossy(), "this is not a pack")),
        }
    }

    /// Compiles sources with this game's plugins. It reads no file and no built-in pack, and needs
    /// none of the bots that they name.
    pub fn compile(&self, sources: &Sources) -> Result<Scenario, LoadError> {
        compile::scenario(&self.plugins, None, Arc::new(sources.clone()), sources.file_names())
    }

    fn finish(&self, gathered: Gathered) -> Result<Scenario, LoadError> {
        let bots: Vec<&str> = self.bot_names().collect();
        compile::scenario(
            &self.plugins,
            Some(&bots),
            Arc::new(gathered.sources),
            gathered.file_names,
        )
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
