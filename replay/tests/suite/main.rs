//! Replays and desync reports, through the public API.

mod crashes;
mod desyncs;
mod game;
mod limits;
mod mutations;
mod playback;
mod versions;
