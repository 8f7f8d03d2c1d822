//! Whether an ability may start, and paying for it when it does.
//!
//! Invariant: every check comes before any change, so a refusal leaves no trace.

use smallvec::SmallVec;

use super::receipts::STARTING;
use crate::effect::Delivery;
use crate::rules::{
    AbilityDef, AbilityId, AttributeId, Comparison, Cond, Grant, Id, Num, Query, Slot, TargetType,
};
use crate::world::state::{Coroutine, NO_PLAYER};
use crate::world::{Frame, Scope, Write};
use crate::{Entity, Event, Fx, Refusal, Target, Vec2, World, WorldMut};

/// What a command asks of one unit.
#[derive(Clone, Copy, Default)]
pub(crate) struct Intent {
    pub target: Target,
    pub value: Fx,
}

impl Scope<'_> {
    /// The entity aimed at, if the query would find it; with none, the query's nearest result.
    pub(crate) fn acquire(&self, query: &Query, aimed: Entity) -> Result<Entity, Refusal> {
        if aimed.is_none() {
            return Some(self.nearest(query))
                .filter(|found| !found.is_none())
                .ok_or(Refusal::NoTarget);
        }
        match self.world.is_active(aimed).then(|| self.would_find(query, aimed)) {
            Some((true, true)) => Ok(aimed),
            Some((false, true)) => Err(Refusal::OutOfRange),
            _ => Err(Refusal::InvalidTarget),
        }
    }

    /// The shape of a condition that fails tells why.
    pub(super) fn require(&self, condition: &Cond) -> Result<(), Refusal> {
        Err(match condition {
            _ if self.holds(condition) => return Ok(()),
            Cond::CanPlace(..) => Refusal::NoRoom,
            Cond::Compare(Comparison::Less, sides) => match sides[0] {
                Num::EffectStacks(_, effect) => Refusal::AtLimit(effect),
                _ => Refusal::ConditionFailed,
            },
            _ => Refusal::ConditionFailed,
        })
    }

    /// What an ability costs: each write, and the index of the entity that pays it.
    pub(super) fn price(&self, ability: AbilityId) -> SmallVec<[(u32, Write); 4]> {
        let (world, mut price) = (self.world, SmallVec::new());
        let Some(cost) = world.rules.ability_def(ability).cost else { return price };
        let (effect, source) = (world.rules.effect(cost), self.frame.source);
        let on_owner = Frame { target: source, ..*self.frame };
        let captures: SmallVec<[Fx; 4]> = self
            .with(&on_owner, |scope| effect.captures.iter().map(|num| scope.number(num)).collect());
        let mut writes = SmallVec::new();
        self.with(&Frame { captures: &captures, ..on_owner }, |scope| {
            scope.writes_of(effect, &mut writes)
        });
        price.extend(
            writes.into_iter().map(|write| (world.payer(source.index, write.attribute), write)),
        );
        price
    }
}

impl World {
    /// The main coroutine of an ability that the entity is running.
    #[inline]
    pub(crate) fn running(&self, index: u32, ability: AbilityId) -> Option<u32> {
        let first = if self.rules.ability_def(ability).passive {
            self.state.coroutines.lists.first(index)
        } else {
            self.first_stirring(index, 0)
        };
        self.state.coroutines.find_from(first, |row| row.ability == ability && row.race == 0)
    }

    /// The whole check. Gives the frame that the ability would start with.
    pub(super) fn check(
        &self,
        index: u32,
        grant: Grant,
        intent: Intent,
    ) -> Result<Frame<'static>, Refusal> {
        self.check_unless_paid(index, grant, intent, false)
    }

    pub(super) fn check_unless_paid(
        &self,
        index: u32,
        grant: Grant,
        intent: Intent,
        is_paid: bool,
    ) -> Result<Frame<'static>, Refusal> {
        self.check_tags(index, grant.ability)?;
        let mut frame = self.aimed_frame(index, grant, intent)?;
        if !is_paid {
            self.check_cost(&frame)?;
        }
        self.check_condition(&frame)?;
        let def = self.rules.ability_def(grant.ability);
        if let Some(range) = def.max_range.filter(|_| intent.target != Target::None) {
            let is_near = |position: Vec2| (frame.point - position).is_within(range);
            if !self.position(frame.source).is_some_and(is_near) {
                return Err(Refusal::OutOfRange);
            }
        }
        if let Some((query, effect)) = &self.rules.ability(grant.ability).acquires
            && (!frame.target.is_none() || self.rules.effect(*effect).def.area.is_none())
        {
            frame.target = self.scope(&frame).acquire(query, frame.target)?;
        }
        Ok(frame)
    }

    /// The checks on what the entity has and is doing.
    pub(super) fn check_tags(&self, index: u32, id: AbilityId) -> Result<(), Refusal> {
        let rules = &*self.rules;
        let (def, tags) = (rules.ability_def(id), &rules.ability(id).tags);
        for (_, running) in self.state.coroutines.of(index).filter(|(_, row)| row.race == 0) {
            let restarts = || {
                running.stage() != Coroutine::ENDING
                    && !def.passive
                    && tags.has_any(&def.cancels_abilities)
            };
            if running.ability == id && !restarts() {
                return Err(Refusal::AlreadyActive);
            }
            if running.owns_tags()
                && tags.has_any(&rules.ability_def(running.ability).blocks_abilities)
            {
                return Err(Refusal::BlockedByAbility(running.ability));
            }
        }
        self.check_own_tags(index, id)
    }

    /// The checks on what the entity has, whatever it is doing.
    pub(super) fn check_own_tags(&self, index: u32, id: AbilityId) -> Result<(), Refusal> {
        let (rules, def) = (&*self.rules, self.rules.ability_def(id));
        let frame = self.frame_of(index);
        let has = |tag| self.scope(&frame).has_tag(frame.source, tag);
        let ability = rules.ability(id);
        if let Some(&tag) = ability.required_tags.iter().find(|&&tag| !has(tag)) {
            return Err(Refusal::MissingTag(tag));
        }
        let commander_has = |tag| self.has_tag(self.commander(frame.player), tag);
        if let Some(&tag) = def.commander_tags.iter().find(|&&tag| !commander_has(tag)) {
            return Err(Refusal::MissingTag(tag));
        }
        if let Some(&tag) = ability.blocked_tags.iter().find(|&&tag| has(tag)) {
            return Err(Refusal::BlockedByTag(tag));
        }
        let cooldown_tags =
            def.cooldown.iter().flat_map(|&effect| &rules.effect(effect).def.granted_tags);
        if cooldown_tags.copied().any(has) { Err(Refusal::Cooldown) } else { Ok(()) }
    }

    pub(super) fn check_cost(&self, frame: &Frame) -> Result<(), Refusal> {
        let price = self.scope(frame).price(frame.ability);
        for &(payer, Write { attribute, .. }) in &price {
            // Clamping first would make everything affordable.
            let before = self.state.bases[attribute.index()].get(payer);
            let writes = price.iter().filter(|(_, write)| write.attribute == attribute);
            let after = writes.fold(before, |base, (_, write)| write.applied_to(base));
            let limits = &self.rules.definitions().attributes[attribute.index()];
            let floor = self.limit(payer, limits.min).unwrap_or(Fx::ZERO);
            if after < before && after < floor {
                return Err(Refusal::CannotAfford(attribute));
            }
        }
        Ok(())
    }

    pub(super) fn check_condition(&self, frame: &Frame) -> Result<(), Refusal> {
        let condition = self.rules.ability_def(frame.ability).condition.as_ref();
        condition.map_or(Ok(()), |condition| self.scope(frame).require(condition))
    }

    /// Checks the kind of target and its filter, and puts it in a frame.
    pub(super) fn aimed_frame(
        &self,
        index: u32,
        grant: Grant,
        intent: Intent,
    ) -> Result<Frame<'static>, Refusal> {
        let AbilityDef { target_type, target_filter, .. } = self.rules.ability_def(grant.ability);
        let own = self.idle_frame(index, grant);
        let (target, point) = match (intent.target, target_type) {
            (Target::None, TargetType::Any | TargetType::None) => (Entity::NONE, own.point),
            (Target::None, _) | (_, TargetType::None) | (Target::Point(_), TargetType::Entity) => {
                return Err(Refusal::WrongTargetType);
            }
            (Target::Point(point), _) if self.rules.setup().map.contains(point) => {
                (Entity::NONE, point)
            }
            (Target::Entity(entity), _) => {
                let asker = self.asker(own.source);
                let seen = self
                    .position(entity)
                    .filter(|_| self.is_active(entity) && self.is_seen(asker, entity.index));
                let point = match seen {
                    Some(_) => seen.filter(|_| self.passes(target_filter, asker, entity.index)),
                    None => self.recall(asker, entity, target_filter),
                };
                let kept = if *target_type == TargetType::Point { Entity::NONE } else { entity };
                (kept, point.ok_or(Refusal::InvalidTarget)?)
            }
            _ => return Err(Refusal::InvalidTarget),
        };
        Ok(Frame { target, point, value: intent.value, ..own })
    }

    /// The frame of an ability that is aimed at nothing.
    pub(super) fn idle_frame(&self, index: u32, grant: Grant) -> Frame<'static> {
        let point = self.state.positions.get(index);
        Frame { point, ability: grant.ability, level: grant.level, ..self.frame_of(index) }
    }

    fn payer(&self, index: u32, attribute: AttributeId) -> u32 {
        let player = self.entity_row(index).player;
        let commander = u32::from(player.0);
        let is_commanders = self.rules.definitions().attributes[attribute.index()].commander_pays
            || !self.has_attribute(index, attribute);
        let can_pay = player != NO_PLAYER && self.has_attribute(commander, attribute);
        if is_commanders && can_pay { commander } else { index }
    }
}

impl WorldMut<'_> {
    /// Starts an ability that has passed its checks. With a ticket, it has been paid for.
    pub(super) fn commit(&mut self, frame: &Frame, ticket: Option<u32>) {
        let (rules, id, entity) = (self.rules, frame.ability, frame.source);
        let (def, ability, index) = (rules.ability_def(id), rules.ability(id), entity.index);
        if def.cost.is_some() && ticket.is_none() {
            self.pay(frame, STARTING);
        }
        let ticket = ticket.unwrap_or(STARTING);
        if let Some(cooldown) = def.cooldown {
            self.send(frame, cooldown, entity, Delivery::default());
        }
        if !def.cancels_abilities.is_empty() || !def.owned_tags.is_empty() {
            self.cancel_abilities(index, |other| {
                rules.ability(other).tags.has_any(&def.cancels_abilities)
                    || ability.owned.has_any(&rules.ability_def(other).interrupted_by_tags)
            });
            // The clean-up of what it cancelled may have started it already.
            if self.running(index, id).is_some() {
                return self.settle_receipts(index, id, ticket, true);
            }
        }
        self.redeem_ticket(index, id, ticket);
        let main = self.add_coroutine(frame, ability.program.start, 0);
        self.set_slot(main, Slot::TARGET, frame.target.to_bits());
        self.set_point(main, Slot::POINT, frame.point);
        self.set_slot(main, Slot::VALUE, frame.value.to_bits() as u64);
        // Cleared now and not at the end, so that a death dirties no page of variables.
        (Slot::FIRST_FREE.0..ability.slots as u8)
            .for_each(|slot| self.set_slot(main, Slot(slot), 0));
        self.events.push(Event::AbilityStarted { entity, ability: id });
        self.add_tags(index, &ability.owned);
    }
}
