//! What either side refuses. Both may be talking to a stranger.

use std::time::Duration;

/// The most seats in a match.
pub const MAX_PLAYERS: usize = 16;
/// The most spectators in a match.
pub const MAX_SPECTATORS: usize = 32;
/// The most connections that have yet to show a ticket. The oldest makes way for a new one.
/// Every ticket's holder can be among them at once.
pub const MAX_STRANGERS: usize = 64;
/// The most bytes in a [`Packet::Datagram`](crate::Packet::Datagram).
pub const MAX_DATAGRAM_BYTES: usize = 1100;
/// The most units in one order.
pub const MAX_ORDER_UNITS: usize = 16_384;
/// What an order weighs, besides one for each of its units.
pub const ORDER_WEIGHT: usize = 64;
/// The weight of one player's orders that enters ticks in a second. The rest waits its turn.
pub const WEIGHT_PER_SECOND: usize = 40_000;
/// The weight of one player's orders that may be waiting.
pub const MAX_WAITING_WEIGHT: usize = 65_536;
/// The most packets that one connection sends in a second, averaged over four.
pub const PACKETS_PER_SECOND: usize = 1000;
/// The most bytes in a compressed state, or in compressed sources.
pub const MAX_TRANSFER_BYTES: usize = 64 << 20;
/// How often one ticket's holder is healed. The next desync drops them.
pub const MAX_HEALS: u32 = 3;
/// How often one player may pause.
pub const MAX_PAUSES: u32 = 10;
/// A peer that is further behind than this is sent a newer state.
pub const MAX_LAG: Duration = Duration::from_secs(30);
/// Equal delay slows nobody to more than this, however slow the slowest player is.
pub const MAX_EQUAL_DELAY: Duration = Duration::from_millis(300);

/// The longest [`Plan::timeout`](crate::Plan::timeout).
pub const MAX_TIMEOUT: Duration = Duration::from_secs(3600);
/// The longest [`Plan::grace`](crate::Plan::grace).
pub const MAX_GRACE: Duration = Duration::from_secs(86_400);
/// Each join may cost a donor a snapshot, so one ticket gets one this often, after a burst.
pub const JOIN_INTERVAL: Duration = Duration::from_secs(5);
/// The most notices that wait for a game. One that takes none loses the oldest.
pub const MAX_NOTICES: usize = 1024;

/// [`MAX_LAG`] in ticks.
pub(crate) fn max_lag_ticks(tick_rate: u32) -> u32 {
    (MAX_LAG.as_secs() as u32 * tick_rate).max(256)
}
