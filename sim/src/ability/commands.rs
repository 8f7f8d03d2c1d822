//! The Commands phase: each command is checked for each of its units, then obeyed or refused.

use smallvec::SmallVec;

use super::Intent;
use crate::movement::Formation;
use crate::rules::{AbilityId, Grant, PlayerId};
use crate::{
    AbilityRef, Command, Entity, Event, Mode, Origin, Refusal, Target, Vec2, World, WorldMut,
};

impl World {
    fn check_unit(&self, player: PlayerId, unit: Entity) -> Result<u32, Refusal> {
        if self.team_of(player).is_none() {
            Err(Refusal::UnknownPlayer)
        } else if !self.is_active(unit) {
            Err(Refusal::NoSuchUnit)
        } else if self.entity_row(unit.index).player != player {
            Err(Refusal::NotOwner)
        } else {
            Ok(unit.index)
        }
    }

    /// The first matching ability that `test` accepts. Of the refusals, the most telling is one
    /// from an ability that at least takes this target.
    pub(super) fn choose<T>(
        &self,
        index: u32,
        wanted: AbilityRef,
        test: impl Fn(Grant) -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        let mut refusal = Refusal::NotGranted;
        for grant in self.grants_matching(index, wanted) {
            match (test(grant), refusal) {
                (Ok(accepted), _) => return Ok(accepted),
                (Err(reason), Refusal::NotGranted | Refusal::WrongTargetType) => refusal = reason,
                (Err(Refusal::WrongTargetType), _) => {}
                (Err(reason), Refusal::InvalidTarget) => refusal = reason,
                _ => {}
            }
        }
        Err(refusal)
    }

    fn running_matches(&self, index: u32, wanted: AbilityRef) -> SmallVec<[AbilityId; 4]> {
        let matching = self.grants_matching(index, wanted).map(|grant| grant.ability);
        matching.filter(|&id| self.running(index, id).is_some()).collect()
    }

    /// A unit's own share of a group's command.
    pub(super) fn in_formation(&self, grant: Grant, intent: Intent, offset: Vec2) -> Intent {
        let map = &self.rules.setup().map;
        match intent.target {
            Target::Point(point)
                if self.rules.ability_def(grant.ability).keeps_formation && map.contains(point) =>
            {
                Intent { target: Target::Point(map.clamp(point + offset)), ..intent }
            }
            _ => intent,
        }
    }
}

impl WorldMut<'_> {
    pub(crate) fn run_command(&mut self, number: u32, command: &Command) {
        let commander = [self.commander(command.player)];
        let units = if command.units.is_empty() { &commander } else { command.units.as_slice() };
        let formation = match command.target {
            Target::Point(point) if units.len() > 1 => {
                let movers =
                    units.iter().filter_map(|&unit| self.check_unit(command.player, unit).ok());
                let movers: Vec<_> = movers.filter(|&index| self.pace_of(index) > 0).collect();
                Formation::of(self, &movers, point)
            }
            _ => None,
        };
        for &unit in units {
            self.refuel();
            let result = self.check_unit(command.player, unit).and_then(|index| {
                let offset =
                    formation.as_ref().map_or(Vec2::ZERO, |group| group.offset_of(self, index));
                self.obey(index, command, offset)
            });
            self.report(command.player, unit, command.ability, result, Origin::Command(number));
        }
    }

    /// Starts an ability, and leaves the queue alone.
    pub(crate) fn activate_for_task(&mut self, index: u32, wanted: AbilityRef, intent: Intent) {
        let entity = self.handle(index);
        if self.is_active(entity) && self.pending.turn.burn_fuel() {
            let frame = self.choose(index, wanted, |grant| self.check(index, grant, intent));
            let result = frame.map(|frame| self.commit(&frame, None));
            self.report(self.entity_row(index).player, entity, wanted, result, Origin::Task);
        }
    }

    pub(super) fn report(
        &mut self,
        player: PlayerId,
        entity: Entity,
        ability: AbilityRef,
        result: Result<(), Refusal>,
        origin: Origin,
    ) {
        if let Err(reason) = result {
            self.events.push(Event::Refused { player, entity, ability, reason, origin });
        }
    }

    fn obey(&mut self, index: u32, command: &Command, offset: Vec2) -> Result<(), Refusal> {
        let wanted = command.ability;
        let intent = Intent { target: command.target, value: command.value.unwrap_or_default() };
        match (command.mode, wanted) {
            (Mode::Now, AbilityRef::Input(input)) => self.press(index, input, intent, offset),
            (Mode::Now, _) => self.order_now(index, wanted, intent, offset),
            (Mode::Queued, AbilityRef::Input(input))
                if self.action_set_for(index, input).is_none() =>
            {
                Err(Refusal::InputInactive)
            }
            (Mode::Queued, _) => self.order_later(index, wanted, intent, offset),
            (Mode::Cancel, _) if intent.value.to_int() > 0 => {
                self.cancel_queued(index, wanted, intent.value.to_int() as usize)
            }
            (Mode::Release, _) => {
                let was_held =
                    self.release_buffered(index, wanted) | self.release_matching(index, wanted);
                was_held.then_some(()).ok_or(Refusal::NotActive)
            }
            (Mode::Cancel, _) => {
                let active = self.running_matches(index, wanted);
                self.cancel_abilities(index, |id| active.contains(&id));
                if active.is_empty() { Err(Refusal::NotActive) } else { Ok(()) }
            }
        }
    }

    /// Lets go of the button of each running ability that matches, and says whether any does.
    pub(super) fn release_matching(&mut self, index: u32, wanted: AbilityRef) -> bool {
        let active = self.running_matches(index, wanted);
        for &ability in &active {
            self.running(index, ability).inspect(|&main| self.release(main));
        }
        !active.is_empty()
    }
}
