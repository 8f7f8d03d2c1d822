//! What members say.
//!
//! Invariant: a command's player is its connection's. Only the host's peer may name another, and
//! then only a bot's.

use std::time::Duration;

use tercio_sim::rules::PlayerId;
use tercio_sim::{AbilityRef, Command, Target};

use super::Sequencer;
use crate::limits::MAX_TRANSFER_BYTES;
use crate::wire::Up;
use crate::{ConnectionId, Event, Occupant, Packet, Presence, Reason, Request};

/// The largest order, and the digests of the largest state, are within this.
const MAX_MESSAGE_BYTES: usize = 512 << 10;

impl Sequencer {
    pub(super) fn hear_member(
        &mut self,
        now: Duration,
        id: ConnectionId,
        packet: Packet,
    ) -> Result<(), Reason> {
        let member = self.member(id);
        let is_asked = !member.owed.is_empty() || member.healer.is_some();
        let is_free = member.is_host() || is_asked && matches!(packet, Packet::Stream(_));
        if !is_free && !member.packets.spend(now, 1) {
            return Err(Reason::Flooding);
        }
        member.link.receive(now, packet)?;
        // A message may end its own connection.
        while let Some(member) = self.members.get_mut(&id) {
            let is_asked = !member.owed.is_empty() || member.healer.is_some();
            let limit = if is_asked { MAX_TRANSFER_BYTES } else { MAX_MESSAGE_BYTES };
            if let Some(upload) = member.link.next_transfer(limit)? {
                self.take_upload(now, id, upload)?;
                continue;
            }
            match member.link.next_said(MAX_MESSAGE_BYTES)? {
                Some(Up::Order(packed)) => self.take_order(now, id, &packed)?,
                Some(Up::Played(mark)) => self.take_report(now, id, mark)?,
                Some(Up::Loaded(tick)) => self.take_loaded(id, tick)?,
                Some(Up::Request(request)) => self.take_request(now, id, request)?,
                None => break,
            }
        }
        Ok(())
    }

    fn take_order(&mut self, now: Duration, id: ConnectionId, packed: &[u8]) -> Result<(), Reason> {
        let member = self.members.get_mut(&id).expect("the member that spoke");
        let mut command = member.orders_in.unpack(&mut &*packed)?;
        if !(member.is_host() && self.roster.is_bot(command.player)) {
            let seat = member.role.player();
            command.player = seat.ok_or_else(|| Reason::malformed("an order without a seat"))?;
        }
        if self.roster.is_in(command.player) { member.hold(now, command) } else { Ok(()) }
    }

    fn take_request(
        &mut self,
        now: Duration,
        id: ConnectionId,
        request: Request,
    ) -> Result<(), Reason> {
        let member = self.members.get_mut(&id).expect("the member that spoke");
        let player =
            member.role.player().filter(|&it| self.roster.has_started && self.roster.is_in(it));
        let is_paused = self.roster.paused_by.is_some();
        if player.is_some() && matches!(request, Request::Surrender | Request::Leave) {
            self.forced.extend(member.release_all());
        }
        match (request, player) {
            (Request::Leave, _) if member.is_host() => self.shut_down(now),
            (Request::Leave, _) => return Err(Reason::Left),
            (Request::Surrender, Some(player)) => self.put_out(player, Event::Surrendered(player)),
            (Request::Pause, Some(player)) if !is_paused && self.roster.may_pause(player) => {
                self.announce(Event::Paused(player));
            }
            (Request::Resume, Some(player)) if is_paused => self.announce(Event::Resumed(player)),
            _ => {}
        }
        Ok(())
    }

    /// What giving up does is the pack's to say, through the commander's `Ability.Surrender`. When
    /// the last person has, the next tick is the last.
    pub(super) fn put_out(&mut self, player: PlayerId, event: Event) {
        self.announce(event);
        if let Ok(tag) = self.plan.scenario.rules.names().tags.id("Ability.Surrender") {
            self.forced.push(Command::new(player, [], AbilityRef::Tag(tag), Target::None));
        }
        let mut people =
            self.roster.seats.iter().filter(|it| !matches!(it.occupant, Occupant::Bot(_)));
        if people.all(|seat| seat.presence == Presence::Out) {
            self.plan.last_tick = self.plan.last_tick.min(self.ledger.issued() + 1);
        }
    }
}
