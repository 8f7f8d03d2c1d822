//! Gets the agreed state, gives it to others, and keeps both sides of a desync.

use tercio_replay::limits::MAX_STATE_BYTES;
use tercio_replay::{Bundle, SavedState};
use tercio_sim::Snapshot;

use super::{Peer, Replica};
use crate::wire::pages::{self, Digests, NoPatch, Patched};
use crate::wire::{Mark, Up, Upload, Urgency};
use crate::{Notice, Reason};

/// How many desyncs are kept for their other side to come, and how many for the game to take.
const KEPT_DESYNCS: usize = 4;

/// A state has been asked for.
pub enum Need {
    /// Any recent one, as a patch to this.
    Recent(Snapshot),
    /// The majority's, at the tick of this one.
    Majority(Box<SavedState>),
}

/// The majority's side of a desync.
pub struct Donated {
    fetch: u64,
    here: SavedState,
}

impl Need {
    pub fn is_desync(&self) -> bool {
        matches!(self, Self::Majority(_))
    }

    fn base(&self) -> &Snapshot {
        match self {
            Self::Recent(state) => state,
            Self::Majority(here) => &here.state,
        }
    }
}

impl Peer {
    pub(super) fn follow_from(&mut self, tick: u32, mark: Mark) {
        let replica = self.replica();
        replica.follow_from(tick);
        if replica.tick == tick && Mark::of(&mut replica.sim) == mark {
            replica.settle(tick);
            self.report_loaded();
        } else {
            self.fetch(None);
        }
    }

    /// Stops playing, and asks for the state: that of the tick at which it diverged, if it did.
    pub(super) fn fetch(&mut self, diverged: Option<u32>) {
        let replica = self.replica();
        let odd = diverged.and_then(|tick| {
            let before = tick.checked_sub(1).and_then(|before| replica.remembered(before));
            Some(replica.saved(tick, replica.remembered(tick)?, before))
        });
        let need = odd
            .map_or_else(|| Need::Recent(replica.sim.snapshot()), |it| Need::Majority(it.into()));
        self.ask_for(need);
    }

    pub(super) fn take_state(&mut self, tick: u32, mark: Mark, patch: &[u8]) -> Result<(), Reason> {
        let need = self.connection.need.take();
        let need = need.ok_or_else(|| Reason::malformed("a state that was not asked for"))?;
        let replica = self.replica();
        let (reached, could_follow) = (replica.tick, replica.can_follow(tick));
        let patched = pages::apply(need.base(), patch, MAX_STATE_BYTES).ok();
        let agreed = patched.filter(|it| could_follow && mark.is_of(it.state.hash()));
        // The fault may be the donor's, so it is no reason to give up on the host.
        let Some(Patched { state, pages }) =
            agreed.filter(|it| replica.restore(tick, &it.state).is_ok())
        else {
            self.ask_for(need);
            return Ok(());
        };
        self.recording.restored(&mut self.replica.as_mut().expect("it is welcome").sim);
        self.report_loaded();
        self.notify(Notice::Loaded { tick, pages, bytes: patch.len() });
        if let Need::Majority(here) = need
            && here.tick == tick
        {
            if let Ok(ours) = pages::patch(&here.state, &Digests::of(&state)) {
                self.connection.link.transfer(&Upload::Evidence(ours));
            }
            self.keep(Bundle { here: *here, there: state });
        }
        // The game has seen these ticks' events once already.
        while self.replica().tick < reached && self.next_tick().is_some() {
            self.play(true);
        }
        Ok(())
    }

    pub(super) fn donate(
        &mut self,
        fetch: u64,
        tick: u32,
        mark: Mark,
        digests: &Digests,
        is_desync: bool,
    ) {
        let replica = self.replica();
        let agreed = replica.agreed(tick, mark, is_desync);
        let patch =
            agreed.as_ref().map_or(Err(NoPatch::Unknown), |it| pages::patch(&it.0, digests));
        if let Some((state, before)) = agreed.filter(|_| is_desync) {
            let here = replica.saved(tick, state, before);
            self.connection.donated.truncate(KEPT_DESYNCS - 1);
            self.connection.donated.push_front(Donated { fetch, here });
        }
        self.connection.link.transfer(&Upload::Donation { fetch, patch });
    }

    /// It comes from the odd peer, so a bad one is let go.
    pub(super) fn take_evidence(&mut self, fetch: u64, patch: &[u8]) {
        let donated = &mut self.connection.donated;
        let place = donated.iter().position(|donated| donated.fetch == fetch);
        let Some(Donated { here, .. }) = place.and_then(|place| donated.remove(place)) else {
            return;
        };
        let size: usize = here.state.columns.iter().map(|column| column.bytes.len()).sum();
        if let Ok(Patched { state: there, .. }) =
            pages::apply(&here.state, patch, 2 * size + (1 << 20))
        {
            self.keep(Bundle { here, there });
        }
    }

    fn keep(&mut self, bundle: Bundle) {
        if self.bundles.len() < KEPT_DESYNCS {
            self.bundles.push(bundle);
        }
    }

    fn ask_for(&mut self, need: Need) {
        self.connection.link.transfer(&Upload::Fetch(Digests::of(need.base())));
        self.connection.need = Some(need);
    }

    fn report_loaded(&mut self) {
        let replica = self.replica.as_mut().expect("it is welcome");
        self.recording.start(&replica.scenario, &self.roster, &mut replica.sim);
        self.pacer.restart();
        self.connection.link.say(&Up::Loaded(replica.tick), Urgency::Urgent);
    }

    fn replica(&mut self) -> &mut Replica {
        self.replica.as_mut().expect("it is welcome")
    }
}
