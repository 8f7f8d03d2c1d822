//! Hands the turn from stack to stack.

use tercio_sim::extension::ColumnKey;
use tercio_sim::rules::{AttributeId, EffectId, Names, TagId, UnknownName};
use tercio_sim::{Entity, Fx, Pcg32, World, WorldMut};

pub(super) struct Turns {
    /// One row: the round being played, from 1.
    round: ColumnKey<Fx>,
    takes_turns: TagId,
    /// While any stack has one of these, the turn is not over.
    holding: [TagId; 2],
    initiative: AttributeId,
    last_round: AttributeId,
    turn: EffectId,
    round_data: TagId,
}

impl Turns {
    pub fn new(names: &Names, round: ColumnKey<Fx>) -> Result<Self, UnknownName> {
        Ok(Self {
            round,
            takes_turns: names.tags.id("Stack.TakesTurns")?,
            holding: [names.tags.id("State.Turn")?, names.tags.id("State.Acting")?],
            initiative: names.attributes.id("Initiative")?,
            last_round: names.attributes.id("LastRound")?,
            turn: names.effects.id("GE_Turn")?,
            round_data: names.tags.id("Data.Stack.Round")?,
        })
    }

    pub fn run(&self, world: &mut WorldMut) {
        let holds_turn = |unit| self.holding.iter().any(|&tag| world.has_tag(unit, tag));
        if self.stacks(world).next().is_none() || self.stacks(world).any(holds_turn) {
            return;
        }
        let mut round = world.column(self.round).get(0);
        if self.waiting(world, round).is_empty() {
            round += Fx::ONE;
            world.column_mut(self.round).set(0, round);
        }
        let waiting = self.waiting(world, round);
        // Equals draw lots on their own streams, so that no seat goes first.
        let rank = |&unit: &Entity| {
            (world.attribute(unit, self.initiative), world.roll(unit, Pcg32::next_word))
        };
        if let Some(next) = waiting.into_iter().max_by_key(rank) {
            world.apply_effect(next, next, self.turn, &[(self.round_data, round)]);
        }
    }

    fn stacks(&self, world: &World) -> impl Iterator<Item = Entity> {
        world.units().filter(|&unit| world.has_tag(unit, self.takes_turns))
    }

    fn waiting(&self, world: &World, round: Fx) -> Vec<Entity> {
        let has_waited = |&unit: &Entity| world.attribute(unit, self.last_round) < Some(round);
        self.stacks(world).filter(has_waited).collect()
    }
}
