//! What the loader refuses. Sources come from replays and peers too, so all work is bounded.

/// The most bytes in a scenario with its packs and map.
pub const MAX_SOURCE_BYTES: usize = 64 << 20;
/// The most files in a scenario with its packs, and the most entries in a pack's folder.
pub const MAX_FILES: usize = 50_000;
/// The most YAML values in all files, with aliases expanded. Long text counts once per 64 bytes.
pub const MAX_VALUES: usize = 2_000_000;
/// How deep YAML values and expressions nest.
pub const MAX_DEPTH: usize = 64;
/// How deep tasks nest, and how long a chain of `Extends`, `Dependencies` or `Packs` is.
pub const MAX_CHAIN: usize = 32;
/// The most bytes in a name or a tag.
pub const MAX_NAME_BYTES: usize = 200;
/// The most bytes in an expression.
pub const MAX_EXPRESSION_BYTES: usize = 2000;
/// The most tasks in an ability, with its task lists inlined.
pub const MAX_TASKS: usize = 4096;
/// The most tasks, terms and list entries that all definitions expand to.
pub const MAX_EXPANSION: usize = 2_000_000;
/// The most units that a scenario's commands address, added up.
pub const MAX_COMMANDED_UNITS: usize = 1 << 24;
/// The most effects and passive abilities that placed units start with, added up.
pub const MAX_STARTING_BURDEN: u64 = 1 << 24;
/// The most mistakes that one load lists.
pub const MAX_MISTAKES: usize = 1000;
