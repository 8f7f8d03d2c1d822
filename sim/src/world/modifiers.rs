//! Applies the modifiers of an entity's lasting effects to a Base value.
//!
//! Invariant: sums are exact, so a running tally of them gives the same bits as adding them anew.
//! Tallies are derived, and kept only for entities with many effects, such as a commander with one
//! for each unit's supply.

use hashbrown::HashMap;
use smallvec::SmallVec;

use super::{World, WorldMut};
use crate::Fx;
use crate::num::decimal::Decimal;
use crate::num::product::Product;
use crate::rules::{AttributeId, Modifier, Num, Operation};

/// With fewer effects, looking at them all is as quick.
const EFFECTS_WORTH_A_TALLY: usize = 24;

/// Up to this many multipliers without a channel are multiplied out as decimals. More would make
/// each change slow, and the rounding errors add up.
const MOST_DECIMAL_FACTORS: i32 = 32;

/// By entity and attribute.
pub(crate) type Tallies = HashMap<(u32, AttributeId), Tally>;

#[derive(Default)]
pub(crate) struct Tally {
    /// Of the modifiers that are fixed terms.
    sums: Sums,
    /// Of the fixed multipliers without a channel.
    factors: Product,
    /// Oldest first: the effects with modifiers that are not in `sums`, and of those, the ones with
    /// modifiers that are not in `factors` either.
    other_rows: Vec<u32>,
    loose_rows: Vec<u32>,
}

#[derive(Clone, Default)]
struct Sums {
    add: Decimal,
    add_post: Decimal,
    /// By id.
    channels: SmallVec<[(u16, Decimal); 2]>,
}

impl Sums {
    /// The sum that a modifier is a term of, if any.
    #[inline]
    fn of(&mut self, modifier: &Modifier) -> Option<&mut Decimal> {
        Some(match (modifier.operation, modifier.channel) {
            (Operation::Add, _) => &mut self.add,
            (Operation::AddPost, _) => &mut self.add_post,
            (Operation::Multiply, Some(channel)) => {
                let at = self.channels.partition_point(|sum| sum.0 < channel);
                if self.channels.get(at).is_none_or(|sum| sum.0 != channel) {
                    self.channels.insert(at, (channel, Decimal::default()));
                }
                &mut self.channels[at].1
            }
            (Operation::Multiply | Operation::Override, _) => return None,
        })
    }
}

impl Modifier {
    /// Whether it keeps its size, and competes with no other.
    fn is_fixed(&self) -> bool {
        matches!(self.magnitude, Num::Const(_) | Num::Captured(_))
            && self.operation != Operation::Override
    }

    fn is_fixed_term(&self) -> bool {
        self.is_fixed() && (self.operation != Operation::Multiply || self.channel.is_some())
    }
}

impl World {
    pub(super) fn with_standing_modifiers(&self, index: u32, id: AttributeId, base: Fx) -> Fx {
        match self.derived.tallies.get(&(index, id)) {
            Some(Tally { sums, factors, loose_rows, .. })
                if factors.count > MOST_DECIMAL_FACTORS =>
            {
                let all = loose_rows.iter().flat_map(|&row| self.modifiers_of(row, id));
                self.combine(base, sums.clone(), *factors, all.filter(|it| !it.1.is_fixed()))
            }
            Some(Tally { sums, other_rows, .. }) => {
                let all = other_rows.iter().flat_map(|&row| self.modifiers_of(row, id));
                self.combine(
                    base,
                    sums.clone(),
                    Product::default(),
                    all.filter(|it| !it.1.is_fixed_term()),
                )
            }
            None => {
                let all = self.running_effects(index).flat_map(|row| self.modifiers_of(row, id));
                self.combine(base, Sums::default(), Product::default(), all)
            }
        }
    }

    #[inline]
    fn running_effects(&self, index: u32) -> impl Iterator<Item = u32> {
        self.state.effects.of(index).filter(|(_, active)| active.is_running()).map(|(row, _)| row)
    }

    #[inline]
    fn modifiers_of(&self, row: u32, id: AttributeId) -> impl Iterator<Item = (u32, &Modifier)> {
        let standing = &self.rules.effect(self.state.effects.get(row).effect).standing;
        standing.iter().filter(move |it| it.attribute == id).map(move |it| (row, it))
    }

    #[inline]
    fn combine<'m>(
        &self,
        base: Fx,
        mut sums: Sums,
        many: Product,
        modifiers: impl Iterator<Item = (u32, &'m Modifier)>,
    ) -> Fx {
        let mut lone_bonuses: SmallVec<[Decimal; 4]> = SmallVec::new();
        let mut winner: Option<(i32, Fx)> = None;
        modifiers.for_each(|(row, modifier)| {
            let magnitude = self.standing_magnitude(row, &modifier.magnitude);
            if let Some(sum) = sums.of(modifier) {
                *sum = sum.plus(magnitude.into());
            } else if modifier.operation == Operation::Multiply {
                lone_bonuses.push(magnitude.into());
            } else {
                let priority = self.rules.effect(self.state.effects.get(row).effect).def.priority;
                winner = winner.filter(|best| best.0 > priority).or(Some((priority, magnitude)));
            }
        });
        if let Some((_, value)) = winner {
            return value.snap();
        }
        // Rounding makes the order matter: named channels by id, then the rest as they came.
        let is_many = many.count + lone_bonuses.len() as i32 > MOST_DECIMAL_FACTORS;
        let bonuses = sums.channels.iter().map(|sum| sum.1).chain(lone_bonuses);
        let bonuses = bonuses.filter(|&bonus| bonus != Decimal::default());
        let (start, factors) =
            (sums.add.plus(base.into()), bonuses.map(|it| Decimal::ONE.plus(it)));
        let product = if is_many {
            factors.fold(many.with(start, 1), |product, factor| product.with(factor, 1)).value()
        } else {
            factors.fold(start, Decimal::times)
        };
        product.plus(sums.add_post).snap()
    }

    fn count_in(&self, tally: &mut Tally, row: u32, id: AttributeId, is_joining: bool) {
        let (mut has_others, mut has_loose) = (false, false);
        for (_, modifier) in self.modifiers_of(row, id) {
            has_others |= !modifier.is_fixed_term();
            has_loose |= !modifier.is_fixed();
            if modifier.is_fixed() {
                let size = Decimal::from(self.standing_magnitude(row, &modifier.magnitude));
                match tally.sums.of(modifier) {
                    Some(sum) => *sum = if is_joining { sum.plus(size) } else { sum.minus(size) },
                    None => {
                        let times = if is_joining { 1 } else { -1 };
                        tally.factors = tally.factors.with(Decimal::ONE.plus(size), times);
                    }
                }
            }
        }
        let order = |row| self.state.effects.get(row).order;
        let lists = [(&mut tally.other_rows, has_others), (&mut tally.loose_rows, has_loose)];
        for (rows, _) in lists.into_iter().filter(|&(_, belongs)| belongs) {
            let at = rows.partition_point(|&other| order(other) < order(row));
            if is_joining { rows.insert(at, row) } else { _ = rows.remove(at) }
        }
    }
}

impl WorldMut<'_> {
    /// Must be told of each effect that has just begun, or is about to end.
    #[inline]
    pub(crate) fn update_tallies(&mut self, row: u32, has_begun: bool) {
        let active = *self.state.effects.get(row);
        for &id in &self.rules.effect(active.effect).modified {
            let key = (active.owner, id);
            let mut tally = match self.derived.tallies.remove(&key) {
                Some(tally) => tally,
                None if self.state.effects.lists.of(key.0).nth(EFFECTS_WORTH_A_TALLY).is_none() => {
                    continue;
                }
                None => {
                    let mut tally = Tally::default();
                    let known = self.running_effects(key.0).filter(|&it| it != row || !has_begun);
                    known.for_each(|row| self.count_in(&mut tally, row, id, true));
                    tally
                }
            };
            self.count_in(&mut tally, row, id, has_begun);
            self.derived.tallies.insert(key, tally);
        }
    }

    pub(super) fn forget_tallies(&mut self, index: u32) {
        if !self.derived.tallies.is_empty() {
            for &id in &self.rules.controller(self.entity_row(index).controller).attributes {
                self.derived.tallies.remove(&(index, id));
            }
        }
    }
}
