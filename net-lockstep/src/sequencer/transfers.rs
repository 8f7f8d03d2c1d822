//! Gets the agreed state from a peer that has it to one that needs it.
//!
//! Joining, catching up and healing are one exchange. The needy peer sends the digests of its
//! pages, and a donor answers with the pages that differ. After a desync the odd peer sends back
//! its own version of them, so that both hold the evidence.

use std::time::Duration;

use super::member::Standing;
use super::{Member, Sequencer};
use crate::wire::pages::{Digests, NoPatch};
use crate::wire::{Download, Mark, Upload};
use crate::{ConnectionId, Reason, Role};

/// After this, one more donor is asked. The first answer counts.
const DONOR_PATIENCE: Duration = Duration::from_secs(2);
/// The host's peer is the first choice, being nearest, unless it is this far behind.
const HOST_LAG_TICKS: u32 = 20;
const MAX_ATTEMPTS: u32 = 4;
const MAX_OWED: usize = 64;

/// A member's request for the state.
pub struct Fetch {
    number: u64,
    digests: Digests,
    /// The very tick that is wanted, for as long as a donor may have it.
    tick: Option<u32>,
    asked: Vec<Asked>,
    next_asking: Duration,
    deadline: Duration,
}

struct Asked {
    donor: ConnectionId,
    tick: u32,
    mark: Mark,
}

impl Member {
    fn fetch(&mut self) -> Option<&mut Fetch> {
        match &mut self.standing {
            Standing::Loading { fetch, .. } => fetch.as_mut(),
            Standing::Playing { .. } => None,
        }
    }
}

impl Sequencer {
    pub(super) fn take_upload(
        &mut self,
        now: Duration,
        id: ConnectionId,
        upload: Upload,
    ) -> Result<(), Reason> {
        let unasked = || Reason::malformed("a transfer that nobody asked for");
        let member = self.members.get_mut(&id).expect("the member that spoke");
        match upload {
            Upload::Fetch(digests) => {
                let Standing::Loading { diverged, attempts, fetch: fetch @ None } =
                    &mut member.standing
                else {
                    return Err(unasked());
                };
                if *attempts == MAX_ATTEMPTS {
                    return Err(Reason::NoState);
                }
                (*attempts, self.fetches) = (*attempts + 1, self.fetches + 1);
                let (number, tick, deadline) =
                    (self.fetches, *diverged, now + 3 * self.plan.timeout);
                *fetch = Some(Fetch {
                    number,
                    digests,
                    tick,
                    asked: Vec::new(),
                    next_asking: now,
                    deadline,
                });
            }
            Upload::Donation { fetch, patch } => {
                let owed =
                    member.owed.iter().position(|&owed| owed == fetch).ok_or_else(unasked)?;
                member.owed.swap_remove(owed);
                self.pass_on(now, id, fetch, patch);
            }
            Upload::Evidence(patch) => {
                let (healer, fetch) = member.healer.take().ok_or_else(unasked)?;
                if let Some(healer) = self.members.get_mut(&healer) {
                    healer.link.transfer(&Download::Evidence { fetch, patch });
                }
            }
        }
        Ok(())
    }

    fn pass_on(
        &mut self,
        now: Duration,
        donor: ConnectionId,
        number: u64,
        patch: Result<Vec<u8>, NoPatch>,
    ) {
        let is_from_host = self.member(donor).is_host();
        for (&id, member) in &mut self.members {
            let Standing::Loading { diverged, fetch: slot, .. } = &mut member.standing else {
                continue;
            };
            let Some(fetch) = slot.as_mut().filter(|fetch| fetch.number == number) else {
                continue;
            };
            match (fetch.asked.iter().find(|asked| asked.donor == donor), patch) {
                (Some(&Asked { tick, mark, .. }), Ok(patch)) => {
                    if *diverged == Some(tick) {
                        member.healer = Some((donor, number));
                    }
                    *slot = None;
                    member.link.transfer(&Download::State { tick, mark, patch });
                }
                // A guest could say so just to keep a rival out.
                (_, Err(NoPatch::TooLarge)) if is_from_host => {
                    self.dismiss(now, id, Reason::StateTooLarge);
                }
                _ => fetch.next_asking = now,
            }
            return;
        }
    }

    pub(super) fn find_donors(&mut self, now: Duration) {
        for id in
            self.ids(|member| matches!(member.standing, Standing::Loading { fetch: Some(_), .. }))
        {
            let Some(fetch) = self.members.get_mut(&id).and_then(Member::fetch) else { continue };
            if now < fetch.deadline {
                if now >= fetch.next_asking {
                    self.ask_a_donor(now, id);
                }
            } else if self.members.values().any(|member| member.verified().is_some()) {
                self.dismiss(now, id, Reason::NoState);
            } else {
                self.close(now, &Reason::NoState);
            }
        }
    }

    fn ask_a_donor(&mut self, now: Duration, id: ConnectionId) {
        let mut member = self.members.remove(&id).expect("a member that fetches");
        let first_tick = member.first_tick;
        let fetch = member.fetch().expect("a member that fetches");
        let offer = |(&donor, member): (&ConnectionId, &Member)| {
            let verified = member.verified().filter(|_| member.owed.len() < MAX_OWED)?;
            let tick = fetch.tick.unwrap_or(verified);
            let is_new = fetch.asked.iter().all(|asked| asked.donor != donor);
            let mark = self
                .ledger
                .mark(tick)
                .filter(|_| is_new && (first_tick..=verified).contains(&tick))?;
            let is_near = member.is_host() && verified + HOST_LAG_TICKS >= self.ledger.agreed();
            Some(((is_near, member.role != Role::Spectator, verified), Asked { donor, tick, mark }))
        };
        match self.members.iter().filter_map(offer).max_by_key(|(rank, _)| *rank) {
            Some((_, asked @ Asked { donor, tick, mark })) => {
                let (number, digests, is_desync) =
                    (fetch.number, fetch.digests.clone(), fetch.tick.is_some());
                let donor = self.member(donor);
                donor.owed.push(number);
                donor.link.transfer(&Download::Donate {
                    fetch: number,
                    tick,
                    mark,
                    digests,
                    is_desync,
                });
                fetch.asked.push(asked);
                fetch.next_asking = now + DONOR_PATIENCE;
            }
            // Nobody has that tick any more. A later one heals as well, without the evidence.
            None if fetch.tick.is_some() && now >= fetch.next_asking + DONOR_PATIENCE => {
                self.fetches += 1;
                (fetch.number, fetch.tick) = (self.fetches, None);
                fetch.asked.clear();
            }
            None => {}
        }
        self.members.insert(id, member);
    }
}
