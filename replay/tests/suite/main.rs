//! Replays and desync reports, through the public API.

mod crashes;
mod desyncs;
mod game;
mod mutations;
mod playback;
mod versions;
