//! Evaluates expressions. It never writes: a roll is kept aside until its caller commits it.

use std::cell::Cell;

use smallvec::SmallVec;

use super::state::{NO_ABILITY, NO_PLAYER};
use super::{Asker, World, WorldMut};
use crate::ability::Earlier;
use crate::extension::Calculation;
use crate::rules::tag::TagMask;
use crate::rules::{AbilityId, AttributeId, Binary, Id, Matrix, Num, Place};
use crate::rules::{PlayerId, Slot, TagId, Who};
use crate::store::NO_ROW;
use crate::{Entity, Fx, Pcg32, Vec2};

/// What the names in an expression stand for.
#[derive(Clone, Copy)]
pub(crate) struct Frame<'a> {
    pub source: Entity,
    /// The source's player, which an effect remembers for longer than the source lasts.
    pub player: PlayerId,
    /// The main coroutine whose variables are read; with `NO_ROW`, the next three are.
    pub coroutine: u32,
    pub target: Entity,
    pub point: Vec2,
    pub value: Fx,
    /// The entity that a search is trying.
    pub candidate: Entity,
    pub ability: AbilityId,
    pub level: u8,
    pub stacks: u16,
    /// The index of the entity whose stream rolls are drawn from.
    pub roller: u32,
    pub captures: &'a [Fx],
    pub locals: &'a [Fx],
    pub set_by_caller: &'a [(TagId, Fx)],
}

pub(crate) struct Scope<'a> {
    pub world: &'a World,
    pub frame: &'a Frame<'a>,
    dice: Cell<Option<Pcg32>>,
}

impl World {
    /// The frame of a living entity that acts with no ability and no target.
    #[inline]
    pub(crate) fn frame_of(&self, index: u32) -> Frame<'static> {
        let row = self.entity_row(index);
        Frame {
            source: Entity { index, generation: row.generation },
            player: row.player,
            coroutine: NO_ROW,
            target: Entity::NONE,
            point: Vec2::ZERO,
            value: Fx::ZERO,
            candidate: Entity::NONE,
            ability: NO_ABILITY,
            level: 1,
            stacks: 1,
            roller: index,
            captures: &[],
            locals: &[],
            set_by_caller: &[],
        }
    }

    /// For a look that leaves no trace, not even of its rolls.
    #[inline]
    pub(crate) fn scope<'a>(&'a self, frame: &'a Frame<'a>) -> Scope<'a> {
        Scope { world: self, frame, dice: Cell::new(None) }
    }
}

impl WorldMut<'_> {
    #[inline(always)]
    pub(crate) fn evaluate<R>(&mut self, frame: &Frame, read: impl FnOnce(&Scope) -> R) -> R {
        let scope = self.world.scope(frame);
        let result = read(&scope);
        if let Some(dice) = scope.dice.get() {
            self.state.dice.set(frame.roller, dice);
        }
        result
    }
}

impl Scope<'_> {
    /// Evaluates under other names, rolling on the same stream.
    #[inline]
    pub fn with<R>(&self, frame: &Frame, read: impl FnOnce(&Scope) -> R) -> R {
        let inner = Scope { world: self.world, frame, dice: self.dice.clone() };
        let result = read(&inner);
        self.dice.set(inner.dice.get());
        result
    }

    pub fn asker(&self) -> Asker {
        let Frame { source, player, .. } = *self.frame;
        let index = self.world.row_of(source).map_or(NO_ROW, |_| source.index);
        Asker { index, team: self.world.team_of(player) }
    }

    #[inline]
    pub fn who(&self, who: &Who) -> Entity {
        match who {
            Who::Source => self.frame.source,
            Who::Target => Entity::from_bits(self.slot(Slot::TARGET.0)),
            Who::Candidate => self.frame.candidate,
            _ => self.other_entity(who),
        }
    }

    #[inline(always)]
    pub fn number(&self, num: &Num) -> Fx {
        match num {
            Num::Const(value) => *value,
            Num::Captured(at) => {
                self.frame.captures.get(usize::from(*at)).copied().unwrap_or_default()
            }
            Num::Local(at) => self.frame.locals.get(usize::from(*at)).copied().unwrap_or_default(),
            Num::Attribute(who, attribute) => self.current(who, *attribute),
            Num::Binary(op, pair) => self.combine(*op, pair),
            _ => self.compute(num),
        }
    }

    pub fn place(&self, place: &Place) -> Vec2 {
        match place {
            Place::Variable(Slot(slot)) => {
                let axis = |slot| Fx::from_bits(self.slot(slot) as i64);
                Vec2::new(axis(*slot), axis(slot + 1))
            }
            Place::Of(who) => {
                let position = self.world.position(self.who(who));
                position
                    .or_else(|| self.world.position(self.frame.source))
                    .unwrap_or(self.frame.point)
            }
            Place::Xy(axes) => Vec2::new(self.number(&axes[0]), self.number(&axes[1])),
            Place::Sum(pair) => self.place(&pair[0]) + self.place(&pair[1]),
            Place::Difference(pair) => self.place(&pair[0]) - self.place(&pair[1]),
            Place::Scaled(parts) => self.place(&parts.0) * self.number(&parts.1),
            Place::WithLength(parts) => self.place(&parts.0).with_length(self.number(&parts.1)),
        }
    }

    #[inline(never)]
    fn combine(&self, op: Binary, [left, right]: &[Num; 2]) -> Fx {
        op.apply(self.number(left), self.number(right))
    }

    #[inline(never)]
    fn compute(&self, num: &Num) -> Fx {
        let (world, frame) = (self.world, self.frame);
        match num {
            Num::Const(_)
            | Num::Captured(_)
            | Num::Local(_)
            | Num::Attribute(..)
            | Num::Binary(..) => self.number(num),
            Num::Base(who, attribute) => {
                let entity = self.who(who);
                let Some(base) = world.base(entity, *attribute) else { return Fx::ZERO };
                world
                    .pending
                    .turn
                    .earlier_value(entity.index, *attribute, Earlier::Base)
                    .unwrap_or(base)
            }
            Num::Variable(Slot(slot)) => Fx::from_bits(self.slot(*slot) as i64),

            Num::Caller(tag) => frame
                .set_by_caller
                .iter()
                .find(|value| value.0 == *tag)
                .map_or(Fx::ZERO, |value| value.1),
            Num::Level => Fx::from_int(frame.level.into()),
            Num::Stacks => Fx::from_int(frame.stacks.into()),
            Num::Time => world.rules.seconds(world.now),
            Num::TagCount(who, tag) => Fx::from_int(self.tag_count(self.who(who), *tag) as i32),
            Num::EffectStacks(who, effect) => {
                Fx::from_int(world.stacks_of(self.who(who), *effect) as i32)
            }
            Num::Passengers(who) => Fx::from_int(world.passengers(self.who(who)).count() as i32),
            Num::Count(query) => Fx::from_int(self.search(query).len() as i32),
            Num::Unary(op, value) => op.apply(self.number(value)),

            Num::If(parts) => {
                self.number(if self.holds_out_of_line(&parts.0) { &parts.1 } else { &parts.2 })
            }
            Num::X(place) => self.place(place).x,
            Num::Y(place) => self.place(place).y,
            Num::Length(place) => self.place(place).length(),
            Num::Random => self.roll(Pcg32::next_fraction),
            Num::RandomInt(ends) => {
                let [low, high] = ends.each_ref().map(|end| self.number(end).round().to_int());
                let roll = |dice: &mut Pcg32| dice.next_int(low.into(), i64::from(high) + 1);
                Fx::from_int(self.roll(roll).unwrap_or(low))
            }
            Num::Curve(curve, input) => curve.sample(self.number(input)),
            Num::Matrix(matrix, row) => self.look_up(matrix, self.number(row)).unwrap_or(Fx::ONE),
            Num::MatrixRow(matrix) => {
                let (rows, ability) = (|| matrix.rows.iter(), self.ability_tags());
                let row = (ability.and_then(|tags| rows().position(|&tag| tags.has(tag))))
                    .or_else(|| rows().position(|&tag| self.has_tag(frame.source, tag)));
                Fx::from_int(row.map_or(-1, |row| row as i32))
            }
            Num::Native(calculator, arguments) => {
                let values: SmallVec<[Fx; 8]> =
                    arguments.iter().map(|num| self.number(num)).collect();
                let (source, target) = (frame.source, self.who(&Who::Target));
                calculator.calculate(&Calculation { world, source, target, arguments: &values })
            }
        }
    }

    #[cold]
    fn other_entity(&self, who: &Who) -> Entity {
        match who {
            Who::Source | Who::Target | Who::Candidate => self.who(who),
            Who::Nobody => Entity::NONE,
            Who::Variable(Slot(slot)) => Entity::from_bits(self.slot(*slot)),
            Who::CommanderOf(who) => self.world.commander(match **who {
                Who::Source => self.frame.player,
                _ => self.world.player_of(self.who(who)).unwrap_or(NO_PLAYER),
            }),
        }
    }

    #[inline]
    fn slot(&self, slot: u8) -> u64 {
        let frame = self.frame;
        if frame.coroutine != NO_ROW {
            return self.world.slot(frame.coroutine, Slot(slot));
        }
        match slot {
            0 => frame.target.to_bits(),
            1 => frame.point.x.to_bits() as u64,
            2 => frame.point.y.to_bits() as u64,
            3 => frame.value.to_bits() as u64,
            _ => 0,
        }
    }

    #[inline(never)]
    fn current(&self, who: &Who, attribute: AttributeId) -> Fx {
        let entity = self.who(who);
        self.world
            .row_of(entity)
            .map_or(Fx::ZERO, |_| self.world.current_as_seen(entity.index, attribute))
    }

    #[inline(always)]
    pub fn has_tag(&self, entity: Entity, tag: TagId) -> bool {
        let world = self.world;
        world.row_of(entity).is_some()
            && match world.rules.compiled.tags.relation(tag) {
                Some(meaning) => world.relation_to(self.asker(), entity.index).overlaps(meaning),
                None => world.holds_as_seen(entity.index, tag),
            }
    }

    pub(super) fn tag_count(&self, entity: Entity, tag: TagId) -> u32 {
        match self.world.rules.compiled.tags.relation(tag) {
            Some(_) => self.has_tag(entity, tag).into(),
            None => self.world.tag_count(entity, tag),
        }
    }

    pub(super) fn ability_tags(&self) -> Option<&TagMask> {
        let ability = self.world.rules.compiled.abilities.get(self.frame.ability.index());
        ability.map(|ability| &ability.tags)
    }

    fn look_up(&self, matrix: &Matrix, row: Fx) -> Option<Fx> {
        let row = usize::try_from(row.to_int()).ok().filter(|&row| row < matrix.rows.len())?;
        let target = self.who(&Who::Target);
        let column = matrix.columns.iter().position(|&tag| self.has_tag(target, tag))?;
        matrix.values.get(row * matrix.columns.len() + column).copied()
    }

    fn roll<R>(&self, roll: impl FnOnce(&mut Pcg32) -> R) -> R {
        let mut dice = self.dice.get().unwrap_or_else(|| self.world.dice_of(self.frame.roller));
        let result = roll(&mut dice);
        self.dice.set(Some(dice));
        result
    }
}
