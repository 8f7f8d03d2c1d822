//! What only a network match has.

use std::ffi::c_char;
use std::mem::MaybeUninit;
use std::time::Duration;

use tercio_net::limits::MAX_NOTICES;
use tercio_net::{Notice, Reason, Request, Status};

use crate::borrow::give;
use crate::error::{Outcome, bad_argument};
use crate::handle::{Lent, Seat, Source, with};
use crate::{TercioMatch, TercioResult};

/// What a network peer is doing.
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TercioStatus {
    /// It is waiting to be admitted.
    Connecting = 0,
    /// It is waiting for the state of a match in progress.
    Loading,
    /// Some seats are not filled yet.
    Waiting,
    /// All is well.
    Playing,
    /// A player has paused.
    Paused,
    /// The next tick is long overdue.
    Stalled,
    /// It is playing fast, to reach the others.
    CatchingUp,
    /// It diverged, and is waiting for the majority's state.
    Healing,
    /// The match was played to its end, and this peer has the agreed state.
    Finished,
    /// Its part ended in another way, which the text tells.
    Ended,
}

/// What a player may ask for besides orders.
#[repr(u32)]
pub enum TercioRequest {
    /// Stops the ticks.
    Pause = 0,
    /// Ends anybody's pause.
    Resume,
    /// Gives up, and watches on.
    Surrender,
    /// Gives up, and goes. Step on until the match is over.
    Leave,
}

/// A host's tickets, one a line: one for each open seat in order, then the spectators'.
#[unsafe(no_mangle)]
pub extern "C" fn tercio_tickets(
    game: Option<&mut TercioMatch>,
    tickets: Option<&mut MaybeUninit<*const c_char>>,
) -> TercioResult {
    with_seat(game, |seat, lent| {
        let lines: Vec<_> =
            seat.session.tickets().iter().map(|(_, ticket)| ticket.to_string()).collect();
        give(tickets, lent.ticket.renewed().keep(&lines.join("\n")))
    })
}

/// What the peer is doing, as a code and as a phrase for people.
#[unsafe(no_mangle)]
pub extern "C" fn tercio_status(
    game: Option<&mut TercioMatch>,
    status: Option<&mut MaybeUninit<TercioStatus>>,
    text: Option<&mut MaybeUninit<*const c_char>>,
) -> TercioResult {
    with_seat(game, |seat, lent| {
        give(text, lent.status.renewed().keep(&seat.session.status().to_string()))?;
        give(
            status,
            match seat.session.status() {
                Status::Connecting => TercioStatus::Connecting,
                Status::Loading => TercioStatus::Loading,
                Status::Waiting => TercioStatus::Waiting,
                Status::Playing => TercioStatus::Playing,
                Status::Paused => TercioStatus::Paused,
                Status::Stalled => TercioStatus::Stalled,
                Status::CatchingUp => TercioStatus::CatchingUp,
                Status::Healing => TercioStatus::Healing,
                Status::Ended(Reason::Finished) => TercioStatus::Finished,
                Status::Ended(_) => TercioStatus::Ended,
            },
        )
    })
}

/// The oldest news that has not been taken, such as who joined or paused; null if there is none.
#[unsafe(no_mangle)]
pub extern "C" fn tercio_notice(
    game: Option<&mut TercioMatch>,
    text: Option<&mut MaybeUninit<*const c_char>>,
) -> TercioResult {
    with_seat(game, |seat, lent| {
        give(
            text,
            seat.notices.pop_front().map_or(std::ptr::null(), |it| lent.notice.renewed().keep(&it)),
        )
    })
}

/// Asks for a `TercioRequest`, which takes effect after the same tick on every peer.
#[unsafe(no_mangle)]
pub extern "C" fn tercio_request(game: Option<&mut TercioMatch>, request: u32) -> TercioResult {
    with_seat(game, |seat, _| {
        let requests = [Request::Pause, Request::Resume, Request::Surrender, Request::Leave];
        let request = requests
            .get(request as usize)
            .ok_or_else(|| bad_argument("`request` is no TercioRequest"))?;
        seat.session.request(*request);
        Ok(())
    })
}

/// For a loop that draws nothing: sleeps until there is a reason to step, or for this long.
#[unsafe(no_mangle)]
pub extern "C" fn tercio_wait(game: Option<&mut TercioMatch>, milliseconds: u32) -> TercioResult {
    with_seat(game, |seat, _| {
        seat.session.wait(Duration::from_millis(milliseconds.into()));
        Ok(())
    })
}

fn with_seat(
    game: Option<&mut TercioMatch>,
    body: impl FnOnce(&mut Seat, &mut Lent) -> Outcome,
) -> TercioResult {
    with(game, |game| match &mut game.source {
        Source::Network(seat) => body(seat, &mut game.lent),
        _ => Err(TercioResult::Unsupported.because("it is not a network match")),
    })
}

impl Seat {
    /// Tells whether a tick was played, and whether the state jumped.
    pub fn poll(&mut self) -> (bool, bool) {
        let (has_played, mut has_jumped) = (self.session.poll(), false);
        while let Some(notice) = self.session.next_notice() {
            has_jumped |= matches!(notice, Notice::Loaded { .. });
            self.notices.drain(..self.notices.len().saturating_sub(MAX_NOTICES - 1));
            self.notices.push_back(self.session.describe(&notice));
        }
        (has_played, has_jumped)
    }
}
