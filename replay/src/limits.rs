//! What a reader refuses, and so a writer too. Replays come from strangers.

use tercio_genres::limits::MAX_SOURCE_BYTES;

/// The most bytes that a file's sources, names and metadata unpack to, with each number and length
/// at its full width.
pub const MAX_HEADER_BYTES: usize = MAX_SOURCE_BYTES + (16 << 20);
/// The most bytes of packed commands in one block, and so in one tick.
pub const MAX_COMMAND_BYTES: usize = 32 << 20;
/// The most ticks in one block.
pub const MAX_BLOCK_TICKS: u32 = 4096;
/// The last tick of any replay. The simulation's clock stops there.
pub const MAX_TICK: u32 = tercio_sim::LAST_TICK;
/// The most bytes in one state.
pub const MAX_STATE_BYTES: usize = 512 << 20;
/// The most fields in all of a state's columns.
pub const MAX_FIELDS: usize = 1 << 16;
/// The most differences that one report lists.
pub const MAX_DIFFERENCES: usize = 10_000;
